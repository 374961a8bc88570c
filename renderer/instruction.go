package renderer

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxExample is how many characters of a param's value the instruction shows.
const maxExample = 200

// closers gives the marks that can close each opening quotation mark.
var closers = map[rune]string{'"': `"`, '\'': "'", '`': "`", '“': "”", '‘': "’", '«': "»", '„': "“”", '「': "」"}

// instruction words the sentence for whoever writes its code. Left between the
// author's quotes, a param's name would read as the text to type, so it is
// taken out of them: "Order {{ params.id }}" becomes "Order " + params.id.
func instruction(parts []Part, params map[string]string) string {
	w := wording{params: params, shown: map[string]bool{}}
	if !slices.ContainsFunc(parts, Part.lateBound) {
		return w.plain(parts)
	}
	var b strings.Builder
	atoms := splitAtQuotes(parts)
	ends := quotationEnds(atoms)
	for i := 0; i < len(atoms); i++ {
		end, opens := ends[i]
		switch {
		case !opens:
			end = i
			fallthrough
		case !slices.ContainsFunc(atoms[i:end], Part.lateBound):
			b.WriteString(w.plain(atoms[i : end+1]))
		default:
			b.WriteString(w.quotation(atoms[i].Text, atoms[i+1:end], atoms[end].Text))
		}
		i = end
	}
	return b.String()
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
	// A part of a long value would slip past the redaction of a secret that
	// it holds, so such a value is described and not cut.
	value := w.params[part.Text]
	if n := utf8.RuneCountInString(value); n > maxExample {
		return name + " (a text of " + strconv.Itoa(n) + " characters today)"
	}
	return name + " (for example " + strconv.Quote(value) + ")"
}

// quotation words what stood between quotes as a sum of texts and names.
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

// splitAtQuotes gives each quotation mark of the author's a part of its own.
// Marks in values are data, and open or close nothing.
func splitAtQuotes(parts []Part) (atoms []Part) {
	for _, part := range parts {
		for part.Kind == Text {
			i := strings.IndexAny(part.Text, "\"'`“”‘’«»„「」")
			if i < 0 {
				break
			}
			_, size := utf8.DecodeRuneInString(part.Text[i:])
			atoms = append(atoms, Part{Text, part.Text[:i]}, Part{Text, part.Text[i : i+size]})
			part.Text = part.Text[i+size:]
		}
		atoms = append(atoms, part)
	}
	return slices.DeleteFunc(atoms, func(p Part) bool { return p.Text == "" })
}

// quotationEnds maps the index of each outermost opening mark to its closer's.
// A straight mark with a word on its outer side is an apostrophe or an inch.
func quotationEnds(atoms []Part) map[int]int {
	inWord := func(i int, edge func(string) (rune, int)) bool {
		if i < 0 || i >= len(atoms) {
			return false
		}
		r, _ := edge(atoms[i].Text)
		return atoms[i].lateBound() || unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
	}
	ends, unclosed := map[int]int{}, map[rune]bool{}
	for i := 0; i < len(atoms); i++ {
		mark, _ := utf8.DecodeRuneInString(atoms[i].Text)
		if atoms[i].Kind != Text || closers[mark] == "" || unclosed[mark] || inWord(i-1, utf8.DecodeLastRuneInString) {
			continue
		}
		unclosed[mark] = true
		for j := i + 1; j < len(atoms); j++ {
			apostrophe := (atoms[j].Text == "'" || atoms[j].Text == "’") && inWord(j+1, utf8.DecodeRuneInString)
			if atoms[j].Kind == Text && strings.Contains(closers[mark], atoms[j].Text) && !apostrophe {
				ends[i], unclosed[mark], i = j, false, j
				break
			}
		}
	}
	return ends
}
