package builtin

// A web component may draw a dialog or a row in its shadow tree around content
// that it is given through a <slot>. A person sees that content inside, but
// Playwright's locators do not.

import (
	"errors"

	"github.com/prettyplay/prettyplay/internal/op"
)

var errSlotted = errors.New("a web component fills that place through slots, where a check cannot follow; name the text or the control alone")

// slots is what the page says of the slotted content of some elements.
type slots struct {
	Filled bool
	// Host is the tag of the component, if all its content goes into the element.
	Host string
}

func (l *look) slotsOf(loc locator) slots {
	if loc.isRoot() || l.count(loc.root().find("slot")) == 0 {
		return slots{}
	}
	return inspect[slots](l, loc, "inspectSlots")
}

// withContent returns the component that holds what loc shows, or else loc.
func (l *look) withContent(loc locator) locator {
	if tag, root := l.slotsOf(loc).Host, loc.root(); tag != "" {
		if host := root.find(tag).has(loc[len(root):]); l.count(host) == l.count(loc) {
			return host
		}
	}
	return loc
}

// missesSlots reports whether c looks into something and would miss its slotted content.
func (l *look) missesSlots(c check) bool {
	for i, next := range c.loc {
		stays := next.Kind == op.Word || next.Kind == op.Nth || next.Kind == op.And || next.Kind == op.Or || next.Visible != nil || next.HasNot != nil
		if !stays && l.slotsOf(c.loc[:i]).Filled {
			return true
		}
	}
	return c.wantsNoText() && l.slotsOf(c.loc).Filled
}
