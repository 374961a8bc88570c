package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/go-rod/rod"

	"github.com/prettyplay/prettyplay"
)

// visit is a fresh instance of an app, in a fresh browser context.
type visit struct {
	url      string
	scenario *prettyplay.Scenario
	// page is fetched once, since each call of Page() changes how the next step waits.
	page    *rod.Page
	watcher *watcher
	close   func()
}

// begin starts a visit with an empty cache, unless the options name one.
func begin(ctx context.Context, a app, timeout time.Duration, options ...prettyplay.Option) (*visit, error) {
	url, stop, err := a.start(ctx)
	if err != nil {
		return nil, err
	}
	cache, err := os.MkdirTemp("", "realapps")
	if err != nil {
		stop()
		return nil, err
	}
	v := &visit{url: url}
	v.close = func() {
		if v.scenario != nil {
			v.scenario.Close()
		}
		stop()
		_ = os.RemoveAll(cache) // only a temporary folder
		v.close = func() {}
	}
	v.scenario, err = prettyplay.Open("realapps", append([]prettyplay.Option{
		prettyplay.WithAppURL(url), prettyplay.WithCacheRoot(cache), prettyplay.WithCleanup(false), prettyplay.WithLogger(nil),
		prettyplay.WithSetting("provider", "builtin"), prettyplay.WithStrict(false),
		prettyplay.WithSetting("action_timeout", timeout), prettyplay.WithSetting("expect_timeout", timeout),
		prettyplay.WithSetting("browser.screen", fmt.Sprintf("%dx%d", width, height)), prettyplay.WithSetting("browser.reuse", false),
	}, options...)...)
	if err == nil {
		v.page, err = v.scenario.Page()
	}
	if err != nil {
		v.close()
		return nil, err
	}
	v.watcher = watch(v.page)
	return v, nil
}

// How long the page must be quiet between two gestures, and after an action, where a search may be debounced.
const shortQuiet, longQuiet = 250 * time.Millisecond, 700 * time.Millisecond

// gesture performs g, and waits until the page has been quiet for so long.
func (v *visit) gesture(g gesture, quiet time.Duration) error {
	// rod's mouse and keyboard take no time-out.
	watchdog := time.AfterFunc(time.Minute, func() { v.scenario.Close() })
	defer watchdog.Stop()
	page, err := v.scenario.Page()
	if err == nil {
		err = g.perform(page, v.url)
	}
	if err != nil {
		return fmt.Errorf("by %s: %w", g.line, err)
	}
	v.settle(quiet)
	return nil
}

// act carries out an action by its by lines. One that has none is run as a sentence.
func (v *visit) act(ctx context.Context, s step) error {
	if len(s.by) == 0 {
		if v.scenario.Step(ctx, s.Text) != nil {
			// Writers read this, so it leaves out what the resolver said.
			return errors.Join(fmt.Errorf("%s: it failed, and has no by lines", s.Line), ctx.Err())
		}
		v.settle(longQuiet)
		return nil
	}
	defer stopAccepting(v.page)
	for i, g := range s.by {
		quiet := shortQuiet
		if i == len(s.by)-1 {
			quiet = longQuiet
		}
		if err := errors.Join(v.gesture(g, quiet), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", s.Line, err)
		}
	}
	return nil
}

// walk begins a visit and carries out the actions among steps by their by lines.
// It returns the page's note after each step.
func walk(ctx context.Context, a app, steps []step, timeout time.Duration) (*visit, []note, error) {
	v, err := begin(ctx, a, timeout)
	if err != nil {
		return nil, nil, err
	}
	var notes []note
	var last note
	for _, s := range steps {
		if s.acts() {
			if err := v.act(ctx, s); err != nil {
				v.close()
				return nil, nil, err
			}
			last = v.note()
		}
		notes = append(notes, last)
	}
	return v, notes, nil
}
