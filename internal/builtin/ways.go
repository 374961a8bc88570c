package builtin

// This file lists the candidate locators ("ways") for a match, according to where its name came from.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	fieldCSS = "input, textarea, select, [contenteditable]"
	// noRoles are the roles of the model that are none of ARIA's.
	noRoles = "text, box, clickable, editable, iframe, document"
)

// unsteady finds what may change in a name between runs: a digit, an @, an icon-font glyph, or a cut or masked text.
var unsteady = regexp.MustCompile(`[\d@\p{Co}…«]`)

// money matches a text that is an amount and no more.
var money = expression("", `^\s*[-−]?(?:[$€£¥₹]\s?\d[\d.,]*|\d[\d.,\s]*[$€£¥₹])\s*$`)

// patterns returns the patterns for a match's name, the strictest first. An action uses the page's spelling unless that may change
// between runs. A check keeps the sentence's words if it can.
func (l *look) patterns(m match.Match) (all []pattern) {
	if m.Phrase.Name == nil {
		return nil
	}
	said, spelled := textOf(m.Phrase.Name), plain(m.Name.Text)
	mustSpell := m.Closeness == match.Reworded || m.Closeness == match.Scattered
	maySpell := !l.checking && len(m.Name.Text) <= 40 && !unsteady.MatchString(m.Name.Text) && m.Holder == nil
	switch {
	case m.Closeness == match.Exact:
		all = append(all, said.exactly())
	case !m.Phrase.Name.Text().HasParam() && (mustSpell || maySpell):
		all = append(all, spelled.exactly())
	}
	switch {
	case m.Closeness.Whole():
		return append(all, said.loosely())
	case mustSpell && all != nil:
		return append(all, spelled.loosely())
	case m.Closeness == match.Decorated:
		_, after := said.edges()
		return append(all, said.leading(), said.regexp(`^[^a-z]*`, after+`[^a-z]*$`, "i"), said.asWords())
	case m.Closeness == match.Leading && m.Holder == nil:
		all = append(all, said.leading())
	}
	return append(all, said.asWords())
}

// ways returns the candidate locators for a match, relative to its place. Each uses what made the node match, such as its label.
func (l *look) ways(m match.Match, v match.Verb) (all []locator) {
	n := m.Node
	switch source := m.Name.Source; {
	case m.Around != nil:
		return l.waysAround(m, kindsOf(m), true)
	case m.Phrase.Name == nil || source == "topic" && !m.Phrase.Name.Text().HasParam():
		all = kindsOf(m)
	case m.Name.CSS != "" || source == "icon":
		if m.Name.CSS != "" && !strings.HasPrefix(m.Name.CSS, "["+l.settings.TestIDAttribute) {
			all = []locator{selector(m.Name.CSS)}
		}
	case source == "looks" && n.Is("heading"):
		all = []locator{anyRole("heading")}
	case source == "looks":
		all = []locator{by(op.ByText, money)}
	default:
		for _, name := range l.patterns(m) {
			all = append(all, waysByName(m, v, name)...)
		}
	}
	return qualified(all, m)
}

func waysByName(m match.Match, v match.Verb, name pattern) (all []locator) {
	n := m.Node
	var role, named []locator
	if !n.Is(noRoles) {
		role, named = []locator{anyRole(n.Role)}, []locator{byRole(n.Role, name)}
	}
	value := word(op.Value, name)
	switch source := m.Name.Source; source {
	case "label", "content":
		if all = slices.Concat(named, []locator{by(op.ByLabel, name), by(op.ByLabel, name).and(selector(n.Tag))}); n.Is("field") {
			all = slices.Concat([]locator{by(op.ByLabel, name)}, all, []locator{word(op.Field, name)})
		}
		if v == match.Read && !n.Is("field") {
			all = slices.Insert(all, 0, value)
		}
		return all
	case "text":
		if n.Control && n.Worded() || n.Is("heading") {
			all = named
		}
		if n.Is("<g>") { // a shape with its label
			return withEach([]locator{selector("g:has(> :not(g, text)):has(> text, > g > text)")}, []pattern{name})
		}
		if sure, _, _ := match.Markup(m.Phrase.Kind); slices.Contains(sure, n.Role) { // a link that has become plain text is no link
			return append(all, withEach(role, []pattern{name})...)
		}
		return slices.Concat(all, []locator{by(op.ByText, name)}, withEach(append(role, selector(n.Tag)), []pattern{name}))
	case "placeholder":
		return []locator{by(op.ByPlaceholder, name), word(op.Field, name)}
	case "alt":
		return append(named, by(op.ByAltText, name))
	case "title":
		return append(named, by(op.ByTitle, name), by(op.ByTitle, name).and(selector(n.Tag)))
	case "caption":
		return []locator{word(op.Field, name), word(op.Field, name).and(selector(n.Tag)), value}
	case "term", "line", "sentence", "neighbour":
		return []locator{value, value.option("from", strings.Replace(source, "term", "label", 1)), value.and(selector(n.Tag))}
	case "column":
		return append([]locator{word(op.Column, name)}, inEach([]locator{word(op.Column, name)}, append(role, selector(fieldCSS)))...)
	case "heading":
		if n.Is("floating list") { // it is called after the control that opens it
			return append(named, selector("[aria-expanded]").with(name).find(":scope + *"))
		}
		for _, kind := range kindsOf(m) {
			all = append(all, kind.has(byRole("heading", name)))
		}
		return slices.Concat(named, all[:min(len(all), len(role))], []locator{word(op.Section, name), word(op.Section, name).and(selector(n.Tag))}, all)
	case "section":
		return inEach([]locator{word(op.Section, name)}, kindsOf(m))
	}
	return holding(m, kindsOf(m), name)
}

