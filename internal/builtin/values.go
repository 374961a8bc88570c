package builtin

import (
	"fmt"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// inline is a label that shares an element's text with its value, as the
// patterns that come before the label, between the two, and after the value.
type inline struct {
	label                  text
	before, between, after string
}

// then matches the label followed by more patterns and texts.
func (in *inline) then(parts ...any) match {
	return expression("im", append([]any{in.before, in.label, in.between}, parts...)...)
}

// The steps from a label to the element that holds its value.
const (
	toDefinition = "xpath=ancestor-or-self::dt/following-sibling::*[1][self::dd]"
	toCell       = "xpath=ancestor-or-self::th[not(ancestor::thead)]/following-sibling::*[1][self::td]"
	toSecondCell = "xpath=ancestor-or-self::td[count(../*) = 2 or ancestor::tfoot]/following-sibling::td[1]"
	// toNeighbour is the other half of a pair, or what follows an inline label.
	toNeighbour = "xpath=self::*[not(* or self::a or self::button or self::th or self::td or self::li or self::option)]" +
		"[count(../*) = 2 or self::span or self::label or self::b or self::strong]" +
		"[not(following-sibling::node()[normalize-space()][1][self::text()])]" +
		"/following-sibling::*[1][not(self::button or self::script)]"
)

// These avoid \S, which in a pattern that ignores case takes goja tens of
// milliseconds to compile, on every replay: it folds each character of Unicode.
const (
	nonSpace     = `[^\s]`
	spacesInLine = `(?:(?!\n)\s)*`
)

// unqualified starts a label that no word but "your" or "the" leads into: "Tax total" is not "Total".
const unqualified = `(?:(?<![a-z][ -])|(?<=\b(?:your|the) ))\b`

// valueFinders find a value by its label. None depends on the value itself,
// which is another on the next run. There are no partial labels: "Total items"
// must not stand in for a missing "Total".
func (l *look) valueFinders(scope locator, name text, r rank) []finder {
	var all []finder
	switch r {
	case exact, loose:
		m := name.exactly()
		if r == loose {
			m = name.loosely()
		}
		if cell := l.cellUnder(scope, name); cell != nil {
			return []finder{{loc: cell}}
		}
		// A dd or an output may be reached both by its label and by its place.
		label := by(op.ByText, m)
		all = append(l.byName(scope, name, m, &noun{roles: typable.roles}), finder{loc: label.find(toDefinition)}, finder{loc: label.find(toCell)})
		all = append([]finder{{loc: by(op.ByLabel, m)}}, all...)
		if r == loose {
			all = append(all, l.inlineFinders(scope, &inline{name, `^\s*`, `\s*:` + spacesInLine, `\s*($|\s[·|]\s)`})...)
		}
	case indirect:
		label := by(op.ByText, name.loosely())
		all = []finder{{loc: label.find(toSecondCell)}, {loc: label.find(toNeighbour)}, {loc: by(op.ByPlaceholder, name.loosely())}}
		if l.countAll(scope, all) == 0 {
			all = l.byAttribute(name, readable)
		}
	case partial: // "Your order number is 17.", "Order #17", "Total $5"
		all = l.inlineFinders(scope, &inline{name, unqualified, `(?::|\s+is\b:?|\s*#|(?= ` + nonSpace + `*\d))` + spacesInLine, `([.!]?\s*$|[.!,]\s|\s[·|]\s)`})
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

// inlineFinders find the element that shows both the label and a value.
func (l *look) inlineFinders(scope locator, in *inline) []finder {
	for _, loc := range []locator{
		by(op.ByText, in.then()),
		by(op.ByText, in.label.loosely()).find("xpath=self::*[self::b or self::strong or self::span or self::label or self::em]/.."),
		by(op.ByText, in.label.regexp("", `\s*:`, "i")), // after a <br>, which leaves no trace in the text
	} {
		if l.holds(showingAmong(scope.inside(loc).visible(), in.then(nonSpace))) {
			return []finder{{loc: loc, label: in}}
		}
	}
	return nil
}

func (l *look) isField(loc locator) bool {
	return l.is(loc, "self::textarea or self::select or self::input[not(@type = 'submit' or @type = 'button')]")
}

// isChoice reports whether loc is a group of radio buttons, whose value is the checked one.
func (l *look) isChoice(loc locator) bool {
	return l.is(loc, "@role = 'radiogroup' or self::fieldset[.//input[@type = 'radio']]")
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
	if held := h.loc.find("xpath=self::*[self::td or self::dd]//*[self::input[not(@type = 'hidden')] or self::select or self::textarea]"); l.count(held.visible()) == 1 && l.isField(held) {
		h.loc = held // a cell's text leaves out the value of its field
	}
	switch {
	case l.count(h.loc.and(anyRole("columnheader"))) > 0:
		err = fmt.Errorf(`%s is a column; name one of its cells, as in: the Role in the row with "Bob"`, s)
	case l.is(h.loc, "self::input[@type = 'checkbox' or @type = 'radio']"):
		err = fmt.Errorf(`%s has no text; it is "checked" or "unchecked"`, s)
	}
	return h, err
}

const selectedOption = "option:checked"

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
	case l.isChoice(h.loc):
		return answer{}, fmt.Errorf("%s is a group of radio buttons, which has no text of its own to read", r.Target())
	}
	c, read := l.valueCode(h)
	return answer{code: append(c, returns(read)), provisional: h.rank >= indirect}, nil
}

// valueCode returns the code that waits for h to have a value, and the expression that then reads it.
func (l *look) valueCode(h hit) (c code, read string) {
	loc, filled := h.loc.shown(), expression("", `\S`)
	isField := l.isField(loc)
	if l.is(loc, "self::select") {
		loc, isField = loc.find(selectedOption), false
	}
	c = declare("source", loc)
	switch {
	case h.shown != nil && h.shown.Attribute != "":
		attribute := op.Quote(h.shown.Attribute)
		return append(c, "await expect(source).toHaveAttribute("+attribute+", "+filled.js()+");"), "await source.getAttribute(" + attribute + ")"
	case h.label != nil:
		c = append(c, "const pattern = "+h.label.then(`(`+nonSpace+`.*?)`+h.label.after).js()+";")
		return append(c, expectation("source", false, "toHaveText", "pattern", "{ useInnerText: true }")...), "(await source.innerText()).match(pattern)[1]"
	case isField:
		return append(c, "await expect(source).toHaveValue("+filled.js()+");"), "await source.inputValue()"
	}
	return append(c, "await expect(source).toHaveText("+filled.js()+", { useInnerText: true });"), "(await source.innerText()).trim()"
}
