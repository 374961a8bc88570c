package builtin

// This file sorts a table or a list, and checks that one is sorted.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

// sortBy chooses the option of that name, or else clicks the column's header.
func (l *look) sortBy(r reading) (answer, error) {
	name, order := r.Slot("name"), r.Order()
	direction := order.Direction
	if lists := listsOffering(name); direction == "" && l.count(lists) == 1 {
		if r.Target() != nil {
			if _, err := l.seriesOf(r.Target()); err != nil {
				return answer{}, err
			}
		}
		return l.selectOptions(l.chosenFor(lists), []span{name})
	}
	values, err := l.sortKey(r.Target(), name, order)
	if err != nil {
		if direction != "" || r.Target() != nil || l.tolerance < partial {
			return answer{}, err
		}
		return l.selectFrom(r.With("target", sentence.Words("sort")).With("values", name))
	}
	h, err := l.find(sentence.Scoped(slices.Concat(name, sentence.Words("column")), l.tableNamed(r.Target())), clickable)
	if err != nil {
		return answer{}, err
	}
	if inner := h.loc.find("button, a[href]").hasText(textOf(name).asWords()); l.count(inner) == 1 {
		h.loc = inner
	}
	declared, ways, err := l.orders(values, order)
	if err != nil || len(ways) > 1 {
		if direction != "" {
			return answer{}, errors.Join(err, errors.New("the direction cannot be checked; leave it out"))
		}
		return answer{code: act(h.loc, "click")}, nil
	}
	c := slices.Concat(declare("header", h.loc), declared, code{ways[0], "await header.click();"})
	if direction == "" {
		return answer{code: append(c, "await expect.poll(async () => (await orders())[0]).toMatch(/^(a|de)scending$/);")}, nil
	}
	return answer{code: append(c,
		"// A header goes round its orders, and may have one more for none.",
		"for (let i = 0; i < 2 && !(await orders()).includes('"+direction+"'); i++) {",
		"  await header.click();",
		"}",
		"await expect.poll(orders).toContain('"+direction+"');")}, nil
}

// tableNamed returns the words for the table that s names, and nil for words such as "the products".
func (l *look) tableNamed(s span) span {
	for _, name := range []span{slices.Concat(s, sentence.Words("table")), s} {
		if s != nil && len(l.hits(name, container)) > 0 {
			return name
		}
	}
	return nil
}

// checkSorted reads "the table is sorted by Age". With no direction, either will do, and the code keeps today's.
func (l *look) checkSorted(r reading) (answer, error) {
	order := r.Order()
	if r.Target() == nil {
		return answer{}, nothingFits("what is sorted")
	}
	values, err := l.sortKey(r.Target(), r.Slot("name"), order)
	if err != nil {
		return answer{}, err
	}
	declared, ways, err := l.orders(values, order)
	if err != nil {
		return answer{}, err
	}
	directions := []string{order.Direction}
	if order.Direction == "" {
		directions = []string{"ascending", "descending"}
	}
	var answers []answer
	for _, orders := range ways {
		is := func(direction string) code {
			return append(slices.Clone(declared), orders, "await expect.poll(orders).toContain('"+direction+"');")
		}
		c := is(directions[max(0, slices.IndexFunc(directions, func(d string) bool { return l.passes(is(d)) }))])
		if r.Negated() {
			c = append(slices.Clone(declared), orders, "await expect(values.first()).toBeVisible();")
			for _, d := range directions {
				c = append(c, "await expect.poll(orders).not.toContain('"+d+"');")
			}
		}
		answers = append(answers, l.codeAnswer(c))
	}
	if answers[0].provisional != answers[len(answers)-1].provisional {
		return answer{}, fmt.Errorf("%w the dates, whose day may come first or second", errSeveral)
	}
	return answers[0], nil
}

// sortKey returns the values by which a series is said to be sorted.
func (l *look) sortKey(target, by span, order sentence.Order) (locator, error) {
	if target == nil { // "sort by Age"
		if cells := l.column(nil, textOf(by)); cells != nil {
			return cells, l.inOneTable(cells, by)
		}
		return nil, nothingFits(by)
	}
	s, err := l.seriesOf(target)
	switch {
	case err != nil:
		return nil, err
	case by == nil && s.values:
		return s.loc, nil
	case by == nil:
		by = order.Key
	}
	if values := l.partOfEach(s.loc, textOf(by.WithoutArticle())); values != nil {
		return values, nil
	}
	return nil, fmt.Errorf("%s do not each have one %s", target, by)
}

// orders returns the code that declares the values, and each expression that may give the orders that they are in.
func (l *look) orders(values locator, order sentence.Order) (declared code, ways []string, err error) {
	texts := slices.DeleteFunc(l.texts(values, "allInnerTexts"), func(s string) bool { return strings.Trim(s, " \t\n–—-") == "" })
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	if len(texts) == 0 {
		return nil, nil, nothingFits("the values to sort")
	}
	var compares []string
	for _, scale := range scalesOf(texts) {
		compares = append(compares, fmt.Sprintf(scale+" - "+scale, "a", "b"))
	}
	switch counted := everyOne(texts, func(s string) bool { return strings.ContainsAny(s[:min(len(s), 2)], "0123456789") }); {
	case order.Alphabetical:
		compares = []string{"a.localeCompare(b)"}
	case compares == nil && (counted || order.Measured):
		return nil, nil, fmt.Errorf("values such as %.30q and %.30q cannot be compared as numbers or as dates", texts[0], texts[len(texts)-1])
	case compares == nil:
		compares = []string{"a.localeCompare(b, 'en', { numeric: true })"}
	}
	read := "values.allInnerTexts()"
	if l.is(values, "ancestor-or-self::*["+placedRow+"]") {
		read = "topDown(values)"
	}
	for _, compare := range compares {
		ways = append(ways, "const orders = async () =>\n    ordersOf(await "+read+", (a, b) => "+compare+");")
	}
	return declare("values", values), ways, nil
}
