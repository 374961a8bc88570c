package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// object is a type of the API, named as messages name it.
type object string

const (
	stepObject       object = "the step's argument"
	pageObject       object = "page"
	locatorObject    object = "locator"
	frameObject      object = "frameLocator"
	keyboardObject   object = "keyboard"
	mouseObject      object = "mouse"
	dialogObject     object = "dialog"
	downloadObject   object = "download"
	chooserObject    object = "filechooser"
	responseObject   object = "response"
	requestObject    object = "request"
	messageObject    object = "consoleMessage"
	expectObject     object = "expect"
	inverseObject    object = "expect.not"
	checksObject     object = "expect(…)"
	asymmetricObject object = "an asymmetric matcher"
	paramsObject     object = "params"
	secretsObject    object = "secrets"
	secretObject     object = "a secret"
	urlObject        object = "url"
	queryObject      object = "searchParams"
	signalObject     object = "signal"
	patternObject    object = "the result of ui.text or ui.words"
	uiObject         object = "ui"
	// plainValue is a string, number or other data that is surely none of the above.
	plainValue object = "a value"
)

// method is one row of the step language. A new method is a row in one of the lists that [methods]
// joins, and the code in package browser that carries it out.
type method struct {
	name string
	// class is empty for a method that sends nothing to the page.
	class op.Class
	// means is what the gate goes by. A method without it, or without a column of it, is never sent to the page.
	means meaning
	// sentAs is filled in for each row. It is the name of its operation: "keyboard.press".
	sentAs string
	// brief describes to a model a method that Playwright lacks, if the signature is not enough. A brief that begins with "(" also
	// replaces the list of parameters.
	brief   string
	params  []param
	options string // their names, with spaces between
	// gives is the result, or what it resolves to.
	gives object
	// each is what the result is a list of.
	each object
	// promises marks a method with no class that answers with a promise all the same.
	promises bool
	// do carries out a call. Without it, the call is sent to the driver as it stands.
	do func(*call) goja.Value
	// subject is what a matcher of the page needs in expect(…).
	subject object
	// orPage marks a matcher of a locator that takes the page too.
	orPage bool
	// holds decides a value matcher.
	holds func(r *run, got goja.Value, want []goja.Value) (bool, misuse)
}

// Options that many methods share.
const (
	waits     = "signal timeout"
	acts      = "noWaitAfter " + waits
	points    = "position scroll trial " + acts
	navigates = "waitUntil " + waits
	filters   = "has hasNot hasNotText hasText"
)

// methods has each object's methods, in the order of the reference page.
var methods map[object][]*method

// properties has each object's properties, and what they hold.
var properties = map[object]map[string]object{
	stepObject:   {"page": pageObject, "expect": expectObject, "ui": uiObject, "params": paramsObject, "secrets": secretsObject},
	pageObject:   {"keyboard": keyboardObject, "mouse": mouseObject},
	expectObject: {"not": inverseObject},
	checksObject: {"not": checksObject, "resolves": checksObject, "rejects": checksObject},
	signalObject: {"aborted": plainValue},
	queryObject:  {"size": plainValue},
	urlObject: {
		"href": plainValue, "origin": plainValue, "protocol": plainValue, "host": plainValue, "hostname": plainValue,
		"port": plainValue, "pathname": plainValue, "search": plainValue, "hash": plainValue, "searchParams": queryObject,
	},
}

// The rows name functions that look rows up, so a plain initializer would be a cycle.
func init() {
	methods = map[object][]*method{
		pageObject:     slices.Concat(pageMethods(), activityMethods(), finders()),
		locatorObject:  slices.Concat(finders(), narrowers(), actions(), readers()),
		frameObject:    slices.Concat(finders(), frameMethods()),
		keyboardObject: keyboardMethods(),
		mouseObject:    mouseMethods(),
		dialogObject:   dialogMethods(),
		downloadObject: downloadMethods(),
		chooserObject:  chooserMethods(),
		responseObject: responseMethods(),
		requestObject:  requestMethods(),
		messageObject:  messageMethods(),
		queryObject:    queryMethods(),
		expectObject:   append(asymmetricMatchers(), &method{name: "poll", params: []param{{"function", aFunction}, {"message?", aString}}, options: "intervals message timeout", gives: checksObject, do: (*call).poll}),
		uiObject:       slices.Concat(seeingWords(), actingWords()),
		inverseObject:  asymmetricMatchers(),
		checksObject:   slices.Concat(pageMatchers(), seeingMatchers(), valueMatchers()),
	}
	for o, rows := range methods {
		for _, m := range rows {
			m.define(o)
		}
	}
}

