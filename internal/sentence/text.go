package sentence

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/sentence/quote"
	"github.com/prettyplay/prettyplay/renderer"
)

// Text is a name or a value out of a sentence, in pieces.
type Text []Piece

// Piece is a run of the author's characters, or one substituted part.
type Piece struct {
	Kind renderer.PartKind
	// Today is its value in this run. A secret and a capture have only a Name.
	Today, Name string
}

// Plain returns s as literal text, with nothing substituted.
func Plain(s string) Text { return Text{{Kind: renderer.Text, Today: s}} }

// String returns the text's value in this run.
func (t Text) String() string {
	var b strings.Builder
	for _, p := range t {
		b.WriteString(p.Today)
	}
	return b.String()
}

// Quoted returns t as an author would write it, in quotes.
func (t Text) Quoted() string {
	var b strings.Builder
	for _, p := range t {
		switch p.Kind {
		case renderer.Param:
			b.WriteString("{{ params." + p.Name + " }}")
		case renderer.Secret:
			b.WriteString("{{ secrets." + p.Name + " }}")
		case renderer.Capture:
			return "{% var " + p.Name + " %}"
		default:
			b.WriteString(strings.ReplaceAll(printable(p.Today), `"`, `\"`))
		}
	}
	return `"` + b.String() + `"`
}

// printable spells out the characters that could break a line or steer a terminal.
func printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Has reports whether t has a piece of that kind.
func (t Text) Has(kind renderer.PartKind) bool {
	return slices.ContainsFunc(t, func(p Piece) bool { return p.Kind == kind })
}

// HasParam reports whether some of t is bound only when the code runs.
func (t Text) HasParam() bool { return t.Has(renderer.Param) }

// Blank reports whether t's value in this run is only white space.
func (t Text) Blank() bool { return strings.TrimSpace(t.String()) == "" }

// Runs returns t with adjacent pieces joined, except for params, secrets and captures.
func (t Text) Runs() Text {
	var runs Text
	for _, p := range t {
		if n := len(runs); n > 0 && p.Name == "" && runs[n-1].Name == "" {
			runs[n-1].Today += p.Today
		} else {
			runs = append(runs, p)
		}
	}
	return runs
}

// cells is a sentence as the author's characters, among which each substituted part counts as one.
type cells struct {
	chars []rune
	parts map[int]Piece
}

func cellsOf(step renderer.Prepared) cells {
	c := cells{parts: map[int]Piece{}}
	for _, p := range step.Parts {
		piece := Piece{Kind: p.Kind, Name: p.Text}
		switch p.Kind {
		case renderer.Text:
			c.chars = append(c.chars, []rune(p.Text)...)
			continue
		case renderer.Value:
			piece = Piece{Kind: p.Kind, Today: p.Text}
		case renderer.Param:
			piece.Today = step.Params[p.Text]
		}
		c.parts[len(c.chars)] = piece
		c.chars = append(c.chars, quote.Substituted)
	}
	return c
}

// trimmed drops one final full stop; more are an ellipsis in a name.
func (c cells) trimmed() cells {
	for len(c.chars) > 0 && unicode.IsSpace(c.chars[len(c.chars)-1]) {
		c.chars = c.chars[:len(c.chars)-1]
	}
	if n := len(c.chars); n > 1 && c.chars[n-1] == '.' && c.chars[n-2] != '.' {
		c.chars = c.chars[:n-1]
	}
	return c
}

func (c cells) inside(q quote.Quotation) Text { return c.text(q.Open+1, q.Close, q.Escapes) }

// text returns the characters in [from, to), without those at the sorted indexes in skipped.
func (c cells) text(from, to int, skipped []int) Text {
	var t Text
	var run []rune
	flush := func() {
		if len(run) > 0 {
			t, run = append(t, Piece{Kind: renderer.Text, Today: string(run)}), nil
		}
	}
	for i := from; i < to; i++ {
		if c.chars[i] == quote.Substituted {
			flush()
			t = append(t, c.parts[i])
		} else if _, skip := slices.BinarySearch(skipped, i); !skip {
			run = append(run, c.chars[i])
		}
	}
	flush()
	return t
}
