package builtin

// This file holds the ways through a menu and a pager.

import (
	"fmt"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// menuStep works one name of a path such as File > Export > PDF.
func (l *look) menuStep(r reading) (answer, error) {
	target := r.Target()
	entry := &noun{roles: roles("menuitem menuitemcheckbox menuitemradio treeitem")}
	h, err := l.find(target, clickable)
	if r.Has("previous") {
		// The name may also be elsewhere on the page, so the menu that has just opened comes first.
		for _, scope := range []locator{l.openedBy(r.Slot("previous")), nil} {
			kind := entry
			if scope != nil {
				kind = clickable
			}
			if hits := l.hitsIn(scope, named(target), kind, kind); isOne(hits) && err != nil {
				h, err = hits[0], nil
			}
		}
	}
	if err != nil {
		return answer{}, err
	}
	if own := h.loc.inside(by(op.ByText, textOf(target).loosely())); l.is(h.loc, ".//*[@role = 'menu' or @role = 'group']") && l.count(own) > 0 {
		h.loc = own.nth(0) // the middle of an open branch is one of its children
	}
	if !r.Has("next") {
		return answer{code: act(h.loc, "click")}, nil
	}
	next := by(op.ByText, textOf(r.Slot("next")).loosely())
	switch {
	case l.is(h.loc, "ancestor-or-self::*[position() < 4][@aria-expanded or self::summary]"):
		return answer{code: use("expand", h.loc)}, nil
	case l.is(h.loc, "self::a[@href and not(starts-with(@href, '#'))]") && l.count(h.loc.find("xpath=..").inside(next)) > 0:
		return answer{code: act(h.loc, "hover")}, nil // a click would leave the page
	}
	return answer{code: act(h.loc, "click")}, nil
}

// openedBy returns the element that holds both a menu's entry and what it opens, or nil.
func (l *look) openedBy(name span) locator {
	loc := selector("li, details, [role=treeitem]").with(textOf(name).loosely())
	if l.count(by(op.ByText, textOf(name).loosely()).visible()) != 1 || l.count(loc) == 0 {
		return nil
	}
	if l.count(loc) > 1 {
		return loc.nth(-1) // the innermost
	}
	return loc
}

// turnTo clicks a page's number in a pager.
func (l *look) turnTo(r reading) (answer, error) {
	scope, ok := l.onlyScope(phrase{Phrase: sentence.Phrase{Scope: r.Target()}})
	name := expression("i", `^\s*((go to |goto )?page )?`, textOf(r.Slot("number")), `( page)?\s*$`)
	loc, n := l.control(scope, name)
	if labelled := scope.inside(by(op.ByLabel, name)).visible(); n == 0 {
		loc, n = labelled, l.count(labelled)
	}
	if !ok || n != 1 {
		return answer{}, fmt.Errorf("%w: one control for page %s", errNothing, r.Slot("number"))
	}
	return answer{code: act(loc, "click")}, nil
}
