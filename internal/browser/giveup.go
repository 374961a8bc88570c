package browser

import (
	"context"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/op"
)

// GiveUp stops waiting for the last action's answer, because the person at the prompt does not want to wait any longer.
// A navigation is stopped, since the page answers nothing while it lasts. Requests go on.
func (s *Session) GiveUp(ctx context.Context) {
	r := s.newDriver(NoAnswer).newRun(ctx, op.Op{Method: "answer", Class: op.Read})
	var leaving bool
	if s.update(func() { leaving = r.tab.pending != nil }); leaving {
		r.tab.page.StopLoading()
	}
	r.giveUp(r.ledgerQuestion(allWork))
	s.update(func() {
		s.answers.Expect(answer.Answer{})
		s.answers.Begin(time.Now())
	})
}
