package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/devtools"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// A silent page may be stuck, or only starved by a busy machine. The processor
// time that it uses meanwhile tells which.
const (
	// stuckAfter is the least silence that counts as stuck.
	stuckAfter = 5 * time.Second
	// stuckWork is the processor time, in seconds, that the page must have spent on it.
	stuckWork = 3.0
	// stuckAnyway is the silence that counts without that, as in a synchronous request that hangs.
	stuckAnyway = 30 * time.Second
	// deadAfter is the silence after which the browser itself is given up.
	deadAfter = 10 * time.Second
)

var errStuck = fmt.Errorf("%w: the page has stopped answering: one of its scripts is stuck in a loop", failure.ErrBrowser)

// silence is a wait for the page's answer.
type silence struct {
	since, checked time.Time
	baseline       *devtools.Call // the processor times near its start
}

type processTimes struct {
	ProcessInfo []struct {
		Type    string
		ID      int
		CPUTime float64
	}
}

// isStuck is called again and again while the silence lasts. It gives no verdict before the call is overdue.
func (s *silence) isStuck(ctx context.Context, b *instance, overdue bool) (bool, error) {
	lasted := time.Since(s.since)
	if s.baseline == nil && lasted > time.Second/2 {
		s.baseline = b.conn.Send("", "SystemInfo.getProcessInfo", nil)
	}
	if !overdue || lasted < stuckAfter || time.Since(s.checked) < time.Second/2 {
		return false, nil
	}
	s.checked = time.Now()
	latest := b.conn.Send("", "SystemInfo.getProcessInfo", nil)
	if err := b.awaitOrGiveUp(ctx, latest); err != nil {
		return false, err
	}
	var before, now processTimes
	if lasted > stuckAnyway || s.baseline.Wait(ctx, &before) != nil || latest.Wait(ctx, &now) != nil {
		return true, nil
	}
	// The protocol does not say which renderer is the tab's, so any will do.
	for _, p := range now.ProcessInfo {
		for _, earlier := range before.ProcessInfo {
			if p.Type == "renderer" && p.ID == earlier.ID && p.CPUTime-earlier.CPUTime >= stuckWork {
				return true, nil
			}
		}
	}
	return false, nil
}

// awaitOrGiveUp waits for the browser's own answer. If none comes it ends the
// connection, so that the next test gets a new browser.
func (b *instance) awaitOrGiveUp(ctx context.Context, call *devtools.Call) error {
	select {
	case <-call.Done():
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(deadAfter):
		b.conn.Close("the browser stopped answering")
	}
	return b.conn.Err()
}
