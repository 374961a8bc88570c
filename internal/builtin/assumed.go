package builtin

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// wanted is how many things a check hopes to find.
type wanted int

const (
	wantSome wanted = iota
	wantFew         // none will do, as for "at most 2"
	wantNone
)

// locatorEvenIfAbsent returns a locator for what s names, for when the page may not have
// it. That takes a noun that is always marked up one way, and a scope that is there.
func (l *look) locatorEvenIfAbsent(s span, want wanted) (loc, scope locator, ok bool) {
	// The reading with the most grammar comes first: "radio button" is also a
	// button named "radio", which would be missing from any page.
	readings := phrasesOf(s)
	slices.SortStableFunc(readings, func(a, b phrase) int { return len(a.Name) - len(b.Name) })
	for _, p := range readings {
		if p.noun == nil || p.Ordinal != 0 || sentence.HidesScope(p.Name) {
			continue
		}
		scope, ok := l.onlyScope(p)
		if !ok || sentence.IsClause(p.Name) || want != wantSome && (!l.isName(scope, p) || p.State != "" && !states[p.State].sure) {
			continue
		}
		if things := p.qualified(l.allMeantBy(scope, p, want)); things != nil {
			return scope.inside(things), scope, true
		}
	}
	return nil, nil, false
}

// allMeantBy returns all that p could mean in scope, or nil if the page could have such a thing and not be seen to.
func (l *look) allMeantBy(scope locator, p phrase, want wanted) locator {
	n := p.noun
	if n == item && l.count(scope.inside(l.ofRole(scope, "listitem"))) == 0 && l.repeated(scope, "item") != nil {
		n = &noun{word: "item"}
	}
	switch {
	case p.Column != nil:
		if rows := l.rowsWhere(scope, textOf(p.Column), textOf(p.Name), exact); rows != nil {
			return rows[0].loc
		}
		return nil
	case n.word != "":
		things := l.repeated(scope, n.word)
		if things == nil || p.Name == nil {
			return things
		}
		return things.with(textOf(p.Name).asWords())
	case want == wantNone && n.isPanel():
		return l.anyPanel(scope, p)
	case want == wantNone && n.any != "" && n.any != "sidebar":
		if loc, ok := l.anyNotice(scope, p); ok {
			return loc
		}
		return nil
	case n.vague || len(n.roles) == 0 || l.mayLackRole(scope, p):
		return nil
	}
	return l.allByRole(scope, p, want == wantNone)
}

// isName reports whether p's name is surely one. Nothing is ever named by an
// adjective ("no checked checkboxes"), so finding nothing would prove nothing.
func (l *look) isName(scope locator, p phrase) bool {
	if p.Name == nil || p.Name.Verbatim() {
		return true
	}
	if sentence.StateOf(p.Name) != "" {
		return false
	}
	name := textOf(p.Name).asWords()
	return slices.ContainsFunc(p.noun.roles, func(role string) bool {
		return l.count(scope.inside(evenHidden(byRole(role, name)))) > 0 ||
			p.noun.holds != nothing && l.count(scope.inside(evenHidden(anyRole(role)).hasText(name))) > 0
	})
}

// evenHidden widens a locator that is one role to what is hidden. It is for looking, not for code.
func evenHidden(role locator) locator {
	part := role[0]
	part.Options = map[string]any{"includeHidden": true}
	return locator{part}
}

// nameAmong returns how to match p's name among its like: whole, if some are
// named just so, and never where it is negated.
func (l *look) nameAmong(scope locator, p phrase, absent bool) match {
	name := textOf(p.Name)
	occurs := func(m match) bool {
		return slices.ContainsFunc(p.noun.roles, func(role string) bool { return l.count(scope.inside(byRole(role, m))) > 0 })
	}
	switch {
	case l.exactOnly && !absent:
		return name.loosely()
	case p.Name == nil || p.noun.holds != nothing:
	case !absent && occurs(name.loosely()):
		if l.seekingSimilar {
			defer l.tolerate(loose)()
			l.hitsIn(scope, p, anything, p.noun)
		}
		return name.loosely()
	case !absent && commands(p.noun.roles[0]):
		return name.leading()
	case occurs(name.regexp(negations, "", "i")):
		return expression("i", `^(?!.*`+negations, name, `).*\b`, name, `\b`)
	}
	return name.asWords()
}

// allByRole returns all that p could mean, by the first of its noun's roles and by
// any other that the page uses.
func (l *look) allByRole(scope locator, p phrase, absent bool) locator {
	name, named := textOf(p.Name), l.nameAmong(scope, p, absent)
	// What must be absent is sought in the widest way that today's page allows.
	holding := func(kind locator) locator {
		if l.exactOnly && !absent {
			return kind.with(name.loosely())
		}
		if wide := kind.with(name.asPart()); absent && l.count(scope.inside(wide)) == 0 {
			return wide
		}
		return kind.with(name.asWords())
	}
	var all locator
	for i, role := range p.noun.roles {
		loc := l.ofRole(scope, role)
		if i > 0 && l.count(scope.inside(loc)) == 0 {
			continue
		}
		switch {
		case p.Name == nil:
		case p.noun.holds == nothing:
			loc = byRole(role, named)
		case p.noun == row || p.noun == item:
			// With none on the page, its "rows" may be any elements at all.
			if text := by(op.ByText, name.asPart()); absent && l.count(scope.inside(loc)) == 0 && l.count(scope.inside(text).visible()) == 0 {
				return text
			}
			loc = holding(loc)
		default:
			loc = byRole(role, named).or(holding(loc))
		}
		all = all.or(loc)
	}
	switch {
	case absent && p.Name != nil && (p.noun == button || p.noun == hyperlink):
		// What a click would find is not absent.
		all = all.or(byRole(lookalikes(name, p.noun)[0], name.loosely()))
		if styled := by(op.ByText, name.loosely()).and(selector("a:not([href]), .btn, .button")); l.count(scope.inside(styled)) > 0 {
			all = all.or(styled)
		}
	case absent && p.Name != nil && p.noun.css == "" && !l.hasRoleOf(scope, p.noun):
		// Nothing shows how this page would mark one up, so its words alone count.
		all = all.or(by(op.ByText, name.loosely()))
	case p.noun.inputs != "" && p.Name != nil:
		all = all.or(by(op.ByLabel, named).and(selector(p.noun.inputs)))
	case p.noun.css != "" && p.Name != nil:
		all = all.or(holding(selector(p.noun.css)))
	case p.noun.css != "":
		all = all.or(p.noun.roleless())
	}
	return all
}
