package gate

// This file keeps a healed action from jumping past the page's controls.

import (
	"context"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

var navigations = []string{"goto", "goBack", "goForward", "reload"}

func (g *Gate) noNewNavigation(c source) error {
	for _, m := range navigations {
		if c.Methods[m] > g.old.code.Methods[m] {
			return newNavigation(m)
		}
	}
	return nil
}

func newNavigation(method string) error {
	return refuse("the old code worked the page's own controls, and a heal may not jump past them with %s()", method)
}

// Guard returns the driver on which a candidate runs. For a heal it stops the
// navigations that [Gate.Admit] could not see, and compares the input with the old code's.
func (g *Gate) Guard(d op.Driver) op.Driver {
	if g.old == nil {
		return d
	}
	d = g.old.novelty.Watch(d)
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if slices.Contains(navigations, o.Method) && !g.old.allows(o) {
			return answer(nil, &op.Error{Cause: op.Refused, Message: newNavigation(o.Method).Error()})
		}
		return d.Start(ctx, o)
	})
}

// allows reports whether the old code had this navigation. An address may change
// only if the old one was not reached, or did not answer well.
func (b *baseline) allows(o op.Op) bool {
	open := b.code.Methods[o.Method]
	for _, c := range b.calls {
		if c.Op.Method == o.Method && op.Source(c.Op.Args) == op.Source(o.Args) {
			return true
		}
		if response, ok := c.Value.(map[string]any); c.Op.Method == o.Method && ok && response["ok"] == true {
			open--
		}
	}
	return open > 0
}
