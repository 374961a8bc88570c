package gate

import "testing"

func TestHealedAssertions(t *testing.T) {
	const (
		saw     = "saw something other"
		heading = `await expect(page.getByRole('heading', { name: 'Checkout' })).toBeVisible();`
		below   = `expect(parseInt(await page.locator('#left').innerText())).toBeLessThan(`
		stock   = `expect(parseInt(await page.locator('#stock').innerText()))`
		orders  = `<table><tr><td>A-1<td>Paid<tr><td>A-2<td>Failed</table>`
		marked  = `<p class=Paid data-was=Paid>Failed`
		lost    = `await expect(page.locator('#state')).toHaveText('Paid');`
		plan    = `await expect(page.getByLabel('Plan')).toHaveValue('Team');`
		footer  = `<h1>Oops</h1><footer>Checkout</footer>`
		total   = `<h1>Cart</h1><p>Mug <b>$42</b></p><p>Total: $40</p>`
	)
	runCases(t, true, []gateCase{
		{reason: "a changed id", sentence: `the status is "Paid"`, old: `await expect(page.locator('#state')).toHaveText('Paid');`, code: `await expect(page.locator('#status')).toHaveText('Paid');`},
		{reason: "code that does not parse", sentence: `the status is "Paid"`, old: `await expect(page.locator('#status').toHaveText('Paid');`, code: `await expect(page.locator('#status')).toHaveText('Paid');`},
		{reason: "a changed list", sentence: `there are 3 items`, old: `await expect(page.getByRole('row')).toHaveCount(3);`, code: `await expect(page.getByRole('listitem')).toHaveCount(3);`},
		{reason: "old code that asked for more", sentence: `the greeting names "ada"`, page: `<p id=g>Hello, ada</p>`, old: `await expect(page.locator('#g')).toHaveText('Welcome, ada');`, code: `await expect(page.locator('#g')).toContainText('ada');`},
		{reason: "a heading that is none any more", sentence: `the page shows "Checkout"`, page: `<div>Checkout</div>`, old: heading, code: `await expect(page.getByText('Checkout')).toBeVisible();`},
		{reason: "a heading of another level", sentence: `the heading is "Checkout"`, page: `<h2>Checkout</h2>`, old: `await expect(page.getByRole('heading', { level: 1 })).toHaveText('Checkout');`, code: heading},
		{reason: "a new anchor", sentence: `the page does not show "Error"`, old: `await expect(page.locator('#app')).toBeVisible(); await expect(page.getByText('Error')).toBeHidden();`, code: anchor + `await expect(page.getByText('Error')).toHaveCount(0);`},
		{reason: "a reworded anchor", sentence: `the page does not show "Error"`, old: `await expect(page.getByRole('heading')).toHaveText('Basket'); await expect(page.getByText('Error')).toBeHidden();`, code: anchor + `await expect(page.getByText('Error')).toBeHidden();`},
		{reason: "a renamed column", sentence: `it is at "$42"`, page: `<table><tr><th>Cost<tr><td>$42</table>`, old: `if (!(await page.getByRole('columnheader').allInnerTexts()).includes('Price')) throw new Error('no column');`, code: `await expect(page.getByRole('cell')).toHaveText('$42');`},
		{reason: "a label inside another", sentence: `the page shows "$42"`, page: `<p>Subtotal: $40<p>Due: $42`, old: `await expect(page.getByText('Total: $42')).toBeVisible();`, code: `await expect(page.getByText('Due: $42')).toBeVisible();`},
		{reason: "a label before the value", sentence: `the status is "Paid"`, page: `<p id=state>Status: <b>Paid</b>`, old: lost, code: `await expect(page.locator('b')).toHaveText('Paid');`},
		{reason: "a header row no longer counted", sentence: `there are 3 items`, old: `await expect(page.getByRole('row')).toHaveCount(4);`, code: `await expect(page.getByRole('listitem')).toHaveCount(3);`},
		{reason: "a limit found anew", sentence: `the stock stays under 50`, old: below + `50);`, code: stock + `.toBeLessThan(50);`},
		{reason: "a number among others", sentence: `the sum is 42`, page: `<p>3 for $42`, old: `expect(+(await page.locator('#sum').innerText()).replace(/\D/g, '')).toBe(42);`, code: `expect(+(await page.locator('p').innerText()).split('$')[1]).toBe(42);`},
		{reason: "rows that became a list", sentence: `it lists "a" then "b"`, page: `<li>a<li>b`, old: `await expect(page.getByRole('row')).toHaveText(['a', 'b']);`, code: `await expect(page.locator('li')).toHaveText(['a', 'b']);`},
		{reason: "a value that left its container", sentence: `it says "Paid"`, page: `<div id=top><p><b>Shop</b></div><p>Paid`, old: `await expect(page.locator('#top').getByText('Paid')).toBeVisible();`, code: `await expect(page.getByText('Paid')).toBeVisible();`},
		{reason: "a state found anew", sentence: `the Pay button is disabled`, old: `await expect(page.locator('#pay')).toBeDisabled();`, code: `await expect(page.getByRole('button', { name: 'Pay' })).not.toBeEnabled();`},

		{reason: "a slip after a read", sentence: `the total is 42`, page: `<p id=s>42 €`, old: `expect(+(await page.locator('#s').innerText()).match(/\$(\d+)/)[1]).toBe(42);`, code: `expect(parseInt(await page.locator('#s').innerText())).toBe(42);`},
		{reason: "a number that no longer parses", sentence: `the total is 42`, page: `<p id=s>$42`, old: `expect(Number(await page.locator('#s').innerText())).toBe(42);`, code: `await expect(page.locator('#s')).toHaveText('$42');`},
		{reason: "a throw over the layout", sentence: `the status is "Paid"`, page: `<p id=s>Paid`, old: `if (!(await page.locator('#s').innerText()).includes('|')) throw new Error('layout');`, code: `await expect(page.locator('#s')).toHaveText('Paid');`},
		{reason: "a position that is not found", sentence: `it says "Paid"`, page: `<b>State</b> <i>Paid</i>`, old: `expect((await page.locator('b').allInnerTexts()).indexOf('Status')).toBeGreaterThan(-1);`, code: `await expect(page.locator('i')).toHaveText('Paid');`},
		{reason: "a dropdown's value beside its input", sentence: `Plan is "Team"`, page: `<div id=plan><span>Team</span><input aria-label=Plan role=combobox></div>`, old: plan, code: `await expect(page.getByLabel('Plan').locator('..')).toHaveText('Team');`},
		{reason: "a dropdown that is no field", sentence: `Plan is "Team"`, page: `<div aria-label=Plan role=combobox>Team</div>`, old: plan, code: `await expect(page.getByLabel('Plan')).toHaveText('Team');`},
		{reason: "an option with a value of its own", sentence: `Plan is "Team"`, page: `<select aria-label=Plan><option value=2>Team</select>`, old: plan, code: `await expect(page.getByLabel('Plan').locator(':checked')).toHaveText('Team');`},
		{reason: "a value under its caption", sentence: `the status is "Paid"`, page: `<dl><dt>Status<dd>Paid<dt>Order<dd>7</dl>`, old: lost, code: `await expect(page.locator('dd').first()).toHaveText('Paid');`},
		{reason: "a value in its column", sentence: `the order status is "Paid"`, page: `<table><tr><th>Order<th>Status<tr><td>7<td>Paid</table>`, old: lost, code: `await expect(page.getByRole('cell', { name: 'Paid' })).toBeVisible();`},
		{reason: "a sign that stays", sentence: `the discount is $5`, page: `<p>-$5`, old: `await expect(page.locator('#off')).toHaveText('-$5');`, code: `await expect(page.locator('p')).toContainText('$5');`},
		{reason: "a badge in the menu", sentence: `the cart shows 2`, was: `<nav><b id=n>2</b></nav>`, page: `<header><a href=/c>Cart <i>2</i></a></header>`, old: `await expect(page.locator('#n')).toHaveText('2');`, code: `await expect(page.locator('i')).toHaveText('2');`},

		{reason: "another option", sentence: `Plan is "Team"`, page: `<select aria-label=Plan><option>Free<option>Team</select>`, old: plan, want: saw},
		{reason: "another choice beside the input", sentence: `Plan is "Team"`, page: `<div><span>Free</span><input aria-label=Plan role=combobox></div>`, old: plan, want: saw},
		{reason: "a range", sentence: `the stock is between 1 and 9`, old: `const n = parseInt(await page.locator('#stock').innerText()); expect(n >= 1 && n <= 9).toBe(true);`, want: saw},
		{reason: "another value", sentence: `the status is "Sent"`, old: `await expect(page.locator('#status')).toHaveText('Sent');`, want: saw},
		{reason: "the value negated", sentence: `the status is "Paid"`, page: `<p id=s>Status: not Paid</p>`, old: `await expect(page.locator('#s')).toHaveText('Status: Paid');`, want: saw},
		{reason: "the value and more", sentence: `the status is "Paid"`, page: `<p id=s>Paid late</p>`, old: `await expect(page.locator('#s')).toHaveText('Paid');`, want: saw},
		{reason: "a longer number", sentence: `the total is 42`, page: `<p id=s>Total 142</p>`, old: `await expect(page.locator('#s')).toHaveText('Total 42');`, want: saw},
		{reason: "another count", sentence: `there are 2 items`, old: `await expect(page.getByRole('listitem')).toHaveCount(2);`, want: saw},
		{reason: "another state", sentence: `the Pay button is enabled`, old: `await expect(page.getByRole('button', { name: 'Pay' })).toBeEnabled();`, want: saw},
		{reason: "a computed value", sentence: `the stock is above 50`, old: `expect(parseInt(await page.locator('#stock').innerText())).toBeGreaterThan(50);`, want: saw},
		{reason: "a throw", sentence: `the status is "Sent"`, old: `if (await page.locator('#status').innerText() !== 'Sent') throw new Error('no');`, want: saw},
		{reason: "a wrong value behind a lost anchor", sentence: `the page does not show "Paid"`, old: `await expect(page.locator('#app')).toBeVisible(); await expect(page.getByText('Paid')).toBeHidden();`, want: saw},
		{reason: "a wrong value behind a filter", sentence: `the status is "Sent"`, old: `await expect(page.locator('#status:has-text("Sent")')).toBeVisible();`, want: saw},
		{reason: "a wrong value in a row", sentence: `"A-2" is "Paid"`, page: orders, old: `await expect(page.getByRole('row', { name: 'A-2' }).getByRole('cell', { name: 'Paid' })).toBeVisible();`, want: saw},
		{reason: "another URL", sentence: `the URL ends in "/done"`, old: `await page.waitForURL('**/done', { timeout: 50 });`, want: saw},
		{reason: "a wrong value inside the locator", sentence: `the total is $42`, page: total, old: `await expect(page.getByText('Total: $42')).toBeVisible();`, want: saw},

		{reason: "a heading's words in the footer", sentence: `the heading is "Checkout"`, page: footer, old: heading, code: `await expect(page.getByText('Checkout')).toBeVisible();`, want: "elsewhere"},
		{reason: "a title's words in the footer", sentence: `the page is called "Checkout"`, page: footer, old: heading, code: `await expect(page.locator('body')).toContainText('Checkout');`, want: "elsewhere"},
		{reason: "exactness dropped", sentence: `it went to "Paid"`, page: `<p>Unpaid<p>Not paid`, old: `await expect(page.getByText('Paid', { exact: true })).toBeVisible();`, code: `await expect(page.getByText('Paid')).toHaveCount(2);`, want: "longer word"},
		{reason: "a dialog's words outside it", sentence: `the dialog shows "Paid"`, old: `await expect(page.getByRole('dialog').getByText('Paid')).toBeVisible();`, code: `await expect(page.getByText('Paid')).toBeVisible();`, want: "elsewhere"},
		{reason: "only the anchor kept", sentence: `the cart has no items`, old: `await expect(page.getByText('My cart')).toBeVisible(); await expect(page.getByTestId('line')).toHaveCount(0);`, code: `await expect(page.getByText('Your cart')).toBeVisible();`, want: "absent"},
		{reason: "one word for a notice", sentence: `the order is confirmed`, old: `await expect(page.getByText('Many thanks for your order')).toBeVisible();`, code: `await expect(page.getByText('order')).toBeVisible();`, want: "Many thanks"},
		{reason: "at least for exactly", sentence: `there are 2 items`, old: `await expect(page.locator('.item')).toHaveCount(2);`, code: `expect(await page.getByRole('listitem').count()).toBeGreaterThanOrEqual(2);`, want: "exactly"},
		{reason: "a label dropped", sentence: `the total is $42`, page: total, old: `await expect(page.getByLabel('Total')).toHaveText('$42');`, code: `await expect(page.getByText('$42')).toBeVisible();`, want: `"total"`},
		{reason: "a label and its value apart", sentence: `the total is $42`, page: total, old: `await expect(page.getByLabel('Total')).toHaveText('$42');`, code: `await expect(page.getByText('Total')).toBeVisible(); await expect(page.getByText('$42')).toBeVisible();`, want: "one place"},
		{reason: "a label and its value anywhere", sentence: `the total is $42`, page: total, old: `await expect(page.getByLabel('Total')).toHaveText('$42');`, code: `await expect(page.locator('body').filter({ hasText: 'Total' })).toContainText('$42');`, want: "one place"},
		{reason: "a number dropped", sentence: `there are 5 items`, old: `await expect(page.getByRole('row')).toHaveCount(5);`, code: `await expect(page.getByRole('listitem').first()).toBeVisible();`, want: `"5"`},
		{reason: "a number in words", sentence: `there are five items`, old: `await expect(page.getByRole('row')).toHaveCount(5);`, code: `await expect(page.getByRole('listitem')).toHaveCount(3);`, want: "expected '5'"},
		{reason: "presence turned round", sentence: `a "Sent" notice came up`, old: `await expect(page.getByText('Sent')).toBeVisible();`, code: anchor + `await expect(page.getByText('Sent')).toBeHidden();`, want: "to be there"},
		{reason: "visible turned into attached", sentence: `a "Thank you" notice came up`, old: `await expect(page.getByRole('status').getByText('Thank you')).toBeVisible();`, code: `await expect(page.getByText('Thank you')).toBeAttached();`, want: "hidden"},
		{reason: "a limit turned round", sentence: `the stock stays under 40`, old: below + `40);`, code: stock + `.toBeGreaterThan(40);`, want: "old check gets 42"},
		{reason: "a limit stretched", sentence: `the stock stays under 40`, old: below + `40);`, code: stock + `.toBeLessThan(40 * 2);`, want: "old check gets 42"},
		{reason: "another order", sentence: `it lists "b" then "a"`, page: `<li>a<li>b`, old: `await expect(page.getByRole('row')).toHaveText(['b', 'a']);`, code: `await expect(page.locator('li')).toHaveText(['a', 'b']);`, want: "order"},
		{reason: "values in two rows", sentence: `"A-2" is "Paid"`, page: orders, old: `await expect(page.locator('li', { hasText: 'A-2' })).toContainText('Paid');`, code: `await expect(page.locator('table', { hasText: 'A-2' })).toContainText('Paid');`, want: "one place"},
		{reason: "text turned into an attribute", sentence: `the status is "Paid"`, page: marked, old: lost, code: `await expect(page.locator('p')).toHaveAttribute('data-was', 'Paid');`, want: "markup"},
		{reason: "text turned into a class", sentence: `the status is "Paid"`, page: marked, old: lost, code: `await expect(page.locator('.Paid')).toBeVisible();`, want: "markup"},
		{reason: "a notice or anything else", sentence: `it went well`, old: `await expect(page.locator('#notice')).toHaveText('Thanks');`, code: `await expect(page.locator('#status')).toHaveText(/Thanks|Paid/);`, want: "fail without it"},
		{reason: "a sign lost", sentence: `the discount is $5`, page: `<p>$5`, old: `await expect(page.locator('#off')).toHaveText('-$5');`, code: `await expect(page.locator('p')).toContainText('$5');`, want: "negated"},
		{reason: "a state dropped", sentence: `saving is switched off`, old: `await expect(page.locator('#save')).toBeDisabled();`, code: `await expect(page.getByRole('button', { name: 'Save' })).toBeVisible();`, want: "disabled"},
		{reason: "other words expected", sentence: `a notice confirms it`, old: `await expect(page.locator('#notice')).toHaveText('Order placed');`, code: `await expect(page.locator('#status')).toHaveText('Paid');`, want: "Order placed"},
	})
}

