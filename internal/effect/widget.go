package effect

import (
	"cmp"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// sentenceSays puts a question about the call's text to the sentence. A secret is never in it.
func (a *action) sentenceSays(says func(sentence, text string) bool) bool {
	text, secret := a.text()
	return !secret && says(a.w.env.Sentence, text)
}

// fillWidget gives a value to what is no plain field. It reports false for one that is.
func (a *action) fillWidget(c control) (done bool, err error) {
	if c.Disabled || a.op.Method != "fill" && c.Tag != "textarea" {
		return false, nil
	}
	if a.isDate() {
		if done, err := a.setDate(c); done {
			return true, err
		}
	}
	isField := c.Tag == "input" || c.Tag == "textarea" || c.Editor
	takesText := isField && !c.ReadOnly
	switch {
	case c.Role == "slider" && (c.Tag != "input" || !c.Visible), !takesText && (c.Stepper != nil || c.Role == "spinbutton"):
		return true, a.stepTo(c)
	case c.Tag == "textarea" && !c.Seen && c.Face != "":
		return true, a.fillEditor(c)
	case c.Tag == "input" && c.Type != "number" && (c.Stepper != nil || c.Role == "spinbutton") && a.sentenceSays(sentence.SetsTo):
		// Such a field takes its number, or cuts it to its range, only when it is left.
		if err := a.do("await field.fill(value);\nawait field.blur();"); err != nil {
			return true, err
		}
		return true, a.keptText(c)
	case c.Suggests:
		return false, nil
	case c.Role == "combobox" && c.Tag != "select" && !takesText, a.sentenceSays(sentence.SetsTo) && (c.Role == "combobox" || !takesText):
		return true, a.pickFromList(c)
	}
	return false, nil
}

// fillEditor types into what stands in for a hidden <textarea>.
func (a *action) fillEditor(c control) error {
	editor := partOfField(c.Face)
	if c.Framed {
		editor += ".contentFrame().locator('body')"
	}
	a.name("editor", editor)
	if err := a.do(piece("type in the editor", nil)); err != nil {
		return err
	}
	if _, secret := a.text(); secret {
		return nil
	}
	return a.mustShow(piece("editor shows", nil), a.noEffect("the editor does not show the text"))
}

// stepTo moves a slider or a stepper, by its buttons or by keys, until it is at the number.
func (a *action) stepTo(c control) error {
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
	return a.do(piece("step to the number", with{"Read": read, "Strides": strides}))
}

// scroller is something that the wheel moves. The page itself has no Locator, but a point.
type scroller struct {
	Locator op.Locator
	Height  int
	X, Y    int
}

// scrollTo looks for what is not in the page yet by scrolling each list in turn.
func (a *action) scrollTo() error {
	a.settle()
	const there = "await expect(field.first()).toBeAttached();"
	found, err := a.holdsNow(there, lateEffect)
	var scrollers []scroller
	if err == nil && (!found || len(a.w.env.Params) > 0) { // another value of a param may be out of sight
		scrollers, err = inspectPage[[]scroller](a, "inspectScrollers")
	}
	if err != nil && !isThePages(err) {
		return err
	}
	for _, s := range scrollers {
		area := a.inRoot(s.Locator...).String()
		if s.Locator == nil {
			area += ".locator('body')"
		}
		if found {
			if inside, _ := a.holdsNow("await expect(field.and("+area+".locator('*'))).toBeAttached();", 0); !inside {
				continue
			}
		}
		a.startOver()
		if err := a.do(piece("scroll to find", with{"Area": area, "Locator": s.Locator, "X": s.X, "Y": s.Y, "Step": s.Height * 4 / 5})); err != nil {
			return err
		}
		if ok, err := a.holdsNow(there, 0); ok || err != nil {
			return cmp.Or(err, a.do("await field.scrollIntoViewIfNeeded();"))
		}
	}
	a.startOver()
	if !found && len(scrollers) > 0 {
		return &op.Error{Cause: op.NotFound, Message: a.op.String() + ": no element matches, from the top to the bottom of everything that scrolls"}
	}
	return a.plain()
}
