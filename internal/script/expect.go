package script

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// expectation holds the part of a check before its matcher: expect(subject, message).not.
type expectation struct {
	subject goja.Value
	not     bool
	message string
	// settles is "resolves" or "rejects".
	settles string
	// polled is the call of expect.poll, if that is how it began.
	polled *call
}

// expect returns the expect function.
func (r *run) expect() goja.Value {
	f := r.vm.ToValue(func(c goja.FunctionCall) goja.Value {
		checks := host{object: checksObject, expectation: expectation{subject: c.Argument(0)}}
		if h := hostOf(checks.subject); h != nil {
			if h.object == secretObject {
				r.abort(misusedSecret())
			}
			checks.tab, checks.locator = h.tab, h.locator
		}
		message := c.Argument(1)
		if options, ok := message.(*goja.Object); ok {
			message = field(options, "message")
		}
		if !goja.IsUndefined(message) {
			checks.message = r.oneLine(message.String())
		}
		return r.wrap(checks)
	}).(*goja.Object)
	rethrow(f.SetPrototype(r.wrap(host{object: expectObject})))
	return f
}

func (r *run) oneLine(message string) string {
	return clip.Bytes(strings.Map(printable, r.env.Hide.Redact(message)), 500)
}

func (h *host) modifier(name string) goja.Value {
	checks := *h
	switch {
	case name == "not":
		checks.not = !h.not
	case h.polled != nil:
		h.r.abort(wrongf("expect.poll does not take .%s; it awaits its function already", name))
	default:
		checks.settles = name
	}
	return h.r.wrap(checks)
}

func (m *method) takes(subject object) bool {
	return subject == m.subject || m.orPage && subject == pageObject
}

func (m *method) wrongSubject(got string) *CodeError {
	advice := ""
	if got == string(plainValue) {
		advice = "; compare a value with toBe, toEqual, toContain or toMatch"
	}
	return wrongf("%s needs expect(%s), but was given %s%s", m.name, m.subject, got, advice)
}

// checkSubject makes sure that a matcher of the page has a page or locator to look at.
func (c *call) checkSubject() {
	switch h := hostOf(c.on.subject); {
	case h == nil && c.export(c.on.subject) == aPromiseValue:
		c.abort(c.m.wrongSubject(string(aPromiseValue)))
	case h == nil && isNullish(c.on.subject):
		// An index past the end of all() depends on the page.
		c.throw(&Thrown{Message: c.m.wrongSubject(c.on.subject.String()).Message})
	case h == nil || c.on.settles != "":
		c.abort(c.m.wrongSubject(string(plainValue)))
	case !c.m.takes(h.object):
		c.abort(c.m.wrongSubject(string(h.object)))
	}
}

// matchValue carries out a value matcher, now or when its subject is ready.
func (c *call) matchValue() goja.Value {
	if c.on.polled == nil && c.on.settles == "" {
		if err := c.compare(c.on.subject); err != nil && !c.env.Lenient {
			panic(c.thrownBy(err))
		}
		return goja.Undefined()
	}
	promise, resolve, reject := c.promise()
	giveUp := c.onLastFailure(resolve, reject)
	if poll := c.on.polled; poll != nil {
		c.retry(poll.timeout(), poll.options["intervals"], false, func(again func(goja.Value)) {
			c.invoke(c.on.subject, goja.Undefined(), func(v goja.Value) { again(c.thrownBy(c.compare(v))) }, func(thrown goja.Value) {
				c.noteFailedCheck(c.faultOf(thrown))
				reject(thrown)
			})
		}, resolve, giveUp)
		return promise
	}
	settled := func(how string) func(goja.Value) {
		return func(v goja.Value) {
			var err error
			if how == c.on.settles {
				err = c.compare(v)
			} else {
				err = c.judge(data(c.export(v)), false, "a promise that "+c.on.settles, misuse("the promise "+how))
			}
			if err != nil {
				giveUp(c.thrownBy(err))
			} else {
				resolve(goja.Undefined())
			}
		}
	}
	c.await(c.on.subject, settled("resolves"), settled("rejects"))
	return promise
}

// thrownBy returns the JavaScript Error for a failure of the call, or nil for none.
func (c *call) thrownBy(err error) goja.Value {
	if err == nil {
		return nil
	}
	return c.raise(fault{err, c.line})
}

// compare puts got to the call's value matcher.
func (c *call) compare(got goja.Value) error {
	received := c.export(got)
	if hasSecret(received) {
		c.abort(misusedSecret())
	}
	if c.on.settles == "rejects" && strings.HasPrefix(c.m.name, "toThrow") {
		reason := got
		got = c.vm.ToValue(func(goja.FunctionCall) goja.Value { panic(reason) })
	}
	holds, problem := c.m.holds(c.run, got, c.raw)
	expected := words(c.m.name)
	for _, arg := range c.args {
		expected += " " + show(data(arg))
	}
	if !is[absent](received) {
		received = data(received)
	}
	return c.judge(received, holds, strings.TrimPrefix(strings.TrimPrefix(expected, "be "), "equal "), problem)
}

