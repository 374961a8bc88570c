package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/devtools"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// tab is one page of a session. The fields below input are guarded by the session's mu.
type tab struct {
	s       *Session
	id      string // of the target, and of its main frame
	session string // of the protocol
	opener  *tab
	setUp   *devtools.Call // the last command that prepares it
	input   *devices

	remotes  []string          // protocol sessions of frames in other processes
	frames   map[string]*frame // the current document of each frame
	urls     map[string]string // by frame
	doc      document
	pending  *navigation
	moves    int // navigations of the main frame, those within a document too
	requests requests
	wakes    int // grows when another attempt is worth making
	gesture  gesture
	dragged  json.RawMessage // the data of a drag that the page has started

	announced, closed bool
	choosing          bool // file choosers are intercepted
	crashed           bool
	unanswered        *devtools.Call // what the page was found stuck on
}

var (
	errClosed  = errors.New("the tab is closed")
	errCrashed = fmt.Errorf("%w: the tab crashed (out of memory, or its process was killed)", failure.ErrBrowser)
	errEnded   = fmt.Errorf("%w: the browser context is closed", failure.ErrBrowser)
)

func (s *Session) newTab(ctx context.Context) (*tab, error) {
	var created struct{ TargetID string }
	err := s.browser.conn.Send("", "Target.createTarget", params{"url": "about:blank", "browserContextId": s.id}).Wait(ctx, &created)
	if err != nil {
		return nil, err
	}
	var t *tab
	err = s.until(ctx, time.Now().Add(startLimit), func() bool {
		t = s.tabWhere(func(t *tab) bool { return t.id == created.TargetID })
		return t != nil
	})
	if err != nil {
		return nil, err
	}
	s.screen.fitWindow(ctx, t)
	return t, t.setUp.Wait(ctx, nil)
}

// adopt takes charge of a new tab, which waits until it is prepared.
func (s *Session) adopt(a attachment) {
	t := &tab{
		s: s, id: a.TargetInfo.TargetID, session: a.SessionID, input: newDevices(),
		frames: map[string]*frame{}, urls: map[string]string{},
		requests: requests{open: map[string]request{}},
	}
	t.urls[t.id] = "about:blank"
	s.browser.conn.Listen(t.session, t.onEvent)
	s.update(func() {
		t.opener = s.tabWhere(func(other *tab) bool { return other.id == a.TargetInfo.OpenerID })
		s.tabs = append(s.tabs, t)
		s.screen.emulate(t)
		t.setUp = t.prepare(t.session)
	})
}

// prepare sets up a tab, or a frame that runs in another process, in one round trip.
func (t *tab) prepare(session string) *devtools.Call {
	conn := t.s.browser.conn
	conn.Send(session, "Page.enable", nil)
	conn.SendThen(session, "Page.getFrameTree", nil, func(tree json.RawMessage) {
		t.s.update(func() { t.onFrameTree(session, tree) })
	})
	conn.Send(session, "Runtime.enable", nil)
	conn.Send(session, "Runtime.addBinding", params{"name": bindingName, "executionContextName": worldName})
	conn.Send(session, "Page.addScriptToEvaluateOnNewDocument", params{"source": coreScript(), "worldName": worldName, "runImmediately": true})
	conn.Send(session, "Page.addScriptToEvaluateOnNewDocument", params{"source": ledgerScript(), "runImmediately": true})
	// Only the start and end of requests matter, so no body is kept.
	conn.Send(session, "Network.enable", params{"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 1})
	conn.Send(session, "Emulation.setFocusEmulationEnabled", params{"enabled": true})
	if agent := t.s.screen.userAgent; agent != "" {
		conn.Send(session, "Emulation.setUserAgentOverride", params{"userAgent": agent})
	}
	if t.choosing {
		conn.Send(session, "Page.setInterceptFileChooserDialog", params{"enabled": true})
	}
	conn.Send(session, "Target.setAutoAttach", autoAttach("iframe"))
	return conn.Send(session, "Runtime.runIfWaitingForDebugger", nil)
}

func (t *tab) send(method string, p any) *devtools.Call {
	return t.s.browser.conn.Send(t.session, method, p)
}

// ping is answered by the page's main thread, after all that it has reported so far.
func (t *tab) ping() *devtools.Call {
	return t.send("Runtime.evaluate", params{"expression": "0"})
}

// sessions returns the protocol sessions of all the tab's processes. The caller holds mu.
func (t *tab) sessions() []string { return append([]string{t.session}, t.remotes...) }

func (t *tab) url() string {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	return t.urls[t.id]
}

func (t *tab) document() document {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	return t.doc
}

// fault returns what is known to be wrong with the browser or the tab, without asking either.
func (t *tab) fault() error {
	if err := t.s.browser.conn.Err(); err != nil {
		return err
	}
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	switch {
	case t.s.life.Err() != nil:
		return errEnded
	case t.crashed:
		return errCrashed
	case t.unanswered != nil && !t.unanswered.Answered():
		return errStuck
	}
	return nil
}

// announce tells the opener of a popup, once. The caller holds mu.
func (t *tab) announce() {
	if t.opener != nil && !t.announced {
		t.announced = true
		t.opener.emit("popup", op.Tab(t.id))
	}
}

// onClosed makes the opener current in the tab's place, or else the newest tab. The caller holds mu.
func (t *tab) onClosed() {
	t.closed, t.pending = true, nil
	clear(t.frames)
	if t.s.current != t {
		return
	}
	next := t.opener
	for next != nil && next.closed {
		next = next.opener
	}
	for _, other := range slices.Backward(t.s.tabs) {
		if next == nil && !other.closed {
			next = other
		}
	}
	if next != nil {
		t.s.current = next
	}
}

func (r *run) bringToFront() (any, error) {
	if err := r.await(r.tab.send("Page.bringToFront", nil), nil); err != nil {
		return nil, err
	}
	r.s.update(func() { r.s.current = r.tab })
	return nil, nil
}

func (r *run) close() (any, error) {
	if r.flag("runBeforeUnload") {
		// The page may object, so as in Playwright this does not wait for it to close.
		r.tab.send("Page.close", nil)
		return nil, nil
	}
	r.s.browser.conn.Send("", "Target.closeTarget", params{"targetId": r.tab.id})
	return nil, r.s.until(r.ctx, time.Now().Add(startLimit), func() bool { return r.tab.closed })
}
