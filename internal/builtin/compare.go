package builtin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

func hasLetters(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func everyOne(texts []string, test func(string) bool) bool {
	return !slices.ContainsFunc(texts, func(s string) bool { return !test(s) })
}

// inDateOrders returns the variants of c that can read the page's dates: day first, month first, or plain c if that is enough.
func (l *look) inDateOrders(c check) []check {
	ways := slices.DeleteFunc([]check{c.with("dayFirst", flag(false)), c.with("dayFirst", flag(true))}, func(way check) bool { return !l.canJudge(way) })
	if len(ways) == 2 && l.canJudge(c) {
		return []check{c}
	}
	return ways
}

// comparisons are the matchers for a number and its limit.
var comparisons = map[sentence.Bound]string{
	"":                "toBe",
	sentence.AtLeast:  "toBeGreaterThanOrEqual",
	sentence.AtMost:   "toBeLessThanOrEqual",
	sentence.LessThan: "toBeLessThan",
	sentence.MoreThan: "toBeGreaterThan",
}

// limitNames are the option names that step code has for those bounds.
var limitNames = map[sentence.Bound]string{
	"": "exactly", sentence.AtLeast: "atLeast", sentence.AtMost: "atMost", sentence.LessThan: "lessThan", sentence.MoreThan: "moreThan",
}

// priceOf returns "the price of X" for a sentence such as "X costs $5", and otherwise the target itself.
func priceOf(r reading) span {
	if r.Has("cost") && r.Target() != nil {
		return slices.Concat(sentence.Words("the price of"), r.Target().WithoutArticle())
	}
	return r.Target()
}

// checkComparison reads "Total is more than $20" and "Due is before 2027-01-01".
func (l *look) checkComparison(r reading) (answer, error) {
	if !r.Has("upper") {
		return l.compared(priceOf(r), r.Negated(), bound{r.Bound(), textOf(r.Slot("limit"))})
	}
	if r.Negated() {
		return answer{}, fmt.Errorf(`%w "not between"; say "less than" or "more than"`, errSeveral)
	}
	return l.compared(priceOf(r), false, bound{sentence.AtLeast, textOf(r.Slot("limit"))}, bound{sentence.AtMost, textOf(r.Slot("upper"))})
}

type bound struct {
	is    sentence.Bound
	limit text
}

var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)

func (l *look) compared(target span, not bool, bounds ...bound) (answer, error) {
	if target == nil {
		return answer{}, nothingFits("the sentence does not say what is compared")
	}
	h, err := l.value(target)
	if err != nil {
		return answer{}, err
	}
	return l.measured(sees(h.loc, "toMeasure").negated(not), target, bounds)
}

// checkSum reads "the Amount column adds up to $30", and "Total is the sum of the Amount column".
func (l *look) checkSum(r reading) (answer, error) {
	column := r.Slot("other")
	if l.columnNamed(column) == nil && l.columnNamed(phraseOf(column, "column")) != nil {
		column = phraseOf(column, "column")
	}
	s, err := l.seriesOf(column)
	if err != nil || !s.values {
		return answer{}, cmp.Or(err, nothingFits("%s is no column of numbers", column))
	}
	c := sees(s.loc, "toMeasure").with("sum", flag(true)).negated(r.Negated())
	if r.Has("limit") {
		return l.measured(c, column, []bound{{r.Bound(), textOf(r.Slot("limit"))}})
	}
	total, err := l.value(r.Target())
	if err != nil {
		return answer{}, err
	}
	c = c.with("exactly", argument{js: "total"})
	return l.codeAnswer(append(code{"const total = await ui.read(" + total.loc.orHidden().String() + ");"}, expectation(c.loc.String(), c.not, c.matcher, c.arguments()...)...), c.not), nil
}

// measured adds the bounds to a toMeasure check, and writes it.
func (l *look) measured(c check, target span, bounds []bound) (answer, error) {
	bare := false
	for _, b := range bounds {
		limit := b.limit.argument()
		if n, err := strconv.ParseFloat(b.limit.String(), 64); err == nil && plainNumber.MatchString(b.limit.String()) {
			if bare = true; !b.limit.has(renderer.Param) {
				limit = argument{n, b.limit.String()}
			}
		}
		c = c.with(limitNames[b.is], limit)
	}
	if unit := inspect[string](l, c.loc.shown().nth(0), "inspectUnit"); bare && unit != "" {
		c = c.with("unit", plain(unit).argument())
	}
	ways := l.inDateOrders(c)
	if len(ways) != 1 {
		return answer{}, fmt.Errorf("%s is %.40q, which is not clearly one number or one date that can be compared with %.40q",
			target, strings.Join(l.texts(c.loc, "inspectReadings"), " "), bounds[0].limit.String())
	}
	return l.writeChecks(ways[0])
}
