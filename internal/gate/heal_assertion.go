package gate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// stillExpects holds a healed assertion to what the old one expected.
func (t *trial) stillExpects() error {
	if t.old == nil {
		return nil
	}
	shared := t.shared()
	for _, v := range shared {
		for _, rule := range []func(value) error{t.keepsPolarity, t.keepsEquality, t.keepsSight, t.keepsRole} {
			if err := rule(v); err != nil {
				return err
			}
		}
	}
	for _, rule := range []func([]value) error{t.keepsStates, t.keepsTogether, t.keepsWording, t.keepsExpectations} {
		if err := rule(shared); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) keepsStates(shared []value) error {
	// The absence of a shared value has been dealt with, however the heal writes it.
	dealtWith := slices.ContainsFunc(shared, func(v value) bool { return looksFor(t.old.calls, v.text, true) })
	for _, state := range states(t.old.calls) {
		if !slices.Contains(states(t.calls), state) && (state != "absent" || !dealtWith) {
			return refuse("the old check required something to be %s, and a heal may change how things are found but not what is expected", state)
		}
	}
	return nil
}

// keepsEquality stops "exactly 3" from becoming "at least 3".
func (t *trial) keepsEquality(v value) error {
	n, numeric := amount(v.text)
	exact := slices.ContainsFunc(t.old.calls, func(c script.Call) bool {
		return slices.Contains([]string{"toHaveCount", "toHaveLength", "toBe", "toEqual"}, c.Op.Method) && !c.Op.Not && anyHas(texts(c.Op.Args), v.text)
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
	if slices.ContainsFunc(shared, func(v value) bool { return slices.Contains(t.sentence.values, v) }) {
		return nil
	}
	for i, c := range t.old.calls {
		for _, m := range mentions(t.old.calls, i) {
			words := wordPattern.FindAllString(patternSyntax.ReplaceAllString(m.text, " "), -1)
			lost := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return looksFor(t.calls, w, m.absent) })
			if c.Op.Class == op.Check && len(words) > 2 && 2*len(lost) > len(words) {
				return refuse("the old check expected %s, and a heal may change how things are found but not what is expected", op.Quote(m.text))
			}
		}
	}
	return nil
}

var wordPattern = regexp.MustCompile(`\pL+`)

// shared returns the values and words that the old code has in common with the sentence.
func (t *trial) shared() []value {
	var shared []value
	for _, v := range t.sentence.values {
		if !v.optional || len(t.old.code.sites(v)) > 0 {
			shared = append(shared, v)
		}
	}
	for _, word := range t.sentence.words() {
		if len(t.old.code.written(word)) > 0 && (looksFor(t.old.calls, word, false) || looksFor(t.old.calls, word, true)) {
			shared = append(shared, value{text: word, optional: true})
		}
	}
	return shared
}

// wasAbsent reports whether the old code wanted v absent. Where that code does
// not show it, the sentence has to.
func (t *trial) wasAbsent(v value) bool {
	if present, absent := looksFor(t.old.calls, v.text, false), looksFor(t.old.calls, v.text, true); present || absent {
		return !present
	}
	return negation.MatchString(t.sentence.prose) && t.checksAbsence(v)
}

func (t *trial) keepsPolarity(v value) error {
	if v.param == "" && len(t.code.sites(v)) == 0 {
		if slices.Contains(stateWords, v.text) && t.checksState(v.text) {
			return nil
		}
		return refuse("the old check used %s from the sentence, and a heal must still use it", v)
	}
	together := []value{v}
	if i := slices.Index(t.sentence.values, v); i >= 0 {
		together = t.sentence.alternatives(i)
	}
	if t.wasAbsent(v) {
		if !t.checksAbsence(v) {
			return refuse("the old check required %s to be absent, and a heal must too", v)
		}
		return nil
	}
	if looksFor(t.old.calls, v.text, true) && !t.checksAbsence(v) {
		return refuse("the old check also required %s to be absent somewhere, and a heal must too", v)
	}
	// A word that is only one of several ways to find the element need not decide alone.
	if !t.matters(v) && !t.matters(together...) && (!v.optional || !t.old.offers(v)) {
		return refuse("the old check required %s to be there, and a heal must fail without it", v)
	}
	return nil
}

// offers reports whether the old code had v as one alternative of a pattern.
func (b *baseline) offers(v value) bool {
	return slices.ContainsFunc(b.code.written(v.text), func(s site) bool {
		l := b.code.Literals[s.literal]
		return l.Kind == script.RegexpLiteral && strings.Contains(l.Text, "|")
	})
}

// oldFinders returns the old calls that looked for v to be there.
func (t *trial) oldFinders(v value) []script.Call {
	var found []script.Call
	for i, c := range t.old.calls {
		if slices.ContainsFunc(mentions(t.old.calls, i), func(m mention) bool { return !m.absent && has(m.text, v.text) }) {
			found = append(found, c)
		}
	}
	return found
}

// keepsSight stops a heal from settling for text that is hidden, or part of another word.
func (t *trial) keepsSight(v value) error {
	blind := func(c script.Call) bool { return c.Op.Method == "toBeAttached" }
	if old := t.oldFinders(v); len(old) == 0 || slices.ContainsFunc(old, blind) {
		return nil
	}
	if slices.Contains(t.sentence.values, v) {
		if err := t.standsWhole(v); err != nil {
			return err
		}
	}
	return t.shows(v)
}

// keepsRole stops a heal from finding the words of a changed heading, or of any
// element that the sentence names by role, somewhere else on the page.
func (t *trial) keepsRole(v value) error {
	found := witnesses(t.calls, v.text)
	for _, old := range t.oldFinders(v) {
		for _, role := range t.placesOf(old.Op.Locator) {
			inside := op.Locator{role, {Kind: op.BySelector, Value: "*"}}
			within := op.Part{Kind: op.And, Other: op.Locator{role, {Kind: op.Or, Other: inside}}}
			if len(found) > 0 && !slices.ContainsFunc(found, func(c script.Call) bool { return len(c.Op.Locator) > 0 && t.exists(c, within) }) {
				return refuse("the old check found %s in a %s, and the heal finds it elsewhere on the page", v, role.Value)
			}
		}
	}
	return nil
}

// placesOf returns the roles along an old locator that a heal has to stay within.
func (t *trial) placesOf(l op.Locator) []op.Part {
	var places []op.Part
	for i := range l {
		role, ok := roleOf(l[i : i+1])
		if !ok {
			continue
		}
		there := t.exists(script.Call{Op: op.Op{Locator: op.Locator{role}}})
		if !there { // it may have become another kind, unless the sentence says which
			role.Options = nil
		}
		if has(t.sentence.prose, role.Value) || role.Value == "heading" && there {
			places = append(places, role)
		}
	}
	return places
}

// roleOf returns the kind of element that a locator ends in, without its name.
func roleOf(l op.Locator) (op.Part, bool) {
	for _, p := range slices.Backward(l) {
		switch {
		case p.Kind == op.Filter || p.Kind == op.Nth:
			continue
		case p.Kind == op.ByRole:
			return op.Part{Kind: op.ByRole, Value: p.Value, Options: p.Options}, true
		case p.Kind == op.BySelector && len(p.Value) == 2 && p.Value[0] == 'h' && p.Value[1] >= '1' && p.Value[1] <= '6':
			return op.Part{Kind: op.ByRole, Value: "heading"}, true
		}
		break
	}
	return op.Part{}, false
}

// keepsTogether stops a heal from finding "Total" in one place and "$42" in another.
func (t *trial) keepsTogether(shared []value) error {
	for i := range t.old.calls {
		var together []string
		for _, v := range shared {
			if slices.ContainsFunc(mentions(t.old.calls, i), func(m mention) bool { return !m.absent && has(m.text, v.text) }) {
				together = append(together, v.text)
			}
		}
		if len(together) < 2 || t.old.calls[i].Local {
			continue
		}
		all := func(c script.Call) bool {
			return !t.isWholePage(c, t.old.calls[i]) &&
				!slices.ContainsFunc(together, func(text string) bool { return len(witnesses([]script.Call{c}, text)) == 0 })
		}
		if !slices.ContainsFunc(t.calls, all) {
			return refuse("the old check found %q in one place, and a heal must too, in one locator and its matcher", together)
		}
	}
	return nil
}

// isWholePage reports whether c looks at the page as a whole where old did not.
func (t *trial) isWholePage(c, old script.Call) bool {
	whole := op.Part{Kind: op.And, Other: op.Locator{{Kind: op.BySelector, Value: "html, body, main"}}}
	return len(c.Op.Locator) > 0 && c.Op.Locator.String() != old.Op.Locator.String() && t.exists(c, whole)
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
	for _, c := range t.old.calls {
		count := c.Op.Method == "toHaveCount"
		if c.Op.Class != op.Check || len(shared) > 0 && !count {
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
