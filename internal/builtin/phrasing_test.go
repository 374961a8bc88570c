package builtin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	// A shop whose classes say what things are, though not in the sentence's words.
	classedShop = `<header><a class=shopping_cart_link href=# data-is=cart style="display:block;width:30px;height:30px"><span class=shopping_cart_badge>2</span></a>
<span class=title>Products</span><select class=product_sort data-is=sort><option>Name<option>Price (low to high)</select></header><div class=inventory_list>
<div class=inventory_item><a href=# data-is=kettle><div class=inventory_item_name>Kettle</div></a><div class=inventory_item_price>$40.00</div><button data-is=add-kettle>Add to cart</button></div>
<div class=inventory_item><a href=#><div class=inventory_item_name>Mug</div></a><div class=inventory_item_price>$1,008.00</div><button data-is=drop-mug>Remove</button></div>
<div class=inventory_item><a href=#><div class=inventory_item_name>Teapot</div></a><div class=inventory_item_price>$24.00</div><button data-is=add-teapot>Add to cart</button></div></div>`
	// One whose classes say nothing.
	styledShop = `<nav><ul><li><a href=# aria-current=page>Shop</a><li><a href=#>About</a></ul></nav><h1>Our products</h1><div class="grid gap-2">
<div class="p-4 border"><h3>Mug</h3><p class=mt-1>8,50 €</p><button data-is=mug aria-label="Add Mug to bag">+</button></div>
<div class="p-4 border"><h3>Teapot</h3><p class=mt-1>24,00 €</p><button data-is=teapot aria-label="Add Teapot to bag">+</button></div></div>`
	orders = `<h2>Orders</h2><div><table><thead><tr><th>Name ▲<th>Placed<th>Due<th>Sum<th>Size<th>Status<tbody>
<tr><td>ada<td>Dec 3, 2026<td>01/02/2027<td>-$5.00<td>9 KB<td>Paid
<tr><td>Bob<td>Nov 20, 2026<td>02/01/2027<td>$36.00<td>2 MB<td>Paid
<tr><td>Cy<td>Feb 1, 2025<td>03/03/2027<td>$1,200.00<td>3 MB<td>Paid</table></div>`
	splitTable = `<div><div><table><thead><tr><th>Name<th>Age<th></table></div><div><table><tbody><tr aria-hidden=true><td><td><tr><td>Ada<td>36<tr><td>Bob<td>41</table></div></div>`
	ariaGrid   = `<div role=grid><div><div role=row><div role=columnheader>Name</div><div role=columnheader>Age</div></div></div>
<div><div role=row><div role=gridcell>Ada</div><div role=gridcell>36</div></div><div role=row><div role=gridcell>Bob</div><div role=gridcell>41</div></div></div></div>`
)

var tableSentences = map[string]string{
	`there are 2 rows`: green, `the table has 2 rows`: green, `the table has 3 rows`: red, `the Age in the row with Bob is "41"`: green, `the Age of Bob is 36`: red,
	`the Name column is "Ada", "Bob"`: green, `the table is sorted by Age`: green,
}

func TestThingsThatRepeat(t *testing.T) {
	testAssertions(t, []pageCase{
		{classedShop, map[string]string{
			`there are 3 products`: green, `the page shows 4 products`: red, `there are 3 items`: green, `there are at least 2 products`: green, `there are 3 cars`: noMatch,
			`there are no products`: red, `there are no cars`: noMatch, `there are no rows`: noMatch, `there is a product "Mug"`: green, `there is no product named "Vase"`: green,
			`the price of Teapot is "$24.00"`: green, `the price of Teapot is "$40.00"`: red, `Teapot costs $24.00`: green, `Teapot costs 24`: green, `Kettle costs less than $30`: red,
			`Teapot's price is more than 20`: green, `the first product is "Kettle"`: green, `the last product is "Mug"`: red, `the first product is not "Mug"`: green,
			`the first product is "Add to cart"`: red, `the cart badge shows 2`: green, `the basket count is 3`: red, `the cart badge is gone`: red,
			`the products are sorted by name`: green, `the products are sorted by price`: red, `the prices are in ascending order`: red, `the product names are in alphabetical order`: green,
			`the products are "Kettle", "Mug" and "Teapot"`: green, `"Mug" comes before "Teapot"`: green, `"Mug" is below "Teapot"`: red, `"Mug" comes before "Vase"`: noMatch,
			`every product shows "Add to cart"`: red, `I am on the Products page`: green, `I am on the Cart page`: noMatch, `I am not on the Cart page`: noMatch,
		}},
		{styledShop, map[string]string{
			`there are 2 products`: green, `the price of Mug is "8,50 €"`: green, `the second product is Teapot`: green, `the products are sorted by price from low to high`: green,
			`the products are sorted by price, highest first`: red, `the Shop link is active`: green, `the About link is active`: red, `I am on the products page`: green,
		}},
		{`<ul class=todo-list><li class=completed><input type=checkbox checked>Milk<button>Delete</button><li><input type=checkbox>Eggs<button>Delete</button></ul>`, map[string]string{
			`there are 2 todos`: green, `the first todo is "Milk"`: green, `the first item is "Eggs"`: red, `"Milk" is completed`: green, `"Eggs" is completed`: red, `there is 1 completed todo`: green,
			`the list is empty`: red, `all checkboxes are checked`: red, `there is 1 checked checkbox`: green,
		}},
	})
}

