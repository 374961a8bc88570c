package builtin

// This file checks the states that no matcher tells, by the signs that a page gives of them.

import "fmt"

// checkSign checks that the thing at loc is among the marked ones. That it is not
// proves something only if some peer shows that the page uses that sign.
func (l *look) checkSign(loc, marked locator, peerHasIt bool, s span, not bool) (answer, error) {
	switch {
	case l.count(marked) == 0 && !peerHasIt:
		return answer{}, fmt.Errorf("the page gives no sign of that state, on %s or on its like", s)
	case not:
		return l.writeChecks(isShown(loc), isAbsent(marked))
	}
	return l.writeChecks(isShown(marked))
}

// checkCurrent reads "the Orders link is active".
func (l *look) checkCurrent(loc locator, s span, not bool) (answer, error) {
	marked := loc.and(selector(currentCSS + ", li:is(.active, .selected, .is-active) > *"))
	peers := loc.find("xpath=parent::*[not(self::li)] | parent::li/..").find(currentCSS)
	return l.checkSign(loc, marked, l.count(peers) > 0 || l.is(loc, "@aria-pressed"), s, not)
}

func (l *look) checkRequired(loc locator, s span, not bool) (answer, error) {
	return l.checkSign(loc, loc.and(selector(requiredCSS)), l.count(loc.root().find(requiredCSS)) > 0, s, not)
}

// checkMark reads "Milk is completed", of the row or item that has those words.
func (l *look) checkMark(holder, s span, css string, not bool) (answer, error) {
	if hits := l.hits(s, container); len(hits) > 0 && hits[0].of.repeats() {
		holder = s
	}
	h, err := l.find(holder, container)
	if err != nil {
		return answer{}, err
	}
	hasBox := l.count(h.loc.find("[type=checkbox]")) == 1
	if !hasBox {
		css = ".completed, .done"
	}
	return l.checkSign(h.loc, h.loc.and(selector(css)), hasBox, s, not)
}

// badgeHolder returns the control that "the basket badge" would be on, or nil.
func (l *look) badgeHolder(s span) locator {
	for _, name := range namesOfKind(s, "badge") {
		if hits := l.hits(name, clickable); isOne(hits) {
			if l.is(hits[0].loc, "count(../*) > 2") {
				return hits[0].loc
			}
			return l.chosenFor(hits[0].loc.find(".."))
		}
	}
	return nil
}
