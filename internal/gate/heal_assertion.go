package gate

import (
	"regexp"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// stillExpects holds a healed assertion to what the old one expected.
func (t *trial) stillExpects() error {
	if t.old == nil {
		return nil
	}
	shared := t.shared(t.old)
	for _, v := range shared {
		if err := t.keepsPolarity(t.old, v); err != nil {
			return err
		}
		for _, rule := range []func(value) error{t.keepsEquality, t.keepsSight, t.keepsText, t.keepsRole} {
			if err := rule(v); err != nil {
				return err
			}
		}
	}
	for _, rule := range []func([]value) error{t.keepsStates, t.keepsTogether, t.keepsWording, t.keepsExpectations, t.keepsOrder, t.keepsComparison} {
		if err := rule(shared); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) keepsStates(shared []value) error {
	// The absence of a shared value has been dealt with, however the heal writes it.
	dealtWith := slices.ContainsFunc(shared, func(v value) bool { return looksFor(t.old.calls, v.Text, true) })
	for _, state := range states(t.old.calls) {
		if !slices.Contains(states(t.calls), state) && (state != "absent" || !dealtWith) {
			return refuse("the old check required something to be %s, and a heal may change how things are found but not what is expected", state)
		}
	}
	return nil
}

// keepsEquality stops "exactly 3" from becoming "at least 3".
func (t *trial) keepsEquality(v value) error {
	n, numeric := amount(v.Text)
	exact := slices.ContainsFunc(t.old.calls, func(c script.Call) bool {
		return slices.Contains([]string{"toHaveCount", "toHaveLength", "toHaveText", "toHaveValue", "toBe", "toEqual"}, c.Op.Method) && !c.Op.Not && anyHas(texts(c.Op.Args), v.Text)
	})
	if !numeric || !exact || n < 1 {
		return nil
	}
	for _, other := range []float64{n - 1, n + 1} {
		if t.with([]value{v}, func(value) string { return op.Source(other) }).Err == nil {
			return refuse("the old check required exactly %s, and the heal would accept %v too", v, other)
		}
	}
	return nil
}

// keepsWording stops one word of the sentence from standing for a whole notice:
// "order" for "Thank you for your order". It applies where no value pins the text down.
func (t *trial) keepsWording(shared []value) error {
	if slices.ContainsFunc(shared, func(v value) bool { return slices.Contains(t.sentence.Values, v) }) {
		return nil
	}
	for i, c := range t.old.calls {
		for _, m := range mentions(t.old.calls, i) {
			words := wordPattern.FindAllString(patternSyntax.ReplaceAllString(m.text, " "), -1)
			lost := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return looksFor(t.calls, w, m.absent) })
			if c.Op.Class == op.Check && len(words) > 2 && 2*len(lost) > len(words) {
				return refuse("the old check expected %s, and a heal may change how things are found but not what is expected", op.Quote(m.text))
			}
			// "Thank you" may not become /Thank you|Sorry/.
			v := value{Text: m.text}
			if !m.absent && t.code.offers(v.Text) && !t.old.code.offers(v.Text) && !t.matters(v) {
				return refuse("the old check required %s to be there, and a heal must fail without it", v)
			}
		}
	}
	return nil
}

var wordPattern = regexp.MustCompile(`\pL+`)

// shared returns the values and words that the old code has in common with the sentence.
func (t *trial) shared(old *baseline) []value {
	var shared []value
	for _, v := range t.sentence.Values {
		if !v.Bare || len(old.code.sites(v)) > 0 {
			shared = append(shared, v)
		}
	}
	for _, word := range t.sentence.Words() {
		if len(old.code.written(word)) > 0 && (looksFor(old.calls, word, false) || looksFor(old.calls, word, true)) {
			shared = append(shared, value{Text: word, Bare: true})
		}
	}
	return shared
}

// wasAbsent reports whether the old code wanted v absent. Where that code does
// not show it, the sentence has to.
func (t *trial) wasAbsent(old *baseline, v value) bool {
	if present, absent := looksFor(old.calls, v.Text, false), looksFor(old.calls, v.Text, true); present || absent {
		return !present
	}
	return t.sentence.Negative && t.checksAbsence(v)
}

func (t *trial) keepsPolarity(old *baseline, v value) error {
	if v.Param == "" && len(t.code.sites(v)) == 0 {
		if slices.Contains(stateWords, v.Text) && t.checksState(v.Text) {
			return nil
		}
		return refuse("the old check used %s from the sentence, and a heal must still use it", v)
	}
	together := t.sentence.Alternatives(v)
	if t.wasAbsent(old, v) {
		if !t.checksAbsence(v) {
			return refuse("the old check required %s to be absent, and a heal must too", v)
		}
		return nil
	}
	if looksFor(old.calls, v.Text, true) && !t.checksAbsence(v) {
		return refuse("the old check also required %s to be absent somewhere, and a heal must too", v)
	}
	// A word that is only one of several ways to find the element need not decide alone.
	if !t.matters(v) && !t.matters(together...) && (!v.Bare || !old.code.offers(v.Text)) {
		return refuse("the old check required %s to be there, and a heal must fail without it", v)
	}
	return nil
}

// keepsExpectations covers what the sentence says in other words than the code:
// "three rows", "a greeting". With nothing shared, the old expected values are
// all that is known of the sentence's meaning.
func (t *trial) keepsExpectations(shared []value) error {
	var expected []string
	for _, c := range t.calls {
		expected = append(expected, texts(c.Op.Args)...)
		for _, m := range locatorMentions(c.Op.Locator, false) {
			expected = append(expected, m.text)
		}
	}
	// A count that took in a header row may give way to the sentence's own number.
	countsAsSaid := slices.ContainsFunc(t.sentence.Values, func(v value) bool {
		return !slices.Contains(shared, v) && slices.ContainsFunc(t.calls, func(c script.Call) bool {
			return c.Op.Method == "toHaveCount" && !c.Op.Not && slices.Contains(texts(c.Op.Args), v.Text)
		})
	})
	for _, c := range t.old.calls {
		count := c.Op.Method == "toHaveCount"
		if c.Op.Class != op.Check || len(shared) > 0 && !count || count && countsAsSaid {
			continue
		}
		for _, text := range texts(c.Op.Args) {
			if trivial := text == "" || count && (text == "0" || text == "1"); !trivial && !slices.Contains(expected, text) && !anyHas(expected, text) {
				return refuse("the old check expected %s, and a heal may change how things are found but not what is expected", op.Quote(text))
			}
		}
	}
	return nil
}
