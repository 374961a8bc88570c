// Package match ranks the nodes of a page for the words that name a thing. It needs no browser.
//
// Every word of a phrase must be explained by something about the node: a name, its kind, a
// state, or its place. Each explanation has a cost (evidence.go), the costs add up, and the
// cheapest node wins if it leads by enough. [Page.Describe] is the inverse.
package match

import (
	"slices"
	"sort"
	"strings"

	"github.com/prettyplay/prettyplay/internal/page"
)

// Page is a page model that is ready to be ranked.
type Page struct {
	// Nodes are in reading order. The first is the document.
	Nodes []*Node

	costs costs
	// top is the dialog or open list that lies over the page, or nil.
	top *Node
	// mainRun is the container of the page's main list of items, or nil. See [Node.run].
	mainRun                                *Node
	cards                                  int
	dealt                                  map[string]bool
	hasSpans, listsMessages, takesMessages bool
	// extent is the box that covers all the page's text.
	extent page.Box
	// shapes groups the nodes by their tag and first class, in reading order.
	shapes  map[string][]*Node
	bearers map[string][]bearer
	ranked  map[question][]Match
	// about is nil until it is needed.
	about []name
}

// Node is a node of the model in its tree. The methods of a nil Node report nothing.
type Node struct {
	page.Node
	Parent *Node
	// Its descendants are Page.Nodes[index+1:end].
	index, end int
	page       *Page
	names      []name
	shape      string
	// opening is the first text in it. aside says that it is in a navigation, a banner, a footer or a sidebar.
	opening *Node
	aside   bool
	// minor says that it is or lies in a navigation, a bar or a line of controls, which nobody would mean by "the list".
	minor bool
}

// New prepares a model for ranking.
func New(model page.Model) *Page {
	p := &Page{costs: defaultCosts, shapes: map[string][]*Node{}, bearers: map[string][]bearer{}, dealt: map[string]bool{}, ranked: map[question][]Match{}}
	if len(model) == 0 {
		model = page.Model{{Role: "document"}}
	}
	var parent *Node
	for i, data := range model {
		for parent != nil && parent.Parent != nil && parent.Depth >= data.Depth {
			parent = parent.Parent
		}
		n := &Node{Node: data, Parent: parent, index: i, end: i + 1, page: p}
		n.aside = parent != nil && parent.aside && !n.Is("main, any dialog, floating list") || n.Is("navigation, banner, contentinfo, any sidebar")
		p.hasSpans = p.hasSpans || n.Is("spanning cell")
		n.names, n.shape = namesOf(n), n.Tag+" "+n.Called("class").Text
		p.Nodes, p.shapes[n.shape], parent = append(p.Nodes, n), append(p.shapes[n.shape], n), n
	}
	for _, n := range slices.Backward(p.Nodes[1:]) {
		if n.Shown() && n.Text != "" && (n.opening == nil || n.Role == "text" && !strings.HasPrefix(n.Text, n.opening.Text)) {
			n.opening = n
		}
		n.Parent.end = max(n.Parent.end, n.end)
		if n.opening != nil {
			n.Parent.opening = n.opening
		}
	}
	for _, n := range p.Nodes[1:] {
		if n.Document == "" && n.opening == n {
			p.extent = page.Box{Width: max(p.extent.Width, n.Box.Left+n.Box.Width), Height: max(p.extent.Height, n.Box.Top+n.Box.Height)}
		}
		isStrip := n.isStrip()
		n.minor = n.Parent.minor && !n.Is("main, any dialog, floating list") || n.Is("navigation, toolbar, menubar, tablist, any sidebar, any header, any footer, any pager") || isStrip
		if isStrip && !n.Is("table") { // links side by side do not count as items
			for _, link := range n.Select("link, button") {
				link.Kinds = slices.DeleteFunc(slices.Clone(link.Kinds), func(kind string) bool { return kind == "item" })
			}
		}
	}
	p.top, p.cards = p.topLayer(), len(p.Root().Select("any card"))
	if p.mainRun = p.largestRun(); p.mainRun != nil {
		p.mainRun.Kinds = append(slices.Clip(p.mainRun.Kinds), "main run")
	}
	p.takesMessages = slices.ContainsFunc(p.Root().Select(typables), func(n *Node) bool { return asksForAMessage.MatchString(n.Called("placeholder", "label").Text) })
	p.listsMessages = slices.ContainsFunc(p.Nodes, func(n *Node) bool { return n.Shown() && n.isListedMessage() })
	return p
}

// run returns the container of an item's run: its table, or else its parent. A run is a series of similar items.
func (n *Node) run() *Node {
	if table := n.Closest("table, grid, treegrid"); n.Is("row") && table != nil {
		return table
	}
	return n.Parent
}

