package sentence

import (
	"slices"
	"strings"
)

// form is a named pattern (see [node]).
type form struct {
	name    string
	pattern []node
	check   bool // an assertion
}

const (
	click = `(click|tap|press|hit|push|toggle|(continue|proceed|finish|submit|save) by (clicking|tapping|pressing)) [on]`
	enter = `(type|type in|enter|input|write|put|fill|fill in|insert|paste|key in)`
	into  = `(into|in|in to|to|on|for|as|inside|at)`
	pick  = `(select|choose|pick)`
	then  = `([,] and [then]|[,] then|,)`
	tab   = `(popup|pop-up|popup window|tab|window)`
	asked = `[the|a] [browser|native] (dialog|confirm|confirmation|alert|prompt|question|confirm dialog|confirmation dialog)`

	within    = `[(in|inside|within|under) <scope>]`
	thenPress = `[` + then + ` (press|hit) [the] <key> [key]]`

	not = `(not: not|never)`
	is  = `((is|are|should be|must be|will be|becomes|stays|remains) [now|still]|(is|are) (not: not|no longer)|(should|must) ` + not + ` be|(not: isn't|aren't|shouldn't be))`
	// does matches the auxiliaries before a verb, so the patterns list both "shows" and "show".
	does     = `[should|must|will|now|still|(does|do|should|must) ` + not + `|(not: doesn't|don't|shouldn't|no longer)]`
	shows    = `(shows|show|displays|display|(says|say|states|warns|reports) [that]|asks|ask|reads|read|lists|list|has|have|holds|hold|counts|offers|(part: contains|contain|includes|include|mentions|mention))`
	contains = `(part: contains|contain|includes|include|has|have)`
	equals   = `(` + is + ` [exactly|equal to]|` + does + ` (equals|equal))`
	compares = `(` + equals + `|` + does + ` (` + contains + `|(start: starts|start|begins|begin) with|(end: ends|end) with))`
	see      = `[i|we|you|[the] user] [can|(not: cannot|can't)|` + does + `] (see|sees|(am|is|are) (asked|told|shown))`
	shown    = `(visible|shown|displayed|present|there|showing|listed|left|remaining|available|found)`
	amount   = `[exactly|only|(bound: at least|at most|more than|fewer than|less than)] <number>`
	// placed matches "is in", "appears under", "is gone from" and similar words.
	placed  = `(` + is + ` ([listed|shown] (in|inside|among|on|(under: under))|(gone: (gone|missing|absent|removed|deleted) from))|(appears|appear|shows up|show up) (in|among|on|(under: under))|[has|have] (gone: disappears|disappear|disappeared|been removed|been deleted) from)`
	onPage  = `[anywhere] [on [the|this] (page|screen)]`
	exceeds = `(bound: at least|at most|more than|greater than|higher than|larger than|bigger than|over|above|less than|fewer than|lower than|smaller than|under|below|` +
		`no more than|no less than|before|after|earlier than|later than)`
	rising    = `(rising: ascending|increasing|asc|alphabetically|alphabetical|a-z|a to z|(low|lowest) to (high|highest)|(lowest|smallest|oldest|earliest|cheapest) first|oldest to newest|chronological|chronologically)`
	falling   = `(falling: descending|decreasing|desc|reverse alphabetical|z-a|z to a|(high|highest) to (low|lowest)|(highest|largest|newest|latest|most expensive) first|newest to oldest)`
	way       = `[,] [in|from] (` + rising + `|` + falling + `) [order]`
	remark    = `(remark: [validation|error] (error|message)|hint|warning|help text)`
	beneath   = `(for|of|on|under|below|beneath|beside|next to)`
	someone   = `(i am|i'm|we are|[the] (user|browser) is|(i|we|[the] user) should be|(i|we) land|[the] user lands) [still|now|back|(not: not|no longer)]`
	arrived   = someone + ` (on|at|(redirected|taken|sent|returned) to)`
	downloads = `(download: download|wait for|expect|get) [the|a] (download|file) [of|named|called] <file>|(download: download) <file>|` +
		sure + ` [that] ([the file] <file> (download: is downloaded|downloads)|the (download: download|downloaded file|file) [name] (` + compares + `|` + is + ` (named|called)) <file>)`
	requests = `[<method>] [api|network|http] (request|requests|call|calls)`
	someOf   = `(a|an|the|any|(none: no)|` + amount + `)`
	was      = `((was|were|is|are|has been|have been)|(was|were|is|are) ` + not + `|(has|have) ` + not + ` been|(not: wasn't|weren't))`
	toURL    = `(to|for) <url>`
	faults   = `((script: javascript|js|script|uncaught|unhandled|page) (error|errors|exception|exceptions)|console (level: error|errors|warning|warnings)|` +
		`(level: error|errors|warning|warnings) in the [browser] console)`
	sure = `(check|verify|assert|ensure|expect|confirm|make sure)`
)

