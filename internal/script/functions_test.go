package script

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const twoUses = `const shared = (x) => (x + '!');

// The first page.
async function step() {
  return shared(first());
}

/** Only for step. */
function first() {
  return 'one';
}

// The second page.
async function step2() {
  return shared('step2');
}
`

func outcome(t *testing.T, code string, use int) any {
	t.Helper()
	p, err := Compile(code)
	require.NoError(t, err, code)
	r := p.Run(t.Context(), testEnv(func(e *Env) { e.Use = use }))
	require.NoError(t, r.Err, code)
	return r.Value
}

func TestFunction(t *testing.T) {
	first, _, _ := strings.Cut(twoUses, "\n// The second")
	assert.Equal(t, first, Function(twoUses, 1))
	assert.Equal(t, first, Function(strings.ReplaceAll(twoUses, "\n", "\r\n"), 3))
	assert.Equal(t, "const shared = (x) => (x + '!');\n\n// The second page.\nasync function step() {\n  return shared('step2');\n}\n", Function(twoUses, 2))
	assert.Equal(t, "function step( {", Function("function step( {", 2))
	assert.Equal(t, "ab", outcome(t, Function(`const step = async () => ('a'); const step2 = async () => await step() + 'b'`, 2), 1))
}

func TestSplice(t *testing.T) {
	const candidate = "async function step() {\n  return 'new';\n}\n"
	assert.Equal(t, twoUses+"\nasync function step3() {\n  return 'new';\n}\n", Splice(twoUses, 3, candidate))
	assert.Equal(t, strings.Replace(twoUses, "shared('step2')", "'new'", 1), Splice(twoUses, 2, candidate))
	assert.NotContains(t, Splice(twoUses, 1, candidate), "Only for step", "a helper goes with its only user")
	assert.Equal(t, twoUses, Splice(twoUses, 2, "const shared = (x) => (x + '!');\nasync function step() {\n  return shared('step2');\n}"))
	assert.Equal(t, candidate, Splice("function step( {", 2, candidate))
	assert.Equal(t, candidate, Splice("", 1, candidate))
}

func TestSplicedHelpersDoNotCollide(t *testing.T) {
	const candidate = `const shared = () => 'mine'; function first() { return { shared }.shared() } const step = () => first()`
	for use, want := range map[int][]any{1: {"mine", "step2!", "mine"}, 2: {"one!", "mine", "one!"}, 3: {"one!", "step2!", "mine"}} {
		code := Splice(twoUses, use, candidate)
		assert.Equal(t, want, []any{outcome(t, code, 1), outcome(t, code, 2), outcome(t, code, 3)}, code)
	}
}

func FuzzCode(f *testing.F) {
	for _, seed := range []string{
		twoUses, "", "function step( {", "const step = () => (1), step2 = 2", "let step; (1)\nclass step2 {}", "\ufefffunction step() {}\r\n// end",
		body(`const [a, { b = 1, ...c }] = await Promise.all([page.title(), ...[]]); for (const r of await page.locator('a').all()) r?.click()`),
	} {
		f.Add(seed, twoUses, uint8(2))
		f.Add(twoUses, seed, uint8(1))
	}
	f.Fuzz(func(t *testing.T, code, candidate string, n uint8) {
		use := int(n % 4)
		own, spliced := Function(code, use), Splice(code, use, candidate)
		if _, err := Compile(code); err != nil {
			require.IsType(t, &CodeError{}, err)
			require.NotContains(t, err.Error(), "cannot be compiled: runtime error")
			return
		}
		require.NotNil(t, layoutOf(own).find("step"), own)
		require.NotNil(t, layoutOf(spliced).find("step"), spliced)
	})
}
