package prettyplay

// This file keeps an eye on each person's browser: what its pages throw, and what becomes of its mocks.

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

// visitors are the people whose browser has been opened.
type visitors struct {
	mu     sync.Mutex
	list   []*visitor
	gone   atomic.Bool // their browsers are closed
	warned []string
}

type visitor struct {
	person  string
	session *browser.Session
	log     *activity.Log
	seen    activity.Mark // exceptions up to here are dealt with
}

func (vs *visitors) all() []*visitor {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	return slices.Clone(vs.list)
}

func (r *run) openBrowser(ctx context.Context, person string) (*browser.Session, error) {
	settings := r.settings
	if person != "" {
		settings.StorageState = ""
	}
	session, err := browser.Open(ctx, browser.Options{Settings: settings, Secrets: r.news.hide})
	if err == nil {
		r.visitors.mu.Lock()
		defer r.visitors.mu.Unlock()
		r.visitors.list = append(r.visitors.list, &visitor{person: person, session: session, log: session.Activity()})
	}
	return session, err
}

// checkPages returns what has gone wrong, in anyone's browser, that no step's code would notice.
func (r *run) checkPages(ctx context.Context, acting *browser.Session) (err error) {
	for _, v := range r.visitors.all() {
		// What an input sets off may throw only later, and it is still that step's failure.
		if r.settings.PageErrors == "fail" && (acting == nil || acting == v.session) && !v.session.Frozen() {
			v.session.CatchUp(ctx)
		}
		err = errors.Join(err, v.session.Mocks().TakeFault(), r.judgeExceptions(v))
	}
	return r.masked(err)
}

// maxWarnings bounds the warnings of one test about different exceptions.
const maxWarnings = 10

func (r *run) judgeExceptions(v *visitor) error {
	thrown := v.log.Exceptions(v.seen)
	if len(thrown) == 0 || r.settings.PageErrors == "off" {
		return nil
	}
	v.seen = thrown[len(thrown)-1].At
	page := "the page"
	if v.person != "" {
		page = v.person + "'s page"
	}
	if r.settings.PageErrors == "fail" {
		return fmt.Errorf("%w: %s did not catch %s", ErrProductDefect, page, withPlace(thrown[0]))
	}
	for _, e := range thrown {
		if warned := &r.visitors.warned; len(*warned) < maxWarnings && !slices.Contains(*warned, e.String()) {
			*warned = append(*warned, e.String())
			r.news.warn(r.news.hide.Redact(fmt.Sprintf(`%s did not catch %s (page_errors = "fail" makes that a failure)`, page, withPlace(e))))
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

// seeOff is the last look at the browsers, before they close.
func (r *run) seeOff(passed bool) (err error) {
	if passed {
		err = r.checkPages(context.Background(), nil)
	}
	for _, v := range r.visitors.all() {
		for _, pattern := range v.session.Mocks().Unused() {
			r.news.warn(r.news.hide.Redact(fmt.Sprintf("Mock(%q) was never hit; check its method, host and path against Requests()", pattern)))
		}
	}
	r.visitors.gone.Store(true)
	return err
}
