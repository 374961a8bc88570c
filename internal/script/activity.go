package script

import (
	"fmt"
	"maps"
	"mime"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// This file has what code may read of a page's requests, console and errors.
// The driver answers with plain maps, which op.Op describes.

type jsonObject = map[string]any

func activityMethods() []*method {
	return []*method{
		{name: "waitForResponse", class: op.Wait, means: aboutEvent, params: []param{{"url", aURL}}, options: waits, gives: responseObject, do: (*call).waitForResponse},
		{name: "requests", class: op.Read, means: aboutRecord, each: requestObject, do: (*call).records},
		{name: "consoleMessages", class: op.Read, means: aboutRecord, options: "filter", each: messageObject, do: (*call).records},
		{name: "pageErrors", class: op.Read, means: aboutRecord, options: "filter", each: plainValue, do: (*call).records},
	}
}

func fieldGetters(names string) (rows []*method) {
	for name := range strings.FieldsSeq(names) {
		rows = append(rows, &method{name: name, gives: plainValue, do: func(c *call) goja.Value { return c.fromJSON(c.field(name)) }})
	}
	return rows
}

// field returns a field of the call's request, response or message.
func (c *call) field(name string) any { return c.fieldOf(c.on.value.(jsonObject), name) }

// fieldOf ends the run if the field was not kept, since the verdict may depend on it.
func (c *call) fieldOf(entry jsonObject, name string) any {
	v, kept := entry[name]
	if why, lost := entry["lost"].(string); lost && !kept {
		c.abort(cutShort(name, why))
	}
	return v
}

func cutShort(what, why string) error {
	return &op.Error{Cause: op.Refused, Message: fmt.Sprintf("the code reads the %s of a record that was cut short: %s", what, why)}
}

// maxDropped bounds the placeholders that one list may hold for entries that were dropped.
const maxDropped = 200_000

// readRecord gives the code a list with an item for every entry, dropped ones too, so that counts are right.
func (c *call) readRecord(item func(entry any) goja.Value) goja.Value {
	return c.sendAndRead(c.op(), func(v any) goja.Value {
		entries, _ := v.([]any)
		var items []goja.Value
		for _, entry := range entries {
			f, _ := entry.(jsonObject)
			count, dropped := f["count"].(float64)
			if dropped && len(items)+int(count) > maxDropped {
				c.abortAt(fault{cutShort("list", fmt.Sprint(f["lost"])), c.line})
			}
			items = append(items, slices.Repeat([]goja.Value{item(entry)}, max(int(count), 1))...)
		}
		return c.newArray(items)
	})
}

func (c *call) records() goja.Value { return c.readRecord(c.recordItem) }

func (c *call) recordItem(entry any) goja.Value {
	if c.m.each == plainValue {
		return c.pageError(entry)
	}
	return c.wrapResult(c.m.each, entry)
}

func headerValue() *method {
	return &method{name: "headerValue", params: []param{{"name", aString}}, gives: plainValue, promises: true, do: func(c *call) goja.Value {
		headers, _ := c.field("headers").(jsonObject)
		return c.resolved(c.fromJSON(headers[strings.ToLower(c.args[0].(string))]))
	}}
}

// related is a method that leads from a request to its response, or back.
func related(name, field string, gives object, back string) *method {
	return &method{name: name, gives: gives, do: func(c *call) goja.Value {
		own := c.on.value.(jsonObject)
		other, ok := c.field(field).(jsonObject)
		if !ok {
			return goja.Null()
		}
		linked := jsonObject{back: own}
		maps.Copy(linked, other)
		return c.wrapResult(gives, linked)
	}}
}

func requestMethods() []*method {
	return append(fieldGetters("url method resourceType isNavigationRequest headers postData failure"),
		&method{name: "postDataJSON", gives: plainValue, do: (*call).postDataJSON},
		headerValue(),
		related("existingResponse", "response", responseObject, "request"),
		&method{name: "response", class: op.Wait, means: aboutEvent, gives: responseObject, do: (*call).response},
	)
}

func responseMethods() []*method {
	return append(fieldGetters("status statusText ok url headers"),
		headerValue(),
		related("request", "request", requestObject, "response"),
		&method{name: "text", class: op.Read, means: aboutEvent, gives: plainValue, do: func(c *call) goja.Value { return c.responseText(c.fromJSON) }},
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
	body, ok := c.field("postData").(string)
	if !ok {
		return goja.Null()
	}
	headers, _ := c.field("headers").(jsonObject)
	if kind, _, _ := mime.ParseMediaType(fmt.Sprint(headers["content-type"])); kind != "application/x-www-form-urlencoded" {
		return c.parseJSON(body)
	}
	form := jsonObject{}
	for name, all := range formFields(body) {
		form[name] = all[len(all)-1]
	}
	return c.fromJSON(form)
}

// response waits for the answer to a request that has none yet.
func (c *call) response() goja.Value {
	request := c.on.value.(jsonObject)
	if c.field("response") == nil && request["failure"] == nil {
		return c.send(op.Op{Method: "request.response", Class: op.Wait, Tab: c.on.tab, Args: []any{request["id"]}, Timeout: c.timeout()})
	}
	return c.resolved(lookup(requestObject, "existingResponse").do(c))
}

func (c *call) responseText(read func(text any) goja.Value) goja.Value {
	request, _ := c.on.value.(jsonObject)["request"].(jsonObject)
	return c.sendAndRead(op.Op{Method: "response.text", Class: op.Read, Tab: c.on.tab, Args: []any{request["id"]}, Timeout: c.timeout()}, read)
}

func (c *call) pageError(item any) goja.Value {
	f, _ := item.(jsonObject)
	class, _ := c.builtin("Error")
	e, err := c.vm.New(class)
	rethrow(err)
	for _, name := range []string{"stack", "name", "message"} { // goja reads the other two when it first touches the stack
		if v, kept := f[name]; kept {
			rethrow(e.DefineDataProperty(name, c.fromJSON(v), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		} else {
			read := c.vm.ToValue(func(goja.FunctionCall) goja.Value { return c.fromJSON(c.fieldOf(f, name)) })
			rethrow(e.DefineAccessorProperty(name, read, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
		}
	}
	return e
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
				rejected, _ := v.(jsonObject)
				o.Options, o.Timeout = jsonObject{"after": rejected["order"]}, max(time.Until(deadline), time.Millisecond)
				next(o)
			}, reject)
		}, c.rejecting(reject))
	}
	next(o)
	return promise
}
