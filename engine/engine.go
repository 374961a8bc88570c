// Package engine runs the cycle of one step: render, replay, and, where that is
// not enough, generate or heal through the gate.
//
// An [Engine] holds what a scenario's steps share, and its method resolve is the life of a step.
// That is made of stages, which are given a task (the rendered sentence, its page and its file):
//
//   - replay.go runs the cached code, and returns an outcome.
//   - A writer (writer.go, generate.go, heal.go) returns new code. It asks the resolver, or the model
//     through internal/adviser, and has a tester (tester.go) run each candidate through the gate.
//   - internal/judge runs code for both, and decides when and whether a check counts.
//   - internal/stepfile decides what is saved, and when.
//   - fail.go turns the error of a stage into the step's, and internal/explain finds its likeliest cause.
//
// It is wired together by package prettyplay and is not for other callers: its
// signatures name internal types, and the compatibility promise does not cover it.
package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Config is what an [Engine] works with.
type Config struct {
	// Shelf holds the scenario's own step files, and its key.
	Shelf    *Shelf
	Settings config.Settings
	// Model is nil under the builtin provider.
	Model *model.Client
	// Hide holds the values of the Secrets, and of whatever else must not be shown.
	Secrets Secrets
	Hide    *secret.Set
	Emit    func(event.Event)
	Warn    func(text string)
	// Publish turns a failure into the error that the user and the hooks get.
	Publish func(*failure.StepError) error
	// OpenBrowser starts the session of a person, at that person's first step.
	OpenBrowser func(ctx context.Context, person string) (*browser.Session, error)
	// CheckPage, if set, is asked after a step's code has run. Its error ends the step, unhealed.
	CheckPage func(ctx context.Context, session *browser.Session) error
	// Steer, if set, is offered each incurable step, and reports whether it now passes.
	Steer func(ctx context.Context, stuck *Stuck) bool
	// Report, if set, receives a view of the page for each step.
	Report *report.Recorder
}

// Shelf is the step files of one key, for one pass through its steps.
type Shelf = stepfile.Shelf

// NewShelf returns a shelf on which no sentence has been used yet.
func NewShelf(key string, store *cache.Store) *Shelf {
	return &Shelf{Key: key, Store: store, Uses: map[string]int{}}
}

// Engine runs the steps of one scenario, one at a time.
type Engine struct {
	cfg   Config
	pages *pages
	files *stepfile.Ledger
	done  []*step // the steps that passed
	steps int     // how many have started
	spent spending

	mu     sync.Mutex // for what hooks may ask for while a step runs
	memory map[string]string
}

// New returns an engine. It starts no browser.
func New(cfg Config) *Engine {
	return &Engine{cfg: cfg, pages: &pages{open: cfg.OpenBrowser}, files: stepfile.NewLedger(), spent: spending{attempts: map[budget]int{}}, memory: map[string]string{}}
}

// Run runs one step. Its error is a published failure.
func (e *Engine) Run(ctx context.Context, req Request) error {
	e.steps++
	return e.run(ctx, newStep(e, req))
}

func (e *Engine) run(ctx context.Context, s *step) error {
	started := time.Now()
	err := s.failure(ctx, s.render())
	s.emit(event.Event{Kind: event.StepStarted})
	if err == nil {
		defer s.page.CloseViewer()
		err = e.resolve(ctx, s)
	}
	if e.cfg.Steer != nil && s.curable(err) && e.cfg.Steer(ctx, newStuck(ctx, s, err)) {
		err = nil
	}
	if err == nil {
		err = s.failure(ctx, checkPage(ctx, &s.task))
	}
	if err == nil {
		err = s.failure(ctx, saveBaselines(&s.task, s.out.Run))
	}
	if err == nil && s.req.Assertion {
		judge.LiftDoubt(ctx, s.forJudge(&s.out.waits), s.out.Result)
	}
	return e.finish(ctx, s, err, time.Since(started))
}

