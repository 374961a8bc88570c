package builtin_test

import (
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/builtin"
)

// What a sentence may come to, besides a log of the page.
const (
	unreadable = "(unreadable)"
	noMatch    = "(no match)"
)

func framed(title, html string) string {
	return `<iframe title="` + title + `" src="/frame?html=` + url.QueryEscape(html) + `"></iframe>`
}

const (
	people = `<table aria-label=People><thead><tr><th>Name<th>Role<td></thead><tbody>
<tr><td>Bobby<td>Guest<td><button data-is=bobby>Delete</button><input type=checkbox aria-label=Active data-is=bobby-on>
<tr><td>Bob<td>Admin<td><button data-is=bob>Delete</button><input type=checkbox aria-label=Active data-is=bob-on>
<tr><td>Cy Young<td>Guest<td><button data-is=cy>Delete</button></tbody><tfoot><tr><td>Everyone<td>3<td></table>`
	plans = `<fieldset><legend>Plan</legend><label><input type=radio checked>Free</label><label><input type=radio>Pro</label></fieldset>`
	cart  = `<table><tr><th>Item<th>Qty<th>Price<th>Tax<tr><td>Tea<td><input value=2 data-is=tea><td>$3<td>$0
<tr><td>Jam<td><select data-is=jam><option>1<option>2</select><td>$9<td>$0<tr><td colspan=2>Freight<td>$4<td>$1</table>`
	addresses = `<form aria-label=Billing onsubmit="return false"><label>City <input data-is=b></label><button data-is=b-save>Save</button></form>
<form onsubmit="return false"><h2>Shipping</h2><label>City <input data-is=s></label><button data-is=s-save>Save</button></form>
<div><h2>Gift note</h2><label>City <input data-is=g></label></div>`
)

type pageCase struct {
	page string
	want map[string]string // by sentence
}

