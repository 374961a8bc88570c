package builtin

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
)

// finder is one way in which a page may mark up what a phrase names. Its
// locators are relative to a scope.
type finder struct {
	loc locator
	// simpler is what a person would write, to be used if it finds no more than loc.
	simpler locator
}

// negations turn a partial name into its opposite: "Don't save".
const negations = `(\b(not|no|never|cancel|undo|stop|without)|n['’]t)\b.*`

// finders returns the ways, of rank r, to find p as a thing of kind n for a verb that acts on k.
func (l *look) finders(scope locator, p phrase, k, n *noun, r rank) []finder {
	switch {
	case p.Name == nil:
		return l.unnamed(scope, n, r)
	case p.Column != nil:
		return l.rowsWhere(scope, textOf(p.Column), textOf(p.Name), r)
	}
	all := l.namedFinders(scope, p, k, n, r)
	if r == partial && p.Ordinal == 0 && !l.seekingSimilar && l.countAll(scope, all) == 0 {
		return l.byMarks(scope, textOf(p.Name), k, n)
	}
	return all
}

func (l *look) namedFinders(scope locator, p phrase, k, n *noun, r rank) []finder {
	name := textOf(p.Name)
	var all []finder
	if k == readable && (p.noun == nil || n == column || n == tableCell || n.text) {
		all = l.valueFinders(scope, name, r)
		if p.noun != nil && all != nil || r < partial {
			return all
		}
		// In a card, "the price" is not the button that says "Compare price".
		if marked := l.byMarks(scope, name, k, n); all == nil && !scope.isRoot() && marked != nil {
			return marked
		}
		n = container.with(clickable)
	}
	if r == indirect {
		if decorated := l.decorated(scope, name, n); len(decorated) > 0 {
			return decorated
		}
		return l.indirectFinders(scope, name, k, n)
	}
	m := map[rank]match{exact: name.exactly(), loose: name.loosely(), partial: name.asWords()}[r]
	all = append(all, l.byName(scope, name, m, n)...)
	all = append(all, l.byContent(scope, name, m, n, r)...)
	if r == partial && n.inputs != "" {
		all = append(all, finder{loc: by(op.ByPlaceholder, m)})
	}
	return all
}

func (k *noun) with(other *noun) *noun { return &noun{roles: slices.Concat(k.roles, other.roles)} }

// rolesIn returns those of n's roles that occur in scope, which saves asking for each by name.
func (l *look) rolesIn(scope locator, n *noun) []string {
	return slices.DeleteFunc(slices.Clone(n.roles), func(role string) bool { return l.count(scope.inside(anyRole(role))) == 0 })
}

// unnamed finds the things that a word means by itself: "the dialog".
func (l *look) unnamed(scope locator, n *noun, r rank) (all []finder) {
	var ways []locator
	switch {
	case r == exact && n.alone != nil:
		ways = n.alone
	case r == exact && n.word != "" && l.repeated(scope, n.word) != nil:
		ways = []locator{l.repeated(scope, n.word)}
	case r == exact:
		for _, role := range n.roles {
			ways = append(ways, l.ofRole(scope, role))
		}
		ways = append(ways, n.roleless())
	case r == loose && n.inputs != "":
		ways = []locator{selector(n.inputs)}
	case r == loose && n == item:
		ways = []locator{l.repeated(scope, "item")}
	case r == loose:
		ways = []locator{l.marked(scope, n)}
	}
	for _, loc := range ways {
		if loc != nil {
			all = append(all, finder{loc: loc})
		}
	}
	return all
}

// byName finds things by their accessible names and labels.
func (l *look) byName(scope locator, name text, m match, n *noun) []finder {
	var all []finder
	opposite := name.regexp(negations, "", "i")
	negated := func(found, opposites locator) bool {
		return m.isPattern() && l.count(scope.inside(found.and(opposites))) > 0
	}
	byLabel := n.inputs != "" && !negated(by(op.ByLabel, m), by(op.ByLabel, opposite))
	if byLabel {
		// A password or a date has no role, but "Search" may also label a button.
		label := scope.inside(by(op.ByLabel, m))
		if found := l.count(label); found > 0 && found == l.count(label.and(selector(n.inputs))) {
			all = append(all, l.withSimplerName(name, m, func(m match) locator { return by(op.ByLabel, m) }))
		}
	}
	for _, role := range l.rolesIn(scope, n) {
		if role == "row" || l.count(scope.inside(byRole(role, m))) == 0 || negated(byRole(role, m), byRole(role, opposite)) {
			continue
		}
		if m.isPattern() && commands(role) && l.count(scope.inside(byRole(role, m).and(byRole(role, name.leading())))) == 0 {
			continue
		}
		all = append(all, l.withSimplerName(name, m, func(m match) locator { return byRole(role, m) }))
	}
	if byLabel {
		all = append(all, finder{loc: by(op.ByLabel, m).and(selector(n.inputs))})
	}
	if n == frame {
		all = append(all, finder{loc: by(op.ByTitle, m).and(selector("iframe")), simpler: by(op.ByTitle, m)})
	}
	return all
}

