package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/prettyplay/prettyplay/engine/internal/adviser"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// tester decides whether one candidate may become a step's code. It does not know what was tried before, or what comes next.
type tester struct {
	task  *task
	out   *outcome // where each run is left
	parts *parts
	gate  func() *gate.Gate
	// old is the code that the candidate replaces, if any. Redone marks a step in a group's recovery.
	old    *oldCode
	redone bool
	// review is asked last about a model's code, with the page that it was written for.
	review func(ctx context.Context, before adviser.View) error
	// restrict, if set, has the last word on what a candidate sends to the page.
	restrict func(op.Driver) op.Driver
}

// test runs a candidate on the live page, in rounds if it is a part, and puts it through the gate.
// It returns the attempt, with its err set if it failed. The error is for what ends the step.
func (x tester) test(ctx context.Context, a attempt) (_ attempt, err error) {
	for a.err == nil && err == nil {
		if !a.asIs {
			a.code = effect.Unmarked(a.code)
		}
		a.more = !x.task.req.Assertion && a.next != nil && script.IsPart(a.code)
		if !a.more && !a.asIs {
			a.code = script.Unmarked(a.code)
		}
		if a.err = x.admit(a); a.err != nil {
			break
		}
		if err = x.run(ctx, &a); err != nil || a.err != nil || !a.more {
			break
		}
		exactOnly := a.exactOnly
		a, err = a.next()
		a.exactOnly = a.exactOnly || exactOnly
	}
	return a, err
}

func (x tester) run(ctx context.Context, a *attempt) (err error) {
	t, out := x.task, x.out
	t.page.live().FindCredentials(ctx) // so that none is written into the step's file
	env := t.env()
	if len(x.parts.plain) == 0 {
		x.parts.driver = env.Driver
	}
	if a.lender != nil && !a.asIs {
		env.Settings.ActionTimeout = min(env.Settings.ActionTimeout, lenderTimeout)
	}
	env.Driver = x.parts.driver
	watcher := effect.Watch(t.page.live(), env)
	if !a.asIs {
		env.Driver = watcher
	}
	env.Driver, out.Code = x.gate().Guard(ctx, env.Driver), a.code
	if x.restrict != nil {
		env.Driver = x.restrict(env.Driver)
	}
	if !t.req.Assertion {
		out.watchAnswer(t)
	}
	noted := out.Notes
	defer func() {
		if a.err != nil {
			out.Notes = noted
			t.page.ShowLive()
		}
	}()
	out.Result = judge.Run(ctx, t.forJudge(&out.waits), judge.Program{Source: a.code, Env: env, New: true, Part: a.more}, out.Result)
	if a.err = out.Run.Err; a.err != nil {
		cause := op.CauseOf(a.err)
		a.checkFailed = t.req.Assertion && !judge.IsCodeError(a.err) && cause != op.Ambiguous && cause != op.Refused
		if len(gate.Sent(out.Run.Trace)) > 0 {
			x.parts.drop(out)
		}
		return fault(ctx, t, a.err)
	}
	saved, err := x.toSave(ctx, a, watcher)
	if err == nil && !a.more {
		err = x.approve(ctx, a, saved)
	}
	if _, refused := errors.AsType[*gate.Refusal](err); refused {
		out.HalfRun = append(out.HalfRun, gate.Sent(out.Run.Trace)...)
		x.parts.drop(out)
		a.err, err = err, nil
		if ill := t.page.live().Health(ctx); errors.Is(ill, failure.ErrBrowser) { // the gate could not look
			err = ill
		}
	}
	return err
}

// toSave returns the code to save for a candidate that has run. After the last of
// several parts, that and the candidate are the whole step.
func (x tester) toSave(ctx context.Context, a *attempt, watcher *effect.Watcher) (saved string, err error) {
	if a.asIs {
		return a.code, nil
	}
	if saved, err = x.withEffects(ctx, a, watcher); err != nil || !a.more && len(x.parts.plain) == 0 {
		return saved, err
	}
	if x.parts.add(*a, saved, x.out.Run); a.more {
		return saved, nil
	}
	return x.joinParts(ctx, a)
}

// withEffects returns the code to save for a candidate that has passed: each input
// becomes the word that also checks its effect. Its error is a [*gate.Refusal].
func (x tester) withEffects(ctx context.Context, a *attempt, watcher *effect.Watcher) (string, error) {
	if x.old != nil {
		watcher.Replaces = x.old.saved
	}
	code, err := watcher.Write(ctx, a.code, x.out.Run)
	switch {
	case err != nil || x.old == nil || x.redone || a.more:
	case x.old.lost != nil:
		err = watcher.Mends(x.old.lost)
	case a.by == stepfile.ByResolver && watcher.SameWays(code):
		err = errSameCode
	}
	if err != nil {
		return "", &gate.Refusal{Reason: err.Error()}
	}
	return code, nil
}

// approve puts a whole step that ran green before the gate and the review, and takes its notes.
func (x tester) approve(ctx context.Context, a *attempt, saved string) (err error) {
	var found answer.Answer
	if !x.task.req.Assertion {
		found, err = x.out.noteAnswer(ctx, x.task)
	}
	if err == nil {
		err = x.gate().Judge(ctx, a.code, x.out.Run, x.out.HalfRun...)
	}
	if err == nil {
		err = x.sameAnswer(found)
	}
	if err == nil && a.by != stepfile.ByResolver && a.lender == nil && x.task.cfg.Model != nil && x.task.cfg.Settings.GenerationApprove {
		err = x.review(ctx, a.view)
	}
	if err != nil {
		return err
	}
	x.out.Code, x.out.Notes.Targets = saved, x.gate().Targets()
	return nil
}

// sameAnswer refuses a heal that worked a renamed control, unless the app answered as it did for the old one. If the old answer is
// empty or unknown it proves nothing, and the two controls must share a link target, field name, test id or id.
func (x tester) sameAnswer(found answer.Answer) error {
	was, now, sameHandle := x.gate().Renamed()
	old := x.out.expected
	if was == "" || x.redone || sameHandle && (!old.Known() || old.Empty()) || old.Known() && !old.Empty() && old.Same(found) {
		return nil
	}
	return &gate.Refusal{Reason: fmt.Sprintf("'%s' has other words than '%s', and the app's answer does not show it to be the same control\nbefore: %s\nnow:    %s",
		now, was, cmp.Or(old.String(), "not known"), found)}
}
