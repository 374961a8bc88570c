package gate

// This file makes a check for absence search all of the place that its sentence names.

import (
	"cmp"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// absencesHold refuses a check that misses a text which a person can read: in an icon, say, or with another kind of apostrophe.
func (t *trial) absencesHold() error {
	for _, v := range t.sentence.Values {
		for _, c := range t.calls.where(func(c *call) bool { return c.place != "" && c.Err == nil && !v.Bare && !t.calls.wants(v.Text) }) {
			byText := c.lacksText() && *lastFinder(c.Op.Locator).Text == op.Pattern{Text: v.Text} && !slices.ContainsFunc(c.Op.Locator, narrows)
			byMatcher := c.Op.Not && c.Topic == op.Text && !c.Whole && !c.Seen && slices.Contains(c.Op.Args, any(v.Text))
			if (byText || byMatcher) && t.exists(containerOf(c), holding(v.Text, op.WholeWords)) {
				return refuse("a person reads %s there, and the check misses it; write not.toShow(text), even if the check then fails", v)
			}
		}
	}
	return nil
}

// lacksText reports whether c passes when getByText finds its text in no element, not even as a part.
func (c *call) lacksText() bool {
	last := lastFinder(c.Op.Locator)
	return c.none && last.Kind == op.ByText && !last.Exact
}

// looksEverywhere refuses a check for absence that misses the text now, or would miss it elsewhere in the sentence's place.
func (t *trial) looksEverywhere() error {
	if len(t.sentence.Values) != 1 || t.readsRecords() {
		return nil
	}
	v, words := t.sentence.Values[0], append([]string{}, t.sentence.PlaceWords()...)
	looks := t.calls.where(func(c *call) bool { return c.place != "" })
	looks = or(looks.where(func(c *call) bool { return c.denies(v.Text) }), looks...)
	if t.sentence.Negative && len(looks) > 0 && !v.Bare && !t.calls.wants(v.Text) && t.checksAbsence(v) {
		if err := cmp.Or(t.missesItNow(v, words, looks), t.missesItInAList(v, words, looks[0])); err != nil {
			return err
		}
	}
	wide := func(c *call) bool {
		return c.everywhere || (c.lacksText() || c.Topic == op.Text && !c.Whole) && t.exists(containerOf(c), matching("html, body"))
	}
	if v.Polarity == sentence.Forbidden && t.sentence.SpeaksOfThePage() && !looks.any(wide) {
		return refuse("the sentence says that all of the page lacks %s, and the check would miss it elsewhere; write expect(page).not.toShow(text)", v)
	}
	return nil
}

// missesItNow refuses the calls in looks if the page shows v in the place that words name, and none of them searches that place.
func (t *trial) missesItNow(v value, words []string, looks trace) error {
	var seen string
	for _, c := range looks {
		if len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !has(c.place, word) }) && t.exists(containerOf(c)) {
			return nil
		}
		if seen, _ = t.ask(containerOf(c), "inspectShownElsewhere", nil, v.Text, words).(string); seen == "" {
			return nil
		}
	}
	return refuse("the page shows %q where the sentence says that %s is absent, and the check misses it; "+
		"look in all of the place that the sentence names, even if the check then fails", t.env.Hide.Redact(seen), v)
}

// missesItInAList copies the page, and adds v to each list of the named place in turn. The check must fail on every copy.
func (t *trial) missesItInAList(v value, words []string, c *call) error {
	document := c.at(append(slices.Clone(c.Op.Locator.Root()), root)...)
	lists, _ := t.ask(document, "inspectListsIn", nil, words).(float64)
	var all []decoys
	for i := range int(lists) {
		all = append(all, decoys{finding: finding{call: document}, within: words, spot: i, key: v.Text, binding: true,
			refusal: refuse("the check would miss %s in a part of the place that the sentence names; write expect(place).not.toShow(text)", v)})
	}
	return t.tryDecoys(all)
}

// containerOf returns a call that finds the element in which c looks.
func containerOf(c *call) *call {
	l, frame := c.Op.Locator, c.Op.Locator.Root()
	if c.none {
		l = l.Container()
	}
	if len(l) == len(frame) {
		l = append(slices.Clone(frame), root)
	}
	return c.at(l...)
}
