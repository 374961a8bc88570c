package sentence

import (
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/sentence/quote"
	"github.com/prettyplay/prettyplay/renderer"
)

// Token is a word, a comma, a quotation or a substituted value.
type Token struct {
	Text Text
	// Word is the token in lower case, or "" if it is quoted or holds anything
	// substituted: data can never be read as grammar.
	Word   string
	Quoted bool
	Glued  bool // no space comes before it
}

// Span is a run of tokens.
type Span []Token

// Words cuts a plain string into tokens, as if an author had written it.
func Words(s string) Span {
	return Tokens(renderer.Prepared{Parts: []renderer.Part{{Kind: renderer.Text, Text: s}}})
}

// Quotation returns a span that is one quoted text.
func Quotation(s string) Span { return Span{{Text: Plain(s), Quoted: true}} }

// Tokens cuts a sentence into tokens. It stops soon after maxTokens.
func Tokens(step renderer.Prepared) Span {
	c := cellsOf(step).trimmed()
	quotations := map[int]quote.Quotation{}
	for _, q := range quote.Find(c.chars) {
		quotations[q.Open] = q
	}
	ends := func(i int) bool { return i >= len(c.chars) || unicode.IsSpace(c.chars[i]) }
	comma := func(i int) bool { return (c.chars[i] == ',' || c.chars[i] == ';') && ends(i+1) }
	var tokens Span
	for i := 0; i < len(c.chars) && len(tokens) <= maxTokens; {
		if ends(i) {
			i++
			continue
		}
		t := Token{Glued: i > 0 && !ends(i-1)}
		if q, opens := quotations[i]; opens {
			t.Text, t.Quoted, i = c.inside(q), true, q.Close+1
		} else {
			next := i + 1
			for !ends(next) && !comma(next) {
				next++
			}
			t.Text, i = c.text(i, next, nil), next
			if len(t.Text) == 1 && t.Text[0].Kind == renderer.Text {
				t.Word = strings.ReplaceAll(strings.ToLower(t.Text[0].Today), "’", "'")
			}
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// Text joins the tokens, without their quotation marks.
func (s Span) Text() Text {
	var t Text
	for i, tok := range s {
		if i > 0 && !tok.Glued {
			t = append(t, Piece{Kind: renderer.Text, Today: " "})
		}
		t = append(t, tok.Text...)
	}
	return t
}

// String returns the tokens much as the author wrote them.
func (s Span) String() string {
	var b strings.Builder
	for i, t := range s {
		if i > 0 && !t.Glued {
			b.WriteByte(' ')
		}
		if t.Word != "" {
			b.WriteString(printable(t.Text.String()))
		} else {
			b.WriteString(t.Text.Quoted())
		}
	}
	return b.String()
}

// Words returns the span in lower case, or "" unless it is all plain words.
func (s Span) Words() string {
	words := make([]string, len(s))
	for i, t := range s {
		if words[i] = t.Word; t.Word == "" {
			return ""
		}
	}
	return strings.Join(words, " ")
}

// is reports whether t is one of the space-separated words.
func (t Token) is(words string) bool {
	return t.Word != "" && strings.Contains(" "+words+" ", " "+t.Word+" ")
}

func (s Span) has(words string) bool {
	return slices.ContainsFunc(s, func(t Token) bool { return t.is(words) })
}

func (s Span) opensWith(words string) bool { return len(s) > 0 && s[0].is(words) }

func (s Span) endsWith(words string) bool { return len(s) > 0 && s[len(s)-1].is(words) }

// split cuts s at each of the words. A part may be empty.
func (s Span) split(words string) (parts []Span) {
	for {
		i := slices.IndexFunc(s, func(t Token) bool { return t.is(words) })
		if i < 0 {
			return append(parts, s)
		}
		parts, s = append(parts, s[:i]), s[i+1:]
	}
}

// Capitalised reports whether t is written like a name: "Last", not "last" or "LAST".
func (t Token) Capitalised() bool {
	s := t.Text.String()
	return s != "" && unicode.IsUpper([]rune(s)[0]) && s != strings.ToUpper(s)
}

// without drops a first token that is one of the words, unless nothing would be left.
func (s Span) without(words string) Span {
	if len(s) > 1 && s[0].is(words) {
		return s[1:]
	}
	return s
}

// WithoutArticle drops a first "the", "a" or "an".
func (s Span) WithoutArticle() Span { return s.without(articles) }

// Single reports whether s is one name or value: one token, or several of which none is quoted.
func (s Span) Single() bool {
	return len(s) == 1 || len(s) > 1 && !slices.ContainsFunc(s, func(t Token) bool { return t.Quoted })
}

// Find returns where the last occurrence of part begins in s, or -1.
func (s Span) Find(part Span) int {
	for i := len(s) - len(part); i >= 0 && len(part) > 0; i-- {
		if s[i:i+len(part)].String() == part.String() {
			return i
		}
	}
	return -1
}
