package script

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestReformattedCodeIsSpelledLikeCleanCode(t *testing.T) {
	const code = "async function step({ page, ui }) {\r\n\t// a comment\r\n\tawait ui.type(\r\n\t\tpage\r\n\t\t\t.getByRole(\"dialog\")\r\n" +
		"\t\t\t.getByLabel(/a  'b \\/\\//, {\r\n\t\t\t\texact: true,\r\n\t\t\t}),\r\n\t\t\"it's  ( // here\",\r\n\t)\r\n" +
		"\tif (await page.isClosed()) {\r\n\t\tawait page.reload()\r\n\t}\r\n}\r\n"
	statements := []string{
		`await ui.type(page.getByRole('dialog').getByLabel(/a  'b \/\//, { exact: true }), 'it\'s  ( // here')`,
		`if (await page.isClosed()) { await page.reload() }`,
	}
	assert.Equal(t, statements, Statements(code))
	assert.Equal(t, "async function step({ page, ui }) { "+statements[0]+" "+statements[1]+" }", OneLine(code))
}
