package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
)

const (
	// briefSettle is short enough that a one-second toast is still there after it.
	briefSettle = 600 * time.Millisecond
	// thawAfter is how long a page stays frozen for the next step.
	thawAfter = 250 * time.Millisecond
)

// pages holds the page of each person.
type pages struct {
	open func(ctx context.Context, person string) (*browser.Session, error)

	mu     sync.Mutex // guards each page too
	all    []*page
	closed bool
}

// page is one person's browser session, opened on first use. It alone freezes and thaws it.
//
// The page is frozen while a model thinks about something that may be fleeting.
// Timers that fell due meanwhile fire the moment it thaws, so it stays frozen
// from the review of a click into the assertion that follows. If no step
// follows at once, it thaws, since the test's own code may be waiting on it.
type page struct {
	owner   *pages
	person  string
	session *browser.Session // nil before the first step
	turn    int              // counts each beginning and end of a step
	// stoppedBusy says that the page was frozen before it had finished answering.
	stoppedBusy bool
	// early are the checks that have passed on the busy page since the last action.
	early []earlyCheck
	// textBefore is the page's text before the last action, if that was not a replay.
	textBefore string
}

func (ps *pages) of(person string) *page {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, p := range ps.all {
		if p.person == person {
			return p
		}
	}
	ps.all = append(ps.all, &page{owner: ps, person: person})
	return ps.all[len(ps.all)-1]
}

func (ps *pages) close() (err error) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.closed = true
	for _, p := range ps.all {
		if p.session != nil {
			err = errors.Join(err, p.session.Close())
		}
	}
	return err
}

func (p *page) start(ctx context.Context) (_ *browser.Session, err error) {
	p.owner.mu.Lock()
	defer p.owner.mu.Unlock()
	if p.owner.closed {
		return nil, fmt.Errorf("%w: the scenario is closed", failure.ErrAuthoring)
	}
	if p.session == nil {
		p.session, err = p.owner.open(ctx, p.person)
	}
	return p.session, err
}

// live returns the session, or nil before the first step.
func (p *page) live() *browser.Session {
	p.owner.mu.Lock()
	defer p.owner.mu.Unlock()
	return p.session
}

// use keeps the page as it is for a step, which calls done when it ends.
func (p *page) use() (done func()) {
	next := func() int {
		p.owner.mu.Lock()
		defer p.owner.mu.Unlock()
		p.turn++
		return p.turn
	}
	next()
	return func() {
		if turn, session := next(), p.live(); session != nil && session.Frozen() {
			time.AfterFunc(thawAfter, func() {
				p.owner.mu.Lock()
				defer p.owner.mu.Unlock()
				if p.turn == turn {
					session.Thaw()
				}
			})
		}
	}
}

// resume lets a frozen page run on.
func (p *page) resume() {
	if session := p.live(); session != nil {
		session.Thaw()
	}
}

// settle lets the page finish what it is doing, for at most limit.
func (p *page) settle(ctx context.Context, limit time.Duration) {
	p.resume()
	p.live().Settle(ctx, limit)
}

// freeze stops the page, after at most limit for it to settle. A frozen page stays as it is.
func (p *page) freeze(ctx context.Context, limit time.Duration) error {
	session := p.live()
	if session.Frozen() {
		return nil
	}
	session.Settle(ctx, limit)
	p.stoppedBusy = session.Busy(ctx)
	return session.Freeze(ctx)
}

func (p *page) frozenBusy() bool { return p.stoppedBusy && p.live().Frozen() }

// busy reports whether the page, frozen or not, is still answering the last input.
func (p *page) busy(ctx context.Context) bool { return p.frozenBusy() || p.live().Busy(ctx) }

// pause lets the page run for d.
func (p *page) pause(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	p.resume()
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
