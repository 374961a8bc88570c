package acting_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

const password = "correct-horse-42"

// play runs the body of a step on a page, in which f is the element #f. An effect may take limit to show.
func play(t *testing.T, html, body string, limit time.Duration) script.Result {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	}))
	t.Cleanup(server.Close)
	settings := config.Defaults()
	settings.AppURL, settings.ExpectTimeout = server.URL, limit
	hide := &secret.Set{}
	hide.Add("{{ secrets.password }}", password)
	session, err := browser.Open(t.Context(), browser.Options{Settings: settings, Secrets: hide})
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	_, err = op.Do(t.Context(), session.Driver(), op.Op{Method: "goto", Class: op.Navigation, Args: []any{server.URL}, Timeout: time.Minute})
	require.NoError(t, err)
	program, err := script.Compile("async function step({ page, expect, ui, secrets }) { const f = page.locator('#f');\n" + body + "}")
	require.NoError(t, err)
	return program.Run(t.Context(), script.Env{Driver: session.Driver(), Settings: settings, Use: 1, Secrets: map[string]string{"password": password}, Hide: hide})
}

// How long an effect may take, when it must show and when it must not.
const long, short = 10 * time.Second, 300 * time.Millisecond

// calendar is one whose pick gives the field what the expression makes of `day`.
func calendar(attributes, expression string) string {
	return `<input id=f readonly onclick="c.hidden = false" ` + attributes + `><div id=c hidden><button onclick="turn(-1)">‹</button><b id=h></b><button onclick="turn(1)">›</button><div id=g></div></div>
<script>const at = new Date(2027, 0, 1);
function turn(by) {
  at.setMonth(at.getMonth() + by);
  h.textContent = at.toLocaleString('en', { month: 'long', year: 'numeric' });
  g.innerHTML = [...Array(35).keys()].map(i => new Date(at.getFullYear(), at.getMonth(), i - 1))
    .map(day => '<span onclick="f.value = title; c.hidden = true" title="' + ` + expression + ` + '">' + day.getDate() + '</span>').join(' ');
}
turn(0)</script>`
}

func dropdown(onPick string) string {
	return `<button id=f role=combobox onclick="l.hidden = false">None</button><p id=out></p>
<div id=l hidden onclick="hidden = true; const text = event.target.textContent; ` + onPick + `"><p role=option>Extra large<p role=option>Large</div>`
}

func sortable(onClick string) string {
	return `<table><tr><th id=f onclick="turn++; ` + onClick + `">Age<tbody id=b></table>
<script>let turn = 0; const draw = all => b.innerHTML = all.map(n => '<tr><td>' + n).join(''); draw([30, 4, 100])</script>`
}

const (
	boxes     = `<p oninput="event.target.value && event.target.nextElementSibling?.focus()"><input id=f maxlength=1 value=9><input maxlength=1 value=9><input maxlength=1 value=9></p>`
	chips     = `<div style="border:1px solid"><span>Go <button aria-label=Remove onclick="%s">×</button></span><span>SQL <button aria-label=Remove>×</button></span><input id=f></div>`
	swapped   = `day.getFullYear() + '-' + day.getDate() + '-' + (day.getMonth() + 1)`
	american  = `day.toLocaleDateString('en-US')`
	setToFour = `await ui.setDate(f, '2027-03-04'`
)

