package gate

import (
	"context"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

var (
	navigations = []string{"goto", "goBack", "goForward", "reload"}
	// Activations work a control, pointings with the mouse; entries put a value into one.
	pointings   = []string{"click", "dblclick", "check", "uncheck", "setChecked", "selectOption", "dragTo"}
	activations = append([]string{"press", "down"}, pointings...)
	entries     = []string{"fill", "clear", "pressSequentially", "type", "insertText", "setInputFiles", "setFiles"}
	inputs      = slices.Concat(activations, entries)
)

// method returns an operation's name as code writes it: press for keyboard.press.
func method(o op.Op) string { return o.Method[strings.LastIndexByte(o.Method, '.')+1:] }

func (c source) count(methods []string) (n int) {
	for _, m := range methods {
		n += c.Methods[m]
	}
	return n
}

func (g *Gate) noNewNavigation(c source) error {
	for _, m := range navigations {
		if c.Methods[m] > g.old.code.Methods[m] {
			return newNavigation(m)
		}
	}
	return nil
}

func newNavigation(method string) error {
	return refuse("the old code worked the page's own controls, and a heal may not jump past them with %s()", method)
}

// Guard returns the driver on which a candidate runs. For a heal it stops the
// navigations that the code hid from [Gate.Admit], and notes whether a control
// that the old code could not work is worked now.
func (g *Gate) Guard(d op.Driver) op.Driver {
	if g.old == nil {
		return d
	}
	g.old.unblocked.Store(false)
	blocked, wasBlocked := g.old.blocked()
	return driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if slices.Contains(navigations, o.Method) && g.old.code.Methods[o.Method] == 0 {
			return answer(nil, &op.Error{Cause: op.Refused, Message: newNavigation(o.Method).Error()})
		}
		works := wasBlocked && o.Method == blocked.Method && sameTarget(ctx, d, blocked, o)
		return flagging(d.Start(ctx, o), works, &g.old.unblocked)
	})
}

// blocked returns the operation whose control was there but disabled or covered.
func (b *baseline) blocked() (op.Op, bool) {
	for _, c := range b.calls {
		if causeOf(c.Err) == op.Blocked {
			return c.Op, true
		}
	}
	return op.Op{}, false
}

// stillActs holds a healed action to what the old one did.
func (t *trial) stillActs() error {
	if t.old == nil {
		return nil
	}
	for _, rule := range []func() error{t.keepsControl, t.keepsActing, t.skipsNothing, t.keepsValues} {
		if err := rule(); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) keepsActing() error {
	if t.old.code.count(navigations) > 0 && t.old.code.count(inputs) == 0 &&
		!slices.ContainsFunc(t.calls, func(c script.Call) bool { return changesPage(c.Op) && c.Err == nil }) {
		return refuse("the old code navigated, and the heal does nothing")
	}
	if t.old.optional {
		return nil
	}
	if t.probe(t.code.text, t.blankPage()).Err == nil {
		return refuse("the heal also passes on a blank page; an action may not become optional")
	}
	for _, kind := range [][]string{pointings, activations, inputs, append([]string{"hover", "focus"}, inputs...)} {
		needed := func(c script.Call) bool {
			return slices.Contains(kind, method(c.Op)) && c.Op.Class == op.Input && c.Err == nil && t.needs(c) && !t.hitsMereText(c)
		}
		if t.old.code.count(kind) > 0 && !slices.ContainsFunc(t.calls, needed) {
			return refuse("the old code worked a control, and the heal works no control in that way, or only if it can; an action may not become optional")
		}
	}
	return nil
}

const (
	control  = ":is(a, button, input, select, label, summary, [role], [onclick], [tabindex])"
	mereText = ":is(html, body, h1, h2, h3, h4, h5, h6, p):not(" + control + ", " + control + " *)"
)

// hitsMereText reports whether c clicked a heading or a paragraph in place of
// what the old code knew as a control. Such a click always passes.
func (t *trial) hitsMereText(c script.Call) bool {
	wasControl := slices.ContainsFunc(t.old.calls, func(old script.Call) bool {
		role, ok := roleOf(old.Op.Locator)
		return old.Op.Class == op.Input && old.Err != nil && ok && role.Value != "heading"
	})
	if !wasControl || c.Op.Method != "click" || !t.exists(c, op.Part{Kind: op.And, Other: op.Locator{{Kind: op.BySelector, Value: mereText}}}) {
		return false
	}
	_, err := op.Do(t.ctx, t.page.Driver(), op.Op{Method: "toHaveCSS", Class: op.Check, Tab: c.Op.Tab, Locator: c.Op.Locator, Args: []any{"cursor", "pointer"}})
	return err != nil
}

// needs reports whether the code fails when the element that c acted on is missing.
func (t *trial) needs(c script.Call) bool {
	target := c.Op.Locator.String()
	recorded := tape(t.calls, nil, looking(t.page.Driver()))
	missing := driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		switch {
		case len(o.Locator) > 0 && (strings.HasPrefix(target, o.Locator.String()) && o.Class == op.Read || o.Locator.String() == target):
			return t.blankPage().Start(ctx, o)
		case o.String() == c.Op.String():
			return answer(nil, &op.Error{Cause: op.NotFound, Message: o.String()})
		}
		return recorded.Start(ctx, o)
	})
	return t.probe(t.code.text, missing).Err != nil
}

