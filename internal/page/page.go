// Package page holds what a person sees on a page, as data that needs no browser.
//
// A [Model] has the nodes that the snapshot is printed from, with nothing folded. The model that package
// match ranks also has the boxes that only group other nodes, and some hidden nodes.
// The browser reads it in one pass, through slots, shadow roots and frames. Known
// secrets in it are masked, and it has no password.
package page

// Model is a page's nodes in reading order. The first is its document, and a frame's document follows the frame.
type Model []Node

// Key tells an element from the others of its document. Zero is none.
type Key int

// Node is one thing that a person would tell apart from those around it.
type Node struct {
	// Document tells the node's document from other frames, and from the next page.
	Document string `json:",omitzero"`
	// Key is zero for a text that is only a part of its element.
	Key Key `json:",omitzero"`
	// Depth is one more than that of the node that holds it.
	Depth int `json:",omitzero"`
	// Role is an ARIA role, or one of document, text, icon, clickable, editable, iframe and box.
	Role string `json:",omitzero"`
	// Tag is the name of its element.
	Tag string `json:",omitzero"`
	// Kinds are what else it is, by its markup or its looks: a "field", a "data row", an "item", "any error".
	Kinds []string `json:",omitzero"`
	// Twin is the same for controls that do the same thing, and for the parts of one section.
	Twin string `json:",omitzero"`
	// Control says that a person can work it.
	Control bool `json:",omitzero"`
	// Names begins with the accessible name, if there is one.
	Names []Name `json:",omitzero"`
	// Text is what it says besides its name, and Value is what a field or a gauge holds.
	Text, Value string `json:",omitzero"`
	// States are the flags of docs/internals/snapshot.md. One that has no value of its own has "true".
	States map[string]string `json:",omitzero"`
	// Box is where it would be in its document if nothing were scrolled. Scroll is how far its own content is scrolled.
	Box    Box   `json:",omitzero"`
	Scroll Point `json:",omitzero"`

	// Layer is the dialog, menu or banner that it lies in. Item is its nearest row, list item or card, and Row its row of a table.
	Layer, Item, Row Key `json:",omitzero"`
	// Column has the headers above it, from the top down.
	Column []string `json:",omitzero"`
	// Section is the heading, legend or caption of the nearest part of the page that has one.
	Section string `json:",omitzero"`
}

// Name is one thing that a node is called.
type Name struct {
	Text string
	// Source is label, content, alt, placeholder, title or icon. The model for ranking also has text (a part of
	// its text), caption, term, neighbour, column, heading, option, id and class.
	Source string
	// CSS finds the node by a name from its markup.
	CSS string `json:",omitzero"`
}

// Box is a rectangle, in CSS pixels.
type Box struct{ Left, Top, Width, Height int }

// Point is a distance across and down, in CSS pixels.
type Point struct{ X, Y int }

// Reword replaces every text that the page wrote.
func (m Model) Reword(reword func(string) string) {
	each := func(texts ...*string) {
		for _, text := range texts {
			if *text != "" {
				*text = reword(*text)
			}
		}
	}
	for i := range m {
		n := &m[i]
		each(&n.Text, &n.Value, &n.Section)
		for j := range n.Names {
			each(&n.Names[j].Text)
		}
		for j := range n.Column {
			each(&n.Column[j])
		}
		for state, value := range n.States {
			n.States[state] = reword(value)
		}
	}
}
