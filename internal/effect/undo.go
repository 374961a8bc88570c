package effect

import (
	"context"
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Undo converts a run of saved code into the run that [Plain] of that code would have had, by crediting each added statement to
// its input. If an input's effect did not show, that input fails, and is also returned as a Failure.
func Undo(ctx context.Context, code string, run script.Result, env script.Env) (script.Result, *Failure) {
	plain := Plain(code)
	program, err := script.Compile(plain)
	if plain == code || err != nil || len(run.Trace) == 0 {
		return run, lostWord(run)
	}
	tape, lost := tapeOf(unixLines(code), run), lostWord(run)
	env.NoWait, env.Driver = true, op.DriverFunc(func(_ context.Context, o op.Op) func() (any, error) {
		c := taped{Call: script.Call{Err: &op.Error{Cause: op.NotFound, Message: o.String()}}}
		if i := slices.IndexFunc(tape, func(c taped) bool { return c.answers(o) }); i >= 0 {
			c = tape[i]
			tape = slices.Delete(tape, i, i+1)
		}
		if c.lost {
			lost = &Failure{input: o, byWay: c.replaced}
		}
		return func() (any, error) { return c.Value, c.Err }
	})
	undone := program.Run(ctx, env)
	undone.Err = run.Err
	return undone, lost
}

// taped is one call of the plain code.
type taped struct {
	script.Call
	// replaced marks a call that a way stood in place of.
	replaced bool
	// sent says that its input was made, and lost that added code failed after that.
	sent, lost bool
}

func (t *taped) answers(o op.Op) bool {
	return t.replaced && o.Meaning().SavedAs != "" || t.Op.Method == o.Method && t.Op.Locator.String() == o.Locator.String()
}

// tapeOf returns the calls of plain code, from the run of its saved form.
func tapeOf(code string, run script.Result) (tape []taped) {
	additions, last := additionsOf(code), -1
	additionAt := func(line int) int {
		return slices.IndexFunc(additions, func(a addition) bool { return a.hasLine(code, line) })
	}
	for i, c := range run.Trace {
		at := additionAt(c.Line)
		if at >= 0 && (run.Err == nil || i < len(run.Trace)-1) {
			c.Err = nil // the added code expected this error and went on
		}
		switch {
		case at < 0 && (c.Local || c.Retried), at >= 0 && additions[at].kind == actBefore, at >= 0 && additions[at].kind == actAfter && c.Err == nil:
			continue
		case at < 0:
			tape = append(tape, taped{Call: script.Call{Op: c.Op, Value: c.Value}})
		case at != last && additions[at].kind == way:
			tape = append(tape, taped{replaced: true})
		case len(tape) == 0:
			continue
		}
		last = at
		tape[len(tape)-1].note(c, at >= 0)
	}
	if at, n := additionAt(run.Line), len(tape); run.Err != nil && at >= 0 && additions[at].kind != actBefore && n > 0 && tape[n-1].Err == nil { // a way that threw
		tape[n-1].note(script.Call{Err: &op.Error{Cause: op.Blocked, Message: run.Err.Error()}}, true)
	}
	return tape
}

// note takes in a call that was made for t.
func (t *taped) note(c script.Call, added bool) {
	t.sent = t.sent || c.Op.Class == op.Input && c.Err == nil
	e, ok := errors.AsType[*op.Error](c.Err)
	switch {
	case c.Err == nil || c.Retried:
	case !added || !ok || !t.sent:
		t.Err = c.Err
	default:
		blocked := *e
		blocked.Cause, blocked.Sent = op.Blocked, true
		t.Err, t.lost = &blocked, true
	}
}