func (m *method) briefly(brief string) *method {
	m.brief = brief
	return m
}

func lookup(o object, name string) *method {
	if i := slices.IndexFunc(methods[o], func(m *method) bool { return m.name == name }); i >= 0 {
		return methods[o][i]
	}
	return nil
}

func namesOf(rows []*method) []string { return convert(rows, func(m *method) string { return m.name }) }

var events = map[string]object{"popup": pageObject, "download": downloadObject, "filechooser": chooserObject}

func pageMethods() []*method {
	return []*method{
		{name: "goto", class: op.Navigation, means: navigation, params: []param{{"url", aString}}, options: "referer " + navigates, gives: responseObject, do: (*call).goTo},
		{name: "reload", class: op.Navigation, means: navigation, options: navigates, gives: responseObject},
		{name: "goBack", class: op.Navigation, means: navigation, options: navigates, gives: responseObject},
		{name: "goForward", class: op.Navigation, means: navigation, options: navigates, gives: responseObject},
		{name: "url", means: aboutAddress, gives: plainValue, do: (*call).url},
		{name: "title", class: op.Read, means: aboutAddress, gives: plainValue},
		{name: "waitForURL", class: op.Wait, means: aboutAddress, params: []param{{"url", aURL}}, options: navigates, do: (*call).waitForURL},
		{name: "waitForLoadState", class: op.Wait, means: aboutEvent, params: []param{{"state?", oneOf("load", "domcontentloaded", "networkidle")}}, options: waits},
		{name: "waitForEvent", class: op.Wait, means: aboutEvent, params: []param{{"event", oneOf("popup", "download", "filechooser")}, {"predicate?", aFunction}}, options: "predicate " + waits, do: (*call).waitForEvent},
		{name: "once", means: aboutEvent, params: []param{{"event", oneOf("dialog")}, {"listener", aFunction}}, gives: pageObject, do: (*call).once},
		{name: "bringToFront", class: op.Navigation, means: input{op.Arranging, directly, noWord, noOpposite}},
		{name: "setViewportSize", class: op.Navigation, means: input{op.Arranging, directly, noWord, noOpposite}, params: []param{{"size", aSize}}},
		{name: "close", class: op.Navigation, means: input{op.Arranging, directly, noWord, noOpposite}, options: "reason runBeforeUnload"},
	}
}

func finders() []*method {
	byText := func(name string, kind op.PartKind, options string) *method {
		return &method{name: name, params: []param{{"text", aText}}, options: options, gives: locatorObject, do: func(c *call) goja.Value {
			return c.narrow(op.Part{Kind: kind, Text: pattern(c.args[0]), Exact: c.options["exact"] == true})
		}}
	}
	return []*method{
		{name: "getByRole", params: []param{{"role", aString}}, options: "name exact level checked description disabled expanded includeHidden pressed selected", gives: locatorObject, do: (*call).getByRole},
		byText("getByText", op.ByText, "exact"),
		byText("getByLabel", op.ByLabel, "exact"),
		byText("getByPlaceholder", op.ByPlaceholder, "exact"),
		byText("getByAltText", op.ByAltText, "exact"),
		byText("getByTitle", op.ByTitle, "exact"),
		byText("getByTestId", op.ByTestID, ""),
		{name: "locator", params: []param{{"selector", either("a selector or a locator", aString, aLocator)}}, options: filters, gives: locatorObject, do: (*call).locator},
		{name: "frameLocator", params: []param{{"selector", aString}}, gives: frameObject, do: func(c *call) goja.Value {
			return c.narrow(op.Part{Kind: op.BySelector, Value: c.args[0].(string)}, op.Part{Kind: op.Frame})
		}},
	}
}

