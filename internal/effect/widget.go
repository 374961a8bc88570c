package effect

import (
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// sentenceSays puts a question about the call's text to the sentence. A secret is never in it.
func (a *action) sentenceSays(says func(sentence, text string) bool) bool {
	text, secret := a.text()
	return !secret && says(a.w.env.Sentence, text)
}

// fillWidget gives a value to what is no plain field. It reports false for one that is.
func (a *action) fillWidget(c control) (done bool) {
	isField := c.Tag == "input" || c.Tag == "textarea" || c.Editor
	takesText := isField && !c.ReadOnly
	switch {
	case c.Disabled || a.op.Method != "fill" && c.Tag != "textarea":
		return false
	case a.setDate(c):
	case c.Role == "slider" && (c.Tag != "input" || !c.Visible), !takesText && (c.Stepper != nil || c.Role == "spinbutton"):
		a.stepTo(c)
	case c.Tag == "textarea" && !c.Seen && c.Face != "":
		a.fillEditor(c)
	case c.Tag == "input" && c.Type != "number" && (c.Stepper != nil || c.Role == "spinbutton") && a.sentenceSays(sentence.SetsTo):
		// Such a field takes its number, or cuts it to its range, only when it is left.
		a.do("await field.fill(value);\nawait field.blur();")
		a.fail(a.verifyText(c))
	case c.Suggests:
		return false
	case c.Role == "combobox" && c.Tag != "select" && !takesText, a.sentenceSays(sentence.SetsTo) && (c.Role == "combobox" || !takesText):
		a.pickFromList(c)
	default:
		return false
	}
	return true
}

// fillEditor types into what stands in for a hidden <textarea>.
func (a *action) fillEditor(c control) {
	editor := partOfField(c.Face)
	if c.Framed {
		editor += ".contentFrame().locator('body')"
	}
	a.declare("editor", editor)
	a.do(piece("type in the editor", nil))
	if _, secret := a.text(); !secret {
		a.requireCheck(piece("editor shows", nil), a.noEffect("the editor does not show the text"))
	}
}

// stepTo moves a slider or a stepper, by its buttons or by keys, until it is at the number.
func (a *action) stepTo(c control) {
	read := "field.innerText()"
	if c.Tag == "input" {
		read = "field.inputValue()"
	} else if c.Role == "slider" || c.Role == "spinbutton" {
		read = "field.getAttribute('aria-valuenow')"
	}
	keys := func(up, down string) [2]string {
		return [2]string{"field.press('" + up + "')", "field.press('" + down + "')"}
	}
	strides := [][2]string{keys("PageUp", "PageDown"), keys("ArrowUp", "ArrowDown"), keys("ArrowRight", "ArrowLeft")}
	if s := c.Stepper; s != nil && c.Role != "slider" {
		strides = [][2]string{{partOfField(s.Up) + ".click()", partOfField(s.Down) + ".click()"}}
	}
	a.do(piece("step to the number", with{"Read": read, "Strides": strides}))
}

// scroller is something that the wheel moves. The page itself has no Locator, but a point.
type scroller struct {
	Locator op.Locator
	Height  int
	X, Y    int
}

// scrollTo looks for what is not in the page yet by scrolling each list in turn.
func (a *action) scrollTo() {
	a.settle()
	const there = "await expect(field.first()).toBeAttached();"
	found := a.holdsNow(there, lateEffect)
	var scrollers []scroller
	if !found || len(a.w.env.Params) > 0 { // another value of a param may be out of sight
		scrollers, _ = inspect[[]scroller](a, "inspectScrollers", a.document())
	}
	for _, s := range scrollers {
		area := a.inRoot(s.Locator...).String()
		if s.Locator == nil {
			area += ".locator('body')"
		}
		if found && !a.holdsNow("await expect(field.and("+area+".locator('*'))).toBeAttached();", 0) {
			continue
		}
		a.do(piece("scroll to find", with{"Area": area, "Locator": s.Locator, "X": s.X, "Y": s.Y, "Step": s.Height * 4 / 5}))
		if a.holdsNow(there, 0) {
			a.do("await field.scrollIntoViewIfNeeded();")
			return
		}
		a.startOver()
	}
	if !found && len(scrollers) > 0 {
		a.fail(&op.Error{Cause: op.NotFound, Message: a.op.String() + ": no element matches, from the top to the bottom of everything that scrolls"})
	}
	a.callAsWritten()
}
