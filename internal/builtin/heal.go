package builtin

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Resolution is what the resolver makes of a sentence.
type Resolution struct {
	Code string
	// ExactOnly marks a step that could have been taken for something else on its
	// page: "Delete", beside "Delete account". When such code fails, a looser match
	// is more likely that other thing than a new name, so a heal takes none.
	ExactOnly bool
}

var inDialog = regexp.MustCompile(`getByRole\('(alert)?dialog'|dialog:modal`)

// finished returns the code of an answer, which is to replace old if that has any.
func (l *look) finished(a answer, old Resolution) (Resolution, error) {
	if a.more {
		a.code = append(a.code, "// more")
	}
	bare := a.code.String()
	switch {
	case strings.TrimSpace(bare) == strings.TrimSpace(old.Code):
		return old, nil
	case inDialog.MatchString(old.Code) && !inDialog.MatchString(bare) && !l.inRounds:
		return Resolution{}, noMatch{errors.New("the step belongs in a dialog, and what fits is outside one")}
	}
	// The answer's readings are looked up once more, now past their closest matches.
	l.seekingSimilar, l.found = true, map[string][]hit{}
	for _, r := range a.readings {
		l.checking = r.Check
		_, _ = l.write(r)
	}
	return Resolution{bare, l.hasSimilar || l.exactOnly}, l.err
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
