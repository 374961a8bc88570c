package engine

// This file briefs the model on a step and its page, and acts on the replies.

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/engine/internal/adviser"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/llm"
)

// maxEarlierSteps bounds the sentences that a prompt repeats.
const maxEarlierSteps = 15

// brief returns what every prompt says of the step.
func (w *writer) brief(v adviser.View) adviser.Brief {
	t, hide := w.task, w.task.cfg.Hide
	b := adviser.Brief{
		Instruction: t.shownInstruction(), Type: string(t.file.Type), Captures: t.prepared.Captures, Tagged: t.sentence(), Page: v,
		AppURL: hide.Scrub(t.cfg.Settings.AppURL), Verdict: w.verdict, Redone: w.redone,
		GenerationPrompt: t.cfg.Settings.GenerationPrompt, ClassificationPrompt: t.cfg.Settings.ClassificationPrompt,
	}
	for _, c := range w.out.HalfRun {
		b.HalfRun += hide.Scrub(c.Op.String()) + "\n"
	}
	if t.req.Group != nil {
		b.Goal = t.req.Group.Goal
	}
	for _, earlier := range t.passed() {
		if earlier.number < t.number {
			b.Earlier = append(b.Earlier, fmt.Sprintf("%s: %s", earlier.file.Type, earlier.shownInstruction()))
		}
	}
	b.Earlier = b.Earlier[max(0, len(b.Earlier)-maxEarlierSteps):]
	if w.old != nil {
		b.Old = &adviser.Trace{Code: t.shown(w.old.Code), Error: adviser.ErrorText(hide, w.old.Run.Err)}
	}
	for _, a := range w.history {
		b.Attempts = append(b.Attempts, adviser.Attempt{Guidance: hide.Redact(a.guidance), Code: t.shown(a.code), Error: adviser.ErrorText(hide, a.err)})
	}
	return b
}

func traceOf(t *task, last judge.Result) adviser.Trace {
	return adviser.Trace{
		Type: string(t.file.Type), Instruction: t.shownInstruction(), Code: t.shown(last.Code),
		Calls: adviser.Calls(t.cfg.Hide, last.Run), Error: adviser.ErrorText(t.cfg.Hide, last.Run.Err),
	}
}

// currentView takes the page as it is.
func currentView(ctx context.Context, t *task) (adviser.View, error) {
	session, scrub := t.page.live(), t.cfg.Hide.Scrub
	snapshot, err := session.Snapshot(ctx, t.prepared.Instruction)
	session.FindCredentials(ctx)
	withholdParams(t, snapshot)
	v := adviser.View{URL: clip.Bytes(scrub(session.URL()), adviser.MaxText), Snapshot: scrub(snapshot), Reloaded: session.Reloaded()}
	if err == nil && t.cfg.Settings.SendScreenshots {
		v.Screenshot, err = session.Screenshot(ctx)
	}
	return v, err
}

// settledView waits for the app's answer, and returns the page for which code is to be written. For a check or a capture, the view
// also has what appeared and disappeared since the last action.
func settledView(ctx context.Context, t *task, waits *judge.Waits) (adviser.View, error) {
	live := t.page.live()
	if !t.reads() {
		if err := live.AwaitAnswer(ctx); err != nil {
			return adviser.View{}, err
		}
		v, err := currentView(ctx, t)
		if err == nil && t.cfg.Settings.GenerationApprove {
			v.Model, err = live.Model(ctx)
		}
		return v, err
	}
	// A check may be about the waiting itself, as with a spinner, so a time-out is only noted here. The check's run decides.
	if waits.Own == nil {
		waits.Own = live.Record(ctx)
	}
	v, err := currentView(ctx, t)
	if then, ok := t.forJudge(waits).GoneSnapshot(ctx, v.URL+v.Snapshot); ok && err == nil {
		v.Gone = clip.Bytes(strings.Join(adviser.GoneLines(v.Snapshot, t.cfg.Hide.Scrub(then)), "\n"), adviser.MaxText)
	}
	return v, err
}

