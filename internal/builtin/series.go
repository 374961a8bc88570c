package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// series is several like things in the page's order.
type series struct {
	loc locator
	// values says that each is one value, such as a cell, and no whole row or card.
	values bool
}

// columnNamed returns the cells of "the Role column", or nil.
func (l *look) columnNamed(s span) locator {
	for _, p := range phrasesOf(s) {
		if p.noun == column && p.Name != nil && p.Ordinal == 0 && p.State == "" {
			if scope, ok := l.onlyScope(p); ok && l.column(scope, textOf(p.Name)) != nil {
				return l.column(scope, textOf(p.Name))
			}
		}
	}
	return nil
}

// seriesOf reads "the Name column", "the Users table", "the products" and "the product prices".
func (l *look) seriesOf(s span) (series, error) {
	if cells := l.columnNamed(s); cells != nil {
		return series{cells, true}, l.inOneTable(cells, s)
	}
	for _, p := range phrasesOf(s) {
		role := map[*noun]string{nouns["table"]: "row", nouns["list"]: "listitem"}[p.noun]
		if role == "" || len(l.hits(s, container)) == 0 {
			continue
		}
		h, err := l.find(s, container)
		if err != nil {
			return series{}, err
		}
		return series{loc: h.loc.inside(l.ofRole(h.loc, role))}, nil
	}
	if l.tolerance == partial && len(s) > 0 {
		if found := l.valuesCalled(s); found != nil {
			return series{found, true}, l.inOneTable(found, s)
		}
		if loc, _, ok := l.locatorEvenIfAbsent(sentence.Singular(s.WithoutArticle()), wantSome); ok && l.count(loc.shown()) > 0 && l.count(loc.and(anyRole("columnheader"))) == 0 {
			return series{loc: loc.shown()}, l.inOneTable(loc, s)
		}
	}
	// "The Inventory" is the table of that name.
	if table := slices.Concat(s, sentence.Words("table")); l.tolerance == partial && s.Single() && len(l.hits(table, container)) > 0 {
		return l.seriesOf(table)
	}
	return series{}, nothingFits(s)
}

func (l *look) inOneTable(loc locator, s span) error {
	if l.count(loc.find("xpath=ancestor::table[1]")) > 1 {
		return fmt.Errorf("%w: %s, in several tables; name the table", errSeveral, s)
	}
	return nil
}

// valuesCalled finds "the prices" and "the product names", or returns nil.
func (l *look) valuesCalled(s span) locator {
	for _, p := range phrasesOf(s) {
		if p.noun != nil || p.Ordinal != 0 {
			continue
		}
		scope, ok := l.onlyScope(p)
		last, owners := p.Name[len(p.Name)-1:], p.Name[:len(p.Name)-1]
		if !ok {
			continue
		}
		one := sentence.Singular(last)
		if one == nil {
			one = last
		}
		for _, header := range []span{p.Name, slices.Concat(owners, one)} {
			if cells := l.column(scope, textOf(header)); cells != nil {
				return cells
			}
		}
		switch {
		case len(owners) == 1:
			if things := l.repeated(scope, owners.Words()); things != nil {
				if values := l.partOfEach(scope.inside(things).shown(), textOf(one)); values != nil {
					return values
				}
			}
		case len(owners) == 0 && sentence.KindOf(one) == "" && !l.hasParts(scope, one.Words()):
			if values := l.valueByMarks(scope, textOf(one), true); values != nil {
				return scope.inside(values).shown()
			}
		}
	}
	return nil
}

// hasParts reports whether the things that a word means are made of several texts.
func (l *look) hasParts(scope locator, word string) bool {
	things := l.repeated(scope, word)
	return things != nil && l.isCompound(scope.inside(things))
}

func (l *look) isCompound(loc locator) bool {
	return l.is(loc, "count(.//*[text()[normalize-space()]] | self::*[text()[normalize-space()]]) > 1")
}

// partOfEach returns the one value of that name in each of the things, or nil.
func (l *look) partOfEach(things locator, name text) locator {
	if cell := l.cellUnder(things, name); cell != nil {
		if n := len(things) - 1; things[n].Is(op.Row) && things[n].Text == nil {
			return things[:n].inside(cell)
		}
		return things.inside(cell)
	}
	if part := l.valueByMarks(things, name, true); part != nil && l.count(things.inside(part).shown()) == l.count(things) {
		return things.inside(part).shown()
	}
	if synonymsOf(strings.ToLower(name.String())) == synonymsOf("name") && !l.isCompound(things) {
		return things
	}
	return nil
}

