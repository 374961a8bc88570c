package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// This file checks that a thing is there, or that nothing like it is.

// checkPresence reads "there is a Pay button" and "the form has no Pay button".
func (l *look) checkPresence(r reading) (answer, error) {
	r.Has("part") // marks the word as read: "contains a button" means "has a button"
	place := r.Slot("other")
	if names := namesOfKind(r.Slot("scope"), "heading"); r.Has("under") && names != nil {
		r = r.With("scope", names[0])
	}
	if name := r.Slot("target"); r.Form == "within" && name.Single() && (name.Verbatim() && !name.Trails() || l.wasShown(name)) { // "Bob is in the table"
		return l.checkText(r.With("texts", name).With("target", nil))
	}
	if entry := l.entryWords(place); entry != nil && !l.has(place, match.Place) { // "Bob has an Admin badge"
		place = entry
	}
	target := sentence.Scoped(sentence.Scoped(r.Slot("target"), place), r.Slot("scope"))
	return l.presence(target, r.Negated() != (r.Has("none") || r.Has("gone")), true)
}

func (l *look) waitFor(r reading) (answer, error) {
	if !r.Has("state") {
		r = r.With("state", sentence.Words("visible"))
	}
	if target := r.Slot("target"); len(target) == 1 && target[0].Quoted && states[sentence.StateOf(r.Slot("state"))].matcher == "toBeVisible" {
		return answer{}, nothingFits("the page does not show %s", target) // another reading treats it as plain text
	} else if !r.Has("quotes") {
		return l.checkState(r)
	}
	s := states[sentence.StateOf(r.Slot("state"))]
	if s.matcher != "toBeVisible" {
		return answer{}, nothingFits("a text can only appear or disappear")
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
		return answer{}, nothingFits("the sentence does not say what it is about")
	}
	if a, decided, err := l.checkNativeOption(s, absent); decided {
		return a, err
	}
	// A match on plain text does not count as a thing. presenceOfUnseen checks such words as text.
	best := slices.DeleteFunc(l.peek(s, match.Look), func(m match.Match) bool {
		return m.Phrase.Kind == "" && m.Phrase.Word == "" && m.Phrase.Scope == nil && !m.Node.Control && m.Name.Source == "text"
	})
	if len(best) == 0 {
		return l.presenceOfUnseen(s, absent)
	}
	h, err := l.find(s, match.Look)
	if errors.Is(err, errSeveral) && (some || absent) {
		if h.loc, err = l.locateAll(best, match.Look), nil; h.loc == nil {
			h, err = l.thingOf(best[0], match.Look)
		}
	}
	switch {
	case err != nil:
		return answer{}, err
	case absent:
		l.guessed = l.guessed || best[0].Closeness == match.Reworded // the page has "Bills", which may not be the "Bill" that is meant
		return l.writeChecks(l.isThere(nil), isAbsent(h.loc))
	}
	return l.writeChecks(isShown(h.loc))
}

// presenceOfUnseen is presence, for what the page does not show today.
func (l *look) presenceOfUnseen(s span, absent bool) (answer, error) {
	l.cost = unseenCost
	if absent {
		if err := l.drawsEvery(s); err != nil {
			return answer{}, err
		}
	}
	loc, scope, ok := l.locatorEvenIfAbsent(s, map[bool]wanted{false: wantSome, true: wantNone}[absent])
	switch icon := l.badgeHolder(s); {
	case absent && icon != nil:
		return l.writeChecks(sees(icon, "toShow", expression("", `\d`).argument()).negated(true))
	case ok && absent:
		return l.writeChecks(append(l.canFind(loc, scope), isAbsent(loc))...)
	case ok:
		return l.writeChecks(isShown(loc))
	case s.Single() && absent && l.absenceProves(s) && sentence.KindOf(s[len(s)-1:]) == "":
		return l.writeChecks(l.isThere(nil), l.lacks(thing{}, textOf(s), false))
	case s.Single() && !absent && s.Verbatim() && !l.wholeNamesOnly() && (!s.Trails() || l.holds(showing(nil, textOf(s), false))):
		return l.writeChecks(showing(nil, textOf(s), false))
	case !absent:
		return answer{}, l.whyNot(s, match.Look)
	}
	for _, p := range sentence.Phrases(s) { // "there is no Bob in the table"
		isBare := p.Kind == "" && p.Word == "" && p.Scope != nil && p.Name.Verbatim() && !p.Name.Trails()
		if p.Ordinal != 0 || p.Sides != nil || p.State != "" || p.Nearness != sentence.Inside || !isBare && !l.wasShown(p.Name) {
			continue
		}
		// Whatever kind of thing it is, it is gone if the words that it showed are.
		if place, err := l.placeOf(p.Scope); err == nil && (isBare || l.holds(l.lacks(place, textOf(p.Name), false))) {
			return l.writeChecks(l.isThere(place.loc), l.lacks(place, textOf(p.Name), false))
		}
	}
	for _, n := range l.seen().Nodes {
		if id := n.Called("id"); !n.Shown() && n.Document == "" && id.Text == s.WithoutArticle().Words() && id.CSS != "" { // it is in the page, hidden
			return l.writeChecks(l.isThere(nil), isAbsent(selector(id.CSS)))
		}
	}
	return answer{}, fmt.Errorf("it cannot tell how this page would show %s, so not finding one proves nothing; name its text, in quotes", s)
}

// badgeHolder returns the element that would carry a badge, such as the basket link for "the basket badge", or nil.
func (l *look) badgeHolder(s span) locator {
	for _, name := range namesOfKind(s, "badge") {
		h, err := l.find(name, match.Click)
		if around := h.Node; err == nil && len(around.Parent.Inside())-len(around.Inside()) <= 2 && around.Parent.Parent != nil { // it may be drawn beside the control
			return h.loc.root().then(inspect[locator](l, h.loc.root(), "inspectLocator", around.Parent.Key)...)
		} else if err == nil {
			return h.loc
		}
	}
	return nil
}

// checkLink reads `there is a link to /orders`, and `Orders links to /orders`.
func (l *look) checkLink(r reading) (answer, error) {
	url, not := l.relative(textOf(r.Slot("url"))), r.Negated() != r.Has("none")
	if url.has(renderer.Param) || not && openPart.MatchString(url.String()) {
		return answer{}, errors.New("the address of a link must be written out")
	}
	// An address with the app's own origin ends in the path.
	leadsThere := selector("a:is([href=" + cssString(url.String()) + `], [href*="//"][href$=` + cssString(url.String()) + "])")
	if r.Has("target") {
		h, err := l.find(r.Target(), match.Follow)
		if err != nil {
			return answer{}, err
		}
		return l.writeChecks(isShown(h.loc), isShown(h.loc.and(leadsThere)).negated(not))
	}
	place, err := l.placeOf(r.Target())
	if err != nil {
		return answer{}, err
	}
	if l.count(place.loc.find("a[href]:not([href^='/'], [href^='#'], [href*=':'])")) > 0 && l.count(place.loc.inside(leadsThere)) == 0 {
		return answer{}, errors.New("this page has relative links, so not finding that address proves nothing; name the link")
	}
	return l.writeChecks(l.isThere(place.loc), isShown(place.loc.inside(leadsThere)).negated(not))
}
