package script

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// Sheet returns, for prompts, what an assertion or an action needs of the step language. Models know Playwright, so its methods
// are only named.
func Sheet(assertion bool) string {
	names := func(rows ...[]*method) string { return strings.Join(namesOf(slices.Concat(rows...)), " ") }
	those := func(rows []*method, keep func(*method) bool) []*method {
		return slices.DeleteFunc(slices.Clone(rows), func(m *method) bool { return !keep(m) })
	}
	acts := func(m *method) bool { return m.class == op.Input || m.class == op.Scroll || m.class == op.Navigation }
	looks := func(m *method) bool { return !acts(m) }
	// Those with a brief are ours, and come further down.
	matchersOf := func(subject object) []*method {
		return those(pageMatchers(), func(m *method) bool { return m.subject == subject && m.brief == "" })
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
		if strings.HasPrefix(m.brief, "(") {
			return m.name + m.brief
		}
		call := m.name + "(" + strings.Join(convert(m.params, func(p param) string { return p.name }), ", ") + ")"
		return strings.TrimSpace(call + " " + m.brief)
	}), "; ")
}
