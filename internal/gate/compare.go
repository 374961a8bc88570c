package gate

// This file compares the trace of new code with that of the old.

import (
	"cmp"
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// demand is one thing that the old code did or expected, for which the new code needs a call.
type demand struct {
	// meets returns nil if the call will do, errUnrelated if it is about something else, or a refusal that says what it lacks.
	meets func(*call) error
	// unmet is the refusal to give when no call meets the demand. It is nil if the demand is optional.
	unmet error
	// does is the act, if the demand is for an input. Other demands may be met in any order.
	does op.Act
}

var errUnrelated = errors.New("the call is about something else")

func related(ok bool) error {
	if !ok {
		return errUnrelated
	}
	return nil
}

// compare holds the code on trial to the old code, if there is any.
func (t *trial) compare() error {
	if t.old == nil {
		return nil
	}
	for _, v := range t.old.values {
		if err := t.keeps(v); err != nil {
			return err
		}
	}
	switch {
	case t.old.origin == firstTry:
		return nil
	case t.env.Assertion:
		return cmp.Or(t.align(t.expectations()), t.sameWording(), t.asksNoLess(), t.sameComparison(), t.sameLimits(), t.sameOrder(), t.keepsItsRow())
	}
	return cmp.Or(t.align(t.effects()), t.addsOnlyReach(), t.notJustAgain())
}

// keeps refuses code that has lost a value which the old code took from the sentence.
func (t *trial) keeps(v value) error {
	switch {
	case !t.env.Assertion:
		return t.stillEnters(v.Text)
	case t.old.origin != firstTry:
		return cmp.Or(t.stillDecides(v), t.stillShown(v), t.stillExact(v))
	case t.stillDecides(v) != nil:
		return refuse("the check that failed expected %s as the sentence does; the next may look elsewhere, but must expect the same", v)
	}
	return nil
}

// align pairs each demand with a call, from the last to the first. Fields may be
// filled in any order, but no input moves past a click or a key.
func (t *trial) align(demands []demand) error {
	nextPress, nextInput := len(t.calls), len(t.calls)
	for _, d := range slices.Backward(demands) {
		end := nextInput
		switch {
		case !d.does.Works():
			end = len(t.calls)
		case d.does >= op.Entering:
			end = nextPress
		case end < len(t.calls) && t.calls[end].sets(): // one input that sets a value may stand for several clicks
			end++
		}
		i, err := d.counterpart(t.calls[:end])
		if err != nil {
			return err
		}
		if i >= 0 && d.does.Works() {
			t.calls[i].paired, nextInput = true, min(nextInput, i)
			if d.does < op.Entering {
				nextPress = i
			}
		}
	}
	return nil
}

// counterpart returns the last of the calls that meets d, or -1 and why none does.
func (d demand) counterpart(calls trace) (int, error) {
	var nearest error
	for i, c := range slices.Backward(calls) {
		if err := d.meets(c); err == nil {
			return i, nil
		} else if !errors.Is(err, errUnrelated) {
			nearest = cmp.Or(nearest, err)
		}
	}
	return -1, cmp.Or(nearest, d.unmet)
}

// addsOnlyReach judges the inputs that align left unpaired. Each must help another input, as opening a menu does, or match an
// optional or repeatable input of the old code.
func (t *trial) addsOnlyReach() error {
	spare := slices.DeleteFunc(slices.Clone(t.old.effects), func(e *effect) bool { return e.required && e.once() })
	inputs := t.calls.where(func(c *call) bool { return c.sighted })
	for i, c := range inputs {
		cleared := t.calls.any(func(later *call) bool { return later.Err == nil && c.clears.any(later.same) })
		wipes := c.calls("fill", "clear") && inputs[:i].any(func(b *call) bool { return b.paired && b.Does == op.Entering && b.element.Key == c.element.Key })
		switch at := slices.IndexFunc(spare, c.standsFor); {
		case c.paired:
		case wipes && len(c.is) > 0:
			return refuse("the heal overwrites what it has entered in place of %s", c.is[0])
		case c.helps && !wipes, cleared && !wipes, c.early && i < len(inputs)-1:
		case at < 0:
			return refuse("the heal adds %s, which the old code did not do and which brings nothing into reach", c.text)
		case spare[at].once():
			spare = slices.Delete(spare, at, at+1)
		}
	}
	return nil
}
