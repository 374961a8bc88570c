package match

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/match/saved"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// apps has the saved pages of each library and app.
var apps = sync.OnceValues(func() (map[string][]saved.Page, error) {
	all := map[string][]saved.Page{}
	paths, err := filepath.Glob("testdata/*.json.gz")
	for _, path := range paths {
		if all[strings.TrimSuffix(filepath.Base(path), ".json.gz")], err = saved.Read(path); err != nil {
			break
		}
	}
	return all, err
})

func eachApp(t *testing.T, test func(t *testing.T, pages []saved.Page)) {
	all, err := apps()
	require.NoError(t, err)
	require.NotEmpty(t, all)
	for name, pages := range all {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, pages)
		})
	}
}

func TestWordsMeanWhatTheyWereSeenToMean(t *testing.T) {
	eachApp(t, func(t *testing.T, pages []saved.Page) {
		for i, each := range pages {
			p := New(each.Model)
			for _, c := range each.Cases {
				assert.True(t, p.Means(sentence.Words(c.Words), Verb(c.Verb), p.Nodes[c.Node]), "page %d: %s %s", i, c.Verb, c.Words)
			}
		}
	})
}

// speaksOf reports whether a sentence, read back, has a node as its target.
func speaksOf(said sentence.Span, v Verb, p *Page, n *Node) bool {
	parsed, err := sentence.ParseWords(said, !fits[v].acts)
	return err == nil && slices.ContainsFunc(parsed.Whole, func(r sentence.Reading) bool { return r.Target() != nil && p.Means(r.Target(), v, n) })
}

// No sentence here was written by anyone. The seed only picks the nodes of runs too long to try whole.
func TestEveryControlAndValueHasASentenceThatMeansIt(t *testing.T) {
	const mostOfAKind = 25
	eachApp(t, func(t *testing.T, pages []saved.Page) {
		random, tried := rand.New(rand.NewPCG(1, 2)), 0
		for i, each := range pages {
			p := New(each.Model)
			for _, n := range p.Nodes {
				v := VerbFor(n)
				if like := len(p.shapes[n.shape]); v == "" || !p.InReach(n) && !n.Has("disabled") || random.IntN(like) >= mostOfAKind {
					continue
				}
				tried++
				said := p.Sentence(n, v)
				if assert.NotNil(t, said, "page %d: nothing describes node %d, %s %.40q", i, n.index, n.Role, n.Text) {
					assert.True(t, speaksOf(said, v, p, n), "page %d: %s does not mean node %d", i, said, n.index)
				}
			}
		}
		t.Log(tried, "sentences")
	})
}

// score is the number of right picks, less ten for each that lies elsewhere on the page.
func score(pages []*Page, cases [][]saved.Case, with costs) (sum int) {
	for i, p := range pages {
		p.costs, p.ranked = with, map[question][]Match{}
		for _, c := range cases[i] {
			words, v := sentence.Words(c.Words), Verb(c.Verb)
			if p.Means(words, v, p.Nodes[c.Node]) {
				sum++
			} else if best, meant := Leaders(p.Rank(words, v, p.Root())), p.Nodes[c.Node]; len(best) == 1 && !best[0].Node.Holds(meant) && !meant.Holds(best[0].Node) {
				sum -= 10
			}
		}
	}
	return sum
}

// Each cost is moved up and down by half a lead. A move that the other apps would choose must not
// do better on the app that is left out, and no move may make any app pick a wrong node.
func TestCostsHoldForAnAppThatIsLeftOut(t *testing.T) {
	all, err := apps()
	require.NoError(t, err)
	type move struct {
		fact evidence
		by   int
	}
	gains := map[move]map[string]int{}
	for name, savedPages := range all {
		var pages []*Page
		var cases [][]saved.Case
		for _, each := range savedPages {
			pages, cases = append(pages, New(each.Model)), append(cases, each.Cases)
		}
		base := score(pages, cases, defaultCosts)
		for fact := range defaultCosts {
			for _, m := range []move{{fact, -Lead / 2}, {fact, Lead / 2}} {
				moved := maps.Clone(defaultCosts)
				moved[fact] += m.by
				if gains[m] == nil {
					gains[m] = map[string]int{}
				}
				gains[m][name] = score(pages, cases, moved) - base
				assert.Greater(t, gains[m][name], -10, "%s picks a wrong node when %q moves by %d", name, fact, m.by)
			}
		}
	}
	for m, byApp := range gains {
		total := 0
		for _, gain := range byApp {
			total += gain
		}
		for name, own := range byApp {
			assert.False(t, total-own > 0 && own > 0, "moving %q by %d helps the other apps, and %s too", m.fact, m.by, name)
		}
	}
}
