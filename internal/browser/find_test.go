package browser

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

// inPage evaluates a JavaScript function in the scope of the in-page code.
func inPage[T any](t testing.TB, s *Session, function string, args ...any) (out T) {
	t.Helper()
	f, err := s.mainFrame(t.Context())
	require.NoError(t, err)
	require.NoError(t, f.doc.Load("({underTest: "+function+"})").Wait(t.Context()))
	require.NoError(t, f.result(t.Context(), f.start("underTest", args...), time.Now().Add(long), &out))
	return out
}

func findText(kind op.PartKind, text string) op.Part {
	return op.Part{Kind: kind, Text: &op.Pattern{Text: text}}
}

func findRole(role, name string) op.Part {
	part := op.Part{Kind: op.ByRole, Value: role}
	if name != "" {
		part.Text = &op.Pattern{Text: name}
	}
	return part
}

func findSelector(selectors ...string) (l op.Locator) {
	for _, selector := range selectors {
		l = append(l, op.Part{Kind: op.BySelector, Value: selector})
	}
	return l
}

func TestFindOrderAndScope(t *testing.T) {
	s := open(t, `<div id=outer class=box><x-a id=host><p id=light>Light</p></x-a><p id=after>It's <i id=word>here</i></p></div><p id=last hidden>Last</p>
		<form id=form><input id=field name=children title="a >> b"><input type=hidden name=id><input type=hidden name=parentNode><input type=hidden name=querySelectorAll></form>
		<script>host.attachShadow({mode: 'open'}).innerHTML = '<div id=inner><p id=deep>Deep</p><slot></slot></div>'</script>`)
	for _, c := range []struct {
		reason  string
		locator op.Locator
		want    string
	}{
		{"shadow trees come after the whole of the tree around them", findSelector("p"), "light after last deep"},
		{"a list of selectors is in document order", findSelector("i, p"), "light deep after word last"},
		{"so is or", op.Locator{findSelector("i")[0], {Kind: op.Or, Other: findSelector("#deep")}}, "deep word"},
		{"combinators cross a shadow root", findSelector(".box x-a > div > p"), "deep"},
		{":has looks into one", findSelector(`div:has(p:has-text("deep"))`), "outer inner"},
		{"extensions nest", findSelector("p:not(:visible)"), "last"},
		{"every compound lies inside the scope", findSelector("#outer", "div p"), "deep"},
		{"a leading combinator starts at the scope", findSelector("#outer", "> p"), "after"},
		{"and may leave it", findSelector("#outer", "+ p"), "last"},
		{"XPath from an element is relative", findSelector("#after", "//i"), "word"},
		{"XPath does not pierce", findSelector("//p"), "light after last"},
		{"an apostrophe in text opens no string", findSelector("text=it's >> i"), "word"},
		{"quoted text is a whole run", findSelector(`text="It's"`), "after"},
		{">> in quotes does not split", findSelector(`[title="a >> b"]`), "field"},
		{"nth counts from the end", op.Locator{findSelector("p")[0], {Kind: op.Nth, Index: -2}}, "last"},
		{"text may be on the scope itself", op.Locator{findSelector("i")[0], findText(op.ByText, "HERE")}, "word"},
		{"a form's fields do not confuse a search", op.Locator{findSelector("body form")[0], findRole("textbox", "")}, "field"},
	} {
		got := inPage[string](t, s, `(parts) => queryAll(parts).map((el) => attrOf(el, 'id')).join(' ')`, c.locator)
		assert.Equal(t, c.want, got, c.reason)
	}
}

func TestFindRefusesWhatIsWrongOnAnyPage(t *testing.T) {
	s := open(t, "")
	refusal := func(l op.Locator) string {
		// Nothing matches the first link, and the error must still come.
		return inPage[string](t, s, `(parts) => { try { queryAll(parts) } catch (e) { return String(e) } }`, append(findSelector("table"), l...))
	}
	for selector, want := range map[string]string{
		`li:contains("a")`:  `:contains is not supported; use :has-text("…")`,
		`li:first`:          `:first is not supported; use first()`,
		`a:right-of(b)`:     `:right-of is not supported; use filter(`,
		`role=button`:       `role= is not supported; use getByRole(`,
		`_react=App`:        `_react= is not supported; use CSS`,
		`.//a`:              `for XPath write xpath=.//a`,
		`a:has-text(Save)`:  `takes a string in quotes`,
		`a:has-text("Save)`: `never closed`,
		`a >`:               `nothing follows >`,
		`a:not(#1)`:         `#1 is not CSS`,
		`a::before`:         `::before is no element`,
		`//a[`:              `is not XPath 1.0`,
		`a >> `:             `a selector is empty`,
	} {
		got := refusal(findSelector(selector))
		assert.True(t, strings.HasPrefix(got, "SyntaxError: locator("+op.Quote(selector)+"): "), got)
		assert.Contains(t, got, want)
	}
	assert.Contains(t, refusal(op.Locator{{Kind: op.ByRole, Value: "link", Options: map[string]any{"checked": true}}}), "cannot take checked")
}

