package syntax

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
)

type tokenKind int

const (
	endToken tokenKind = iota
	textToken
	openToken  // {{ or {%
	closeToken // }} or %}
	nameToken
	constToken
	symbolToken
)

type token struct {
	kind     tokenKind
	text     string
	value    any
	pos, end int
}

const space = "[" + py.Spaces + "]*"

var (
	rawOpen  = regexp.MustCompile(`^\{%[-+]?` + space + `raw` + space + `(-?)%\}`)
	rawClose = regexp.MustCompile(`\{%([-+]?)` + space + `endraw` + space + `([-+]?)%\}`)
	floatAt  = regexp.MustCompile(`^(\d+_)*\d+((\.(\d+_)*\d+)?[eE][+-]?(\d+_)*\d+|\.(\d+_)*\d+)`)
	intAt    = regexp.MustCompile(`^(?i:0b(_?[01])+|0o(_?[0-7])+|0x(_?[\da-f])+|[1-9](_?\d)*|0(_?0)*)`)
	newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// Normalize makes every line end "\n" and drops one at the very end, as Jinja
// does before it reads a template.
func Normalize(source string) string {
	if strings.Contains(source, "\r") {
		source = newlines.Replace(source)
	}
	return strings.TrimSuffix(source, "\n")
}

// NextTag returns the offset of the first {{, {% or {#, or -1.
func NextTag(s string) int {
	for i := 0; i+1 < len(s); i++ {
		if s[i] == '{' && (s[i+1] == '{' || s[i+1] == '%' || s[i+1] == '#') {
			return i
		}
	}
	return -1
}

type lexer struct {
	src    string
	pos    int
	tokens []token
}

func lex(source string) []token {
	l := lexer{src: source}
	for {
		n := NextTag(l.rest())
		if n < 0 {
			l.text(len(l.rest()), false)
			l.emit(endToken, 0, nil)
			return l.tokens
		}
		l.text(n, strings.HasPrefix(l.rest()[n+2:], "-"))
		switch raw := rawOpen.FindStringSubmatch(l.rest()); {
		case raw != nil:
			l.raw(len(raw[0]), raw[1] == "-")
		case l.rest()[1] == '#':
			l.comment()
		case l.rest()[1] == '%':
			l.tag("%}")
		default:
			l.tag("}}")
		}
	}
}

func (l *lexer) rest() string { return l.src[l.pos:] }

func (l *lexer) emit(kind tokenKind, size int, value any) {
	l.tokens = append(l.tokens, token{kind, l.rest()[:size], value, l.pos, l.pos + size})
	l.pos += size
}

func (l *lexer) text(size int, trim bool) {
	text := l.rest()[:size]
	if trim {
		text = strings.TrimRightFunc(text, py.IsSpace)
	}
	if text != "" {
		l.emit(textToken, len(text), nil)
	}
	l.pos += size - len(text)
}

func (l *lexer) skip(size int, andSpace bool) {
	l.pos += size
	if andSpace {
		l.pos = len(l.src) - len(strings.TrimLeftFunc(l.rest(), py.IsSpace))
	}
}

// openerSize counts the two characters that open a tag and the sign after them.
func (l *lexer) openerSize() int {
	if rest := l.rest(); len(rest) > 2 && (rest[2] == '-' || rest[2] == '+') {
		return 3
	}
	return 2
}

func (l *lexer) raw(size int, trim bool) {
	start := l.pos
	l.skip(size, trim)
	rest := l.rest()
	at := rawClose.FindStringSubmatchIndex(rest)
	if at == nil {
		Fail(start, "this {%% raw %%} is never closed: add {%% endraw %%}")
	}
	l.text(at[0], rest[at[2]:at[3]] == "-")
	l.skip(at[1]-at[0], rest[at[4]:at[5]] == "-")
}

func (l *lexer) comment() {
	size := l.openerSize()
	body, _, closed := strings.Cut(l.rest()[size:], "#}")
	if !closed {
		Fail(l.pos, "this comment is never closed: add #}, or put the text between {%% raw %%} and {%% endraw %%}")
	}
	l.skip(size+len(body)+2, strings.HasSuffix(body, "-"))
}

func (l *lexer) tag(closer string) {
	start, opener := l.pos, l.rest()[:2]
	l.emit(openToken, l.openerSize(), opener)
	// Inside a dict, }} closes braces and not the tag.
	for braces := 0; ; {
		l.skip(0, true)
		rest := l.rest()
		switch {
		case rest == "":
			Fail(start, "this %s is never closed: add %s, or put the text between {%% raw %%} and {%% endraw %%}", opener, closer)
		case braces > 0:
		case strings.HasPrefix(rest, closer):
			l.emit(closeToken, 2, nil)
			return
		case strings.HasPrefix(rest[1:], closer) && (rest[0] == '-' || rest[0] == '+' && closer == "%}"):
			l.emit(closeToken, 3, nil)
			l.skip(0, rest[0] == '-')
			return
		}
		switch rest[0] {
		case '{':
			braces++
		case '}':
			if braces--; braces < 0 {
				Fail(l.pos, "unexpected }: this tag ends with %s", closer)
			}
		}
		l.word(rest)
	}
}

func (l *lexer) word(rest string) {
	first, _ := utf8.DecodeRuneInString(rest)
	switch {
	case first >= '0' && first <= '9':
		l.number(rest)
	case first == '"' || first == '\'':
		l.quoted(rest)
	case first == '_' || unicode.IsLetter(first):
		size := len(rest) - len(strings.TrimLeftFunc(rest, inName))
		// Python would take two spellings of such a name for one variable.
		if !norm.NFKC.IsNormalString(rest[:size]) {
			Fail(l.pos, "the name %q is not in Unicode's normal form NFKC: write %q", rest[:size], norm.NFKC.String(rest[:size]))
		}
		l.emit(nameToken, size, nil)
	case len(rest) > 1 && pairs[rest[:2]]:
		l.emit(symbolToken, 2, nil)
	case strings.ContainsRune("+-*/%~[](){}<>=.:|,", first):
		l.emit(symbolToken, 1, nil)
	default:
		Fail(l.pos, "unexpected character %q in a tag", first)
	}
}

var pairs = map[string]bool{"//": true, "**": true, "==": true, "!=": true, "<=": true, ">=": true}

func inName(r rune) bool {
	return r == '_' || unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc)
}

