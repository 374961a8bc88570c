package builtin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const stock = `<title>Stock · Shop</title><aside><a href=# data-is=side>Settings</a><a href=# data-is=lamps>lamps</a><p>Collections</p></aside><main><h1>Stock</h1><a href=# data-is=main>Settings</a>
<table><thead><tr><th><a href=# data-is=sort>Name</a> and more<th>Count<th>Value<th><tbody>
<tr><td>Teapot<td>12<td>$5.50<td><button data-is=more><i class="fa fa-ellipsis-v">&#xf142;</i></button><tr><td>Mug<td>3<td>$1,000.00<td></table><p>Total: $1,005.50</p></main>`

func TestWhereAThingIs(t *testing.T) {
	testActions(t, []pageCase{
		{stock, map[string]string{
			`click Settings`: "main", `click Settings in the sidebar`: "side", `open the lamps collection`: "lamps", `open the lamps gadget`: noMatch,
			`click the Name column header`: "sort", `click the Name column header again to reverse the order`: "sort", `click the Stock table`: noMatch,
			`open the three-dot menu in the Teapot row`: "more", `open the three-dot menu in the Mug row`: noMatch,
		}},
		{`<div><span>Name</span> <button data-is=name>Edit</button><br><span>Mail</span> <button data-is=mail>Edit</button></div>
<div class=box><div class=top>Billing</div><div><button data-is=bill>Change</button></div></div><div class=box><div class=top>Shipping</div><div><p>None</p></div></div>
<h2>Danger</h2><button data-is=wipe>Go</button><h2>Safe</h2><button data-is=safe>Go</button>`, map[string]string{
			`click Edit next to Mail`: "mail", `click Edit beside Name`: "name", `click Change under Billing`: "bill", `click Change under Shipping`: noMatch,
			`click Change in the Shipping panel`: noMatch, `click Go under Safe`: "safe", `click Go`: noMatch,
		}},
		{`<table><tr><td>Bob<td><tr><td>Bob Stone<td><button>Edit</button></table>`, map[string]string{`click Edit for Bob`: noMatch, `click Edit in the row with Bob`: noMatch}},
		{`<button data-is=page>Copy</button><div role=menu style="position:absolute"><div role=menuitem data-is=menu>Copy</div></div>`, map[string]string{
			`click Copy`: "menu", `choose Copy from the context menu`: "menu", `click the Copy button`: "page",
		}},
	})
}

func TestAFilterBesideTheSearchBoxIsNone(t *testing.T) {
	testActions(t, []pageCase{{`<form role=search onsubmit="return false"><input type=search data-is=q aria-label=Products> <select aria-label=Kind><option>All</select></form>`,
		map[string]string{`search for "tea"`: "q=tea"}}})
}

func TestSidesMeansAndSeveralThings(t *testing.T) {
	const page = `<header style="display:flex;justify-content:space-between"><button id=back data-is=left>Menu</button><button id=account data-is=right>Menu</button></header>
<nav><ul><li><a href=#>Orders</a><li><a href=#>Stock</a></ul></nav><ul style="display:flex"><li><a href=#>Home</a><li><a href=#>Shop</a></ul>
<button data-is=gear><i class="icon-cog">&#xf013;</i></button><p>All orders</p>
<table><tr><th><th>Name<th>Status<th>Count<tr><td><input type=checkbox data-is=a><td>Tea<td>paid<td>4<tr><td><input type=checkbox data-is=b><td>Jam<td>open<td>2</table>`
	t.Run("actions", func(t *testing.T) {
		testActions(t, []pageCase{{page, map[string]string{
			`click Menu at the top right`: "right", `click the Menu button in the top-left corner of the page`: "left", `click Menu at the bottom`: noMatch,
			`open the settings with the gear icon`: "gear", `open the settings with the bell icon`: noMatch, `tick the checkboxes of the Tea and Jam rows`: "a b",
		}}, {`<ul><li>data<li>notes</ul><p>Folders</p>`, map[string]string{`go into the data folder`: noMatch}}})
	})
	testAssertions(t, []pageCase{{page, map[string]string{
		`the list shows "Jam"`: green, `the list shows "Orders"`: red, `Tea is the first order in the list`: green, `Jam is the first order in the list`: red,
		`the table has the columns Name and Status`: green, `the table has the columns Name and Price`: red,
		`the row for Tea shows count 4 and status paid`: green, `the row for Tea shows count 2 and status paid`: red, `Jam shows up in the table`: green,
	}}, {`<aside><img alt=Me width=20 height=20></aside><main><img alt=A width=90 height=90><img alt=B width=90 height=90></main>
<section aria-label="Files Section"><div role=toolbar aria-label=Files><button>New</button></div><ul><li>a.txt</ul></section>`, map[string]string{
		`two images are shown`: green, `three images are shown`: red, `Files shows "a.txt"`: green, `Files does not show "a.txt"`: red,
	}}})
}

