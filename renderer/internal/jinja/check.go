package jinja

import (
	"slices"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

// frame holds the names that one scope mentions, and for each whether the
// first mention sets it. Jinja starts such a name off undefined, so a loop
// earlier in the scope does not see the captured value of the same name.
type frame map[string]bool

func (f frame) mention(name string, sets bool) {
	if _, seen := f[name]; !seen {
		f[name] = sets
	}
}

// plan holds the frame of each block that has a scope of its own.
type plan map[*[]*syntax.Stmt]frame

// place is where in the sentence the checker stands.
type place struct {
	frame    frame
	branched bool // under an `if` for which Jinja keeps a name's earlier value
	buffered bool // in a set or filter block, whose output becomes a value
}

var methodNames = py.MethodNames()

// check refuses the mistakes that can be found without running the sentence, even in a branch that is not taken today.
func (r *run) check(block []*syntax.Stmt) frame {
	r.plan = plan{}
	root := frame{}
	r.checkBlock(block, place{frame: root})
	return root
}

func (r *run) checkScope(block *[]*syntax.Stmt, buffered bool) {
	r.plan[block] = frame{}
	r.checkBlock(*block, place{frame: r.plan[block], buffered: buffered})
}

func (r *run) checkBlock(block []*syntax.Stmt, at place) {
	for _, s := range block {
		switch s.Form {
		case syntax.Var:
			if name := s.Target.Name; isReserved(name) || syntax.IsKeyword(name) || name == "vars" || name == "__proto__" {
				syntax.Fail(s.Target.Pos, "%q is reserved and cannot name a capture: choose another name", name)
			}
			if at.buffered {
				syntax.Fail(s.Pos, "a capture cannot stand inside a set or filter block")
			}
		case syntax.Print:
			if _, ok := lateBound(s.Expr); !ok || at.buffered {
				r.checkExpr(s.Expr, at.frame)
			}
		case syntax.If:
			r.checkExpr(s.Expr, at.frame)
			inner := at
			inner.branched = at.branched || !s.Elif && !hasElifAndElse(s)
			r.checkBlock(s.Body, inner)
			r.checkBlock(s.Else, inner)
		case syntax.For, syntax.With:
			r.checkExpr(s.Expr, at.frame)
			checkTarget(s.Target, place{frame: frame{}})
			if s.Test != nil {
				r.checkExpr(s.Test, frame{})
			}
			r.checkScope(&s.Body, at.buffered)
			r.checkScope(&s.Else, at.buffered)
		case syntax.Set:
			r.checkExpr(s.Expr, at.frame)
			checkTarget(s.Target, at)
		case syntax.SetBlock:
			names := frame{}
			r.checkExpr(s.Expr, names)
			if len(names) > 0 || s.Target.Op == syntax.Attr {
				syntax.Fail(s.Pos, "a set block is supported only with a plain name and with constants in its filters: use {%% set name = ... %%}")
			}
			checkTarget(s.Target, at)
			r.checkScope(&s.Body, true)
		case syntax.FilterBlock:
			r.checkExpr(s.Expr, at.frame)
			r.checkScope(&s.Body, true)
		}
	}
}

func hasElifAndElse(s *syntax.Stmt) bool {
	elif := false
	for len(s.Else) == 1 && s.Else[0].Elif {
		s, elif = s.Else[0], true
	}
	return elif && len(s.Else) > 0
}

func isReserved(name string) bool {
	return name == "params" || name == "secrets" || name == "loop" || name == "self"
}

func checkTarget(e *syntax.Expr, at place) {
	if e.Op == syntax.Name {
		if isReserved(e.Name) {
			syntax.Fail(e.Pos, "%q is reserved and cannot be set: choose another name", e.Name)
		}
		at.frame.mention(e.Name, !at.branched)
	}
	// Setting a namespace's attribute only reads the namespace.
	at.branched = at.branched || e.Op == syntax.Attr
	for _, arg := range e.Args {
		checkTarget(arg, at)
	}
}

// lateBound recognises params.x and secrets.x, also written with ['x'].
func lateBound(e *syntax.Expr) (Piece, bool) {
	if e.Op != syntax.Attr && e.Op != syntax.Item || e.Args[0].Op != syntax.Name {
		return Piece{}, false
	}
	piece := Piece{Text: e.Name, Pos: e.Args[0].Pos}
	if e.Op == syntax.Item {
		piece.Text, _ = e.Args[1].Value.(string)
	}
	switch e.Args[0].Name {
	case "params":
		piece.Kind = Param
	case "secrets":
		piece.Kind = Secret
	}
	return piece, piece.Kind != Text && piece.Text != ""
}

func (r *run) checkExpr(e *syntax.Expr, names frame) {
	for _, arg := range e.Args {
		r.checkExpr(arg, names)
	}
	switch e.Op {
	case syntax.Name:
		checkName(e)
		names.mention(e.Name, false)
	case syntax.Filter:
		if filters[e.Name] == nil {
			syntax.Fail(e.Pos, "the filter %q is unknown or not supported", e.Name)
		}
	case syntax.Test:
		if tests[e.Name] == nil {
			syntax.Fail(e.Pos, "the test %q is unknown or not supported", e.Name)
		}
	case syntax.Call:
		checkCallee(e.Args[0])
	case syntax.Dict:
		for pair := range slices.Chunk(e.Args, 2) {
			if key, ok := r.fold(pair[0]); ok {
				py.Hash(key)
			}
		}
	case syntax.Concat:
		for _, arg := range e.Args {
			if v, ok := r.fold(arg); ok {
				py.Str(v)
			}
		}
	case syntax.And, syntax.Or, syntax.Cond:
		if v, ok := r.fold(e.Args[0]); ok {
			py.Truth(v)
		}
	}
}

func checkName(e *syntax.Expr) {
	switch e.Name {
	case "params":
		syntax.Fail(e.Pos, "a param is bound when the code runs, so {{ params.name }} must stand alone, "+
			"with no filter and in no condition, expression, set or filter block: compute the value in Go, or use vars")
	case "secrets":
		syntax.Fail(e.Pos, "a secret is bound when the code runs, so {{ secrets.name }} must stand alone, "+
			"with no filter and in no condition, expression, set or filter block")
	case "self":
		syntax.Fail(e.Pos, `the name "self" is not supported`)
	}
}

func checkCallee(e *syntax.Expr) {
	switch e.Op {
	case syntax.Name:
		if functions[e.Name] == nil {
			syntax.Fail(e.Pos, "the function %q is unknown or not supported: a sentence can call range, dict and namespace", e.Name)
		}
	case syntax.Attr:
		if e.Name != "cycle" && e.Name != "changed" && !slices.Contains(methodNames, e.Name) {
			syntax.Fail(e.Pos, "the method %q is unknown or not supported", e.Name)
		}
	default:
		syntax.Fail(e.Pos, "only a function or a method can be called")
	}
}

// fold evaluates an expression if it reads no name. Jinja does so while it
// compiles, and then fails on some uses of the value even in a branch not taken.
func (r *run) fold(e *syntax.Expr) (v py.Value, ok bool) {
	if variable(e) {
		return nil, false
	}
	r.constant = true
	defer func() {
		r.constant, r.callee = false, ""
		switch cause := recover().(type) {
		case nil, py.Refusal, py.Undefined:
		default:
			panic(cause)
		}
	}()
	return r.eval(e, nil), true
}

// variable reports whether an expression is sure to read a name.
func variable(e *syntax.Expr) bool {
	switch e.Op {
	case syntax.Name, syntax.Call:
		return true
	case syntax.And, syntax.Or, syntax.Cond, syntax.Compare:
		return variable(e.Args[0])
	}
	return slices.ContainsFunc(e.Args, variable)
}

// literal reports whether an expression is arithmetic on constants alone.
func literal(e *syntax.Expr) bool {
	return (e.Op == syntax.Const || e.Op == syntax.Sign || e.Op == syntax.Arith) &&
		!slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return !literal(arg) })
}
