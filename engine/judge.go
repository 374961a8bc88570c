package engine

// This file holds the questions on which a model gives an opinion. An opinion
// can stop a step, but never passes one.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/llm"
)

// classify asks why s.run failed, and fails the step unless new code may help.
func (e *Engine) classify(ctx context.Context, s *Step) error {
	if err := e.askVerdict(ctx, s); err != nil {
		return e.halt(ctx, s, err)
	}
	return e.obey(s, s.run.Err)
}

func (e *Engine) obey(s *Step, cause error) error {
	switch s.verdict.Category {
	case failure.ProductDefect:
		return e.defect(s, "the model holds the product to be at fault", cause)
	case failure.Incurable:
		failed := e.fail(s, failure.ErrIncurable, "the model sees no code that would make the step pass", cause)
		failed.Next = lookAndDecide
		return failed
	}
	return nil
}

func (e *Engine) askVerdict(ctx context.Context, s *Step) error {
	v, err := e.view(ctx, s)
	if err != nil {
		return err
	}
	data := e.promptData(s, v)
	data.Ran = e.traceOf(s)
	var verdict failure.Verdict
	err = e.askJSON(ctx, llm.Classify, data, &verdict, "category")
	if err != nil && !errors.Is(err, model.ErrBadReply) {
		return err
	}
	e.judge(s, understood(verdict, err, failure.Rot, failure.Fixable))
	return nil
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

// judge records the verdict on a step.
func (e *Engine) judge(s *Step, v failure.Verdict) {
	v.Explanation, v.Recommendation = e.cfg.Hide.Redact(v.Explanation), e.cfg.Hide.Redact(v.Recommendation)
	s.verdict = v
	e.emit(s, event.Event{Kind: event.StepVerdict, Verdict: v.Category, Text: v.Explanation})
}

type review struct {
	Findings []struct{ Dimension, Priority, Explanation string }
}

// review asks the model for faults in a candidate that passed the gate. A high
// finding is a [*gate.Refusal].
func (e *Engine) review(ctx context.Context, s *Step, a *attempt) error {
	if err := e.page.still(ctx, briefSettle); err != nil {
		return err
	}
	data := e.promptData(s, a.view)
	data.Ran = e.traceOf(s)
	if !s.judges() {
		after, err := e.view(ctx, s)
		if err != nil {
			return err
		}
		data.Changes = changes(a.view, after)
	}
	var r review
	err := e.askJSON(ctx, llm.Review, data, &r, "findings")
	if errors.Is(err, model.ErrBadReply) {
		r, data.Again = review{}, true
		err = e.askJSON(ctx, llm.Review, data, &r, "findings")
	}
	switch {
	case errors.Is(err, model.ErrBadReply) && s.old != nil:
		failed := e.fail(s, failure.ErrIncurable, "the heal is refused, since its review could not be read twice", s.old.Run.Err)
		failed.Then = errors.New(e.cfg.Hide.Redact(err.Error()))
		failed.Next = "Name a stronger classification_model, or set generation_approve = false."
		return failed
	case errors.Is(err, model.ErrBadReply):
		e.warn(s, "the code is kept unreviewed, since its review could not be read twice: %v", err)
		return nil
	case err != nil:
		return err
	}
	var high []string
	for _, f := range r.Findings {
		if strings.EqualFold(strings.TrimSpace(f.Priority), "high") {
			high = append(high, f.Dimension+": "+f.Explanation)
		} else {
			e.warn(s, "review (%s, %s): %s", f.Dimension, f.Priority, f.Explanation)
		}
	}
	if len(high) > 0 {
		return &gate.Refusal{Reason: "the review found a fault of " + strings.Join(high, "; and of ")}
	}
	return nil
}

func (e *Engine) askJSON(ctx context.Context, task llm.Task, data promptData, into any, key string) error {
	reply, err := e.ask(ctx, task, data)
	if err != nil {
		return err
	}
	return model.JSON(reply, into, key)
}

func (e *Engine) warn(s *Step, format string, args ...any) {
	e.cfg.Warn(s.sentence() + ": " + e.cfg.Hide.Redact(fmt.Sprintf(format, args...)))
}
