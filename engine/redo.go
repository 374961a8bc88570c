package engine

// This file holds what package groups needs in order to run a step again.

import (
	"context"
	"slices"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
)

// recovers reports whether a failure is the group's to handle. The built-in
// resolver cannot diagnose, so under it a group's steps heal one by one.
func (w *Writer) recovers() bool {
	_, broken := w.page.live().Doubt()
	return w.req.Group != nil && w.cfg.Model != nil && !w.redone && !broken
}

// Proof returns how the cached check saw a wrong value, if it did.
func (w *Writer) Proof(ctx context.Context) *gate.Defect {
	if !w.req.Assertion || w.old == nil {
		return nil
	}
	return w.Gate().Contradicts(ctx, w.old.Run)
}

// Reset gives the step the address of a fresh render, and a fresh budget. Passed
// says that it had passed, and stale that the page has been worked on since it ran.
func (w *Writer) Reset(ctx context.Context, verdict failure.Verdict, passed, stale bool) error {
	if w.old == nil && w.source != "" { // generated in this run
		w.retire()
	}
	w.undoEffects(ctx)
	if !w.redone {
		if w.firstRun = w.run; w.source == event.FromCache {
			w.firstRun = w.old.Run
		}
	}
	was := w.file
	if err := w.render(); err != nil {
		return err
	}
	w.entry, _ = w.engine.files.current(w.Step)
	if passed {
		w.history = nil
		if w.file != was {
			w.shelf.uses[was]--
		}
	}
	if w.old != nil && stale {
		w.old.Stale = true
	}
	w.dropParts()
	w.expecting, w.unanswered = false, nil
	w.redone, w.verdict, w.gate = true, verdict, nil
	w.Gate().Follows(w.firstRun.Trace)
	delete(w.engine.spent, budget{file: w.file})
	delete(w.engine.spent, budget{w.file, w.use})
	return nil
}

// CheckAgain runs the code of a check once more, if it has any. The error is for what ends the step.
func (w *Writer) CheckAgain(ctx context.Context) (ran bool, err error) {
	code := w.code
	if !w.req.Assertion || code == "" {
		return false, nil
	}
	if w.old != nil {
		code = w.Gate().Translate(w.old.Old).Code
	}
	if w.runInTime(ctx, code, w.env()); w.run.Err != nil {
		return true, w.fault(ctx, w.run.Err)
	}
	return true, nil
}

// Redo writes the step again, as a heal of the code that it had; a person's code
// only runs again.
func (w *Writer) Redo(ctx context.Context) error {
	if w.entry.ByHand(w.use) {
		if passed, err := w.replay(ctx); passed || err != nil {
			return err
		}
		return w.failByHand(ctx)
	}
	if w.old != nil {
		if err := w.HoldToOld(ctx); err != nil {
			return err
		}
		return w.regenerate(ctx)
	}
	w.emit(event.Event{Kind: event.GenerationStarted})
	failedCheck := slices.IndexFunc(w.history, func(a attempt) bool { return a.checkFailed })
	if failedCheck >= 0 {
		w.Gate().Retry(w.history[failedCheck].Code, w.firstRun)
	}
	lastTry := func(a attempt) bool { return a.checkFailed || failedCheck >= 0 } // one more is all that a failed check earns
	a, done, err := w.generateUntil(ctx, lastTry)
	switch {
	case done:
		return err
	case !lastTry(a):
		return w.outOfAttempts()
	}
	w.stopped = true
	return w.blame(ctx, w.Fail(failure.ErrIncurable, "the check failed again after the group's recovery", a.Err), a, w.firstRun)
}
