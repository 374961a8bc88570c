package effect

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// list is the page's account of the options that have opened.
type list struct {
	// The popup's Locator finds the options if they have a Role, and else what holds them.
	popup
	Role string
	// Several says that a click on a chosen option takes it back.
	Several bool
	// Searches says that the keyboard is in a field, and Height is that of a list that scrolls.
	Searches bool
	Height   int
	Texts    []string
}

// choice is an option to pick: its label today, and the expression that gives it.
type choice struct{ label, source string }

// pickFromList works a dropdown that is no visible <select>.
func (a *action) pickFromList(before control) {
	values, several := a.value().([]any)
	if !several {
		values = []any{a.value()}
	}
	if len(values) == 0 || slices.ContainsFunc(values, func(v any) bool { _, isLabel := v.(string); return !isLabel }) {
		a.callAsWritten() // an index or a value means something to a <select> alone
		return
	}
	choices := make([]choice, len(values))
	for i, label := range values {
		if choices[i] = (choice{label.(string), "value"}); several {
			choices[i].source += "[" + strconv.Itoa(i) + "]"
		}
	}
	opening := a.declareBox(before)
	open, stayed := before.Expanded, false
	var l list
	for _, c := range choices {
		if !stayed {
			l = a.openList(before, opening, c.source, open)
		}
		if a.err != nil {
			return
		}
		stayed = a.pickOption(l, c.source, strings.Contains(sentence.Letters(before.Shows), sentence.Letters(c.label)))
		open = false
	}
	// A menu's entries are commands, which its button does not show.
	commands := before.Role != "combobox" && before.Tag != "select" && (l.Role == "menuitem" || sentence.EndsWithMenu(a.w.env.Sentence) ||
		before.Tag == "button" && l.Role == "" && sentence.ChoosesFrom(a.w.env.Sentence, before.Shows))
	if commands {
		return
	}
	if stayed { // it takes several choices
		a.do(pressEscape)
		a.staysOpen()
	}
	a.verifyChoices(before, choices)
}

// openList opens a dropdown by a click, else by typing, else by its button or a key.
func (a *action) openList(c control, click, name string, open bool) (l list) {
	a.beforeOpening()
	ways := []string{click, piece("search", name), "await page.keyboard.press('ArrowDown');"}
	if open {
		ways[0] = ""
	}
	if c.Opener != "" {
		ways[2] = "await " + partOfField(c.Opener) + ".click();"
	}
	for i, way := range ways {
		if i == 1 && !l.Searches {
			continue
		}
		if l = openBy[list](a, way, "inspectOpenList", open); l.Locator != nil {
			l.Searches = l.Searches && i != 1
			return l
		}
	}
	a.fail(a.noEffect("no list of options opens"))
	return l
}

// pickOption clicks an option of the open list, and reports whether the list stays open.
func (a *action) pickOption(l list, name string, chosen bool) (stays bool) {
	root := a.inRoot().String()
	first := !slices.ContainsFunc(a.names, func(line string) bool { return strings.HasPrefix(line, "const options") })
	if first {
		a.declare("options", a.inRoot(l.Locator...).String())
		a.declare("option", piece("option", with{"Root": root, "Roles": l.Role != ""}))
	}
	named, placed := len(a.names)-1, slices.Index(a.way, a.names[len(a.names)-1])
	loosely := func(on bool) {
		if first {
			a.names[named] = "const option = " + piece("option", with{"Root": root, "Roles": l.Role != "", "Loosely": on}) + ";"
			a.way[placed] = a.names[named]
		}
	}
	offered := func(limit time.Duration) bool {
		for _, on := range []bool{false, true} {
			loosely(on)
			if a.holdsNow("await expect(option("+name+").first()).toBeVisible();", limit) {
				return true
			}
			limit = 0
		}
		loosely(false)
		return false
	}
	// Another value of a param may be out of sight where today's is not.
	seek := !offered(0) || !a.isConstant()
	if seek && l.Searches {
		mark := len(a.way)
		a.do(piece("search", name))
		if seek = !offered(lateEffect); seek { // it searches something other than the labels
			a.do(piece("clear the search", nil))
			a.way = a.way[:mark]
		}
	}
	if seek && l.Height > 0 {
		a.do(piece("scroll the list", with{"Name": name, "Step": l.Height * 4 / 5}))
	}
	if !offered(lateEffect) {
		failed := a.noEffect("the list has no such option")
		failed.Hints = []string{"its first options: " + quoteAll(l.Texts)}
		a.fail(failed)
	}
	click := "await option(" + name + ").click();"
	if l.Several && l.Role != "" && (chosen || !a.isConstant()) {
		click = "if ((await option(" + name + ").getAttribute('aria-selected')) !== 'true') " + click
	}
	a.do(click)
	return a.staysOpen()
}

// staysOpen reports whether the list is still there. If not, the way waits for it to go, since it hides the page meanwhile.
func (a *action) staysOpen() bool {
	if a.awaitClosed("options", 2*lateEffect) {
		return false
	}
	l := inspectPage[list](a, "inspectOpenList", false) // it may only have turned transparent
	return len(l.Texts) > 1 || l.Role != ""
}

// verifyChoices finds the check that a dropdown has each choice, or fails.
func (a *action) verifyChoices(before control, choices []choice) {
	after := a.stateAfter(before)
	if after.Gone || after.Document != before.Document && !after.Found {
		return
	}
	for _, c := range choices {
		var checks []string
		switch {
		case after.Tag == "select":
			checks = []string{"select has"}
		case after.Tag == "input" && after.Value != "":
			checks = []string{"field has", "box has"}
		case after.Shows != before.Shows:
			checks = []string{"box has", "box says"}
		default:
			checks = []string{"box has"}
		}
		if after.Tag != "select" && !after.Invalid && after.Page.gained(c.label, before.Page) { // a chip beside the box
			checks = append(checks, "page has")
		}
		// A box may be found by the very text that has changed, or sum up: "2 selected".
		summed := after.Shows != before.Shows && after.Tag != "select" && (!after.Found || summary.MatchString(after.Shows) || onlyCounts(before.Shows, after.Shows))
		if !a.addFirstCheck(checks, c.source) && !summed {
			received := op.Quote(fmt.Sprintf("%.200s", cmp.Or(after.Shows, after.Value)))
			a.fail(a.otherEffect("the option was clicked, but the field does not show it", op.Quote(c.label), received))
		}
	}
}

var summary = regexp.MustCompile(`(?i)\d+ (\w+ )?selected|\(\d+\)|\+ ?\d+`)

// onlyCounts reports whether all that a box has gained is a number on a line of its own.
func onlyCounts(before, after string) bool {
	return count.MatchString(after) && sentence.Letters(count.ReplaceAllString(after, "")) == sentence.Letters(count.ReplaceAllString(before, ""))
}

var count = regexp.MustCompile(`(?m)^\d+\n|\n\d+$`)

// addFirstCheck makes the first of the named checks that holds the action's.
func (a *action) addFirstCheck(checks []string, data any) bool {
	within := func(limit time.Duration) bool {
		return slices.ContainsFunc(checks, func(check string) bool { return a.addCheck(piece(check, data), limit) })
	}
	return within(0) || within(lateEffect)
}