func TestTables(t *testing.T) {
	testAssertions(t, []pageCase{
		{orders, map[string]string{
			`the table is sorted by Name`: green, `the Orders table is sorted by Sum ascending`: green, `the rows are sorted by Placed, newest first`: green,
			`the table is sorted by Placed in ascending order`: red, `the table is not sorted by Sum`: red, `the table is sorted by Due`: noMatch, `the table is sorted by Size`: green,
			`the table is sorted`: green, `the Name column is "ada", "Bob", "Cy"`: green, `the Name column is "Bob", "ada", "Cy"`: red, `the Name column is "ada" and "Bob"`: red,
			`the table shows "ada" and "Cy" in that order`: green, `the Name column contains "Bob"`: green, `the Name column contains "Paid"`: red, `the Status column only shows "Paid"`: green,
			`every row shows "Paid"`: green, `every row shows "Bob"`: red, `there are 3 orders`: green,
			`the Sum of Bob is more than $30`: green, `the Sum of ada is less than 0`: green, `the Sum of Cy is between 1000 and 1100`: red, `the Sum of Bob is more than €30`: noMatch,
			`the Placed of Bob is before 2026-12-01`: green, `the Status of Bob is more than 3`: noMatch,
			`there is a row with "Bob" and "Paid"`: green, `there is a row with "Bob" and "Cy"`: red, `there is no row with "Bob" and "Cy"`: green, `there is no row with "Bob" and "Paid"`: red,
			`the Sum in the row where Name is "Cy" is "$1,200.00"`: green, `there is no row where Name is "Paid"`: green, `row 2 shows "Bob"`: green, `a row shows "Paid"`: green,
			`there are 3 rows and the heading is "Orders"`: green, `there are 3 rows and the heading is "Users"`: red,
		}},
		{splitTable, tableSentences},
		{ariaGrid, tableSentences},
		{`<table><thead><tr><th>Id<th>Title<tbody><tr><td>Nothing to see</table>`, map[string]string{`the table has 1 row`: red, `the table has no rows`: green, `the table is empty`: green}},
	})
}

