package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/report"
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
	// code, if set, was given with a line of a [Trial]. It is judged as a model's code would be.
	code string
}

// Frame is the group that a step belongs to.
type Frame struct {
	Goal string
	// Speed replaces browser.speed.
	Speed int
	// Passed is told of each step that passed, and Recover is asked about one that did not.
	Passed  func(Member)
	Recover func(context.Context, Member) error
}

// task is what every stage is given of a step. No stage assigns to it.
type task struct {
	cfg      *Config
	req      Request
	number   int
	prepared renderer.Prepared
	file     stepfile.File
	page     *page
	tie      browser.Tie // keeps the step on one tab
	pictures *baseline.Checks
	// Where the page was when the step began, and how far its record of requests had got.
	startURL string
	start    activity.Mark
	// passed returns the scenario's steps that have passed so far.
	passed func() []*step
}

// outcome is what has come of running a step's code.
type outcome struct {
	judge.Result
	source event.Source
	waits  judge.Waits
	// expected is the answer in the step's file, once expecting says that the page has been told of it.
	expected  answer.Answer
	expecting bool
	// memory is what the resolver remembers of the page, if it has read it.
	memory builtin.Memory
	// before is the report's view from just before a replay's first input.
	before *report.View
}

// reads reports whether the step's outcome is what it reads from the page.
func (t *task) reads() bool { return t.req.Assertion || len(t.prepared.Captures) > 0 }

// sentence returns the step as people read it: rendered, with its tags.
func (t *task) sentence() string {
	if t.file.Path != "" {
		return strings.TrimSpace(t.prepared.AddressingText)
	}
	return clip.Bytes(t.req.Sentence, 500)
}

// env returns what the step's code may reach.
func (t *task) env() script.Env {
	place := baseline.Place{StepFile: t.file.Path, Use: t.file.Use, Strict: t.cfg.Settings.Strict}
	env := script.Env{
		Driver: t.pictures.Driver(t.page.live().TiedDriver(&t.tie), place), Settings: t.cfg.Settings, Use: 1, Assertion: t.req.Assertion,
		Sentence: t.prepared.Instruction, Params: t.prepared.Params, Secrets: map[string]string{}, Hide: t.cfg.Hide,
	}
	for _, name := range t.prepared.Secrets {
		env.Secrets[name], _ = t.cfg.Secrets.value(name)
	}
	if t.req.Group != nil {
		env.Settings.Browser.Speed = t.req.Group.Speed
	}
	return env
}

// forJudge returns what the judge is told of the step.
func (t *task) forJudge(waits *judge.Waits) judge.Step {
	saidEarlier := func(value string) bool {
		return slices.ContainsFunc(t.passed(), func(earlier *step) bool {
			return !earlier.req.Assertion && strings.Contains(strings.ToLower(earlier.prepared.Instruction), strings.ToLower(value))
		})
	}
	return judge.Step{
		Page: &t.page.Page, Prepared: t.prepared, Assertion: t.req.Assertion, Tries: t.req.Tries,
		Settings: &t.cfg.Settings, Hide: t.cfg.Hide, Env: t.env, SaidEarlier: saidEarlier, Waits: waits,
	}
}

func (t *task) emit(ev event.Event) {
	ev.Key, ev.Step, ev.Sentence, ev.Type, ev.File = t.cfg.Shelf.Key, t.number, t.sentence(), string(t.file.Type), t.file.Path
	if t.req.Group != nil {
		ev.Group = t.req.Group.Goal
	}
	if ev.Person = t.req.Person; t.req.Shelf != nil {
		ev.Shared = t.file.Shelf.Key
	}
	t.cfg.Emit(ev)
}

func (t *task) warn(format string, args ...any) {
	t.cfg.Warn(t.sentence() + ": " + t.cfg.Hide.Scrub(fmt.Sprintf(format, args...)))
}
