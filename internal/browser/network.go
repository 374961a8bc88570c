package browser

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
)

// idleAfter is Playwright's meaning of networkidle.
const idleAfter = 500 * time.Millisecond

// requests tracks the network requests of a tab.
type requests struct {
	open    map[string]request
	changed time.Time
	idled   string // the loader of the last document that reached networkidle

	acted    time.Time // when the last input or load was
	afterKey bool      // that input was the press of a key
	// download is the address that a link has last asked to save. Firefox takes that for a navigation.
	download      string
	scriptArrived bool // a script has arrived since the document was parsed, and may not have run yet

	lastDocument struct {
		loader, netError string
		response         map[string]any
	}
}

type request struct {
	method, url, frame, loader string
	// builds marks a script, style sheet or document that steps wait for.
	builds, script, document bool
	paints                   bool // it is an image or a font
	dropped                  bool // the wait for it was given up
}

func (rs *requests) drop(gone func(request) bool) {
	maps.DeleteFunc(rs.open, func(_ string, r request) bool { return gone(r) })
}

func (t *tab) onRequest(e protocol.RequestStarted) {
	// The first address asked for is the app's, wherever it redirects to.
	if t.s.home == "" && t == t.s.current && !t.private && e.Type == protocol.Document && e.Frame == t.id {
		t.s.home = config.Origin(e.URL)
	}
	// Skip what never ends for us: an event stream stays open, and the end of a worker's script is reported to the worker.
	if e.Type == protocol.EventSource || e.Document == "" || strings.HasSuffix(e.URL, "/favicon.ico") {
		return
	}
	if earlier, known := t.requests.open[e.ID]; known && e.Redirect != nil && earlier.document && e.Frame == t.id && earlier.method != e.Method {
		t.s.answers.Note(t.id, answer.News{Request: earlier.method + " " + earlier.url, Status: e.Redirect.Status}, time.Now()) // a form's own answer
	}
	t.requests.changed = time.Now()
	t.requests.open[e.ID] = request{
		method: e.Method, url: e.URL, frame: e.Frame, loader: e.Document,
		builds: e.Type == protocol.Script || e.Type == protocol.Stylesheet || e.Type == protocol.Document,
		script: e.Type == protocol.Script, document: e.Type == protocol.Document, paints: e.Type == "Image" || e.Type == "Font",
	}
}

func (t *tab) onResponse(e protocol.ResponseStarted) {
	r, known := t.requests.open[e.ID]
	news := answer.News{Request: cmp.Or(r.method, "GET") + " " + e.URL, Status: e.Status}
	if e.Type == protocol.Document && e.Headers["refresh"] != "" {
		t.refreshing[e.Frame] = e.Document
	}
	if e.Type != protocol.Document || e.Frame != t.id {
		// The ledger tells of the page's own requests. A script or a frame is part of the answer only if it fails.
		if known && e.Status >= 500 && t.awaited(r) && (!r.document || config.Origin(e.URL) == config.Origin(t.urls[t.id])) {
			t.s.answers.Note(t.id, news, time.Now())
		}
		return
	}
	t.s.answers.NoteDocument(t.id, news, time.Now())
	last := &t.requests.lastDocument
	last.loader, last.netError, last.response = e.Document, "", responseFields(e.URL, responseOf(e))
}

func (t *tab) onRequestEnded(e protocol.RequestEnded) {
	r, known := t.requests.open[e.ID]
	if !known {
		return
	}
	delete(t.requests.open, e.ID)
	t.requests.changed = time.Now()
	if r.builds {
		t.wakes++
		t.requests.scriptArrived = t.requests.scriptArrived || r.script && t.doc.parsed
	}
	if e.Error == "" || r.frame != t.id || r.loader != e.ID {
		return
	}
	if !e.Canceled {
		last := &t.requests.lastDocument
		last.loader, last.netError, last.response = r.loader, e.Error, nil
	} else {
		t.endNavigation(r.loader)
	}
}

// awaited reports whether steps wait for r. The caller holds mu.
func (t *tab) awaited(r request) bool {
	listed := t.s.backgroundRequests
	return r.builds && !r.dropped && r.url != t.requests.download && (r.document || r.frame == t.id || t.owns(t.frames[r.frame])) &&
		!t.s.answers.Endless("GET "+r.url) && (listed == nil || !listed.MatchString("GET "+r.url))
}

// loading returns the scripts, style sheets and documents that steps wait for. The caller holds mu.
func (t *tab) loading() (open []answer.Open) {
	for _, r := range t.requests.open {
		if t.awaited(r) {
			open = append(open, answer.Open{Request: r.method + " " + r.url, Load: true, Leaves: r.document && r.frame == t.id})
		}
	}
	if p := t.pending; p != nil && len(open) == 0 && (p.started || time.Since(p.requested) < startsWithin) {
		open = append(open, answer.Open{Request: "GET " + p.url, Leaves: true})
	}
	return open
}

func withoutQuery(url string) string {
	address, _, _ := strings.Cut(url, "?")
	return address
}

// dropLoading makes steps stop waiting for the requests that are open now. The caller holds mu.
func (t *tab) dropLoading() {
	for id, r := range t.requests.open {
		r.dropped = true
		t.requests.open[id] = r
	}
}

func (t *tab) takeScriptArrival() bool {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	arrived := t.requests.scriptArrived
	t.requests.scriptArrived = false
	return arrived
}

// awaitNetworkIdle waits for a state that, like load, a document reaches once and keeps.
func (t *tab) awaitNetworkIdle(ctx context.Context, deadline time.Time) error {
	return t.poll(ctx, deadline, func() bool {
		if len(t.requests.open) == 0 && t.pending == nil && time.Since(t.requests.changed) >= idleAfter {
			t.requests.idled = t.doc.loader
		}
		return t.requests.idled == t.doc.loader
	})
}

// openRequests returns a few hints on what the page still waits for.
func (t *tab) openRequests() []string {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	var hints []string
	for _, r := range t.requests.open {
		hints = append(hints, "still loading: "+withoutQuery(r.url))
	}
	slices.Sort(hints)
	return hints[:min(len(hints), 5)]
}
