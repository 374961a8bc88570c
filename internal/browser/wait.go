package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// pollEvery catches the changes that cause no mutation.
const pollEvery = 50 * time.Millisecond

var errLate = errors.New("timed out")

// until waits for done, which runs with mu held. At the deadline it returns errLate.
func (s *Session) until(ctx context.Context, deadline time.Time, done func() bool) error {
	var late <-chan time.Time
	for {
		s.mu.Lock()
		ok, changed := done(), s.changed
		s.mu.Unlock()
		if ok {
			return nil
		}
		if late == nil {
			late = time.After(time.Until(deadline))
		}
		select {
		case <-changed:
		case <-late:
			return errLate
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.life.Done():
			return errEnded
		case <-s.browser.conn.Done():
			return s.browser.conn.Err()
		}
	}
}

// until is the session's, but gives up when the tab closes or crashes.
func (t *tab) until(ctx context.Context, deadline time.Time, done func() bool) error {
	var lost error
	err := t.s.until(ctx, deadline, func() bool {
		switch {
		case done():
		case t.broken != nil:
			lost = t.broken
		case t.closed:
			lost = protocol.ErrClosed
		default:
			return false
		}
		return true
	})
	if err != nil {
		return err
	}
	return lost
}

// poll is until for a condition that the mere passing of time can satisfy.
func (t *tab) poll(ctx context.Context, deadline time.Time, done func() bool) error {
	for {
		err := t.until(ctx, time.Now().Add(min(pollEvery, time.Until(deadline))), done)
		if !errors.Is(err, errLate) || time.Now().After(deadline) {
			return err
		}
	}
}

// excuse says why a healthy page would not answer now. The caller holds mu.
func (t *tab) excuse() string {
	for _, d := range t.s.dialogs {
		if d.tab == t {
			return "a dialog is open"
		}
	}
	if t.pending != nil && t.pending.started {
		return "the page is waiting for " + t.pending.url
	}
	return ""
}

// await waits for the page's reply to a command. Past the deadline, it returns errLate if the page has an excuse, such as an open
// dialog. Otherwise it waits on until the page replies or counts as stuck, so as to tell a slow page from a stuck one.
func (t *tab) await(ctx context.Context, call *protocol.Call, deadline time.Time) error {
	began := time.Now()
	quiet := silence{since: began}
	tick := time.NewTicker(pollEvery)
	defer tick.Stop()
	for {
		select {
		case <-call.Done():
			return call.Err()
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-tick.C:
		}
		if err := t.fault(); err != nil {
			return err
		}
		t.s.mu.Lock()
		excuse, working := t.excuse(), t.workingAt.After(quiet.since)
		t.s.mu.Unlock()
		overdue := time.Now().After(deadline)
		switch {
		case excuse != "" && overdue:
			return fmt.Errorf("%w: %s", errLate, excuse)
		case working && overdue && time.Since(began) > longestWork:
			return errTooLarge
		case excuse != "" || working:
			quiet = silence{since: time.Now()}
		default:
			stuck, err := quiet.isStuck(ctx, t, overdue)
			if err != nil {
				return err
			}
			if stuck {
				t.s.update(func() { t.unanswered = call }) // the next tick reports it, unless the answer comes
			}
		}
	}
}

// awaitReply is [tab.await] for a command with a result.
func awaitReply[T any](ctx context.Context, t *tab, reply protocol.Reply[T], deadline time.Time) (value T, err error) {
	if err := t.await(ctx, reply.Call, deadline); err != nil {
		return value, err
	}
	return reply.Result()
}

// sleep waits for d, or less if ctx ends.
func sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