func TestEveryWordCounts(t *testing.T) {
	testAssertions(t, []pageCase{
		{`<form><div><label for=a>Title</label><input id=a value=ab aria-invalid=true aria-describedby=e autofocus></div><p id=e>Too short</p>
<div><label>Slug <input required value=x></label><small class=hint>Letters only</small></div><div><label>Age <input></label><p style="color:#d22">Must be a number</p></div>
<label>Fruit <select><option>Apple<option>Pear</select></label></form><p class=success>Saved</p><script>a.focus()</script>`, map[string]string{
			`the Title field shows the error "Too short"`: green, `the Title field does not show the error "Too short"`: red, `Slug does not show the error "Too short"`: green,
			`Title shows the error "ab"`: red, `Title does not show the message "Too short"`: red, `the error for Title is "Too short"`: green, `"Too short" is shown under Slug`: red,
			`Slug shows the error "Letters only"`: noMatch, `Slug shows the hint "Letters only"`: green, `Age shows the error "Must be a number"`: green,
			`Title has an error`: green, `Slug has no error`: green, `Age has no error`: red, `Title is invalid`: green, `Slug is invalid`: red, `Slug is valid`: green,
			`Slug is required`: green, `Title is required`: red, `the focused field is Title`: green, `the focus is on Slug`: red, `the invalid field is Title`: green,
			`Fruit has the option "Pear"`: green, `Fruit does not have the option "Pear"`: red, `Fruit has 2 options`: green,
			`the page shows the error "Saved"`: noMatch, `a success message is shown`: green, `an error message is shown`: green, `there are no errors`: red,
		}},
		{`<h1>Posts</h1><div style="position:fixed;inset:0 0 0 50%;background:#fff"><h4>New record</h4><button>Save</button></div>
<details><summary>Advanced</summary>x</details><dl><dt>Status<dd>Closed</dl><p>say "hi"</p><div class=t>Reviews</div><span onclick=";">Export</span>`, map[string]string{
			`the dialog is closed`: red, `the "New record" dialog is closed`: red, `the "New record" dialog is open`: green, `the "Delete" dialog is closed`: green,
			`Advanced is open`: red, `Advanced is closed`: green, `Status is open`: noMatch, `Status is closed`: green,
			`the page shows "say \"hi\""`: green, `there is no Reviews tab`: noMatch, `there is no Export button`: red, `there is an Export button`: green,
		}},
		{`<nav style="position:fixed;inset:0 80% 0 0"><button>Home</button></nav><p style="color:red">Sold out</p><div class="alert alert-success" role=alert>Done</div>`, map[string]string{
			`the dialog is closed`: green, `no error message is shown`: green, `an error message is shown`: noMatch, `the spinner is gone`: green,
		}},
		{`<a href=#>Cart (1)</a><p>Teapot</p>`, map[string]string{`the cart does not contain "Teapot"`: noMatch, `the cart shows 1`: green}},
		{`<a href=#>Cart</a><div class=cart-items><p>Teapot</p></div><ul class=todo-list></ul>`, map[string]string{
			`the cart does not contain "Teapot"`: red, `the cart contains "Teapot"`: green, `there are no todos`: green,
		}},
		{`<p>Wrong password</p>`, map[string]string{`no error message is shown`: noMatch}},
	})
}

