package builtin_test

import "testing"

// oldApp has the markup of an older app: a band for the whole page, titles that are no headings, and headers of plain cells.
const oldApp = `<div class=row style=display:flex><div style=width:200px>
<ul><li>Login<li><input name=login_name placeholder=username><li><a href=# data-is=register>Register</a></ul><ul><li class=top>Help<li><a href=#>Manual</a></ul></div>
<div><h3>Issues</h3><button data-is=remove>Remove</button><table><tr class=top><td>ID<td>Title<td>Status<td>Owner
<tr><th colspan=4>urgent<tr><td>6<td><a href=# data-is=crash>Crash</a><td>testing<td>bob<tr><td>1<td><a href=#>Slow export</a><td>new<td>alice
<tr><th colspan=4>minor<tr><td>2<td><a href=#>Dark mode</a><td>new<td>cy</table></div></div>`

func TestARowIsNotTheBandThatHoldsItsTable(t *testing.T) {
	inTable := `<table><tr><td><a href=# data-is=register>Register</a><td><table><tr><th>Title<th>Owner<tr><td><a href=#>Crash</a><td>bob<tr><td>Slow<td>alice</table></table>`
	elsewhere := map[string]string{`click "Crash" in the row with "alice"`: noMatch, `click "Register" in the row with "alice"`: noMatch, `click "Register" for "alice"`: noMatch}
	testActions(t, []pageCase{{oldApp, elsewhere}, {inTable, elsewhere}})
}

func TestATitleIsNotThePlaceThatItNames(t *testing.T) {
	testAssertions(t, []pageCase{{oldApp, map[string]string{
		`the "Help" section shows "Manual"`: green, `the "Help" section does not show "Manual"`: red, `the "Help" section shows "Register"`: red,
		`"Slow export" is under "urgent"`: green, `"Slow export" is not under "urgent"`: red, `"Dark mode" is under "urgent"`: red, `"Dark mode" is not under "urgent"`: green,
		`"Manual" is under "Help"`: green, `"Manual" is not under "Help"`: red, `"Register" is not under "Help"`: green,
		`there is no "Manual" link above "Help"`: noMatch, `there is a row with "alice" and "testing"`: red,
	}}, {`<div style=display:flex><div>Name</div><div>Role</div></div><div style=display:flex><div>Bob</div><div>Admin</div></div>`, map[string]string{
		`the "Role" column does not show "Admin"`: noMatch,
	}}, {`<table><tr><th colspan=2>History<tr><th>User<th>Action<tr><td>bob<td>create</table><p>delete`, map[string]string{
		`the "History" section shows "create"`: green, `the "History" section shows "delete"`: red, `the Action of bob is "create"`: green,
	}}})
}

func TestPlainCellsAreHeadersOnlyIfTheyReadAsSuch(t *testing.T) {
	testAssertions(t, []pageCase{{oldApp, map[string]string{
		`the table has 3 rows`: green, `the table has 4 rows`: red, `the first row does not show "Crash"`: red, `the "Status" of "Crash" is "testing"`: green,
		`the "Owner" column shows "bob"`: green, `"bob" is not in the "Owner" column`: red,
	}}, {`<table><tr><td><b>Name</b><td><b>Role</b><tr><td>Bob<td>Admin</table>`, map[string]string{`the table has 1 row`: green, `the Role of Bob is "Admin"`: green}},
		{`<table><tr><td>Name<td>Ada<tr><td>Age<td>36<tr><td>Zip<td>0150</table>`, map[string]string{`the table has 3 rows`: green, `Name is "Ada"`: green}},
		{`<table><tr><td><b>Name</b><td>Ada<tr><td><b>Age</b><td>36</table>`, map[string]string{`the table has 2 rows`: green}},
		{`<table><tr style=font-weight:bold><td>Ada<td><a href=#>Lunch</a><tr><td>Bob<td><a href=#>Notes</a></table>`, map[string]string{`the table has 2 rows`: green}},
		{`<table><tr class=gone><td>Teapot<td>Sold out<tr><td>Mug<td>$3<tr><td>Jug<td>$9</table>`, map[string]string{`the table has 3 rows`: green}},
		{`<table><tr><td>Teapot<td>Sold out<td><tr><td>Mug<td>$3<td><button>Buy</button><tr><td>Jug<td>$9<td><button>Buy</button></table>`, map[string]string{`the table has 3 rows`: green}}})
}

// pinned keeps the first column of each row in one element, and the others in a second.
const pinned = `<div role=grid><div style=display:flex><div role=row aria-rowindex=1 style=width:100px><span role=columnheader aria-colindex=1>Run</span></div>
<div role=row aria-rowindex=1><span role=columnheader aria-colindex=2>Source</span> <span role=columnheader aria-colindex=3>Do</span></div></div><div style=display:flex>
<div role=rowgroup style=width:100px><div role=row aria-rowindex=2 style=height:30px><span role=gridcell aria-colindex=1>tuned</span></div><div role=row aria-rowindex=3><span role=gridcell aria-colindex=1>baseline</span></div></div>
<div role=rowgroup><div role=row aria-rowindex=2 style=height:30px><span role=gridcell aria-colindex=2>tune.py</span> <span role=gridcell aria-colindex=3></span></div>
<div role=row aria-rowindex=3><span role=gridcell aria-colindex=2>seed.py</span> <span role=gridcell aria-colindex=3><button data-is=stop>Stop</button></span></div></div></div></div>`

func TestThePartsOfARowBesidePinnedColumnsAreOneRow(t *testing.T) {
	t.Run("actions", func(t *testing.T) {
		testActions(t, []pageCase{{pinned, map[string]string{`click Stop in the row with "baseline"`: "stop", `click Stop in the row with "tuned"`: noMatch}}})
	})
	testAssertions(t, []pageCase{{pinned, map[string]string{
		`the table has 2 rows`: green, `the table has 4 rows`: red, `the last row does not show "baseline"`: red, `the Source of baseline is "seed.py"`: green,
		`the row with "baseline" shows "seed.py"`: green, `the row with "baseline" does not show "seed.py"`: red, `the row with "baseline" shows "tune.py"`: red,
		`there is no Stop button in the row with "baseline"`: red, `there is a row with "baseline" and "seed.py"`: green,
	}}})
}
