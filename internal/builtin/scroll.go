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
	// A long list holds only what is in sight, so the run has to search it.
	for _, p := range sentence.Phrases(target) {
		if place, err := l.placeOf(p.Scope); p.Name.Single() && p.Name.Verbatim() && p.Ordinal == 0 && err == nil {
			l.cost = unseenCost
			sought := place.loc.inside(by(op.ByText, textOf(p.Name).asWords())).nth(0)
			return answer{code: act(sought, "scrollIntoViewIfNeeded"), provisional: true}, nil
		}
	}
	return a, err
}

// scrollToEnd turns the wheel as far as it goes. A feed may then load more: its end is where it was.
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
	// The page comes last. In an app whose page does not scroll, its longest part does.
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
