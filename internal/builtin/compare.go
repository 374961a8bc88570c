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

// comparisons are the matchers for a number and its limit.
var comparisons = map[sentence.Bound]string{
	"":                "toBe",
	sentence.AtLeast:  "toBeGreaterThanOrEqual",
	sentence.AtMost:   "toBeLessThanOrEqual",
	sentence.LessThan: "toBeLessThan",
	sentence.MoreThan: "toBeGreaterThan",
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
		return answer{}, nothingFits("what is compared")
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
		}
		c = append(c, polled("value", not, comparisons[b.is], limit)...)
	}
	return l.codeAnswer(c), nil
}
