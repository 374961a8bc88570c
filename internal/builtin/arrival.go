package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// pageNames are the names that sites give to one and the same page.
var pageNames = [][]string{
	{"log in", "sign in"}, {"sign up", "register", "registration"}, {"cart", "basket", "bag"},
}

// namesOfPage returns the texts that a page of that name may go by, the name itself first.
func namesOfPage(name text) (names []text, logsIn bool) {
	names = []text{name}
	for i, group := range pageNames {
		if !name.has(renderer.Param) && slices.ContainsFunc(group, func(other string) bool { return sentence.Letters(other) == sentence.Letters(name.String()) }) {
			for _, other := range group {
				names = append(names, plain(other), plain(sentence.Letters(other)))
			}
			logsIn = i == 0
		}
	}
	return names, logsIn
}

// pageHeading matches the heading of the page of that name: "Your orders (3)".
func pageHeading(name text) pattern {
	return name.regexp(`^\s*((my|your|all|our|shopping)\s+)*`, `(\s+page)?[^a-z]*$`, "i")
}

// checkPage reads "I am on the Orders page". It checks the heading and the URL, whichever of them have that name now. If neither
// does, it checks the title.
func (l *look) checkPage(r reading) (answer, error) {
	name := textOf(r.Slot("name"))
	names, logsIn := namesOfPage(name)
	password := selector("input[type=password]").visible()
	logIn := expression("i", `^[^a-z]*(log|sign)[ -]?(in|on)[^a-z]*$`)
	var ways []check
	if sentence.Letters(name.String()) == "home" {
		ways = append(ways, expects(nil, "toHaveURL", expression("", `^https?:\/\/[^/]+\/(index\.html?)?(\?[^#]*)?(#\/?)?$`).argument()))
	}
	for _, t := range names {
		headed := pageHeading(t)
		for _, headings := range l.topHeadings(nil) {
			ways = append(ways, isShown(headings.hasText(headed)))
		}
		if title := l.marked(thing{}, phraseOf("title")); title != nil {
			ways = append(ways, isShown(title.hasText(headed).visible()))
		}
	}
	byHeading := len(ways)
	for _, t := range names {
		slug := []any{t}
		if !t.has(renderer.Param) {
			slug = []any{strings.ReplaceAll(escape(strings.TrimSpace(t.String())), `\s+`, `[-_]?`)}
		}
		// The last part of the path, or of a path in the fragment.
		last := slices.Concat([]any{`^[^/]+\/\/[^?#]*([^#]*#[^?]*)?[/#]`}, slug, []any{`(\.\w+)?\/?(\?[^#]*)?(#[^/]*)?$`})
		ways = append(ways, expects(nil, "toHaveURL", expression("i", last...).argument()))
	}
	var checks []check
	for _, group := range [][]check{ways[:byHeading], ways[byHeading:]} {
		if i := slices.IndexFunc(group, func(c check) bool { return l.holds(c) }); i >= 0 {
			checks = append(checks, group[i])
		}
	}
	// The last part of a title is often the site's name, which every page has.
	titled := expects(nil, "toHaveTitle", name.regexp(`^\s*`, `(\s*$|\s+[-–—|·:]\s)`, "i").argument())
	switch {
	case r.Negated() && logsIn:
		return l.writeChecks(l.isThere(nil), isAbsent(password))
	case r.Negated():
		return answer{}, fmt.Errorf("a page need not say its name, so not finding %s proves nothing; say which page it is", r.Slot("name"))
	case checks == nil && l.holds(titled):
		checks = []check{titled}
	case checks == nil && logsIn && l.count(password) == 1 && l.count(byRole("button", logIn)) > 0:
		checks = []check{isShown(password), isShown(byRole("button", logIn))}
	case checks == nil:
		title, _ := l.ask(op.Op{Method: "title", Class: op.Read}).(string)
		return answer{}, fmt.Errorf("neither the page's heading, its address nor its title (%.40q) says %s", title, r.Slot("name"))
	}
	if len(checks[0].loc) == 0 {
		checks = append(checks, l.isThere(nil))
	}
	return l.writeChecks(checks...)
}
