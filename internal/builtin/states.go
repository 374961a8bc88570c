package builtin

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// state is what a word such as "disabled" asks of a thing.
type state struct {
	matcher string
	not     bool
	of      *noun
	// attribute is the ARIA attribute that says so, where no matcher does.
	attribute string
	// css selects what is in the state, for "the selected tab".
	css string
	// sure says that what css does not select is not in the state, however the page is made.
	sure bool
}

const (
	checkedCSS  = ":checked, [aria-checked=true]"
	disabledCSS = ":disabled, [aria-disabled=true]"
	requiredCSS = ":required, [aria-required=true]"
	currentCSS  = "[aria-selected=true], [aria-current]:not([aria-current=false]), [aria-pressed=true], [aria-checked=true], :checked, .active, .selected, .current, .is-active"
	doneCSS     = ".completed, .done, :has(:checked)"
)

var states = map[sentence.State]state{
	"visible": {matcher: "toBeVisible", css: "*", sure: true},
	"hidden":  {matcher: "toBeVisible", not: true},
	"open":    {matcher: "toBeVisible", attribute: "aria-expanded"},
	"closed":  {matcher: "toBeVisible", attribute: "aria-expanded", not: true},

	"enabled":   {matcher: "toBeEnabled", of: anything, css: ":not(" + disabledCSS + ")", sure: true},
	"disabled":  {matcher: "toBeDisabled", of: anything, css: disabledCSS, sure: true},
	"checked":   {matcher: "toBeChecked", of: checkable, css: checkedCSS, sure: true},
	"unchecked": {matcher: "toBeChecked", of: checkable, not: true, css: ":not(" + checkedCSS + ")", sure: true},
	"editable":  {matcher: "toBeEditable", of: typable},
	"read-only": {matcher: "toBeEditable", of: typable, not: true},
	"empty":     {matcher: "toBeEmpty", of: typable},
	"focused":   {matcher: "toBeFocused", of: anything, css: ":focus", sure: true},
	"selected":  {matcher: "toBeChecked", of: clickable, attribute: "aria-selected", css: currentCSS},
	"pressed":   {of: clickable, attribute: "aria-pressed", css: "[aria-pressed=true]"},
	"expanded":  {of: anything, attribute: "aria-expanded", css: "[aria-expanded=true]"},
	"collapsed": {of: anything, attribute: "aria-expanded", not: true, css: "[aria-expanded=false]"},
	"invalid":   {css: "[aria-invalid=true], :invalid, .is-invalid"},
	"valid":     {not: true},
	"required":  {of: field, css: requiredCSS},
	"optional":  {of: field, not: true},
	"completed": {css: doneCSS},
}

func (l *look) checkState(r reading) (answer, error) {
	name := sentence.StateOf(r.Slot("state"))
	if r.Has("focus") {
		name = "focused"
	}
	s := states[name]
	not := s.not != r.Negated()
	if name == "open" || name == "closed" || s.attribute == "aria-expanded" {
		r = r.About(l.toggleOf(r.Target()))
	}
	switch {
	case r.Target() == nil:
		return answer{}, nothingFits("the page")
	case name == "open" || name == "closed":
		return l.checkOpen(r.Target(), not)
	case s.matcher == "toBeVisible":
		return l.presence(r.Target(), not, r.Target().Indefinite())
	case name == "invalid" || name == "valid":
		return l.checkValidity(r.Target(), not)
	case name == "completed":
		return l.checkMark(sentence.Scoped(slices.Concat(r.Slot("target"), sentence.Words("entry")), r.Slot("scope")), r.Target(), doneCSS, not)
	case name == "empty" && len(l.hits(r.Target(), typable)) == 0:
		return l.checkEmpty(r.Target(), not)
	}
	h, err := l.find(r.Target(), s.of)
	if lists := listsOffering(r.Target()); err != nil && s.attribute == "aria-selected" && l.count(lists) == 1 {
		return l.writeChecks(isShown(lists), isShown(lists.find("option:checked").hasText(textOf(sentence.Unwrapped(r.Target())).loosely())).negated(not))
	}
	if err != nil {
		return answer{}, err
	}
	c := check{loc: h.loc, matcher: s.matcher, not: not}
	switch {
	case s.of == field:
		return l.checkRequired(h.loc, r.Target(), not)
	case name == "selected" && !l.is(h.loc, "@aria-selected or self::input or @aria-checked or self::label"):
		return l.checkCurrent(h.loc, r.Target(), not)
	case s.attribute == "aria-expanded":
		return l.checkExpanded(h.loc, r.Target(), not)
	case s.attribute != "" && l.is(h.loc, "@"+s.attribute):
		c = isTrue(h.loc, s.attribute).negated(not)
	case s.attribute != "" && (s.matcher == "" || !l.is(h.loc, "self::input or @aria-checked or self::label")):
		return answer{}, fmt.Errorf("%s has no %s to tell by", r.Target(), s.attribute)
	case s.matcher == "toBeEmpty" && l.isField(h.loc):
		c = reads(h.loc, plain("")).negated(not)
	case s.of == anything && h.loc[len(h.loc)-1].Kind == op.ByText:
		// Any text counts as enabled, so the check would say nothing.
		return answer{}, fmt.Errorf("%s is text, not a control", r.Target())
	case (s.matcher == "toBeEnabled" || s.matcher == "toBeDisabled") && l.is(h.loc, "self::a"):
		// HTML cannot disable a link, so style sheets do it with a class.
		greyed := h.loc.and(selector(".disabled, .disabled > *"))
		if enabled := (s.matcher == "toBeEnabled") != not; enabled {
			return l.writeChecks(c, isAbsent(greyed))
		}
		c = l.firstHolding(c, isShown(greyed))
	}
	return l.writeChecks(c)
}

