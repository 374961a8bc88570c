package sentence

// This file puts a sentence into other words that mean the same, for the forms to read.
// Such words may also be part of a name on the page, so the sentence as it is written comes first.

import (
	"maps"
	"slices"
	"strings"
)

// idiom is a way of saying something (see [node]), and the plainer ways to say it, the likeliest first.
// In those, <name> stands for the words that the slot or the named group took.
type idiom struct {
	pattern []node
	plainer []string
}

func means(pattern string, plainer ...string) idiom { return idiom{compile(pattern), plainer} }

// purposes are verbs that may say why something is done: "click the header to reverse the order".
const purposes = "add apply cancel change check choose clear close collapse confirm continue create delete dismiss download edit expand filter find finish get go " +
	"hide leave list load log make move open pick refresh reload remove rename reset return reveal reverse run save search see select send show sign sort start submit switch turn view"

// effectsOfTyping are what an action may do by itself, so "without clearing it" is no aside.
const effectsOfTyping = "clearing replacing overwriting erasing deleting removing leaving blurring waiting"

var actionIdioms = []idiom{
	means(`(head|jump|get|come|hop) [back|over|on] to <a>`, `go to <a>`),
	means(`(go|move|turn|page) [on|back] to the (a: next|previous) page`, `click <a> page`, `click <a>`),
	means(`(bring up|pull up|open up|look at|drill into|launch|view|show|display|reveal|unfold) <a>`, `open <a>`),
	means(`(flip|use|take|activate) <a>`, `click <a>`),
	means(`(tick|check|cross) off <a>`, `tick <a>`),
	means(`(switch|change) <a> from <b> to <value>|make the <a> <quotes>`, `set <a> to <value> <quotes>`),
	means(`(look (up|for)|find|search) <value>`, `search for <value>`),
	means(`(look (up|for)|find|search [for]) <value> (with|using|via|through) <a>`, `search for <value> in <a>`),
	means(`filter [<things>] (by|for|on|with|to) <value> [only]|(show|list) only <value>`, `filter by <value>`),
	means(`filter [<things>] (by|on) <a> <figure>`, `select <figure> from <a>`),
	means(`filter <things> (by|for|with) <value>`, `type <value> into the filter`),
	means(`(correct|edit|alter|modify|bump|put|turn|set|reset) <a> [up|down|back] (to|at) <value>|give it (a|an|the) <a> [of] <figure>`, `set <a> to <value> <figure>`),
	means(`(c: increase|decrease) the <a> (of|for) <b>`, `click <c> <a> for <b>`),
	means(`(name|call) (it|the <word>) <value>`, `set name to <value>`, `set title to <value>`),
	means(enter+` <value> (under|beside|next to) <a>|(for|as|under) <a> [,] `+enter+` <value>|`+enter+` (a|an|the) <label> [of] <figure>`, `type <value> <figure> into <a> <label>`),
	means(enter+` (a|an|the) <label> <figure> (in|into) <a>`, `type <figure> into <a>`),
	means(enter+` <figure> [there|in it|into it]|(replace|overwrite) (it|that|the text) with <figure>`, `type <figure> into the focused field`),
	means(`(press|hit) <key> (there|in it)`, `press <key>`),
	means(`tab (out|away) [of the field]|leave the field`, `press Tab`),
	means(`(mark|flag) (it|the <word>) as <b>`, `click mark as <b>`, `click mark <b>`),
	means(`(mark|flag) <a> as <b>`, `click mark as <b> for <a>`, `click mark <b> for <a>`),
	means(`confirm [it|that|the (deletion|removal|action)]`, `click Confirm in the dialog`, `click Yes in the dialog`, `click OK in the dialog`),
	means(`(cancel|back) out [of it]`, `click Cancel`),
	means(`(cancel|back) out of <a>`, `click Cancel in <a>`),
	means(`<a> (with|using|via) (the|its) (b: x|×|cross|cog|gear|pencil|bin|trash|tick|plus|arrow|chevron|magnifier) [<c>]`, `<a> with the <b> icon <c>`),
	means(`<a> (in|on|of) [the] <name> column (header|heading)`, `<a> next to the <name> column`),
	means(`<a> in the <name> (filter|filters|facet|box|widget)`, `<a> in the <name> section`, `<a> under <name>`),
	means(`(sort|order) <a> [on] <b> `+way, `sort <a> by <b> <rising> <falling>`),
}

const (
	isNow   = `(is: ` + is + `)`
	hasJust = `[has|have|is|are|was|were|gets|get|got|has been|have been]`
)