func pickers(gives object) []*method {
	return []*method{
		{name: "first", gives: gives, do: func(c *call) goja.Value { return c.nth(0) }},
		{name: "last", gives: gives, do: func(c *call) goja.Value { return c.nth(-1) }},
		{name: "nth", params: []param{{"index", anInteger}}, gives: gives, do: func(c *call) goja.Value { return c.nth(int(c.args[0].(float64))) }},
	}
}

func narrowers() []*method {
	combine := func(kind op.PartKind) *method {
		return &method{name: string(kind), params: []param{{"locator", aLocator}}, gives: locatorObject, do: func(c *call) goja.Value {
			return c.narrow(op.Part{Kind: kind, Other: c.inner(c.args[0])})
		}}
	}
	return append(pickers(locatorObject),
		&method{name: "filter", options: filters + " visible", gives: locatorObject, do: func(c *call) goja.Value { return c.narrow(c.filter()...) }},
		combine(op.And),
		combine(op.Or),
		&method{name: "all", class: op.Read, each: locatorObject, do: (*call).all},
		&method{name: "contentFrame", gives: frameObject, do: func(c *call) goja.Value { return c.narrow(op.Part{Kind: op.Frame}) }},
	)
}

func frameMethods() []*method {
	return append(pickers(frameObject), &method{name: "owner", gives: locatorObject, do: (*call).owner})
}

func actions() []*method {
	return []*method{
		{name: "click", class: op.Input, means: input{op.Pressing, byPointer, noWord, noOpposite}, options: "button clickCount delay modifiers steps " + points},
		{name: "dblclick", class: op.Input, means: input{op.Pressing, byPointer, noWord, noOpposite}, options: "button delay modifiers steps " + points},
		{name: "hover", class: op.Input, means: input{op.Pointing, byPointer, noWord, noOpposite}, options: "modifiers " + points},
		{name: "fill", class: op.Input, means: input{op.Entering, directly, "ui.type", noOpposite}, params: []param{{"text", keystrokes}}, options: acts},
		{name: "clear", class: op.Input, means: input{op.Entering, directly, "ui.type", noOpposite}, options: acts},
		{name: "press", class: op.Input, means: input{op.Keying, directly, noWord, noOpposite}, params: []param{{"key", aString}}, options: "delay " + acts},
		{name: "pressSequentially", class: op.Input, means: input{op.Entering, byKeys, "ui.type", noOpposite}, params: []param{{"text", keystrokes}}, options: "delay " + acts},
		{name: "check", class: op.Input, means: input{op.Ticking, byPointer, "ui.tick", "uncheck"}, options: points},
		{name: "uncheck", class: op.Input, means: input{op.Ticking, byPointer, "ui.tick", "check"}, options: points},
		{name: "setChecked", class: op.Input, means: input{op.Ticking, byPointer, "ui.tick", noOpposite}, params: []param{{"checked", aBoolean}}, options: points},
		{name: "selectOption", class: op.Input, means: input{op.Choosing, directly, "ui.choose", noOpposite}, params: []param{{"values", someChoice}}, options: acts, gives: plainValue},
		{name: "setInputFiles", class: op.Input, means: input{op.Entering, directly, noWord, noOpposite}, params: []param{{"paths", somePaths}}, options: acts, do: (*call).upload},
		{name: "dragTo", class: op.Input, means: input{op.Dragging, byPointer, "ui.drag", noOpposite}, params: []param{{"locator", aLocator}}, options: "scroll sourcePosition steps targetPosition trial " + acts, do: (*call).dragTo},
		{name: "focus", class: op.Input, means: input{op.Pointing, directly, noWord, noOpposite}, options: waits},
		{name: "blur", class: op.Input, means: input{op.Resting, directly, noWord, noOpposite}, options: waits},
		{name: "scrollIntoViewIfNeeded", class: op.Scroll, means: input{op.Arranging, directly, "ui.scrollTo", noOpposite}, options: waits},
		{name: "waitFor", class: op.Wait, means: look{op.Presence, drawn, single, partial, present, passing, noState}, options: "state " + waits},
	}
}

