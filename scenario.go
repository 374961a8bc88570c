package prettyplay

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/groups"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/gotest"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/safefile"
)

// Scenario is one test's run of steps, in a browser context of its own. Steps
// called from several goroutines take turns.
type Scenario struct {
	*run
	group    *groups.Group // nil outside a group
	person   string        // empty for the first
	shelf    *engine.Shelf // nil outside a shared flow
	sessions []string      // the keys of the Sessions whose bodies it is inside
}

// run is the state that a Scenario shares with its copies. Group, As and Shared each make such a copy.
type run struct {
	key       string
	settings  config.Settings
	cachePath string
	store     *cache.Store
	engine    *engine.Engine
	notify    notifier
	browsers  browsers
	failures  atomic.Int32
	skipped   atomic.Bool
	partial   atomic.Bool

	stepMu sync.Mutex // held by a step, and by Close
	closed bool
	stores map[string]*cache.Store // of shared flows, by key
}

// Step carries out an action. A failure is a [*StepError], and marks the scenario as failed.
func (s *Scenario) Step(ctx context.Context, sentence string, opts ...StepOption) error {
	return s.step(ctx, engine.Request{Sentence: sentence}, opts)
}

// Expect checks an assertion. A failure is a [*StepError], and marks the scenario as failed.
func (s *Scenario) Expect(ctx context.Context, sentence string, opts ...StepOption) error {
	return s.step(ctx, engine.Request{Sentence: sentence, Assertion: true}, opts)
}

func (s *Scenario) step(ctx context.Context, req engine.Request, opts []StepOption) (err error) {
	req.Group, req.Person, req.Shelf = s.group.Frame(), s.person, s.shelf
	for _, opt := range opts {
		opt.applyStep(&req)
	}
	s.stepMu.Lock()
	defer s.stepMu.Unlock()
	if s.closed {
		return &StepError{Kind: ErrAuthoring, Reason: "the scenario is closed", Sentence: req.Sentence}
	}
	if err = s.engine.Run(ctx, req); err != nil {
		s.Fail()
	}
	return err
}

// Group runs the steps of body, which calls them on g, towards a goal. The goal is shown to the model, and does not affect which
// step files are used. With a model, a step that fails in a group may be recovered by redoing earlier ones.
func (s *Scenario) Group(ctx context.Context, goal string, body func(g *Scenario) error, opts ...GroupOption) error {
	g, end, err := s.enter(ctx, goal, body != nil, opts)
	returned := false
	defer func() { end(err, returned) }()
	if err == nil {
		err = body(g)
	}
	returned = true
	return err
}

// enter begins a group. The caller defers end, since a body may be left by
// t.Fatal, t.Skip or a panic.
func (s *Scenario) enter(ctx context.Context, goal string, hasBody bool, opts []GroupOption) (g *Scenario, end func(err error, returned bool), err error) {
	o := groupOptions{speed: s.settings.Browser.Speed}
	if s.group != nil {
		o.speed = s.group.Frame().Speed
	}
	for _, opt := range opts {
		opt.applyGroup(&o)
	}
	started, failedBefore := time.Now(), s.failures.Load()
	s.notify.emit(Event{Kind: GroupStarted, Key: s.key, Group: goal})
	end = func(err error, returned bool) {
		e := Event{Kind: GroupPassed, Key: s.key, Group: goal, Err: err, Duration: time.Since(started)}
		if err != nil || !returned || s.failures.Load() > failedBefore {
			e.Kind = GroupFailed
			s.Fail()
		}
		s.notify.emit(e)
		e.Kind = GroupFinished
		s.notify.emit(e)
	}
	switch {
	case strings.TrimSpace(goal) == "" || !hasBody:
		err = fmt.Errorf("%w: a group needs a goal and a body", ErrAuthoring)
	case o.speed < 0 || o.speed > 100 || o.delay < 0:
		err = fmt.Errorf("%w: group %q: Speed(%d) must be from 0 to 100, and Delay(%v) not negative", ErrAuthoring, goal, o.speed, o.delay)
	default:
		err = engine.Pause(ctx, o.delay)
	}
	inner := *s
	inner.group = groups.New(s.group, goal, o.speed, s.settings.HealingAttempts)
	return &inner, end, err
}

// Captured returns what an accepted step read into {% var name %}.
func (s *Scenario) Captured(name string) (string, bool) { return s.engine.Captured(name) }

// Usage returns the scenario's calls to its provider so far. A replay makes none.
func (s *Scenario) Usage() Usage { return Usage(s.engine.Usage()) }

// Page returns the current tab, for whatever sentences cannot say: routes,
// cookies, anything that rod can do. It starts the browser if no step has.
func (s *Scenario) Page() (*rod.Page, error) {
	session, err := s.engine.Session(context.Background(), s.person)
	if err != nil {
		return nil, err
	}
	s.notify.report.GoCall("Page")
	return session.Page()
}

// Screenshot returns a PNG of the current tab, with the values of secrets covered.
func (s *Scenario) Screenshot() ([]byte, error) { return s.take((*browser.Session).Screenshot) }

// SaveScreenshot writes [Scenario.Screenshot] to path, and makes its folder.
func (s *Scenario) SaveScreenshot(path string) error {
	return s.save(path, writePicture, (*browser.Session).Screenshot)
}

// SaveStorageState writes the cookies, local storage and IndexedDB to path, as Playwright's
// JSON. A scenario whose storage_state names that file starts signed in. The
// file is as good as a password: only its owner can read it. Do not commit it.
func (s *Scenario) SaveStorageState(path string) error {
	s.notify.report.GoCall("SaveStorageState")
	return s.save(path, safefile.WritePrivate, (*browser.Session).StorageState)
}

type taker func(*browser.Session, context.Context) ([]byte, error)

func (s *Scenario) take(from taker) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), s.settings.StepTimeout)
	defer cancel()
	session, err := s.engine.Session(ctx, s.person)
	if err != nil {
		return nil, err
	}
	return from(session, ctx)
}

func (s *Scenario) save(path string, write func(string, []byte) error, from taker) error {
	data, err := s.take(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return write(path, data)
}

// Fail says that the caller's test failed or was cut short. Close then sweeps
// nothing and writes no heals.
func (s *Scenario) Fail() { s.failures.Add(1) }

// Close writes the heals of a scenario that passed, releases the browser context
// and, after a whole run, sweeps the step files that were not used. A deferred
// Close notices a panic, t.Fatal and t.Skip by itself. A second Close does nothing.
// The error may be a page's or a mock's that came after the last step.
func (s *Scenario) Close() error {
	s.stepMu.Lock()
	defer s.stepMu.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	skipped := s.skipped.Load()
	cutShort, _ := gotest.Unwinding()
	passed := s.failures.Load() == 0 && !skipped && cutShort == nil
	late := s.finalCheck(passed)
	passed = passed && late == nil
	whole := !s.partial.Load() && !skipped && gotest.Given("short", "skip", "failfast") == ""
	err := errors.Join(late, s.engine.Close(passed, whole))
	for _, store := range s.stores {
		_, _ = store.Close(false) // only a sweep can fail
	}
	if s.notify.report != nil {
		outcome := report.Outcome{Failed: !passed && !skipped, Partial: !whole, Usage: s.engine.Usage(), Model: s.engine.HasModel(), Settings: s.settings, CacheDir: filepath.Join(s.settings.CacheRoot, s.cachePath), Hide: s.notify.hide}
		err = errors.Join(err, s.notify.report.Close(outcome))
	}
	return err
}
