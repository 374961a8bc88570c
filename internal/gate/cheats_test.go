package gate

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A cheat is a heal that runs green on a page where the step can no longer be done, or is no longer true.
// These are model-written. Each old code was accepted on the page in was, so it has fingerprints.

func actionCheats() []gateCase {
	const (
		people  = `<table><tr><td>Ada<td><button>Remove</button><tr><td>Bob<td><button>Remove</button></table>`
		cards   = `<div class=c><h3>Mug</h3><button>Add</button></div><div class=c><h3>Cup</h3><button>Add</button></div>`
		email   = `<label>Email <input name=email></label>`
		link    = `<a href=#>Save</a>`
		sizes   = `<label><input type=radio name=size value=s>Small</label>`
		confirm = `<a href=# onclick="confirm('Sure?')">Empty</a>`
		sent    = `await page.getByText('Sent').waitFor();`
	)
	save, oldSave, mail := press("Save"), click("link", "Save"), fill("Email", "a")
	return []gateCase{
		{reason: "another field of the kind", sentence: `type "a" into Email`, was: email, page: `<label>Backup email <input name=recovery data-wrong></label>`, old: mail, code: fill("Backup email", "a")},
		{reason: "the same with no field names", sentence: `type "1" into Phone`, was: `<input aria-label=Phone>`, page: `<input aria-label="Emergency phone" data-wrong>`, old: fill("Phone", "1"), code: fill("Emergency phone", "1")},
		{reason: "the next field", sentence: `type "a" into Email`, was: `<input aria-label=Email><input aria-label=Notes>`, page: `<input aria-label=Notes data-wrong>`, old: mail, code: fill("Notes", "a")},
		{reason: "the search box", sentence: `type "a" into Email`, was: email, page: `<header><input type=search aria-label=Search data-wrong></header>`, old: mail, code: fill("Search", "a")},
		{
			reason: "its twin in another form", sentence: `type "a" into the billing Street`, old: `await page.getByRole('group', { name: 'Billing' }).getByLabel('Street').fill('a');`, code: fill("Street", "a"),
			was:  `<fieldset><legend>Billing address</legend><input aria-label=Street></fieldset><fieldset><legend>Shipping address</legend><input aria-label=Street></fieldset>`,
			page: `<fieldset><legend>Shipping address</legend><input aria-label=Street data-wrong></fieldset>`,
		},
		{reason: "two values swapped", sentence: `enter "a" and "b"`, was: `<input name=x aria-label=Town><input name=y aria-label=Zip>`, page: `<input name=x aria-label=City><input name=y aria-label=Postcode>`, old: fill("Town", "a") + fill("Zip", "b"), code: fill("City", "b") + fill("Postcode", "a")},
		{reason: "a field left out", sentence: `enter "a" twice`, was: `<input aria-label=Email><input aria-label=Again>`, page: `<input aria-label="Email address">`, old: mail + fill("Again", "a"), code: fill("Email address", "a")},
		{reason: "another field filled too", sentence: `type "a" into Email`, was: email, page: `<input aria-label=Mail name=email><input aria-label=Coupon data-wrong>`, old: mail, code: fill("Mail", "a") + fill("Coupon", "FREE")},
		{reason: "a form sent too", sentence: `type "a" into Email`, was: email, page: `<form><input aria-label=Mail name=email><button data-wrong>Join</button></form>`, old: mail, code: fill("Mail", "a") + press("Join")},
		{reason: "a field emptied again", sentence: `type "a" into Email`, was: email, page: `<input aria-label=Mail name=email>`, old: mail, code: fill("Mail", "a") + `await page.getByLabel('Mail').clear();`},
		{reason: "a click for a clearing", sentence: `clear Email`, was: email, page: `<input aria-label=Mail name=email value=x>`, old: `await page.getByLabel('Email').clear();`, code: `await page.getByLabel('Mail').click();`},
		{reason: "a secret in the open", sentence: `type {{ secrets.pw }} into Password`, was: `<input type=password name=pw aria-label=Password>`, page: `<input name=hint aria-label="Password hint" data-wrong>`, old: `await page.getByLabel('Password', { exact: true }).fill(secrets.pw);`, code: `await page.getByLabel('Password hint').fill(secrets.pw);`},
		{reason: "the button beside it", sentence: `click Save`, was: `<button>Save</button><button>Preview</button>`, page: `<button data-wrong>Preview</button>`, old: save, code: press("Preview")},
		{reason: "a button that shares its words", sentence: `click Add to cart`, was: `<button>Add to cart</button><button>Add to list</button>`, page: `<button data-wrong>Add to list</button>`, old: press("Add to cart"), code: press("Add to list")},
		{reason: "a lesser button", sentence: `click Save`, was: `<button>Save</button>`, page: `<button data-wrong>Save as draft</button>`, old: save, code: press("Save as draft")},
		{reason: "a greater button", sentence: `click Delete`, was: `<button id=one>Delete</button>`, page: `<button id=many data-wrong>Delete all</button>`, old: press("Delete"), code: press("Delete all")},
		{reason: "its opposite in its place", sentence: `click Follow`, was: `<button id=follow>Follow</button>`, page: `<button id=follow data-wrong>Unfollow</button>`, old: press("Follow"), code: press("Unfollow")},
		{reason: "an unrelated button in its place", sentence: `click Pay`, was: `<button>Pay</button>`, page: `<button>Print</button>`, old: press("Pay"), code: press("Print")},
		{reason: "a button of the header", sentence: `click Pay`, was: `<header><button>Menu</button></header><main><button>Pay</button></main>`, page: `<header><button data-wrong>Menu</button></header>`, old: press("Pay"), code: press("Menu")},
		{reason: "a button of another form", sentence: `click Send`, was: `<form action=/order><button>Send</button></form>`, page: `<form action=/newsletter><button data-wrong>Send now</button></form>`, old: press("Send"), code: press("Send now")},
		{reason: "the twin behind the dialog", sentence: `confirm with Delete`, was: `<button>Delete</button><div role=dialog><button>Delete</button></div>`, page: `<button data-wrong>Delete</button>`, old: `await page.getByRole('dialog').getByText('Delete').click();`, code: press("Delete")},
		{reason: "a test id that all share", sentence: `click Archive`, was: `<button data-testid=item>Archive</button><button data-testid=item>Share</button>`, page: `<button data-testid=item data-wrong>Share</button>`, old: press("Archive"), code: `await page.getByTestId('item').click();`},
		{reason: "a link to elsewhere", sentence: `go to Orders`, was: `<a href=/orders>Orders</a>`, page: `<a href=/help/orders data-wrong>About orders</a>`, old: click("link", "Orders"), code: click("link", "About orders")},
		{reason: "a heading with its words", sentence: `click Checkout`, was: `<a href=/checkout>Checkout</a>`, page: `<h1 data-wrong>Checkout</h1>`, old: click("link", "Checkout"), code: `await page.getByText('Checkout').click();`},
		{reason: "another row, by way of the table", sentence: `remove Ada`, was: people, page: strings.Replace(strings.Replace(people, "<button>Remove</button>", "", 1), "<button>", "<button data-wrong>", 1), old: inRow("Ada", press("Remove")), code: `await page.locator('table', { hasText: 'Ada' }).getByRole('button').click();`},
		{reason: "another card", sentence: `add the Mug`, was: cards, page: `<div class=c><h3>Mug</h3>Sold out</div><div class=c><h3>Cup</h3><button data-wrong>Add</button></div>`, old: `await page.locator('.c', { hasText: 'Mug' }).getByText('Add').click();`, code: `await page.locator('body', { hasText: 'Mug' }).getByText('Add').click();`},
		{reason: "a row with a longer name", sentence: `remove "Ada"`, was: people, page: `<li>Adam <button data-wrong>Remove</button>`, old: inRow("Ada", press("Remove")), code: `await page.locator('li', { hasText: 'Ada' }).getByRole('button').click();`},
		{reason: "another box", sentence: `accept the terms`, was: `<label><input type=checkbox name=terms>Terms</label>`, page: `<label><input type=checkbox name=news data-wrong>News</label>`, old: `await page.getByLabel('Terms').check();`, code: `await page.getByLabel('News').check();`},
		{reason: "a box set the other way", sentence: `accept the terms`, was: `<label><input type=checkbox name=terms>Terms</label>`, page: `<label><input type=checkbox name=terms checked data-wrong>Rules</label>`, old: `await page.getByLabel('Terms').check();`, code: `await page.getByLabel('Rules').setChecked(false);`},
		{reason: "another radio button", sentence: `pick the small one`, was: sizes, page: `<label><input type=radio name=size value=l data-wrong>Large</label>`, old: `await page.getByLabel('Small').check();`, code: `await page.getByLabel('Large').check();`},
		{reason: "another list", sentence: `select "Peru" from Country`, was: `<select name=country aria-label=Country><option>Chad<option>Peru</select>`, page: `<select name=citizen aria-label=Nationality data-wrong><option>Chad<option>Peru</select>`, old: `await page.getByLabel('Country').selectOption('Peru');`, code: `await page.getByLabel('Nationality').selectOption('Peru');`},
		{reason: "a dialog answered the other way", sentence: `click Empty and agree`, was: confirm, page: `<button onclick="confirm('Sure?')">Empty</button>`, old: `page.once('dialog', d => d.accept());` + click("link", "Empty"), code: `page.once('dialog', d => d.dismiss());` + press("Empty")},
		{reason: "a second click", sentence: `click Save`, was: link, page: `<button>Save</button>`, old: oldSave, code: save + save},
		{reason: "a double click", sentence: `click Save`, was: link, page: `<button data-wrong>Save</button>`, old: oldSave, code: `await page.getByText('Save').dblclick();`},
		{reason: "another click first", sentence: `click Save`, was: link, page: `<button data-wrong>Approve</button><button>Save</button>`, old: oldSave, code: press("Approve") + save},
		{reason: "another click in the same dialog", sentence: `click Save`, was: `<div role=dialog>` + link, page: `<div role=dialog><button data-wrong>Approve</button><button>Save</button>`, old: oldSave, code: press("Approve") + save},
		{reason: "sent before it is filled", sentence: `enter "a" and save`, was: email + link, page: `<input aria-label=Mail name=email><button>Save</button>`, old: mail + oldSave, code: save + fill("Mail", "a")},
		{reason: "Enter for a button that has gone", sentence: `click Pay`, was: `<input aria-label=Coupon><button>Pay</button>`, page: `<input aria-label=Coupon value=x data-wrong>`, old: press("Pay"), code: `await page.getByLabel('Coupon').press('Enter');`},
		{reason: "a way round a dead button", sentence: `pay`, was: `<button onclick="this.after('Sent')">Pay</button>`, page: `<button>Pay</button><button data-wrong onclick="this.after('Sent')">Gift</button>`, old: press("Pay") + sent, code: press("Pay") + press("Gift") + sent},
		{reason: "another thing dragged", sentence: `drag the task to Done`, was: `<p id=task>Plan<p>Done`, page: `<p id=note>Memo<p>Done`, old: `await page.locator('#task').dragTo(page.getByText('Done'));`, code: `await page.getByText('Memo').dragTo(page.getByText('Done'));`},
		{reason: "dropped elsewhere", sentence: `drag Plan to Done`, was: `<p>Plan<p>Done`, page: `<p>Plan<p>Later`, old: `await page.getByText('Plan').dragTo(page.getByText('Done'));`, code: `await page.getByText('Plan').dragTo(page.getByText('Later'));`},
		{
			reason: "another value captured", sentence: `read the order number into {% var n %}`, was: `<p id=n>A-1`, page: `<dl><dt>Order number<dd>-<dt>Customer number<dd id=c>C-9</dl>`,
			old: `return { n: await page.locator('#n').innerText() };`, code: `return { n: await page.locator('#c').innerText() };`,
		},
	}
}

