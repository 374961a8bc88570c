package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// A silent page may be stuck, or only starved by a busy machine. The processor
// time that its own thread uses meanwhile tells which.
const (
	// stuckAfter is the least silence that counts as stuck.
	stuckAfter = 5 * time.Second
	// stuckWork is the processor time that the page must have spent on it.
	stuckWork = 3 * time.Second
	// stuckAnyway is the silence that counts without that, as in a synchronous request that hangs.
	stuckAnyway = 30 * time.Second
	// deadAfter is the silence after which the browser itself is given up.
	deadAfter = 10 * time.Second
)

const stuckReason = "the page has stopped answering: one of its scripts is stuck in a loop"

var errStuck = fmt.Errorf("%w: %s", failure.ErrBrowser, stuckReason)

// silence is a wait for the page's answer.
type silence struct {
	since, checked time.Time
	// The tab's processor times near its start, and at the last check.
	baseline, latest protocol.Reply[map[string]time.Duration]
}

// isStuck is called again and again while the silence lasts. It gives no verdict before the call is overdue.
func (s *silence) isStuck(ctx context.Context, t *tab, overdue bool) (bool, error) {
	lasted := time.Since(s.since)
	if s.baseline.Call == nil && lasted > time.Second/2 {
		s.baseline = t.page.ProcessorTime()
	}
	if !overdue || lasted < stuckAfter {
		return false, nil
	}
	if s.worked() >= stuckWork {
		return true, nil
	}
	if time.Since(s.checked) < time.Second/2 {
		return false, nil
	}
	s.checked = time.Now()
	if s.latest.Call == nil || s.latest.Answered() {
		s.latest = t.page.ProcessorTime()
	}
	err := t.s.browser.awaitOrGiveUp(ctx, t.s.browser.conn.Ping())
	stuck := err == nil && lasted > stuckAnyway
	if b := t.s.browser; stuck && b.oneFocus { // it is this test's alone, and would give the next the same process
		b.conn.Close(stuckReason)
	}
	return stuck, err
}

// worked returns the most that one of the tab's threads is known to have worked during the silence.
func (s *silence) worked() (most time.Duration) {
	if s.latest.Call == nil || !s.latest.Answered() || !s.baseline.Answered() {
		return 0
	}
	before, _ := s.baseline.Result() // a page that cannot say has done no known work
	now, _ := s.latest.Result()
	for thread, earlier := range before {
		most = max(most, now[thread]-earlier)
	}
	return most
}

// awaitOrGiveUp waits for the browser's own answer. If none comes it ends the
// connection, so that the next test gets a new browser.
func (b *instance) awaitOrGiveUp(ctx context.Context, call *protocol.Call) error {
	select {
	case <-call.Done():
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(deadAfter):
		b.conn.Close("the browser stopped answering")
	}
	return b.conn.Err()
}
