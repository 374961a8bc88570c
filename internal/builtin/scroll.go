package builtin

import (
	"errors"
	"fmt"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// scroll brings a thing into view, or goes to the top or bottom of one.
func (l *look) scroll(r reading) (answer, error) {
	target := sentence.Scoped(r.Target(), r.Slot("other"))
	if edge, place := sentence.Edge(target); edge != "" {
		return l.scrollToEnd(place, edge == "top")
	}
	a, err := l.on(target, match.Point, "scrollIntoViewIfNeeded")
	if !errors.Is(err, errNothing) {
		return a, err
	}
	// A long list may render only the rows in view, so the code must scroll to look for the text.
	for _, p := range sentence.Phrases(target) {
		if place, err := l.placeOf(p.Scope); p.Name.Single() && p.Name.Verbatim() && p.Ordinal == 0 && err == nil {
			l.cost = unseenCost
			sought := place.loc.inside(by(op.ByText, textOf(p.Name).asWords())).nth(0)
			return answer{code: act(sought, "scrollIntoViewIfNeeded"), provisional: true}, nil
		}
	}
	return a, err
}

// scrollToEnd scrolls a place to its top or bottom. It does not follow a feed that then loads more.
func (l *look) scrollToEnd(place span, top bool) (answer, error) {
	wheel := "await page.mouse.wheel(0, 1e7);"
	if top {
		wheel = "await page.mouse.wheel(0, -1e7);"
	}
	if !sentence.IsPage(place) {
		h, err := l.find(place, match.Place)
		if errors.Is(err, errNothing) {
			h, err = l.find(place, match.Point)
		}
		if err != nil {
			return answer{}, err
		}
		if scroller := inspect[locator](l, h.loc, "inspectScrollerOf"); scroller != nil {
			if len(scroller) > 0 {
				h.loc = h.loc.root().then(scroller...)
			}
			return answer{code: append(act(h.loc, "hover"), wheel)}, nil
		}
		edge := h.loc.find("*").visible().nth(map[bool]int{true: 0, false: -1}[top])
		return answer{code: act(edge, "scrollIntoViewIfNeeded")}, nil
	}
	// Scroll the page, which is listed last. If the page does not scroll, take its longest scrolling part.
	x, y := 1, 1
	for i, s := range inspect[[]struct {
		Locator locator
		X, Y    int
	}](l, nil, "inspectScrollers") {
		if i == 0 || s.Locator == nil {
			x, y = s.X, s.Y
		}
	}
	return answer{code: code{fmt.Sprintf("await page.mouse.move(%v, %v);", x, y), wheel}}, nil
}
