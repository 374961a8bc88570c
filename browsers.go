package prettyplay

// This file watches each person's browser: what its pages throw, and what becomes of its mocks.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/browser"
)

// browsers are those that have been opened, one for each person.
type browsers struct {
	mu     sync.Mutex
	list   []*personBrowser
	closed atomic.Bool
	warned []string
	// cutShort is the error of a Requests that had no way to return it.
	cutShort atomic.Pointer[error]
}

type personBrowser struct {
	person  string
	session *browser.Session
	log     *activity.Log
	seen    activity.Mark // exceptions up to here are dealt with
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
		// What an input sets off may throw only later, and it is still that step's failure.
		if r.settings.PageErrors == "fail" && (acting == nil || acting == b.session) {
			b.session.CatchUp(ctx)
		}
		err = errors.Join(err, b.session.MockFault(), r.checkExceptions(ctx, b))
	}
	return r.masked(err)
}

// maxWarnings bounds the warnings of one test about different exceptions.
const maxWarnings = 10

func (r *run) checkExceptions(ctx context.Context, b *personBrowser) error {
	thrown := b.log.Exceptions(b.seen)
	if len(thrown) == 0 || r.settings.PageErrors == "off" {
		return nil
	}
	b.seen = thrown[len(thrown)-1].At
	page := "the page"
	if b.person != "" {
		page = b.person + "'s page"
	}
	if r.settings.PageErrors == "fail" {
		b.session.FindCredentials(ctx)
		return fmt.Errorf("%w: %s did not catch %s", ErrProductDefect, page, withPlace(thrown[0]))
	}
	for _, e := range thrown {
		if warned := &r.browsers.warned; len(*warned) < maxWarnings && !slices.Contains(*warned, e.String()) {
			*warned = append(*warned, e.String())
			b.session.FindCredentials(ctx)
			r.notify.warn(r.notify.hide.Scrub(fmt.Sprintf(`%s did not catch %s (page_errors = "fail" makes that a failure)`, page, withPlace(e))))
		}
	}
	return nil
}

// withPlace returns an exception and the innermost line of its stack.
func withPlace(e activity.Exception) string {
	_, stack, found := strings.Cut(e.Stack, "\n    at ")
	if place, _, _ := strings.Cut(stack, "\n"); found {
		return e.String() + ", at " + place
	}
	return e.String()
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
