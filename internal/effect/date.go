package effect

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// segment is one field of a date that has three.
type segment struct {
	Part, Path, Tag string
	// First is the index of January in a list of months.
	First int
}

// Format is how the segment is typed.
func (s segment) Format() string {
	return map[string]string{"year": "yyyy", "month": "mm", "day": "dd"}[s.Part]
}

// calendar is the page's account of the calendar that has opened.
type calendar struct {
	popup
	// Days counts the numbers in it, and Arrows lead to what may turn the month.
	Days    int
	Arrows  []string
	Confirm string
}

var (
	hasYear = regexp.MustCompile(`\d{4}`)
	// inDigits is a date that may be in the page's own format already.
	inDigits     = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d{4}$`)
	isoDate      = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	formatInHint = regexp.MustCompile(`(?:y{2,4}|mm?|dd?)(?:[-/. ](?:y{2,4}|mm?|dd?)){2}`)
	dateInValue  = regexp.MustCompile(`^(\d+)([-/.])(\d+)[-/.](\d+)$`)
)

func (a *action) isDate() bool {
	text, secret := a.text()
	return !secret && hasYear.MatchString(text) && len(text) < 40 && a.evaluate("dateOf(params.text).day > 0", nil) == true
}

// formatOf returns the format that a field's placeholder or value tells of, or nothing.
func formatOf(c control) string {
	if format := formatInHint.FindString(strings.ToLower(c.Placeholder + " " + c.Value)); strings.Contains(format, "y") {
		return format
	}
	over12 := func(n string) bool { return len(n) == 2 && n > "12" }
	switch m := dateInValue.FindStringSubmatch(c.Value); {
	case m == nil:
	case len(m[1]) == 4:
		return strings.Join([]string{"yyyy", "mm", "dd"}, m[2])
	case len(m[4]) == 4 && over12(m[1]):
		return strings.Join([]string{"dd", "mm", "yyyy"}, m[2])
	case len(m[4]) == 4 && over12(m[3]):
		return strings.Join([]string{"mm", "dd", "yyyy"}, m[2])
	}
	return ""
}

// setDate puts a date into a field that does not take it as it is written. It
// reports false if it does, or if the text is no date or the field is not for one.
func (a *action) setDate(c control) (done bool) {
	text, _ := a.text()
	takesText := c.Tag == "input" && !c.ReadOnly && c.Seen
	switch {
	case !a.isDate(), c.Type == "date" && isoDate.MatchString(text), c.Tag == "textarea", c.Editor && c.Segments == nil:
		return false
	case takesText && c.Type != "date" && (a.sentenceSays(sentence.Types) || inDigits.MatchString(text)):
		return false
	}
	a.declare("date", "dateOf(value)")
	switch {
	case c.Type == "date":
		a.do("await field.fill(date.as('yyyy-mm-dd'));")
		a.verifyDate("await expect(field).toHaveValue(date.as('yyyy-mm-dd'));", c)
	case c.Segments != nil:
		a.do(piece("fill the segments", c.Segments))
		a.verifyDate(piece("segments hold", c.Segments), c)
	default:
		return a.pickOrTypeDate(c, text, takesText)
	}
	return true
}

// pickOrTypeDate uses the field's calendar, or else types the date in the field's format, if that is another.
func (a *action) pickOrTypeDate(c control, text string, takesText bool) (done bool) {
	format := formatOf(c)
	switch cal := a.openCalendar(c, takesText && format != ""); {
	case cal.Locator != nil:
		a.pickDate(c, cal, takesText, format)
	case !takesText:
		a.fail(a.noEffect("the field takes no text, and no calendar opens"))
	case format == "" || format == "yyyy-mm-dd" && isoDate.MatchString(text):
		a.startOver()
		return false
	default:
		a.startOver()
		a.declare("date", "dateOf(value)")
		a.do(piece("type the date", format))
		a.verifyDate("await expect(field).toHaveValue(reformatted(date.as("+op.Quote(format)+")));", c)
	}
	return true
}

// verifyDate makes check the action's, or fails unless the field has gone out of the locator's reach with the date.
func (a *action) verifyDate(check string, before control) {
	if a.addCheck(check, lateEffect) {
		return
	}
	if after := a.stateAfter(before); !after.Gone && (after.Found || a.evaluate("dateOf(params.text).shown.test(params.shown)", &after.Value) != true) {
		a.fail(a.otherEffect("the field does not keep the date", op.Source(a.value()), op.Quote(after.Value)))
	}
}

// openCalendar clicks the field and, unless the date can be typed instead, its button.
func (a *action) openCalendar(c control, canType bool) calendar {
	a.beforeOpening()
	click := a.declareBox(c)
	if c.Expanded {
		click = ""
	}
	cal := openBy[calendar](a, click, "inspectOpenCalendar", c.Expanded)
	if cal.Locator == nil && !canType && c.Opener != "" {
		cal = openBy[calendar](a, "await "+partOfField(c.Opener)+".click();", "inspectOpenCalendar", c.Expanded)
	}
	if cal.Locator == nil && !canType { // it may have been open already
		cal = inspectPage[calendar](a, "inspectOpenCalendar", c.Tag == "input" && c.Focused)
	}
	return cal
}

// farMonths is how many months away a date is sooner typed than turned to.
const farMonths = 24

// pickDate turns the open calendar to the date's month, and clicks its day.
func (a *action) pickDate(before control, cal calendar, takesText bool, format string) {
	a.declare("calendar", a.inRoot(cal.Locator...).String())
	a.declare("monthsToGo", piece("months to go", nil))
	if left := a.monthsToGo(); takesText && (max(left, -left) > farMonths || !a.isConstant()) {
		a.typeToTurn(format)
	}
	next, previous := a.findArrows(cal.Arrows)
	// While one month slides out the calendar has the days of two.
	a.do(piece("turn the calendar", with{"Next": next, "Previous": previous}) + "\n" + piece("click the day", cal.Days+14))
	type state struct{ Open, InDialog bool }
	switch now := await(a, func() state { return inspectPage[state](a, "inspectCalendarAgain") }, func(s state) bool { return !s.Open }); {
	case now.Open && cal.Confirm != "":
		button := op.Part{Kind: op.ByRole, Value: "button", Text: &op.Pattern{Text: cal.Confirm}, Exact: true}
		a.do("await " + a.inRoot(button).String() + ".last().click();")
	case now.Open && !now.InDialog:
		a.do(pressEscape)
	}
	a.awaitClosed("calendar", lateEffect)
	if before.Tag == "input" {
		a.verifyDate("await expect(field).toHaveValue(date.shown);", before)
	} else {
		a.verifyDate("await expect(field).toContainText(date.shown);", before)
	}
}

func (a *action) monthsToGo() int {
	value, err := a.runForValue("return String(await monthsToGo());", a.op.Timeout)
	a.fail(err)
	months, err := strconv.Atoi(fmt.Sprint(value))
	if err != nil {
		a.fail(a.noEffect("the calendar does not name its month in English, with its year"))
	}
	return months
}

// findArrows clicks what may turn the calendar until it knows what turns it by a month either way.
func (a *action) findArrows(arrows []string) (next, previous string) {
	left := a.monthsToGo()
	// An arrow may be disabled until the other has been used, so each gets two turns.
	for _, arrow := range slices.Concat(arrows, arrows) {
		known := next != "" && previous != "" || arrow == next || arrow == previous
		if known || !a.succeeded(a.run("await calendar.locator("+op.Quote(arrow)+").click();", 2*lateEffect)) {
			continue
		}
		was := left
		left = await(a, a.monthsToGo, func(months int) bool { return months != was })
		switch was - left {
		case 1:
			next = arrow
		case -1:
			previous = arrow
		}
	}
	if next == "" && previous == "" && left != 0 {
		a.fail(a.noEffect("nothing in the calendar turns its month"))
	}
	return cmp.Or(next, previous), cmp.Or(previous, next)
}

// typeToTurn looks for a format in which typing takes the calendar to the date.
func (a *action) typeToTurn(known string) {
	formats := []string{"yyyy-mm-dd", "mm/dd/yyyy", "dd/mm/yyyy", "dd.mm.yyyy"}
	if known != "" {
		formats = []string{known}
	}
	for _, format := range formats {
		if !a.holdsNow("await expect(page.locator('input:focus')).toBeEditable();", 0) {
			return
		}
		way := piece("search", "date.as("+op.Quote(format)+")")
		a.fail(a.run(way, a.op.Timeout))
		if a.holdsNow("await expect.poll(monthsToGo).toBe(0);", lateEffect) {
			a.way = append(a.way, way)
			return
		}
	}
	a.fail(a.run(piece("clear the search", nil), a.op.Timeout))
}
