package renderer

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// checkInvariants holds for any sentence at all.
func checkInvariants(t *testing.T, sentence string) {
	in := sample
	in.Vars, in.Memory = maps.Clone(sample.Vars), maps.Clone(sample.Memory)
	in.HasSecret = func(string) bool { return true }
	got, err := Render(sentence, in)
	again, errAgain := Render(sentence, in)
	require.Equal(t, got, again, sentence)
	require.Equal(t, err, errAgain, sentence)
	require.True(t, maps.Equal(sample.Vars, in.Vars) && maps.Equal(sample.Memory, in.Memory), "%q changed its input", sentence)
	if err != nil {
		assertRefusal(t, sentence, err)
		return
	}
	require.True(t, utf8.ValidString(got.Instruction) && utf8.ValidString(got.AddressingText), sentence)
	require.False(t, isBlank(got.Instruction), sentence)

	var text strings.Builder
	var captures []string
	for i, part := range got.Parts {
		switch part.Kind {
		case Capture:
			captures = append(captures, part.Text)
		case Param:
			require.Contains(t, got.Params, part.Text, sentence)
		case Secret:
			require.Contains(t, got.Secrets, part.Text, sentence)
		default:
			require.False(t, part.Kind == Text && (part.Text == "" || i > 0 && got.Parts[i-1].Kind == Text), sentence)
			text.WriteString(part.Text)
		}
	}
	require.Equal(t, got.Captures, captures, sentence)
	if !slices.ContainsFunc(got.Parts, Part.lateBound) {
		require.Equal(t, got.Instruction, text.String(), sentence)
	}
}

var ownTags = []string{"{% var a %}", `"{{ params.order }}"`, "'{{ secrets.x }} y'", "{{ params.name }}", ""}

func TestInvariantsOfGeneratedSentences(t *testing.T) {
	g := generator{rand: seeded(), slips: 0.05}
	for i := range *sentences {
		sentence := g.pick(ownTags) + g.sentence() + g.pick(ownTags)
		if i%2 == 0 {
			sentence = g.damage(sentence)
		}
		checkInvariants(t, sentence)
	}
}

func TestValuesAreNeverParsedOrChanged(t *testing.T) {
	g := generator{rand: seeded()}
	odd := []string{"\x00", "\x1f", "\ue000", "0 1 ", "\r\n", "<&>", "{% var x %}", "{{ params.x }}"}
	for range *sentences {
		value := g.pick(odd) + g.damage(g.sentence()) + g.pick(odd)
		got := mustRender(t, "[{{ vars.v }}|{{ m }}]", Input{Vars: map[string]string{"v": value}, Memory: map[string]string{"m": value}})
		require.Equal(t, "["+value+"|"+value+"]", got.Instruction)
		require.Empty(t, got.Captures)
		require.Empty(t, got.Params)
	}
}

func FuzzRender(f *testing.F) {
	for _, c := range loadShared(f).Cases {
		f.Add(c.Template)
	}
	g := generator{rand: seeded()}
	for range 100 {
		f.Add(g.sentence() + g.pick(ownTags))
	}
	f.Fuzz(checkInvariants)
}
