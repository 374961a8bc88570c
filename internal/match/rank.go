package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Match is a node that some words may mean, with the reasons.
type Match struct {
	Node *Node
	// Phrase is the reading of the words that fits it.
	Phrase sentence.Phrase
	// Name is the node's name that matched the phrase's name, and Closeness says how well.
	Name      page.Name
	Closeness Closeness
	// Holder is the node that shows the words, if Node only borrows them from a text inside it or a heading above it.
	Holder *Node
	// Place matches the phrase's scope. For "next to Bob", Place is the common container, and Place.Around matches Bob.
	Place, Around *Match
	// Run has the things among which an ordinal picks this one.
	Run []*Node
	// Twins are other nodes that count as the same thing, such as a second link with the same name and address.
	Twins []*Node
	Cost  int
	// guessed says that it rests on evidence which would do for many things.
	guessed bool
}

// IsLoose reports whether it or its place is a guess, as when the words are only a part of its name.
func (m Match) IsLoose() bool {
	return m.Closeness.partial() && m.Holder == nil && !m.Node.Control || m.guessed || m.Place != nil && m.Place.IsLoose()
}

// MayReachFurther reports whether the thing that is meant may cover more of the page than the node does, or lie elsewhere.
func (m Match) MayReachFurther() bool {
	kind := sentence.KindOf(m.Phrase.Name)
	if m.Phrase.Name == nil {
		kind = m.Phrase.Kind
	}
	return m.guessed || kind == "header row" || kind == "header" && m.Phrase.Scope == nil && !m.Node.Is("banner, heading")
}

type question struct {
	words  string
	verb   Verb
	within *Node
}

func (c costs) of(facts ...evidence) (sum int) {
	for _, fact := range facts {
		sum += c[fact]
	}
	return sum
}

// Rank returns the different things in a node that the words may mean for a verb, the likeliest first.
func (p *Page) Rank(words sentence.Span, v Verb, within *Node) []Match {
	return distinct(wordsFirst(p.candidates(words, v, within)))
}

// wordsFirst makes an icon yield to a control that fits as well, and shows the words.
func wordsFirst(all []Match) []Match {
	shown := keep(all, func(m Match) bool {
		return m.Node.Is(pressables) && m.Node.Worded() && m.Closeness.Whole() && m.Holder == nil && m.Phrase.Kind == ""
	})
	if len(shown) == 0 {
		return all
	}
	best := slices.MinFunc(shown, func(a, b Match) int { return a.Cost - b.Cost })
	all = slices.Clone(all)
	for i, m := range all {
		if m.Cost >= best.Cost && m.Node.Is("link") && m.Node.is("wordless") && m.Node.Closest("data row, article") == nil {
			all[i].Cost += Lead
		}
	}
	return all
}

// Leaders returns the best match and all that cost less than [Lead] more. A sentence resolves only if there is exactly one.
func Leaders(ranked []Match) []Match {
	return keep(ranked, func(m Match) bool { return m.Cost < ranked[0].Cost+Lead })
}

// Rivals returns what else a description such as "the list" could mean, the likeliest first. A literal name has no rivals,
// but for a larger item that is known by the same words. A heading is no sure caption of what follows it, nor are words before two fields.
func (p *Page) Rivals(words sentence.Span, best Match) (rivals []Match) {
	outer := best
	if outer.Node, outer.Twins = best.ownItem(), nil; outer.Node != nil {
		rivals = []Match{outer}
	}
	isTitle := among(best.Name.Source, " neighbour line sentence ") && best.Node.Closest("heading") != nil
	isShared := best.Name.Source == "caption" && best.Node.Parent.Called("neighbour").Text != "" && len(best.Node.Parent.Select("field")) > 1
	if best.Phrase.Name.Verbatim() && best.Phrase.Name != nil && !newName(best.Name).isMark() && !isTitle && !isShared {
		return rivals
	}
	all := keep(cheapest(slices.Concat(p.candidates(words, Read, p.Root()), p.candidates(words, Place, p.Root()))), func(m Match) bool {
		isLesser := m.Node.minor && !best.Node.minor || p.top.Holds(best.Node) && !p.top.Holds(m.Node) || m.Name.Source == "topic" || m.Node.Control && !m.Node.Is(Items)
		return m.Cost < best.Cost+Loose && !isLesser && !best.Node.Holds(m.Node) && !slices.Contains(best.Twins, m.Node) && m.Node.opening != nil && m.Node != outer.Node
	})
	slices.SortStableFunc(all, func(a, b Match) int { return a.Cost - b.Cost })
	return append(rivals, all...)
}

