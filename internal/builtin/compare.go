package builtin

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

var (
	// amountShape is one number, with what stands before and after it.
	amountShape = regexp.MustCompile(`^([^\d\-−]*?)[-−]?(\D?)\d(?:[\d.,]|[\s\x{a0}\x{202f}]\d{3})*(\D*)$`)
	clearDate   = regexp.MustCompile(`(?i)\b\d{4}[-/.]\d\d?[-/.]\d\d?|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d\d?\w*,? \d{4}|\b\d\d?\w*[ -](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,?[ -]\d{4}`)
	// numericDate may have its day first, or its month.
	numericDate = regexp.MustCompile(`\b(\d\d?)([/.-])(\d\d?)[/.-]\d{4}\b`)
)

func hasLetters(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func everyOne(texts []string, test func(string) bool) bool {
	return !slices.ContainsFunc(texts, func(s string) bool { return !test(s) })
}

// scalesOf returns the ways to turn each of the texts into a number, as formats for
// the expression that gives a text. There are two for dates such as 3/4/2027, and none for words.
func scalesOf(texts []string) []string {
	const monthFirst, dayFirst = "dateIn(%s)", "dateIn(%s, true)"
	fits := func(group int) bool {
		return everyOne(texts, func(s string) bool {
			month, _ := strconv.Atoi(numericDate.FindStringSubmatch(s)[group])
			return month <= 12
		})
	}
	switch {
	case everyOne(texts, clearDate.MatchString):
		return []string{monthFirst}
	case everyOne(texts, numericDate.MatchString):
		if !fits(1) || strings.Contains(numericDate.FindString(texts[0]), ".") {
			return []string{dayFirst}
		} else if !fits(3) {
			return []string{monthFirst}
		}
		return []string{monthFirst, dayFirst}
	case everyOne(texts, func(s string) bool { return amountShape.MatchString(s) && unitOf(s) == unitOf(texts[0]) }):
		return []string{"numberIn(%s)"}
	}
	return nil
}

func unitOf(amount string) string {
	m := amountShape.FindStringSubmatch(amount)
	if m == nil {
		return ""
	}
	return strings.Join(strings.Fields(m[1]+m[2]+"|"+strings.TrimSuffix(m[3], "s")), "")
}

// sortKey returns the values by which a series is said to be sorted.
func (l *look) sortKey(target, by span, way string) (locator, error) {
	if target == nil { // "sort by Age"
		if cells := l.column(nil, textOf(by)); cells != nil {
			return cells, l.inOneTable(cells, by)
		}
		return nil, fmt.Errorf("%w: %s", errNothing, by)
	}
	s, err := l.seriesOf(target)
	switch {
	case err != nil:
		return nil, err
	case by == nil && s.values:
		return s.loc, nil
	case by != nil:
	case strings.Contains(way, "cheapest") || strings.Contains(way, "expensive"):
		by = sentence.Words("price")
	default:
		by = sentence.Words("name")
	}
	if values := l.partOfEach(s.loc, textOf(by.WithoutArticle())); values != nil {
		return values, nil
	}
	return nil, fmt.Errorf("%s do not each have one %s", target, by)
}

// orders returns the code that declares the values, and each expression that may give the orders that they are in.
func (l *look) orders(values locator, way string) (declared code, ways []string, err error) {
	texts := slices.DeleteFunc(l.texts(values, "allInnerTexts"), func(s string) bool { return strings.Trim(s, " \t\n–—-") == "" })
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	if len(texts) == 0 {
		return nil, nil, fmt.Errorf("%w: the values to sort", errNothing)
	}
	alphabetical := strings.Contains(way, "alpha") || strings.Contains(way, "z")
	var compares []string
	for _, scale := range scalesOf(texts) {
		compares = append(compares, fmt.Sprintf(scale+" - "+scale, "a", "b"))
	}
	switch counted := everyOne(texts, func(s string) bool { return strings.ContainsAny(s[:min(len(s), 2)], "0123456789") }); {
	case alphabetical:
		compares = []string{"a.localeCompare(b)"}
	case compares == nil && (counted || strings.Contains(way, "est") || strings.Contains(way, "chrono")):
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
	return chain("const values = ", values), ways, nil
}

// directionOf returns "ascending", "descending" or "", and the words that say so.
func directionOf(r reading) (direction, words string) {
	if r.Has("rising") {
		return "ascending", r.Slot("rising").Words()
	} else if r.Has("falling") {
		return "descending", r.Slot("falling").Words()
	}
	return "", ""
}

// checkSorted reads "the table is sorted by Age". With no direction, either will do, and the code keeps today's.
func (l *look) checkSorted(r reading) (answer, error) {
	direction, way := directionOf(r)
	if r.Target() == nil {
		return answer{}, fmt.Errorf("%w: what is sorted", errNothing)
	}
	values, err := l.sortKey(r.Target(), r.Slot("name"), way)
	if err != nil {
		return answer{}, err
	}
	declared, ways, err := l.orders(values, way)
	if err != nil {
		return answer{}, err
	}
	var answers []answer
	for _, orders := range ways {
		is := func(direction string) code {
			return append(slices.Clone(declared), orders, "await expect.poll(orders).toContain('"+direction+"');")
		}
		directions := []string{direction}
		if direction == "" {
			directions = []string{"ascending", "descending"}
		}
		c := is(directions[max(0, slices.IndexFunc(directions, func(d string) bool { return l.passes(is(d)) }))])
		if r.Negated() {
			c = append(slices.Clone(declared), orders, "await expect(values.first()).toBeVisible();")
			for _, d := range directions {
				c = append(c, "await expect.poll(orders).not.toContain('"+d+"');")
			}
		}
		answers = append(answers, l.scripted(c))
	}
	if answers[0].provisional != answers[len(answers)-1].provisional {
		return answer{}, fmt.Errorf("%w the dates, whose day may come first or second", errSeveral)
	}
	return answers[0], nil
}

// relationOf returns the matcher for words such as "at least".
func relationOf(words string) string {
	switch words {
	case "at least", "no less than":
		return "toBeGreaterThanOrEqual"
	case "at most", "no more than":
		return "toBeLessThanOrEqual"
	case "less than", "fewer than", "lower than", "smaller than", "under", "below", "before", "earlier than":
		return "toBeLessThan"
	}
	return "toBeGreaterThan"
}

// priceOf returns the words for what the thing costs, if the sentence speaks of that.
func priceOf(r reading) span {
	if r.Has("cost") && r.Target() != nil {
		return slices.Concat(sentence.Words("the price of"), r.Target().WithoutArticle())
	}
	return r.Target()
}

// checkComparison reads "Total is more than $20" and "Due is before 2027-01-01".
func (l *look) checkComparison(r reading) (answer, error) {
	if !r.Has("upper") {
		return l.compared(priceOf(r), r.Negated(), bound{relationOf(r.Slot("bound").Words()), textOf(r.Slot("limit"))})
	}
	if r.Negated() {
		return answer{}, fmt.Errorf(`%w "not between"; say "less than" or "more than"`, errSeveral)
	}
	return l.compared(priceOf(r), false, bound{relationOf("at least"), textOf(r.Slot("limit"))}, bound{relationOf("at most"), textOf(r.Slot("upper"))})
}

type bound struct {
	matcher string
	limit   text
}

var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)

func (l *look) compared(target span, not bool, bounds ...bound) (answer, error) {
	if target == nil {
		return answer{}, fmt.Errorf("%w: what is compared", errNothing)
	}
	h, err := l.value(target)
	if err != nil {
		return answer{}, err
	}
	c, read := l.valueCode(h)
	today, _ := l.run(append(slices.Clone(c), "return "+read+";")).Value.(string)
	scales := scalesOf([]string{today})
	if len(scales) != 1 {
		return answer{}, fmt.Errorf("%s is %.40q, which is not clearly one number or one date", target, today)
	}
	c = append(c, "const value = async () => "+fmt.Sprintf(scales[0], read)+";")
	for _, b := range bounds {
		own, unit := scalesOf([]string{b.limit.String()}), unitOf(b.limit.String())
		if len(own) != 1 || own[0][0] != scales[0][0] || strings.Trim(unit, "|") != "" && !strings.EqualFold(unit, unitOf(today)) {
			return answer{}, fmt.Errorf("%s is %.40q, which cannot be compared with %.40q", target, today, b.limit.String())
		}
		limit := fmt.Sprintf(own[0], b.limit.js())
		if plainNumber.MatchString(b.limit.String()) && !b.limit.has(renderer.Param) {
			limit = b.limit.String()
		}
		if not { // what is no number is neither more nor less
			c = append(c, "await expect.poll(value).not.toBeNaN();")
			b.matcher = "not." + b.matcher
		}
		c = append(c, invocation("await expect.poll(value)."+b.matcher, limit)...)
	}
	return l.scripted(c), nil
}
