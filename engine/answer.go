package engine

// This file gives an action its answer: the one in its file, or the one that is watched as it runs.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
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

// awaitOthers waits for the answer to the last action, if that was another person's. A test may hold
// that back on purpose, so a wait that runs out fails only an absence or a count.
func (s *Step) awaitOthers(ctx context.Context) {
	for _, earlier := range slices.Backward(s.engine.done) {
		if earlier.judges() {
			continue
		}
		if earlier.page != s.page && !sentence.SpeaksOfProgress(s.Sentence()) {
			if err := earlier.page.live().AwaitAnswer(ctx); op.CauseOf(err) == op.Unanswered {
				s.othersOpen = err
			}
		}
		return
	}
}

// watchAnswer has the answer to the step's inputs found out. [Step.noteAnswer] ends that.
func (s *Step) watchAnswer() {
	if !s.expecting {
		s.expectAnswer()
	}
	s.page.live().Watch()
}

// skipped reports whether the step's condition did not hold. Such a run tells nothing of its answer.
func (s *Step) skipped() bool {
	return len(s.halfRun)+len(gate.Sent(s.run.Trace)) == 0 && s.reading().HasCondition()
}

func (s *Step) noteAnswer(ctx context.Context) (answer.Answer, error) {
	found, err := s.page.live().Answer(ctx)
	if s.skipped() {
		return found, err
	}
	s.notes.Answer = found.String()
	if endless := found.Endless(); len(endless) > 0 && err == nil {
		s.warn("%s is taken for a long poll or a stream, which no step waits for. If it was only slow, delete the step.answer line of this step's file.", strings.Join(endless, " and "))
	}
	return found, err
}

// sameAnswer refuses a heal that has worked a control with new words, unless the app answered as it did to the old one.
// No answer at all shows nothing, so then the app's own code must call the two by one name.
func (w *Writer) sameAnswer(found answer.Answer) error {
	was, now, sameHandle := w.gate.Renamed()
	old := w.expected
	if was == "" || w.redone || sameHandle && (!old.Known() || old.Empty()) || old.Known() && !old.Empty() && old.Same(found) {
		return nil
	}
	return &gate.Refusal{Reason: fmt.Sprintf("'%s' has other words than '%s', and the app's answer does not show it to be the same control\nbefore: %s\nnow:    %s",
		now, was, cmp.Or(old.String(), "not known"), found)}
}

// failUnhealed ends a step whose cached code failed after a broken answer.
func (s *Step) failUnhealed() error {
	doubt, _ := s.page.live().Doubt()
	s.stopped = true
	failed := s.Fail(failure.ErrProductDefect, "the step failed after a broken answer, so it is not healed", s.run.Err)
	failed.Likely = doubt
	return failed
}
