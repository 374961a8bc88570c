package builtin

// This file tells the page's own words from a description. "There is no country column" can be checked only if the app really uses
// the word "country". A page without that column cannot show this, but an earlier page or step of the test can.

import (
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// longestName is the longest text that is kept as one that a sentence might name.
const longestName = 60

// Memory is what the later steps of a test may know of a page.
type Memory struct {
	// texts are its short texts, each also without the signs and numbers around it.
	texts map[string]bool
	// entries are those of its texts that stand in a row or a card, in lower case.
	entries  map[string]bool
	hadTable bool
}

// remember returns the memory of this page. It is empty if resolving the sentence did not need to read the page.
func (l *look) remember() Memory {
	if l.memory.texts != nil || l.ranking == nil {
		return l.memory
	}
	l.memory = Memory{texts: map[string]bool{}, entries: map[string]bool{}, hadTable: len(l.ranking.Root().Select("table")) > len(l.ranking.Root().Select("any table"))}
	for _, n := range l.ranking.Nodes[1:] {
		if n.Shown() && n.Text != "" && len(n.Text) <= longestName {
			l.memory.texts[n.Text] = true
			l.memory.texts[strings.TrimFunc(n.Text, func(r rune) bool { return !unicode.IsLetter(r) })] = true
			if isInEntry(n) {
				l.memory.entries[strings.ToLower(n.Text)] = true
			}
		}
	}
	return l.memory
}

// wasShown reports whether s is all of a text on the page, on an earlier page of the test, or in its earlier code.
func (l *look) wasShown(s span) bool {
	if !s.Single() || sentence.KindOf(s) != "" || sentence.StateOf(s) != "" {
		return false
	}
	l.seen()
	words := s.Text().String()
	return l.remember().texts[words] || slices.ContainsFunc(l.earlier, func(step Resolution) bool {
		return step.Memory.texts[words] || strings.Contains(step.Code, op.Quote(words))
	})
}

// isWording reports whether s is surely the page's own words, and no description.
func (l *look) isWording(s span) bool { return s.Verbatim() || l.wasShown(s) }

// hadTable reports whether an earlier page had a real table. If so, finding no table by its role means that there is none.
func (l *look) hadTable() bool {
	return slices.ContainsFunc(l.earlier, func(step Resolution) bool { return step.Memory.hadTable })
}