func TestTwinsAreOneThing(t *testing.T) {
	testActions(t, []pageCase{
		{`<form onsubmit="return false"><input type=submit value=Save data-is=top><input><input type=submit value=Save></form>`, map[string]string{`click Save`: "top", `submit`: "top"}},
		{`<form><button type=submit name=a>Save</button><button type=submit name=b>Save</button></form>`, map[string]string{`click Save`: noMatch, `submit the form`: noMatch}},
		{`<form><input type=submit value=Save></form><form><input type=submit value=Save></form>`, map[string]string{`click Save`: noMatch, `submit`: noMatch}},
		{`<p><a href=/shop/15?tab=a#/x data-is=first>Next</a></p><p>Text</p><div><a href=/shop/15?tab=a#/x>Next</a></div>`, map[string]string{`click Next`: "first"}},
		{`<ul><li>Tea <a href=/buy>Buy</a><li>Jam <a href=/buy>Buy</a></ul><a href=#>Open</a><a href=#>Open</a>`, map[string]string{`click Buy`: noMatch, `click Open`: noMatch}},
	})
}

func TestADeclineNamesTheThingThatIsMissing(t *testing.T) {
	s := newStage(t)
	s.show(t, `<h1>Form</h1><input aria-label=Name>`)
	for sentence, cause := range map[string]string{`a success message is shown`: "no success message", `an error message is shown`: "no error"} {
		_, err := s.resolve(t, sentence, true, 0)
		require.ErrorContains(t, err, "the page shows "+cause)
	}
}

func TestADeclineOffersTheSameCheckWithAnotherWordForItsPlace(t *testing.T) {
	s := newStage(t)
	s.show(t, `<ul><li>Notes <b>Private</b><li>Recipes <b>Public</b></ul>`)
	_, err := s.resolve(t, `the "Notes" bookmark shows "Private"`, true, 0)
	require.ErrorContains(t, err, `the row with "Notes" shows "Private"`)
}

func TestNamesThatAreWordedOtherwise(t *testing.T) {
	testActions(t, []pageCase{{`<h1>Edit user</h1><button data-is=add>Add an expense</button><button data-is=in>Login</button><button>Delete all</button><button>Plan A</button>
<button data-is=save>Save</button><a href=# data-is=c>C</a><button data-is=export>Export rows</button>`, map[string]string{
		`click Add expense`: "add", `click "Log in"`: "in", `click Delete`: noMatch, `click "Plan B"`: noMatch, `click "C++"`: noMatch, `I follow "C"`: "c", `I follow "Save"`: noMatch,
		`save the user`: "save", `save the changes`: "save", `save the invoice`: noMatch, `export the rows`: "export", `press Save without typing anything`: "save",
	}}, {`<button>Delete</button><div role=dialog>Sure? <button data-is=yes>Delete</button><button data-is=no>Keep</button></div>`, map[string]string{
		`confirm with "Delete"`: "yes", `confirm the deletion by clicking Delete`: "yes", `cancel with Keep`: "no", `confirm with "Yes"`: noMatch,
		`click Keep if it is visible`: "no", `if "Sure?" is shown, click Keep`: "no", `click "Got it" if it is visible`: "", `click Keep if "Cookies" is shown`: "",
	}}})
}

func TestChecksAsPeopleWriteThem(t *testing.T) {
	testAssertions(t, []pageCase{
		{stock, map[string]string{
			`Teapot is still in the table`: green, `"Rake" is in the table`: red, `Mug is no longer in the table`: red, `Rake is missing from the table`: green, `Mug has disappeared from the table`: red,
			`"Mug" is among the results`: green, `"Settings" is among the results`: red, `there is no Rake in the table`: green, `the stock table has 2 records`: green, `there are 3 results`: red,
			`the row for "Teapot" shows a Count of "12"`: green, `the row for "Mug" shows a Count of "12"`: red, `Mug has the count 3`: green, `Teapot has "3" in the Count column`: red,
			`the Count column adds up to 15`: green, `the sum of the Count column is 12`: red, `the Value column adds up to $1,005.50`: green, `Total is the sum of the Value column`: green,
			`Teapot is the first row`: green, `Mug is at the top of the list`: red, `"Mug" is the last row of the table`: green, `only Teapot and Mug are listed`: green, `"Mug" is the only result`: red,
			`every row has the Count "12"`: red,
		}},
		{`<label>Title <input value=Plan></label><label>Note <input></label><a href=/orders>Orders</a><nav aria-label=Breadcrumb><a href=/>Admin</a></nav>
<div role=dialog><div class=modal-title>New post</div><p>Old post</p></div><section aria-labelledby=a><h2 id=a>Author</h2><p>Clara</p></section>`, map[string]string{
			`Title is prefilled with "Plan"`: green, `Title is prefilled`: green, `Note is prefilled`: red, `Note has been emptied`: green,
			`there is a link to /orders`: green, `there is a link to /order`: red, `there is no link to /orders`: red, `Orders links to /orders`: green, `Admin links to /orders`: red,
			`I should see a link to "Admin" in the breadcrumb`: green, `I should see a link to "Orders" in the breadcrumb`: red,
			`the dialog is titled "New post"`: green, `the dialog's title is "Old post"`: red, `the title of the dialog is "New post"`: green, `the author is Clara`: green, `the author is Bob`: red,
		}},
	})
}

