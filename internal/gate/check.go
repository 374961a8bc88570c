package gate

// This file holds the rules for any new check: it can fail, and fails where its sentence is false.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

func (t *trial) valuesInCode() error {
	for _, v := range t.sentence.Values {
		if !v.Bare && !t.code.uses(v) && !v.IsState() {
			return refuse("the check does not use %s, which the sentence names; write it in the code as one literal", v)
		}
	}
	return nil
}

// repeatable makes sure that a red probe means what it seems to.
func (t *trial) repeatable() error {
	if again := t.playback(); again.Err != nil {
		return refuse("the check gives another result when the page gives the same answers: %v", again.Err)
	}
	return nil
}

func (t *trial) redOnBlank() error {
	if t.readsRecords() {
		return t.noticesRecords()
	}
	if t.passesOnBlank(t.code) {
		return refuse("the check also passes on a blank page, so it cannot fail; assert something that must be there " +
			"(a check for absence needs such an anchor first, for example the heading or list that would hold the thing)")
	}
	return nil
}

func (t *trial) valuesMatter() error {
	for _, v := range t.sentence.Values {
		switch used := t.code.uses(v); {
		case !used && (v.Bare || t.checksState(v)):
		case !used:
			return refuse("the check does not use %s, which the sentence names", v)
		case v.Duration && t.code.names("timeout"): // a probe does not wait, so a time-out cannot matter to it
		case v.Polarity == sentence.Forbidden && t.calls.wants(v.Text) && t.matters(v) && !t.checksAbsence(v):
			return refuse("the sentence asks for %s to be absent, but the check passes because it is there", v)
		case t.checksPresence(v):
		case !t.checksAbsence(v):
			return refuse("the check still passes with %s altered, so it does not depend on it; compare it with what the page shows", v)
		case v.Polarity == sentence.Affirmed:
			return refuse("the sentence asks for %s to be there, but the check passes because it is not", v)
		}
	}
	return nil
}

// boundsHold refuses a check that compares the wrong way round: one that an
// impossible bound satisfies, and a generous one does not.
func (t *trial) boundsHold() error {
	for _, v := range t.sentence.Values {
		generous, impossible := "987654321987", "-987654321987"
		if v.Relation == sentence.Above {
			generous, impossible = impossible, generous
		}
		if v.Relation != sentence.NoLimit && t.with(v, impossible).Err == nil && t.with(v, generous).Err != nil {
			return refuse("the check compares with %s the other way round than the sentence does", v)
		}
	}
	return nil
}

// numbersHold holds a check to each number that its sentence plainly states: "has 3 rows", "is below 50".
func (t *trial) numbersHold() error {
	for _, v := range t.sentence.Values {
		n, _ := amount(v.Text)
		switch {
		case !v.Exact && (v.Relation == sentence.NoLimit || v.Duration):
		case !t.code.uses(v):
			if !t.calls.any(func(c *call) bool { return t.implies(c, n) }) {
				return refuse("the check does not use %s, which the sentence names; write it in the code as one literal, "+
					"and leave out of a count what is not meant, such as a row of headers", v)
			}
		// Another number in a text may well be on the page too, so only arithmetic is tried.
		case v.Exact && !slices.ContainsFunc(t.code.sites(v), func(s site) bool { return t.code.Literals[s.literal].Kind != script.NumberLiteral }):
			for _, other := range []float64{n - 1, n + 1} {
				if other >= 0 && t.with(v, op.Source(other)).Err == nil {
					return refuse("the sentence says exactly %s, and the check would pass for %v too; compare with toBe or toHaveCount", v, other)
				}
			}
		}
	}
	return nil
}

// implies reports whether c holds only of n things, with no such literal: none, one, or n and a row of headers.
func (t *trial) implies(c *call, n float64) bool {
	switch {
	case c.place == "":
		return n == 0 && c.Local && empty(c.Value)
	case c.none, c.calls("toBeEmpty"):
		return n == 0
	case c.calls("toHaveCount", "count"):
		return c.Value == n+1 && t.exists(c, op.Part{Kind: op.Filter, Has: op.Locator{css("th, [role=columnheader]")}})
	case len(c.list()) > 0:
		return c.calls("toHaveText") && float64(len(c.list())) == n
	}
	// A matcher of one element fails when there are two.
	return n == 1 && c.Op.Class == op.Check && !slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool { return p.Kind == op.Nth })
}

