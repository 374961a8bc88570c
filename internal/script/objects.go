package script

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// host is an object of the API. Its members are made when the code asks for
// them, so a run pays only for what it uses, and an unknown one is noticed.
type host struct {
	r       *run
	object  object
	tab     op.Tab
	locator op.Locator
	// value is the dialog, download, secret or other thing that the object stands for.
	value any
	expectation
}

var hostType = reflect.TypeFor[*host]()

func hostOf(v goja.Value) *host {
	if o, ok := v.(*goja.Object); ok && o.ExportType() == hostType {
		return o.Export().(*host)
	}
	return nil
}

func (r *run) wrap(h host) *goja.Object {
	h.r = r
	return r.vm.NewDynamicObject(&h)
}

// page returns the one object of a tab.
func (r *run) page(tab op.Tab) goja.Value {
	if r.pages[tab] == nil {
		r.pages[tab] = r.wrap(host{object: pageObject, tab: tab})
	}
	return r.pages[tab]
}

// inherited are the names that JavaScript itself looks for on any object.
var inherited = map[string]bool{
	"then": true, "toJSON": true, "toString": true, "valueOf": true, "constructor": true, "hasOwnProperty": true,
}

// Get returns a member. An unknown one ends the run.
func (h *host) Get(name string) goja.Value {
	r := h.r
	if h.Has(name) {
		return h.member(name)
	}
	switch {
	case h.object == secretObject && name != "then":
		r.abort(misusedSecret())
	case name == "toString", name == "toJSON" && (h.object == urlObject || is[jsonObject](h.value)):
		return r.vm.ToValue(func(goja.FunctionCall) goja.Value { return r.vm.ToValue(h.String()) })
	case inherited[name]:
	case h.object == paramsObject || h.object == secretsObject:
		r.abort(unknownValue(h.object, name, r.env.values(h.object)))
	default:
		r.abort(unknownMember(h.object, name))
	}
	return nil
}

func (h *host) member(name string) goja.Value {
	r := h.r
	if m := lookup(h.object, name); m != nil {
		return r.vm.ToValue(func(c goja.FunctionCall) goja.Value {
			return h.call(m, slices.Clone(c.Arguments)) // they lie on the stack, and a call may outlast them
		})
	}
	switch h.object {
	case paramsObject:
		return r.vm.ToValue(r.env.Params[name])
	case secretsObject:
		return r.wrap(host{object: secretObject, value: op.NewSecret(name, r.env.Secrets[name])})
	case urlObject, queryObject:
		return h.urlMember(name)
	case signalObject:
		return r.vm.ToValue(h.value.(context.Context).Err() != nil)
	case checksObject:
		return h.modifier(name)
	}
	switch o := properties[h.object][name]; o {
	case pageObject:
		return r.page("")
	case expectObject:
		return r.expect()
	default:
		return r.wrap(host{object: o, tab: h.tab})
	}
}

// Has reports whether the object has a member.
func (h *host) Has(name string) bool {
	_, property := properties[h.object][name]
	_, value := h.r.env.values(h.object)[name]
	return property || value || lookup(h.object, name) != nil
}

// Keys returns what spreading the object copies.
func (h *host) Keys() []string {
	if h.object == stepObject {
		return slices.Sorted(maps.Keys(properties[stepObject]))
	}
	return slices.Sorted(maps.Keys(h.r.env.values(h.object)))
}

// Set ends the run: a replaced method could fake a result.
func (h *host) Set(name string, _ goja.Value) bool { return h.Delete(name) }

// Delete ends the run, like Set.
func (h *host) Delete(name string) bool {
	h.r.abort(wrongf("%s cannot be changed, so %s cannot be set or deleted", h.object, op.Quote(clip.Bytes(name, 60))))
	return false
}

func (h *host) String() string {
	switch v := h.value.(type) {
	case *address:
		if h.object == queryObject {
			return v.Query()
		}
		return v.String()
	case jsonObject: // so that a failed check shows which request or message it met
		var words []string
		for _, name := range []string{"method", "status", "url", "type", "text"} {
			if v[name] != nil {
				words = append(words, fmt.Sprint(v[name]))
			}
		}
		return strings.Join(words, " ")
	}
	if h.locator != nil {
		return h.locator.String()
	}
	return string(h.object)
}

func (e Env) values(o object) map[string]string {
	switch o {
	case paramsObject:
		return e.Params
	case secretsObject:
		return e.Secrets
	}
	return nil
}

func (h *host) call(m *method, raw []goja.Value) goja.Value {
	r := h.r
	c := &call{run: r, m: m, on: h, raw: raw, line: r.line()}
	var err error
	if c.args, c.options, err = m.bind(convert(raw, r.export)); is[*CodeError](err) {
		r.abort(err)
	} else if err != nil {
		return c.throw(err)
	}
	if m.subject != "" {
		c.checkSubject()
	}
	switch {
	case m.holds != nil:
		return c.matchValue()
	case m.do != nil:
		return m.do(c)
	}
	return c.send(c.op())
}

// throw fails the call in a way that the code can catch.
func (c *call) throw(err error) goja.Value {
	f := fault{err, c.line}
	if c.m.class == op.Check {
		c.noteFailedCheck(f)
	}
	if c.m.class == "" || c.m.class == op.Check {
		panic(c.raise(f))
	}
	promise, _, reject := c.promise()
	reject(c.raise(f))
	return promise
}

// result returns an operation's result as the code sees it.
func (c *call) result(v any) goja.Value {
	switch v := v.(type) {
	case op.Tab:
		return c.page(v)
	case op.Dialog:
		return c.wrapResult(dialogObject, v)
	case op.Download:
		return c.wrapResult(downloadObject, v)
	case op.FileChooser:
		return c.wrapResult(chooserObject, v)
	case map[string]any:
		if c.m.gives == responseObject {
			return c.wrapResult(responseObject, v)
		}
	case []any:
		if c.m.each != "" {
			return c.newArray(convert(v, func(item any) goja.Value { return c.wrapResult(c.m.each, item) }))
		}
	}
	if c.m.gives == "" {
		return goja.Undefined()
	}
	return c.fromJSON(v)
}

// wrapResult returns the API's object for something that the call's tab gave.
func (c *call) wrapResult(o object, value any) goja.Value {
	return c.wrap(host{object: o, tab: c.on.tab, value: value})
}
