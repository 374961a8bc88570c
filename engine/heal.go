package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

// heal finds new code for a step whose cached code failed.
func (w *Writer) heal(ctx context.Context) error {
	if err := w.HoldToOld(ctx); err != nil {
		return err
	}
	if isCodeError(w.run.Err) {
		w.judge(failure.Verdict{Category: failure.Fixable, Explanation: "the step's code is not valid"})
	} else if w.cfg.Model != nil {
		if err := w.classify(ctx); err != nil {
			return err
		}
	}
	return w.regenerate(ctx)
}

// HoldToOld makes the gate treat new code as a heal of the old, if there is any. It
// fails the step if the old code's run is proof of a defect, before any model has a say.
func (w *Writer) HoldToOld(ctx context.Context) error {
	if w.old == nil {
		return nil
	}
	w.undoEffects(ctx)
	err := w.Gate().Heal(ctx, w.old.Old)
	if defect, ok := errors.AsType[*gate.Defect](err); ok {
		return w.Proven(defect)
	}
	return w.halt(ctx, err)
}

// classify asks why the last run failed, and fails the step unless new code may help.
func (w *Writer) classify(ctx context.Context) error {
	if err := w.adviser().classify(ctx); err != nil {
		return w.halt(ctx, err)
	}
	return w.obey()
}

// Obey records a model's verdict, and fails the step unless new code may help.
func (w *Writer) Obey(v failure.Verdict) error {
	w.judge(v)
	return w.obey()
}

func (w *Writer) obey() error {
	switch w.verdict.Category {
	case failure.ProductDefect:
		return w.Fail(failure.ErrProductDefect, "the model holds the product to be at fault", w.FirstFailure())
	case failure.Incurable:
		return advise(w.Fail(failure.ErrIncurable, "the model sees no code that would make the step pass", w.FirstFailure()), LookAndDecide)
	}
	return nil
}

// regenerate makes attempts at a heal until one passes or the budget is spent.
func (w *Writer) regenerate(ctx context.Context) (err error) {
	w.emit(event.Event{Kind: event.HealingStarted, Verdict: w.verdict.Category})
	var a attempt
	var done bool
	if w.builtinGoesFirst() {
		if a, done, err = w.tryBuiltin(ctx, w.old.Code); done {
			return err
		}
	}
	if w.cfg.Model == nil {
		return w.builtinCannotHeal(ctx, a)
	}
	limit := w.cfg.Settings.HealingAttempts
	if a, done, err = w.tryModel(ctx, budget{w.file, w.use}, limit, func(attempt) bool { return false }); done {
		return err
	}
	failed := w.Fail(failure.ErrIncurable, fmt.Sprintf("the cached code failed, and no heal passed within healing_attempts (%d)", limit), w.old.Run.Err)
	failed.Then, failed.Next = w.hidden(w.lastFailure()), LookAndDecide
	return w.blame(ctx, failed, a, script.Result{})
}

func (w *Writer) builtinCannotHeal(ctx context.Context, a attempt) error {
	failed := advise(w.Fail(failure.ErrIncurable, "the cached code failed, and the built-in resolver could not heal it", w.old.Run.Err), LookAndDecide)
	if a.checkFailed && w.provesDefect(ctx, w.run) {
		failed = w.Fail(failure.ErrProductDefect, notAsSaid, w.old.Run.Err)
	}
	if !errors.Is(a.Err, errSameCode) {
		failed.Then = w.hidden(a.Err)
	}
	return failed
}
