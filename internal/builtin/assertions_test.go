package builtin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Both mean that the resolver wrote code.
const (
	green = "(green)"
	red   = "(red)"
)

var assertionCases = []pageCase{
	{`<title>Cart · Shop</title><header><h1>Shop</h1></header><main><h2>Your cart</h2><p>Hello,
  <b>Adam</b>!</p><p>13 items</p><p>Unsaved</p><p hidden>Secret</p><p>Order <span hidden>failed</span></p><ul><li>Milk<button>Delete</button></ul>
<select><option>All<option>Shipped</select><input type=submit value=Send><dl><dt>Due</dt><dd>$5.00</dd></dl><p style="text-transform:uppercase">Free delivery</p>
<p>Bob (a+b)</p></main><footer><h2>Thank you</h2></footer>`, map[string]string{
		`the page shows "Hello, Adam"`: green, `The page should display “hello, adam”.`: green, `I see Hello, Adam`: green, `"Your cart" is visible`: green,
		`the page shows "Hello, Ada"`: red, `the page contains "Hello, Ada"`: green, `the page shows "3 items"`: red, `the page contains "3 items"`: red,
		`the page shows 13 items`: green, `the page shows "Saved"`: red, `the page shows "Secret"`: red, `the page shows "Order failed"`: red,
		`the page shows "Milk"`: green, `the page shows "Shipped"`: red, `the page shows "All"`: green, `the page shows "Send"`: green,
		`the page shows "Due $5.00"`: green, `the page shows "Free delivery"`: green, `the page shows "(a+b)"`: green, `the page shows the text "Nowhere"`: red,
		`the page shows "Milk" and "Adam"`: green, `the page shows "Milk" and "Eggs"`: red, `the page shows {{ params.who }}`: green, `the page shows "Due {{ params.sum }}"`: green,
		`the page does not show "Secret"`: green, `the page doesn't show "Milk"`: red, `the page does not show "Saved"`: green, `"Eggs" is not visible`: green,
		`the page no longer shows "3 items"`: green, `the page does not show "Due $5.00"`: red, `I should not see "Adam"`: red, `"Milk" is gone`: red,
		`the page shows a friendly greeting`: noMatch, `the page does not show an error`: green, `the error message is not visible`: green,
		`the page shows "Milk" in red`: noMatch, `the page looks right`: unreadable, `the page shows ""`: unreadable, `click Send`: unreadable,
		`the heading is "Your cart"`: green, `the heading is "Thank you"`: red, `the heading is "Your"`: red, `the heading contains "cart"`: green, `the heading is not "Oops"`: green,
		`the title is "Cart · Shop"`: green, `the title is "Cart"`: red, `the page title contains "Cart"`: green, `the title does not contain "Cart"`: red,
		`the URL contains "/shop"`: green, `the URL contains "/shop/1"`: red, `the url is /shop/15?tab=a`: green, `the URL is "/shop"`: red, `the path is "/shop/15"`: green,
		`the URL ends with "tab=a"`: green, `the URL starts with "/shop"`: green, `the URL does not contain "login"`: green, `I am on /shop/15`: green,
		`the footer shows "Thank you"`: green, `the page shows "Milk" in the footer`: red, `the footer does not show "Milk"`: green,
	}},
	{`<dl><dt>Total<dd>15<dt>Tax<dd>$5.00<dt>Change<dd>-5<dt>Status<dd>Unpaid</dl><p>Items: 3, Boxes: 4</p><p>Owner: Bob</p><p role=status>Saved</p><a href=#>Cart (2)</a>`, map[string]string{
		`Total shows 15`: green, `Total shows 5`: red, `Total shows 1`: red, `the total is 15`: green, `Total is "5"`: red, `Total is not 5`: green, `Change shows 5`: red,
		`Tax shows "$5.00"`: green, `Tax shows 5`: red, `Tax is {{ params.sum }}`: green, `Status is Paid`: red, `Status shows "Paid"`: red, `Status is unpaid`: green,
		`Items shows 3`: green, `Items shows 4`: red, `Boxes is 4`: green, `Owner is {{ params.who }}`: green, `Owner is "Bo"`: red, `Owner does not show "Al"`: green,
		`the status message says "Saved"`: green, `the alert shows "Saved"`: red, `the Cart link shows 2`: green, `Cart shows 3`: red,
		`Discount shows 5`: noMatch, `Total is correct`: noMatch,
	}},
	{people + `<ul aria-label=Todo><li>a<li>b<li hidden>c</ul>`, map[string]string{
		`there are 3 rows`: green, `there are 4 rows`: red, `the table has three rows`: green, `there are 2 rows with "Guest"`: green, `there is 1 row with Bob`: green,
		`there are 3 table rows`: green, `there are 2 list items`: green, `there are no list items`: red,
		`there are no rows`: red, `there are at least 2 rows`: green, `there are fewer than 3 rows`: red, `there are 3 Delete buttons`: green, `the page shows 3 rows`: green,
		`the Todo list has {{ params.n }} items`: green, `there are 3 items in the Todo list`: red, `there are 3 rows in the Cars table`: noMatch, `there are 3 products`: noMatch,
		`the row with "Bob" shows "Admin"`: green, `the row with "Bobby" shows "Admin"`: red, `the first row contains Bobby`: green, `the row with "Zed" shows "Admin"`: red,
		`the Role in the row with Bob is "Admin"`: green, `the Name of Bob is "Admin"`: red, `the People table does not contain "Zed"`: green,
		`there is no row with "Zed"`: green, `there is no row with "Bob"`: red, `there is a Delete button`: green, `the Delete button is visible`: noMatch,
		`the Edit button in the row with Bob is not visible`: green, `the Delete button in the row with Bob is hidden`: red, `the Edit button in the row with Zed is hidden`: noMatch,
	}},
	{`<button disabled>Pay</button><button>Unsubscribe</button><button hidden>Undo</button><label><input type=checkbox checked>Gift</label><label>Name <input value=ada></label>
<label>Note <input></label><label>Fruit <select><option value=a>Apple<option value=p selected>Pear</select></label><div role=tab aria-selected=true>Specs</div>
<dialog>Hi</dialog><div id=spinner hidden></div><p>Terms</p><button aria-label=Close>×</button><input aria-label=Title value=Dr><input aria-label=Address value="1 Rue X">`, map[string]string{
		`the Pay button is disabled`: green, `Pay should be enabled`: red, `the "Pay" button is not enabled`: green, `the Pay button is visible`: green, `the Buy button is disabled`: noMatch,
		`the Buy button is visible`: red, `the Subscribe button is visible`: red, `the Undo button is hidden`: green, `the Pay button is hidden`: red, `Undo is visible`: red,
		`Gift is checked`: green, `the Gift checkbox is unchecked`: red, `Gift isn't checked`: red, `the Specs tab is selected`: green, `Terms is enabled`: noMatch,
		`Name has the value "ada"`: green, `Name has the value "Ada"`: red, `the Name field contains "ad"`: green, `the value of Name is "ad"`: red, `Note is empty`: green, `Name is empty`: red,
		`Note has the value ""`: green, `Fruit has the value "Pear"`: green, `Fruit has the value "p"`: green, `"Apple" is selected in Fruit`: red, `Fruit shows "Apple"`: red,
		`"Pear" is selected`: green, `"Close" is visible`: green, `"Close" is hidden`: red, `a "Terms" message is shown`: green,
		`Title is "Dr"`: green, `the title is "Dr"`: red, `Address contains "Rue"`: green,
		`the dialog is closed`: green, `the dialog is open`: red, `the spinner is gone`: green, `Name has the value {{ secrets.pin }}`: noMatch,
	}},
	{`<p role=alert>Wrong</p><div id=spinner>…</div><dialog open>Sure?</dialog><dialog aria-label=Coupon></dialog><input type=checkbox checked>
<p>Milk</p><p>Bob</p><button disabled>Delete</button><button>Delete</button><button>Delete all</button><button>Don't save</button><button hidden>Undo</button>
<a class=btn>Remove</a><a href=#>Edit</a>`, map[string]string{
		`The error message is not visible`: red, `The spinner is gone`: red, `The progress wheel is gone`: noMatch,
		`the confirmation dialog is closed`: red, `the farewell dialog is closed`: noMatch, `the coupon dialog is closed`: green, `the undo button is hidden`: green,
		`there are no checked checkboxes`: red, `there are no disabled buttons`: red, `there are no open dialogs`: noMatch, `there are fewer than 1 disabled buttons`: red, `there are no shiny buttons`: noMatch,
		`the page does not show Milk in the cart`: noMatch, `I do not see Delete button`: noMatch, `the page does not show Bob anymore`: red,
		`the page does not show Out of stock`: green, `there is no Remove button`: red, `there is no Edit button`: red, `there is no Buy button`: green,
		`the Save button is visible`: red, `there are 3 Delete buttons`: red, `there are 2 Delete buttons`: green,
	}},
	{`<div class=modal>Sure?</div><p>NEWSLETTER</p><p>iPhone</p><p>SKU-12B</p><p>-$5.00</p><p>неоплачен</p><p>Tax total: $2</p><p>Previous order number: 16</p>
<dl><dt>Status<dd>Paid</dl><p role=status>Saved</p><script>history.replaceState(0, '', '/login?next=/cart')</script>`, map[string]string{
		`the dialog is closed`: red, `the page shows "NEW"`: red, `the page shows "Phone"`: red, `the page does not show "Phone"`: green, `the page shows "SKU-12"`: red,
		`the page shows "$5.00"`: red, `the page shows "оплачен"`: red, `the page shows "неоплачен"`: green, `Total is "$2"`: noMatch, `Order number is 16`: noMatch,
		`the status is "Paid"`: green, `the status message is "Saved"`: green,
		`the path ends with "/cart"`: red, `the path contains "/cart"`: red, `the path ends with "/login"`: green, `the path contains "log"`: green,
	}},
	{people + plans + `<div class="alert alert-danger">Oops</div><span>Nick</span><input><button>Close account</button>
<ul><li class=disabled><a href=#>Previous</a><li><a href=#>Next</a></ul>`, map[string]string{
		`the Role column does not contain "Admin"`: red, `there is no Delete button in the Role column`: green, `the page does not show Bob's role`: noMatch,
		`Plan is "Free"`: green, `Plan is not "Free"`: red, `Plan is not "Pro"`: green, `Pro is "on"`: noMatch,
		`there is no alert`: red, `the error message says "Oops"`: green, `there is no Nick field`: red, `the Account button is visible`: red,
		`Previous is disabled`: green, `Previous is enabled`: red, `Next is enabled`: green, `Next is disabled`: red,
	}},
	{`<header>Shop</header>` + cart, map[string]string{
		`the Qty of Tea is 2`: green, `the Qty of Tea is not 2`: red, `the Qty of Jam shows 2`: red, `the Price of Freight is not "$4"`: red, `the header shows "Shop"`: green,
	}},
	{`<p>Outside</p><x-y></x-y><script>document.querySelector('x-y').attachShadow({mode: 'open'}).innerHTML = '<p>Shadowed</p>'</script>` + framed("Payment", `<p>Card accepted</p>`), map[string]string{
		`the page shows "Card accepted"`: green, `the page does not show "Card accepted"`: red, `the Payment frame shows "Card accepted"`: green,
		`the Payment frame shows "Outside"`: red, `the page shows "Shadowed"`: green, `the page does not show "Shadowed"`: red,
	}},
}

