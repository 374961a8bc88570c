package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// document is what the main frame shows.
type document struct {
	loader         string
	parsed, loaded bool
	response       map[string]any
	// unreachable is the address that failed, if this is the browser's error page.
	unreachable, netError string
}

// navigation is a navigation of the main frame that is under way, and has not brought its document yet.
type navigation struct {
	url, loader string
	// A page first requests a navigation, and the browser may then start it.
	requested time.Time
	started   bool
}

// startsWithin is how long a requested navigation is expected to start.
const startsWithin = time.Second

func (t *tab) onAlreadyShown(e protocol.AlreadyShown) {
	t.urls[e.Frame] = e.URL
	if e.Frame == t.id && t.doc.loader == "" {
		t.doc = document{loader: e.Document, parsed: true, loaded: true}
		t.announce()
	}
}

// endNavigation notes that the navigation to a document has come to nothing.
func (t *tab) endNavigation(loader string) {
	if t.pending != nil && t.pending.loader == loader {
		t.pending = nil
	}
}

func (t *tab) onNavigated(e protocol.Navigated) {
	if e.Frame == t.id && t.urls[t.id] == e.URL && (t.pending == nil || t.pending.url == e.URL) {
		t.s.reloadedIn = t.s.answers.Action()
	}
	t.urls[e.Frame] = e.URL
	t.wakes++
	origin := config.Origin(e.URL)
	if origin != "" && !slices.Contains(t.s.origins, origin) {
		t.s.origins = append(t.s.origins, origin)
	}
	maps.DeleteFunc(t.refreshing, func(frame, document string) bool { return frame == e.Frame && document != e.Document })
	t.requests.drop(func(r request) bool { return (e.Frame == t.id || r.frame == e.Frame) && r.loader != e.Document })
	if e.Frame != t.id {
		return
	}
	t.onNewDocument()
	t.doc = document{loader: e.Document, parsed: e.Restored, loaded: e.Restored, unreachable: e.Unreachable}
	if last := t.requests.lastDocument; last.loader == e.Document {
		t.doc.response, t.doc.netError = last.response, last.netError
	}
	// A page may leave as soon as it arrives, and the browser may tell of that first.
	if t.pending != nil && (t.pending.loader == "" || t.pending.loader == e.Document || e.Restored) {
		t.pending = nil
	}
	t.moves++
	t.requests.changed, t.requests.acted, t.requests.scriptArrived = time.Now(), time.Now(), false
	t.announce()
}

func (t *tab) onNavigatedWithin(e protocol.NavigatedWithin) {
	t.urls[e.Frame] = e.URL
	t.wakes++
	if e.Frame == t.id {
		t.moves++
		if t.pending != nil && t.pending.loader == "" && t.pending.url == e.URL {
			t.pending = nil
		}
	}
}

// awaitCommit waits until a navigation under way has brought its document or come to nothing.
func (t *tab) awaitCommit(ctx context.Context, deadline time.Time) error {
	var url string
	err := t.poll(ctx, deadline, func() bool {
		if t.pending != nil && !t.pending.started && time.Since(t.pending.requested) > startsWithin && t.excuse() == "" {
			t.pending = nil
		}
		if t.pending != nil {
			url = t.pending.url
		}
		return t.pending == nil
	})
	if errors.Is(err, errLate) {
		return fmt.Errorf("%w: the page is waiting for %s", errLate, url)
	}
	return err
}

// land waits for a navigation under way to finish, since the page cannot be read until then. It stops
// a navigation that outlasts navigation_timeout.
func (t *tab) land(ctx context.Context) error {
	t.s.mu.Lock()
	var deadline time.Time
	if t.pending != nil {
		deadline = t.pending.requested.Add(t.s.settings.NavigationTimeout)
	}
	t.s.mu.Unlock()
	if deadline.IsZero() {
		return nil
	}
	err := t.awaitCommit(ctx, deadline)
	if errors.Is(err, errLate) {
		t.page.StopLoading()
		err = t.awaitCommit(ctx, time.Now().Add(stuckAfter))
	}
	if err != nil {
		return err
	}
	if err := t.until(ctx, time.Now().Add(stuckAfter), func() bool { return t.doc.parsed }); !errors.Is(err, errLate) {
		return err
	}
	return nil
}

// followNavigation waits for the navigation that input has started, if any.
func (r *run) followNavigation() error {
	if r.flag("noWaitAfter") {
		return nil
	}
	// A slow server is a matter for navigation_timeout, unless the code set its own limit.
	if r.op.Timeout == r.s.settings.ActionTimeout && r.op.Timeout < r.s.settings.NavigationTimeout {
		r.op.Timeout = r.s.settings.NavigationTimeout
		r.deadline = r.began.Add(r.op.Timeout)
	}
	if err := r.tab.awaitCommit(r.ctx, r.answerBy()); !errors.Is(err, protocol.ErrClosed) {
		return err
	}
	return nil
}

// Kinds of network error, by Chromium's names and by Firefox's.
var (
	noServer  = regexp.MustCompile(`CONNECTION|NAME_NOT_RESOLVED|UNKNOWN_HOST|NET_RESET`)
	untrusted = regexp.MustCompile(`_CERT|_ISSUER`)
)

