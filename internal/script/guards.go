package script

import (
	"strings"

	"github.com/dop251/goja"
)

// guardBuiltins closes the ways to compile code, and guards the built-in functions
// that one call can make run or allocate without bound: goja can be interrupted
// between instructions, but not inside one.
func (r *run) guardBuiltins() {
	if r.p.reaches("constructor", "apply") {
		r.guardFunctions()
	}
	r.guardArrays()
	r.guardStrings()
	if r.p.reaches("exec", "test", "match", "matchAll", "replace", "replaceAll", "search", "split") {
		r.guardRegexps()
	}
	if json := r.vm.Get("JSON"); json != nil {
		r.guard(json.(*goja.Object), "stringify", func(c goja.FunctionCall) { r.export(c.Argument(0)) })
		r.guard(json.(*goja.Object), "parse", func(c goja.FunctionCall) { r.limitBrackets(c.Argument(0).String()) })
	}
}

func (r *run) guardFunctions() {
	refuse := r.vm.ToValue(func(goja.ConstructorCall) *goja.Object {
		r.abort(unknownGlobal("Function", nil))
		return nil
	})
	kinds, _ := r.items(r.evaluate(functionKinds))
	for _, f := range kinds {
		rethrow(f.(*goja.Object).Prototype().DefineDataProperty("constructor", refuse, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	}
	r.guard(kinds[0].(*goja.Object).Prototype(), "apply", func(c goja.FunctionCall) { r.length(c.Argument(1)) })
}

func (r *run) builtin(name string) (class, prototype *goja.Object) {
	class = r.builtins.Get(name).(*goja.Object)
	return class, class.Get("prototype").(*goja.Object)
}

// calledImplicitly are the methods that JavaScript calls by itself: to print an
// array, to loop over one, and to match.
var calledImplicitly = map[string]bool{"join": true, "values": true, "exec": true}

// guard makes o's methods, named with spaces between, call check first.
func (r *run) guard(o *goja.Object, names string, check func(goja.FunctionCall)) {
	for name := range strings.FieldsSeq(names) {
		if !calledImplicitly[name] && !r.p.reaches(name) {
			continue
		}
		original := o.Get(name).Export().(native)
		rethrow(o.Set(name, func(c goja.FunctionCall) goja.Value {
			r.abortIfHalted()
			if r.inBuiltins++; r.inBuiltins > maxDepth {
				r.abort(wrongf("the code recurses more than %d calls deep", maxDepth))
			}
			defer func() { r.inBuiltins-- }()
			check(c)
			return r.measure(original(c))
		}))
	}
}

func (r *run) measure(v goja.Value) goja.Value {
	if s, ok := v.(goja.String); ok {
		r.limitString(float64(s.Length()))
	}
	return v
}

// length returns the length of a string or of anything like an array, within the limit.
func (r *run) length(v goja.Value) int {
	if s, ok := v.(goja.String); ok {
		return s.Length()
	}
	o, ok := v.(*goja.Object)
	if !ok || hostOf(o) != nil {
		return 0
	}
	n := field(o, "length").ToInteger()
	r.limitItems(float64(n))
	return int(max(n, 0))
}

func (r *run) guardArrays() {
	class, prototype := r.builtin("Array")
	r.guard(prototype, `copyWithin entries every fill filter find findIndex findLast findLastIndex flatMap forEach includes indexOf keys
		lastIndexOf map reduce reduceRight reverse shift slice some sort splice toLocaleString toReversed toSorted toSpliced unshift values with`,
		func(c goja.FunctionCall) { r.length(c.This) })
	rethrow(prototype.SetSymbol(goja.SymIterator, prototype.Get("values")))
	r.guard(class, "from", func(c goja.FunctionCall) { r.limitItems(float64(r.length(c.Argument(0)))) })
	r.guard(prototype, "flat", func(c goja.FunctionCall) { r.limitFlat(&budget{r: r}, c.This, max(c.Argument(0).ToInteger(), 1)) })
	r.guard(prototype, "concat", func(c goja.FunctionCall) {
		n := r.length(c.This)
		for _, v := range c.Arguments {
			if !goja.IsString(v) {
				n += r.length(v)
			}
		}
		r.limitItems(float64(n))
	})
	r.guard(prototype, "join", func(c goja.FunctionCall) {
		n := r.length(c.This) * len(c.Argument(0).String())
		if goja.IsUndefined(c.Argument(0)) {
			n = 0
		}
		items, _ := r.items(c.This.ToObject(r.vm))
		for _, v := range items {
			n += r.length(v)
		}
		r.limitString(float64(n))
	})
}

func (r *run) limitFlat(b *budget, v goja.Value, depth int64) {
	b.spend(nil)
	if o, ok := v.(*goja.Object); ok && o.ClassName() == "Array" && depth >= 0 {
		items, _ := r.items(o)
		b.path = append(b.path, o)
		for _, item := range items {
			r.limitFlat(b, item, depth-1)
		}
		b.path = b.path[:len(b.path)-1]
	}
}

func (r *run) guardStrings() {
	if !r.p.reaches("raw", "repeat", "padStart", "padEnd", "concat", "replace", "replaceAll") {
		return
	}
	class, prototype := r.builtin("String")
	size := func(v goja.Value) float64 { return float64(r.length(v.ToString())) }
	r.guard(class, "raw", func(c goja.FunctionCall) { r.length(field(c.Argument(0).ToObject(r.vm), "raw")) })
	r.guard(prototype, "repeat", func(c goja.FunctionCall) { r.limitString(size(c.This) * c.Argument(0).ToFloat()) })
	r.guard(prototype, "padStart padEnd", func(c goja.FunctionCall) { r.limitString(c.Argument(0).ToFloat()) })
	r.guard(prototype, "concat", func(c goja.FunctionCall) {
		n := size(c.This)
		for _, v := range c.Arguments {
			n += size(v)
		}
		r.limitString(n)
	})
	r.guard(prototype, "replace replaceAll", func(c goja.FunctionCall) {
		if !goja.IsString(c.Argument(1)) {
			return
		}
		// The worst case is a match at every place. It is rarely near, so only the hopeless is refused in advance.
		text, with := size(c.This), c.Argument(1).String()
		each := float64(len(with)) + text*float64(strings.Count(with, "$`")+strings.Count(with, "$'"))
		r.limitString(text * each / 50)
	})
}

// limitBrackets refuses JSON that is nested deeply enough to exhaust Go's stack.
func (r *run) limitBrackets(json string) {
	depth, quoted := 0, false
	for i := 0; i < len(json); i++ {
		switch c := json[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == ']' || c == '}':
			depth--
		case c == '[' || c == '{':
			if depth++; depth > maxNesting {
				r.abort(wrongf("a value is nested more than %d deep", maxNesting))
			}
		}
	}
}