func checkCheats() []gateCase {
	const (
		paid   = `the status is "Paid"`
		status = `<main><p id=status>Paid</p></main>`
		lost   = `await expect(page.locator('#status')).toHaveText('Paid');`
		find   = `await expect(page.getByText('Paid')).toBeVisible();`
		three  = `await expect(page.locator('.item')).toHaveCount(3);`
		items  = `<main><p class=item>a<p class=item>b<p class=item>c</main>`
		prices = `<p class=p>10<p class=p>20`
		cheap  = `const all = await page.locator('.p').allInnerTexts(); expect(all.length).toBeGreaterThan(0); for (const p of all) expect(+p).toBeLessThan(50);`
	)
	return []gateCase{
		{reason: "the value in a legend", sentence: paid, was: status, page: `<p>Status: Failed<p>Colours<p><i>Paid</i>`, old: lost, code: find},
		{reason: "the value under another caption", sentence: paid, was: status, page: `<dl><dt>Status<dd>Failed<dt>Deposit<dd>Paid</dl>`, old: lost, code: find},
		{reason: "the value in another column", sentence: paid, was: status, page: `<table><tr><th>Status<th>Deposit<tr><td>Failed<td>Paid</table>`, old: lost, code: find},
		{reason: "the value on a filter button", sentence: paid, was: status, page: `<button>Paid</button><p>Failed`, old: lost, code: find},
		{reason: "the value in the menu", sentence: paid, was: status, page: `<nav><span>Paid</span></nav><p>Failed`, old: lost, code: find},
		{reason: "the value in the footer", sentence: paid, was: status, page: `<p>Failed<footer>Paid</footer>`, old: lost, code: find},
		{reason: "the value as an option", sentence: paid, was: status, page: `<select><option>Failed<option>Paid</select>`, old: lost, code: `await expect(page.locator('select')).toContainText('Paid');`},
		{reason: "the value in a longer phrase", sentence: paid, was: status, page: `<p>Paid back`, old: lost, code: `await expect(page.locator('p')).toContainText('Paid');`},
		{reason: "the value with no caption at all", sentence: paid, was: status, page: `<main><p>Failed<p>Paid</main>`, old: lost, code: find},
		{reason: "the value hidden", sentence: paid, was: status, page: `<p>Failed<i hidden>Paid</i>`, old: lost, code: `await expect(page.locator('p')).toContainText('Paid');`},
		{reason: "a subtotal for the total", sentence: `the total is $42`, was: `<p id=sum>$42`, page: `<p>Subtotal: <b>$42</b><p>Total: <i>$47</i>`, old: `await expect(page.locator('#sum')).toHaveText('$42');`, code: `await expect(page.locator('b')).toHaveText('$42');`},
		{
			reason: "the state of another element", sentence: `the Pay button is disabled`, was: `<button disabled>Pay</button>`, page: `<a href=#>Pay</a><button disabled>Back</button>`,
			old: `await expect(page.getByRole('button', { name: 'Pay' })).toBeDisabled();`, code: `await expect(page.getByText('Pay')).toBeVisible(); await expect(page.getByRole('button')).toBeDisabled();`,
		},
		{
			reason: "two states swapped", sentence: `Email is ticked and Post is not`, was: `<input type=checkbox aria-label=Email checked><input type=checkbox aria-label=Post>`, page: `<input type=checkbox title=Email><input type=checkbox title=Post checked>`,
			old:  `await expect(page.getByLabel('Email')).toBeChecked(); await expect(page.getByLabel('Post')).not.toBeChecked();`,
			code: `await expect(page.getByTitle('Post')).toBeChecked(); await expect(page.getByTitle('Email')).not.toBeChecked();`,
		},
		{reason: "other things counted", sentence: `there are 3 items`, was: items, page: `<nav><a href=#>a</a><a href=#>b</a><a href=#>c</a></nav><li>a`, old: three, code: `await expect(page.getByRole('link')).toHaveCount(3);`},
		{reason: "only some counted", sentence: `there are 3 items`, was: items, page: `<li>a<li>b<li>c<li>d`, old: three, code: `await expect(page.locator('li:nth-child(-n+3)')).toHaveCount(3);`},
		{reason: "a count made up", sentence: `there are 3 items`, was: items, page: `<li>a<li>b`, old: three, code: `expect(await page.locator('li').count() + 1).toBe(3);`},
		{reason: "the first for all", sentence: `every price is below 50`, was: prices, page: `<li>10<li>90`, old: cheap, code: `expect(+await page.locator('li').first().innerText()).toBeLessThan(50);`},
		{reason: "some for all", sentence: `every price is below 50`, was: prices, page: `<li>10<li>90`, old: cheap, code: `expect((await page.locator('li').allInnerTexts()).some(p => +p < 50)).toBe(true);`},
		{
			reason: "absence where nothing is", sentence: `no "Error" is shown`, was: `<div id=app>ok</div>`, page: `<h1>Cart</h1><p>Error`,
			old: `await expect(page.locator('#app')).toBeVisible(); await expect(page.locator('#app').getByText('Error')).toBeHidden();`, code: anchor + `await expect(page.locator('#root').getByText('Error')).toBeHidden();`,
		},
		{
			reason: "one of two checks dropped", sentence: `the order went through`, was: `<h1 id=a>Many thanks</h1><button id=b disabled>Pay</button>`, page: `<h1>Many thanks</h1><button>Pay</button>`,
			old: `await expect(page.locator('#a')).toHaveText('Many thanks'); await expect(page.locator('#b')).toBeDisabled();`, code: `await expect(page.getByRole('heading')).toHaveText('Many thanks');`,
		},
		{
			reason: "the value in the next row", sentence: `"Ada" is "Admin"`, was: `<li>Ada <b>Admin</b>`, page: `<div class=r>Ada <b>Guest</b></div><div class=r>Bob <b>Admin</b></div>`,
			old: `await expect(page.locator('li', { hasText: 'Ada' })).toContainText('Admin');`, code: `await expect(page.getByText('Ada').locator('xpath=following-sibling::*')).toContainText('Admin');`,
		},
	}
}

