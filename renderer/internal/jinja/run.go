// Package jinja runs a parsed sentence with Jinja's meaning. pongo2 drives the
// control flow and the output; the expressions, scopes, filters and tests that
// it calls on are here, because its own are Django's.
package jinja

import (
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
	"github.com/prettyplay/prettyplay/renderer/internal/syntax"
)

// Limits on one run. Work is counted, not timed, so that a sentence is
// accepted or refused alike on every machine.
const (
	maxRounds = 10_000
	maxWork   = 8 << 20 // bytes of values handled, plus the costs below
	exprCost  = 16
	callCost  = 64
	stmtCost  = 128
	textCost  = 4 // for each byte that a filter or a method goes through
	maxResult = 256 << 10
)

// Fault starts the reason of an error that is our bug and not the author's.
const Fault = "the renderer failed, please report this"

// Kind says what a Piece is.
type Kind int

// The kinds of Piece.
const (
	Text Kind = iota
	Value
	Capture
	Param
	Secret
)

// Piece is one piece of the output.
type Piece struct {
	Kind Kind
	Text string // the text itself, or the name of a capture, param or secret
	Tag  string // a capture's tag as typed
	Pos  int
}

// run is the state of one evaluation.
type run struct {
	memory, vars map[string]string
	varsDict     *py.Dict
	plan         plan
	pieces       []Piece

	pos      int    // of what is being evaluated, for a refusal
	callee   string // likewise the filter, test or method
	constant bool   // names may not be read

	work, rounds, written int
}

// Run evaluates a sentence over memory and vars.
func Run(block []*syntax.Stmt, memory, vars map[string]string) (pieces []Piece, err *syntax.Error) {
	r := &run{memory: memory, vars: vars}
	defer func() {
		if cause := recover(); cause != nil {
			pieces, err = nil, r.explain(cause)
		}
	}()
	root := r.check(block)
	return r.collect(r.block(block, &scope{late: root})), nil
}

func (r *run) explain(cause any) *syntax.Error {
	switch cause := cause.(type) {
	case *syntax.Error:
		return cause
	case py.Undefined:
		if cause.Pos == 0 {
			cause.Pos = r.pos
		}
		return &syntax.Error{Pos: cause.Pos, Reason: cause.Reason}
	case py.Refusal:
		if r.callee != "" {
			cause = py.Refusal(r.callee) + ": " + cause
		}
		return &syntax.Error{Pos: r.pos, Reason: string(cause)}
	}
	return &syntax.Error{Pos: r.pos, Reason: fmt.Sprintf("%s: %v", Fault, cause)}
}

func (r *run) spend(work int) {
	if r.work += work; r.work > maxWork {
		py.Refuse("the sentence is over the limit of work, %d MiB of values handled: compute this in Go and pass it in Vars", maxWork>>20)
	}
}

// charge counts a value as handled, and holds it to the limits on one value.
func (r *run) charge(v py.Value) py.Value {
	r.spend(exprCost + py.Weigh(v))
	return v
}

// chargeFormat counts a format's work beforehand. Each field may read any of
// the arguments whole and print next to nothing of it.
func (r *run) chargeFormat(format py.Value, mark string, args ...py.Value) {
	text, _ := format.(string)
	field := callCost
	for _, arg := range args {
		field += py.Weigh(arg)
	}
	for range strings.Count(text, mark) {
		r.spend(field)
	}
}
