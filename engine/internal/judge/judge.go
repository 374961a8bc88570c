// Package judge runs a step's code, and decides whether a pass counts.
//
// [Run] takes the page, the sentence and the notes, and returns the run and new notes.
// It picks the moment of the app's answer at which a check is judged (timing.go), and then
// asks whether the last action brought that state about (consequence.go). docs/waiting.md has the rules.
package judge

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// Step is what the judge is told of a step.
type Step struct {
	Page      *Page
	Prepared  renderer.Prepared
	Assertion bool
	// Tries is how often the code may run; 0 leaves that to polling_timeout.
	Tries    int
	Settings *config.Settings
	Hide     *secret.Set
	// Env returns what the step's code may reach, for the judge's own looks at the page.
	Env func() script.Env
	// SaidEarlier reports whether an earlier action's sentence has a value, which is then the test's own data.
	SaidEarlier func(value string) bool
	Waits       *Waits
}

// Waits remembers the waits of one step that ran out, so that it does not wait twice.
type Waits struct {
	// Own is for the answer to the last action on the step's page, and Others for that to another person's.
	Own, Others error
}

// Result is a step's code and what came of running it.
type Result struct {
	// Code is the step's own function, as a file of its own.
	Code     string
	Run      script.Result
	Captured map[string]string
	Notes    cache.Notes
	// HalfRun lists the inputs that failed code has already sent to the page.
	HalfRun []script.Call
}

// Program is code to run, with what it may reach.
type Program struct {
	Source string
	Env    script.Env
	// New marks code that is being written, whose timing is found out even if it only captures.
	New bool
	// Part marks code that is only the start of a step, and captures nothing yet.
	Part bool
}

// hearing is one call of [Run] or [Execute].
type hearing struct {
	Step
	Result
	program Program
}

// Run runs p at the moment that the notes of last ask for, or finds that moment out. It returns last
// with the new run and notes. If the code passed and that does not count, the run's error says why.
func Run(ctx context.Context, s Step, p Program, last Result) Result {
	h := hearing{s, last, p}
	s.Page.ShowLive()
	if !s.reads() || ComparesPictures(p.Source) || !h.runOnRecording(ctx) {
		h.runLive(ctx)
	}
	if h.Run.Err == nil && s.Assertion {
		h.Run.Err = h.followsFromAction(ctx, last.Notes.Timing)
	}
	return h.Result
}

// Execute is [Run] without the rules of time: it runs p on the live page, and takes no notes.
func Execute(ctx context.Context, s Step, p Program, last Result) Result {
	h := hearing{s, last, p}
	h.execute(ctx, p.Env)
	return h.Result
}

// execute runs the program as often as Tries or polling allow.
func (h *hearing) execute(ctx context.Context, env script.Env) {
	program, err := script.Compile(h.program.Source)
	if err != nil {
		h.Run = script.Result{Err: err}
		return
	}
	deadline := time.Now().Add(h.Settings.PollingTimeout)
	// The time that a failed try takes may be what the server needs before the next.
	ctx = op.WithPatience(ctx, func() bool { return h.Tries > 1 || h.Settings.PollingTimeout > 0 })
	for try := 1; !h.runOnce(ctx, program, env); try++ {
		h.HalfRun = append(h.HalfRun, gate.Sent(h.Run.Trace)...)
		if !h.runsAgain(try, deadline) {
			return
		}
		if err := Pause(ctx, h.Settings.PollingDelay); err != nil {
			h.Run.Err = err
			return
		}
	}
}

func (h *hearing) runOnce(ctx context.Context, program *script.Program, env script.Env) (passed bool) {
	if h.Run = program.Run(ctx, env); h.Run.Err == nil && !h.program.Part {
		h.Captured, h.Run.Err = h.Prepared.Accept(h.Run.Value)
	}
	return h.Run.Err == nil
}

func (h *hearing) runsAgain(tries int, deadline time.Time) bool {
	cause := op.CauseOf(h.Run.Err)
	if IsCodeError(h.Run.Err) || cause == op.Invalid || cause == op.Refused || errors.Is(h.Run.Err, failure.ErrBrowser) {
		return false
	}
	if h.Tries > 0 {
		return tries < h.Tries
	}
	// Going to an address again does no harm. Any other input might pay twice.
	acted := slices.ContainsFunc(gate.Sent(h.Run.Trace), func(c script.Call) bool { return c.Op.Method != "goto" })
	return !acted && cause != op.Ambiguous && time.Now().Add(h.Settings.PollingDelay).Before(deadline)
}

// IsCodeError reports whether code failed because it is not valid, whatever the page.
func IsCodeError(err error) bool {
	_, ok := errors.AsType[*script.CodeError](err)
	return ok || op.CauseOf(err) == op.Invalid
}

// ComparesPictures reports whether code has a toHaveScreenshot. Such code is never healed, and never runs on a still, which has no styles.
func ComparesPictures(code string) bool { return strings.Contains(code, ".toHaveScreenshot(") }

// reads reports whether the step's outcome is what it reads from the page.
func (s Step) reads() bool { return s.Assertion || len(s.Prepared.Captures) > 0 }

func (s Step) text() string { return strings.TrimSpace(s.Prepared.AddressingText) }

func (s Step) reading() sentence.Sentence { return sentence.Read(s.Prepared) }

// wanted returns what the sentence quotes, and does not deny.
func (s Step) wanted() (texts []string) {
	for _, v := range s.reading().Values {
		if (v.Quoted || v.Param != "") && v.Polarity < sentence.Denied {
			texts = append(texts, v.Text)
		}
	}
	return texts
}

// Lacks reports whether something that the sentence wants is missing from a text.
func (s Step) Lacks(text string) bool {
	return slices.ContainsFunc(s.wanted(), func(v string) bool { return !strings.Contains(sentence.Letters(text), sentence.Letters(v)) })
}
