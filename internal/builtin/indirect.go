package builtin

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

var identifier = regexp.MustCompile(`^[A-Za-z][\w -]*$`)

// indirectFinders go by what is not the thing's name, but is exactly the words.
func (l *look) indirectFinders(scope locator, name text, k, n *noun) []finder {
	var groups [][]finder
	for _, m := range []match{name.exactly(), name.loosely()} {
		var group []finder
		if n.inputs != "" {
			group = append(group, finder{loc: by(op.ByPlaceholder, m)})
			if !name.has(renderer.Param) {
				group = append(group, finder{loc: selector("[aria-placeholder=" + cssString(name.String()) + " i]")})
			}
		}
		if n.inputs != "" && n != anything && l.count(scope.inside(by(op.ByPlaceholder, m))) == 0 {
			captioned, kind := word(op.Field, m), selector(n.inputs)
			if slices.Contains(n.roles, "switch") {
				kind = selector(n.inputs + ", [aria-checked]")
			}
			if l.count(scope.inside(by(op.ByText, m))) > 0 {
				group = append(group, finder{loc: captioned.and(kind), simpler: captioned})
			}
			if cell := l.cellUnder(scope, name); cell != nil {
				group = append(group, finder{loc: cell.find(n.inputs)})
			}
		}
		if n == clickable || n == anything {
			group = append(group, finder{loc: by(op.ByLabel, m).and(selector(":not(nav, form, table, section, ul, dialog, [role])")), simpler: by(op.ByLabel, m)},
				finder{loc: by(op.ByAltText, m)}, finder{loc: by(op.ByTitle, m)})
		}
		if titled := by(op.ByTitle, m); (n == button || n == hyperlink || n == nouns["icon"]) && !l.saysWords(scope.inside(titled)) {
			group = append(group, finder{loc: titled.and(anyRole(n.roles[0]))})
		}
		if !l.checking && (n == button || n == hyperlink || k == clickable || k == anything) {
			for _, role := range lookalikes(name, n) {
				group = append(group, finder{loc: byRole(role, m)})
			}
		}
		if words := by(op.ByText, m); n.text && n != clickable || l.standsForControl(scope.inside(words).visible(), n) {
			group = append(group, finder{loc: words})
		}
		if k == checkable { // a styled label in front of a hidden box
			group = append(group, finder{loc: selector("label[for], label:has(input)").with(m), simpler: selector("label").with(m)})
		}
		groups = append(groups, group)
	}
	attributes := l.byAttribute(name, n)
	// An attribute may choose among the fields whose labels have the words, but not overrule them.
	if labelled := by(op.ByLabel, name.asWords()); n.inputs != "" && l.count(scope.inside(labelled.and(selector(n.inputs))).visible()) > 0 {
		attributes = slices.DeleteFunc(attributes, func(f finder) bool { return l.count(scope.inside(f.loc.and(labelled))) == 0 })
	}
	groups = append(groups, attributes)
	for _, group := range groups {
		if slices.ContainsFunc(group, func(f finder) bool { return l.count(scope.inside(f.loc)) > 0 }) {
			return group
		}
	}
	return nil
}

// standsForControl reports whether text is what people would call a control of kind n, for all that it has no role.
func (l *look) standsForControl(words locator, n *noun) bool {
	switch n {
	case clickable:
	case button, hyperlink, nouns["tab"], nouns["menu item"]:
		if l.is(words, "ancestor-or-self::*[self::a[@href] or self::button or self::label or self::tr or @role = 'button' or @role = 'tab' or @role = 'link']") {
			return false
		}
	default:
		return false
	}
	return l.looksClickable(words)
}

// lookalikes returns the other roles that people mean by n, since they go by how a thing is styled.
func lookalikes(name text, n *noun) []string {
	switch n {
	case button:
		return roles("link")
	case hyperlink:
		return roles("button")
	case nouns["tab"], nouns["menu"], nouns["menu item"], nouns["dropdown"]:
		// "The new tab" is the browser's, whatever buttons the page has.
		if !sentence.IsRelative(sentence.Text(name)) {
			return roles("button link")
		}
	}
	return nil
}

// saysWords reports whether the first element of loc has a caption of its own.
func (l *look) saysWords(loc locator) bool {
	if l.count(loc) == 0 {
		return false
	}
	caption, _ := l.read(loc.nth(0), "innerText").(string)
	return strings.ContainsFunc(caption, unicode.IsLetter)
}

// byAttribute finds "order total" by a test id, an id or a field's name such as order-total.
func (l *look) byAttribute(name text, n *noun) []finder {
	if name.has(renderer.Param) || !identifier.MatchString(name.String()) {
		return nil
	}
	words := strings.Fields(strings.ToLower(name.String()))
	var all []finder
	for _, id := range slices.Compact([]string{name.String(), strings.Join(words, "-"), strings.Join(words, "_"), strings.Join(words, "")}) {
		candidates := []locator{by(op.ByTestID, plain(id).anywhere()), selector("[id=" + cssString(id) + " i]")}
		if n.inputs != "" || n == frame || n == nouns["form"] {
			candidates = append(candidates, selector("[name="+cssString(id)+" i]"), selector("input[type="+cssString(id)+"]"))
		}
		for _, loc := range candidates {
			if (n == clickable || n == button || n == hyperlink) && l.saysWords(loc) {
				continue // <button id=save>Delete</button> is not "Save"
			}
			if slices.ContainsFunc(l.texts(loc, "inspectLabels"), func(label string) bool {
				return hasLetters(label) && !strings.Contains(sentence.Letters(label), sentence.Letters(name.String()))
			}) {
				continue // nor is <label>Phone <input name=email></label> "Email"
			}
			switch kind := n.anyOfRoles(); {
			case n == anything || n == readable || n.vague:
				all = append(all, finder{loc: loc})
			case n.inputs+n.css != "":
				all = append(all, finder{loc: loc.and(selector(n.inputs + n.css)), simpler: loc})
			case kind != nil:
				all = append(all, finder{loc: loc.and(kind), simpler: loc})
			}
		}
	}
	return all
}
