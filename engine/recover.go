package engine

// This file holds what package groups needs of single steps.

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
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

// Rerun is one pass forward through the steps of a group, after a diagnosis.
type Rerun struct {
	engine  *Engine
	verdict failure.Verdict
	failed  *Step
	// acted says that a step has been redone, and repeats that none did anything new.
	acted, repeats bool
}

// Rerun begins a pass that follows the verdict on diagnosed and ends at failed.
func (e *Engine) Rerun(diagnosed, failed *Step) *Rerun {
	return &Rerun{engine: e, verdict: diagnosed.verdict, failed: failed, repeats: true}
}

// Redo renders s again and regenerates it through the gate, as a heal of the
// code in its trace. Again says that another diagnosis might help.
func (r *Rerun) Redo(ctx context.Context, s *Step) (again bool, err error) {
	e, started := r.engine, time.Now()
	if s == r.failed && s.req.Assertion && r.acted && r.repeats {
		return false, e.defect(s, "the check failed, and the group's recovery only did the same things a second time", s.firstFailure())
	}
	if s.old == nil && s.source != "" { // generated in this run
		s.old = &gate.Old{Code: s.code, Step: s.prepared, Run: s.run}
	}
	if s != r.failed {
		s.history = nil
	}
	was, traced, captured := s.file, s.run, s.captured
	if err := e.render(s); err != nil {
		return false, err
	}
	if s.file != was && s != r.failed {
		e.uses[was]--
	}
	s.redone, s.verdict, s.gate = true, r.verdict, nil
	delete(e.spent, budget{file: s.file})
	delete(e.spent, budget{s.file, s.use})
	novelty := gate.WatchNovelty(traced.Trace)
	s.watch = novelty.Watch
	defer func() { s.watch = nil }()
	if err = r.regenerate(ctx, s); err != nil {
		return s.steerable(err), err
	}
	r.acted = true
	r.repeats = r.repeats && !novelty.Seen() && maps.Equal(captured, s.captured)
	if s != r.failed {
		e.passed(s, time.Since(started))
	}
	return false, nil
}

func (r *Rerun) regenerate(ctx context.Context, s *Step) error {
	e := r.engine
	if s.old == nil {
		return r.generate(ctx, s)
	}
	if s.old.Stale = s.old.Stale || r.acted; s.old.Stale && s.req.Assertion {
		// The page has been worked on, so the old check gets the time that it would have had.
		env := e.env(s)
		env.Driver = e.page.live().Driver()
		e.execute(ctx, s, e.gateOf(s).Translate(*s.old), env)
		if s.run.Err != nil {
			if err := e.fault(ctx, s, s.run.Err); err != nil {
				return err
			}
		}
	}
	if err := e.holdToOld(ctx, s); err != nil {
		return err
	}
	return e.regenerate(ctx, s)
}

// generate writes the first code of the step that failed. It was reached by a
// recovery, so like a heal it is kept only by a passing test.
func (r *Rerun) generate(ctx context.Context, s *Step) error {
	e := r.engine
	e.emit(s, event.Event{Kind: event.GenerationStarted})
	for b := (budget{file: s.file}); e.spent[b] < e.cfg.Settings.GenerationAttempts; {
		a, err := e.attemptFrom(ctx, s, b)
		switch {
		case err != nil:
			return err
		case a.Err == nil:
			e.accept(s, event.Generated)
			e.entries.heals = append(e.entries.heals, e.stage(s, a))
			return nil
		case a.checkFailed:
			s.stopped = true // one more try is all that a failed check earns
			failed := e.fail(s, failure.ErrIncurable, "the check failed again after the group's recovery", a.Err)
			return e.worsen(ctx, s, a, failed)
		}
	}
	return e.outOfAttempts(s)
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
