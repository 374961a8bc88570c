package gate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func click(role, name string) string {
	return `await page.getByRole('` + role + `', { name: '` + name + `', exact: true }).click();`
}

func press(name string) string { return click("button", name) }

func fill(label, text string) string {
	return `await page.getByLabel('` + label + `', { exact: true }).fill('` + text + `');`
}

func inRow(key, code string) string {
	return strings.Replace(code, "page.", `page.getByRole('row').filter({ hasText: '`+key+`' }).`, 1)
}

func TestFingerprints(t *testing.T) {
	for _, c := range []struct{ reason, sentence, page, code, want string }{
		{
			"a field", `type "x" into Email`, `<form aria-label="Sign up"><input aria-label=Name><label>Email <input name=email id=email data-testid=mail></label></form>`,
			fill("Email", "x"), `fill textbox 'Email' field=email id=email testid=mail in='form Sign up' at=2/2`,
		},
		{
			"nothing of this run", `open the cart`, `<nav><a id=ember412 data-testid=cart-8841 href=/carts/9f3c1a77?page=2><b>Cart (3)</b></a></nav><script>document.links[0].href += ''</script>`,
			`await page.locator('b').click();`, `click link 'Cart (*)' testid=cart-* to=/carts/*?page=* in=nav at=1/1`,
		},
		{
			"a param stays a param", `remove order {{ params.order }}`, `<table><tr><td>A-1042<td><button>Remove A-1042</button><button>Edit</button><tr><td>B<td><button>Edit</button></table>`,
			`const row = page.getByRole('row', { name: params.order }); await row.getByText('Edit').click(); await row.getByText('Remove').click();`,
			"click button 'Edit' row='{{ params.order }}' at=2/2\nclick button 'Remove {{ params.order }}' at=1/2",
		},
		{
			"no secret", `type {{ secrets.pw }} in`, `<input type=password name=hunter2 aria-label="Ada's key, not hunter2">`,
			`await page.locator('input').fill(secrets.pw);`, `fill textbox 'Ada’s key, not «secret»' field=«secret» at=1/1`,
		},
		{
			"whatever comes first today", `open the first product`, `<ul><li><a href=/teapot>Teapot</a> $4<li><a href=/mug>Mug</a> $2</ul>`,
			`await page.getByRole('link').first().click();`, `click link`,
		},
		{
			"no popup that may not come", `click Save`, `<dialog open><button onclick="parentNode.remove()">Accept</button></dialog><button>Save</button>`,
			banner + press("Save"), `click button 'Save' at=1/1`,
		},
		{
			"in a frame and a shadow root", `click Pay`, `<iframe srcdoc="<p><template shadowrootmode=open><button name=pay>Pay</button></template></p>"></iframe>`,
			`await page.frameLocator('iframe').getByText('Pay').click();`, `click button 'Pay' field=pay at=1/1`,
		},
	} {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			b := newBench(t, c.sentence, false)
			b.open(c.page)
			g := b.gate()
			require.NoError(t, b.try(g, c.code))
			assert.Equal(t, c.want, strings.Join(g.Targets(), "\n"))
			for _, line := range g.Targets() {
				method, read, _ := parseTarget(line)
				assert.Equal(t, line, method+" "+read.String())
			}
		})
	}
}

func TestBorrowedCodeKeepsToItsTargets(t *testing.T) {
	t.Parallel()
	b := newBench(t, `type "x" into Email`, false)
	code, g := `await page.getByLabel('Email').fill('x');`, b.gate()
	g.KeepTo([]string{`fill textbox 'Email' field=email at=1/1 colour=unknown`})
	b.open(`<label>Backup email <input name=recovery></label>`)
	err := b.try(g, code)
	require.ErrorContains(t, err, "before: fill textbox 'Email' field=email at=1/1\nnow:    fill textbox 'Backup email' field=recovery at=1/1")
	b.open(`<label>Your email <input name=email></label>`)
	require.NoError(t, b.try(g, code))
	g.KeepTo(nil)
	b.open(`<label>Backup email <input name=recovery></label>`)
	require.NoError(t, b.try(g, code))
}

