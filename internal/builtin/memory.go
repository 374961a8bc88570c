package builtin

// This file tells a name from a description. "There is no country column" can be checked only if "country" is
// the page's own word, and a page that lacks the column cannot tell. An earlier page or step of the test can.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// longestName is the longest text that is kept as one that a sentence might name.
const longestName = 60

// shownTexts returns the short texts on the page, without the signs and numbers around them, and a locator for each role that it uses.
func (l *look) shownTexts() map[string]bool {
	if l.shown == nil && l.ranking != nil {
		l.shown = map[string]bool{}
		for _, n := range l.ranking.Nodes[1:] {
			if n.Shown() {
				l.shown[anyRole(n.Role).String()] = true
			}
			if n.Shown() && len(n.Text) <= longestName {
				l.shown[n.Text], l.shown[strings.TrimFunc(n.Text, func(r rune) bool { return !unicode.IsLetter(r) })] = true, true
			}
		}
	}
	return l.shown
}

// wasShown reports whether s is all of a text on the page, on an earlier page of the test, or in its earlier code.
func (l *look) wasShown(s span) bool {
	if !s.Single() || sentence.KindOf(s) != "" || sentence.StateOf(s) != "" {
		return false
	}
	l.seen()
	words := s.Text().String()
	return l.shownTexts()[words] || slices.ContainsFunc(l.earlier, func(step Resolution) bool {
		return step.Shown[words] || strings.Contains(step.Code, op.Quote(words))
	})
}

// isWording reports whether s is surely the page's own words, and no description.
func (l *look) isWording(s span) bool { return s.Verbatim() || l.wasShown(s) }

// usedRole reports whether an earlier page of the test has marked things up with a role.
func (l *look) usedRole(role string) bool {
	return slices.ContainsFunc(l.earlier, func(step Resolution) bool { return step.Shown[anyRole(role).String()] })
}
