package gate

import "testing"

func TestAbsenceInTheWrongPlace(t *testing.T) {
	const shop, missed = `<h1>Shop</h1><ul id=cart><li>Rake $5</ul><ul id=wishlist><li>Hoe</ul><p>Hoe left the cart`, "the check misses it"
	absent := func(in, text string) string {
		return anchor + `await expect(page.locator('` + in + `').getByText('` + text + `')).toBeHidden();`
	}
	runCases(t, true, []gateCase{
		{reason: "its own place", sentence: `the cart does not show "Hoe"`, page: shop, code: absent("#cart", "Hoe")},
		{reason: "a place that has gone", sentence: `the basket does not show "Hoe"`, page: shop, code: absent("#basket", "Hoe")},
		{reason: "a short name", sentence: `Cy is not "Admin"`, page: `<li>Cy <b>Guest</b><li>Bo <b>Admin</b>`, code: `await expect(page.locator('li', { hasText: 'Cy' })).not.toContainText('Admin');`},
		{reason: "the name of a page", sentence: `the "Hoe" page is not shown`, page: shop, code: absent("h1", "Hoe")},
		{reason: "hidden text", sentence: `the page does not show "Thank you"`, code: absent("body", "Thank you")},
		{reason: "a longer name", sentence: `there is no "Delete" button`, page: `<h1>Mail</h1><button>Delete all</button>`, code: anchor + `await expect(page.getByRole('button', { name: 'Delete', exact: true })).toBeHidden();`},

		{reason: "a part of the page", sentence: `the page does not show "Rake"`, page: shop, code: absent("#wishlist", "Rake"), want: missed},
		{reason: "a part of the page, while it is true", sentence: `the page does not show "Error"`, page: shop, code: absent("#cart", "Error"), want: "all of the page"},
		{reason: "a role, while it is true", sentence: `the page does not show "Error"`, page: shop, code: anchor + `await expect(page.getByRole('alert').filter({ hasText: 'Error' })).toHaveCount(0);`, want: "all of the page"},
		{reason: "a role", sentence: `no "Rake" is shown`, page: shop, code: anchor + `await expect(page.getByRole('alert').filter({ hasText: 'Rake' })).toHaveCount(0);`, want: missed},
		{reason: "a text read", sentence: `"Rake" is gone`, page: shop, code: `expect(await page.locator('h1').innerText()).not.toContain('Rake');`, want: missed},
		{reason: "another list", sentence: `the cart no longer shows "Rake"`, page: shop, code: absent("#wishlist", "Rake"), want: missed},
		{reason: "a list that there is not", sentence: `"Rake" is not in the cart`, page: shop, code: absent(".cart", "Rake"), want: missed},
	})
}

func TestAnAbsenceInAPartOfItsPlace(t *testing.T) {
	const says, part = `the cart does not show "Rake"`, "in a part of the place"
	const lists = `<ul class=now><li>Hoe <b>$4</b><li>Axe <b>$9</b></ul><ul class=later><li>Saw <b>$7</b></ul>`
	const other = `<h2>Offers</h2><ul><li>Rake</ul>`
	for name, c := range map[string]struct{ page, cart string }{
		"marked": {`<h1>Shop</h1><div id=cart>` + lists + `<nav><li>Pay</nav></div>` + other, `page.locator('#cart')`},
		"titled": {`<h1>Shop</h1><section><h2>Cart</h2>` + lists + `</section>` + other, `ui.section('Cart')`},
	} {
		there := `await expect(` + c.cart + `).toBeShown();`
		t.Run(name, func(t *testing.T) {
			runCases(t, true, []gateCase{
				{reason: "all of it", sentence: says, page: c.page, code: `await expect(` + c.cart + `).not.toShow('Rake');`},
				{reason: "all of its items", sentence: says, page: c.page, code: there + `await expect(` + c.cart + `.locator('ul > li', { hasText: 'Rake' })).toHaveCount(0);`},

				{reason: "one list", sentence: says, page: c.page, code: `await expect(` + c.cart + `.getByRole('list').first()).not.toShow('Rake');`, want: part},
				{reason: "one selector", sentence: says, page: c.page, code: there + `await expect(page.locator('.later li', { hasText: 'Rake' })).toHaveCount(0);`, want: part},
				{reason: "computed", sentence: says, page: c.page, code: `expect(await page.locator('.now').innerText()).not.toContain('Rake');`, want: part},
			})
		})
	}
}

