package engine

// This file hands a step to each stage, and keeps what comes back.

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/renderer"
)

// step is one step of a scenario: its task, and what has come of it.
type step struct {
	task
	engine *Engine
	out    outcome
	writer *writer
	// stopped marks a failure that no other code could mend.
	stopped bool
}

func newStep(e *Engine, req Request) *step {
	file := stepfile.File{Shelf: cmp.Or(req.Shelf, e.cfg.Shelf), Type: cache.Action}
	if req.Assertion {
		file.Type = cache.Assertion
	}
	return e.stepFor(task{
		cfg: &e.cfg, req: req, number: e.steps, file: file, page: e.pages.of(req.Person),
		pictures: new(baseline.Checks), passed: func() []*step { return e.done },
	})
}

func (e *Engine) stepFor(t task) *step {
	s := &step{task: t, engine: e}
	s.writer = &writer{task: &s.task, out: &s.out, spent: &e.spent}
	return s
}

// render evaluates the sentence against memory as it is now, and finds its file.
func (s *step) render() error {
	prepared, err := s.prepare(s.req.Sentence)
	if err = errors.Join(s.req.Invalid, err, noSecretInVars(s.cfg.Hide, s.req.Vars, prepared.AddressingText)); err != nil {
		return fail(failure.ErrAuthoring, "the step cannot be run as written", err).advise("Correct the sentence or its options in the test.")
	}
	for name := range prepared.Params {
		if value, ok := s.req.Params[name]; ok {
			prepared.Params[name] = value
		}
	}
	s.prepared, s.file = prepared, s.file.For(prepared.AddressingText)
	announceValues(&s.task)
	return nil
}

// prepare renders a sentence. A param's value is shown to the model as an
// example, so the renderer gets it without any secret that it holds.
func (s *step) prepare(sentence string) (renderer.Prepared, error) {
	params := make(map[string]string, len(s.req.Params))
	for name, value := range s.req.Params {
		params[name] = s.cfg.Hide.Redact(value)
	}
	return renderer.Render(sentence, renderer.Input{
		Assertion: s.req.Assertion, Memory: s.engine.memory, Vars: s.req.Vars, Params: params,
		HasSecret: func(name string) bool { _, ok := s.cfg.Secrets.value(name); return ok },
	})
}

// begin loads the step's file, opens the browser if this is the first step, and waits out the step's delay.
func (s *step) begin(ctx context.Context) (err error) {
	if s.file.Entry, err = s.engine.files.Load(s.file); err != nil {
		if err = failOnFile(&s.task, err); err != nil {
			return err
		}
	}
	if err = context.Cause(ctx); err != nil {
		return err
	}
	session, err := s.page.start(ctx)
	if err != nil {
		return err
	}
	err = Pause(ctx, s.req.Delay)
	s.startURL, s.start = session.URL(), session.Activity().Mark()
	if s.cfg.Report != nil {
		s.cfg.Report.Watch(s.number, session.Activity())
	}
	if err != nil {
		return err
	}
	s.out.waits.Others = awaitOthers(ctx, &s.task)
	if !s.req.Assertion {
		s.page.AnswerIsNew, s.page.Affirmed = false, nil
	}
	session.BeginStep()
	return nil
}

// replay runs the cached code, and accepts it if it passes. The error is for a failure that is no fault of that code.
func (s *step) replay(ctx context.Context) (passed bool, err error) {
	var learned bool
	s.out, learned = replay(ctx, &s.task, s.out, s.writer.redone)
	s.writer.old = oldCodeOf(s.prepared, s.out)
	switch {
	case s.out.Run.Err != nil:
		return false, fault(ctx, &s.task, s.out.Run.Err)
	case !learned:
	case !s.file.ByHand():
		if !s.cfg.Settings.Strict {
			s.engine.files.AddFindings(s.version)
		}
	case strings.Contains(s.out.Notes.Answer, " from "): // a person's file is left as it is
		s.warn("its answer is watched on every run, which is slow. To save that time, add to the header of its file: // step.answer: %q", s.out.Notes.Answer)
	}
	s.engine.files.Replayed(s.file.Path, s.version, len(s.out.HalfRun) == 0)
	s.accept(event.FromCache)
	return true, nil
}

// write runs a stage of the writer, and keeps the code that it returns.
func (s *step) write(ctx context.Context, stage func(context.Context) (attempt, error)) error {
	a, err := stage(ctx)
	switch {
	case errors.Is(err, errForGroup):
		return s.req.Group.Recover(ctx, Member{s})
	case err == nil:
		s.keep(a)
	}
	return s.failure(ctx, err)
}

// keep accepts new code that has passed. A first generation and what an engineer
// approved are saved at once; what a heal or a recovery reached, only by a passing test.
func (s *step) keep(a attempt) {
	old, verdict, redone := s.writer.old, s.writer.verdict, s.writer.redone
	switch {
	case a.guidance != "":
		s.accept(event.Steered)
	case a.lender != nil:
		s.accept(event.Borrowed)
	case old != nil:
		s.accept(event.FromHeal)
	default:
		s.accept(event.Generated)
	}
	if old != nil {
		before, after := s.shown(strings.TrimSpace(old.saved)+"\n"), s.shown(s.out.Code)
		s.emit(event.Event{
			Kind: event.Healed, Source: s.out.source, Code: after, Diff: udiff.Unified("cached", "healed", before, after),
			Verdict: verdict.Category, Text: verdict.Explanation,
		})
	}
	s.out.Notes.ExactOnly = a.exactOnly
	change := stepfile.Change{Version: s.version(), By: a.by, Lender: a.lender, Unconfirmed: len(s.out.HalfRun) > 0 || redone}
	s.engine.files.Keep(change, s.out.source == event.Steered || old == nil && !redone)
}

// version returns what the step has for its file at this moment.
func (s *step) version() stepfile.Version {
	t, source := s.task, s.out.source
	emit := func(ev event.Event) {
		ev.Source, ev.Code = source, t.shown(ev.Code)
		t.emit(ev)
	}
	return stepfile.Version{File: t.file, Code: s.out.Code, Notes: s.out.Notes, Emit: emit, Warn: t.warn}
}

// accept publishes the captures of a run that passed, and counts the use.
func (s *step) accept(source event.Source) {
	s.out.source = source
	uses := s.file.Shelf.Uses
	uses[s.file.Path] = max(uses[s.file.Path], s.file.Use)
	s.engine.Remember(s.out.Captured)
	for _, value := range s.prepared.Params { // see withholdParams
		s.cfg.Hide.Release(value)
	}
}

func (s *step) announcePassed(took time.Duration) {
	s.emit(event.Event{
		Kind: event.StepPassed, Source: s.out.source, Code: s.shown(s.out.Code),
		Params: s.shownParams(), Captures: s.cfg.Hide.ScrubValues(s.out.Captured), Duration: took,
	})
}
