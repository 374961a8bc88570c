package builtin

// This file tells a name that is short for a longer one from a name of its own, by what the test has met and typed.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// isInEntry reports whether n is a part of a row or a card, and could be its name.
func isInEntry(n *match.Node) bool {
	return n.Closest(match.Items) != nil && n.Closest("button") == nil
}

// isAnother reports whether m, or its place, has the sentence's words in a longer name, which may be that of another thing.
// Bob may be short for "Bob Stone", but not in quotes, and not once the test has met or made a Bob.
func (l *look) isAnother(m *match.Match) bool {
	if m == nil {
		return false
	}
	if longer := m.LongerName(); isInEntry(longer) && (isNameOfItsOwn(longer.Text, m.Phrase) || l.wasEntry(m.Phrase.Name) || l.madeBeside(m.Phrase.Name, longer.Text)) {
		l.passedOver = longer.Text
		return true
	}
	return l.isAnother(m.Place) || l.isAnother(m.Around)
}

// isNameOfItsOwn reports whether a text that has some quoted words is a name too, as "Bench Cushion" is, and no remark such as "by Bob".
func isNameOfItsOwn(longer string, ph sentence.Phrase) bool {
	said := ph.Name.Text().String()
	before, after, found := strings.Cut(longer, said)
	isRemark := found && hasLetters(before) && (!capitalised.MatchString(said) || !nameBeside.MatchString(before+"\x00"+after))
	return ph.Name[0].Quoted && !ph.Part && hasLetters(said) && !isRemark
}

var (
	capitalised = regexp.MustCompile(`^\p{Lu}`)
	// nameBeside finds a word with a capital right before or after a gap.
	nameBeside = regexp.MustCompile(`(^|\s)\p{Lu}\pL* \x00|\x00 \p{Lu}`)
)

// wholeNamesOnly reports whether a longer name is ruled out, by the step's header or by what the ranking has passed over so far.
func (l *look) wholeNamesOnly() bool { return l.exactOnly || l.passedOver != "" }

// wasEntry reports whether s was all of a text in a row or a card, on an earlier page of the test or in its earlier code.
func (l *look) wasEntry(s span) bool {
	name := strings.ToLower(s.Text().String())
	return slices.ContainsFunc(l.earlier, func(step Resolution) bool {
		code := strings.ToLower(step.Code)
		return step.Memory.entries[name] || strings.Contains(code, "ui.row("+op.Quote(name)) || strings.Contains(code, "ui.item("+op.Quote(name))
	})
}

// madeBeside reports whether the test entered s when the longer name was already there. Words that are still in a field may be a search for it.
func (l *look) madeBeside(s span, longer string) bool {
	at := l.typedAt(textOf(s))
	return at >= 0 && l.fieldsWith(thing{}, textOf(s)) == nil &&
		slices.ContainsFunc(l.earlier[:at+1], func(step Resolution) bool { return step.Memory.entries[strings.ToLower(longer)] })
}

// typedAt returns the first of the earlier steps that typed just t, or -1.
func (l *look) typedAt(t text) int {
	return slices.IndexFunc(l.earlier, func(step Resolution) bool {
		return strings.Contains(step.Code, ".fill("+t.js()+")") || strings.Contains(step.Code, "ui.type(") && strings.Contains(step.Code, ", "+t.js()+")")
	})
}

// fieldsWith returns the fields in a place that hold t, or more.
func (l *look) fieldsWith(place thing, t text) (fields []*match.Node) {
	for _, n := range l.nodeOf(place).Select(typedInto) {
		if strings.Contains(strings.ToLower(n.Value), strings.ToLower(t.String())) {
			fields = append(fields, n)
		}
	}
	return fields
}
