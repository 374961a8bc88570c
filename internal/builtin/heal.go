package builtin

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// similarNote opens the code of a step that could have been taken for something
// else on its page: "Delete", beside "Delete account". When such code fails, a
// looser match is more likely that other thing than a new name. The note holds
// no text of the page, which may be private, and another on each run.
const similarNote = "// The page has similar names, so a heal must match exactly."

var inDialog = regexp.MustCompile(`getByRole\('(alert)?dialog'|dialog:modal`)

// finished returns the code of an answer, which is to replace old if that is not empty.
func (l *look) finished(a answer, old string) (string, error) {
	if a.more {
		a.code = append(a.code, "// more")
	}
	bare := a.code.String()
	switch {
	case strings.TrimSpace(bare) == strings.TrimSpace(old):
		return old, nil // a note alone is no heal
	case inDialog.MatchString(old) && !inDialog.MatchString(bare) && !l.inRounds:
		return "", noMatch{errors.New("the step belongs in a dialog, and what fits is outside one")}
	}
	// The answer's readings are looked up once more, now past their closest matches.
	l.seekingSimilar, l.found = true, map[string][]hit{}
	for _, r := range a.readings {
		l.checking = r.Check
		_, _ = l.write(r)
	}
	if l.hasSimilar || l.exactOnly {
		return append(code{similarNote}, a.code...).String(), l.err
	}
	return bare, l.err
}

// noteSimilar records whether p, which has found something at rank r, has looser matches besides.
func (l *look) noteSimilar(scope, found locator, p phrase, k, n *noun, r rank) {
	for r = max(r, loose) + 1; r <= partial && !l.hasSimilar; r++ {
		l.hasSimilar = slices.ContainsFunc(l.finders(scope, p, k, n, r), func(f finder) bool {
			others := scope.inside(f.loc).visible()
			// A label, the words on a button and a row's cell are no other thing.
			own := found.find("xpath=ancestor-or-self::* | descendant::*")
			return l.count(others) > l.count(others.and(own))
		})
	}
}
