package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"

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

// navigation is one of the main frame that has not yet brought a document.
type navigation struct {
	url, loader string
	// A page first requests a navigation, and the browser may then start it.
	requested time.Time
	started   bool
}

// startsWithin is how long a requested navigation is expected to start.
const startsWithin = time.Second

type frameInfo struct{ ID, LoaderID, URL, URLFragment, UnreachableURL string }

type frameEvent struct{ FrameID, URL, LoaderID, Disposition, NavigationType string }

// onFrameTree learns what a target showed before we began to listen.
func (t *tab) onFrameTree(session string, tree json.RawMessage) {
	f := decode[struct{ FrameTree struct{ Frame frameInfo } }](tree).FrameTree.Frame
	if f.URL == "" || f.URL == ":" { // its first navigation is still to come
		return
	}
	t.urls[f.ID] = f.URL + f.URLFragment
	if session == t.session && t.doc.loader == "" {
		t.doc = document{loader: f.LoaderID, parsed: true, loaded: true}
		t.announce()
	}
}

func (t *tab) onNavigationRequested(e cdp.Event) {
	if p := decode[frameEvent](e.Params); p.FrameID == t.id && p.Disposition == "currentTab" && !strings.HasPrefix(p.URL, "javascript:") {
		// The browser's word that it started may have overtaken the page's request.
		if t.pending == nil || !t.pending.started {
			t.pending = &navigation{url: p.URL, requested: time.Now()}
		}
	}
}

func (t *tab) onNavigationStarted(e cdp.Event) {
	if p := decode[frameEvent](e.Params); p.FrameID == t.id && !strings.HasSuffix(p.NavigationType, "ameDocument") {
		t.pending = &navigation{url: p.URL, loader: p.LoaderID, requested: time.Now(), started: true}
	}
}

func (t *tab) onStartedLoading(e cdp.Event) {
	if decode[frameEvent](e.Params).FrameID == t.id && t.pending != nil {
		t.pending.started = true
	}
}

func (t *tab) onStoppedLoading(e cdp.Event) {
	if decode[frameEvent](e.Params).FrameID != t.id {
		return
	}
	if t.pending != nil && t.pending.started {
		t.pending = nil
	}
	t.doc.parsed, t.doc.loaded = true, true
}

func (t *tab) onNavigated(e cdp.Event) {
	p := decode[struct {
		Frame frameInfo
		Type  string
	}](e.Params)
	f := p.Frame
	t.urls[f.ID] = f.URL + f.URLFragment
	t.wakes++
	origin := config.Origin(f.URL)
	if origin != "" && !slices.Contains(t.s.origins, origin) {
		t.s.origins = append(t.s.origins, origin)
	}
	t.requests.drop(func(r request) bool { return (f.ID == t.id || r.frame == f.ID) && r.loader != f.LoaderID })
	if f.ID != t.id {
		return
	}
	restored := p.Type == "BackForwardCacheRestore"
	t.doc = document{loader: f.LoaderID, parsed: restored, loaded: restored, unreachable: f.UnreachableURL}
	if last := t.requests.lastDocument; last.loader == f.LoaderID {
		t.doc.response, t.doc.netError = last.response, last.netError
	}
	// A page may leave as soon as it arrives, and the browser may tell of that first.
	if t.pending != nil && (t.pending.loader == "" || t.pending.loader == f.LoaderID || restored) {
		t.pending = nil
	}
	t.moves++
	t.requests.changed, t.requests.acted, t.requests.scriptArrived = time.Now(), time.Now(), false
	t.announce()
}

func (t *tab) onNavigatedWithin(e cdp.Event) {
	p := decode[frameEvent](e.Params)
	t.urls[p.FrameID] = p.URL
	t.wakes++
	if p.FrameID == t.id {
		t.moves++
		if t.pending != nil && t.pending.loader == "" && t.pending.url == p.URL {
			t.pending = nil
		}
	}
}

func (t *tab) onLoadState(e cdp.Event) {
	if e.SessionID == t.session {
		t.doc.parsed = true
		t.doc.loaded = t.doc.loaded || e.Method == "Page.loadEventFired"
		t.requests.acted = time.Now()
	}
}

