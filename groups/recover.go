package groups

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

func (g *Group) recover(ctx context.Context, failed engine.Member) error {
	steps := append(slices.Clone(g.steps), failed)
	at := len(steps) - 1 // the step that is failing now
	var err error
	for again := true; again && g.used < g.cycles; {
		g.used++
		p := &pass{failed: failed}
		var from int
		if p.verdict, from, err = diagnose(ctx, steps[:at+1]); err != nil {
			break
		}
		for at = from; at < len(steps); at++ {
			if again, err = p.redo(ctx, steps[at]); err != nil {
				break
			}
		}
		if err == nil {
			return nil
		}
	}
	return g.giveUp(ctx, failed, steps[at], err)
}

// diagnose returns the index of the first step to redo, or the failure of the last step.
func diagnose(ctx context.Context, steps []engine.Member) (failure.Verdict, int, error) {
	last := steps[len(steps)-1]
	verdict, from, err := engine.Diagnose(ctx, steps)
	if verdict.Category == failure.Recoverable && from == 0 {
		verdict.Category, verdict.Explanation = failure.Incurable, "the cause lies before the group. "+verdict.Explanation
	}
	if err == nil && verdict.Category != failure.Recoverable && last.Assertion() {
		err = last.HoldToOld(ctx) // proof of a defect outranks the model's opinion
	}
	if err == nil {
		err = last.Obey(ctx, verdict)
	}
	return verdict, from - 1, err
}

// giveUp returns the failure of the step s. Its last recovery stopped at the step at, with the error last.
func (g *Group) giveUp(ctx context.Context, s, at engine.Member, last error) error {
	stop, stopped := errors.AsType[*failure.StepError](last)
	if stopped && at == s {
		return stop
	}
	if !stopped {
		if err := s.HoldToOld(ctx); err != nil {
			return err
		}
	}
	own := s.Fail(failure.ErrIncurable, fmt.Sprintf("the group has used its healing_attempts (%d)", g.cycles))
	own.Next = engine.LookAndDecide
	if stopped {
		own.Kind, own.Next, own.Then = stop.Kind, stop.Next, errors.Join(stop.Cause, stop.Then)
		own.Reason = fmt.Sprintf("the group's recovery stopped at %q: %s", at.Sentence(), stop.Reason)
		if !at.Curable(stop) {
			s.Stop()
		}
	}
	return own
}

// pass is one attempt to redo a group's steps in order, after a diagnosis.
type pass struct {
	verdict failure.Verdict
	failed  engine.Member
	// acted says that an earlier step has been redone, and novel that a redone
	// step did or captured something that its first run had not.
	acted, novel bool
	// proof is how the failed check saw a wrong value, if it did. Then only that
	// same check can show that the recovery has worked.
	proof *gate.Defect
	// invented is what redone steps typed that neither their sentences nor their first runs had.
	invented []script.Call
}

// redo renders s again and regenerates it. Again says that another diagnosis might help.
func (p *pass) redo(ctx context.Context, s engine.Member) (again bool, err error) {
	started := time.Now()
	_, captured := s.Last()
	if !p.acted {
		p.proof = p.failed.Proof(ctx)
	}
	if err = s.Reset(ctx, p.verdict, s != p.failed, p.acted); err == nil && p.acted {
		err = p.checkAgain(ctx, s)
	}
	if err != nil {
		return false, err
	}
	err = s.Redo(ctx)
	if failed, ok := errors.AsType[*failure.StepError](err); ok && s != p.failed && errors.Is(failed.Kind, failure.ErrProductDefect) {
		// It held when the group first ran, so the recovery may be what changed it.
		failed.Kind, failed.Reason, failed.Next = failure.ErrIncurable, "the check held before the recovery, and does not now", engine.LookAndDecide
		failed.Then = errors.New(failed.Verdict.Explanation)
		return false, failed
	}
	if err != nil {
		return s.Curable(err), err
	}
	run, nowCaptured := s.Last()
	p.novel = p.novel || s.Gate().Novel(run) || !maps.Equal(captured, nowCaptured)
	if s != p.failed {
		p.acted, p.invented = true, append(p.invented, s.Gate().Invented(run)...)
		s.AnnouncePassed(time.Since(started))
	} else if !s.Assertion() && p.acted && !p.novel {
		return false, onlyRepeated(s)
	}
	return false, nil
}

// checkAgain reruns a check's old code after the steps just redone, so that it has waited as usual before the gate judges it.
func (p *pass) checkAgain(ctx context.Context, s engine.Member) error {
	ran, err := s.CheckAgain(ctx)
	switch run, _ := s.Last(); {
	case err != nil || !ran || s != p.failed:
		return err
	case run.Err != nil && p.proof != nil:
		return s.Proven(ctx, p.proof)
	case run.Err != nil:
	case !p.novel:
		return onlyRepeated(s)
	case s.Gate().ReadsBack(ctx, run, p.invented):
		return s.Fail(failure.ErrProductDefect, "the check passes only because the recovery typed in what it expects")
	}
	return nil
}

func onlyRepeated(s engine.Member) error {
	return s.Fail(failure.ErrProductDefect, "the step passes only after the group has done the same things a second time")
}