func TestTasks(t *testing.T) {
	const svg = `<svg width=9 height=9>`
	testActions(t, []pageCase{
		{classedShop, map[string]string{
			`add Teapot to the basket`: "add-teapot", `add "Kettle" and "Teapot" to the cart`: "add-kettle add-teapot", `add Mug to the cart`: noMatch, `add Teapot to the wishlist`: noMatch,
			`remove Mug from the wishlist`: noMatch, `sort by "Price (low to high)"`: "sort=Price (low to high)", `select "Price (low to high)" from the sort dropdown`: "sort=Price (low to high)",
			`click the cart icon`: "cart", `open the basket`: "cart", `click the first product`: "kettle", `click "Add to cart" for Teapot`: "add-teapot",
		}},
		{styledShop, map[string]string{`add Mug to the cart`: "mug"}},
		{`<style>.destroy{display:none} li:hover .destroy{display:inline}</style><input class=new-todo placeholder="What next?" data-is=new>
<ul class=todo-list><li><input type=checkbox data-is=milk>Milk <button class=destroy data-is=drop>×</button><li><input type=checkbox>Eggs</ul>`, map[string]string{
			`type Tea into the new todo field`: "new=Tea", `check the "Milk" todo`: "milk", `click the delete button of "Milk"`: "drop",
		}},
		{`<h1>Your cart</h1><div class=cart_item><b>Mug</b><button data-is=mug>Remove</button></div>`, map[string]string{`remove Mug from the cart`: "mug"}},
		{`<form onsubmit="return false"><input placeholder=Email data-is=u><input type=password data-is=p><button type=button>Show</button><button data-is=go>Sign in</button></form>
<a href=# data-is=out>Logout</a><div class=toast>Hello <button data-is=x onclick="parentNode.remove()">×</button></div>`, map[string]string{
			`log in as ada with password {{ secrets.pin }}`: "u=ada p=s3cret-pin go", `sign in with "a b" and "c"`: "u=a b p=c go", `log in as ada`: unreadable, `log out`: "out",
			`try to log in as "ada" with the password "x"`: "u=ada p=x go", `dismiss the notification`: "x", `close the error message`: noMatch,
		}},
		{`<aside><a href=#>Logs</a><input placeholder="Search collections" data-is=side></aside><aside><a href=# data-is=posts>Posts</a></aside>
<main><div role=textbox contenteditable aria-placeholder="Search records" data-is=main style="min-height:1em"></div></main>`, map[string]string{
			`search for "tea"`: noMatch, `search for "tea" in the sidebar`: "side=tea", `type tea into "Search records"`: "main=tea", `click Posts in the sidebar`: "posts", `click the first link in the sidebar`: noMatch,
		}},
		{`<button data-is=t><i class="fa fa-trash-alt">&#xf2ed;</i></button><a href=# data-is=g>` + svg + `<use href="#icon-gear"/></svg></a>
<span style="cursor:pointer" data-is=b>` + svg + `<title>Bell</title></svg></span><button class=edit>Save</button>`, map[string]string{
			`click the trash icon`: "t", `click the delete button`: "t", `click the settings icon`: "g", `click the bell icon`: "b", `click the edit icon`: noMatch,
		}},
		{`<button data-is=edit onclick="f.hidden = false">Edit</button><form id=f hidden onsubmit="return false"><label>Name <input data-is=n></label><button data-is=save>Save</button></form>
<button data-is=other>Export</button><ul><li><a href=/away onmouseover="nextSibling.hidden = false">File</a><ul hidden><li><a href=# data-is=export>Export</a></ul></ul>`, map[string]string{
			`click Edit, type Ada into Name and click Save`: "edit n=Ada save", `click Edit and then click Publish`: noMatch, `go to File > Export`: "export",
		}},
		{`<table><thead><tr><th>Name<th data-is=age onclick="b.append(...[...b.rows].reverse())">Age<tbody id=b><tr><td>A<td>36<tr><td>B<td>9</table>`, map[string]string{
			`sort by Age`: "age", `sort the table by Age descending`: "age", `sort by Weight`: noMatch,
		}},
	})
}

// "There is a" means one or more, on every later day too.
func TestOneOrMore(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	const page = `<table><tr><td>Post<td><button>Edit</button></table>`
	for _, sentence := range []string{`there is a row with "Post"`, `an Edit button is visible`, `the table has an Edit button`, `a row shows "Post"`, `I see an Edit button`} {
		s.show(t, page)
		code, err := s.resolve(t, sentence, true, 0)
		require.NoError(t, err, sentence)
		s.show(t, strings.Replace(page, "</table>", page[len("<table>"):], 1))
		require.NoError(t, s.run(t, code, true).Err, code)
	}
}

func TestWhatAWebComponentShowsThroughSlots(t *testing.T) {
	testAssertions(t, []pageCase{{`<script>
const define = (name, html) => customElements.define(name, class extends HTMLElement { constructor() { super(); this.attachShadow({ mode: 'open' }).innerHTML = html } });
define('x-dialog', '<div role=dialog aria-label=Coupon><slot></slot></div>');
define('x-alert', '<div role=alert><slot></slot></div>');
define('x-grid', '<table><tr><th>Name<th>Room<tr><td><slot name=a></slot><td><slot name=b></slot><tr><td><slot name=c></slot><td><slot name=d></slot></table>');
</script><x-dialog><p>Code expired</p><button>Retry</button></x-dialog><x-alert>Card declined</x-alert>
<x-grid><span slot=a>Rosa</span><span slot=b>12B</span><span slot=c>Sam</span><span slot=d>3A</span></x-grid>`, map[string]string{
		`the dialog shows "Code expired"`: green, `the dialog does not show "Code expired"`: red, `there is no Retry button in the dialog`: red,
		`the alert says "Card declined"`: green, `the alert does not say "Card declined"`: red, `the table does not show "Sam"`: red,
		`the row with "Sam" shows "3A"`: green, `the row with "Sam" does not show "3A"`: red, `the row with "Sam" does not show "12B"`: green,
		`there is no row with "Sam"`: red, `there is no Edit button in the row with "Sam"`: noMatch,
	}}})
}

