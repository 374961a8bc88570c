package script

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIsPart(t *testing.T) {
	for code, want := range map[string]bool{
		"async function step({ page }) {\n  await page.reload();\n  // more\n}\nfunction helper() {}": true,
		"const step = async ({ page }) => {\r\n  await page.reload(); // More\r\n};":                  true,
		"async function step({ page }) {\n  // more\n  await page.reload();\n}":                       false,
		"async function step({ page }) {\n  // more rows follow\n}":                                   false,
		"async function step({ page }) {\n  // more\n":                                                false,
	} {
		assert.Equal(t, want, IsPart(code), code)
		assert.Equal(t, want, Unmarked(code) != code, code)
		assert.False(t, IsPart(Unmarked(code)), code)
	}
}

func TestJoin(t *testing.T) {
	const helper = "// Finds by name.\nconst named = (page, name) => { return page.getByText(name); };\n"
	joined, err := Join([]string{
		helper + "async function step({ page }) {\n  const item = named(page, 'File');\n  await item.click();\n  // more\n}",
		"async function step({ page }) {\n  const own = [1].map(n => { return n; });\n  // more\n}",
		"async function step({ page, params }) {\n  const item = named(page, params.name);\n  return { a: await item.innerText() };\n}\n" + helper,
	})
	require.NoError(t, err)
	assert.Equal(t, `async function step({ page, expect, ui, params, secrets }) {
  {
    const item = named(page, 'File');
    await item.click();
  }
  const own = [1].map(n => { return n; });
  {
    const item = named(page, params.name);
    return { a: await item.innerText() };
  }
}

`+helper, joined)

	for want, first := range map[string]string{
		"only the last part": "async function step({ page }) { if (await page.title()) return;\n// more\n}",
		"must be written as": "async function step(all) {\n// more\n}",
		"another named":      "function named() {}\nasync function step() { named();\n// more\n}",
	} {
		_, err := Join([]string{first, helper + "async function step() {}"})
		assert.ErrorContains(t, err, want)
	}
}
