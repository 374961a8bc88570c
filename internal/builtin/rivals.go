package builtin

// Words such as "the list" may fit one element best and another, its rival, nearly as well. Finding a text in the best one settles
// the check. Not finding it does not, since the author may have meant the rival.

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
	// near says that it fits almost as well as the best, so the saved code checks it too.
	near bool
}

// noteRivals keeps what else the words for a check's subject or place may mean.
func (l *look) noteRivals(s span, best match.Match) {
	if !l.checking || l.standIn != nil {
		return
	}
	if best.MayReachFurther() {
		l.rivals = append(l.rivals, rival{words: s.String(), near: true})
		return
	}
	for _, m := range l.seen().Rivals(s, best) {
		l.rivals = append(l.rivals, rival{s.String(), thing{Match: m}, m.Cost < best.Cost+2*match.Lead})
	}
}

// againstRivals tries a negative or failing check on each rival. A negative check must hold for all of them. A failing check is
// marked as loose if it passes for any.
func (l *look) againstRivals(r reading, a answer) (answer, error) {
	if !a.denies && !a.provisional {
		return a, nil
	}
	defer func() { l.standIn = nil }()
	for _, each := range l.rivals[:min(len(l.rivals), mostRivals)] {
		if each.Node != nil {
			if each.loc = l.locate(each.Match, match.Place); each.loc == nil { // a locator by position is good enough to try, but not to save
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
			a.code = slices.Concat(inOwnScope(a.code), slices.DeleteFunc(inOwnScope(other.code), func(line string) bool { return strings.HasPrefix(line, "await ") && slices.Contains(a.code, line) }))
		}
	}
	return a, nil
}
