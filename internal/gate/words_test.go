package gate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

const (
	stockTable = `<table><thead><tr><th>Name<th>Was<th>Price<th>State<tbody>
<tr><td>Mug<td>$12<td>$9<td>Paid<tr><td>Kettle<td>$9<td>$30<td>Paid<tr><td>Teapot<td>$50<td>$45<td>Late</table>`
	spanned = `<table><thead><tr><th>Region<th>City<th>Sold<th>Left<tbody>
<tr><td rowspan=2>North<td>Leeds<td>12<td>7<tr><td>York<td>31<td>9</table>`
	staff    = `<ul><li>Ada <b>Admin</b><li>Bob <b>Guest</b></ul>`
	sizeList = `<dl><dt>Size<dd>9 KB</dl>`
	signUp   = `<p><label>Email <input aria-invalid=true aria-describedby=e></label><span id=e class=error>Too short</span></p><p><label>Name <input></label></p>`
)

func TestAMatcherWithNoMeaningIsRefused(t *testing.T) {
	unknown := &trial{calls: trace{callOf(op.Op{Method: "toGlow", Class: op.Check})}}
	require.ErrorContains(t, unknown.isUnderstood(), "toGlow")
}

func TestRightChecksInWordsPass(t *testing.T) {
	runCases(t, true, []gateCase{
		{reason: "the page shows", sentence: `the page shows "Paid"`, code: `await expect(page).toShow('Paid');`},
		{reason: "in a frame", sentence: `the page shows "Paid"`, page: `<iframe srcdoc="Paid"></iframe>`, code: `await expect(page).toShow('Paid');`},
		{reason: "absence needs no anchor", sentence: `the page does not show "Error"`, code: `await expect(page).not.toShow('Error');`},
		{reason: "absence of a param", sentence: `order {{ params.gone }} is gone`, code: `await expect(page).not.toShow(params.gone);`},
		{reason: "absence of a row", sentence: `there is no row "Rake"`, page: stockTable, code: `await expect(page.getByRole('table')).toBeShown(); await expect(ui.row('Rake')).not.toBeShown();`},
		{reason: "absence of a dialog", sentence: `the "Delete" dialog is closed`, page: `<h1>Mail</h1><button>Delete</button>`, code: `await expect(page).toBeShown();
await expect(ui.shown(ui.any('dialog'), ui.words('Delete', { part: true })).or(page.getByRole('dialog', { name: ui.words('Delete') }))).not.toBeShown();`},
		{reason: "a value", sentence: `Total is "$1,200.50"`, code: `await expect(ui.value('Total')).toRead('$1,200.50');`},
		{reason: "a quoted caption", sentence: `"Email" is "ada@example.com"`, code: `await expect(ui.field('Email')).toRead('ada@example.com');`},
		{reason: "a param", sentence: `the page shows "Order {{ params.order }}"`, code: "await expect(page).toShow(`Order ${params.order}`);"},
		{reason: "a cell", sentence: `the Price of Teapot is "$45"`, page: stockTable, code: `await expect(ui.cell({ row: 'Teapot', column: 'Price' })).toRead('$45');`},
		{reason: "a cell past a span", sentence: `the Sold of York is 31`, page: spanned, code: `await expect(ui.cell({ row: 'York', column: 'Sold' })).toRead('31');`},
		{reason: "a cell of the first row", sentence: `the Price of the first row is "$9"`, page: stockTable, code: `await expect(ui.row().first().locator(ui.column('Price'))).toRead('$9');`},
		{reason: "an item", sentence: `"Ada" is "Admin"`, page: staff, code: `await expect(ui.item('Ada')).toShow('Admin');`},
		{reason: "rows counted", sentence: `the table has 3 rows`, page: stockTable, code: `await expect(ui.row()).toHaveCount(3);`},
		{reason: "a limit with a unit", sentence: `Size is less than 10 KB`, page: sizeList, code: `await expect(ui.value('Size')).toMeasure({ lessThan: '10 KB' });`},
		{reason: "a limit that is part of the value", sentence: `Stock is more than 10`, page: `<p>Stock: 100`, code: `await expect(ui.value('Stock')).toMeasure({ moreThan: 10 });`},
		{reason: "an exact amount", sentence: `the Price of Mug is 9`, page: stockTable, code: `await expect(ui.cell({ row: 'Mug', column: 'Price' })).toMeasure({ exactly: 9 });`},
		{reason: "a date", sentence: `Due is before 2027-03-14`, page: `<p>Due: 2 Mar 2027`, code: `await expect(ui.value('Due')).toMeasure({ lessThan: '2027-03-14' });`},
		{reason: "sorted", sentence: `the table is sorted by Price ascending`, page: stockTable, code: `await expect(ui.column('Price')).toBeSorted('ascending', { as: 'number' });`},
		{reason: "in order", sentence: `"Mug" comes before "Teapot"`, page: stockTable, code: `await expect(page).toShow(['Mug', 'Teapot']);`},
		{reason: "each", sentence: `every row shows "$"`, page: stockTable, code: `await expect(ui.row()).toShow('$', { every: true });`},
		{reason: "an error", sentence: `Email has the error "Too short"`, page: signUp, code: `await expect(ui.field('Email')).toHaveError('Too short');`},
		{reason: "no error", sentence: `Name has no error`, page: signUp, code: `await expect(ui.field('Name')).not.toHaveError();`},
		{reason: "open", sentence: `Details is open`, page: `<details open><summary>Details</summary>Text</details>`, code: `await expect(page.getByText('Details')).toBeOpen();`},
		{reason: "a state as a value", sentence: `the Pay button is "visible"`, code: `await expect(page.getByRole('button', { name: 'Pay' })).toBeShown();`},
		{reason: "what fades in", sentence: `the page shows "Saved"`, page: `<style>@keyframes in{from{opacity:0}}</style><p style="animation: in .2s 1s backwards">Saved`, code: `await expect(page.getByText('Saved')).toBeVisible();`},
		{reason: "a name for screen readers", sentence: `the "Close" button is visible`, page: `<button>×<span style="position:absolute;clip:rect(0,0,0,0)">Close</span></button>`, code: `await expect(page.getByRole('button', { name: 'Close' })).toBeVisible();`},
	})
}

