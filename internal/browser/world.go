package browser

// This file arranges a session's surroundings (a [protocol.World], not a JavaScript world): locale, clock, headers and mocks.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/mock"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// arranged is what a test's Go code has changed since the session was opened.
type arranged struct {
	mocks mock.Router

	mu         sync.Mutex // held while the browser is told
	mocking    bool
	clockMoved bool
	ahead      int64 // how far the pages' date is ahead of the real one, in ms
}

// tell sends the browser a change to the context, such as its locale, and waits for it. what names the change in errors.
func (s *Session) tell(ctx context.Context, what string, change func(protocol.World) *protocol.Call) error {
	if s.life.Err() != nil { // the context may be another test's by now
		return errEnded
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, browserFault(fmt.Errorf("the page did not take %s in time", what)))
	defer cancel()
	err := change(s.context).Wait(ctx)
	if refusal, ok := errors.AsType[*protocol.Refusal](err); ok {
		return fmt.Errorf("%w: the browser refused %s: %s", failure.ErrConfig, what, refusal.Reason)
	}
	return err
}

// applySettings makes the pages be where, and who, the settings say.
func (s *Session) applySettings(ctx context.Context) error {
	b := s.settings.Browser
	e := protocol.Emulation{
		Locale: b.Locale, Timezone: b.Timezone, ColorScheme: b.ColorScheme,
		Geolocation: b.Geolocation, Permissions: b.Permissions, IgnoreHTTPSErrors: b.IgnoreHTTPSErrors,
	}
	usual := b.Locale == config.Defaults().Browser.Locale
	if usual && slices.ContainsFunc(b.Args, func(arg string) bool { return strings.Contains(arg, "lang=") }) {
		e.Locale = "" // a flag of the user's outranks the default
	}
	if !usual || e.Timezone+e.ColorScheme != "" || len(e.Geolocation)+len(e.Permissions) > 0 || e.IgnoreHTTPSErrors {
		what := "a setting among browser.locale, timezone, color_scheme, geolocation, permissions and ignore_https_errors"
		if err := s.tell(ctx, what, func(w protocol.World) *protocol.Call { return w.Emulate(e) }); err != nil {
			return err
		}
	} else {
		s.context.Emulate(e) // the default cannot be refused, so no test waits for it
	}
	if !s.addsHeaders() {
		return nil
	}
	return s.intercept(ctx, "browser.headers or browser.http_credentials", false)
}

func (s *Session) addsHeaders() bool {
	return len(s.settings.Browser.Headers) > 0 || s.settings.Browser.HTTPCredentials != ""
}

// Mocks returns the session's mocks, to ask what became of them.
func (s *Session) Mocks() *mock.Router { return &s.arranged.mocks }

// MockFault returns what has gone wrong with mocks or added headers, that no step's code would notice.
func (s *Session) MockFault() error {
	err := s.arranged.mocks.TakeFault()
	if partial, ok := s.context.(protocol.PartialInterceptor); ok {
		err = errors.Join(err, partial.Missed())
	}
	return err
}

// Mock sets a mock, as [mock.Router.Set] does. Requests are intercepted only while there is one.
func (s *Session) Mock(ctx context.Context, pattern string, handler http.Handler) error {
	a := &s.arranged
	a.mu.Lock()
	defer a.mu.Unlock()
	if s.life.Err() != nil {
		return errEnded
	}
	// Requests that the last step set off must still reach the old mocks.
	s.CatchUp(ctx)
	if err := a.mocks.Set(pattern, handler); err != nil || a.mocking == a.mocks.Active() {
		return err
	}
	a.mocking = !a.mocking
	return s.intercept(ctx, "Mock", a.mocking)
}

func (s *Session) intercept(ctx context.Context, what string, mocking bool) error {
	var i protocol.Interception
	if mocking || s.addsHeaders() {
		i.Handle = func(r protocol.PausedRequest) { go s.answer(r) }
	}
	if app := config.Origin(s.settings.AppURL); !mocking && app != "" {
		i.Origins = append([]string{app}, s.settings.AllowedOrigins...)
	}
	return s.tell(ctx, what, func(w protocol.World) *protocol.Call { return w.Intercept(i) })
}

