// Package engine runs the cycle of one step: render, replay, and, where that is
// not enough, generate or heal through the gate.
//
// An [Engine] holds what a scenario's steps share. A [Step] runs code on its page,
// and its [Writer] finds new code, with a model behind an adviser. The scenario's
// files load and save that code.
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

// Engine runs the steps of one scenario, one at a time.
type Engine struct {
	cfg   Config
	pages *pages
	files files
	done  []*Step        // the steps that passed
	steps int            // how many have started
	spent map[budget]int // attempts per budget

	mu           sync.Mutex // for what hooks may ask for while a step runs
	memory       map[string]string
	builtinCalls int
}

// New returns an engine. It starts no browser.
func New(cfg Config) *Engine {
	return &Engine{cfg: cfg, pages: &pages{open: cfg.OpenBrowser}, files: newFiles(), spent: map[budget]int{}, memory: map[string]string{}}
}

// Run runs one step. Its error is a published failure.
func (e *Engine) Run(ctx context.Context, req Request) error {
	e.steps++
	return e.run(ctx, newStep(e, req))
}

func (e *Engine) run(ctx context.Context, s *Step) error {
	started := time.Now()
	err := s.render()
	s.emit(event.Event{Kind: event.StepStarted})
	if err == nil {
		defer s.page.closeViewer()
		err = e.resolve(ctx, s)
	}
	if e.cfg.Steer != nil && s.Curable(err) && e.cfg.Steer(ctx, s.stuck(ctx, err)) {
		err = nil
	}
	if err == nil {
		err = s.checkPage(ctx)
	}
	if err == nil {
		err = s.saveBaselines()
	}
	if err == nil && s.req.Assertion {
		s.speakForAnswer(ctx)
	}
	return e.finish(ctx, s, err, time.Since(started))
}

// resolve is the life of a step.
func (e *Engine) resolve(ctx context.Context, s *Step) error {
	if err := e.files.load(s); err != nil {
		return err
	}
	if err := s.begin(ctx); err != nil {
		return err
	}
	s.page.live().BeginStep()
	if s.entry.Code == "" {
		return s.Writer().generate(ctx)
	}
	if done, err := s.renewAction(ctx); done {
		return err
	}
	if passed, err := s.replay(ctx); err != nil {
		return err
	} else if passed {
		return s.renewCheck(ctx)
	}
	switch _, broken := s.page.live().Doubt(); {
	case e.cfg.Settings.Strict:
		return s.failStrictly(ctx)
	case s.entry.ByHand(s.use):
		return s.failByHand(ctx)
	case comparesPictures(s.code):
		return s.failBeforePicture()
	case broken:
		return s.failUnhealed()
	case s.lacksFingerprints():
		return s.failOutdated(ctx)
	case s.Writer().recovers() && !isCodeError(s.run.Err):
		return s.req.Group.Recover(ctx, s)
	default:
		return s.Writer().heal(ctx)
	}
}

func (e *Engine) finish(ctx context.Context, s *Step, err error, took time.Duration) error {
	defer s.emit(event.Event{Kind: event.StepFinished, Duration: took})
	if err == nil {
		e.done = append(e.done, s)
		if s.req.Group != nil {
			s.req.Group.Passed(s)
		}
		s.attach(ctx)
		s.AnnouncePassed(took)
		return nil
	}
	failed, ok := errors.AsType[*failure.StepError](err)
	if !ok {
		failed = s.Fail(failure.ErrIncurable, "the step stopped", err)
	}
	s.findCredentials(ctx)
	s.explain(ctx, failed)
	if !s.shelf.scratch {
		s.keepEvidence(ctx, failed)
	}
	failed = s.concealed(failed)
	err = e.cfg.Publish(failed)
	s.emit(event.Event{
		Kind: event.StepFailed, Source: s.source, Code: failed.Code, Params: s.shownParams(),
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
	e.mu.Lock()
	defer e.mu.Unlock()
	usage.Calls += e.builtinCalls
	return usage
}

// HasModel reports whether any provider but the built-in resolver is set up.
func (e *Engine) HasModel() bool { return e.cfg.Model != nil }

// Session returns a person's browser session, and starts it if no step has.
func (e *Engine) Session(ctx context.Context, person string) (*browser.Session, error) {
	session, err := e.pages.of(person).start(ctx)
	return session, redact(e.cfg.Hide.Scrub, err)
}

// Close ends the scenario. Heals are written if it passed, and untouched
// entries swept if it was also whole. The error is the browser's.
func (e *Engine) Close(passed, whole bool) error {
	e.files.close(passed)
	err := e.pages.close()
	swept, sweepErr := e.cfg.Shelf.store.Close(passed && whole && e.cfg.Settings.Cleanup)
	for _, entry := range swept {
		e.cfg.Emit(event.Event{Kind: event.CacheSwept, Key: entry.Key, Sentence: entry.Text, Type: string(entry.Type), File: entry.Path})
	}
	for _, entry := range e.cfg.Shelf.store.Spared() {
		e.cfg.Warn(fmt.Sprintf("the step %q was not used, but a person wrote in its file, so that is kept: %s", entry.Text, config.ShortPath(entry.Path)))
	}
	if sweepErr != nil {
		e.cfg.Warn("the sweep is incomplete: " + sweepErr.Error())
	}
	return redact(e.cfg.Hide.Scrub, err)
}