var actionCases = []pageCase{
	{`<h1>Sign in</h1><button data-is=in>Sign in</button><button data-is=g>Sign in with Google</button><button hidden>Sign in</button>`, map[string]string{
		`click Sign in`: "in", `Click on the "Sign in" button.`: "in", `tap “sign in”`: "in", `press the Sign in button`: "in",
		`CLICK SIGN IN`: "in", `click the button labelled 'Sign in'`: "in", `I click Sign in with Google`: "g", `click Google`: "g",
		`double-click Sign in`: "in in:dblclick", `right click on Sign in`: "in:contextmenu",
		`click Sign in quickly`: noMatch, `click Sign`: noMatch, `click "Sign in" twice`: unreadable, `log in as an admin`: unreadable,
	}},
	{`<h1>Sign in</h1><button>Unsubscribe</button><button>Don't save</button><button>Page 12</button>`, map[string]string{
		`click Sign in`: noMatch, `click Subscribe`: noMatch, `click Save`: noMatch, `click Page 1`: noMatch,
	}},
	{`<a href=# data-is=a>Help</a><button data-is=b>Help</button><button data-is=c>Add to the cart</button><button data-is=d>Panic button</button>
<button data-is=e>Show in table</button><button data-is=f>Last page</button><a href=# data-is=g>Settings</a><button data-is=h>Home</button>
<button data-is=i>Save in the Billing form</button><input type=submit value=Send data-is=j><button aria-label=Close data-is=k>×</button>
<div style="cursor:pointer" data-is=l>More</div><a href=#><button data-is=m>Nested</button></a><img alt=Logo width=9 height=9 data-is=n src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
<button data-is=o>Bob's list</button><button data-is=p data-testid=main-menu>☰</button><div role=tab data-is=q>Reviews</div><a href=# data-is=r>Cart (2)</a>`, map[string]string{
		`click Help`: noMatch, `click the Help link`: "a", `click the Help button`: "b", `click the first Help`: "a", `click the last Help`: "b",
		`click Add to the cart`: "c", `click Panic button`: "d", `click the Panic button button`: "d", `click Show in table`: "e", `click Last page`: "f",
		`go to Settings`: "g", `click the Settings button`: "g", `press Home`: noMatch, `press the Home button`: "h", `click {{ vars.verb }}`: "i",
		`click Cart`: "r", `click Send`: "j", `click the close icon`: "k", `click More`: "l", `click Nested`: "m", `click the Logo image`: "n",
		`click 'Bob's list'`: "o", `click the main menu button`: "p", `open the Reviews tab`: "q", `switch to the new tab`: noMatch,
	}},
	{people, map[string]string{
		`click Delete in the row with "Bob"`: "bob", `in the row containing Bobby, click Delete`: "bobby", `click Delete in Bob's row`: "bob",
		`click Delete for Cy Young`: "cy", `click the Delete button next to Young`: "cy", `click Delete in the second row`: "bob",
		`click Delete in the last row of the People table`: "cy", `click the third Delete button`: "cy", `click the fourth Delete`: noMatch,
		`check Active in the {{ vars.who }} row`: "bob-on", `click Delete in the row with {{ params.who }}`: "bob", `tick the first checkbox`: "bobby-on",
		`click Delete`: noMatch, `click Delete in the row with Guest`: noMatch, `click Delete in the row with "Zed"`: noMatch,
		`check Active in the row with "Cy Young"`: noMatch,
	}},
	{`<ul><li>Milk<button data-is=milk>Remove</button><li>Eggs<button data-is=eggs>Remove</button></ul>
<div><div class=p><h3>Tea</h3><p><button data-is=tea>Buy</button></div><div class=p><h3>Pot</h3><p>Sold out</div></div>`, map[string]string{
		`click Remove in the item with Eggs`: "eggs", `click Remove for "Milk"`: "milk", `click Buy in the Tea card`: "tea", `click Buy in the Pot card`: noMatch,
	}},
	{addresses, map[string]string{
		`type "Oslo" into City in the Billing form`: "b=Oslo", `In the Shipping form, enter Oslo in City`: "s=Oslo", `click Save in Shipping`: "s-save",
		`fill in City with "Oslo" in the Shipping section`: "s=Oslo", `type Oslo into City in the Gift note section`: "g=Oslo",
		`submit the Billing form`: "b-save", `submit the form`: noMatch, `type "Oslo" into City`: noMatch, `click {{ vars.verb }}`: noMatch,
	}},
	{`<label for=u>Username *</label><input id=u data-is=u><label>Password: <input type=password data-is=p></label><input placeholder="Your email" data-is=e>
<label>Name <input data-is=n value=old></label><label>First name <input data-is=f></label><input aria-label=Name style="display:none">
<input type=search aria-label=Search data-is=s onkeydown="event.key == 'Enter' && log.push('enter')"><button aria-label=Search>Go</button>
<div><span>Notes</span><textarea data-is=t></textarea></div><label>Born <input type=date data-is=d></label><div contenteditable aria-label=Body data-is=c>x</div>`, map[string]string{
		`type "ada" into Username`: "u=ada", `enter ada in the username field`: "u=ada", `fill in Username with ‘a b’`: "u=a b", `set Username to ada.`: "u=ada",
		`type {{ secrets.pin }} into the password field`: "p=s3cret-pin", `type a@b.c into Email`: "e=a@b.c", `type "Dear {{ params.who }}" into Name`: "n=Dear Bob",
		`type Ada into the first name field`: "f=Ada", `type Ada into Last name`: noMatch, `type go to bed into Name`: "n=go to bed", `clear Name`: "n=",
		`type {{ vars.tricky }} into Notes`: "t=" + vars["tricky"], `type "tea" into the search box and press Enter`: "s=tea enter", `search for green tea`: "s=green tea enter",
		`press Enter in Search`: "enter", `enter "2020-02-03" as Born`: "d=2020-02-03", `write the text "hi" in Body`: "c=hi", `in Name, type "x"`: "n=x",
		`type a valid address into Email`: unreadable, `type "x{{ secrets.pin }}" into Password`: unreadable, `click {{ secrets.pin }}`: unreadable,
	}},
	{`<label>Fruit <select data-is=f><option value=a>Apple<option value=p>Pear</select></label><select multiple aria-label=Tags data-is=t><option>x<option>y<option>z</select>
<fieldset><legend>Speed</legend><label><input type=radio name=s data-is=slow>Slow</label><label><input type=radio name=s data-is=fast>Express</label></fieldset>
<label><input type=checkbox data-is=r>Remember me</label><label><input type=checkbox checked data-is=n>Send news</label>
<label for=h>Gift wrap</label><input id=h type=checkbox hidden data-is=w>
<div role=combobox aria-label=Size onclick="nextSibling.hidden = false">?</div><ul role=listbox hidden onclick="previousSibling.textContent = event.target.textContent; hidden = true"><li role=option data-is=xl>XL<li role=option data-is=l>L</ul>`, map[string]string{
		`select "Pear" from Fruit`: "f=p", `choose pear in the Fruit dropdown`: "f=p", `pick Pear`: "f=p", `set Fruit to Pear`: "f=p", `select "p" from Fruit`: "f=p",
		`select Plum from Fruit`: noMatch, `select "x" and "z" from Tags`: "t=x,z", `select Express from Speed`: "fast", `choose the Express option`: "fast",
		`check Remember me`: "r", `tick the "Remember me" checkbox`: "r", `uncheck Send news`: "n", `turn Send news off`: "n", `check Send news`: "",
		`check Gift wrap`: "w", `select L from Size`: "l",
	}},
	{`<label for=a>Avatar</label><input id=a type=file multiple hidden data-is=a><button onclick="a.click()">Browse</button>`, map[string]string{
		`upload "a.txt" to Avatar`: "a=a.txt", `attach a.txt`: "a=a.txt", `upload "a.txt" and "b.txt" to the Avatar field`: "a=a.txt,b.txt", `upload a.txt with Browse`: "a=a.txt",
	}},
	{`<button data-is=out>Pay</button>` + framed("Payment", `<label>Card <input data-is=card></label><button data-is=in>Pay</button>`), map[string]string{
		`type 42 into Card`: "card=42", `click Pay in the Payment frame`: "in", `click Pay in the iframe`: "in", `click Pay`: noMatch,
	}},
	{`<button data-is=row>Delete</button><dialog id=d><h2>Really?</h2><button data-is=modal>Delete</button></dialog><script>d.showModal()</script>`, map[string]string{
		`click Delete`: "modal", `click Delete in the dialog`: "modal", `click Delete in the "Really?" dialog`: "modal", `close the popup`: noMatch,
	}},
	{`<button onclick="log.push(confirm('Sure?'))">Delete</button><button onclick="log.push(prompt('Name?'))">Rename</button>
<p>Tips</p><p draggable=true>Task</p><section data-is=done ondragover="return false"><h2>Done</h2></section>
<script>onkeydown = (e) => e.key != 'Control' && log.push((e.ctrlKey ? '^' : '') + e.key)</script>`, map[string]string{
		`click Delete and accept the dialog`: "true", `click Delete, then dismiss the confirmation`: "false", `click Rename and answer "Ada"`: "Ada",
		`drag Task to Done`: "done:drop", `press Escape`: "Escape", `hit the down arrow key`: "ArrowDown", `press Ctrl+K`: "^k",
		`press the Delete key`: "Delete", `accept the dialog`: unreadable, `the page shows "Tips"`: unreadable, `wait for "Tips"`: "", `check that "Tips" is visible`: "",
	}},
	{`<form><div><h2>Billing</h2><label>Zip <input data-is=b></label></div><div><h2>Shipping</h2><label>Zip <input data-is=s></label><label>Door <input></label></div>
<fieldset><legend>Gift</legend><label>Zip <input data-is=g></label></fieldset></form><p>Nickname: <input data-is=n></p>
<ul><li><input type=checkbox data-is=milk><label>Milk</label><li><input type=checkbox data-is=eggs> Eggs</ul>
<div><input type=checkbox><span>Red</span><input type=checkbox><span>Blue</span></div><details><summary data-is=more>More</summary>x</details>`, map[string]string{
		`type 1 into Zip in the Shipping section`: "s=1", `type 1 into Door in the Billing form`: noMatch, `type 1 into Zip in the Gift form`: "g=1",
		`type Al into Nickname`: "n=Al", `check Milk`: "milk", `tick "Eggs"`: "eggs", `check the checkbox in the item with Eggs`: "eggs", `check Red`: noMatch, `expand More`: "more",
	}},
	{`<label><input type=checkbox>Do not share my data</label><button data-is=save>Save</button><button>Don't save</button>
<label>Email address <input data-is=e></label><input type=search data-is=s><footer><input type=email></footer>
<button data-is=a>Account</button><a href=# data-is=r>Reviews</a><a href=# data-is=t>Settings</a><button>New</button><p data-is=plain>Details</p>
<table><tr><td>Bob<td><span class=muted>Delete</span><tr><td>McDonald<td><button data-is=mc>Delete</button></table>`, map[string]string{
		`check Share my data`: noMatch, `click save`: "save", `type "a@b.c" into Email`: "e=a@b.c",
		`search for tea and press Enter`: "s=tea", `search for salt and pepper`: "s=salt and pepper", `fill in Email with ada and click Save`: "e=ada save",
		`press delete`: noMatch, `press delete in the row with "McDonald"`: "mc", `click Delete in the row with "Donald"`: noMatch,
		`click Delete in the row with "Bob"`: noMatch, `click Details`: noMatch, `click the "Details" text`: "plain", `right-click Details`: "plain:contextmenu",
		`hover over the Account menu`: "", `click the Account dropdown`: "a",
		`click the Reviews tab`: "r", `click the Settings menu item`: "t", `go to the new tab`: noMatch,
	}},
	{`<span id=a data-is=a>Refresh</span><table><tr id=b data-is=b><td>Bob<td>Open<tr><td>Cy<td>Open</table><p>clickable: "Export"</p><span>Export</span>
<script>for (const e of [a, b]) e.addEventListener('click', () => {})</script>`, map[string]string{
		`click Refresh`: "a", `click Bob`: "b", `click Cy`: noMatch, `click Open in the row with Cy`: noMatch, `click Export`: noMatch,
	}},
	{`<button>Delete account</button><button data-is=cart>Open cart</button><button title=Settings data-is=gear>⚙</button><a href=# data-is=bob>Bob</a>
<details open><summary data-is=more>More</summary>x</details><button aria-expanded=false data-is=faq onclick="ariaExpanded = true">FAQ</button>
<label>Name <input data-is=n></label><label>Age <input></label><input type=search><h1>Hi</h1>` + plans, map[string]string{
		`click Account`: noMatch, `click the cart button`: "cart", `click the Settings icon`: "gear", `follow Bob`: "bob", `follow the Bob link`: "bob",
		`expand More`: "", `collapse More`: "more", `expand FAQ`: "faq", `collapse FAQ`: "", `expand Bob`: noMatch,
		`fill in Name with Ada and Age with 3`: "n=Ada", `type Ada into Name and 3 into Weight`: noMatch, `set Name to Ada if it is empty`: unreadable,
		`type salt and pepper into Name`: "n=salt and pepper", `search for tea in the header`: noMatch,
		`read Pro into {% var x %}`: noMatch, `read the title into {% var x %}`: noMatch,
	}},
	{cart, map[string]string{`set Qty in the row with Tea to 5`: "tea=5", `select 2 from Qty in the row with Jam`: "jam=2"}},
	// In a corner, where no other case leaves the pointer.
	{`<p onmouseenter="log.push('over')" style="position:fixed; right:0; bottom:0">Tips</p>`, map[string]string{`hover over Tips`: "over"}},
	{`<x-y></x-y><script>document.querySelector('x-y').attachShadow({mode: 'open'}).innerHTML = '<label>Code <input data-is=c></label><button data-is=b>Go</button>'</script>`, map[string]string{
		`click Go`: "b", `type 7 into Code`: "c=7",
	}},
}

