package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/bidi"
	"github.com/prettyplay/prettyplay/internal/browser/chromium"
	"github.com/prettyplay/prettyplay/internal/browser/devtools"
	"github.com/prettyplay/prettyplay/internal/browser/firefox"
	"github.com/prettyplay/prettyplay/internal/browser/process"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
	"github.com/prettyplay/prettyplay/internal/config"
)

// family is a kind of browser: how one is found, started and spoken to.
type family struct {
	find    func(config.Browser) (string, error)
	start   func(context.Context, config.Browser) (*process.Process, error)
	connect func(context.Context, wire.Transport) (protocol.Browser, error)
	// slowestStart is how long it may take to answer.
	slowestStart time.Duration
	// oneFocus says that only one of its windows gets focus and blur events, so
	// sessions that are open at the same time need a browser each.
	oneFocus bool
	// countsClicks says that it numbers the clicks in a row itself, and only within one batch of input.
	countsClicks bool
	// cutsLeftOverflow says that its screenshots lack what overflows to the left, in a page that begins at the right.
	cutsLeftOverflow bool
	// startedWith encodes the other settings that this kind of browser takes only at its start.
	startedWith string
}

func familyOf(b config.Browser) family {
	if b.Name == "firefox" {
		return family{
			find: firefox.Find, start: firefox.Start, oneFocus: true, countsClicks: true, cutsLeftOverflow: true,
			slowestStart: 3 * startLimit, // it takes seconds of processor time, and parallel tests start one each
			startedWith:  fmt.Sprint(b.ColorScheme == "dark", b.IgnoreHTTPSErrors),
			connect: func(ctx context.Context, t wire.Transport) (protocol.Browser, error) {
				return bidi.Connect(ctx, t, b.IgnoreHTTPSErrors)
			},
		}
	}
	return family{find: chromium.Find, start: chromium.Start, connect: devtools.Connect, slowestStart: startLimit}
}

// Find returns the executable that the settings ask for.
func Find(b config.Browser) (path string, err error) { return familyOf(b).find(b) }

// Version returns the name and version of the session's browser.
func (s *Session) Version() string { return s.browser.conn.Version() }

// held reports whether an open session has this oneFocus browser to itself. The caller holds running.
func (b *instance) held() bool { return b.holder != nil && b.holder.Err() == nil }

// holdFor reserves a oneFocus browser for s until s is closed. A nil s frees the browser. The next spare
// session is opened only after s has closed, since a new window would take the focus.
func (b *instance) holdFor(s *Session) {
	running.Lock()
	defer running.Unlock()
	if b.holder = nil; s == nil {
		return
	}
	b.holder = s.life
	context.AfterFunc(s.life, func() {
		running.Lock()
		defer running.Unlock()
		if !b.held() {
			b.beginSpare(s.screen)
		}
	})
}

// hiddenSession returns an empty background tab in a oneFocus browser, where an ordinary new session would need a
// second browser. Nothing is ever loaded in the tab, so it is kept for the next holder.
func (b *instance) hiddenSession(ctx context.Context, sc screen, use blankUse) (_ *Session, err error) {
	sc.Hidden = true
	if old := b.hidden[use]; old != nil {
		if old.screen == sc && old.currentTab().fault() == nil {
			return old, nil
		}
		_ = old.Close()
	}
	b.hidden[use], err = b.newSession(ctx, sc)
	return b.hidden[use], err
}
