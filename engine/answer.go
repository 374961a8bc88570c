package engine

// An action's answer is what the app does after it, which the next step waits for.
// This file tells the page the answer in the step's file, or has it watched as the action runs.

import (
	"context"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// expectAnswer tells the page that the step's inputs come next, and reports whether their answer is known.
func (o *outcome) expectAnswer(t *task) bool {
	expected, err := answer.Parse(o.Notes.Answer)
	if err != nil {
		t.warn("its step.answer line is not used: %v", err)
	}
	t.page.live().Expect(expected)
	o.expected, o.expecting = expected, true
	return expected.Known()
}

// watchAnswer starts recording the answer to the step's inputs. noteAnswer ends the recording.
func (o *outcome) watchAnswer(t *task) {
	if !o.expecting {
		o.expectAnswer(t)
	}
	t.page.live().Watch()
}

// skipped reports whether the step's condition did not hold. Such a run tells nothing of its answer.
func (o *outcome) skipped(t *task) bool {
	return len(o.HalfRun)+len(gate.Sent(o.Run.Trace)) == 0 && sentence.Read(t.prepared).HasCondition()
}

func (o *outcome) noteAnswer(ctx context.Context, t *task) (answer.Answer, error) {
	found, err := t.page.live().Answer(ctx)
	if o.skipped(t) {
		return found, err
	}
	o.Notes.Answer = found.String()
	if endless := found.Endless(); len(endless) > 0 && err == nil {
		t.warn("%s is taken for a long poll or a stream, which no step waits for. If it was only slow, delete the step.answer line of this step's file.", strings.Join(endless, " and "))
	}
	return found, err
}

// awaitOthers waits for the answer to the last action, if that was another person's. A test may hold
// that back on purpose, so a wait that runs out fails only an absence or a count.
func awaitOthers(ctx context.Context, t *task) error {
	for _, earlier := range slices.Backward(t.passed()) {
		if earlier.reads() {
			continue
		}
		if earlier.page != t.page && !sentence.SpeaksOfProgress(t.sentence()) {
			if err := earlier.page.live().AwaitAnswer(ctx); op.CauseOf(err) == op.Unanswered {
				return err
			}
		}
		break
	}
	return nil
}
