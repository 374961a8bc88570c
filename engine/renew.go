package engine

// This file "renews" steps: it rewrites code that the built-in resolver wrote in file format v1, so that old files lose the faults
// of old versions. docs/internals/cache.md has the rules.

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/renewal"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// The reasons for keeping old code, which are written into its file. None contains text from the page.
const (
	keptUnresolved = "the built-in resolver no longer finds one way to write this step"
	keptOtherInput = "new code would not make the same inputs on the same elements"
	keptRefused    = "new code was not accepted"
	keptMayBeYours = "the code may not be the built-in resolver's alone"
)

// renews reports whether this run should rewrite the step. A file names only its last author, so when a model is set up, a file
// with several functions is left alone: one of them may be the model's.
func renews(t *task) bool {
	return !t.cfg.Settings.Strict && stepfile.Renewable(t.file.Entry) && (t.cfg.Model == nil || len(script.Uses(t.file.Entry.Code)) == 1)
}

// renewer rewrites a step. It works on twin, a second step for the same task, so that the original can still run its old code.
type renewer struct {
	original, twin *step
	oldCode        string // without its effects
	inputs         *renewal.Inputs
}

func newRenewer(ctx context.Context, s *step) *renewer {
	r := &renewer{original: s, twin: s.engine.stepFor(s.task), oldCode: effect.Plain(script.Function(s.file.Entry.Code, s.file.Use))}
	r.inputs = renewal.InputsOf(ctx, r.oldCode, s.env())
	r.twin.out.Notes = s.file.Notes()
	return r
}

// renewAction runs new code in place of the old, since an input must not be made twice.
// Done says that the step has passed, or has ended with err. Otherwise the page is untouched.
func renewAction(ctx context.Context, s *step) (done bool, err error) {
	if s.req.Assertion || !renews(&s.task) || s.page.live().AwaitAnswer(ctx) != nil {
		return false, nil
	}
	r := newRenewer(ctx, s)
	twin, out := r.twin, &r.twin.out
	if len(r.inputs.Left) == 0 || !r.inputs.AwaitFirst(ctx, twin.env()) {
		return false, nil
	}
	known := out.Notes.Answer
	twin.writer.gate().KeepTo(out.Notes.Targets)
	a, kept, err := r.attempt(ctx)
	switch {
	case err != nil:
		return true, twin.failure(ctx, err)
	case a.err != nil && !r.inputs.Spoilt && len(r.inputs.Made) == 0:
		r.keepOld(kept)
		return false, nil
	case r.inputs.Spoilt, out.Run.Err != nil && len(r.inputs.Left) == 0 && op.CauseOf(out.Run.Err) != op.Refused:
		return true, r.failUnlikeOld(failure.ErrIncurable, "the step's input did not have its effect, which its old code did not check", a.err)
	}
	oldActed, err := r.finishOld(ctx)
	switch {
	case err != nil:
		return true, err
	case a.err != nil:
		r.keepOld(kept)
	case oldActed:
		r.keepOld(keptOtherInput)
	default:
		out.Notes.Answer = cmp.Or(known, out.Notes.Answer) // a single run does not replace a known answer
		r.keepNew()
	}
	// From here on, the step looks as if it had replayed the code that its file will have.
	s.out, s.tie, s.page.AnswerIsNew = *out, twin.tie, known == ""
	s.out.HalfRun, s.file.Entry = nil, stepfile.Rewritten(s.file.Entry, s.file.Use, out.Code, out.Notes)
	s.writer.old = oldCodeOf(s.prepared, s.out)
	s.accept(event.FromCache)
	return true, nil
}

// finishOld lets the old code make the inputs that the new one has not, and reports whether there were any.
func (r *renewer) finishOld(ctx context.Context) (acted bool, err error) {
	t, out := &r.twin.task, &r.twin.out
	if len(r.inputs.Left) == 0 && out.Run.Err == nil {
		return false, nil
	}
	renewed, env := *out, t.env()
	env.Driver = r.inputs.Skipping(effect.Watch(t.page.live(), env))
	out.watchAnswer(t)
	if out.Result = judge.Execute(ctx, t.forJudge(&out.waits), judge.Program{Source: r.oldCode, Env: env}, out.Result); out.Run.Err == nil {
		_, out.Run.Err = out.noteAnswer(ctx, t)
	}
	if out.Code = r.oldCode; out.Run.Err != nil {
		if err = fault(ctx, t, out.Run.Err); err != nil {
			return true, r.twin.failure(ctx, err)
		}
		return true, r.failUnlikeOld(failure.ErrIncurable, "the step failed half way, while it was being written anew", out.Run.Err)
	}
	if acted = r.inputs.Resumed; !acted && renewed.Run.Err == nil {
		*out = renewed
	}
	return acted, nil
}

