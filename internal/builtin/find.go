package builtin

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

var (
	errNothing = errors.New("nothing on the page fits")
	errSeveral = errors.New("several things fit")
)

func nothingFits(what any) error { return fmt.Errorf("%w: %s", errNothing, what) }

// isOne reports whether hits are exactly one thing.
func isOne(hits []hit) bool { return len(hits) == 1 && hits[0].n == 1 }

// rank is how far a name on the page is from the words of the sentence.
type rank int

const (
	exact    rank = iota
	loose         // the same but for case, or a label's colon or asterisk
	indirect      // not the thing's name, but its placeholder, title, test id or text
	partial       // the name has other words too
)

// hit is what one reading of a phrase found.
type hit struct {
	loc  locator
	n    int // how many things; a sentence needs exactly one
	rank rank
	// of is the kind that the sentence called it by, if any.
	of *noun
	// widget marks a control that has a value, though it may be a button.
	widget bool
}

// find returns the one thing of kind k that s names.
func (l *look) find(s span, k *noun) (hit, error) {
	hits := l.hits(s, k)
	if len(hits) == 0 {
		return hit{}, nothingFits(s)
	}
	if isOne(hits) {
		return hits[0], nil
	}
	l.unclear.words, l.unclear.hits = s, hits
	n := 0
	for _, h := range hits {
		n += h.n
	}
	return hit{}, fmt.Errorf("%w: %s (%d of them)", errSeveral, s, n)
}

// placeOf returns the one place that s names. For no words it is the page.
func (l *look) placeOf(s span) (locator, error) {
	if s == nil {
		return nil, nil
	}
	h, err := l.find(s, container)
	return h.loc, err
}

// hits returns the different things that the closest readings of s find.
func (l *look) hits(s span, k *noun) []hit {
	key := fmt.Sprintf("%p %d %t %s", k, l.tolerance, l.checking, s)
	hits, known := l.found[key]
	if known {
		return hits
	}
	readings := phrasesOf(s)
	for _, p := range readings {
		if p.Word == "" && (k != readable || p.Name != nil || !l.labelled(readings, p)) {
			hits = append(hits, l.phraseHits(p, k)...)
		}
	}
	if len(hits) == 0 {
		for _, p := range readings {
			hits = append(hits, l.wordHits(p, k)...)
		}
	}
	hits = l.distinct(closest(hits))
	if k == container {
		for i := range hits {
			hits[i].loc = l.withContent(hits[i].loc)
		}
	}
	l.found[key] = hits
	return hits
}

// wordHits finds what a word of the page's own names: "the first product". Nearly any
// word could be one, so this comes after the names that the page shows.
func (l *look) wordHits(p phrase, k *noun) []hit {
	switch {
	case p.Word == "" || l.tolerance < indirect || l.tolerance < partial && p.Ordinal == 0:
		return nil
	case p.Name == nil && p.Ordinal == 0 && p.State == "" && (k == readable || k == clickable):
		return nil // "the total" is a value, and no thing of many
	}
	hits := l.phraseHits(p, k)
	if len(hits) == 0 && k == readable && p.Name != nil && p.Scope == nil && p.Ordinal == 0 && p.State == "" { // "Teapot's price"
		hits = l.phraseHits(phrase{Phrase: sentence.Phrase{Name: sentence.Words(p.Word), Scope: p.Name, Beside: true}}, k)
	}
	for i := range hits {
		hits[i].rank = max(hits[i].rank, indirect)
	}
	return hits
}

// labelled reports whether the bare noun p is also a label on the page, which
// comes first: "the status" is the value beside "Status" before it is a live region.
func (l *look) labelled(readings []phrase, p phrase) bool {
	defer l.tolerate(loose)()
	return slices.ContainsFunc(readings, func(q phrase) bool {
		return q.noun == nil && p.noun != nil && nouns[sentence.KindOf(q.Name)] == p.noun && len(q.Scope) == len(p.Scope) && len(l.phraseHits(q, readable)) > 0
	})
}