// All returns all the equally good matches inside a node, in page order.
func (p *Page) All(words sentence.Span, v Verb, within *Node) []Match {
	return p.run(p.candidates(words, v, within))
}

// Things returns what a word for a kind of thing means in a node, in the order on the page: each "product".
func (p *Page) Things(word string, within *Node) []Match {
	all := p.run(p.read(sentence.Phrase{State: "visible", Word: word, Kind: sentence.KindOf(sentence.Words(word))}, Place, within))
	if slices.ContainsFunc(all, func(m Match) bool { return m.Node.Is("row") != all[0].Node.Is("row") }) { // a table and a list are not both the products
		return nil
	}
	return all
}

// run returns the best matches in page order. Unless they are items or lists, lying in a sidebar or the like costs nothing here.
func (p *Page) run(all []Match) []Match {
	all = slices.Clone(all)
	for i, m := range all {
		if facts := p.standing(m.Node, false); m.Place == nil && !m.Node.Is(Items+", list") && !slices.Contains(facts, "under the top layer") {
			all[i].Cost -= p.costs.of(facts...)
		}
	}
	run := Leaders(withoutNested(all))
	if slices.ContainsFunc(run, func(m Match) bool {
		return m.Phrase.Name == nil && m.Phrase.Kind == "entry" && m.Node.Tag != run[0].Node.Tag
	}) {
		return nil // almost any item may be a result, but unlike things are not all results
	}
	slices.SortFunc(run, func(a, b Match) int {
		if a.Node.Is("row") && b.Node.Is("row") && a.Node.Box.Top != b.Node.Box.Top { // a grid may move its rows by style
			return a.Node.Box.Top - b.Node.Box.Top
		}
		return a.Node.index - b.Node.index
	})
	return run
}

// candidates returns each node that the words may mean, by its cheapest reading, in reading order.
func (p *Page) candidates(words sentence.Span, v Verb, within *Node) []Match {
	q := question{words.String(), v, within}
	all, known := p.ranked[q]
	if !known {
		for _, ph := range sentence.Phrases(words) {
			all = append(all, p.read(ph, v, within)...)
		}
		if len(all) == 0 {
			all = p.compounds(words, v, within)
		}
		all = cheapest(all)
		p.ranked[q] = all
	}
	return all
}

// read returns the nodes that one reading of the words fits.
func (p *Page) read(ph sentence.Phrase, v Verb, within *Node) []Match {
	placed := !sentence.IsPage(ph.Scope)
	if within.Parent != nil && !placed {
		ph.Scope = sentence.Words("it") // the caller has given the place
	}
	things := cheapest(keep(p.things(ph, v), func(m Match) bool { return within.Holds(m.Node) && m.Node != within }))
	if placed && len(things) > 0 {
		things = cheapest(p.placed(things, ph, within))
	}
	if ph.Sides != nil {
		things = keep(things, p.isAtItsSides)
	}
	for i, m := range things {
		if !placed {
			things[i].Cost += p.costs.of(p.standing(m.Node, fits[v].acts)...)
		}
		if !placed && m.Node.aside && ph.Name == nil && among(string(ph.Kind), " header footer sidebar ") && m.Node.is(kinds[ph.Kind].sure) {
			things[i].Cost -= p.costs["aside"] // that is what is asked for
		}
	}
	if ph.Ordinal == 0 {
		return things
	}
	return p.nth(things, ph, within)
}

// nth applies a phrase's ordinal. If the things lie in several places, it picks one in each.
func (p *Page) nth(things []Match, ph sentence.Phrase, within *Node) (picked []Match) {
	var order []*Node
	byPlace := map[*Node][]Match{}
	for _, m := range keep(things, func(m Match) bool { return m.Node.Shown() }) {
		place := within
		if m.Place != nil {
			place = m.Place.Node
		}
		if byPlace[place] == nil {
			order = append(order, place)
		}
		byPlace[place] = append(byPlace[place], m)
	}
	for _, place := range order {
		run := p.run(byPlace[place])
		if len(run) > 0 && ph.Ordinal <= len(run) {
			m := run[(ph.Ordinal-min(max(ph.Ordinal, 0), 1)+len(run))%len(run)]
			if len(run) == 1 {
				m.Cost += p.costs["first of one"]
			}
			for _, each := range run {
				m.Run = append(m.Run, each.Node)
			}
			picked = append(picked, m)
		}
	}
	return picked
}

