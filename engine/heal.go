package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/renderer"
)

// oldCode is a step's previous code and its run, with which a heal is compared. The gate and the model are given Old. Once plain
// is set, Old no longer has the statements that package effect added.
type oldCode struct {
	gate.Old
	saved string // the code as its file has it
	plain bool
	lost  *effect.Failure // the effect that did not show
}

func oldCodeOf(prepared renderer.Prepared, out outcome) *oldCode {
	return &oldCode{Old: gate.Old{Code: out.Code, Step: prepared, Run: out.Run, Targets: out.Notes.Targets}, saved: out.Code}
}

// heal returns new code for a step whose cached code failed.
func (w *writer) heal(ctx context.Context) (a attempt, err error) {
	if err = w.refuseToHeal(ctx); err != nil {
		return a, err
	}
	invalid := judge.IsCodeError(w.out.Run.Err)
	if w.groupRecovers() && !invalid {
		return a, errForGroup
	}
	switch err = w.holdToOld(ctx); {
	case err != nil:
	case invalid:
		w.setVerdict(failure.Verdict{Category: failure.Fixable, Explanation: "the step's code is not valid"})
	case w.task.cfg.Model != nil:
		err = w.classifyOrFail(ctx)
	}
	if err != nil {
		return a, err
	}
	return w.regenerate(ctx)
}

// refuseToHeal returns the step's failure if its cached code may not be replaced.
func (w *writer) refuseToHeal(ctx context.Context) error {
	t, cause := w.task, w.out.Run.Err
	checkFailed := t.req.Assertion && !judge.IsCodeError(cause)
	switch doubt, broken := t.page.live().Doubt(); {
	case t.cfg.Settings.Strict:
		failed := fail(failure.ErrIncurable, "the cached code failed, and strict mode does not heal", cause)
		if checkFailed {
			failed.Kind, failed.Reason = failure.ErrProductDefect, notAsSaid
		}
		if why := op.CauseOf(cause); checkFailed && (why == op.NotFound || why == op.Ambiguous) {
			failed.Reason = "the check has lost its element, and strict mode does not look whether only the markup has changed"
		}
		if t.cfg.Settings.StrictClassify && t.cfg.Model != nil && !judge.IsCodeError(cause) { // a model may explain, but changes nothing
			if err := w.classify(ctx); err != nil {
				failed.Then = errors.New(t.cfg.Hide.Redact(err.Error()))
			}
		}
		return failed.advise("Fix the product. If it changed on purpose, run without strict mode, which heals the step or says what to reword.")
	case t.file.ByHand():
		return failByHand(t.file, w.kindOfFailure(ctx), cause)
	case judge.ComparesPictures(w.out.Code):
		failed := fail(failure.ErrIncurable, "the cached code failed, and a step that compares pictures is not healed", cause)
		if checkFailed {
			failed.Kind = failure.ErrProductDefect
		}
		return failed.advise("Fix the product. If it changed on purpose, delete the step's file: the new code is held to the same baseline.").forGood()
	case broken:
		failed := fail(failure.ErrProductDefect, "the step failed after a broken answer, so it is not healed", cause)
		failed.Likely = doubt
		return failed.forGood()
	case t.file.LacksFingerprints():
		return fail(w.kindOfFailure(ctx), "the cached code failed, and is not healed since its file has no fingerprints yet", cause).
			advise("Fix the product. If it changed on purpose, delete the step's file.").forGood()
	}
	return nil
}

// kindOfFailure is a product defect if the last run was a check that saw a wrong value.
func (w *writer) kindOfFailure(ctx context.Context) error {
	if w.task.req.Assertion && w.gate().Contradicts(ctx, w.out.Run) != nil {
		return failure.ErrProductDefect
	}
	return failure.ErrIncurable
}

// holdToOld makes the gate treat new code as a heal of the old, if there is any. It
// fails the step if the old code's run is proof of a defect, before any model has a say.
func (w *writer) holdToOld(ctx context.Context) error {
	if w.old == nil {
		return nil
	}
	w.undoEffects(ctx)
	err := w.gate().Heal(ctx, w.old.Old)
	if defect, ok := errors.AsType[*gate.Defect](err); ok {
		return w.proven(defect)
	}
	return err
}

// undoEffects removes from the old code the statements that package effect added, and from its run the calls that they made.
func (w *writer) undoEffects(ctx context.Context) {
	if w.old == nil || w.old.plain {
		return
	}
	w.old.Code, w.old.plain = effect.Plain(w.old.saved), true
	if w.out.source == event.FromCache {
		env := w.task.env()
		env.Use = w.task.file.Use
		w.old.Run, w.old.lost = effect.Undo(ctx, w.task.file.Source(), w.old.Run, env)
	}
}

// proven fails the step on proof that the product is broken.
func (w *writer) proven(proof error) error {
	w.setVerdict(failure.Verdict{Category: failure.ProductDefect, Explanation: proof.Error()})
	return fail(failure.ErrProductDefect, notAsSaid, w.firstFailure())
}

func (w *writer) setVerdict(v failure.Verdict) {
	v.Explanation, v.Recommendation = w.task.cfg.Hide.Scrub(v.Explanation), w.task.cfg.Hide.Scrub(v.Recommendation)
	w.verdict = v
	w.task.emit(event.Event{Kind: event.StepVerdict, Verdict: v.Category, Text: v.Explanation})
}

// classifyOrFail asks the model why the last run failed, and fails the step unless new code may help.
func (w *writer) classifyOrFail(ctx context.Context) error {
	if err := w.classify(ctx); err != nil {
		return err
	}
	return failOnVerdict(w.verdict, w.firstFailure())
}

// regenerate makes attempts at a heal until one passes or the budget is spent.
func (w *writer) regenerate(ctx context.Context) (a attempt, err error) {
	t, done := w.task, false
	t.emit(event.Event{Kind: event.HealingStarted, Verdict: w.verdict.Category})
	if w.builtinGoesFirst() {
		if a, done, err = w.tryBuiltin(ctx, w.old.Code); done {
			return a, err
		}
	}
	if t.cfg.Model == nil {
		failed := fail(failure.ErrIncurable, "the cached code failed, and the built-in resolver could not heal it", w.old.Run.Err).advise(LookAndDecide)
		if a.checkFailed && provesDefect(ctx, w.forJudge(), w.gate(), w.out.Run) {
			failed = fail(failure.ErrProductDefect, notAsSaid, w.old.Run.Err)
		}
		if !errors.Is(a.err, errSameCode) {
			failed.Then = a.err
		}
		return a, failed
	}
	limit := t.cfg.Settings.HealingAttempts
	if a, done, err = w.tryModel(ctx, budget{t.file.Path, t.file.Use}, limit, func(attempt) bool { return false }); done {
		return a, err
	}
	failed := fail(failure.ErrIncurable, fmt.Sprintf("the cached code failed, and no heal passed within healing_attempts (%d)", limit), w.old.Run.Err)
	failed.Then, failed.Next = w.lastFailure(), LookAndDecide
	return a, w.blame(ctx, failed, a, script.Result{})
}
