package stepcode

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const laidOut = `async function step({ page, expect, ui }) {
  // A comment, which stays as it is (however long it may be), and ends in a comma,
  await page
    .getByRole('button', { name: 'Create, (a) Repository', exact: true })
    .click();
  await ui.type(page.getByLabel('Repository Name', { exact: true }), 'it\'s', {
    keys: true,
    leave: true,
  });
  await expect(
    page
      .getByRole('button', { name: ui.words('Close Issue') })
      .or(page.getByRole('link', { name: /^[('/]a, b\/$/i })),
  ).not.toBeShown();
  await expect(ui.cell({ row: 'Teapot of the year', column: 'Price' })).toRead(
    '$24.00',
  );
  await expect(ui.column('Name')).toRead([
    'Ada Lovelace',
    'Grace Hopper',
    'Edsger Dijkstra',
  ]);
  page.once('dialog', async (dialog) => {
    await dialog.accept();
  });
  {
    const a = ui.row('Bob');
  }
}
`

func TestLayoutBreaksLongStatementsAndIsStable(t *testing.T) {
	assert.Equal(t, laidOut, Layout(laidOut))
	long := "  await ui.type(page.getByLabel('Repository Name', { exact: true }), 'it\\'s', { keys: true, leave: true });\n"
	assert.Contains(t, laidOut, Layout(long))
	assert.Equal(t, 4, strings.Count(Layout(long), "\n"))
}