// cases give a word, and the failure that it must meet, if any. Then is a check of what really happened.
var cases = map[string]struct{ html, word, then, fails string }{
	"a code is typed over another": {html: boxes, word: `await ui.type(f, '123', { keys: true })`, then: `await expect(f).toRead('123')`},
	"each box has room for the whole code": {
		html: `<p oninput="event.target.value && event.target.nextElementSibling?.focus()"><input id=f maxlength=4 value=9>` + strings.Repeat(`<input maxlength=4 value=9>`, 3),
		word: `await ui.type(f, '1357', { keys: true })`, then: `await expect(f).toRead('1357')`,
	},
	"a code loses a digit": {html: boxes, word: `await ui.type(f, '1234', { keys: true })`, fails: `received: '123'`},
	"a short field leaves its neighbour alone": {
		html: `<input id=f size=2 value=1><input id=g size=2 value=7>`, word: `await ui.type(f, '25', { keys: true })`, then: `await expect(page.locator('#g')).toHaveValue('7')`,
	},
	"a secret is reformatted": {html: `<input id=f oninput="value = value.toUpperCase()">`, word: `await ui.type(f, secrets.password)`},
	"a secret is cut":         {html: `<input id=f maxlength=12>`, word: `await ui.type(f, secrets.password)`, fails: "expected: secrets.password\nreceived: something else"},
	"a chip was there already": {
		html: `<p>red</p><input id=f oninput="value = ''">`, word: `await ui.type(f, 'red,', { chips: true })`, fails: "does not keep the text",
	},
	"a suggestion is no chip": {
		html: `<input id=f oninput="l.innerHTML = '<li>' + value; value = ''"><ul id=l></ul>`, word: `await ui.type(f, 'red', { chips: true })`, fails: "does not keep the text",
	},
	"words far away are no chip": {
		html: `<input id=f oninput="l.append(value); value = ''"><p id=l style="margin-top:200px"></p>`, word: `await ui.type(f, 'red', { chips: true })`, fails: "does not keep the text",
	},

	"an option is picked by its whole text": {html: dropdown(`f.textContent = text`), word: `await ui.choose(f, 'large')`, then: `await expect(f).toHaveText('Large')`},
	"the box shows another option":          {html: dropdown(`f.textContent = 'Extra large'`), word: `await ui.choose(f, 'Large')`, fails: "received: 'Extra large'"},
	"the option is only elsewhere":          {html: dropdown(`out.append(text)`), word: `await ui.choose(f, 'Large')`, fails: "the field does not show it"},
	"the option is listed":                  {html: dropdown(`out.append(text)`), word: `await ui.choose(f, 'Large', { listed: true })`},
	"a click that opens nothing is not made up for": {
		html: `<button id=f role=combobox onkeydown="l.hidden = false">None</button><p id=l role=option hidden>Large`, word: `await ui.choose(f, 'Large')`, fails: "no list of options opens",
	},
	"a suggestion that takes no click leaves only the search": {
		html: `<input id=f role=combobox oninput="l.innerHTML = '<p role=option>' + value"><div id=l></div>`,
		word: `await ui.choose(f, 'Lisbon', { open: 'typing' })`, fails: "the field does not show it",
	},
	"a label comes before a value": {
		html: `<select id=f><option value=2>1<option value=3>2</select>`, word: `await ui.choose(f, '2')`, then: `await expect(f).toHaveValue('3')`,
	},
	"a dropdown in a frame": {
		html: `<iframe srcdoc="<button role=combobox onclick='l.hidden = false'>None</button><p id=l role=option hidden onclick='hidden = true; previousSibling.textContent = textContent'>Large"></iframe>`,
		word: `await ui.choose(page.frameLocator('iframe').getByRole('combobox'), 'Large')`,
	},

	"a date in words":              {html: calendar("", `day.toDateString()`), word: setToFour + `)`, then: `await expect(f).toHaveValue('Thu Mar 04 2027')`},
	"day and month change places":  {html: calendar("", swapped), word: setToFour + `)`, fails: "received: '2027-4-3'"},
	"against the placeholder":      {html: calendar("placeholder=dd/mm/yyyy", american), word: setToFour + `)`, fails: "received: '3/4/2027'"},
	"against the order once found": {html: calendar("", american), word: setToFour + `, { dayFirst: true })`, fails: "received: '3/4/2027'"},
	"in the order once found":      {html: calendar("", american), word: setToFour + `, { dayFirst: false })`},
	"in an order that is not told": {html: calendar("", american), word: setToFour + `)`, fails: "add dayFirst"},

	"a hidden box in a wrapper with no size": {
		html: `<label><span style="display:inline-block"><input id=f type=checkbox style="position:absolute;opacity:0"></span>Remote</label>`,
		word: `await ui.tick(f)`, then: `await expect(f).toBeChecked()`,
	},
	"a section opens once": {
		html: `<details><summary id=f>Refunds</summary>Within 30 days</details>`, word: `await ui.expand(f); await ui.expand(f)`, then: `await expect(page).toShow('30 days')`,
	},
	"a section closes": {
		html: `<details open><summary id=f>Refunds</summary>Within 30 days</details>`, word: `await ui.expand(f, false)`, then: `await expect(page).not.toShow('30 days')`,
	},
	"a section stays shut": {html: `<button id=f aria-expanded=false>Refunds</button>`, word: `await ui.expand(f)`, fails: "it does not open"},
	"a section only says that it opens": {
		html: `<button id=f aria-expanded=false aria-controls=p onclick="ariaExpanded = true">Refunds</button><p id=p style="opacity:0">Within 30 days`, word: `await ui.expand(f)`, fails: "it does not open",
	},
	"a node opens by its arrow": {
		html: `<ul role=tree><li id=n role=treeitem aria-expanded=false><span style="cursor:pointer" onclick="n.ariaExpanded = true">▸</span><span id=f>Europe</span></ul>`, word: `await ui.expand(f)`,
	},
	"a chip is removed": {html: fmt.Sprintf(chips, "parentNode.remove()"), word: `await ui.remove(f, 'Go')`, then: `await expect(page.locator('span')).toHaveText(/SQL/)`},
	"a chip stays":      {html: fmt.Sprintf(chips, ""), word: `await ui.remove(f, 'Go')`, fails: "the chip is still there"},
	"no such chip":      {html: fmt.Sprintf(chips, ""), word: `await ui.remove(f, 'G')`, fails: "no such chip"},
	"a header goes round its orders": {
		html: sortable(`draw([[30, 4, 100], [4, 30, 100], [100, 30, 4]][turn % 3])`), word: `await ui.sort(f, page.locator('td'), 'descending', { as: 'number' })`,
		then: `await expect(page.locator('td').first()).toHaveText('100')`,
	},
	"a header sorts numbers as text": {html: sortable(`draw([100, 4, 30])`), word: `await ui.sort(f, page.locator('td'), { as: 'number' })`, fails: "toBeSorted"},
	"a drag only raises a message": {
		html: `<p id=f onpointerdown="out.append('Cannot move')">Plan</p><p id=t>Done</p><p id=out>`, word: `await ui.drag(f, page.locator('#t'))`, fails: "nothing has moved",
	},
}

