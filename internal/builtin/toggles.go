package builtin

// This file opens and closes sections and the nodes of trees, and checks which they are.

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// toggleOf returns "Refunds" for "the Refunds section" if a toggle has that name. Otherwise it returns s.
func (l *look) toggleOf(s span) span {
	for _, name := range namesOfKind(s, "section") {
		if best := l.peek(name, match.Look); len(best) == 1 && opens(best[0].Node) {
			return name
		}
	}
	return s
}

// opens reports whether n is a toggle, the text inside one, or a heading that holds one.
func opens(n *match.Node) bool {
	toggle := n.Closest("toggle, <details>")
	return toggle != nil && (n.Depth-toggle.Depth < 4 && !toggle.Is("<details>") || toggle == n || toggle.Is("treeitem, row")) || n.Is("heading") && len(n.Select("toggle")) == 1
}

// isFolded reports whether n is in a clickable element that hidden content follows. Some pages mark a closed section only so.
func isFolded(n *match.Node) bool { return n.Closest("folded") != nil }

// expand clicks only if that is called for: a click on what is open would close it.
func (l *look) expand(r reading) (answer, error) {
	h, err := l.find(l.toggleOf(r.Target()), match.Point)
	if err == nil && h.Holder != nil && !opens(h.Node) { // a card opens by the words that it is named by
		h, err = l.clickTargetIn(h, r.Target())
	}
	switch {
	case err != nil:
		return answer{}, err
	case !opens(h.Node) && !isFolded(h.Node):
		return answer{}, fmt.Errorf(`%s does not say whether it is expanded; write "click"`, r.Target())
	case r.Has("off"):
		return answer{code: use("expand", h.loc, "false")}, nil
	}
	return answer{code: use("expand", h.loc)}, nil
}

// checkOpen reads "X is open". A dialog is open if it is visible. A toggle is always visible, so its state is checked.
func (l *look) checkOpen(s span, not bool) (answer, error) {
	kinds := slices.DeleteFunc(sentence.Phrases(s), func(p sentence.Phrase) bool { return p.Kind == "" })
	isPanel := slices.ContainsFunc(kinds, func(p sentence.Phrase) bool {
		return p.Kind == "dialog" || p.Kind == "popup" || p.Kind == "confirmation"
	})
	best := l.peek(s, match.Look)
	switch {
	case len(best) == 1 && !isPanel && !best[0].Node.Is("dialog, menu, listbox, navigation, any dialog, any sidebar, any popup, floating list, tabpanel"):
		h, err := l.find(s, match.Look)
		if err != nil {
			return answer{}, err
		}
		if h.Node.Is("tab") {
			return l.writeChecks(isTrue(h.loc, "aria-selected").negated(not))
		}
		return l.checkExpanded(h, s, not)
	case len(kinds) == 0:
		return answer{}, l.whyNot(s, match.Look)
	}
	return l.presence(s, not, false)
}

func (l *look) checkExpanded(h thing, s span, not bool) (answer, error) {
	if !opens(h.Node) && !isFolded(h.Node) {
		return answer{}, nothingFits("%s does not say whether it is open", s)
	}
	return l.writeChecks(sees(h.loc, "toBeOpen").negated(not))
}
