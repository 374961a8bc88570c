package script

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
)

// fromJSON returns v as real arrays and objects, which share nothing with the trace.
func (r *run) fromJSON(v any) goja.Value {
	switch v := v.(type) {
	case []any:
		return r.newArray(convert(v, r.fromJSON))
	case map[string]any:
		o := r.vm.NewObject()
		for _, name := range slices.Sorted(maps.Keys(v)) {
			rethrow(o.Set(name, r.fromJSON(v[name])))
		}
		return o
	}
	return r.vm.ToValue(v)
}

// budget bounds a walk over the code's values, which may be cyclic, or share
// their parts so as to be exponentially large.
type budget struct {
	r           *run
	seen, bytes int
	path        []*goja.Object
}

func (b *budget) spend(v goja.Value) {
	if s, ok := v.(goja.String); ok {
		b.bytes += s.Length()
	}
	if b.seen++; b.seen > maxItems || b.bytes > maxString || len(b.path) > maxNesting {
		b.r.abort(wrongf("a value has more than %d items or %d characters, or is nested more than %d deep", maxItems, maxString, maxNesting))
	}
}

// inside runs walk with o on the path, unless it is there already.
func (b *budget) inside(o *goja.Object, walk func()) {
	if !slices.Contains(b.path, o) {
		b.path = append(b.path, o)
		walk()
		b.path = b.path[:len(b.path)-1]
	}
}

// export returns v as a Go value: JSON, op.Pattern, op.Secret, *host, absent or opaque.
func (r *run) export(v goja.Value) any { return (&budget{r: r}).export(v) }

var promiseType = reflect.TypeFor[*goja.Promise]()

func (b *budget) export(v goja.Value) any {
	b.spend(v)
	o, isObject := v.(*goja.Object)
	switch {
	case v == nil || goja.IsUndefined(v):
		return absent{}
	case goja.IsNumber(v):
		return v.ToFloat()
	case !isObject:
		return v.Export()
	case o.ExportType() == hostType:
		h := hostOf(o)
		if h.object == secretObject || h.object == patternObject {
			return h.value
		}
		return h
	case o.ExportType() == promiseType:
		return aPromiseValue
	case isFunction(o):
		return aFunctionValue
	}
	switch o.ClassName() {
	case "RegExp":
		return op.Pattern{Text: field(o, "source").String(), Regexp: true, Flags: field(o, "flags").String()}
	case "Date", "Error", "String", "Number", "Boolean":
		return opaque(clip.Bytes(o.String(), 200))
	}
	var exported any = opaque("[circular]")
	b.inside(o, func() {
		if items, ok := b.r.items(o); ok {
			exported = convert(items, b.export)
			return
		}
		fields := map[string]any{}
		for _, name := range o.Keys() {
			if value := b.export(o.Get(name)); !is[absent](value) {
				fields[name] = value
			}
		}
		exported = fields
	})
	return exported
}

// data returns an exported value with nothing in it that belongs to the run.
func data(v any) any {
	switch v := v.(type) {
	case absent:
		return nil
	case *host:
		if s, ok := v.value.(asymmetric); ok {
			return map[string]any{s.label(v.not): s.shown}
		}
		return opaque(v.String())
	case []any:
		for i := range v {
			v[i] = data(v[i])
		}
	case map[string]any:
		for name := range v {
			v[name] = data(v[name])
		}
	}
	return v
}

func isFunction(v goja.Value) bool { _, ok := goja.AssertFunction(v); return ok }

// field returns o[name], which is undefined rather than nil when it is missing.
func field(o *goja.Object, name string) goja.Value {
	if v := o.Get(name); v != nil {
		return v
	}
	return goja.Undefined()
}

// items returns what an array, set, map or other iterable holds.
func (r *run) items(o *goja.Object) (items []goja.Value, ok bool) {
	if o.ClassName() == "Array" {
		for i := range r.length(o) {
			items = append(items, field(o, strconv.Itoa(i)))
		}
		return items, true
	}
	// An iterator is left alone: looking at it would use it up.
	if hostOf(o) != nil || !isFunction(o.GetSymbol(goja.SymIterator)) || isFunction(o.Get("next")) {
		return nil, false
	}
	r.vm.ForOf(o, func(item goja.Value) bool {
		items = append(items, item)
		r.limitItems(float64(len(items)))
		return true
	})
	return items, true
}

func isNullish(v goja.Value) bool { return goja.IsUndefined(v) || goja.IsNull(v) }

// convert returns what f makes of each item.
func convert[T, U any](items []T, f func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = f(item)
	}
	return converted
}

func (r *run) newArray(items []goja.Value) goja.Value {
	return r.vm.NewArray(convert(items, func(v goja.Value) any { return v })...)
}