// things returns the nodes that fit all of a phrase but its place and its ordinal.
func (p *Page) things(ph sentence.Phrase, v Verb) (all []Match) {
	kindIsSaid := ph.Kind != "" || ph.Word != ""
	add := func(b bearer, facts ...evidence) {
		kind, isOfKind := p.kindOf(b.node, ph, v)
		if !isOfKind && b.name.Source == "heading" && !b.node.Is("heading") && (ph.Kind == "section" || b.isPartOfEntry(ph)) { // whatever follows its heading
			kind = "cousin kind"
		} else if !isOfKind {
			return
		}
		fit, isFit := v.fitOf(b.node, kindIsSaid)
		sight, isInSight := sightOf(b.node, v, ph)
		if b.node.minor && ph.Name == nil && (ph.Kind == "" || among(string(ph.Kind), " list results entry table row ")) {
			facts = append(facts, "minor list")
			isFit = isFit && (ph.Scope != nil || ph.Kind != "entry" && ph.Kind != "results")
		} else if ph.Kind == "list" && ph.Name == nil && ph.Scope == nil && b.node.Is("list") && p.mainRun.Is("table, grid") && !b.node.Holds(p.mainRun) {
			kind = "cousin kind" // the page's table is as much "the list" as a few bullets are
		}
		if ph.Ordinal != 0 && !kindIsSaid && b.node.Closest("columnheader") != nil { // "the first ticket" is not the header Ticket
			return
		}
		if isFit && isInSight && p.isAsSaid(b, ph) {
			facts = append(facts, kind, fit, sight)
			guessed := slices.ContainsFunc(facts, func(fact evidence) bool {
				return fact == "poor fit" && b.node.Control || fact == "word on the page" || fact == "minor list" && ph.Scope == nil ||
					ph.Ordinal != 0 && (fact == "line" || fact == "sentence")
			})
			all = append(all, Match{Node: b.node, Phrase: ph, Name: b.name, Closeness: b.closeness, Holder: b.holder, Cost: p.costs.of(facts...), guessed: guessed})
		}
	}
	if ph.Name == nil {
		// "The total" names a value. It does not mean any item that the page calls a total.
		if ph.Kind == "" && ph.Ordinal == 0 && ph.State == "" && (v == Read || v == Click) {
			return nil
		}
		var bare evidence // for "the status", prefer the value beside "Status" to a live region
		if v != Place && ph.Ordinal == 0 {
			bare = "bare kind"
		}
		for _, n := range p.Nodes[1:] {
			add(bearer{node: n}, bare)
		}
		return all
	}
	words := ph.Name.Text().String()
	for _, b := range p.bearersOf(words) {
		if b.counts(v, ph) {
			add(b, b.evidence(v, ph)...)
		}
	}
	if ph.Kind == "badge" { // "the cart badge"
		for _, b := range p.bearersOf(words + " badge") {
			if newName(b.name).isMark() {
				add(b, "id")
			}
		}
	}
	return all
}

// sightOf reports whether n can be meant, given whether it is visible, and at what cost.
func sightOf(n *Node, v Verb, ph sentence.Phrase) (_ evidence, ok bool) {
	switch {
	case n.Shown() && n.Has("aria-hidden") && n.Is("field"): // it may only keep a widget's value for the form
		return "spare", true
	case n.Shown() || v == Upload: // pages hide a file input behind a styled label
		return "", true
	case (v == Click || v == Tick) && ph.Scope != nil && n.Control:
		return "needs the pointer", n.Closest(Items).Shown() && n.Closest("menu, listbox, list, "+Items) == n.Closest(Items)
	}
	return "", false
}

