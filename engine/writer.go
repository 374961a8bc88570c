package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/adviser"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// writer finds new code for a step. Generation, healing, recovery and steering all make its attempts; they
// differ in who asks and who pays. It returns the attempt that passed, and neither saves nor publishes it.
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
	// restrict, if set, has the last word on what a candidate sends to the page.
	restrict func(op.Driver) op.Driver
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

// budget names a count of attempts: the generations of an address (use 0), or
// the heals of one use of it.
type budget struct {
	file string
	use  int
}

// try runs a candidate. One that fails has a.err set and joins the history; the error is for what ends the step.
func (w *writer) try(ctx context.Context, a *attempt) error {
	err := w.pass(ctx, a)
	if a.err != nil {
		w.history = append(w.history, *a)
	}
	return err
}

// pass runs a candidate on the live page, in rounds if it is a part, and puts it through the gate.
func (w *writer) pass(ctx context.Context, a *attempt) (err error) {
	for a.err == nil && err == nil {
		if !a.asIs {
			a.code = effect.Unmarked(a.code)
		}
		a.more = !w.task.req.Assertion && a.next != nil && script.IsPart(a.code)
		if !a.more && !a.asIs {
			a.code = script.Unmarked(a.code)
		}
		if a.err = w.admit(*a); a.err != nil {
			break
		}
		if err = w.runCandidate(ctx, a); err != nil || a.err != nil || !a.more {
			break
		}
		exactOnly := a.exactOnly
		*a, err = a.next()
		a.exactOnly = a.exactOnly || exactOnly
	}
	return err
}

func (w *writer) runCandidate(ctx context.Context, a *attempt) (err error) {
	t, out := w.task, w.out
	t.page.live().FindCredentials(ctx) // so that none is written into the step's file
	env := t.env()
	if len(w.parts.plain) == 0 {
		w.parts.driver = env.Driver
	}
	if a.lender != nil && !a.asIs {
		env.Settings.ActionTimeout = min(env.Settings.ActionTimeout, lenderTimeout)
	}
	env.Driver = w.parts.driver
	watcher := effect.Watch(t.page.live(), env)
	if !a.asIs {
		env.Driver = watcher
	}
	env.Driver, out.Code = w.gate().Guard(ctx, env.Driver), a.code
	if w.restrict != nil {
		env.Driver = w.restrict(env.Driver)
	}
	if !t.req.Assertion {
		out.watchAnswer(t)
	}
	noted := out.Notes
	defer func() {
		if a.err != nil {
			out.Notes = noted
			t.page.ShowLive()
		}
	}()
	out.Result = judge.Run(ctx, w.forJudge(), judge.Program{Source: a.code, Env: env, New: true, Part: a.more}, out.Result)
	if a.err = out.Run.Err; a.err != nil {
		cause := op.CauseOf(a.err)
		a.checkFailed = t.req.Assertion && !judge.IsCodeError(a.err) && cause != op.Ambiguous && cause != op.Refused
		if len(gate.Sent(out.Run.Trace)) > 0 {
			w.dropParts()
		}
		return fault(ctx, t, a.err)
	}
	saved, err := w.toSave(ctx, a, watcher)
	if err == nil && !a.more {
		err = w.approve(ctx, a, saved)
	}
	if _, refused := errors.AsType[*gate.Refusal](err); refused {
		out.HalfRun = append(out.HalfRun, gate.Sent(out.Run.Trace)...)
		w.dropParts()
		a.err, err = err, nil
		if ill := t.page.live().Health(ctx); errors.Is(ill, failure.ErrBrowser) { // the gate could not look
			err = ill
		}
	}
	return err
}

// toSave returns the code to save for a candidate that has run. After the last of
// several parts, that and the candidate are the whole step.
func (w *writer) toSave(ctx context.Context, a *attempt, watcher *effect.Watcher) (saved string, err error) {
	if a.asIs {
		return a.code, nil
	}
	if saved, err = w.withEffects(ctx, a, watcher); err != nil || !a.more && len(w.parts.plain) == 0 {
		return saved, err
	}
	if w.addPart(*a, saved); a.more {
		return saved, nil
	}
	return w.joinParts(ctx, a)
}

// withEffects returns the code to save for a candidate that has passed: each input
// becomes the word that also checks its effect. Its error is a [*gate.Refusal].
func (w *writer) withEffects(ctx context.Context, a *attempt, watcher *effect.Watcher) (string, error) {
	if w.old != nil {
		watcher.Replaces = w.old.saved
	}
	code, err := watcher.Write(ctx, a.code, w.out.Run)
	switch {
	case err != nil || w.old == nil || w.redone || a.more:
	case w.old.lost != nil:
		err = watcher.Mends(w.old.lost)
	case a.by == stepfile.ByResolver && watcher.SameWays(code):
		err = errSameCode
	}
	if err != nil {
		return "", &gate.Refusal{Reason: err.Error()}
	}
	return code, nil
}

// approve puts a whole step that ran green before the gate and the review, and takes its notes.
func (w *writer) approve(ctx context.Context, a *attempt, saved string) (err error) {
	var found answer.Answer
	if !w.task.req.Assertion {
		found, err = w.out.noteAnswer(ctx, w.task)
	}
	if err == nil {
		err = w.gate().Judge(ctx, a.code, w.out.Run, w.out.HalfRun...)
	}
	if err == nil {
		err = w.sameAnswer(found)
	}
	if err == nil && a.by != stepfile.ByResolver && a.lender == nil && w.task.cfg.Model != nil && w.task.cfg.Settings.GenerationApprove {
		err = w.review(ctx, a.view)
	}
	if err != nil {
		return err
	}
	w.out.Code, w.out.Notes.Targets = saved, w.gate().Targets()
	return nil
}

// sameAnswer refuses a heal that has worked a control with new words, unless the app answered as it did to the old one.
// No answer at all shows nothing, so then the app's own code must call the two by one name.
func (w *writer) sameAnswer(found answer.Answer) error {
	was, now, sameHandle := w.gate().Renamed()
	old := w.out.expected
	if was == "" || w.redone || sameHandle && (!old.Known() || old.Empty()) || old.Known() && !old.Empty() && old.Same(found) {
		return nil
	}
	return &gate.Refusal{Reason: fmt.Sprintf("'%s' has other words than '%s', and the app's answer does not show it to be the same control\nbefore: %s\nnow:    %s",
		now, was, cmp.Or(old.String(), "not known"), found)}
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
