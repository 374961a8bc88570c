package gate

// This file makes a check look in the place that its sentence names. Rows are dealt with in rows.go.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// looksAtSubject refuses a new check that ignores the sentence's subject, if the page has a value or a section of that name.
func (t *trial) looksAtSubject() error {
	subject := t.sentence.Subject()
	var written string
	for _, l := range t.code.Literals {
		written += sentence.Letters(l.Text)
	}
	if subject == "" || t.Heals() || strings.Contains(written, sentence.Letters(subject)) {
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

// description says how the sentence describes an element. By holds the sentence's words that are in its caption or markup, and the
// element is text number At of the Of texts in its part of the page.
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
