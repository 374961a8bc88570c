package sentence

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/renderer"
)

// Phrase is one reading of the words that name a thing on the page:
//
//	the [ordinal] [name] [kind] [in scope]
type Phrase struct {
	Ordinal int // from 1; -1 is the last; 0 is none
	Name    Span
	Kind    Kind
	Scope   Span
	// Beside marks a scope that is only some text of the row or card: "for Bob".
	Beside bool
}

const (
	insideWords = "in inside within on under from of"
	besideWords = "for of beside"
)

var ordinals = map[string]int{
	"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10,
	"1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "5th": 5, "6th": 6, "7th": 7, "8th": 8, "9th": 9, "10th": 10, "last": -1,
}

// IsPage reports whether s names the whole page, as nothing at all does.
func IsPage(s Span) bool {
	return len(s) == 0 || slices.Contains([]string{"page", "screen", "it", "current page", "site", "app"}, s.Without("the this").Words())
}

// Phrases returns the readings of s, those with the least grammar first.
func Phrases(s Span) []Phrase {
	all := heads(s)
	add := func(head, scope Span, beside bool) {
		// A scope holds quotations only as a phrase does; it is read when it is looked up.
		if len(scope) == 0 || !plausible(scope) {
			return
		}
		for _, p := range heads(head) {
			p.Scope, p.Beside = scope, beside
			all = append(all, p)
		}
	}
	for i := 1; i < len(s)-1; i++ {
		if s[i].Is(insideWords) {
			add(s[:i], s[i+1:], false)
		}
		if s[i].Is(besideWords) {
			add(s[:i], s[i+1:], true)
		}
		if s[i].Is("next") && s[i+1].Is("to") {
			add(s[:i], s[i+2:], true)
		}
	}
	return all
}

// plausible reports whether s is a chain of heads joined by prepositions.
func plausible(s Span) bool {
	starts := []int{0}
	for i := 1; i <= len(s); i++ {
		if i < len(s) && !s[i].Is(insideWords+" "+besideWords) {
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
func heads(s Span) []Phrase {
	if len(s) == 0 {
		return nil
	}
	all := named(s, s[0].Capitalised())
	rest := s.Without(articles)
	if len(rest) < len(s) {
		all = append(all, named(rest, false)...)
	}
	// "Last name" and "the first name" name a field; they do not count fields.
	if n := ordinals[rest[0].Word]; n != 0 && len(rest) > 1 && !rest[0].Capitalised() && rest[1].Text.String() != "name" {
		for _, p := range named(rest[1:], false) {
			p.Ordinal = n
			all = append(all, p)
		}
	}
	return all
}

// named returns the readings of s as a name, a noun, or both in either order.
// If proper is set, s alone is no noun: "Status" is a label, "the status" a role.
func named(s Span, proper bool) []Phrase {
	var all []Phrase
	add := func(name Span, n Kind) {
		if name.Single() && !name.Text().Blank() {
			all = append(all, Phrase{Name: name, Kind: n})
		}
	}
	add(s, "")
	for size := min(len(s), 3); size > 0; size-- {
		if n := KindOf(s[len(s)-size:]); n != "" {
			if size == len(s) && !proper {
				all = append(all, Phrase{Kind: n})
			}
			add(s[:len(s)-size], n)
			add(owner(s[:len(s)-size]), n)
		}
		if n := KindOf(s[:size]); n != "" && size < len(s) {
			name := s[size:].Without("that which").Without("with containing contains has says saying for of named called labelled labeled titled")
			if len(name) > 1 {
				name = name.Without("the").Without("text name label title heading")
			}
			// Without a joining word, "Search button" would also be a search form named "button".
			if len(name) < len(s[size:]) || name[0].Word == "" || !s[0].Capitalised() && name.Verbatim() {
				add(name, n)
			}
		}
	}
	return all
}

// owner returns Bob for "Bob's", and otherwise nil.
func owner(s Span) Span {
	if len(s) == 0 {
		return nil
	}
	last := s[len(s)-1]
	if last.Is("'s") {
		return s[:len(s)-1]
	}
	if last.Quoted || last.Text[len(last.Text)-1].Kind != renderer.Text {
		return nil
	}
	for _, suffix := range []string{"'s", "’s"} {
		last.Text = slices.Clone(last.Text)
		if stem, found := strings.CutSuffix(last.Text[len(last.Text)-1].Today, suffix); found {
			last.Text[len(last.Text)-1].Today = stem
			return append(slices.Clone(s[:len(s)-1]), last)
		}
	}
	return nil
}

// Singular turns "Delete buttons" into "Delete button", and "rows with Bob" into
// "row with Bob". It returns nil if s has no noun to count.
func Singular(s Span) Span {
	for _, i := range []int{len(s) - 1, 0, 1} {
		if i >= len(s) {
			continue
		}
		word := s[i].Word
		for _, stem := range []string{word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es")} {
			if kinds[stem] != "" {
				s = slices.Clone(s)
				s[i] = Token{Text: Plain(stem), Word: stem}
				return s
			}
		}
	}
	return nil
}

// HidesScope reports whether a name may really be a place or an ordinal and then a name.
func HidesScope(name Span) bool {
	for i := 1; i < len(name)-1; i++ {
		if name[i].Is(insideWords) && (name[i+1].Is(articles) || name[i+1].Capitalised()) {
			return true
		}
	}
	return len(name) > 1 && (name[0].Is(articles) || ordinals[name[0].Word] != 0) && !name[0].Capitalised()
}
