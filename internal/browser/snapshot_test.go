package browser

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func snapshotOf(t testing.TB, s *Session, mention string) string {
	t.Helper()
	text, err := s.Snapshot(t.Context(), mention)
	require.NoError(t, err)
	return text
}

// numbered repeats html count times, with {N} standing for 1, 2, 3 and so on.
func numbered(count int, html string) string {
	var b strings.Builder
	for i := 1; i <= count; i++ {
		b.WriteString(strings.ReplaceAll(html, "{N}", fmt.Sprint(i)))
	}
	return b.String()
}

// showEach serves each page at its index and returns a function that goes there.
func showEach(t *testing.T, pages []string) (s *Session, show func(t *testing.T, i int)) {
	t.Helper()
	byPath := map[string]string{}
	for i, html := range pages {
		byPath[fmt.Sprint("/", i)] = html
	}
	url := site(t, byPath)
	s = openWith(t, testSettings())
	return s, func(t *testing.T, i int) { must(t, s, visit(fmt.Sprint(url, "/", i))) }
}

func TestSnapshotLines(t *testing.T) {
	cases := []struct{ reason, html, mention, want string }{
		{"an empty page says so", ``, "", `(the page is empty)`},
		{"names are not repeated as content", `<title>Shop</title><nav aria-label=Main><a href=/cart><img alt=Your> cart</a></nav><h2>Orders</h2><button aria-label=Close>x</button>`, "", `
title: "Shop"
navigation "Main"
  link "Your cart" [href=/cart]
heading "Orders" [level=2]
button "Close": "x"`},
		{"states and today's values", `<label>Mail <input type=email required value=old></label><input type=checkbox checked disabled aria-label=Gift>
			<button aria-expanded=false>More</button><select aria-label=Land><option>Peru<option selected value=fr>France</select>
			<textarea aria-label=Note readonly>a&#10;b</textarea><script>document.querySelector('input').value = 'new@x'</script>`, "", `
textbox "Mail" [required] [type=email]: "new@x"
checkbox "Gift" [checked] [disabled]
button "More" [expanded=false]
combobox "Land" [value=fr]: "France" of "Peru", "France"
textbox "Note" [readonly] [textarea]: "a\nb"`},
		{"colours tell twins apart, and a select has no icon", `<button style="background:red">Go</button><button style="background:lime">Go</button>
			<button style="background:blue">Stop</button><select id=size><option>S<option>M</select>`, "", `
button "Go" [color=rgb(255,0,0)] → getByRole('button', { name: 'Go' }).first()
button "Go" [color=rgb(0,255,0)] → getByRole('button', { name: 'Go' }).nth(1)
button "Stop"
combobox: "S" of "S", "M" → locator('#size')`},
		{"a state that only a class shows", `<ul><li class="todo completed">Milk<li class=inactive>Tea</ul><a href=# class="btn btn--disabled hover:active">Deploy</a>
			<button class=active aria-current=page>Home</button>`, "", `
list
  listitem [class=completed] [class=todo]: "Milk"
  listitem [class=inactive]: "Tea"
link "Deploy" [class=btn--disabled]
button "Home" [current=page]`},
		{"hidden things are left out, but for a file input", `<p hidden>a</p><div style="visibility:hidden">b<button style="visibility:visible">Shown</button></div>
			<details><summary>More</summary>c<button>d</button></details><input type=file id=photo hidden><div aria-hidden=true><button>Behind</button></div>`, "", `
button "Shown"
group
  clickable [closed]: "More"
<input id="photo"> [not visible] [type=file]
text [aria-hidden]: "Behind"`},
		{"a row is one line, and its unnamed button gets a locator", `<table><tr><th>Name<th>Due<tr><td>Ada<td>4 <button></button><tr><td>Bob<td>5 <button></button></table>`, "", `
table
  row [columnheader]: "Name" | "Due"
  row: "Ada" | "4" ↓
    button → ui.row('Ada').getByRole('button')
  row: "Bob" | "5" ↓
    button`},
		{"a row's named controls stand on its line, and a mentioned row has a locator", `<table>` + numbered(3, `<tr><td><a href=/{N}>User {N}</a><td id=age{N}>2{N}<td><input aria-label=Note value=n{N}><td><button>Edit</button>`), "edit User 2", `
table
  row: link "User 1" [href=/1] | "21" [id=age1] | textbox "Note": "n1" | button "Edit"
  row: link "User 2" [href=/2] | "22" [id=age2] | textbox "Note": "n2" | button "Edit" → ui.row('User 2')
  row: link "User 3" [href=/3] | "23" [id=age3] | textbox "Note": "n3" | button "Edit"`},
		{"a table is a grid", `<table><tr><th rowspan=2>City<th colspan=2>2026<tr><th>Sold<th>Left<tr><td rowspan=2>York<td>3<td><img alt=Yes width=9 height=9>
			<tr><td>4<td><i class="bi bi-x-lg" style="padding:4px"></i><tr><td colspan=2>Sum<td><i style="font-family:'Material Icons'">done</i></table>`, "", `
table
  row [columnheader]: "City" | "2026" | "2026"
  row [columnheader]: "City" | "Sold" | "Left"
  row: "York" | "3" | img "Yes"
  row: "York" | "4" | "" [icon=x-lg]
  row: "Sum" [colspan=2] | icon "done"`},
		{"a column with no cell keeps its place", `<div role=grid><div role=row><div role=columnheader aria-colindex=2 aria-colspan=2>Price</div></div>
			<div role=row><div role=columnheader>Room</div><div role=columnheader>Day</div><div role=columnheader>Night</div></div></div>`, "", `
grid
  row [columnheader]: "" | "Price" | "Price"
  row [columnheader]: "Room" | "Day" | "Night"`},
		{"icons go by their own names", `<style>i{padding:4px}</style><button><span class=q-focus-helper></span><i class="q-icon material-icons" aria-hidden=true style="font-family:'Material Icons'">delete</i></button>
			<button><svg width=9 height=9 aria-hidden=true><title>Share</title></svg></button><button><svg class=icon width=9 height=9><use href="#pencil"/></svg></button>
			<button><i class="fa-solid fa-fw fa-trash"></i></button><button><svg class=MuiSvgIcon-root data-testid=AddIcon aria-hidden=true width=9 height=9></svg></button>`, "", `
button [icon=delete] → getByRole('button').filter({ hasText: 'delete' })
button [icon=Share] → getByRole('button').filter({ hasText: 'Share' })
button [icon=pencil] → locator('button:has([href*="pencil"])')
button [icon=trash] → locator('button:has(.fa-trash)')
button [icon=AddIcon] → getByRole('button').filter({ has: page.getByTestId('AddIcon') })`},
		{"what a person cannot see is left out, but for what pointing or scrolling brings out", `<p style="opacity:0">a</p><div style="height:0;overflow:hidden"><button>b</button></div>
			<nav style="position:fixed;left:-900px"><a href=/c>c</a></nav><div style="opacity:0;pointer-events:none"><button>d</button></div>
			<button style="opacity:0">Remove</button><p style="opacity:0;margin-top:3000px">Later</p>`, "", `
button "Remove" [transparent]
paragraph [transparent]: "Later"`},
		{"text is as it is read", `<p><span>1</span><span style="margin-left:9px">5</span> <span>3</span><span>5</span><span style="position:absolute;clip:rect(0,0,0,0)"> unseen</span> eggs here`, "", `
paragraph: "1 5 35 eggs here"`},
		{"errors, the browser's own too", `<div><input aria-label=Name><p class=error>Too short</p></div><div><input aria-label=Code id=c></div>
			<script>c.setCustomValidity('Expired'); c.reportValidity()</script>`, "", `
textbox "Name" [invalid]
paragraph [class=error]: "Too short"
textbox "Code" [invalid] [error=Expired] [focused]`},
		{"a row of boxes is one field, unless they have their own names", `<div><p>Code</p><div>` + numbered(4, `<input maxlength=1 value={N}>`) + `</div></div>
			<div><input size=2 aria-label=From><input size=2 aria-label=To></div>`, "", `
paragraph: "Code"
textbox [boxes=4]: "1234" → ui.field('Code')
textbox "From"
textbox "To"`},
		{"positions, where the screen has another order", `<ul style="display:flex;flex-direction:column-reverse;margin:0;padding:0;position:absolute;top:0;left:0"><li style="height:20px">Old<li style="height:20px">New</ul>
			<ol style="columns:2"><li>One<li>Two<li>Three<li>Four</ol>`, "", `
list
  listitem [at=0,20]: "Old"
  listitem [at=0,0]: "New"
list
  listitem: "One"
  listitem: "Two"
  listitem: "Three"
  listitem: "Four"`},
		{"a layer with no role stays apart", `<p>Page</p><div style="position:fixed;bottom:0">Cookies? <button>Fine</button></div>`, "", `
paragraph: "Page"
<div> [floating]
  text: "Cookies?"
  button "Fine"`},
		{"like things that have only their words share a line", `<div>` + numbered(4, `<div class=tool onclick=0>Tool {N}</div>`) + `</div>`, "", `
clickable: "Tool 1", "Tool 2", "Tool 3", "Tool 4"`},
		{"a container with no name is found without XPath", `<div><b>Left</b><p><button>Go</button></div><div><i>Right</i><button>Go</button><hr></div>`, "", `
text: "Left"
paragraph
  button "Go" → locator('div:has(> :text-is("Left"))').getByRole('button', { name: 'Go' })
text: "Right"
button "Go" → locator('div:has(> :text-is("Right"))').getByRole('button', { name: 'Go' })
separator`},
		{"an icon font's glyph is no name, and shows beside one", `<style>i::before{content:"\f05e"}</style><button id=zoom><i class=fa-ban></i></button><button><i></i> Archive</button>`, "", `
button [icon=ban] → locator('#zoom')
button "\uf05e Archive"`},
		{"clickable things without a role", `<div style="cursor:pointer"><b>Hand</b></div><span onclick="0">Inline</span><div class=x>Heard</div><div>Plain</div><hr>
			<div contenteditable class=editor>Draft</div><div draggable=true>Card</div>
			<script>document.querySelector('.x').addEventListener('click', () => {}); document.body.addEventListener('click', () => {})</script>`, "", `
clickable: "Hand"
clickable: "Inline"
clickable: "Heard"
text: "Plain"
separator
editable: "Draft" → locator('.editor')
clickable [draggable]: "Card"`},
		{"a clickable thing whose words stand elsewhere too is not found by position", `<style>.chip{cursor:pointer}</style><p hidden>Tea</p>
			<div id=tags><div class=chip><b>Tea</b></div><div class=chip><b>Mug</b></div></div>`, "", `
<div id="tags">
  clickable: "Tea" → locator('#tags').getByText('Tea')
  clickable: "Mug"`},
		{"a styled checkbox is reached by its label", `<label><input type=checkbox checked hidden>Gift wrap</label>`, "", `
clickable [checked]: "Gift wrap"`},
		{"values get a handle that does not rest on what they say", `<p>Order <b id=order>A-17</b> is paid</p><div><div>Total</div><div>$42</div></div><span data-testid=who>Ada</span>`, "", `
paragraph: "Order A-17 is paid"
  text: "A-17" → locator('#order')
text: "Total"
text: "$42" → ui.value('Total')
text [testid=who]: "Ada"`},
		{"cards stay apart", numbered(3, `<div class=card><h3>Mug {N}</h3><span class=price>${N}</span> <button>Buy</button></div>`), "buy Mug 2", `
<div class="card">
  heading "Mug 1" [level=3]
  text [class=price]: "$1"
  button "Buy" → ui.item('Mug 1').getByRole('button', { name: 'Buy' })
<div class="card">
  heading "Mug 2" [level=3]
  text [class=price]: "$2"
  button "Buy" → ui.item('Mug 2').getByRole('button', { name: 'Buy' })
<div class="card">
  heading "Mug 3" [level=3]
  text [class=price]: "$3"
  button "Buy"`},
		{"a mentioned name that would match twice gets a locator", `<button>Save</button><button>Save as</button>`, "click Save", `
button "Save" → getByRole('button', { name: 'Save', exact: true })
button "Save as"`},
		{"shadow roots are read in the order drawn", `<x-a><b slot=t>Pay</b><i>never slotted</i></x-a>
			<script>document.querySelector('x-a').attachShadow({mode: 'open'}).innerHTML = '<p>Ready</p><button><slot name=t></slot> now</button>'</script>`, "", `
paragraph: "Ready"
button "Pay now"`},
		{"links lose the app's origin and keep others", `<a id=a>Here</a> <a href="https://example.com/x">There</a><script>a.href = location.origin + '/in?x=1'</script>`, "", `
link "Here" [href=/in?x=1]
link "There" [href=https://example.com/x]`},
		{"page text cannot pose as a line or steer a terminal", `<p>a" → b&#10;button "Pay"&#27;[2J&#x202e;</p>`, "", `
paragraph: "a\" → b button \"Pay\"\u001b[2J\u202e"`},
		{"a form's fields may shadow its properties", `<form aria-label=F>` + strings.Repeat(`<input type=hidden name=id>`, 2) + `<input type=hidden name=firstChild><input type=hidden name=parentNode>
			<input type=hidden name=localName><input type=hidden name=getAttribute><input type=hidden name=shadowRoot><input type=hidden name=matches><input name=children></form>`, "", `
form "F"
  textbox → locator('input[name="children"]')`},
	}
	var pages []string
	for _, c := range cases {
		pages = append(pages, c.html)
	}
	s, show := showEach(t, pages)
	for i, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			show(t, i)
			assert.Equal(t, strings.TrimPrefix(c.want, "\n"), snapshotOf(t, s, c.mention))
		})
	}
}

