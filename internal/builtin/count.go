package builtin

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// countOf returns the number that a reading asks for.
func countOf(r reading) argument {
	want := number(r.Count())
	if t := textOf(r.Slot("number")); t.has(renderer.Param) {
		want.js = "Number(" + t.js() + ")"
	}
	return want
}

// checkCount reads "there are 3 rows" and "the Cart table has at least 2 products".
func (l *look) checkCount(r reading) (answer, error) {
	r.Has("part") // "contains 3 rows" is "has 3 rows"
	things := sentence.Singular(r.Slot("things"))
	place, err := l.placeOf(r.Target())
	if err != nil {
		return answer{}, err
	}
	kind := nouns[sentence.KindOf(things)]
	if len(things) == 1 && (kind == nil || kind == item) {
		// Where the page says "3 items", the words are not about a list's length.
		said := by(op.ByText, expression("i", `\d\s+`, textOf(things), `(s|es)?\b`))
		listed := l.count(place.find("ul, ol, [role=list]")) > 0 || place != nil && l.is(place, "self::ul or self::ol or @role = 'list'")
		if r.Has("target") && l.count(place.inside(said).visible()) > 0 || kind == item && !listed && l.repeated(place, "item") == nil {
			return answer{}, fmt.Errorf("%w: a list of %s", errNothing, r.Slot("things"))
		}
	}
	n, want, bound := r.Count(), countOf(r), r.Bound()
	fixed := want.js == number(n).js
	admitsNone := bound == sentence.AtMost || bound == sentence.LessThan || n == 0 && bound != sentence.MoreThan
	target, sought := sentence.Scoped(things, r.Target()), wantSome
	switch {
	case n == 0 && bound == "" && !r.Negated() && fixed:
		sought = wantNone
		// What has no name of its own, such as a field after a caption, is there all the same.
		defer l.tolerate(max(l.tolerance, indirect))()
		if slices.ContainsFunc(l.hits(target, anything), func(h hit) bool { return h.of != nil }) {
			return l.presence(target, true, true)
		}
	case admitsNone != r.Negated():
		sought = wantFew
	}
	loc, scope, ok := l.locatorEvenIfAbsent(target, sought)
	if !ok {
		return answer{}, nothingFits(r.Slot("things"))
	}
	if kind == item && (n <= 1 || !fixed) {
		loc = withoutNotices(loc)
	}
	var checks []check
	if admitsNone || r.Negated() || !fixed {
		checks = append(checks, l.isThere(scope))
	}
	if sought == wantNone {
		return l.writeChecks(append(checks, isAbsent(loc))...)
	}
	if bound == "" {
		return l.writeChecks(append(checks, hasCount(loc.shown(), want).negated(r.Negated()))...)
	}
	a, err := l.writeChecks(checks...)
	return l.codeAnswer(slices.Concat(a.code, declare("counted", loc.shown()), polled("() => counted.count()", r.Negated(), comparisons[bound], want.js))), err
}

// checkEmpty reads "the table is empty", of a table or a list.
func (l *look) checkEmpty(s span, not bool) (answer, error) {
	if name := s.WithoutOwner(); name.Single() { // the page may say it in just those words
		if said := showing(nil, textOf(phraseOf(name, "is empty")), false); l.holds(said) && !not {
			return l.writeChecks(said)
		}
	}
	h, err := l.find(s, container)
	if err != nil {
		return answer{}, err
	}
	for _, kind := range []*noun{row, item} {
		holder := map[*noun]string{row: "table, [role=table], [role=grid]", item: "ul, ol, [role=list]"}[kind]
		if l.count(h.loc.and(selector(holder)))+l.count(h.loc.find(holder)) == 0 {
			continue
		}
		things := h.loc.inside(l.ofRole(h.loc, kind.roles[0]))
		if kind == item {
			things = withoutNotices(things)
		}
		if not {
			return l.writeChecks(isShown(things))
		}
		return l.writeChecks(expects(h.loc, "toBeAttached"), isAbsent(things))
	}
	return answer{}, fmt.Errorf("%s is no field, table or list, so it cannot tell when that is empty; name what the page says", s)
}
