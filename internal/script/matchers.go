package script

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// misuse says why a value does not suit a matcher. It fails the check with or without .not.
type misuse string

type decide = func(r *run, got goja.Value, want []goja.Value) (bool, misuse)

func valueMatchers() []*method {
	matcher := func(name string, holds decide, params ...param) *method {
		return &method{name: name, class: op.Check, params: params, holds: holds}
	}
	simply := func(name string, holds func(goja.Value) bool) *method {
		return matcher(name, func(_ *run, got goja.Value, _ []goja.Value) (bool, misuse) { return holds(got), "" })
	}
	ordered := func(name string, holds func(a, b float64) bool) *method {
		return matcher(name, func(_ *run, got goja.Value, want []goja.Value) (bool, misuse) {
			if !goja.IsNumber(got) || !goja.IsNumber(want[0]) {
				return false, notNumbers
			}
			return holds(got.ToFloat(), want[0].ToFloat()), ""
		}, param{"number", anything})
	}
	value := param{"value", anything}
	equals := func(name string, how equality) *method {
		return matcher(name, func(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
			if how == subset && (!is[*goja.Object](got) || !is[*goja.Object](want[0])) {
				return false, "both values must be objects"
			}
			return r.equal(got, want[0], how), ""
		}, value)
	}
	return []*method{
		matcher("toBe", func(_ *run, got goja.Value, want []goja.Value) (bool, misuse) { return got.SameAs(want[0]), "" }, value),
		equals("toEqual", loose),
		equals("toStrictEqual", strict),
		equals("toMatchObject", subset),
		matcher("toContain", toContain, value),
		matcher("toContainEqual", toContainEqual, value),
		matcher("toMatch", toMatch, param{"text", aPlainText}),
		matcher("toHaveLength", toHaveLength, param{"length", anInteger}),
		matcher("toHaveProperty", toHaveProperty, param{"path", oneOrMany(either("a string", aString, aNumber))}, param{"value?", anything}),
		ordered("toBeGreaterThan", func(a, b float64) bool { return a > b }),
		ordered("toBeGreaterThanOrEqual", func(a, b float64) bool { return a >= b }),
		ordered("toBeLessThan", func(a, b float64) bool { return a < b }),
		ordered("toBeLessThanOrEqual", func(a, b float64) bool { return a <= b }),
		matcher("toBeCloseTo", toBeCloseTo, param{"number", anything}, param{"digits?", aNumber}),
		simply("toBeTruthy", goja.Value.ToBoolean),
		simply("toBeFalsy", func(v goja.Value) bool { return !v.ToBoolean() }),
		simply("toBeNull", goja.IsNull),
		simply("toBeUndefined", goja.IsUndefined),
		simply("toBeDefined", func(v goja.Value) bool { return !goja.IsUndefined(v) }),
		simply("toBeNaN", goja.IsNaN),
		matcher("toBeInstanceOf", func(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
			return r.vm.InstanceOf(got, want[0].(*goja.Object)), ""
		}, param{"class", aFunction}),
		matcher("toThrow", toThrow, param{"error?", anything}),
		matcher("toThrowError", toThrow, param{"error?", anything}),
	}
}

const notNumbers misuse = "both values must be numbers; convert text with Number() or parseFloat()"

func toContain(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
	if goja.IsString(got) {
		if !goja.IsString(want[0]) {
			return false, "a string can only contain a string; for a regular expression use toMatch"
		}
		return strings.Contains(got.String(), want[0].String()), ""
	}
	return r.anyItem(got, want[0].StrictEquals)
}

func toContainEqual(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
	return r.anyItem(got, func(item goja.Value) bool { return r.equal(item, want[0], loose) })
}

func (r *run) anyItem(list goja.Value, test func(goja.Value) bool) (bool, misuse) {
	if o, ok := list.(*goja.Object); ok {
		if items, ok := r.items(o); ok {
			return slices.ContainsFunc(items, test), ""
		}
	}
	return false, "the received value must be a string, an array or a set"
}

func toMatch(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
	if !goja.IsString(got) {
		return false, "the received value must be a string"
	}
	if goja.IsString(want[0]) {
		return strings.Contains(got.String(), want[0].String()), ""
	}
	return r.search(got, want[0]), ""
}

// search reports whether a regular expression, or the source of one, matches text.
func (r *run) search(text, expression goja.Value) bool {
	r.guardRegexps()
	search, _ := goja.AssertFunction(text.ToObject(r.vm).Get("search"))
	at, err := search(text, expression)
	rethrow(err)
	return at.ToInteger() >= 0
}

func toHaveLength(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
	if !isNullish(got) {
		if length := field(got.ToObject(r.vm), "length"); goja.IsNumber(length) {
			return length.StrictEquals(want[0]), ""
		}
	}
	return false, "the received value must have a length"
}