func TestSnapshotHidesPasswordsAndSecrets(t *testing.T) {
	const token = "zq9xv7kw3jr5"
	s := open(t, `<label><input type=checkbox> with <input type=password value=hunter2></label>
		<input autocomplete=current-password aria-label=Shown value=hunter3><input name=password value=hunter4><label>New password <input value=hunter5></label>
		<input aria-label=Key value=`+token+`><button>`+token+`</button><button>`+token+`</button>
		<p>zq9x<b id=piece>v7kw3</b>jr5</p><a href="/?t=`+strings.Repeat("a", 70)+token+`">Link</a>
		<p>`+strings.Repeat("a", 293)+token+`</p><div onclick=0 id=`+token+`>`+strings.Repeat("b", 75)+token+`</div>`)
	s.secrets.Add("«key»", token)
	text := snapshotOf(t, s, "")
	assert.NotContains(t, text, "hunter")
	for i := range len(token) - 2 {
		assert.NotContains(t, text, token[i:i+3])
	}
	assert.Contains(t, text, `textbox "Key": "«secret»"`)
	assert.Contains(t, text, `textbox "Shown" [filled]`)
}

func TestSnapshotEntersFrames(t *testing.T) {
	s := openPages(t, map[string]string{
		"/":      `<h1>Pay</h1><iframe title=Card src=OTHER/card></iframe><iframe hidden srcdoc="<p>unseen"></iframe><p>After</p>`,
		"/card":  `<label>Number <input></label><iframe id=code src=/inner></iframe>`,
		"/inner": `<div>Send</div><script>document.querySelector('div').addEventListener('click', () => {})</script>`,
	})
	const want = `heading "Pay" [level=1]
iframe → getByTitle('Card').contentFrame()
  textbox "Number"
  iframe → locator('#code').contentFrame()
    clickable: "Send"
paragraph: "After"`
	assert.Equal(t, want, snapshotOf(t, s, ""))
}