func TestAHealedCheckWithNoCaption(t *testing.T) {
	const paid, was = `the status is "Paid"`, `<main><h1>Order</h1><p id=status>Paid</main>`
	const old, find = `await expect(page.locator('#status')).toHaveText('Paid');`, `await expect(page.getByText('Paid')).toBeVisible();`
	runCases(t, true, []gateCase{
		{reason: "where it stood", sentence: paid, was: was, page: `<main><h2>Order</h2><div><span>Paid</span></div><p>Thanks</main>`, old: old, code: find},
		{reason: "moved, with its mark", sentence: paid, was: was, page: `<main><h1>Order</h1><p>Thanks<p class=order-status>Paid</main>`, old: old, code: find},
		{reason: "another paragraph", sentence: paid, was: was, page: `<main><h1>Order</h1><p>Failed<div>Paid</div></main>`, old: old, code: find, want: "stands elsewhere"},
	})
}

func TestBareNumbers(t *testing.T) {
	const count, table = `expect(await page.getByRole('listitem').count())`, `<table><tr><th>Name<tr><td>a<tr><td>b</table>`
	runCases(t, true, []gateCase{
		{reason: "a row of headers", sentence: `the table has 2 rows`, page: table, code: `await expect(page.getByRole('row')).toHaveCount(3);`},
		{reason: "one", sentence: `there is 1 heading`, code: anchor},
		{reason: "a list of as many", sentence: `there are 3 items`, code: `await expect(page.getByRole('listitem')).toHaveText([/Mug/, /Kettle/, /Teapot/]);`},
		{reason: "or more", sentence: `there are 2 or more items`, code: count + `.toBeGreaterThanOrEqual(2);`},
		{reason: "an ordinal", sentence: `"Kettle" is the 2nd item`, code: `await expect(page.getByRole('listitem').nth(1)).toContainText('Kettle');`},

		{reason: "in German", sentence: `die Liste hat 3 Zeilen`, code: `await expect(page.getByRole('listitem')).toHaveCount(3);`},
		{reason: "a position in German", sentence: `Zeile 2 zeigt "Kettle"`, code: `await expect(page.getByRole('listitem').nth(1)).toContainText('Kettle');`},
		{reason: "the limit next to it", sentence: `il y a plus de 2 lignes`, code: count + `.toBeGreaterThanOrEqual(3);`},

		{reason: "left out in German", sentence: `die Liste hat 5 Zeilen`, code: `await expect(page.getByRole('listitem')).toBeShown();`, want: `does not use "5"`},
		{reason: "another in French", sentence: `il y a 4 lignes`, code: `await expect(page.getByRole('listitem')).toHaveCount(3);`, want: `does not use "4"`},
		{reason: "left out of a hedge", sentence: `there are 5 or more items`, code: count + `.toBeGreaterThan(0);`, want: `does not use "5"`},
		{reason: "left out", sentence: `there are 5 items`, code: `await expect(page.getByRole('listitem').first()).toBeVisible();`, want: `does not use "5"`},
		{reason: "one more, with no headers", sentence: `there are 2 items`, code: `await expect(page.getByRole('listitem')).toHaveCount(3);`, want: `does not use "2"`},
		{reason: "a limit left out", sentence: `the stock is below 10`, code: `expect(parseInt(await page.locator('#stock').innerText())).toBeLessThan(100);`, want: `does not use "10"`},
		{reason: "at least", sentence: `there are 3 items`, code: count + `.toBeGreaterThanOrEqual(3);`, want: "exactly"},
		{reason: "at most", sentence: `there are 4 items`, code: anchor + count + `.toBeLessThanOrEqual(4);`, want: "exactly"},
		{reason: "the last of them", sentence: `there are 2 items`, code: `await expect(page.getByRole('listitem').nth(2 - 1)).toBeVisible();`, want: "exactly"},
	})
}

func TestACheckTurnedRoundInAnotherLanguage(t *testing.T) {
	const shows, lacks = `await expect(page).toShow('Paid');`, `await expect(page).not.toShow('Error');`
	runCases(t, true, []gateCase{
		{reason: "shown", sentence: `die Seite zeigt "Paid"`, code: shows},
		{reason: "not shown", sentence: `la page n'affiche pas "Error"`, code: lacks},

		{reason: "shown, turned round", sentence: `die Seite zeigt "Error"`, code: lacks, want: "passes because it is not"},
		{reason: "not shown, turned round", sentence: `страница не показывает "Paid"`, code: shows, want: "passes because it is there"},
	})
}