// renewCheck follows the passing replay of a step that makes no input: a check, a capture, or scrolling to an element.
func renewCheck(ctx context.Context, s *step) error {
	if !renews(&s.task) || len(gate.Sent(s.out.Run.Trace)) > 0 || s.engine.files.HasRenewal(s.file) {
		return nil
	}
	r := newRenewer(ctx, s)
	if len(r.inputs.Left) > 0 {
		return nil
	}
	defer s.page.ShowLive()
	a, kept, err := r.attempt(ctx)
	switch out := &r.twin.out; {
	case err != nil:
		return r.twin.failure(ctx, err)
	case a.checkFailed && !r.twin.writer.gate().Misread(ctx, out.Run):
		// Fail only if the old code still passes. If not, the page has changed since the replay, and a later run can try again.
		if s.page.ShowLive(); s.forJudge(&s.out.waits).Holds(ctx, s.out.Code, false) {
			return r.failUnlikeOld(failure.ErrProductDefect, "the check passes with its old code, but not as a person sees the page", a.err)
		}
	case a.err != nil:
		r.keepOld(kept)
	default:
		out.Notes.Answer = s.out.Notes.Answer // it was the old code that brought it about
		r.keepNew()
		if !maps.Equal(s.out.Captured, out.Captured) {
			s.warn("its old code captures %v, and its new code %v, which is used", s.cfg.Hide.ScrubValues(s.out.Captured), s.cfg.Hide.ScrubValues(out.Captured))
			s.out.Captured = out.Captured
			s.engine.Remember(out.Captured)
		}
	}
	return nil
}

// attempt resolves the sentence and runs the code through the gate. If a.err is set, kept is the reason to note.
func (r *renewer) attempt(ctx context.Context) (a attempt, kept string, err error) {
	t, w := &r.twin.task, r.twin.writer
	var ask func() (attempt, error)
	ask = func() (attempt, error) {
		// The page is known to be ready, apart from what an earlier part of the step brings up.
		wait := min(t.cfg.Settings.ActionTimeout, lenderTimeout)
		if len(w.parts.plain) > 0 {
			wait = t.cfg.Settings.ActionTimeout
		}
		resolved, err := w.resolve(ctx, t.prepared, "", wait)
		return attempt{code: strings.TrimSpace(resolved.Code) + "\n", err: err, by: stepfile.ByResolver, exactOnly: resolved.ExactOnly, next: ask}, nil
	}
	if a, _ = ask(); a.err == nil && mayBeEdited(t, r.oldCode, a.code) {
		a.err = errors.New(keptMayBeYours)
		return a, keptMayBeYours, nil
	}
	if a.err == nil {
		tester := w.tester()
		tester.restrict = r.inputs.Only
		a, err = tester.test(ctx, a)
	}
	w.out.Notes.ExactOnly = w.out.Notes.ExactOnly || a.exactOnly
	switch {
	case errors.Is(a.err, builtin.ErrUnreadable), errors.Is(a.err, builtin.ErrNoMatch):
		return a, keptUnresolved, err
	case op.CauseOf(a.err) == op.Refused:
		return a, keptOtherInput, err
	}
	return a, keptRefused, err
}

// mayBeEdited reports whether the old code may contain someone else's work: no digest proves otherwise, and it does more.
func mayBeEdited(t *task, oldCode, code string) bool {
	vouched := t.file.Entry.Notes(1).Digest != "" && len(script.Uses(t.file.Entry.Code)) == 1
	return !vouched && renewal.SaysMore(oldCode, t.prepared.Instruction+" "+t.sentence(), code)
}

func (r *renewer) keepNew() {
	r.twin.out.source = event.FromCache
	r.twin.engine.files.AddRenewal(r.twin.file, r.twin.version, "")
}

func (r *renewer) keepOld(why string) {
	r.original.engine.files.AddRenewal(r.original.file, r.original.version, why)
}

// failUnlikeOld ends a step that its old code would have passed.
func (r *renewer) failUnlikeOld(kind error, reason string, cause error) error {
	r.original.stopped, r.original.out.Code, r.original.out.Run = true, r.twin.out.Code, r.twin.out.Run
	return r.twin.describe(fail(kind, reason, cause).
		advise("Look at the page. The step's file is of format v1 and was not changed. To keep its code as it is, add to its header: // pinned: \"true\""))
}
