package builtin

// This file turns a match into a locator. The locator uses what the match used, such as the label or the heading, and is accepted
// only if it finds exactly the matched elements on the page.

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/page"
)

// furthestContainer is how many ancestors are tried as a container that tells an element from similar ones.
const furthestContainer = 12

// locate returns a locator that finds a match alone, or nil.
func (l *look) locate(m match.Match, v match.Verb) locator {
	switch {
	case m.IsUnwrapped() && m.Run == nil && !m.Node.Is("field"):
		var sections []locator
		for _, name := range l.patterns(m) {
			sections = append(sections, word(op.Section, name))
		}
		return l.firstThatFinds(l.roots[m.Node.Document], inEach(l.scopesOf(m), sections), keysOf([]*match.Node{m.Node}), true)
	case m.Run != nil:
		if run := l.locateNodes(m, v, m.Run, true); run != nil {
			nth := max(m.Phrase.Ordinal-1, -1)
			return l.firstThatFinds(run.root(), []locator{run[len(run.root()):].nth(nth)}, keysOf(aimedAt(m, m.Node)), false)
		}
		return nil
	case m.Twins != nil:
		twins := l.locateNodes(m, v, append([]*match.Node{m.Node}, m.Twins...), true)
		if twins != nil && m.Node.Control {
			return twins.nth(0)
		} else if twins != nil {
			return twins
		}
	}
	return l.locateNodes(m, v, []*match.Node{m.Node}, false)
}

// locateAll returns a locator that finds several matches and nothing else, or nil.
func (l *look) locateAll(all []match.Match, v match.Verb) locator {
	var nodes []*match.Node
	for _, m := range all {
		nodes = append(nodes, m.Node)
	}
	return l.locateNodes(all[0], v, nodes, true)
}

// locateNodes tries the simplest locators first. With ofKind, it skips those that fit only one element, such as an id.
func (l *look) locateNodes(m match.Match, v match.Verb, nodes []*match.Node, ofKind bool) locator {
	root, keys := l.roots[m.Node.Document], keysOf(aimedAt(m, nodes...))
	if slices.ContainsFunc(nodes, func(n *match.Node) bool { return n.Document != m.Node.Document }) {
		return nil
	}
	scopes := l.scopesOf(m)
	for _, ways := range []func() []locator{
		func() []locator { return append(l.ways(m, v), l.waysOfEach(m, v, nodes)...) },
		func() []locator { return l.waysByHandle(m, v, ofKind) },
	} {
		own := narrowed(ways(), m.Node.Shown())
		for _, scope := range scopes {
			tries := inEach([]locator{scope}, own)
			for i := 0; i < len(own) && scope != nil && m.Place.Node == m.Node; i++ { // the node is itself the place, so it is not inside it
				tries[i] = scope.and(own[i])
			}
			if loc := l.firstThatFinds(root, tries, keys, false); loc != nil {
				return loc
			}
		}
		for _, scope := range scopes[:min(len(scopes), 1)] {
			if loc := l.firstThatFinds(root, inEach(inEach([]locator{scope}, l.containersOf(m, nodes)), own), keys, false); loc != nil {
				return loc
			}
		}
	}
	return nil
}

// waysOfEach returns one locator for nodes of several roles, such as a link and a button of one name.
func (l *look) waysOfEach(m match.Match, v match.Verb, nodes []*match.Node) []locator {
	var union locator
	roles := map[string]bool{}
	for _, m.Node = range nodes {
		if roles[m.Node.Role] {
			continue
		}
		if ways := l.ways(m, v); len(ways) > 0 {
			union, roles[m.Node.Role] = union.or(ways[0]), true
		}
	}
	if len(roles) < 2 {
		return nil
	}
	return []locator{union}
}

// aimedAt returns the nodes that a locator must find. For a match by text, that is the innermost element with the text.
func aimedAt(m match.Match, nodes ...*match.Node) (aims []*match.Node) {
	for _, n := range nodes {
		if m.Name.Source == "text" && m.Around == nil && (!n.Control || n.Is("clickable, row, listitem, cell")) && !n.Is("box label, <summary>") {
			for _, inner := range n.Inside() {
				if inner.Text == n.Text && n.Holds(inner) {
					n = inner
				}
			}
		}
		aims = append(aims, n)
	}
	return aims
}