// holding returns the locators for a thing that is known by a text in it.
func holding(m match.Match, kinds []locator, name pattern) (all []locator) {
	switch {
	case m.Phrase.Column != nil:
		return []locator{word(op.Row, name).option("column", textOf(m.Phrase.Column).anywhere().Pattern)}
	case m.Phrase.Numbered && m.Holder != nil:
		return []locator{word(op.Row, name).option("column", plain(m.Holder.Closest("cell, gridcell, rowheader").Called("column").Text).anywhere().Pattern)}
	case m.Node.Is("row"):
		all = append(all, word(op.Row, name))
	case m.Node.Is(match.Items):
		all = append(all, word(op.Item, name))
	}
	return append(all, withEach(kinds, []pattern{name})...)
}

// waysAround returns locators for the container in "Delete next to Bob": the element that holds both Bob and the button.
func (l *look) waysAround(m match.Match, kinds []locator, plainly bool) (all []locator) {
	mark := *m.Around
	if mark.Run == nil && mark.Place == nil && slices.Contains([]string{"text", "content", "holds", "value"}, mark.Name.Source) {
		for _, name := range l.patterns(mark) {
			if all = append(all, holding(m, kinds, name)...); plainly && mark.Node.Closest("heading") != nil {
				all = append(all, word(op.Section, name))
			}
		}
	}
	if loc := l.locate(mark, match.Look); loc != nil && mark.Run == nil {
		for _, kind := range kinds {
			all = append(all, kind.has(loc[len(loc.root()):]))
		}
	}
	return all
}

// kindsOf returns the locators for the kind of thing that a match is, with nothing to say which one.
func kindsOf(m match.Match) (all []locator) {
	n := m.Node
	for _, name := range n.Names {
		if m.Phrase.Word != "" && name.Source == "class" && slices.Contains(strings.Fields(name.Text), m.Phrase.Word) && n.Is(noRoles+", listitem, article") && !n.Is("any "+m.Phrase.Word) {
			all = append(all, selector(name.CSS))
		}
	}
	sure, _, _ := match.Markup(m.Phrase.Kind)
	if m.Phrase.Kind == "" {
		sure = []string{"data row", "<form>", "<section>", "<details>", "<fieldset>", "dialog", "any dialog"}
	}
	for _, kind := range append(sure, n.Role) {
		if loc := ofKind(kind); loc != nil && n.Is(kind) {
			all = append(all, loc)
		}
	}
	if m.Phrase.Kind == "header row" {
		all = append(all, anyRole("row").has(anyRole("columnheader")))
	}
	if n.Is("list, listitem") { // a page's navigation is no list of its content
		all = append(all, anyRole(n.Role).and(selector(outsideNavigation)))
	}
	return all
}

const outsideNavigation = ":not(nav *, [role=navigation] *, footer *)"

// ofKind returns the locator for a role or a kind of the model, or nil if there is none.
func ofKind(kind string) locator {
	switch name, isAny := strings.CutPrefix(kind, "any "); {
	case isAny:
		return anyOfKind(name)
	case kind == "data row":
		return dataRows
	case kind == "field":
		return selector(fieldCSS)
	case kind[0] == '<' || kind == "iframe":
		return selector(strings.Trim(kind, "<>"))
	case strings.Contains(kind, " ") || slices.Contains(strings.Split(noRoles+", item, wordless", ", "), kind):
		return nil
	}
	return anyRole(kind)
}

// waysByHandle returns the locators that the page suggests for a node (see [handles]), narrowed by its name where needed.
func (l *look) waysByHandle(m match.Match, v match.Verb, ofKind bool) (all []locator) {
	h := l.handlesOf(l.roots[m.Node.Document], v != match.Read && v != match.Place && !ofKind, aimedAt(m, m.Node)[0].Key)[0]
	all = h.all()
	if ofKind {
		all = slices.DeleteFunc(all, func(loc locator) bool {
			return loc[0].Kind != op.ByTestID && loc[0].Text != nil || strings.ContainsAny(loc[0].Value, "#:") || strings.Contains(loc[0].Value, "href")
		})
		all = append(all, selector(":scope > "+m.Node.Tag), locator{{Kind: op.Word, Value: op.Item}})
	}
	switch source := m.Name.Source; {
	case m.Around != nil:
		return l.waysAround(m, append(all, withTitle(m, *m.Around)...), false)
	case source == "holds" || source == "opening":
		all = append(withEach(all, l.patterns(m)), withTitle(m, m)...)
	case m.Phrase.Name.Text().HasParam():
		return nil // a handle would stay tied to the param's current value
	case l.checking && v != match.Read && (source == "text" || source == "content"):
		all = withEach(all, l.patterns(m)) // the words are what is checked
	}
	return qualified(all, m)
}

// withTitle returns selectors that find a plain box by the title inside it, up to four levels down.
func withTitle(box, title match.Match) (all []locator) {
	for depth := 0; depth < 4 && title.Name.Text != "" && !title.Phrase.Name.Text().HasParam() && !unsteady.MatchString(title.Name.Text); depth++ {
		all = append(all, selector(box.Node.Tag+":has("+strings.Repeat("> * ", depth)+"> :text-is("+cssString(title.Name.Text)+"))"))
	}
	return all
}

// qualified narrows each way to the things with the state and the further texts of a match's phrase.
func qualified(ways []locator, m match.Match) []locator {
	for i := range ways {
		if sign := signOf(m.Phrase.State); sign != nil && m.Phrase.State != "visible" {
			ways[i] = ways[i].and(sign)
		}
		for _, more := range m.Phrase.Also {
			ways[i] = ways[i].with(textOf(more).asWords())
		}
	}
	return ways
}
