package builtin

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// checkHeading reads `the heading is "Y"`, of the open dialog or else of the page.
func (l *look) checkHeading(r reading) (answer, error) {
	wording := r.Wording()
	if sentence.StateOf(wording) != "" {
		return answer{}, nothingFits("%s is a state, and no heading", wording)
	}
	place, err := l.placeOf(r.Target())
	if err != nil {
		return answer{}, err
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
			c = l.wholeOrFirstLine(reads(headings, t))
		}
		ways, places = append(ways, c), append(places, headings)
	}
	c := l.firstHolding(ways...)
	// A page may have a hidden heading for screen readers, and show the same words in another element.
	if spoken := place.loc.inside(anyRole("heading")).hasText(t.loosely()); whole && !r.Negated() && !l.holds(c) && l.count(spoken) > 0 && l.count(spoken.shown()) == 0 {
		if drawn := sees(spoken.root(), "toShow", t.loosely().argument()); l.count(spoken.root().inside(by(op.ByText, t.loosely()).and(selector(":not(a, a *, button, button *)"))).shown()) > 0 {
			return l.writeChecks(expects(spoken, "toBeAttached"), drawn)
		}
	}
	if !wording.Verbatim() && (r.Negated() || !l.holds(c)) {
		return answer{}, needsQuotes(wording)
	}
	// If another heading or a legend has the words, the wrong heading may have been chosen, so a failure proves no defect.
	l.guessed = l.guessed || l.count(place.loc.inside(byRole("heading", t.leading()).or(word(op.Section, t.loosely()))).shown()) > 0
	if r.Negated() {
		return l.writeChecks(isShown(places[max(0, slices.IndexFunc(ways, func(way check) bool { return l.holds(way) }))]), c.negated(true))
	}
	return l.writeChecks(c)
}

// topHeadings returns the headings that "the heading" of a place may mean, the likeliest first. A page's own may also be in its top bar.
func (l *look) topHeadings(place locator) []locator {
	if place != nil {
		return []locator{place.inside(mainHeading)}
	}
	tops := []locator{mainHeading, anyOfKind("header").inside(mainHeading)}
	if dialog := anyRole("dialog"); l.count(dialog.inside(anyRole("heading"))) > 0 {
		tops = []locator{dialog.inside(mainHeading)}
	}
	if l.count(firstLevel) == 1 && l.count(anyOfKind("sidebar").inside(firstLevel)) == 0 {
		tops = append(tops, firstLevel)
	}
	return tops[max(0, slices.IndexFunc(tops, func(top locator) bool { return l.count(top) > 0 })):]
}

var (
	mainHeading = anyOfKind(op.MainHeading)
	firstLevel  = locator{{Kind: op.ByRole, Value: "heading", Options: map[string]any{"level": 1.0}}}
)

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
