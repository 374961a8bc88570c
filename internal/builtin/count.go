package builtin

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// countOf returns the number that a reading asks for.
func countOf(r reading) argument {
	want := number(r.Count())
	if t := textOf(r.Slot("number")); t.has(renderer.Param) {
		want.js = "Number(" + t.js() + ")"
	}
	return want
}

// checkCount reads "there are 3 rows" and "the Cart table has at least 2 products".
func (l *look) checkCount(r reading) (answer, error) {
	r.Has("part") // marks the word as read: "contains 3 rows" means "has 3 rows"
	things := sentence.Singular(r.Slot("things"))
	place, err := l.placeOf(r.Target())
	if l.allAlike(err) != nil && r.Slot("number").Words() == "no" && !r.Negated() {
		return l.presence(sentence.Scoped(things, r.Target()), true, true)
	} else if err != nil {
		return answer{}, err
	}
	kind := sentence.KindOf(things)
	if kind == "entry" && place.Node == nil && len(l.peek(phraseOf("the results"), match.Place)) == 1 { // "3 results"
		r = r.About(phraseOf("the results"))
		if place, err = l.placeOf(r.Target()); err != nil {
			return answer{}, err
		}
	}
	if place.Node.Is("table, grid, treegrid") && (kind == "entry" || kind == "item" || kind == "" && l.seen().IsAbout(things.Words())) {
		things, kind = phraseOf("row"), "row"
	}
	if len(things) == 1 && (kind == "" || kind == "item") {
		// Where the page says "3 items", the words are not about a list's length.
		listed := len(l.nodeOf(place).Select("list")) > 0 || place.Node.Is("list")
		if r.Has("target") && l.says(place, expression("i", `\d\s+`, textOf(things), `(s|es)?\b`)) || kind == "item" && !listed && l.repeated(place, "item") == nil {
			return answer{}, nothingFits("the page has no list of %s", r.Slot("things"))
		}
	}
	n, want, bound := r.Count(), countOf(r), r.Bound()
	fixed := want.js == number(n).js
	admitsNone := bound == sentence.AtMost || bound == sentence.LessThan || n == 0 && bound != sentence.MoreThan
	target, sought := sentence.Scoped(things, r.Target()), wantSome
	switch {
	case n == 0 && bound == "" && !r.Negated() && fixed:
		sought = wantNone
		// The ranking may find things that a search by role and name would miss, such as a field that has only a caption.
		if slices.ContainsFunc(l.peek(target, match.Look), func(m match.Match) bool { return m.Phrase.Kind != "" || m.Phrase.Word != "" }) {
			return l.presence(target, true, true)
		}
	case admitsNone != r.Negated():
		sought = wantFew
	}
	if r.Negated() || bound != sentence.AtLeast && bound != sentence.MoreThan {
		if err := l.drawsEvery(target); err != nil {
			return answer{}, err
		}
	}
	loc, scope, ok := l.locatorEvenIfAbsent(target, sought)
	if !ok { // no role identifies them, so go by those that the page shows now
		all := slices.DeleteFunc(l.seen().All(things, match.Look, l.nodeOf(place)), func(m match.Match) bool { return m.Phrase.Kind == "" && m.Phrase.Word == "" })
		if loc = l.allOf(place, all, match.Look); loc == nil {
			return answer{}, nothingFits("it cannot tell which things on this page are %s", r.Slot("things"))
		}
		scope = place.loc
	}
	// "There are 3 images" does not count a logo or an avatar outside the main content.
	if content := anyRole("main").inside(loc); kind == "image" && place.Node == nil && sought != wantNone && l.count(content.shown()) > 0 && l.count(content.shown()) < l.count(loc.shown()) {
		loc = content
	}
	if only := l.nodeOf(place).Select("listitem"); kind == "item" && len(only) == 1 && len(only[0].Select("clickable")) > 1 && len(only[0].Select("item")) > 1 {
		return answer{}, fmt.Errorf("the one item of the list holds several, so %s can be counted in two ways", r.Slot("things"))
	}
	if kind == "item" && (n <= 1 || !fixed) {
		loc = withoutNotices(loc)
	}
	var checks []check
	if admitsNone || r.Negated() || !fixed {
		checks = l.canFind(loc, scope)
	}
	if sought == wantNone {
		return l.writeChecks(append(checks, isAbsent(loc))...)
	}
	if bound == "" {
		return l.writeChecks(append(checks, hasCount(loc.shown(), want).negated(r.Negated()))...)
	}
	a, err := l.writeChecks(checks...)
	return l.codeAnswer(slices.Concat(a.code, declare("counted", loc.shown()), polled("() => counted.count()", r.Negated(), comparisons[bound], want.js)), admitsNone || r.Negated()), err
}

