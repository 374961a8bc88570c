package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

const icon = `width=13 height=13 src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"`

// In a case, each line is a check without its "await expect": "+" if it holds, "-" if it fails, and "?" if it fails negated too.
var seen = []struct{ name, html, checks string }{
	{"what is hidden from the eye", `<h1>Help</h1>
		<div style="display:grid;grid-template-rows:0fr"><div style="overflow:hidden"><p>Folded</p></div></div>
		<div style="max-height:0;overflow:hidden">Clipped</div><div style="opacity:0"><b>Clear</b></div><p style="color:transparent">Inkless</p>
		<aside style="position:fixed;top:0;right:0;width:200px;translate:100%"><a href=#>Drawer</a></aside>
		<span style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">Spoken</span>
		<a href=# style="position:absolute;top:-40px">Skip</a><p style="position:absolute;left:-9999px">Far</p><p style="scale:0">Shrunk</p>
		<details><summary>More</summary>Closed</details><div style="width:100px;overflow:hidden;display:flex"><p style="flex:0 0 100px">One</p><p>Slide</p></div>
		<select><option>Chosen<option>Other</select><input value=Typed><div style="height:3000px"></div>`, `
		- (page).toShow('Folded')
		- (page).toShow('Clipped')
		- (page).toShow('Clear')
		- (page).toShow('Inkless')
		- (page).toShow('Drawer')
		- (page).toShow('Spoken')
		- (page).toShow('Skip')
		- (page).toShow('Far')
		- (page).toShow('Shrunk')
		- (page).toShow('Closed')
		- (page).toShow('Slide')
		- (page).toShow('Other')
		- (page).toShow('Typed')
		+ (page).toShow('Chosen')
		+ (page.locator('input')).toShow('Typed')
		- (page.getByText('Drawer')).toBeShown()
		+ (page.getByText('Drawer')).toBeVisible()
		+ (ui.shown(page.getByRole('link'))).toHaveCount(0)
		? (page.getByText('Folded')).toRead('Folded')
		? (page.locator('nav')).toShow('Help')`},
	{"what scrolling or a stand-in shows", `<body style="overflow:hidden"><div style="height:40px;overflow:auto"><p style="margin-top:900px">Deep</p></div>
		<div style="height:0;overflow:hidden"><p style="position:fixed;top:0;right:0">Escaped</p></div><div style="height:0"><p>Overflowing</p></div>
		<p style="visibility:hidden"><b style="visibility:visible">Undone</b></p><p style="display:contents">Boxless</p>
		<h2 style="color:transparent;background:linear-gradient(red,blue);background-clip:text">Gradient</h2>
		<label><input type=checkbox style="opacity:0;position:absolute">Agree</label><p style="margin-top:3000px">Below</p>
		<x-a id=h>Slotted</x-a><script>h.attachShadow({mode:'open'}).innerHTML = '<p>Shadow <slot></slot> text</p>'</script>
		<iframe srcdoc="<p>Framed</p>"></iframe><iframe style="opacity:0" srcdoc="<p>Veiled</p>"></iframe>`, `
		+ (page).toShow('Deep')
		+ (page).toShow('Escaped')
		+ (page).toShow('Overflowing')
		+ (page).toShow('Undone')
		+ (page).toShow('Boxless')
		+ (page).toShow('Gradient')
		+ (page).toShow('Below')
		+ (page).toShow('Shadow Slotted text')
		+ (page).toShow('Framed')
		- (page).toShow('Veiled')
		+ (page.getByRole('checkbox')).toBeShown()`},
	{"what cannot be made out", `<style>.minus::before{content:"-"}.not::before{content:"Not "}.dot::before{content:"• "}</style>
		<div style="position:relative"><p>Covered</p><div style="position:absolute;inset:0;background:#fff"></div></div>
		<div style="position:relative"><p>Beneath</p><ul class=dropdown style="position:absolute;inset:0;margin:0;background:#fff"></ul></div>
		<p style="color:#fff">Pale</p><p style="color:#fff;background:linear-gradient(red,blue)">Bright</p>
		<dl><dt>Size<dd style="width:8px;overflow:hidden;white-space:nowrap">30.0 KB<dt>Balance<dd class=minus>$5.00<dt>State<dd class=not>live<dt>Kind<dd class=dot>Page
		<dt>Path<dd style="width:40px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">a long way to the file</dl>
		<label>Name <input value=Bob style="color:transparent"></label>
		<table><tr><th>Who<th>Active<th>Link<tr><td>Ada<td><svg width=9 height=9></svg><span style="position:absolute;clip:rect(0,0,0,0)">True</span>
		<td><a href=# title="Visit the live page" style="color:transparent">Live</a><tr><td>Bob<td><svg width=9 height=9></svg><td></table>
		<table><tr style="display:flex"><th>Tea<th>Sold<th>Left<tr style="display:flex"><td>Mint<td style="order:1">5<td>9</table>`, `
		? (page).toShow('Covered')
		? (page.getByText('Covered')).toBeShown()
		+ (page).toShow('Beneath')
		? (page).toShow('Pale')
		+ (page).toShow('Bright')
		? (ui.value('Size')).toRead('30.0 KB')
		+ (ui.value('Path')).toRead('a long way to the file')
		+ (ui.value('Balance')).toMeasure({ exactly: -5 })
		- (ui.value('Balance')).toShow('$5.00')
		- (ui.value('State')).toRead('Live')
		+ (ui.value('Kind')).toRead('Page')
		? (ui.field('Name')).toRead('Bob')
		+ (ui.cell({ row: 'Ada', column: 'Active' })).toRead('True')
		? (ui.cell({ row: 'Bob', column: 'Active' })).toRead('True')
		? (ui.column('Active')).toShow('False')
		- (ui.row('Ada')).toShow('Live')
		+ (ui.cell({ row: 'Mint', column: 'Sold' })).toRead('9')`},
	{"a blank page", ``, `
		? (page).toShow('Error')
		- (page).toBeShown()`},
	{"text as read", `<p>We couldn’t pay &#x2068;Ada&#x2069; – sorry…</p><p>Cafe&#x301; re&shy;opens</p><p>Not saved</p><p><button>No</button> <button>Cancel</button></p><p>Errors: 15, 0.5, -$7</p>
		<li>Milk<button>Delete</button></li><p><span>1</span><span>2</span></p><p>Na<b>me</b> cannot be empty</p><dl><dt>Total<dd>$9</dl>
		<p style="text-transform:uppercase">quiet</p><p><i style="font-family:'Material Icons'">warning</i> Careful</p>`, `
		+ (page).toShow("couldn't pay Ada - sorry...")
		+ (page).toShow('Café reopens')
		? (page).toShow('Saved')
		+ (page).toShow('not saved')
		+ (page).toShow('Cancel')
		+ (page).toShow('be empty')
		? (page).toShow('Error')
		- (page).toShow(ui.words('Error'))
		+ (page).toShow(ui.words('rror', { part: true }))
		- (page).toShow('5')
		- (page).toShow('$7')
		- (page).toShow('2')
		+ (page).toShow('12')
		+ (page).toShow('Milk')
		+ (page).toShow('Milk Delete')
		+ (page).toShow(ui.text('Milk'))
		- (page).toShow(ui.text('reopens'))
		+ (page).toBeShown()
		+ (page).toShow('Name cannot')
		+ (page).toShow('Total $9')
		+ (page).toShow(/QUIET/)
		- (page).toShow('warning')
		+ (page.getByText(ui.words("couldn't"))).toBeShown()
		+ (page.getByRole('button', { name: ui.text('delete') })).toBeShown()
		+ (ui.item('Milk')).toHaveCount(1)
		+ (page).toShow(['Milk', 'Total'])
		- (page).toShow(['Total', 'Milk'])
		? (page).toShow(['Total', 'Eggs'])`},
	{"a grid", `<table><thead><tr><th rowspan=2>Region<th rowspan=2>Shop ▲<th colspan=2>Goods<th rowspan=2>Open<tr><th>Sold<th>Returned
		<tbody><tr><td rowspan=2>North<td>Leeds<td>40<td>2<td><img alt=True ` + icon + `><tr><td>York<td>31<td><input value=5><td><img alt=False ` + icon + `>
		<tr hidden><td>South<td>Bath<td>1<td>1<td><tr><td colspan=5>More to come<tfoot><tr><td colspan=2>All<td>71<td>7<td></table>`, `
		+ (ui.cell({ row: 'York', column: 'Sold' })).toRead('31')
		+ (ui.cell({ row: 'York', column: 'Region' })).toRead('North')
		+ (ui.cell({ row: 'York', column: 'Goods Returned' })).toRead('5')
		+ (ui.cell({ row: 'York', column: 'Open' })).toRead('False')
		+ (ui.cell({ row: 'All', column: 'Sold' })).toRead('71')
		? (ui.cell({ row: 'York', column: 'Goods' })).toRead('31')
		? (ui.cell({ row: 'Bath', column: 'Sold' })).toRead('1')
		+ (ui.row()).toHaveCount(2)
		+ (ui.row('North')).toHaveCount(2)
		+ (ui.row('False')).toShow('York')
		+ (ui.row('2', { column: 'Returned' })).toShow('Leeds')
		+ (ui.row('2', { column: 'Sold' })).toHaveCount(0)
		+ (ui.column('Shop')).toRead(['Leeds', 'York'])
		+ (ui.column('Shop')).toShow('York')
		- (ui.column('Shop')).toShow('York', { every: true })
		+ (ui.column('Region')).toRead('North', { every: true })
		+ (ui.column('Sold')).toBeSorted('descending', { as: 'number' })
		- (ui.column('Sold')).toBeSorted('ascending')
		? (ui.column('Shop')).toBeSorted('ascending', { as: 'number' })`},
	{"a table in two, and rows placed by style", `<div><table><thead><tr><th>Name<th>Age</thead></table><div><table><tr aria-hidden=true style="visibility:hidden"><th>Name<th>Age<tr><td>Ada<td>36</table></div></div>
		<div role=grid style="position:relative;height:90px"><div role=row><b role=columnheader aria-colindex=1>Town</b> <b role=columnheader aria-colindex=3>Size</b></div>
		<div role=row style="position:absolute;top:60px"><i role=gridcell aria-colindex=3>9 KB</i> <i role=gridcell aria-colindex=1>Bath</i></div>
		<div role=row style="position:absolute;top:30px"><i role=gridcell aria-colindex=3>2 MB</i> <i role=gridcell aria-colindex=1>York</i></div></div>`, `
		+ (ui.cell({ row: 'Ada', column: 'Age' })).toRead('36')
		+ (ui.column('Town')).toRead(['York', 'Bath'])
		+ (ui.column('Size')).toBeSorted('descending', { as: 'number' })`},
	{"values and amounts", `<dl><dt>Balance<dd>($50.00)<dt>Size<dd>2 MB<dt>Due<dd>3/4/2027<dt>Version<dd>1.2.3<dt>Note<dd></dd></dl>
		<p><span>Tax</span> <span>$1,200.50</span></p><p>Tax total: $3 · Items: 4</p><p>Your order number is 17. Thanks</p>
		<p lang=de><b>Preis:</b> 1.200 €</p><table><tr><th>Sent<td>14 Mar 2027, 9:30 pm</table>`, `
		+ (ui.value('Balance')).toMeasure({ exactly: -50 })
		? (ui.value('Balance')).toShow('$50.00')
		+ (ui.value('Size')).toMeasure({ moreThan: '10 KB', lessThan: '1 GB' })
		- (ui.value('Size')).toMeasure({ lessThan: 10, unit: 'KB' })
		? (ui.value('Size')).toMeasure({ lessThan: '10 kg' })
		? (ui.value('Size')).toMeasure({ lessThan: 10 })
		? (ui.value('Version')).toMeasure({ moreThan: 1 })
		? (ui.value('Due')).toMeasure({ exactly: '2027-04-03' })
		+ (ui.value('Due')).toMeasure({ exactly: '2027-04-03', dayFirst: true })
		+ (ui.value('Sent')).toMeasure({ exactly: '2027-03-14', moreThan: '2027-03-14 21:00' })
		+ (ui.value('Note')).toRead('')
		+ (ui.value('Tax')).toMeasure({ exactly: '$1200.5' })
		+ (ui.value('Items')).toRead('4')
		- (ui.value('Tax total')).toShow('4')
		+ (ui.value('total')).toHaveCount(0)
		+ (ui.value('order number')).toRead('17')
		+ (ui.value('order number', { from: 'line' })).toHaveCount(0)
		+ (ui.value('Preis')).toMeasure({ exactly: 1200 })`},
	{"fields", `<form><label>Email <input type=email required></label><button id=join>Join</button></form><script>join.click()</script>
		<form><div><span>Nickname</span><input value=Ada><small class=error>Too short</small></div><div><input type=checkbox checked> <span>Remember me</span></div>
		<div><label for=p>Phrase</label><input id=p><small class=hint>At least 8 letters</small></div>
		<fieldset><legend>PIN</legend><input maxlength=1 value=9><input maxlength=1 value=0></fieldset>
		<div><div id=t><label for=s>Tags</label><p>Pick some.</p></div><select id=s multiple aria-labelledby=t><option>Sale<option selected>New</select></div>
		<fieldset><legend>Size</legend><label><input type=radio name=z>Small</label><label><input type=radio name=z checked>Large</label></fieldset></form>`, `
		+ (ui.field('Nickname')).toRead('Ada')
		- (ui.field('Nickname')).toRead('ada')
		+ (ui.field('Nickname')).toHaveError('too short')
		+ (ui.field('Email')).toHaveError('Please fill out this field')
		- (ui.field('Email')).toHaveError('Too short')
		- (ui.field('Phrase')).toHaveError()
		? (ui.field('Phrase')).toHaveError('At least 8')
		+ (ui.field('Phrase')).toHaveMessage('At least 8')
		+ (ui.field('Remember me')).toBeChecked()
		+ (ui.field('PIN')).toRead('90')
		+ (ui.field('Tags')).toShow('Sale')
		+ (ui.field('Tags')).toRead('New')
		+ (ui.field('Size')).toRead('Large')`},
	{"items, sections and toggles", `<h1>Shop</h1><div><div class=p><h3>Tea</h3><b>$2</b></div><div class=p><h3>Green Tea</h3><b>$3</b></div></div>
		<div><div><h2>Billing</h2><button>Edit</button></div><p>Card</p></div><h2>Orders</h2><p>Two open</p><ul><li>Rake</ul><h2>Help</h2><p>Call us</p>
		<button aria-expanded=true aria-controls=a>Dead</button><div id=a style="height:0;overflow:hidden">Answer</div><details open><summary>Live</summary>Answer</details>`, `
		+ (ui.item('Tea')).toShow('$2')
		+ (ui.item('Tea')).toHaveCount(1)
		+ (ui.item(ui.words('Tea'))).toHaveCount(2)
		+ (ui.shown(page.locator('.p'), 'Green Tea')).toShow('$3')
		+ (ui.section('Billing')).toShow('Card')
		+ (ui.section('Billing').getByRole('button')).toHaveCount(1)
		+ (ui.section('Orders')).toShow('Rake')
		- (ui.section('Orders')).toShow('Call us')
		+ (page.getByText('Live')).toBeOpen()
		? (page.getByText('Dead')).toBeOpen()
		? (page.getByText('Edit')).toBeOpen()`},
}

