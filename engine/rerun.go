package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Rerun is one pass forward through the steps of a group, after a diagnosis.
type Rerun struct {
	engine  *Engine
	verdict failure.Verdict
	failed  *Step
	// acted says that an earlier step has been redone, and novel that a redone
	// step did or captured something that its traced code had not.
	acted, novel bool
	// proof is how the failed check saw a wrong value, if it did. Then only that
	// same check can show that the recovery has worked.
	proof *gate.Defect
	// invented is what redone steps typed that neither their sentences nor their traces had.
	invented []script.Call
}

// Rerun begins a pass that follows the verdict on diagnosed and ends at failed.
func (e *Engine) Rerun(diagnosed, failed *Step) *Rerun {
	return &Rerun{engine: e, verdict: diagnosed.verdict, failed: failed}
}

// Redo renders s again and regenerates it through the gate, as a heal of the
// code in its trace. Again says that another diagnosis might help.
func (r *Rerun) Redo(ctx context.Context, s *Step) (again bool, err error) {
	e, started, captured := r.engine, time.Now(), s.captured
	if f := r.failed; !r.acted && f.req.Assertion && f.old != nil {
		r.proof, _ = errors.AsType[*gate.Defect](e.gateOf(f).Contradicts(ctx, f.old.Run))
	}
	if err := r.reset(ctx, s); err != nil {
		return false, err
	}
	novelty := gate.WatchNovelty(s.traced)
	s.watch = novelty.Watch
	defer func() { s.watch = nil }()

	if s.req.Assertion && r.acted && s.code != "" {
		if err := r.checkAgain(ctx, s); err != nil {
			return false, err
		}
	}
	if handWritten(s.entry, s.use) {
		if !e.replay(ctx, s, s.entry.Code) {
			return false, cmp.Or(e.fault(ctx, s, s.run.Err), e.failByHand(ctx, s))
		}
	} else if s.old == nil {
		err = r.generate(ctx, s)
	} else if err = e.holdToOld(ctx, s); err == nil {
		err = e.regenerate(ctx, s)
	}
	if failed, ok := errors.AsType[*failure.StepError](err); ok && s != r.failed && errors.Is(failed.Kind, failure.ErrProductDefect) {
		// It held when the group first ran, so the recovery may be what changed it.
		failed.Kind, failed.Reason, failed.Next = failure.ErrIncurable, "the check held before the recovery, and does not now", lookAndDecide
		failed.Then = errors.New(failed.Verdict.Explanation)
		return false, failed
	}
	if err != nil {
		return s.steerable(err), err
	}
	r.novel = r.novel || novelty.Seen() || !maps.Equal(captured, s.captured)
	if s != r.failed {
		r.acted, r.invented = true, append(r.invented, e.gateOf(s).Invented(s.traced, s.run.Trace)...)
		e.passed(s, time.Since(started))
	} else if !s.req.Assertion && r.onlyRepeats() {
		return false, r.repeated(s)
	}
	return false, nil
}

// reset gives s the address of a fresh render, and a fresh budget.
func (r *Rerun) reset(ctx context.Context, s *Step) error {
	e, was := r.engine, s.file
	if s.old == nil && s.source != "" { // generated in this run
		s.old, s.saved = &gate.Old{Code: effect.Plain(s.code), Step: s.prepared, Run: s.run}, s.code
	}
	e.undoEffects(ctx, s)
	if !s.redone {
		s.traced = s.run.Trace
		if s.source == event.FromCache {
			s.traced = s.old.Run.Trace
		}
	}
	if err := e.render(s); err != nil {
		return err
	}
	s.entry, _ = e.current(s)
	if s != r.failed {
		s.history = nil
		if s.file != was {
			e.uses[was]--
		}
	}
	if s.old != nil && r.acted {
		s.old.Stale = true
	}
	s.redone, s.verdict, s.gate = true, r.verdict, nil
	delete(e.spent, budget{file: s.file})
	delete(e.spent, budget{s.file, s.use})
	return nil
}

// checkAgain gives a traced check the time that it would have had after the
// steps just redone, before the gate looks at what it sees.
func (r *Rerun) checkAgain(ctx context.Context, s *Step) error {
	e, code := r.engine, s.code
	if s.old != nil {
		code = e.gateOf(s).Translate(*s.old)
	}
	env := e.env(s)
	env.Driver = e.driver(s)
	if e.execute(ctx, s, code, env); s.run.Err != nil {
		if err := e.fault(ctx, s, s.run.Err); err != nil || s != r.failed || r.proof == nil {
			return err
		}
		e.judge(s, failure.Verdict{Category: failure.ProductDefect, Explanation: r.proof.Reason})
		return e.defect(s, "the page is not as the sentence says", s.old.Run.Err)
	}
	switch {
	case s != r.failed:
	case r.onlyRepeats():
		return r.repeated(s)
	case e.gateOf(s).ReadsBack(ctx, s.run, r.invented):
		return e.defect(s, "the check passes only because the recovery typed in what it expects", s.firstFailure())
	}
	return nil
}

func (r *Rerun) onlyRepeats() bool { return r.acted && !r.novel }

func (r *Rerun) repeated(s *Step) error {
	return r.engine.defect(s, "the step passes only after the group has done the same things a second time", s.firstFailure())
}

// generate writes the first code of the step that failed. It was reached by a
// recovery, so like a heal it is kept only by a passing test.
func (r *Rerun) generate(ctx context.Context, s *Step) error {
	e := r.engine
	e.emit(s, event.Event{Kind: event.GenerationStarted})
	first := slices.IndexFunc(s.history, func(a attempt) bool { return a.checkFailed })
	firstRun := script.Result{Trace: s.traced}
	if first >= 0 {
		e.gateOf(s).Retry(s.history[first].Code, firstRun)
	}
	for b := (budget{file: s.file}); e.spent[b] < e.cfg.Settings.GenerationAttempts; {
		a, err := e.attemptFrom(ctx, s, b)
		switch {
		case err != nil:
			return err
		case a.Err == nil:
			e.accept(s, event.Generated)
			e.entries.heals = append(e.entries.heals, e.stage(s, a))
			return nil
		case a.checkFailed || first >= 0:
			s.stopped = true // one more try is all that a failed check earns
			failed := e.fail(s, failure.ErrIncurable, "the check failed again after the group's recovery", a.Err)
			return e.worsenEither(ctx, s, a, firstRun, failed)
		}
	}
	return e.outOfAttempts(s)
}
