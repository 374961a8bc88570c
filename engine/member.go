package engine

// This file holds what package groups needs in order to run a step again.

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/engine/internal/adviser"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

// errForGroup is how a writer leaves a failure to the step's group.
var errForGroup = errors.New("the step's group recovers it")

// groupRecovers reports whether a failure is the group's to handle. The built-in
// resolver cannot diagnose, so under it a group's steps heal one by one.
func (w *writer) groupRecovers() bool {
	_, broken := w.task.page.live().Doubt()
	return w.task.req.Group != nil && w.task.cfg.Model != nil && !w.redone && !broken
}

// Member is a step of a group. Two are equal if they are the same step.
type Member struct{ s *step }

// Sentence returns the step as people read it.
func (m Member) Sentence() string { return m.s.sentence() }

// Assertion reports whether the step is a check.
func (m Member) Assertion() bool { return m.s.req.Assertion }

// Last returns the step's last run, and what that captured.
func (m Member) Last() (script.Result, map[string]string) { return m.s.out.Run, m.s.out.Captured }

// Gate returns the gate that judges the step's new code.
func (m Member) Gate() *gate.Gate { return m.s.writer.gate() }

// AnnouncePassed tells the hooks that the step passed.
func (m Member) AnnouncePassed(took time.Duration) { m.s.announcePassed(took) }

// Fail builds the error of the step, whose cause is its first failure.
func (m Member) Fail(kind error, reason string) *failure.StepError {
	return m.s.describe(fail(kind, reason, m.s.writer.firstFailure()))
}

// Proven fails the step on proof that the product is broken.
func (m Member) Proven(ctx context.Context, proof error) error {
	return m.s.failure(ctx, m.s.writer.proven(proof))
}

// Curable reports whether other code might get the step past its error.
func (m Member) Curable(err error) bool { return m.s.curable(err) }

// Stop marks the step's failure as one that no other code could mend.
func (m Member) Stop() { m.s.stopped = true }

// HoldToOld makes the gate treat new code as a heal of the old. It fails the step if the old code's run proves a defect.
func (m Member) HoldToOld(ctx context.Context) error {
	return m.s.failure(ctx, m.s.writer.holdToOld(ctx))
}

// Obey records a model's verdict, and fails the step unless new code may help.
func (m Member) Obey(ctx context.Context, v failure.Verdict) error {
	m.s.writer.setVerdict(v)
	return m.s.failure(ctx, failOnVerdict(v, m.s.writer.firstFailure()))
}

// Diagnose asks the model why the last of a group's steps failed. If the verdict is recoverable, from is the number of the first
// step to redo, counting from 1. It is 0 if the cause lies before the group.
func Diagnose(ctx context.Context, steps []Member) (verdict failure.Verdict, from int, err error) {
	s := steps[len(steps)-1].s
	v, err := currentView(ctx, &s.task)
	if err != nil {
		return verdict, 0, s.failure(ctx, err)
	}
	b := steps[0].s.writer.brief(v)
	b.Instruction, b.Goal = s.shownInstruction(), s.req.Group.Goal
	for _, m := range steps {
		b.Steps = append(b.Steps, traceOf(&m.s.task, m.s.out.Result))
	}
	if last := &b.Steps[len(steps)-1]; last.Error == "" {
		last.Error = adviser.ErrorText(s.cfg.Hide, s.writer.lastFailure()) // it ran green, or not at all
	}
	verdict, from, err = adviser.Diagnose(ctx, s.cfg.Model, b)
	return verdict, from, s.failure(ctx, err)
}

// Proof returns the defect that the cached check proved by seeing a wrong value, or nil.
func (m Member) Proof(ctx context.Context) *gate.Defect {
	if !m.Assertion() || m.s.writer.old == nil {
		return nil
	}
	return m.Gate().Contradicts(ctx, m.s.writer.old.Run)
}

// Reset renders the step again, which may give it another file, and renews its budget. Passed
// says that it had passed, and stale that the page has been worked on since it ran.
func (m Member) Reset(ctx context.Context, verdict failure.Verdict, passed, stale bool) error {
	s, w := m.s, m.s.writer
	if w.old == nil && s.out.source != "" { // generated in this run
		w.old = oldCodeOf(s.prepared, s.out)
	}
	w.undoEffects(ctx)
	if !w.redone {
		if w.firstRun = s.out.Run; s.out.source == event.FromCache {
			w.firstRun = w.old.Run
		}
	}
	was := s.file.Path
	if err := s.render(); err != nil {
		return s.failure(ctx, err)
	}
	s.file.Entry, _ = s.engine.files.Current(s.file)
	if passed {
		w.history = nil
		if s.file.Path != was {
			s.file.Shelf.Uses[was]--
		}
	}
	if w.old != nil && stale {
		w.old.Stale = true
	}
	w.parts.drop(&s.out)
	s.out.expecting, s.out.waits.Own = false, nil
	w.redone, w.verdict, w.lazyGate = true, verdict, nil
	w.gate().Follows(w.firstRun.Trace)
	delete(w.spent.attempts, budget{file: s.file.Path})
	delete(w.spent.attempts, budget{s.file.Path, s.file.Use})
	return nil
}

// CheckAgain runs the code of a check once more, if it has any. The error is for what ends the step.
func (m Member) CheckAgain(ctx context.Context) (ran bool, err error) {
	s, code := m.s, m.s.out.Code
	if !s.req.Assertion || code == "" {
		return false, nil
	}
	if s.writer.old != nil {
		code = m.Gate().Translate(s.writer.old.Old).Code
	}
	s.out.Result = judge.Run(ctx, s.forJudge(&s.out.waits), judge.Program{Source: code, Env: s.env()}, s.out.Result)
	if s.out.Run.Err != nil {
		err = fault(ctx, &s.task, s.out.Run.Err)
	}
	return true, s.failure(ctx, err)
}

// Redo writes the step again, as a heal of the code that it had; a person's code only runs again.
func (m Member) Redo(ctx context.Context) error {
	s := m.s
	if !s.file.ByHand() {
		return s.write(ctx, s.writer.rewrite)
	}
	passed, err := s.replay(ctx)
	if !passed && err == nil {
		err = failByHand(s.file, s.writer.kindOfFailure(ctx), s.out.Run.Err)
	}
	return s.failure(ctx, err)
}

// rewrite returns new code for a step in a group's recovery.
func (w *writer) rewrite(ctx context.Context) (attempt, error) {
	if w.old != nil {
		if err := w.holdToOld(ctx); err != nil {
			return attempt{}, err
		}
		return w.regenerate(ctx)
	}
	w.task.emit(event.Event{Kind: event.GenerationStarted})
	failedCheck := slices.IndexFunc(w.history, func(a attempt) bool { return a.checkFailed })
	if failedCheck >= 0 {
		w.gate().Retry(w.history[failedCheck].code, w.firstRun)
	}
	lastTry := func(a attempt) bool { return a.checkFailed || failedCheck >= 0 } // one more is all that a failed check earns
	a, done, err := w.generateUntil(ctx, lastTry)
	switch {
	case done:
		return a, err
	case !lastTry(a):
		return a, w.outOfAttempts()
	}
	return a, w.blame(ctx, fail(failure.ErrIncurable, "the check failed again after the group's recovery", a.err).forGood(), a, w.firstRun)
}
