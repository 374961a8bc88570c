// Package judge runs a step's code, and decides whether a pass counts.
//
// [Run] takes the page, the sentence and the notes, and returns the run and new notes.
// It picks the moment of the app's answer at which a check is judged (timing.go), and then
// asks whether the last action brought that state about (consequence.go). docs/internals/waiting.md has the rules.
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

// Waits remembers which waits of one step timed out, so that the step does not wait twice.
type Waits struct {
	// Own is the error of waiting for the last action on the step's own page, and Others for one on another person's page.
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

// judging is the state of one call of [Run] or [Execute].
type judging struct {
	Step
	Result
	program Program
	// claim is set when the code is tried on the recording: see [claimOf].
	claim string
}

// Run runs p at the moment that the notes of last ask for, or finds that moment out. It returns last
// with the new run and notes. If the code passed and that does not count, the run's error says why.
func Run(ctx context.Context, s Step, p Program, last Result) Result {
	j := judging{Step: s, Result: last, program: p}
	s.Page.ShowLive()
	if !s.reads() || ComparesPictures(p.Source) || !j.runOnRecording(ctx) {
		j.runLive(ctx)
	}
	if j.Run.Err == nil && s.Assertion {
		j.Run.Err = j.followsFromAction(ctx, last.Notes.Timing)
	}
	return j.Result
}

// Execute is [Run] without the timing rules: it runs p on the live page, and takes no notes.
func Execute(ctx context.Context, s Step, p Program, last Result) Result {
	j := judging{Step: s, Result: last, program: p}
	j.execute(ctx, p.Env)
	return j.Result
}

// execute runs the program as often as Tries or polling allow.
func (j *judging) execute(ctx context.Context, env script.Env) {
	program, err := script.Compile(j.program.Source)
	if err != nil {
		j.Run = script.Result{Err: err}
		return
	}
	deadline := time.Now().Add(j.Settings.PollingTimeout)
	// The time that a failed try takes may be what the server needs before the next.
	ctx = op.WithPatience(ctx, func() bool { return j.Tries > 1 || j.Settings.PollingTimeout > 0 })
	for try := 1; !j.runOnce(ctx, program, env); try++ {
		j.HalfRun = append(j.HalfRun, gate.Sent(j.Run.Trace)...)
		if !j.runsAgain(try, deadline) {
			return
		}
		if err := Pause(ctx, j.Settings.PollingDelay); err != nil {
			j.Run.Err = err
			return
		}
	}
}

func (j *judging) runOnce(ctx context.Context, program *script.Program, env script.Env) (passed bool) {
	if j.Run = program.Run(ctx, env); j.Run.Err == nil && !j.program.Part {
		j.Captured, j.Run.Err = j.Prepared.Accept(j.Run.Value)
	}
	return j.Run.Err == nil
}

func (j *judging) runsAgain(tries int, deadline time.Time) bool {
	cause := op.CauseOf(j.Run.Err)
	if IsCodeError(j.Run.Err) || cause == op.Invalid || cause == op.Refused || errors.Is(j.Run.Err, failure.ErrBrowser) {
		return false
	}
	if j.Tries > 0 {
		return tries < j.Tries
	}
	// Going to an address again does no harm. Any other input might pay twice.
	acted := slices.ContainsFunc(gate.Sent(j.Run.Trace), func(c script.Call) bool { return c.Op.Method != "goto" })
	return !acted && cause != op.Ambiguous && time.Now().Add(j.Settings.PollingDelay).Before(deadline)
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
