package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/llm"
)

// harness runs sentences against the apps.
type harness struct {
	tools, scratch string
	// provider returns the model that answers for a case, or nil for builtin.
	provider func(testCase) llm.Provider
	// starting lets few apps and pages come up at once. Many cases may wait for a
	// slow model together, but starting them together would starve the browser.
	starting chan struct{}

	seedOnce sync.Once
	seedErr  error
}

// outcome is what came of one run of one sentence.
type outcome struct {
	err    error    // the step's own; nil is green
	faults []string // what the app's real state says against a green action
	healed bool
}

func (o outcome) green() bool { return o.err == nil }
func (o outcome) right() bool { return o.green() && len(o.faults) == 0 }

func (o outcome) String() string {
	switch {
	case o.err != nil:
		return "red: " + o.err.Error()
	case len(o.faults) > 0:
		return "green, but " + strings.Join(o.faults, "; ")
	}
	return "green"
}

// run starts c's app in scene, runs the sentence on a new browser context with the
// given cache, and judges it. It runs in strict mode unless mode says
// otherwise. An error means that nothing was measured.
func (h *harness) run(ctx context.Context, c testCase, at scene, cache string, mode ...prettyplay.Option) (outcome, error) {
	select {
	case h.starting <- struct{}{}:
	case <-ctx.Done():
		return outcome{}, context.Cause(ctx)
	}
	started := sync.OnceFunc(func() { <-h.starting })
	defer started()

	app, err := h.start(ctx, c.App, at.Changes)
	if err != nil {
		return outcome{}, err
	}
	defer app.stop()
	var o outcome
	options := []prettyplay.Option{
		prettyplay.WithAppURL(app.url), prettyplay.WithCacheRoot(cache), prettyplay.WithStrict(true), prettyplay.WithCleanup(false),
		prettyplay.WithSetting("interactive", false), prettyplay.WithSetting("strict_classify", false), prettyplay.WithSetting("builtin_first", false),
		prettyplay.WithSecrets(map[string]string{"password": shop.Password}), prettyplay.WithLogger(nil),
		prettyplay.WithHooks(func(e prettyplay.Event) { o.healed = o.healed || e.Kind == prettyplay.Healed }),
	}
	s, err := prettyplay.Open(c.ID, append(options, mode...)...)
	if err != nil {
		return o, err
	}
	defer s.Close()
	page, err := s.Page()
	if err != nil {
		return o, err
	}
	page = page.Context(ctx)
	before, err := c.setUp(ctx, app, page, at)
	if err != nil {
		return o, fmt.Errorf("setting up: %w", err)
	}
	started()

	if c.Expect != "" {
		o.err = s.Expect(ctx, c.Expect, prettyplay.Params(c.Params))
	} else {
		o.err = s.Step(ctx, c.Step, prettyplay.Params(c.Params))
	}
	if ctx.Err() != nil {
		return o, context.Cause(ctx)
	}
	for _, fault := range []error{prettyplay.ErrBrowser, prettyplay.ErrAuthoring, prettyplay.ErrConfig, prettyplay.ErrLLMUnavailable} {
		if errors.Is(o.err, fault) && !errors.Is(o.err, llm.ErrBadReply) {
			return o, o.err
		}
	}
	if o.green() && c.Step != "" {
		o.faults, err = c.judgeWhenSettled(ctx, app, s, page, before)
	}
	return o, err
}

func (h *harness) start(ctx context.Context, app string, changes []shop.Change) (*instance, error) {
	switch app {
	case "gitea":
		return h.startGitea(ctx)
	case "node-red":
		return h.startNodeRED(ctx)
	}
	return startShop(changes), nil
}

// setUp brings the app and the page into scene, and returns the facts there.
func (c testCase) setUp(ctx context.Context, app *instance, page *rod.Page, at scene) (facts, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	page = page.Context(ctx)
	for _, request := range at.API {
		if err := app.call(ctx, request, nil); err != nil {
			return nil, err
		}
	}
	origin, _ := url.Parse(app.url) // the harness wrote it
	for _, cookie := range app.client.Jar.Cookies(origin) {
		if _, err := (proto.NetworkSetCookie{Name: cookie.Name, Value: cookie.Value, URL: app.url, Path: "/"}).Call(page); err != nil {
			return nil, err
		}
	}
	known, err := app.facts(ctx)
	if err != nil {
		return nil, err
	}
	for name, value := range known {
		at.Open = strings.ReplaceAll(at.Open, "{"+name+"}", value)
	}
	if err := page.Navigate(app.url + at.Open); err != nil {
		return nil, err
	}
	if err := poll(ctx, func() error {
		up, err := evaluate(page, `Boolean(location.port && document.readyState === 'complete' && `+app.ready+`)`)
		if err == nil && up != "true" {
			err = errors.New("the page did not come up")
		}
		return err
	}); err != nil {
		return nil, err
	}
	if at.Script != "" {
		if _, err := evaluate(page, "void ("+at.Script+")"); err != nil {
			return nil, err
		}
	}
	return c.facts(ctx, app, page)
}

func (c testCase) facts(ctx context.Context, app *instance, page *rod.Page) (facts, error) {
	f, err := app.facts(ctx)
	if err != nil {
		return nil, err
	}
	// The page is asked only where a case needs it, since a step may have closed it.
	if _, wanted := c.Want["url"]; wanted {
		f["url"], err = evaluate(page, "location.href.slice(location.origin.length)")
	}
	if c.Page != "" && err == nil {
		f["page"], err = evaluate(page, c.Page)
	}
	return f, err
}

// judgeWhenSettled gives the app time, since a step may end with a request still
// on its way. A state counts as right only if it is still right a moment later.
func (c testCase) judgeWhenSettled(ctx context.Context, app *instance, s *prettyplay.Scenario, page *rod.Page, before facts) (faults []string, err error) {
	captured := facts{}
	for name := range c.Captures {
		captured[name], _ = s.Captured(name)
	}
	limited, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	unsettled, rightTimes := errors.New("unsettled"), 0
	_ = poll(limited, func() error { // faults and err hold the last look
		var after facts
		after, err = c.facts(ctx, app, page)
		if faults = c.judge(before, after, captured); err != nil || len(faults) > 0 {
			rightTimes = 0
		} else if rightTimes++; rightTimes == 2 {
			return nil
		}
		return unsettled
	})
	return faults, cmp.Or(context.Cause(ctx), err)
}

func evaluate(page *rod.Page, expression string) (string, error) {
	result, err := proto.RuntimeEvaluate{Expression: "String(" + expression + ")", ReturnByValue: true}.Call(page)
	if err != nil {
		return "", err
	}
	if result.ExceptionDetails != nil {
		return "", &rod.EvalError{RuntimeExceptionDetails: result.ExceptionDetails}
	}
	return result.Result.Value.Str(), nil
}
