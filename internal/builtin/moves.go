package builtin

// This file holds the ways through a menu, a pager and a list that is put in order by hand.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
			if hits := l.hitsIn(scope, named(target), kind, kind); len(hits) == 1 && hits[0].n == 1 && err != nil {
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
		open := "xpath=ancestor-or-self::*[@aria-expanded or self::details][1][@aria-expanded = 'true' or @open]"
		return answer{code: slices.Concat(chain("await ", h.loc, "waitFor()"), code{"if (!(await " + h.loc.find(open).String() + ".count())) {"},
			strings.Split(indent(act(h.loc, "click")), "\n"), code{"}"})}, nil
	case l.is(h.loc, "self::a[@href and not(starts-with(@href, '#'))]") && l.count(h.loc.find("xpath=..").inside(next)) > 0:
		return answer{code: act(h.loc, "hover")}, nil // a click would leave the page
	}
	return answer{code: act(h.loc, "click")}, nil
}

// openedBy returns the element that holds both a menu's entry and what it opens, or nil.
func (l *look) openedBy(name span) locator {
	loc := by(op.ByText, textOf(name).loosely()).visible().find("xpath=ancestor::*[self::li or self::details or @role = 'treeitem'][1]")
	if l.count(loc) != 1 {
		return nil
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

// dragPast reads `drag "A" below "B"`: it lets go at that edge of B, and checks where A ends up.
func (l *look) dragPast(r reading, destination locator) (answer, error) {
	h, err := l.find(r.Target(), anything)
	if err != nil {
		return answer{}, err
	}
	edge, matcher := "box.height - 1", "toBeGreaterThan"
	if r.Has("above") {
		edge, matcher = "1", "toBeLessThan"
	}
	if from, to := l.boxOf(h.loc), l.boxOf(destination); from.Y < to.Y+to.Height && to.Y < from.Y+from.Height {
		return answer{}, errors.New(`they stand side by side; write "drag … to …"`)
	}
	return answer{code: slices.Concat(chain("const source = ", h.loc), chain("const destination = ", destination), code{
		"const box = await destination.boundingBox();",
		"await source.dragTo(destination, { targetPosition: { x: box.width / 2, y: " + edge + " } });",
		"const gap = async () => (await source.boundingBox()).y - (await destination.boundingBox()).y;",
		"await expect.poll(gap)." + matcher + "(0);",
	})}, nil
}

// underPointer finds a control that its row hides, as rows do until they are pointed at.
func (l *look) underPointer(s span) (row, control locator) {
	for _, p := range phrasesOf(s) {
		if p.Name == nil || p.Ordinal != 0 || p.Word != "" || p.State != "" || p.noun != nil && p.noun != button && p.Kind != "icon" || sentence.IsPage(p.Scope) {
			continue
		}
		rows := l.scopes(p)
		if len(rows) != 1 || rows[0].n != 1 || !rows[0].of.repeats() {
			continue
		}
		name := textOf(p.Name)
		for _, role := range roles("button link") {
			if control := byRole(role, name.loosely()); l.count(rows[0].loc.inside(evenHidden(control))) == 1 {
				return rows[0].loc, control
			}
		}
		if words := markWords(name); words != nil {
			if icon := inspect[locator](l, rows[0].loc, "inspectIcons", words, true); icon != nil {
				return rows[0].loc, icon
			}
		}
	}
	return nil, nil
}
