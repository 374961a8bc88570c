package gate

// This file deals with input that has been sent before. A heal need not send it
// again, and neither a heal nor a group's recovery may pass just because it did.

import (
	"context"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// pushes reports whether c has an effect each time, unlike an input that sets a value.
func (c *call) pushes() bool {
	return c.Does == op.Pressing || c.Does == op.Keying || c.Does == op.Releasing || c.Does == op.Dragging && c.place == ""
}

// isAgain reports whether c repeats the call before. One of them may be a ui word and the other its plain Playwright form.
func (c *call) isAgain(before *call) bool {
	oneIsWord := (c.word.Method == "") != (before.word.Method == "")
	alike := c.Does.Like(before.Does) && c.place == before.place && (c.Does == op.Ticking && c.ticks() == before.ticks() || c.Does != op.Ticking && c.sameArgs(before))
	return c.same(before) || oneIsWord && c.Does >= op.Dragging && alike
}

// resumable returns a failed run up to its last click or key. Code that navigates starts
// afresh in any case, and an event cannot be heard a second time.
func resumable(run trace) trace {
	run = run.onPage()
	run = run[:run.last(func(c *call) bool { return c.pushes() && c.Err == nil })+1]
	if run.any(func(c *call) bool {
		return c.Err != nil || c.Op.Class == op.Navigation || c.Op.Class == op.Wait && c.place == ""
	}) {
		return nil
	}
	return run
}

// alreadyMade returns the calls with which the candidate begins just as the failed code did, if it can go
// on from there. If its next element is out of reach, as in a menu that has closed, it has to start again.
func (t *trial) alreadyMade() trace {
	done := t.old.resumable
	if len(done) == 0 || t.recorded().any(func(c *call) bool { return !c.resumed }) {
		return nil
	}
	run, _ := t.rehearse(t.code, done)
	if run = run.onPage(); !slices.EqualFunc(run[:min(len(run), len(done))], done, (*call).isAgain) {
		return nil
	}
	if next := run[len(done):].inputs(); len(next) == 0 || !t.look(next[0]).free() || t.fault != nil {
		return nil
	}
	return done
}

// resuming wraps d so that calls which the failed code already made are not sent again, but get their old answers. So the
// candidate runs and is judged as if from the start, and needs no condition around those calls.
func (w *guard) resuming(ctx context.Context, d op.Driver) op.Driver {
	if w.old == nil {
		return d
	}
	done := (&trial{Gate: w.Gate, ctx: ctx, code: w.code}).alreadyMade()
	var mu sync.Mutex
	return op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		mu.Lock()
		c, left := callOf(o), done
		if c.resumed = len(left) > 0 && c.isAgain(left[0]); c.resumed {
			done = left[1:]
		}
		mu.Unlock()
		if !c.resumed {
			return d.Start(ctx, o)
		}
		if c.guardable() {
			c.is = slices.DeleteFunc(slices.Clone(w.old.effects), func(e *effect) bool { return !c.isAgain(e.call) && (!e.repeats || e.innermost() != c.innermost()) })
			w.record(c)
		}
		return answer(left[0].Value, nil)
	})
}

// notJustAgain refuses a heal that gets the missing outcome only by sending the same input a second time.
func (t *trial) notJustAgain() error {
	again := func(c *call) bool {
		return c.resumed || slices.ContainsFunc(c.is, func(e *effect) bool { return e.done && e.finds(c.element) && (!e.sets() || c.calls(e.Op.Method)) })
	}
	failed, inputs := t.old.failed(), t.calls.inputs()
	pressed := inputs.any(func(c *call) bool { return again(c) && !c.sets() })
	novel := inputs.any(func(c *call) bool { return !again(c) && (c.sets() || c.Does == op.Pressing && c.element.Layer != "") })
	if !failed.awaits() || failed.place == "" || !pressed || novel || t.old.any(func(e *effect) bool { return e.required && !e.done }) {
		return nil
	}
	now := failed.Op
	now.Timeout = 0
	if _, err := t.noteFaults(t.ctx, now, t.page.Driver()); err != nil {
		return nil
	}
	return refuse("%s holds only after the same input has been sent a second time; clicking twice mends no product", now)
}

// Follows has the guard compare the input of later candidates with what a run sent, or tried to.
func (g *Gate) Follows(run []script.Call) {
	g.before = traceOf(run).where(func(c *call) bool { return changesPage(c.Op) })
}

// aliases returns the locators of the run given to [Gate.Follows] that also find s, the element of c. They must be tried before
// the input, which may remove the element.
func (t *trial) aliases(c *call, s sighting) (places []string) {
	for _, b := range t.before {
		if was := t.look(c.at(b.Op.Locator...)); was != nil && was.Key == s.Key {
			places = append(places, b.place)
		}
	}
	return places
}

// Novel reports whether a run did something else than the one given to [Gate.Follows], going by the
// elements that it reached. A product that drops every first click is not mended by clicking
// twice, with or without a stray key before it.
func (g *Gate) Novel(run script.Result) bool {
	repeats := func(c, b *call) bool {
		// Enter on a button is a click, except that it gets past what covers the button.
		alike := c.calls(b.Op.Method) && c.sameArgs(b) || c.place != "" && c.pushes() && b.pushes()
		return alike && op.CauseOf(b.Err) != op.Ambiguous && (c.place == b.place || slices.Contains(c.aliases, b.place))
	}
	idle := func(c *call) bool { return c.Does == op.Pointing || c.Does == op.Resting }
	now := g.traceOf(run).where(func(c *call) bool { return changesPage(c.Op) && c.Err == nil })
	dropped := g.before.any(func(b *call) bool {
		return (b.Err != nil || !idle(b)) && !now.any(func(c *call) bool { return repeats(c, b) })
	})
	return dropped || now.any(func(c *call) bool {
		return !idle(c) && (!c.pushes() || !g.before.any((*call).pushes)) && !g.before.any(func(b *call) bool { return repeats(c, b) })
	})
}

// Invented returns the entries of a run whose text is neither in the step's
// sentence nor in the run given to [Gate.Follows].
func (g *Gate) Invented(run script.Result) (entries []script.Call) {
	known := append(g.before.entered(), g.step.Instruction)
	for _, c := range traceOf(run.Trace).inputs() {
		if c.Does == op.Entering && slices.ContainsFunc(c.args(), func(text string) bool { return !anyHas(known, text) }) {
			entries = append(entries, c.Call)
		}
	}
	return entries
}

// ReadsBack reports whether a check found one of its sentence's values in a field
// that an entry had put it into, or may have: the page could not be asked.
func (g *Gate) ReadsBack(ctx context.Context, check script.Result, entries []script.Call) bool {
	t := &trial{Gate: g, ctx: ctx}
	return slices.ContainsFunc(g.sentence.Values, func(v value) bool {
		return traceOf(check.Trace).witnesses(v.Text).any(func(c *call) bool {
			read := t.look(c)
			return traceOf(entries).any(func(entry *call) bool {
				field := t.look(entry)
				return anyHas(entry.args(), v.Text) && (c.place == entry.place || read != nil && field != nil && read.Key == field.Key || t.fault != nil)
			})
		})
	})
}
