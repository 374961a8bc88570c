package engine

// This file holds the diagnosis that package groups asks for.

import (
	"context"
	"errors"
	"fmt"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/llm"
)

// recovers reports whether a failure of s is its group's to handle. The built-in
// resolver cannot diagnose, so under it a group's steps heal one by one.
func (e *Engine) recovers(s *Step) bool {
	return s.req.Group != nil && e.cfg.Model != nil && !s.redone
}

// Diagnose asks why the last of a group's steps failed. It returns the index of
// the first step to redo, or the failure of the last step.
func (e *Engine) Diagnose(ctx context.Context, steps []*Step) (int, error) {
	s := steps[len(steps)-1]
	cause := s.firstFailure()
	v, err := e.view(ctx, s)
	if err != nil {
		return 0, e.halt(ctx, s, err)
	}
	data := e.promptData(steps[0], v)
	data.Instruction, data.Goal = s.prepared.Instruction, s.req.Group.Goal
	for _, step := range steps {
		data.Steps = append(data.Steps, e.traceOf(step))
	}
	if last := &data.Steps[len(steps)-1]; last.Error == "" {
		last.Error = e.errorText(s.lastFailure()) // it ran green, or not at all
	}
	var d struct {
		failure.Verdict
		FromStep *int `json:"from_step"`
	}
	err = e.askJSON(ctx, llm.Diagnose, data, &d, "category")
	if err != nil && !errors.Is(err, model.ErrBadReply) {
		return 0, e.halt(ctx, s, err)
	}
	verdict := understood(d.Verdict, err, failure.Recoverable)
	switch {
	case verdict.Category != failure.Recoverable:
	case d.FromStep == nil || *d.FromStep < 0 || *d.FromStep > len(steps):
		verdict = understood(verdict, errors.New("from_step names no step of the group"))
	case *d.FromStep == 0:
		verdict.Category, verdict.Explanation = failure.Incurable, "the cause lies before the group. "+verdict.Explanation
	}
	if verdict.Category != failure.Recoverable && s.old != nil && s.req.Assertion {
		if err := e.holdToOld(ctx, s); err != nil {
			return 0, err // proof of a defect outranks the model's opinion
		}
	}
	e.judge(s, verdict)
	if err := e.obey(s, cause); err != nil {
		return 0, err
	}
	return *d.FromStep - 1, nil
}

// GiveUp returns the failure of the step that a group could not recover, with
// what stopped the last cycle.
func (e *Engine) GiveUp(ctx context.Context, s, at *Step, last error) error {
	failed, ok := errors.AsType[*failure.StepError](last)
	if ok && at == s {
		return failed
	}
	if !ok && s.old != nil {
		if err := e.holdToOld(ctx, s); err != nil {
			return err
		}
	}
	reason := fmt.Sprintf("the group has used its healing_attempts (%d)", e.cfg.Settings.HealingAttempts)
	own := e.fail(s, failure.ErrIncurable, reason, s.firstFailure())
	own.Next = lookAndDecide
	if ok {
		own.Kind, own.Next, s.stopped = failed.Kind, failed.Next, at.stopped
		own.Reason = fmt.Sprintf("the group's recovery stopped at %q: %s", at.sentence(), failed.Reason)
		own.Then = errors.Join(failed.Cause, failed.Then)
	}
	return own
}
