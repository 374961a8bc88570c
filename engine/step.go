package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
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

// Step is one step of a scenario, with its trace.
type Step struct {
	req         Request
	number      int
	started     time.Time
	prepared    renderer.Prepared
	shownParams map[string]string
	file        string // stands for the address too
	use         int
	entry       cache.Entry // as the step found it

	// The code that ran last, as a file of its own, and what came of it.
	code     string
	run      script.Result
	captured map[string]string
	source   event.Source

	// old is the code that any new code for this step counts as a heal of.
	old     *gate.Old
	gate    *gate.Gate
	verdict failure.Verdict
	watch   func(op.Driver) op.Driver // set while a recovery wants to see the step's input
	history []attempt
	// replayed is the whole file that old ran from, and saved its function with
	// the effects that old leaves out. lost is the effect that did not show.
	replayed, saved string
	lost            *effect.Failure
	// halfRun lists what failed code has already done to the page.
	halfRun []script.Call
	// traced is what the step did before any recovery.
	traced []script.Call
	// redone marks a step that a group's recovery runs again, and stopped one
	// whose failure no other code could mend.
	redone, stopped bool
}

func (s *Step) typ() cache.Type {
	if s.req.Assertion {
		return cache.Assertion
	}
	return cache.Action
}

// judges reports whether the step's outcome is what it reads from the page.
func (s *Step) judges() bool { return s.req.Assertion || len(s.prepared.Captures) > 0 }

// maxShown bounds how much of a sentence that did not render is repeated.
const maxShown = 500

// sentence returns the step as people read it: rendered, with its tags.
func (s *Step) sentence() string {
	if s.file != "" {
		return strings.TrimSpace(s.prepared.AddressingText)
	}
	if len(s.req.Sentence) > maxShown {
		return strings.ToValidUTF8(s.req.Sentence[:maxShown], "") + "…"
	}
	return s.req.Sentence
}

func (s *Step) steerable(err error) bool {
	return errors.Is(err, failure.ErrIncurable) && !s.stopped
}

// render evaluates the sentence against memory as it is now, and takes its address.
func (e *Engine) render(s *Step) error {
	prepared, err := e.prepare(s.req)
	if err = errors.Join(s.req.Invalid, err); err != nil {
		s.stopped = true
		return e.fail(s, failure.ErrAuthoring, "the step cannot be run as written", err)
	}
	s.prepared, s.shownParams = prepared, maps.Clone(prepared.Params)
	for name := range prepared.Params {
		if value, ok := s.req.Params[name]; ok {
			prepared.Params[name] = value
		}
	}
	if file := e.cfg.Store.Path(s.typ(), prepared.AddressingText); file != s.file {
		s.file, s.use = file, e.uses[file]+1
	}
	return nil
}

// prepare renders a request. A param's value is shown to the model as an
// example, so the renderer gets it without any secret that it holds.
func (e *Engine) prepare(req Request) (renderer.Prepared, error) {
	params := make(map[string]string, len(req.Params))
	for name, value := range req.Params {
		params[name] = e.cfg.Hide.Redact(value)
	}
	return renderer.Render(req.Sentence, renderer.Input{
		Assertion: req.Assertion, Memory: e.memory, Vars: req.Vars, Params: params,
		HasSecret: func(name string) bool { _, ok := e.cfg.Secret(name); return ok },
	})
}

// env returns what the step's code may reach, apart from the driver.
func (e *Engine) env(s *Step) script.Env {
	env := script.Env{
		Settings: e.cfg.Settings, Use: 1, Assertion: s.req.Assertion, Sentence: s.prepared.Instruction,
		Params: s.prepared.Params, Secrets: map[string]string{}, Hide: e.cfg.Hide,
	}
	for _, name := range s.prepared.Secrets {
		env.Secrets[name], _ = e.cfg.Secret(name)
	}
	if s.req.Group != nil {
		env.Settings.Browser.Speed = s.req.Group.Speed
	}
	return env
}

// shown returns code fit to be shown. Code may spell out a secret's value only
// where someone edited it in, or the author wrote it in the sentence.
func (e *Engine) shown(s *Step, code string) string {
	holds := func(text string) bool { return e.cfg.Hide.Redact(text) != text }
	if !holds(code) || holds(s.sentence()) {
		return code
	}
	literals := script.OutlineOf(code).Literals
	if len(literals) > 0 && !slices.ContainsFunc(literals, func(l script.Literal) bool { return holds(l.Text) }) {
		return code // a short secret, such as "test", inside a method's name
	}
	return e.cfg.Hide.Redact(code)
}
