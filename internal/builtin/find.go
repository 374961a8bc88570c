package builtin

// This file asks package match what words mean.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

var (
	errNothing = errors.New("nothing fits")
	errSeveral = errors.New("several things fit")
)

// missing is an [errNothing] that says why.
type missing string

func (m missing) Error() string      { return string(m) }
func (missing) Is(target error) bool { return target == errNothing }

func nothingFits(format string, args ...any) error { return missing(fmt.Sprintf(format, args...)) }

// unexplained is an [errNothing] for words that may not be those of a thing at all.
type unexplained struct{ missing }

func (l *look) whyNot(s span, v match.Verb) error {
	why, isExplained := l.seen().WhyNot(s, v)
	if isExplained {
		return missing(why)
	}
	return unexplained{missing(why)}
}

// misreading is the error for a reading that may have misunderstood the sentence. It does not rule out other readings.
type misreading struct{ error }

// tie is an [errSeveral]: words that fit several things alike.
type tie struct {
	words   span
	verb    match.Verb
	leaders []match.Match
}

func (t tie) Error() string {
	return fmt.Sprintf("%v: %s (%d of them)", errSeveral, t.words, len(t.leaders))
}
func (tie) Is(target error) bool { return target == errSeveral }

// unseenCost is the cost of a reading whose subject is not on the page.
const unseenCost = 200

// thing is a match with its locator. Node is nil for the whole page, and for something that is absent.
type thing struct {
	match.Match
	loc locator
}

// Pick records which node the ranking chose for some words of a sentence.
type Pick struct {
	Words sentence.Span
	Verb  match.Verb
	Node  *match.Node
	// similar says that other things have the same words in a longer name.
	similar bool
}

// nodeOf returns the node of a place, or the root node if the place is the whole page.
func (l *look) nodeOf(place thing) *match.Node {
	if place.Node == nil {
		return l.seen().Root()
	}
	return place.Node
}

// rank returns what the words may mean in a place, the likeliest first.
func (l *look) rank(place thing, s span, v match.Verb) []match.Match {
	return l.allowed(place, l.seen().Rank(s, v, l.nodeOf(place)))
}

func (l *look) allowed(place thing, all []match.Match) []match.Match {
	all = slices.DeleteFunc(all, func(m match.Match) bool { return l.exactOnly && !isExact(&m) || l.isAnother(&m) })
	for i := range all {
		if all[i].Place == nil && place.Node != nil {
			all[i].Place = &place.Match
		}
	}
	return all
}

func isExact(m *match.Match) bool {
	return m == nil || m.Closeness.Whole() && m.Name.CSS == "" && isExact(m.Place) && isExact(m.Around)
}

// peek returns the best matches for s. Unlike find, it allows a tie and records no pick.
func (l *look) peek(s span, v match.Verb) []match.Match { return match.Leaders(l.rank(thing{}, s, v)) }

func (l *look) has(s span, v match.Verb) bool { return len(l.peek(s, v)) > 0 }

// find returns the one thing that s names.
func (l *look) find(s span, v match.Verb) (thing, error) { return l.findIn(thing{}, s, v) }

func (l *look) findIn(place thing, s span, v match.Verb) (thing, error) {
	if len(s) == 0 {
		return thing{}, nothingFits("the sentence does not say what it is about")
	}
	if l.standIn != nil && place.Node == nil && l.standIn.words == s.String() {
		return l.standIn.thing, nil
	}
	ranked := l.rank(place, s, v)
	leaders := match.Leaders(ranked)
	if len(leaders) == 0 {
		return thing{}, l.whyNot(s, v)
	}
	l.cost = max(l.cost, leaders[0].Cost)
	if l.twinned && len(ranked) > 1 && ranked[1].Cost == ranked[0].Cost+match.Lead {
		leaders = ranked[:2]
	}
	if len(leaders) > 1 {
		return thing{}, tie{s, v, leaders}
	}
	best := leaders[0]
	for at := &best; at != nil; at = at.Place {
		if at.DiffersInNumber() {
			return thing{}, fmt.Errorf("the page has %q, which may or may not be the %s that is meant", at.Name.Text, at.Phrase.Name)
		}
	}
	holdsValue := v == match.Set || v == match.Choose || v == match.Field // its name may end in that value
	said := best.Phrase.Name.Text().String()
	differs := sentence.Varies(said, best.Name.Text) || !holdsValue && sentence.ChangesObject(said, best.Name.Text)
	if differs && best.Node.Is("button, menuitem") && !best.Closeness.Whole() && best.Name.CSS == "" {
		return thing{}, nothingFits("the page has %q, which may do something else than %q", best.Name.Text, said)
	}
	if place.Node == nil {
		l.pick(s, v, best)
	}
	if place.Node == nil && (v == match.Read || v == match.Place) {
		l.noteRivals(s, best)
	}
	return l.thingOf(best, v)
}

