package gate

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

// driverFunc makes a function an [op.Driver].
type driverFunc func(ctx context.Context, o op.Op) func() (any, error)

func (f driverFunc) Start(ctx context.Context, o op.Op) func() (any, error) { return f(ctx, o) }

func answer(v any, err error) func() (any, error) { return func() (any, error) { return v, err } }

func changesPage(o op.Op) bool { return o.Class == op.Input || o.Class == op.Navigation }

// looking lets operations through that only look, and pretends that the others worked.
func looking(d op.Driver) op.Driver {
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if changesPage(o) || o.Class == op.Scroll {
			return answer(nil, nil)
		}
		return d.Start(ctx, o)
	})
}

// tape answers the operations of a recorded run as the page did, through edit
// if there is one, and passes any other operation to rest. So a probe differs
// from the green run only where it was altered, even if the page has moved on.
func tape(calls []script.Call, edit func(any) any, rest op.Driver) op.Driver {
	key := func(o op.Op) string { return string(o.Tab) + " " + o.String() }
	recorded, opensDialog, last := map[string][]script.Call{}, map[string]bool{}, ""
	for _, c := range calls {
		if !c.Local {
			opensDialog[last] = opensDialog[last] || answersDialog(c.Op)
			last = key(c.Op)
			recorded[last] = append(recorded[last], c)
		}
	}
	var mu sync.Mutex
	answered := make(chan struct{}, len(calls))
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if answersDialog(o) && len(answered) < cap(answered) {
			answered <- struct{}{}
		}
		mu.Lock()
		queue := recorded[key(o)]
		if len(queue) > 1 {
			recorded[key(o)] = queue[1:]
		}
		mu.Unlock()
		if len(queue) == 0 {
			return rest.Start(ctx, o)
		}
		c := queue[0]
		switch {
		case o.Method == "once" && c.Value == nil: // a dialog that never opened
			return func() (any, error) { <-ctx.Done(); return nil, context.Cause(ctx) }
		case opensDialog[key(o)] && !answersDialog(o) && o.Method != "once": // as on a page, it ends once its dialog has
			return func() (any, error) {
				select {
				case <-answered:
				case <-ctx.Done():
				case <-time.After(listenerTime):
				}
				return c.Value, c.Err
			}
		case edit != nil && (o.Class == op.Read || o.Class == op.Wait || o.Class == op.Navigation) && c.Err == nil:
			return answer(edit(c.Value), nil)
		}
		return answer(c.Value, c.Err)
	})
}

// listenerTime bounds the wait for a dialog's listener, which altered code may lack.
const listenerTime = time.Second

func answersDialog(o op.Op) bool { return strings.HasPrefix(o.Method, "dialog.") }

// probe runs code against d without waiting.
func (t *trial) probe(code string, d op.Driver, adjust ...func(*script.Env)) script.Result {
	program, err := script.Compile(code)
	if err != nil {
		return script.Result{Err: err}
	}
	env := t.env
	env.NoWait = true
	// Code may catch the error of an operation, so faults are noted as they pass.
	env.Driver = driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		wait := d.Start(ctx, o)
		return func() (any, error) {
			v, err := wait()
			if ctx.Err() == nil && causeOf(err) == "" {
				t.note(err)
			}
			return v, err
		}
	})
	for _, f := range adjust {
		f(&env)
	}
	result := program.Run(t.ctx, env)
	if t.ctx.Err() != nil || errors.Is(result.Err, failure.ErrBrowser) {
		t.note(result.Err)
	}
	return result
}

// playback runs code against the tape of the green run.
func (t *trial) playback(code string, edit func(any) any, adjust ...func(*script.Env)) script.Result {
	return t.probe(code, tape(t.calls, edit, looking(t.page.Driver())), adjust...)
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

// absent reports whether err only says that there is no one such element.
func absent(err error) bool { return causeOf(err) == op.NotFound || causeOf(err) == op.Ambiguous }

// maxPretended ends a loop that waits for pretended input to take effect.
const maxPretended = 100

// rehearse runs code as if its inputs worked and all that it waits for came. It
// shows what the code means to do, as far as the page lets it get. What the calls
// in done had found is found again.
func (t *trial) rehearse(code string, done []script.Call, alter alteration) script.Result {
	var count atomic.Int32
	done = slices.DeleteFunc(slices.Clone(done), func(c script.Call) bool { return c.Err != nil })
	d := tape(done, nil, looking(t.page.Driver()))
	return t.probe(code, driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if alter != nil {
			if wait := alter(ctx, o); wait != nil {
				return wait
			}
		}
		switch {
		case changesPage(o) && count.Add(1) > maxPretended:
			return answer(nil, &op.Error{Cause: op.Refused, Message: "too many inputs"})
		case o.Class == op.Check, o.Class == op.Wait && o.Method != "once" && o.Method != "waitForEvent":
			return answer(nil, nil)
		}
		return d.Start(ctx, o)
	}), func(env *script.Env) { env.Lenient = alter == nil })
}

