package sentence

import "slices"

// oneForEach reads a sentence about several things of one kind as a clause for each, or returns nil:
// "tick the checkboxes of the Stapler and Rake rows", "the table has the columns Title and Price".
func oneForEach(s Span, assertion bool) (clauses [][]Reading) {
	isPlural := func(t Token) bool { return !t.Capitalised() && Stem(t.Word) != t.Word && kinds[Stem(t.Word)] != "" }
	and := slices.IndexFunc(s, func(t Token) bool { return t.is("and") })
	if and < 1 || and > len(s)-2 {
		return nil
	}
	first, last := and-1, and+1
	for first > 1 && s[first-1].is(",") {
		first -= 2
	}
	follows, precedes := first > 0 && isPlural(s[first-1]), last+1 < len(s) && isPlural(s[last+1])
	if follows == precedes || follows && last+1 < len(s) && !s[last+1].is(placeWords+" is are") || precedes && first > 0 && !s[first-1].is(articles+" "+placeWords+" "+verbs+" has shows") {
		return nil
	}
	for i := first; i <= last; i += 2 {
		name := Token{Text: s[i].Text, Quoted: true}
		one := slices.Concat(s[:first], Span{name}, s[last+1:])
		for j, t := range one {
			if isPlural(t) && (j == first-1 || j == first+1 || t.is("checkboxes")) {
				one[j] = Words(Stem(t.Word))[0]
			}
		}
		readings := readingsOf(one, assertion)
		if len(readings) == 0 || len(readings) > maxReadings {
			return nil
		}
		clauses = append(clauses, readings)
	}
	return clauses
}
