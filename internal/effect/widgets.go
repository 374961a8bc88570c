package effect

// This file finds the words for the inputs that are no text.

import (
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// hasGone returns an excuse for perform: the element has been removed, or the input led to another page.
func (a *action) hasGone(before control) func() bool {
	return func() bool {
		after := a.stateAfter(before)
		return after.Gone || after.Document != before.Document && !after.Found
	}
}

func (a *action) choose() {
	if a.value() == nil {
		a.callAsWritten()
		return
	}
	c := a.stateBefore()
	if a.needed = c.Tag != "select" || !c.Visible; !a.op.Acts() && a.isDateFor(c) {
		a.setDate(c)
	} else {
		a.chooseFrom(c)
	}
}

func (a *action) chooseFrom(before control) {
	a.use("ui.choose", labelOf(a.value()))
	a.perform(func() bool { return a.hasGone(before)() || a.isCommand(before) })
	if before.Tag == "select" { // as selectOption answers
		a.result = []any{a.stateAfter(before).Value}
	}
}

// isCommand reports whether the option ran a command, as in a menu, so that the list is not expected to show it as chosen.
func (a *action) isCommand(before control) bool {
	if before.Tag == "select" { // it goes back to its prompt once it has done its work
		after := a.stateAfter(before)
		label, _ := labelOf(a.value()).(string)
		worked := after.Page.Dialogs > before.Page.Dialogs || label != "" && after.Value == "" && after.Page.gained(label, before.Page)
		return after.Document != before.Document && after.Value == "" || worked && after.Value == before.Value && after.First
	}
	list, _ := inspect[struct{ Role string }](a, "readWidget", a.field(), "listAgain")
	said := a.w.env.Sentence
	return before.Role != "combobox" && (sentence.EndsWithMenu(said) || before.Tag == "button" && list.Role == "" && sentence.ChoosesFrom(said, before.Shows))
}

func (a *action) tick() {
	before := a.stateBefore()
	on := a.op.Plain().Method == "check" || a.value() == true
	a.use("ui.tick", on)
	if before.Unanswered { // the code that this one heals has clicked, and a second click would undo that
		a.awaitState(before, a.w.env.Settings.ExpectTimeout, func(c control) bool { return c.On == nil || *c.On == on })
	}
	a.needed = !before.Visible || before.Unanswered
	a.perform(a.hasGone(before))
}

func (a *action) drag() {
	a.use("ui.drag", a.value())
	a.perform(func() bool { return false })
}

func (a *action) scrollTo() {
	a.use("ui.scrollTo")
	a.settle()
	found, _ := inspect[int](a, "count", a.op.Locator)
	a.needed = found == 0
	a.perform(func() bool { return false })
}