// awaitCommit waits until a navigation under way has brought its document or come to nothing.
func (t *tab) awaitCommit(ctx context.Context, deadline time.Time) error {
	for {
		var url string
		err := t.until(ctx, time.Now().Add(min(pollEvery, time.Until(deadline))), func() bool {
			if t.pending != nil && !t.pending.started && time.Since(t.pending.requested) > startsWithin && t.excuse() == "" {
				t.pending = nil
			}
			if t.pending != nil {
				url = t.pending.url
			}
			return t.pending == nil
		})
		if !errors.Is(err, errLate) {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%w: the page is waiting for %s", errLate, url)
		}
	}
}

// land sees a navigation under way to its end, since the page can be neither
// read nor frozen before. One that outlasts navigation_timeout is stopped.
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
	t.s.Thaw() // a frozen page cannot be replaced
	err := t.awaitCommit(ctx, deadline)
	if errors.Is(err, errLate) {
		t.send("Page.stopLoading", nil)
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
	if err := r.tab.awaitCommit(r.ctx, r.answerBy()); !errors.Is(err, errClosed) {
		return err
	}
	return nil
}

func unreachable(subject, url, netError string) *op.Error {
	if netError == "" {
		netError = "a network error"
	}
	e := &op.Error{Cause: op.Unreachable, Message: fmt.Sprintf("%s could not load %s: %s", subject, url, netError)}
	if strings.Contains(netError, "CONNECTION") || strings.Contains(netError, "NAME_NOT_RESOLVED") {
		e.Hints = []string{"is the app running, and is app_url its address?"}
	}
	return e
}

func (r *run) goTo() (any, error) {
	url := arg[string](r, 0)
	navigate := params{"url": url}
	if referer := option(r, "referer", ""); referer != "" {
		navigate["referrer"], navigate["referrerPolicy"] = referer, "unsafeUrl"
	}
	before, err := r.beforeNavigating()
	if err != nil {
		return nil, err
	}
	var answer struct {
		LoaderID, ErrorText string
		IsDownload          bool
	}
	if err := r.await(r.tab.send("Page.navigate", navigate), &answer); err != nil {
		return nil, r.abandon(err)
	}
	switch {
	case answer.IsDownload:
		return nil, r.fail(op.Blocked, "the address is a download, not a page")
	case answer.ErrorText == "net::ERR_ABORTED":
		return nil, r.fail(op.Blocked, "the navigation was cancelled (net::ERR_ABORTED): the server sent no content, or the page went elsewhere")
	case answer.ErrorText != "":
		// The error page follows. Health and the next navigation should find it there.
		_ = r.tab.until(r.ctx, time.Now().Add(overtime), func() bool { return r.tab.doc.loader == answer.LoaderID })
		return nil, unreachable(r.op.String()+":", url, answer.ErrorText)
	}
	return r.arrive(before, answer.LoaderID != "")
}

func (r *run) reload() (any, error) {
	before, err := r.beforeNavigating()
	if err != nil {
		return nil, err
	}
	if err := r.await(r.tab.send("Page.reload", nil), nil); err != nil {
		return nil, r.abandon(err)
	}
	return r.arrive(before, true)
}

func (r *run) travel(step int) (any, error) {
	before, err := r.beforeNavigating()
	if err != nil {
		return nil, err
	}
	var history struct {
		CurrentIndex int
		Entries      []struct{ ID int }
	}
	if err := r.await(r.tab.send("Page.getNavigationHistory", nil), &history); err != nil {
		return nil, err
	}
	to := history.CurrentIndex + step
	if to < 0 || to >= len(history.Entries) {
		return nil, nil
	}
	if err := r.await(r.tab.send("Page.navigateToHistoryEntry", params{"entryId": history.Entries[to].ID}), nil); err != nil {
		return nil, r.abandon(err)
	}
	return r.arrive(before, false)
}

// position is how far a tab had come.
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
		r.tab.send("Page.stopLoading", nil)
	}
	return err
}

// watch waits for a state of the tab. If it never comes, a stuck page is told from a slow one.
func (r *run) watch(done func() bool) error {
	deadline := r.deadline
	if r.op.Class == op.Navigation {
		deadline = r.answerBy()
	}
	err := r.tab.until(r.ctx, deadline, done)
	if errors.Is(err, errLate) && r.op.Timeout > 0 {
		if why := r.tab.await(r.ctx, r.tab.ping(), deadline, nil); why != nil && !errors.Is(goneIfRefused(why), errGone) {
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
	if _, err := r.inPage(noWork); err != nil {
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
