package jinja

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

// scope holds the names set by the sentence itself, by one round of a loop, or
// by a with, set or filter block.
type scope struct {
	outer *scope
	names map[string]py.Value
	late  frame
	body  string // what a set or filter block rendered
}

// namespace is the one value that can be changed, from any scope.
type namespace struct{ attributes map[string]py.Value }

func (*namespace) String() string { return "a namespace" }

func (r *run) enter(outer *scope, block *[]*syntax.Stmt) *scope {
	return &scope{outer: outer, late: r.plan[block]}
}

func (s *scope) set(name string, v py.Value) {
	if s.names == nil {
		s.names = map[string]py.Value{}
	}
	s.names[name] = v
}

// find looks a name up in the scopes, and then in what the caller gave.
func (r *run) find(name string, in *scope) (py.Value, bool) {
	if r.constant {
		py.Refuse("not a constant")
	}
	hidden := false
	for s := in; s != nil; s = s.outer {
		if v, found := s.names[name]; found {
			return v, true
		}
		hidden = hidden || s.late[name]
	}
	text, captured := r.memory[name]
	if hidden && (captured || name == "vars" || isGlobal(name)) {
		py.Refuse("%q is read here and set further on, so Jinja may hide its earlier value: give the new one another name", name)
	}
	switch {
	case name == "vars":
		return r.allVars(), true
	case captured:
		return text, true
	}
	return nil, false
}

func (r *run) read(name string, in *scope) py.Value {
	if v, found := r.find(name, in); found {
		return v
	}
	if isGlobal(name) {
		py.Refuse("%q is a function of Jinja's, and using it as a value is not supported", name)
	}
	advice := "no earlier step captured it" + among("captured so far", r.memory)
	if _, found := r.vars[name]; found {
		advice = "write vars." + name + " for this call's value"
	}
	return py.Undefined{Reason: fmt.Sprintf("%q is undefined: %s", name, advice)}
}

// among lists a few of the names that do exist.
func among(label string, values map[string]string) string {
	const few = 12
	if len(values) == 0 || len(values) > few {
		return ""
	}
	return fmt.Sprintf(" (%s: %.40q)", label, slices.Sorted(maps.Keys(values)))
}

func (r *run) allVars() *py.Dict {
	if r.varsDict == nil {
		r.varsDict = &py.Dict{Unordered: true}
		for _, name := range slices.Sorted(maps.Keys(r.vars)) {
			r.varsDict.Set(name, r.vars[name])
		}
	}
	return r.varsDict
}

func (r *run) assign(target *syntax.Expr, v py.Value, in *scope) {
	r.pos = target.Pos
	r.spend(exprCost)
	switch target.Op {
	case syntax.Name:
		in.set(target.Name, v)
	case syntax.Attr:
		owner := r.eval(target.Args[0], in)
		ns, ok := owner.(*namespace)
		if !ok {
			py.Reject("only a namespace() has attributes that can be set, not %s", owner)
		}
		ns.attributes[target.Name] = v
	default:
		items := py.Items(v)
		if len(items) != len(target.Args) {
			py.Refuse("%d values cannot be unpacked into %d names", len(items), len(target.Args))
		}
		for i, name := range target.Args {
			r.assign(name, items[i], in)
		}
	}
}

// attribute is v.name.
func (r *run) attribute(v py.Value, name string) py.Value {
	switch v := v.(type) {
	case *loop:
		return v.attribute(name)
	case *namespace:
		if strings.HasPrefix(name, "_") {
			py.Refuse("a namespace's attributes cannot start with _")
		}
		if value, found := v.attributes[name]; found {
			return value
		}
		return py.Undefined{Reason: fmt.Sprintf("the namespace has no attribute %.40q", name)}
	case *py.Dict:
		if py.IsDictAttribute(name) {
			py.Refuse("in Jinja %.40q is a method of every dict: call it, or write ['%.40s'] for an entry that exists", name, name)
		}
		return r.item(v, name)
	}
	py.Reject("reading the attribute "+strings.ReplaceAll(fmt.Sprintf("%.40q", name), "%", "%%")+" of %s is not supported (a method needs brackets)", v)
	return nil
}

// item is v[key]. Jinja falls back on an attribute of that name.
func (r *run) item(v, key py.Value) py.Value {
	d, isDict := v.(*py.Dict)
	if isDict {
		if value, found := d.Get(key); found {
			return value
		}
	}
	name, isName := key.(string)
	switch {
	case isName && (!isDict || py.IsDictAttribute(name)):
		return r.attribute(v, name)
	case !isDict:
		return py.Index(v, key)
	case d == r.varsDict:
		return py.Undefined{Reason: fmt.Sprintf("vars has no %.40q: pass it in this call's Vars%s", py.Str(key), among("given", r.vars))}
	}
	return py.Undefined{Reason: fmt.Sprintf("the dict has no key %.40q", py.Str(key))}
}
