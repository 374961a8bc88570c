package builtin

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// state is what a word such as "disabled" asks of a thing.
type state struct {
	matcher string
	not     bool
	of      *noun
	// attribute is the ARIA attribute that says so, where no matcher does.
	attribute string
}

var states = map[sentence.State]state{
	"visible": {matcher: "toBeVisible"},
	"hidden":  {matcher: "toBeVisible", not: true},

	"enabled":   {matcher: "toBeEnabled", of: anything},
	"disabled":  {matcher: "toBeDisabled", of: anything},
	"checked":   {matcher: "toBeChecked", of: checkable},
	"unchecked": {matcher: "toBeChecked", of: checkable, not: true},
	"editable":  {matcher: "toBeEditable", of: typable},
	"read-only": {matcher: "toBeEditable", of: typable, not: true},
	"empty":     {matcher: "toBeEmpty", of: typable},
	"focused":   {matcher: "toBeFocused", of: anything},
	"selected":  {matcher: "toBeChecked", of: clickable, attribute: "aria-selected"},
	"pressed":   {of: clickable, attribute: "aria-pressed"},
	"expanded":  {of: anything, attribute: "aria-expanded"},
	"collapsed": {of: anything, attribute: "aria-expanded", not: true},
}

func (l *look) checkState(r reading) (answer, error) {
	s := states[sentence.StateOf(r.Slot("state"))]
	not := s.not != r.Negated()
	if s.matcher == "toBeVisible" {
		return l.presence(r.Target(), not, false)
	}
	h, err := l.find(r.Target(), s.of)
	if lists := listsOffering(r.Target()); err != nil && s.attribute == "aria-selected" && l.count(lists) == 1 {
		return l.verdict(check{loc: lists.find(selectedOption), matcher: "toHaveText", args: []argument{textOf(sentence.Unwrapped(r.Target())).argument()}, anyCase: true, not: not})
	}
	if err != nil {
		return answer{}, err
	}
	c := check{loc: h.loc, matcher: s.matcher, not: not}
	switch {
	case s.attribute != "" && l.is(h.loc, "@"+s.attribute):
		c.matcher, c.args = "toHaveAttribute", []argument{plain(s.attribute).argument(), plain("true").argument()}
	case s.attribute != "" && (s.matcher == "" || !l.is(h.loc, "self::input or @aria-checked")):
		return answer{}, fmt.Errorf("%s has no %s to tell by", h.loc, s.attribute)
	case s.matcher == "toBeEmpty" && l.isField(h.loc):
		c.matcher, c.args = "toHaveValue", []argument{plain("").argument()}
	case s.of == anything && h.loc[len(h.loc)-1].Kind == op.ByText:
		// Any text counts as enabled, so the check would say nothing.
		return answer{}, fmt.Errorf("%s is text, not a control", r.Target())
	case (s.matcher == "toBeEnabled" || s.matcher == "toBeDisabled") && l.is(h.loc, "self::a"):
		// HTML cannot disable a link, so style sheets do it with a class.
		greyed := h.loc.and(selector(".disabled, .disabled > *"))
		if enabled := (s.matcher == "toBeEnabled") != not; enabled {
			return l.verdict(c, isAbsent(greyed))
		}
		c = l.firstHolding(c, isVisible(greyed))
	}
	return l.verdict(c)
}

// checkPresence reads "there is a Pay button" and "the form has no Pay button".
func (l *look) checkPresence(r reading) (answer, error) {
	target := sentence.Scoped(sentence.Scoped(r.Slot("target"), r.Slot("other")), r.Slot("scope"))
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
		return answer{}, fmt.Errorf("%w: %s", errNothing, r.Slot("quotes"))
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
		return answer{}, fmt.Errorf("%w: the page", errNothing)
	}
	hits := l.hits(s, anything)
	if len(hits) == 0 {
		hits = l.hits(s, container)
	}
	switch {
	case len(hits) == 1 && hits[0].n == 1 && absent:
		return l.verdict(l.anchor(nil), isAbsent(hits[0].loc))
	case len(hits) == 1 && hits[0].n == 1:
		return l.verdict(isVisible(hits[0].loc))
	case len(hits) > 0 && absent:
		return l.verdict(l.anchor(nil), isAbsent(hits[0].loc))
	case len(hits) > 0 && some:
		return l.verdict(isVisible(hits[0].loc.nth(0)))
	case len(hits) > 0 || l.tolerance < partial:
		_, err := l.find(s, anything)
		return answer{}, err
	}
	want := wantSome
	if absent {
		want = wantNone
	}
	loc, scope, ok := l.assumed(s, want)
	switch {
	case ok && absent:
		return l.verdict(l.anchor(scope), isAbsent(loc))
	case ok:
		return l.verdict(isVisible(loc.shown().nth(0)))
	case s.Single() && absent && l.deniable(s):
		return l.verdict(append([]check{l.anchor(nil)}, l.lacks(hit{}, textOf(s), false)...)...)
	case s.Single() && !absent && s.Verbatim() && !l.literal:
		return l.verdict(l.shows(hit{}, textOf(s), false))
	}
	for _, f := range l.byAttribute(textOf(s.WithoutArticle()), anything) {
		if absent && l.count(f.loc) > 0 { // it is in the page, hidden
			return l.verdict(l.anchor(nil), isAbsent(f.loc))
		}
	}
	return answer{}, fmt.Errorf("%w: %s; put its text in quotes, or add a word such as \"button\"", errNothing, s)
}

