package builtin

// This file checks that a place does not show a text.

import (
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
)

// lacks returns the check that a place does not show t. It errs towards failing: the
// text counts as shown even inside a longer word, unless today's page has such a word.
func (l *look) lacks(place thing, t text, part bool) check {
	ways := []check{showing(place.loc, t, false).negated(true), sees(place.loc, "toShow", t.asWords().argument()).negated(true)}
	if part {
		ways = ways[:1]
	}
	if l.fieldsCount(place, t) {
		for i := range ways {
			ways[i] = ways[i].with("fields", flag(true))
		}
	}
	return l.firstHolding(ways...)
}

const typedInto = "textbox, searchbox, combobox, spinbutton"

// fieldsCount reports whether a denial of t is also about what the fields of a place hold. It is, unless they hold t now because the
// test typed it: a search, or an entry that was refused. A form or a dialog is named for the sake of its fields, so there only a search is let off.
func (l *look) fieldsCount(place thing, t text) bool {
	if l.hadFields {
		return true
	}
	isEcho := func(field *match.Node) bool {
		isTyped := l.typedAt(t) >= 0 || l.typedAt(plain(field.Value)) >= 0
		return field.Searches() || isTyped && !place.Node.Is("<form>, form, dialog, any dialog")
	}
	return len(l.nodeOf(place).Select(typedInto)) > 0 && !slices.ContainsFunc(l.fieldsWith(place, t), isEcho)
}
