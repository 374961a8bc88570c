package builtin

// This file checks what a dropdown offers, which it does not show while it is closed.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// checkOptions reads `Fruit has the option "Pear"` and "Fruit has 3 options".
func (l *look) checkOptions(r reading) (answer, error) {
	r.Has("part") // marks "contains" as read: an option's whole name must match anyway
	h, err := l.find(r.Target(), match.Choose)
	if err != nil {
		return answer{}, err
	}
	options := h.loc.find("option")
	if !h.Node.Is("<select>") {
		options = h.loc.inside(anyRole("option").or(anyRole("radio")))
	}
	if l.count(options) == 0 || l.keepsOnlyItsChoice(h) {
		return answer{}, fmt.Errorf("%s does not show its options until it is opened; click it, then check for the option", r.Target())
	}
	checks := []check{isOffered(options, false)}
	if r.Has("number") {
		if l.count(options.and(selector(`[value=""], [hidden]`))) > 0 {
			return answer{}, fmt.Errorf("%s has an option that only asks for a choice, so it can be counted in two ways", r.Target())
		}
		return l.writeChecks(append(checks, hasCount(options, countOf(r)).negated(r.Negated()))...)
	}
	for _, value := range r.Values() {
		name := textOf(value).loosely()
		one := options.hasText(name)
		if !h.Node.Is("<select>") {
			one = h.loc.inside(byRole("option", name).or(byRole("radio", name)))
		}
		checks = append(checks, isOffered(one, r.Negated()))
	}
	return l.writeChecks(checks...)
}

// keepsOnlyItsChoice reports whether a <select> behind a widget has no option left to choose, as when the widget asks the server for them.
func (l *look) keepsOnlyItsChoice(list thing) bool {
	return list.Node.Is("stood in for") && l.count(list.loc.find(`option:not(:checked, [value=""])`)) == 0
}

// isOffered returns the check that there is such an option, or none.
func isOffered(option locator, not bool) check {
	if not {
		return hasCount(option, number(0))
	}
	return expects(option.nth(0), "toBeAttached")
}

// checkChoiceOrOption reads `Fruit has "Pear"`, which may speak of what is chosen or of what is offered. It decides unless both say the same.
func (l *look) checkChoiceOrOption(r reading, not bool) (_ answer, decided bool, _ error) {
	if r.Target() == nil || !r.SpeaksOfHaving() || r.Has("gone") {
		return answer{}, false, nil
	}
	lists := l.peek(r.Target(), match.Choose)
	if len(lists) != 1 || !lists[0].Node.Is("<select>") && lists[0].Phrase.Kind != "dropdown" {
		return answer{}, false, nil
	}
	list, wording := lists[0].Node, r.Wordings()[0]
	isChosen := strings.Contains(strings.ToLower(list.Value+list.Text), strings.ToLower(wording.Text().String()))
	switch offered := slices.Contains(l.listsOffering(wording), list); {
	case isChosen || list.Has("multiple") && lists[0].Phrase.Kind != "dropdown" || list.Is("<select>") && !offered && !not:
		return answer{}, false, nil
	case list.Is("<select>") && !offered && len(r.Wordings()) == 1:
		a, err := l.checkOptions(r.With("values", wording))
		return a, true, err
	}
	return answer{}, true, fmt.Errorf(`that may be about the choice or the options; write "shows" or "has the option" of %s`, r.Target())
}

// checkNativeOption reads `there is no "Pear" option in Fruit`, for the options of <select> elements. If the sentence names none, it
// decides only if one has that option.
func (l *look) checkNativeOption(s span, absent bool) (_ answer, decided bool, _ error) {
	for _, p := range sentence.Phrases(s) {
		if p.Kind != "option" || p.Name == nil || p.State != "" || p.Ordinal != 0 || !l.isWording(p.Name) && len(l.listsOffering(p.Name)) == 0 {
			continue
		}
		lists := selector("select").shown()
		if best := l.peek(p.Scope, match.Choose); len(best) > 0 && best[0].Node.Is("<select>") {
			list, err := l.find(p.Scope, match.Choose)
			if err != nil {
				return answer{}, true, err
			}
			if l.keepsOnlyItsChoice(list) {
				continue
			}
			lists = list.loc
		} else if place, err := l.placeOf(p.Scope); err != nil || !slices.ContainsFunc(l.listsOffering(p.Name), l.nodeOf(place).Holds) {
			continue
		} else {
			lists = place.loc.inside(lists)
		}
		options := lists.find("option")
		a, err := l.writeChecks(isOffered(options, false), isOffered(options.hasText(textOf(p.Name).loosely()), absent))
		return a, true, err
	}
	return answer{}, false, nil
}
