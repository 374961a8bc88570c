package effect

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// mostKeys is the longest text that is typed key by key.
const mostKeys = 200

// text returns what the call types, and whether that is a secret.
func (a *action) text() (text string, secret bool) {
	if s, ok := a.value().(op.Secret); ok {
		return s.Reveal(), true
	}
	text, _ = a.value().(string)
	return text, false
}

// fill puts text into a field, with real keys if it takes those.
func (a *action) fill() {
	before := a.stateBefore()
	if a.fillWidget(before) {
		return
	}
	if hearsKeys := a.beforeTyping(before); hearsKeys && !before.Editor && a.typable(before) {
		a.fillByKeys(before)
		return
	}
	a.callAsWritten()
	a.settle()
	if lost := a.verifyText(before); a.typable(before) && (lost != nil || a.reactsToKeys(before)) {
		a.fillByKeys(before)
	} else {
		a.fail(lost)
	}
}

func (a *action) fillByKeys(before control) {
	typeAll := func(delay int) (lost error) {
		a.startOver()
		a.do(piece("keys", delay))
		return a.verifyText(before)
	}
	lost := typeAll(0)
	if lost != nil && before.Boxes != "" { // some pages move on from one box to the next only after a moment
		lost = typeAll(100)
	}
	a.fail(lost)
}

// typable reports whether keys can stand in for the call. A line break would be Enter, which may send a form.
func (a *action) typable(c control) bool {
	text, _ := a.text()
	picked := slices.Contains([]string{"color", "date", "datetime-local", "month", "range", "time", "week"}, c.Type)
	return !picked && utf8.RuneCountInString(text) <= mostKeys && !strings.ContainsAny(text, "\r\n") && (c.Tag == "input" || a.isConstant())
}

// isConstant reports whether the value is the same on every run.
func (a *action) isConstant() bool {
	text, secret := a.text()
	if items, ok := a.value().([]any); ok {
		text = fmt.Sprint(items)
	}
	for _, value := range a.w.env.Params {
		if strings.Contains(text, value) {
			return false
		}
	}
	return !secret
}

// reactsToKeys reports whether a field that has taken its text waits for keys as
// well. A listener may be anywhere above it, so it is given a key that types nothing.
func (a *action) reactsToKeys(before control) bool {
	filled := a.stateAfter(before)
	if !filled.Found || a.check == nil || filled.Value == "" && a.value() != "" {
		return false
	}
	_, err := ask[any](a, op.Op{Method: "keyboard.press", Class: op.Input, Args: []any{"End"}, Timeout: a.op.Timeout})
	a.fail(err)
	a.settle()
	pressed := a.stateAfter(before)
	return pressed.Found && pressed.Page != filled.Page
}

// typeKeys watches keys that the code presses itself. They add to what the field has.
func (a *action) typeKeys() {
	var before control
	if len(a.op.Locator) > 0 {
		before = a.stateBefore()
		a.beforeTyping(before)
	} else { // if no field has the focus, these are the page's shortcuts
		before, _ = inspect[control](a, "inspectControl", a.field())
	}
	a.callAsWritten()
	if text, _ := a.text(); before.Tag != "input" && before.Tag != "textarea" && !before.Editor || strings.ContainsAny(text, "\r\n\t") || !a.typable(before) {
		a.typed = nil
		return
	}
	a.settle()
	if sentence.Letters(before.Value) == "" {
		a.fail(a.verifyText(before))
	} else if after := a.stateAfter(before); !after.Gone && after.Value == before.Value && !a.keeps(after.Value) && !a.keeps(after.Spread) {
		a.fail(a.lostText(after))
	}
}

// verifyText finds the check that the field has the text. If it has not, the caller may fail with the error, or try keys.
func (a *action) verifyText(before control) (lost error) {
	after := a.stateAfter(before)
	if after.Gone {
		return nil
	}
	switch check, kept := a.textCheck(before, after); {
	case kept && check != "" && after.Found:
		a.addCheck(check, lateEffect)
	case after.Document != before.Document: // the text took the user to another page, which has such a field too
	case !kept && !a.showsTextLate(after):
		return a.lostText(after)
	}
	return nil
}

// showsTextLate gives the text a last moment to show.
func (a *action) showsTextLate(after control) bool {
	if _, secret := a.text(); secret || after.Type == "password" {
		return !after.Editor && a.addCheck(a.valueCheck(after, "value"), lateEffect)
	}
	return a.addCheck(a.valueCheck(after, "reformatted(value)"), lateEffect)
}

// textCheck reports whether the field has taken the text, and returns the check of that if there is one.
func (a *action) textCheck(before, after control) (check string, kept bool) {
	text, secret := a.text()
	switch {
	case after.Value == text && (secret || a.isConstant() || after.Type == "password"):
		return a.valueCheck(after, "value"), true
	case after.Type == "password":
		return "", false
	case a.keeps(after.Value):
		return a.valueCheck(after, "reformatted(value)"), true
	case text == "":
		return "", after.Value != before.Value // it falls back on a default
	case after.Boxes != "" && a.keeps(after.Spread):
		return piece("boxes hold", with{"Boxes": after.Boxes, "Secret": secret}), true
	case completes(after.Value, text):
		return piece("not empty", nil), true
	}
	// Chips: what has left the field is on the page now.
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	moved := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == strings.TrimSpace(after.Value) })
	if after.Invalid || len(moved) == 0 || len(moved) == len(words) && after.Value != "" ||
		slices.ContainsFunc(moved, func(word string) bool { return !after.Page.gained(word, before.Page) }) {
		return "", false
	}
	if secret {
		return "", true
	}
	return piece("chip shows", nil), true
}

// valueCheck is the check that a field has a value. A secret can be compared only whole.
func (a *action) valueCheck(c control, value string) string {
	_, secret := a.text()
	switch {
	case secret && (c.Editor || value != "value"):
		return piece("not empty", c)
	case c.Editor:
		return "await expect(field).toHaveText(" + value + ", { useInnerText: true });"
	}
	return "await expect(field).toHaveValue(" + value + ");"
}

// keeps reports whether shown is the call's text, perhaps reformatted.
func (a *action) keeps(shown string) bool {
	return a.evaluate("reformatted(params.text).test(params.shown)", &shown) == true
}

// completes reports whether a field has finished the last word of text: "Lisbon" for "lis".
func completes(shown, text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsLetter(last) && strings.HasPrefix(strings.ToLower(shown), strings.ToLower(text))
}

func (a *action) lostText(after control) *op.Error {
	failed := a.otherEffect("the field does not keep the text", op.Source(a.value()), op.Quote(fmt.Sprintf("%.300s", after.Value)))
	if after.MaxLength > 0 && after.Boxes == "" {
		failed.Message += fmt.Sprintf(" (its maxlength is %d)", after.MaxLength)
	}
	text, secret := a.text()
	if after.Value != "" && (secret || after.Type == "password" || a.w.env.Hide.Redact(text) != text) {
		failed.Received = "something else, which is not shown"
	}
	return failed
}