// isAsSaid reports whether a node has the state and the further texts of a phrase, and its name in the right column.
func (p *Page) isAsSaid(b bearer, ph sentence.Phrase) bool {
	if ph.State != "" && !b.node.IsIn(ph.State) {
		return false
	}
	if ph.Numbered && !p.numbers(b, ph.Word) {
		return false
	}
	if ph.Column != nil {
		header, cell := newName(pageName(ph.Column.Text().String(), "")), b.holder.Closest(cells)
		if cell == nil || !b.closeness.Whole() || !slices.ContainsFunc(cell.names, func(each name) bool {
			return each.Source == "column" && compare(header, each).Whole() && compare(header, each) != ""
		}) {
			return false
		}
	}
	return !slices.ContainsFunc(ph.Also, func(more sentence.Span) bool {
		return !slices.ContainsFunc(p.bearersOf(more.Text().String()), func(other bearer) bool { return other.node == b.node && other.name.Source == "holds" })
	})
}

// standing returns what counts against a node for where it is, when the sentence gives no place.
func (p *Page) standing(n *Node, acts bool) (facts []evidence) {
	if n.aside {
		facts = append(facts, "aside")
	}
	switch {
	case p.top == nil || p.top.Holds(n) || n.Holds(p.top):
	case acts && p.top.Is("modal") && n.Closest("floating list, any popup, any message") == nil:
		facts = append(facts, "behind a dialog")
	default:
		facts = append(facts, "under the top layer")
	}
	return facts
}

// cheapest keeps the cheapest match of each node, in reading order. Of equal ones it keeps that with the nearest place.
func cheapest(all []Match) []Match {
	depth := func(m Match) int {
		if m.Place == nil {
			return 0
		}
		return m.Place.Node.Depth
	}
	slices.SortStableFunc(all, func(a, b Match) int { return cmp.Or(a.Node.index-b.Node.index, a.Cost-b.Cost, depth(b)-depth(a)) })
	return slices.CompactFunc(all, func(a, b Match) bool { return a.Node == b.Node })
}

// withoutNested sorts matches by cost, and drops each that is an ancestor or a descendant of a better one.
func withoutNested(all []Match) (kept []Match) {
	// At equal cost, prefer the innermost node for a match by text, and the outermost for one by kind, id or class.
	depth := func(m Match) int {
		if m.Phrase.Name == nil && !m.Node.Is("item") || m.Name.Source == "opening" || newName(m.Name).isMark() && m.Node.Is(places+", box") {
			return m.Node.Depth
		}
		return -m.Node.Depth
	}
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b Match) int { return cmp.Or(a.Cost-b.Cost, depth(a)-depth(b)) })
	taken, holding := map[*Node]bool{}, map[*Node]bool{}
	for _, m := range all {
		above := m.Node
		for above != nil && !taken[above] {
			above = above.Parent
		}
		if above == nil && !holding[m.Node] {
			kept, taken[m.Node] = append(kept, m), true
			for above = m.Node.Parent; above != nil && !holding[above]; above = above.Parent {
				holding[above] = true
			}
		}
	}
	slices.SortStableFunc(kept, func(a, b Match) int { return cmp.Or(a.Cost-b.Cost, a.Node.index-b.Node.index) })
	return kept
}

// distinct is like withoutNested, and also merges twins into one match.
func distinct(all []Match) (kept []Match) {
	first := map[string]int{}
	for _, m := range withoutNested(all) {
		key := m.Node.Document + " " + m.Node.Twin + " " + newName(m.Name).folded
		i, seen := first[key]
		isTitled := !strings.HasPrefix(m.Node.Twin, "section") || m.Name.Source == "heading"
		if seen && m.Node.Twin != "" && isTitled && m.Run == nil && m.Cost < kept[i].Cost+Lead && !inLikeItems(kept[i].Node, m.Node) {
			kept[i].Twins = append(kept[i].Twins, m.Node)
			continue
		}
		first[key], kept = len(kept), append(kept, m)
	}
	return kept
}

// inLikeItems reports whether two controls are in sibling rows or cards. Each then acts on its own item, so they are not twins.
func inLikeItems(a, b *Node) bool {
	one, other := a.Parent.Closest(Items), b.Parent.Closest(Items)
	if !a.Control || one == nil || other == nil || one == other || one.Parent != other.Parent {
		return false
	}
	// The same bar may stand above and below a table.
	return !slices.ContainsFunc(a.page.Nodes[min(one.end, other.end):max(one.index, other.index)], func(n *Node) bool {
		return n.Parent == one.Parent && !n.Is(Items) && (n.Is("table") || len(n.Select("table")) > 0)
	})
}