// checkPresence reads "there is a Pay button" and "the form has no Pay button".
func (l *look) checkPresence(r reading) (answer, error) {
	r.Has("part") // "contains a button" is "has a button"
	place := r.Slot("other")
	if !sentence.IsPage(place) && l.tolerance == partial && len(l.hits(place, container)) == 0 {
		if thing, err := l.asEntry(place); err == nil { // "Bob has an Admin badge"
			place = thing
		}
	}
	target := sentence.Scoped(sentence.Scoped(r.Slot("target"), place), r.Slot("scope"))
	return l.presence(target, r.Negated() != r.Has("none"), true)
}

func (l *look) waitFor(r reading) (answer, error) {
	if !r.Has("state") {
		r = r.With("state", sentence.Words("visible"))
	}
	if !r.Has("quotes") {
		return l.checkState(r)
	}
	s := states[sentence.StateOf(r.Slot("state"))]
	if s.matcher != "toBeVisible" {
		return answer{}, nothingFits(r.Slot("quotes"))
	}
	if s.not {
		r = r.With("gone", r.Slot("state"))
	}
	return l.checkText(r)
}

// presence checks that what s names is visible, or that nothing like it is.
// With some set, one of several will do.
func (l *look) presence(s span, absent, some bool) (answer, error) {
	if s == nil {
		return answer{}, nothingFits("the page")
	}
	hits := l.hits(s, anything)
	if len(hits) == 0 {
		hits = l.hits(s, container)
	}
	switch {
	case isOne(hits) && !absent && !some:
		return l.writeChecks(isShown(hits[0].loc))
	case len(hits) > 0 && absent:
		return l.writeChecks(l.isThere(nil), isAbsent(hits[0].loc))
	case len(hits) > 0 && some:
		return l.writeChecks(isShown(hits[0].loc))
	case len(hits) > 0 || l.tolerance < partial:
		_, err := l.find(s, anything)
		return answer{}, err
	}
	want := wantSome
	if absent {
		want = wantNone
	}
	loc, scope, ok := l.locatorEvenIfAbsent(s, want)
	switch icon := l.badgeHolder(s); {
	case absent && icon != nil:
		return l.writeChecks(sees(icon, "toShow", expression("", `\d`).argument()).negated(true))
	case ok && absent:
		return l.writeChecks(l.isThere(scope), isAbsent(loc))
	case ok:
		return l.writeChecks(isShown(loc))
	case s.Single() && absent && l.absenceProves(s) && sentence.KindOf(s[len(s)-1:]) == "":
		return l.writeChecks(l.isThere(nil), l.lacks(nil, textOf(s), false))
	case s.Single() && !absent && s.Verbatim() && !l.exactOnly && (!s.Trails() || l.holds(showing(nil, textOf(s), false))):
		return l.writeChecks(showing(nil, textOf(s), false))
	}
	for _, f := range l.byAttribute(textOf(s.WithoutArticle()), anything) {
		if absent && l.count(f.loc) > 0 { // it is in the page, hidden
			return l.writeChecks(l.isThere(nil), isAbsent(f.loc))
		}
	}
	if absent {
		return answer{}, fmt.Errorf("it cannot tell how this page would show %s, so not finding one proves nothing; name its text, in quotes", s)
	}
	return answer{}, nothingFits(s)
}
