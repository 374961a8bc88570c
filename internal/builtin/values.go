package builtin

import (
	"fmt"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// valueFinders find a value by its caption. None depends on the value itself,
// which is another on the next run. There are no partial captions: "Total items"
// must not stand in for a missing "Total".
func (l *look) valueFinders(scope locator, name text, r rank) []finder {
	if cell := l.cellUnder(scope, name); cell != nil && r <= loose {
		return []finder{{loc: cell}}
	}
	// The words of ui ignore case, which is for the next rank.
	if r == exact && l.count(scope.inside(by(op.ByText, name.exactly()).or(by(op.ByLabel, name.exactly())))) == 0 {
		return nil
	}
	value := word(op.Value, name.loosely())
	var all []finder
	for _, from := range map[rank][]string{exact: {"label"}, loose: {"label", "line"}, indirect: {"neighbour"}, partial: {"sentence"}}[r] {
		if loc := value.option("from", from); l.count(scope.inside(loc)) > 0 {
			all = append(all, finder{loc: loc, simpler: value})
		}
	}
	if r == indirect && all == nil {
		if all = []finder{{loc: by(op.ByPlaceholder, name.loosely())}}; l.countAll(scope, all) == 0 {
			return l.byAttribute(name, readable)
		}
	}
	return all
}

func (l *look) countAll(scope locator, finders []finder) int {
	n := 0
	for _, f := range finders {
		n += l.count(scope.inside(f.loc).visible())
	}
	return n
}

func (l *look) isField(loc locator) bool {
	return l.is(loc, "self::textarea or self::select or self::input[not(@type = 'submit' or @type = 'button')]")
}

// value returns the one thing that s names, if its text is what the sentence is about.
func (l *look) value(s span) (hit, error) {
	if h, ok := l.widgetValue(s); ok {
		return h, nil
	}
	h, err := l.find(s, readable)
	if err != nil {
		return h, err
	}
	h.loc = l.withContent(h.loc)
	switch {
	case l.count(h.loc.and(anyRole("columnheader"))) > 0:
		err = fmt.Errorf(`%s is a column; name one of its cells, as in: the Role in the row with "Bob"`, s)
	case l.is(h.loc, "self::input[@type = 'checkbox' or @type = 'radio']"):
		err = fmt.Errorf(`%s has no text; it is "checked" or "unchecked"`, s)
	}
	return h, err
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
	case property == "title" && l.count(h.loc.and(anyRole("heading"))) > 0:
		return answer{}, fmt.Errorf(`%w: %s; write "the page title" or "the heading"`, errSeveral, r.Target())
	}
	c := code{returns("await ui.read(" + h.loc.orHidden().String() + ")")}
	return answer{code: c, provisional: h.rank >= indirect}, nil
}
