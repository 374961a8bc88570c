package gate

// This file sorts inputs by what they do, and tells those that code always makes from those that it may skip.

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// kind is what an input does, whichever method does it.
type kind int

const (
	nothing  kind = iota // a release, a move, a trial
	pointing             // hover, focus
	pressing
	keying
	dragging
	// The kinds from here on set a value, and so do no harm if repeated.
	entering
	choosing
	ticking
)

var kinds = map[string]kind{
	"hover": pointing, "focus": pointing, "click": pressing, "dblclick": pressing, "press": keying,
	"dragTo": dragging, "down": dragging, "selectOption": choosing, "check": ticking, "uncheck": ticking, "setChecked": ticking,
	"fill": entering, "clear": entering, "pressSequentially": entering, "type": entering, "insertText": entering,
	"setInputFiles": entering, "setFiles": entering,
}

// method returns an operation's name as code writes it: press for keyboard.press.
func method(o op.Op) string { return o.Method[strings.LastIndexByte(o.Method, '.')+1:] }

func kindOf(o op.Op) kind {
	switch {
	case o.Class != op.Input || o.Options["trial"] == true:
		return nothing
	case o.Method == "keyboard.down":
		return keying
	}
	return kinds[method(o)]
}

// inputs counts the inputs that the code has, whether or not a run makes them.
func (c source) inputs() (n int) {
	for m, k := range kinds {
		if k > pointing {
			n += c.Methods[m]
		}
	}
	return n
}

// made returns the inputs that succeeded: those of the given kinds, or all.
func made(calls []script.Call, only ...kind) []script.Call {
	return slices.DeleteFunc(slices.Clone(calls), func(c script.Call) bool {
		return c.Err != nil || kindOf(c.Op) == nothing || len(only) > 0 && !slices.Contains(only, kindOf(c.Op))
	})
}

// Sent returns the calls that changed the page, or may have.
func Sent(trace []script.Call) []script.Call {
	return slices.DeleteFunc(slices.Clone(trace), func(c script.Call) bool {
		e, failed := c.Err.(*op.Error) //nolint:errorlint // a trace holds the driver's own errors
		return !changesPage(c.Op) || c.Op.Method == "hover" || failed && !e.Sent
	})
}

// branches finds the ways in which code may leave out an input and still pass.
var branches = regexp.MustCompile(`\b(if|for|while|switch|catch|finally|then|race|any|allSettled|forEach|map|toPass)\b|\?|&&|\|\|`)

// always reports whether code, which made calls, makes the input o or else fails:
// when the element of o is missing, and when any other that it asks about or works has come or gone.
func (t *trial) always(code source, calls []script.Call, o op.Op) bool {
	if !branches.MatchString(code.text) {
		return true
	}
	// The input may take another form there, such as the same button in another row.
	passesWithout := func(alter alteration) bool {
		run := t.rehearse(code.text, calls, alter)
		return run.Err == nil && !slices.ContainsFunc(made(run.Trace), func(c script.Call) bool {
			other := !slices.ContainsFunc(calls, func(was script.Call) bool { return was.Op.String() == c.Op.String() })
			return c.Op.String() == o.String() || other && innermost(c.Op) == innermost(o)
		})
	}
	if len(o.Locator) > 0 && passesWithout(t.without(func(l string) bool { return l == o.Locator.String() })) {
		return false
	}
	tried := map[string]bool{}
	for _, c := range calls {
		place := c.Op.Locator.String()
		asks := slices.Contains([]string{"isVisible", "isHidden", "count", "waitFor"}, c.Op.Method)
		if len(c.Op.Locator) == 0 || tried[place] || len(tried) == maxPlaces || !asks && kindOf(c.Op) == nothing {
			continue
		}
		tried[place] = true
		alter := t.without(func(l string) bool { return strings.HasPrefix(l, place) })
		if c.Err != nil || c.Op.Class == op.Read && empty(c.Value) != (c.Op.Method == "isHidden") {
			alter = appeared(place)
		}
		if passesWithout(alter) {
			return false
		}
	}
	return true
}

// innermost is an input without the row or position that a loop changes from round to round.
func innermost(o op.Op) string {
	o.Locator = slices.DeleteFunc(slices.Clone(o.Locator), func(p op.Part) bool { return p.Kind == op.Nth })
	o.Locator = o.Locator[max(len(o.Locator)-1, 0):]
	return o.String()
}

// maxPlaces bounds the elements that always takes away, one at a time.
const maxPlaces = 8

// appeared is the page with an element that it does not have.
func appeared(locator string) alteration {
	return func(_ context.Context, o op.Op) func() (any, error) {
		v, asked := map[string]any{"isVisible": true, "isHidden": false, "count": 1.0}[o.Method]
		if asked && o.Locator.String() == locator {
			return answer(v, nil)
		}
		return nil
	}
}

// actsAlways lets a first action deal with a popup that comes only sometimes,
// but not make what the sentence orders depend on that, or on anything else.
func (t *trial) actsAlways() error {
	guarded := t.code.inputs() > 1 || t.code.inputs() == 1 && t.sentence.Orders()
	if t.old != nil || !guarded || len(t.halfRun) > 0 || t.sentence.Conditional() || !branches.MatchString(t.code.text) {
		return nil
	}
	own := made(t.calls)
	for _, c := range slices.Backward(own) {
		if t.named(c.Op, nil) {
			own = []script.Call{c}
			break
		}
	}
	if !slices.ContainsFunc(own, func(c script.Call) bool { return t.always(t.code, t.calls, c.Op) }) {
		return refuse(`the step's own action is optional: the code passes without it. Put only a popup's dismissal under a condition, ` +
			`and the action after it; an action that may be left out needs an "if" in its sentence`)
	}
	return nil
}

// named reports whether o has a word or value of the sentence that none of the others has.
func (g *Gate) named(o op.Op, others []script.Call) bool {
	return slices.ContainsFunc(g.sentence.Terms(), func(term string) bool {
		return looksFor([]script.Call{{Op: o}}, term, false) && !looksFor(others, term, false)
	})
}
