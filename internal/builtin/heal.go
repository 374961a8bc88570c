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
	// Twinned marks old code that has failed by finding several things. Where each stands does not then tell which was meant.
	Twinned bool
	// Loose marks code for a thing that fits the words only loosely. A check of it that fails proves no defect.
	Loose bool
	// Memory is of the page that it was read on.
	Memory Memory
}

var inDialog = regexp.MustCompile(`(getByRole|ui\.any)\('(alert)?dialog'|dialog:modal`)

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
	similar := slices.ContainsFunc(a.picks, func(p Pick) bool { return p.similar })
	return Resolution{Code: bare, Memory: l.remember(), ExactOnly: l.exactOnly || similar, Loose: a.loose}, l.err
}
