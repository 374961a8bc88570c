package sentence

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/renderer"
)

// Phrase is one reading of the words that name a thing on the page:
//
//	the [ordinal] [state] [name] [kind] [in scope]
type Phrase struct {
	Ordinal int // from 1; -1 is the last; 0 is none
	State   State
	Name    Span
	Kind    Kind
	// Word is the one word that names the kind, which may be the page's own and no Kind: "product".
	Word string
	// Numbered says that the name is the number by which such a thing is known: "order 101".
	Numbered bool
	// Part says that the name may be only a part of a text: the row containing "tea".
	Part bool
	// Also holds more texts that the thing has: the row with "A" and "B".
	Also []Span
	// Column is where the name stands: the row where Status is "Paid".
	Column   Span
	Scope    Span
	Nearness Nearness
	// Sides say where it lies in its scope, or on the page: "top", "right".
	Sides []string
}

// Nearness is where a thing lies relative to its scope.
type Nearness int

// The ways to be near.
const (
	Inside Nearness = iota
	Beside          // in the same row, card or line: "for Bob"
	Under           // inside, or after it as after a title
	Over            // before it, in the same part of the page
)

const (
	insideWords = "in inside within on from of among at"
	besideWords = "for of beside near by"
	underWords  = "under below beneath underneath"
	placeWords  = insideWords + " " + besideWords + " " + underWords + " above"
)

var ordinals = map[string]int{
	"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10,
	"last": -1, "top": 1, "topmost": 1, "bottom": -1,
}

var numeral = regexp.MustCompile(`^([1-9]\d{0,4})(st|nd|rd|th)$`)

// ordinalOf reads "third" and "23rd". The last is -1, and other words are 0.
func ordinalOf(word string) int {
	if m := numeral.FindStringSubmatch(word); m != nil {
		n, _ := strconv.Atoi(m[1])
		return n
	}
	return ordinals[word]
}

// Ordinal returns the word for the nth, counted from 1.
func Ordinal(n int) string {
	if words := strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth"); n <= len(words) {
		return words[n-1]
	}
	if n%10 < 1 || n%10 > 3 || n%100/10 == 1 {
		return strconv.Itoa(n) + "th"
	}
	return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
}

// IsPage reports whether s names the whole page, as nothing at all does.
func IsPage(s Span) bool {
	return len(s) == 0 || slices.Contains([]string{"page", "screen", "it", "current page", "site", "app"}, s.without("the this").Words())
}

// Phrases returns the readings of s. Those that treat the most words as a plain name come first.
func Phrases(s Span) []Phrase {
	all := heads(s)
	add := func(head, scope Span, relation Nearness) {
		// The scope is only checked for its shape here. It is parsed when it is looked up on the page.
		if len(scope) == 0 || !plausible(scope) {
			return
		}
		for _, p := range heads(head) {
			p.Scope, p.Nearness = scope, relation
			all = append(all, p)
		}
	}
	for i := 1; i < len(s)-1; i++ {
		for relation, words := range []string{Inside: insideWords, Beside: besideWords, Under: underWords, Over: "above"} {
			if s[i].is(words) && !isListOf(s[:i+1]) {
				add(s[:i], s[i+1:], Nearness(relation))
			}
		}
		if s[i].is("next") && s[i+1].is("to") {
			add(s[:i], s[i+2:], Beside)
		}
		if sides, scope := sidesOf(s[i:]); sides != nil && (scope == nil || plausible(scope)) {
			for _, p := range heads(s[:i]) {
				p.Sides, p.Scope = sides, scope
				all = append(all, p)
			}
		}
	}
	// "Teapot's price" is the price of Teapot.
	for i := 1; i < len(s); i++ {
		if owner := owner(s[:i]); owner != nil && KindOf(s[i:]) != "row" {
			add(s[i:], owner, Beside)
			add(s[i:], owner, Inside)
		}
	}
	return all
}

// Compound is a reading of "the issue subject" as the subject that belongs to the issue.
type Compound struct {
	Owner Span
	Head  Phrase
}

// Compounds returns the ways to cut a name that follows "the" into an owner and a head.
func Compounds(s Span) (all []Compound) {
	for i := 2; i < len(s) && i <= 5 && s[0].is("the") && !s[i-1].is(placeWords+" next") && ordinalOf(s[1].Word) == 0; i++ {
		if owner := s[1:i]; owner.Single() && StateOf(owner) == "" && s[i].isNoun() {
			for _, head := range Phrases(slices.Concat(s[:1], s[i:])) {
				if !slices.Contains([]Kind{"icon", "text", "option", "column", "cell"}, head.Kind) && (head.Kind != "" || head.Word == "") {
					all = append(all, Compound{owner, head})
				}
			}
		}
	}
	return all
}

var sideWords = map[string]string{"top": "top", "upper": "top", "bottom": "bottom", "lower": "bottom", "left": "left", "start": "left", "right": "right", "end": "right"}