// checkList reads `the Name column is "Cy", "Ada", "Bob"`.
func (l *look) checkList(r reading) (answer, error) {
	r.Has("part") // each is a whole word at least
	wordings, some := r.Several(), r.Has("loose")
	if r.Negated() {
		return answer{}, errors.New("a list can differ in many ways; say what it is, and not what it is not")
	}
	s, err := l.seriesOf(r.Target())
	if errors.Is(err, errNothing) && some && (r.Target() == nil || l.tolerance == partial) {
		return l.inOrder(r.Target(), wordings, false)
	} else if err != nil {
		return answer{}, err
	}
	if some {
		return l.inOrderAmong(s.loc, wordings, false)
	}
	items := make([]argument, len(wordings))
	for i, wording := range wordings {
		if items[i] = textOf(wording).asWords().argument(); s.values {
			items[i] = textOf(wording).argument()
		}
	}
	return l.writeChecks(sees(s.loc, "toRead", list(items...)))
}

// checkOrder reads `"Teapot" comes before "Kettle"`.
func (l *look) checkOrder(r reading) (answer, error) {
	pair := []span{r.Slot("first"), r.Slot("second")}
	if hasLetters(pair[0].Text().String()) && !hasLetters(pair[1].Text().String()) { // "Total is above 30"
		return answer{}, nothingFits(pair[0])
	}
	if r.Has("later") != r.Negated() {
		slices.Reverse(pair)
	}
	return l.inOrder(r.Target(), pair, r.Has("upright"))
}

// inOrder checks that each wording shows once in a place, in that order.
func (l *look) inOrder(place span, wordings []span, upright bool) (answer, error) {
	scope, err := l.placeOf(place)
	if err != nil {
		return answer{}, err
	}
	return l.inOrderAmong(scope, wordings, upright)
}

func (l *look) inOrderAmong(places locator, wordings []span, upright bool) (answer, error) {
	var items []argument
	for _, wording := range wordings {
		t := textOf(wording)
		item, m := t.argument(), t.asWords()
		// "Tea" is told from "Green Tea" as a whole text.
		if whole := t.loosely(); l.count(places.inside(by(op.ByText, m)).shown()) > 1 && l.holds(sees(places, "toShow", whole.argument())) {
			item, m = whole.argument(), whole
		}
		switch {
		case !l.holds(sees(places, "toShow", m.argument())):
			return answer{}, nothingFits(wording)
		case l.count(places.inside(by(op.ByText, m)).shown()) > 1:
			return answer{}, fmt.Errorf("%w: %s; say where, as in: … in the table", errSeveral, wording)
		}
		items = append(items, item)
	}
	c := sees(places, "toShow", list(items...))
	if upright {
		c = c.with("upright", flag(true))
	}
	return l.writeChecks(c)
}

// checkEvery reads `every row shows "Paid"` and "all checkboxes are checked".
func (l *look) checkEvery(r reading) (answer, error) {
	words := r.Target()
	if r.Has("things") {
		words = sentence.Scoped(r.Slot("things"), words)
	}
	if r.Negated() {
		return answer{}, errors.New(`"every … not" has two meanings; write "there is no …"`)
	}
	s, err := l.seriesOf(words)
	if err != nil {
		return answer{}, err
	}
	var c check
	switch whole := r.Has("whole"); {
	case r.Has("state"):
		css := states[sentence.StateOf(r.Slot("state"))].css
		if css == "" {
			return answer{}, nothingFits(words)
		}
		return l.writeChecks(isShown(s.loc), isAbsent(s.loc.orHidden().and(selector(":not("+css+")"))))
	case !r.Wording().Verbatim() || !r.Has("things") && !s.values:
		return answer{}, needsQuotes(r.Wording())
	case r.Has("part") && r.Has("things"):
		c = showing(s.loc, textOf(r.Wording()), true)
	case s.values && (whole || !r.Has("things")):
		c = reads(s.loc, textOf(r.Wording()))
	case whole:
		c = sees(s.loc, "toShow", textOf(r.Wording()).loosely().argument())
	default:
		c = showing(s.loc, textOf(r.Wording()), false)
	}
	return l.writeChecks(c.with("every", flag(true)))
}

// checkColumn reads `the Role column contains "Admin"`, which is about any one of its cells.
func (l *look) checkColumn(cells locator, r reading, not bool) (answer, error) {
	var checks []check
	for _, wording := range r.Wordings() {
		c := showing(cells, textOf(wording), r.Has("part"))
		if not {
			c = l.lacks(cells, textOf(wording), r.Has("part"))
		}
		if l.mayBeDescription(wording, c, not) {
			return answer{}, needsQuotes(wording)
		}
		checks = append(checks, c)
	}
	return l.writeChecks(checks...)
}
