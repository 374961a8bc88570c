package builtin

// This file finds the widgets that are no plain form controls. The code for one
// is the plain call (fill, selectOption, check), which package effect carries
// out as a person would.

import (
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// opener is a button that stands for a dropdown or a date picker.
var opener = &noun{roles: roles("button")}

const opensPopup = "@aria-haspopup != 'false' or @aria-expanded and not(@aria-controls)"

// widget returns the one control that s names: a thing of one of the kinds, else whatever its caption stands before.
func (l *look) widget(s span, kinds ...*noun) (hit, error) {
	if len(s) == 0 {
		return hit{}, nothingFits("the page")
	}
	var found hit
	err := nothingFits(s)
	for _, k := range kinds {
		h, failure := l.find(s, k)
		switch {
		case failure == nil && k == opener && !l.is(h.loc, opensPopup):
		case failure == nil && (err != nil || h.rank < found.rank) && !errors.Is(err, errSeveral):
			found, err = h, nil
		case errors.Is(err, errNothing) && k != opener:
			err = failure
		}
	}
	if errors.Is(err, errNothing) && slices.Contains(kinds, opener) && !l.checking && slices.ContainsFunc(phrasesOf(s), isMenu) {
		if h, missing := l.find(s, clickable); missing == nil { // a button that does not say what it opens
			found, err = h, nil
		}
	}
	if err == nil && l.is(found.loc, "self::fieldset or @role = 'group' or self::input[@aria-hidden = 'true']") { // it may only stand for the boxes of one field
		if h, ok := l.captioned(s); ok && l.is(h.loc, "self::input") {
			return hit{loc: h.loc, n: 1, rank: found.rank}, nil
		}
	}
	if err == nil && found.rank < partial || errors.Is(err, errNothing) && l.tolerance < indirect {
		return found, err
	}
	if h, ok := l.captioned(s); ok {
		return h, nil
	}
	return found, err
}

func isMenu(p phrase) bool { return p.Name != nil && (p.Kind == "menu" || p.Kind == "dropdown") }

// captioned finds the one widget that has s for its caption.
func (l *look) captioned(s span) (hit, bool) {
	var hits []hit
	for _, p := range phrasesOf(s) {
		if p.Name == nil || p.Ordinal != 0 || p.noun != nil && p.noun.inputs == "" && p.noun != nouns["menu"] && p.noun != nouns["list"] {
			continue
		}
		for _, scope := range l.scopes(p) {
			loc := scope.loc.inside(word(op.Field, textOf(p.Name).loosely()))
			if l.count(loc) > 0 && !l.is(loc, "@type = 'checkbox' or @type = 'radio' or @type = 'file' or @aria-checked") {
				hits = append(hits, hit{loc: loc, n: l.count(loc), rank: indirect})
			}
		}
	}
	hits = l.distinct(hits)
	if !isOne(hits) {
		return hit{}, false
	}
	return hits[0], true
}

// widgetValue returns the widget that s names, if its value is what a caption of that name is about.
func (l *look) widgetValue(s span) (hit, bool) {
	plainly, err := l.find(s, readable)
	isText := err == nil && !l.is(plainly.loc, "descendant-or-self::*[self::input or self::select or self::textarea or self::button or @role or @aria-haspopup]")
	if isText && plainly.rank < indirect {
		return hit{}, false
	}
	h, err := l.widget(s, typable, opener)
	if err != nil || h.rank == partial && !l.is(h.loc, opensPopup) {
		return hit{}, false
	}
	h.widget = l.is(h.loc, "@aria-valuenow or @role = 'combobox' or @aria-haspopup or @readonly") || inspect[bool](l, h.loc, "inspectHasStandIn")
	return h, h.widget || !isText && h.rank == indirect
}
