package script

import (
	"slices"
	"strings"
)

// Sheet returns the step language in brief, for prompts. Models know
// Playwright, so it names what there is and leaves out what it means.
func Sheet() string {
	names := func(rows []*method) string {
		return strings.Join(namesOf(rows), " ")
	}
	matchersOf := func(subject object) string {
		return names(slices.DeleteFunc(pageMatchers(), func(m *method) bool { return m.subject != subject }))
	}
	return strings.Join([]string{
		"Step code is this subset of Playwright's JavaScript API, with Playwright's options and meaning. Nothing else exists.",
		"page: " + names(pageMethods()) + " " + names(activityMethods()) + " keyboard mouse",
		"events: page.waitForEvent('popup' | 'download' | 'filechooser'), page.once('dialog', listener); set either up before the action",
		"finding, on a page, locator or frame: " + names(finders()),
		"locator: " + names(narrowers()),
		"acting: " + names(actions()),
		"reading: " + names(readers()),
		"keyboard: " + names(methods[keyboardObject]),
		"mouse: " + names(methods[mouseObject]),
		"dialog: " + names(methods[dialogObject]),
		"download: " + names(methods[downloadObject]),
		"filechooser: " + names(methods[chooserObject]),
		"request: url method postData postDataJSON failure response; response: status ok url json request; console message: type text",
		"await expect(locator): " + matchersOf(locatorObject),
		"await expect(page): " + matchersOf(pageObject),
		"what a person sees (not Playwright's; prefer these): ui: " + names(methods[uiObject]),
		"await expect(locator), and toShow on the page too: " + names(seeingMatchers()),
		"expect(value), await expect.poll(fn): " + names(valueMatchers()),
		"also: .not, await expect(async () => {}).toPass({ timeout }), new URL()",
		"Left out: evaluate, dispatchEvent, force, setContent, route, waitForTimeout, setTimeout, document, window, fetch, import.",
		"goto takes a path such as '/cart'; never write the app's origin. Uploads take a file's relative path.",
		"params.x is a string. secrets.x is opaque: only give it, whole, to fill, pressSequentially or keyboard.type.",
		"An assertion may not send input or navigate, and any failed expect fails it, even when caught.",
	}, "\n") + "\n"
}

// PageMatchers names the matchers of a page or a locator.
func PageMatchers() []string { return namesOf(slices.Concat(pageMatchers(), seeingMatchers())) }
