package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// pages holds the page of each person.
type pages struct {
	open func(ctx context.Context, person string) (*browser.Session, error)

	mu     sync.Mutex // guards each page too
	all    []*page
	closed bool
}

// page is one person's page, whose browser session is opened on first use.
type page struct {
	judge.Page
	owner  *pages
	person string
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
		if p.Session != nil {
			err = errors.Join(err, p.Session.Close())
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
	if p.Session == nil {
		p.Session, err = p.owner.open(ctx, p.person)
	}
	return p.Session, err
}

// live returns the session, or nil before the first step.
func (p *page) live() *browser.Session {
	p.owner.mu.Lock()
	defer p.owner.mu.Unlock()
	return p.Session
}
