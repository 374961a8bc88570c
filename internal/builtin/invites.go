package builtin

import (
	"regexp"
	"strings"
)

// clickableLine matches the lines of a snapshot whose kind or states say "clickable".
var clickableLine = regexp.MustCompile(`^ *(clickable\b|\w+( "([^"\\]|\\.)*")?( \[[^]]*])* \[([^]]* )?clickable\b)`)

// invitesClicks reports whether the text at loc, which has no role, is meant to be clicked.
func (l *look) invitesClicks(loc, words locator, name text) bool {
	pointer := check{loc: loc.nth(0), matcher: "toHaveCSS", args: []argument{plain("cursor").argument(), plain("pointer").argument()}}
	switch {
	case l.count(loc) == 0:
		return false
	case l.is(loc, "ancestor-or-self::*[@onclick or self::summary or self::label[@for or .//input]]") || l.holds(pointer):
		return true
	}
	// Only the snapshot knows of listeners. It cannot say which of several like texts has one, so all must.
	return l.clickableLines(name.String()) >= max(l.count(loc), l.count(words.visible()))
}

// clickableLines counts the lines of the snapshot that have the words, and are clickable or within what is.
func (l *look) clickableLines(words string) (n int) {
	key := "snapshot " + words
	snapshot, known := l.answers[key].(string)
	if !known && l.err == nil {
		snapshot, l.err = l.page.Snapshot(l.ctx, words)
		l.answers[key] = snapshot
	}
	within := -1 // the indentation of the clickable thing
	for line := range strings.Lines(snapshot) {
		if depth := len(line) - len(strings.TrimLeft(line, " ")); within < 0 || depth <= within {
			if within = -1; clickableLine.MatchString(line) {
				within = depth
			}
		}
		if within >= 0 && strings.Contains(strings.ToLower(line), strings.ToLower(words)) {
			n++
		}
	}
	return n
}