func runCode(t *testing.T, s *Session, wait time.Duration, body string) script.Result {
	t.Helper()
	program, err := script.Compile("async function step({ page, expect, ui }) {\n" + body + "\n}")
	require.NoError(t, err, body)
	settings := testSettings()
	settings.ExpectTimeout = wait
	return program.Run(t.Context(), script.Env{Driver: s.Driver(), Settings: settings, Use: 1, NoWait: wait == 0, Hide: &secret.Set{}})
}

func TestWordsGoByWhatAPersonSees(t *testing.T) {
	for _, c := range seen {
		t.Run(c.name, func(t *testing.T) {
			s := open(t, `<!doctype html><meta charset=utf-8>`+c.html)
			for line := range strings.Lines(strings.TrimSpace(c.checks)) {
				verdict, check, _ := strings.Cut(strings.TrimSpace(line), " ")
				at := strings.LastIndex(check, ").to") + 1
				for code, holds := range map[string]bool{check: verdict == "+", check[:at] + ".not" + check[at:]: verdict == "-"} {
					err := runCode(t, s, 0, "await expect"+code).Err
					assert.Equal(t, holds, err == nil, "%s: %v", code, err)
					assert.True(t, err == nil || op.CauseOf(err) != "" && op.CauseOf(err) != op.Invalid, "%s: %v", code, err)
				}
			}
		})
	}
}

