package script

import (
	"fmt"
	"mime"
	"net/url"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// This file has what code may read of a page's requests, console and errors.
// The driver answers with plain maps, which op.Op describes.

type facts = map[string]any

func activityMethods() []*method {
	return []*method{
		{name: "waitForResponse", class: op.Wait, params: []param{{"url", aURL}}, options: waits, gives: responseObject, do: (*call).waitForResponse},
		{name: "requests", class: op.Read, each: requestObject},
		{name: "consoleMessages", class: op.Read, options: "filter", each: messageObject},
		{name: "pageErrors", class: op.Read, options: "filter", each: plainValue, do: (*call).pageErrors},
	}
}

func fieldGetters(names string) (rows []*method) {
	for name := range strings.FieldsSeq(names) {
		rows = append(rows, getter(name, func(f facts) any { return f[name] }))
	}
	return rows
}

// promised makes a getter answer with a promise, as Playwright's does.
func promised(m *method) *method {
	get := m.do
	m.promises, m.do = true, func(c *call) goja.Value {
		promise, resolve, _ := c.promise()
		resolve(get(c))
		return promise
	}
	return m
}

func headerValue() *method {
	return promised(&method{name: "headerValue", params: []param{{"name", aString}}, gives: plainValue, do: func(c *call) goja.Value {
		headers, _ := c.on.value.(facts)["headers"].(facts)
		return c.fromJSON(headers[strings.ToLower(c.args[0].(string))])
	}})
}

// related is a method that leads from a request to its response, or back.
func related(name, field string, gives object, back string) *method {
	return &method{name: name, gives: gives, do: func(c *call) goja.Value {
		own := c.on.value.(facts)
		other, ok := own[field].(facts)
		if !ok {
			return goja.Null()
		}
		linked := facts{back: own}
		for name, value := range other {
			linked[name] = value
		}
		return c.wrap(host{object: gives, tab: c.on.tab, value: linked})
	}}
}

func requestMethods() []*method {
	return append(fieldGetters("url method resourceType isNavigationRequest headers postData failure"),
		&method{name: "postDataJSON", gives: plainValue, do: (*call).postDataJSON},
		headerValue(),
		related("existingResponse", "response", responseObject, "request"),
		&method{name: "response", class: op.Wait, gives: responseObject, do: (*call).response},
	)
}

func responseMethods() []*method {
	return append(fieldGetters("status statusText ok url headers"),
		headerValue(),
		related("request", "request", requestObject, "response"),
		&method{name: "text", class: op.Read, gives: plainValue, do: func(c *call) goja.Value { return c.responseText(c.fromJSON) }},
		&method{name: "json", class: op.Read, gives: plainValue, do: func(c *call) goja.Value { return c.responseText(c.parseJSON) }},
	)
}

func messageMethods() []*method { return fieldGetters("type text location timestamp") }

// parseJSON is JSON.parse.
func (c *call) parseJSON(text any) goja.Value {
	parse, _ := goja.AssertFunction(c.builtins.Get("JSON").ToObject(c.vm).Get("parse"))
	v, err := parse(nil, c.fromJSON(text))
	rethrow(err)
	return v
}

func (c *call) postDataJSON() goja.Value {
	request := c.on.value.(facts)
	body, ok := request["postData"].(string)
	if !ok {
		return goja.Null()
	}
	headers, _ := request["headers"].(facts)
	if kind, _, _ := mime.ParseMediaType(fmt.Sprint(headers["content-type"])); kind != "application/x-www-form-urlencoded" {
		return c.parseJSON(body)
	}
	form := facts{}
	values, _ := url.ParseQuery(body)
	for name, all := range values {
		form[name] = all[len(all)-1]
	}
	return c.fromJSON(form)
}

// response waits for the answer to a request that has none yet.
func (c *call) response() goja.Value {
	request := c.on.value.(facts)
	if request["response"] == nil && request["failure"] == nil {
		return c.send(op.Op{Method: "request.response", Class: op.Wait, Tab: c.on.tab, Args: []any{request["id"]}, Timeout: c.timeout()})
	}
	promise, resolve, _ := c.promise()
	resolve(lookup(requestObject, "existingResponse").do(c))
	return promise
}

func (c *call) responseText(read func(text any) goja.Value) goja.Value {
	request, _ := c.on.value.(facts)["request"].(facts)
	promise, resolve, reject := c.promise()
	o := op.Op{Method: "response.text", Class: op.Read, Tab: c.on.tab, Args: []any{request["id"]}, Timeout: c.timeout()}
	c.start(o, &c.pending, func(text any) {
		c.invoke(c.vm.ToValue(func(goja.FunctionCall) goja.Value { return read(text) }), goja.Undefined(), resolve, reject)
	}, c.rejecting(reject))
	return promise
}

func (c *call) pageErrors() goja.Value {
	promise, resolve, reject := c.promise()
	c.start(c.op(), &c.pending, func(v any) {
		items, _ := v.([]any)
		class, _ := c.builtin("Error")
		var errors []any
		for _, item := range items {
			f, _ := item.(facts)
			e, err := c.vm.New(class, c.fromJSON(f["message"]))
			rethrow(err)
			for _, name := range []string{"name", "stack"} {
				rethrow(e.DefineDataProperty(name, c.fromJSON(f[name]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
			}
			errors = append(errors, e)
		}
		resolve(c.vm.NewArray(errors...))
	}, c.rejecting(reject))
	return promise
}

func (c *call) waitForResponse() goja.Value {
	if c.args[0] != aFunctionValue {
		return c.sendWithGlob()
	}
	promise, resolve, reject := c.promise()
	o := c.op()
	o.Args = nil
	deadline := time.Now().Add(o.Timeout)
	var next func(o op.Op)
	next = func(o op.Op) {
		c.start(o, &c.pending, func(v any) {
			response := c.result(v)
			c.invoke(c.raw[0], response, func(holds goja.Value) {
				if holds.ToBoolean() {
					resolve(response)
					return
				}
				// The driver has a record, so nothing is missed while the predicate thinks.
				rejected, _ := v.(facts)
				o.Options, o.Timeout = facts{"after": rejected["order"]}, max(time.Until(deadline), time.Millisecond)
				next(o)
			}, reject)
		}, c.rejecting(reject))
	}
	next(o)
	return promise
}
