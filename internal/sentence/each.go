package sentence

import "slices"

// finiteVerbs end the subject of a check.
const finiteVerbs = "is are has have shows show says reads contains lists appear appears should isn't aren't does doesn't"

// oneForEach reads a sentence about several things as a clause for each, or returns nil: "tick the checkboxes
// of the Stapler and Rake rows", "the table has the columns Title and Price", "neither Tea nor Jam is listed".
func oneForEach(s Span, assertion bool) (clauses [][]Reading) {
	isPlural := func(t Token) bool { return t.isNoun() && Stem(t.Word) != t.Word && !t.is(finiteVerbs) }
	isPluralKind := func(t Token) bool { return isPlural(t) && kinds[Stem(t.Word)] != "" }
	isEdge := func(t Token) bool {
		return !t.Capitalised() && t.is(articles+" "+placeWords+" "+finiteVerbs+" "+verbs+" neither both")
	}
	and := slices.IndexFunc(s, func(t Token) bool { return t.is("and nor") })
	if and < 1 || and > len(s)-2 {
		return nil
	}
	from, to := and-1, and+2
	for from > 0 && !isEdge(s[from-1]) && (!isPlural(s[from-1]) || s[from].is(", and") || from == 1) {
		from--
	}
	for to < len(s) && !isEdge(s[to]) && !isPluralKind(s[to]) {
		to++
	}
	before, after := slices.Clone(s[:from]), slices.Clone(s[to:])
	follows, precedes := from > 0 && isPluralKind(s[from-1]), to < len(s) && isPluralKind(s[to])
	if before.endsWith("neither both") {
		before = before[:from-1]
	}
	isSubject := assertion && len(before.Words()) <= len("the") && (after.opensWith("are have show appear aren't should") || s[and].is("nor"))
	switch {
	case s[and].is("nor") != (s.has("neither") && isSubject && after.opensWith("is are")):
		return nil
	case s[and].is("nor"):
		after = slices.Insert(after, 1, Words("not")...)
	case follows && len(after) > 0 && !after.opensWith(placeWords+" is are"), follows == precedes && !isSubject:
		return nil
	}
	for _, name := range s[from:to].split(", and nor") {
		if len(name) == 0 { // ", and"
			continue
		}
		if (follows || precedes) && name.Single() {
			name = Span{{Text: name.Text(), Quoted: true}}
		}
		one := slices.Concat(before, name, after)
		for j, t := range one {
			if isPluralKind(t) && (j == len(before)-1 || j == len(before)+len(name) || t.is("checkboxes")) {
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
