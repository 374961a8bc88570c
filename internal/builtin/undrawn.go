package builtin

// This file declines to count, or to rule out, what a long list has not drawn.

import (
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// drawsAll returns an error if a place has a list that draws only the rows in view. A text that the test has seen was in view,
// and may be denied.
func (l *look) drawsAll(place *match.Node, denied span) error {
	isVirtual := len(place.Select("virtual list")) > 0 || place.Closest("virtual list, "+match.Items).Is("virtual list")
	if isVirtual && !l.wasShown(denied) {
		return errors.New("the list draws only the rows in view, so the others cannot be counted or ruled out; make it short first, by a search or a filter")
	}
	return nil
}

// drawsEvery is drawsAll for the things that s names, if they may be the rows of a list.
func (l *look) drawsEvery(s span) error {
	if l.drawsAll(l.seen().Root(), nil) == nil {
		return nil
	}
	for _, p := range sentence.Phrases(s) {
		mayBeRow := slices.Contains([]sentence.Kind{"row", "item", "entry", "card"}, p.Kind) || p.Kind == "" && (p.Word != "" || p.Scope != nil && p.Name.Verbatim())
		if place, err := l.placeOf(p.Scope); mayBeRow && err == nil {
			return l.drawsAll(l.nodeOf(place), p.Name)
		}
	}
	return nil
}
