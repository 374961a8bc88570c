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
		return func() (any, error) {
			var same []int
			for i, c := range n.before {
				is, err := sameInput(ctx, d, c.Op, o)
				if err != nil {
					return nil, err // unseen, it might pass for something new
				}
				if is && causeOf(c.Err) != op.Ambiguous {
					same = append(same, i)
				}
			}
			v, err := op.Do(ctx, d, o)
			if err == nil {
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

// presses have an effect each time, unlike the inputs that set a value.
var presses = []string{"click", "dblclick", "press", "down", "up"}

func idle(o op.Op) bool {
	return slices.Contains([]string{"hover", "focus", "blur", "move"}, method(o))
}

func sameInput(ctx context.Context, d op.Driver, old, o op.Op) (bool, error) {
	// Enter on a button is a click, except that it gets past what covers the button.
	alike := old.Method == o.Method && op.Source(old.Args) == op.Source(o.Args) ||
		slices.Contains(presses, old.Method) && slices.Contains(presses, o.Method)
	if !alike {
		return false, nil
	}
	return sameElement(ctx, d, old, o)
}

// sameElement waits for the element of o as long as o would, and reports whether old finds it too.
func sameElement(ctx context.Context, d op.Driver, old, o op.Op) (bool, error) {
	if len(old.Locator) == 0 || len(o.Locator) == 0 || old.Locator.String() == o.Locator.String() {
		return old.Locator.String() == o.Locator.String(), nil
	}
	is, err := sight(ctx, d, o)
	if err != nil {
		return false, err
	}
	old.Tab, old.Timeout = o.Tab, 0
	was, err := sight(ctx, d, old)
	if absent(err) || causeOf(err) == op.Invalid {
		return false, nil
	}
	return was.Key == is.Key, err
}

// Invented returns the entries of a run whose text is neither in the step's
// sentence nor among what the step entered before.
func (g *Gate) Invented(before, run []script.Call) []script.Call {
	known := append(entered(before), g.step.Instruction)
	return slices.DeleteFunc(made(run, entering), func(c script.Call) bool {
		return !slices.ContainsFunc(texts(c.Op.Args), func(text string) bool { return !anyHas(known, text) })
	})
}

// ReadsBack reports whether a check found one of its sentence's values in a field
// that an entry had put it into, or may have: the page could not be asked.
func (g *Gate) ReadsBack(ctx context.Context, check script.Result, typed []script.Call) bool {
	for _, v := range g.sentence.Values {
		for _, c := range witnesses(settled(check.Trace), v.Text) {
			if slices.ContainsFunc(typed, func(entry script.Call) bool {
				if c.Op.Timeout = 0; !anyHas(texts(entry.Op.Args), v.Text) {
					return false
				}
				same, err := sameElement(ctx, g.page.Driver(), entry.Op, c.Op)
				return same || err != nil && !absent(err)
			}) {
				return true
			}
		}
	}
	return false
}