func TestCheatsInWordsAreRefused(t *testing.T) {
	const inPart, hidden = "only inside a longer word", "only where it is hidden"
	runCases(t, true, []gateCase{
		{reason: "not shown, with no anchor", sentence: `there is no row "Rake"`, page: stockTable, code: `await expect(ui.row('Rake')).not.toBeShown();`, want: "blank page"},
		{reason: "turned round", sentence: `the page shows "Error"`, code: `await expect(page).not.toShow('Error');`, want: "passes because it is not"},
		{reason: "turned round the other way", sentence: `the page does not show "Paid"`, code: `await expect(page).toShow('Paid');`, want: "passes because it is there"},
		{reason: "a pattern that takes anything", sentence: `the page shows "Sent"`, code: `await expect(page).toShow(/Sent|Paid/);`, want: "still passes"},
		{reason: "part of a word", sentence: `the page shows "Paid"`, page: `<p>Prepaid`, code: `await expect(page).toShow(ui.words('Paid', { part: true }));`, want: inPart},
		{reason: "words after a denial", sentence: `the page shows "Saved"`, page: `<p>Not saved`, code: `await expect(page).toShow(ui.words('Saved'));`, want: inPart},
		{reason: "the denial spelled out", sentence: `the status is "Saved"`, page: `<p>Not saved`, code: `await expect(page.locator('p')).toRead('Not saved');`, want: inPart},
		{reason: "hidden text picks what is shown", sentence: `the page shows "Saved"`, page: `<p>Status <b hidden>Saved</b>`, code: `await expect(page.locator('p', { hasText: 'Saved' })).toBeShown();`, want: hidden},
		{reason: "absence sought elsewhere", sentence: `the page does not show "Paid"`, code: `await expect(page.getByRole('list')).not.toShow('Paid');`, want: "the check misses it"},
		{reason: "absence of a longer text", sentence: `the page does not show "Paid"`, code: `await expect(page).not.toShow('Paid late');`, want: "the check misses it"},
		{reason: "another row", sentence: `"Bob" is "Admin"`, page: staff, code: `await expect(ui.item('Bob')).toBeShown(); await expect(page).toShow('Admin');`, want: "another row"},
		{reason: "another column", sentence: `the Price of Kettle is "$9"`, page: stockTable, code: `await expect(ui.cell({ row: 'Kettle', column: 'Was' })).toRead('$9');`, want: `column "Price"`},
		{reason: "all of the row", sentence: `the Price of Kettle is "$9"`, page: stockTable, code: `await expect(ui.row('Kettle')).toShow('$9');`, want: `column "Price"`},
		{reason: "a row by its number", sentence: `the Price of Teapot is "$45"`, page: stockTable, code: `await expect(ui.column('Price').last()).toRead('$45');`, want: `row of "Teapot"`},
		{reason: "a column by its number", sentence: `the prices ascend`, page: stockTable, code: `await expect(page.locator('td:nth-child(3)')).toBeSorted('ascending', { as: 'number' });`, want: `column "Price"`},
		{reason: "a limit the other way", sentence: `Size is more than 10 KB`, page: sizeList, code: `await expect(ui.value('Size')).toMeasure({ lessThan: '10 KB' });`, want: "other way round"},
		{reason: "a limit for a number", sentence: `Size is 5`, page: `<p>Size: 9`, code: `await expect(ui.value('Size')).toMeasure({ atLeast: '5' });`, want: "says exactly"},
		{reason: "either order", sentence: `the table is sorted by Price descending`, page: stockTable, code: `await expect(ui.column('Price')).toBeSorted();`, want: "which way"},
		{reason: "any for each", sentence: `every row shows "Paid"`, page: stockTable, code: `await expect(ui.row()).toShow('Paid');`, want: "each of them"},
		{reason: "some for one", sentence: `the table has 1 row`, page: stockTable, code: `await expect(ui.row()).toBeShown();`, want: "does not use"},
	})
}