const onlyHidden = "the check finds %s only where it is hidden; check visible text"

// valuesShow makes sure that a value which the sentence plainly asks for is really there.
func (t *trial) valuesShow() error {
	for _, v := range t.sentence.Values {
		switch found := t.calls.witnesses(v.Text); {
		case v.Polarity != sentence.Affirmed || len(found) == 0:
		case !found.any(func(c *call) bool { return !t.findsInPart(c, v.Text) }):
			return refuse("the check finds %s only inside a longer word or number, or negated; compare it exactly", v)
		case !found.any(func(c *call) bool { return !t.sentence.Sight && t.beyondSight(c) || t.sees(c, v.Text) }):
			return refuse(onlyHidden, v)
		}
	}
	return nil
}

var markupMethods = []string{"toHaveAttribute", "getAttribute", "toHaveClass", "toContainClass", "toHaveCSS"}

// beyondSight reports whether c checks what nobody sees in any case: an attribute,
// the value of a field that may be a hidden one, or the document's head.
func (t *trial) beyondSight(c *call) bool {
	return c.calls(markupMethods...) || strings.HasSuffix(c.Op.Method, "Value") || c.place != "" && t.exists(c, matching("head *, meta"))
}

// findsInPart reports whether c finds "Paid" only in "Unpaid" or "not paid", or 42 in 420, where the sentence wants it whole.
func (t *trial) findsInPart(c *call, text string) bool {
	// A count, a field's value or an attribute is not compared with the element's text.
	otherwise := !c.calls("toHaveText", "toContainText") && anyHas(slices.Concat(c.args(), c.seen()), text)
	if t.sentence.Partial || c.place == "" || otherwise {
		return false
	}
	shown := strings.Join(t.textsOf(c), "\n")
	for _, shown := range []string{shown, unjoined(shown)} {
		if slices.ContainsFunc(spans(shown, text), func(at []int) bool { return !sentence.NegatesNext(shown[:at[0]]) }) {
			return false
		}
	}
	if n, ok := amount(text); ok && slices.ContainsFunc(spansOfNumber(shown, n), func(at []int) bool { return shown[at[0]:at[1]] != text }) {
		return false // 5.00 is 5
	}
	// It may still have an element of its own.
	return spelling(text).MatchString(shown) && !t.exists(c, byText(text, true))
}

// sees reports whether a person would see the text where c found it. An element
// that has gone since gets the benefit of the doubt.
func (t *trial) sees(c *call, text string) bool {
	if c.place == "" || !t.exists(c) || t.exists(c, matching("select, option")) {
		return true
	}
	readsHidden := c.calls("toHaveText", "toContainText", "textContent", "allTextContents") ||
		slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool { return anyHas(texts(p.HasText), text) })
	inside := byText(text, false)
	return t.exists(c, visible) && (!readsHidden || !t.exists(c, inside) || t.exists(c, inside, visible) || anyHas(t.textsOf(c, visible), text))
}

var (
	// byAttribute finds a selector, in CSS or XPath, that goes by an attribute.
	byAttribute = regexp.MustCompile(`^[^/]*\[[\w-]+[~|^$*]?=|@`)
	// spoken finds the attributes and selectors that stand for what a person sees or hears.
	spoken = regexp.MustCompile(`text|normalize-space|\b(aria-\w+|title|alt|value|placeholder)\b`)
)

// asText reports whether c finds text as something that a person sees or hears, and not as a class or a data attribute.
func (c *call) asText(text string) bool {
	if anyHas(slices.Concat(c.args(), c.seen()), text) {
		return !c.calls(markupMethods...) || spoken.MatchString(c.args()[0])
	}
	return !slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool {
		return p.Kind == op.BySelector && has(p.Value, text) && byAttribute.MatchString(p.Value) && !spoken.MatchString(p.Value)
	})
}
