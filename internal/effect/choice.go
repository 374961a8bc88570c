package effect

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// choose picks options.
func (a *action) choose() {
	switch before := a.stateBefore(); {
	case before.Tag != "select" && a.setDate(before):
	case !before.Disabled && (before.Tag != "select" || !before.Seen && !before.Reachable && before.Face != ""):
		a.pickFromList(before)
	default:
		a.callAsWritten()
		a.settle()
		a.verifySelect(before, a.stateAfter(before))
	}
}

// verifySelect finds the check that a <select> has kept the choice, or fails.
func (a *action) verifySelect(before, after control) {
	chosen, _ := a.result.([]any)
	if !after.Found || len(chosen) == 0 {
		return
	}
	// An option's value may be an id that is another on each run, so the label is checked where there is one.
	label, _ := a.value().(string)
	if _, byLabel := a.op.Args[0].(map[string]any); byLabel && slices.Equal(after.Chosen, []string{label}) && a.addCheck(piece("option chosen", nil), 0) {
		return
	}
	a.names = []string{"const chosen = " + op.Source(chosen) + ";"}
	// A list of commands goes back to its prompt once it has done its work.
	worked := after.Page.Dialogs > before.Page.Dialogs || label != "" && after.Page.gained(label, before.Page)
	isCommand := after.Document != before.Document && after.Value == "" || worked && after.Value == before.Value && after.First
	if a.addCheck(piece("values chosen", with{"Several": after.Type == "select-multiple"}), lateEffect) {
		a.way = []string{"const chosen = " + theCall}
	} else if !isCommand {
		a.fail(a.otherEffect("the list does not keep the choice", op.Source(a.value()), quoteAll(after.Chosen)))
	}
}

func quoteAll(texts []string) string {
	if len(texts) == 1 {
		return op.Quote(texts[0])
	}
	return op.Source(texts)
}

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
	default:
		a.callAsWritten()
		a.settle()
	}
	if after := a.stateAfter(before); after.Checked != nil && (after.Found || *after.Checked != wanted) {
		state := map[string]string{"check": "toBeChecked()", "uncheck": "not.toBeChecked()", "setChecked": "toBeChecked({ checked: value })"}[a.op.Method]
		words := map[bool]string{true: "checked", false: "unchecked"}
		a.requireCheck("await expect(field)."+state+";", a.otherEffect("the box does not stay "+words[wanted], words[wanted], words[*after.Checked]))
	}
}

// clickLabel clicks each thing that may draw a checkbox, until one sets it.
func (a *action) clickLabel(before control, wanted bool) {
	for _, label := range before.Labels {
		a.startOver()
		a.do(piece("click the label", with{"Method": a.op.Method, "Label": label.Path, "Spot": label.Spot}))
		if after := a.stateAfter(before); after.Checked == nil || *after.Checked == wanted || after.Page != before.Page {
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
	a.requireCheck("await expect(field).toHaveAttribute('aria-pressed', "+state+");", a.noEffect("the button's aria-pressed does not become %t", wanted))
}