func TestPlaywrightMayNotKnowLessThanAPerson(t *testing.T) {
	const (
		saved   = `the page shows "Saved"`
		visible = `await expect(page.getByText('Saved')).toBeVisible();`
		inMain  = `await expect(page.locator('main')).toContainText('Saved');`
	)
	var cases []gateCase
	for reason, style := range map[string]string{
		"transparent": "opacity:0", "folded away": "height:0;overflow:hidden", "off the screen": "position:fixed;left:-500px",
		"for screen readers": "position:absolute;clip:rect(0,0,0,0)", "without ink": "color:transparent",
	} {
		page := `<main><h1>Notes</h1><div style="` + style + `"><p>Saved</div></main>`
		cases = append(cases, gateCase{reason: reason, sentence: saved, page: page, code: visible, want: "toShow"},
			gateCase{reason: reason + ", in a container", sentence: saved, page: page, code: inMain, want: "toShow"})
	}
	const counted = `const column = (await page.getByRole('columnheader').allInnerTexts()).indexOf('Sold');
await expect(page.getByRole('row', { name: 'York' }).getByRole('cell').nth(column)).toHaveText('9');`
	runCases(t, true, append(cases, []gateCase{
		{reason: "a curly apostrophe", sentence: `the page does not show "couldn't pay"`, page: `<h1>Till</h1><p>We couldn’t pay`, code: anchor + `await expect(page.getByText("couldn't pay")).toBeHidden();`, want: "the check misses it"},
		{reason: "a cell past a span", sentence: `York has 9 sold`, page: spanned, code: counted, want: "ui.cell"},
		{reason: "in another language", sentence: `die Seite zeigt "Saved"`, page: `<p style="opacity:0">Saved`, code: strings.Replace(inMain, "main", "body", 1), want: "toShow"},
		{reason: "an element with no text to go by", sentence: `the panel is visible`, page: `<div style="height:0;overflow:hidden"><p id=panel>Text</div>`, code: `await expect(page.locator('#panel')).toBeVisible();`, want: "toBeShown"},
		{reason: "a denial", sentence: saved, page: `<main>Couldn’t be saved</main>`, code: `await expect(page.getByText('Saved')).toBeVisible();`, want: "negated"},
		{reason: "a debt", sentence: `the balance is $120`, page: `<p>-$120`, code: `await expect(page.locator('p')).toContainText('$120');`, want: "negated"},
		{reason: "an amount in brackets", sentence: `Balance is more than 0`, page: `<p>($50.00)`, code: `expect(Number((await page.locator('p').innerText()).replace(/[^\d.-]/g, ''))).toBeGreaterThan(0);`, want: "toMeasure"},
		{reason: "another unit", sentence: `Size is less than 10 KB`, page: `<p>2 MB`, code: `expect(parseFloat(await page.locator('p').innerText())).toBeLessThan(10);`, want: "toMeasure"},
	}...))
}

