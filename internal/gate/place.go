package gate

// This file holds a check to the place that its sentence speaks of, where that is no row.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// absenceIsTrue refuses a check for absence that passes while the page shows the thing where the sentence says it does not.
func (t *trial) absenceIsTrue() error {
	if len(t.sentence.Values) != 1 || !t.sentence.Negative || t.readsRecords() {
		return nil
	}
	v, words := t.sentence.Values[0], t.sentence.PlaceWords()
	if v.Bare || t.calls.wants(v.Text) || !t.checksAbsence(v) {
		return nil
	}
	looks := t.calls.where(func(c *call) bool { return c.place != "" })
	var seen string
	for _, c := range or(looks.where(func(c *call) bool { return c.denies(v.Text) }), looks...) {
		if len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !has(c.place, word) }) && t.exists(containerOf(c)) {
			return nil
		}
		if seen, _ = t.ask(containerOf(c), "inspectShownElsewhere", nil, v.Text, append([]string{}, words...)).(string); seen == "" {
			return nil
		}
	}
	if seen == "" {
		return nil
	}
	return refuse("the page shows %q where the sentence says that %s is absent, and the check misses it; "+
		"look in all of the place that the sentence names, even if the check then fails", t.env.Hide.Redact(seen), v)
}

// looksAtSubject refuses a first check that takes no notice of what its sentence is about, where the page has a value or a section of that name.
func (t *trial) looksAtSubject() error {
	subject := t.sentence.Subject()
	if subject == "" || t.Heals() || strings.Contains(sentence.Letters(strings.Join(t.literals(), " ")), sentence.Letters(subject)) {
		return nil
	}
	v := t.sentence.Values[0]
	looks := or(t.calls.witnesses(v.Text), t.calls.where(func(c *call) bool { return c.Topic == op.Amount || len(c.seen()) > 0 })...)
	there := func(c *call) bool {
		return c.place == "" || c.Topic == op.Count || t.ask(c, "inspectLooksAway", nil, subject, digitRun.MatchString(v.Text)) != true
	}
	if len(looks) == 0 || slices.ContainsFunc(looks, there) {
		return nil
	}
	return refuse("the page has %q, which the sentence is about, and the check does not keep to it; look at ui.value(%s) or in ui.section(%[2]s), even if the check then fails",
		subject, op.Quote(subject))
}

func (t *trial) literals() (texts []string) {
	for _, l := range t.code.Literals {
		texts = append(texts, l.Text)
	}
	return texts
}

// looksEverywhere refuses a check that seeks in one part of the page what the sentence says that all of it lacks.
func (t *trial) looksEverywhere() error {
	if len(t.sentence.Values) != 1 || t.sentence.Values[0].Polarity != sentence.Forbidden || !t.sentence.SpeaksOfThePage() || t.readsRecords() {
		return nil
	}
	v := t.sentence.Values[0]
	wide := func(c *call) bool {
		l := slices.DeleteFunc(flat(c.Op.Locator), narrows)
		byText := c.none && len(l) > 0 && l[len(l)-1].Kind == op.ByText && !l[len(l)-1].Exact
		return c.everywhere || (byText || c.Topic == op.Text && !c.Whole) && t.exists(containerOf(c), matching("html, body"))
	}
	looks := t.calls.where(func(c *call) bool { return c.place != "" })
	if slices.ContainsFunc(or(looks.where(func(c *call) bool { return c.denies(v.Text) }), looks...), wide) {
		return nil
	}
	return refuse("the sentence says that all of the page lacks %s, and the check would miss it elsewhere; write expect(page).not.toShow(text)", v)
}

// containerOf returns a call that finds the element in which c looks.
func containerOf(c *call) *call {
	l, frame := c.Op.Locator, c.Op.Locator.Root()
	if c.none {
		for len(l) > len(frame) && narrows(l[len(l)-1]) {
			l = l[:len(l)-1]
		}
		l = l[:max(len(l)-1, len(frame))]
	}
	if len(l) == len(frame) {
		l = append(slices.Clone(frame), root)
	}
	return c.at(l...)
}

// description says how the sentence's words fit an element: those that its caption or
// markup has, and that it is the At'th of Of texts in its part of the page.
type description struct {
	By     []string
	At, Of int
}

func (t *trial) describe(c *call) description {
	d, err := op.Decode[description](t.ask(c, "inspectDescription", []op.Part{first}, append([]string{}, t.sentence.Words()...)))
	t.note(err)
	return d
}

// stillDescribed refuses a heal that moves from an element which the sentence's words
// described to one that they do not, unless it has the same handle or stands where the old one stood.
func (t *trial) stillDescribed(c *call, now target) error {
	recorded := t.old.targets(false)
	if len(recorded) == 0 || slices.ContainsFunc(recorded, func(old target) bool { return len(old.by) == 0 }) {
		return nil
	}
	d := t.describe(c)
	if len(d.By) > 0 || slices.ContainsFunc(recorded, func(old target) bool { agree, _ := old.handles(now); return agree || old.At == d.At }) {
		return nil
	}
	return refuse("the step read the element marked %q. Nothing marks %s so, and it stands elsewhere; find the element that the sentence is about",
		strings.Join(recorded[0].by, " "), c.place)
}
