package gate

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

func TestWholeWords(t *testing.T) {
	for _, in := range []string{"5", "$5", "5.", "a 5 b", `\b5\b`, "Qty5"} {
		assert.True(t, has(in, "5"), in)
	}
	for _, in := range []string{"15", "5.50", "0.5", "51", `5\.5`} {
		assert.False(t, has(in, "5"), in)
	}
	assert.False(t, has("Unpaid", "Paid"))
}

// Whatever a value holds, it is found in code that quotes it, and altering it leaves valid code.
func TestAlteredCodeStaysValid(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("ab Z09'\"`/\\$.{}()[]*+?^|é世😀\n")
	for range 500 {
		text := "x"
		for range random.IntN(8) {
			text += string(alphabet[random.IntN(len(alphabet))])
		}
		v := value{Text: strings.TrimSpace(text)}
		code := readCode(fn("/* é */ await expect(page.getByText(" + op.Quote(v.Text) + ")).toHaveText(`${" + op.Quote(v.Text) + "}`);"))
		require.GreaterOrEqual(t, len(code.sites(v)), 2, text)
		for _, other := range others(v.Text) {
			altered := code.altered(code.replacing(v, other))
			_, err := script.Compile(altered)
			require.NoError(t, err, altered)
			require.NotEqual(t, code.text, altered)
		}
	}
}
