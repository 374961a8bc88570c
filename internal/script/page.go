package script

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// rejecting returns a function that rejects a promise with an operation's error.
func (c *call) rejecting(reject func(goja.Value)) func(error) {
	return func(err error) { reject(c.thrownBy(err)) }
}

func (c *call) urlOp() op.Op {
	return op.Op{Method: "url", Class: op.Read, Tab: c.on.tab, Timeout: c.env.Settings.ActionTimeout}
}

// url is the one operation that Playwright answers without a promise.
func (c *call) url() goja.Value {
	e, wait := c.dispatch(c.urlOp())
	c.meter.suspend()
	wait()
	c.meter.resume()
	if c.finish(e); e.Err != nil {
		return c.throw(e.Err)
	}
	return c.fromJSON(e.Value)
}

// sendWithGlob sends a call whose first argument is a glob or a regular expression.
func (c *call) sendWithGlob() goja.Value {
	if glob, ok := c.args[0].(string); ok {
		source, err := globPattern(glob, c.env.Settings.AppURL)
		if err != nil {
			return c.throw(&op.Error{Cause: op.Invalid, Message: fmt.Sprintf("page.%s(%s): %v", c.m.name, op.Quote(glob), err)})
		}
		c.args[0] = op.Pattern{Text: source, Regexp: true}
	}
	return c.send(c.op())
}

func (c *call) waitForURL() goja.Value {
	if c.args[0] != aFunctionValue {
		return c.sendWithGlob()
	}
	promise, resolve, reject := c.promise()
	c.watchURL(func(url string, holds bool) error {
		if holds {
			return nil
		}
		return &op.Error{Cause: op.Timeout, Message: "page.waitForURL(predicate): no URL satisfied it", Expected: c.predicate(), Received: op.Quote(url)}
	}, func(goja.Value) {
		state := cmp.Or[any](c.options["waitUntil"], "load")
		if state == "commit" {
			resolve(goja.Undefined())
			return
		}
		resolve(c.send(op.Op{Method: "waitForLoadState", Class: op.Wait, Tab: c.on.tab, Args: []any{state}, Timeout: c.timeout()}))
	}, reject)
	return promise
}

func (c *call) toHaveURL() goja.Value {
	if c.args[0] != aFunctionValue {
		if text, ok := c.args[0].(string); ok {
			if a, err := resolve(text, c.env.Settings.AppURL); err == nil {
				c.args[0] = a.String()
			}
		}
		return c.send(c.op())
	}
	promise, resolve, reject := c.promise()
	c.watchURL(func(url string, holds bool) error {
		return c.judge(url, holds, c.predicate(), "")
	}, resolve, c.onLastFailure(resolve, reject))
	return promise
}

func (c *call) predicate() string { return clip.Bytes(c.raw[0].String(), 200) }

// watchURL calls the call's predicate with the tab's URL, again and again, until judge returns nil.
func (c *call) watchURL(judge func(url string, holds bool) error, resolve, reject func(goja.Value)) {
	c.retry(c.timeout(), []any{20.0, 50.0}, true, func(again func(goja.Value)) {
		c.start(c.urlOp(), &c.pending, func(v any) {
			url, _ := v.(string)
			seen := url
			if c.options["ignoreCase"] == true {
				seen = strings.ToLower(url)
			}
			c.invoke(c.raw[0], c.newURL(seen, ""), func(holds goja.Value) { again(c.thrownBy(judge(url, holds.ToBoolean()))) }, reject)
		}, c.rejecting(reject))
	}, resolve, reject)
}

func (c *call) waitForEvent() goja.Value {
	var predicate goja.Value
	if len(c.args) > 1 {
		predicate, c.args = c.raw[1], c.args[:1]
	} else if c.options["predicate"] != nil {
		predicate = c.raw[len(c.raw)-1].ToObject(c.vm).Get("predicate")
	}
	o := c.op()
	if !isFunction(predicate) {
		return c.send(o)
	}
	promise, resolve, reject := c.promise()
	// The next event is listened for while the predicate considers this one.
	ctx, stopListening := context.WithCancel(c.context())
	c.options = map[string]any{"signal": &host{value: ctx}}
	deadline, found := time.Now().Add(o.Timeout), false
	var listen func()
	listen = func() {
		at := len(c.trace)
		c.start(o, &c.pending, func(v any) {
			if found {
				return
			}
			event := c.result(v)
			c.invoke(predicate, event, func(holds goja.Value) {
				if holds.ToBoolean() {
					found = true
					stopListening()
					resolve(event)
				}
			}, func(thrown goja.Value) { stopListening(); reject(thrown) })
			o.Timeout = max(time.Until(deadline), time.Millisecond)
			listen()
		}, func(err error) {
			if found {
				c.trace[at].Err = nil
			}
			// Queued, so that a predicate which has already answered is handled first.
			c.tasks = append(c.tasks, func() { c.rejecting(reject)(err) })
		})
	}
	listen()
	return promise
}

// once listens for a dialog until the step ends. It is not a failure if none comes.
func (c *call) once() goja.Value {
	o := op.Op{Method: "once", Class: op.Wait, Tab: c.on.tab, Args: c.args[:1], Timeout: forever}
	c.start(o, &c.listening, func(v any) {
		if is[op.Dialog](v) {
			c.invoke(c.raw[1], c.result(v), func(goja.Value) {}, c.fail)
		}
	}, func(error) {})
	return c.page(c.on.tab)
}
