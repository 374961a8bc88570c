package gate

import (
	"fmt"
	"strings"
	"testing"
)

const (
	priceTable = `<h1>Shop</h1><table><tr><th>Name<th>Price<th>Was<tr><td>Kettle<td class=price>$9<td>$12<tr id=tea><td>Teapot<td class=price>$24<td>$30</table>`
	priceGrid  = `<div role=grid><div role=row><b role=columnheader aria-colindex=1>Name</b> <b role=columnheader aria-colindex=2>Price</b></div>` +
		`<div role=row><i role=gridcell aria-colindex=1>Teapot</i> <i role=gridcell aria-colindex=2>$24</i></div></div>`
	priceDivs = `<div class=head><div class=c>Name</div><div class=c>Price</div><div class=c>Was</div></div><div>` +
		`<div class=r><div class=c>Kettle</div><div class=c>$9</div><div class=c>$12</div></div><div class=r><div class=c>Teapot</div><div class=c>$24</div><div class=c>$30</div></div></div>`
	priceCards = `<div class=card><h3>Kettle</h3><b>$9</b></div><div class=card data-id=7><h3>Teapot</h3><b>$24</b></div>`

	teapot = `page.getByRole('row', { name: 'Teapot' })`
	// byItsHeader is the code that the refusal asks for.
	byItsHeader = `const headers = page.getByRole('columnheader'), row = ` + teapot + `;
		const column = (await headers.allInnerTexts()).findIndex((text) => text.includes('Price'));
		expect(column).toBeGreaterThan(-1); const cell = row.locator(':scope > *').nth(column);`
	noHeader, noKey = `the column "Price" by its header`, `the row of "Teapot" by that text`
)

func TestACaptureGoesByName(t *testing.T) {
	const read = `read the Price of Teapot into {% var p %}`
	text := func(locator string) string { return `return { p: await ` + locator + `.innerText() };` }
	runCases(t, false, []gateCase{
		{reason: "its header", sentence: read, page: priceTable, code: byItsHeader + text(`cell`)},
		{reason: "its header in a grid", sentence: read, page: priceGrid, code: byItsHeader + text(`cell`)},
		{reason: "its class", sentence: read, page: priceTable, code: text(teapot + `.locator('.price').first()`)},
		{reason: "its header checked", sentence: read, page: priceTable, code: `await expect(page.locator('th').nth(1)).toHaveText('Price');` + text(teapot+`.locator('td').nth(1)`)},
		{reason: "a position that the sentence gives", sentence: `read the second cell of Teapot into {% var p %}`, page: priceTable, code: text(teapot + `.locator('td').nth(1)`)},
		{reason: "the first row", sentence: `read the first product into {% var p %}`, page: priceTable, code: text(`page.locator('td').first()`)},
		{reason: "a card by its name", sentence: read, page: priceCards, code: text(`page.locator('.card', { hasText: 'Teapot' }).locator('b').first()`)},
		{reason: "a caption and its value", sentence: `read the role of Ada into {% var p %}`, page: `<table><tr><td>Name<td>Ada<tr><td>Role<td>Admin</table>`, code: text(`page.locator('tr', { hasText: 'Role' }).locator('td').last()`)},
		{reason: "a card by its id", sentence: read, page: priceCards, code: text(`page.locator('[data-id="7"] b').first()`)},

		{reason: "nth", sentence: read, page: priceTable, code: text(teapot + `.getByRole('cell').nth(1)`), want: noHeader},
		{reason: "CSS from the end", sentence: read, page: priceTable, code: text(teapot + `.locator('td:nth-last-child(2)')`), want: noHeader},
		{reason: "an index", sentence: read, page: priceTable, code: `const [, p] = await ` + teapot + `.locator('td').allInnerTexts(); return { p };`, want: noHeader},
		{reason: "a split", sentence: read, page: priceTable, code: `return { p: (await ` + teapot + `.innerText()).split('\t')[1] };`, want: noHeader},
		{reason: "a header only seen", sentence: read, page: priceTable, code: `await page.getByText('Price').waitFor();` + text(teapot+`.locator('td').nth(1)`), want: noHeader},
		{reason: "equal values", sentence: read, page: strings.Replace(priceTable, "$30", "$24", 1), code: text(teapot + `.locator('td').nth(1)`), want: noHeader},
		{reason: "another column", sentence: read, page: priceTable, code: text(teapot + `.locator('td').last()`), want: noHeader},
		{reason: "a column in other words", sentence: `note what Teapot costs as {% var p %}`, page: priceTable, code: text(teapot + `.locator('td').nth(1)`), want: noHeader},
		{reason: "a grid's index", sentence: read, page: priceGrid, code: text(teapot + `.locator('[aria-colindex="2"]')`), want: noHeader},
		{reason: "plain divs", sentence: read, page: priceDivs, code: text(`page.locator('.r', { hasText: 'Teapot' }).locator('.c').nth(1)`), want: noHeader},
		{reason: "in a frame", sentence: read, page: `<iframe srcdoc="` + priceTable + `"></iframe>`, code: text(`page.frameLocator('iframe').locator('#tea td').nth(1)`), want: noHeader},
		{reason: "a row counted", sentence: read, page: priceTable, code: text(`page.locator('.price').nth(1)`), want: noKey},
		{reason: "a card counted", sentence: read, page: priceCards, code: text(`page.locator('b').last()`), want: noKey},
		{reason: "another card", sentence: read, page: priceCards, code: text(`page.locator('b').first()`), want: "another row"},
	})
}