func TestWords(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.fails == "" {
				require.NoError(t, play(t, c.html, c.word+";\n"+c.then, long).Err)
				return
			}
			run := play(t, c.html, c.word, short)
			require.ErrorContains(t, run.Err, c.fails)
			assert.NotContains(t, run.Err.Error(), password[:7])
			assert.Len(t, run.Trace, 1, "a word is one operation")
		})
	}
}

func TestWhatAMaskMayDo(t *testing.T) {
	t.Parallel()
	var body, want string
	for _, c := range []struct {
		typed, shown string
		keeps        bool
	}{
		{"4111111111111111", "4111 1111 1111 1111", true},
		{"555-123-4567", "+1 (555) 123 4567", true},
		{"5551234567", "555.123.4567", true},
		{"sw1a1aa", "SW1A 1AA", true},
		{"1200.50", "$1,200.5", true},
		{"1250", "1,250", true},
		{"5", "5.00", true},
		{"1227", "12/27", true},
		{"12", "12/__/____", true},
		{"14.03.2027", "14/03/2027", true},
		{` a]^\-😀 `, `a]^\-😀`, true},
		{"", "__/__", true},
		{"", "old", false},
		{"90210", "9021", false},
		{"125", "1.25", false},
		{"125", "1,25 €", false},
		{"1250", "1.250", false},
		{"5", "15", false},
		{"5", "5.50", false},
		{"-5", "5", false},
		{"5", "-5", false},
		{"12.5", "125", false},
		{"Ada", "old Ada", false},
		{"lis", "Lisbon", false},
		{"ada@example.com", "adaexample.com", false},
		{"Zoë", "Zo", false},
	} {
		body += fmt.Sprintf("await page.locator('#to').fill(%s); said += await ui.type(f, %s).then(() => 'keeps', () => 'loses') + %s;\n",
			op.Quote(c.shown), op.Quote(c.typed), op.Quote(" "+c.typed+" as "+c.shown+"\n"))
		want += map[bool]string{true: "keeps", false: "loses"}[c.keeps] + " " + c.typed + " as " + c.shown + "\n"
	}
	run := play(t, `<input id=f value=x oninput="value = to.value"><input id=to>`, "let said = '';\n"+body+"return said;", time.Millisecond)
	require.NoError(t, run.Err)
	assert.Equal(t, want, run.Value)
}
