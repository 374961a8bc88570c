package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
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

var states = func() map[string]state {
	all := map[string]state{}
	for words, s := range map[string]state{
		"visible, shown, displayed, present, there, showing, listed, open, appear, appears, exist, exists": {matcher: "toBeVisible"},
		"hidden, invisible, gone, absent, missing, closed, removed, disappear, disappears":                 {matcher: "toBeVisible", not: true},

		"enabled, clickable":                            {matcher: "toBeEnabled", of: anything},
		"disabled, greyed out, grayed out":              {matcher: "toBeDisabled", of: anything},
		"checked, ticked, on":                           {matcher: "toBeChecked", of: checkable},
		"unchecked, unticked, off":                      {matcher: "toBeChecked", of: checkable, not: true},
		"editable":                                      {matcher: "toBeEditable", of: typable},
		"read-only, readonly, read only":                {matcher: "toBeEditable", of: typable, not: true},
		"empty, blank":                                  {matcher: "toBeEmpty", of: typable},
		"focused, has focus, have focus, has the focus": {matcher: "toBeFocused", of: anything},
		"selected":                                      {matcher: "toBeChecked", of: clickable, attribute: "aria-selected"},
		"pressed":                                       {of: clickable, attribute: "aria-pressed"},
		"expanded":                                      {of: anything, attribute: "aria-expanded"},
		"collapsed":                                     {of: anything, attribute: "aria-expanded", not: true},
	} {
		for word := range strings.SplitSeq(words, ", ") {
			all[word] = s
		}
	}
	return all
}()

func (l *look) checkState(r reading) (answer, error) {
	s := states[r.bindings["state"].words()]
	not := s.not != r.has("not")
	if s.matcher == "toBeVisible" {
		return l.presence(r.target(), not, false)
	}
	h, err := l.find(r.target(), s.of)
	if lists := listsOffering(r.target()); err != nil && s.attribute == "aria-selected" && l.count(lists) == 1 {
		return l.verdict(check{loc: lists.find(selectedOption), matcher: "toHaveText", args: []argument{unwrapped(r.target()).text().argument()}, anyCase: true, not: not})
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
	case s.of == anything && h.loc[len(h.loc)-1].part.Kind == op.ByText:
		// Any text counts as enabled, so the check would say nothing.
		return answer{}, fmt.Errorf("%s is text, not a control", r.target())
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
	target := scoped(scoped(r.bindings["target"], r.bindings["other"]), r.bindings["scope"])
	return l.presence(target, r.has("not") != r.has("none"), true)
}

func (l *look) waitFor(r reading) (answer, error) {
	if !r.has("state") {
		r.bindings = r.with("state", wordsOf("visible"))
	}
	if !r.has("quotes") {
		return l.checkState(r)
	}
	s := states[r.bindings["state"].words()]
	if s.matcher != "toBeVisible" {
		return answer{}, fmt.Errorf("%w: %s", errNothing, r.bindings["quotes"])
	}
	if s.not {
		r.bindings = r.with("gone", r.bindings["state"])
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
	case s.single() && absent && l.deniable(s):
		return l.verdict(append([]check{l.anchor(nil)}, l.lacks(hit{}, s.text(), false)...)...)
	case s.single() && !absent && s.verbatim() && !l.literal:
		return l.verdict(l.shows(hit{}, s.text(), false))
	}
	for _, f := range l.byAttribute(s.without(articles).text(), anything) {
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
	things := singular(r.bindings["things"])
	var place hit
	if r.target() != nil {
		var err error
		if place, err = l.find(r.target(), container); err != nil {
			return answer{}, err
		}
	}
	if things.words() == "item" {
		// Where the page says "3 items", or has no list, the words are not about a list's length.
		said := slices.Concat(r.bindings["number"], r.bindings["things"]).text()
		listed := l.count(place.loc.find("ul, ol, [role=list]")) > 0 || place.loc != nil && l.is(place.loc, "self::ul or self::ol or @role = 'list'")
		if !listed || r.has("target") && l.count(place.loc.inside(by(op.ByText, expression("i", `\d\s+items?\b`))).visible()) > 0 {
			return answer{}, fmt.Errorf("%w: a list of %s", errNothing, said.js())
		}
	}
	n, _ := numberOf(r.bindings["number"])
	bound, bounded := bounds[r.bindings["bound"].words()]
	sought := wantSome
	switch {
	case n == 0 && !bounded && !r.has("not") && r.bindings["number"].words() != "":
		sought = wantNone
	case (bounded && bound.holds(0, n) || !bounded && n == 0) != r.has("not"):
		sought = wantFew
	}
	loc, scope, ok := l.assumed(scoped(things, r.target()), sought)
	if sought == wantNone && ok && l.count(loc.shown()) == 0 && !r.bindings["number"].text().has(renderer.Param) {
		// What has no name of its own, such as a field after a caption, is there all the same.
		defer l.tolerate(indirect)()
		if len(l.hits(scoped(things, r.target()), anything)) > 0 {
			return l.presence(scoped(things, r.target()), true, true)
		}
	}
	if !ok {
		return answer{}, fmt.Errorf("%w: %s", errNothing, r.bindings["things"])
	}
	want := number(n)
	if t := r.bindings["number"].text(); t.has(renderer.Param) {
		want.js = "Number(" + t.js() + ")"
	}
	var checks []check
	if n == 0 || r.has("not") || bounded && bound.holds(0, n) || want.js != number(n).js {
		checks = append(checks, l.anchor(scope))
	}
	if !bounded {
		return l.verdict(append(checks, check{loc: loc.shown(), matcher: "toHaveCount", args: []argument{want}, not: r.has("not")})...)
	}
	a, err := l.verdict(checks...)
	matcher := bound.matcher
	if r.has("not") {
		matcher = "not." + matcher
	}
	a.code = slices.Concat(a.code, chain("const counted = ", loc.shown()), invocation("await expect.poll(() => counted.count())."+matcher, want.js))
	a.provisional = a.provisional || bound.holds(l.count(loc.shown()), n) == r.has("not")
	return a, err
}
