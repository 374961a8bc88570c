package engine

import (
	"context"
	"errors"
	"strings"

	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/model"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/renderer"
)

// attempt is one candidate and what came of it. Generation, healing, recovery
// and steering all make attempts; they differ in who asks and who pays.
type attempt struct {
	Code string
	// Guidance is what the engineer said before it, when steering.
	Guidance string
	Err      error
	by       string
	view     view // the page that the code was written for
	// checkFailed marks an assertion that ran as written and found the page wanting.
	checkFailed bool
}

const byBuiltin = "builtin"

// budget names a count of attempts: the generations of an address (use 0), or
// the heals of one use of it.
type budget struct {
	file string
	use  int
}

// proposeBuiltin asks the resolver for the code of a sentence, in place of old if that is not empty.
func (e *Engine) proposeBuiltin(ctx context.Context, s *Step, sentence renderer.Prepared, old string) attempt {
	code, err := builtin.Resolve(ctx, e.page.live(), sentence, s.req.Assertion, old, e.cfg.Settings)
	if !errors.Is(err, builtin.ErrUnreadable) {
		e.mu.Lock()
		e.builtinCalls++
		e.mu.Unlock()
	}
	return attempt{Code: strings.TrimSpace(code) + "\n", Err: err, by: byBuiltin}
}

// propose asks the model for code. A reply with no code in it is a failed
// attempt; the error is for what ends the step.
func (e *Engine) propose(ctx context.Context, s *Step, guidance string) (attempt, error) {
	a := attempt{Guidance: guidance, by: e.cfg.Model.Name(llm.Generate)}
	var err error
	if a.view, err = e.look(ctx, s); err != nil {
		return a, e.halt(ctx, s, err)
	}
	data := e.promptData(s, a.view)
	data.Guidance = guidance
	reply, err := e.ask(ctx, llm.Generate, data)
	if err == nil {
		reply, err = model.Code(reply)
	}
	switch {
	case errors.Is(err, model.ErrBadReply):
		a.Err = errors.New(err.Error()) // the model is there: it must not read as an outage
	case err != nil:
		return a, e.halt(ctx, s, err)
	default:
		a.Code = reply + "\n"
	}
	return a, nil
}

// try runs a candidate on the live page and puts it through the gate. A
// candidate that fails has a.Err set and joins the history; the error is for
// what ends the step.
func (e *Engine) try(ctx context.Context, s *Step, a *attempt) error {
	var err error
	if a.Err == nil {
		a.Code = effect.Plain(a.Code)
		if a.Err = e.gateOf(s).Admit(a.Code); a.Err == nil {
			err = e.runCandidate(ctx, s, a)
		}
	}
	if a.Err != nil {
		s.history = append(s.history, *a)
	}
	return err
}

func (e *Engine) runCandidate(ctx context.Context, s *Step, a *attempt) error {
	env := e.env(s)
	env.Driver = e.driver(s)
	watcher := effect.Watch(e.page.live(), env)
	env.Driver = s.gate.Guard(watcher)
	if s.watch != nil {
		env.Driver = s.watch(env.Driver)
	}
	s.code = a.Code
	if e.execute(ctx, s, a.Code, env); s.run.Err != nil {
		a.Err = s.run.Err
		cause := causeOf(a.Err)
		a.checkFailed = s.req.Assertion && !isCodeError(a.Err) && cause != op.Ambiguous && cause != op.Refused
		return e.fault(ctx, s, a.Err)
	}
	if s.req.Assertion {
		if err := e.page.still(ctx, 0); err != nil {
			return e.halt(ctx, s, err)
		}
	}
	err := s.gate.Judge(ctx, a.Code, s.run, s.halfRun...)
	var code string
	if err == nil {
		code, err = s.withEffects(ctx, a, watcher)
	}
	if err == nil && a.by != byBuiltin && e.cfg.Settings.GenerationApprove {
		err = e.review(ctx, s, a)
	}
	if err == nil {
		a.Code, s.code = code, code
		return nil
	}
	s.noteHalfRun()
	if _, ok := errors.AsType[*gate.Refusal](err); ok {
		a.Err = err
		return nil
	}
	return e.halt(ctx, s, err)
}

func (e *Engine) gateOf(s *Step) *gate.Gate {
	if s.gate == nil {
		s.gate = gate.New(e.page.live(), s.prepared, e.env(s))
	}
	return s.gate
}

// attemptFrom makes one attempt with the model, paid from b.
func (e *Engine) attemptFrom(ctx context.Context, s *Step, b budget) (attempt, error) {
	a, err := e.propose(ctx, s, "")
	if err != nil {
		return a, err
	}
	e.spent[b]++
	err = e.try(ctx, s, &a)
	return a, err
}

func (s *Step) lastFailure() error {
	if len(s.history) == 0 {
		return nil
	}
	return s.history[len(s.history)-1].Err
}
