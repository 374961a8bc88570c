package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/nearest"
	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	noSleep   = "there are no fixed sleeps, so wait for what should happen: await expect(locator).toBeVisible(), locator.waitFor() or expect.poll(…)"
	noScripts = "step code does not run inside the page, so use a locator to act (click, fill) or read (textContent, getAttribute)"
	noMachine = "step code has no access to the machine or the network"
	noSetUp   = "it outlives the step, so do it from Go: Mock, SetClock, a setting or Page()"
)

// alternatives gives the nearest supported form of what Playwright, Node or a
// browser has and the step language has not. Keys are names with spaces
// between, each alone or after its object.
var alternatives = byName(map[string]string{
	"waitForTimeout pause setTimeout setInterval setImmediate requestAnimationFrame sleep": noSleep,

	"evaluate evaluateAll evaluateHandle $eval $$eval document window localStorage sessionStorage navigator": noScripts,

	"require process fetch XMLHttpRequest request __dirname fs path saveAs createReadStream download.delete": noMachine,

	"route unroute routeFromHAR routeWebSocket addInitScript addScriptTag addStyleTag exposeFunction exposeBinding " +
		"addLocatorHandler setExtraHTTPHeaders emulateMedia clock": noSetUp,

	"eval Function globalThis global":               "code cannot be made or looked up at run time, so write it out",
	"page expect ui params secrets":                 "take it from the step's argument, step({ page, expect, ui, params, secrets }), and pass it to helpers",
	"setContent":                                    "it fakes the page, so use page.goto(path)",
	"dispatchEvent":                                 "it fakes input, so use click, fill, press or hover",
	"context browser":                               "for a new tab use page.waitForEvent('popup')",
	"location":                                      "use page.url()",
	"$ $$ elementHandle elementHandles element":     "use page.locator(selector)",
	"waitForSelector":                               "use page.locator(selector).waitFor()",
	"waitForNavigation":                             "use page.waitForURL(url)",
	"waitForFunction":                               "use expect.poll(() => …) or expect(async () => { … }).toPass()",
	"waitForRequest":                                "use page.waitForResponse(url), and its request()",
	"body postDataBuffer":                           "use response.text() or request.postData()",
	"allHeaders headersArray":                       "use headers()",
	"on addListener prependListener":                "use page.once('dialog', listener) or page.waitForEvent(event)",
	"frame frames mainFrame":                        "use page.frameLocator(selector)",
	"setDefaultTimeout setDefaultNavigationTimeout": "give the call a { timeout }",
	"expect.configure":                              "give the matcher a { timeout }",
	"expect.soft":                                   "use expect(…)",
	"locator.type":                                  "use fill(text) or pressSequentially(text)",
	"page.type":                                     "use page.locator(selector).fill(text)",
	"tap touchscreen":                               "use locator.click()",
	"dragAndDrop drop":                              "use locator.dragTo(target)",
	"selectText":                                    "use press('ControlOrMeta+a')",
	"innerHTML content":                             "use locator.innerText() or locator.textContent()",
	"isEditable":                                    "use expect(locator).toBeEditable()",
	"locator.visible":                               "use filter({ visible: true })",
	"locator.within":                                "use outer.locator(inner)",
	"locator.length":                                "use await locator.count()",
	"toHaveId":                                      "use toHaveAttribute('id', value)",
	"toHaveRole":                                    "find the element with getByRole(role)",
	"toHaveJSProperty":                              "use toHaveAttribute, toHaveValue or toBeChecked",
	"toHaveAccessibleDescription":                   "use getByRole(role, { description })",
	"Buffer":                                        "uploads come from under upload_root only, so give the path of a file there",
	"URLPattern":                                    "use a glob, a regular expression or a function of the URL",
	"Intl":                                          "use toFixed and replace",

	"screenshot toMatchSnapshot":                                    "use expect(page).toHaveScreenshot()",
	"ariaSnapshot toMatchAriaSnapshot toHaveAccessibleErrorMessage": "check the text with toHaveText or toContainText",
})

func byName(rows map[string]string) map[string]string {
	all := map[string]string{}
	for names, advice := range rows {
		for name := range strings.FieldsSeq(names) {
			all[name] = advice
		}
	}
	return all
}

// unknownMember is the error for a name that o does not have.
func unknownMember(o object, name string) *CodeError {
	if o == secretObject {
		return misusedSecret()
	}
	full := string(o) + "." + clip.Bytes(strings.Map(printable, name), 60)
	if o == stepObject {
		full = op.Quote(clip.Bytes(name, 60)) + " in " + string(o)
	}
	known := append(slices.Sorted(maps.Keys(properties[o])), namesOf(methods[o])...)
	advice, listed := alternatives[string(o)+"."+name]
	if !listed {
		advice, listed = alternatives[name]
	}
	switch m := lookup(locatorObject, name); {
	case listed:
	case o == pageObject && m != nil:
		advice = "use page.locator(selector)." + m.signature()
	case o == locatorObject && lookup(checksObject, name) != nil:
		advice = "use expect(locator)." + lookup(checksObject, name).signature()
	case meant(name, known) != "":
		advice = "did you mean " + meant(name, known) + "?"
	default:
		advice = "it has " + strings.Join(known, ", ")
	}
	return wrongf("%s is not in the step language; %s", full, advice)
}

// unknownGlobal is the error for a name that is neither declared nor built in.
func unknownGlobal(name string, declared []string) *CodeError {
	if advice, ok := alternatives[name]; ok {
		return wrongf("%s is not defined; %s", name, advice)
	}
	if near := meant(name, slices.Concat(declared, globals)); near != "" {
		return wrongf("%s is not defined; did you mean %s?", name, near)
	}
	return wrongf("%s is not defined", name)
}

// unknownValue is the error for a param or secret that the sentence does not name.
func unknownValue(o object, name string, known map[string]string) *CodeError {
	has := cmp.Or(strings.Join(slices.Sorted(maps.Keys(known)), ", "), "none")
	return wrongf("%s.%s is not named in the sentence, whose %[1]s are: %[3]s", o, clip.Bytes(strings.Map(printable, name), 60), has)
}

// meant returns the known name that name is most likely a slip for, or "".
func meant(name string, known []string) string {
	near, _ := nearest.Typo(name, known)
	return near
}
