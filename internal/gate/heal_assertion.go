package gate

// This file compares a healed assertion with the old one: each expectation of
// the old trace needs a counterpart in the new.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// expectation is what one call of the old check asked of the page.
type expectation struct {
	call script.Call
	// values are those of the sentence's values and words that it found there.
	values []value
	states []string
}

func (t *trial) stillExpects() error {
	if t.old == nil {
		return nil
	}
	shared := t.shared(t.old)
	for _, v := range shared {
		if err := cmp.Or(t.stillDecides(t.old, v), t.stillExact(v)); err != nil {
			return err
		}
	}
	for i, c := range t.old.calls {
		e := expectation{call: c, states: statesOf(t.old.calls, i)}
		for _, v := range shared {
			if seeks(t.old.calls, i, v.Text, false) {
				e.values = append(e.values, v)
			} else if seeks(t.old.calls, i, v.Text, true) {
				e.states = nil // its absence decides, however the heal writes that
			}
		}
		if err := cmp.Or(t.counterpart(e), t.sameWording(i, shared)); err != nil {
			return err
		}
	}
	return cmp.Or(t.looksSomewhere(), t.readsAsMany(), t.sameComparison())
}

// counterpart looks for one call of the heal that expects all that e does, of an element that may be the same.
func (t *trial) counterpart(e expectation) error {
	// A value that the heal parses or computes shows in no call. That it decides has been proved.
	e.values = slices.DeleteFunc(e.values, func(v value) bool {
		return len(witnesses(t.calls, v.Text)) == 0 && (len(e.values) == 1 || e.call.Local) && !t.onlyHandle(v)
	})
	if e.call.Local && len(e.values) > 1 {
		return cmp.Or(t.counterpart(expectation{e.call, e.values[:1:1], nil}), t.counterpart(expectation{e.call, e.values[1:], nil}))
	}
	if len(e.values)+len(e.states) == 0 && e.call.Op.Method != "toHaveCount" {
		return nil
	}
	var nearest error
	for i, c := range t.calls {
		lost := func(v value) bool { return len(witnesses(t.calls[i:min(i+1, len(t.calls))], v.Text)) == 0 }
		unmet := func(state string) bool { return !slices.Contains(statesOf(t.calls, i), state) }
		if c.Local || slices.ContainsFunc(e.values, lost) || slices.ContainsFunc(e.states, unmet) {
			continue
		}
		if nearest = t.samePlace(e, c); nearest == nil {
			return nil
		}
	}
	if slices.ContainsFunc(e.values, t.onlyHandle) {
		return refuse("the old check found %v as text, and the heal finds it only in the markup", e.values)
	}
	var all []string
	for _, v := range e.values {
		all = append(all, v.String())
	}
	return cmp.Or(nearest, refuse("the old check found %s in one place, and a heal must too, in one locator and its matcher",
		strings.Join(append(all, e.states...), " and ")))
}

// onlyHandle reports whether the heal has a quoted value only as a class, id or the like, where the old code had it as text.
func (t *trial) onlyHandle(v value) bool {
	return !v.Bare && v.Param == "" && !digitRun.MatchString(v.Text) && len(t.code.written(v.Text)) == 0 && len(t.old.code.written(v.Text)) > 0 && !t.checksState(v.Text)
}

// samePlace refuses the call c, which has the values of e, unless it finds them as and where e did.
func (t *trial) samePlace(e expectation, c script.Call) error {
	old := e.call.Op
	for _, v := range e.values {
		quoted := slices.Contains(t.sentence.Values, v)
		switch {
		case !v.Bare && asText(e.call, v) && !asText(c, v):
			return refuse("the old check found %s as text, and the heal finds it only in the markup", v)
		case old.Method == "toBeAttached":
		case !t.sees(c, v.Text):
			return refuse("the check finds %s only where it is hidden; check visible text", v)
		case quoted && !t.sentence.Partial && t.findsInPart(c, v.Text), quoted && t.goesOn(e, c, v):
			return refuse("the check finds %s only inside a longer word, number or phrase, or negated; compare it exactly", v)
		}
	}
	if len(c.Op.Locator) == 0 || slices.Contains(e.states, "absent") {
		return nil
	}
	for _, role := range t.rolesOf(old.Locator) {
		within := op.Locator{role, {Kind: op.Or, Other: op.Locator{role, {Kind: op.BySelector, Value: "*"}}}}
		if len(e.values) > 0 && !t.exists(c, op.Part{Kind: op.And, Other: within}) {
			return refuse("the old check found %s in a %s, and the heal finds it elsewhere on the page", e.values[0], role.Value)
		}
	}
	if len(e.values) > 1 && c.Op.Locator.String() != old.Locator.String() &&
		(t.exists(c, matching("html, body, main")) || findsItem(old.Locator) && len(texts(old.Args)) < 2 && t.inOtherItems(e.values)) {
		return refuse("the old check found %v in one place, and a heal must too, in one locator and its matcher", e.values)
	}
	if !located(old) {
		return nil // it took its text wherever it stood
	}
	return cmp.Or(t.sameSurroundings(c), t.underItsCaption(c))
}

