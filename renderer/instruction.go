package renderer

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/sentence/quote"
)

// maxExample is how many characters of a param's value the instruction shows.
const maxExample = 200

// instruction words the sentence for whoever writes its code. Left between the
// author's quotes, a param's name would read as the text to type, so it is
// taken out of them: "Order {{ params.id }}" becomes "Order " + params.id.
func instruction(parts []Part, params map[string]string) string {
	w := wording{params: params, shown: map[string]bool{}}
	if !slices.ContainsFunc(parts, Part.lateBound) {
		return w.plain(parts)
	}
	var b strings.Builder
	atoms, chars := characters(parts)
	done := 0
	for _, q := range quote.Find(chars) {
		if inside := atoms[q.Open+1 : q.Close]; slices.ContainsFunc(inside, Part.lateBound) {
			b.WriteString(w.plain(atoms[done:q.Open]))
			b.WriteString(w.quotation(atoms[q.Open].Text, inside, atoms[q.Close].Text))
			done = q.Close + 1
		}
	}
	return b.String() + w.plain(atoms[done:])
}

func (p Part) lateBound() bool { return p.Kind == Param || p.Kind == Secret }

type wording struct {
	params map[string]string
	shown  map[string]bool // the params whose example has been given
}

func (w wording) plain(parts []Part) string {
	var b strings.Builder
	for _, part := range parts {
		switch {
		case part.lateBound():
			b.WriteString(w.named(part))
		case part.Kind != Capture:
			b.WriteString(part.Text)
		}
	}
	return b.String()
}

func (w wording) named(part Part) string {
	name := reference(part.Kind, part.Text)
	if part.Kind == Secret || w.shown[part.Text] {
		return name
	}
	w.shown[part.Text] = true
	// A long value is described, and not cut: if it holds a secret, redaction might not recognise the part that is left.
	value := w.params[part.Text]
	if n := utf8.RuneCountInString(value); n > maxExample {
		return name + " (a text of " + strconv.Itoa(n) + " characters today)"
	}
	return name + " (for example " + strconv.Quote(value) + ")"
}

// quotation rewrites quoted text as a concatenation, such as "Order " + params.id.
func (w wording) quotation(opener string, inside []Part, closer string) string {
	var terms []string
	for len(inside) > 0 {
		n := slices.IndexFunc(inside, Part.lateBound)
		if n < 0 {
			n = len(inside)
		}
		if text := w.plain(inside[:n]); text != "" {
			terms = append(terms, opener+text+closer)
		}
		if inside = inside[n:]; len(inside) > 0 {
			terms, inside = append(terms, w.named(inside[0])), inside[1:]
		}
	}
	return strings.Join(terms, " + ")
}

// characters splits the author's text into one Part for each character, and leaves other parts whole. chars has a rune for each.
func characters(parts []Part) (atoms []Part, chars []rune) {
	for _, part := range parts {
		if part.Kind != Text {
			atoms, chars = append(atoms, part), append(chars, quote.Substituted)
			continue
		}
		for _, r := range part.Text {
			atoms, chars = append(atoms, Part{Text, string(r)}), append(chars, r)
		}
	}
	return atoms, chars
}
