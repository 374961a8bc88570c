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
	label   *inline
}

const (
	// toRepeated leads to the nearest ancestor that is one of a run of like elements.
	toRepeated = "xpath=ancestor::*[@class = preceding-sibling::*/@class or @class = following-sibling::*/@class][1]"
	// toUnlabelled leads from a caption to the field after it that has no label of its own.
	toUnlabelled = "xpath=(self::* | ancestor::label[not(.//input)])[not(self::a or self::button or @for)]/following-sibling::*[1][not(descendant-or-self::label)]" +
		"/descendant-or-self::*[self::input or self::textarea or self::select or @role = 'switch' or @role = 'checkbox'][not(@aria-label or @id = //label/@for)]"
	// toOwnSwitch leads from text to the one nameless switch or checkbox that is no <input> in its element, or in its parent.
	toOwnSwitch = "xpath=ancestor-or-self::*[position() <= 2][.//*[@aria-checked]][1][count(.//*[@aria-checked]) = 1]" +
		"//*[@aria-checked][not(@aria-label or @aria-labelledby or @id = //label/@for or normalize-space())]"
	// toOwnField leads from text to the one unlabelled field in its element, or
	// in its parent: a box's caption may come before or after it.
	toOwnField = "xpath=ancestor-or-self::*[position() <= 2][.//input][1][count(.//input) = 1]" +
		"//input[not(@aria-label or ancestor::label or @id = //label/@for)]"
	// toNextCollection leads from a heading to the first table or list after it, unless another heading comes first.
	toNextCollection = "xpath=following::*[self::table or self::ul or self::ol or @role = 'grid' or self::h1 or self::h2 or self::h3][1]"
	// negations turn a partial name into its opposite: "Don't save".
	negations = `(\b(not|no|never|cancel|undo|stop|without)|n['’]t)\b.*`
)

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
		return m.pattern.Regexp && l.count(scope.inside(found.and(opposites))) > 0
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
		if m.pattern.Regexp && commands(role) && l.count(scope.inside(byRole(role, m).and(byRole(role, name.leading())))) == 0 {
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
	before, after := name.edges(true)
	m := name.regexp(`^[^a-z]*`+before, after+`[^a-z]*$`, "i")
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
		_, after := name.edges(true)
		f.simpler = get(name.regexp(`^`, after, "i"))
	}
	return f
}

// byContent finds rows by their text, and forms and sections by their headings.
func (l *look) byContent(scope locator, name text, m match, n *noun, r rank) []finder {
	if n.holds == nothing {
		return nil
	}
	kinds := l.kindsIn(scope, n)
	var all []finder
	add := func(inner locator) {
		if l.count(scope.inside(inner)) == 0 {
			return
		}
		for _, kind := range kinds {
			all = append(all, finder{loc: kind.has(inner.shown()), simpler: plainKind(kind).has(inner)})
		}
	}
	found := func() bool {
		return slices.ContainsFunc(all, func(f finder) bool { return l.count(scope.inside(f.loc).visible()) > 0 })
	}
	switch n.holds {
	case aHeading:
		title := byRole("heading", m)
		add(title)
		all = slices.DeleteFunc(all, func(f finder) bool { return l.sharesTitle(scope.inside(f.loc), title) })
		if !found() && n == nouns["form"] { // a fieldset, by its legend
			all = append(all, finder{loc: byRole("group", m)})
		}
		if !found() && r == partial {
			// What follows the heading, or else its parent, if that has no other heading to go by.
			for _, kind := range kinds {
				all = append(all, finder{loc: title.find("xpath=following-sibling::*[1]").and(kind)})
				if !found() && (n == nouns["table"] || n == nouns["list"]) { // a wrapper or a toolbar may come between
					all = append(all, finder{loc: title.find(toNextCollection).and(kind)})
				}
			}
			if parent := title.find("xpath=parent::*[not(self::body or self::main)]"); !found() && l.count(scope.inside(parent).inside(anyRole("heading"))) == 1 {
				all = append(all, finder{loc: parent})
			}
		}
	case anyText:
		add(by(op.ByText, m))
		if r < partial {
			break
		}
		if !found() && l.runsIntoNeighbour(scope, name) {
			add(by(op.ByText, name.asRunTogether()))
		}
		if !found() && n == row { // words from several cells, or the value of a field
			all = append(all, finder{loc: byRole("row", m).hasNot(anyRole("columnheader"))})
		}
		if !found() && n.repeats() && n.roles != nil {
			if listed := anyRole("listitem").has(by(op.ByText, name.loosely())); l.count(scope.inside(listed)) > 0 {
				return []finder{{loc: listed}}
			}
			words := by(op.ByText, name.loosely())
			if l.count(scope.inside(words).visible()) == 0 {
				words = by(op.ByText, m)
			}
			if kind := inspect[locator](l, scope.inside(words).visible(), "inspectRepeatAround"); kind != nil {
				all = append(all, finder{loc: kind.has(words), simpler: kind.has(by(op.ByText, name.exactly()))})
			}
			if !found() {
				all = append(all, finder{loc: by(op.ByText, name.loosely()).find(toRepeated)})
			}
		}
	}
	return all
}

// plainKind drops what only keeps header rows and the like out of a kind, since a text tells them apart as well.
func plainKind(kind locator) locator {
	if kind[0].Kind == op.ByRole && (kind[0].Value == "row" || kind[0].Value == "listitem" || kind[0].Value == "list") {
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
