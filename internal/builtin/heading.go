package builtin

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// checkHeading reads `the heading is "Y"`, of the highest heading in the open
// dialog, or else in the main content, or else on the page.
func (l *look) checkHeading(r reading) (answer, error) {
	place, err := l.placeOf(r.Target())
	if err != nil {
		return answer{}, err
	}
	wording := r.Wording()
	if sentence.StateOf(wording) != "" {
		return answer{}, nothingFits(wording)
	}
	t := textOf(wording)
	m, whole := t.within(r.Has("part")), !r.Has("words") && !r.Has("part")
	if whole {
		m = t.regexp(`^\s*`, `\s*$`, "i")
	}
	var ways []check
	for _, headings := range l.topHeadings(l.entered(place)) {
		c := showing(headings, m)
		if l.count(headings) > 1 {
			c = showingAmong(headings, m)
		} else if whole {
			c = l.equals(hit{loc: headings}, t)
		}
		ways = append(ways, c)
	}
	c := l.firstHolding(ways...)
	if !wording.Verbatim() && (r.Negated() || !l.holds(c)) {
		return answer{}, needsQuotes(wording)
	}
	if r.Negated() {
		return l.writeChecks(isVisible(c.loc.nth(0)), c.negated(true))
	}
	return l.writeChecks(c)
}

// topHeadings returns the headings that "the heading" may mean, the likeliest first.
func (l *look) topHeadings(scope locator) []locator {
	places := []locator{scope}
	if scope == nil {
		places = []locator{anyRole("dialog"), anyRole("main"), nil}
	}
	i := slices.IndexFunc(places, func(place locator) bool { return l.count(place.inside(anyRole("heading"))) > 0 })
	if i < 0 {
		return []locator{scope.inside(anyRole("heading")).nth(0)}
	}
	var tops []locator
	for n := 1; n <= 6; n++ {
		level := headingsAt(n)
		loc := places[i].inside(level)
		if own := loc.and(selector(":not(footer *, nav *)")); scope == nil && l.count(own) < l.count(loc) {
			loc = own
		} else if l.count(scope.inside(level)) == l.count(loc) {
			loc = scope.inside(level) // the same, and shorter
		}
		if l.count(loc) == 0 {
			continue
		}
		tops = append(tops, loc)
		// A heading in the banner may be the site's name, with the page's own after it.
		if scope != nil || l.count(loc.and(anyRole("banner").inside(level))) < l.count(loc) {
			break
		}
	}
	// The page's h1 may also stand outside its main content.
	return append(tops, scope.inside(headingsAt(1)))
}

func headingsAt(level int) locator {
	return locator{op.Part{Kind: op.ByRole, Value: "heading", Options: map[string]any{"level": float64(level)}}}
}
