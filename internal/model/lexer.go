package model

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lexer splits JavaScript into names, single marks, and literals, which it skips
// whole. The code inside a template's ${ } is split too, between its own braces.
type lexer struct {
	text    string
	at      int
	newline bool // a line break came before the last token

	last      string
	depth     int   // of braces
	templates []int // the depth at which each open ${ closes
}

// literal stands for any string, pattern or piece of a template.
const literal = `""`

// next returns the next token, or "" at the end of the text or at a fence.
func (l *lexer) next() string {
	resume := l.last == "}" && len(l.templates) > 0 && l.templates[len(l.templates)-1] == l.depth
	if l.newline = false; resume {
		l.templates = l.templates[:len(l.templates)-1]
		l.last = l.template()
		return l.last
	}
	l.skipSpace()
	l.last = l.token()
	switch l.last {
	case "{":
		l.depth++
	case "}":
		l.depth--
	}
	return l.last
}

func (l *lexer) skipSpace() {
	for l.at < len(l.text) {
		rest, skip := l.text[l.at:], 0
		switch r, size := utf8.DecodeRuneInString(rest); {
		case unicode.IsSpace(r):
			skip = size
		case strings.HasPrefix(rest, "//"):
			skip = through(rest, 2, "\n")
		case strings.HasPrefix(rest, "/*"):
			skip = through(rest, 2, "*/")
		default:
			return
		}
		l.newline = l.newline || strings.Contains(rest[:skip], "\n")
		l.at += skip
	}
}

func through(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

func (l *lexer) token() string {
	rest := l.text[l.at:]
	if rest == "" || strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") {
		return ""
	}
	switch c := rest[0]; {
	case c == '`':
		l.at++
		return l.template()
	case c == '"' || c == '\'' || c == '/' && l.patternMayStart():
		l.at += quoted(rest)
		return literal
	case strings.HasPrefix(rest, "..."), strings.HasPrefix(rest, "++"), strings.HasPrefix(rest, "--"):
		token := rest[:2] // not to be taken for the dot of a member, or for an operator before a pattern
		if c == '.' {
			token = "..."
		}
		l.at += len(token)
		return token
	}
	length := strings.IndexFunc(rest, func(r rune) bool { return !inName(r) })
	if length < 0 {
		length = len(rest)
	} else if length == 0 {
		_, length = utf8.DecodeRuneInString(rest)
	}
	l.at += length
	return rest[:length]
}

// patternMayStart tells a regular expression from a division by what came before.
func (l *lexer) patternMayStart() bool {
	switch l.last {
	case "return", "typeof", "case", "of", "in", "await", "else":
		return true
	}
	const beforeOperand = "(,=:[!&|?{};+-*%<>~^"
	return len(l.last) == 1 && strings.Contains(beforeOperand, l.last)
}

// quoted returns the length of the string or pattern that text begins with. One
// that is left open ends with its line, so that the fault stays there.
func quoted(text string) int {
	inClass := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '\n':
			return i
		case text[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == text[0] && !inClass:
			return i + 1
		}
	}
	return len(text)
}

// template reads to the end of a template, or to the brace of its next ${.
func (l *lexer) template() string {
	for ; l.at < len(l.text); l.at++ {
		switch rest := l.text[l.at:]; {
		case rest[0] == '\\' && len(rest) > 1:
			l.at++
		case rest[0] == '`':
			l.at++
			return literal
		case strings.HasPrefix(rest, "${"):
			l.at++
			l.templates = append(l.templates, l.depth)
			return literal
		}
	}
	return ""
}

func inName(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isName(token string) bool {
	r, _ := utf8.DecodeRuneInString(token)
	return inName(r) && !unicode.IsDigit(r)
}