var capital = regexp.MustCompile(`[A-Z]`)

// words returns "be greater than" for toBeGreaterThan.
func words(matcher string) string {
	spaced := capital.ReplaceAllString(strings.Replace(matcher, "NaN", "Nan", 1), " $0")
	return strings.ToLower(strings.TrimPrefix(spaced, "to "))
}

// judge traces a check that was decided here rather than by the driver.
func (c *call) judge(received any, holds bool, expected string, problem misuse) error {
	o := op.Op{Method: c.m.name, Class: op.Check, Tab: c.on.tab, Not: c.on.not}
	for _, arg := range c.args {
		o.Args = append(o.Args, data(arg))
	}
	e := c.record(Call{Op: o, Line: c.line, Value: data(received), Local: true})
	e.ended = true
	if holds != o.Not && problem == "" {
		return nil
	}
	subject := string(cmp.Or(c.m.subject, "value"))
	failed := &op.Error{Cause: op.Mismatch, Expected: expected, Received: show(received)}
	failed.Message = "expect(" + subject + ")" + clip.Bytes(strings.TrimPrefix(o.String(), "expect(page)"), 300) + " failed"
	if o.Not {
		failed.Expected = "not " + expected
	}
	if problem != "" {
		failed.Hints = []string{string(problem)}
	}
	e.Err = c.withMessage(c.hideError(failed))
	c.round.noteFailure()
	return e.Err
}

func (c *call) poll() goja.Value {
	message, _ := c.options["message"].(string)
	if len(c.args) > 1 {
		message = c.args[1].(string)
	}
	return c.wrap(host{object: checksObject, expectation: expectation{subject: c.raw[0], message: c.oneLine(message), polled: c}})
}

func (c *call) toHaveScreenshot() goja.Value {
	o := c.op()
	switch {
	case o.Not:
		c.abort(wrongf("not.toHaveScreenshot is left out of the step language, since any change would satisfy it; check what has changed"))
	case len(o.Locator) > 0 && o.Options["fullPage"] != nil:
		c.abort(wrongf("the option fullPage is for expect(page)"))
	}
	if masks, given := o.Options["mask"].([]any); given {
		o.Options["mask"] = convert(masks, func(mask any) any { return c.sameTab(mask) })
	}
	return c.send(o)
}

func (c *call) toPass() goja.Value {
	if c.on.not {
		c.abort(wrongf("not.toPass is left out of the step language, since any error would satisfy it; negate the matcher inside"))
	}
	if !isFunction(c.on.subject) || c.on.polled != nil {
		c.abort(wrongf("toPass needs a function: await expect(async () => { … }).toPass()"))
	}
	promise, resolve, reject := c.promise()
	c.retry(c.timeout(), c.options["intervals"], false, func(again func(goja.Value)) {
		c.invoke(c.on.subject, goja.Undefined(), func(goja.Value) {
			if c.env.Lenient && c.round.failed {
				again(goja.Null())
			} else {
				again(nil)
			}
		}, again)
	}, resolve, func(thrown goja.Value) {
		if c.env.Lenient && goja.IsNull(thrown) {
			resolve(goja.Undefined())
			return
		}
		f := c.faultOf(thrown)
		if c.on.message != "" && !is[*Thrown](f.err) {
			thrown = c.raise(fault{c.withMessage(f.err), f.line})
		}
		c.noteFailedCheck(f)
		reject(thrown)
	})
	return promise
}

// onLastFailure returns what a matcher does with its last failure.
func (c *call) onLastFailure(resolve, reject func(goja.Value)) func(goja.Value) {
	return func(thrown goja.Value) {
		if c.env.Lenient {
			resolve(goja.Undefined())
			return
		}
		c.noteFailedCheck(c.faultOf(thrown))
		reject(thrown)
	}
}

// failedExpect is a failed expect that left no failed matcher in the trace.
type failedExpect struct {
	fault
	round *round
}

func (r *run) noteFailedCheck(f fault) {
	r.failedExpects = append(r.failedExpects, failedExpect{f, r.round})
}

// failedCheck returns the first expect that failed for good, caught or not.
func (r *run) failedCheck() *fault {
	for _, e := range r.trace {
		if e.ended && e.Op.Class == op.Check && e.Err != nil && !e.round.wasRetried() {
			return &fault{e.Err, e.Line}
		}
	}
	for _, l := range r.failedExpects {
		if !l.round.wasRetried() {
			return &l.fault
		}
	}
	return nil
}
