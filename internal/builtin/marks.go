package builtin

// This file finds what no name and no role tells, by its markup or its looks.

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// kindsIn returns the ways in which scope marks up the things of kind n.
func (l *look) kindsIn(scope locator, n *noun) []locator {
	if n.word != "" {
		if things := l.repeated(scope, n.word); things != nil {
			return []locator{things}
		}
	}
	var kinds []locator
	for _, role := range l.rolesIn(scope, n) {
		kinds = append(kinds, l.ofRole(scope, role))
	}
	if n.css != "" {
		kinds = append(kinds, selector(n.css))
	}
	if marked := l.marked(scope, n); marked != nil {
		kinds = append(kinds, marked)
	}
	return kinds
}

// marked returns the things that are of kind n by their markup or their looks, or nil if scope has none.
func (l *look) marked(scope locator, n *noun) locator {
	if n.any == "" || l.count(scope.inside(n.everything())) == 0 {
		return nil
	}
	return n.everything()
}

func (k *noun) everything() locator { return word(op.Any, plain(k.any).loosely()) }

// repeated returns the things that the page's own word, such as "product", means in scope, or nil.
func (l *look) repeated(scope locator, word string) locator {
	found := inspect[struct {
		Parts locator
		Role  string
	}](l, scope, "inspectRepeated", word, sentence.Plural(word))
	if found.Parts == nil || found.Role == "" {
		return found.Parts
	}
	return found.Parts.inside(l.ofRole(scope.inside(found.Parts), found.Role))
}

// synonyms are the words that markup and icons use for one another.
var synonyms = []string{
	"cart basket bag trolley", "delete remove trash bin destroy", "edit pencil pen", "close dismiss times xmark cross x",
	"search magnify magnifier magnifying", "settings setting gear cog", "menu bars burger hamburger", "add plus",
	"badge count counter", "name title", "price cost", "profile account user avatar", "notifications notification bell",
	"favorite favourite", "quantity qty", "description desc", "refresh reload", "sort sorting", "more ellipsis kebab dots",
}

func synonymsOf(word string) string {
	for _, list := range synonyms {
		if slices.Contains(strings.Fields(list), word) {
			return list
		}
	}
	return word
}

// markWords returns each word of a name with its synonyms, or nil if markup could not spell it.
func markWords(name text) []any {
	if name.has(renderer.Param) || !identifier.MatchString(name.String()) {
		return nil
	}
	var words []any
	for _, word := range strings.FieldsFunc(strings.ToLower(name.String()), func(r rune) bool { return r == ' ' || r == '-' || r == '_' }) {
		words = append(words, synonymsOf(word))
	}
	return words
}

// money matches a text that is an amount and no more.
var money = expression("", `^\s*[-−]?(?:[$€£¥₹]\s?\d[\d.,]*|\d[\d.,\s]*[$€£¥₹])\s*$`)

// byMarks is the last way to find a name: in a class, an id or an icon's drawing.
func (l *look) byMarks(scope locator, name text, k, n *noun) []finder {
	words := markWords(name)
	var loc locator
	switch {
	case words == nil:
	case n == nouns["badge"]:
		loc = inspect[locator](l, scope, "inspectMarked", append(words, synonymsOf("badge")), "part")
	case k == readable && n == readable:
		loc = l.valueByMarks(scope, name, !scope.isRoot())
	case n == container:
		loc = l.placeCalled(scope, name)
	case n == clickable || n == anything || n == button || n == hyperlink || n == nouns["icon"]:
		loc = inspect[locator](l, scope, "inspectIcons", words)
	case n.inputs != "":
		if loc = inspect[locator](l, scope, "inspectMarked", words, "field"); loc != nil && n != field && n != k && l.count(scope.inside(loc).and(n.anyOfRoles().or(selector(n.inputs)))) == 0 {
			loc = nil
		}
	}
	if loc == nil {
		return nil
	}
	return []finder{{loc: loc}}
}

// placeCalled finds "the cart" by its markup, or as the main content of the page that has that heading.
func (l *look) placeCalled(scope locator, name text) locator {
	if loc := inspect[locator](l, scope, "inspectPlace", markWords(name)); loc != nil {
		return loc
	}
	names, _ := namesOfPage(name)
	for _, t := range names {
		if main := anyRole("main").has(headingsAt(1).hasText(pageHeading(t))); l.count(scope.inside(main)) == 1 {
			return main
		}
	}
	return nil
}

// valueByMarks finds a value that has no label. Within one thing, its mark may have more words: item-price.
func (l *look) valueByMarks(scope locator, name text, ofThing bool) locator {
	words, as := markWords(name), "whole"
	if ofThing {
		as = "part"
	}
	if words == nil {
		return nil
	}
	if loc := inspect[locator](l, scope, "inspectMarked", words, as); loc != nil || !ofThing || len(words) > 1 {
		return loc
	}
	plainly := map[any]locator{synonymsOf("price"): by(op.ByText, money), synonymsOf("name"): anyRole("heading")}[words[0]]
	if plainly == nil || l.count(scope.inside(plainly)) == 0 {
		return nil
	}
	return plainly
}
