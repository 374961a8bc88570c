package builtin

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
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
		return answer{}, nothingFits("%s is a state, and no heading", wording)
	}
	t := textOf(wording)
	if place.Node != nil && len(place.Node.Select("heading")) == 0 { // its title is the text that it opens with
		if title, err := l.titleOf(place); err == nil {
			return l.writeChecks(map[bool]check{false: reads(title, t), true: showing(title, t, r.Has("part"))}[r.Has("part") || r.Has("words")].negated(r.Negated()))
		}
	}
	whole := !r.Has("words") && !r.Has("part")
	var ways []check
	var places []locator
	for _, headings := range l.topHeadings(place.loc) {
		c := showing(headings, t, r.Has("part"))
		if whole && l.count(headings.shown()) > 1 {
			c = isShown(headings.hasText(t.loosely()))
		} else if whole {
			c = reads(headings, t)
		}
		ways, places = append(ways, c), append(places, headings)
	}
	c := l.firstHolding(ways...)
	// A page may have a hidden heading for screen readers, and show the same words in another element.
	if spoken := places[0].hasText(t.loosely()); whole && !r.Negated() && !l.holds(c) && l.count(spoken) > 0 && l.count(spoken.shown()) == 0 {
		if drawn := sees(spoken.root(), "toShow", t.loosely().argument()); l.count(spoken.root().inside(by(op.ByText, t.loosely()).and(selector(":not(a, a *, button, button *)"))).shown()) > 0 {
			return l.writeChecks(expects(spoken, "toBeAttached"), drawn)
		}
	}
	if !wording.Verbatim() && (r.Negated() || !l.holds(c)) {
		return answer{}, needsQuotes(wording)
	}
	// If another heading or a legend has the words, the wrong heading may have been chosen, so a failure proves no defect.
	l.guessed = l.guessed || l.count(place.loc.inside(byRole("heading", t.loosely()).or(word(op.Section, t.loosely()))).shown()) > 0
	if r.Negated() {
		return l.writeChecks(isShown(places[max(0, slices.IndexFunc(ways, func(way check) bool { return l.holds(way) }))]), c.negated(true))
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
	if largest := scope.inside(anyOfKind("title")); i < 0 && l.count(largest) == 1 {
		return []locator{largest}
	} else if i < 0 {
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
		// A heading in the banner or the sidebar may be the site's name, with the page's own after it.
		if worded := loc.hasText(expression("", `\S`)); scope != nil || l.count(worded.and(anyOfKind("header").or(anyOfKind("sidebar")).then(level...))) < l.count(worded) {
			break
		}
	}
	// The page's h1 may also stand outside its main content.
	return append(tops, scope.inside(headingsAt(1)))
}

func headingsAt(level int) locator {
	return locator{op.Part{Kind: op.ByRole, Value: "heading", Options: map[string]any{"level": float64(level)}}}
}

// titleOf returns the title of a place that has no heading: what is marked as one, or else its first text.
func (l *look) titleOf(place thing) (locator, error) {
	if title, err := l.findIn(place, phraseOf("title"), match.Read); err == nil && title.Name.CSS != "" && !title.Node.Control {
		return title.loc, nil
	}
	first := place.Node.Opening()
	if first == nil || first == place.Node || first.Closest("button, link") != nil {
		return nil, errNothing
	}
	title, err := l.thingOf(match.Match{Node: first, Place: &place.Match}, match.Read)
	return title.loc, err
}
