package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
)

// heal finds new code for a step whose cached code failed.
func (e *Engine) heal(ctx context.Context, s *Step) error {
	if err := e.holdToOld(ctx, s); err != nil {
		return err
	}
	if isCodeError(s.run.Err) {
		e.judge(s, failure.Verdict{Category: failure.Fixable, Explanation: "the step's code is not valid"})
	} else if e.cfg.Model != nil {
		if err := e.classify(ctx, s); err != nil {
			return err
		}
	}
	return e.regenerate(ctx, s)
}

// holdToOld makes the gate treat new code as a heal of s.old. It fails the step
// if the old code's run is proof of a defect, before any model has a say.
func (e *Engine) holdToOld(ctx context.Context, s *Step) error {
	e.undoEffects(ctx, s)
	err := e.page.still(ctx, 0)
	if err == nil {
		s.gate = nil
		err = e.gateOf(s).Heal(ctx, *s.old)
	}
	if defect, ok := errors.AsType[*gate.Defect](err); ok {
		e.judge(s, failure.Verdict{Category: failure.ProductDefect, Explanation: defect.Reason})
		return e.defect(s, "the page is not as the sentence says", s.old.Run.Err)
	}
	if err != nil {
		return e.halt(ctx, s, err)
	}
	return nil
}

// regenerate makes attempts at a heal until one passes or the budget is spent.
func (e *Engine) regenerate(ctx context.Context, s *Step) error {
	e.emit(s, event.Event{Kind: event.HealingStarted, Verdict: s.verdict.Category})
	var a attempt
	if e.cfg.Model == nil || e.builtinFirst(s) && !s.redone {
		a = e.proposeBuiltin(ctx, s, s.prepared, s.old.Code)
		if a.Err == nil && sameCode(a.Code, s.old.Code) && !effect.MayMend(s.old.Run) {
			a.Err, a.checkFailed = errSameCode, s.req.Assertion
		}
		if err := e.tryBuiltin(ctx, s, &a); err != nil || a.Err == nil {
			return e.healedUnless(err, s, a)
		}
	}
	if e.cfg.Model == nil {
		return e.builtinCannotHeal(s, a)
	}
	for b := (budget{s.file, s.use}); e.spent[b] < e.cfg.Settings.HealingAttempts; {
		var err error
		if a, err = e.attemptFrom(ctx, s, b); err != nil || a.Err == nil {
			return e.healedUnless(err, s, a)
		}
	}
	reason := fmt.Sprintf("the cached code failed, and no heal passed within healing_attempts (%d)", e.cfg.Settings.HealingAttempts)
	failed := e.fail(s, failure.ErrIncurable, reason, s.old.Run.Err)
	failed.Then, failed.Next = e.hidden(s.lastFailure()), lookAndDecide
	return e.worsen(ctx, s, a, failed)
}

var errSameCode = errors.New("the built-in resolver reads the page the same way as the cached code")

func sameCode(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

func (e *Engine) builtinCannotHeal(s *Step, a attempt) error {
	failed := e.fail(s, failure.ErrIncurable, "the cached code failed, and the built-in resolver could not heal it", s.old.Run.Err)
	failed.Next = lookAndDecide
	if a.checkFailed {
		failed = e.defect(s, "the page is not as the sentence says", s.old.Run.Err)
	}
	if !errors.Is(a.Err, errSameCode) {
		failed.Then = e.hidden(a.Err)
	}
	return failed
}

// healedUnless accepts a heal, unless err ended the step. It is written only
// when the test has passed.
func (e *Engine) healedUnless(err error, s *Step, a attempt) error {
	if err == nil {
		e.accept(s, event.FromHeal)
		e.entries.heals = append(e.entries.heals, e.stage(s, a))
		e.announceHeal(s)
	}
	return err
}

func (e *Engine) announceHeal(s *Step) {
	before, after := e.shown(s, strings.TrimSpace(s.saved)+"\n"), e.shown(s, s.code)
	e.emit(s, event.Event{
		Kind: event.Healed, Source: s.source, Code: after, Diff: udiff.Unified("cached", "healed", before, after),
		Verdict: s.verdict.Category, Text: s.verdict.Explanation,
	})
}

// failStrictly ends a step whose cached code failed in strict mode. A model may
// be asked to explain, but changes nothing.
func (e *Engine) failStrictly(ctx context.Context, s *Step) error {
	var asking error
	if e.cfg.Settings.StrictClassify && e.cfg.Model != nil && !isCodeError(s.run.Err) {
		asking = e.askVerdict(ctx, s)
	}
	failed := e.fail(s, failure.ErrIncurable, "the cached code failed, and strict mode does not heal", s.run.Err)
	if s.req.Assertion && !isCodeError(s.run.Err) {
		failed.Kind, failed.Reason = failure.ErrProductDefect, "the page is not as the sentence says"
	}
	failed.Next = "Fix the product if it is wrong. If the page changed on purpose, run the test without strict mode and commit the healed step file."
	if asking != nil {
		failed.Then = errors.New(e.cfg.Hide.Redact(asking.Error()))
	}
	return failed
}
