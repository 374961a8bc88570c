package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// series is a set of similar things in page order, such as the rows of a table or the cells of a column.
type series struct {
	loc locator
	// values says that each is one value, such as a cell, and no whole row or card.
	values bool
	// first is the match for the first of them, or nil if they were not found by ranking.
	first *match.Match
}

// columnNamed returns the cells of "the Role column", or nil.
func (l *look) columnNamed(s span) locator {
	for _, p := range sentence.Phrases(s) {
		if p.Kind == "column" && p.Name != nil && p.Ordinal == 0 && p.Sides == nil && p.State == "" {
			if place, err := l.placeOf(p.Scope); err == nil && l.column(place.loc, textOf(p.Name)) != nil {
				return l.column(place.loc, textOf(p.Name))
			}
		}
	}
	return nil
}

// seriesOf reads "the Name column", "the Users table", "the products" and "the product prices".
func (l *look) seriesOf(s span) (series, error) {
	if cells := l.columnNamed(s); cells != nil {
		return series{loc: cells, values: true}, l.inOneTable(cells, s)
	}
	if len(s) == 0 {
		return series{}, nothingFits("the sentence does not say what is in order")
	}
	if best := l.peek(s, match.Place); len(best) > 0 && (best[0].Phrase.Kind == "table" || best[0].Phrase.Kind == "list" || best[0].Phrase.Kind == "results") {
		return l.seriesIn(s)
	}
	if sentence.KindOf(sentence.Singular(s.WithoutArticle())) == "entry" && l.has(phraseOf("the results"), match.Place) {
		return l.seriesIn(phraseOf("the results"))
	}
	if found := l.valuesCalled(s); found != nil {
		return series{loc: found, values: true}, l.inOneTable(found, s)
	}
	things := sentence.Singular(s.WithoutArticle())
	if loc, _, ok := l.locatorEvenIfAbsent(things, wantSome); ok && l.count(loc.shown()) > 0 && l.count(loc.and(anyRole("columnheader"))) == 0 {
		found := series{loc: loc.shown()}
		if all := l.seen().Things(things.Words(), l.seen().Root()); len(all) > 0 {
			found.first = &all[0]
		}
		return found, l.inOneTable(loc, s)
	}
	if table := phraseOf(s, "table"); s.Single() && l.has(table, match.Place) { // "the Inventory" is the table of that name
		return l.seriesIn(table)
	}
	return series{}, l.whyNot(s, match.Place)
}

// seriesIn returns the rows of a table or the items of a list.
func (l *look) seriesIn(s span) (series, error) {
	list, err := l.find(s, match.Place)
	found := series{loc: list.loc.inside(itemsOf(list.Node))}
	if err == nil && len(list.Node.Select("row, listitem")) == 0 && len(list.Node.Select("item, article")) > 0 { // it is a list only by its looks
		if found.loc = l.allOf(list, l.seen().Things("entry", list.Node), match.Place); found.loc == nil {
			return series{}, nothingFits("it cannot tell which are the items of %s", s)
		}
	}
	if items := l.rank(list, phraseOf("the first entry"), match.Place); err == nil && len(items) > 0 {
		found.first = &items[0]
	}
	return found, err
}

func (l *look) inOneTable(loc locator, s span) error {
	if l.count(loc.find("xpath=ancestor::table[1]")) > 1 {
		return fmt.Errorf("%w: %s, in several tables; name the table", errSeveral, s)
	}
	return nil
}

// valuesCalled finds "the prices" and "the product names", or returns nil.
func (l *look) valuesCalled(s span) locator {
	for _, p := range sentence.Phrases(s) {
		place, err := l.placeOf(p.Scope)
		if p.Kind != "" || p.Word != "" || p.Ordinal != 0 || p.Sides != nil || err != nil {
			continue
		}
		last, owners := p.Name[len(p.Name)-1:], p.Name[:len(p.Name)-1].WithoutOwner()
		one := sentence.Singular(last)
		if one == nil {
			one = last
		}
		for _, header := range []span{p.Name, slices.Concat(owners, one)} {
			if cells := l.column(place.loc, textOf(header)); cells != nil {
				return cells
			}
		}
		if len(owners) == 1 && sentence.KindOf(one) == "" {
			all := l.seen().Things(owners.Words(), l.nodeOf(place))
			if loc := l.allOf(place, all, match.Place); loc != nil {
				if values := l.partOfEach(series{loc: loc.shown(), first: &all[0]}, one); values != nil {
					return values
				}
			}
		}
		if loc := l.marked(place, phraseOf(one, "in it")); len(owners) == 0 && loc != nil && sentence.KindOf(one) == "" {
			return loc.shown()
		}
	}
	return nil
}

// marked finds the plain texts that s names by their id, class or look, such as class="price". It returns nil for none.
func (l *look) marked(place thing, s span) locator {
	return l.allOf(place, slices.DeleteFunc(l.seen().All(s, match.Read, l.nodeOf(place)), func(m match.Match) bool {
		return m.Name.CSS == "" && m.Name.Source != "looks" || isCompound(m.Node) || m.Node.Is("field")
	}), match.Read)
}

