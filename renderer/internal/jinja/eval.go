package jinja

import (
	"math"
	"slices"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

func (r *run) eval(e *syntax.Expr, in *scope) py.Value {
	r.pos = e.Pos
	v := r.evalLazy(e, in)
	r.pos = e.Pos
	if u, ok := v.(py.Undefined); ok && u.Pos == 0 {
		u.Pos = e.Pos
		v = u
	}
	return r.charge(v)
}

// evalLazy evaluates the forms that do not always need all of their operands.
func (r *run) evalLazy(e *syntax.Expr, in *scope) py.Value {
	switch e.Op {
	case syntax.Const:
		return e.Value
	case syntax.Name:
		return r.read(e.Name, in)
	case syntax.Body:
		if r.constant {
			py.Refuse("not a constant")
		}
		return in.body
	case syntax.And, syntax.Or:
		if left := r.eval(e.Args[0], in); py.Truth(left) == (e.Op == syntax.Or) {
			return left
		}
		return r.eval(e.Args[1], in)
	case syntax.Cond:
		if py.Truth(r.eval(e.Args[0], in)) {
			return r.eval(e.Args[1], in)
		}
		if len(e.Args) == 2 {
			return py.Undefined{Quiet: true, Reason: "this `if` is false and has no `else`, so it gives no value to work with"}
		}
		return r.eval(e.Args[2], in)
	case syntax.Compare:
		left := r.eval(e.Args[0], in)
		for i, op := range e.Words {
			operand := r.eval
			if op == "in" || op == "not in" {
				operand = r.owner
			}
			right := operand(e.Args[i+1], in)
			if r.pos = e.Pos; !py.Compare(op, left, right) {
				return false
			}
			left = right
		}
		return true
	case syntax.Call:
		return r.call(e, in)
	case syntax.Attr:
		owner := r.owner(e.Args[0], in)
		r.pos = e.Pos
		return r.attribute(owner, e.Name)
	case syntax.Item:
		return r.item(r.owner(e.Args[0], in), r.operands(e, e.Args[1:], in)[0])
	}
	return r.apply(e, r.operands(e, e.Args, in))
}

// owner evaluates the x of x.name, x[key] or `key in x`. It skips the size check for vars as a whole,
// so that one bad value fails only the sentences that read it.
func (r *run) owner(e *syntax.Expr, in *scope) py.Value {
	if e.Op == syntax.Name && e.Name == "vars" {
		return r.read(e.Name, in)
	}
	return r.eval(e, in)
}

func (r *run) operands(e *syntax.Expr, args []*syntax.Expr, in *scope) []py.Value {
	values := make([]py.Value, len(args))
	for i, arg := range args {
		values[i] = r.eval(arg, in)
	}
	r.pos = e.Pos
	return values
}

func (r *run) apply(e *syntax.Expr, v []py.Value) py.Value {
	switch e.Op {
	case syntax.List:
		return py.NewSeq(py.List, v)
	case syntax.Tuple:
		return py.NewSeq(py.Tuple, v)
	case syntax.Dict:
		d := &py.Dict{}
		for pair := range slices.Chunk(v, 2) {
			d.Set(pair[0], pair[1])
		}
		return d
	case syntax.Slice:
		return py.Slice(v[0], v[1], v[2], v[3])
	case syntax.Filter:
		return r.filter(e.Name, v[0], py.Args{Values: v[1:], Names: e.Words})
	case syntax.Test:
		return r.test(e.Name, v[0], py.Args{Values: v[1:], Names: e.Words})
	case syntax.Sign:
		return py.Signed(e.Name, v[0])
	case syntax.Not:
		return !py.Truth(v[0])
	case syntax.Concat:
		return py.Join(v, "", py.Str)
	}
	if e.Name == "%" {
		r.chargeFormat(v[0], "%", v[1])
	}
	result := py.Arith(e.Name, v[0], v[1])
	// Jinja writes a constant base into Python without brackets, and there
	// -2 ** n is -(2 ** n), unless it could work out the whole power first.
	if e.Name == "**" && math.Signbit(py.Float(v[0])) && !math.Signbit(py.Float(result)) && !variable(e.Args[0]) && !literal(e) {
		py.Refuse("a negative constant to a computed power is not supported, as Jinja's sign for it varies: set the base to a name first")
	}
	return result
}

// within runs a filter, test or method on subject, and names it in a refusal.
func (r *run) within(kind, name string, subject py.Value, f func() py.Value) py.Value {
	text, _ := subject.(string)
	r.spend(callCost + textCost*len(text))
	outer := r.callee
	r.callee = kind + " " + name
	v := f()
	r.callee = outer
	return v
}

func (r *run) call(e *syntax.Expr, in *scope) py.Value {
	callee := e.Args[0]
	if r.constant {
		py.Refuse("not a constant")
	}
	if callee.Op == syntax.Name {
		if v, found := r.find(callee.Name, in); found {
			py.Reject(callee.Name+" is %s here, and cannot be called", v)
		}
		a := py.Args{Values: r.operands(e, e.Args[1:], in), Names: e.Words}
		return r.within("function", callee.Name, nil, func() py.Value { return functions[callee.Name](a) })
	}
	receiver := r.owner(callee.Args[0], in)
	a := py.Args{Values: r.operands(e, e.Args[1:], in), Names: e.Words}
	return r.within("method", callee.Name, receiver, func() py.Value {
		if l, ok := receiver.(*loop); ok {
			return l.call(callee.Name, a)
		}
		if callee.Name == "format" {
			r.chargeFormat(receiver, "{", a.Values...)
		}
		return py.Method(receiver, callee.Name, a)
	})
}

var functions = map[string]func(py.Args) py.Value{
	"dict":      func(a py.Args) py.Value { return newDict(a) },
	"namespace": newNamespace,
	"range":     newRange,
}

// isGlobal reports whether Jinja defines this name for every template.
func isGlobal(name string) bool {
	return functions[name] != nil || name == "cycler" || name == "joiner" || name == "lipsum"
}

func newDict(a py.Args) *py.Dict {
	if len(a.Positional()) > 0 {
		py.Refuse("only named arguments are supported")
	}
	return a.Named()
}

func newNamespace(a py.Args) py.Value {
	ns := &namespace{map[string]py.Value{}}
	given := newDict(a)
	for _, name := range a.Names {
		ns.attributes[name], _ = given.Get(name)
	}
	return ns
}

func newRange(a py.Args) py.Value {
	v := a.Take(py.Required, nil, py.Int(1))
	if len(a.Values) == 1 {
		v[0], v[1] = py.Int(0), v[0]
	}
	start, stop, step := py.AsInt(v[0]), py.AsInt(v[1]), py.AsInt(v[2])
	if step == 0 {
		py.Refuse("the step cannot be zero")
	}
	s := &py.Seq{Kind: py.Range}
	for i := start; step > 0 && i < stop || step < 0 && i > stop; i += step {
		s.Items = append(s.Items, py.Int(i))
		py.CheckItems(len(s.Items))
	}
	return s
}
