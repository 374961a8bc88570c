package builtin

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/renderer"
)

// finder is one way in which a page may mark up what a phrase names. Its
// locators are relative to a scope.
type finder struct {
	loc locator
	// plainer is what a person would write, to be used if it finds no more than loc.
	plainer locator
	label   *inline
}

const (
	// repeated is the nearest ancestor that is one of a run of like elements.
	repeated = "xpath=ancestor::*[@class = preceding-sibling::*/@class or @class = following-sibling::*/@class][1]"
	// toUnlabelled leads from a caption to the field after it that has no label of its own.
	toUnlabelled = "xpath=self::*[not(self::a or self::button or @for)]/following-sibling::*[1][not(descendant-or-self::label)]" +
		"/descendant-or-self::*[self::input or self::textarea or self::select][not(@aria-label or @id = //label/@for)]"
	// toOwnField leads from text to the one unlabelled field in its element, or
	// in its parent: a box's caption may come before or after it.
	toOwnField = "xpath=ancestor-or-self::*[position() <= 2][.//input][1][count(.//input) = 1]" +
		"//input[not(@aria-label or ancestor::label or @id = //label/@for)]"
	// negations turn a partial name into its opposite: "Don't save".
	negations = `(\b(not|no|never|cancel|undo|stop|without)|n['’]t)\b.*`
)

// finders returns the ways, of rank r, to find p as a thing of kind n for a verb that acts on k.
func (l *look) finders(scope locator, p phrase, k, n *noun, r rank) []finder {
	if p.Name == nil {
		return l.unnamed(scope, n, r)
	}
	name := textOf(p.Name)
	var all []finder
	if k == readable && (p.noun == nil || n == column || n == tableCell || n.text) {
		all = l.valueFinders(scope, name, r)
		if p.noun != nil && all != nil || r < partial {
			return all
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
	if r < partial {
		return all
	}
	if n.inputs != "" {
		all = append(all, finder{loc: by(op.ByPlaceholder, m)})
	}
	return all
}

func (k *noun) with(other *noun) *noun { return &noun{roles: slices.Concat(k.roles, other.roles)} }

// rolesIn returns those of n's roles that occur in scope, which saves asking for each by name.
func (l *look) rolesIn(scope locator, n *noun) []string {
	return slices.DeleteFunc(slices.Clone(n.roles), func(role string) bool { return l.count(scope.inside(anyRole(role))) == 0 })
}

// ofRole returns everything with a role. Rows are those that hold data.
func (l *look) ofRole(scope locator, role string) locator {
	loc := anyRole(role)
	if role != "row" {
		return loc
	}
	loc = loc.hasNot(anyRole("columnheader"))
	if body := loc.and(selector(":not(thead > *, tfoot > *)")); l.count(scope.inside(body)) < l.count(scope.inside(loc)) {
		return body
	}
	return loc
}

func (l *look) unnamed(scope locator, n *noun, r rank) []finder {
	var all []finder
	switch {
	case r == exact:
		for _, role := range n.roles {
			if role != "columnheader" || n == column { // "the header" is the page's
				all = append(all, finder{loc: l.ofRole(scope, role)})
			}
		}
		if css, _, _ := strings.Cut(n.css, ", fieldset"); css != "" { // "the form" is not each of its fieldsets
			all = append(all, finder{loc: selector(css)})
		}
	case r == loose && n.inputs != "":
		all = append(all, finder{loc: selector(n.inputs)})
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
			all = append(all, l.plainly(name, m, func(m match) locator { return by(op.ByLabel, m) }))
		}
	}
	for _, role := range l.rolesIn(scope, n) {
		if role == "row" || l.count(scope.inside(byRole(role, m))) == 0 {
			continue
		}
		if negated(byRole(role, m), byRole(role, opposite)) {
			continue
		}
		if m.pattern.Regexp && commands(role) && l.count(scope.inside(byRole(role, m).and(byRole(role, name.leading())))) == 0 {
			continue
		}
		all = append(all, l.plainly(name, m, func(m match) locator { return byRole(role, m) }))
	}
	if byLabel {
		all = append(all, finder{loc: by(op.ByLabel, m).and(selector(n.inputs))})
	}
	if n == frame {
		all = append(all, finder{loc: by(op.ByTitle, m).and(selector("iframe")), plainer: by(op.ByTitle, m)})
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
		if role != "row" && l.count(scope.inside(byRole(role, m))) > 0 {
			plainer := l.plainly(name, name.asWords(), func(m match) locator { return byRole(role, m) }).plainer
			all = append(all, finder{loc: byRole(role, m), plainer: plainer})
		}
	}
	return all
}

// plainly offers something tighter than a pattern, to be used if the page bears it
// out: "Sign in" for "sign in", and the start of a name for words anywhere in
// it. A substring will not do, since "Subscribe" is in "Unsubscribe".
func (l *look) plainly(name text, m match, get func(match) locator) finder {
	f := finder{loc: get(m)}
	switch words := []rune(strings.ToLower(name.String())); {
	case m.exact || len(words) == 0:
	case m.js() == name.asWords().js():
		_, after := name.edges(true)
		f.plainer = get(name.regexp(`^`, after, "i"))
	case !l.checking && !name.has(renderer.Param):
		f.plainer = get(plain(strings.ToUpper(string(words[:1])) + string(words[1:])).exactly())
	}
	return f
}

// byContent finds rows by their text, and forms and sections by their headings.
func (l *look) byContent(scope locator, name text, m match, n *noun, r rank) []finder {
	if n.holds == nothing {
		return nil
	}
	var kinds []locator
	for _, role := range l.rolesIn(scope, n) {
		kinds = append(kinds, l.ofRole(scope, role))
	}
	if n.css != "" {
		kinds = append(kinds, selector(n.css))
	}
	var all []finder
	add := func(inner locator) {
		if l.count(scope.inside(inner)) == 0 {
			return
		}
		for _, kind := range kinds {
			all = append(all, finder{loc: kind.has(inner.shown()), plainer: kind[:1].has(inner)})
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
		if !found() && l.glued(scope, name) {
			add(by(op.ByText, name.asGlued()))
		}
		if !found() && n == row { // words from several cells, or the value of a field
			all = append(all, finder{loc: byRole("row", m).hasNot(anyRole("columnheader"))})
		}
		if !found() && (n == row || n == item || n == entry) {
			if listed := anyRole("listitem").has(by(op.ByText, name.loosely())); l.count(scope.inside(listed)) > 0 {
				return []finder{{loc: listed}}
			}
			all = append(all, finder{loc: by(op.ByText, name.loosely()).find(repeated)})
		}
	}
	return all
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
