package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// A page that does not reply may be stuck in a loop, or only starved by a busy machine. The processor time that its
// thread uses meanwhile tells which. Two other things use that time, and are told apart: our own in-page code reports
// that it is working, and the browser's drawing leaves gaps in which a ping is answered.
const (
	// stuckAfter is the least silence that counts as stuck.
	stuckAfter = 5 * time.Second
	// stuckWork is the processor time that the page must have spent on it.
	stuckWork = 3 * time.Second
	// stuckAnyway is the silence that counts without that, as in a synchronous request that hangs.
	stuckAnyway = 30 * time.Second
	// longestWork is how long our own code may work on one call.
	longestWork = time.Minute
	// deadAfter is the silence after which the browser itself is given up.
	deadAfter = 10 * time.Second
)

const stuckReason = "the page has stopped answering: one of its scripts is stuck in a loop"

var (
	errStuck    = fmt.Errorf("%w: %s", failure.ErrBrowser, stuckReason)
	errTooLarge = fmt.Errorf("%w: one search of the page has taken over %s; use a simpler locator or a smaller page", failure.ErrBrowser, longestWork)
)

// silence is a wait for the page's answer.
type silence struct {
	since, checked time.Time
	// The tab's processor times near its start, and at the last check.
	baseline, latest protocol.Reply[map[string]time.Duration]
	// ping was sent with the baseline. Once it is answered, the work since then was no endless loop.
	ping *protocol.Call
}

// isStuck is called again and again while the silence lasts. It gives no verdict before the call is overdue.
func (s *silence) isStuck(ctx context.Context, t *tab, overdue bool) (bool, error) {
	lasted := time.Since(s.since)
	if lasted > time.Second/2 && (s.ping == nil || s.ping.Answered()) {
		s.baseline, s.ping = t.page.ProcessorTime(), t.pingFrames()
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
	if b := t.s.browser; stuck && b.oneFocus { // no other test is using it, and the next would get the stuck process
		b.conn.Close(stuckReason)
	}
	return stuck, err
}

// pingFrames is answered once the threads of all the tab's documents have been free.
func (t *tab) pingFrames() *protocol.Call {
	var pings []*protocol.Call
	for _, f := range t.allFrames() {
		pings = append(pings, f.start("answerPing").Call)
	}
	return protocol.All(pings...)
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
