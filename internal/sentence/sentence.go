// Package sentence is the one reader of the sentences of steps.
//
// It reads at two depths. [Read] takes any sentence, in any language, and finds
// its values and what the English around each plainly asks of it; the gate and the
// engine work from that. [Parse] takes only the forms that the built-in resolver
// knows, and accounts for every word: an action or a check, the things and
// places that it names, and its values. Neither looks at a page.
package sentence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/sentence/quote"
	"github.com/prettyplay/prettyplay/renderer"
)

// Sentence is what can be told from any sentence.
type Sentence struct {
	// Text is the addressing text: the form of the sentence that is hashed to find its step file.
	Text string
	// Values are its quoted and substituted values, params and numbers, in order.
	Values []Value
	// Prose is the author's words outside those values, in lower case.
	Prose string
	// Negative says that the prose has a word that may negate a check, such as "not" or "without".
	Negative bool
	// Sight says that it speaks of what a person sees.
	Sight bool
	// Partial says that a part of a text will do: "contains", "starts with".
	Partial bool
}

// Value is something that a sentence names and a check must depend on.
type Value struct {
	Text  string // for a param, its value today
	Param string
	// Quoted marks what stood between quotation marks.
	Quoted bool
	// Bare marks a number in the prose, which matters only if the code has it.
	Bare bool
	// Duration marks a number that a unit of time follows.
	Duration bool
	// Exact marks a number that is plainly stated, and not as a limit or a guess: "has 3 rows".
	Exact bool
	// Counts marks a bare number that is no ordinal, time or date, in whatever sense and language.
	Counts   bool
	Polarity Polarity
	Relation Relation
	// choice is the same for values that are alternatives: "A" or "B".
	choice int
}

func (v Value) String() string {
	if v.Param != "" {
		return "params." + v.Param
	}
	return `"` + v.Text + `"`
}

// Read returns what can be told from a sentence without knowing its form.
func Read(step renderer.Prepared) Sentence {
	var r valueReader
	for _, s := range stretches(step) {
		if s.prose {
			r.pending += s.text.String()
		} else {
			r.value(s.text, s.quoted)
		}
	}
	r.numbers()
	around := slices.Concat(r.before, []string{strings.ToLower(r.pending)})
	s := Sentence{Text: step.AddressingText, Values: r.values, Prose: strings.Join(around, " ")}
	s.interpret(around)
	return s
}

// stretch is a run of prose, a quotation or a substituted part.
type stretch struct {
	text          Text
	prose, quoted bool
}

func stretches(step renderer.Prepared) []stretch {
	c := cellsOf(step)
	var all []stretch
	done := 0
	unquoted := func(to int) {
		for _, p := range c.text(done, to, nil) {
			all = append(all, stretch{text: Text{p}, prose: p.Kind == renderer.Text})
		}
	}
	for _, q := range quote.Find(c.chars) {
		unquoted(q.Open)
		all, done = append(all, stretch{text: c.inside(q), quoted: true}), q.Close+1
	}
	unquoted(len(c.chars))
	return all
}

type valueReader struct {
	values  []Value
	before  []string // the prose before each value
	pending string
}

func (r *valueReader) add(v Value) {
	r.values, r.before, r.pending = append(r.values, v), append(r.before, strings.ToLower(r.pending)), ""
}

var number = regexp.MustCompile(`\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?`)

// numbers takes the bare numbers out of the prose read so far, but not the tail of a name such as h2.
func (r *valueReader) numbers() {
	prose, end := r.pending, 0
	for _, at := range number.FindAllStringIndex(prose, -1) {
		if previous, _ := utf8.DecodeLastRuneInString(prose[:at[0]]); wordRune(previous) && !unspaced(previous) {
			continue
		}
		r.pending, end = prose[end:at[0]], at[1]
		r.add(Value{Text: prose[at[0]:at[1]], Bare: true})
	}
	r.pending = prose[end:]
}

func wordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// value takes a quotation or a substituted part. Params and secrets split it into pieces.
func (r *valueReader) value(t Text, quoted bool) {
	r.numbers()
	runs := t.Runs()
	for _, p := range runs {
		text := strings.TrimSpace(p.Today)
		if len(runs) > 1 { // the punctuation that joins a piece to a param is no value
			text = strings.TrimFunc(text, func(c rune) bool { return !wordRune(c) })
		}
		if p.Kind == renderer.Param {
			r.add(Value{Text: p.Today, Param: p.Name, Quoted: quoted})
		} else if text != "" {
			r.add(Value{Text: text, Quoted: quoted})
		}
	}
}

// commonWords say nothing about what a sentence expects.
var commonWords = strings.Fields(`the and are was has have had for with from into that this its their your our now
	not page shows show should there been`)

// Words returns the author's words that could name something on a page, sorted.
func (s Sentence) Words() []string {
	words := strings.FieldsFunc(s.Prose, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	words = slices.DeleteFunc(words, func(w string) bool { return len(w) < 3 || slices.Contains(commonWords, w) })
	slices.Sort(words)
	return slices.Compact(words)
}

// Terms returns the sentence's words and values.
func (s Sentence) Terms() []string {
	terms := s.Words()
	for _, v := range s.Values {
		terms = append(terms, v.Text)
	}
	return terms
}

// Alternatives returns v and the values that the sentence offers in its place: "A", "B" or "C".
func (s Sentence) Alternatives(v Value) []Value {
	if !slices.Contains(s.Values, v) {
		return []Value{v}
	}
	return slices.DeleteFunc(slices.Clone(s.Values), func(other Value) bool { return other.choice != v.choice })
}

// valueWord is a word that is likelier data than prose.
var valueWord = regexp.MustCompile(`\S*[\d@]\S*`)

// SameButValues reports whether text is the addressing text of step with other values in it.
func SameButValues(step renderer.Prepared, text string) bool {
	const hole = "\x00"
	var shape strings.Builder
	for _, s := range stretches(step) {
		switch {
		case s.prose:
			shape.WriteString(valueWord.ReplaceAllString(s.text.String(), hole))
		case s.quoted || s.text.Has(renderer.Value):
			shape.WriteString(hole)
		default:
			shape.WriteString(strings.Trim(s.text.Quoted(), `"`))
		}
	}
	literal := regexp.QuoteMeta(strings.TrimSpace(shape.String()))
	pattern, err := regexp.Compile(`(?s)^` + strings.ReplaceAll(literal, hole, ".+") + `$`)
	return err == nil && strings.Contains(literal, hole) && pattern.MatchString(text)
}