func (l *look) pick(s span, v match.Verb, m match.Match) {
	l.picks, l.guessed = append(l.picks, Pick{s, v, m.Node, l.hasSimilar(m, v)}), l.guessed || m.IsLoose()
	for at := &m; at != nil && l.checking; at = at.Place {
		if name := at.Phrase.Name; name != nil && name[0].Quoted && (at.Name.Source == "topic" || at.Name.CSS != "" || l.isLeftOut(*at, v)) && l.holds(showing(nil, textOf(name), false)) {
			l.topicChecks = expectation("page", false, "toShow", textOf(name).js())
		}
	}
}

// isLeftOut reports whether a list or a form is called after words above it, which no locator can go by.
func (l *look) isLeftOut(m match.Match, v match.Verb) bool {
	return m.Name.Source == "section" && !strings.Contains(sentence.Letters(l.locate(m, v).String()), sentence.Letters(m.Phrase.Name.Text().String()))
}

// hasSimilar reports whether a looser match for m's name, or for that of its place, is on the page too.
func (l *look) hasSimilar(m match.Match, v match.Verb) bool {
	for at := &m; at != nil; at, v = at.Place, match.Look {
		if at.Around != nil {
			at = at.Around
		}
		if at.Phrase.Name != nil && at.Closeness.Whole() && slices.ContainsFunc(l.seen().Rank(at.Phrase.Name, v, l.seen().Root()), func(other match.Match) bool {
			return !other.Closeness.Whole() && !other.Node.Holds(at.Node) && !at.Node.Holds(other.Node) && other.Node.Control == (at.Holder == nil && at.Node.Control)
		}) {
			return true
		}
	}
	return false
}

// thingOf finds a locator for a match.
func (l *look) thingOf(m match.Match, v match.Verb) (thing, error) {
	loc := l.locate(m, v)
	if loc == nil {
		return thing{}, errors.New("it is on the page, but only its position tells it from others; name its place, or give it a label or a test id")
	}
	if m.Node.Control && !m.Node.Is(match.Items) { // a web component around a control lacks states such as disabled
		return thing{m, loc}, nil
	}
	return thing{m, l.withContent(loc)}, nil
}

// placeOf returns the one place that s names, to be looked into. For no words it is the page.
func (l *look) placeOf(s span) (thing, error) {
	if sentence.IsPage(s) {
		return thing{}, nil
	}
	place, err := l.find(s, match.Place)
	return place.entered(), err
}

// placeAt returns the place that holds all that is in, beside or under what s names.
func (l *look) placeAt(nearness sentence.Nearness, s span) (thing, error) {
	switch nearness {
	case sentence.Beside:
		return l.entry(s)
	case sentence.Over:
		return thing{}, nothingFits("nothing tells how much of the page is above %s", s)
	case sentence.Under:
		// An item with no other words is a title, and what is under it lies outside it.
		if best := l.peek(s, match.Place); len(best) > 0 && best[0].Name.Source == "holds" && best[0].Node.Text == best[0].Name.Text {
			s = phraseOf(s, "section")
		}
	case sentence.Inside:
	}
	return l.placeOf(s)
}

// entered returns t, with a locator for the frame's document if t is an iframe.
func (t thing) entered() thing {
	if t.Node.Is("iframe") {
		t.loc = t.loc.contentFrame()
	}
	return t
}

// allOf returns one locator for all the matches, or nil. It goes by their kind, so it also finds any that are added later.
func (l *look) allOf(place thing, all []match.Match, v match.Verb) locator {
	if all = l.allowed(place, all); len(all) == 0 {
		return nil
	}
	return l.locateAll(all, v)
}

// allAlike returns a locator for the several bars, messages or cells of a column that err could not choose among, or nil. Any of them may be the one
// that shows something, and none may show what is denied.
func (l *look) allAlike(err error) locator {
	t, ok := errors.AsType[tie](err)
	if !ok {
		return nil
	}
	const alike = "any sidebar, any header, any footer, any message, any error, any success, any warning, alert, status, navigation"
	if m := t.leaders[0]; m.Phrase.Name == nil && m.Node.Is(alike) || m.Phrase.Kind == "column" && m.Name.Source == "column" {
		return l.locateAll(t.leaders, match.Read)
	}
	return nil
}

// namesOfKind strips a kind from s. For "the Refunds section in the sidebar" and "section" it returns "Refunds in the sidebar".
func namesOfKind(s span, kind sentence.Kind) (names []span) {
	for _, p := range sentence.Phrases(s) {
		if p.Kind == kind && p.Name != nil && p.Ordinal == 0 && p.Sides == nil {
			names = append(names, sentence.Scoped(p.Name, p.Scope))
		}
	}
	return names
}

// phraseOf joins plain words and spans.
func phraseOf(parts ...any) span {
	var s span
	for _, part := range parts {
		more, isSpan := part.(span)
		if !isSpan {
			more = sentence.Words(part.(string))
		}
		if len(more) > 0 {
			s = append(s, more...)
			s[len(s)-len(more)].Glued = false
		}
	}
	return s
}
