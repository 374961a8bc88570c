package sentence

// This file reads the sentences about how something looks.

import (
	"regexp"
	"slices"
)

var (
	unchanged = regexp.MustCompile(`\blooks? (exactly |just )?(unchanged\b|as before\b|the same( as before\b|\W*$|,| (and|apart|aside|except|ignoring|leaving)\b))|\bvisually unchanged\b`)
	denied    = regexp.MustCompile(`(\bnot|n.t|\bnever|\bno longer) (be )?(looks?|visually)\b`)
	spares    = regexp.MustCompile(`\b(apart from|aside from|except|ignoring|leaving out|other than|besides|without)\b`)
)

// AsksForPicture reports whether the sentence says that something looks as it did on an earlier run.
func (s Sentence) AsksForPicture() bool {
	return unchanged.MatchString(s.Prose) && !denied.MatchString(s.Prose)
}

// LeavesOut reports whether the sentence makes an exception: "apart from the clock".
func (s Sentence) LeavesOut() bool { return spares.MatchString(s.Prose) }

// Things returns the several things that s may name, "the clock and the avatar", or nil.
func (s Span) Things() []Span {
	things := slices.DeleteFunc(s.split(", and"), func(part Span) bool { return len(part) == 0 })
	if len(things) < 2 || slices.ContainsFunc(things, func(thing Span) bool { return !isPhrase(thing) }) {
		return nil
	}
	return things
}