// askModel asks for code. A reply with no code in it is a failed attempt; the error is for what ends the step.
func (w *writer) askModel(ctx context.Context, guidance string) (a attempt, err error) {
	a = attempt{guidance: guidance, by: w.task.cfg.Model.Name(llm.Generate)}
	a.next = func() (attempt, error) { return w.askModel(ctx, guidance) }
	if a.view, err = settledView(ctx, w.task, &w.out.waits); err != nil {
		return a, err
	}
	b := w.brief(a.view)
	b.Guidance, b.MayContinue = guidance, w.parts.roundsLeft(w.task, a) > 0
	if len(w.parts.plain) > 0 {
		b.SoFar, _ = script.Join(w.parts.plain) // they were joined when the last was admitted
	}
	code, err := adviser.Write(ctx, w.task.cfg.Model, b)
	if errors.Is(err, model.ErrBadReply) {
		a.err = errors.New(err.Error()) // the model is there: it must not read as an outage
		return a, nil
	}
	a.code = code + "\n"
	return a, err
}

// tryModel makes attempts with the model until one passes, the count b reaches limit, or enough is true of one that failed.
func (w *writer) tryModel(ctx context.Context, b budget, limit int, enough func(attempt) bool) (a attempt, done bool, err error) {
	for w.spent.attempts[b] < limit {
		if a, err = w.askModel(ctx, ""); err != nil {
			return a, true, err
		}
		w.spent.attempts[b]++
		if a, err = w.try(ctx, a); err != nil || a.err == nil {
			return a, true, err
		}
		if enough(a) {
			break
		}
	}
	return a, false, nil
}

// classify asks why the last run failed, and records the verdict.
func (w *writer) classify(ctx context.Context) error {
	v, err := currentView(ctx, w.task)
	if err != nil {
		return err
	}
	b := w.brief(v)
	b.Ran = traceOf(w.task, w.out.Result)
	verdict, err := adviser.Classify(ctx, w.task.cfg.Model, b)
	if err == nil {
		w.setVerdict(verdict)
	}
	return err
}

// review asks for faults in a candidate that passed the gate. A high finding is a [*gate.Refusal].
func (w *writer) review(ctx context.Context, before adviser.View) error {
	t, b := w.task, w.brief(before)
	b.Ran = traceOf(t, w.out.Result)
	if !t.reads() {
		// The view finds the credentials that the action has brought.
		after, err := currentView(ctx, t)
		if err == nil {
			after.Model, err = t.page.live().Model(ctx)
		}
		if err != nil {
			return err
		}
		b.Changes = adviser.Changes(before, after, t.cfg.Hide.Scrub)
	}
	findings, err := adviser.Review(ctx, t.cfg.Model, b)
	switch {
	case errors.Is(err, model.ErrBadReply) && w.old != nil:
		failed := fail(failure.ErrIncurable, "the heal is refused, since its review could not be read twice", w.old.Run.Err)
		failed.Then = errors.New(t.cfg.Hide.Scrub(err.Error()))
		return failed.advise("Name a stronger classification_model, or set generation_approve = false.").forGood()
	case errors.Is(err, model.ErrBadReply):
		t.warn("the code is kept unreviewed, since its review could not be read twice: %v", err)
		return nil
	case err != nil:
		return err
	}
	var high []string
	for _, f := range findings {
		if strings.EqualFold(strings.TrimSpace(f.Priority), "high") {
			high = append(high, f.Dimension+": "+f.Explanation)
		} else {
			t.warn("review (%s, %s): %s", f.Dimension, f.Priority, f.Explanation)
		}
	}
	if len(high) > 0 {
		return &gate.Refusal{Reason: "the review found a fault of " + strings.Join(high, "; and of ")}
	}
	return nil
}
