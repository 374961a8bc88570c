// Package browser carries out [op.Op] operations in a browser. It knows what they
// mean; how the browser is told is behind package protocol.
//
// One browser serves all sessions with the same launch settings. A [Session] is
// an isolated context in it, with tabs; a tab has frames, each with a copy of
// the scripts in inpage/ in a world that the page cannot see.
//
// An operation is a series of attempts. An attempt is one synchronous call into
// the page that finds, checks and answers. Between attempts the page wakes us
// when it changes. Nothing waits inside the page, so nothing outlives its
// deadline there.
//
// docs/internals/browser.md describes the behaviour.
package browser

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser/devtools"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Options say how a [Session] is opened.
type Options struct {
	Settings config.Settings
	// Secrets are covered in screenshots and masked in errors. More may be added later.
	Secrets *secret.Set
}

// Session is one isolated browser context and its tabs. It is safe for concurrent use.
type Session struct {
	browser *instance
	context protocol.Context
	screen  screen
	// life ends when the session is closed.
	life context.Context
	end  context.CancelFunc

	// Set by Open, before the first page is loaded.
	settings           config.Settings
	secrets            *secret.Set
	backgroundRequests *regexp.Regexp // or nil

	log      *activity.Log
	arranged arranged

	// mu guards what follows, and the state of the session's tabs and frames.
	mu          sync.Mutex
	changed     chan struct{} // closed and replaced whenever that state changes
	tabs        []*tab
	current     *tab
	origins     []string // every http(s) origin that a frame has shown
	home        string   // the first origin asked for
	listeners   []*listener
	lastID      int
	dialogs     map[int]*dialog
	choosers    map[int]chooser
	downloads   downloads
	answers     *answer.Tracker
	recording   recording
	reloadedIn  int      // the last action after which a tab loaded its address again
	waited      []string // what operations have waited for since it was last taken
	traces      traces
	restState   restState
	lastPicture markedPicture // of the last view, until an input or a navigation
	hands       *Hands        // nil unless a person's input is held back
}

// Check reports the settings that [Open] would refuse, without a browser.
func Check(s config.Settings) error {
	_, screenErr := parseScreen(s.Browser)
	_, stateErr := readStorageState(s.StorageState)
	return errors.Join(screenErr, stateErr)
}

