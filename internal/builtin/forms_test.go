package builtin

import (
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

type example struct {
	form, sentence string
	assertion      bool
}

// documented returns the examples in the manual's two tables of forms.
func documented(t testing.TB) []example {
	manual, err := os.ReadFile("../../docs/builtin.md")
	require.NoError(t, err)
	quoted := regexp.MustCompile("`([^`]+)`")
	var examples []example
	var section string
	for line := range strings.Lines(string(manual)) {
		if title, ok := strings.CutPrefix(line, "## "); ok {
			section = strings.TrimSpace(title)
		}
		if cells := strings.Split(line, "|"); len(cells) == 5 && (section == "Actions" || section == "Assertions") {
			for _, m := range quoted.FindAllStringSubmatch(cells[2], -1) {
				examples = append(examples, example{strings.TrimSpace(cells[1]), m[1], section == "Assertions"})
			}
		}
	}
	return examples
}

func formsOf(step renderer.Prepared, assertion bool) []string {
	parsed, _ := sentence.Parse(step, assertion)
	var names []string
	for _, r := range slices.Concat(append(parsed.Clauses, parsed.Whole)...) {
		names = append(names, r.Form)
	}
	return names
}

func rendered(t *testing.T, sentence string) renderer.Prepared {
	t.Helper()
	step, err := renderer.Render(sentence, renderer.Input{})
	require.NoError(t, err)
	return step
}

func words(s string) renderer.Part { return renderer.Part{Kind: renderer.Text, Text: s} }

func TestTheManualListsTheForms(t *testing.T) {
	listed := map[string]bool{}
	for _, e := range documented(t) {
		listed[e.form] = true
		assert.Contains(t, formsOf(rendered(t, e.sentence), e.assertion), e.form, e.sentence)
	}
	assert.ElementsMatch(t, sentence.Forms(), slices.Collect(maps.Keys(writers)))
	for _, form := range sentence.Forms() {
		assert.True(t, listed[form], "the manual has no example of %q", form)
	}
}

func TestSpellingDoesNotChangeTheForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	quotation := regexp.MustCompile(`"([^"]*)"`)
	for _, e := range documented(t) {
		for range 5 {
			marks := []string{`"$1"`, `'$1'`, `“$1”`, `‘$1’`, "`$1`", `«$1»`}
			s := quotation.ReplaceAllString(e.sentence, marks[random.IntN(len(marks))])
			s = strings.ReplaceAll(s, " ", []string{" ", "  ", "\t", "\r\n"}[random.IntN(4)])
			s = strings.ToUpper(string([]rune(s)[:1])) + string([]rune(s)[1:]) + []string{"", ".", ". "}[random.IntN(3)]
			assert.Contains(t, formsOf(rendered(t, s), e.assertion), e.form, s)
		}
	}
}

func randomText(random *rand.Rand) string {
	bits := []string{" into ", " in the ", " and press Enter", "button", "first", `"`, "'", "”", `\`, "/", "${x}", "`", "\n", "\u2028", "\x00", ".", ",", "(", "[", "*", "é", "5", " "}
	var b strings.Builder
	for range 1 + random.IntN(8) {
		b.WriteString(bits[random.IntN(len(bits))])
	}
	return b.String()
}

func TestSubstitutedValuesAreNeverGrammar(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		value, quote := randomText(random), []string{"", `"`, "'"}[random.IntN(3)]
		step := renderer.Prepared{Parts: []renderer.Part{words("type " + quote), {Kind: renderer.Value, Text: value}, words(quote + " into Name")}}
		parsed, err := sentence.Parse(step, false)
		readings := parsed.Whole
		require.NoError(t, err, "%q", value)
		require.Len(t, readings, 1, "%q", value)
		assert.Equal(t, value, readings[0].Value().Text().String())
		assert.Equal(t, "Name", readings[0].Target().String())
	}
}

// Whatever a sentence holds, the code has it as text: a string that equals it, and a pattern that finds it.
func TestTextStaysTextInCode(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	vm := goja.New()
	require.NoError(t, vm.Set("ui", map[string]any{"escape": regexp.QuoteMeta}))
	for range 300 {
		fixed, param := randomText(random), "p"+randomText(random)+"q"
		require.NoError(t, vm.Set("params", map[string]any{"x": param}))
		for _, value := range []text{plain(fixed + "z"), {{Kind: renderer.Value, Today: fixed}, {Kind: renderer.Param, Name: "x", Today: param}}} {
			got, err := vm.RunString("[" + value.js() + ", " + value.regexp("", "", "").js() + ".test(" + value.js() + ")]")
			require.NoError(t, err, "%q", value)
			assert.Equal(t, []any{value.String(), true}, got.Export(), value.regexp("", "", "").js())
		}
	}
}

func TestLongSentencesAreRefused(t *testing.T) {
	for _, long := range []string{"click " + strings.Repeat("a in ", 5000), "type " + strings.Repeat("x in ", 23) + "x", "in " + strings.Repeat("in ", 20) + "type " + strings.Repeat("in ", 20)} {
		step := renderer.Prepared{Parts: []renderer.Part{words(long)}}
		if parsed, err := sentence.Parse(step, false); err == nil {
			assert.LessOrEqual(t, len(parsed.Whole), 64)
		} else {
			assert.ErrorIs(t, Readable(step, false), ErrUnreadable)
		}
	}
}
