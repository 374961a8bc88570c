package effect

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// choose picks options.
func (a *action) choose() error {
	before, err := a.lookBefore()
	if err != nil {
		return err
	}
	if before.Tag != "select" && a.isDate() {
		if done, err := a.setDate(before); done {
			return err
		}
	}
	if !before.Disabled && (before.Tag != "select" || !before.Seen && !before.Reachable && before.Face != "") {
		return a.pickFromList(before)
	}
	if err := a.plain(); err != nil {
		return err
	}
	a.settle()
	after, err := a.lookAfter(before)
	if err != nil || !after.Found {
		return err
	}
	// An option's value may be an id that is another on each run, so the label is checked where there is one.
	label, _ := a.value().(string)
	if _, byLabel := a.op.Args[0].(map[string]any); byLabel && slices.Equal(after.Chosen, []string{label}) {
		if ok, err := a.shows(piece("option chosen", nil), 0); ok || err != nil {
			return err
		}
	}
	chosen, _ := a.result.([]any)
	if len(chosen) == 0 {
		return nil
	}
	check := piece("values chosen", with{"Several": after.Type == "select-multiple"})
	a.names = []string{"const chosen = " + op.Source(chosen) + ";"}
	if ok, err := a.shows(check, lateEffect); ok || err != nil {
		a.way = []string{"const chosen = " + theCall}
		return err
	}
	// A list of commands goes back to its prompt once it has done its work.
	worked := after.Page.Dialogs > before.Page.Dialogs || label != "" && after.Page.gained(label, before.Page)
	if after.Document != before.Document && after.Value == "" || worked && after.Value == before.Value && after.First {
		return nil
	}
	return a.otherEffect("the list does not keep the choice", op.Source(a.value()), quoteAll(after.Chosen))
}

func quoteAll(texts []string) string {
	if len(texts) == 1 {
		return op.Quote(texts[0])
	}
	return op.Source(texts)
}

// tick sets a checkbox, a radio button or a switch.
func (a *action) tick() error {
	before, err := a.lookBefore()
	if err != nil {
		return err
	}
	wanted := a.op.Method == "check" || a.value() == true
	state := map[string]string{"check": "toBeChecked()", "uncheck": "not.toBeChecked()", "setChecked": "toBeChecked({ checked: value })"}[a.op.Method]
	if before.Checked == nil && before.Pressed != nil {
		return a.press(wanted)
	}
	if len(before.Labels) > 0 && !before.Reachable && !before.Disabled {
		err = a.clickLabel(before, wanted)
	} else if err = a.plain(); err == nil {
		a.settle()
	}
	if err != nil {
		return err
	}
	after, err := a.lookAfter(before)
	if err != nil || after.Gone || after.Checked == nil || !after.Found && *after.Checked == wanted {
		return err
	}
	words := map[bool]string{true: "checked", false: "unchecked"}
	return a.mustShow("await expect(field)."+state+";", a.otherEffect("the box does not stay "+words[wanted], words[wanted], words[*after.Checked]))
}

// clickLabel clicks each thing that may draw a checkbox, until one sets it.
func (a *action) clickLabel(before control, wanted bool) error {
	for _, label := range before.Labels {
		a.startOver()
		if err := a.do(piece("click the label", with{"Method": a.op.Method, "Label": label.Path, "Spot": label.Spot})); err != nil {
			return err
		}
		after, err := a.lookAfter(before)
		if err != nil || after.Checked == nil || *after.Checked == wanted || after.Page != before.Page {
			return err
		}
	}
	return nil
}

// press sets a button that stays down.
func (a *action) press(wanted bool) error {
	state := map[bool]string{true: "'true'", false: "'false'"}[wanted]
	if a.op.Method == "setChecked" {
		state = "String(value)"
	}
	if err := a.do("if ((await field.getAttribute('aria-pressed')) !== " + state + ") await field.click();"); err != nil {
		return err
	}
	return a.mustShow("await expect(field).toHaveAttribute('aria-pressed', "+state+");", a.noEffect("the button's aria-pressed does not become %t", wanted))
}
