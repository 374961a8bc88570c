package builtin

// This file sorts a table or a list, and checks that one is sorted.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// sortBy chooses the option of that name, or else clicks the column's header.
func (l *look) sortBy(r reading) (answer, error) {
	name, order := r.Slot("name"), r.Order()
	direction := order.Direction
	if lists := l.listsOffering(name); direction == "" && len(lists) == 1 {
		if r.Target() != nil {
			if _, err := l.seriesOf(r.Target()); err != nil {
				return answer{}, err
			}
		}
		return l.chooseOne(r.About(name))
	}
	values, err := l.sortKey(r.Target(), name, order)
	if err != nil {
		if direction != "" || r.Target() != nil {
			return answer{}, err
		}
		return l.selectFrom(r.With("target", sentence.Words("sort")).With("values", name))
	}
	h, err := l.find(sentence.Scoped(slices.Concat(name, sentence.Words("column")), l.tableNamed(r.Target())), match.Click)
	if err != nil {
		return answer{}, err
	}
	if inner := h.loc.find("button, a[href]").hasText(textOf(name).asWords()); l.count(inner) == 1 {
		h.loc = inner
	}
	ways, err := l.sortedChecks(values, order)
	if err != nil || len(ways) > 1 {
		if direction != "" {
			return answer{}, errors.Join(err, errors.New("the direction cannot be checked; leave it out"))
		}
		return answer{code: act(h.loc, "click")}, nil
	}
	args := ways[0].arguments()
	if direction != "" {
		args = slices.Insert(args, 0, op.Quote(direction))
	}
	return answer{code: use("sort", h.loc, append([]string{values.String()}, args...)...)}, nil
}

// tableNamed returns the words for the table that s names, and nil for words such as "the products".
func (l *look) tableNamed(s span) span {
	for _, name := range []span{slices.Concat(s, sentence.Words("table")), s} {
		if s != nil && l.has(name, match.Place) {
			return name
		}
	}
	return nil
}

// checkSorted reads "the table is sorted by Age". If the sentence gives no direction, the code checks the current one.
func (l *look) checkSorted(r reading) (answer, error) {
	order := r.Order()
	if r.Target() == nil {
		return answer{}, nothingFits("the sentence does not say what is sorted")
	}
	values, err := l.sortKey(r.Target(), r.Slot("name"), order)
	if err != nil {
		return answer{}, err
	}
	ways, err := l.sortedChecks(values, order)
	if err != nil {
		return answer{}, err
	}
	for i, c := range ways {
		in := func(direction string) check {
			c.args = []argument{plain(direction).argument()}
			return c
		}
		switch {
		case order.Direction != "":
			ways[i] = in(order.Direction).negated(r.Negated())
		case r.Negated():
			ways[i] = c.negated(true)
		default:
			ways[i] = l.firstHolding(in("ascending"), in("descending"))
		}
	}
	if l.holds(ways[0]) != l.holds(ways[len(ways)-1]) {
		return answer{}, fmt.Errorf("%w the dates, whose day may come first or second", errSeveral)
	}
	return l.writeChecks(ways[0])
}

// sortKey returns the values by which a series is said to be sorted.
func (l *look) sortKey(target, by span, order sentence.Order) (locator, error) {
	if target == nil { // "sort by Age"
		if cells := l.column(nil, textOf(by)); cells != nil {
			return cells, l.inOneTable(cells, by)
		}
		return nil, nothingFits("no table has a column %s", by)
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
	if values := l.partOfEach(s, by.WithoutArticle()); values != nil {
		return values, nil
	}
	return nil, fmt.Errorf("%s do not each have one %s", target, by)
}

// sortedChecks returns the check that values are sorted as dates, numbers or text. An ambiguous date such as 3/4/2027 gives two.
func (l *look) sortedChecks(values locator, order sentence.Order) ([]check, error) {
	natural := sees(values, "toBeSorted")
	as := func(kind string) check { return natural.with("as", plain(kind).argument()) }
	texts := slices.DeleteFunc(l.texts(values, "inspectReadings"), func(s string) bool { return strings.Trim(s, " \t\n–—-") == "" })
	switch counted := everyOne(texts, func(s string) bool { return strings.ContainsAny(s[:min(len(s), 2)], digits) }); {
	case len(texts) == 0:
		return nil, nothingFits("there are no values to sort")
	case order.Alphabetical:
		return []check{as("text")}, nil
	case len(l.inDateOrders(as("date"))) > 0:
		return l.inDateOrders(as("date")), nil
	case l.canJudge(as("number")):
		return []check{as("number")}, nil
	case counted || order.Measured:
		return nil, fmt.Errorf("values such as %.30q and %.30q cannot be compared as numbers or as dates", texts[0], texts[len(texts)-1])
	}
	return []check{natural}, nil
}