// scopesOf returns locators for a match's place, relative to its document. Each may find several places, as long as only one of them
// holds the match.
func (l *look) scopesOf(m match.Match) (scopes []locator) {
	place := m.Place
	if place == nil || place.Node.Document != m.Node.Document {
		return []locator{nil}
	}
	root := l.roots[place.Node.Document]
	if place.Node.Parent == nil { // the thing and what it is near have only the page in common
		return withEach([]locator{selector("body")}, l.patterns(*place.Around))
	}
	if place.Run == nil {
		scopes = append(scopes, l.firstThatFinds(root, inEach(l.scopesOf(*place), l.ways(*place, match.Place)), keysOf([]*match.Node{place.Node}), true))
	}
	scopes = append(scopes, l.locate(*place, match.Place))
	scopes = slices.DeleteFunc(scopes, func(scope locator) bool { return scope == nil })
	for i, scope := range scopes {
		scopes[i] = l.withContent(scope)[len(root):]
	}
	return scopes
}

// containersOf returns locators for the nodes' common ancestors inside their place. Dialogs, menus and main come first.
func (l *look) containersOf(m match.Match, nodes []*match.Node) (all []locator) {
	var above []*match.Node
	for n := m.Node.Parent; n.Parent != nil && n.Document == m.Node.Document && (m.Place == nil || n != m.Place.Node); n = n.Parent {
		switch {
		case slices.ContainsFunc(nodes, func(each *match.Node) bool { return !n.Holds(each) }):
		case n.Is("dialog, alertdialog, main, menu, listbox"):
			all = append(all, anyRole(n.Role))
		case n.Is("any dialog"):
			all = append(all, anyOfKind("dialog"))
		}
		if len(above) < furthestContainer && n.Holds(nodes[len(nodes)-1]) {
			above = append(above, n)
		}
	}
	for _, h := range l.handlesOf(l.roots[m.Node.Document], false, keysOf(above)...) {
		all = append(all, slices.DeleteFunc(h.all(), func(loc locator) bool { return loc[0].Value == "div" || loc[0].Value == "span" })...)
	}
	return all
}

// handles are the locators that the page suggests for an element. Telling ones say which it is, and Plain ones only its kind.
type handles struct{ Telling, Plain []locator }

func (h handles) all() []locator { return slices.Concat(h.Telling, h.Plain) }

func (l *look) handlesOf(root locator, byText bool, keys ...page.Key) []handles {
	all := inspect[[]handles](l, root, "inspectHandles", append([]page.Key{}, keys...), byText)
	return append(all, make([]handles, len(keys)-len(all))...)
}

// firstThatFinds returns the first of some locators that finds just those elements in a document, or nil.
func (l *look) firstThatFinds(root locator, locators []locator, keys []page.Key, orMore bool) locator {
	if len(locators) == 0 {
		return nil
	}
	if at := inspect[*int](l, root, "inspectFirstThatFinds", locators, keys, orMore); at != nil && *at >= 0 && *at < len(locators) {
		return root.inside(locators[*at])
	}
	return nil
}

func keysOf(nodes []*match.Node) (keys []page.Key) {
	for _, n := range nodes {
		keys = append(keys, n.Key)
	}
	return keys
}

// narrowed adds to each locator the variants that skip hidden copies of the element.
func narrowed(ways []locator, shown bool) (all []locator) {
	for _, loc := range ways {
		if all = append(all, loc); shown && loc[len(loc)-1].Kind != op.Word {
			all = append(all, loc.visible(), loc.shown())
		}
	}
	return all
}

func inEach(scopes, ways []locator) (all []locator) {
	for _, scope := range scopes {
		for _, loc := range ways {
			all = append(all, scope.inside(loc))
		}
	}
	return all
}

func withEach(ways []locator, texts []pattern) (all []locator) {
	for _, text := range texts {
		for _, loc := range ways {
			all = append(all, loc.with(text))
		}
	}
	return all
}
