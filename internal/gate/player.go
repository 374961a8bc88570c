package gate

// This file runs code again without touching the page, and asks the page questions.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// probe is a run that the gate makes. An operation is answered from the tape if
// that has it, so the run differs from the taped one only where it was altered,
// even if the page has moved on. Any other input is pretended, and the rest goes to the page.
type probe struct {
	code string
	tape trace
	// params replace those of the step.
	params map[string]string
	// lenient carries on past a failed matcher.
	lenient bool
}

// alteration changes how the page seems to answer. It handles an operation itself, or passes it to next and may edit the result.
type alteration func(ctx context.Context, o op.Op, next op.Driver) (any, error)

func answer(v any, err error) func() (any, error) { return func() (any, error) { return v, err } }

// play runs a probe. The last alteration gets each operation first.
func (t *trial) play(p probe, alterations ...alteration) script.Result {
	program, err := script.Compile(p.code)
	if err != nil {
		return script.Result{Err: err}
	}
	env := t.env
	env.NoWait, env.Lenient, env.Driver = true, p.lenient, tape(p.tape, t.page.Driver())
	if p.params != nil {
		env.Params = p.params
	}
	for _, alter := range append(alterations, t.noteFaults) {
		next := env.Driver
		env.Driver = op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
			return func() (any, error) { return alter(ctx, o, next) }
		})
	}
	result := program.Run(t.ctx, env)
	if t.ctx.Err() != nil || errors.Is(result.Err, failure.ErrBrowser) {
		t.note(result.Err)
	}
	return result
}

// playback plays the run on trial again.
func (t *trial) playback(alterations ...alteration) script.Result {
	return t.play(probe{code: t.code.text, tape: t.calls}, alterations...)
}

// Playback runs code on the answers of a run that has been made, and fails if it calls for anything else.
func (g *Gate) Playback(ctx context.Context, code string, run []script.Call) script.Result {
	t := &trial{Gate: g, ctx: ctx, code: readCode(code), calls: traceOf(run)}
	return t.playback(func(ctx context.Context, o op.Op, next op.Driver) (any, error) {
		if !t.calls.any(func(c *call) bool { return c.calls(o.Plain().Method) }) {
			return nil, &op.Error{Cause: op.Refused, Message: o.String() + " was not called by any part"}
		}
		return op.Do(ctx, next, o)
	})
}

func tape(calls trace, page op.Driver) op.Driver {
	answersDialog := func(o op.Op) bool { return strings.HasPrefix(o.Method, "dialog.") }
	recorded, opensDialog, last := map[string]trace{}, map[string]bool{}, ""
	for _, c := range calls.onPage() {
		opensDialog[last] = opensDialog[last] || answersDialog(c.Op)
		last = string(c.Op.Tab) + c.text
		recorded[last] = append(recorded[last], c)
	}
	var mu sync.Mutex
	answered := make(chan struct{}, len(calls))
	return op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		mu.Lock()
		defer mu.Unlock()
		if answersDialog(o) && len(answered) < cap(answered) {
			answered <- struct{}{}
		}
		key := string(o.Tab) + o.String()
		queue := recorded[key]
		switch {
		case len(queue) > 1:
			recorded[key] = queue[1:]
		case len(queue) == 0 && (changesPage(o) || o.Class == op.Scroll):
			return answer(nil, nil)
		case len(queue) == 0:
			return page.Start(ctx, o)
		}
		return func() (any, error) {
			c := queue[0]
			if c.calls("once", "waitForEvent") && c.Value == nil && c.Err == nil { // it never came
				<-ctx.Done()
				return nil, context.Cause(ctx)
			}
			if opensDialog[key] && !answersDialog(o) && o.Method != "once" { // a real input ends only after its dialog
				select {
				case <-answered:
				case <-ctx.Done():
				case <-time.After(listenerTime):
				}
			}
			return c.Value, c.Err
		}
	})
}

// listenerTime bounds the wait for a dialog's listener, which altered code may lack.
const listenerTime = time.Second

// noteFaults sees each fault as it passes, since code may catch the error of an operation.
func (t *trial) noteFaults(ctx context.Context, o op.Op, next op.Driver) (any, error) {
	v, err := op.Do(ctx, next, o)
	if ctx.Err() == nil && op.CauseOf(err) == "" {
		t.note(err)
	}
	return v, err
}

// note remembers that a probe itself has failed. Such a probe proves nothing
// either way, so the trial ends with the fault and the code is not kept.
func (t *trial) note(err error) {
	t.faultMu.Lock()
	defer t.faultMu.Unlock()
	switch {
	case t.ctx.Err() != nil:
		t.fault = context.Cause(t.ctx)
	case errors.Is(err, failure.ErrBrowser):
		t.fault = err
	case err != nil:
		t.fault = fmt.Errorf("%w: the gate could not look at the page: %s", failure.ErrBrowser, err.Error())
	}
}

// red reports whether a probe failed over what it saw. Code that an alteration
// made invalid shows nothing.
func red(r script.Result) bool {
	_, invalid := errors.AsType[*script.CodeError](r.Err)
	return r.Err != nil && !invalid && op.CauseOf(r.Err) != op.Invalid
}

// maxPretended ends a loop that waits for pretended input to take effect.
const maxPretended = 100

