package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/renderer"
)

// The limits of a sentence. They bound the number of look-ups.
const (
	maxTokens   = 48
	maxReadings = 64
)

// form is a pattern (see [node]) and the function that writes its code.
type form struct {
	name    string
	pattern []node
	write   func(*look, reading) (answer, error)
	check   bool // an assertion
}

// Words that several patterns share.
const (
	click = `(click|tap|press|hit|push|toggle) [on]`
	enter = `(type|type in|enter|input|write|put|fill|fill in|insert|paste|key in)`
	into  = `(into|in|in to|to|on|for|as|inside|at)`
	pick  = `(select|choose|pick)`
	then  = `([,] and [then]|[,] then|,)`
	tab   = `(popup|pop-up|popup window|tab|window)`
	asked = `[the|a] [browser|native] (dialog|confirm|confirmation|alert|prompt|question|confirm dialog|confirmation dialog)`

	within    = `[(in|inside|within) <scope>]`
	thenPress = `[` + then + ` (press|hit) [the] <key> [key]]`

	not = `(not: not|never)`
	is  = `((is|are|should be|must be|will be|becomes|stays|remains) [now|still]|(is|are) (not: not|no longer)|(should|must) ` + not + ` be|(not: isn't|aren't|shouldn't be))`
	// does goes before a verb, which may then have either ending.
	does     = `[should|must|will|now|still|(does|do|should|must) ` + not + `|(not: doesn't|don't|shouldn't|no longer)]`
	shows    = `(shows|show|displays|display|says|say|reads|read|lists|list|has|have|(part: contains|contain|includes|include|mentions|mention))`
	contains = `(part: contains|contain|includes|include|has|have)`
	equals   = `(` + is + ` [exactly|equal to]|` + does + ` (equals|equal))`
	compares = `(` + equals + `|` + does + ` (` + contains + `|(start: starts|start|begins|begin) with|(end: ends|end) with))`
	see      = `[i|we|you|[the] user] [can|(not: cannot|can't)|` + does + `] (see|sees)`
	shown    = `(visible|shown|displayed|present|there|showing|listed)`
	amount   = `[exactly|only|(bound: at least|at most|more than|fewer than|less than)] <number>`
	onPage   = `[on [the] (page|screen)]`
	sure     = `(check|verify|assert|ensure|expect|confirm|make sure)`
)

var actions = []form{
	action("open", (*look).open, `(open|visit|load|go to|goto|navigate to|browse to|go back to|return to) ([the] [page|url] [at] <url> [page]|[the] (home: home page|homepage|start page|app|site))`),
	action("history", (*look).history, `[go|navigate] (way: back|forward|forwards) [a page|one page|to the (previous|next) page]|(reload|refresh) [[the|this] page]`),
	action("close", (*look).closeTab, `close [the|this] [current|new] `+tab),
	action("press", (*look).press, `(press|hit|push) [the] <key> [(named: key)] [(in|on|inside) <target>]`),
	action("click", (*look).click, `(`+click+`|(double: double-click|double click|doubleclick|double-tap|double tap) [on]|(right: right-click|right click) [on]) <target> [`+then+` (`+
		`(accept: accept|confirm|ok) [it|`+asked+`]|(dismiss: dismiss|cancel|decline|reject) [it|`+asked+`]|answer [`+asked+` with] <value>|`+
		`(popup: switch to|go to|move to|follow) [the|its] [new] `+tab+` [that opens|it opens]|(download: wait for the download))]`),
	action("follow", (*look).follow, `(open|visit|go to|navigate to|switch to) <target> [page]|follow <target> link`),
	action("expand", (*look).expand, `(expand|(off: collapse)) <target>`),
	action("hover", (*look).hover, `(hover [over|on]|mouse over|mouseover|point at|move [the] (mouse|pointer|cursor) (over|to|onto)) <target>`),
	action("focus", (*look).focus, `focus [on] <target>`),
	action("scroll", (*look).scroll, `scroll [down|up] to <target>|scroll <target> into view`),
	action("drag", (*look).drag, `drag [and drop] <target> (to|onto|into|on|over|and drop it (on|onto|in|into)) <other>`),
	action("type", (*look).fill, `(`+enter+` <value> `+into+` <target>|(fill [in|out]|populate|complete) <target> [in] with <value> `+within+`|(set|change|update) <target> to <value> `+within+`)`+thenPress),
	action("type here", (*look).fill, `(in|into) <target> [,] `+enter+` <value>`+thenPress),
	action("search", (*look).search, `search for <value> [`+then+` (press|hit) [the] (enter|return) [key]]`),
	action("clear", (*look).clear, `(clear [out]|empty|erase) <target>`),
	action("select", (*look).selectFrom, pick+` <values> [option] (from|in|on|for|as|under) <target>|(in|from|for|under) <target> [,] `+pick+` <values>`),
	action("choose", (*look).chooseOne, pick+` <target>`),
	action("check", (*look).setChecked, `(check|tick|enable|turn on|switch on|(off: uncheck|untick|un-check|deselect|unselect|disable|turn off|switch off)) <target>|(turn|switch) <target> (on|(off: off))`),
	action("upload", (*look).upload, `(upload|attach) <values> [(to|into|in|as|for|via|with|using|through) <target>]`),
	action("submit", (*look).submit, `submit <target>`),
	action("read", (*look).capture, `(read|capture|save|store|remember|get|copy|note|record|extract|grab) [[the] (value|text) (of|in|from)] <target> (into|as|in|to) <capture> `+within),
}

