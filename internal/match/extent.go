package match

// This file tells the node that is a place from the nodes in and around it, which have its words too.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/page"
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
	case n.Closest("heading") != nil && (v == Read || v == Place), n.Is("field") && ph.Kind != "list": // a dropdown is a list
		return true
	}
	isTheName := b.holder == nil && source != "value" && (n.Text == b.name.Text || strings.EqualFold(n.Text, ph.Name.Text().String()))
	return isTheName && (v == Read || v == Place) && len(n.Select("field")) == 0
}

// isMoreThanThePlace reports whether the node holds the place that the words name, and other things too.
func (b bearer) isMoreThanThePlace(v Verb, ph sentence.Phrase) bool {
	n := b.node
	switch {
	case n.Is("table") && !newName(b.name).isMark() && n.opening.Closest("heading") != nil && len(n.Select("heading")) > 1 && strings.Contains(b.name.Text, n.opening.Text):
		return true // its caption is the title of its first rows only
	case b.name.Source == "opening" && b.holder.Closest("heading") == nil && n.Box.Height > tallestPanel && !n.Is(Items+", "+dialogs):
		return len(n.Select("heading, caption")) > 1
	case b.name.Source != "holds" || ph.Kind != "" && !among(string(ph.Kind), " card row item entry "):
		return false
	}
	// Words belong to the smallest entry that has them. They name something around it only if that is more surely of the kind that is said.
	own, _ := n.page.kindOf(n, ph, v)
	for e := cmp.Or(b.holder.opening, b.holder); n.Holds(e.Parent); e = e.Parent {
		if !e.isEntry(b.holder) || e.isOnlyPartOf(n, b.holder) {
			continue
		}
		kind, isOfKind := n.page.kindOf(e, ph, v)
		if isOfKind && n.page.costs[kind] <= n.page.costs[own] && (ph.Kind != "card" || e.isCard()) && (ph.Kind != "" || e.Is(Items)) {
			return true
		}
	}
	return ph.Kind != "" && b.isBand(ph)
}

// IsUnwrapped reports whether the words name all that follows a heading, which no one element holds. The node is one part of that.
func (m Match) IsUnwrapped() bool {
	return m.Name.Source == "heading" && m.Node.titleBefore(m.Name) != nil && (m.Phrase.Kind == "section" || m.Phrase.Kind == "" && m.Phrase.Word == "" || meansEntry(m.Phrase))
}

// meansEntry reports whether a phrase's word is one for a thing in a list, such as "card" or "post".
func meansEntry(ph sentence.Phrase) bool {
	return among(string(ph.Kind), " card item entry article ") || ph.Kind == "" && ph.Word != ""
}

// isPartOfEntry reports whether the node follows one of a run of like headings, as on a blog whose posts have no element each.
func (b bearer) isPartOfEntry(ph sentence.Phrase) bool {
	title := b.node.titleBefore(b.name)
	return title != nil && meansEntry(ph) && title.Parent.holdsPeerOf(title)
}

// titleBefore returns the heading of that name if it is an earlier sibling of n, or else nil.
func (n *Node) titleBefore(name page.Name) *Node {
	for _, other := range slices.Backward(n.page.Nodes[n.Parent.index+1 : n.index]) {
		if other.Parent == n.Parent && other.Is("heading") && sentence.Letters(other.Text) == sentence.Letters(name.Text) {
			return other
		}
	}
	return nil
}

// isEntry reports whether n is a thing of its own among its like: a row, a line of a list or a tree, a group that the words are the title of, or a card.
func (n *Node) isEntry(words *Node) bool {
	isLine := n.Is("listitem") && 2*n.Box.Width > n.Parent.Box.Width && n.Box.Height > 0
	isTitled := n.opening == words.opening && n.Box.Height > 2*words.Box.Height && n.isStacked()
	return n.Is("data row") || n.is("branch line") || isLine || isTitled || n.Is("any card") && n.page.cards > 1
}

// isOnlyPartOf reports whether an entry is no thing apart from the item around it: it is in a cell, wraps all of the item, or is just the words.
func (n *Node) isOnlyPartOf(item, words *Node) bool {
	if item.Is("row") {
		return !n.Is("row")
	}
	addsNothing := n.Text != "" && (n.Text == item.Text || n.Text == words.Text && !n.is("row, branch line"))
	return addsNothing && !item.Is("list") && (item.Is(Items) || item.isCard())
}

func (n *Node) isCard() bool { return n.Is("any card, framed") || n.isMarked("card", itemFillers) }

// isBand reports whether the node is a part of the page that holds entries, whatever its class calls it.
func (b bearer) isBand(ph sentence.Phrase) bool {
	n, item := b.node, b.holder.Closest(Items)
	isTall, holdsItem := n.Box.Height > tallestRow, item != n && n.Holds(item)
	switch {
	case isTall && len(b.holder.Inside()) > 0 && b.holder.Closest("link, heading") == nil && n.holdsPeerOf(b.holder): // the words are one of several tiles
		return true
	case ph.Kind == "row" && !n.Is("row") && (len(n.Select("data row")) > 0 || isTall && !n.Is(Items)):
		return true
	}
	return !n.Is(Items) && !n.isCard() && (holdsItem || len(n.Select("any card")) > 0)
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
	card := n.Parent.Closest("any card")
	isItsTitle := card != nil && !n.isCard() && n.opening == card.opening && n.Text != card.Text
	return isItsTitle || n.Is(cells) || n.Is("box") && !n.Is(cards) && !n.isMarked("card", itemFillers) && n.Parent.Closest(cards) != nil
}
