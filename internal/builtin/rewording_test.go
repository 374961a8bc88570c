package builtin_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/builtin"
)

const tracker = `<title>Issues</title><h1>Issues</h1><button data-is=new>New</button> <button disabled>Archive</button> <button disabled>Export</button>
<label>Subject <input data-is=subject></label> <label><input type=checkbox data-is=mine> Only mine</label> <label><input type=checkbox checked> Open</label>
<button data-is=cog><i class="icon-cog">&#xf013;</i></button>
<table><tr><th>Name<th>Priority<th>Assigned to<tr><td><a href=# data-is=lamp>Lamp</a><td data-is=cell>Urgent<td>Ben<tr><td><a href=#>Desk</a><td>Low<td>Clara</table>
<dl><dt>Date of birth<dd>1990</dl><h2>Notes</h2><p>Water daily.</p><h2>Tips</h2><p>Prune in May.</p>`

func TestOtherWordsForAnAction(t *testing.T) {
	testActions(t, []pageCase{{tracker, map[string]string{
		`head over to Lamp`: "lamp", `flip the Only mine switch`: "mine", `tick off "Only mine"`: "mine", `also click its New button`: "new", `click the big New button`: "new",
		`give it the subject "Fan"`: "subject=Fan", `make the subject "Fan"`: "subject=Fan", `change Subject from "a" to "Fan"`: "subject=Fan", `type "Fan" into the issue subject`: "subject=Fan",
		`type "Fan" into the invoice subject`: noMatch, `open the settings with the cog`: "cog", `open the Lamp ticket`: "lamp", `open the Lamp preview`: noMatch,
		`head over to Chair`: noMatch, `right-click the row of "Lamp"`: "cell:contextmenu",
	}}})
}

func TestOtherWordsForACheck(t *testing.T) {
	testAssertions(t, []pageCase{{tracker, map[string]string{
		`"Lamp" has Urgent priority`: green, `"Desk" has Urgent priority`: red, `Lamp is assigned to Ben`: green, `Lamp is assigned to Clara`: red, `Lamp is not assigned to Ben`: red,
		`Lamp comes first in the table`: green, `Desk comes first in the table`: red, `Chair has dropped out of the table`: green, `Desk has dropped out of the table`: red,
		`the birth date comes to 1990`: green, `the birth date comes to 1991`: red, `there's a New button`: green, `Subject has nothing in it`: green,
		`"Water daily." is displayed under the Notes heading`: green, `"Water daily." is displayed under the Tips heading`: red, `"Water daily." is shown in the Notes heading`: red,
		`the Notes box has "Water daily."`: green, `the Tips box has "Water daily."`: red,
	}}})
}

func TestOneCheckOfSeveralThings(t *testing.T) {
	testAssertions(t, []pageCase{{tracker, map[string]string{
		`Archive and Export are disabled`: green, `the Archive and New buttons are disabled`: red, `neither Archive nor Export is enabled`: green, `neither Only mine nor Open is checked`: red,
		`Subject is visible and empty`: green, `Archive is visible and enabled`: red, `the table has the columns Name, Priority and Assigned to`: green,
		`the Name column reads "Desk", "Lamp"`: red, `the page shows "Notes" and "Lamp" in the table`: red,
	}}})
}

const shell = `<style>body{margin:0} .a{background:#eee;height:50px} .b{display:flex;height:600px} .c{width:200px} .d{flex:1} .e{height:100px;border:1px solid}</style>
<div class=a><a href=# data-is=top>Help</a> Signed in as Ada</div><div class=b><div class=c><div><a href=# data-is=side>Help</a></div><ul><li>Drafts<li>Sent</ul></div>
<div class=d><input placeholder="Search studies"><div class=f><div class=e><b>churn-model</b><p>New</p></div><div class=e><b>old-draft</b><p>Old</p></div><div class=e><b>demand</b><p>Old</p></div></div>
<div><span>1-3 of 9</span> <button data-is=next>Next</button></div></div></div>`

func TestBarsAndListsByTheirLooks(t *testing.T) {
	t.Run("actions", func(t *testing.T) {
		testActions(t, []pageCase{
			{shell, map[string]string{`click Help in the top bar`: "top", `click Help in the sidebar`: "side", `click Next in the pager`: "next", `click Next in the sidebar`: noMatch}},
			{`<div style="display:flex;height:600px"><div style=flex:1><button>Add</button></div><div style=flex:1>B</div><div style=flex:1>C</div><div style=flex:1>D</div></div>`,
				map[string]string{`click Add in the sidebar`: noMatch}},
			{`<a href=# data-is=page>Copy</a><ul class=context-menu style="position:absolute;top:40px"><li><a href=#1 data-is=menu>Copy</a><li><a href=#2>Cut</a><li><a href=#3>Paste</a></ul>`,
				map[string]string{`click Copy in that menu`: "menu"}},
			{`<div role=dialog><button aria-label=Close data-is=close>×</button><p>Hello</p><button data-is=close>Close</button></div>`, map[string]string{`click Close`: "close"}},
		})
	})
	testAssertions(t, []pageCase{{shell, map[string]string{
		`the top bar says "Signed in as Ada"`: green, `the top bar shows "Drafts"`: red, `the sidebar shows "Drafts"`: green, `the sidebar shows "demand"`: red, `the pager reads "1-3 of 9"`: green,
		`three studies are listed`: green, `two studies are listed`: red, `three study cards remain`: green, `three invoices are listed`: noMatch,
		`churn-model is the first study in the list`: green, `old-draft is the first study in the list`: red, `the list shows "Drafts"`: red,
	}}, {`<h1>Lamp</h1><button>Add review</button><h2>Related</h2><ul><li>Desk<li>Chair</ul>`, map[string]string{`there are 2 reviews`: noMatch}}})
}

