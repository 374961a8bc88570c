package page

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	// leastMove is the distance below which a node has not moved, in pixels.
	leastMove = 5
	// mostTwins bounds the search for a node's counterpart among "twins": nodes that print the same, like many Delete buttons.
	mostTwins = 50
	// mostShifts bounds the lines about nodes that keep their order and have moved on the screen.
	mostShifts = 5
)

// Changes is what has happened to a page, a line for each thing.
type Changes struct {
	// Came and Went list the nodes that appeared and disappeared, printed as in the snapshot. A changed
	// node is in both. Nodes in a dialog, menu or banner come first.
	Came, Went []string
	// Moved has what stands somewhere else now, and what has scrolled.
	Moved []string
}

// Compare returns the changes from one model of a page to a later one. Nodes are
// matched by what they say, since a page may rebuild or reuse its elements.
func Compare(before, after Model) Changes {
	old, now := thingsOf(before), thingsOf(after)
	waiting := map[string][]*thing{}
	for _, t := range old {
		waiting[t.identity()] = append(waiting[t.identity()], t)
	}
	// Among twins, pair the surest matches first (same element, then same section), so that the rest do not all seem to move.
	for _, fits := range []func(a, b *thing) bool{
		func(a, b *thing) bool { return a.Key == b.Key && a.Document == b.Document && a.Section == b.Section },
		func(a, b *thing) bool { return a.Section == b.Section },
		func(_, _ *thing) bool { return true },
	} {
		for _, t := range now {
			twins := waiting[t.identity()]
			if i := slices.IndexFunc(twins[:min(len(twins), mostTwins)], func(twin *thing) bool { return t.other == nil && fits(twin, t) }); i >= 0 {
				t.other, twins[i].other = twins[i], t
				copy(twins[1:], twins[:i])
				waiting[t.identity()] = twins[1:]
			}
		}
	}
	c := Changes{Came: unmatched(now), Went: unmatched(old)}
	kept := slices.DeleteFunc(now, func(t *thing) bool { return t.other == nil })
	c.Moved = slices.Concat(reordered(kept), shifted(kept, len(c.Came)+len(c.Went) == 0), scrolled(before, after))
	return c
}

// thing is a node that is worth comparing: it has words, is a control, or is an item with a state.
type thing struct {
	Node
	index int
	line  string
	// item names the row, list item or card that the node is in, by the first words in it.
	item string
	// other is the same thing in the other model, if it is in both.
	other *thing
	moved bool
}

func (t *thing) identity() string {
	return t.line + "\n" + t.item + "\n" + strings.Join(t.Column, "\n")
}

func (t *thing) sharesItem(u *thing) bool {
	return t.Item != 0 && t.Item == u.Item && t.Document == u.Document
}

// label is the item that t is in, or else t.
func (t *thing) label() string {
	if t.item != "" {
		return quote(t.item)
	}
	return t.line
}

type element struct {
	document string
	key      Key
}

func thingsOf(m Model) (things []*thing) {
	items := map[element]string{}
	for _, n := range m {
		// Do not name an item after a control such as a row's "Select" checkbox, which is the same in every row.
		if item := (element{n.Document, n.Item}); n.Item != 0 && items[item] == "" && (!n.Control || n.Role == "link" || n.Role == "clickable") && !n.isIcon() {
			items[item] = n.words()
		}
	}
	for _, n := range m {
		if n.words() != "" || n.Control && n.Role != "clickable" || n.Item == n.Key && len(n.States) > 0 && n.Key != 0 {
			things = append(things, &thing{Node: n, index: len(things), line: n.String(), item: items[element{n.Document, n.Item}]})
		}
	}
	return things
}

func (n Node) isIcon() bool { return len(n.Names) > 0 && n.Names[0].Source == "icon" }

func (n Node) words() string {
	if len(n.Names) > 0 {
		return n.Names[0].Text
	}
	return cmp.Or(n.Text, n.Value)
}

// String returns the node much as the snapshot prints it.
func (n Node) String() string {
	line := n.Role
	if n.isIcon() && n.Control {
		line += " [icon=" + quote(n.Names[0].Text) + "]"
	} else if len(n.Names) > 0 {
		line += " " + quote(n.Names[0].Text)
	}
	for _, state := range slices.Sorted(maps.Keys(n.States)) {
		switch value := n.States[state]; {
		case state == "focused" || state == "transparent" || state == "scrollable": // these follow any click, pointing or growth
		case value == "true":
			line += " [" + state + "]"
		default:
			line += " [" + state + "=" + quote(value) + "]"
		}
	}
	if content := cmp.Or(n.Value, n.Text); content != "" {
		line += ": " + quote(content)
	}
	return line
}

func quote(text string) string { return strconv.QuoteToGraphic(text) }