func TestWhatIsArrivingIsWaitedFor(t *testing.T) {
	const page = `<!doctype html><h1>Home</h1><style>@keyframes in{from{opacity:0}}</style><p style="animation:in .1s 1s backwards">Error</p>
		<p id=late style="margin-top:3000px;opacity:0">Praise</p><p class=idle style="margin-top:3000px;opacity:0">Never</p>
		<script>new IntersectionObserver((all) => all.at(-1).isIntersecting && (late.style.opacity = 1)).observe(late)</script>`
	assert.Error(t, runCode(t, open(t, page), 2*time.Second, `await expect(page).not.toShow('Error')`).Err)
	assert.Error(t, runCode(t, open(t, page), time.Second, `await expect(page).not.toShow('Praise')`).Err)
	assert.NoError(t, runCode(t, open(t, page), long, `await expect(page).toShow('Praise'); await expect(page).not.toShow('Never')`).Err)
}

func TestFindersScrollToWhatWaitsForThat(t *testing.T) {
	const page = `<!doctype html><style>li{margin-top:2000px;opacity:0}</style><p>Plans</p><ul><li>Free: $0<li>Team: $9</ul><script>
		const seen = new IntersectionObserver((all) => all.forEach((e) => e.isIntersecting && (e.target.style.opacity = 1)));
		document.querySelectorAll('li').forEach((li) => seen.observe(li))</script>`
	assert.NoError(t, runCode(t, open(t, page), long, `await expect(ui.value('Team')).toRead('$9')`).Err)
	assert.NoError(t, runCode(t, open(t, page), long, `await expect(ui.shown(page.locator('li'))).toHaveCount(2)`).Err)
	assert.Error(t, runCode(t, open(t, page), time.Second, `await expect(ui.shown(page.locator('li'))).toHaveCount(0)`).Err)
}

func TestReadAndTheFailureOfAWord(t *testing.T) {
	s := open(t, `<p>Total: <b>$5.00</b></p><p style="opacity:0">Changes saved</p><label>Key <input type=password value=hunter2></label>`)
	assert.Equal(t, "$5.00", runCode(t, s, long, `return await ui.read(ui.value('Total'))`).Value)
	assert.ErrorContains(t, runCode(t, s, 0, `await expect(ui.value('Total')).toRead('$7')`).Err,
		"expect(ui.value('Total')).toRead('$7'): the page shows something else\nexpected: '$7'\nreceived: '$5.00'")
	assert.ErrorContains(t, runCode(t, s, time.Millisecond, `await expect(page).toShow('Changes saved')`).Err, "<p>Changes saved</p> has them, but a person cannot see it")
	assert.NotContains(t, runCode(t, s, 0, `await expect(ui.field('Key')).toRead('x')`).Err.Error(), "hunter2")
}
