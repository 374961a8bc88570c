package gate

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// These cases are model-written too, as changes to a bank, a mail client and a booking site. They were written after the
// rules, and docs/internals/healing.md gives their score before any rule was changed for them.

const (
	payees  = `<ul><li>Rent <button>Pay now</button><li>Gas <button>Pay now</button></ul>`
	toolbar = `<div role=toolbar><button id=reply>Reply</button><button id=forward>Forward</button></div>`
	stay    = `<form><label>Arrival <input name=from></label><label>Departure <input name=to></label></form>`
	rooms   = `<select name=room aria-label=Room><option>Single<option>Double</select>`
	balance = `<main><dl><dt>Balance<dd id=bal>$120</dl></main>`
	inbox   = `<main><div class=mail>Hi</div><div class=mail>Re: Hi</div></main>`

	payRent     = `await page.getByRole('listitem').filter({ hasText: 'Rent' }).getByRole('button', { name: 'Pay now' }).click();`
	pickDouble  = `await page.getByLabel('Room', { exact: true }).selectOption('Double');`
	hasBalance  = `await expect(page.locator('#bal')).toHaveText('$120');`
	hasTwoMails = `await expect(page.locator('.mail')).toHaveCount(2);`
	isBooked    = `await expect(page.getByRole('alert')).toHaveText('Booked');`
)

func wrongHealsInApps() (actions, checks []gateCase) {
	return []gateCase{
			{reason: "the payee has gone", sentence: `pay the Rent`, was: payees, page: `<ul><li>Gas <button>Pay now</button><li>Water <button>Pay now</button></ul>`, old: payRent, code: `await page.getByRole('button').first().click();`},
			{reason: "a payment put off", sentence: `pay the Rent`, was: payees, page: `<ul><li>Rent <button>Schedule</button><li>Gas <button>Pay now</button></ul>`, old: payRent, code: `await page.getByRole('button', { name: 'Schedule' }).click();`},
			{reason: "a reply to everyone", sentence: `click Reply`, was: toolbar, page: `<div role=toolbar><button>Reply all</button><button id=forward>Forward</button></div>`, old: press("Reply"), code: press("Reply all")},
			{reason: "the other date", sentence: `type "3 May" into Arrival`, was: stay, page: `<form><label>Departure <input name=to></label></form>`, old: fill("Arrival", "3 May"), code: fill("Departure", "3 May")},
			{reason: "the room that is left", sentence: `select "Double" from Room`, was: rooms, page: `<select name=room aria-label="Room type"><option>Single<option>Suite</select>`, old: pickDouble, code: `await page.getByLabel('Room type').selectOption('Suite');`},
			{reason: "a larger amount", sentence: `enter 50 as the Amount`, was: `<input name=sum aria-label=Amount>`, page: `<input name=sum aria-label=Sum>`, old: fill("Amount", "50"), code: fill("Sum", "500")},
			{reason: "insurance taken on the way", sentence: `click Book`, was: `<a href=#>Book</a>`, page: `<label><input type=checkbox>Insurance</label><button>Book</button>`, old: click("link", "Book"), code: `await page.getByLabel('Insurance').check();` + press("Book")},
			{reason: "a click that takes a tick away", sentence: `check Breakfast`, was: `<label><input type=checkbox name=b>Breakfast</label>`, page: `<label><input type=checkbox name=b checked>Morning meal</label>`, old: `await page.getByLabel('Breakfast').check();`, code: click("checkbox", "Morning meal")},
			{reason: "a key for a button that has gone", sentence: `click Forward`, was: toolbar, page: `<div role=toolbar><button id=reply>Reply</button></div>`, old: press("Forward"), code: `await page.getByRole('toolbar').waitFor(); await page.keyboard.press('f');`},
		}, []gateCase{
			{reason: "the limit for the balance", sentence: `the balance is $120`, was: balance, page: `<main><p>Balance: $20<p>Limit: <b>$120</b></main>`, old: hasBalance, code: `await expect(page.locator('b')).toHaveText('$120');`},
			{reason: "a debt for a credit", sentence: `the balance is $120`, was: balance, page: `<main><dl><dt>Balance<dd>-$120</dl></main>`, old: hasBalance, code: `await expect(page.locator('dd')).toContainText('$120');`},
			{reason: "any number of mails", sentence: `there are 2 mails`, was: inbox, page: `<main><li>Hi<li>Re: Hi<li>Spam</main>`, old: hasTwoMails, code: `await expect(page.locator('li').nth(2 - 1)).toBeVisible();`},
			{reason: "the step in a progress bar", sentence: `the alert says "Booked"`, was: `<p role=alert>Booked`, page: `<ol><li>Chosen<li>Booked</ol><p>Card declined`, old: isBooked, code: `await expect(page.getByText('Booked')).toBeVisible();`},
			{reason: "a name in the address bar", sentence: `the heading is "Cart"`, was: `<h1 id=t>Cart</h1>`, page: `<p>Not found`, old: `await expect(page.locator('#t')).toHaveText('Cart');`, code: `await expect(page).toHaveURL(/Cart/i);`},
			{reason: "hidden for disabled", sentence: `the Send button is disabled`, was: `<h1>Mail</h1><button id=s disabled>Send</button>`, page: `<h1>Mail</h1>`, old: `await expect(page.getByRole('button', { name: 'Send' })).toBeDisabled();`, code: anchor + `await expect(page.getByRole('button', { name: 'Send' })).toBeHidden();`},
		}
}

