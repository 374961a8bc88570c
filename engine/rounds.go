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

// parts are the rounds of a step that have run. They outlast a next part that
// fails without touching the page.
type parts struct {
	plain, saved []string // as proposed, and with their effects
	trace        []script.Call
	view         adviser.View // the page before the first
	driver       op.Driver    // stays on the tab that the step began on
}

// roundsLeft returns how many more parts may come before the last.
func (w *writer) roundsLeft(a attempt) int {
	if w.task.req.Assertion || a.guidance != "" { // an engineer approves whole steps only
		return 0
	}
	return w.task.cfg.Settings.GenerationRounds - 1 - len(w.parts.plain)
}

// admit applies the rules that need no run. Most of the gate's are for the whole step.
func (w *writer) admit(a attempt) error {
	if a.more && a.by != stepfile.ByResolver && w.roundsLeft(a) <= 0 {
		return fmt.Errorf("no round is left (generation_rounds is %d): this code must end the step, without // more", w.task.cfg.Settings.GenerationRounds)
	}
	if !a.more && len(w.parts.plain) == 0 {
		return w.gate().Admit(a.code)
	}
	whole, err := script.Join(append(w.parts.plain, a.code))
	if err == nil && !a.more {
		err = w.gate().Admit(whole)
	}
	_ = w.gate().Admit(a.code) // the guard follows the code that was admitted last
	return err
}

// addPart notes a part that has just run.
func (w *writer) addPart(a attempt, saved string) {
	p := &w.parts
	if len(p.plain) == 0 {
		p.view = a.view
	}
	p.plain, p.saved, p.trace = append(p.plain, a.code), append(p.saved, saved), append(p.trace, w.out.Run.Trace...)
}

// joinParts makes the parts the step's code and its last run, and returns the code to save.
func (w *writer) joinParts(ctx context.Context, a *attempt) (saved string, err error) {
	p := w.parts
	w.parts, w.out.Run.Trace, a.view = parts{}, p.trace, p.view
	if a.code, err = script.Join(p.plain); err == nil {
		saved, err = script.Join(p.saved)
	}
	if err == nil {
		run := w.gate().Playback(ctx, a.code, p.trace)
		if err = run.Err; err == nil {
			w.out.Code, w.out.Run = a.code, run
		}
	}
	if err != nil {
		return "", &gate.Refusal{Reason: "the parts do not run as one step: " + err.Error()}
	}
	return saved, w.gate().Admit(a.code)
}

// dropParts gives the parts up, so that the step is written from its start. Their inputs count as those of failed code.
func (w *writer) dropParts() {
	w.out.HalfRun, w.parts = append(gate.Sent(w.parts.trace), w.out.HalfRun...), parts{}
}
