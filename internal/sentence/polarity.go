package sentence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Polarity is what a sentence plainly asks of a value.
type Polarity int

// The polarities.
const (
	// Unsure means that the wording leaves it open. Most sentences in other languages get this.
	Unsure Polarity = iota
	// Affirmed: the value is to be there.
	Affirmed
	// Denied: the value follows a negated verb, as in `is not "Paid"`.
	Denied
	// Forbidden: the sentence says only that the value is not shown, as in `the page does not show "Paid"`.
	Forbidden
)

// Relation says whether a number is an upper or a lower limit.
type Relation int

// The relations. Whether the limit itself is allowed is not told.
const (
	NoLimit Relation = iota
	Below
	Above
)

var (
	orWord = regexp.MustCompile(`(^|[^\pL])(or|otherwise|else|oder|ou|o|u|oppure|eller|lub|albo|nebo|tai|veya|или|либо|або|чи)([^\pL]|$)|または|或|또는|^\s*[/|]\s*$`)
	// negation finds the English words that may negate a check.
	negation = regexp.MustCompile(`n['’]t\b|\b(no|not|non|none|nor|neither|never|nothing|nowhere|without|cannot|absent|missing|gone|hidden|removed|deleted|longer|only|except|unless|but|instead|rather|zero|stops?|stopped|if|when)\b`)
	// affirmation finds the verbs that, just before a value, ask for its presence.
	affirmation = regexp.MustCompile(`\b(shows?|displays?|contains?|says?|reads?|includes?|lists?|see|sees|is|are|has|have|equals?|costs?)( the| a| an)?( (text|value|message|words?))?[\s\p{Sc}#]*$`)
	// harmless matches what may follow a value without negating it: nothing, or a place.
	harmless = regexp.MustCompile(`^[\s.!%\p{Sc}]*((in|on|at|inside|under|next to) .*)?$`)
	denial   = regexp.MustCompile(`(n['’]t|\bnot|\bno longer) \w+( the)?( (text|message))?\s*$`)
	unseen   = regexp.MustCompile(`(n['’]t|\bnot|\bno longer) (shows?|displays?|contains?|says?|includes?|lists?|sees?)( the)?( (text|message))?\s*$`)
	duration = regexp.MustCompile(`^\s*(ms|s|secs?|(milli)?seconds?|minutes?)\b`)
	anyOf    = regexp.MustCompile(`\b(one|any|either) of\b`)
	sight    = regexp.MustCompile(`\b(shows?|shown|displays?|displayed|visible|appears?|see|sees)\b`)
	partOf   = regexp.MustCompile(`\b(contains?|containing|includes?|including|mentions?|starts?|begins?|ends?|match(es)?|part)\b`)
	limit    = regexp.MustCompile(`\b(?:is|are|has|have|costs?|shows?) (?:(below|under|less than|fewer than|at most)|above|over|more than|greater than|at least) [\p{Sc}]?$`)

	joiners = strings.NewReplacer(" and ", " ", " or ", " ", ",", "")
)

// interpret reads the English around the values: around[i] comes before value i, and around[i+1] after it.
func (s *Sentence) interpret(around []string) {
	s.Negative, s.Sight, s.Partial = negation.MatchString(s.Prose), sight.MatchString(s.Prose), partOf.MatchString(s.Prose)
	negations := len(negation.FindAllString(strings.Replace(s.Prose, "no longer", "not", 1), 2))
	zeros := len(slices.DeleteFunc(slices.Clone(s.Values), func(v Value) bool { return v.Text != "0" }))
	offers := anyOf.MatchString(s.Prose)
	for i := range s.Values {
		v, before, after := &s.Values[i], around[i], around[i+1]
		if i+1 < len(s.Values) {
			after = joiners.Replace(after)
		}
		v.Duration = v.Bare && duration.MatchString(after)
		otherZero := zeros > 1 || zeros == 1 && v.Text != "0"
		switch {
		case affirmation.MatchString(before) && !otherZero && !s.Negative && (v.Bare || harmless.MatchString(after)):
			v.Polarity = Affirmed
		case len(s.Values) == 1 && unseen.MatchString(before) && harmless.MatchString(after) && negations == 1:
			v.Polarity = Forbidden
		case denial.MatchString(before):
			v.Polarity = Denied
		}
		v.Counts = v.Bare && !v.Duration && !numberGoesOn.MatchString(around[i+1]) && !numberGoneOn.MatchString(before)
		v.Exact = v.Polarity == Affirmed && isAmount(v.Text) && !v.Duration && !hedge.MatchString(s.Prose) && !numberGoesOn.MatchString(around[i+1])
		if m := limit.FindStringSubmatch(before); m != nil && isAmount(v.Text) && len(s.Values) == 1 && !s.Negative {
			if v.Relation = Above; m[1] != "" {
				v.Relation = Below
			}
		}
		if v.choice = i; i > 0 && joinedByOr(around[i:len(s.Values)], offers) {
			v.choice = s.Values[i-1].choice
		}
	}
	s.interpretOtherLanguages(around)
}

func isAmount(text string) bool {
	return len(number.FindAllString(text, 2)) == 1 && !strings.ContainsFunc(text, unicode.IsLetter)
}

// joinedByOr reports whether the first of the texts between values means "or". A comma does if the list ends with "or", or if the
// sentence has "one of" (offers).
func joinedByOr(joints []string, offers bool) bool {
	for _, joint := range joints {
		if strings.TrimSpace(joint) != "," {
			return orWord.MatchString(joint) && !strings.Contains(joint, " and ")
		}
		if offers {
			return true
		}
	}
	return false
}