func TestMarkupDoesNotOverruleWhatShows(t *testing.T) {
	const devices = `<style>.col{float:left;width:45%}</style><nav><ul><li class=action-menu><a href=#>Help</a></ul></nav>
<div class=col><h3>Folders</h3><div><button>Music</button></div></div>
<div class=col><h3 class=own>This Device</h3><div><button>Study</button></div><h3><span>Remote Devices</span> <span>(2)</span></h3><div><button>Laptop</button> <button>Phone</button></div></div>`
	const mailbox = `<div id=message-page><a href=#1 class="row message" style="display:block"><b>Tea Shop</b><div>Your order</div></a>
<a href=#2 class="row message" style="display:block"><b>Build Server</b><div>It failed</div></a></div>`
	const component = `<x-button>Publish</x-button><script>
document.querySelector('x-button').attachShadow({mode: 'open'}).innerHTML = '<button disabled><slot></slot></button>'</script>`
	testAssertions(t, []pageCase{
		{devices, map[string]string{`"Laptop" appears under Remote Devices`: green, `"Study" appears under Remote Devices`: red, `the Actions menu is in the navigation`: noMatch}},
		{mailbox, map[string]string{`two messages are listed`: green, `three messages are listed`: red, `there is no message from Build Server`: noMatch}},
		{component, map[string]string{`the Publish button is disabled`: green, `the Publish button is enabled`: red}},
		{`<div role=combobox aria-label=Room tabindex=0><div>Room</div><div>Hall</div></div>`, map[string]string{`Room is set to Hall`: green, `Room is set to Attic`: red}},
	})
}

func TestResultsAndEditors(t *testing.T) {
	const wiki = `<div class=headings><ul><li><a href=#main style="position:absolute;left:-9999px">skip</a></ul></div>
<div class=search_results><div class=search_result><a href=#1>Apollo</a><p>June</p></div><div class=search_result><a href=#2>Borealis</a><p>May</p></div></div>
<textarea data-is=text>Everyone has 28 days.</textarea> <input data-is=summary>`
	t.Run("actions", func(t *testing.T) {
		testActions(t, []pageCase{{wiki, map[string]string{`type "a" into the editor`: "text=a", `type "a" into the text area`: "text=a"}}})
	})
	testAssertions(t, []pageCase{{wiki, map[string]string{
		`there are 2 results`: green, `there are 1 results`: red, `the list is empty`: noMatch,
		`the page does not show "28 days"`: red, `the editor contains "28 days"`: green, `the editor contains "25 days"`: red,
	}}})
}

// Each number was once compared with every button of its table, which took minutes and failed as a page too large.
func TestALongTableOfNumbersAndButtons(t *testing.T) {
	var rows strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&rows, `<tr><td>User%d<td>Member<td>%d<td><button data-is=%[1]d>Delete</button>`, i, i%50)
	}
	testActions(t, []pageCase{{`<table><tr><th>Name<th>Role<th>Age<th>` + rows.String(), map[string]string{`click Delete in the row with "User2400"`: "2400"}}})
}

// The ranking and the page each have the rule, the one in Go and the other in JavaScript.
func TestAHyphenJoinsWords(t *testing.T) {
	var cases []pageCase
	for text, want := range map[string]string{"db-replica": red, "main-db": red, "db‑replica": red, "db - replica": green, "db-2": green, "(db)": green, "db, db-replica": green} {
		click := map[string]string{green: "b", red: noMatch}[want]
		page := `<table><tr><td>` + text + `<td><button data-is=b>Edit</button><tr><td>other<td></table>`
		t.Run(text, func(t *testing.T) {
			testActions(t, []pageCase{{page, map[string]string{`click Edit in the row with "db"`: click}}})
		})
		cases = append(cases, pageCase{page, map[string]string{`the page shows "db"`: want}})
	}
	testAssertions(t, cases)
}

// Each way to write an open part of a route is refused in a check of the URL, and understood in one of requests.
func TestOpenPartsOfARoute(t *testing.T) {
	want := map[string]string{}
	for _, part := range []string{"*", "{id}", "{order-id}", "{id...}", "<id>", "<int:id>", ":id", "[id]"} {
		want[`the path is not "/shop/`+part+`"`], want[`no request was sent to "/shop/`+part+`"`] = noMatch, red
	}
	testAssertions(t, []pageCase{{`<p>Shop</p>`, want}})
}
