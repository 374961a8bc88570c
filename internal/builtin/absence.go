package builtin

// A check that something is absent is worth only as much as the search behind
// it. This file widens that search, and declines where it could have found nothing.

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// hasRoleOf reports whether scope has anything with the roles of n, if only hidden.
// That shows how the page marks such things up.
func (l *look) hasRoleOf(scope locator, n *noun) bool {
	return slices.ContainsFunc(n.roles, func(role string) bool { return l.count(scope.inside(evenHidden(anyRole(role)))) > 0 }) ||
		n.inputs != "" && l.count(scope.find(n.inputs)) > 0
}

// mayLackRole reports whether the page may show what p means in a way that no search by role would find.
func (l *look) mayLackRole(scope locator, p phrase) bool {
	switch n := p.noun; {
	case n == button || n == hyperlink || n.any != "" || n.word != "":
		return false // these are sought by more than their roles
	case n == item && scope.isRoot() && l.count(scope.inside(l.ofRole(scope, "listitem"))) == 0:
	case l.hasRoleOf(scope, n):
		return false
	}
	if p.Name != nil {
		return l.count(scope.inside(by(op.ByText, textOf(p.Name).loosely())).visible()) > 0
	}
	return (p.noun.holds != nothing && p.noun != nouns["form"] && p.noun != nouns["alert"]) && inspect[bool](l, scope, "inspectHasRepeats")
}

// errorWording is what an error says that has no mark.
var errorWording = expression("i", `\b(error|invalid|incorrect|wrong|failed)\b(?!\?)`)

// anyNotice returns all that could be a message, a spinner or the like, for a check that there is none.
func (l *look) anyNotice(scope locator, p phrase) (loc locator, ok bool) {
	if p.Name != nil {
		words := by(op.ByText, textOf(p.Name).asPart())
		return words, p.Name.Verbatim() && l.count(scope.inside(words).shown()) == 0
	}
	// An error may have no mark but its words, which data and controls may have as well.
	switch said := scope.inside(by(op.ByText, errorWording)).shown(); {
	case p.noun.any != "error":
	case l.count(said) == 0:
		return p.noun.everything().or(by(op.ByText, errorWording)), true
	case l.is(said, "not(ancestor-or-self::*[self::a or self::button or self::label or self::table or self::li or self::nav])"):
		return nil, false
	}
	return p.noun.everything(), true
}

// anyPanel returns what a dialog of p's name could be, also in an app that does not give it the role.
func (l *look) anyPanel(scope locator, p phrase) locator {
	if p.Name == nil {
		return p.noun.everything()
	}
	name := textOf(p.Name)
	panels := p.noun.everything().with(name.asPart())
	if l.count(scope.inside(panels)) > 0 {
		panels = p.noun.everything().with(name.asWords())
	}
	panels = panels.or(byRole("dialog", name.asWords()))
	if title := byRole("heading", name.loosely()); l.count(scope.inside(title)) == 0 {
		return panels.or(title)
	}
	return panels
}