// tolerate sets the tolerance until the function that it returns is called.
func (l *look) tolerate(r rank) (restore func()) {
	before := l.tolerance
	l.tolerance = r
	return func() { l.tolerance = before }
}

func closest(hits []hit) []hit {
	best := partial
	for _, h := range hits {
		best = min(best, h.rank)
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return h.rank > best })
}

func (l *look) distinct(hits []hit) []hit {
	var kept []hit
	for _, h := range hits {
		if !slices.ContainsFunc(kept, func(k hit) bool {
			return k.loc.String() == h.loc.String() || k.n == 1 && h.n == 1 && l.boxOf(k.loc) == l.boxOf(h.loc)
		}) {
			kept = append(kept, h)
		}
	}
	return kept
}

// scopes returns where p is to be looked for.
func (l *look) scopes(p phrase) []hit {
	var scopes []hit
	switch {
	case sentence.IsPage(p.Scope):
		for _, root := range l.roots() {
			scopes = append(scopes, hit{loc: root, n: 1})
		}
	case p.Beside:
		for _, kind := range []string{"entry", "card"} {
			if len(scopes) == 0 {
				scopes = slices.Clone(l.hits(slices.Concat(p.Scope, sentence.Words(kind)), container))
			}
		}
	default:
		scopes = slices.Clone(l.hits(p.Scope, container))
	}
	for i, s := range scopes {
		scopes[i].loc = l.entered(s.loc)
	}
	return scopes
}

// onlyScope returns the one place in which p is to be looked for.
func (l *look) onlyScope(p phrase) (locator, bool) {
	if sentence.IsPage(p.Scope) {
		return nil, true
	}
	scopes := l.scopes(p)
	if !isOne(scopes) {
		return nil, false
	}
	return scopes[0].loc, true
}

func (l *look) phraseHits(p phrase, k *noun) []hit {
	n := k.narrowed(p.noun)
	if k == checkable && p.noun.repeats() { // a row is ticked by its box
		boxes := l.phraseHits(p, container)
		for i, h := range boxes {
			boxes[i].loc = h.loc.inside(anyRole("checkbox"))
			boxes[i].n = l.count(boxes[i].loc)
		}
		return slices.DeleteFunc(boxes, func(h hit) bool { return h.n == 0 })
	}
	if n == nil {
		return nil
	}
	var hits []hit
	scopes := l.scopes(p)
	for _, scope := range scopes {
		for _, h := range l.hitsIn(scope.loc, p, k, n) {
			h.rank, h.of = max(h.rank, scope.rank), p.noun
			// Of several places, the one that has the thing is meant. But each has a first.
			if !sentence.IsPage(p.Scope) && p.Ordinal != 0 {
				h.n = max(h.n, scope.n, len(scopes))
			}
			hits = append(hits, h)
		}
	}
	return hits
}

// hitsIn returns what the closest finders of p find in one scope.
func (l *look) hitsIn(scope locator, p phrase, k, n *noun) []hit {
	seen := func(loc locator) locator {
		if n := len(loc) - 1; loc[n].Kind == op.Word { // a word also finds a value that is still empty, and a field behind its widget
			return loc
		}
		return loc.visible()
	}
	if k == fileInput { // pages hide these behind a styled label
		seen = func(loc locator) locator { return loc }
	}
	for r := exact; r <= l.tolerance && (r <= loose || !l.exactOnly); r++ {
		var hits []hit
		var union locator
		var members []locator
		for _, f := range l.finders(scope, p, k, n, r) {
			if f = (finder{p.qualified(f.loc), p.qualified(f.simpler)}); f.loc == nil {
				continue
			}
			if l.count(seen(scope.inside(f.loc))) == 0 {
				continue
			}
			members = append(members, l.simplest(scope, f))
			if union == nil || l.count(seen(scope.inside(union.or(f.loc)))) > l.count(seen(scope.inside(union))) {
				union = union.or(members[len(members)-1])
			}
		}
		if union != nil {
			loc := l.single(scope, union, members, p, seen)
			hits = append(hits, hit{loc: loc, n: l.count(loc), rank: r})
		}
		if l.seekingSimilar && p.Name != nil && len(hits) > 0 {
			l.noteSimilar(scope, hits[0].loc, p, k, n, r)
		}
		if p.Ordinal != 0 && len(hits) == 1 {
			if hits[0].n < p.Ordinal {
				return nil
			}
			hits[0].loc, hits[0].n = hits[0].loc.nth(max(p.Ordinal-1, -1)), 1
		}
		if len(hits) > 0 {
			return hits
		}
	}
	return nil
}

