// Package gate decides whether code that ran green may be kept.
//
// It asks no model. It runs the code again, on a blank page, with its values
// altered, and against a tape of what the page answered, and refuses code that
// would stay green where the sentence is false. These probes never wait and
// never send input to the real page.
//
// A heal is compared with the code that it replaces. For an action, plan.go works
// out the old effects, guard.go stops any other input before it is sent, and
// heal_action.go pairs the two traces; target.go says when two elements are the
// same. heal_assertion.go pairs expectations. docs/healing.md gives the rules for users.
package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// Page is the live page. The caller freezes it while an assertion is judged.
type Page interface {
	Driver() op.Driver
	Blank(ctx context.Context) (d op.Driver, release func(), err error)
}

// Gate judges the candidates of one step.
type Gate struct {
	page     Page
	env      script.Env
	step     renderer.Prepared
	sentence sentence.Sentence
	old      *baseline // set when the step is being healed
	// first is set when a first check has failed, and the next is held to it.
	first *baseline
	// plan is what an action's candidates have to do, if there was code before.
	plan *plan

	mu        sync.Mutex
	candidate *candidate
	// worked has every input sent through [Gate.Guard], by earlier candidates and parts too.
	worked  []input
	targets []string
}

type value = sentence.Value

// New returns the gate of a step whose code runs in env.
func New(page Page, step renderer.Prepared, env script.Env) *Gate {
	env.Use = 1 // a candidate is a file of its own
	return &Gate{page: page, env: env, step: step, sentence: sentence.Read(step), candidate: &candidate{}}
}

// Refusal is why the gate turned a candidate down. Its text is for the model
// that writes the next one as much as for people.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return "refused by the gate: " + r.Reason }

func refuse(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...)} }

// Admit applies the rules that need no run, so that a candidate that breaks one
// never touches the page. The error is a [*Refusal].
func (g *Gate) Admit(code string) error {
	c := readCode(code)
	g.candidate = &candidate{code: c}
	rules := []func(source) error{g.noSecretInCode, g.paramsInCode}
	if g.env.Assertion {
		rules = append(rules, g.valuesInCode)
	} else if g.old != nil {
		rules = append(rules, g.noNewNavigation, g.noOpposite)
	}
	for _, rule := range rules {
		if err := rule(c); err != nil {
			return err
		}
	}
	return nil
}

// Judge applies the rules to a candidate and its green run, which came after
// the inputs in halfRun. The error is a [*Refusal], or a fault of the browser or
// the context.
func (g *Gate) Judge(ctx context.Context, code string, run script.Result, halfRun ...script.Call) error {
	t := &trial{Gate: g, ctx: ctx, code: readCode(code), run: run, calls: settled(run.Trace), halfRun: halfRun}
	defer t.release()
	rules := []func() error{t.touchesPage, t.usesSecrets}
	switch {
	case !g.env.Assertion:
		rules = append(rules, t.capturesAreRead, t.paramsAct, t.actsAlways, t.stillActs, t.stillReads, t.noteTargets)
	default:
		rules = append(rules, t.repeatable, t.redOnBlank, t.valuesMatter, t.valuesShow, t.boundsHold, t.stillExpects, t.asksNoLess, t.noteSubjects)
	}
	for _, rule := range rules {
		err := rule()
		if t.fault != nil {
			return t.fault // a probe that broke proves nothing either way
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// trial is the judging of one candidate.
type trial struct {
	*Gate
	ctx   context.Context
	code  source
	run   script.Result
	calls []script.Call
	// fault is set when a probe itself has failed.
	fault   error
	faultMu sync.Mutex
	// halfRun is what failed code had done to the page. A candidate may find
	// those parts done, and leave them out of this one run.
	halfRun []script.Call

	blank        op.Driver
	releaseBlank func()
}

func (t *trial) release() {
	if t.releaseBlank != nil {
		t.releaseBlank()
	}
}

func (t *trial) touchesPage() error {
	if !slices.ContainsFunc(t.calls, func(c script.Call) bool { return !c.Local }) {
		return refuse("the code never uses the page")
	}
	return nil
}

// entered returns the texts with which calls worked the page.
func entered(calls []script.Call) []string {
	var all []string
	for _, c := range calls {
		if changesPage(c.Op) && c.Err == nil {
			all = append(append(all, texts(c.Op.Args)...), c.Op.Locator.String())
			if c.Op.Method == "dragTo" {
				all = append(all, op.Source(c.Op.Args))
			}
		}
	}
	return all
}

// settled drops the rounds that toPass and poll tried again.
func settled(trace []script.Call) []script.Call {
	return slices.DeleteFunc(slices.Clone(trace), func(c script.Call) bool { return c.Retried })
}

// causeOf returns the cause of a failed operation, or "" for any other error.
func causeOf(err error) op.Cause {
	if e, ok := errors.AsType[*op.Error](err); ok {
		return e.Cause
	}
	return ""
}
