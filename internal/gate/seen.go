package gate

// This file asks the page model whether a person would agree with a check that has passed.
// Playwright's methods also pass on text that is transparent, clipped, off the screen or denied.

import (
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

const onlyHidden = "the check finds %s only where it is hidden; check what a person sees, with expect(page or locator).toShow(text)"

// valuesShow makes sure that a value which the sentence plainly asks for is really there.
func (t *trial) valuesShow() error {
	for _, v := range t.sentence.Values {
		switch found := t.calls.witnesses(v.Text); {
		case v.Polarity != sentence.Affirmed && !t.mustShow(v) || len(found) == 0:
		case !found.any(func(c *call) bool { return !t.findsInPart(c, v.Text) }):
			return refuse("the check finds %s only inside a longer word or number, or negated; compare it exactly, with toRead(text) or toShow(text)", v)
		case !found.any(func(c *call) bool { return t.sees(c, v.Text) || !t.sentence.Sight && t.beyondSight(c) }):
			return refuse(onlyHidden, v)
		}
	}
	return nil
}

// mustShow reports whether the code takes v for a text that is on the page, where the sentence does not plainly say.
func (t *trial) mustShow(v value) bool {
	return v.Quoted && !t.sentence.Negative && len(t.sentence.Alternatives(v)) == 1 && t.calls.any(func(c *call) bool {
		return c.Op.Class == op.Check && (c.Topic == op.Text || c.Topic == op.Presence && !c.Blind) && c.wants(v.Text)
	})
}

// fadeIn is how long something that a check has found may take to show.
const fadeIn = 2 * time.Second

// elementsShow refuses a check that an element is visible, where only Playwright would call it so.
func (t *trial) elementsShow() error {
	calls := t.calls.where(func(c *call) bool {
		return c.Topic == op.Presence && !c.Seen && !c.Blind && !c.none && c.Err == nil && !c.Op.Lacks(c.Value) && c.Op.Options["state"] != "attached"
	})
	for _, c := range calls[:min(len(calls), maxFindings)] {
		if t.exists(c, visible) && !t.comesToShow(c) {
			return refuse("%s is transparent, folded away or off the screen, so a person does not see it; check that with toBeShown()", c.place)
		}
	}
	return nil
}

// comesToShow reports whether one of the elements of c is shown, or is about to be.
func (t *trial) comesToShow(c *call) bool {
	failed := t.verdict(c, op.Op{Method: "toBeShown"})
	if failed != nil && failed.Unsure {
		failed = t.verdict(c, op.Op{Method: "toBeShown", Timeout: fadeIn})
	}
	return failed == nil
}

// beyondSight reports whether c checks what nobody sees in any case: an attribute,
// the value of a field that may be a hidden one, or the document's head.
func (t *trial) beyondSight(c *call) bool {
	return c.Topic == op.Markup || c.Topic == op.Entry || c.place != "" && t.exists(c, matching("head *, meta"))
}

// readsAsPerson reports whether c found text with a ui word or one of our matchers, which accept only whole, visible text.
func (c *call) readsAsPerson(text string) bool {
	expected := slices.Clone(c.Op.Args)
	if len(c.list()) > 0 {
		expected = c.Op.Args[0].([]any)
	}
	plain := func(arg any) bool {
		p, isPattern := arg.(op.Pattern)
		return anyHas(texts(arg), text) && (!isPattern || p.Reads == op.WholeText)
	}
	return c.Seen && slices.ContainsFunc(expected, plain) || slices.ContainsFunc(flat(c.Op.Locator), func(p op.Part) bool {
		return p.Kind == op.Word && !p.Is(op.Any) && (p.Text != nil && plain(*p.Text) || plain(p.Options["column"]))
	})
}

// findsInPart reports whether c finds "Paid" only in "Unpaid" or "not paid", or 42 in 420 or -42, where the sentence wants it whole.
func (t *trial) findsInPart(c *call, text string) bool {
	// A count, a field's value or an attribute is not compared with the element's text.
	otherwise := (c.Topic != op.Text || c.Op.Class == op.Read) && anyHas(slices.Concat(c.args(), c.seen()), text)
	// A check that expects exactly "Not paid" has not found "Paid".
	spelled := c.readsAsPerson(text) && !slices.ContainsFunc(c.mentions(), func(said string) bool { return deniedIn(said, text) })
	if t.sentence.Partial || c.place == "" || otherwise || spelled || t.exists(c, holding(text, op.Claim)) || !t.exists(c, holdingAnyhow(text)) {
		return false
	}
	n, numeric := amount(text)
	// A discount of $5 may be written -$5, if the code says so.
	signed := func(c *call) bool { return slices.Contains(signs(c.mentions(), text), true) }
	if numeric && (signed(c) || t.old != nil && t.old.calls.any(signed)) {
		return false
	}
	all := t.textsOf(c, holdingAnyhow(text))
	return !numeric || !slices.ContainsFunc(all, func(s string) bool { // 5.00 is 5
		return slices.ContainsFunc(spansOfNumber(s, n), func(at []int) bool { return !has(text, s[at[0]:at[1]]) && !minusBefore.MatchString(s[:at[0]]) })
	})
}

// deniedIn reports whether s has text after a denial.
func deniedIn(s, text string) bool {
	return slices.ContainsFunc(spans(s, text), func(at []int) bool { return sentence.NegatesNext(s[:at[0]]) })
}

// sees reports whether a person would see the text where c found it. An element
// that has gone since gets the benefit of the doubt.
func (t *trial) sees(c *call, text string) bool {
	countsShown := c.Topic == op.Count && anyHas(c.args(), text) && c.Op.Locator[len(c.Op.Locator)-1].Kind == op.Word
	if c.place == "" || countsShown || c.readsAsPerson(text) || !t.exists(c) || t.exists(c, matching("select, option")) {
		return true
	}
	// A styled control hides its input, so for its value or state it is enough to be in the layout.
	byLayout := c.Topic != op.Text && c.Topic != op.Presence && c.Topic != op.Count && t.exists(c, visible)
	if !c.Seen && !byLayout && !t.comesToShow(c) {
		return false
	}
	asText := !c.Seen && c.Topic == op.Text || slices.ContainsFunc(flat(c.Op.Locator), func(p op.Part) bool {
		return anyHas(texts(p.HasText), text) || p.Kind == op.ByText && anyHas(texts(p.Text), text)
	})
	if !asText || t.exists(c, holding(text, op.AnyPart)) || t.exists(c, holdingAnyhow(text)) || !t.exists(c, byText(text, false)) {
		return true
	}
	failed := t.verdict(c, op.Op{Method: "toShow", Args: []any{op.Pattern{Text: text, Reads: op.AnyPart}}})
	return failed == nil || failed.Unsure && t.verdict(c, op.Op{Method: "toShow", Args: []any{text}, Timeout: fadeIn}) == nil
}

// asksOfAll refuses a check that is content with one element, where the sentence speaks of each.
func (t *trial) asksOfAll() error {
	notEach := func(c *call) bool { return c.Op.Not && c.Op.Options["every"] == true }
	if t.calls.any(notEach) && !has(t.sentence.Prose, "not every") && !has(t.sentence.Prose, "not all") {
		return refuse("with { every: true }, not only says that some element differs; leave it out to say that none has the text")
	}
	if !t.sentence.SpeaksOfEach() || t.calls.any((*call).plural) {
		return nil
	}
	for _, c := range t.calls.where(func(c *call) bool { return c.calls("toShow") && !c.Op.Not && !c.everywhere }) {
		if n, _ := t.ask(c, "count", []op.Part{shown}).(float64); n > 1 {
			return refuse("the sentence is about each of them, and %s passes for any one; add { every: true }", c.text)
		}
	}
	return nil
}