// checkEmpty reads "the table is empty", of a table, a list or a value.
func (l *look) checkEmpty(s span, not bool) (answer, error) {
	if name := s.WithoutOwner(); name.Single() { // the page may say it in just those words
		if said := showing(nil, textOf(phraseOf(name, "is empty")), false); l.holds(said) && !not {
			return l.writeChecks(said)
		}
	}
	if best := l.peek(s, match.Read); len(best) > 0 && isCaptioned(best[0]) && !best[0].Node.Is(collections) && len(best[0].Node.Select(collections)) == 0 {
		value, err := l.value(s)
		if err != nil {
			return answer{}, err
		}
		empty := sees(value.loc, "toRead", expression("", `^[\s–—-]*$`).argument())                                 // pages print a dash for no value
		if value.Name.Source == "neighbour" && value.Node.Text == "" && value.Node.Parent.Text != value.Name.Text { // it may be an icon before the value
			return answer{}, nothingFits("nothing tells which text belongs to %s", s)
		}
		a, err := l.writeChecks(empty.negated(not))
		a.denies = true
		return a, err
	}
	h, err := l.find(s, match.Place)
	if err != nil {
		return answer{}, err
	}
	if cards := h.loc.inside(anyOfKind("card")); h.Phrase.Kind == "column" && l.takesCards(h) {
		return l.writeChecks(isShown(h.loc), isShown(cards).negated(!not))
	}
	// A list in a place is all of its content only if the words are the place's title.
	isTitled := h.Name.Source != "holds" && (h.Phrase.Name != nil || h.Phrase.Kind == "results")
	if !h.Node.Is(collections) && (len(h.Node.Select(collections)) == 0 || !isTitled) {
		return answer{}, fmt.Errorf("%s is no field, table or list, so it cannot tell when that is empty; name what the page says", s)
	}
	hasHidden := slices.ContainsFunc(h.Node.Inside(), func(n *match.Node) bool { return !n.Shown() && n.Is("link, button") })
	if h.Phrase.Name == nil && h.Phrase.Scope == nil && hasHidden && h.Node.Text == "" && h.Node.Is("list") { // it may be a menu that is shut
		return answer{}, fmt.Errorf("nothing tells whether %s is the one whose items are hidden; name it, or what the page says", s)
	}
	things := h.loc.inside(itemsOf(h.Node))
	if !things[len(things)-1].Is(op.Row) {
		things = withoutNotices(things)
	}
	if not {
		return l.writeChecks(isShown(things))
	}
	return l.writeChecks(expects(h.loc, "toBeAttached"), isAbsent(things))
}

const collections = "table, grid, treegrid, list"

// emptyNotice matches what a list says in place of its items.
var emptyNotice = expression("i", `^\s*(no|nothing) .*\b(found|yet|here|available|data|items|records|results|to show)[^a-z]*$`)

// withoutNotices leaves out an item such as "No results found", so that an empty list counts as empty.
func withoutNotices(items locator) locator {
	return items.then(op.Part{Kind: op.Filter, HasNotText: &emptyNotice.Pattern})
}
