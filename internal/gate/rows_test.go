package gate

import (
	"fmt"
	"testing"
)

func TestACheckStaysInItsRow(t *testing.T) {
	const (
		admin   = `Ada is an "Admin"`
		byID    = `await expect(page.locator('#ada')).toHaveText('Admin');`
		byName  = `await expect(page.locator('.user', { hasText: 'Ada' })).toContainText('Admin');`
		findAny = `await expect(page.getByText('Admin')).toBeVisible();`
		was     = `<p class=user>Ada <b id=ada>Admin</b><p class=user>Bob <b>Guest</b>`
		other   = "another row"
	)
	for kind, row := range map[string]string{
		"table": `<tr><td>%s<td><b>%s</b>`, "list": `<li>%s <b>%s</b></li>`,
		"cards": `<div class=card><h3>%s</h3><p><b>%s</b></div>`, "divs": `<div><span>%s</span> <b>%s</b></div>`,
	} {
		list := func(rows string) string {
			if kind == "table" {
				return `<table><tbody id=all>` + rows + `</table>`
			}
			return `<div id=all>` + rows + `</div>`
		}
		sound, broken := list(fmt.Sprintf(row+row, "Bob", "Guest", "Ada", "Admin")), list(fmt.Sprintf(row+row, "Ada", "Guest", "Bob", "Admin"))
		inRow := `await expect(page.locator('#all > *', { hasText: 'Ada' }).locator('b')).toHaveText('Admin');`
		inList := `await expect(page.locator('#all', { hasText: 'Ada' })).toContainText('Admin');`
		t.Run(kind, func(t *testing.T) {
			runCases(t, true, []gateCase{
				{reason: "its own row", sentence: admin, was: was, page: sound, old: byName, code: inRow},
				{reason: "its own row, for an id", sentence: admin, was: was, page: sound, old: byID, code: inRow},

				{reason: "a first check", sentence: admin, page: broken, code: findAny, want: other},
				{reason: "a first check of the whole list", sentence: admin, page: sound, code: `await expect(page.locator('#all')).toShow('Admin');`, want: "by that text"},
				{reason: "a denial", sentence: `Ada is not "Banned"`, page: broken, code: `await expect(page.locator('b').last()).not.toHaveText('Banned');`, want: other},
				{reason: "the whole list", sentence: admin, was: was, page: broken, old: byName, code: inList, want: other},
				{reason: "the whole list, while it is true", sentence: admin, was: was, page: sound, old: byName, code: inList, want: "by that text"},
				{reason: "a name in lower case", sentence: `ada is an "Admin"`, page: broken, old: byID, code: findAny, want: "the sentence is about"},
				{reason: "its row has gone", sentence: admin, was: was, page: list(fmt.Sprintf(row, "Bob", "Admin")), old: byID, code: findAny, want: other},
			})
		})
	}
	runCases(t, true, []gateCase{
		{reason: "the rows of one record", sentence: `the role of Ada is "Admin"`, page: `<table><tr><th>Name<td>Ada<tr><th>Role<td>Admin</table>`, code: findAny},
		{reason: "a name that is the page's", sentence: `the Staff page shows "Admin"`, page: `<h1>Staff</h1><li>Ada <b>Admin</b><li>Bob <b>Staff</b>`, code: findAny},
		{reason: "a value that only another row has", sentence: `Ada is not a "Guest"`, page: was, code: `await expect(page.locator('#ada')).not.toHaveText('Guest');`},
		{reason: "the same, computed", sentence: `Ada is not a "Guest"`, page: was, code: `expect((await page.locator('#ada').innerText()).includes('Guest')).toBe(false);`},
		{reason: "two rows", sentence: `it shows Bob and an "Admin"`, page: was, code: findAny},
		{reason: "a longer name", sentence: admin, was: was, page: `<li>Adam <b>Admin</b><li>Ada <b>Guest</b>`, old: byName, code: `await expect(page.locator('li', { hasText: 'Ada' }).first()).toContainText('Admin');`, want: other},
		{reason: "a state", sentence: `Ada is ticked`, page: `<li><input type=checkbox>Ada <i>1</i><li><input type=checkbox checked>Bob <i>2</i>`, code: `await expect(page.getByRole('checkbox').last()).toBeChecked();`, want: other},
	})
}
