package builtin

// This file checks the states that no matcher tells, by the signs that a page gives of them.

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

// checkOpen reads "X is open". A dialog is open when it shows. What opens something shows either way.
func (l *look) checkOpen(s span, not bool) (answer, error) {
	if hits := l.hits(s, anything); len(hits) == 1 && hits[0].n == 1 && (hits[0].of == nil || hits[0].of.looks != "overlay") {
		h := hits[0]
		isPanel := l.is(h.loc, "self::dialog or self::aside or self::nav or @role = 'menu' or @role = 'dialog' or @role = 'listbox'")
		if !isPanel && (h.of == nil || h.of.marks == "") {
			return l.checkExpanded(h.loc, s, not)
		}
	}
	if !slices.ContainsFunc(phrasesOf(s), func(p phrase) bool { return p.Kind != "" }) {
		return answer{}, fmt.Errorf("%w: %s", errNothing, s)
	}
	return l.presence(s, not, false)
}

// checkExpanded checks a control that opens something, or the caption within such a control.
func (l *look) checkExpanded(loc locator, s span, not bool) (answer, error) {
	if l.is(loc, "ancestor-or-self::summary or self::details") {
		details := loc.find("xpath=ancestor-or-self::details[1]")
		return l.verdict(check{loc: details, matcher: "toHaveAttribute", args: []argument{plain("open").argument()}, not: not})
	}
	if !l.is(loc, "@aria-expanded") {
		loc = loc.find("xpath=ancestor::*[position() < 4][@aria-expanded][1] | self::*[self::h2 or self::h3 or self::h4]/*[@aria-expanded]")
	}
	if l.count(loc) != 1 {
		return answer{}, fmt.Errorf("%w: %s, as a thing that opens and closes", errNothing, s)
	}
	return l.verdict(check{loc: loc, matcher: "toHaveAttribute", args: []argument{plain("aria-expanded").argument(), plain("true").argument()}, not: not})
}

// checkSign checks that the thing at loc is among the marked ones. That it is not
// proves something only if some peer shows that the page uses that sign.
func (l *look) checkSign(loc, marked locator, peerHasIt bool, s span, not bool) (answer, error) {
	switch {
	case l.count(marked) == 0 && !peerHasIt:
		return answer{}, fmt.Errorf("the page gives no sign of that state, on %s or on its like", s)
	case not:
		return l.verdict(isVisible(loc), check{loc: marked, matcher: "toHaveCount", args: []argument{number(0)}})
	}
	return l.verdict(isVisible(marked))
}

// checkCurrent reads "the Orders link is active".
func (l *look) checkCurrent(loc locator, s span, not bool) (answer, error) {
	marked := loc.and(selector(currentCSS + ", li:is(.active, .selected, .is-active) > *"))
	peers := loc.find("xpath=parent::*[not(self::li)] | parent::li/..").find(currentCSS)
	return l.checkSign(loc, marked, l.count(peers) > 0 || l.is(loc, "@aria-pressed"), s, not)
}

func (l *look) checkRequired(loc locator, s span, not bool) (answer, error) {
	return l.checkSign(loc, loc.and(selector(requiredCSS)), l.count(rootOf(loc).find(requiredCSS)) > 0, s, not)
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
	for _, p := range phrasesOf(s) {
		if p.Kind == "badge" && p.Name != nil && p.Ordinal == 0 {
			if hits := l.hits(sentence.Scoped(p.Name, p.Scope), clickable); len(hits) == 1 && hits[0].n == 1 {
				return hits[0].loc.find("xpath=self::*[count(../*) > 2] | parent::*[count(*) < 3]")
			}
		}
	}
	return nil
}