func TestActions(t *testing.T) { testActions(t, actionCases) }

func testActions(t *testing.T, cases []pageCase) {
	t.Parallel()
	s := newStage(t)
	for _, c := range cases {
		for sentence, want := range c.want {
			t.Run(sentence, func(t *testing.T) {
				s.show(t, c.page)
				var code string
				for s.round = 0; s.round == 0 || strings.Contains(code, "// more"); s.round++ {
					var err error
					if code, err = s.resolve(t, sentence, false, 0); err != nil || (want == noMatch || want == unreadable) && !strings.Contains(code, "// more") {
						refused(t, want, code, err)
						return
					}
					require.NoError(t, s.run(t, code, false).Err, code)
				}
				assert.Equal(t, want, s.eval(t, "log.join(' ')"), code)
			})
		}
	}
}

// refused checks err against want, and reports whether there is no code to run.
func refused(t *testing.T, want, code string, err error) bool {
	t.Helper()
	switch want {
	case unreadable:
		require.ErrorIs(t, err, builtin.ErrUnreadable, code)
	case noMatch:
		require.ErrorIs(t, err, builtin.ErrNoMatch, code)
	default:
		require.NoError(t, err)
		t.Log(code)
	}
	return err != nil
}

func TestNavigation(t *testing.T) {
	s := newStage(t)
	s.show(t, `<a href=/help target=_blank>Help</a>`)
	for _, step := range [][2]string{
		{"open /login", "/login"},
		{`go to "` + s.settings.AppURL + `/cart?a=1"`, "/cart?a=1"},
		{"go back", "/login"},
		{"go forward.", "/cart?a=1"},
		{"refresh the page", "/cart?a=1"},
		{"visit the /users/{{ params.who }} page", "/users/Bob"},
		{"click Help and switch to the new tab", "/help"},
		{"close the tab", "/users/Bob"},
		{"open the home page", "/"},
	} {
		code, err := s.resolve(t, step[0], false, 0)
		require.NoError(t, err, step[0])
		assert.NotContains(t, code, s.settings.AppURL)
		require.NoError(t, s.run(t, code, false).Err, code)
		assert.Equal(t, s.settings.AppURL+step[1], s.session.URL(), code)
	}
}