func TestACheckGoesByName(t *testing.T) {
	const is24, second = `the Price of Teapot is "$24"`, teapot + `.locator('td').nth(1)`
	runCases(t, true, []gateCase{
		{reason: "its header", sentence: is24, page: priceTable, code: byItsHeader + `await expect(cell).toHaveText('$24');`},
		{reason: "its header, denied", sentence: `the Price of Teapot is not "$30"`, page: priceTable, code: byItsHeader + `await expect(cell).not.toHaveText('$30');`},
		{reason: "no column named", sentence: `Teapot costs "$24"`, page: priceTable, code: `await expect(` + teapot + `).toContainText('$24');`},
		{reason: "the headers in order", sentence: `the columns are "Name", "Price" and "Was"`, page: priceTable, code: `await expect(page.locator('th')).toHaveText(['Name', 'Price', 'Was']);`},
		{reason: "a total outside the table", sentence: `the Price of the order is "$24"`, page: priceTable + `<p id=sum>$24`, code: `await expect(page.locator('#sum')).toHaveText('$24');`},
		{reason: "headers of plain divs", sentence: `a Price is "$24"`, page: strings.NewReplacer("head", "r", "</div><div>", "</div>").Replace(priceDivs), code: `await expect(page.getByText('$24')).toBeVisible();`},

		{reason: "nth", sentence: is24, page: priceTable, code: `await expect(` + second + `).toHaveText('$24');`, want: noHeader},
		{reason: "in lower case", sentence: `the teapot has a price of $24`, page: priceTable, code: `await expect(` + second + `).toHaveText('$24');`, want: noHeader},
		{reason: "denied", sentence: `the Price of Teapot is not "$30"`, page: priceTable, code: `await expect(` + second + `).not.toHaveText('$30');`, want: noHeader},
		{reason: "a limit", sentence: `the Price of Teapot is below 25`, page: priceTable, code: `expect(+(await ` + second + `.innerText()).slice(1)).toBeLessThan(25);`, want: noHeader},
		{reason: "a whole column", sentence: `every price is below 25`, page: priceTable, want: noHeader,
			code: `const all = await page.locator('td:nth-child(2)').allInnerTexts(); expect(all).not.toEqual([]); for (const p of all) expect(+p.slice(1)).toBeLessThan(25);`},
		{reason: "any column", sentence: `the Price of Teapot is "$30"`, page: priceTable, code: `await expect(` + teapot + `).toContainText('$30');`, want: noHeader},
		{reason: "a row counted", sentence: is24, page: priceTable, code: `await expect(page.locator('.price').last()).toHaveText('$24');`, want: noKey},
	})
}

func TestAnInputGoesByName(t *testing.T) {
	const people, second = `<li>Bob <button>Remove</button><li>Ada <button%s>Remove</button>`, `await page.getByRole('button').nth(1).click();`
	runCases(t, false, []gateCase{
		{reason: "its row", sentence: `remove Ada`, page: fmt.Sprintf(people, ""), code: `await page.locator('li', { hasText: 'Ada' }).getByRole('button').first().click();`},
		{reason: "a position that the sentence gives", sentence: `remove the second person, Ada`, page: fmt.Sprintf(people, ""), code: second},
		{reason: "a row counted", sentence: `remove Ada`, page: fmt.Sprintf(people, " data-wrong"), code: second, want: `the row of "Ada"`},
	})
}

func TestLayoutsThatMarkupDoesNotExplain(t *testing.T) {
	const (
		flat = `<div style="display:grid;grid-template-columns:1fr 1fr 1fr"><b>Name</b><b>Price</b><b>Was</b>` +
			`<i>Kettle</i><i>$9</i><i>$12</i><i>Teapot</i><i>$24</i><i>$30</i></div>`
		stacked = `<table><thead><tr><th rowspan=2>City<th colspan=2>May<th colspan=2>June<tr><th>Sold<th>Left<th>Sold<th>Left` +
			`<tbody><tr><td>York<td>1<td>2<td>3<td>4<tr><td>Bath<td>5<td>6<td>7<td>8</table>`
		is24     = `the Price of Teapot is "$24"`
		inItsRow = `page.getByText('Teapot').locator('xpath=following-sibling::*')`
	)
	runCases(t, true, []gateCase{
		{reason: "a flat grid, by row and header", sentence: is24, page: flat,
			code: `const column = (await page.locator('b').allInnerTexts()).indexOf('Price'); await expect(` + inItsRow + `.nth(column - 1)).toHaveText('$24');`},
		{reason: "stacked headers", sentence: `the June Sold of York is 3`, page: stacked, code: `await expect(ui.cell({ row: 'York', column: 'June Sold' })).toRead('3');`},
		{reason: "a key that spans rows", sentence: `North has "York"`, page: spanned, code: `await expect(ui.row('North')).toShow('York');`},

		{reason: "a flat grid, another row", sentence: `Kettle costs "$24"`, page: flat, code: `await expect(page.getByText('$24')).toBeVisible();`, want: "another row"},
		{reason: "a flat grid, a row counted", sentence: `Teapot costs "$24"`, page: flat, code: `await expect(page.locator('i').nth(4)).toHaveText('$24');`, want: noKey},
		{reason: "a flat grid, a column counted", sentence: is24, page: flat, code: `await expect(` + inItsRow + `.first()).toHaveText('$24');`, want: noHeader},
		{reason: "stacked headers, another month", sentence: `the June Sold of York is 1`, page: stacked, code: `await expect(ui.cell({ row: 'York', column: 'May Sold' })).toRead('1');`, want: "June Sold"},
		{reason: "a cell counted, with no word of its header", sentence: `Teapot costs "$24"`, page: priceTable, code: `await expect(` + teapot + `.locator('td').nth(1)).toHaveText('$24');`, want: noHeader},
	})
}
