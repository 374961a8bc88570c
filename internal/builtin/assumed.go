package builtin

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// assumed returns a locator for what s names, for when the page may not have
// it. That takes a noun that is always marked up one way, and a scope that is there.
func (l *look) assumed(s span, absent bool) (loc, scope locator, ok bool) {
	// The reading with the most grammar comes first: "radio button" is also a
	// button named "radio", which would be missing from any page.
	readings := phrases(s)
	slices.SortStableFunc(readings, func(a, b phrase) int { return len(a.name) - len(b.name) })
	for _, p := range readings {
		if p.noun == nil || p.noun.vague || len(p.noun.roles) == 0 || p.ordinal != 0 || hidesScope(p.name) {
			continue
		}
		scopes := l.scopes(p)
		if isPage(p.scope) {
			scopes = scopes[:1]
		}
		if len(scopes) == 1 && scopes[0].n == 1 {
			return scopes[0].loc.inside(l.every(scopes[0].loc, p, absent)), scopes[0].loc, true
		}
	}
	return nil, nil, false
}

func hidesScope(name span) bool {
	for i := 1; i < len(name)-1; i++ {
		if name[i].is(insideWords) && (name[i+1].is(articles) || name[i+1].capitalised()) {
			return true
		}
	}
	return len(name) > 1 && (name[0].is(articles) || ordinals[name[0].word] != 0) && !name[0].capitalised()
}

// every returns all that p could mean, by the first of its noun's roles and by
// any other that the page uses.
func (l *look) every(scope locator, p phrase, absent bool) locator {
	name := p.name.text()
	// What must be absent is sought in the widest way that today's page allows.
	holding := func(kind locator) locator {
		words, glued := by(op.ByText, name.asWords()), by(op.ByText, name.asGlued())
		if wide := kind.has(by(op.ByText, name.asPart())); absent && l.count(scope.inside(wide)) == 0 {
			return wide
		}
		if either := kind.has(words.or(glued)); absent || l.count(scope.inside(either)) > l.count(scope.inside(kind.has(words))) {
			return either
		}
		return kind.has(words)
	}
	var all locator
	for i, role := range p.noun.roles {
		loc := l.ofRole(scope, role)
		if i > 0 && l.count(scope.inside(loc)) == 0 {
			continue
		}
		switch {
		case p.name == nil:
		case p.noun.holds == nothing:
			loc = byRole(role, name.asWords())
		case p.noun == row || p.noun == item:
			// With none on the page, its "rows" may be any elements at all.
			if text := by(op.ByText, name.asPart()); absent && l.count(scope.inside(loc)) == 0 && l.count(scope.inside(text).visible()) == 0 {
				return text
			}
			loc = holding(loc)
		default:
			loc = byRole(role, name.asWords()).or(holding(loc))
		}
		all = all.or(loc)
	}
	switch {
	case p.noun.inputs != "" && p.name != nil:
		all = all.or(by(op.ByLabel, name.asWords()).and(selector(p.noun.inputs)))
	case p.noun.css != "" && p.name != nil:
		all = all.or(holding(selector(p.noun.css)))
	case p.noun.css != "":
		all = all.or(selector(strings.Split(p.noun.css, ",")[0]))
	}
	return all
}