var actions = []form{
	action("open", `(open|visit|load|go to|goto|navigate to|browse to|go back to|return to) ([the] [page|url] [at] <url> [page]|[the] (home: home page|homepage|start page|app|site))`),
	action("history", `[go|navigate] ((back: back)|(forward: forward|forwards)) [a page|one page|to the (previous|next) page]|(reload|refresh) [[the|this] page]`),
	action("close", `close [the|this] [current|new] `+tab),
	action("resize", `(resize [[the] (window|browser [window]|viewport|screen|page)]|(set|change) [the] (window|browser [window]|viewport) [size]) to <size> [px|pixels]`),
	action("press", `(press|hit|push) [the] <key> [(named: key)] [(in|on|inside) <target>]`),
	action("click", `(`+click+`|(double: double-click|double click|doubleclick|double-tap|double tap) [on]|(right: right-click|right click) [on]) <target> [`+then+` (`+
		`(accept: accept|confirm|ok) [it|`+asked+`]|(dismiss: dismiss|cancel|decline|reject) [it|`+asked+`]|answer [`+asked+` with] <reply>|`+
		`(popup: switch to|go to|move to|follow) [the|its] [new] `+tab+` [that opens|it opens]|(download: wait for the download)|`+downloads+`)]`),
	action("download", `(download: download) [the file] <file> (with|from|via|using|by clicking [on]) <target>`),
	action("turn to", `(go to|navigate to|open|click [on]|switch to) page <number> `+within),
	action("follow", `(open|visit|(go|navigate|switch|move) [back|on|over] to|go into|return to) <target> [page]|(link: follow) <target>`),
	action("expand", `(expand|(off: collapse)) <target>`),
	action("hover", `(hover [over|on]|mouse over|mouseover|point at|move [the] (mouse|pointer|cursor) (over|to|onto)) <target>`),
	action("focus", `focus [on] <target>`),
	action("scroll", `scroll [down|up] to <target>|scroll <target> into view|scroll [[down|up] (in|through)] <other> [down|up] to <target>`),
	action("drag", `drag [and drop] <target> (to|onto|into|on|over|and drop it (on|onto|in|into)|(below: below|under|after)|(above: above|before)) <other>`),
	action("type", `(`+enter+` <value> `+into+` <target>|(fill [in|out]|populate|complete) <target> [in] with <value> `+within+`|(set|change|update|switch|adjust|increase|decrease|raise|lower|reduce) <target> to <value> `+within+`|(replace|overwrite) [the (text|value|contents) (of|in)] <target> [text] with <value> `+within+`|(move|slide) <target> to <value>|drag <target> slider to <value>)`+thenPress),
	action("type here", `(in|into) <target> [,] `+enter+` <value>`+thenPress),
	action("log in", `(log in|login|log on|sign in|signin) (as|with|using) [[the] (user|username|user name|email|e-mail|login)] <value> [,] `+
		`((with|and|using) [the] password|with|and|password|/) <password>`),
	action("log out", `log out|logout|sign out|log off`),
	action("search", `search [[in] <target>] for <value> `+within+` [`+then+` (press|hit) [the] (enter|return) [key]]`),
	action("clear", `(clear [out]|empty|erase) <target>`),
	action("select", pick+` <values> [option] (from|in|on|for|as|under) <target>|(in|from|for|under) <target> [,] `+pick+` <values>`),
	action("sort", `(sort|order) [<target>] by <name> [`+way+`]`),
	action("filter", `filter by <name>`),
	action("move", `(add <names> to|put <names> (in|into)|(off: remove|delete) (<names>|[the] <names> (chip|tag|pill|token)) from) <other>`),
	action("dismiss", `(close|dismiss) <target> [(with|using|via) (the|its) (x|×|cross|close) [button|icon]]`),
	action("menu", `(`+pick+`|click [on]|open|go to|navigate to) [the] [menu] <menu> [(from|in) the menu]`),
	action("choose", pick+` <target>`),
	action("check", `(check|tick|enable|turn on|switch on|(off: uncheck|untick|un-check|deselect|unselect|disable|turn off|switch off)) <target>|(turn|switch) <target> (on|(off: off))`),
	action("upload", `(upload|attach) <values> [(to|into|in|as|for|via|with|using|through) <target>]`),
	action("submit", `submit [<target>]`),
	action("confirm", `(confirm|cancel) [<what>] (with|using|via|by (clicking|tapping|pressing|choosing) [on]) <target>|(confirm|answer) <target>`),
	action("by means of", `(`+strings.ReplaceAll(purposes, " ", "|")+`) [<purpose>] (by (clicking|tapping|pressing) [on] <target>|(with|using|via|through) <control>)`),
	action("apply", `(verb: edit|view|delete|remove|duplicate|archive|restore|approve|reject|publish|unpublish|activate|deactivate|`+
		`start|stop|pause|resume|restart|run|rerun|retry|cancel|resend|revoke|refund|share|pin|unpin|star|unstar|follow) <target>`),
	action("command", `(verb: save|create|add|apply|send|post|publish|update|cancel|discard|reset|clear|delete|remove|export|import|refresh|run|preview|edit|continue|`+
		`finish|rename|restore|undo|redo|rescan|pause|resume|mark|show|hide|start|stop) [<what>]`),
	action("read", `(read|capture|save|store|remember|get|copy|note|record|extract|grab) [[the] (value|text) (of|in|from)] <target> (into|as|in|to) <capture> `+within),
}

