package match

// This file relates things to the place that a sentence gives: "in the dialog", "next to Bob", "under Filters".

import (
	"slices"
	"sort"
	"strings"

	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// placed keeps the things that are where a phrase says, each with its place. They must be in reading order.
func (p *Page) placed(things []Match, ph sentence.Phrase, within *Node) (kept []Match) {
	add := func(thing, place Match, facts ...evidence) {
		thing.Place, thing.Cost = &place, thing.Cost+place.Cost+p.costs.of(facts...)
		kept = append(kept, thing)
	}
	if ph.Nearness == sentence.Inside || ph.Nearness == sentence.Under {
		// Innermost first: once an item with the words holds the thing, skip the outer items that have the same words through it.
		served := map[*Node]bool{}
		for _, place := range slices.Backward(p.onTop(closestNamed(p.candidates(ph.Scope, Place, within)))) {
			held := inside(things, place.Node, place.Name.Source == "heading")
			if place.Name.Source == "holds" && place.Node.Is(Items) && len(held) > 0 {
				if served[place.Holder] {
					continue
				}
				served[place.Holder] = true
			}
			for _, thing := range held {
				add(thing, place)
			}
			for _, thing := range reachingInto(things, place.Node) {
				add(thing, place)
			}
		}
	}
	if ph.Nearness == sentence.Inside {
		return kept
	}
	for _, mark := range withoutNested(closestNamed(p.candidates(ph.Scope, anchor, within))) {
		around, near := nearTo(mark.Node, things, ph.Nearness)
		place := mark
		if around != mark.Node {
			place = Match{Node: around, Phrase: mark.Phrase, Cost: mark.Cost, Around: &mark}
			if mark.Place != nil && mark.Run == nil && mark.Place.Node != around && mark.Place.Node.Holds(around) { // "next to Bob in the sidebar": both are in there
				place.Place, mark.Place = mark.Place, nil
			}
		}
		for _, thing := range near {
			add(thing, place, "near")
		}
	}
	return kept
}

// onTop returns only the open list or dialog if it clearly fits best. "In the menu" then means no other menu, even one that has the thing.
func (p *Page) onTop(places []Match) []Match {
	i := slices.IndexFunc(places, func(m Match) bool { return m.Node == p.top })
	if i < 0 {
		return places
	}
	return keep(places, func(m Match) bool {
		return m.Cost < places[i].Cost+2*Lead || p.top.Holds(m.Node) || m.Node.Holds(p.top)
	})
}

// closestNamed drops partial matches if there is a whole one. If Bob's row has no Delete button, the button in the row of Bob Stone
// must not be taken.
func closestNamed(all []Match) []Match {
	// A field that holds the words may be a search for them.
	if shown := keep(all, func(m Match) bool { return m.Name.Source != "value" || m.Node.Closest(Items) != nil }); len(shown) > 0 {
		all = shown
	}
	for _, test := range []func(Match) bool{
		func(m Match) bool { return m.Closeness.Whole() && !newName(m.Name).isMark() },
		func(m Match) bool { return !m.Closeness.partial() },
	} {
		if closest := keep(all, test); len(closest) > 0 {
			return closest
		}
	}
	return all
}

// inside returns the things that lie in a place. With orItself, the place's own node counts too.
func inside(things []Match, place *Node, orItself bool) []Match {
	from := sort.Search(len(things), func(i int) bool { return things[i].Node.index > place.index || orItself && things[i].Node == place })
	to := sort.Search(len(things), func(i int) bool { return things[i].Node.index >= place.end })
	return things[from:to]
}

// reachingInto returns the cells of earlier rows that extend into row by their rowspan.
func reachingInto(things []Match, row *Node) []Match {
	if !row.Is("row") || !row.page.hasSpans {
		return nil
	}
	return keep(inside(things, row.Parent, false), func(m Match) bool {
		return m.Node.Is("spanning cell") && m.Node.index < row.index && isLevel(row.Box, m.Node.Box)
	})
}

// nearTo returns the things nearest to mark (the Bob of "next to Bob"), and the ancestor that holds both them and mark.
func nearTo(mark *Node, things []Match, relation sentence.Nearness) (around *Node, near []Match) {
	for around = mark; around != nil; around = around.Parent {
		// own says that the ancestor belongs to mark alone: it is its row or card, or a box that has mark as its title.
		own := around == mark || around.Is(Items) && around.Closest("row") == mark.Closest("row") ||
			around.opening == mark.opening && around.Parent != nil && !around.Is("main") && !around.holdsPeerOf(mark)
		near = keep(inside(things, around, false), func(thing Match) bool {
			n, item := thing.Node, thing.Node.Closest("row, listitem, article")
			switch {
			case n.Holds(mark) || relation == sentence.Under && n.index < mark.index && !around.Is(Items):
				return false
			case relation == sentence.Over:
				return n.index < mark.index && n.Box.Top+n.Box.Height <= mark.Box.Top+2 && n.Box.Left < mark.Box.Left+mark.Box.Width && mark.Box.Left < n.Box.Left+n.Box.Width
			case relation == sentence.Under:
				return own || isJustBelow(n.Box, mark.Box)
			}
			return own && (item == nil || item.Holds(mark) || around == mark) || isLevel(n.Box, mark.Box) && (item == nil || item.Holds(mark))
		})
		if level := keep(near, func(thing Match) bool { return isLevel(thing.Node.Box, mark.Box) }); relation == sentence.Beside && len(level) > 0 && !around.Is(Items) {
			near = level
		}
		if len(near) > 0 || around.Is("row, listitem, article") || around.Is("item") && (around.Parent.holdsPeerOf(mark) || around.Control && around.isStacked()) {
			break
		}
	}
	return around, slices.Clip(near)
}

func isLevel(a, b page.Box) bool {
	middle := a.Top + a.Height/2
	return b.Top <= middle && middle < b.Top+b.Height || a.Top <= b.Top+b.Height/2 && b.Top+b.Height/2 < a.Top+a.Height
}

// gapBetween returns the room between two boxes that stand side by side.
func gapBetween(a, b page.Box) int { return max(a.Left-b.Left-b.Width, b.Left-a.Left-a.Width) }

func isJustBelow(a, b page.Box) bool {
	gap := a.Top - b.Top - b.Height
	return gap >= -2 && gap < b.Height && a.Left < b.Left+b.Width && b.Left < a.Left+a.Width
}

// isAtItsSides reports whether m's centre is in the half of its place that the phrase names: "at the top right".
func (p *Page) isAtItsSides(m Match) bool {
	place := p.extent
	if m.Place != nil && m.Place.Node.Box.Width > 0 {
		place = m.Place.Node.Box
	}
	across, down := 2*(m.Node.Box.Left-place.Left)+m.Node.Box.Width-place.Width, 2*(m.Node.Box.Top-place.Top)+m.Node.Box.Height-place.Height
	is := map[string]bool{"": true, "left": across < 0, "right": across > 0, "top": down < 0, "bottom": down > 0}
	return !slices.ContainsFunc(m.Phrase.Sides, func(side string) bool { return !is[side] })
}

// compounds reads "the issue subject" as the subject in a place or row named "issue", or on a page that is about issues.
func (p *Page) compounds(words sentence.Span, v Verb, within *Node) (all []Match) {
	for _, c := range sentence.Compounds(words) {
		found := p.read(c.Head, v, within)
		if len(found) == 0 {
			continue
		}
		var owned []Match
		for _, place := range closestNamed(p.candidates(c.Owner, Place, within)) {
			for _, thing := range inside(found, place.Node, false) {
				if thing.Cost += place.Cost; thing.Place == nil || thing.Place.Node.Holds(place.Node) {
					thing.Place = &place
				}
				owned = append(owned, thing)
			}
		}
		if about := strings.Fields(c.Owner.Words()); owned == nil && len(about) == 1 && p.dealsIn(about[0]) && !c.Owner[0].Capitalised() {
			owned = keep(found, func(m Match) bool { return !m.Node.minor && m.Node.Parent.Closest(Items) == nil })
		}
		for _, m := range owned {
			// A control with words of its own is not called after anything else.
			hasOwnWords := m.Phrase.Name == nil && m.Node.Control && !m.Node.Is(Items) && twoLetters.MatchString(m.Node.Called("label", "content", "caption").Text) &&
				(m.Place == nil || m.Place.Node != m.Node.Closest(Items))
			if m.Cost, m.guessed = m.Cost+p.costs["compound"], true; !hasOwnWords && !m.Closeness.partial() && !m.Node.Is("button, link, tab, menuitem, heading") {
				all = append(all, m)
			}
		}
	}
	return all
}