// IsName reports whether s can be written as a name in a tag.
func IsName(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return (first == '_' || unicode.IsLetter(first)) && strings.TrimLeftFunc(s, inName) == "" && norm.NFKC.IsNormalString(s)
}

func (l *lexer) number(rest string) {
	// After a dot, 0.1 is two indexes.
	if text := floatAt.FindString(rest); text != "" && l.src[l.pos-1] != '.' {
		f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
		if err != nil {
			Fail(l.pos, "this number is too large for a float")
		}
		l.emit(constToken, len(text), f)
		return
	}
	text := intAt.FindString(rest)
	n, ok := new(big.Int).SetString(strings.ReplaceAll(text, "_", ""), 0)
	if !ok || n.BitLen() > py.MaxBits {
		Fail(l.pos, "this integer is over the limit of %d bits", py.MaxBits)
	}
	l.emit(constToken, len(text), n)
}

func (l *lexer) quoted(rest string) {
	var value strings.Builder
	for i := 1; i < len(rest); {
		switch {
		case rest[i] == rest[0]:
			l.emit(constToken, i+1, value.String())
			return
		case rest[i] == '\\' && i+1 < len(rest):
			text, size := unescape(rest[i:], l.pos+i)
			value.WriteString(text)
			i += size
		default:
			value.WriteByte(rest[i])
			i++
		}
	}
	Fail(l.pos, "this string is never closed: add %c", rest[0])
}

// unescape reads the Python escape that s starts with.
func unescape(s string, pos int) (text string, size int) {
	switch c := s[1]; {
	case c == '\n':
		return "", 2
	case c == '\'' || c == '"':
		return s[1:2], 2
	case c >= '0' && c <= '7':
		code := rune(0)
		for size = 1; size < min(4, len(s)) && s[size] >= '0' && s[size] <= '7'; size++ {
			code = code*8 + rune(s[size]-'0')
		}
		return string(code), size
	case strings.IndexByte(`\abfnrtvxuU`, c) >= 0:
		r, _, tail, err := strconv.UnquoteChar(s, 0)
		if err != nil {
			Fail(pos, `this \%c escape names no character: write \\ for a backslash`, c)
		}
		return string(r), len(s) - len(tail)
	case c == 'N' || c >= utf8.RuneSelf:
		r, _ := utf8.DecodeRuneInString(s[1:])
		Fail(pos, `a backslash before %q is not supported: write \\ for a backslash`, r)
	}
	return s[:2], 2
}