func TestSnapshotListsListenersOfElementsThatThePageLetGo(t *testing.T) {
	s := open(t, numbered(20, `<div>Tile {N}.</div>`)+`<script>{
		const listener = () => {};
		for (const tile of document.querySelectorAll('div')) tile.addEventListener('click', listener);
		for (let i = 0; i < 3e6; i++) window.garbage = [i, {}];
	}</script>`)
	assert.Equal(t, 20, strings.Count(snapshotOf(t, s, ""), "clickable"))
	assert.Equal(t, 20.0, must(t, s, look(css("div:visible"), "count")))
}

func TestSnapshotFoldsLongLists(t *testing.T) {
	s := open(t, `<table>`+numbered(900, `<tr><td>Order {N}<td><button>Delete</button>`)+`</table><button>Checkout</button>`)
	text := snapshotOf(t, s, "delete Order 612")
	assert.Contains(t, text, `
  row: "Order 10" | button "Delete"
  … 601 row folded
  row: "Order 612" | button "Delete" → ui.row('Order 612')
  … 286 row folded
  row: "Order 899" | button "Delete"`)
	assert.Contains(t, text, `button "Checkout"`)
	assert.Equal(t, text, snapshotOf(t, s, "delete Order 612"))
	assert.Contains(t, snapshotOf(t, s, "open the 250th row"), `"Order 250"`)
}