var checkIdioms = []idiom{
	means(`<a> (b: `+does+`) (names|name|prints|print|outputs|gives|returns|returned|indicates|confirms|announces|notes|carries|presents|complains|tells (me|us|the user)) [that] <c>`, `<a> <b> shows <c>`),
	means(`<a> (comes to|amounts to|stands at|is at|defaults to|starts at|(changes|switches|drops|rises|updates|has changed|has dropped|has risen) [back] to|(goes|has gone) (back|up|down) to|is back (to|at)|turns) <b>`, `<a> is <b>`),
	means(`<a> `+hasJust+` (goes away|gone away|vanishes|vanish|vanished|dismissed|deleted|removed|hidden away|no longer (offered|around))`, `<a> is gone`),
	means(`<a> `+hasJust+` ((drops|dropped|falls) (off|out of)|(vanishes|vanished|gone) from) <b>`, `<a> is gone from <b>`),
	means(`<a> (comes up|pops up|slides in|turns up|shows up|comes back|reappears|has (appeared|come up|come back|opened)|(is|are) (back|offered))`, `<a> is shown`),
	means(`<a> (has been|have been|was|is) (added|moved) to <b>|<a> `+isNow+` one of <b>`, `<a> is in <b>`),
	means(`<figure> `+isNow+` (shown|listed|given|displayed|named) as the <a>|<a> `+isNow+` given as <figure>`, `<a> <is> <figure>`),
	means(`<a> (is: `+does+`) (has|have) <proper> <word>`, `<a> <is> has the <word> <proper>`),
	means(`(no|none of the) <things> [(in|of) <scope>] `+shows+` <text>`, `there are no <things> with <text> in <scope>`),
	means(`the <name> (amount|value|figure|number|text) <b>`, `<name> <b>`),
	means(`the <name> (box|widget|portlet) <b>`, `the <name> section <b>`),
	means(`<a> (comes|come) (b: first|last) [<c>]`, `<a> is <b> <c>`),
	means(`<a> `+isNow+` ((listed|shown|displayed) as|there with (a|an|the)) <figure> [tag|badge|label]|<a> (is: `+does+`) (has|have) (a|an|the) (<figure> (tag|badge|label)|(tag|badge|label) <figure>)`, `the entry for <a> <not> shows <figure>`),
	means(`<a> `+isNow+` (called|named|labelled|labeled) <figure>`, `<a> <is> <figure>`),
	means(`<a> `+isNow+` <state> (c: for|on|next to|beside) <b>`, `<a> <c> <b> <is> <state>`),
	means(`<a> `+isNow+` <participle> (c: to|with|by|on|in) <b>`, `<participle> <c> for <a> <not> shows <b>`),
	means(`[(in|under) <scope> [,]] the value (for|of) <a> `+isNow+` <b>`, `<a> in <scope> <is> <b>`),
	means(`<a> (has nothing in it|(is|are) left (blank|empty))`, `<a> is empty`),
	means(`<a> (asks|ask|prompts) [me] for (a|an|the) <b>`, `there is a <b> field in <a>`),
	means(`(c: there `+is+` (a|an|no)|<a> has (a|an|no)) (b: field|link|button|tab|option|column) for [a|an|the] <name>`, `<c> <name> <b>`),
	means(`<a> (b: `+shows+`) the <class> (<quotes>|<name>)`, `<a> <b> <quotes> <name>`),
	means(`<number> <things> `+is+` <state>`, `there are <number> <state> <things>`),
	means(`<number> <things> [(in|of) <scope>] `+shows+` <text>`, `there are <number> <things> with <text> in <scope>`),
	means(`<a> (of|for) <b> (is|are) (checked|ticked)`, `there is a tick icon in <a> cell for <b>`),
	means(`(i am|we are) on page <number>`, `page <number> is selected`),
	means(`the (current|selected|active) page `+isNow+` [page] <number>|page <number> `+isNow+` (selected|active|current|highlighted|the current page)`,
		`<number> in the pager <is> selected`),
	means(`<a> (is|are) available`, `<a> is enabled`),
	means(`<a> <word> (cards|rows|items|entries|tiles) [<b>]`, `<a> <word> <b>`),
}

// mostRewordings is how many idioms may be applied to a sentence in a row.
const mostRewordings = 2

// rewording is a sentence in other words. Detours counts how far that has led from what was written.
type rewording struct {
	words   Span
	detours int
}

// rewordings returns s, and then the other ways to say it.
func rewordings(s Span, assertion bool) []rewording {
	all, seen := []rewording{{s, 0}}, map[string]bool{s.String(): true}
	add := func(words Span, detours int) {
		if len(words) > 0 && len(words) <= maxTokens && !seen[words.String()] {
			all, seen[words.String()] = append(all, rewording{words, detours}), true
		}
	}
	add(withoutAsides(s, assertion), 1)
	idioms, opening := actionIdioms, actionOpening
	if assertion {
		idioms, opening = checkIdioms, assertionOpening
	}
	for round, from := 0, 0; round < mostRewordings; round++ {
		latest := all[from:]
		from = len(all)
		for _, r := range latest {
			for _, each := range idioms {
				matchAll(slices.Concat(opening, each.pattern), r.words, bindings{}, func(rest Span, b bindings) {
					for i := 0; i < len(each.plainer) && len(rest) == 0 && b.fitSlots() && b.holdNamesOf(r.words); i++ {
						add(b.fill(each.plainer[i]), r.detours+2+i)
					}
				})
			}
		}
	}
	return all
}