func readers() []*method {
	read := func(name string, means look, options string, params ...param) *method {
		return &method{name: name, class: op.Read, means: means, params: params, options: options, gives: plainValue}
	}
	return []*method{
		read("count", look{op.Count, drawn, several, partial, present, passing, noState}, ""),
		read("textContent", look{op.Text, blind, single, partial, present, passing, noState}, waits),
		read("innerText", look{op.Text, drawn, single, partial, present, passing, noState}, waits),
		read("allTextContents", look{op.Text, blind, several, partial, present, passing, noState}, ""),
		read("allInnerTexts", look{op.Text, drawn, several, partial, present, passing, noState}, ""),
		read("inputValue", look{op.Entry, drawn, single, partial, present, passing, noState}, waits),
		read("getAttribute", look{op.Markup, drawn, single, partial, present, passing, noState}, waits, param{"name", aString}),
		read("boundingBox", look{op.Box, drawn, single, partial, present, passing, noState}, waits),
		read("isVisible", look{op.Presence, drawn, single, partial, present, passing, noState}, "timeout"),
		read("isHidden", look{op.Presence, drawn, single, partial, missing, passing, noState}, "timeout"),
		read("isEnabled", look{op.State, drawn, single, partial, present, passing, "enabled/disabled"}, waits),
		read("isDisabled", look{op.State, drawn, single, partial, present, passing, "disabled/enabled"}, waits),
		read("isChecked", look{op.State, drawn, single, partial, present, passing, "checked/unchecked"}, waits),
	}
}

func keyboardMethods() []*method {
	key, text := []param{{"key", aString}}, []param{{"text", keystrokes}}
	return []*method{
		{name: "press", class: op.Input, means: input{op.Keying, directly, noWord, noOpposite}, params: key, options: "delay"},
		{name: "type", class: op.Input, means: input{op.Entering, byKeys, "ui.type", noOpposite}, params: text, options: "delay"},
		{name: "insertText", class: op.Input, means: input{op.Entering, byKeys, "ui.type", noOpposite}, params: text},
		{name: "down", class: op.Input, means: input{op.Keying, directly, noWord, noOpposite}, params: key},
		{name: "up", class: op.Input, means: input{op.Releasing, directly, noWord, noOpposite}, params: key},
	}
}

func mouseMethods() []*method {
	point := []param{{"x", aNumber}, {"y", aNumber}}
	return []*method{
		{name: "click", class: op.Input, means: input{op.Pressing, directly, noWord, noOpposite}, params: point, options: "button clickCount delay"},
		{name: "dblclick", class: op.Input, means: input{op.Pressing, directly, noWord, noOpposite}, params: point, options: "button delay"},
		{name: "move", class: op.Input, means: input{op.Resting, directly, noWord, noOpposite}, params: point, options: "steps"},
		{name: "down", class: op.Input, means: input{op.Dragging, directly, noWord, noOpposite}, options: "button clickCount"},
		{name: "up", class: op.Input, means: input{op.Releasing, directly, noWord, noOpposite}, options: "button clickCount"},
		{name: "wheel", class: op.Scroll, means: input{op.Arranging, directly, noWord, noOpposite}, params: []param{{"deltaX", aNumber}, {"deltaY", aNumber}}},
	}
}

// getter is a method that answers from what its object already holds.
func getter[T any](name string, get func(T) any) *method {
	return &method{name: name, gives: plainValue, do: func(c *call) goja.Value { return c.fromJSON(get(c.on.value.(T))) }}
}

func pageGetter() *method {
	return &method{name: "page", gives: pageObject, do: func(c *call) goja.Value { return c.page(c.on.tab) }}
}

func dialogMethods() []*method {
	return []*method{
		{name: "accept", class: op.Input, means: input{op.Arranging, directly, noWord, "dismiss"}, params: []param{{"text?", keystrokes}}},
		{name: "dismiss", class: op.Input, means: input{op.Arranging, directly, noWord, "accept"}},
		getter("message", func(d op.Dialog) any { return d.Message }),
		getter("type", func(d op.Dialog) any { return d.Type }),
		getter("defaultValue", func(d op.Dialog) any { return d.DefaultValue }),
		pageGetter(),
	}
}

func downloadMethods() []*method {
	return []*method{
		getter("suggestedFilename", func(d op.Download) any { return d.SuggestedFilename }),
		getter("url", func(d op.Download) any { return d.URL }),
		{name: "failure", class: op.Wait, means: aboutEvent, gives: plainValue},
		{name: "cancel", class: op.Input, means: input{op.Arranging, directly, noWord, noOpposite}},
		pageGetter(),
	}
}

