package builtin

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// value returns the one thing that s names, if its text is what the sentence is about.
func (l *look) value(s span) (thing, error) {
	h, err := l.field(s, match.Read)
	switch {
	case h.Node.Is("columnheader"):
		err = fmt.Errorf(`%s is a column; name one of its cells, as in: the Role in the row with "Bob"`, s)
	case h.Node.Is("<input>") && h.Node.Is("checkbox, radio"):
		err = fmt.Errorf(`%s has no text; it is "checked" or "unchecked"`, s)
	}
	return h, err
}

// isCaptioned reports whether m is a value that the words are the caption or the column of.
func isCaptioned(m match.Match) bool {
	return slices.Contains([]string{"column", "term", "caption", "line", "neighbour"}, m.Name.Source)
}

// column returns the cells under a header in scope, or nil.
func (l *look) column(scope locator, name text) locator {
	if cells := scope.inside(word(op.Column, name.loosely())); l.count(cells) > 0 {
		return cells
	}
	return nil
}

// capture writes the code that reads a value, once the page has filled it in.
func (l *look) capture(r reading) (answer, error) {
	name := r.Slot("capture")[0].Text[0].Name
	returns := func(value string) string { return "return { " + name + ": " + value + " };" }
	property, sure := sentence.OfPage(r.Target())
	if sure {
		return answer{code: code{returns(map[string]string{"url": "page.url()", "title": "await page.title()"}[property])}}, nil
	}
	h, err := l.value(r.Target())
	switch {
	case err != nil:
		return answer{}, err
	case property == "title" && h.Node.Is("heading"):
		return answer{}, fmt.Errorf(`%w: %s; write "the page title" or "the heading"`, errSeveral, r.Target())
	}
	c := code{returns("await ui.read(" + h.loc.orHidden().String() + ")")}
	return answer{code: c, provisional: h.Cost >= 2*match.Lead}, nil
}
