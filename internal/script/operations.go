package script

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// call is one call of a method, with its arguments checked.
type call struct {
	*run
	m       *method
	on      *host
	args    []any
	options map[string]any
	raw     []goja.Value
	line    int
}

// entry is a Call while the run lasts.
type entry struct {
	Call
	round *round
	// ended is set once the run has seen the outcome. Until then, Value and Err
	// belong to the goroutine that waits for them.
	ended bool
}

// op returns the call as it stands.
func (c *call) op() op.Op {
	o := op.Op{Method: c.m.sentAs, Class: c.m.class, Tab: c.on.tab, Locator: c.on.locator, Args: c.args, Not: c.on.not, Timeout: c.timeout()}
	switch c.on.object {
	case dialogObject, downloadObject, chooserObject:
		o.Args = append([]any{c.on.value}, o.Args...)
	}
	for name, v := range c.options {
		if name != "timeout" && name != "signal" && name != "predicate" {
			if o.Options == nil {
				o.Options = map[string]any{}
			}
			o.Options[name] = v
		}
	}
	return o
}

// forever stands for Playwright's timeout of 0. The step's own limit still holds.
const forever = 1000 * time.Hour

func milliseconds(n float64) time.Duration {
	return time.Duration(math.Ceil(min(n*float64(time.Millisecond), float64(forever))))
}

// timeout returns how long the call may wait, by its own option or the settings.
func (c *call) timeout() time.Duration {
	s := c.env.Settings
	if n, ok := c.options["timeout"].(float64); ok && c.m.name != "isVisible" && c.m.name != "isHidden" { // as in Playwright, those never wait
		if n == 0 {
			return forever
		}
		return milliseconds(n)
	}
	switch {
	case c.m.name == "toPass" || c.on.object == downloadObject:
		return forever
	case c.m.class == op.Check || c.m.name == "poll":
		return s.ExpectTimeout
	case c.m.class == op.Navigation || c.m.name == "waitForURL" || c.m.name == "waitForLoadState" || c.m.name == "waitForResponse":
		return s.NavigationTimeout
	case c.on.object == keyboardObject || c.on.object == mouseObject:
		// These take no timeout, so a long text or a slow gesture must not run out of one.
		delay, _ := c.options["delay"].(float64)
		steps, _ := c.options["steps"].(float64)
		clicks, _ := c.options["clickCount"].(float64)
		return s.ActionTimeout + milliseconds((delay+20)*(steps+clicks+float64(len(fmt.Sprint(c.args...)))))
	}
	return s.ActionTimeout
}

// context returns the context of the call's signal, or else the run's.
func (c *call) context() context.Context {
	if signal, ok := c.options["signal"].(*host); ok {
		return signal.value.(context.Context)
	}
	return c.ctx
}

// send starts o and returns the promise of its result.
func (c *call) send(o op.Op) goja.Value {
	promise, resolve, reject := c.promise()
	c.start(o, &c.pending, func(v any) { resolve(c.result(v)) }, func(err error) {
		if o.Class == op.Check && c.env.Lenient {
			resolve(goja.Undefined())
		} else {
			reject(c.thrownBy(err))
		}
	})
	c.mayRace(promise, c.trace[len(c.trace)-1])
	return promise
}

// sendAndRead starts o and returns the promise of what read makes of its result. Read may throw.
func (c *call) sendAndRead(o op.Op, read func(any) goja.Value) goja.Value {
	promise, resolve, reject := c.promise()
	c.start(o, &c.pending, func(v any) {
		if thrown := c.vm.Try(func() { resolve(read(v)) }); thrown != nil {
			reject(thrown.Value())
		}
	}, c.rejecting(reject))
	return promise
}

// start hands o to the driver at once, and calls one of the two functions when
// it ends. An error given to failed wraps an *op.Error; any other halts the run.
func (c *call) start(o op.Op, count *int, done func(any), failed func(error)) {
	e, wait := c.dispatch(o)
	c.background(count, wait, func() {
		if c.finish(e); e.Err != nil {
			failed(e.Err)
		} else {
			done(e.Value)
		}
	})
}

// dispatch applies the rules to o, traces it and starts it. wait fills in the entry.
func (c *call) dispatch(o op.Op) (e *entry, wait func()) {
	c.permit(o)
	if c.pending+c.listening >= maxPending {
		c.abortAt(fault{wrongf("the code has more than %d operations under way; is an await missing in a loop?", maxPending), c.line})
	}
	c.pauseForSpeed(&o)
	o.Timeout = c.bound(o.Timeout)
	e = c.record(Call{Op: o, Line: c.line})
	ctx := c.context()
	result := func() (any, error) { return nil, context.Cause(ctx) }
	if ctx.Err() == nil {
		if _, err := recovering(func() (any, error) { result = c.env.Driver.Start(ctx, o); return nil, nil }); err != nil {
			result = func() (any, error) { return nil, err }
		}
	}
	return e, func() {
		v, err := recovering(result)
		if err != nil && ctx.Err() != nil && c.ctx.Err() == nil && !errors.Is(err, failure.ErrBrowser) {
			err = &op.Error{Cause: op.Timeout, Message: o.String() + " was aborted by its signal", Sent: o.Class == op.Input}
		}
		e.Value, e.Err = c.hide(v), c.withMessage(c.hideError(err))
	}
}

