package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/renderer"
)

// Request is a step as its author wrote it.
type Request struct {
	Sentence     string
	Assertion    bool
	Vars, Params map[string]string
	// Tries is how often the code may run; 0 leaves that to polling_timeout.
	Tries int
	// Delay is a pause before the step.
	Delay time.Duration
	// Invalid is what was wrong with the step's options.
	Invalid error
	Group   *Frame
	// Person says whose browser the step runs in.
	Person string
	// Shelf holds the step's file. Nil is the scenario's own.
	Shelf *Shelf
	// code is what the author of a trial's line gave for it, to be judged as a model's is.
	code string
}

// Frame is the group that a step belongs to.
type Frame struct {
	Goal string
	// Speed replaces browser.speed.
	Speed int
	// Passed is told of each step that passed, and Recover is asked about one that did not.
	Passed  func(*Step)
	Recover func(context.Context, *Step) error
}

// Step is one step of a scenario: its sentence, and what came of running it.
type Step struct {
	engine   *Engine
	cfg      *Config
	req      Request
	number   int
	page     *page
	tie      browser.Tie
	prepared renderer.Prepared
	slot
	outcome
	sight
	pictures *baseline.Checks
	writer   *Writer // nil until new code is wanted
}

// outcome is what has come of a step so far.
type outcome struct {
	// The code that ran last, as a file of its own, and its run.
	code     string
	run      script.Result
	captured map[string]string
	notes    cache.Notes
	source   event.Source
	// halfRun lists what failed code has already done to the page.
	halfRun []script.Call
	// old is the code that any new code for this step counts as a heal of.
	old     *former
	verdict failure.Verdict
	// texts has the short texts of the page, if the resolver has read it.
	texts map[string]bool
	// offered are the sentences that the resolver would take in place of this one.
	offered []string
	// stopped marks a failure that no other code could mend.
	stopped bool
	// unfinished marks the run of a part, which captures nothing yet.
	unfinished bool
	// expected is the answer in the step's file, once expecting says that the page has been told of it.
	expected  answer.Answer
	expecting bool
	// unanswered is how the wait for the last action's answer has failed.
	// othersOpen is the same, where that action was another person's.
	unanswered, othersOpen error
}

func newStep(e *Engine, req Request) *Step {
	return &Step{engine: e, cfg: &e.cfg, req: req, number: e.steps, page: e.pages.of(req.Person), slot: slot{shelf: cmp.Or(req.Shelf, e.cfg.Shelf)}, pictures: new(baseline.Checks)}
}

func (s *Step) typ() cache.Type {
	if s.req.Assertion {
		return cache.Assertion
	}
	return cache.Action
}

// Assertion reports whether the step is a check.
func (s *Step) Assertion() bool { return s.req.Assertion }

// Last returns the step's last run, and what that captured.
func (s *Step) Last() (script.Result, map[string]string) { return s.run, s.captured }

// judges reports whether the step's outcome is what it reads from the page.
func (s *Step) judges() bool { return s.req.Assertion || len(s.prepared.Captures) > 0 }

// Sentence returns the step as people read it: rendered, with its tags.
func (s *Step) Sentence() string {
	if s.file != "" {
		return strings.TrimSpace(s.prepared.AddressingText)
	}
	return shorten(s.req.Sentence, 500)
}

// render evaluates the sentence against memory as it is now, and takes its address.
func (s *Step) render() error {
	prepared, err := s.prepare(s.req.Sentence)
	if err = errors.Join(s.req.Invalid, err, s.noSecretInVars(prepared.AddressingText)); err != nil {
		return advise(s.Fail(failure.ErrAuthoring, "the step cannot be run as written", err), "Correct the sentence or its options in the test.")
	}
	s.prepared = prepared
	for name := range prepared.Params {
		if value, ok := s.req.Params[name]; ok {
			prepared.Params[name] = value
		}
	}
	if file := s.shelf.store.Path(s.typ(), prepared.AddressingText); file != s.file {
		s.file, s.use = file, s.shelf.uses[file]+1
	}
	s.announceValues()
	return nil
}

// prepare renders a sentence. A param's value is shown to the model as an
// example, so the renderer gets it without any secret that it holds.
func (s *Step) prepare(sentence string) (renderer.Prepared, error) {
	params := make(map[string]string, len(s.req.Params))
	for name, value := range s.req.Params {
		params[name] = s.cfg.Hide.Redact(value)
	}
	return renderer.Render(sentence, renderer.Input{
		Assertion: s.req.Assertion, Memory: s.engine.memory, Vars: s.req.Vars, Params: params,
		HasSecret: func(name string) bool { _, ok := s.cfg.Secrets.value(name); return ok },
	})
}

// begin opens the browser if this is the first step, and waits out the step's delay.
func (s *Step) begin(ctx context.Context) error {
	err := context.Cause(ctx)
	if err == nil {
		_, err = s.page.start(ctx)
	}
	if err == nil {
		err = Pause(ctx, s.req.Delay)
		s.startURL, s.start = s.page.live().URL(), s.page.live().Activity().Mark()
		if s.cfg.Report != nil {
			s.cfg.Report.Watch(s.number, s.page.live().Activity())
		}
	}
	if err == nil {
		s.awaitOthers(ctx)
	}
	if err == nil && !s.req.Assertion {
		s.page.answerIsNew, s.page.troubleExpected = false, false
	}
	return s.halt(ctx, err)
}

// accept publishes the captures of a run that passed, and counts the use.
func (s *Step) accept(source event.Source) {
	s.source = source
	s.shelf.uses[s.file] = max(s.shelf.uses[s.file], s.use)
	s.engine.Remember(s.captured)
	s.releaseParams()
}

// AnnouncePassed tells the hooks that the step passed.
func (s *Step) AnnouncePassed(took time.Duration) {
	s.emit(event.Event{
		Kind: event.StepPassed, Source: s.source, Code: s.shown(s.code),
		Params: s.shownParams(), Captures: s.cfg.Hide.ScrubValues(s.captured), Duration: took,
	})
}

func (s *Step) emit(ev event.Event) {
	ev.Key, ev.Step, ev.Sentence, ev.Type, ev.File = s.cfg.Shelf.key, s.number, s.Sentence(), string(s.typ()), s.file
	if s.req.Group != nil {
		ev.Group = s.req.Group.Goal
	}
	if ev.Person = s.req.Person; s.req.Shelf != nil {
		ev.Shared = s.shelf.key
	}
	s.cfg.Emit(ev)
}

func (s *Step) warn(format string, args ...any) {
	s.cfg.Warn(s.Sentence() + ": " + s.cfg.Hide.Scrub(fmt.Sprintf(format, args...)))
}

// shown returns code fit to be shown. Code may spell out a secret's value only
// where someone edited it in, or the author wrote it in the sentence.
func (s *Step) shown(code string) string {
	holds := func(text string) bool { return s.cfg.Hide.Scrub(text) != text }
	if !holds(code) || holds(s.Sentence()) {
		return code
	}
	literals := script.OutlineOf(code).Literals
	if len(literals) > 0 && !slices.ContainsFunc(literals, func(l script.Literal) bool { return holds(l.Text) }) {
		return code // a short secret, such as "test", inside a method's name
	}
	return s.cfg.Hide.Scrub(code)
}