// qualified narrows things to those with p's state and its further texts. It returns nil for a state that no selector tells.
func (p phrase) qualified(things locator) locator {
	css := states[p.State].css
	if things == nil || p.State != "" && css == "" || p.Also != nil && p.noun.holds != anyText {
		return nil
	}
	if css != "" && css != "*" {
		things = things.and(selector(css))
	}
	for _, more := range p.Also {
		things = things.with(textOf(more).asWords())
	}
	return things
}

// simplest writes what f finds in the plainest way that is as strict, and finds the same things today.
func (l *look) simplest(scope locator, f finder) locator {
	for _, loc := range []locator{l.spelling(scope, f.loc), f.simpler} {
		if loc != nil && l.areSame(scope.inside(loc), scope.inside(f.loc)) {
			return loc
		}
	}
	return f.loc
}

func (l *look) areSame(a, b locator) bool {
	n := l.count(a)
	return n == l.count(b) && n == l.count(a.and(b))
}

// spelling returns the page's own locator for a name that loc has a pattern for, 'Sign in' for "sign in", or nil.
// A check keeps the sentence's words, and a name with a number may be another tomorrow.
func (l *look) spelling(scope, loc locator) locator {
	if l.checking || len(loc) != 1 || loc[0].Kind == op.Word || loc[0].Text == nil || !(match{pattern: *loc[0].Text}).isPattern() || strings.Contains(loc[0].Text.Code, "params.") {
		return nil
	}
	spelled := inspect[locator](l, scope.inside(loc), "inspectSpelling", string(loc[0].Kind))
	if spelled == nil || len(spelled[0].Text.Text) > 40 || unsteady.MatchString(spelled[0].Text.Text) {
		return nil
	}
	return spelled
}

// unsteady finds a number, an address or the glyph of an icon font in a name.
var unsteady = regexp.MustCompile(`[\d@\p{Co}]`)

// single narrows a union of finders to what a user would count: no hidden
// twins, no thing twice because it is wrapped in its like, and, while a modal
// dialog is open, nothing behind it.
func (l *look) single(scope, union locator, members []locator, p phrase, seen func(locator) locator) locator {
	candidates := []locator{scope.inside(union)}
	if p.Ordinal == 0 && l.count(seen(candidates[0])) > 1 {
		if modal := selector("dialog:modal, [aria-modal=true]").visible(); len(scope) == 0 && l.count(modal) == 1 {
			candidates = append(candidates, modal.inside(union))
			if dialog := anyRole("dialog"); l.count(dialog) == 1 && l.boxOf(dialog) == l.boxOf(modal) {
				candidates[1] = dialog.inside(union)
			}
		}
		if innermost := scope.inside(union).hasNot(union); !union[0].Is(op.Any) && l.count(seen(innermost)) == 1 {
			for _, m := range members {
				if m = scope.inside(m); l.count(seen(m)) == 1 && l.boxOf(seen(m)) == l.boxOf(seen(innermost)) {
					candidates = append(candidates, m)
				}
			}
			candidates = append(candidates, innermost)
		}
	}
	loc := candidates[max(0, slices.IndexFunc(candidates, func(c locator) bool { return l.count(seen(c)) == 1 }))]
	if shown := l.count(loc.shown()); l.count(seen(loc)) > 1 && shown > 0 && shown < l.count(seen(loc)) && p.Ordinal == 0 {
		return loc.shown() // its twins are in a closed drawer, or the like
	}
	if l.count(loc) > l.count(seen(loc)) {
		return seen(loc)
	}
	return loc
}