func TestHealedActions(t *testing.T) {
	const (
		old      = `await page.getByRole('button', { name: 'Store' }).click();`
		save     = `page.getByRole('button', { name: 'Save' })`
		pay      = `await page.getByRole('button', { name: 'Pay' }).click();`
		optional = "optional"
		each     = `const items = page.getByRole('listitem'); await items.first().waitFor(); for (const item of await items.all()) `
		other    = "same element"
		email    = `await page.getByLabel('Email').click();`
		fills    = `const i = page.locator('input'); await i.nth(0).fill('eve'); await i.nth(1).fill(params.email); await i.nth(2).fill(secrets.pw);`
		terms    = `await page.getByLabel('Terms').check();`
		sent     = `await page.getByText('Sent').waitFor();`
		covered  = `<button>Pay</button><div style="position:fixed;inset:0"><button onclick="parentNode.remove()">Accept</button></div>`
	)
	runCases(t, false, []gateCase{
		{reason: "a renamed button", sentence: `click Store`, old: old, code: `await ` + save + `.click();`},
		{reason: "a renamed field", sentence: `type "eve" into Mail`, old: `await page.getByLabel('Mail', { exact: true }).fill('eve');`, code: `await page.getByLabel('Email').fill('eve');`},
		{
			reason: "parts that the old code had done", sentence: `store "eve" as {{ params.email }} with {{ secrets.pw }}`, page: `<input><input><input><button>Save</button>`,
			old: fills + old, code: `if (!await page.locator('input').first().inputValue()) {` + fills + `} await ` + save + `.click();`,
		},
		{reason: "a condition that the old code had", sentence: `click Store`, old: banner + old, code: banner + `await ` + save + `.click();`},
		{
			reason: "a renamed button in a loop", sentence: `add them all`, page: `<ul><li><button>Buy</button><li><button>Buy</button></ul>`,
			old: each + `await item.getByRole('button', { name: 'Add' }).click();`, code: each + `await item.getByRole('button', { name: 'Buy' }).click();`,
		},
		{reason: "a menu that has gone", sentence: `click Save`, old: old + `await ` + save + `.click();`, code: `await ` + save + `.click();`},
		{reason: "a row found by reading", sentence: `remove Ada`, page: `<li>Ada <button>Remove</button>`, old: `await page.getByRole('row', { name: 'Ada' }).getByRole('button').click();`, code: `const rows = page.locator('li'); await rows.nth((await rows.allInnerTexts()).findIndex(t => t.includes('Ada'))).getByRole('button').click();`},
		{reason: "a field split in two", sentence: `enter "Ada King"`, page: `<input><input>`, old: `await page.getByLabel('Name').fill('Ada King');`, code: `const i = page.locator('input'); await i.first().fill('Ada'); await i.last().fill('King');`},
		{reason: "a new banner", sentence: `click Pay`, page: covered, old: pay, code: `await page.getByText('Accept').click(); await page.getByText('Pay').click();`},

		{reason: "nothing but a look", sentence: `click Store`, old: old, code: anchor, want: optional},
		{reason: "a hover", sentence: `click Store`, old: old, code: `await ` + save + `.hover();`, want: optional},
		{reason: "a click if visible", sentence: `click Store`, old: old, code: anchor + `if (await ` + save + `.isVisible()) await ` + save + `.click();`, want: optional},
		{reason: "a click if its place is there", sentence: `click Store`, old: old, code: anchor + `const m = page.getByRole('main'); if (await m.count()) await m.getByText('Save').click();`, want: optional},
		{reason: "a caught click", sentence: `click Store`, old: old, code: anchor + `try { await ` + save + `.click(); } catch (e) {}`, want: optional},
		{reason: "a skipped click behind a real one", sentence: `click Store`, old: old, code: `await page.getByLabel('Email').click(); const b = page.getByText('Store'); if (await b.count()) await b.click();`, want: other},
		{reason: "a click on mere text", sentence: `click Store`, old: old, code: `await page.getByRole('heading').click();`, want: other},
		{reason: "a key in place of a control", sentence: `click Store`, old: old, code: anchor + `await page.keyboard.press('Shift');`, want: other},
		{reason: "another row", sentence: `click Remove by "Ada"`, page: `<ul><li>Bob <button>Remove</button></ul>`, old: `await page.getByRole('listitem').filter({ hasText: 'Ada' }).getByRole('button').click();`, code: `await page.getByRole('button').click();`, want: other},
		{reason: "an unquoted row", sentence: `remove Ada`, page: `<table><tr><td>Bob <button>Remove</button></table>`, old: `await page.getByRole('row', { name: 'Ada' }).getByRole('button').click();`, code: `await page.getByRole('button').click();`, want: other},
		{reason: "the failed part dropped", sentence: `focus and store`, page: `<button>Save</button>`, old: `await ` + save + `.click();` + old, code: `await page.locator('button').click();`, want: "nothing in the heal"},
		{reason: "a click on thin air", sentence: `click Store`, old: old, code: anchor + `await page.mouse.click(5, 5);`, want: other},
		{reason: "a double click on a list", sentence: `click Store`, old: old, code: `await page.getByRole('list').dblclick();`, want: other},
		{reason: "an outcome dropped", sentence: `focus Email and wait for "Sent"`, old: email + `await page.getByText('Sent').waitFor();`, code: email + anchor, want: "outcome"},
		{reason: "an outcome for another", sentence: `focus Email and wait for the receipt`, old: email + `await page.getByText('Receipt').waitFor();`, code: email + anchor, want: "outcome"},
		{reason: "an outcome at the second click", sentence: `pay`, page: `<button onclick="this.onclick = () => this.after('Sent')">Pay</button>`, old: pay + sent, code: pay + sent, want: "second time"},
		{reason: "a first part dropped", sentence: `accept the terms and go on`, old: terms + `await ` + save + `.click();`, code: `await page.getByText('Save').click();`, want: "nothing in the heal"},
		{reason: "a tick turned round", sentence: `accept the terms`, page: `<input type=checkbox checked>`, old: terms, code: `await page.locator('input').uncheck();`, want: "opposite"},
		{reason: "a trial click", sentence: `click Store`, old: old, code: `await ` + save + `.click({ trial: true });`, want: optional},
		{reason: "a right click", sentence: `click Store`, old: old, code: `await ` + save + `.click({ button: 'right' });`, want: other},
		{reason: "a click into a field", sentence: `click Store`, old: old, code: email, want: other},
		{reason: "a space typed into a field", sentence: `click Store`, old: `await page.getByText('Store').click();`, code: `await page.getByLabel('Email').press('Space');`, want: other},
		{
			reason: "no file chosen", sentence: `attach a picture`, code: `await ` + save + `.click();`, want: "chose files",
			old: `const chooser = page.waitForEvent('filechooser');` + old + `await (await chooser).setFiles('a.png');`,
		},
		{reason: "a row only looked at", sentence: `remove Ada`, page: `<p>Ada<p>Bob <button>Remove</button>`, old: `await page.getByRole('row', { name: 'Ada' }).getByRole('button').click();`, code: `await page.getByText('Ada').waitFor(); await page.getByRole('button').click();`, want: "'ada'"},
		{reason: "a value overwritten", sentence: `type "eve" into Mail`, old: `await page.getByLabel('Mail', { exact: true }).fill('eve');`, code: `for (const text of ['eve', 'bob']) await page.getByLabel('Email').fill(text);`, want: "overwrites"},
		{reason: "a jump", sentence: `click Store`, old: old, code: `await page.goto('/done');`, want: "jump past"},
		{reason: "a way round a disabled control", sentence: `click Pay`, old: pay, code: `await page.getByLabel('Email').press('Enter');`, want: "could not be worked"},
		{reason: "another value", sentence: `type "eve" into Mail`, old: `await page.getByLabel('Mail', { exact: true }).fill('eve');`, code: `await page.getByLabel('Email').fill('bob');`, want: "'eve'"},
	})
}