// unmatched returns the things that the other model lacks. Those of one item share a line.
func unmatched(things []*thing) []string {
	things = slices.DeleteFunc(slices.Clone(things), func(t *thing) bool { return t.other != nil })
	slices.SortStableFunc(things, func(a, b *thing) int { return int(min(b.Layer, 1) - min(a.Layer, 1)) })
	var lines []string
	for len(things) > 0 {
		first, count := things[0], 1
		for count < len(things) && things[count].sharesItem(first) {
			count++
		}
		group := things[:count]
		isWhole := first.item == "" || first.Role == "columnheader" || slices.ContainsFunc(group, func(t *thing) bool { return t.words() == t.item })
		parts := make([]string, count)
		for i, t := range group {
			if parts[i] = t.line; !isWhole && len(t.Column) > 0 {
				parts[i] += " under " + quote(strings.Join(t.Column, " "))
			}
		}
		line := strings.Join(parts, ", ")
		if !isWhole && first.Row != 0 {
			line += ", in the row of " + quote(first.item)
		} else if !isWhole {
			line += ", with " + quote(first.item)
		}
		lines, things = append(lines, line), things[count:]
	}
	return lines
}

// reordered tells of the things that are in another section, or have passed others.
func reordered(kept []*thing) (lines []string) {
	stay := longestInOrder(kept)
	// A thing has changed section only if both sections are in both models. Otherwise a heading was merely reworded.
	had, has := map[string]bool{}, map[string]bool{}
	for _, t := range kept {
		had[t.other.Section], has[t.Section] = true, true
		if t.Role == "heading" {
			had[t.words()], has[t.words()] = true, true
		}
	}
	for i, t := range kept {
		crossed := t.Section != t.other.Section && t.Section != "" && had[t.Section] && has[t.other.Section]
		if t.moved = crossed || !stay[i]; !t.moved || t.words() == "" || t.isIcon() && t.item == "" || i > 0 && kept[i-1].moved && kept[i-1].sharesItem(t) {
			continue
		}
		switch {
		case crossed:
			lines = append(lines, fmt.Sprintf("%s moved from %s to %s", t.label(), quote(t.other.Section), quote(t.Section)))
		case i > 0:
			lines = append(lines, fmt.Sprintf("%s now comes after %s", t.label(), kept[i-1].label()))
		default:
			lines = append(lines, t.label()+" now comes first")
		}
	}
	return lines
}

// longestInOrder marks as many things as possible that are in the same order in both models.
func longestInOrder(kept []*thing) []bool {
	stay, before := make([]bool, len(kept)), make([]int, len(kept))
	var ends []int // ends[n] is the last thing of the best ordered run of n+1 things
	for i, t := range kept {
		if t.Role != "heading" && t.Section != t.other.Section {
			stay[i] = true // its section tells whether it has moved
			continue
		}
		length, _ := slices.BinarySearchFunc(ends, t.other.index, func(end, index int) int { return kept[end].other.index - index })
		if before[i] = -1; length > 0 {
			before[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i >= 0; i = before[i] {
			stay[i] = true
		}
	}
	return stay
}

// shifted describes the things that keep their order but have moved on the screen. A purely vertical move
// counts only if nothing else has changed, since new content pushes things up and down.
func shifted(kept []*thing, alone bool) (lines []string) {
	alone = alone && !slices.ContainsFunc(kept, func(t *thing) bool { return t.moved })
	var shifts []Point
	groups := map[Point][]*thing{}
	for _, t := range kept {
		from, to := t.other.Box, t.Box
		by := Point{to.Left - from.Left, to.Top - from.Top}
		if t.moved || t.Document != t.other.Document || to.Width != from.Width || abs(by.X) < leastMove && (!alone || abs(by.Y) < leastMove) {
			continue
		}
		if groups[by] == nil {
			shifts = append(shifts, by)
		}
		groups[by] = append(groups[by], t)
	}
	for _, by := range shifts[:min(len(shifts), mostShifts)] {
		group := groups[by]
		line := group[0].label()
		if slices.ContainsFunc(group[1:], func(t *thing) bool { return !t.sharesItem(group[0]) }) {
			line += " and more"
		}
		lines = append(lines, line+" moved "+by.distance())
	}
	return lines
}

func scrolled(before, after Model) (lines []string) {
	was := map[element]Point{}
	for _, n := range before {
		was[element{n.Document, n.Key}] = n.Scroll
	}
	for i, n := range after {
		from, known := was[element{n.Document, n.Key}]
		if !known || from == n.Scroll || n.Control {
			continue
		}
		what := "the page"
		if i > 0 {
			what = "an area"
			if j := slices.IndexFunc(after[i:], func(inner Node) bool { return inner.words() != "" }); j >= 0 {
				what = "the area with " + quote(after[i+j].words())
			}
		}
		lines = append(lines, what+" scrolled "+Point{n.Scroll.X - from.X, n.Scroll.Y - from.Y}.distance())
	}
	return lines
}

// distance returns words such as "20 px left and 300 px down".
func (p Point) distance() string {
	var parts []string
	add := func(by int, back, on string) {
		if by < 0 {
			parts = append(parts, fmt.Sprintf("%d px %s", -by, back))
		} else if by > 0 {
			parts = append(parts, fmt.Sprintf("%d px %s", by, on))
		}
	}
	add(p.X, "left", "right")
	add(p.Y, "up", "down")
	return strings.Join(parts, " and ")
}

func abs(n int) int { return max(n, -n) }