// appOrigin is that of app_url, or else the first one asked for.
func (s *Session) appOrigin() string {
	if origin := config.Origin(s.settings.AppURL); origin != "" {
		return origin
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.home
}

func (s *Session) answer(r protocol.PausedRequest) {
	if len(r.Body) > 0 && !r.BodyCut {
		s.log.SentBody(r.ID, r.Body)
	}
	origin, app := config.Origin(r.URL), s.appOrigin()
	toApp := origin == app || app == ""
	var changed http.Header
	if s.addsHeaders() && (toApp || slices.Contains(s.settings.AllowedOrigins, origin)) {
		changed = s.withHeaders(r.Header)
	}
	req, err := http.NewRequestWithContext(s.life, r.Method, r.URL, bytes.NewReader(r.Body))
	if err != nil { // an address that only a browser accepts
		r.Continue(changed)
		return
	}
	req.Header, req.RequestURI = r.Header, req.URL.RequestURI()
	handle := s.arranged.mocks.Handler(req, toApp)
	if handle == nil {
		r.Continue(changed)
		return
	}
	mocked := func(failed bool) { s.update(func() { s.answers.Mocked(r.Method+" "+r.URL, failed) }) }
	mocked(false)
	a := handle(req)
	if mocked(a.Status == 0 || a.Status >= 400); a.Status != 0 {
		r.Fulfill(a.Status, a.Header, a.Body)
	} else {
		r.Fail()
	}
}

// withHeaders adds the headers of the settings. The page's own Authorization, such as a bearer token, wins over theirs.
func (s *Session) withHeaders(header http.Header) http.Header {
	b := s.settings.Browser
	own := header.Get("Authorization")
	if b.HTTPCredentials != "" {
		header.Set("Authorization", b.Authorization())
	}
	for _, line := range b.Headers {
		name, value, _ := strings.Cut(line, ": ")
		header.Set(name, value)
	}
	if own != "" {
		header.Set("Authorization", own)
	}
	return header
}

// SetClock makes now the present time of the session's pages.
func (s *Session) SetClock(ctx context.Context, now time.Time) error {
	return s.moveClock(ctx, "SetClock", 0, func(int64) int64 { return now.UnixMilli() - time.Now().UnixMilli() })
}

// AdvanceClock lets d pass at once, and waits for what the timers that fall due set off.
func (s *Session) AdvanceClock(ctx context.Context, d time.Duration) error {
	err := s.moveClock(ctx, "AdvanceClock", d, func(ahead int64) int64 { return ahead + d.Milliseconds() })
	if err == nil {
		s.CatchUp(ctx)
	}
	return err
}

func (s *Session) moveClock(ctx context.Context, what string, jump time.Duration, move func(ahead int64) int64) error {
	a := &s.arranged
	a.mu.Lock()
	defer a.mu.Unlock()
	s.CatchUp(ctx) // the last step may be about to set a timer
	a.ahead, a.clockMoved = move(a.ahead), true
	s.update(s.answers.Loosen)
	if err := s.setStartScript(ctx, what, ""); err != nil {
		return err
	}
	for _, f := range s.allFrames() {
		err := f.call(ctx, nil, "watchAsk", "clock", map[string]int64{"ahead": a.ahead, "jump": jump.Milliseconds()})
		if err != nil && !errors.Is(err, protocol.ErrGone) && !errors.Is(err, protocol.ErrClosed) {
			return fmt.Errorf("%s: %w", what, err)
		}
	}
	return nil
}

// setStartScript makes each new document run the script more, and set its clock if the test has moved
// it. The caller holds arranged.mu.
func (s *Session) setStartScript(ctx context.Context, what, more string) error {
	if a := &s.arranged; a.clockMoved {
		more += ledgerCall("clock", map[string]int64{"ahead": a.ahead})
	}
	return s.tell(ctx, what, func(w protocol.World) *protocol.Call { return w.SetStartScript(more) })
}

// ledgerCall returns a statement that hands detail to one of the HOOK_REQUESTS of inpage/main/hooks.js.
func ledgerCall(name string, detail any) string {
	request, _ := json.Marshal(map[string]any{"name": name, "detail": detail})
	literal, _ := json.Marshal(string(request))
	return fmt.Sprintf("dispatchEvent(new CustomEvent('prettyplay:ask', { detail: %s }));", literal)
}

// allFrames returns the documents of all tabs.
func (s *Session) allFrames() []*frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.documents()
}

// documents is allFrames for a caller that holds mu.
func (s *Session) documents() (frames []*frame) {
	for _, t := range s.tabs {
		frames = slices.AppendSeq(frames, maps.Values(t.frames))
	}
	return frames
}