func recovering(f func() (any, error)) (v any, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%w: the driver panicked: %v", failure.ErrBrowser, p)
		}
	}()
	return f()
}

// finish takes note that e has ended.
func (c *call) finish(e *entry) {
	e.ended = true
	switch _, ofPage := errors.AsType[*op.Error](e.Err); {
	case e.Err == nil:
	case !ofPage:
		c.abortAt(fault{e.Err, e.Line})
	case e.Op.Method != "once" && c.meter.left() <= 0:
		c.abortAt(fault{c.outOfTime(e.Err), e.Line})
	case e.Op.Class == op.Check:
		e.round.noteFailure()
	}
}

// bound fits a wait into what is left of the step and of any toPass around it,
// so that the operation itself says what it was waiting for.
func (r *run) bound(timeout time.Duration) time.Duration {
	if r.env.NoWait {
		return 0
	}
	if r.round != nil {
		// A last round still gets time enough to look.
		timeout = min(timeout, max(time.Until(r.round.deadline), 250*time.Millisecond))
	}
	return min(timeout, max(r.meter.left(), time.Millisecond))
}

// pauseForSpeed pauses before an operation that a person would watch, as
// browser.speed asks. The pause does not count against any time limit.
func (r *run) pauseForSpeed(o *op.Op) {
	pause := time.Duration(100-r.env.Settings.Browser.Speed) * 30 * time.Millisecond
	switch {
	case pause <= 0 || r.env.NoWait:
	case o.Method == "waitForEvent" || o.Method == "waitForURL" || o.Method == "waitForResponse":
		o.Timeout += pause // it is often started before the action that it waits for
	case o.Class == op.Input || o.Class == op.Navigation || o.Class == op.Scroll:
		r.meter.extend(pause)
		for round := r.round; round != nil; round = round.outer {
			round.deadline = round.deadline.Add(pause)
		}
		r.meter.suspend()
		r.sleep(pause)
		r.meter.resume()
	}
}

func (r *run) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-r.ctx.Done():
	}
}

func (r *run) record(c Call) *entry {
	if len(r.trace) >= maxCalls {
		r.abortAt(fault{wrongf("the code makes more than %d calls and checks", maxCalls), c.Line})
	}
	e := &entry{Call: c, round: r.round}
	r.trace = append(r.trace, e)
	return e
}

// waitingAt returns the line of the latest operation that has not ended, or 0.
func (r *run) waitingAt() int {
	for _, e := range slices.Backward(r.trace) {
		if !e.ended {
			return e.Line
		}
	}
	return 0
}

func (r *run) calls() []Call {
	calls := make([]Call, len(r.trace))
	for i, e := range r.trace {
		calls[i] = e.Call
		calls[i].Retried = e.round.wasRetried()
		if (e.Op.Method == "once" || r.races.lost(e)) && !errors.Is(e.Err, failure.ErrBrowser) {
			calls[i].Err = nil
		}
	}
	return calls
}

// hide returns a result with every secret masked.
func (r *run) hide(v any) any {
	redact := r.env.Hide.Redact
	switch v := v.(type) {
	case string:
		r.meter.charge(len(v))
		return redact(v)
	case []any:
		return convert(v, r.hide)
	case map[string]any:
		fields := maps.Clone(v)
		for name, field := range v {
			fields[name] = r.hide(field)
		}
		return fields
	case op.Dialog:
		v.Message, v.DefaultValue = redact(v.Message), redact(v.DefaultValue)
		return v
	case op.Download:
		v.URL, v.SuggestedFilename = redact(v.URL), redact(v.SuggestedFilename)
		return v
	}
	return v
}

func (r *run) hideError(err error) error {
	if err == nil {
		return nil
	}
	redact := r.env.Hide.Redact
	text := redact(err.Error())
	if text == err.Error() {
		return err
	}
	e, ok := errors.AsType[*op.Error](err)
	if !ok {
		return failure.Reword(err, text)
	}
	hidden := *e
	hidden.Message, hidden.Expected, hidden.Received, hidden.Hints = redact(e.Message), redact(e.Expected), redact(e.Received), convert(e.Hints, redact)
	return &hidden
}

// withMessage puts the message of expect(subject, message) before a matcher's own.
func (c *call) withMessage(err error) error {
	e, ok := errors.AsType[*op.Error](err)
	if !ok || c.on.message == "" {
		return err
	}
	told := *e
	told.Message = c.on.message + ": " + e.Message
	return &told
}