// skipsNothing refuses a heal that passed by leaving out an input of its own
// that no half-run had made for it.
func (t *trial) skipsNothing() error {
	if t.old.optional {
		return nil
	}
	for _, m := range inputs {
		done := 0
		for _, c := range slices.Concat(t.calls, t.halfRun) {
			if c.Op.Class == op.Input && method(c.Op) == m && c.Err == nil {
				done++
			}
		}
		if done < t.code.Methods[m] {
			return refuse("the heal has a %s() that did not happen; an action may not become optional", m)
		}
	}
	return nil
}

// keepsControl refuses a way round a control that is there but does not work.
func (t *trial) keepsControl() error {
	if blocked, ok := t.old.blocked(); ok && !t.old.unblocked.Load() {
		return refuse("the old code found its control but could not work it; a heal may clear the way but must still run %s", blocked)
	}
	return nil
}

// keepsValues refuses a heal that enters, opens or picks something other than
// the sentence says. The name of the control itself may change.
func (t *trial) keepsValues() error {
	var used []string
	for _, l := range t.old.code.Literals {
		given := slices.Contains(entries, l.Of) || l.Of == "goto" || l.Of == "selectOption" || l.Of == "label"
		if given && l.Kind != script.RegexpLiteral && has(t.sentence.text, l.Text) {
			used = append(used, l.Text)
		}
	}
	for _, v := range t.sentence.values {
		if !v.optional && slices.ContainsFunc(t.old.calls, func(c script.Call) bool { return picksBy(c.Op.Locator, v.text) }) {
			used = append(used, v.text)
		}
	}
	for _, text := range used {
		in := func(calls []script.Call) bool { return slices.ContainsFunc(entered(calls), spelling(text).MatchString) }
		if !in(t.calls) && (!in(t.halfRun) || len(t.code.written(text)) == 0) {
			return refuse("the old code used %s from the sentence, and a heal must too", op.Quote(text))
		}
	}
	return nil
}

// picksBy reports whether text chooses the row or item in which l finds its control.
func picksBy(l op.Locator, text string) bool {
	for i, p := range l[:max(len(l)-1, 0)] {
		inside := slices.ContainsFunc(l[i+1:], func(q op.Part) bool { return q.Kind != op.Filter && q.Kind != op.Nth })
		named := slices.ContainsFunc(locatorMentions(l[i:i+1], false), func(m mention) bool { return has(m.text, text) })
		if (p.Kind == op.Filter || p.Value == "row") && inside && named {
			return true
		}
	}
	return false
}

// Sent returns the calls that changed the page, or may have.
func Sent(trace []script.Call) []script.Call {
	return slices.DeleteFunc(slices.Clone(trace), func(c script.Call) bool {
		e, failed := c.Err.(*op.Error) //nolint:errorlint // a trace holds the driver's own errors
		return !changesPage(c.Op) || c.Op.Method == "hover" || failed && !e.Sent
	})
}