// rehearse runs code as if every input worked and every wait succeeded, but sends no input. It shows what the code would do, as
// far as the current page allows. Calls that succeeded in done get the same answers again.
func (t *trial) rehearse(code source, done trace, alterations ...alteration) (trace, error) {
	var count atomic.Int32
	pretend := func(ctx context.Context, o op.Op, next op.Driver) (any, error) {
		switch {
		case changesPage(o) && count.Add(1) > maxPretended:
			return nil, &op.Error{Cause: op.Refused, Message: "too many inputs"}
		case o.Class == op.Check, o.Class == op.Wait && o.Method != "once" && o.Method != "waitForEvent":
			return nil, nil
		}
		return op.Do(ctx, next, o)
	}
	p := probe{code: code.text, tape: done.where(func(c *call) bool { return c.Err == nil }), lenient: len(alterations) == 0}
	run := t.play(p, slices.Insert(alterations, 0, pretend)...)
	return traceOf(run.Trace), run.Err
}

// passesOnBlank runs code on a page with nothing on it, which stays so: navigations and raw input are only pretended.
func (t *trial) passesOnBlank(code source) bool {
	blank, release, err := t.page.Blank(t.ctx)
	if t.note(err); err != nil {
		return false
	}
	defer release()
	return t.play(probe{code: code.text}, func(ctx context.Context, o op.Op, _ op.Driver) (any, error) {
		if changesPage(o) && len(o.Locator) == 0 {
			return nil, nil
		}
		o.Tab = ""
		return op.Do(ctx, blank, o)
	}, records(emptied)).Err == nil
}

// answers alters the page by passing everything that is read from it through edit.
func answers(edit func(o op.Op, v any) any) alteration {
	return func(ctx context.Context, o op.Op, next op.Driver) (any, error) {
		v, err := op.Do(ctx, next, o)
		if err == nil && (o.Class == op.Read || o.Class == op.Wait || o.Class == op.Navigation) {
			v = edit(o, v)
		}
		return v, err
	}
}

// reworded alters the page by applying f to every text.
func reworded(f func(string) string) alteration {
	return answers(func(_ op.Op, v any) any { return mapLeaves(v, f) })
}

// mapLeaves applies f to each value of its type in an answer.
func mapLeaves[T any](v any, f func(T) T) any {
	switch v := v.(type) {
	case []any:
		edited := slices.Clone(v)
		for i := range v {
			edited[i] = mapLeaves(v[i], f)
		}
		return edited
	case map[string]any:
		edited := maps.Clone(v)
		for name := range v {
			edited[name] = mapLeaves(v[name], f)
		}
		return edited
	case op.Dialog:
		v.Message = mapLeaves(v.Message, f).(string)
		return v
	case op.Download:
		v.SuggestedFilename = mapLeaves(v.SuggestedFilename, f).(string)
		return v
	case T:
		return f(v)
	}
	return v
}

// otherPages are ways in which the page's answers might have differed.
var otherPages = []alteration{
	reworded(shiftDigits),
	reworded(shiftLetters),
	reworded(func(s string) string { return digitRun.ReplaceAllString(s, "9999$0") }),
	reworded(func(s string) string { return digitRun.ReplaceAllString(s, "0") }),
	answers(func(_ op.Op, v any) any { // more of everything
		if list, ok := v.([]any); ok {
			return slices.Concat(list, list)
		}
		return mapLeaves(mapLeaves(v, func(b bool) bool { return !b }), func(n float64) float64 { return n + 5000 })
	}),
	answers(func(_ op.Op, v any) any { // less of everything
		if list, ok := v.([]any); ok {
			return list[:len(list)/2]
		}
		return mapLeaves(v, func(float64) float64 { return 0 })
	}),
}

// ask puts a question to the real page, about the elements that c looked at.
func (t *trial) ask(c *call, method string, parts []op.Part, args ...any) any {
	v, err := op.Do(t.ctx, t.page.Driver(), op.Op{Method: method, Class: op.Read, Tab: c.Op.Tab, Locator: slices.Concat(c.Op.Locator, parts), Args: args})
	if !missing(err) {
		t.note(err)
	}
	return v
}

// exists reports whether c finds an element now, when narrowed by parts.
func (t *trial) exists(c *call, parts ...op.Part) bool { return !empty(t.ask(c, "count", parts)) }

// verdict puts a matcher to the elements of c, and returns why it fails.
func (t *trial) verdict(c *call, matcher op.Op) *op.Error {
	matcher.Class, matcher.Tab, matcher.Locator = op.Check, c.Op.Tab, c.Op.Locator
	_, err := op.Do(t.ctx, t.page.Driver(), matcher)
	if op.CauseOf(err) != op.Mismatch && !missing(err) {
		t.note(err)
	}
	failed, _ := errors.AsType[*op.Error](err)
	return failed
}

// subjectOf returns the first element that c is about, or nil.
func (t *trial) subjectOf(c *call) *sighting {
	if c.Seen {
		if s := t.look(c, shown, first); s != nil {
			return s
		}
	}
	return t.look(c, first)
}

// textsOf returns the texts of the elements that c finds, when narrowed by parts.
func (t *trial) textsOf(c *call, parts ...op.Part) []string {
	return texts(t.ask(c, "allInnerTexts", parts))
}

// look returns the element that c finds when narrowed by parts, or nil if there is not exactly one.
func (t *trial) look(c *call, parts ...op.Part) *sighting {
	if c.place == "" {
		return nil
	}
	s, err := sight(t.ctx, t.page.Driver(), op.Op{Tab: c.Op.Tab, Locator: slices.Concat(c.Op.Locator, parts)})
	if !missing(err) && op.CauseOf(err) != op.Invalid {
		t.note(err)
	}
	return s
}

// missing reports whether err only says that a locator found no element, or several.
func missing(err error) bool {
	return op.CauseOf(err) == op.NotFound || op.CauseOf(err) == op.Ambiguous
}