func TestSnapshotKeepsItsSizeAndWhatIsMentioned(t *testing.T) {
	const needle = "Zanzibar"
	around := func(html, middle string) string { return numbered(400, html) + middle + numbered(400, html) }
	cases := []struct{ reason, html string }{
		{"controls", around(`<button>Action {N}</button>`, `<button>`+needle+`</button>`)},
		{"unnamed controls", around(`<input>`, `<input placeholder=`+needle+`>`)},
		{"wide characters", around(`<p>`+strings.Repeat("語😀", 30)+`</p>`, `<p>`+needle+`</p>`)},
		{"one long text", `<p>` + around(`some words {N} `, needle+" ") + `</p>`},
		{"one long select", `<select aria-label=Place>` + around(`<option>Place {N}`, `<option>`+needle) + `</select>`},
		{"one wide row", `<table><tr>` + around(`<td>Cell {N}`, `<td>`+needle) + `</table>`},
		{"deep nesting", numbered(200, `<section aria-label="Level {N}">`) + `<button>` + needle + `</button>`},
		{"many frames", numbered(25, `<iframe srcdoc="`+numbered(50, `<p>Filler {N}`)+`"></iframe>`) + `<p>` + needle},
		{"inside a frame", numbered(900, `<p>Outer {N}</p>`) + `<iframe srcdoc="` + around(`<p>Inner {N}`, `<p>`+needle) + `"></iframe>`},
	}
	var pages []string
	for _, c := range cases {
		pages = append(pages, c.html)
	}
	s, show := showEach(t, pages)
	for i, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			show(t, i)
			for _, size := range []int{1000, 6000} {
				s.update(func() { s.settings.SnapshotSize = size })
				text := snapshotOf(t, s, "choose zanzibar")
				assert.LessOrEqual(t, len(text), size)
				assert.True(t, utf8.ValidString(text))
				assert.Contains(t, text, needle)
				assert.Contains(t, text, "…")
				assert.NotContains(t, text, "the rest folded", "the page alone has to keep the size")
			}
		})
	}
}

