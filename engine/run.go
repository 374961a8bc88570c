package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// replay runs the cached code and reports whether it passed.
func (e *Engine) replay(ctx context.Context, s *Step, code string) bool {
	env := e.env(s)
	env.Use, env.Driver = s.use, e.driver(s)
	if s.watch != nil {
		env.Driver = s.watch(env.Driver)
	}
	s.source, s.code = event.FromCache, strings.TrimLeft(script.Function(code, s.use), "\n")
	e.execute(ctx, s, code, env)
	s.replayed, s.saved = code, ""
	s.old = &gate.Old{Code: s.code, Step: s.prepared, Run: s.run}
	if s.run.Err != nil {
		return false
	}
	e.entries.replayed(s)
	e.accept(s, event.FromCache)
	return true
}

func (e *Engine) driver(s *Step) op.Driver {
	if s.judges() {
		return e.page.live().JudgingDriver()
	}
	return e.page.live().Driver()
}

// execute runs code as often as Tries or polling allow, and leaves the outcome
// in s.run and s.captured.
func (e *Engine) execute(ctx context.Context, s *Step, code string, env script.Env) {
	program, err := script.Compile(code)
	if err != nil {
		s.run = script.Result{Err: err}
		return
	}
	run := func(env script.Env) bool {
		if s.run = program.Run(ctx, env); s.run.Err == nil {
			s.captured, s.run.Err = s.prepared.Accept(s.run.Value)
		}
		return s.run.Err == nil
	}
	if session := e.page.live(); session.Frozen() {
		// What is on a frozen page may go the moment it thaws, so look first.
		if s.judges() {
			glance := env
			glance.NoWait, glance.Driver = true, readOnly{env.Driver}
			if run(glance) && !slices.ContainsFunc(s.run.Trace, refused) {
				return
			}
			if s.req.Assertion && (causeOf(s.run.Err) == op.Ambiguous || isCodeError(s.run.Err)) {
				return // waiting would not help, and the next attempt needs the page as it is
			}
		}
		session.Thaw()
	}
	deadline := time.Now().Add(e.cfg.Settings.PollingTimeout)
	for try := 1; !run(env); try++ {
		s.noteHalfRun()
		if !e.runsAgain(s, try, deadline) {
			return
		}
		if err := e.Pause(ctx, e.cfg.Settings.PollingDelay); err != nil {
			s.run.Err = err
			return
		}
	}
}

func (e *Engine) runsAgain(s *Step, tries int, deadline time.Time) bool {
	cause := causeOf(s.run.Err)
	if isCodeError(s.run.Err) || cause == op.Invalid || cause == op.Refused || errors.Is(s.run.Err, failure.ErrBrowser) {
		return false
	}
	if s.req.Tries > 0 {
		return tries < s.req.Tries
	}
	// Going to an address again does no harm. Any other input might pay twice.
	acted := slices.ContainsFunc(gate.Sent(s.run.Trace), func(c script.Call) bool { return c.Op.Method != "goto" })
	return !acted && cause != op.Ambiguous && time.Now().Add(e.cfg.Settings.PollingDelay).Before(deadline)
}

// noteHalfRun remembers what the last run, which is not kept, did to the page.
func (s *Step) noteHalfRun() { s.halfRun = append(s.halfRun, gate.Sent(s.run.Trace)...) }

// readOnly is a driver that refuses to change the page.
type readOnly struct{ op.Driver }

func (r readOnly) Start(ctx context.Context, o op.Op) func() (any, error) {
	if o.Class == op.Input || o.Class == op.Navigation || o.Class == op.Scroll {
		return func() (any, error) { return nil, &op.Error{Cause: op.Refused, Message: "the page is frozen"} }
	}
	return r.Driver.Start(ctx, o)
}

func refused(c script.Call) bool { return causeOf(c.Err) == op.Refused }

func causeOf(err error) op.Cause {
	if e, ok := errors.AsType[*op.Error](err); ok {
		return e.Cause
	}
	return ""
}

func isCodeError(err error) bool {
	_, ok := errors.AsType[*script.CodeError](err)
	return ok || causeOf(err) == op.Invalid
}
