package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/llm"
)

// adviser puts questions about a step to the model. An opinion can stop a step, but never passes one.
type adviser struct{ *Step }

func (s *Step) adviser() adviser { return adviser{s} }

func (s adviser) ask(ctx context.Context, task llm.Task, data promptData) (string, error) {
	var system, prompt strings.Builder
	err := errors.Join(prompts().ExecuteTemplate(&system, string(task)+".system.txt", data), prompts().ExecuteTemplate(&prompt, string(task)+".txt", data))
	if err != nil {
		return "", err
	}
	return s.cfg.Model.Ask(ctx, llm.Request{
		Task: task, System: system.String(), Prompt: prompt.String(), Screenshot: data.Page.screenshot, Sentence: data.Instruction,
	})
}

func (s adviser) askJSON(ctx context.Context, task llm.Task, data promptData, into any, key string) error {
	reply, err := s.ask(ctx, task, data)
	if err != nil {
		return err
	}
	return model.JSON(reply, into, key)
}

// view takes the page as it is.
func (s adviser) view(ctx context.Context) (view, error) {
	session := s.page.live()
	snapshot, err := session.Snapshot(ctx, s.prepared.Instruction)
	session.FindCredentials(ctx)
	s.withholdParams(snapshot)
	v := view{URL: shorten(s.cfg.Hide.Scrub(session.URL()), maxErrorBytes), Snapshot: s.cfg.Hide.Scrub(snapshot), Reloaded: session.Reloaded()}
	if err == nil && s.cfg.Settings.SendScreenshots {
		v.screenshot, err = session.Screenshot(ctx)
	}
	return v, err
}

// look takes the settled page, for code to be written for it. A step that reads also gets what has come and gone.
func (s adviser) look(ctx context.Context) (view, error) {
	live := s.page.live()
	if !s.judges() {
		if err := live.AwaitAnswer(ctx); err != nil {
			return view{}, err
		}
		v, err := s.view(ctx)
		if err == nil && s.cfg.Settings.GenerationApprove {
			v.model, err = live.Model(ctx)
		}
		return v, err
	}
	// A check may be about the wait itself, so whether one that ran out matters is left to its run.
	if s.unanswered == nil {
		s.unanswered = live.Record(ctx)
	}
	v, err := s.view(ctx)
	defer s.page.showLive()
	if still, ok := s.lastOtherStill(ctx, v); ok && err == nil && s.page.show(ctx, still) {
		then, _ := s.page.viewer.Snapshot(ctx, s.prepared.Instruction) // the prompt can do without
		v.Gone = shorten(strings.Join(goneLines(v.Snapshot, s.cfg.Hide.Scrub(then)), "\n"), maxErrorBytes)
	}
	return v, err
}

// lastOtherStill returns the latest still with words that have gone: those that the sentence wants, if the view lacks them.
func (s adviser) lastOtherStill(ctx context.Context, v view) (browser.Still, bool) {
	stills := s.page.live().Stills()
	for _, still := range stills[min(1, len(stills)):] {
		gone := slices.DeleteFunc(slices.Clone(still.Texts), func(text string) bool { return slices.Contains(stills[0].Texts, text) })
		useful := !s.lacks(strings.Join(still.Texts, " "))
		if !s.lacks(v.URL + v.Snapshot) { // what the answer took back is of use to few checks
			useful = !still.Overturned || sentence.SpeaksOfProgress(s.Sentence()) || sentence.SpeaksOfFailure(s.Sentence()) || sentence.MayPass(s.prepared.Instruction)
		}
		if useful && !s.allOld(ctx, gone) {
			return still, true
		}
	}
	return browser.Still{}, false
}

// write asks for code. A reply with no code in it is a failed attempt; the error
// is for what ends the step.
func (s adviser) write(ctx context.Context, guidance string) (a attempt, err error) {
	a = attempt{Guidance: guidance, by: s.cfg.Model.Name(llm.Generate)}
	a.next = func() (attempt, error) { return s.write(ctx, guidance) }
	if a.view, err = s.look(ctx); err != nil {
		return a, s.halt(ctx, err)
	}
	data := s.promptData(a.view)
	data.Guidance, data.MayContinue = guidance, s.Writer().roundsLeft(a) > 0
	if s.req.Assertion && len(data.Attempts) == 0 && data.Old == nil {
		data.Page.Snapshot = withFewerLocators(data.Page.Snapshot, data.Instruction)
	}
	if parts := s.Writer().parts.plain; len(parts) > 0 {
		data.SoFar, _ = script.Join(parts) // they were joined when the last was admitted
	}
	reply, err := s.ask(ctx, llm.Generate, data)
	if err == nil {
		reply, err = model.Code(reply)
	}
	if errors.Is(err, model.ErrBadReply) {
		a.Err = errors.New(err.Error()) // the model is there: it must not read as an outage
		return a, nil
	}
	a.Code = reply + "\n"
	return a, s.halt(ctx, err)
}

