package match

// This file tells the node that is a place from the nodes in and around it, which have its words too.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

// isLessThanThePlace reports whether the node is only the title of the place that the words name, or another part of it.
func (b bearer) isLessThanThePlace(v Verb, ph sentence.Phrase) bool {
	n, source, encloses := b.node, b.name.Source, kinds[ph.Kind].encloses
	switch {
	case b.holder != nil && n.Is("row"): // a row of one cell may be the title of the rows below
		return (n.opening.Closest("heading") != nil || !n.Is("data row")) && len(n.Select(cells+", columnheader")) == 1
	case source == "holds" && (ph.Kind == "card" && n.isPartOfCard() || ph.Kind == "row" && n.isPartOfLine()):
		return true
	case !encloses || n.Is("columnheader"):
		return false
	case n.Is("heading") && (v == Read || v == Place), n.Is("field") && ph.Kind != "list": // a dropdown is a list
		return true
	}
	isTheName := b.holder == nil && source != "value" && n.Text == b.name.Text
	return isTheName && (v == Read || v == Place) && len(n.Select("field")) == 0
}

// isMoreThanThePlace reports whether the node holds the place that the words name, and other things too.
func (b bearer) isMoreThanThePlace(ph sentence.Phrase) bool {
	n := b.node
	switch {
	case n.Is("table") && !newName(b.name).isMark() && n.opening.Closest("heading") != nil && len(n.Select("heading")) > 1 && strings.Contains(b.name.Text, n.opening.Text):
		return true // its caption is the title of its first rows only
	case b.name.Source == "opening" && b.holder.Closest("heading") == nil && n.Box.Height > tallestPanel && !n.Is(Items+", "+dialogs):
		return len(n.Select("heading, caption")) > 1
	case b.name.Source != "holds":
		return false
	case among(string(ph.Kind), " card row item entry ") && b.surroundsItsItem():
		return true
	case ph.Kind == "row" && !n.Is("row") && (len(n.Select("data row")) > 0 || !n.Is(Items) && n.Box.Height > tallestRow):
		return true // a band of the page, whatever its class
	case ph.Kind == "row" && n.branchLine().Holds(b.holder):
		return true // the row of a tree's node is without its children
	case ph.Kind == "" && ph.Word == "", among(string(ph.Kind), " row item entry "):
		return b.holdsItsLine() || b.holdsItsGroup()
	}
	return ph.Kind == "" && !n.isMarked(ph.Word, itemFillers) && !n.page.listSays(n, ph.Word) && b.holdsItsGroup()
}

// holdsItsGroup reports whether the words are the title of one of several groups in the node, which has another title itself.
func (b bearer) holdsItsGroup() bool {
	n, group := b.node, b.holder.Parent.Closest(Items)
	isInner := group != n && n.Holds(group) && !n.Is("row")
	return isInner && group.opening == b.holder.opening && n.opening != group.opening && group.Box.Height > 2*b.holder.Box.Height && group.isStacked()
}

// holdsItsLine reports whether the node has the words by way of a row or a line of a list in it, which they name instead.
func (b bearer) holdsItsLine() bool {
	n, row, item := b.node, b.holder.Closest("data row"), cmp.Or(b.holder.opening, b.holder).Closest("listitem")
	if row != n && n.Holds(row) {
		return true
	}
	isLine := item != n && n.Holds(item) && !n.Is("row") && 2*item.Box.Width > item.Parent.Box.Width && item.Box.Height > 0
	return isLine && (item.Text != b.holder.Text || n.Is("list"))
}

// ownItem returns the largest item around a card or a line that has more words, begins with the same ones, and holds no other of its like.
func (m Match) ownItem() (item *Node) {
	if m.Name.Source != "holds" || m.Node.Is("row") || m.Node.is("branch line") {
		return nil
	}
	for n := m.Node.Parent; n.Parent != nil && n.opening == m.Node.opening && !n.holdsPeerOf(m.Holder); n = n.Parent {
		if n.isStacked() && n.Text != m.Node.Text {
			item = n
		}
	}
	return item
}

// branchLine returns the line with which a tree's node begins, before the list of its children. It is nil if n is no such node.
func (n *Node) branchLine() *Node {
	parts := n.Inside()
	if !n.Is("listitem, treeitem") || len(parts) == 0 || parts[0].Is("list, group") || parts[0].end == n.end {
		return nil
	}
	if line, rest := parts[0], n.page.Nodes[parts[0].end]; rest.Shown() && rest.Is("list, group") && len(line.Inside()) > 0 && !isLevel(line.Box, rest.Box) {
		return line
	}
	return nil
}

// surroundsItsItem reports whether the node has the words only as a page or a list does: by way of an item or a card of their own.
func (b bearer) surroundsItsItem() bool {
	n, cards, item := b.node, b.node.Select("any card"), b.holder.Closest(Items)
	holdsItem := item != n && n.Holds(item)
	switch {
	case n.Box.Height > tallestRow && len(b.holder.Inside()) > 0 && b.holder.Closest("link, heading") == nil && n.holdsPeerOf(b.holder): // the words are one of several tiles
		return true
	case n.Is(Items+", any card") || n.isMarked("card", itemFillers) || n.Is("framed") && (!holdsItem || item.Box.Height <= tallestRow):
		return len(cards) > 1 && slices.ContainsFunc(cards, func(card *Node) bool { return card.Holds(b.holder) })
	}
	return len(cards) > 0 || holdsItem
}

const (
	tallestRow = 160
	// tallestPanel is the height above which a box that has titled parts of its own is the page, and no panel.
	tallestPanel = 720
)

// isPartOfLine reports whether n is only a cell of a row that has no markup: a box of about a row's height goes on beside it.
func (n *Node) isPartOfLine() bool {
	line := n
	for !line.Is("row, listitem") && !line.isStacked() && line.Parent.Parent != nil && line.Parent.Box.Height <= tallestRow {
		line = line.Parent
	}
	return slices.ContainsFunc(line.Inside(), func(other *Node) bool {
		return other.Shown() && (other.Control || other.opening == other) && !n.Holds(other) && !other.Holds(n) && isLevel(other.Box, n.Box)
	})
}

// isStacked reports whether n is one of several like things that stand one above the other.
func (n *Node) isStacked() bool {
	return n.Is(Items) && slices.ContainsFunc(n.Parent.Inside()[:min(len(n.Parent.Inside()), 500)], func(other *Node) bool {
		return other.Parent == n.Parent && other != n && other.Is(Items) && !isLevel(other.Box, n.Box)
	})
}

// isPartOfCard reports whether n is a cell, or a plain box inside a card, such as the line with its title.
func (n *Node) isPartOfCard() bool {
	const cards = Items + ", framed"
	return n.Is(cells) || n.Is("box") && !n.Is(cards) && !n.isMarked("card", itemFillers) && n.Parent.Closest(cards) != nil
}
