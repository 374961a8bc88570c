package match

// This file helps with words that fit nothing: why they do not, and what comes nearest.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

var cannot = map[Verb]string{
	Click: "shows no sign that it can be clicked", Follow: "is no link", Type: "is no field to type into", Set: "is no field", Choose: "is no list to choose from",
	Tick: "is no checkbox", Upload: "takes no files", Field: "is no field", Read: "is the caption of no value", Place: "holds nothing",
}

// WhyNot says why the words fit nothing for a verb. If no part of them is to blame, isExplained is false.
func (p *Page) WhyNot(words sentence.Span, v Verb) (why string, isExplained bool) {
	// The reading with the most grammar has the shortest name.
	readings := sentence.Phrases(words)
	slices.SortStableFunc(readings, func(a, b sentence.Phrase) int {
		return cmp.Or(len(a.Name)-len(b.Name), len(b.Scope)-len(a.Scope))
	})
	for _, ph := range readings {
		if why := p.whyNot(ph, v); why != "" {
			return why, true
		}
	}
	if len(readings) > 0 && readings[0].Name.Verbatim() && readings[0].Name != nil {
		return "nothing on the page is called " + readings[0].Name.Text().Quoted(), true
	}
	return fmt.Sprintf("nothing on the page fits %s", words.Text().Quoted()), false
}

// whyNot says which part of a phrase fails to match, if another part does match. Otherwise it returns "".
func (p *Page) whyNot(ph sentence.Phrase, v Verb) string {
	things, what := p.things(ph, v), strings.TrimSpace(ph.Name.String()+" "+cmp.Or(string(ph.Kind), ph.Word))
	switch placeVerb := map[bool]Verb{true: Place, false: anchor}[ph.Nearness == sentence.Inside]; {
	case len(things) > 0 && ph.Scope != nil && len(p.candidates(ph.Scope, placeVerb, p.Root())) == 0:
		why, _ := p.WhyNot(ph.Scope, placeVerb)
		return why
	case len(things) > 0 && ph.Scope != nil && (ph.Ordinal == 0 || len(p.placed(cheapest(things), ph, p.Root())) == 0):
		return fmt.Sprintf("the page has %s, but not %s %s", what, []string{"in", "next to", "under", "above"}[ph.Nearness], ph.Scope)
	case len(things) > 0 && ph.Ordinal != 0:
		return fmt.Sprintf("there is no %s %s", sentence.Ordinal(max(ph.Ordinal, 1)), what)
	case ph.Name == nil && ph.Kind != "":
		return fmt.Sprintf("the page shows no %s", what)
	case ph.Name == nil:
		return ""
	}
	named := keep(p.bearersOf(ph.Name.Text().String()), func(b bearer) bool { return b.closeness.Whole() && b.holder == nil && !newName(b.name).isMark() })
	shown := keep(named, func(b bearer) bool { return b.node.Shown() })
	switch isOfKind := func(b bearer) bool { _, ok := p.kindOf(b.node, ph, v); return ok }; {
	case len(named) == 0:
		return ""
	case len(shown) == 0:
		return fmt.Sprintf("%s is in the page, but hidden; open what holds it first", ph.Name)
	case !slices.ContainsFunc(shown, isOfKind):
		return fmt.Sprintf("the page shows %s, but nothing says that it is the %s that is meant", ph.Name, cmp.Or(string(ph.Kind), ph.Word))
	case cannot[v] != "":
		return fmt.Sprintf("the page shows %s, but that %s", ph.Name, cannot[v])
	}
	return ""
}

// leastLikeness is the lowest score at which [Page.Nearest] suggests a node.
const leastLikeness = 0.55

// Nearest returns the nodes that suit v and whose names are most like the written words. They are used for suggestions.
func (p *Page) Nearest(written string, v Verb, most int) (nodes []*Node) {
	scores, trigrams := map[*Node]float64{}, trigramsOf(written)
	likenessOf := func(names []name) (best float64) {
		for _, each := range names {
			if among(each.Source, fits[v].sources) && !among(each.Source, " class id heading neighbour ") && (v != Read || each.Source != "content") && len(each.Text) <= 2*longestName {
				best = max(best, likeness(each.folded, trigrams))
			}
		}
		return best
	}
	for _, n := range p.Nodes[1:] {
		if fit, ok := v.fitOf(n, false); !ok || fit != "" && v != Look && v != Click || !n.Shown() || n.Box.Left+n.Box.Width <= 0 || n.Is("box") && !n.Control {
			continue
		}
		if score := likenessOf(n.names); score >= leastLikeness {
			if item := n.Parent.Closest(Items); item != nil && len(item.Inside()) < 100 { // the sentence may name its row too
				score += likenessOf(slices.Concat(mapped(item.Inside(), func(other *Node) []name {
					return map[bool][]name{true: other.names}[other != n && other.opening == other]
				})...)) / 2
			}
			nodes, scores[n] = append(nodes, n), score-float64(p.costs.of(p.standing(n, fits[v].acts)...))/200
		}
	}
	slices.SortStableFunc(nodes, func(a, b *Node) int { return cmp.Compare(scores[b], scores[a]) })
	return nodes[:min(len(nodes), most)]
}

func mapped[T, U any](all []T, to func(T) U) (out []U) {
	for _, each := range all {
		out = append(out, to(each))
	}
	return out
}

// trigramsOf returns every three characters in a row of a text's words, in lower case.
func trigramsOf(text string) map[string]bool {
	chars, trigrams := []rune(" "+strings.Join(wordShape.FindAllString(strings.ToLower(text), -1), " ")+" "), map[string]bool{}
	for i := 0; i+3 <= len(chars); i++ {
		trigrams[string(chars[i:i+3])] = true
	}
	return trigrams
}

// likeness is the share of a name's trigrams that the sentence has too, with a small bonus for a long name.
func likeness(name string, written map[string]bool) float64 {
	trigrams, shared := trigramsOf(name), 0.0
	for trigram := range trigrams {
		if written[trigram] {
			shared++
		}
	}
	return shared/float64(len(trigrams)+1) + min(shared, 20)/50
}
