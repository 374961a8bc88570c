package gate

import (
	"context"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

var (
	// Activations work a control, pointings with the mouse; entries put a value into one.
	pointings   = []string{"click", "dblclick", "check", "uncheck", "setChecked", "selectOption", "dragTo"}
	activations = append([]string{"press", "down"}, pointings...)
	entries     = []string{"fill", "clear", "pressSequentially", "type", "insertText", "setInputFiles", "setFiles"}
	inputs      = slices.Concat(activations, entries)
	// conditions are the reads with which code makes an input optional.
	conditions = []string{"isVisible", "isHidden", "isChecked", "isEnabled", "isDisabled", "count"}
)

// method returns an operation's name as code writes it: press for keyboard.press.
func method(o op.Op) string { return o.Method[strings.LastIndexByte(o.Method, '.')+1:] }

func (c source) count(methods []string) (n int) {
	for _, m := range methods {
		n += c.Methods[m]
	}
	return n
}

// made returns the inputs of the given methods that succeeded.
func made(calls []script.Call, methods []string) []script.Call {
	return slices.DeleteFunc(slices.Clone(calls), func(c script.Call) bool {
		return c.Op.Class != op.Input || c.Err != nil || c.Op.Options["trial"] == true || !slices.Contains(methods, method(c.Op))
	})
}

// Sent returns the calls that changed the page, or may have.
func Sent(trace []script.Call) []script.Call {
	return slices.DeleteFunc(slices.Clone(trace), func(c script.Call) bool {
		e, failed := c.Err.(*op.Error) //nolint:errorlint // a trace holds the driver's own errors
		return !changesPage(c.Op) || c.Op.Method == "hover" || failed && !e.Sent
	})
}

// failed returns the call on which the old code stopped.
func (b *baseline) failed() (script.Call, bool) {
	for _, c := range slices.Backward(b.calls) {
		if c.Err != nil {
			return c, true
		}
	}
	return script.Call{}, false
}

// unfinished reports whether the old code stopped with input still to make.
func (b *baseline) unfinished() bool {
	c, failed := b.failed()
	return failed && (c.Op.Class == op.Input || len(made(b.calls, inputs)) < b.code.count(inputs)-b.code.count(conditions))
}

// stillActs holds a healed action to what the old one did.
func (t *trial) stillActs() error {
	if t.old == nil {
		return nil
	}
	for _, rule := range []func() error{t.keepsControl, t.keepsNamed, t.keepsActing, t.skipsNothing, t.keepsValues, t.keepsTicks, t.keepsOutcome, t.needsNoSecondGo} {
		if err := rule(); err != nil {
			return err
		}
	}
	return nil
}

// keepsControl refuses a way round a control that is there but does not work.
func (t *trial) keepsControl() error {
	for i, c := range t.old.novelty.before {
		sameWay := func(n script.Call) bool { return n.Op.Method == c.Op.Method && n.Err == nil }
		if causeOf(c.Err) == op.Blocked && (!t.old.novelty.repeated[i] || !slices.ContainsFunc(t.calls, sameWay)) {
			return refuse("the old code found its control but could not work it; a heal may clear the way but must still run %s", c.Op)
		}
	}
	return nil
}

// keepsNamed refuses a way round a control that the sentence names and that the
// old code did work. If that had no effect, the control is dead.
func (t *trial) keepsNamed() error {
	for i, name := range t.old.named {
		if !t.old.novelty.repeated[i] && !anyHas(entered(t.calls), name) {
			return refuse("the old code worked %s, which the sentence names, and other controls may not take its place", op.Quote(name))
		}
	}
	return nil
}

func (t *trial) keepsActing() error {
	if t.old.code.count(navigations) > 0 && len(Sent(t.calls)) == 0 {
		return refuse("the old code navigated, and the heal does nothing")
	}
	if t.old.optional {
		return nil
	}
	if t.probe(t.code.text, t.blankPage()).Err == nil {
		return refuse("the heal also passes on a blank page; an action may not become optional")
	}
	needed := func(c script.Call) bool { return t.needs(c) && !t.hitsNoControl(c) }
	anyInput := append([]string{"hover", "focus"}, inputs...)
	for _, kind := range [][]string{pointings, activations, inputs, anyInput} {
		if t.old.code.count(kind) > 0 && !slices.ContainsFunc(made(t.calls, kind), needed) {
			return refuse("the old code worked a control, and the heal works no control in that way, or only if it can; an action may not become optional")
		}
	}
	kind := anyInput
	if c, _ := t.old.failed(); slices.Contains(inputs, method(c.Op)) {
		kind = inputs
	}
	if t.old.unfinished() && !slices.ContainsFunc(made(t.calls, kind), func(c script.Call) bool { return t.old.novelty.isNew(c.Op) && needed(c) }) {
		return refuse("the heal only repeats what the old code had got done; the part that failed may not be dropped or become optional")
	}
	return nil
}

const (
	control = `:is(a, button, input, select, textarea, label, summary, [onclick], [tabindex]:not([tabindex="-1"]), [contenteditable],` +
		` [role=button], [role=link], [role=tab], [role^=menuitem], [role=option], [role=checkbox], [role=radio], [role=switch],` +
		` [role=combobox], [role=treeitem], [role=gridcell])`
	textField = `textarea, input:is(:not([type]), [type=text], [type=search], [type=email], [type=password]):not([readonly], [role])`
	// noControl is neither a control, nor in one, nor a small wrapper round one.
	noControl = `:is(html, body, main, header, footer, nav, section, form, :not(:has(` + control + `))):not(` + control + `, ` + control + ` *)`
)

// hitsNoControl reports whether c clicked a heading, a text field or thin air in place
// of what the old code knew as a control. Such a click always passes.
func (t *trial) hitsNoControl(c script.Call) bool {
	old, _ := t.old.failed()
	role, ok := roleOf(old.Op.Locator)
	wasControl := ok && strings.Contains(control, "="+role.Value+"]")
	switch {
	case !wasControl || method(c.Op) != "click" && method(c.Op) != "dblclick":
		return false
	case len(c.Op.Locator) == 0, c.Op.Options["button"] == "right" && old.Op.Options["button"] != "right":
		return true
	case role.Value != "combobox" && t.exists(c, matching(textField)): // unless the Search button became a Search field
		return !slices.ContainsFunc(locatorMentions(old.Op.Locator, false), func(m mention) bool { return looksFor([]script.Call{c}, m.text, false) })
	case !t.exists(c, matching(noControl)):
		return false
	}
	_, err := op.Do(t.ctx, t.page.Driver(), op.Op{Method: "toHaveCSS", Class: op.Check, Tab: c.Op.Tab, Locator: c.Op.Locator, Args: []any{"cursor", "pointer"}})
	return err != nil
}

// needs reports whether the code fails when the element that c acted on is
// missing: alone, and together with the row or list that it was found in.
func (t *trial) needs(c script.Call) bool {
	target := c.Op.Locator.String()
	failsWithout := func(missing func(locator string) bool) bool {
		recorded := tape(t.calls, nil, driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
			// Code that reads which row to take comes up with another, in the same missing list.
			if len(o.Locator) > 1 && missing(o.Locator[:1].String()) {
				return t.blankPage().Start(ctx, o)
			}
			return looking(t.page.Driver()).Start(ctx, o)
		}))
		return t.probe(t.code.text, driverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
			switch {
			case len(o.Locator) > 0 && missing(o.Locator.String()):
				return t.blankPage().Start(ctx, o)
			case o.String() == c.Op.String():
				return answer(nil, &op.Error{Cause: op.NotFound, Message: o.String()})
			}
			return recorded.Start(ctx, o)
		})).Err != nil
	}
	return failsWithout(func(l string) bool { return l == target }) && failsWithout(func(l string) bool { return strings.HasPrefix(target, l) })
}

// skipsNothing refuses a heal that passed by leaving out an input of its own,
// unless a half-run had made it, or the old code had such a condition too.
func (t *trial) skipsNothing() error {
	if t.old.optional {
		return nil
	}
	done := made(t.calls, inputs)
	for _, c := range made(t.halfRun, inputs) {
		if !slices.ContainsFunc(done, func(d script.Call) bool { return d.Op.String() == c.Op.String() }) {
			done = append(done, c)
		}
	}
	if len(done)+t.old.code.count(conditions) < t.code.count(inputs) {
		return refuse("the heal has an input that did not happen; an action may not become optional")
	}
	return nil
}
