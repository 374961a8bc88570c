package gate

import (
	"context"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Novelty compares the input of a step's new code with that of its old, by the
// elements that it reaches and not by how their locators are spelled.
type Novelty struct {
	before []script.Call
	// later are inputs that the old code did not get to, and that are not new either.
	later []op.Op

	mu sync.Mutex
	// What the last watched run did: the old calls that it repeated, by index,
	// and the inputs that were new.
	repeated map[int]bool
	added    []op.Op
}

// WatchNovelty compares later input with the input that a trace sent, or tried to.
func WatchNovelty(trace []script.Call) *Novelty {
	return &Novelty{before: slices.DeleteFunc(slices.Clone(trace), func(c script.Call) bool { return !changesPage(c.Op) })}
}

// Watch begins a run, and returns a driver that compares each input on its way
// to d. It has to ask before the input, which may take the element away.
func (n *Novelty) Watch(d op.Driver) op.Driver {
	n.repeated, n.added = map[int]bool{}, nil
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if !changesPage(o) {
			return d.Start(ctx, o)
		}
		var same []int
		for i, c := range n.before {
			if causeOf(c.Err) != op.Ambiguous && sameInput(ctx, d, c.Op, o) {
				same = append(same, i)
			}
		}
		planned := len(same) == 0 && slices.ContainsFunc(n.later, func(l op.Op) bool { return sameInput(ctx, d, l, o) })
		wait := d.Start(ctx, o)
		return func() (any, error) {
			v, err := wait()
			if err == nil && !planned {
				n.note(o, same)
			}
			return v, err
		}
	})
}

func (n *Novelty) note(o op.Op, same []int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, i := range same {
		n.repeated[i] = true
	}
	if len(same) == 0 {
		n.added = append(n.added, o)
	}
}

// Seen reports whether the last run did something else than the old one. A
// product that drops every first click is not mended by clicking twice, with or
// without a stray key before it.
func (n *Novelty) Seen() bool {
	clickedBefore := false
	for i, c := range n.before {
		if !n.repeated[i] && (c.Err != nil || !idle(c.Op)) {
			return true
		}
		clickedBefore = clickedBefore || slices.Contains(presses, method(c.Op))
	}
	return slices.ContainsFunc(n.added, func(o op.Op) bool {
		return !idle(o) && (!clickedBefore || !slices.Contains(presses, method(o)))
	})
}

// isNew reports whether the last run's input o did what no old input had got done.
func (n *Novelty) isNew(o op.Op) bool {
	if slices.ContainsFunc(n.added, func(a op.Op) bool { return a.String() == o.String() }) {
		return true
	}
	for i, c := range n.before {
		if n.repeated[i] && c.Err != nil {
			return true
		}
	}
	return false
}

// presses have an effect each time, unlike the inputs that set a value.
var presses = []string{"click", "dblclick", "press", "down", "up"}

func idle(o op.Op) bool {
	return slices.Contains([]string{"hover", "focus", "blur", "move"}, method(o))
}

func sameInput(ctx context.Context, d op.Driver, a, b op.Op) bool {
	// Enter on a button is a click, except that it gets past what covers the button.
	alike := a.Method == b.Method && op.Source(a.Args) == op.Source(b.Args) ||
		slices.Contains(presses, a.Method) && slices.Contains(presses, b.Method)
	return alike && sameElement(ctx, d, a, b)
}

func sameElement(ctx context.Context, d op.Driver, a, b op.Op) bool {
	switch {
	case (len(a.Locator) == 0) != (len(b.Locator) == 0):
		return false
	case a.Locator.String() == b.Locator.String():
		return true
	}
	both := append(slices.Clone(a.Locator), op.Part{Kind: op.And, Other: b.Locator})
	n, _ := op.Do(ctx, d, op.Op{Method: "count", Class: op.Read, Tab: b.Tab, Locator: both})
	return !empty(n)
}

// Invented returns the entries of a run whose text is neither in the step's
// sentence nor among what the step entered before.
func (g *Gate) Invented(before, run []script.Call) []script.Call {
	known := append(entered(before), g.step.Instruction)
	return slices.DeleteFunc(made(run, entries), func(c script.Call) bool {
		return !slices.ContainsFunc(texts(c.Op.Args), func(text string) bool { return !anyHas(known, text) })
	})
}

// ReadsBack reports whether a check found one of its sentence's values in a field that an entry had put it into.
func (g *Gate) ReadsBack(ctx context.Context, check script.Result, typed []script.Call) bool {
	for _, v := range g.sentence.values {
		for _, c := range witnesses(settled(check.Trace), v.text) {
			if slices.ContainsFunc(typed, func(entry script.Call) bool {
				return anyHas(texts(entry.Op.Args), v.text) && sameElement(ctx, g.page.Driver(), entry.Op, c.Op)
			}) {
				return true
			}
		}
	}
	return false
}