// resolve is the life of a step.
func (e *Engine) resolve(ctx context.Context, s *step) error {
	if err := s.begin(ctx); err != nil {
		return s.failure(ctx, err)
	}
	if s.file.Entry.Code == "" {
		return s.write(ctx, s.writer.generate)
	}
	if done, err := renewAction(ctx, s); done {
		return err
	}
	if passed, err := s.replay(ctx); err != nil {
		return s.failure(ctx, err)
	} else if passed {
		return renewCheck(ctx, s)
	}
	return s.write(ctx, s.writer.heal)
}

func (e *Engine) finish(ctx context.Context, s *step, err error, took time.Duration) error {
	defer s.emit(event.Event{Kind: event.StepFinished, Duration: took})
	if err == nil {
		e.done = append(e.done, s)
		if s.req.Group != nil {
			s.req.Group.Passed(Member{s})
		}
		reportPassed(ctx, &s.task, &s.out)
		s.announcePassed(took)
		return nil
	}
	failed, ok := errors.AsType[*failure.StepError](err)
	if !ok {
		failed = s.describe(fail(failure.ErrIncurable, "the step stopped", err))
	}
	findCredentials(ctx, &s.task)
	s.explain(ctx, failed)
	if !s.file.Shelf.Scratch {
		keepEvidence(ctx, &s.task, s.out.Run, failed)
	}
	failed = concealed(&s.task, failed)
	err = e.cfg.Publish(failed)
	s.emit(event.Event{
		Kind: event.StepFailed, Source: s.out.source, Code: failed.Code, Params: s.shownParams(),
		Verdict: failed.Verdict.Category, Text: err.Error(), Err: err, Duration: took,
	})
	return err
}

// Memory returns all the captures so far.
func (e *Engine) Memory() map[string]string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return maps.Clone(e.memory)
}

// Remember adds captures.
func (e *Engine) Remember(captured map[string]string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	maps.Copy(e.memory, captured)
}

// Captured returns a value that an accepted step read.
func (e *Engine) Captured(name string) (string, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	value, ok := e.memory[name]
	return value, ok
}

// Usage returns the provider's calls and tokens so far.
func (e *Engine) Usage() event.Usage {
	var usage event.Usage
	if e.cfg.Model != nil {
		usage = e.cfg.Model.Usage()
	}
	usage.Calls += int(e.spent.resolverCalls.Load())
	return usage
}

// HasModel reports whether any provider but the built-in resolver is set up.
func (e *Engine) HasModel() bool { return e.cfg.Model != nil }

// Session returns a person's browser session, and starts it if no step has.
func (e *Engine) Session(ctx context.Context, person string) (*browser.Session, error) {
	session, err := e.pages.of(person).start(ctx)
	return session, redact(e.cfg.Hide.Scrub, err)
}

// Close ends the scenario. If it passed, heals are written. If it also ran whole, with no step skipped or filtered out, the step
// files that it did not use are deleted. The error is the browser's.
func (e *Engine) Close(passed, whole bool) error {
	e.files.Close(passed, !e.cfg.Settings.Strict)
	err := e.pages.close()
	swept, sweepErr := e.cfg.Shelf.Store.Close(passed && whole && e.cfg.Settings.Cleanup)
	for _, entry := range swept {
		e.cfg.Emit(event.Event{Kind: event.CacheSwept, Key: entry.Key, Sentence: entry.Text, Type: string(entry.Type), File: entry.Path})
	}
	for _, entry := range e.cfg.Shelf.Store.Spared() {
		e.cfg.Warn(fmt.Sprintf("the step %q was not used, but a person wrote in its file, so that is kept: %s", entry.Text, config.ShortPath(entry.Path)))
	}
	if sweepErr != nil {
		e.cfg.Warn("the sweep is incomplete: " + sweepErr.Error())
	}
	return redact(e.cfg.Hide.Scrub, err)
}

// Pause waits for d.
func Pause(ctx context.Context, d time.Duration) error { return judge.Pause(ctx, d) }
