package script

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const digested = `const price = row => row.getByText(/\$\d+ \/\/ "each"/mi);

async function step({ page, expect, params }) {
  const row = page.getByRole('row', { 'name': 'Ada\'s (tea), é' });
  await expect(price(row)).toHaveText(` + "`${params.n} x ${'a'}\n  b`" + `, { timeout: 1.50e3 });
  if (await row.count() > 1 && .5 < 0XA || !row) throw new Error;
}
`

func TestDigestIgnoresFormatting(t *testing.T) {
	const want = "b8296ad0bd6e" // step files hold digests: this may never change
	for reason, code := range map[string]string{
		"as written":   digested,
		"CRLF and BOM": "\ufeff" + strings.ReplaceAll(digested, "\n", "\r\n"),
		"a later use":  digested + "\nconst other = 1;\nasync function step2() { return other; }\n",
		"Prettier": `// it's a "price"
const price = (row) => row.getByText(/\$\d+ \/\/ "each"/im)

async function step({ page, expect, params }) {
	const row = page.getByRole("row", {
		name: "Ada's (tea), é", /* the owner */
	})
	await expect(price(row)).toHaveText(
		` + "`${params.n} x ${\"a\"}\n  b`" + `,
		{ timeout: 1.5e3 },
	)
	if (((await row.count()) > 1 && 0.5 < 0xa) || !row) throw new Error()
}`,
	} {
		assert.Equal(t, want, Digest(code, 1), reason)
	}
	assert.Equal(t, want, Digest("async function step() {}\n"+strings.Replace(digested, "step(", "step2(", 1), 2))
}

func TestDigestNoticesEdits(t *testing.T) {
	for _, edit := range [][2]string{
		{"(tea), é", "(tea) é"}, {"(tea)", "tea"}, {"Ada", "ada"}, {`\d+`, `\d*`}, {"/mi", "/m"}, {"> 1", ">= 1"}, {"1.50e3", "1.5e4"},
		{").toHaveText", ").not.toHaveText"}, {"await expect", "expect"}, {"  if (", "  // if ("}, {"\n  b", "\nb"}, {"!row) ", "!row "}, {"> 1", "> '1'"},
	} {
		assert.NotEqual(t, Digest(digested, 1), Digest(strings.Replace(digested, edit[0], edit[1], 1), 1), edit)
	}
}

func TestUses(t *testing.T) {
	assert.Equal(t, []int{1, 3}, Uses(digested+"const step3 = async () => {};"))
	assert.Empty(t, Uses("function step("))
}

func TestLiteralsAreWhereTheOutlineSays(t *testing.T) {
	const code = "const a = /x/i\nconst b = `é${a}${a}]`"
	var written []string
	for _, l := range OutlineOf(code).Literals {
		written = append(written, code[l.Start:l.End])
	}
	assert.Equal(t, []string{"/x/i", "é", "", "]"}, written)
}