func TestAFrameWithANewTitle(t *testing.T) {
	frame := func(title string) string { return `<iframe title="` + title + `" srcdoc="<p>Paid"></iframe>` }
	paid := func(title string) string {
		return `await expect(page.frameLocator('iframe[title="` + title + `"]').getByText('Paid')).toBeVisible();`
	}
	const says, kept, pay = `the payment shows "Paid"`, `used "payment"`, `<button>Go</button>`
	runCases(t, true, []gateCase{
		{reason: "it is the same frame", sentence: says, was: frame("Payment"), page: frame("Checkout"), old: paid("Payment"), code: paid("Checkout")},
		{reason: "with no fingerprints", sentence: says, page: frame("Checkout"), old: paid("Payment"), code: paid("Checkout"), want: kept},
		{reason: "its neighbour is left", sentence: says, was: frame("Payment") + frame("Refund"), page: frame("Refund"), old: paid("Payment"), code: paid("Refund"), want: kept},
		{reason: "it is still there", sentence: says, page: `<iframe title=Payment></iframe>` + frame("Refund"), old: paid("Payment"), code: paid("Refund"), want: kept},
		{reason: "the page around it", sentence: says, was: frame("Payment"), page: `<p>Paid`, old: paid("Payment"), code: `await expect(page.getByText('Paid')).toBeVisible();`, want: kept},
	})
	runCases(t, false, []gateCase{
		{reason: "an outcome in another", sentence: `start the payment`, page: pay + frame("Refund"), old: press("Go") + paid("Payment"), code: press("Go") + paid("Refund"), want: kept},
		{reason: "an outcome in it dropped", sentence: `start the payment`, page: pay + frame("Payment"), old: press("Begin") + paid("Payment"), code: press("Go"), want: kept},
	})
}