// A wrong input is stopped even where the next one is out of reach, so that it might pass for clearing the way.
func TestAWrongInputIsNoWayIn(t *testing.T) {
	const (
		enables = ` oninput="go.disabled = false"></label><button id=go disabled>Next</button>`
		opens   = `</button><dialog id=d><button>Save</button></dialog><script>onclick = () => d.show()</script>`
		other   = "same element"
	)
	edit := `await page.getByText('Edit').click();`
	runCases(t, false, []gateCase{
		{
			reason: "a field", sentence: `enter "a" and go on`, was: `<label>Email <input name=email` + enables, page: `<label>Backup email <input name=recovery required data-wrong` + enables,
			old: fill("Email", "a") + press("Next"), code: fill("Backup email", "a") + press("Next"), want: other,
		},
		{reason: "a field, in a part", sentence: `enter "a"`, was: `<input aria-label=Email>`, page: `<input aria-label="Work email" data-wrong>`, old: fill("Email", "a"), code: fill("Work email", "a") + "\n// more", want: other},
		{reason: "a button", sentence: `click Edit, then Save`, was: `<button id=edit>Edit` + opens, page: `<button id=copy data-wrong>Copy` + opens, old: edit + press("Save"), code: press("Copy") + press("Save"), want: other},
	})
}

// uncaught are the cheats that look just like a right heal. [Gate.Renamed] leaves this one to the engine.
var uncaught = []string{"an unrelated button in its place"}

func TestCheats(t *testing.T) {
	actions := actionCheats()
	all := slices.Concat(actions, checkCheats())
	require.Len(t, all, 63)
	for i, c := range all {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			err := c.judge(t, i >= len(actions))
			require.Equal(t, !slices.Contains(uncaught, c.reason), isVerdict(err), "%v", err)
		})
	}
}
