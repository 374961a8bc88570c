package builtin

import (
	"errors"
	"regexp"
	"slices"

	"github.com/prettyplay/prettyplay/internal/script"
)

// Resolution is what the resolver makes of a sentence.
type Resolution struct {
	Code string
	// ExactOnly says that the page had a similar name too, such as "Delete account" beside "Delete". If the code fails later, a looser
	// match is probably that other control and not a new name, so a heal accepts only the exact name.
	ExactOnly bool
	// Twinned says that the old code failed by finding several elements. A heal then needs a clearer lead to pick one.
	Twinned bool
	// Loose marks code for a thing that fits the words only loosely. A check of it that fails proves no defect.
	Loose bool
	// Memory holds the texts of the page that the sentence was resolved on.
	Memory Memory
}

var inDialog = regexp.MustCompile(`(getByRole|ui\.any)\('(alert)?dialog'|dialog:modal`)

// finished turns an answer into a Resolution. In a heal, it refuses code that leaves the dialog that the old code was in.
func (l *look) finished(a answer, old Resolution) (Resolution, error) {
	if a.more {
		a.code = append(a.code, "// more")
	}
	bare := a.code.String()
	switch {
	case script.Digest(bare, 1) == script.Digest(old.Code, 1) && script.IsPart(bare) == script.IsPart(old.Code):
		return old, nil
	case inDialog.MatchString(script.OneLine(old.Code)) && !inDialog.MatchString(bare) && !l.inRounds:
		return Resolution{}, noMatch{errors.New("the step belongs in a dialog, and what fits is outside one")}
	}
	similar := slices.ContainsFunc(a.picks, func(p Pick) bool { return p.similar })
	return Resolution{Code: bare, Memory: l.remember(), ExactOnly: l.exactOnly || similar, Loose: a.loose || l.passedOver != "" && len(a.picks) == 0}, l.err
}