// alteration answers an operation in the page's place, or returns nil.
type alteration func(ctx context.Context, o op.Op) func() (any, error)

// without is the page with the elements gone whose locators missing picks.
func (t *trial) without(missing func(locator string) bool) alteration {
	return func(ctx context.Context, o op.Op) func() (any, error) {
		switch {
		case len(o.Locator) == 0 || !missing(o.Locator.String()):
			return nil
		case changesPage(o) || o.Class == op.Scroll:
			return answer(nil, &op.Error{Cause: op.NotFound, Message: o.String()})
		}
		o.Locator = append(slices.Clone(o.Locator), matching(":not(*)"))
		return t.page.Driver().Start(ctx, o)
	}
}

// blankPage returns a page with nothing on it, which stays so: navigations and
// raw input are only pretended.
func (t *trial) blankPage() op.Driver {
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if changesPage(o) && len(o.Locator) == 0 {
			return answer(nil, nil)
		}
		if slices.Contains(records, o.Method) {
			return answer([]any{}, nil)
		}
		if t.blank == nil {
			var err error
			if t.blank, t.releaseBlank, err = t.page.Blank(t.ctx); err != nil {
				return answer(nil, err)
			}
		}
		o.Tab = ""
		return t.blank.Start(ctx, o)
	})
}

// read asks the real page about the elements that c looked at, narrowed by parts.
func (t *trial) read(c script.Call, method string, parts ...op.Part) any {
	locator := slices.Concat(c.Op.Locator, parts)
	v, err := op.Do(t.ctx, t.page.Driver(), op.Op{Method: method, Class: op.Read, Tab: c.Op.Tab, Locator: locator})
	if !absent(err) {
		t.note(err)
	}
	return v
}

func (t *trial) exists(c script.Call, parts ...op.Part) bool {
	n, _ := t.read(c, "count", parts...).(float64)
	return n > 0
}

// red reports whether a probe failed over what it saw. Code that an alteration
// made invalid shows nothing.
func red(r script.Result) bool {
	_, invalid := errors.AsType[*script.CodeError](r.Err)
	return r.Err != nil && !invalid && causeOf(r.Err) != op.Invalid
}

// editText applies f to every string in a page's answer.
func editText(f func(string) string) func(any) any {
	var edit func(any) any
	edit = func(v any) any {
		switch v := v.(type) {
		case string:
			return f(v)
		case []any:
			edited := make([]any, len(v))
			for i := range v {
				edited[i] = edit(v[i])
			}
			return edited
		case map[string]any:
			edited := maps.Clone(v)
			for name := range v {
				edited[name] = edit(v[name])
			}
			return edited
		case op.Dialog:
			v.Message = f(v.Message)
			return v
		case op.Download:
			v.SuggestedFilename = f(v.SuggestedFilename)
			return v
		}
		return v
	}
	return edit
}

// withNumbers returns a bounding box or a response with n for each of its numbers.
func withNumbers(fields map[string]any, n float64) map[string]any {
	fields = maps.Clone(fields)
	for name, v := range fields {
		if _, ok := v.(float64); ok {
			fields[name] = n
		}
	}
	return fields
}

// otherPages are ways in which the page's answers might have differed.
var otherPages = []func(any) any{
	editText(shiftDigits),
	editText(shiftLetters),
	editText(func(s string) string { return digitRun.ReplaceAllString(s, "9999$0") }),
	editText(func(s string) string { return digitRun.ReplaceAllString(s, "0") }),
	func(v any) any { // more of everything
		switch v := v.(type) {
		case float64:
			return v + 1000
		case bool:
			return !v
		case []any:
			return append(v[:len(v):len(v)], v...)
		case map[string]any:
			return withNumbers(v, 1e5)
		}
		return v
	},
	func(v any) any { // less of everything
		switch v := v.(type) {
		case float64:
			return 0.0
		case []any:
			return v[:len(v)/2]
		case map[string]any:
			return withNumbers(v, 0)
		}
		return v
	},
}

// matching narrows a locator to the elements that a CSS selector matches.
func matching(selector string) op.Part {
	return op.Part{Kind: op.And, Other: op.Locator{{Kind: op.BySelector, Value: selector}}}
}