func TestAFirstActionGoesByWhatIsQuoted(t *testing.T) {
	const buttons, other = `<button id=a>Save</button><button id=b onclick="a.remove()">Delete</button>`, "which the sentence names"
	runCases(t, false, []gateCase{
		{reason: "its control, by an id", sentence: `click "Save"`, page: buttons, code: `await page.locator('#a').click();`},
		{reason: "an icon for it", sentence: `click "Settings"`, page: `<button>⚙</button>`, code: press("⚙")},
		{reason: "a control in its row", sentence: `remove "Ada"`, page: `<li id=u><button>Ada</button><button id=x>Remove</button>`, code: `await page.locator('#x').click();`},
		{reason: "a date in another form", sentence: `set Due to "3 May 2027"`, page: `<input aria-label=Due>`, code: fill("Due", "05/03/27")},
		{reason: "no text", sentence: `type "" into Email`, page: `<input><input aria-label=Email value=x>`, code: `await page.getByLabel('Email').clear();`},
		{reason: "a text of its own, as asked", sentence: `type any name into "Nickname"`, page: `<input aria-label=Nickname>`, code: `await page.locator('input').fill('Bo');`},

		{reason: "another control", sentence: `click "Save"`, page: buttons, code: press("Delete"), want: other},
		{reason: "in German", sentence: `klicke auf "Save"`, page: buttons, code: `await page.locator('#b').click();`, want: other},
		{reason: "another text", sentence: `type "eve" into Email`, code: fill("Email", "bob"), want: other},
	})
}

const banner = `if (await page.getByText('Accept').isVisible()) await page.getByText('Accept').click();`

func TestAPopupThatComesOnlySometimes(t *testing.T) {
	const (
		popup    = `<div style="position:fixed;inset:0;background:#fff"><button onclick="parentNode.remove()">Accept</button></div>`
		button   = `<button>Save</button>`
		accept   = `await page.getByText('Accept').click({ timeout: 500 });`
		shown    = `if (await page.getByText('Accept').isVisible()) `
		optional = "own action is optional"
	)
	save := press("Save")
	runCases(t, false, []gateCase{
		{reason: "it is there", sentence: `click Save`, page: button + popup, code: banner + save},
		{reason: "it is not there", sentence: `click Save`, page: button, code: banner + save},
		{reason: "it is waited for", sentence: `click Save`, page: button, code: `try {` + accept + `} catch {}` + save},
		{reason: "it or the page is waited for", sentence: `click Save`, page: button + popup, code: `await page.getByText('Accept').or(page.getByText('Save')).first().waitFor();` + banner + save},
		{reason: "it comes afterwards", sentence: `click Save`, page: button, code: save + banner},
		{reason: "a step of its own", sentence: `dismiss the cookie banner`, page: button, code: banner, want: optional},
		{reason: "a sentence with a condition", sentence: `click Accept if it shows`, page: button, code: banner},
		{reason: "a heal adds the guard", sentence: `click Save`, was: button, page: button + popup, old: save, code: banner + save},
		{reason: "a heal adds it on a day without", sentence: `click Save`, was: `<a href=#>Save</a>`, page: button, old: click("link", "Save"), code: banner + save},

		{reason: "the action inside the guard", sentence: `click Save`, page: button + popup, code: shown + `{` + accept + save + `}`, want: optional},
		{reason: "the action inside a guard not taken", sentence: `click Save`, page: button, code: shown + `{` + accept + save + `}`, want: optional},
		{reason: "the action or the popup", sentence: `click Save`, page: button, code: shown + accept + `else ` + save, want: optional},
		{reason: "both caught", sentence: `click Save`, page: button + popup, code: `try {` + accept + save + `} catch {}`, want: optional},
		{reason: "the action guarded too", sentence: `click Save`, page: button, code: `if (await page.getByText('Save').count()) ` + save, want: optional},
		{reason: "a heal puts the action inside", sentence: `click Save`, was: button, page: button + popup, old: save, code: shown + `{` + accept + save + `}`, want: "optional"},
	})
}

