package builtin

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/renderer"
)

// phrase is one reading of the words that name a thing on the page:
//
//	the [ordinal] [name] [noun] [in scope]
type phrase struct {
	ordinal int // from 1; -1 is the last; 0 is none
	name    span
	noun    *noun
	scope   span
	// beside marks a scope that is only some text of the row or card: "for Bob".
	beside bool
}

const (
	insideWords = "in inside within on under from of"
	besideWords = "for of beside"
)

var ordinals = map[string]int{
	"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10,
	"1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "5th": 5, "6th": 6, "7th": 7, "8th": 8, "9th": 9, "10th": 10, "last": -1,
}

func isPage(s span) bool {
	return len(s) == 0 || slices.Contains([]string{"page", "screen", "it", "current page", "site", "app"}, s.without("the this").words())
}

// phrases returns the readings of s, those with the least grammar first.
func phrases(s span) []phrase {
	all := heads(s)
	add := func(head, scope span, beside bool) {
		// A scope holds quotations only as a phrase does; it is read when it is looked up.
		if len(scope) == 0 || !plausible(scope) {
			return
		}
		for _, p := range heads(head) {
			p.scope, p.beside = scope, beside
			all = append(all, p)
		}
	}
	for i := 1; i < len(s)-1; i++ {
		if s[i].is(insideWords) {
			add(s[:i], s[i+1:], false)
		}
		if s[i].is(besideWords) {
			add(s[:i], s[i+1:], true)
		}
		if s[i].is("next") && s[i+1].is("to") {
			add(s[:i], s[i+2:], true)
		}
	}
	return all
}

// plausible reports whether s is a chain of heads joined by prepositions.
func plausible(s span) bool {
	starts := []int{0}
	for i := 1; i <= len(s); i++ {
		if i < len(s) && !s[i].is(insideWords+" "+besideWords) {
			continue
		}
		if slices.ContainsFunc(starts, func(start int) bool { return start < i && len(heads(s[start:i])) > 0 }) {
			if i == len(s) {
				return true
			}
			starts = append(starts, i+1)
		}
	}
	return false
}

// heads returns the readings of s that have no scope.
func heads(s span) []phrase {
	if len(s) == 0 {
		return nil
	}
	all := named(s, s[0].capitalised())
	rest := s.without(articles)
	if len(rest) < len(s) {
		all = append(all, named(rest, false)...)
	}
	// "Last name" and "the first name" name a field; they do not count fields.
	if n := ordinals[rest[0].word]; n != 0 && len(rest) > 1 && !rest[0].capitalised() && rest[1].text.String() != "name" {
		for _, p := range named(rest[1:], false) {
			p.ordinal = n
			all = append(all, p)
		}
	}
	return all
}

// named returns the readings of s as a name, a noun, or both in either order.
// If proper is set, s alone is no noun: "Status" is a label, "the status" a role.
func named(s span, proper bool) []phrase {
	var all []phrase
	add := func(name span, n *noun) {
		if name.single() && !name.text().blank() {
			all = append(all, phrase{name: name, noun: n})
		}
	}
	add(s, nil)
	for size := min(len(s), 3); size > 0; size-- {
		if n := nouns[s[len(s)-size:].words()]; n != nil {
			if size == len(s) && !proper {
				all = append(all, phrase{noun: n})
			}
			add(s[:len(s)-size], n)
			add(owner(s[:len(s)-size]), n)
		}
		if n := nouns[s[:size].words()]; n != nil && size < len(s) {
			name := s[size:].without("that which").without("with containing contains has says saying for of named called labelled labeled titled")
			if len(name) > 1 {
				name = name.without("the").without("text name label title heading")
			}
			// Without a joining word, "Search button" would also be a search form named "button".
			if len(name) < len(s[size:]) || name[0].word == "" || !s[0].capitalised() && name.verbatim() {
				add(name, n)
			}
		}
	}
	return all
}

// owner returns Bob for "Bob's", and otherwise nil.
func owner(s span) span {
	if len(s) == 0 {
		return nil
	}
	last := s[len(s)-1]
	if last.is("'s") {
		return s[:len(s)-1]
	}
	if last.quoted || last.text[len(last.text)-1].kind != renderer.Text {
		return nil
	}
	for _, suffix := range []string{"'s", "’s"} {
		last.text = slices.Clone(last.text)
		if stem, found := strings.CutSuffix(last.text[len(last.text)-1].today, suffix); found {
			last.text[len(last.text)-1].today = stem
			return append(slices.Clone(s[:len(s)-1]), last)
		}
	}
	return nil
}

// singular turns "Delete buttons" into "Delete button", and "rows with Bob" into
// "row with Bob". It returns nil if s has no noun to count.
func singular(s span) span {
	for _, i := range []int{len(s) - 1, 0, 1} {
		if i >= len(s) {
			continue
		}
		word := s[i].word
		for _, stem := range []string{word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es")} {
			if n := nouns[stem]; n != nil && !n.vague && len(n.roles) > 0 {
				s = slices.Clone(s)
				s[i] = token{text: plain(stem), word: stem}
				return s
			}
		}
	}
	return nil
}
