package prettyplay

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/gotest"
)

// Play is a [Scenario] inside go test. A failure is t.Fatal at the caller's line.
type Play struct {
	t        testing.TB
	scenario *Scenario
	console  *console
}

// testRun holds every Play of the process, since tests and subtests may share a key.
var testRun cache.Run

// New begins a scenario whose key is t.Name(), and registers [Play.Close] with
// t.Cleanup. The browser starts at the first step.
func New(t testing.TB, opts ...Option) *Play {
	t.Helper()
	p := &Play{t: t, console: &console{t: t}}
	var err error
	if p.scenario, err = open(options{key: t.Name(), console: p.console}, opts); err != nil {
		t.Fatal(err)
	}
	// A key that is not the test's name may be shared by any subtest of its top-level test.
	owner := t.Name()
	if p.scenario.key != owner {
		owner, _, _ = strings.Cut(owner, "/")
	}
	p.scenario.partial.Store(gotest.PicksSubtests(gotest.Flag("run"), owner))
	p.scenario.notify.report.BelongsTo(t.Name())
	t.Cleanup(p.end)
	restored, err := testRun.Join(p.scenario.store)
	p.reportRestored(restored, err, "another Play has the same key")
	return p
}

// end closes the Play. If the test called Close itself and then failed or was skipped, a later Play with the same key may never
// have run, so the step files that were swept are put back.
func (p *Play) end() {
	p.t.Helper()
	p.Close()
	if cutShort, _ := gotest.Unwinding(); cutShort != nil || p.t.Failed() || p.t.Skipped() {
		restored, err := p.scenario.store.Unsweep()
		p.reportRestored(restored, err, "the test did not run in full")
	}
	if _, panicked := gotest.Unwinding(); panicked || p.t.Failed() {
		if err := p.scenario.notify.report.FailAfterClose(); err != nil {
			p.t.Error(err)
		}
	}
}

func (p *Play) reportRestored(files int, err error, why string) {
	p.t.Helper()
	if err != nil {
		p.scenario.notify.warn(err.Error())
	}
	if files > 0 {
		p.console.add(fmt.Sprintf("put back the swept step files (%d), since %s", files, why))
	}
	p.console.flush(p.t)
}

// For returns the same scenario for use in the subtest t, so that a failure is
// that subtest's, and so that nothing is swept if it is skipped. Call it first
// thing in the subtest.
func (p *Play) For(t testing.TB) *Play {
	t.Cleanup(func() {
		if t.Skipped() {
			p.scenario.partial.Store(true)
		}
	})
	return &Play{t, p.scenario, p.console}
}

// Step carries out an action.
func (p *Play) Step(sentence string, opts ...StepOption) {
	p.t.Helper()
	ctx, cancel := p.context()
	defer cancel()
	p.must(p.scenario.Step(ctx, sentence, opts...))
}

// Expect checks an assertion.
func (p *Play) Expect(sentence string, opts ...StepOption) {
	p.t.Helper()
	ctx, cancel := p.context()
	defer cancel()
	p.must(p.scenario.Expect(ctx, sentence, opts...))
}

// Group runs the steps of body, which calls them on g, towards a goal. See [Scenario.Group].
func (p *Play) Group(goal string, body func(g *Play), opts ...GroupOption) {
	p.t.Helper()
	ctx, cancel := p.context()
	defer cancel()
	g, end, err := p.scenario.enter(ctx, goal, body != nil, opts)
	returned := false
	defer func() { end(err, returned) }()
	p.must(err)
	body(p.with(g))
	returned = true
}

// Captured returns what an accepted step read into {% var name %}, and fails the
// test if none has.
func (p *Play) Captured(name string) string {
	p.t.Helper()
	value, ok := p.scenario.Captured(name)
	if !ok {
		p.t.Fatalf("%v: no step has captured %q; read it into {%% var %s %%} first", ErrAuthoring, name, name)
	}
	return value
}

// Usage returns the test's calls to its provider so far. A replay makes none.
func (p *Play) Usage() Usage { return p.scenario.Usage() }

// Page returns the current tab, for whatever sentences cannot say: routes,
// cookies, anything that rod can do.
func (p *Play) Page() *rod.Page {
	p.t.Helper()
	page, err := p.scenario.Page()
	p.must(err)
	return page
}

// Screenshot returns a PNG of the current tab, with the values of secrets covered.
func (p *Play) Screenshot() []byte {
	p.t.Helper()
	png, err := p.scenario.Screenshot()
	p.must(err)
	return png
}

// SaveScreenshot writes [Play.Screenshot] to path, and makes its folder.
func (p *Play) SaveScreenshot(path string) {
	p.t.Helper()
	p.must(p.scenario.SaveScreenshot(path))
}

// SaveStorageState writes the cookies and storage to path. See [Scenario.SaveStorageState].
func (p *Play) SaveStorageState(path string) {
	p.t.Helper()
	p.must(p.scenario.SaveStorageState(path))
}

// Close ends the scenario before the test does. Heals are written and unused
// step files swept according to how the test stands at that moment. The swept
// files are put back if the test then stops short, or another Play takes the key.
func (p *Play) Close() {
	p.t.Helper()
	if p.t.Skipped() {
		p.scenario.skipped.Store(true)
	}
	if p.t.Failed() {
		p.scenario.Fail()
	}
	err := p.scenario.Close()
	p.console.flush(p.t)
	if err != nil {
		p.t.Error(err)
	}
}

func (p *Play) must(err error) {
	p.t.Helper()
	p.console.flush(p.t)
	if err != nil {
		p.t.Fatal(err)
	}
}

var errTestDeadline = errors.New("go test's -timeout is about to pass")

// context ends shortly before go test's -timeout, whose panic would skip every
// cleanup and say nothing of the step.
func (p *Play) context() (context.Context, context.CancelFunc) {
	p.console.switchTo(p.t)
	if t, ok := p.t.(interface{ Deadline() (time.Time, bool) }); ok {
		if deadline, ok := t.Deadline(); ok {
			timeout, _ := time.ParseDuration(gotest.Flag("timeout")) // set, since there is a deadline
			return context.WithDeadlineCause(context.Background(), deadline.Add(-min(timeout/5, 5*time.Second)), errTestDeadline)
		}
	}
	return context.WithCancel(context.Background())
}