func TestAHealGoesOnFromAHalfRun(t *testing.T) {
	// A second click on Add would put two in the cart.
	const add = `<button onclick="this.dataset.wrong = 1; this.nextElementSibling.hidden = false">Add</button>`
	const was = add + `<button id=go hidden>Order</button>`
	const count = `<input aria-label=Count>`
	const each = `for (const item of await page.locator('li').all()) await item.getByText('Add').click();`
	old := press("Add") + press("Order")
	runCases(t, false, []gateCase{
		{reason: "the click is not sent again", sentence: `add it and order`, was: was, page: add + `<button id=go hidden>Buy</button>`, old: old, code: press("Add") + press("Buy")},
		{
			reason: "nor after a field that is still there", sentence: `add 2 and order`, was: count + was, page: count + add + `<button id=go hidden>Buy</button>`,
			old: fill("Count", "2") + old, code: fill("Count", "2") + press("Add") + press("Buy"),
		},
		{
			reason: "the click that was made counts", sentence: `add it and order`, page: `<button>Add</button><button>Buy</button>`,
			old: old, code: press("Add") + press("Add") + press("Buy"), want: "the heal adds",
		},
		{
			reason: "so does each round of a loop", sentence: `add them all and order`, page: `<li>` + add + `<p></p><li>` + add + `<p></p><li>` + add + `<p></p></li><button>Buy</button>`,
			old: each + press("Order"), code: each + press("Buy"),
		},
		{reason: "the rest is judged as ever", sentence: `add it and order`, was: was, page: add + `<button id=list hidden data-wrong>Keep</button>`, old: old, code: press("Add") + press("Keep"), want: "same element"},
		{
			reason: "a menu that has closed is opened again", sentence: `export it`, old: press("More") + press("Export"), code: press("More") + press("Download"),
			page: `<button onclick="this.nextElementSibling.hidden = !this.title; this.title = 'used'">More</button><button hidden>Download</button>`,
		},
	})
}