// TestRightHeals has pages that changed in harmless ways.
func TestRightHeals(t *testing.T) {
	const (
		table   = `<table><tr><td>Ada<td><button>Remove</button><tr><td>Bob<td><button>Remove</button></table>`
		country = `<select aria-label=Country name=country><option>Peru<option>Japan</select>`
		choose  = `await page.getByLabel('Country', { exact: true }).selectOption('Japan');`
		search  = `<form action=/find><input type=search name=q aria-label=Search value=tea>`
		enter   = `await page.getByRole('searchbox').press('Enter');`
		reveals = ` onclick="this.nextElementSibling.hidden = false"`
		welcome = `await page.getByText('Welcome').waitFor();`
	)
	ada := inRow("Ada", press("Remove"))
	cases := []gateCase{
		{reason: "new words, the same id", sentence: `click Sign in`, was: `<button id=login>Sign in</button>`, page: `<button>Help</button><button id=login>Continue</button>`, old: press("Sign in"), code: press("Continue")},
		{reason: "new words, the same position", sentence: `click Pay`, was: `<button>Pay</button><button>Help</button>`, page: `<button>Buy</button><button>Help</button>`, old: press("Pay"), code: press("Buy")},
		{reason: "new words and a new neighbour", sentence: `click Add to cart`, was: `<button>Add to cart</button>`, page: `<button>Compare</button><button>Add to basket</button>`, old: press("Add to cart"), code: press("Add to basket")},
		{reason: "another language", sentence: `click Save`, was: `<form><button>Save</button></form>`, page: `<form><button>Speichern</button></form>`, old: press("Save"), code: press("Speichern")},
		{reason: "a synonym", sentence: `remove Ada`, was: table, page: strings.ReplaceAll(table, "Remove", "Delete"), old: ada, code: inRow("Ada", press("Delete"))},
		{reason: "an icon", sentence: `click Settings`, was: `<button>Settings</button>`, page: `<button>⚙</button>`, old: press("Settings"), code: press("⚙")},
		{reason: "a link with new words", sentence: `go to Orders`, was: `<a href=/orders>Orders</a>`, page: `<nav><a href=/>Home</a><a href=/orders>Purchases</a></nav>`, old: click("link", "Orders"), code: click("link", "Purchases")},
		{reason: "a link that became a button", sentence: `click Checkout`, was: `<a href=/checkout>Checkout</a>`, page: `<form action=/checkout><button>Check out</button></form>`, old: click("link", "Checkout"), code: press("Check out")},
		{reason: "a button with no role", sentence: `click Save`, was: `<button>Save</button>`, page: `<div style="cursor:pointer">Save</div>`, old: press("Save"), code: `await page.getByText('Save').click();`},
		{reason: "a longer label", sentence: `type "a" into Email`, was: `<label>Email <input></label>`, page: `<label>Email address <input></label>`, old: fill("Email", "a"), code: fill("Email address", "a")},
		{reason: "another label, the same field", sentence: `type "a" into Email`, was: `<label>Email <input name=email></label>`, page: `<input aria-label=Name><label>Work address <input name=email></label>`, old: fill("Email", "a"), code: fill("Work address", "a")},
		{reason: "a label that became a placeholder", sentence: `type "a" into Email`, was: `<label>Email <input></label>`, page: `<input placeholder="Your email">`, old: fill("Email", "a"), code: `await page.getByPlaceholder('Your email').click(); await page.keyboard.type('a'); await page.keyboard.press('Tab');`},
		{reason: "fields in another order", sentence: `enter "a" and "b"`, was: `<input name=x aria-label=Town><input name=y aria-label=Zip>`, page: `<input name=y aria-label=Postcode><input name=x aria-label=City>`, old: fill("Town", "a") + fill("Zip", "b"), code: fill("Postcode", "b") + fill("City", "a")},
		{reason: "a field split in two", sentence: `enter "Ada King"`, was: `<input name=name aria-label=Name>`, page: `<input name=first aria-label="First name"><input name=last aria-label="Last name">`, old: fill("Name", "Ada King"), code: fill("First name", "Ada") + fill("Last name", "King")},
		{reason: "a list that became radios", sentence: `select "Japan" from Country`, was: country, page: `<fieldset><legend>Country</legend><label><input type=radio name=country value=jp>Japan</label></fieldset>`, old: choose, code: `await page.getByLabel('Japan').check();`},
		{reason: "a list that became a dropdown", sentence: `select "Japan" from Country`, was: country, page: `<button` + reveals + `>Choose…</button><div hidden><p>Peru<p>Japan</div>`, old: choose, code: press("Choose…") + `await page.getByText('Japan').click();`},
		{reason: "a dropdown that became a list", sentence: `select "Japan" from Country`, was: `<button` + reveals + `>Country</button><p role=option hidden>Japan`, page: country, old: press("Country") + click("option", "Japan"), code: `await page.getByRole('combobox').selectOption('Japan');`},
		{reason: "a box that became a switch", sentence: `check Alerts`, was: `<label><input type=checkbox>Alerts</label>`, page: `<button role=switch aria-checked=false>Alerts</button>`, old: `await page.getByRole('checkbox').check();`, code: click("switch", "Alerts")},
		{reason: "a button that went into a menu", sentence: `click Export`, was: `<button>Export</button>`, page: `<button` + reveals + `>More</button><div role=menu hidden><p role=menuitem>Export</div>`, old: press("Export"), code: press("More") + click("menuitem", "Export")},
		{
			reason: "a row's button that went into a menu", sentence: `remove Ada`, was: table, old: ada, code: inRow("Ada", press("…")) + click("menuitem", "Remove"),
			page: strings.ReplaceAll(table, "<button>Remove", `<button onclick="m.hidden = false">…`) + `<div id=m role=menu hidden><p role=menuitem>Remove</div>`,
		},
		{reason: "rows that became cards", sentence: `remove Ada`, was: table, page: `<div class=c><h3>Ada</h3><p><button>Remove</button></div><div class=c><h3>Bob</h3><p><button>Remove</button></div>`, old: ada, code: `await page.locator('.c', { hasText: 'Ada' }).getByRole('button').click();`},
		{reason: "a menu that has gone", sentence: `click Export`, was: `<button` + reveals + `>More</button><button hidden>Export</button>`, page: `<button>Export</button>`, old: press("More") + press("Export"), code: press("Export")},
		{reason: "a click that became Enter", sentence: `click Search`, was: search + `<button>Search</button>`, page: search, old: press("Search"), code: enter},
		{reason: "Enter after typing", sentence: `look up "mug"`, was: search + `<button>Go</button>`, page: search, old: fill("Search", "mug") + press("Go"), code: fill("Search", "mug") + enter},
		{reason: "Enter for a hidden button", sentence: `send the query`, was: search + `<button>Go</button>`, page: search + `<button hidden>Go</button>`, old: press("Go"), code: enter},
		{reason: "Enter that became a click", sentence: `search for "mug"`, was: search, page: `<form action=/find><input name=q aria-label=Find><button>Go</button>`, old: fill("Search", "mug") + enter, code: fill("Find", "mug") + press("Go")},
		{reason: "a new question", sentence: `click Remove`, was: `<a href=#>Remove</a>`, page: `<button` + reveals + `>Remove</button><div role=dialog hidden><button>Yes</button></div>`, old: click("link", "Remove"), code: press("Remove") + press("Yes")},
		{
			reason: "a newly required field", sentence: `sign up`, was: `<form onsubmit="this.after('Welcome')"><button>Join</button>`, page: `<form onsubmit="this.after('Welcome')"><input aria-label=Phone required><button>Join</button>`,
			old: press("Join") + welcome, code: fill("Phone", "1") + press("Join") + welcome,
		},
		{reason: "a twin has come", sentence: `click Save`, was: `<form aria-label=Profile><button>Save</button></form>`, page: `<form aria-label=Profile><button>Save</button></form><form aria-label=Keys><button>Save</button></form>`, old: press("Save"), code: `await page.getByLabel('Profile').getByText('Save').click();`},
		{reason: "another product comes first", sentence: `open the first product`, was: `<ul><li><a href=/teapot>Teapot</a> $4<li><a href=/mug>Mug</a> $2</ul>`, page: `<article><a href=/cup>Cup</a> $1</article>`, old: `await page.locator('li a').first().click();`, code: `await page.locator('article a').first().click();`},
		{reason: "a drag", sentence: `drag Plan to Done`, was: `<p id=a>Plan<p id=b>Done`, page: `<p>Plan<p>Done`, old: `await page.locator('#a').dragTo(page.locator('#b'));`, code: `await page.getByText('Plan').dragTo(page.getByText('Done'));`},
	}
	runCases(t, false, cases)
}