func TestAssertions(t *testing.T) { testAssertions(t, assertionCases) }

func testAssertions(t *testing.T, cases []pageCase) {
	t.Parallel()
	s := newStage(t)
	for _, c := range cases {
		s.show(t, c.page)
		for sentence, want := range c.want {
			t.Run(sentence, func(t *testing.T) {
				code, err := s.resolve(t, sentence, true, 0)
				if refused(t, want, code, err) {
					return
				}
				err = s.run(t, code, true).Err
				assert.Equal(t, want == green, err == nil, "%v\n%s", err, code)
			})
		}
	}
}

// Code that was written for a sound page must notice when the page breaks.
func TestAssertionsCatchALaterDefect(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	for _, c := range []struct{ sentence, page, sound, broken string }{
		{`Total shows 5`, `<dl><dt>Total<dd>5</dl>`, `5`, `15`},
		{`Total shows 5`, `<p>Total: 5</p>`, `5`, `5.50`},
		{`Total is 5`, `<dl><dt>Total<dd>5</dl>`, `<dd>`, `<dd hidden>`},
		{`the page shows {{ params.who }}`, `<p>Bob</p>`, `Bob`, `Bobby`},
		{`the page shows "Order placed"`, `<p>Order <b>placed</b></p>`, `<b>`, `<b hidden>`},
		{`the page shows "Paid"`, `<p>Paid</p>`, `Paid`, `Unpaid`},
		{`the heading is "Thanks"`, `<h1>Thanks</h1><footer>Thanks</footer>`, `<h1>Thanks`, `<h1>Error`},
		{`the subscribe button is visible`, `<button>Subscribe</button>`, `Subscribe`, `Unsubscribe`},
		{`the page does not show "Milk"`, `<ul><li>Eggs<button>Delete</button></ul>`, `Eggs`, `Milk`},
		{`there is no row with "Bob"`, `<table><tr><td>Al<td>1</table>`, `Al`, `Bob`},
		{`there is no item with "Milk"`, `<ul><li>Eggs<button>Delete</button></ul>`, `Eggs`, `Milk`},
		{`there is no row with "Bob"`, `<div class=r>Al</div><div class=r>Cy</div>`, `Al`, `Bob`},
		{`the Delete button is hidden`, `<p>Hi</p><button hidden>Delete</button>`, ` hidden`, ``},
		{`the page does not show "Total $5"`, `<dl><dt>Total<dd>$7</dl>`, `$7`, `$5`},
		{`Status is not "Late"`, `<dl><dt>Status<dd>Paid<dt>Total<dd>5</dl>`, `<dd>Paid`, ``},
		{`the table has 1 row`, `<table><tr><th>Id<th>Title<tr><td>1<td>Post</table>`, `<td>1<td>Post`, `<td colspan=2>No records`},
		{`there is 1 item`, `<ul><li>Milk</ul>`, `Milk`, `No items yet`},
		{`the "New record" dialog is closed`, `<h1>Posts</h1><button>New record</button>`, `</button>`, `</button><div><h4>New record</h4></div>`},
		{`the dialog is closed`, `<h1>Posts</h1>`, `</h1>`, `</h1><div class=side-drawer>Edit <button>Save</button></div>`},
		{`no error message is shown`, `<h1>Posts</h1>`, `</h1>`, `</h1><div class=formError>Oops</div>`},
		{`no error message is shown`, `<h1>Posts</h1>`, `</h1>`, `</h1><p>Wrong password</p>`},
		{`Title has no error`, `<div><label>Title <input></label><i></i></div><input>`, `<i>`, `<i class=error>Short`},
		{`Title does not show the error "Short"`, `<input aria-label=Title aria-describedby=e><input><p id=e></p>`, `=e></p>`, `=e>Short</p>`},
		{`there is no Reviews tab`, `<h1>Posts</h1>`, `</h1>`, `</h1><div class=tab>Reviews</div>`},
		{`the table is sorted by Age`, `<table><tr><th>Name<th>Age<tr><td>A<td>9<tr><td>B<td>36</table>`, `36`, `3`},
		{`Total is less than 10`, `<dl><dt>Total<dd>5</dl>`, `5`, `n/a`},
		{`Total is not more than 10`, `<dl><dt>Total<dd>5</dl>`, `5`, `n/a`},
		{`Next is enabled`, `<a class=page href=#>Next</a>`, `page`, `disabled`},
	} {
		t.Run(c.sentence, func(t *testing.T) {
			s.show(t, c.page)
			code, err := s.resolve(t, c.sentence, true, 0)
			require.NoError(t, err)
			require.NoError(t, s.run(t, code, true).Err, code)
			s.show(t, strings.Replace(c.page, c.sound, c.broken, 1))
			assert.Error(t, s.run(t, code, true).Err, code)
		})
	}
}

func TestABlankParamMatchesNothing(t *testing.T) {
	s := newStage(t)
	s.show(t, `<p>Hello, Bob!</p>`)
	code, err := s.resolve(t, `the page shows {{ params.who }}`, true, 0)
	require.NoError(t, err)
	s.params["who"] = " "
	assert.ErrorContains(t, s.run(t, code, true).Err, "not blank")
}