// Where an assertion fits several forms, the first that finds its subject is taken.
var assertions = []form{
	assertion("request", someOf+` `+requests+` (`+was+` (sent|made) `+toURL+`|`+toURL+` `+was+` (sent|made)|[`+toURL+`] `+
		`([has|have] (failed: failed)|(not: did not|didn't) (failed: fail)|(succeeded: succeeded)|(returned|got|answered) [with] [status] <status>))|`+
		`[the] (page|app|browser) (sent|sends|made|(not: did not|didn't) (send|make)) `+someOf+` `+requests+` `+toURL+`|`+
		`there (`+is+`|`+was+`) `+someOf+` ((failed: failed) `+requests+` [`+toURL+`]|`+requests+` `+toURL+`)`),
	assertion("console", `(there (`+is+`|`+was+`)|[the] page `+does+` (has|have|throws|throw|threw|logs|log|logged)) [a|an|any|(none: no)] `+faults+` [[saying|with|containing] <text>] `+onPage+`|`+
		`(a|an|(none: no)) `+faults+` (occurred|happened|`+was+` (thrown|logged|raised|reported))|`+
		`[the] [browser] console `+does+` `+shows+` ([a|an|the|any|(none: no)] (level: error|errors|warning|warnings) [<text>]|<text>)`),
	assertion("looks", `<target> [should|must|still] (looks|look) [exactly|just] (unchanged|the same [as before]|as before) [[,] (apart from|aside from|except [for]|ignoring|leaving out) <spared>]`),
	assertion("url", `[the] ([page|current|page's] url|(page|page's|browser) (address|location)|[page|current|url] (path: path)) `+compares+` <text>|`+arrived+` [the] <url> [page]`),
	assertion("page", arrived+` [the] <name> (page|screen)|[the] <name> (page|screen) (`+is+` (shown|displayed|open|visible|loaded)|opens|loads|appears)`),
	assertion("title", `[the] ((page|page's|document|tab|window) title|(bare: title)) `+compares+` <text>|[the] page (has|should have) [the|a] title [of] <text>|[the] page is titled <text>`),
	assertion("heading", `[the] [page|page's|main] (heading|headline) `+within+` (`+equals+`|`+does+` (says|say|reads|read|(words: shows|show|displays|display)|`+contains+`)) <text>|`+
		`([the] (title|heading) (of|in) <scope>|<scope> (title|heading)) (`+equals+`|`+does+` (says|reads|`+contains+`)) <text>|<scope> (`+is+` (titled|headed|entitled)|`+does+` (has|have) the (title|heading)) <text>`),
	assertion("field error", `<target> `+does+` `+shows+` [a|an|the|any|(none: no)] (`+remark+` [[saying|that says] <text>]|(remark: errors))|`+
		`([the] `+remark+` `+beneath+` <target>|<target> `+remark+`) (`+is+`|`+does+` `+shows+`) <text>|`+
		`(there `+is+` (a|an|any|(none: no)) `+remark+`|(a|an|the|(none: no)) `+remark+` [<text>] (`+is+` `+shown+`|appears)|`+see+` [a|an|the] `+remark+` [<text>]) `+beneath+` <target>|`+
		`<text> (`+is+` `+shown+`|appears) (under|below|beneath) <target>`),
	assertion("link", `(there `+is+`|`+see+`|<scope> `+does+` `+shows+`) (a|any|(none: no)) link to <url> `+within+`|<target> `+does+` (links|link|leads|lead|points|point) to <url>`),
	assertion("sum", `([the] (sum|total) of <other> `+is+`|<other> `+does+` ((adds|add|sums|sum) up to|sums to|totals|total)) [`+exceeds+`] <limit>|<target> `+equals+` the sum of <other>`),
	assertion("options", `<target> `+does+` (`+shows+`|offers|offer) ([the|an] (option|options) <values>|<number> (option|options))|<values> `+is+` (an option|options) (in|of) <target>`),
	assertion("sorted", `<target> `+is+` ((sorted|ordered) ([by <name>] [`+way+`]|`+way+` by <name>)|[listed|shown] `+way+` [by <name>])`),
	assertion("order", `<first> (`+is+` [listed|shown|displayed]|`+does+` (comes|come|appears|appear)) (before|(upright: above)|(later: after|(upright: below))) <second> `+within),
	assertion("list", `<target> ((`+equals+`|`+does+` (reads|read|`+shows+` exactly)) <several> [[,] in [this|that] order]|`+does+` `+shows+` <several> [,] (loose: in) [this|that] order)`),
	assertion("every", `(every|each|all [of] [the]) <things> [(in|of) <scope>] (`+does+` `+shows+` (<text>|[a|an|the] <name> [of] <figure>)|`+is+` <state>|(whole: `+equals+`) <text>)|`+
		`<target> ((only `+shows+`)|`+does+` `+shows+` only) <text>`),
	assertion("count", `(there `+is+`|`+see+`|<target> `+does+` `+shows+`) `+amount+` <things> `+onPage+within+`|`+amount+` <things> (`+is+` `+shown+onPage+within+`|remain `+within+`|(is|are) (on [the|this] page|in <scope>))`),
	assertion("only", `only <several> (`+is+` `+shown+`|remain) `+within+`|only <text> (`+is+` `+shown+`|remains) `+within+`|<text> `+is+` the only <things> [`+shown+`] `+within+`|`+
		`the only <things> [`+shown+`] `+within+` `+is+` <text>`),
	assertion("position", `<text> `+is+` [listed|shown] ([in] <target>|(edge: first|last|at the top|at the bottom) [(in|of|on) <scope>])`),
	assertion("comparison", `[[the] (value|number|amount) (of|in)] <target> (`+is+`|`+does+` (shows|show|(cost: costs|cost))) (`+exceeds+` <limit>|between <limit> and <upper>) `+within),
	assertion("value", `<target> `+does+` (has|have|holds|hold) [the|a] value [of] <value> `+within+`|[the] value (of|in) <target> `+equals+` <value>|<target> (value `+equals+`|`+is+` (set to|(filled [in]|prefilled|pre-filled|populated|prepopulated) with)) <value>|<target> `+is+` (prefilled|pre-filled|filled in|populated)|<value> `+is+` (selected|chosen) (in|from|for|under|as) <target>|<target> has <value> selected|the (selected|chosen) <target> `+is+` <value>|<value> `+is+` the (selected|chosen) <target>`),
	assertion("text", `(<target> `+does+` `+shows+`|`+see+`) <texts> `+onPage+within+`|<quotes> (`+is+` (`+shown+`|(gone: gone|hidden|absent))|`+does+` (appears|appear|shows up|show up|(gone: disappears|disappear))) `+onPage+` [(in|inside|within|on|among|(under: under|below|beneath)) <target>]|<quotes> `+placed+` <target>`),
	assertion("cell", `<target> `+does+` `+shows+` ((a|an|the) <name> of <value>|[a|an|the] <name> (<figure>|<word>)|<value> (in|under) [the] <name> column|<value> (as|for) [its|the] <name>)|`+
		`<other> `+does+` `+shows+` <value> (next to|beside) <name>`),
	assertion("state", `<target> (`+is+` <state>|`+does+` (state: appears|appear|disappears|disappear|exists|exist|has focus|have focus|has the focus|opens|closes|has disappeared|have disappeared|has closed|has been emptied|has been cleared)|(can|(not: cannot|can't|can no longer)) be (state: clicked|pressed|edited)) `+onPage+within+
		`|[the] (state: focused|invalid) (field|input|control|element) `+is+` <target>|[the] (focus: focus|cursor) `+is+` (on|in) <target>`),
	assertion("labelled", `<target> `+is+` ((labelled|labeled|marked|tagged|flagged) [as [a|an]|with] <texts>|in the <texts> (state|status))`),
	assertion("presence", `(there `+is+`|`+see+`|<other> `+does+` `+shows+`) (a|an|the|any|(none: no)) <target> `+onPage+`|(none: no) <target> (`+is+` `+shown+`|appears) `+onPage+within),
	assertion("within", `<target> `+placed+` <scope>`),
	assertion("equality", `<target> (`+equals+`|`+does+` ((has|have) the exact text|(cost: costs|cost))) <text> `+within),
}

