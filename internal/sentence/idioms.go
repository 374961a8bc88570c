package sentence

// This file says what the words in a slot mean, where that takes more than the form.
// Other packages ask here, and compare no word of a sentence with English of their own.

import (
	"slices"
	"strings"
)

// Bound is how a number is to compare with a limit.
type Bound string

// The bounds.
const (
	AtLeast  Bound = "at least"
	AtMost   Bound = "at most"
	LessThan Bound = "less than"
	MoreThan Bound = "more than"
)

var bounds = synonyms[Bound](
	"at least, no less than",
	"at most, no more than",
	"less than, fewer than, lower than, smaller than, under, below, before, earlier than",
	"more than, greater than, higher than, larger than, bigger than, over, above, after, later than",
)

// Bound returns the bound that a reading sets, or "" for an exact number.
func (r Reading) Bound() Bound { return bounds[r.Slot("bound").Words()] }

// Order is the order that things are to be in.
type Order struct {
	// Direction is "ascending", "descending" or, if either will do, "".
	Direction string
	// Key is the sort key to use if the sentence names none: "name", or "price" for "cheapest first".
	Key Span
	// Alphabetical is set for "A to Z". Measured is set for "newest first" or "lowest first", which need numbers or dates.
	Alphabetical, Measured bool
}

// Order returns the order that a reading speaks of.
func (r Reading) Order() Order {
	way := slices.Concat(r.Slot("rising"), r.Slot("falling"))
	o := Order{
		Key:          Words("name"),
		Alphabetical: way.has("alphabetical alphabetically a-z z-a z"),
		Measured:     strings.Contains(way.Words(), "est") || way.has("chronological chronologically"),
	}
	if way.has("cheapest expensive") {
		o.Key = Words("price")
	}
	if r.Has("rising") {
		o.Direction = "ascending"
	} else if r.Has("falling") {
		o.Direction = "descending"
	}
	return o
}

// Edge reads "the very top of the list" as "top" and the list, and "the end" as "bottom". Other words give "".
func Edge(s Span) (edge string, place Span) {
	switch s = s.without("the").without("very"); {
	case !s.opensWith("top bottom end") || len(s) > 1 && !s[1].is("of in"):
		return "", nil
	case s[0].is("top"):
		return "top", s[min(2, len(s)):]
	}
	return "bottom", s[min(2, len(s)):]
}

// OfPage returns "url" for "the URL", "title" for "the page title", and otherwise "". sure is false for a plain "the title", which
// may be a heading or a field.
func OfPage(s Span) (property string, sure bool) {
	s = s.without("the")
	if property = s.without("page current").Words(); property != "url" && property != "title" {
		return "", false
	}
	return property, property == "url" || len(s) > 1
}

// Switched reads "on" and "off".
func Switched(s Span) (on, ok bool) { return s.Words() == "on", len(s) == 1 && s[0].is("on off") }

// Tone returns "success" or "error" if the words that introduce a quotation say so, and whether they call it a message.
func Tone(introduction Span) (tone string, isMessage bool) {
	if introduction.has("success") {
		tone = "success"
	} else if introduction.has("error") {
		tone = "error"
	}
	return tone, introduction.has("error message notice warning")
}

// MayNameControl reports whether the name of a key is also one that buttons have.
func MayNameControl(key Span) bool {
	return len(KeyOf(key)) == 1 || key.opensWith("delete home end insert return")
}

// MayNameWindow reports whether s may be a tab or a window of the browser.
func MayNameWindow(s Span) bool { return s.endsWith("tab window popup") }

// MayNamePlace reports whether s may end in a place, as "tea in the sidebar" does.
func MayNamePlace(s Span) bool { return s.has("in inside within") }

// IsOpenList reports whether s is "the suggestions", "the options" or "the results", without naming their field.
func IsOpenList(s Span) bool {
	return len(s.without("the")) == 1 && s.endsWith("suggestions options results")
}

// IsRelative reports whether s names a thing relative to the current one: "the new tab", "the next window".
func IsRelative(s Span) bool {
	s = s.WithoutArticle()
	return len(s) == 2 && s[0].is("new next previous other") && !s[0].Capitalised()
}

// IsClause reports whether an unquoted name has a word such as "is" or "the", and so is probably not a name.
func IsClause(name Span) bool {
	return !name.Verbatim() && slices.ContainsFunc(name, func(t Token) bool { return t.is("is are has have the") && !t.Capitalised() })
}

// Indefinite reports whether any one of several things will do for s: "a row".
func (s Span) Indefinite() bool { return s.opensWith("a an") }

// Quantified is [Span.Indefinite], and also true of "any row" and "some row".
func (s Span) Quantified() bool { return s.opensWith("a an any some") }

// WithoutOwner drops a first "the" or "my".
func (s Span) WithoutOwner() Span { return s.without("the my") }

// Destination returns "basket" for "your shopping basket".
func (s Span) Destination() Span { return s.without("the a my your").without("shopping") }

// IsWork reports whether s is a word for whatever is being worked on: "the changes".
func IsWork(s Span) bool {
	return len(s) == 1 && s[0].is("changes edits form settings dialog filter filters entry")
}

// IsWholeThing reports whether word names a kind of record, such as "invoice", and never a field of one, such as "price".
func IsWholeThing(word string) bool {
	return Token{Word: word}.is("account contact customer database document email file folder invoice issue note notebook order product project report task ticket user")
}

// SpeaksOfHaving reports whether a check says "has" or "contains" and not "shows". Said of a dropdown, that may be about its options.
func (r Reading) SpeaksOfHaving() bool {
	return r.Words.has("has have contains contain includes include offers lists")
}

// SpeaksOfSelecting reports whether a check says that a value is selected, which leaves room for others.
func (r Reading) SpeaksOfSelecting() bool { return r.Words.has("selected chosen") }

// SaysAvailable reports whether a check says "available", which a disabled control is not.
func (r Reading) SaysAvailable() bool { return r.Words.has("available") }
