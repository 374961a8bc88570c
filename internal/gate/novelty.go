package gate

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Novelty tells whether a step that is run again does anything new. A product
// that drops every first click is not mended by clicking twice, however the
// second click's locator is spelled.
type Novelty struct {
	before []script.Call
	seen   atomic.Bool
}

// WatchNovelty compares later input with the input that a trace sent, or tried to.
func WatchNovelty(trace []script.Call) *Novelty {
	return &Novelty{before: slices.DeleteFunc(slices.Clone(trace), func(c script.Call) bool { return !changesPage(c.Op) })}
}

// Seen reports whether any input was new.
func (n *Novelty) Seen() bool { return n.seen.Load() }

// Watch returns a driver that compares each input on its way to d. It has to ask
// before the input, which may take the element away.
func (n *Novelty) Watch(d op.Driver) op.Driver {
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		repeats := func(c script.Call) bool { return sameInput(ctx, d, c.Op, o) }
		effective := o.Class == op.Navigation || o.Class == op.Input && o.Method != "hover" && o.Method != "focus"
		novel := effective && !slices.ContainsFunc(n.before, repeats)
		return flagging(d.Start(ctx, o), novel, &n.seen)
	})
}

// flagging returns wait, which if marked also sets flag when it succeeds.
func flagging(wait func() (any, error), marked bool, flag *atomic.Bool) func() (any, error) {
	return func() (any, error) {
		v, err := wait()
		if marked && err == nil {
			flag.Store(true)
		}
		return v, err
	}
}

func sameInput(ctx context.Context, d op.Driver, a, b op.Op) bool {
	works := func(o op.Op) bool { return slices.Contains([]string{"click", "dblclick", "press"}, o.Method) }
	if (!works(a) || !works(b)) && op.Source(a.Args) != op.Source(b.Args) {
		return false
	}
	return sameTarget(ctx, d, a, b)
}

func sameTarget(ctx context.Context, d op.Driver, a, b op.Op) bool {
	if a.Locator.String() == b.Locator.String() {
		return true
	}
	if len(a.Locator) == 0 || len(b.Locator) == 0 {
		return false
	}
	both := append(slices.Clone(a.Locator), op.Part{Kind: op.And, Other: b.Locator})
	n, _ := op.Do(ctx, d, op.Op{Method: "count", Class: op.Read, Tab: b.Tab, Locator: both})
	return !empty(n)
}
