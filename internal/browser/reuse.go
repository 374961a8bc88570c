package browser

// After a test, its tab is wiped (cookies, storage, cache and history are cleared) and given to the next test, which then has
// a warm process and compiled scripts. That is done only if a wipe can undo all that the test did.

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
)

const (
	// maxReuses keeps a page's process from growing without end.
	maxReuses = 50
	// wipeLimit is how long the next test may have to wait for a wipe that fails.
	wipeLimit = 5 * time.Second
	// maxUnanswered bounds what is remembered of a page whose requests never end.
	maxUnanswered = 1000
)

// traces is what a session's pages have done that may outlive them.
type traces struct {
	reuses int
	// lasting is set once a page has done something that a wipe cannot undo.
	lasting bool
	// unanswered requests may yet bring a cookie.
	unanswered map[string]protocol.ResourceType
	// cutOff is true from when a keptAlive request is reported as canceled until any response begins. If a
	// document goes meanwhile, that request may still be running.
	cutOff    bool
	clipboard clipboard
}

// lastingHeaders make the browser remember something of a site, beyond its cookies and cache.
var lastingHeaders = []string{
	"strict-transport-security", "accept-ch", "alt-svc", "nel", "report-to", "set-login", "use-as-dictionary", "www-authenticate",
}

// keptAlive are the requests that can run on when their document goes, although they are then reported as canceled.
var keptAlive = []protocol.ResourceType{protocol.Fetch, "Ping", "CSPViolationReport"}

// note is called with the session's mu held.
func (tr *traces) note(event protocol.Event) {
	switch e := event.(type) {
	case protocol.RequestStarted:
		if e.Redirect != nil {
			tr.note(*e.Redirect)
		}
		if tr.unanswered == nil {
			tr.unanswered = map[string]protocol.ResourceType{}
		}
		if u, err := url.Parse(e.URL); err == nil && u.User != nil || len(tr.unanswered) > maxUnanswered {
			tr.lasting = true
		} else {
			tr.unanswered[e.ID] = e.Type
		}
	case protocol.ResponseStarted:
		tr.cutOff = false
		delete(tr.unanswered, e.ID)
		tr.lasting = tr.lasting || slices.ContainsFunc(lastingHeaders, func(name string) bool { return e.Headers[name] != "" })
	case protocol.RequestEnded:
		tr.cutOff = tr.cutOff || e.Canceled && slices.Contains(keptAlive, tr.unanswered[e.ID])
		delete(tr.unanswered, e.ID)
	case protocol.FrameGone, protocol.FrameRemoved:
		tr.lasting = tr.lasting || tr.cutOff
	}
}

// leavesTraces reports whether something of t's test would outlive a wipe. The caller holds mu.
func (s *Session) leavesTraces(t *tab) bool {
	// Another origin has storage of its own, and more of it under each site that frames it.
	return s.traces.lasting || len(s.traces.unanswered) > 0 || s.downloads.leaveTraces() || len(s.origins) > 1 ||
		slices.ContainsFunc(s.tabs, func(other *tab) bool { return other != t && !other.private })
}

// reuseKey is the same for settings under which a wiped session may serve another test.
func reuseKey(b config.Browser) string { return fmt.Sprintf("%#v", b) }

// wipeable returns the session's one tab and origin, if it can be made as good as new.
func (s *Session) wipeable() (t *tab, origin string, ok bool) {
	t = s.currentTab()
	if t == nil || !s.settings.Browser.Reuse || s.screen.Headed || t.fault() != nil || len(t.input.turn) > 0 {
		return nil, "", false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.origins) > 0 {
		origin = s.origins[0]
	}
	alone := !slices.ContainsFunc(s.tabs, func(other *tab) bool { return other != t && !other.closed })
	idle := !t.closed && t.pending == nil && len(s.dialogs) == 0 && t.input.buttons == 0 && len(t.input.keys) == 0
	return t, origin, alone && idle && !s.leavesTraces(t) && config.Origin(t.urls[t.id]) == origin && s.traces.reuses < maxReuses
}

// release ends the session, and hands its context on or closes it.
func (s *Session) release() {
	t, origin, ok := s.wipeable()
	s.end()
	wiper, canWipe := s.context.(protocol.Wiper)
	if !ok || !canWipe {
		if s.context != nil {
			s.context.Close()
		}
		return
	}
	b := s.browser
	b.mu.Lock()
	defer b.mu.Unlock()
	b.addSpare(s.screen, reuseKey(s.settings.Browser), func() *Session {
		ctx, cancel := context.WithTimeout(context.Background(), wipeLimit)
		defer cancel()
		next := b.emptySession(s.screen)
		next.context, next.traces.reuses = s.context, s.traces.reuses+1
		err := wiper.Wipe(ctx, t.page, origin, next.contextOptions())
		s.mu.Lock()
		// The page ran on until the wipe stopped it.
		clean := err == nil && !s.leavesTraces(t)
		s.mu.Unlock()
		if !clean {
			next.end()
			s.context.Close()
			return nil
		}
		next.update(func() { next.current = next.tabs[0] })
		return next
	})
}
