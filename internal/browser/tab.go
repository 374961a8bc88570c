package browser

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// tab is one page of a session. The fields below input are guarded by the session's mu.
type tab struct {
	s      *Session
	page   protocol.Tab
	id     string // also of its main frame
	opener *tab
	input  *devices

	frames     map[string]*frame // the current document of each frame
	urls       map[string]string // by frame
	refreshing map[string]string // by frame, the documents that came with a Refresh header
	doc        document
	pending    *navigation
	moves      int // navigations of the main frame, those within a document too
	requests   requests
	bodiesDue  int // request bodies that the browser has yet to send us
	wakes      int // grows when another attempt is worth making
	gesture    gesture
	dragCaught bool // the page has started a native drag

	announced, closed bool
	downloaded        bool           // it was opened only for a download
	private           bool           // it is ours, to reach an origin's storage
	broken            error          // why it is beyond use
	unanswered        *protocol.Call // what the page was found stuck on
	workingAt         time.Time      // when our own code last said that it is at work in the page
}

var errEnded = fmt.Errorf("%w: the browser context is closed", failure.ErrBrowser)

func (s *Session) newTab(ctx context.Context) (*tab, error) {
	page, err := s.context.NewTab(ctx)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tabWhere(func(t *tab) bool { return t.page == page }), nil
}

// adopt takes charge of a new tab.
func (s *Session) adopt(page protocol.Tab, opener string) protocol.Handler {
	t := &tab{
		s: s, page: page, id: page.ID(), input: newDevices(),
		frames: map[string]*frame{}, urls: map[string]string{page.ID(): "about:blank"}, refreshing: map[string]string{},
		requests: requests{open: map[string]request{}},
	}
	s.update(func() {
		t.opener = s.tabWhere(func(other *tab) bool { return other.id == opener })
		s.tabs = append(s.tabs, t)
	})
	return s.withClipboard(t.onEvent)
}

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
	case t.broken != nil:
		return t.broken
	case t.unanswered != nil && !t.unanswered.Answered():
		return errStuck
	}
	return nil
}

// announce emits the "popup" event on the tab's opener, once. The caller holds mu.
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
	t.s.answers.Closed()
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
	if err := r.await(r.tab.page.BringToFront()); err != nil {
		return nil, err
	}
	r.s.update(func() { r.s.current = r.tab })
	return nil, nil
}

func (r *run) close() (any, error) {
	r.noteInput()
	if r.flag("runBeforeUnload") {
		// The page may object, so as in Playwright this does not wait for it to close.
		r.tab.page.Close(true)
		return nil, nil
	}
	r.tab.page.Close(false)
	return nil, r.s.until(r.ctx, time.Now().Add(startLimit), func() bool { return r.tab.closed })
}
