package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// pages holds the page of each person.
type pages struct {
	open func(ctx context.Context, person string) (*browser.Session, error)

	mu     sync.Mutex // guards each page too
	all    []*page
	closed bool
}

// page is one person's browser session, opened on first use. For a check it may show a still in place of the live page.
type page struct {
	owner   *pages
	person  string
	session *browser.Session // nil before the first step
	viewer  *browser.Viewer  // nil until a step needs a still,
	shows   *browser.Viewer  // and this is nil while none is shown
	// Since the last action: it had no answer in its file, and a check has spoken of a failure.
	answerIsNew, troubleExpected bool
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

// Driver returns that of what the page shows: a still, or the live page.
func (p *page) Driver() op.Driver {
	if p.shows != nil {
		return p.shows
	}
	return p.live().Driver()
}

// Blank is that of [browser.Session].
func (p *page) Blank(ctx context.Context) (op.Driver, func(), error) { return p.live().Blank(ctx) }

// show reports whether the page now shows the still.
func (p *page) show(ctx context.Context, still browser.Still) bool {
	if p.viewer == nil {
		viewer, err := p.live().NewViewer(ctx)
		if err != nil {
			return false // the live page meets any fault again
		}
		p.viewer = viewer
	}
	if p.showLive(); p.viewer.Show(ctx, still) {
		p.shows = p.viewer
	}
	return p.shows != nil
}

func (p *page) showLive() { p.shows = nil }

func (p *page) closeViewer() {
	if p.viewer != nil {
		p.viewer.Close()
	}
	p.viewer, p.shows = nil, nil
}

// Pause waits for d.
func Pause(ctx context.Context, d time.Duration) error {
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
