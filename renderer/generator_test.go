package renderer

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"sync"
)

// grammar maps each symbol of testdata/grammar.txt to its productions.
var grammar = sync.OnceValue(func() map[string][]string {
	data, err := os.ReadFile("testdata/grammar.txt")
	if err != nil {
		panic(err)
	}
	rules := map[string][]string{}
	marks := strings.NewReplacer("⏎", "\n", "␍", "\r", "␣", " ", "∅", "")
	for line := range strings.Lines(string(data)) {
		if name, productions, ok := strings.Cut(strings.TrimSpace(line), " → "); ok {
			rules[name] = append(rules[name], strings.Split(marks.Replace(productions), " ¦ ")...)
		}
	}
	return rules
})

var symbol = regexp.MustCompile(`‹\w+›`)

type generator struct {
	rand *rand.Rand
	// slips is the share of operands that get a value of any type.
	slips float64
}

func (g generator) pick(choices []string) string { return choices[g.rand.IntN(len(choices))] }

func (g generator) sentence() string { return g.expand("sentence", 2+g.rand.IntN(3)) }

// expand derives a text from a symbol. A symbol X that has a lower-case twin x
// takes up one level of depth, and at the bottom gives way to its twin.
func (g generator) expand(name string, depth int) string {
	switch name {
	case "anyfloat":
		return fmt.Sprintf("%.*e", g.rand.IntN(17), g.rand.Float64()*math.Pow10(g.rand.IntN(26)-7))
	case "S", "I", "F", "B", "L", "N", "s", "i":
		if g.rand.Float64() < g.slips {
			name = "slip"
		}
	}
	if leaf := strings.ToLower(name); leaf != name {
		if depth--; depth < 0 || g.rand.IntN(5) == 0 {
			name = leaf
		}
	}
	return symbol.ReplaceAllStringFunc(g.pick(grammar()[name]), func(s string) string {
		return g.expand(strings.Trim(s, "‹›"), depth)
	})
}

// damage makes a typing mistake or two.
func (g generator) damage(sentence string) string {
	runes := []rune(sentence)
	for range 1 + g.rand.IntN(2) {
		at := g.rand.IntN(len(runes) + 1)
		tail, insert := runes[at:], ""
		if g.rand.IntN(2) == 0 {
			tail = tail[min(len(tail), 1+g.rand.IntN(3)):]
		}
		if g.rand.IntN(3) > 0 {
			insert = g.pick(grammar()["typo"])
		}
		runes = []rune(string(runes[:at]) + insert + string(tail))
	}
	return string(runes)
}