// classify asks why s.run failed, and records the verdict.
func (s adviser) classify(ctx context.Context) error {
	v, err := s.view(ctx)
	if err != nil {
		return err
	}
	data := s.promptData(v)
	data.Ran = s.trace()
	var verdict failure.Verdict
	err = s.askJSON(ctx, llm.Classify, data, &verdict, "category")
	if err != nil && !errors.Is(err, model.ErrBadReply) {
		return err
	}
	s.judge(understood(verdict, err, failure.Rot, failure.Fixable))
	return nil
}

// Diagnose asks why the last of a group's steps failed. With a recoverable
// verdict, from counts the first step to redo from 1; 0 is a cause before the group.
func Diagnose(ctx context.Context, steps []*Step) (verdict failure.Verdict, from int, err error) {
	s := steps[len(steps)-1].adviser()
	v, err := s.view(ctx)
	if err != nil {
		return verdict, 0, s.halt(ctx, err)
	}
	data := steps[0].adviser().promptData(v)
	data.Instruction, data.Goal = s.shownInstruction(), s.req.Group.Goal
	for _, step := range steps {
		data.Steps = append(data.Steps, step.adviser().trace())
	}
	if last := &data.Steps[len(steps)-1]; last.Error == "" {
		last.Error = s.errorText(s.Writer().lastFailure()) // it ran green, or not at all
	}
	reply := struct {
		failure.Verdict
		FromStep int `json:"from_step"`
	}{FromStep: -1}
	err = s.askJSON(ctx, llm.Diagnose, data, &reply, "category")
	if err != nil && !errors.Is(err, model.ErrBadReply) {
		return verdict, 0, s.halt(ctx, err)
	}
	verdict = understood(reply.Verdict, err, failure.Recoverable)
	if verdict.Category == failure.Recoverable && (reply.FromStep < 0 || reply.FromStep > len(steps)) {
		verdict = understood(verdict, errors.New("from_step names no step of the group"))
	}
	return verdict, reply.FromStep, nil
}

// understood returns a model's verdict, or incurable if it was garbled or is not one of those asked for.
func understood(v failure.Verdict, garbled error, curable ...string) failure.Verdict {
	label := strings.ToLower(strings.TrimSpace(v.Category))
	switch {
	case garbled != nil:
		return failure.Verdict{Category: failure.Incurable, Explanation: "the model's verdict could not be read: " + garbled.Error()}
	case !slices.Contains(append(curable, failure.ProductDefect, failure.Incurable), label):
		label, v.Explanation = failure.Incurable, fmt.Sprintf("the model gave the unknown label %q. %s", v.Category, v.Explanation)
	}
	v.Category = label
	return v
}

// review asks for faults in a candidate that passed the gate. A high finding is a [*gate.Refusal].
func (s adviser) review(ctx context.Context, before view) error {
	data := s.promptData(before)
	data.Ran = s.trace()
	data.Page.Snapshot = surroundings(before.Snapshot, data.Instruction, data.Ran.Calls)
	if !s.judges() {
		// The view finds the credentials that the action has brought.
		after, err := s.view(ctx)
		if err == nil {
			after.model, err = s.page.live().Model(ctx)
		}
		if err != nil {
			return err
		}
		data.Changes = changes(before, after, s.cfg.Hide.Scrub)
	}
	var reply struct {
		Findings []struct{ Dimension, Priority, Explanation string }
	}
	err := s.askJSON(ctx, llm.Review, data, &reply, "findings")
	if errors.Is(err, model.ErrBadReply) {
		reply.Findings, data.Again = nil, true
		err = s.askJSON(ctx, llm.Review, data, &reply, "findings")
	}
	switch {
	case errors.Is(err, model.ErrBadReply) && s.old != nil:
		failed := s.Fail(failure.ErrIncurable, "the heal is refused, since its review could not be read twice", s.old.Run.Err)
		failed.Then = errors.New(s.cfg.Hide.Scrub(err.Error()))
		return advise(failed, "Name a stronger classification_model, or set generation_approve = false.")
	case errors.Is(err, model.ErrBadReply):
		s.warn("the code is kept unreviewed, since its review could not be read twice: %v", err)
		return nil
	case err != nil:
		return err
	}
	var high []string
	for _, f := range reply.Findings {
		if strings.EqualFold(strings.TrimSpace(f.Priority), "high") {
			high = append(high, f.Dimension+": "+f.Explanation)
		} else {
			s.warn("review (%s, %s): %s", f.Dimension, f.Priority, f.Explanation)
		}
	}
	if len(high) > 0 {
		return &gate.Refusal{Reason: "the review found a fault of " + strings.Join(high, "; and of ")}
	}
	return nil
}
