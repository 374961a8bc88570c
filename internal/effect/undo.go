package effect

import (
	"context"
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Undo returns the run that the plain form of code would have had in env, had each of its inputs done
// what the added code did for it. An effect that did not show is a failure of the input itself, and is returned too.
func Undo(ctx context.Context, code string, run script.Result, env script.Env) (script.Result, *Failure) {
	plain := Plain(code)
	program, err := script.Compile(plain)
	if plain == code || err != nil || len(run.Trace) == 0 {
		return run, lostWord(run)
	}
	t := tapeOf(unixLines(code), run)
	env.Driver, env.NoWait = t, true
	undone := program.Run(ctx, env)
	if undone.Err = run.Err; t.failure == nil {
		return undone, lostWord(run)
	}
	return undone, t.failure
}

// tape answers plain code from the run of its saved form.
type tape struct {
	calls   []taped
	failure *Failure
}

// taped is one call of the plain code.
type taped struct {
	script.Call
	// replaced marks a call that a way stood in place of.
	replaced bool
	// sent says that its input was made, and lost that added code failed after that.
	sent, lost bool
}

func tapeOf(code string, run script.Result) *tape {
	t := &tape{}
	additions, last := additionsOf(code), -1
	additionAt := func(line int) int {
		return slices.IndexFunc(additions, func(a addition) bool { return a.hasLine(code, line) })
	}
	for i, c := range run.Trace {
		at := additionAt(c.Line)
		if at >= 0 && (run.Err == nil || i < len(run.Trace)-1) {
			c.Err = nil // the way had reckoned with it
		}
		switch {
		case at < 0 && (c.Local || c.Retried), at >= 0 && additions[at].kind == actBefore, at >= 0 && additions[at].kind == actAfter && c.Err == nil:
			continue
		case at < 0 || at != last && additions[at].kind == way:
			t.calls = append(t.calls, taped{Call: c, replaced: at >= 0})
			t.calls[len(t.calls)-1].Err = nil
		case len(t.calls) == 0:
			continue
		}
		last = at
		t.calls[len(t.calls)-1].note(c, at >= 0)
	}
	if at, n := additionAt(run.Line), len(t.calls); run.Err != nil && at >= 0 && additions[at].kind != actBefore && n > 0 && t.calls[n-1].Err == nil { // a way that threw
		t.calls[n-1].note(script.Call{Err: &op.Error{Cause: op.Blocked, Message: run.Err.Error()}}, true)
	}
	return t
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

func (t *tape) Start(_ context.Context, o op.Op) func() (any, error) {
	i := slices.IndexFunc(t.calls, func(c taped) bool {
		return c.replaced && o.Meaning().SavedAs != "" || !c.replaced && c.Op.Method == o.Method && c.Op.Locator.String() == o.Locator.String()
	})
	if i < 0 {
		return func() (any, error) { return nil, &op.Error{Cause: op.NotFound, Message: o.String()} }
	}
	c := t.calls[i]
	t.calls = slices.Delete(t.calls, i, i+1)
	if c.lost {
		t.failure = &Failure{input: o, byWay: c.replaced}
	}
	if c.replaced {
		c.Value = nil
	}
	return func() (any, error) { return c.Value, c.Err }
}