// bounds gives the matcher for each way to bound a number.
var bounds = map[string]struct {
	matcher string
	holds   func(found, n int) bool
}{
	"at least":   {"toBeGreaterThanOrEqual", func(found, n int) bool { return found >= n }},
	"at most":    {"toBeLessThanOrEqual", func(found, n int) bool { return found <= n }},
	"more than":  {"toBeGreaterThan", func(found, n int) bool { return found > n }},
	"fewer than": {"toBeLessThan", func(found, n int) bool { return found < n }},
	"less than":  {"toBeLessThan", func(found, n int) bool { return found < n }},
}

// checkCount reads "there are 3 rows" and "the Cart table has at least 2 rows".
func (l *look) checkCount(r reading) (answer, error) {
	things := sentence.Singular(r.Slot("things"))
	var place hit
	if r.Target() != nil {
		var err error
		if place, err = l.find(r.Target(), container); err != nil {
			return answer{}, err
		}
	}
	if things.Words() == "item" {
		// Where the page says "3 items", or has no list, the words are not about a list's length.
		said := textOf(slices.Concat(r.Slot("number"), r.Slot("things")))
		listed := l.count(place.loc.find("ul, ol, [role=list]")) > 0 || place.loc != nil && l.is(place.loc, "self::ul or self::ol or @role = 'list'")
		if !listed || r.Has("target") && l.count(place.loc.inside(by(op.ByText, expression("i", `\d\s+items?\b`))).visible()) > 0 {
			return answer{}, fmt.Errorf("%w: a list of %s", errNothing, said.js())
		}
	}
	n, _ := sentence.NumberOf(r.Slot("number"))
	bound, bounded := bounds[r.Slot("bound").Words()]
	sought := wantSome
	switch {
	case n == 0 && !bounded && !r.Negated() && r.Slot("number").Words() != "":
		sought = wantNone
	case (bounded && bound.holds(0, n) || !bounded && n == 0) != r.Negated():
		sought = wantFew
	}
	loc, scope, ok := l.assumed(sentence.Scoped(things, r.Target()), sought)
	if sought == wantNone && ok && l.count(loc.shown()) == 0 && !textOf(r.Slot("number")).has(renderer.Param) {
		// What has no name of its own, such as a field after a caption, is there all the same.
		defer l.tolerate(indirect)()
		if len(l.hits(sentence.Scoped(things, r.Target()), anything)) > 0 {
			return l.presence(sentence.Scoped(things, r.Target()), true, true)
		}
	}
	if !ok {
		return answer{}, fmt.Errorf("%w: %s", errNothing, r.Slot("things"))
	}
	want := number(n)
	if t := textOf(r.Slot("number")); t.has(renderer.Param) {
		want.js = "Number(" + t.js() + ")"
	}
	var checks []check
	if n == 0 || r.Negated() || bounded && bound.holds(0, n) || want.js != number(n).js {
		checks = append(checks, l.anchor(scope))
	}
	if !bounded {
		return l.verdict(append(checks, check{loc: loc.shown(), matcher: "toHaveCount", args: []argument{want}, not: r.Negated()})...)
	}
	a, err := l.verdict(checks...)
	matcher := bound.matcher
	if r.Negated() {
		matcher = "not." + matcher
	}
	a.code = slices.Concat(a.code, chain("const counted = ", loc.shown()), invocation("await expect.poll(() => counted.count())."+matcher, want.js))
	a.provisional = a.provisional || bound.holds(l.count(loc.shown()), n) == r.Negated()
	return a, err
}
