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
func (a *action) fill() error {
	before, err := a.lookBefore()
	if err != nil {
		return err
	}
	if done, err := a.fillWidget(before); done {
		return err
	}
	if before.Visible && !before.Disabled && !before.ReadOnly && !before.Editor && a.typable(before) {
		listens, err := inspect[bool](a, "inspectKeyListener", a.field())
		if err != nil && !isThePages(err) {
			return err
		}
		if listens {
			return a.fillByKeys(before)
		}
	}
	if err := a.plain(); err != nil {
		return err
	}
	a.settle()
	failure := a.keptText(before)
	if failure != nil && !isThePages(failure) || !a.typable(before) {
		return failure
	}
	if failure == nil {
		if hears, err := a.hearsKeys(before); !hears {
			return err
		}
	}
	return a.fillByKeys(before)
}

func (a *action) fillByKeys(before control) (failure error) {
	// Some pages move on from one box to the next only after a moment.
	for _, delay := range []int{0, 100} {
		a.startOver()
		if err := a.do(piece("keys", delay)); err != nil {
			return err
		}
		if failure = a.keptText(before); !isThePages(failure) || before.Boxes == "" {
			break
		}
	}
	return failure
}

// typable reports whether keys can stand in for the call. A line break would be Enter, which may send a form.
func (a *action) typable(c control) bool {
	text, _ := a.text()
	picked := slices.Contains([]string{"color", "date", "datetime-local", "month", "range", "time", "week"}, c.Type)
	return !picked && utf8.RuneCountInString(text) <= mostKeys && !strings.ContainsAny(text, "\r\n") && (c.Tag == "input" || a.fixed())
}

// fixed reports whether the value is the same on every run.
func (a *action) fixed() bool {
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

// hearsKeys reports whether a field that has taken its text waits for keys as
// well. A listener may be anywhere above it, so it is given a key that types nothing.
func (a *action) hearsKeys(before control) (bool, error) {
	filled, err := a.lookAfter(before)
	if err != nil || !filled.Found || a.check == nil || filled.Value == "" && a.value() != "" {
		return false, err
	}
	if _, err := op.Do(a.ctx, onTab{a}, op.Op{Method: "keyboard.press", Class: op.Input, Args: []any{"End"}, Timeout: a.op.Timeout}); err != nil {
		return false, err
	}
	a.settle()
	pressed, err := a.lookAfter(before)
	return err == nil && pressed.Found && pressed.Page != filled.Page, err
}

// typeKeys watches keys that the code presses itself. They add to what the field has.
func (a *action) typeKeys() error {
	before, err := inspect[control](a, "inspectControl", a.field())
	if len(a.op.Locator) > 0 {
		before, err = a.lookBefore()
	} else if isThePages(err) { // no field has the focus, so these are the page's shortcuts
		return a.plain()
	}
	if err == nil {
		err = a.plain()
	}
	text, _ := a.text()
	if err != nil || before.Tag != "input" && before.Tag != "textarea" && !before.Editor || strings.ContainsAny(text, "\r\n\t") || !a.typable(before) {
		return err
	}
	a.settle()
	if sentence.Letters(before.Value) == "" {
		return a.keptText(before)
	}
	after, err := a.lookAfter(before)
	if err == nil && !after.Gone && after.Value == before.Value && !a.keeps(after.Value) && !a.keeps(after.Spread) {
		return a.lostText(after)
	}
	return err
}

// keptText finds the check that the field has the text, or fails.
func (a *action) keptText(before control) error {
	after, err := a.lookAfter(before)
	if err != nil || after.Gone {
		return err
	}
	check, kept := a.textCheck(before, after)
	if !kept && after.Document != before.Document {
		return nil // the text took the user to another page, which has such a field too
	}
	if !kept {
		return a.keptLate(after)
	}
	if check != "" && after.Found {
		_, err = a.shows(check, lateEffect)
	}
	return err
}

// keptLate gives the text a last moment to show.
func (a *action) keptLate(after control) error {
	switch _, secret := a.text(); {
	case secret && after.Editor:
		return a.lostText(after)
	case secret || after.Type == "password":
		return a.mustShow(a.holds(after, "value"), a.lostText(after))
	}
	return a.mustShow(a.holds(after, "reformatted(value)"), a.lostText(after))
}

// textCheck reports whether the field has taken the text, and returns the check of that if there is one.
func (a *action) textCheck(before, after control) (check string, kept bool) {
	text, secret := a.text()
	switch {
	case after.Value == text && (secret || a.fixed() || after.Type == "password"):
		return a.holds(after, "value"), true
	case after.Type == "password":
		return "", false
	case a.keeps(after.Value):
		return a.holds(after, "reformatted(value)"), true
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

// holds is the check that a field has a value. A secret can be compared only whole.
func (a *action) holds(c control, value string) string {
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