// Where an assertion fits several forms, the first that finds its subject is taken.
var assertions = []form{
	assertion("url", (*look).checkURL, `[the] ([page|current|page's] url|(page|page's|browser) (address|location)|[page|current|url] (path: path)) `+compares+` <text>|(i am|we are|[the] (user|browser) is) (on|at) [the] <url> [page]`),
	assertion("title", (*look).checkTitle, `[the] ((page|page's|document|tab|window) title|(bare: title)) `+compares+` <text>|[the] page (has|should have) [the|a] title [of] <text>|[the] page is titled <text>`),
	assertion("heading", (*look).checkHeading, `[the] [page|page's|main] (heading|headline) `+within+` (`+equals+`|`+does+` (says|say|reads|read|(words: shows|show|displays|display)|`+contains+`)) <text>`),
	assertion("count", (*look).checkCount, `(there `+is+`|`+see+`|<target> `+does+` `+shows+`) `+amount+` <things> `+onPage+within+`|`+amount+` <things> `+is+` `+shown+onPage+within),
	assertion("value", (*look).checkValue, `<target> `+does+` (has|have|holds|hold) [the|a] value [of] <value> `+within+`|[the] value (of|in) <target> `+equals+` <value>|<target> (value `+equals+`|`+is+` (set to|filled with)) <value>|<value> `+is+` (selected|chosen) (in|from|for) <target>|<target> has <value> selected`),
	assertion("text", (*look).checkText, `(<target> `+does+` `+shows+`|`+see+`) <texts> `+onPage+within+`|<quotes> (`+is+` (`+shown+`|(gone: gone|hidden|absent))|`+does+` (appears|appear|(gone: disappears|disappear))) `+onPage+` [(in|inside|within|on) <target>]`),
	assertion("state", (*look).checkState, `<target> (`+is+` <state>|`+does+` (state: appears|appear|disappears|disappear|exists|exist|has focus|have focus|has the focus)) `+onPage+within),
	assertion("presence", (*look).checkPresence, `(there `+is+`|`+see+`|<other> `+does+` `+shows+`) (a|an|the|any|(none: no)) <target> `+onPage+`|(none: no) <target> `+is+` `+shown),
	assertion("equality", (*look).checkEqual, `<target> (`+equals+`|`+does+` (has|have) the exact text) <text> `+within),
}

// waits are the assertions that a step may make: "wait until ...".
var waits = []form{
	{"wait", compile(`wait for (<quotes>|<target>) [to (state: appear|disappear)|to be <state>]`), (*look).waitFor, true},
}

var (
	actionOpening    = compile(`[and|then|now] [please] [i|we|[the] user]`)
	assertionOpening = compile(`[and|then] [` + sure + ` [that]]`)
	waitOpening      = compile(`[and|then] (wait (until|till)|` + sure + ` that|verify|assert|ensure|make sure)`)
)