// goesOn reports whether the old check wanted v as a whole text, and c finds it with more words after it: "Paid late".
func (t *trial) goesOn(e expectation, c script.Call, v value) bool {
	if e.call.Op.Method != "toHaveText" || !slices.Contains(e.call.Op.Args, any(v.Text)) || t.sentence.Partial || t.sentence.Sight || len(c.Op.Locator) == 0 {
		return false
	}
	lines := strings.FieldsFunc(strings.Join(texts(t.read(c, "allInnerTexts")), "\n"), func(r rune) bool { return r == '\n' || r == '\t' })
	ends := func(line string) bool {
		return slices.ContainsFunc(spans(line, v.Text), func(at []int) bool { return !hasWords(line[at[1]:]) })
	}
	return anyHas(lines, v.Text) && !slices.ContainsFunc(lines, ends) && !t.exists(c, op.Part{Kind: op.ByText, Text: &op.Pattern{Text: v.Text}, Exact: true})
}

// located reports whether o says where to look, and not merely what text to find.
func located(o op.Op) bool {
	return slices.ContainsFunc(o.Locator, func(p op.Part) bool { return p.Kind != op.ByText && p.Kind != op.Filter && p.Kind != op.Nth })
}

// sameSurroundings holds c to the old fingerprints. The words of a page's content
// also stand in its menus, footer and filters, where they prove nothing.
func (t *trial) sameSurroundings(c script.Call) error {
	s, found := t.firstOf(c.Op)
	aside := func(now target) bool {
		kind, _, _ := strings.Cut(now.Place, " ")
		return isControl(now.Role) || now.Role == "columnheader" || slices.Contains([]string{"header", "footer", "nav", "navigation"}, kind)
	}
	if !found || len(t.old.targets) == 0 || !aside(s.target) || slices.ContainsFunc(t.old.targets, func(old target) bool {
		agree, _ := old.handles(t.steady(s))
		return agree || aside(old)
	}) {
		return nil
	}
	return refuse("the heal looks at another element than the step did\nbefore: %s\nnow:    %s", t.old.targets[len(t.old.targets)-1], t.steady(s))
}

// firstOf looks at the first element that o finds.
func (t *trial) firstOf(o op.Op) (sighting, bool) {
	o.Locator, o.Timeout = append(slices.Clone(o.Locator), op.Part{Kind: op.Nth}), 0
	s, err := sight(t.ctx, t.page.Driver(), o)
	if !absent(err) {
		t.note(err)
	}
	return s, err == nil
}

// underItsCaption refuses to look away from what the sentence is about while the page still has a caption for that.
func (t *trial) underItsCaption(c script.Call) error {
	var words []any
	for _, word := range t.sentence.Words() {
		words = append(words, word)
	}
	caption, err := op.Do(t.ctx, t.page.Driver(), op.Op{Method: "inspectCaptions", Class: op.Read, Tab: c.Op.Tab, Locator: c.Op.Locator, Args: []any{append([]any{}, words...)}})
	if t.note(err); err != nil || caption == "" || !t.exists(c) {
		return nil
	}
	return refuse("the page has %s, which the sentence is about, and the heal looks elsewhere", t.env.Hide.Redact(op.Source(caption)))
}

// rolesOf returns the roles along an old locator that a heal has to stay within.
func (t *trial) rolesOf(l op.Locator) (roles []op.Part) {
	for i := range l {
		role, ok := roleOf(l[i : i+1])
		if !ok {
			continue
		}
		there := t.exists(script.Call{Op: op.Op{Locator: op.Locator{role}}})
		if !there { // it may have become another kind, unless the sentence says which
			role.Options = nil
		}
		if has(t.sentence.Prose, role.Value) || role.Value == "heading" && there {
			roles = append(roles, role)
		}
	}
	return roles
}

// inOtherItems reports whether each of the values is in some row or item, and no one has them all.
func (t *trial) inOtherItems(values []value) bool {
	item := script.Call{Op: op.Op{Locator: op.Locator{{Kind: op.BySelector, Value: "tr, li, article, [role=row], [role=listitem]"}}}}
	var filters []op.Part
	for _, v := range values {
		filters = append(filters, op.Part{Kind: op.Filter, HasText: &op.Pattern{Text: v.Text}})
	}
	return !slices.ContainsFunc(filters, func(f op.Part) bool { return !t.exists(item, f) }) && !t.exists(item, filters...)
}