func toHaveProperty(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
	if isNullish(got) {
		return false, "the received value must be an object"
	}
	path := strings.FieldsFunc(want[0].String(), func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	if o, ok := want[0].(*goja.Object); ok {
		items, _ := r.items(o)
		path = convert(items, goja.Value.String)
	}
	for _, name := range path {
		if isNullish(got) {
			return false, ""
		}
		if got = got.ToObject(r.vm).Get(name); got == nil {
			return false, ""
		}
	}
	return len(path) > 0 && (len(want) == 1 || r.equal(got, want[1], loose)), ""
}

func toBeCloseTo(_ *run, got goja.Value, want []goja.Value) (bool, misuse) {
	if !goja.IsNumber(got) || !goja.IsNumber(want[0]) {
		return false, notNumbers
	}
	digits := 2.0
	if len(want) > 1 && goja.IsNumber(want[1]) {
		digits = want[1].ToFloat()
	}
	a, b := got.ToFloat(), want[0].ToFloat()
	return a == b || math.Abs(a-b) < math.Pow(10, -digits)/2, ""
}

func toThrow(r *run, got goja.Value, want []goja.Value) (bool, misuse) {
	f, ok := goja.AssertFunction(got)
	if !ok {
		return false, "the received value must be a function"
	}
	_, err := f(nil)
	exception, ok := err.(*goja.Exception) //nolint:errorlint // an interrupt must not pass for one
	if !ok {
		rethrow(err)
		return false, ""
	}
	if len(want) == 0 || goja.IsUndefined(want[0]) {
		return true, ""
	}
	message := func(v goja.Value) goja.Value {
		if o, ok := v.(*goja.Object); ok && o.ClassName() != "RegExp" {
			return r.vm.ToValue(field(o, "message").String())
		}
		return v
	}
	switch thrown, expected := exception.Value(), want[0]; {
	case isFunction(expected):
		return r.vm.InstanceOf(thrown, expected.(*goja.Object)), ""
	case hostOf(expected) != nil:
		return r.equal(thrown, expected, loose), ""
	case message(expected) != expected:
		return message(thrown).SameAs(message(expected)), ""
	default:
		return toMatch(r, message(thrown), want)
	}
}

// asymmetric is a matcher such as expect.any: a stand-in for an expected value.
type asymmetric struct {
	name  string
	shown any
	fits  func(got goja.Value) bool
}

func (s asymmetric) label(not bool) string {
	if not {
		return "not." + s.name
	}
	return s.name
}

func asymmetricMatchers() []*method {
	matcher := func(name string, fits func(r *run, got goja.Value, want []goja.Value) bool, params ...param) *method {
		return &method{name: name, params: params, gives: asymmetricObject, do: func(c *call) goja.Value {
			s := asymmetric{name: name, fits: func(got goja.Value) bool { return fits(c.run, got, c.raw) }}
			if len(c.args) > 0 {
				s.shown = data(c.args[0])
			}
			return c.wrap(host{object: asymmetricObject, value: s, expectation: expectation{not: c.on.object == inverseObject}})
		}}
	}
	when := func(holds decide) func(*run, goja.Value, []goja.Value) bool {
		return func(r *run, got goja.Value, want []goja.Value) bool { ok, _ := holds(r, got, want); return ok }
	}
	array := func(r *run, v goja.Value) ([]goja.Value, bool) {
		if o, ok := v.(*goja.Object); ok && o.ClassName() == "Array" {
			return r.items(o)
		}
		return nil, false
	}
	return []*method{
		matcher("anything", func(_ *run, got goja.Value, _ []goja.Value) bool { return !isNullish(got) }),
		matcher("any", func(r *run, got goja.Value, want []goja.Value) bool {
			class := want[0].(*goja.Object)
			if field(class, "name").String() == "Object" {
				return goja.IsNull(got) || is[*goja.Object](got) && !isFunction(got)
			}
			return !isNullish(got) && r.vm.InstanceOf(got.ToObject(r.vm), class)
		}, param{"class", aFunction}),
		matcher("stringContaining", when(toMatch), param{"text", aString}),
		matcher("stringMatching", func(r *run, got goja.Value, want []goja.Value) bool {
			return goja.IsString(got) && r.search(got, want[0])
		}, param{"text", aPlainText}),
		matcher("closeTo", when(toBeCloseTo), param{"number", aNumber}, param{"digits?", aNumber}),
		matcher("arrayContaining", func(r *run, got goja.Value, want []goja.Value) bool {
			items, _ := array(r, got)
			wanted, _ := array(r, want[0])
			return !slices.ContainsFunc(wanted, func(w goja.Value) bool {
				return !slices.ContainsFunc(items, func(item goja.Value) bool { return r.equal(item, w, loose) })
			})
		}, param{"items", listOf(anything)}),
		matcher("arrayOf", func(r *run, got goja.Value, want []goja.Value) bool {
			items, ok := array(r, got)
			return ok && !slices.ContainsFunc(items, func(item goja.Value) bool { return !r.equal(item, want[0], loose) })
		}, param{"item", anything}),
		matcher("objectContaining", func(r *run, got goja.Value, want []goja.Value) bool {
			o, ok := got.(*goja.Object)
			wanted := want[0].(*goja.Object)
			return ok && !slices.ContainsFunc(wanted.Keys(), func(name string) bool {
				return o.Get(name) == nil || !r.equal(o.Get(name), field(wanted, name), loose)
			})
		}, param{"fields", kind{"an object", is[map[string]any]}}),
	}
}
