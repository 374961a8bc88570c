// Package engine runs the cycle of one step: render, replay, and, where that is
// not enough, generate or heal through the gate.
//
// It is wired together by package prettyplay and is not for other callers: its
// signatures name internal types, and the compatibility promise does not cover it.
package engine

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Config is what an [Engine] works with.
type Config struct {
	Key      string
	Settings config.Settings
	Store    *cache.Store
	// Model is nil under the builtin provider.
	Model *model.Client
	// Secret looks a secret up by name, and Hide holds the values of all of them.
	Secret func(name string) (string, bool)
	Hide   *secret.Set
	Emit   func(event.Event)
	Warn   func(text string)
	// Steer, if set, is offered each incurable step, and reports whether it now passes.
	Steer func(ctx context.Context, stuck *Stuck) bool
	// Attach, if set, receives a picture of the page after each step.
	Attach func(step int, screenshot []byte, snapshot string)
}

// Engine runs the steps of one scenario, one at a time.
type Engine struct {
	cfg     Config
	page    page
	entries entries
	done    []*Step        // the steps that passed
	steps   int            // how many have started
	uses    map[string]int // passes per address
	spent   map[budget]int // attempts per budget

	mu           sync.Mutex // for what hooks may ask for while a step runs
	memory       map[string]string
	builtinCalls int
}

// New returns an engine. It starts no browser.
func New(cfg Config) *Engine {
	return &Engine{
		cfg: cfg, page: page{settings: cfg.Settings, hide: cfg.Hide},
		uses: map[string]int{}, spent: map[budget]int{}, memory: map[string]string{},
	}
}

// Run runs one step. Its error is a [*failure.StepError].
func (e *Engine) Run(ctx context.Context, req Request) error {
	e.steps++
	s := &Step{req: req, number: e.steps, started: time.Now()}
	err := e.render(s)
	e.emit(s, event.Event{Kind: event.StepStarted})
	if err == nil {
		e.page.hold()
		defer e.page.release()
		err = e.resolve(ctx, s)
	}
	if e.cfg.Steer != nil && s.steerable(err) && e.cfg.Steer(ctx, &Stuck{e, s, err}) {
		err = nil
	}
	return e.finish(ctx, s, err)
}

// resolve is the life of a step.
func (e *Engine) resolve(ctx context.Context, s *Step) error {
	code, err := e.load(s)
	if err != nil {
		return err
	}
	if err := e.begin(ctx, s); err != nil {
		return err
	}
	if code == "" {
		return e.generate(ctx, s)
	}
	if e.replay(ctx, s, code) {
		return nil
	}
	if err := e.fault(ctx, s, s.run.Err); err != nil {
		return err
	}
	switch {
	case e.cfg.Settings.Strict:
		return e.failStrictly(ctx, s)
	case handWritten(s.entry, s.use):
		return e.failByHand(ctx, s)
	case e.recovers(s) && !isCodeError(s.run.Err):
		return s.req.Group.Recover(ctx, s)
	default:
		return e.heal(ctx, s)
	}
}

// begin opens the browser if this is the first step, and waits out the step's delay.
func (e *Engine) begin(ctx context.Context, s *Step) error {
	err := context.Cause(ctx)
	if err == nil {
		_, err = e.page.open(ctx)
	}
	if err == nil {
		err = e.Pause(ctx, s.req.Delay)
	}
	if err != nil {
		return e.halt(ctx, s, err)
	}
	return nil
}

func (e *Engine) finish(ctx context.Context, s *Step, err error) error {
	took := time.Since(s.started)
	defer e.emit(s, event.Event{Kind: event.StepFinished, Duration: took})
	if err == nil {
		e.done = append(e.done, s)
		if s.req.Group != nil {
			s.req.Group.Passed(s)
		}
		e.attach(ctx, s)
		e.passed(s, took)
		return nil
	}
	failed, ok := errors.AsType[*failure.StepError](err)
	if !ok {
		failed = e.fail(s, failure.ErrIncurable, "the step stopped", err)
	}
	e.keepEvidence(ctx, s, failed)
	e.emit(s, event.Event{
		Kind: event.StepFailed, Source: s.source, Code: failed.Code, Params: s.shownParams,
		Verdict: failed.Verdict.Category, Text: failed.Error(), Err: failed, Duration: took,
	})
	return failed
}

func (e *Engine) passed(s *Step, took time.Duration) {
	e.emit(s, event.Event{
		Kind: event.StepPassed, Source: s.source, Code: e.shown(s, s.code),
		Params: s.shownParams, Captures: maps.Clone(s.captured), Duration: took,
	})
}

// accept publishes the captures of a run that passed, and counts the use.
func (e *Engine) accept(s *Step, source event.Source) {
	s.source = source
	e.uses[s.file] = max(e.uses[s.file], s.use)
	e.mu.Lock()
	defer e.mu.Unlock()
	maps.Copy(e.memory, s.captured)
}

func (e *Engine) emit(s *Step, ev event.Event) {
	ev.Key, ev.Step, ev.Sentence, ev.Type, ev.File = e.cfg.Key, s.number, s.sentence(), string(s.typ()), s.file
	if s.req.Group != nil {
		ev.Group = s.req.Group.Goal
	}
	e.cfg.Emit(ev)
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

// Close ends the scenario. Heals are written if it passed, and untouched
// entries swept if it was also whole. The error is the browser's.
func (e *Engine) Close(passed, whole bool) error {
	e.writeHeals(passed)
	err := e.page.close()
	e.sweep(passed && whole && e.cfg.Settings.Cleanup)
	return e.hidden(err)
}