// holdNamesOf reports whether each capitalised word after the first is in a slot, so that "Notes" is never read as a verb.
func (b bindings) holdNamesOf(s Span) bool {
	for i := 1; i < len(s); i++ {
		isTaken := func(slot Span) bool { return slot.Find(s[i:i+1]) >= 0 }
		if s[i].Capitalised() && s[i].Word != "" && !slices.ContainsFunc(slices.Collect(maps.Values(b)), isTaken) {
			return false
		}
	}
	return true
}

// fill substitutes the slots into one of an idiom's plainer ways. If <scope> is empty, the "in" before it is dropped too.
func (b bindings) fill(plainer string) (s Span) {
	for word := range strings.FieldsSeq(plainer) {
		name, isSlot := strings.CutPrefix(strings.TrimSuffix(word, ">"), "<")
		switch words := b[name]; {
		case !isSlot:
			s = append(s, Words(word)...)
		case words != nil && name == "not":
			s = append(s, Words("does not")...)
		case words != nil:
			s = append(s, words...)
			s[len(s)-len(words)].Glued = false
		case name == "scope":
			s = s[:len(s)-1]
		}
	}
	return s
}

// withoutAsides returns s without its reason ("to see the list"), its manner ("without typing anything") and words such as "again".
func withoutAsides(s Span, assertion bool) (kept Span) {
	isPlain := func(t Token) bool { return t.Word != "" && t.Text.String() == t.Word }
	for i := 1; i < len(s)-1 && !assertion; i++ {
		isReason := i > 1 && s[i].is("to") && s[i+1].is(purposes) || s[i].is("without") && len(s[i+1].Word) > 4 && strings.HasSuffix(s[i+1].Word, "ing") && !s[i+1].is(effectsOfTyping) ||
			s[i].is(",") && s[i+1].is("replacing overwriting") || s[i].is("so") && s[i+1].is("that")
		if isReason && isPlain(s[i+1]) && !s[i:].has("and then") && !slices.ContainsFunc(s[i:], func(t Token) bool { return t.Word == "" }) {
			s = s[:i]
		}
	}
	for _, ending := range []string{"as well", "once more", "any more", "any longer", "as before", "by default", "at first", "in total", "instead", "at all", "yet", "to begin with", "this time", "in it"} {
		if n := len(Words(ending)); len(s) > n+1 && s[len(s)-n:].String() == ending {
			s = s[:len(s)-n]
		}
	}
	if assertion {
		s = withOrderSaid(s)
	}
	for i, t := range s {
		before, after := s[max(i-1, 0):i], s[i+1:]
		switch {
		case !isPlain(t) && i > 0:
			kept = append(kept, t)
		case t.is("just") && assertion && !before.opensWith("has have was were"):
			kept = append(kept, Words("only")...)
		case t.is("again anymore already also now still just too currently finally both initially actually simply"),
			t.is("immediately") && !after.opensWith("after before above below under next"),
			t.is("whole entire") && (!assertion || after.opensWith("page screen")),
			t.is("back") && before.opensWith("is are") && len(after) > 0,
			t.is(",") && (len(after) == 0 || after.opensWith(placeWords+" next") && i > 1),
			t.is("shown listed displayed") && after.opensWith(placeWords+" is are") && len(before) > 0 && !before.opensWith("is are be not longer still now"),
			t.is("red green blue grey gray orange yellow big large small little round") && before.opensWith(articles) && len(after) > 0 && KindOf(after[:1]) == "" && !assertion:
		case t.is("there") && len(after) == 0 && !assertion:
		case (t.is("its their her his this my our these") || t.is("that") && before.opensWith(placeWords)) && len(after) > 0 && !after.opensWith("is order"):
			kept = append(kept, Words("the")...)
		case t.is("there's it's"):
			kept = append(kept, Words(strings.Replace(t.Word, "'s", " is", 1))...)
		default:
			kept = append(kept, t)
		}
	}
	return kept
}

// withOrderSaid puts `"A", then "B"` and `"A" and "B" from top to bottom` as `"A", "B" in that order`.
func withOrderSaid(s Span) Span {
	said, ending := Span{}, Words("from top to bottom")
	ordered := len(s) > len(ending) && s[len(s)-len(ending):].String() == ending.String()
	if ordered {
		s = s[:len(s)-len(ending)]
	}
	for i := 0; i < len(s); i++ {
		rest := s[i+1:].without(",").without("and")
		if next := rest.without("then"); s[i].Quoted && rest.opensWith("then") && len(next) > 0 && next[0].Quoted {
			said, ordered, i = slices.Concat(said, s[i:i+1], Words(",")), true, len(s)-len(next)-1
		} else {
			said = append(said, s[i])
		}
	}
	if ordered && len(said.split(", and")) > 1 {
		return slices.Concat(said, Words("in that order"))
	}
	return said
}