// partOfEach returns the one value of that name in each of some things, or nil.
func (l *look) partOfEach(things series, name span) locator {
	if cell := word(op.Column, textOf(name).loosely()); l.count(things.loc.inside(cell)) > 0 {
		if n := len(things.loc) - 1; things.loc[n].Is(op.Row) && things.loc[n].Text == nil {
			return things.loc[:n].inside(cell)
		}
		return things.loc.inside(cell)
	}
	if things.first == nil {
		return nil
	}
	if parts := match.Leaders(l.seen().Rank(name, match.Read, things.first.Node)); len(parts) == 1 {
		for _, way := range slices.Concat(l.ways(parts[0], match.Read), l.waysByHandle(parts[0], match.Read, true)) {
			if values := things.loc.inside(way).shown(); l.count(values) == l.count(things.loc) {
				return values
			}
		}
	}
	if match.Synonymous(name.Text().String(), "name") && !isCompound(things.first.Node) {
		return things.loc
	}
	return nil
}

// checkList reads `the Name column is "Cy", "Ada", "Bob"`.
func (l *look) checkList(r reading) (answer, error) {
	r.Has("part") // marks "contains" as read: each item is matched as whole words anyway
	wordings, some := r.Several(), r.Has("loose")
	if r.Negated() {
		return answer{}, errors.New("a list can differ in many ways; say what it is, and not what it is not")
	}
	s, err := l.seriesOf(r.Target())
	if errors.Is(err, errNothing) && some {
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
	return l.writeChecks(l.wholeOrFirstLine(sees(s.loc, "toRead", list(items...))))
}

// checkOrder reads `"Teapot" comes before "Kettle"`.
func (l *look) checkOrder(r reading) (answer, error) {
	pair := []span{r.Slot("first"), r.Slot("second")}
	if hasLetters(pair[0].Text().String()) && !hasLetters(pair[1].Text().String()) { // "Total is above 30"
		return answer{}, nothingFits("%s is no text that comes before or after another", pair[1])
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
	return l.inOrderAmong(scope.loc, wordings, upright)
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
			return answer{}, nothingFits("the page does not show %s", wording)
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
	if r.Has("name") { // `every row has the status "Paid"`
		r.Has("part")
		values := l.partOfEach(s, r.Slot("name"))
		if values == nil {
			return answer{}, nothingFits("%s do not each have one %s", words, r.Slot("name"))
		}
		return l.writeChecks(reads(values, textOf(r.Value())).with("every", flag(true)))
	}
	var c check
	switch whole := r.Has("whole"); {
	case r.Has("state"):
		name := sentence.StateOf(r.Slot("state"))
		css := states[name].css
		if name == "selected" {
			all := s.loc.shown()
			return l.writeChecks(isShown(all), hasCount(all.and(signOf(name)), argument{float64(l.count(all)), "await " + all.String() + ".count()"}))
		} else if css == "" {
			return answer{}, nothingFits("it cannot tell that state of each of %s", words)
		}
		return l.writeChecks(isShown(s.loc), isAbsent(s.loc.orHidden().and(selector(":not("+css+")"))))
	case !r.Has("things") && !s.values && r.Wording().Parts() != nil: // "the list shows only Tea and Milk"
		return l.only(s, r.Wording())
	case !l.isWording(r.Wording()) || !r.Has("things") && !s.values:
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
			if err := l.drawsAll(l.seen().Root(), wording); err != nil {
				return answer{}, err
			}
			c = l.lacks(thing{loc: cells}, textOf(wording), r.Has("part"))
		}
		if l.mayBeDescription(wording, c, not) {
			return answer{}, needsQuotes(wording)
		}
		checks = append(checks, c)
	}
	return l.writeChecks(checks...)
}

// checkOnly reads `"Tea" is the only result` and "only Tea and Milk are listed".
func (l *look) checkOnly(r reading) (answer, error) {
	wording := slices.Concat(r.Slot("text"), r.Slot("several"))
	words := r.Target()
	switch {
	case r.Negated():
		return answer{}, errors.New(`"not the only" has two meanings; say what else is there`)
	case r.Has("things"):
		words = sentence.Scoped(r.Slot("things"), words)
	case words == nil:
		words = phraseOf("the results")
	}
	s, err := l.seriesOf(words)
	if err != nil {
		return answer{}, err
	}
	return l.only(s, wording)
}

// only checks that there are just as many things as wordings, and that each wording is in one.
func (l *look) only(s series, wording span) (answer, error) {
	wordings := wording.Parts()
	if wordings == nil {
		wordings = []span{wording}
	}
	checks := []check{hasCount(s.loc.shown(), number(len(wordings)))}
	for _, each := range wordings {
		if !l.isWording(each) {
			return answer{}, needsQuotes(each)
		}
		checks = append(checks, showing(s.loc, textOf(each), false))
	}
	return l.writeChecks(checks...)
}

// checkPosition reads "Tea is the first row" and "Tea is at the top of the list".
func (l *look) checkPosition(r reading) (answer, error) {
	target := r.Target()
	if edge := r.Slot("edge").Words(); edge != "" {
		if target == nil {
			target = phraseOf("the results")
		}
		target = sentence.Scoped(phraseOf("the", edge[strings.LastIndex(edge, " ")+1:], "entry"), target)
	}
	if best := l.peek(target, match.Place); len(best) == 0 || best[0].Run == nil || !l.isWording(r.Wording()) {
		return answer{}, nothingFits("%s is no row or item that has a position", target)
	}
	item, err := l.find(target, match.Place)
	if err != nil {
		return answer{}, err
	}
	return l.isCalled(item, r.Wording(), r.Negated())
}