func action(name string, write func(*look, reading) (answer, error), pattern string) form {
	if strings.Contains(pattern, "<target>") {
		pattern = `[(in|inside|within|on|under|for) <scope> [,]] (` + pattern + `)`
	}
	return form{name: name, pattern: compile(pattern), write: write}
}

func assertion(name string, write func(*look, reading) (answer, error), pattern string) form {
	f := action(name, write, pattern)
	f.check = true
	return f
}

// reading is one way to understand a sentence.
type reading struct {
	form *form
	bindings
}

func (r reading) has(name string) bool { return r.bindings[name] != nil }

// target returns what the reading is about, with the scope that stood apart
// from it. It is empty for the whole page.
func (r reading) target() span { return scoped(r.bindings["target"], r.bindings["scope"]) }

func scoped(target, scope span) span {
	switch {
	case isPage(target) && isPage(scope):
		return nil
	case isPage(target):
		return scope
	case isPage(scope):
		return target
	}
	return slices.Concat(target, span{{text: plain("in"), word: "in"}}, scope)
}

// parse returns every reading of a sentence, or an error that wraps ErrUnreadable.
func parse(step renderer.Prepared, assertion bool) ([]reading, error) {
	tokens := tokenize(step)
	if len(tokens) > maxTokens {
		return nil, fmt.Errorf("%w: it has more than %d words outside quotes", ErrUnreadable, maxTokens)
	}
	readings := readingsOf(tokens, assertion)
	switch {
	case len(readings) > maxReadings:
		return nil, fmt.Errorf("%w: it has too many readings; put names and values in quotes", ErrUnreadable)
	case len(readings) == 0:
		return nil, fmt.Errorf("%w: %s", ErrUnreadable, whyUnreadable(tokens, assertion))
	}
	return readings, nil
}

func readingsOf(tokens span, assertion bool) []reading {
	if assertion {
		return read(tokens, assertionOpening, assertions)
	}
	if checks := read(tokens, waitOpening, assertions); len(checks) > 0 {
		return checks
	}
	return append(read(tokens, actionOpening, actions), read(tokens, actionOpening, waits)...)
}

func read(tokens span, opening []node, forms []form) []reading {
	var readings []reading
	for i := range forms {
		seen := map[string]bool{}
		matchAll(slices.Concat(opening, forms[i].pattern), tokens, nil, func(rest span, b bindings) {
			if len(rest) > 0 || len(readings) > maxReadings || !b.valid() {
				return
			}
			if key := fmt.Sprint(b); !seen[key] {
				seen[key] = true
				readings = append(readings, reading{&forms[i], b})
			}
		})
	}
	// The reading that takes the most words as grammar is the likeliest, and so the one that errors speak of.
	slices.SortStableFunc(readings, func(a, b reading) int {
		if a.form != b.form {
			return 0
		}
		return len(a.bindings["target"]) - len(b.bindings["target"])
	})
	return readings
}

func whyUnreadable(tokens span, assertion bool) string {
	whole := tokens.text()
	otherKind := len(readingsOf(tokens, !assertion)) > 0
	switch {
	case otherKind && assertion:
		return "it reads as an action, which belongs in Step, not Expect"
	case otherKind:
		return "it reads as an assertion, which belongs in Expect, not Step"
	case whole.has(renderer.Secret):
		return "a secret can only be typed, by itself, as in: type {{ secrets.password }} into Password"
	case whole.has(renderer.Capture):
		return "a step reads one value, as in: read Order number into {% var order %}"
	case len(tokens) > 0 && tokens[0].is("accept dismiss confirm"):
		return "a browser dialog is answered in the step that opens it, as in: click Delete and accept the dialog"
	case assertion:
		return `it knows forms such as: the page shows "Saved"; the Pay button is disabled; Total is "$5"; there are 3 rows; the URL contains "/cart"`
	}
	return `it knows forms such as: open /login; click Sign in; type "ada" into Username; select "Pear" from Fruit; check Remember me; press Enter`
}