// commands reports whether things of a role are named for what they do, so
// that a word before the name makes it another: "Delete account" is not "Account".
func commands(role string) bool { return role == "button" || role == "menuitem" }

// decorated finds names that have only signs or numbers around the words: "Cart (2)", "→ Next".
func (l *look) decorated(scope locator, name text, n *noun) []finder {
	if !identifier.MatchString(name.String()) { // the pattern knows only the letters of English
		return nil
	}
	_, after := name.edges()
	m := name.regexp(`^[^a-z]*`, after+`[^a-z]*$`, "i")
	var all []finder
	for _, role := range l.rolesIn(scope, n) {
		if role != "row" && l.count(scope.inside(byRole(role, m)).visible()) > 0 {
			simpler := l.withSimplerName(name, name.asWords(), func(m match) locator { return byRole(role, m) }).simpler
			all = append(all, finder{loc: byRole(role, m), simpler: simpler})
		}
	}
	return all
}

// withSimplerName offers the start of a name for words anywhere in it, to be used if the
// page bears it out. A substring will not do, since "Subscribe" is in "Unsubscribe".
func (l *look) withSimplerName(name text, m match, get func(match) locator) finder {
	f := finder{loc: get(m)}
	if m.js() == name.asWords().js() {
		f.simpler = get(name.leading())
	}
	return f
}

// byContent finds rows by their text, and forms and sections by their headings.
func (l *look) byContent(scope locator, name text, m match, n *noun, r rank) []finder {
	if n.holds == nothing {
		return nil
	}
	var all []finder
	kinds := l.kindsIn(scope, n)
	found := func() bool { return l.countAll(scope, all) > 0 }
	if n.holds == aHeading {
		title := byRole("heading", m)
		for _, kind := range kinds {
			if loc := kind.has(title); l.count(scope.inside(title)) > 0 && !l.sharesTitle(scope.inside(loc), title) {
				all = append(all, finder{loc: loc, simpler: plainKind(kind).has(title)})
			}
		}
		if !found() && n == nouns["form"] { // a fieldset, by its legend
			all = append(all, finder{loc: byRole("group", m)})
		}
		if !found() && r == partial {
			all = l.underHeading(scope, name, kinds, n)
		}
		return all
	}
	if r == exact && l.count(scope.inside(by(op.ByText, m))) == 0 {
		return nil // the words of ui ignore case, which is for the next rank
	}
	for _, kind := range kinds {
		f := finder{loc: plainKind(kind).with(m)}
		if kind[0].Value == "listitem" || kind[0].Value == "article" {
			f.simpler = word(op.Item, m)
		}
		if l.areSame(scope.inside(f.loc), scope.inside(kind.with(m))) {
			all = append(all, f)
		} else {
			all = append(all, finder{loc: kind.with(m), simpler: f.simpler})
		}
	}
	if r < partial {
		return all
	}
	// What the sentence calls a row may be any repeated thing. A whole text comes before words in one.
	if n.repeats() && n.roles != nil && !found() {
		for _, words := range []match{name.loosely(), m} {
			if listed := anyRole("listitem").with(words); l.count(scope.inside(listed)) > 0 {
				return []finder{{loc: listed, simpler: word(op.Item, words)}}
			}
			// Its class also finds an item that is the last of its like.
			if kind := inspect[locator](l, scope.inside(word(op.Item, words)), "inspectKindOfItem"); kind != nil && l.areSame(scope.inside(kind.with(words)), scope.inside(word(op.Item, words))) {
				return []finder{{loc: kind.with(words)}}
			}
			if l.count(scope.inside(word(op.Item, words))) > 0 {
				return []finder{{loc: word(op.Item, words)}}
			}
		}
	}
	return all
}

// underHeading finds a thing of one of the kinds in the section that a heading begins, or else that section.
func (l *look) underHeading(scope locator, name text, kinds []locator, n *noun) []finder {
	section := word(op.Section, name.loosely())
	if l.count(scope.inside(section)) == 0 {
		section = word(op.Section, name.asWords())
	}
	var all []finder
	for _, kind := range kinds {
		if all = append(all, finder{loc: section.and(kind), simpler: section}); n == nouns["table"] || n == nouns["list"] {
			all = append(all, finder{loc: section.inside(kind)})
		}
	}
	if l.countAll(scope, all) == 0 && l.count(scope.inside(section)) == 1 {
		return []finder{{loc: section}}
	}
	return all
}

// plainKind drops what only keeps a page's navigation out of its lists, since a text tells them apart as well.
func plainKind(kind locator) locator {
	if kind[0].Kind == op.ByRole && (kind[0].Value == "listitem" || kind[0].Value == "list") {
		return kind[:1]
	}
	return kind
}

// sharesTitle reports whether the one place at loc has other headings of the
// title's level. A form with "Billing" and "Shipping" in it is neither of them.
func (l *look) sharesTitle(loc, title locator) bool {
	for level := 1; level <= 6 && l.count(loc) == 1; level++ {
		if peers := loc.inside(headingsAt(level)); l.count(peers) > 1 && l.count(peers.and(title)) > 0 {
			return true
		}
	}
	return false
}
