package engine

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/secret"
)

const (
	// briefSettle is short enough that a one-second toast is still there after it.
	briefSettle = 600 * time.Millisecond
	longSettle  = 3 * time.Second
	// thawAfter is how long a page stays frozen for the next step.
	thawAfter = 250 * time.Millisecond
)

// page is the scenario's browser session, opened on first use.
//
// The page is frozen while a model thinks about something that may be fleeting.
// Timers that fell due meanwhile fire the moment it thaws, so it stays frozen
// from the review of a click into the assertion that follows. If no step
// follows at once, it thaws, since the test's own code may be waiting on it.
type page struct {
	settings config.Settings
	hide     *secret.Set

	mu      sync.Mutex
	session *browser.Session
	closed  bool
	busy    bool
	thaw    *time.Timer
}

func (p *page) open(ctx context.Context) (*browser.Session, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, fmt.Errorf("%w: the scenario is closed", failure.ErrAuthoring)
	}
	if p.session == nil {
		session, err := browser.Open(ctx, browser.Options{Settings: p.settings, Secrets: p.hide})
		if err != nil {
			return nil, err
		}
		p.session = session
	}
	return p.session, nil
}

// live returns the session, or nil before the first step.
func (p *page) live() *browser.Session {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.session
}

func (p *page) hold() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy = true
	if p.thaw != nil {
		p.thaw.Stop()
	}
}

func (p *page) release() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy = false
	if p.session == nil || !p.session.Frozen() {
		return
	}
	p.thaw = time.AfterFunc(thawAfter, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.busy && !p.closed {
			p.session.Thaw()
		}
	})
}

// still lets the page finish what it is doing, for at most limit, and freezes it.
func (p *page) still(ctx context.Context, limit time.Duration) error {
	session := p.live()
	if session.Frozen() {
		return nil
	}
	if limit > 0 {
		session.Settle(ctx, limit)
	}
	return session.Freeze(ctx)
}

func (p *page) close() error {
	p.hold()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	if p.session == nil {
		return nil
	}
	return p.session.Close()
}

// Session returns the running page, and starts the browser if no step has.
func (e *Engine) Session(ctx context.Context) (*browser.Session, error) {
	session, err := e.page.open(ctx)
	return session, e.hidden(err)
}

// Pause lets the page run for d.
func (e *Engine) Pause(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	if session := e.page.live(); session != nil {
		session.Thaw()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
