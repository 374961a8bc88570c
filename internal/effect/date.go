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
// reports false if it does, or is no field for dates.
func (a *action) setDate(c control) (done bool, err error) {
	text, _ := a.text()
	takesText := c.Tag == "input" && !c.ReadOnly && c.Seen
	switch {
	case c.Type == "date" && isoDate.MatchString(text), c.Tag == "textarea", c.Editor && c.Segments == nil:
		return false, nil
	case takesText && c.Type != "date" && (a.sentenceSays(sentence.Types) || inDigits.MatchString(text)):
		return false, nil
	}
	a.name("date", "dateOf(value)")
	format := formatOf(c)
	switch {
	case c.Type == "date":
		return true, a.dateBy("await field.fill(date.as('yyyy-mm-dd'));", "await expect(field).toHaveValue(date.as('yyyy-mm-dd'));", c)
	case c.Segments != nil:
		return true, a.dateBy(piece("fill the segments", c.Segments), piece("segments hold", c.Segments), c)
	}
	cal, err := a.openCalendar(c, takesText && format != "")
	switch {
	case err != nil:
		return true, err
	case cal.Locator != nil:
		return true, a.pickDate(c, cal, takesText, format)
	case !takesText:
		return true, a.noEffect("the field takes no text, and no calendar opens")
	}
	a.startOver()
	if format == "" || format == "yyyy-mm-dd" && isoDate.MatchString(text) {
		return false, nil
	}
	a.name("date", "dateOf(value)")
	return true, a.dateBy(piece("type the date", format), "await expect(field).toHaveValue(reformatted(date.as("+op.Quote(format)+")));", c)
}

// dateBy does the last part of a way, and checks the date.
func (a *action) dateBy(way, check string, before control) error {
	if err := a.do(way); err != nil {
		return err
	}
	if ok, err := a.shows(check, lateEffect); ok || err != nil {
		return err
	}
	after, err := a.lookAfter(before)
	if err != nil || after.Gone || !after.Found && a.evaluate("dateOf(params.text).shown.test(params.shown)", &after.Value) == true {
		return err
	}
	return a.otherEffect("the field does not keep the date", op.Source(a.value()), op.Quote(after.Value))
}

// openCalendar clicks the field and, unless the date can be typed instead, its button.
func (a *action) openCalendar(c control, canType bool) (cal calendar, err error) {
	if err := a.beforeOpening(); err != nil {
		return cal, err
	}
	ways := []string{a.nameBox(c)}
	if c.Expanded {
		ways[0] = ""
	}
	if c.Opener != "" && !canType {
		ways = append(ways, "await "+partOfField(c.Opener)+".click();")
	}
	for _, way := range ways {
		if cal, err = openBy[calendar](a, way, "inspectOpenCalendar", c.Expanded); err != nil || cal.Locator != nil {
			return cal, err
		}
	}
	if canType {
		return cal, nil
	}
	return inspectPage[calendar](a, "inspectOpenCalendar", c.Tag == "input" && c.Focused) // it was open already
}

// farMonths is how many months away a date is sooner typed than turned to.
const farMonths = 24

// pickDate turns the open calendar to the date's month, and clicks its day.
func (a *action) pickDate(before control, cal calendar, takesText bool, format string) error {
	a.name("calendar", a.inRoot(cal.Locator...).String())
	a.name("monthsToGo", piece("months to go", nil))
	left, err := a.monthsToGo()
	if err != nil {
		return err
	}
	if takesText && (max(left, -left) > farMonths || !a.fixed()) {
		if err := a.typeToTurn(format); err != nil {
			return err
		}
	}
	next, previous, err := a.findArrows(cal.Arrows)
	if err != nil {
		return err
	}
	// While one month slides out the calendar has the days of two.
	if err := a.do(piece("turn the calendar", with{"Next": next, "Previous": previous}) + "\n" + piece("click the day", cal.Days+14)); err != nil {
		return err
	}
	type state struct{ Open, InDialog bool }
	now, err := await(a, func() (state, error) { return inspectPage[state](a, "inspectCalendarAgain") }, func(s state) bool { return !s.Open })
	if err != nil {
		return err
	}
	var closing string
	switch {
	case now.Open && cal.Confirm != "":
		button := op.Part{Kind: op.ByRole, Value: "button", Text: &op.Pattern{Text: cal.Confirm}, Exact: true}
		closing = "await " + a.inRoot(button).String() + ".last().click();"
	case now.Open && !now.InDialog:
		closing = "await page.keyboard.press('Escape');"
	}
	if err := a.do(closing); err != nil {
		return err
	}
	const closed = "await expect(calendar).toHaveCount(0);"
	if gone, _ := a.holdsNow(closed, lateEffect); gone {
		a.way = append(a.way, closed)
	}
	if before.Tag == "input" {
		return a.dateBy("", "await expect(field).toHaveValue(date.shown);", before)
	}
	return a.dateBy("", "await expect(field).toContainText(date.shown);", before)
}

func (a *action) monthsToGo() (int, error) {
	value, err := a.answer("return String(await monthsToGo());", a.op.Timeout)
	if err != nil {
		return 0, err
	}
	months, err := strconv.Atoi(fmt.Sprint(value))
	if err != nil {
		return 0, a.noEffect("the calendar does not name its month in English, with its year")
	}
	return months, nil
}

// findArrows clicks what may turn the calendar until it knows what turns it by a month either way.
func (a *action) findArrows(arrows []string) (next, previous string, err error) {
	left, err := a.monthsToGo()
	if err != nil {
		return "", "", err
	}
	// An arrow may be disabled until the other has been used, so each gets two turns.
	for _, arrow := range slices.Concat(arrows, arrows) {
		if next != "" && previous != "" || arrow == next || arrow == previous {
			continue
		}
		if err := a.run("await calendar.locator("+op.Quote(arrow)+").click();", 2*lateEffect); isThePages(err) {
			continue
		} else if err != nil {
			return "", "", err
		}
		was := left
		if left, err = await(a, a.monthsToGo, func(months int) bool { return months != was }); err != nil {
			return "", "", err
		}
		switch was - left {
		case 1:
			next = arrow
		case -1:
			previous = arrow
		}
	}
	if next == "" && previous == "" && left != 0 {
		return "", "", a.noEffect("nothing in the calendar turns its month")
	}
	return cmp.Or(next, previous), cmp.Or(previous, next), nil
}

// typeToTurn looks for a format in which typing takes the calendar to the date.
func (a *action) typeToTurn(known string) error {
	formats := []string{"yyyy-mm-dd", "mm/dd/yyyy", "dd/mm/yyyy", "dd.mm.yyyy"}
	if known != "" {
		formats = []string{known}
	}
	for _, format := range formats {
		if ok, err := a.holdsNow("await expect(page.locator('input:focus')).toBeEditable();", 0); !ok {
			return err
		}
		way := piece("search", "date.as("+op.Quote(format)+")")
		if err := a.run(way, a.op.Timeout); err != nil {
			return err
		}
		if ok, err := a.holdsNow("await expect.poll(monthsToGo).toBe(0);", lateEffect); ok || err != nil {
			a.way = append(a.way, way)
			return err
		}
	}
	return a.run(piece("clear the search", nil), a.op.Timeout)
}
