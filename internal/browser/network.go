package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/prettyplay/prettyplay/internal/config"
)

const (
	// The next action waits this long at most for the requests that input or
	// loading set off. It is about what Playwright takes to get there.
	graceAfterInput = 60 * time.Millisecond
	graceAfterLoad  = 100 * time.Millisecond
	// idleAfter is Playwright's meaning of networkidle.
	idleAfter = 500 * time.Millisecond
	// settledAfter is the pause in requests and mutations that Settle looks for.
	settledAfter = 100 * time.Millisecond
)

// requests are those of a tab that are in flight.
type requests struct {
	open    map[string]request
	changed time.Time
	idled   string // the loader of the last document that reached networkidle
	// Requests sent after stirred are fresh until freshUntil.
	stirred, freshUntil time.Time
	// acted is when the last input or load ended. unheard says that a fetch has
	// been answered in time since a judging step last looked.
	acted   time.Time
	unheard bool
	failed  []string

	lastDocument struct {
		loader, netError string
		response         map[string]any
	}
}

type request struct {
	url, session, frame, loader string
	sent                        time.Time
	drives                      bool // its answer can change what the page does
	fetches, fillsFrame         bool
}

func (rs *requests) drop(gone func(request) bool) {
	maps.DeleteFunc(rs.open, func(_ string, r request) bool { return gone(r) })
}

func (t *tab) onRequest(e cdp.Event) {
	p := decode[struct {
		RequestID, LoaderID, FrameID, Type string
		Request                            struct{ URL string }
	}](e.Params)
	// The first address asked for is the app's, wherever it redirects to.
	if t.s.home == "" && t == t.s.current && p.Type == "Document" && p.FrameID == t.id {
		t.s.home = config.Origin(p.Request.URL)
	}
	// The end of a stream never comes, and that of a worker's script is told to the worker.
	if p.Type == "EventSource" || p.LoaderID == "" || strings.HasSuffix(p.Request.URL, "/favicon.ico") {
		return
	}
	t.requests.changed = time.Now()
	t.requests.open[p.RequestID] = request{
		url: p.Request.URL, session: e.SessionID, frame: p.FrameID, loader: p.LoaderID, sent: t.requests.changed,
		drives:  p.Type == "Fetch" || p.Type == "XHR" || p.Type == "Script" || p.Type == "Stylesheet",
		fetches: p.Type == "Fetch" || p.Type == "XHR", fillsFrame: p.Type == "Document" && p.FrameID != t.id,
	}
}

func (t *tab) onResponse(e cdp.Event) {
	p := decode[struct {
		LoaderID, FrameID, Type string
		Response                struct {
			URL, StatusText string
			Status          float64
			Headers         map[string]string
		}
	}](e.Params)
	if p.Response.Status >= 400 && (p.Type == "Fetch" || p.Type == "XHR") {
		t.requests.failed = append(t.requests.failed, fmt.Sprint(p.Response.URL, " answered ", p.Response.Status))
	}
	if p.Type != "Document" || p.FrameID != t.id {
		return
	}
	headers := map[string]any{}
	for name, value := range p.Response.Headers {
		headers[strings.ToLower(name)] = value
	}
	last := &t.requests.lastDocument
	last.loader, last.netError = p.LoaderID, ""
	last.response = map[string]any{
		"url": p.Response.URL, "status": p.Response.Status, "statusText": p.Response.StatusText,
		"ok": p.Response.Status >= 200 && p.Response.Status < 300, "headers": headers,
	}
}

func (t *tab) onRequestEnded(e cdp.Event) {
	p := decode[struct {
		RequestID, ErrorText string
		Canceled             bool
	}](e.Params)
	r, known := t.requests.open[p.RequestID]
	if !known {
		return
	}
	delete(t.requests.open, p.RequestID)
	t.requests.changed = time.Now()
	t.requests.unheard = t.requests.unheard || r.fetches && time.Now().Before(t.answerDue(r))
	if p.ErrorText == "" || r.frame != t.id || r.loader != p.RequestID {
		return
	}
	if !p.Canceled {
		last := &t.requests.lastDocument
		last.loader, last.netError, last.response = r.loader, p.ErrorText, nil
	} else if t.pending != nil && t.pending.loader == r.loader {
		t.pending = nil
	}
}

// stir notes input that began at since and has just ended.
func (t *tab) stir(since time.Time) {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	t.requests.failed = nil
	t.requests.stirred, t.requests.acted, t.requests.freshUntil = since, time.Now(), time.Now().Add(graceAfterInput)
}

// hasFreshRequests is called with mu held.
func (t *tab) hasFreshRequests() bool {
	for _, r := range t.requests.open {
		if r.drives && r.sent.After(t.requests.stirred) {
			return time.Now().Before(t.requests.freshUntil)
		}
	}
	return false
}

// awaitFreshRequests reports whether there were any.
func (t *tab) awaitFreshRequests(ctx context.Context) bool {
	t.s.mu.Lock()
	fresh, limit := t.hasFreshRequests(), t.requests.freshUntil
	t.s.mu.Unlock()
	return fresh && t.until(ctx, limit, func() bool { return !t.hasFreshRequests() }) == nil
}

// quietFor returns how long no request has been in flight. The caller holds mu.
func (t *tab) quietFor() time.Duration {
	if len(t.requests.open) > 0 || t.pending != nil {
		return 0
	}
	return time.Since(t.requests.changed)
}

// awaitNetworkIdle waits for a state that, like load, a document reaches once and keeps.
func (t *tab) awaitNetworkIdle(ctx context.Context, deadline time.Time) error {
	for {
		err := t.until(ctx, time.Now().Add(min(pollEvery, time.Until(deadline))), func() bool {
			if t.quietFor() >= idleAfter {
				t.requests.idled = t.doc.loader
			}
			return t.requests.idled == t.doc.loader
		})
		if !errors.Is(err, errLate) || time.Now().After(deadline) {
			return err
		}
	}
}

// openRequests returns a few hints on what the page still waits for.
func (t *tab) openRequests() []string {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	var hints []string
	for _, r := range t.requests.open {
		address, _, _ := strings.Cut(r.url, "?")
		hints = append(hints, "still loading: "+address)
	}
	slices.Sort(hints)
	return hints[:min(len(hints), 5)]
}

// Settle waits until requests and changes of the DOM have paused briefly, or for limit.
// It gives the app no less time than a judging step does.
func (s *Session) Settle(ctx context.Context, limit time.Duration) {
	t, end := s.currentTab(), time.Now().Add(limit)
	if s.Frozen() || t.awaitAnswers(ctx, forever()) != nil {
		return
	}
	if time.Until(end) < settledAfter { // for the page to show the last answer
		end = time.Now().Add(settledAfter)
	}
	ctx, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	for !s.Frozen() && t.fault() == nil {
		quiet := settledAfter
		for _, f := range t.allFrames() {
			var ms float64
			_ = f.call(ctx, &ms, "watchQuiet") // a frame that cannot say is not quiet
			quiet = min(quiet, time.Duration(ms*float64(time.Millisecond)))
		}
		s.mu.Lock()
		quiet = min(quiet, t.quietFor())
		s.mu.Unlock()
		if quiet >= settledAfter || sleep(ctx, min(settledAfter-quiet, pollEvery)) != nil {
			return
		}
	}
}