// On a large page the style sheets are consulted to skip pseudo-elements. No name may change for that.
func TestFindNamesAlikeOnLargePages(t *testing.T) {
	sheets := []string{
		`.new::before { content: "New " }`,
		`@media screen { main > :not(.old):before { content: "New " } }`,
		`main { & .new::before { content: "New " } }`,
		`@scope (main) { :scope > .new::before { content: "New " } }`,
		`.new { --word: "New " } main > ::before { content: var(--word) }`,
	}
	pages := map[string]string{}
	for i, sheet := range sheets {
		pages[fmt.Sprint("/", i)] = `<style>` + sheet + `</style><main>` + strings.Repeat(`<button class=old>mail</button>`, 300) + `<button class=new>mail</button>`
	}
	url := site(t, pages)
	s := openWith(t, testSettings())
	for i, sheet := range sheets {
		must(t, s, visit(fmt.Sprint(url, "/", i)))
		assert.Equal(t, 1.0, must(t, s, look(op.Locator{findRole("button", "New mail")}, "count")), sheet)
	}
}

func TestTheShortlistKeepsEveryNamesOwner(t *testing.T) {
	s := open(t, strings.Repeat(`<button>filler</button>`, 60)+`<style>.new::before { content: "New " }</style>
		<button>Sa<i hidden>x</i>ve&nbsp;<b style="display: block">all</b></button><button>ΟΔΟΣ<b>Α</b> 👋</button>
		<button><img alt=Trash></button><button title=Tip></button><button><span aria-label=Inner></span></button>
		<button><i class=new></i>mail</button><button aria-labelledby=t></button><span id=t>Target</span>
		<label for=l>Labelled</label><button id=l></button><button aria-owns=o></button><span id=o>Owned</span>
		<input type=submit><div role=button><input value=Typed><span role=slider aria-valuenow=7></span></div>
		<button><svg><title>Drawn</title></svg></button><a href=#><select><option label=Picked></select></a>`)
	got := inPage[struct {
		Named, Kept int
		Lost        []string
	}](t, s, `() => inOnePass(() => {
		const all = selectDeep(document, '*'), named = all.filter((el) => nameOf(el));
		const lost = named.filter((el) => !shortlistByName(all, { text: nameOf(el) }).includes(el)).map((el) => el.outerHTML);
		return { named: named.length, lost, kept: shortlistByName(all, { text: 'absent' }).length };
	})`)
	assert.Greater(t, got.Named, 72)
	assert.Empty(t, got.Lost)
	assert.Less(t, got.Kept, 40)
}

func TestSuggestedLocatorsFindTheirElementAlone(t *testing.T) {
	html, err := os.ReadFile("testdata/corners.html")
	require.NoError(t, err)
	s := open(t, string(html))
	got := inPage[struct {
		Tried int
		Wrong []string
	}](t, s, `() => inOnePass(() => {
		const all = selectDeep(document, '*');
		const wrong = [true, false].flatMap((byText) => all.flatMap((el) => {
			const parts = chooseLocator(el, byText), found = queryAll(parts);
			return found.length === 1 && found[0] === el ? [] : JSON.stringify(parts);
		}));
		return { tried: all.length, wrong };
	})`)
	assert.Greater(t, got.Tried, 300)
	assert.Empty(t, got.Wrong)
}

func TestSuggestedLocatorsAreStable(t *testing.T) {
	s := open(t, `<button data-it data-testid=pay>Pay</button>
		<button data-it>Save</button><button>Save as</button>
		<input data-it id=":r1:" name=zip><input data-it id=mui-48213 class="css-1x2y3z is-active phone">
		<ul><li>Order 1 <button data-it>Open</button><li>Order 12 <button>Open</button></ul>
		<button data-it><i class="fa fa-trash"></i></button><button><i class="fa fa-pen"></i></button>
		<div><h3>Mug</h3><a href=# data-it>Buy</a></div><div><h3>Pot</h3><a href=#>Buy</a></div>
		<section aria-label=Twins><hr><hr data-it></section><hr>`)
	assert.Equal(t, []string{
		`getByTestId('pay')`,
		`getByRole('button', { name: 'Save', exact: true })`,
		`locator('input[name="zip"]')`,
		`locator('.phone')`,
		`ui.item('Order 1').getByRole('button', { name: 'Open' })`,
		`locator('button:has(.fa-trash)')`,
		`ui.item('Mug').getByRole('link', { name: 'Buy' })`,
		`getByRole('region', { name: 'Twins' }).getByRole('separator').nth(1)`,
	}, []string(inPage[hints](t, s, "() => [...document.querySelectorAll('[data-it]')].map((el) => hint`${chooseLocator(el)}`)")))
}

