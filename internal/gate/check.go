package gate

// This file holds the rules for any new check: it can fail, and fails where its sentence is false.

import (
	"regexp"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

func (t *trial) valuesInCode() error {
	for _, v := range t.sentence.Values {
		if !v.Bare && !t.code.uses(v) && !v.IsState() {
			return unused(v)
		}
	}
	return nil
}

func unused(v value) error {
	return refuse("the check does not use %s, which the sentence names; write it in the code as one literal", v)
}

// repeatable checks that an unaltered playback passes. Otherwise a probe that fails would prove nothing.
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
			return unused(v)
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
		stated := v.Exact || v.Relation != sentence.NoLimit && !v.Duration
		// Another number in a text may well be on the page too, so only arithmetic is tried.
		arithmetic := !slices.ContainsFunc(t.code.sites(v), func(s site) bool { return !isArithmetic(t.code.Literals[s.literal]) })
		switch used := t.code.uses(v); {
		case !stated && v.Counts && n > 1 && !t.accountsFor(v, n):
			return unused(v)
		case stated && !used && !t.calls.any(func(c *call) bool { return t.implies(c, n) }):
			return refuse("the check does not use %s, which the sentence names; write it in the code as one literal, "+
				"and leave out of a count what is not meant, such as a row of headers", v)
		case v.Exact && used && arithmetic && t.passesBeside(v):
			return refuse("the sentence says exactly %s, and the check would pass for a number next to it too; compare with toBe or toHaveCount", v)
		}
	}
	return nil
}

// passesBeside reports whether the check also passes with one less or one more than v.
func (t *trial) passesBeside(v value) bool {
	n, _ := amount(v.Text)
	return n >= 1 && t.with(v, op.Source(n-1)).Err == nil || t.with(v, op.Source(n+1)).Err == nil
}

// accountsFor reports whether the code reflects n, a number whose role in the sentence is unclear. The code may have it as
// written, inside a selector or a date, as the index n-1, or as a limit of n-1 or n+1.
func (t *trial) accountsFor(v value, n float64) bool {
	written := slices.ContainsFunc(t.code.Literals, func(l script.Literal) bool {
		return sentence.Letters(l.Text) == sentence.Letters(v.Text) ||
			slices.ContainsFunc(digitRun.FindAllString(l.Text, -1), func(digits string) bool { return l.Of != "timeout" && parseNumber(digits) == n })
	})
	return written || t.code.uses(v) || t.calls.any(func(c *call) bool {
		index := slices.ContainsFunc(flat(c.Op.Locator), func(p op.Part) bool { return p.Kind == op.Nth && float64(p.Index) == n-1 })
		next := slices.ContainsFunc(c.limits(), func(l limit) bool { return l.text == op.Source(n-1) || l.text == op.Source(n+1) })
		return index || next || t.implies(c, n)
	})
}

func isArithmetic(l script.Literal) bool {
	return l.Kind == script.NumberLiteral || slices.Contains(relations, l.Of)
}

// implies reports whether c requires n things without containing n: it expects none, one, a list of n, or n rows and a header.
func (t *trial) implies(c *call, n float64) bool {
	switch {
	case c.place == "":
		return n == 0 && c.Local && empty(c.Value)
	case c.none, c.calls("toBeEmpty"):
		return n == 0
	case c.Topic == op.Count:
		return c.Value == n+1 && t.exists(c, op.Part{Kind: op.Filter, Has: op.Locator{css("th, [role=columnheader]")}})
	case len(c.list()) > 0:
		return c.Whole && float64(len(c.list())) == n
	}
	// A matcher of one element fails when there are two.
	return n == 1 && c.Op.Class == op.Check && !c.Several && !c.plural() && !slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool { return p.Kind == op.Nth })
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
		return c.Topic != op.Markup || spoken.MatchString(c.args()[0])
	}
	return !slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool {
		return p.Kind == op.BySelector && has(p.Value, text) && byAttribute.MatchString(p.Value) && !spoken.MatchString(p.Value)
	})
}