func TestWhatFoldsOutWithoutSayingSo(t *testing.T) {
	const page = `<div><button data-is=title onclick="this.nextElementSibling.hidden ^= true">Documents</button><div hidden>Path: /docs</div></div>`
	t.Run("actions", func(t *testing.T) { testActions(t, []pageCase{{page, map[string]string{`expand Documents`: "title"}}}) })
	testAssertions(t, []pageCase{{page, map[string]string{`Documents is collapsed`: green, `Documents is expanded`: red}}})
}

func TestAnEarlierPageTellsANameFromADescription(t *testing.T) {
	const before, after = `<table><tr><th>name<th>country<tr><td>old-draft<td>Peru</table>`, `<table><tr><th>name<tr><td>demand</table>`
	s := newStage(t)
	for _, sentence := range []string{`the table has no country column`, `old-draft is no longer shown`, `the old-draft study is gone`} {
		s.earlier = nil
		s.show(t, after)
		_, err := s.resolve(t, sentence, true, 0)
		require.ErrorIs(t, err, builtin.ErrNoMatch, sentence)

		s.show(t, before)
		_, err = s.resolve(t, `the table has 1 row`, true, 0)
		require.NoError(t, err)
		s.earlier = []builtin.Resolution{s.last}
		s.show(t, after)
		code, err := s.resolve(t, sentence, true, 0)
		require.NoError(t, err, sentence)
		assert.NoError(t, s.run(t, code, true).Err, sentence)
		s.show(t, before)
		assert.Error(t, s.run(t, code, true).Err, sentence)
	}
}

func TestAWordAfterANameDoesNotWidenACheck(t *testing.T) {
	const month = `<div class=card><p>1,720.00</p><p>Amount available</p><div><div>To budget:</div><div>1,520.00</div></div></div>
<table><tr><th>Name<th>Stock<tr><td>Teapot<td>5<tr><td>Mug<td>2</table><p>No discount today</p>`
	testAssertions(t, []pageCase{{month, map[string]string{
		`the "To budget" amount is "1,520.00"`: green, `the "To budget" amount is "1,720.00"`: red, `the "Teapot" discount shows "5"`: noMatch,
		`the table has 5 rows`: red, `the table has 5 chairs`: noMatch, `the page shows the total "5"`: noMatch, `the page shows the product "Mug"`: green,
	}}})
}

func TestAFormThatIsLaidOutAsATable(t *testing.T) {
	const form = `<form><table><tr><th>name<td><select><option><option>SQL</select><td><textarea data-is=name>Ada</textarea>
<tr><td><a href=#>Site title</a><td><input data-is=title></table></form>`
	t.Run("actions", func(t *testing.T) {
		testActions(t, []pageCase{{form, map[string]string{`type "Bob" into "name"`: "name=Bob", `type "Diary" into "Site title"`: "title=Diary"}}})
	})
	testAssertions(t, []pageCase{{form, map[string]string{`the "name" field contains "Ada"`: green, `the "name" field contains "SQL"`: red}}})
}

func TestAGuessThatFailsProvesNoDefect(t *testing.T) {
	s := newStage(t)
	for _, c := range []struct {
		page, sentence string
		loose          bool
	}{
		{`<h1>Shop</h1><h2>Orders</h2>`, `the heading is "Orders"`, true},
		{`<h1>Shop</h1><h2>Orders</h2>`, `the heading is "Cart"`, false},
		{`<nav><ul><li>Home<li>Help</ul></nav>`, `the list shows "Tea"`, true},
		{`<ul><li>Jam<li>Rye</ul>`, `the list shows "Tea"`, false},
	} {
		s.show(t, c.page)
		_, err := s.resolve(t, c.sentence, true, 0)
		require.NoError(t, err)
		assert.Equal(t, c.loose, s.last.Loose, c)
	}
}

func TestAHeadingByItsLooks(t *testing.T) {
	testAssertions(t, []pageCase{{`<div>Menu</div><div style=font-size:26px>All accounts</div><div style=font-size:20px>Savings</div>`, map[string]string{
		`the heading is "All accounts"`: green, `the heading is "Savings"`: red, `the heading is not "All accounts"`: red,
	}}})
}

func TestNextToSomethingInAPlace(t *testing.T) {
	const list = `<ul><li><a href=# data-is=%[1]s-tea>Show</a> <a href=#>Tea</a><li><a href=# data-is=%[1]s-jam>Show</a> <a href=#>Jam</a></ul>`
	testActions(t, []pageCase{{"<aside>" + fmt.Sprintf(list, "side") + "</aside><main>" + fmt.Sprintf(list, "main") + "</main>", map[string]string{
		`click Show next to Jam in the sidebar`: "side-jam", `click Show next to Tea in the main content`: "main-tea",
	}}})
}
