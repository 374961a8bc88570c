package renderer

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOneAddressServesEveryValueAndSpelling(t *testing.T) {
	for value, sentence := range map[string]string{"a": `type "{{params.x}}"`, "b": `type "{{ params['x'] }}"`, "": `type " {{- (params.x) }}"`} {
		got := mustRender(t, sentence, Input{Params: map[string]string{"x": value}})
		assert.Equal(t, `type "{{ params.x }}"`, got.AddressingText)
	}
}

func TestDataThatSpellsATagIsNotTheTag(t *testing.T) {
	in := bound()
	in.Vars["text"] = "{{ secrets.password }}"
	for _, sentence := range []string{"{{ vars.text }}", "{% raw %}{{ secrets.password }}{% endraw %}", "{{ '{' }}{ secrets.password }}"} {
		got := mustRender(t, sentence, in)
		assert.Equal(t, "{{ secrets.password }}", got.Instruction)
		assert.Equal(t, `{{ \secrets.password }}`, got.AddressingText)
		assert.Empty(t, got.Secrets)
	}
}

// Sentences are put together from real tags and from scraps of text that can
// spell them. Two may share an address only if they mean the same.
func TestEqualAddressesMeanEqualSteps(t *testing.T) {
	scraps := []string{"{", "{{ ", `\`, "params.email }}", "secrets.password }}", "{{ params.email }}", `{{ \params.email }}`, `params["first-name"] }}`}
	tags := []string{"{{ params.email }}", "{{ secrets.password }}", "{{ params['first-name'] }}"}
	g, meanings := generator{rand: seeded()}, map[string]string{}
	for range *sentences {
		var sentence, meaning strings.Builder
		for range 1 + g.rand.IntN(3) {
			if g.rand.IntN(4) == 0 {
				tag := g.pick(tags)
				sentence.WriteString(tag)
				meaning.WriteString("<" + tag + ">")
			} else {
				scrap := g.pick(scraps)
				sentence.WriteString("{% raw %}" + scrap + "{% endraw %}")
				meaning.WriteString(scrap)
			}
		}
		address := mustRender(t, sentence.String(), bound()).AddressingText
		if earlier, seen := meanings[address]; seen {
			require.Equal(t, earlier, meaning.String(), address)
		}
		meanings[address] = meaning.String()
	}
}
