// Package gate decides whether code that ran green may be kept. It asks no model.
//
// Everything works on a trace (trace.go): the calls of one run, read for what each
// does or expects. The player (player.go) makes further traces, from a tape of the
// page's answers with some of them altered. It never waits, and never sends input.
//
// Any new code must do something, depend on its sentence's values and be able to
// fail: action.go, check.go and records.go. It must not pass where a person would
// disagree: seen.go, absence.go and amounts.go. It must look where the sentence says,
// and find that by name: rows.go, place.go and position.go. A check that failed may
// instead prove the product broken: defect.go.
//
// Code that replaces other code (baseline.go) is compared with it, trace against
// trace (compare.go). Each effect of the old one (effect.go) and each expectation
// (expectation.go) needs a counterpart in the new, on the same target (target.go),
// and any other input may only bring a target into reach. Since an input cannot be
// taken back, guard.go makes that judgement of each one before it is sent.
//
// Some rules are not part of that comparison, because two traces cannot show them:
//   - Whether an input is optional, or a value decides the outcome, shows only in
//     a run that takes the other branch: always, and values.go.
//   - A comparison that the code computes is no call at all: sameComparison.
//   - A dialog's answer is missing from the trace of code that failed before the
//     dialog opened, and a jump by URL has to be refused before any input: sameMethods.
//   - Sending an input twice leaves the same trace as sending it once: repeat.go.
//
// docs/internals/gate.md gives the rules for users.
package gate

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// Page is the page that the code ran on: the live page, or a frozen copy of it.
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
	old      *baseline // nil for a first attempt at first code
	admitted source
	before   trace // see [Gate.Follows]
	targets  []string
	renamed  renaming
	// conditionHeld says that a candidate with a branch has reached an input, so the sentence's condition was true.
	conditionHeld atomic.Bool

	mu sync.Mutex
	// worked has every input sent through [Gate.Guard], by earlier candidates and parts too.
	worked trace
}

type value = sentence.Value

// New returns the gate of a step whose code runs in env.
func New(page Page, step renderer.Prepared, env script.Env) *Gate {
	env.Use = 1 // a candidate is a file of its own
	return &Gate{page: page, env: env, step: step, sentence: sentence.Read(step)}
}

// Refusal is why the gate turned a candidate down. Its text is for the model
// that writes the next one as much as for people.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return "refused by the gate: " + r.Reason }

func refuse(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...)} }

// Admit applies the rules that need no run, so that a candidate that breaks one
// never touches the page. The error is a [*Refusal].
func (g *Gate) Admit(code string) error {
	g.admitted = readCode(code)
	t := &trial{Gate: g, code: g.admitted}
	if g.env.Assertion {
		return t.apply(t.noSecretInCode, t.paramsInCode, t.valuesInCode)
	}
	return t.apply(t.noSecretInCode, t.paramsInCode, t.sameMethods)
}

// Judge applies the rules to a candidate and its green run, which came after
// the inputs in halfRun. The error is a [*Refusal], or a fault of the browser or
// the context.
func (g *Gate) Judge(ctx context.Context, code string, run script.Result, halfRun ...script.Call) error {
	t := &trial{Gate: g, ctx: ctx, code: readCode(code), returned: run.Value, calls: g.traceOf(run), halfRun: traceOf(halfRun)}
	if g.env.Assertion {
		return t.apply(t.touchesPage, t.isUnderstood, t.picturesAsAsked, t.usesSecrets, t.repeatable, t.redOnBlank, t.valuesMatter, t.valuesShow, t.elementsShow, t.absencesHold,
			t.boundsHold, t.numbersHold, t.amountsAgree, t.inOrder, t.asksOfAll, t.compare, t.looksEverywhere, t.staysInRow, t.goesByName, t.looksAtSubject, t.noteTargets)
	}
	return t.apply(t.touchesPage, t.isUnderstood, t.picturesAsAsked, t.mayBeIdle, t.usesSecrets, t.capturesAreRead, t.paramsAct, t.actsAlways, t.followsQuotes,
		t.compare, t.staysInRow, t.goesByName, t.noteTargets, t.noteRenamed)
}

// trial is the judging of one run.
type trial struct {
	*Gate
	ctx      context.Context
	code     source
	calls    trace
	returned any
	// halfRun is what failed code had done to the page. A candidate may find
	// those parts done, and leave them out of this one run.
	halfRun trace

	faultMu sync.Mutex
	fault   error // of a probe itself
}

// apply returns the error of the first rule that has one.
func (t *trial) apply(rules ...func() error) error {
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

func (t *trial) touchesPage() error {
	if len(t.calls.onPage()) == 0 {
		return refuse("the code never uses the page")
	}
	return nil
}

// isUnderstood refuses what no rule could judge: a call with no [op.Meaning]. The guard has stopped any such input.
func (t *trial) isUnderstood() error {
	for _, c := range t.calls.onPage() {
		if !c.Op.Understood() {
			return unknownMethod(c.Op)
		}
	}
	return nil
}

func unknownMethod(o op.Op) error { return refuse("the gate does not know what %s means", o.Method) }