func unreachable(subject, url, netError string) *op.Error {
	if netError == "" {
		netError = "a network error"
	}
	e := &op.Error{Cause: op.Unreachable, Message: fmt.Sprintf("%s could not load %s: %s", subject, url, netError)}
	if noServer.MatchString(netError) {
		e.Hints = []string{"is the app running, and is app_url its address?"}
	} else if untrusted.MatchString(netError) {
		e.Message += "; the browser does not trust the certificate. If that is as it should be, set browser.ignore_https_errors = true"
	}
	return e
}

func (r *run) goTo() (any, error) {
	url := arg[string](r, 0)
	before, err := r.beforeNavigating()
	if err != nil {
		return nil, err
	}
	answer, err := awaitReply(r.ctx, r.tab, r.tab.page.Navigate(url, option(r, "referer", "")), r.answerBy())
	if err != nil {
		return nil, r.abandon(err)
	}
	switch {
	case answer.Invalid != "":
		return nil, r.fail(op.Invalid, "the browser refused: %s", answer.Invalid)
	case answer.Download:
		return nil, r.fail(op.Blocked, "the address is a download, not a page")
	case answer.Canceled:
		return nil, r.fail(op.Blocked, "the navigation was cancelled (net::ERR_ABORTED): the server sent no content, or the page went elsewhere")
	case answer.NetError != "":
		// The error page follows. Health and the next navigation should find it there.
		_ = r.tab.until(r.ctx, time.Now().Add(overtime), func() bool { return r.tab.doc.loader == answer.Document })
		return nil, unreachable(r.op.String()+":", url, answer.NetError)
	}
	return r.arrive(before, answer.Document != "")
}

func (r *run) reload() (any, error) {
	before, err := r.beforeNavigating()
	if err != nil {
		return nil, err
	}
	if err := r.await(r.tab.page.Reload()); err != nil {
		return nil, r.abandon(err)
	}
	return r.arrive(before, true)
}

func (r *run) travel(step int) (any, error) {
	before, err := r.beforeNavigating()
	if err != nil {
		return nil, err
	}
	if moved, err := awaitReply(r.ctx, r.tab, r.tab.page.Travel(step), r.answerBy()); err != nil || !moved {
		return nil, r.abandon(err)
	}
	return r.arrive(before, false)
}

// position records where a tab was before a navigation, so that arrive can tell when it has moved.
type position struct {
	moves  int
	loader string
}

// beforeNavigating lets the page finish what the last step began, such as saving a form.
func (r *run) beforeNavigating() (position, error) {
	if r.tab.url() != "about:blank" {
		if err := r.calm(allWork); err != nil && !errors.Is(err, errLate) {
			return position{}, err
		}
	}
	r.sent = true
	r.noteInput()
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	return position{r.tab.moves, r.tab.doc.loader}, nil
}

// arrive waits for a navigation to end in the state that the option waitUntil names, and returns its response.
func (r *run) arrive(before position, newDocument bool) (any, error) {
	t := r.tab
	err := r.watch(func() bool { return t.doc.loader != before.loader || !newDocument && t.moves != before.moves })
	if err != nil {
		return nil, r.abandon(err)
	}
	doc := t.document()
	if doc.unreachable != "" {
		return nil, unreachable(r.op.String()+":", doc.unreachable, doc.netError)
	}
	if err := r.reach(option(r, "waitUntil", "load")); err != nil || doc.loader == before.loader || doc.response == nil {
		return nil, err
	}
	return doc.response, nil
}

// abandon stops a navigation that took too long, since the page answers nothing while it lasts.
func (r *run) abandon(err error) error {
	if errors.Is(err, errLate) || r.ctx.Err() != nil {
		r.tab.page.StopLoading()
	}
	return err
}

// watch waits until done is true of the tab. On a timeout it pings the page, to tell a stuck page from a slow one.
func (r *run) watch(done func() bool) error {
	deadline := r.deadline
	if r.op.Class == op.Navigation {
		deadline = r.answerBy()
	}
	err := r.tab.until(r.ctx, deadline, done)
	if errors.Is(err, errLate) && r.op.Timeout > 0 {
		if why := r.tab.await(r.ctx, r.tab.page.Ping(), deadline); why != nil && !errors.Is(why, protocol.ErrGone) {
			return why
		}
	}
	return err
}

// reach waits for a load state of the current document.
func (r *run) reach(state string) error {
	t := r.tab
	var err error
	switch state {
	case "commit":
	case "domcontentloaded":
		err = r.watch(func() bool { return t.doc.parsed })
	case "", "load":
		state = "load"
		err = r.watch(func() bool { return t.doc.loaded })
	case "networkidle":
		if err = r.watch(func() bool { return t.doc.loaded }); err == nil {
			err = t.awaitNetworkIdle(r.ctx, r.deadline)
		}
	default:
		return r.fail(op.Invalid, "%q is not a load state", state)
	}
	if errors.Is(err, errLate) {
		e := r.fail(op.Timeout, "the page did not reach the state %q%s", state, r.waited())
		e.Hints = t.openRequests()
		return e
	}
	return err
}

func (r *run) waitForLoadState() (any, error) {
	if err := r.calm(dueWork); err != nil {
		return nil, err
	}
	return nil, r.reach(arg[string](r, 0))
}

func (r *run) waitForURL() (any, error) {
	if _, err := r.inPage(noWork, r.op.Args...); err != nil {
		return nil, err
	}
	return nil, r.reach(option(r, "waitUntil", "load"))
}

func (r *run) url() (any, error) {
	if r.horizon() > dueWork {
		if err := r.calm(allWork); err != nil && !errors.Is(err, errLate) {
			return nil, err
		}
	}
	return r.tab.url(), nil
}
