package engine

// This file turns the error of a stage into that of the step.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/engine/internal/camera"
	"github.com/prettyplay/prettyplay/engine/internal/explain"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// failure turns a stage's error into the step's. err is an [ending], or an outside cause such as a dead browser.
func (s *step) failure(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*ending](err); ok {
		return s.describe(e)
	}
	s.stopped = true
	if failed, ok := errors.AsType[*failure.StepError](err); ok {
		return failed
	}
	failed := s.describe(fail(failure.ErrBrowser, "the browser could not go on", err))
	hidden := func(err error) error { return redact(s.cfg.Hide.Redact, err) }
	switch {
	case ctx.Err() != nil:
		failed.Kind, failed.Reason, failed.Cause = ctx.Err(), "the step was stopped", hidden(context.Cause(ctx))
	case errors.Is(err, failure.ErrLLMUnavailable):
		failed.Kind, failed.Reason = failure.ErrLLMUnavailable, "the step needs the model, which did not answer"
		failed.Next = "Check the provider with `prettyplay doctor`, and run the test again."
		if first := s.writer.firstFailure(); first != nil {
			failed.Cause, failed.Then = hidden(first), failed.Cause
		}
	case errors.Is(err, failure.ErrConfig):
		failed.Kind, failed.Reason = failure.ErrConfig, "the step cannot run with these settings"
	case errors.Is(err, failure.ErrAuthoring):
		failed.Kind, failed.Reason = failure.ErrAuthoring, "the test's own code failed"
	case errors.Is(err, failure.ErrProductDefect):
		failed.Kind, failed.Reason = failure.ErrProductDefect, "the page threw an error"
		failed.Next = `Fix the app, or set page_errors = "warn" for this test.`
	case judge.IsUntrue(err):
		failed.Kind, failed.Reason, failed.Next = failure.ErrProductDefect, notAsSaid, fixTheProduct
	case op.CauseOf(err) == op.Unanswered:
		open, _ := errors.AsType[*op.Error](err)
		failed.Kind, failed.Reason, failed.Code = failure.ErrProductDefect, "the app has not answered the last action", ""
		failed.Cause, failed.Next = hidden(&op.Error{Cause: open.Cause, Message: open.Message + s.factsOf(s.lastAction()).After()}), strings.Join(open.Hints, "\n")
	case op.CauseOf(err) == op.Unreachable:
		failed.Kind, failed.Reason = failure.ErrIncurable, "the app could not be reached"
		if !strings.Contains(err.Error(), "browser.ignore_https_errors") { // or else it has said what to do
			failed.Next = "Start the app, and check app_url."
		}
	}
	return failed
}

// describe adds the step's sentence, code, file and page to an ending.
func (s *step) describe(e *ending) *failure.StepError {
	s.stopped = s.stopped || e.final
	failed, mask := e.StepError, s.cfg.Hide.Redact
	failed.Sentence, failed.Type, failed.Code, failed.Verdict = s.sentence(), string(s.file.Type), s.shown(s.out.Code), s.writer.verdict
	failed.Cause, failed.Then = redact(mask, e.Cause), redact(mask, e.Then)
	if s.writer.old != nil {
		failed.Code = s.shown(s.writer.old.saved)
	}
	if _, err := os.Stat(s.file.Path); err == nil {
		failed.File = config.ShortPath(s.file.Path)
	}
	if session := s.page.live(); session != nil {
		failed.URL = mask(session.URL())
	}
	return &failed
}

// curable reports whether other code might get the step past its error.
func (s *step) curable(err error) bool { return errors.Is(err, failure.ErrIncurable) && !s.stopped }

// explain adds the likeliest cause to a failure on the page.
func (s *step) explain(ctx context.Context, failed *failure.StepError) {
	first := cmp.Or(s.writer.firstFailure(), failed.Cause)
	if !explain.OnPage(first) || ctx.Err() != nil || errors.Is(failed, failure.ErrBrowser) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, camera.Timeout)
	defer cancel()
	facts, calls := explain.Facts{
		Session: s.page.live(), Driver: s.env().Driver, Hide: s.cfg.Hide, Step: s.factsOf(s), Action: s.factsOf(s.lastAction()),
		Assertion: s.req.Assertion, Timing: s.out.Notes.Timing, Err: first,
	}, s.out.Run.Trace
	if old := s.writer.old; old != nil {
		facts.InputLost, calls = old.lost != nil, old.Run.Trace
	}
	const lookBack = 10
	for _, earlier := range slices.Backward(s.engine.done[max(0, len(s.engine.done)-lookBack):]) {
		if earlier.page == s.page {
			facts.Recent = append(facts.Recent, s.factsOf(earlier))
		}
	}
	if texts := explain.TextsInTheWay(ctx, facts, calls, failed.Cause); texts != "" {
		failed.Cause = redact(s.cfg.Hide.Redact, fmt.Errorf("%w\nthe page has: %s", failed.Cause, texts))
	}
	likely, next := explain.Likely(ctx, facts)
	failed.Likely = cmp.Or(likely, failed.Likely)
	if !errors.Is(failed.Kind, failure.ErrLLMUnavailable) && !s.file.ByHand() {
		failed.Next = cmp.Or(next, failed.Next)
	}
}

func (s *step) factsOf(other *step) explain.Step {
	return explain.Step{Sentence: other.sentence(), StartURL: other.startURL, Start: other.start, Trace: other.out.Run.Trace, Failed: other == s}
}

// lastAction returns the last step that worked this page, which may be s.
func (s *step) lastAction() *step {
	if len(s.out.HalfRun) > 0 {
		return s
	}
	for _, earlier := range slices.Backward(s.engine.done) {
		if earlier.page == s.page && !earlier.reads() {
			return earlier
		}
	}
	return s
}
