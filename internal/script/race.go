package script

import (
	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// races knows which operations were entered in a Promise.race or Promise.any. A step waits for all that it started, except a loser
// that only reads or waits: that would cost a whole time-out.
type races struct {
	// sources maps a promise, and each promise chained to it, to its operation.
	sources map[goja.Value]*entry
	entered map[*entry]*goja.Promise
}

func (r *run) watchRaces() {
	r.races = races{map[goja.Value]*entry{}, map[*entry]*goja.Promise{}}
	after := func(o *goja.Object, name string, note func(c goja.FunctionCall, result goja.Value)) {
		original := o.Get(name).Export().(native)
		rethrow(o.Set(name, func(c goja.FunctionCall) goja.Value {
			result := original(c)
			note(c, result)
			return result
		}))
	}
	class, prototype := r.builtin("Promise")
	after(prototype, "then", func(c goja.FunctionCall, chained goja.Value) {
		if e := r.races.sources[c.This]; e != nil {
			r.races.sources[chained] = e
		}
	})
	enter := func(c goja.FunctionCall, result goja.Value) {
		list, isObject := c.Argument(0).(*goja.Object)
		if !isObject || result.ExportType() != promiseType {
			return
		}
		items, _ := r.items(list)
		for _, item := range items {
			if promise, ok := item.(*goja.Object); ok && r.races.sources[promise] != nil {
				r.races.entered[r.races.sources[promise]] = result.Export().(*goja.Promise)
			}
		}
	}
	after(class, "race", enter)
	after(class, "any", enter)
}

// mayRace notes that promise stands for e.
func (r *run) mayRace(promise goja.Value, e *entry) {
	// In an assertion every check counts, so there it is waited for.
	looks := e.Op.Class == op.Wait || e.Op.Class == op.Read || e.Op.Class == op.Check && !r.env.Assertion
	if looks && r.races.sources != nil {
		r.races.sources[promise] = e
	}
}

// lost reports whether e is still under way although its race is over.
func (r races) lost(e *entry) bool {
	return !e.ended && r.entered[e] != nil && r.entered[e].State() != goja.PromiseStatePending
}

// awaited counts what the run still has to wait for.
func (r *run) awaited() int {
	n := r.pending
	if r.returned {
		for e := range r.races.entered {
			if r.races.lost(e) {
				n--
			}
		}
	}
	return n
}