// waits are the assertions that a step may make: "wait until ...".
var waits = []form{
	{"wait", compile(`wait for (<quotes>|<target>) [to (state: appear|disappear)|to be <state>]`), true},
}

// conditions are what may follow the "if" of a step that applies only then.
var conditions = []form{
	{"if", compile(`<target> (` + is + ` (` + shown + `|open)|` + does + ` (appears|appear|exists|shows up)) ` + onPage + `|there ` + is + ` (one|(a|an|(not: no)) <target>)|(the page ` + does + ` ` + shows + `|` + see + `) <target>|` + shown + `|it's (` + shown + `|open)`), true},
}

var (
	actionOpening    = compile(`[given|when|and|but|then|now] [please] [i|we|[the] user] [(try|attempt) to]`)
	assertionOpening = compile(`[given|and|but|then] [` + sure + ` [that]]`)
	waitOpening      = compile(`[and|then] (wait (until|till)|` + sure + ` that|verify|assert|ensure|make sure)`)
)

// inputs are the forms, other than a click, after which the browser may ask something.
var inputs = []string{"press", "type", "type here", "select", "choose", "check", "upload"}

func action(name string, pattern string) form {
	if slices.Contains(inputs, name) {
		pattern = `(` + pattern + `) [` + then + ` ((accept: accept) ` + asked + `|(dismiss: dismiss) ` + asked + `|answer [` + asked + ` with] <reply>)]`
	}
	if strings.Contains(pattern, "<target>") {
		pattern = `[(in|inside|within|on|under|for) <scope> [,]] (` + pattern + `)`
	}
	return form{name: name, pattern: compile(pattern)}
}

func assertion(name string, pattern string) form {
	f := action(name, pattern)
	f.check = true
	return f
}

// Forms returns the name of every form.
func Forms() []string {
	var names []string
	for _, f := range slices.Concat(actions, waits, assertions) {
		names = append(names, f.name)
	}
	return names
}
