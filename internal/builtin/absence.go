package builtin

// A check that something is absent is worth only as much as the search behind
// it. This file widens that search, and declines where it could have found nothing.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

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
	case n == button || n == hyperlink || n.marks != "" || n.word != "":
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

// anyMarked finds whatever has one of n's marks in its class or id. A mark is left
// out if something has it today that the page's inspection does not take for such a thing.
func (l *look) anyMarked(scope locator, n *noun) locator {
	build := func(marks ...string) locator {
		var tests []string
		for _, mark := range marks {
			tests = append(tests, "[class*="+mark+" i]", "[id*="+mark+" i]")
		}
		switch marked := ":is(" + strings.Join(tests, ", ") + ")"; n.looks {
		case "error", "notice":
			return selector(marked + ":not(body, a, button, label, :has(input))").hasText(expression("", `\w`))
		case "overlay":
			return selector(marked + ":not(body, a, button)").hasText(expression("", `\w`))
		default:
			return selector(marked)
		}
	}
	all := strings.Fields(n.marks)
	marks := slices.DeleteFunc(slices.Clone(all), func(mark string) bool {
		longer := slices.ContainsFunc(all, func(other string) bool { return other != mark && strings.HasPrefix(mark, other) })
		return longer || l.count(scope.inside(build(mark)).visible()) > 0
	})
	if len(marks) == 0 {
		return nil
	}
	return build(marks...)
}

var errorWording = expression("i", `\b(error|invalid|incorrect|wrong|failed)\b`)

// anyNotice returns all that could be a message, a spinner or the like, for a check that there is none.
func (l *look) anyNotice(scope locator, p phrase) (loc locator, ok bool) {
	if p.Name != nil {
		words := by(op.ByText, textOf(p.Name).asPart())
		return words, p.Name.Verbatim() && l.count(scope.inside(words).visible()) == 0
	}
	loc = l.anyMarked(scope, p.noun)
	kinds := p.noun.roles
	if p.noun.looks == "error" {
		kinds = roles("alert")
		// An error may have no mark but its words, which data and controls may have as well.
		switch said := scope.inside(by(op.ByText, errorWording)).visible(); {
		case l.count(said) == 0:
			loc = loc.or(by(op.ByText, errorWording))
		case l.is(said, "not(ancestor-or-self::*[self::a or self::button or self::label or self::table or self::li or self::nav])"):
			return nil, false
		}
	}
	for _, role := range kinds {
		live := anyRole(role)
		if role != "progressbar" {
			live = live.hasText(expression("", `\w`))
		}
		if p.noun.looks == "error" {
			live = live.and(selector(":not([class*=success], [class*=positive])"))
			for _, text := range inspect[[]string](l, scope, "inspectGoodNews") {
				live = live.then(op.Part{Kind: op.Filter, HasNotText: new(goodNews(text).pattern)})
			}
		}
		if l.count(scope.inside(live).visible()) == 0 {
			loc = loc.or(live)
		}
	}
	return loc, loc != nil
}

var plainWord = regexp.MustCompile(`^\p{L}\p{Ll}*$`)

// goodNews matches an alert that says all is well, whatever names and numbers it has, and unless it is negated.
func goodNews(text string) match {
	var words []string
	for i, word := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(words) < 6 && plainWord.MatchString(word) && (i == 0 || word == strings.ToLower(word)) {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		words = []string{escape(text)}
	}
	return expression("s", `^(?!.*(\bnot|n't)\b).*`+strings.Join(words, ".*"))
}

// anyPanel widens the search for a dialog to what an app without the role would show.
func (l *look) anyPanel(scope, dialogs locator, p phrase) locator {
	if p.Name != nil {
		if title := byRole("heading", textOf(p.Name).loosely()); l.count(scope.inside(title)) == 0 {
			dialogs = dialogs.or(title)
		}
	}
	panels := l.anyMarked(scope, p.noun)
	switch {
	case panels == nil || l.hasRoleOf(scope, p.noun) && l.count(scope.inside(panels)) == 0:
		return dialogs
	case p.Name != nil:
		return dialogs.or(panels[:1].has(by(op.ByText, textOf(p.Name).loosely())))
	}
	return dialogs.or(panels)
}