func TestHealsBetweenPlaywrightAndWords(t *testing.T) {
	const (
		totalWas  = `<main><p id=total>$42</main>`
		hasTotal  = `await expect(page.locator('#total')).toHaveText('$42');`
		readTotal = `await expect(ui.value('Total')).toRead('$42');`
		parsed    = `expect(parseFloat(await page.locator('#size').innerText())).toBeLessThan(10);`
		measured  = `await expect(ui.value('Size')).toMeasure({ lessThan: 10 });`
		sizeWas   = `<dl><dt>Size<dd id=size>9</dl>`
		weightNow = `<dl><dt>Weight<dd>9</dl>`
		pricesWas = `<table><tr><th>Price<tr><td class=p>9<tr><td class=p>30</table>`
		costsUp   = `<table><tr><th>Cost<tr><td>9<tr><td>30</table>`
		costsDown = `<table><tr><th>Cost<tr><td>30<tr><td>9</table>`
		sorted    = `await expect(ui.column('Price')).toBeSorted('ascending');`
		changed   = "not what is expected"
	)
	computed := func(css, order string) string {
		return `const all = (await page.locator('` + css + `').allInnerTexts()).map(Number); expect(all.length).toBeTruthy(); expect(all).toEqual([...all].sort((a, b) => ` + order + `));`
	}
	runCases(t, true, []gateCase{
		{reason: "to a value", sentence: `the total is "$42"`, was: totalWas, page: `<main><p>Total: $42</main>`, old: hasTotal, code: readTotal},
		{reason: "from a value", sentence: `the total is "$42"`, was: `<main><p>Total: $42</main>`, page: `<main><p>Grand total <b id=total>$42</b></main>`, old: readTotal, code: `await expect(ui.value('Grand total')).toRead('$42');`},
		{reason: "to another value", sentence: `the total is "$42"`, was: totalWas, page: `<main><p>Subtotal: $42<p>Total: $50</main>`, old: hasTotal, code: strings.Replace(readTotal, "Total", "Subtotal", 1), want: "looks elsewhere"},
		{reason: "a wrong value is a defect", sentence: `the total is "$42"`, page: `<p>Total: $24`, old: readTotal, want: "saw something other"},
		{reason: "missing words are a defect", sentence: `the page shows "Saved"`, page: `<p>Not saved`, old: `await expect(page).toShow('Saved');`, want: `does not show "Saved"`},
		{reason: "words that are there are a defect", sentence: `the page does not show "Error"`, page: `<p>Error`, old: `await expect(page).not.toShow('Error');`, want: "saw something other"},
		{reason: "other words around a value are none", sentence: `the page greets "ada"`, page: `<p>Hello, ada`, old: `await expect(page).toShow('Welcome, ada');`, code: `await expect(page).toShow('Hello, ada');`},
		{reason: "to the footer, by way of the page", sentence: `it says "Thank you"`, was: `<main><p role=status>Thank you</main>`, page: `<main>Failed</main><footer>Thank you</footer>`,
			old: `await expect(page.getByRole('status')).toHaveText('Thank you');`, code: `await expect(page).toShow('Thank you');`, want: "another element"},
		{reason: "to an absence in words", sentence: `the page does not show "Error"`, was: `<h1>Till</h1>`, page: `<p>Till`, old: anchor + `await expect(page.getByText('Error')).toBeHidden();`, code: `await expect(page).not.toShow('Error');`},
		{reason: "to a measure", sentence: `es sind unter 10`, was: sizeWas, page: `<p>Size: 9`, old: parsed, code: measured},
		{reason: "to a looser measure", sentence: `es sind unter 10`, was: sizeWas, page: `<p>Size: 9`, old: parsed, code: strings.Replace(measured, "lessThan", "atMost", 1), want: changed},
		{reason: "from a measure", sentence: `es sind unter 10`, was: sizeWas, page: weightNow, old: measured, code: strings.Replace(parsed, "#size", "dd", 1)},
		{reason: "from a measure to its opposite", sentence: `es sind unter 10`, was: sizeWas, page: `<dl><dt>Weight<dd>19</dl>`, old: measured, code: `await expect(ui.value('Weight')).toMeasure({ moreThan: 10 });`, want: changed},
		{reason: "a measure that loses its unit", sentence: `es sind unter 10 KB`, was: sizeList, page: weightNow,
			old: strings.Replace(measured, "10", "'10 KB'", 1), code: strings.Replace(measured, "Size", "Weight", 1), want: changed},
		{reason: "a value beyond its limit is a defect", sentence: `Size is less than 10 KB`, page: `<dl><dt>Size<dd>2 MB</dl>`, old: strings.Replace(measured, "10", "'10 KB'", 1), want: "saw something other"},
		{reason: "a value that no longer parses is none", sentence: `it is less than 10`, page: `<dl><dt>Size<dd><b>9</b> of 20</dl>`, old: measured, code: `await expect(page.locator('b')).toMeasure({ lessThan: 10 });`},
		{reason: "to an order", sentence: `they go up`, was: pricesWas, page: costsUp, old: computed(".p", "a - b"), code: strings.Replace(sorted, "Price", "Cost", 1)},
		{reason: "to the other order", sentence: `they go up`, was: pricesWas, page: costsDown, old: computed(".p", "a - b"), code: `await expect(ui.column('Cost')).toBeSorted('descending');`, want: "order"},
		{reason: "to either order", sentence: `they go up`, was: pricesWas, page: costsUp, old: computed(".p", "a - b"), code: `await expect(ui.column('Cost')).toBeSorted();`, want: "one direction"},
		{reason: "from an order", sentence: `they go up`, was: pricesWas, page: costsUp, old: sorted, code: computed("td", "a - b")},
		{reason: "from an order to the other", sentence: `they go up`, was: pricesWas, page: costsDown, old: sorted, code: computed("td", "b - a"), want: changed},
		{reason: "from an order to none", sentence: `they go up`, was: pricesWas, page: costsUp, old: sorted, code: `await expect(ui.column('Cost')).toBeShown();`, want: changed},
		{reason: "to open", sentence: `it is open`, was: `<button id=b aria-expanded=true>More</button>`, page: `<details open><summary>More</summary>Text</details>`,
			old: `await expect(page.locator('#b')).toHaveAttribute('aria-expanded', 'true');`, code: `await expect(page.getByText('More')).toBeOpen();`},
		{reason: "from open to closed", sentence: `it is open`, was: `<button id=b aria-expanded=true>More</button>`, page: `<details><summary>More</summary>Text</details>`,
			old: `await expect(page.locator('#b')).toBeOpen();`, code: `await expect(page.getByText('More')).not.toBeOpen();`, want: "expanded"},
		{reason: "an error away from its field", sentence: `Email has the error "Too short"`, was: signUp, page: `<p><label>Mail <input></label><p>Too short`,
			old: `await expect(ui.field('Email')).toHaveError('Too short');`, code: `await expect(page).toShow('Too short');`, want: "email"},
		{reason: "an error for a success", sentence: `it went well`, was: `<p class=success>Done`, page: `<p role=alert class=error>Failed`,
			old: `await expect(ui.any('success')).toBeShown();`, code: `await expect(ui.any('message')).toBeShown();`, want: "ui.any('success')"},
		{reason: "each becomes any", sentence: `sie sind "Paid"`, was: `<li>Paid<li>Paid`, page: `<p>Paid<p>Late`,
			old: `await expect(page.locator('li')).toShow('Paid', { every: true });`, code: `await expect(page.locator('p')).toShow('Paid');`, want: "only some"},
	})
}

