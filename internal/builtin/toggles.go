package builtin

// This file opens and closes sections and the nodes of trees, and checks which they are.

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// toggleOf returns the name of "the Refunds section" if that is the name of what opens it, and else s.
func (l *look) toggleOf(s span) span {
	for _, name := range namesOfKind(s, "section") {
		if h, err := l.find(name, clickable); err == nil && l.isToggle(h.loc) {
			return name
		}
	}
	return s
}

func (l *look) isToggle(loc locator) bool {
	return l.is(loc, "@aria-expanded or ancestor-or-self::summary")
}

// expand clicks only if that is called for: a click on what is open would close it.
func (l *look) expand(r reading) (answer, error) {
	if a, ok := l.expandNode(r.Target(), r.Has("off")); ok {
		return a, nil
	}
	h, err := l.find(l.toggleOf(r.Target()), clickable)
	if err != nil {
		return answer{}, err
	}
	if !l.isToggle(h.loc) {
		return answer{}, fmt.Errorf(`%s does not say whether it is expanded; write "click"`, r.Target())
	}
	return expanding(h.loc, r.Has("off")), nil
}

func expanding(loc locator, off bool) answer {
	if off {
		return answer{code: use("expand", loc, "false")}
	}
	return answer{code: use("expand", loc)}
}

// expandNode opens or closes a node of a tree by its arrow, if s names one.
func (l *look) expandNode(s span, off bool) (answer, bool) {
	for _, p := range phrasesOf(s) {
		scopes := l.scopes(p)
		if name, isTree := sentence.Tree(p.Scope); len(scopes) == 0 && isTree {
			scopes = l.trees(name)
		}
		if p.Name == nil || p.Ordinal != 0 || len(scopes) == 0 {
			continue
		}
		name := scopes[0].loc.inside(anyRole("treeitem").or(anyRole("treegrid"))).inside(by(op.ByText, textOf(p.Name).loosely())).visible()
		if l.count(name) == 0 { // its text runs on into its children's
			name = scopes[0].loc.inside(byRole("treeitem", textOf(p.Name).regexp(`^\W*`, `(\s|$)`, "i")))
		}
		if l.count(name) == 1 && l.is(name, "ancestor-or-self::*[@role = 'treeitem' or @role = 'row'][1][@aria-expanded]") {
			return expanding(name, off), true
		}
	}
	return answer{}, false
}

// trees returns the one tree that has a name or stands under it as a caption, or the only one if there is no name.
func (l *look) trees(name span) []hit {
	tree := anyRole("tree")
	if len(name) > 0 {
		m := textOf(name).loosely()
		if tree = byRole("tree", m); l.count(tree) == 0 {
			tree = l.chosenFor(by(op.ByText, m).visible().find("xpath=following::*[@role = 'tree'][1]"))
		}
	}
	if l.count(tree) != 1 {
		return nil
	}
	return []hit{{loc: tree, n: 1}}
}

// checkOpen reads "X is open". A dialog is open when it shows. What opens something shows either way.
func (l *look) checkOpen(s span, not bool) (answer, error) {
	if hits := l.hits(s, anything); isOne(hits) && (hits[0].of == nil || !hits[0].of.isPanel()) {
		h := hits[0]
		isPanel := l.is(h.loc, "self::dialog or self::aside or self::nav or @role = 'menu' or @role = 'dialog' or @role = 'listbox'")
		if !isPanel && (h.of == nil || h.of.any == "") {
			return l.checkExpanded(h.loc, s, not)
		}
	}
	if !slices.ContainsFunc(phrasesOf(s), func(p phrase) bool { return p.Kind != "" }) {
		return answer{}, nothingFits(s)
	}
	return l.presence(s, not, false)
}

// checkExpanded checks a control that opens something, or the caption within such a control.
func (l *look) checkExpanded(loc locator, s span, not bool) (answer, error) {
	c := sees(loc, "toBeOpen")
	if !l.is(loc, "ancestor-or-self::*[position() < 5][@aria-expanded or self::details] or */@aria-expanded") {
		return answer{}, fmt.Errorf("%w: %s, as a thing that opens and closes", errNothing, s)
	}
	return l.writeChecks(c.negated(not))
}
