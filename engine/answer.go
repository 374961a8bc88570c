package engine

// This file gives an action its answer: the one in its file, or the one that is watched as it runs.

import (
	"context"
	"strings"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// expectAnswer tells the page that the step's inputs come next, and reports whether their answer is known.
func (s *Step) expectAnswer() bool {
	expected, err := answer.Parse(s.notes.Answer)
	if err != nil {
		s.warn("its step.answer line is not used: %v", err)
	}
	s.page.live().Expect(expected)
	s.expected, s.expecting = expected, true
	return expected.Known()
}

// watchAnswer has the answer to the step's inputs found out. [Step.noteAnswer] ends that.
func (s *Step) watchAnswer() {
	if !s.expecting {
		s.expectAnswer()
	}
	s.page.live().Watch()
}

func (s *Step) noteAnswer(ctx context.Context) (answer.Answer, error) {
	found, err := s.page.live().Answer(ctx)
	s.notes.Answer = found.String()
	if endless := found.Endless(); len(endless) > 0 && err == nil {
		s.warn("%s is taken for a long poll or a stream, which no step waits for. If it was only slow, delete the step.answer line of this step's file.", strings.Join(endless, " and "))
	}
	return found, err
}

// failUnhealed ends a step whose cached code failed after a broken answer.
func (s *Step) failUnhealed() error {
	doubt, _ := s.page.live().Doubt()
	s.stopped = true
	failed := s.Fail(failure.ErrProductDefect, "the step failed after a broken answer, so it is not healed", s.run.Err)
	failed.Likely = doubt
	return failed
}