func TestNearMisses(t *testing.T) {
	s := open(t, `<button>Place order</button><button>Cancel</button><a href=/x>Sign in</a><div id=menu hidden><button>Export</button></div>
		<input type=checkbox aria-label=Gift><label>Email <input value=ada@x placeholder="Your address"></label>
		<h2>Billing</h2><p style="opacity:0">Saved</p><p>Order 12 is paid</p>
		<table><tr><th>Name<th>Actions<tr><td>Ada<td><button>Edit</button></table><iframe id=pay srcdoc="<button>Confirm</button>"></iframe>`)
	checked := findRole("checkbox", "Gift")
	checked.Options = map[string]any{"checked": true}
	word := func(name, text string) op.Part {
		return op.Part{Kind: op.Word, Value: name, Text: &op.Pattern{Text: text, Reads: op.WholeText}}
	}
	for _, c := range []struct {
		locator op.Locator
		want    string
	}{
		{op.Locator{word(op.Item, "Saved")}, `<p>Saved</p> is not shown: it is transparent`},
		{op.Locator{word(op.Row, "Ada"), word(op.Column, "Action")}, `nearest columns: 'Actions', 'Name'`},
		{op.Locator{word(op.Field, "E-mails")}, `nearest fields: 'Email', `},
		{op.Locator{word(op.Section, "Bills")}, `nearest titles: 'Billing'`},
		{op.Locator{word(op.Row, "Cancel")}, `that text is on <button>Cancel</button>, but no row goes with it`},
		{op.Locator{word(op.Field, "address")}, `ui.field(ui.words('address')) does match`},
		{op.Locator{word(op.Value, "Save order 12")}, `nearest texts: 'Order 12 is paid', 'Place order', `},
		{op.Locator{findRole("button", "Place the order")}, `nearest names for the role button: 'Place order', `},
		{op.Locator{findRole("button", "Sign in")}, `that name has the role link: getByRole('link', { name: 'Sign in' })`},
		{op.Locator{findRole("button", "Export")}, `a hidden element matches: <button>Export</button>, inside the hidden <div id="menu" hidden>`},
		{op.Locator{findRole("button", "Confirm")}, `it matches inside a frame; start with locator('#pay').contentFrame()`},
		{op.Locator{findRole("buton", "")}, `'buton' is not an ARIA role; the nearest is 'button'`},
		{op.Locator{checked}, `but for its state, which is checked: false`},
		{op.Locator{findRole("row", "Ada"), findRole("button", "Cancel")}, `getByRole('row', { name: 'Ada' }) finds 1 element, but then getByRole('button', { name: 'Cancel' }) finds none`},
		{op.Locator{findRole("row", "Ada"), findRole("button", "Place")}, `does match elsewhere, as getByRole('button', { name: 'Place order' })`},
		{op.Locator{findRole("row", "Bob"), findRole("button", "")}, `its first link, getByRole('row', { name: 'Bob' }), finds nothing`},
		{op.Locator{findText(op.ByLabel, "Your address")}, `getByPlaceholder('Your address') does match`},
		{op.Locator{findText(op.ByLabel, "E-mail")}, `nearest labels: 'Email'`},
		{op.Locator{findText(op.ByText, "ada@x")}, `that is the value of getByRole('textbox', { name: 'Email' })`},
	} {
		assert.Contains(t, strings.Join(inPage[hints](t, s, `nearMisses`, c.locator), "\n"), c.want)
	}
	assert.Empty(t, inPage[hints](t, s, `nearMisses`, op.Locator{findRole("button", "Cancel")}))
	assert.Equal(t, 1.0, must(t, s, look(css("#pay", "body:has-text('Confirm')"), "count")), "a frame that was searched from outside still works")
}

func TestPreviewsLeakNothing(t *testing.T) {
	s := open(t, `<input type=password value=hunter2 id=p><p title="`+strings.Repeat("a", 35)+`topsecret">`+strings.Repeat("b", 45)+`TOPSECRET</p>`)
	s.secrets.Add("«key»", "topsecret")
	assert.Equal(t, []string{
		`<input id="p" type="password">`,
		`<p title="` + strings.Repeat("a", 35) + `«sec…">` + strings.Repeat("b", 45) + `«sec…</p>`,
	}, inPage[[]string](t, s, `() => [...document.body.children].map(describeElement)`))
	assert.Equal(t, "a…", inPage[string](t, s, `clip`, "a😀bc", 3), "a character is not cut in half")
}

func BenchmarkFindByRoleAndName(b *testing.B) {
	for _, elements := range []int{5000, 50000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			s := open(b, `<table>`+numbered(elements/5, `<tr><td>Order {N}<td><button><span>Edit {N}.</span></button>`))
			count := look(op.Locator{findRole("button", "Edit 321.")}, "count")
			for b.Loop() {
				require.Equal(b, 1.0, must(b, s, count))
			}
		})
	}
}