// Open starts or reuses the browser and returns a fresh context with one blank tab.
func Open(ctx context.Context, o Options) (*Session, error) {
	sc, screenErr := parseScreen(o.Settings.Browser)
	state, stateErr := readStorageState(o.Settings.StorageState)
	if err := errors.Join(screenErr, stateErr); err != nil {
		return nil, err
	}
	s, err := freshSession(ctx, o.Settings.Browser, sc)
	if err != nil {
		return nil, err
	}
	if o.Secrets == nil {
		o.Secrets = new(secret.Set)
	}
	s.update(func() {
		s.settings, s.secrets, s.backgroundRequests = o.Settings, o.Secrets, o.Settings.Browser.BackgroundRequests.Regexp()
		s.answers = s.newTracker()
	})
	s.log.Reset(o.Secrets)
	if err = s.applySettings(ctx); err == nil {
		err = s.loadStorageState(ctx, state)
	}
	if err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

func freshSession(ctx context.Context, settings config.Browser, sc screen) (*Session, error) {
	for again := true; ; again = false {
		b, err := instanceFor(ctx, settings)
		if err != nil {
			return nil, err
		}
		s, err := b.session(ctx, sc, reuseKey(settings))
		// The browser may have died since the last test, unnoticed until now.
		if err == nil || !again || !b.dead() {
			return s, err
		}
	}
}

func (b *instance) emptySession(sc screen) *Session {
	s := &Session{
		browser: b, screen: sc, changed: make(chan struct{}),
		dialogs: map[int]*dialog{}, choosers: map[int]chooser{}, log: new(activity.Log),
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.answers = s.newTracker()
	return s
}

func (s *Session) contextOptions() protocol.ContextOptions {
	o := protocol.ContextOptions{Screen: s.screen, MainScript: ledgerScript(), IsolatedScript: coreScript(), Adopt: s.adopt, OnDownload: s.onDownloadEvent}
	// A remote browser only reports downloads, since we could not clear its disk.
	if s.browser.process != nil {
		o.Downloads = s.browser.process.Scratch()
	}
	return o
}

func (b *instance) newSession(caller context.Context, sc screen) (_ *Session, err error) {
	ctx, cancel := context.WithTimeout(caller, startLimit)
	defer cancel()
	s := b.emptySession(sc)
	defer func() {
		if err == nil {
			return
		}
		_ = s.Close()
		if caller.Err() == nil {
			if ctx.Err() != nil {
				b.conn.Close("the browser stopped answering")
			}
			err = browserFault(fmt.Errorf("cannot open a browser context: %w", err))
		}
	}()
	if s.context, err = b.conn.NewContext(ctx, s.contextOptions()); err != nil {
		return nil, err
	}
	t, err := s.newTab(ctx)
	if err != nil {
		return nil, err
	}
	s.update(func() { s.current = t })
	return s, nil
}

// Driver returns the driver for one run of step code, which begins on the tab that is current now.
func (s *Session) Driver() op.Driver { return s.newDriver(WholeAnswer) }

// DriverAfter is [Session.Driver] for a check whose reads wait for less than the whole answer.
func (s *Session) DriverAfter(wait Wait) op.Driver { return s.newDriver(wait) }

// blankUse tells apart the empty tabs that may be wanted at the same time.
type blankUse int

const (
	staysBlank blankUse = iota
	showsStill
)

// Blank returns a driver for an empty tab that shares nothing with the session's own.
func (s *Session) Blank(ctx context.Context) (d op.Driver, release func(), err error) {
	blank, release, err := s.blank(ctx, staysBlank)
	if err != nil {
		return nil, nil, err
	}
	return blank.Driver(), release, nil
}

func (s *Session) blank(ctx context.Context, use blankUse) (blank *Session, release func(), err error) {
	if s.browser.oneFocus {
		blank, err = s.browser.hiddenSession(ctx, s.screen, use)
		release = func() {}
	} else {
		blank, err = freshSession(ctx, s.settings.Browser, s.screen)
		release = func() { _ = blank.Close() }
	}
	if err != nil {
		return nil, nil, err
	}
	blank.update(func() { blank.settings, blank.secrets = s.settings, s.secrets })
	return blank, release, nil
}

// Page returns the current tab as rod sees it. It works until the session is closed.
func (s *Session) Page() (*rod.Page, error) {
	t := s.currentTab()
	if err := t.fault(); err != nil {
		return nil, err
	}
	s.update(s.answers.Loosen)
	s.update(func() { s.recording.lent = true })
	ctx, cancel := context.WithTimeout(s.life, startLimit)
	defer cancel()
	page, err := devtools.RodPage(ctx, t.page)
	return page, browserFault(err)
}

// URL returns the address of the current tab.
func (s *Session) URL() string { return s.currentTab().url() }

// Health returns nil, an error that wraps failure.ErrBrowser, or an [*op.Error]
// if the current tab shows the browser's page for a network error.
func (s *Session) Health(ctx context.Context) error {
	t := s.currentTab()
	if err := t.fault(); err != nil {
		return err
	}
	s.mu.Lock()
	closed, excused := t.closed, t.excuse() != ""
	s.mu.Unlock()
	if closed || excused {
		return s.browser.awaitOrGiveUp(ctx, s.browser.conn.Ping())
	}
	if err := t.await(ctx, t.page.Ping(), time.Now()); errors.Is(err, failure.ErrBrowser) || ctx.Err() != nil {
		return err
	}
	if doc := t.document(); doc.unreachable != "" {
		return s.redact(unreachable("the page", doc.unreachable, doc.netError))
	}
	return nil
}

// Close discards the context, or has it wiped for another session. It waits for neither.
func (s *Session) Close() error {
	if s.life.Err() != nil {
		return nil
	}
	s.release()
	s.removeDownloads()
	return nil
}

func (s *Session) currentTab() *tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

// tabWhere returns the first tab that fits, or nil. The caller holds mu.
func (s *Session) tabWhere(fits func(*tab) bool) *tab {
	if i := slices.IndexFunc(s.tabs, fits); i >= 0 {
		return s.tabs[i]
	}
	return nil
}

// update changes the session's state and wakes those who wait on it.
func (s *Session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// nextID returns a number that is new in this session. The caller holds mu.
func (s *Session) nextID() int {
	s.lastID++
	return s.lastID
}

// redact masks secrets in an operation's error.
func (s *Session) redact(err error) error {
	if e, ok := errors.AsType[*op.Error](err); ok {
		e.Message, e.Expected, e.Received = s.secrets.Redact(e.Message), s.secrets.Redact(e.Expected), s.secrets.Redact(e.Received)
		for i, hint := range e.Hints {
			e.Hints[i] = s.secrets.Redact(hint)
		}
	}
	return err
}