func chooserMethods() []*method {
	return []*method{
		{name: "setFiles", class: op.Input, means: input{op.Entering, directly, noWord, noOpposite}, params: []param{{"paths", somePaths}}, options: acts, do: (*call).upload},
		getter("isMultiple", func(f op.FileChooser) any { return f.Multiple }),
		pageGetter(),
	}
}

func pageMatchers() []*method {
	matcher := func(name string, means look, options string, params ...param) *method {
		return &method{name: name, class: op.Check, means: means, params: params, options: strings.TrimSpace(options + " " + waits), subject: locatorObject}
	}
	name, texts := param{"name", aString}, param{"text", oneOrMany(aText)}
	return append([]*method{
		matcher("toBeVisible", look{op.Presence, drawn, single, partial, present, passing, noState}, "visible"),
		matcher("toBeHidden", look{op.Presence, drawn, single, partial, missing, lasting, noState}, ""),
		matcher("toBeAttached", look{op.Presence, blind, single, partial, present, passing, noState}, "attached"),
		matcher("toBeEnabled", look{op.State, drawn, single, partial, present, passing, "enabled/disabled"}, "enabled"),
		matcher("toBeDisabled", look{op.State, drawn, single, partial, present, passing, "disabled/enabled"}, ""),
		matcher("toBeChecked", look{op.State, drawn, single, partial, present, lasting, "checked/unchecked"}, "checked indeterminate"),
		matcher("toBeEditable", look{op.State, drawn, single, partial, present, passing, "editable/read-only"}, "editable"),
		matcher("toBeEmpty", look{op.State, drawn, single, partial, missing, passing, "empty/filled"}, ""),
		matcher("toBeFocused", look{op.State, drawn, single, partial, present, passing, "focused/unfocused"}, ""),
		matcher("toBeInViewport", look{op.Presence, drawn, single, partial, present, passing, "in the viewport/out of the viewport"}, "ratio"),
		matcher("toHaveText", look{op.Text, blind, single, whole, present, passing, noState}, "ignoreCase useInnerText", texts),
		matcher("toContainText", look{op.Text, blind, single, partial, present, passing, noState}, "ignoreCase useInnerText", texts),
		matcher("toHaveValue", look{op.Entry, drawn, single, whole, present, lasting, noState}, "", param{"value", aValue}),
		matcher("toHaveValues", look{op.Entry, drawn, single, whole, present, lasting, noState}, "", param{"values", listOf(aText)}),
		matcher("toHaveCount", look{op.Count, drawn, several, whole, present, lasting, noState}, "", param{"count", anInteger}),
		matcher("toHaveAttribute", look{op.Markup, drawn, single, partial, present, passing, noState}, "ignoreCase", name, param{"value?", aText}),
		matcher("toHaveClass", look{op.Markup, drawn, single, partial, present, passing, noState}, "", param{"class", oneOrMany(aText)}),
		matcher("toContainClass", look{op.Markup, drawn, single, partial, present, passing, noState}, "", param{"class", oneOrMany(aString)}),
		matcher("toHaveCSS", look{op.Markup, drawn, single, partial, present, passing, noState}, "pseudo", name, param{"value", aText}),
		matcher("toHaveAccessibleName", look{op.Name, drawn, single, partial, present, passing, noState}, "ignoreCase", param{"name", aText}),
		{name: "toHaveURL", class: op.Check, means: aboutAddress, params: []param{{"url", aURL}}, options: "ignoreCase " + waits, subject: pageObject, do: (*call).toHaveURL},
		{name: "toHaveTitle", class: op.Check, means: aboutAddress, params: []param{{"title", aText}}, options: waits, subject: pageObject},
		{
			name: "toHaveScreenshot", class: op.Check, means: look{op.Looks, drawn, single, partial, present, lasting, noState}, params: []param{{"name?", aString}}, options: "fullPage mask maxDiffPixelRatio maxDiffPixels threshold " + waits,
			subject: locatorObject, orPage: true, do: (*call).toHaveScreenshot,
		},
		{name: "toPass", class: op.Check, options: "intervals timeout", do: (*call).toPass},
	}, recordMatchers()...)
}
