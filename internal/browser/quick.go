package browser

import (
	"context"
	"time"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// quickAnswer is how long after an input the first release waited for requests.
// Step files that do not note their timing were written under that rule.
const quickAnswer = 600 * time.Millisecond

// AwaitQuickAnswers waits for the app's requests, but not for its debounces, until
// shortly after the last input or load, or for as long as browser.wait_requests says.
func (s *Session) AwaitQuickAnswers(ctx context.Context) {
	limit := s.settings.Browser.WaitRequests
	if limit == config.Auto {
		limit = quickAnswer
	}
	s.mu.Lock()
	left := time.Until(s.current.requests.acted.Add(limit))
	s.mu.Unlock()
	if left > 0 && !s.Frozen() {
		settle := op.Op{Method: "settle", Class: op.Read, Timeout: min(left, s.settings.ExpectTimeout)}
		_ = s.newDriver(false).newRun(ctx, settle).calm(briefWork) // the next operation meets any fault again
	}
}