// largestRun returns the container of the run that covers at least three times the area of any other, or nil.
func (p *Page) largestRun() *Node {
	area := map[*Node]int{}
	var runs []*Node
	for _, n := range p.Nodes[1:] {
		if n.Shown() && n.Is("data row, listitem, article, item") && !n.minor && n.Parent.Closest("data row, listitem, article") == nil && p.standing(n, false) == nil {
			if _, known := area[n.run()]; !known {
				runs = append(runs, n.run())
			}
			area[n.run()] += n.Box.Width * n.Box.Height
		}
	}
	slices.SortStableFunc(runs, func(a, b *Node) int { return area[b] - area[a] })
	if len(runs) == 0 || slices.ContainsFunc(runs[1:], func(other *Node) bool { return 3*area[other] > area[runs[0]] }) {
		return nil
	}
	return runs[0]
}

// isStrip reports whether n is a list by its markup, but only one line of icons, fields or short items on the screen.
func (n *Node) isStrip() bool {
	const line = 50
	if n.Is("table") { // it may only lay out a form
		return len(n.Select("columnheader, rowheader")) == 0 && n.Closest("<form>") != nil && n.Box.Height <= 2*line && len(n.Select("field")) > 1
	}
	if n.Box.Height == 0 || n.Box.Height > line || len(n.Inside()) == 0 || !n.is("list, collection") {
		return false
	}
	items := keep(n.Inside(), func(item *Node) bool { return item.Parent == n && item.Shown() })
	return len(items) > 0 && (n.opening == nil || len(items) > 1 && isLevel(items[0].Box, items[len(items)-1].Box) && len(n.Select("link, button, field")) >= len(items)-1)
}

// topLayer returns the last thing that lies over the page and is modal, is an open list, or has the focus.
func (p *Page) topLayer() (top *Node) {
	for _, n := range p.Nodes {
		isFocused := func(inner *Node) bool { return inner.Has("focused") }
		if n.Is("modal, floating list") || n.Is("any dialog") && slices.ContainsFunc(n.Inside(), isFocused) {
			top = n
		}
	}
	return top
}

// Root returns the document.
func (p *Page) Root() *Node { return p.Nodes[0] }

// Is reports whether the node has any of the comma-separated roles or kinds. A tag is written as "<select>".
func (n *Node) Is(kinds string) bool {
	if n == nil {
		return false
	}
	for kind := range strings.SplitSeq(kinds, ", ") {
		if kind == n.Role || slices.Contains(n.Kinds, kind) || len(kind) > 2 && kind[0] == '<' && kind[1:len(kind)-1] == n.Tag {
			return true
		}
	}
	return false
}

// Has reports whether a state of the model is on.
func (n *Node) Has(state string) bool {
	return n != nil && n.States[state] != "" && n.States[state] != "false"
}

// Shown reports whether a person can see the node.
func (n *Node) Shown() bool { return n != nil && !n.Has("hidden") }

// Called returns the node's first name from one of some sources.
func (n *Node) Called(sources ...string) page.Name {
	for _, name := range n.Names {
		if slices.Contains(sources, name.Source) {
			return name
		}
	}
	return page.Name{}
}

// Inside returns all that the node holds, hidden things too.
func (n *Node) Inside() []*Node {
	if n == nil {
		return nil
	}
	return n.page.Nodes[n.index+1 : n.end]
}

// Select returns the shown nodes of some kinds that n holds.
func (n *Node) Select(kinds string) []*Node {
	return keep(n.Inside(), func(inner *Node) bool { return inner.Shown() && inner.Is(kinds) })
}

// Holds reports whether other is n or lies in it.
func (n *Node) Holds(other *Node) bool {
	return n != nil && other != nil && n.index <= other.index && other.index < n.end
}

// Closest returns n or the nearest node around it that is of some kinds, or nil.
func (n *Node) Closest(kinds string) *Node {
	for n != nil && !n.Is(kinds) {
		n = n.Parent
	}
	return n
}

// Index returns the node's place in the model.
func (n *Node) Index() int { return n.index }

// Opening returns the first text in the node, or nil.
func (n *Node) Opening() *Node { return n.opening }

// Worded reports whether the node shows words, and not only an icon, a sign or a number.
func (n *Node) Worded() bool { return n != nil && twoLetters.MatchString(n.Text) }

// holdsPeerOf reports whether n holds a second title built like this one, as a list of cards does. Then title does not name n.
func (n *Node) holdsPeerOf(title *Node) bool {
	like := n.page.shapes[title.shape]
	for _, other := range like[sort.Search(len(like), func(i int) bool { return like[i].index > n.index }):] {
		if other.index >= n.end {
			break
		}
		if other != title && other.Shown() && other.Text != "" && !other.Holds(title) && (other.Parent.shape == title.Parent.shape || title.Called("class").Text != "") && other.Box.Height == title.Box.Height {
			return true
		}
	}
	return false
}

func keep[T any](all []T, test func(T) bool) (kept []T) {
	for _, each := range all {
		if test(each) {
			kept = append(kept, each)
		}
	}
	return kept
}
