package prettyplay

// This file watches each person's browser: what its pages throw, and what becomes of its mocks.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/browser"
)

// browsers are those that have been opened, one for each person.
type browsers struct {
	mu     sync.Mutex
	list   []*personBrowser
	closed atomic.Bool
	thrown engine.PageErrors
	// cutShort is the error of [Scenario.Requests], which cannot return one. Close returns it.
	cutShort atomic.Pointer[error]
}

type personBrowser struct {
	person  string
	session *browser.Session
	log     *activity.Log
}

func (bs *browsers) all() []*personBrowser {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	return slices.Clone(bs.list)
}

func (r *run) openBrowser(ctx context.Context, person string) (*browser.Session, error) {
	settings := r.settings
	if person != "" {
		settings.StorageState = ""
	}
	session, err := browser.Open(ctx, browser.Options{Settings: settings, Secrets: r.notify.hide})
	if err == nil {
		r.browsers.mu.Lock()
		defer r.browsers.mu.Unlock()
		r.browsers.list = append(r.browsers.list, &personBrowser{person: person, session: session, log: session.Activity()})
	}
	return session, err
}

// checkPages returns what has gone wrong, in anyone's browser, that no step's code would notice.
func (r *run) checkPages(ctx context.Context, acting *browser.Session) (err error) {
	for _, b := range r.browsers.all() {
		thrown := r.browsers.thrown.Check(ctx, b.session, b.log, b.person, acting == nil || acting == b.session)
		err = errors.Join(err, b.session.MockFault(), thrown)
	}
	return r.masked(err)
}

// finalCheck is the last look at the browsers, before they close.
func (r *run) finalCheck(passed bool) (err error) {
	if passed {
		err = r.checkPages(context.Background(), nil)
	}
	for _, b := range r.browsers.all() {
		if r.notify.report != nil { // it shows what the page did after the last step too
			b.session.FindCredentials(context.Background())
		}
		for _, pattern := range b.session.Mocks().Unused() {
			r.notify.warn(r.notify.hide.Redact(fmt.Sprintf("Mock(%q) was never hit; check its method, host and path against Requests()", pattern)))
		}
	}
	if cut := r.browsers.cutShort.Load(); cut != nil {
		err = errors.Join(err, *cut)
	}
	r.browsers.closed.Store(true)
	return err
}
