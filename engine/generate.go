package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

// generate writes the first code of a step.
func (e *Engine) generate(ctx context.Context, s *Step) error {
	e.emit(s, event.Event{Kind: event.GenerationStarted})
	var a attempt
	if e.cfg.Model == nil || e.builtinFirst(s) {
		a = e.proposeBuiltin(ctx, s, s.prepared, "")
		if err := e.tryBuiltin(ctx, s, &a); err != nil || a.Err == nil {
			return e.keepUnless(err, s, a)
		}
		if e.cfg.Model == nil {
			return e.builtinFailed(s, a)
		}
	}
	b := budget{file: s.file}
	for !a.checkFailed && e.spent[b] < e.cfg.Settings.GenerationAttempts {
		var err error
		if a, err = e.attemptFrom(ctx, s, b); err != nil || a.Err == nil {
			return e.keepUnless(err, s, a)
		}
	}
	if a.checkFailed {
		s.gate.Retry(a.Code, s.run)
	}
	switch {
	case e.recovers(s) && len(s.history) > 0:
		return s.req.Group.Recover(ctx, s)
	case a.checkFailed:
		return e.recheck(ctx, s, b)
	default:
		return e.outOfAttempts(s)
	}
}

// recheck handles a first check that failed. Trying until something passes would
// end in a check that passes anything, so the failure is classified at once, and
// earns one more try at most.
func (e *Engine) recheck(ctx context.Context, s *Step, b budget) error {
	first, firstRun := s.lastFailure(), s.run
	if err := e.classify(ctx, s); err != nil {
		return err
	}
	if e.spent[b] >= e.cfg.Settings.GenerationAttempts {
		return e.outOfAttempts(s)
	}
	a, err := e.attemptFrom(ctx, s, b)
	if err != nil || a.Err == nil {
		return e.keepUnless(err, s, a)
	}
	failed := e.fail(s, failure.ErrIncurable, "the check failed, and so did the one more try that it earned", first)
	failed.Then, failed.Next = e.hidden(a.Err), "Look at the page. If it is right, say in the sentence which element holds what."
	return e.worsenEither(ctx, s, a, firstRun, failed)
}

// worsenEither is worsen after the one more try. If that was refused or did not
// run, what the first check saw still stands.
func (e *Engine) worsenEither(ctx context.Context, s *Step, a attempt, first script.Result, failed *failure.StepError) error {
	if !a.checkFailed {
		a.checkFailed, s.run = true, first
	}
	return e.worsen(ctx, s, a, failed)
}

// worsen makes a failure a product defect if its last attempt shows it to be one.
func (e *Engine) worsen(ctx context.Context, s *Step, a attempt, failed *failure.StepError) error {
	if _, ok := errors.AsType[*gate.Defect](s.gate.Contradicts(ctx, s.run)); ok && a.checkFailed {
		failed.Kind, failed.Next = failure.ErrProductDefect, fixTheProduct
	}
	return failed
}

func (e *Engine) builtinFirst(s *Step) bool {
	return e.cfg.Settings.BuiltinFirst && builtin.Readable(s.prepared, s.req.Assertion) == nil
}

// tryBuiltin is try for the resolver, which may have no candidate to offer.
func (e *Engine) tryBuiltin(ctx context.Context, s *Step, a *attempt) error {
	if a.Err != nil {
		return e.fault(ctx, s, a.Err)
	}
	return e.try(ctx, s, a)
}

func (e *Engine) builtinFailed(s *Step, a attempt) error {
	if a.checkFailed { // the resolver never guesses, so its check is the sentence's
		return e.defect(s, "the page is not as the sentence says", a.Err)
	}
	return e.fail(s, failure.ErrIncurable, "the built-in resolver could not carry out the step", a.Err)
}

func (e *Engine) outOfAttempts(s *Step) error {
	reason := fmt.Sprintf("no code passed within generation_attempts (%d)", e.cfg.Settings.GenerationAttempts)
	failed := e.fail(s, failure.ErrIncurable, reason, s.lastFailure())
	failed.Next = "Name the element and the value in the sentence, split it into smaller steps, or steer it with PRETTYPLAY_INTERACTIVE=true."
	return failed
}

// keepUnless accepts a first generation and saves it at once, unless err ended the step.
func (e *Engine) keepUnless(err error, s *Step, a attempt) error {
	if err == nil {
		e.accept(s, event.Generated)
		e.save(e.stage(s, a))
	}
	return err
}
