package engine

import (
	"context"
	"sync/atomic"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/adviser"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

// writer finds new code for a step. Generation, healing, recovery and steering all use it, and differ in who starts an attempt and
// which budget it counts against. It returns the attempt that passed, and neither saves nor publishes it.
type writer struct {
	task  *task
	out   *outcome // where each run is left
	spent *spending

	// old is the code that any new code counts as a heal of, and verdict is why that failed.
	old     *oldCode
	verdict failure.Verdict
	history []attempt // those that failed
	parts   parts
	// offered are the sentences that the resolver would take in place of the step's.
	offered []string
	// redone marks a step that a group's recovery runs again.
	redone   bool
	firstRun script.Result // before any recovery
	lazyGate *gate.Gate
}

// gate returns the gate that judges the step's new code.
func (w *writer) gate() *gate.Gate {
	if w.lazyGate == nil {
		w.lazyGate = gate.New(w.task.page, w.task.prepared, w.task.env())
	}
	return w.lazyGate
}

func (w *writer) forJudge() judge.Step { return w.task.forJudge(&w.out.waits) }

// attempt is one candidate and what came of it.
type attempt struct {
	code string
	// guidance is what the engineer said before it, when steering.
	guidance string
	err      error
	by       string
	view     adviser.View // the page that the code was written for
	// checkFailed marks an assertion that ran as written and found the page wanting.
	checkFailed bool
	// more marks a part of a step, and next asks its author for the part after it.
	more bool
	next func() (attempt, error)
	// exactOnly and loose are the resolver's: see [builtin.Resolution].
	exactOnly, loose bool
	// lender is the entry that the code is borrowed from, and asIs marks a person's code.
	lender *cache.Entry
	asIs   bool
}

// spending counts what the writers of a scenario have used.
type spending struct {
	attempts      map[budget]int
	resolverCalls atomic.Int64
}

// budget is the key under which attempts are counted: a file's generations (use is 0), or the heals of one use of it.
type budget struct {
	file string
	use  int
}

func (w *writer) tester() tester {
	return tester{task: w.task, out: w.out, parts: &w.parts, gate: w.gate, old: w.old, redone: w.redone, review: w.review}
}

// try tests a candidate. One that fails has a.err set and joins the history; the error is for what ends the step.
func (w *writer) try(ctx context.Context, a attempt) (attempt, error) {
	a, err := w.tester().test(ctx, a)
	if a.err != nil {
		w.history = append(w.history, a)
	}
	return a, err
}

func (w *writer) lastFailure() error {
	if len(w.history) == 0 {
		return nil
	}
	return w.history[len(w.history)-1].err
}

// firstFailure returns why the cached code failed, or else the last attempt at new code.
func (w *writer) firstFailure() error {
	if w.old != nil && w.old.Run.Err != nil {
		return w.old.Run.Err
	}
	return w.lastFailure()
}
