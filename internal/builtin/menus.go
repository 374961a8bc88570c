package builtin

// This file holds the ways through a menu and a pager.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// menuStep opens or clicks one item of a menu path such as File > Export > PDF.
func (l *look) menuStep(r reading) (answer, error) {
	target := r.Target()
	// The name may also be elsewhere on the page, so the menu that has just opened comes first.
	if r.Has("previous") && len(l.peek(target, match.Click)) > 1 {
		if target = phraseOf(r.Target(), "under", r.Slot("previous")); !l.has(target, match.Click) {
			target = phraseOf("the", r.Target(), "menu item")
		}
	}
	h, err := l.find(target, match.Click)
	if err != nil {
		return answer{}, err
	}
	isNext := func(n *match.Node) bool { return strings.EqualFold(n.Text, textOf(r.Slot("next")).String()) }
	if r.Has("next") && !h.Node.Control && !h.Node.Has("in control") && !slices.ContainsFunc(h.Node.Inside(), isNext) {
		return answer{}, nothingFits("%s does not show %s, and is nothing that opens", r.Target(), r.Slot("next"))
	}
	if r.Has("previous") && !l.isInMenu(h.Node, r) {
		return answer{}, nothingFits("the page has %s, but not in the menu that is open", r.Target())
	}
	if len(h.Node.Select("menu, group")) > 0 { // a click in the middle of an open branch would hit a child
		h.loc = h.loc.inside(by(op.ByText, textOf(r.Target()).loosely())).nth(0)
	}
	switch {
	case !r.Has("next"):
	case opens(h.Node):
		return answer{code: use("expand", h.loc)}, nil
	case h.Node.Is("link") && h.Node.Twin != "" && slices.ContainsFunc(h.Node.Parent.Inside(), isNext):
		return answer{code: act(h.loc, "hover")}, nil // a click would leave the page
	}
	return answer{code: act(h.loc, "click")}, nil
}

// isInMenu reports whether an item belongs to what the step before has opened. A path of links may also lead to another page.
func (l *look) isInMenu(item *match.Node, r reading) bool {
	previous := r.Slot("previous")
	isMenu := slices.ContainsFunc(previous, func(t sentence.Token) bool { return t.Word == "menu" })
	switch opener := l.peek(previous, match.Click); {
	case len(l.seen().Root().Select("floating list")) > 0:
		return item.Closest("floating list, menu") != nil
	case !isMenu || len(opener) == 0 || item.Closest("menu, any popup, any dialog") != nil:
		return true
	case !opener[0].Node.Worded(): // a hamburger may open a bar anywhere
		return item.Closest("navigation, any sidebar, any header") != nil
	default: // it unfolds in place, perhaps beside the heading that its button is in
		around := opener[0].Node.Parent
		return around.Holds(item) || around.Parent != l.seen().Root() && around.Parent.Holds(item)
	}
}

// turnTo clicks a page's number in a pager.
func (l *look) turnTo(r reading) (answer, error) {
	number := r.Slot("number")
	for _, name := range []span{phraseOf("page", number), number, phraseOf(number, "page"), phraseOf("go to page", number), phraseOf("goto page", number)} {
		words := sentence.Scoped(span{{Text: name.Text(), Quoted: true}}, r.Target())
		if best := l.peek(words, match.Click); len(best) > 0 && best[0].Closeness.Whole() {
			return l.on(words, match.Click, "click")
		}
	}
	return answer{}, nothingFits("the page has no control for page %s", number)
}