// sidesOf reads "in the top right corner" and "at the end of the Blog row".
func sidesOf(s Span) (sides []string, scope Span) {
	if len(s) < 3 || !s[0].is("at in on") || !s[1].is("the") {
		return nil, nil
	}
	for s = s[2:].without("far very"); len(s) > 0 && !s[0].Capitalised(); s = s[1:] {
		first, second, _ := strings.Cut(s[0].Word, "-")
		if sideWords[first] == "" {
			break
		}
		sides = append(sides, sideWords[first], sideWords[second])
	}
	if sides == nil && s.opensWith("corner") { // any will do
		sides = []string{""}
	}
	switch s = s.without("corner side edge"); {
	case len(s) == 0:
		return sides, nil
	case len(s) > 1 && s[0].is("of"):
		return sides, s[1:]
	}
	return nil, nil
}

// isListOf reports whether s is "the list of", after which comes what the list is called, and not where it is.
func isListOf(s Span) bool {
	kind := KindOf(s[:len(s)-1].WithoutArticle())
	return s.endsWith("of") && (kind == "list" || kind == "table")
}

// plausible reports whether s is a chain of noun phrases joined by prepositions: "the row in the Users table".
func plausible(s Span) bool {
	starts := []int{0}
	for i := 1; i <= len(s); i++ {
		if i < len(s) && !s[i].is(placeWords+" next") {
			continue
		}
		if slices.ContainsFunc(starts, func(start int) bool { return start < i && len(heads(s[start:i])) > 0 }) {
			if i == len(s) {
				return true
			}
			if starts = append(starts, i+1); s[i].is("next") {
				starts[len(starts)-1]++
			}
		}
	}
	return false
}

// heads returns the readings of s that have no scope.
func heads(s Span) []Phrase {
	if len(s) == 0 {
		return nil
	}
	all := described(s, s[0].Capitalised())
	if len(s) > 1 && s[0].is("no none neither") { // "no row" is no row named "no"
		return slices.DeleteFunc(all, func(p Phrase) bool { return len(p.Name) < len(s) })
	}
	if n := len(s) - 1; n > 0 && s[n].is("listed shown displayed") { // "the first author listed"
		all = append(all, heads(s[:n])...)
	}
	rest := s.WithoutArticle()
	if len(rest) < len(s) {
		all = append(all, described(rest, false)...)
	}
	// "Last name" and "the first name" name a field; they do not count fields.
	if n := ordinalOf(rest[0].Word); n != 0 && len(rest) > 1 && !rest[0].Capitalised() && rest[1].Text.String() != "name" {
		for _, p := range described(rest[1:], false) {
			p.Ordinal = n
			all = append(all, p)
		}
		if rest[1:].Words() == "page" { // a row of a site's admin
			all = append(all, Phrase{Word: "page", Ordinal: n})
		}
	}
	if n, ok := numberOf(rest[len(rest)-1:]); ok && n > 0 && len(rest) == 2 && rest[0].is("row line") && rest[1].Word != "" {
		all = append(all, Phrase{Kind: KindOf(rest[:1]), Word: rest[0].Word, Ordinal: n}) // "row 2"
	}
	return all
}

// described is like named, but also reads a first word as a state: "selected tab".
func described(s Span, proper bool) []Phrase {
	all := named(s, proper)
	if state := StateOf(s[:1]); state != "" && len(s) > 1 && !s[0].Capitalised() {
		for _, p := range named(s[1:], false) {
			if p.State = state; p.Kind != "" || p.Word != "" {
				all = append(all, p)
			}
		}
	}
	return all
}

var serial = regexp.MustCompile(`^(#|[A-Z]+-)?\d+$`)

// named returns the readings of s as a name, a kind, or both in either order.
// If proper is set, s alone is no kind: "Status" is a label, "the status" a role.
func named(s Span, proper bool) []Phrase {
	var all []Phrase
	add := func(name Span, p Phrase) {
		if p.Name = name; name.Single() && !name.Text().Blank() && (p.Word == "" || p.Kind != "" || name.Verbatim() || len(name) <= 2 && !name.opensWith(articles+" only every each")) {
			all = append(all, p)
		}
	}
	add(s, Phrase{})
	for size := min(len(s), 3); size > 0; size-- {
		if p, ok := sortOf(s[len(s)-size:]); ok {
			if size == len(s) && !proper {
				all = append(all, p)
			}
			add(s[:len(s)-size], p)
			add(owner(s[:len(s)-size]), p)
		}
		p, ok := sortOf(s[:size])
		if !ok || size == len(s) {
			continue
		}
		name := s[size:].without("that which").without("with containing contains has says saying asking showing for of named called labelled labeled marked titled headed reading" + map[Kind]string{"link": " to", "": " by from"}[p.Kind])
		p.Part = s[size:].without("that which").opensWith("containing contains")
		if len(name) > 1 {
			name = name.without("the").without("text name label title heading")
		}
		// Without a joining word, "Search button" would also be a search form named "button".
		if len(name) < len(s[size:]) || name[0].Word == "" || !s[0].Capitalised() && name.Verbatim() && p.Kind != "" {
			add(name, p)
			if several := joined(name.without("both")); len(several) > 1 {
				add(several[0], Phrase{Kind: p.Kind, Word: p.Word, Part: p.Part, Also: several[1:]})
			}
		} else if p.Kind == "" && serial.MatchString(name.Text().String()) {
			add(name, Phrase{Word: p.Word, Numbered: true})
		}
		if is := slices.IndexFunc(s, func(t Token) bool { return t.is("is equals") }); p.Kind == "row" && s[size].is("where whose") && is > size+1 {
			if p.Column = s[size+1 : is].WithoutArticle(); p.Column.Single() {
				add(s[is+1:], p)
			}
		}
	}
	return all
}

