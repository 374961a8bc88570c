package jinja

import (
	"math/big"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
)

type testFunc func(v py.Value, a py.Args) bool

// tests are what can follow `is`. The symbols are for select and reject.
var tests = map[string]testFunc{
	"boolean":     unary(isA[bool]),
	"defined":     unary(func(v py.Value) bool { return !isUndefined(v) }),
	"divisibleby": func(v py.Value, a py.Args) bool { return hasRemainder(v, a.Bind("num", py.Required)[0], 0) },
	"even":        unary(func(v py.Value) bool { return hasRemainder(v, py.Int(2), 0) }),
	"false":       unary(func(v py.Value) bool { return v == false }),
	"float":       unary(isA[float64]),
	"in":          func(v py.Value, a py.Args) bool { return py.Contains(a.Bind("seq", py.Required)[0], v) },
	"integer":     unary(isA[*big.Int]),
	"iterable":    unary(func(v py.Value) bool { return isCollection(v, true) }),
	"lower":       unary(func(v py.Value) bool { return py.IsLower(py.Str(v)) }),
	"mapping":     unary(isA[*py.Dict]),
	"none":        unary(func(v py.Value) bool { return v == nil }),
	"number":      unary(py.IsNumber),
	"odd":         unary(func(v py.Value) bool { return hasRemainder(v, py.Int(2), 1) }),
	"sameas":      sameAs,
	"sequence":    unary(func(v py.Value) bool { return isCollection(v, false) }),
	"string":      unary(func(v py.Value) bool { return isA[string](v) || isA[py.Markup](v) }),
	"true":        unary(func(v py.Value) bool { return v == true }),
	"undefined":   unary(isUndefined),
	"upper":       unary(func(v py.Value) bool { return py.IsUpper(py.Str(v)) }),

	"==": comparing("=="), "eq": comparing("=="), "equalto": comparing("=="),
	"!=": comparing("!="), "ne": comparing("!="),
	"<": comparing("<"), "lt": comparing("<"), "lessthan": comparing("<"),
	">": comparing(">"), "gt": comparing(">"), "greaterthan": comparing(">"),
	"<=": comparing("<="), "le": comparing("<="),
	">=": comparing(">="), "ge": comparing(">="),
}

func (r *run) test(name string, v py.Value, a py.Args) bool {
	f := tests[name]
	if f == nil {
		py.Refuse("the test %.40q is unknown or not supported", name)
	}
	return r.within("test", name, v, func() py.Value { return f(v, a) }).(bool)
}

func unary(f func(py.Value) bool) testFunc {
	return func(v py.Value, a py.Args) bool { a.Take(); return f(v) }
}

func comparing(op string) testFunc {
	return func(v py.Value, a py.Args) bool { return py.Compare(op, v, a.Take(py.Required)[0]) }
}

func isA[T any](v py.Value) bool {
	_, ok := v.(T)
	return ok
}

func isUndefined(v py.Value) bool { return isA[py.Undefined](v) }

func hasRemainder(v, divisor py.Value, remainder int) bool {
	if !py.IsNumber(v) {
		py.Reject("expected a number, found %s (the filters int and float convert)", v)
	}
	return py.Equal(py.Arith("%", v, divisor), py.Int(remainder))
}

func isCollection(v py.Value, withoutPositions bool) bool {
	switch v := v.(type) {
	case string, *py.Dict:
		return true
	case *py.Seq:
		return withoutPositions || v.Indexable()
	case nil, bool, *big.Int, float64:
	default:
		py.Reject("it is not supported on %s", v)
	}
	return false
}

// sameAs is Python's `is`. It supports only none, true and false: for other values the answer depends on the interpreter.
func sameAs(v py.Value, a py.Args) bool {
	other := a.Bind("other", py.Required)[0]
	if other != nil && !isA[bool](other) {
		py.Refuse("it is supported only with true, false and none: use ==")
	}
	return v == other
}
