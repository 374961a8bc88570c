package effect

// This file finds the word for a text: it may be typed, or be a date, a number or an option.

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// fill gives a text to whatever kind of field the call has found.
func (a *action) fill() {
	if a.op.Meaning().Keys {
		a.typeKeys()
		return
	}
	c := a.stateBefore()
	word := a.op.Method
	if !a.op.Acts() {
		word = a.wordForText(c)
	}
	switch a.needed = word != "ui.type"; word {
	case "ui.setDate":
		a.setDate(c)
	case "ui.choose":
		a.chooseFrom(c)
	case "ui.setNumber":
		a.use(word, a.value())
		a.perform(a.hasGone(c))
	default:
		a.typeInto(c)
	}
}

func (a *action) wordForText(c control) string {
	text, secret := a.text()
	takesText := (c.Tag == "input" || c.Tag == "textarea" || c.Editor) && !c.ReadOnly
	steps, set := c.Stepper || c.Role == "spinbutton", sentence.SetsTo(a.w.env.Sentence, text)
	switch {
	case c.Disabled, secret, text == "", c.StandIn:
	case a.isDateFor(c):
		return "ui.setDate"
	case c.Role == "slider" && (c.Tag != "input" || !c.Drawn), steps && (!takesText || c.Tag == "input" && c.Type != "number" && set):
		return "ui.setNumber"
	case c.Suggests:
	case c.Role == "combobox" && c.Tag != "select" && !takesText, set && (c.Role == "combobox" || !takesText):
		return "ui.choose"
	}
	return "ui.type"
}

var (
	// inDigits is a date that may be in the page's own format already.
	inDigits = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d{4}$`)
	isoDate  = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
)

// isDateFor reports whether the call's text is a date, which the field may not take as it is written.
func (a *action) isDateFor(c control) bool {
	text, _ := labelOf(a.value()).(string)
	switch {
	case !c.IsDate, c.Tag == "textarea", c.Tag == "select", c.Editor && !c.Segmented:
		return false
	case c.Type == "date":
		return a.isConstant() || !isoDate.MatchString(text) // another value of a param may be no date
	}
	return !c.TakesText || !sentence.Types(a.w.env.Sentence, text) && !inDigits.MatchString(text)
}

func (a *action) setDate(c control) {
	a.use("ui.setDate", labelOf(a.value()))
	a.perform(a.hasGone(c))
	if a.err != nil && strings.HasSuffix(a.err.Error(), "no calendar opens") && c.TakesText && !a.op.Acts() {
		a.err, a.needed = nil, a.op.Method != "fill"
		a.typeInto(c) // it is a field for any text
	}
}

// typeInto puts the text into a field, with real keys if it takes those.
func (a *action) typeInto(before control) {
	a.use("ui.type", labelOf(a.value()))
	a.typed = &before
	hearsKeys := a.beforeTyping(before)
	if before.StandIn || (hearsKeys || before.Boxes) && !before.Editor && a.typable() {
		a.word.Options["keys"], a.needed = true, true
	}
	excuse := func() bool {
		after := a.stateAfter(before)
		fallsBack := a.value() == "" && after.Value != before.Value // on a default
		return after.Gone || after.Document != before.Document || fallsBack
	}
	a.perform(excuse)
	if a.word.Options["keys"] == nil && a.word.Options["verify"] == nil && a.typable() && a.reactsToKeys(before) {
		a.word.Options["keys"], a.needed = true, true
		a.perform(excuse)
	}
	if !before.Visible || before.Disabled || before.ReadOnly {
		a.typed = nil
	}
}

// mostKeys is the longest text that is typed key by key.
const mostKeys = 200

// typable reports whether keys can make the call's text. A line break would be Enter, which may send a form.
func (a *action) typable() bool {
	text, _ := a.text()
	picked := []string{"color", "date", "datetime-local", "month", "range", "time", "week"}
	return a.typed != nil && !slices.Contains(picked, a.typed.Type) &&
		utf8.RuneCountInString(text) <= mostKeys && !strings.ContainsAny(text, "\r\n") && (a.typed.Tag == "input" || a.isConstant())
}

// reactsToKeys reports whether a field that has taken its text waits for keys as
// well. A listener may be anywhere above it, so it is given a key that types nothing.
func (a *action) reactsToKeys(before control) bool {
	filled := a.stateAfter(before)
	if !filled.Found || filled.Value == "" && a.value() != "" || !a.send("keyboard.press", nil, "End") {
		return false
	}
	a.settle()
	pressed := a.stateAfter(before)
	return pressed.Found && pressed.Page != filled.Page
}

// typeKeys watches keys that the code presses itself. They add to what the field has.
func (a *action) typeKeys() {
	var before control
	if len(a.op.Locator) > 0 {
		before = a.stateBefore()
	} else { // if no field has the focus, these are the page's shortcuts
		before, _ = inspect[control](a, "inspectControl", a.field(), "")
	}
	a.typed = &before
	text, _ := a.text()
	if before.Tag != "input" && before.Tag != "textarea" && !before.Editor || strings.Contains(text, "\t") || !a.typable() {
		a.typed = nil
		a.callAsWritten()
		return
	}
	if len(a.op.Locator) > 0 {
		a.beforeTyping(before)
	}
	if len(a.op.Locator) > 0 && before.Value == "" {
		a.use("ui.type", a.value())
		a.word.Options["keys"] = true
		a.perform(a.hasGone(before))
		return
	}
	a.callAsWritten()
	a.settle()
	a.verifyKeys(before)
}

// verifyKeys fails unless the field kept the keys, which no ui word typed. If the field was empty, it also adds a check to save.
func (a *action) verifyKeys(before control) {
	after := a.stateAfter(before)
	text, secret := a.text()
	wasEmpty := sentence.Letters(before.Value) == ""
	if !after.Found || after.Document != before.Document || !wasEmpty && after.Value != before.Value || sentence.Tries(a.w.env.Sentence) {
		return
	}
	typed, _ := inspect[struct{ Kept bool }](a, "readWidget", a.field(), "typed", a.value(), true)
	check := "await expect(" + a.field().String() + ")."
	switch {
	case !typed.Kept:
		a.fail(&op.Error{Cause: op.Blocked, Sent: true, Message: a.op.String() + ": the field does not keep the text"})
	case !wasEmpty, after.Value == "", before.Editor:
	case after.Value == text && (secret || a.isConstant()):
		a.then = check + "toHaveValue(value);"
	case a.isConstant() && a.w.env.Hide.Redact(text) == text:
		a.then = check + "toHaveValue(" + op.Quote(after.Value) + ");"
	default:
		a.then = check + "not.toBeEmpty();"
	}
}
