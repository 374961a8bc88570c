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
	if err == nil && found.rank < partial || errors.Is(err, errNothing) && l.tolerance < indirect {
		return found, err
	}
	if h, ok := l.captioned(s, errors.Is(err, errSeveral)); ok {
		return h, nil
	}
	return found, err
}

func isMenu(p phrase) bool { return p.Name != nil && (p.Kind == "menu" || p.Kind == "dropdown") }

// captioned finds a widget by the one caption that says s. With tied set, only a <label> or the like will do.
func (l *look) captioned(s span, tied bool) (hit, bool) {
	var hits []hit
	for _, p := range phrasesOf(s) {
		if p.Name == nil || p.Ordinal != 0 || p.noun != nil && p.noun.inputs == "" && p.noun != nouns["menu"] && p.noun != nouns["list"] {
			continue
		}
		for _, scope := range l.scopes(p) {
			for _, m := range []match{textOf(p.Name).exactly(), textOf(p.Name).loosely()} {
				captions := scope.loc.inside(by(op.ByText, m)).visible()
				found := l.widgetsAfter(captions, tied)
				if hits = append(hits, found...); len(found) > 0 {
					break
				}
			}
		}
	}
	hits = l.distinct(hits)
	if len(hits) != 1 {
		return hit{}, false
	}
	return hits[0], true
}

// mostCaptions bounds how many elements with a caption's text are looked at.
const mostCaptions = 6

func (l *look) widgetsAfter(captions locator, tied bool) (hits []hit) {
	n := l.count(captions)
	for i := 0; i < n && n <= mostCaptions; i++ {
		caption := captions.nth(i)
		if path := inspect[string](l, caption, "inspectCaptioned", tied); path != "" {
			if n == 1 {
				caption = captions
			}
			hits = append(hits, hit{loc: caption.find(path), n: 1, rank: indirect})
		}
	}
	return hits
}

// shownValue is how a widget that is no plain field shows its value.
type shownValue struct {
	// Path leads to where it does, unless that is the widget itself.
	Path string
	// Attribute has the value, if any does. Else it is the text, with icons and a label Besides.
	Attribute string
	Besides   []string
}

// widgetValue returns where the widget that s names shows its value, if it is no plain field.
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
	if h.shown = inspect[*shownValue](l, h.loc, "inspectShownValue"); h.shown == nil {
		return h, !isText && h.rank == indirect && (l.isField(h.loc) || l.isChoice(h.loc) || l.is(h.loc, "@contenteditable"))
	}
	h.loc = h.loc.along(h.shown.Path)
	return h, true
}

// equals is the check that the widget at loc shows t and no other value.
func (v *shownValue) equals(loc locator, t text) check {
	if v.Attribute != "" {
		return expects(loc, "toHaveAttribute", plain(v.Attribute).argument(), t.regexp(`^`, `(\.0+)?$`, "").argument())
	}
	signs := `[\s×✕✖▼▾▲▴⌄˅\u200b\ue000-\uf8ff]`
	for _, text := range v.Besides {
		signs += "|" + escape(text)
	}
	if len(v.Besides) > 0 {
		signs = "(?:" + signs + ")"
	}
	return check{loc: loc, matcher: "toHaveText", args: []argument{t.regexp(`^`+signs+`*`, signs+`*$`, "i").argument()}, rendered: true}
}