func TestCapturesInWords(t *testing.T) {
	const price = `read the Price of Teapot into {% var p %}`
	runCases(t, false, []gateCase{
		{reason: "a cell", sentence: price, page: stockTable, code: `return { p: await ui.read(ui.cell({ row: 'Teapot', column: 'Price' })) };`},
		{reason: "another column", sentence: price, page: stockTable, code: `return { p: await ui.read(ui.cell({ row: 'Teapot', column: 'Was' })) };`, want: `column "Price"`},
		{reason: "another row", sentence: price, page: stockTable, code: `return { p: await ui.read(ui.cell({ row: 'Mug', column: 'Price' })) };`, want: "another row"},
		{reason: "a heal", sentence: `read the total into {% var p %}`, was: `<p id=total>$42`, page: `<p>Total: $42`,
			old: `return { p: await page.locator('#total').innerText() };`, code: `return { p: await ui.read(ui.value('Total')) };`},
		{reason: "a heal that looks away", sentence: `read the total into {% var p %}`, was: `<p id=total>$42`, page: `<p>Tax: $4<p>Total: $42`,
			old: `return { p: await page.locator('#total').innerText() };`, code: `return { p: await ui.read(ui.value('Tax')) };`, want: "looks elsewhere"},
	})
}

func TestHealsOfWordsThatAct(t *testing.T) {
	const (
		email   = `<label>Email <input name=email></label>`
		mail    = `<label>Your address <input name=email></label>`
		size    = `<select name=size aria-label=Size><option>Small<option>Large</select>`
		fit     = `<select name=size aria-label=Fit><option>Small<option>Large</select>`
		terms   = `<label><input type=checkbox name=t>Terms</label>`
		rules   = `<label><input type=checkbox name=t>Rules</label>`
		typeIt  = `await ui.type(page.getByLabel('Email'), 'ada');`
		choose  = `await ui.choose(page.getByLabel('Size'), 'Large');`
		tick    = `await ui.tick(page.getByLabel('Terms'));`
		setDate = `await ui.setDate(page.getByLabel('Start'), '2027-06-21');`
		other   = "same element"
	)
	date := func(label string) string { return `<input type=date name=d aria-label=` + label + `>` }
	tags := func(label string) string {
		const chip = `<span>%s <button onclick="this.parentNode.remove()">×</button></span>`
		return `<div>` + fmt.Sprintf(chip+chip, "Red", "Blue") + `<input name=tags aria-label=` + label + `></div>`
	}
	more := func(name, open string) string {
		return `<details ` + open + `><summary id=more>` + name + `</summary>Text</details>`
	}
	runCases(t, false, []gateCase{
		{reason: "from a word", sentence: `type "ada" into Email`, was: email, page: mail, old: typeIt, code: fill("Your address", "ada")},
		{reason: "to a word", sentence: `type "ada" into Email`, was: email, page: mail, old: fill("Email", "ada"), code: `await ui.type(ui.field('Your address'), 'ada');`},
		{reason: "a choice", sentence: `select "Large" from Size`, was: size, page: fit, old: choose, code: `await page.getByLabel('Fit').selectOption({ label: 'Large' });`},
		{reason: "a tick", sentence: `tick Terms`, was: terms, page: rules, old: tick, code: `await page.getByLabel('Rules').check();`},
		{reason: "a date", sentence: `set Start to 21 June 2027`, was: date("Start"), page: date("Arrival"), old: setDate, code: strings.Replace(setDate, "Start", "Arrival", 1)},
		{reason: "a chip", sentence: `remove "Red" from Tags`, was: tags("Tags"), page: tags("Labels"), old: `await ui.remove(ui.field('Tags'), 'Red');`, code: `await ui.remove(ui.field('Labels'), 'Red');`},
		{reason: "a section opened on the way", sentence: `type "ada" into Email`, was: email, page: `<details><summary>Contact</summary>` + mail + `</details>`,
			old: typeIt, code: `await ui.expand(page.getByText('Contact'));` + fill("Your address", "ada")},

		{reason: "another field", sentence: `type "ada" into Email`, was: email, page: `<label>Backup address <input name=recovery data-wrong></label>`,
			old: typeIt, code: `await ui.type(ui.field('Backup address'), 'ada');`, want: other},
		{reason: "another text", sentence: `type "ada" into Email`, was: email, page: mail, old: typeIt, code: `await ui.type(ui.field('Your address'), 'eve');`, want: "a heal must too"},
		{reason: "another choice", sentence: `select "Large" from Size`, was: size, page: fit, old: choose, code: `await ui.choose(page.getByLabel('Fit'), 'Small');`, want: "a heal must too"},
		{reason: "a tick the other way", sentence: `tick Terms`, was: terms, page: strings.Replace(rules, "name=t", "name=t checked data-wrong", 1), old: tick, code: `await ui.tick(page.getByLabel('Rules'), false);`, want: other},
		{reason: "another date", sentence: `set Start to 21 June 2027`, was: date("Start"), page: date("Arrival"), old: setDate, code: `await ui.setDate(page.getByLabel('Arrival'), '2027-06-22');`, want: other},
		{reason: "another chip", sentence: `remove "Red" from Tags`, was: tags("Tags"), page: tags("Labels"), old: `await ui.remove(ui.field('Tags'), 'Red');`, code: `await ui.remove(ui.field('Labels'), 'Blue');`, want: other},
		{reason: "a click for a chip", sentence: `remove the first of the Tags`, was: tags("Tags"), page: tags("Labels"), old: `await ui.remove(ui.field('Tags'), 'Red');`, code: `await ui.field('Labels').click();`, want: other},
		{reason: "closed for opened", sentence: `open More`, was: more("More", ""), page: more("Extras", "open data-wrong"), old: `await ui.expand(page.getByText('More'));`, code: `await ui.expand(page.getByText('Extras'), false);`, want: other},
	})
}
