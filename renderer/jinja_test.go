package renderer

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/renderer/internal/jinja"
)

var (
	seed      = flag.Uint64("seed", 1, "seed of the generated sentences")
	sentences = flag.Int("sentences", 2000, "how many sentences each generating test makes")
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }

var sample = Input{
	Vars: map[string]string{
		"user": "ada", "qty": "3", "price": "19.5", "empty": "", "tags": "red,Green,blue,red",
		"pad": " \t Tom & Jerry <3\u00a0\n", "quote": `say "hi" it's`, "greek": "ΟΔΥΣΣΕΥΣ Σ", "de": "straße ǆ ﬁn İz",
		"lines": "one\r\n\ntwo three\n", "tpl": "{{ order }} {% var x %}", "first-name": "Grace", "items": "7",
	},
	Memory: map[string]string{"order": "A-1042", "name": "Blue Mug", "total": "1200"},
}

type verdict struct{ Text, Error string }

// askJinja renders templates with real Jinja2.
func askJinja(t *testing.T, in Input, templates []string) []verdict {
	pythons := []string{"/usr/bin/python3", "python3", "python"}
	found := slices.IndexFunc(pythons, func(python string) bool { return exec.Command(python, "-c", "import jinja2").Run() == nil })
	require.GreaterOrEqual(t, found, 0, "no Python here can import jinja2: install python3-jinja2 (Debian), or run pip install jinja2")
	job, err := json.Marshal(map[string]any{"vars": in.Vars, "memory": in.Memory, "templates": templates})
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), pythons[found], "testdata/oracle.py")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(job), os.Stderr
	reply, err := cmd.Output()
	require.NoError(t, err)
	var verdicts []verdict
	require.NoError(t, json.Unmarshal(reply, &verdicts))
	require.Len(t, verdicts, len(templates))
	return verdicts
}

// compare holds each template to the rule: Jinja's text, or a refusal with a
// position. It returns how many Jinja renders, and those of them that we refuse.
func compare(t *testing.T, templates []string) (rendered int, refused []string) {
	for i, want := range askJinja(t, sample, templates) {
		got, err := Render(templates[i], sample)
		if want.Error == "" && isBlank(want.Text) {
			assert.ErrorIs(t, err, failure.ErrAuthoring, templates[i])
			continue
		}
		if want.Error == "" {
			rendered++
		}
		switch {
		case err != nil:
			assertRefusal(t, templates[i], err)
			if want.Error == "" {
				refused = append(refused, fmt.Sprintf("%q: %v", templates[i], err))
			}
		case want.Error != "":
			t.Errorf("%q\n  renders %q\n  Jinja: %s", templates[i], got.Instruction, want.Error)
		case got.Instruction != want.Text || got.AddressingText != want.Text:
			t.Errorf("%q\n  renders %q\n  Jinja   %q", templates[i], got.Instruction, want.Text)
		}
	}
	t.Logf("Jinja renders %d of %d; %d of those are refused", rendered, len(templates), len(refused))
	return rendered, refused
}

var refusal = regexp.MustCompile(`^authoring error: (line \d+, column \d+: |the sentence )`)

func assertRefusal(t *testing.T, template string, err error) {
	t.Helper()
	assert.ErrorIs(t, err, failure.ErrAuthoring, template)
	assert.Regexp(t, refusal, err, template)
	assert.NotContains(t, err.Error(), jinja.Fault, template)
}

// lines reads a file of one template a line, in which ⏎ is a line feed.
func lines(t *testing.T, path string) (templates []string) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && !strings.HasPrefix(line, "# ") {
			templates = append(templates, strings.NewReplacer("⏎", "\n", "␍", "\r").Replace(line))
		}
	}
	return templates
}

func TestEverydaySentencesMatchJinja(t *testing.T) {
	templates := lines(t, "testdata/everyday.txt")
	rendered, refused := compare(t, templates)
	assert.Equal(t, len(templates), rendered, "Jinja must render every line of the file")
	assert.Empty(t, refused)
}

func TestCornersMatchJinjaOrAreRefused(t *testing.T) {
	compare(t, lines(t, "testdata/corners.txt"))
}

func generate(sentence func() string) []string {
	templates := make([]string, *sentences)
	for i := range templates {
		templates[i] = sentence()
	}
	return templates
}

func TestGeneratedSentencesMatchJinja(t *testing.T) {
	g := generator{rand: seeded()}
	rendered, refused := compare(t, generate(g.sentence))
	assert.Greater(t, rendered, *sentences*2/3, "the grammar must mostly make valid sentences")
	assert.Less(t, len(refused), rendered/50, "over 2%% refused:\n%s", strings.Join(refused, "\n"))
}

func TestIllTypedSentencesMatchJinjaOrAreRefused(t *testing.T) {
	g := generator{rand: seeded(), slips: 0.15}
	rendered, _ := compare(t, generate(g.sentence))
	assert.Greater(t, rendered, *sentences/4)
}

func TestDamagedSentencesMatchJinjaOrAreRefused(t *testing.T) {
	g := generator{rand: seeded()}
	rendered, _ := compare(t, generate(func() string { return g.damage(g.sentence()) }))
	assert.Greater(t, rendered, *sentences/10)
}

func TestUnicodeRulesMatchJinja(t *testing.T) {
	const show = `{% for c in vars.CHUNK %}{{ [c, c.upper(), c.lower(), c.title(), c.swapcase(), c.casefold(), c | int(-1), ` +
		`('AΣ' ~ c ~ 'a') | lower, (c ~ 'Σ') | lower, c.isalnum(), c.isalpha(), c.isspace(), c.islower(), c.isupper(), c.istitle()] }}ↈ{% endfor %}`
	// Unicode 15 made these lower case, and 16 gave the rest a capital.
	const unsettled = "\u10fc\ua7f2\ua7f3\ua7f4\uab69\u019b\u0264\U0001171e"
	var chars []rune
	for r := range rune(unicode.MaxRune) {
		special := unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt, unicode.Other_Lowercase, unicode.Other_Uppercase, unicode.Nd, unicode.Z, unicode.P)
		known := unicode.IsGraphic(r) || unicode.In(r, unicode.Cc, unicode.Cf)
		if known && (special || r < 0x500 || r%101 == 0) && r != 'ↈ' && !strings.ContainsRune(unsettled, r) {
			chars = append(chars, r)
		}
	}
	in := Input{Vars: map[string]string{}, Memory: map[string]string{}}
	var templates []string
	for chunk := range slices.Chunk(chars, 500) {
		name := fmt.Sprint("c", len(in.Vars))
		in.Vars[name] = string(chunk)
		templates = append(templates, strings.Replace(show, "CHUNK", name, 1),
			"{% for c in vars."+name+" %}{{ c is assigned }}ↈ{% endfor %}")
	}
	verdicts := askJinja(t, in, templates)
	for i := 0; i < len(templates); i += 2 {
		got, err := Render(templates[i], in)
		require.NoError(t, err)
		require.Empty(t, verdicts[i].Error)
		want, assigned := strings.Split(verdicts[i].Text, "ↈ"), strings.Split(verdicts[i+1].Text, "ↈ")
		for j, row := range strings.Split(got.Instruction, "ↈ") {
			if assigned[j] != "False" && row != want[j] {
				t.Errorf("renders %+q\n  Jinja %+q", row, want[j])
			}
		}
	}
}