// sortOf reads s as the word for a kind of thing, known or not.
func sortOf(s Span) (p Phrase, ok bool) {
	if p.Kind = KindOf(s); len(s) == 1 && s[0].isNoun() {
		p.Word = s[0].Word
	} else if len(s) > 1 && s[0].is("left right left-hand right-hand") && !s[0].Capitalised() {
		p.Kind, p.Sides = cmp.Or(p.Kind, KindOf(s[1:])), []string{strings.TrimSuffix(s[0].Word, "-hand")}
	}
	return p, p.Kind != "" || p.Word != ""
}

// isNoun reports whether t could be a page's own word for a kind of thing.
func (t Token) isNoun() bool {
	return len(t.Word) > 2 && t.Text.String() == t.Word && !strings.ContainsFunc(t.Word, func(r rune) bool { return !unicode.IsLetter(r) }) &&
		!t.is(adverbs+" "+joining+" and then not page") && ordinalOf(t.Word) == 0 && states[t.Word] == ""
}

// joined cuts `"A", "B" and C` into its wordings. It returns nil if any is not one.
func joined(s Span) []Span {
	list := slices.DeleteFunc(s.split(", and"), func(item Span) bool { return len(item) == 0 })
	if len(s) == 0 || s.opensWith(", and") || s.endsWith(", and") || slices.ContainsFunc(list, func(item Span) bool { return !isWording(item) }) {
		return nil
	}
	return list
}

// owner returns Bob for "Bob's", and otherwise nil.
func owner(s Span) Span {
	if len(s) == 0 {
		return nil
	}
	last := s[len(s)-1]
	if last.is("'s") {
		return s[:len(s)-1]
	}
	if last.Quoted || last.Text[len(last.Text)-1].Kind != renderer.Text {
		return nil
	}
	for _, suffix := range []string{"'s", "’s"} {
		last.Text = slices.Clone(last.Text)
		if stem, found := strings.CutSuffix(last.Text[len(last.Text)-1].Today, suffix); found {
			last.Text[len(last.Text)-1].Today, last.Word = stem, strings.TrimSuffix(last.Word, "'s")
			return append(slices.Clone(s[:len(s)-1]), last)
		}
	}
	return nil
}

// Singular turns "Delete buttons" into "Delete button", and "products with Tea"
// into "product with Tea". It returns nil if s has no word to count.
func Singular(s Span) Span {
	with := func(i int, stem string) Span {
		s = slices.Clone(s)
		s[i] = Token{Text: Plain(stem), Word: stem}
		return s
	}
	places := slices.DeleteFunc([]int{len(s) - 1, 0, 1}, func(i int) bool { return i < 0 || i >= len(s) })
	for _, i := range places {
		for _, stem := range []string{Stem(s[i].Word), s[i].Word} {
			if kinds[stem] != "" {
				return with(i, stem)
			}
		}
	}
	for _, i := range places {
		if stem := Stem(s[i].Word); stem != s[i].Word && Words(stem)[0].isNoun() && (len(s) == 1 || !s[i].Capitalised()) {
			return with(i, stem)
		}
	}
	if len(s) > 0 && (s[0].isNoun() || s[len(s)-1].isNoun()) {
		return s
	}
	return nil
}

var plural = regexp.MustCompile(`^(\pL{2,}?)(?:(ie)s|(ss|x|ch|sh|tus)es|([^s])s)$`)

// Stem returns the singular of a word in lower case.
func Stem(word string) string {
	if !strings.HasSuffix(word, "s") {
		return word
	}
	m := plural.FindStringSubmatch(word)
	switch {
	case m == nil || word == "status":
		return word
	case m[2] != "" && word != "movies" && word != "cookies":
		return m[1] + "y"
	}
	return m[1] + m[2] + m[3] + m[4]
}

// Plural returns the word for several of a thing.
func Plural(word string) string {
	if stem, ok := strings.CutSuffix(word, "y"); ok && strings.TrimRight(stem, "aeou") == stem {
		return stem + "ies"
	}
	if Stem(word+"es") == word {
		return word + "es"
	}
	return word + "s"
}

// HidesScope reports whether name may still hold a place ("Save in the dialog") or start with an article or an ordinal.
func HidesScope(name Span) bool {
	for i := 1; i < len(name)-1; i++ {
		if name[i].is("in inside within on under from of") && (name[i+1].is(articles) || name[i+1].Capitalised()) {
			return true
		}
	}
	return len(name) > 1 && (name[0].is(articles) || ordinalOf(name[0].Word) != 0) && !name[0].Capitalised()
}
