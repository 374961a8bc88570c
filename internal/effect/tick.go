package effect

import (
	"errors"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// tick sets a checkbox, a radio button or a switch.
func (a *action) tick() {
	before := a.stateBefore()
	wanted := a.op.Method == "check" || a.value() == true
	switch {
	case before.Checked == nil && before.Pressed != nil:
		a.press(wanted)
		return
	case len(before.Labels) > 0 && !before.Reachable && !before.Disabled:
		a.clickLabel(before, wanted)
	case before.Unanswered: // the code that this one heals has clicked, and a second click would undo that
		a.awaitTick(before, wanted)
		a.way, a.sent = []string{a.clickToSet()}, true
	case before.Checked != nil && *before.Checked != wanted && (wanted || before.Type != "radio"):
		a.clickBox(before, wanted)
	default:
		a.callAsWritten()
	}
	a.settle()
	if after := a.stateAfter(before); after.Checked != nil && (after.Found || *after.Checked != wanted) {
		state := map[string]string{"check": "toBeChecked()", "uncheck": "not.toBeChecked()", "setChecked": "toBeChecked({ checked: value })"}[a.op.Method]
		words := map[bool]string{true: "checked", false: "unchecked"}
		a.requireCheck("await expect(field)."+state+";", a.otherEffect("the box does not stay "+words[wanted], words[wanted], words[*after.Checked]))
	}
}

// clickBox makes the click that the call would make. Playwright's check() fails unless the
// box follows at once, so a box that waits for its server gets a plain click in its place.
func (a *action) clickBox(before control, wanted bool) {
	click := a.op
	click.Method, click.Args = "click", nil
	_, err := ask[any](a, click)
	if e, ok := errors.AsType[*op.Error](err); ok {
		e.Message = strings.Replace(e.Message, click.String(), a.op.String(), 1)
	}
	if a.fail(err); err != nil {
		return
	}
	a.sent, a.inputs = true, []string{a.op.Method}
	if !a.stateAfter(before).isSet(wanted) {
		a.way, a.inputs = []string{a.clickToSet()}, []string{"click"}
		a.awaitTick(before, wanted)
	}
}

func (a *action) clickToSet() string {
	return piece("click the box", with{"Method": a.op.Method, "Spot": a.op.Options["position"]})
}

// awaitTick gives a box as long to follow its click as a replay will.
func (a *action) awaitTick(before control, wanted bool) control {
	look := func() control { return a.stateAfter(before) }
	return awaitFor(a, a.w.env.Settings.ExpectTimeout, look, func(c control) bool { return c.isSet(wanted) })
}

// isSet reports whether a box is as wanted, or has gone.
func (c control) isSet(wanted bool) bool { return c.Checked == nil || *c.Checked == wanted }

// clickLabel clicks each thing that may draw a checkbox, until one sets it.
func (a *action) clickLabel(before control, wanted bool) {
	for _, label := range before.Labels {
		a.startOver()
		a.do(piece("click the label", with{"Method": a.op.Method, "Label": label.Path, "Spot": label.Spot}))
		if after := a.awaitTick(before, wanted); after.isSet(wanted) || after.Page != before.Page {
			return
		}
	}
}

// press sets a button that stays down.
func (a *action) press(wanted bool) {
	state := map[bool]string{true: "'true'", false: "'false'"}[wanted]
	if a.op.Method == "setChecked" {
		state = "String(value)"
	}
	a.do("if ((await field.getAttribute('aria-pressed')) !== " + state + ") await field.click();")
	if !a.addCheck("await expect(field).toHaveAttribute('aria-pressed', "+state+");", a.w.env.Settings.ExpectTimeout) {
		a.fail(a.noEffect("the button's aria-pressed does not become %t", wanted))
	}
}