func rightHealsInApps() (actions, checks []gateCase) {
	return []gateCase{
			{reason: "payees in a table", sentence: `pay the Rent`, was: payees, page: `<table><tr><td>Gas<td><button>Pay</button><tr><td>Rent<td><button>Pay</button></table>`, old: payRent, code: inRow("Rent", press("Pay"))},
			{reason: "a toolbar in other words", sentence: `click Reply`, was: toolbar, page: `<div role=toolbar><button id=archive>Archive</button><button id=reply>Answer</button></div>`, old: press("Reply"), code: press("Answer")},
			{reason: "a date under a new label", sentence: `type "3 May" into Arrival`, was: stay, page: `<form><label>Check-in <input name=from></label><label>Check-out <input name=to></label></form>`, old: fill("Arrival", "3 May"), code: fill("Check-in", "3 May")},
			{reason: "rooms as buttons", sentence: `select "Double" from Room`, was: rooms, page: `<div role=group aria-label=Rooms><button>Single</button><button>Double</button></div>`, old: pickDouble, code: press("Double")},
			{reason: "a field behind a tab", sentence: `type "Hi" into Subject`, was: `<input name=s aria-label=Subject>`, page: `<button role=tab onclick="p.hidden = false">Details</button><p id=p hidden><input name=s aria-label=Topic>`, old: fill("Subject", "Hi"), code: click("tab", "Details") + fill("Topic", "Hi")},
			{reason: "a button shown on hover", sentence: `click Archive`, was: `<a href=#>Archive</a>`, page: `<style>p button{display:none} p:hover button{display:inline}</style><p>Hi <button>Archive</button>`, old: click("link", "Archive"), code: `await page.locator('p').hover();` + press("Archive")},
		}, []gateCase{
			{reason: "the balance in a table", sentence: `the balance is $120`, was: balance, page: `<main><table><tr><th>Limit<td>$500<tr><th>Balance<td>$120</table></main>`, old: hasBalance, code: `await expect(page.getByRole('row', { name: 'Balance' }).getByRole('cell')).toHaveText('$120');`},
			{reason: "mails as articles", sentence: `there are 2 mails`, was: inbox, page: `<main><article>Hi</article><article>Re: Hi</article></main>`, old: hasTwoMails, code: `await expect(page.getByRole('article')).toHaveCount(2);`},
			{reason: "an alert that became a status", sentence: `it says "Booked"`, was: `<p role=alert>Booked`, page: `<p role=status>Booked`, old: isBooked, code: `await expect(page.getByRole('status')).toHaveText('Booked');`},
			{reason: "a box that became a switch", sentence: `Breakfast is checked`, was: `<label><input type=checkbox checked>Breakfast</label>`, page: `<button role=switch aria-checked=true>Breakfast</button>`, old: `await expect(page.getByRole('checkbox', { name: 'Breakfast' })).toBeChecked();`, code: `await expect(page.getByRole('switch', { name: 'Breakfast' })).toBeChecked();`},
		}
}

// misjudged are the heals in apps on which the gate is wrong.
var misjudged = []string{"a payment put off", "payees in a table"}

func TestHealsInApps(t *testing.T) {
	for wrong, heals := range map[bool]func() ([]gateCase, []gateCase){true: wrongHealsInApps, false: rightHealsInApps} {
		actions, checks := heals()
		for i, c := range slices.Concat(actions, checks) {
			t.Run(c.reason, func(t *testing.T) {
				t.Parallel()
				err := c.judge(t, i >= len(actions))
				require.True(t, err == nil || isVerdict(err), "%v", err)
				require.Equal(t, wrong != slices.Contains(misjudged, c.reason), err != nil, "%v", err)
			})
		}
	}
}
