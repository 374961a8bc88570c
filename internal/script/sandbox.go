package script

import (
	"context"
	"strings"

	"github.com/dop251/goja"
)

// globals are the names that step code may use without declaring them.
var globals = strings.Fields(`
	undefined NaN Infinity Object Array String Number Boolean Symbol RegExp Date Math JSON Map Set WeakMap WeakSet Promise
	Error TypeError RangeError SyntaxError ReferenceError URIError AggregateError
	parseInt parseFloat isNaN isFinite encodeURI encodeURIComponent decodeURI decodeURIComponent
	URL AbortController AbortSignal console`)

var (
	trampoline = goja.MustCompile("", "f => { f() }", true)
	// Each kind of function leads, by its constructor, to a compiler.
	functionKinds = goja.MustCompile("", "[function () {}, async function () {}, function* () {}]", true)
)

// installGlobals gives the runtime the globals that the code names, and no others.
func (r *run) installGlobals() {
	vm := r.vm
	vm.SetMaxCallStackSize(maxDepth)
	vm.SetPromiseRejectionTracker(r.trackRejection)
	vm.SetAsyncContextTracker(rounds{r})
	r.enterJS, _ = goja.AssertFunction(r.evaluate(trampoline))
	promise, _, _ := r.promise()
	r.then, _ = goja.AssertFunction(promise.(*goja.Object).Get("then"))

	if r.builtins = vm.GlobalObject(); r.p.trusted {
		return
	}
	own := vm.CreateObject(nil)
	for _, name := range r.p.globals {
		rethrow(own.Set(name, r.global(name)))
	}
	vm.SetGlobalObject(own)
	r.guardBuiltins()
	if r.p.reaches("localeCompare") {
		r.replaceLocaleCompare()
	}
	if r.p.members["race"] || r.p.members["any"] {
		r.watchRaces()
	}
	rethrow(own.Set(measureHook, func(c goja.FunctionCall) goja.Value { return r.measure(c.Argument(0)) }))
	rethrow(own.Set(throwHook, func(c goja.FunctionCall) goja.Value { r.throwLine = r.line(); return c.Argument(0) }))
}

func (r *run) evaluate(p *goja.Program) *goja.Object {
	v, err := r.vm.RunProgram(p)
	rethrow(err)
	return v.(*goja.Object)
}

func (r *run) global(name string) any {
	switch name {
	case "URL":
		return func(c goja.ConstructorCall) *goja.Object {
			base := ""
			if !goja.IsUndefined(c.Argument(1)) {
				base = c.Argument(1).String()
			}
			return r.newURL(c.Argument(0).String(), base)
		}
	case "AbortController":
		return func(c goja.ConstructorCall) *goja.Object {
			signal, abort := r.newSignal(forever.Seconds() * 1000)
			rethrow(c.This.Set("signal", signal))
			rethrow(c.This.Set("abort", func(goja.FunctionCall) goja.Value { abort(); return goja.Undefined() }))
			return nil
		}
	case "AbortSignal":
		return r.namespace(func(c goja.FunctionCall) goja.Value {
			// AbortSignal.abort(reason) is treated as a time-out of zero.
			signal, _ := r.newSignal(float64(c.Argument(0).ToInteger()))
			return signal
		}, "timeout", "abort")
	case "console":
		return r.namespace(func(c goja.FunctionCall) goja.Value {
			if hasSecret(r.export(r.newArray(c.Arguments))) {
				r.abort(misusedSecret())
			}
			return goja.Undefined()
		}, "log", "info", "warn", "error", "debug")
	}
	return r.builtins.Get(name)
}

// namespace returns an object whose methods are all f.
func (r *run) namespace(f native, names ...string) *goja.Object {
	o := r.vm.NewObject()
	for _, name := range names {
		rethrow(o.Set(name, f))
	}
	return o
}

func (r *run) newSignal(timeout float64) (goja.Value, context.CancelFunc) {
	ctx, abort := context.WithTimeout(r.ctx, milliseconds(timeout))
	return r.wrap(host{object: signalObject, value: ctx}), abort
}

type native = func(goja.FunctionCall) goja.Value