func TestWaitsForALateTarget(t *testing.T) {
	s := newStage(t)
	s.show(t, `<p>Loading</p><script>setTimeout(() => document.body.innerHTML = '<button>Save</button>', 400)</script>`)
	code, err := s.resolve(t, "click Save", false, time.Minute)
	require.NoError(t, err)
	assert.Equal(t, `async function step({ page, expect, ui }) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
}
`, code)
}

func TestADialogThatNeverOpensFailsTheStep(t *testing.T) {
	s := newStage(t)
	s.settings.ExpectTimeout = 100 * time.Millisecond
	s.show(t, `<button>Delete</button>`)
	code, err := s.resolve(t, "click Delete and accept the dialog", false, 0)
	require.NoError(t, err)
	assert.ErrorContains(t, s.run(t, code, false).Err, "answered")
}

func TestAnIdDoesNotOutvoteACaption(t *testing.T) {
	s := newStage(t)
	s.show(t, `<button id=save>Delete</button><button id=close>×</button>`)
	_, err := s.resolve(t, "click Save", false, 0)
	require.ErrorIs(t, err, builtin.ErrNoMatch)
	_, err = s.resolve(t, "click Close", false, 0)
	require.NoError(t, err)
}

func TestARefusalIsShortAndSuggestsSentencesThatWork(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	const page = `<h1>Team</h1><button>Save draft</button><a href=#>Save copy</a><label>E-mail <input></label><p>Saved at noon</p>` + people
	for _, c := range []struct {
		sentence  string
		assertion bool
		want      string
	}{
		{`click Save`, false, `click "Save draft"`},
		{`click Delete`, false, `click Delete in the row with "Bobby"`},
		{`type {{ secrets.pin }} into Mail address`, false, `type "{{ secrets.pin }}" into "E-mail"`},
		{`make a draft`, false, `click "Save draft"`},
		{`there is a team roster`, true, `the page shows "Team"`},
		{`it was saved at midday`, true, `the page shows "Saved at noon"`},
	} {
		s.show(t, page)
		_, err := s.resolve(t, c.sentence, c.assertion, 0)
		require.Error(t, err, c.sentence)
		lines := strings.Split(err.Error(), "\n")
		assert.LessOrEqual(t, len(lines), 6, err)
		assert.Contains(t, lines, "  "+c.want, err.Error())
		assert.Contains(t, lines[len(lines)-1], "PRETTYPLAY_PROVIDER")
		for _, suggestion := range lines[2 : len(lines)-1] {
			code, err := s.resolve(t, strings.TrimSpace(suggestion), c.assertion, 0)
			require.NoError(t, err, suggestion)
			require.NoError(t, s.run(t, code, c.assertion).Err, code)
		}
	}
}

func TestAFrameIsFoundByWhatOutlastsItsPlaceAndItsAddress(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	const src = ` src="/frame?html=<button>Pay</button>"></iframe>`
	for html, want := range map[string]string{
		`<iframe` + src: `locator('iframe')`,
		`<iframe></iframe><button title=Card></button><iframe title=Card` + src: `locator('iframe[title="Card"]')`,
		`<iframe></iframe><iframe data-testid=card` + src:                       `getByTestId('card')`,
	} {
		s.show(t, html)
		code, err := s.resolve(t, "click Pay", false, 0)
		require.NoError(t, err, html)
		assert.Regexp(t, regexp.QuoteMeta(want)+`\s*\.contentFrame`, code)
	}
}
