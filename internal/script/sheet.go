package script

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// briefs tell a model about the words and matchers that Playwright lacks, where a signature does not.
// One that begins with a bracket stands for the parameters too.
var briefs = map[string]string{
	"shown":   "only those shown",
	"field":   "by label, placeholder or caption",
	"column":  "cells under a header",
	"item":    "the card or list item with that text",
	"section": "under that heading",
	"any":     "('error' | 'success' | 'warning' | 'message' | 'spinner' | 'dialog' | 'popup' | 'sidebar' | 'header' | 'footer' | 'pager')",
	"cell":    "({ row, column })",
	"value":   "(caption) its value",
	"row":     "data rows, or those with that text",
	"read":    "its text or value",
	"words":   "within a longer text",
	"text":    "the whole text",
	"escape":  "for a RegExp",

	"choose":    "any dropdown or radio group",
	"setDate":   "(field, 'yyyy-mm-dd')",
	"setNumber": "slider or stepper",
	"scrollTo":  "also in a list that loads",
	"remove":    "a tag",
	"leave":     "blur",
	"uncover":   "from a field's popup",

	"toShow":       "(words or [in, order]) on the page too",
	"toRead":       "(text or [one, each]) the whole text, value or choice",
	"toMeasure":    "({ lessThan | atMost | exactly | atLeast | moreThan: '10 KB' }) a number or date",
	"toBeSorted":   "('ascending' | 'descending', { as: 'number' | 'date' | 'text' })",
	"toHaveError":  "of a field",
	"toHaveSent":   "({ method, to: '/path', status, times }) a request",
	"toHaveLogged": "({ level, text })",
	"toHaveThrown": "({ text })",
}

// Sheet returns, for prompts, what an assertion or an action needs of the step language.
// Models know Playwright, so of that it only names what there is.
func Sheet(assertion bool) string {
	names := func(rows ...[]*method) string { return strings.Join(namesOf(slices.Concat(rows...)), " ") }
	those := func(rows []*method, keep func(*method) bool) []*method {
		return slices.DeleteFunc(slices.Clone(rows), func(m *method) bool { return !keep(m) })
	}
	acts := func(m *method) bool { return m.class == op.Input || m.class == op.Scroll || m.class == op.Navigation }
	looks := func(m *method) bool { return !acts(m) }
	// Those with a brief are ours, and come further down.
	matchersOf := func(subject object) []*method {
		return those(pageMatchers(), func(m *method) bool { return m.subject == subject && briefs[m.name] == "" })
	}
	lines := []string{
		"finding, on a page, locator or frame: " + names(finders()),
		"locator: " + names(narrowers(), readers()),
	}
	words := "Prefer the words of ui, which go by what a person sees. They take and give locators; scope one as in dialog.locator(ui.field('Name')). " +
		"A string is a whole text, in any case.\nui: " + described(those(methods[uiObject], looks))
	if assertion {
		lines = append(lines,
			"page: "+names(those(pageMethods(), looks), activityMethods()),
			"download: "+names(methods[downloadObject]),
			"request: url method postData postDataJSON failure response; response: status ok url json request; console message: type text",
			"await expect(locator): "+names(matchersOf(locatorObject)),
			"await expect(page): "+names(matchersOf(pageObject)),
			"expect(value), await expect.poll(fn): "+names(valueMatchers()),
			"only for \"looks unchanged\": toHaveScreenshot({ mask: [what it leaves out] }); of the page, with fullPage: true",
			"also: .not, await expect(async () => {}).toPass({ timeout }), new URL()",
			words,
			"await expect(locator), to prefer likewise: "+described(seeingMatchers()),
			"await expect(page), since the last action: "+described(recordMatchers()))
	} else {
		lines = append(lines,
			"acting: "+names(actions()),
			"page: "+names(pageMethods(), activityMethods()),
			"page.keyboard: "+names(methods[keyboardObject])+" ; page.mouse: "+names(methods[mouseObject]),
			"before the action: page.waitForEvent('popup' | 'download' | 'filechooser'), page.once('dialog', listener)",
			"dialog: "+names(methods[dialogObject])+" ; download: "+names(methods[downloadObject])+" ; filechooser: "+names(methods[chooserObject]),
			words,
			"await ui, for any widget: "+described(those(methods[uiObject], acts)),
			"Uploads take a file's relative path. secrets.x is opaque: only type it, whole.")
	}
	return strings.Join(lines, "\n") + "\n"
}

// described returns the calls without their options, each with its brief.
func described(rows []*method) string {
	return strings.Join(convert(rows, func(m *method) string {
		if brief := briefs[m.name]; strings.HasPrefix(brief, "(") {
			return m.name + brief
		}
		call := m.name + "(" + strings.Join(convert(m.params, func(p param) string { return p.name }), ", ") + ")"
		return strings.TrimSpace(call + " " + briefs[m.name])
	}), "; ")
}