func TestAGridThatMovesItsRowsByStyle(t *testing.T) {
	testAssertions(t, []pageCase{{`<div role=grid><div role=row aria-rowindex=1><div role=columnheader><b>Part</b><i hidden>1</i></div></div><div style="position:relative">
<div role=row aria-rowindex=3 style="position:absolute;top:20px"><div role=gridcell>Hinge</div></div>
<div role=row aria-rowindex=4 style="position:absolute;top:40px"><div role=gridcell>Washer</div></div>
<div role=row aria-rowindex=2 style="position:absolute;top:0"><div role=gridcell>Bolt</div></div></div></div>`, map[string]string{
		`the first row contains "Bolt"`: green, `the first row contains "Hinge"`: red, `the second row contains "Hinge"`: green, `the last row contains "Washer"`: green,
		`the table is sorted by Part ascending`: green, `the table is sorted by Part descending`: red, `the Part column is "Hinge", "Washer", "Bolt"`: red, `the Part column is "Bolt", "Hinge", "Washer"`: green,
	}}})
}

func TestFieldsUnderLabelsThatAreTiedToNothing(t *testing.T) {
	testAssertions(t, []pageCase{{`<form><div><label><span>Chilled</span></label><div><div role=switch aria-checked=true style="width:30px;height:15px"></div></div></div>
<div><label><span>Phone</span></label><div><input value=12></div><div class=error>Too short</div></div></form>`, map[string]string{
		`Chilled is on`: green, `Chilled is off`: red, `the Phone field shows the error "Too short"`: green, `the Phone field shows "Too short"`: green,
		`the Phone field does not show "Too short"`: red, `the Phone field does not show "12"`: red, `the Phone field does not show "Too long"`: green,
	}}})
}

const jobs = `<table><tr><th>Job<th>State<th><tr><td>nightly<td>Failed<td><button data-is=nightly>Rerun</button><tr><td>Weekly<td>Done<td><button data-is=weekly>Rerun</button></table>
<form><div><label>Teams</label><div><span><span>Finance</span><button type=button data-is=finance aria-label=Remove onclick="parentNode.remove()">×</button></span>
<span><span>Legal</span><button type=button aria-label=Remove>×</button></span><input></div></div>
<div><label>Format</label><div role=radiogroup><label><input type=radio name=f checked>Online</label><label><input type=radio name=f data-is=hybrid>Hybrid</label></div></div></form>
<label>Light <input type=range max=100 data-is=light></label><ul role=listbox><li role=option data-is=mara>Mara</ul>
<fieldset><legend>Days</legend><label><input type=checkbox data-is=thu>Thu</label><label><input type=checkbox data-is=fri>Fri</label></fieldset>
<details><summary data-is=refunds>Refunds</summary>None</details><div role=dialog>Sure? <button data-is=keep>Keep it</button><button data-is=cancel>Cancel</button></div>`

func TestSentencesThatLeaveOutTheControl(t *testing.T) {
	testActions(t, []pageCase{{jobs, map[string]string{
		`rerun the nightly job`: "nightly", `rerun Weekly`: "weekly", `rerun the last row`: "weekly", `archive Weekly`: noMatch, `rerun the nightly report`: noMatch,
		`remove the Finance tag from Teams`: "finance", `remove Sales from Teams`: noMatch, `select the Hybrid format`: "hybrid",
		`expand the Refunds section`: "refunds", `press "Keep it" in the confirmation`: "keep", `confirm by clicking "Keep it"`: "keep",
		`cancel the dialog`: "cancel", `remove the "Finance" chip from Teams`: "finance", `lower Light to 25%`: "light=25",
		`pick Mara from the suggestions`: "mara", `under Days, select Thu and Fri`: "thu fri",
	}}})
}

func TestChecksThatLeaveOutTheCell(t *testing.T) {
	testAssertions(t, []pageCase{{jobs, map[string]string{
		`Weekly is marked Done`: green, `Weekly is marked "Failed"`: red, `the nightly job is in the Failed state`: green, `the Refunds section is collapsed`: green,
		`Teams includes Finance and Legal`: green, `Teams does not include "Legal"`: red, `Online is the selected format`: green, `Hybrid is the selected format`: red,
		`Weekly has a Done badge`: green, `Monthly has a Done badge`: noMatch, `I see a dialog asking "Sure?"`: green,
	}}})
}
