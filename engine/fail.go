package engine

// This file builds the errors of a step.

import (
	"errors"
	"os"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
)

const (
	notAsSaid     = failure.NotAsSaid
	fixTheProduct = "Fix the product. If it changed on purpose, change the sentence or delete the step's file."
	// LookAndDecide is the advice for a step that could not be healed.
	LookAndDecide = "If the page is right, change the sentence, delete the step's file, or set PRETTYPLAY_INTERACTIVE=true."
)

// Fail builds the error of the step.
func (s *Step) Fail(kind error, reason string, cause error) *failure.StepError {
	failed := &failure.StepError{
		Kind: kind, Reason: reason, Sentence: s.Sentence(), Type: string(s.typ()),
		Code: s.shown(s.code), Cause: s.hidden(cause), Verdict: s.verdict,
	}
	if s.old != nil {
		failed.Code = s.shown(s.old.saved)
	}
	if kind == failure.ErrProductDefect { //nolint:errorlint // a kind is never wrapped
		failed.Next = fixTheProduct
	}
	if _, err := os.Stat(s.file); err == nil {
		failed.File = config.ShortPath(s.file)
	}
	if session := s.page.live(); session != nil {
		failed.URL = s.cfg.Hide.Redact(session.URL())
	}
	return failed
}

func advise(failed *failure.StepError, next string) *failure.StepError {
	failed.Next = next
	return failed
}

// Proven fails the step on proof that the product is broken.
func (s *Step) Proven(proof error) error {
	s.judge(failure.Verdict{Category: failure.ProductDefect, Explanation: proof.Error()})
	return s.Fail(failure.ErrProductDefect, notAsSaid, s.FirstFailure())
}

// judge records the verdict on the step.
func (s *Step) judge(v failure.Verdict) {
	v.Explanation, v.Recommendation = s.cfg.Hide.Scrub(v.Explanation), s.cfg.Hide.Scrub(v.Recommendation)
	s.verdict = v
	s.emit(event.Event{Kind: event.StepVerdict, Verdict: v.Category, Text: v.Explanation})
}

// FirstFailure returns why the cached code failed, or else the last attempt at new code.
func (s *Step) FirstFailure() error {
	if s.old != nil && s.old.Run.Err != nil {
		return s.old.Run.Err
	}
	return s.Writer().lastFailure()
}

// Curable reports whether other code might get the step past its error.
func (s *Step) Curable(err error) bool { return errors.Is(err, failure.ErrIncurable) && !s.stopped }

// Stop marks the step's failure as one that no other code could mend.
func (s *Step) Stop() { s.stopped = true }

// redacted is an error whose text has no secret, and that does not give away the error that had.
type redacted struct {
	text string
	is   func(error) bool
}

func (r redacted) Error() string        { return r.text }
func (r redacted) Is(target error) bool { return r.is(target) }

func redact(mask func(string) string, err error) error {
	if err == nil || mask(err.Error()) == err.Error() {
		return err
	}
	return redacted{mask(err.Error()), func(target error) bool { return errors.Is(err, target) }}
}

func (s *Step) hidden(err error) error { return redact(s.cfg.Hide.Redact, err) }
