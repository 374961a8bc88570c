package engine

// This file lets an action be written in rounds: a part is run, and the next is
// written for the page as it then is. The parts are judged and saved as one.

import (
	"context"
	"fmt"

	"github.com/prettyplay/prettyplay/engine/internal/adviser"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// parts holds the rounds of a step that have run so far. They are kept if the next part fails without touching the page.
type parts struct {
	plain, saved []string // as proposed, and with their effects
	trace        []script.Call
	view         adviser.View // the page before the first
	driver       op.Driver    // stays on the tab that the step began on
}

// roundsLeft returns how many more parts may come before the last.
func (p *parts) roundsLeft(t *task, a attempt) int {
	if t.req.Assertion || a.guidance != "" { // an engineer approves whole steps only
		return 0
	}
	return t.cfg.Settings.GenerationRounds - 1 - len(p.plain)
}

// admit applies the rules that need no run. Most of the gate's are for the whole step.
func (x tester) admit(a attempt) error {
	if a.more && a.by != stepfile.ByResolver && x.parts.roundsLeft(x.task, a) <= 0 {
		return fmt.Errorf("no round is left (generation_rounds is %d): this code must end the step, without // more", x.task.cfg.Settings.GenerationRounds)
	}
	if !a.more && len(x.parts.plain) == 0 {
		return x.gate().Admit(a.code)
	}
	whole, err := script.Join(append(x.parts.plain, a.code))
	if err == nil && !a.more {
		err = x.gate().Admit(whole)
	}
	_ = x.gate().Admit(a.code) // the guard follows the code that was admitted last
	return err
}

// add notes a part that has just run.
func (p *parts) add(a attempt, saved string, run script.Result) {
	if len(p.plain) == 0 {
		p.view = a.view
	}
	p.plain, p.saved, p.trace = append(p.plain, a.code), append(p.saved, saved), append(p.trace, run.Trace...)
}

// joinParts makes the parts the step's code and its last run, and returns the code to save.
func (x tester) joinParts(ctx context.Context, a *attempt) (saved string, err error) {
	p := *x.parts
	*x.parts, x.out.Run.Trace, a.view = parts{}, p.trace, p.view
	if a.code, err = script.Join(p.plain); err == nil {
		saved, err = script.Join(p.saved)
	}
	if err == nil {
		run := x.gate().Playback(ctx, a.code, p.trace)
		if err = run.Err; err == nil {
			x.out.Code, x.out.Run = a.code, run
		}
	}
	if err != nil {
		return "", &gate.Refusal{Reason: "the parts do not run as one step: " + err.Error()}
	}
	return saved, x.gate().Admit(a.code)
}

// drop gives the parts up, so that the step is written from its start. Their inputs count as those of failed code.
func (p *parts) drop(out *outcome) {
	out.HalfRun, *p = append(gate.Sent(p.trace), out.HalfRun...), parts{}
}