// looksSomewhere refuses a check for absence that has moved into a container which is not there.
func (t *trial) looksSomewhere() error {
	for i, c := range t.calls {
		if !wantsNone(t.calls, i) || len(c.Op.Locator) < 2 || c.Op.Locator[1].Kind == op.Filter || c.Op.Locator[1].Kind == op.Nth {
			continue
		}
		c.Op.Locator = c.Op.Locator[:1]
		had := slices.ContainsFunc(t.old.calls, func(o script.Call) bool { return strings.HasPrefix(o.Op.Locator.String(), c.Op.Locator.String()) })
		if !had && !t.exists(c) {
			return refuse("the heal checks for absence inside %s, which is not on the page", c.Op.Locator)
		}
	}
	return nil
}

// readsAsMany refuses a heal that judges one element where the old check judged a list, or that finds another number of them.
func (t *trial) readsAsMany() error {
	plural := func(c script.Call) bool {
		return (strings.HasPrefix(c.Op.Method, "all") || strings.HasSuffix(strings.ToLower(c.Op.Method), "count") || len(listOf(c)) > 0) && !headers.MatchString(c.Op.Locator.String())
	}
	for _, c := range t.calls {
		n, counted := c.Value.(float64)
		if counted && c.Op.Method == "count" && slices.ContainsFunc(t.old.calls, func(o script.Call) bool {
			expected, _ := amount(op.Source(o.Op.Args))
			return o.Op.Method == "toHaveCount" && !o.Op.Not && n > 0 && n < expected
		}) && !slices.ContainsFunc(t.sentence.Values, func(v value) bool { return v.Text == op.Source(n) }) {
			return refuse("the heal finds %v elements, which is fewer than the old check expected", n)
		}
		last := len(c.Op.Locator) - 1
		if last > 0 && c.Op.Locator[last].Kind == op.Nth && slices.ContainsFunc(t.old.calls, plural) && !slices.ContainsFunc(t.calls, plural) {
			return refuse("the old check judged a whole list, and the heal only %s", c.Op.Locator)
		}
	}
	return nil
}

var wordPattern = regexp.MustCompile(`\pL+`)

// sameWording holds the heal to what the old check i expected beyond the sentence's
// own words. Where no value pins it down, that is all that is known of the sentence's meaning.
func (t *trial) sameWording(i int, shared []value) error {
	old := t.old.calls[i].Op
	if old.Class != op.Check {
		return nil
	}
	changed := func(text string) error {
		return refuse("the old check expected %s, and a heal may change how things are found but not what is expected", text)
	}
	var expected []string
	for j, c := range t.calls {
		for _, m := range mentions(t.calls, j) {
			expected = append(expected, m.text)
		}
		was, is := listOf(t.old.calls[i]), listOf(c)
		if !slices.Equal(was, is) && slices.Equal(slices.Sorted(slices.Values(was)), slices.Sorted(slices.Values(is))) {
			return changed(fmt.Sprintf("%q in that order", was))
		}
	}
	// A count that took in a header row may give way to the sentence's own number.
	count := old.Method == "toHaveCount"
	recounts := slices.ContainsFunc(t.sentence.Values, func(v value) bool { return !slices.Contains(shared, v) && slices.Contains(expected, v.Text) })
	for _, text := range texts(old.Args) {
		binds := text != "" && (count && !recounts && text != "0" && text != "1" || !count && len(shared) == 0)
		if binds && !slices.Contains(expected, text) && !anyHas(expected, text) {
			return changed(op.Quote(text))
		}
	}
	if slices.ContainsFunc(shared, func(v value) bool { return slices.Contains(t.sentence.Values, v) }) {
		return nil
	}
	for _, m := range mentions(t.old.calls, i) {
		// One word may not stand for a whole notice, nor "Thank you" become /Thank you|Sorry/.
		words := wordPattern.FindAllString(patternSyntax.ReplaceAllString(m.text, " "), -1)
		lost := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return looksFor(t.calls, w, m.absent) })
		if len(words) > 2 && 2*len(lost) > len(words) {
			return changed(op.Quote(m.text))
		}
		if v := (value{Text: m.text}); !m.absent && t.code.offers(m.text) && !t.old.code.offers(m.text) && !t.matters(v) {
			return refuse("the old check required %s to be there, and a heal must fail without it", v)
		}
	}
	return nil
}

// listOf returns the texts that a matcher expects of several elements, in order.
func listOf(c script.Call) []string {
	if c.Op.Class != op.Check || c.Local || c.Op.Not || len(c.Op.Args) != 1 {
		return nil
	}
	items, _ := c.Op.Args[0].([]any)
	return texts(items)
}
