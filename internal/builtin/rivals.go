package builtin

// A verdict must not hang on a close call. Words such as "the list" may fit one thing best and another nearly as well.
// What is seen in the best one is there, but what is not seen in it may be in the other.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/match"
)

// mostRivals bounds the other things that one check is tried on.
const mostRivals = 4

// rival is another thing that some words of the sentence may mean. One with no node is the whole page.
type rival struct {
	words string
	thing
	// near says that it is so likely that saved code should watch it too.
	near bool
}

// noteRivals keeps what else the words for a check's subject or place may mean.
func (l *look) noteRivals(s span, best match.Match) {
	if !l.checking || l.standIn != nil {
		return
	}
	if best.IsGuess() {
		l.rivals = append(l.rivals, rival{words: s.String(), near: true})
		return
	}
	for _, m := range l.seen().Rivals(s, best) {
		l.rivals = append(l.rivals, rival{s.String(), thing{Match: m}, m.Cost < best.Cost+2*match.Lead})
	}
}

// againstRivals writes a check again for each rival. A denial must hold of them all, and a failure
// proves no defect if one of them passes.
func (l *look) againstRivals(r reading, a answer) (answer, error) {
	if !a.denies && !a.provisional {
		return a, nil
	}
	defer func() { l.standIn = nil }()
	for _, each := range l.rivals[:min(len(l.rivals), mostRivals)] {
		if each.Node != nil {
			if each.loc = l.locate(each.Match, match.Place); each.loc == nil { // its position will do for today
				root := l.roots[each.Node.Document]
				each.loc, each.near = root.then(inspect[locator](l, root, "inspectLocator", each.Node.Key)...), false
			}
		}
		l.standIn = &each
		switch other, err := writers[r.Form](l, r); {
		case err != nil:
		case a.provisional:
			a.loose = a.loose || !other.provisional
		case other.provisional:
			return answer{cost: a.cost}, fmt.Errorf("%w: %s, and this holds of only one of them; name it by its heading or its label", errSeveral, each.words)
		case each.near && !slices.Equal(other.code, a.code):
			a.code = slices.Concat(apart(a.code), slices.DeleteFunc(apart(other.code), func(line string) bool { return strings.HasPrefix(line, "await ") && slices.Contains(a.code, line) }))
		}
	}
	return a, nil
}