func TestSnapshotPutsADialogBeforeThePage(t *testing.T) {
	s := open(t, numbered(3000, `<a href=/{N}>Article {N}</a>`)+`<div role=dialog aria-label=Consent><p>We use cookies</p><button>Accept</button></div>`)
	assert.Contains(t, snapshotOf(t, s, ""), "dialog \"Consent\"\n  paragraph: \"We use cookies\"\n  button \"Accept\"")
}

func TestSnapshotHonoursItsContext(t *testing.T) {
	s := open(t, `<p>Text`)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.Snapshot(ctx, "")
	assert.ErrorIs(t, err, context.Canceled)
}

func TestCutToLines(t *testing.T) {
	text := strings.Repeat("paragraph\n", 9) + "last"
	assert.Equal(t, text, cutToLines(text, len(text)))
	assert.Equal(t, "paragraph\nparagraph\n… the rest folded", cutToLines(text, 45))
}

func BenchmarkSnapshot(b *testing.B) {
	// Each is ten elements.
	units := map[string]string{
		"table": `<tr><td>Order {N}<td><a href=/o/{N}>Details</a><td><input type=checkbox><td><button>Edit</button><button><i class=bin></i></button>`,
		"page":  `<h2>Part {N}</h2><p>About <b>{N}</b></p><label>Count {N} <input></label><div><span>{N}</span></div><button>Add {N}</button><a href=/{N}>More</a><button></button>`,
	}
	for _, shape := range []string{"table", "page"} {
		for _, elements := range []int{5000, 50000} {
			b.Run(fmt.Sprintf("%s/%d", shape, elements), func(b *testing.B) {
				html := numbered(elements/10, units[shape])
				if shape == "table" {
					html = "<table>" + html
				}
				s := open(b, html)
				for b.Loop() {
					snapshotOf(b, s, "edit order 321")
				}
			})
		}
	}
}
