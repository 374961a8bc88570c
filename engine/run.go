package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// replay runs the cached code. The error is for a failure that is no fault of that code.
func (s *Step) replay(ctx context.Context) (passed bool, err error) {
	code, env := s.fileCode(), s.env()
	env.Use, env.Driver = s.use, s.photographed(env.Driver)
	s.source, s.code = event.FromCache, strings.TrimLeft(script.Function(code, s.use), "\n")
	s.notes = notesOf(s.entry, s.use)
	noted := s.notes
	watched := !s.req.Assertion && !s.expectAnswer()
	if watched {
		s.watchAnswer()
		s.page.answerIsNew = true
	}
	env.Driver = s.keptToTargets(env)
	noteFingerprints := s.takeFingerprints(ctx, &env)
	if s.runInTime(ctx, code, env); watched && s.run.Err == nil {
		_, s.run.Err = s.noteAnswer(ctx)
	} else if s.run.Err == nil {
		s.run.Err = gate.Unsent(s.prepared, s.run)
	}
	if s.run.Err != nil {
		s.notes = noted
		s.retire()
		return false, s.fault(ctx, s.run.Err)
	}
	if !s.req.Assertion && s.skipped() { // so its answer is not to come
		s.page.live().Expect(answer.Answer{})
		s.page.answerIsNew = false
	}
	if noteFingerprints(); !sameFindings(noted, s.notes) || s.entry.Notes(1).Digest == "" {
		s.engine.files.renote(s)
	}
	s.retire()
	s.engine.files.replayed(s)
	s.accept(event.FromCache)
	return true, nil
}

// keptToTargets returns a driver that sends input only to the elements in the step's fingerprints.
func (s *Step) keptToTargets(env script.Env) op.Driver {
	if s.req.Assertion || len(s.notes.Targets) == 0 {
		return env.Driver
	}
	saved := gate.Saved{Code: effect.Plain(s.code), HasWays: effect.HasWays(s.code), Targets: s.notes.Targets}
	saved.Edited = func() bool { return s.entry.ByHand(s.use) }
	return gate.New(s.page, s.prepared, env).Replay(saved, env.Driver)
}

// fileCode returns the cached code. Blank lines in place of the header make errors name the file's own lines.
func (s *Step) fileCode() string { return strings.Repeat("\n", max(s.entry.Line-1, 1)) + s.entry.Code }

// retire makes the code that ran last the one that new code is a heal of.
func (s *Step) retire() {
	s.old = &former{Old: gate.Old{Code: s.code, Step: s.prepared, Run: s.run, Targets: s.notes.Targets}, saved: s.code}
}

// env returns what the step's code may reach.
func (s *Step) env() script.Env {
	env := script.Env{
		Driver: s.withBaselines(s.page.live().TiedDriver(&s.tie)), Settings: s.cfg.Settings, Use: 1, Assertion: s.req.Assertion,
		Sentence: s.prepared.Instruction, Params: s.prepared.Params, Secrets: map[string]string{}, Hide: s.cfg.Hide,
	}
	for _, name := range s.prepared.Secrets {
		env.Secrets[name], _ = s.cfg.Secrets.value(name)
	}
	if s.req.Group != nil {
		env.Settings.Browser.Speed = s.req.Group.Speed
	}
	return env
}

// execute runs code as often as Tries or polling allow, and leaves the outcome
// in s.run and s.captured.
func (s *Step) execute(ctx context.Context, code string, env script.Env) {
	program, err := script.Compile(code)
	if err != nil {
		s.run = script.Result{Err: err}
		return
	}
	deadline := time.Now().Add(s.cfg.Settings.PollingTimeout)
	// The time that a failed try takes may be what the server needs before the next.
	ctx = op.WithPatience(ctx, func() bool { return s.req.Tries > 1 || s.cfg.Settings.PollingTimeout > 0 })
	for try := 1; !s.runOnce(ctx, program, env); try++ {
		s.noteHalfRun()
		if !s.runsAgain(try, deadline) {
			return
		}
		if err := Pause(ctx, s.cfg.Settings.PollingDelay); err != nil {
			s.run.Err = err
			return
		}
	}
}

func (s *Step) runOnce(ctx context.Context, program *script.Program, env script.Env) (passed bool) {
	if s.run = program.Run(ctx, env); s.run.Err == nil && !s.unfinished {
		s.captured, s.run.Err = s.prepared.Accept(s.run.Value)
	}
	return s.run.Err == nil
}

func (s *Step) runsAgain(tries int, deadline time.Time) bool {
	cause := op.CauseOf(s.run.Err)
	if isCodeError(s.run.Err) || cause == op.Invalid || cause == op.Refused || errors.Is(s.run.Err, failure.ErrBrowser) {
		return false
	}
	if s.req.Tries > 0 {
		return tries < s.req.Tries
	}
	// Going to an address again does no harm. Any other input might pay twice.
	acted := slices.ContainsFunc(gate.Sent(s.run.Trace), func(c script.Call) bool { return c.Op.Method != "goto" })
	return !acted && cause != op.Ambiguous && time.Now().Add(s.cfg.Settings.PollingDelay).Before(deadline)
}

// noteHalfRun remembers what the last run, which is not kept, did to the page.
func (s *Step) noteHalfRun() { s.halfRun = append(s.halfRun, gate.Sent(s.run.Trace)...) }

// readOnly is a driver that refuses to change the page.
type readOnly struct{ op.Driver }

func (r readOnly) Start(ctx context.Context, o op.Op) func() (any, error) {
	if isInput(o) {
		return func() (any, error) {
			return nil, &op.Error{Cause: op.Refused, Message: "this look at the page may not change it"}
		}
	}
	return r.Driver.Start(ctx, o)
}

func refused(c script.Call) bool { return op.CauseOf(c.Err) == op.Refused }

func isCodeError(err error) bool {
	_, ok := errors.AsType[*script.CodeError](err)
	return ok || op.CauseOf(err) == op.Invalid
}
