package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
	"github.com/prettyplay/prettyplay/renderer"
)

// gateCase is a candidate that runs green on a page. Want is part of the text
// of the refusal or defect, or empty when the candidate is right. No input may
// reach an element marked data-wrong.
type gateCase struct {
	reason, sentence string
	page             string // the store page when empty
	// was is the page on which old was accepted. With none, old has no fingerprints.
	was       string
	old, code string
	want      string
}

const storePage = `<title>Till</title><main><h1>Your cart</h1>
<p id=status>Paid</p><p id=total>Total: $1,200.50</p><p>Order <b id=order>A-1042</b></p><p id=stock>42 in stock</p>
<p>Привет, мир</p><p>注文が完了しました</p><p hidden>Thank you</p>
<ul><li>Blue Mug $9<li>Kettle $30<li>Teapot $45</ul>
<label>Email <input value="ada@example.com"></label><label>Password <input type=password></label>
<button disabled>Pay</button><button onclick="this.textContent='Done'">Save</button></main>`

func fn(body string) string {
	return "async function step({ page, expect, ui, params, secrets }) {\n" + body + "\n}\n"
}

func runCases(t *testing.T, assertion bool, cases []gateCase) {
	for _, c := range cases {
		t.Run(c.reason, func(t *testing.T) {
			t.Parallel()
			err := c.judge(t, assertion)
			if c.want == "" {
				require.NoError(t, err)
				return
			}
			require.ErrorContains(t, err, c.want)
			require.True(t, isVerdict(err), "%T", err)
		})
	}
}

func isVerdict(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	_, defect := errors.AsType[*Defect](err)
	return refused || defect || op.CauseOf(err) == op.Refused
}

// tripwire keeps the page in place, and notes input that reaches a wrong element.
const tripwire = `<script>
for (const type of ['click', 'contextmenu', 'input', 'keydown']) addEventListener(type, e => {
	if (e.target.closest('[data-wrong]')) document.title = 'reached';
	if (type === 'click' && e.target.closest('a')) e.preventDefault();
}, true);
addEventListener('submit', e => e.preventDefault());
</script>`

// bench is a browser and the gate of one sentence.
type bench struct {
	t       *testing.T
	session *browser.Session
	step    renderer.Prepared
	env     script.Env
}

func newBench(t *testing.T, text string, assertion bool) *bench {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, _ := pages.Load(t)
		if r.URL.Path == "/fails" {
			w.WriteHeader(http.StatusInternalServerError)
		}
		fmt.Fprint(w, "<!doctype html><meta charset=utf-8><head>", tripwire, "</head>", page)
	}))
	t.Cleanup(app.Close)
	settings, hide := config.Defaults(), new(secret.Set)
	settings.AppURL, settings.Browser.Name = app.URL, cmp.Or(os.Getenv("PRETTYPLAY_BROWSER_NAME"), settings.Browser.Name)
	hide.Add("«secret»", "hunter2")
	session, err := browser.Open(t.Context(), browser.Options{Settings: settings, Secrets: hide})
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	step, err := renderer.Render(text, renderer.Input{
		Assertion: assertion, Vars: map[string]string{"item": "Blue Mug", "state": "disabled"},
		Params: map[string]string{"order": "A-1042", "email": "eve@example.com", "gone": "B-7"}, HasSecret: func(string) bool { return true },
	})
	require.NoError(t, err)
	env := script.Env{Settings: settings, Assertion: assertion, Params: step.Params, Secrets: map[string]string{"pw": "hunter2"}, Hide: hide}
	return &bench{t, session, step, env}
}

// pages holds the page that each test's app serves.
var pages sync.Map

func (b *bench) open(page string) {
	pages.Store(b.t, cmp.Or(page, storePage))
	_, err := op.Do(b.t.Context(), b.session.Driver(), op.Op{Method: "goto", Class: op.Navigation, Args: []any{b.env.Settings.AppURL + "/cart?q=blue+mug"}, Timeout: time.Minute})
	require.NoError(b.t, err)
}

func (b *bench) gate() *Gate { return New(b.session, b.step, b.env) }

func (b *bench) run(code string, env script.Env, d op.Driver) script.Result {
	program, err := script.Compile(fn(code))
	if err != nil {
		return script.Result{Err: err}
	}
	env.Driver = d
	return program.Run(b.t.Context(), env)
}

// fail runs code that no longer works.
func (b *bench) fail(code string) script.Result {
	brief := b.env
	brief.Settings.ActionTimeout, brief.Settings.ExpectTimeout = 300*time.Millisecond, 50*time.Millisecond
	failed := b.run(code, brief, op.DriverFunc(func(ctx context.Context, o op.Op) func() (any, error) {
		if len(o.Locator) > 0 {
			if n, _ := op.Do(ctx, b.session.Driver(), op.Op{Method: "count", Class: op.Read, Locator: o.Locator}); n == 0.0 {
				o.Timeout = 0 // these pages load nothing later
			}
		}
		return b.session.Driver().Start(ctx, o)
	}))
	require.Error(b.t, failed.Err, "the old code must fail")
	return failed
}

// try takes a candidate through g.
func (b *bench) try(g *Gate, code string, halfRun ...script.Call) error {
	if err := g.Admit(fn(code)); err != nil {
		return err
	}
	green := b.run(code, b.env, g.Guard(b.t.Context(), b.session.Driver()))
	if op.CauseOf(green.Err) == op.Refused {
		return green.Err
	}
	require.NoError(b.t, green.Err, "the candidate must run green")
	return g.Judge(b.t.Context(), fn(code), green, halfRun...)
}

func (c gateCase) judge(t *testing.T, assertion bool) error {
	b := newBench(t, c.sentence, assertion)
	old := Old{Code: fn(c.old), Step: b.step}
	if c.was != "" {
		b.open(c.was)
		first := b.gate()
		require.NoError(t, b.try(first, c.old), "the old code must have been accepted")
		old.Targets = first.Targets()
	}
	b.open(c.page)
	g := b.gate()
	if c.old != "" {
		old.Run = b.fail(c.old)
		if err := g.Heal(t.Context(), old); err != nil {
			return err
		}
	}
	err := b.try(g, c.code, Sent(old.Run.Trace)...)
	title, _ := op.Do(t.Context(), b.session.Driver(), op.Op{Method: "title", Class: op.Read})
	assert.NotEqual(t, "reached", title, "input reached the wrong element")
	return err
}

const anchor = `await expect(page.getByRole('heading')).toBeVisible();`

func TestRightChecksPass(t *testing.T) {
	const prices = `const prices = (await page.getByRole('listitem').allInnerTexts()).map(t => Number(t.split('$')[1])); expect(prices.length).toBeGreaterThan(0);`
	runCases(t, true, []gateCase{
		{reason: "text in a locator", sentence: `the page shows "Paid"`, code: `await expect(page.getByText('Paid')).toBeVisible();`},
		{reason: "escaped quotes", sentence: `the page shows "said \"hi\" twice"`, page: `<p>She said "hi" twice`, code: `await expect(page.getByText("said \"hi\" twice")).toBeVisible();`},
		{reason: "a pattern with escapes", sentence: `the total is "$1,200.50"`, code: `await expect(page.locator('#total')).toHaveText(/^total:\s+\$1,200\.50$/i);`},
		{reason: "a pattern from a string", sentence: `the total is "$1,200.50"`, code: `await expect(page.locator('#total')).toHaveText(new RegExp('\\$1,200\\.50'));`},
		{reason: "an amount as a number", sentence: `the total is "$1,200.50"`, code: `expect(Number((await page.locator('#total').innerText()).replace(/[^\d.]/g, ''))).toBe(1200.5);`},
		{reason: "a template literal", sentence: `the page shows "Order {{ params.order }}"`, code: "await expect(page.getByText(`Order ${params.order}`)).toBeVisible();"},
		{reason: "a substituted value", sentence: `{{ vars.item }} is listed`, code: `const name = 'blue mug'; await expect(page.getByRole('listitem').filter({ hasText: name })).toBeVisible();`},
		{reason: "a value that is a state", sentence: `the Pay button is {{ vars.state }}`, code: `await expect(page.getByRole('button', { name: 'Pay' })).toBeDisabled();`},
		{reason: "a count", sentence: `there are 3 items`, code: `await expect(page.getByRole('listitem')).toHaveCount(3);`},
		{reason: "below", sentence: `every price is below 100`, code: prices + `for (const p of prices) expect(p).toBeLessThan(100);`},
		{reason: "above", sentence: `more than 2 items are listed`, code: `await expect.poll(() => page.getByRole('listitem').count()).toBeGreaterThan(2);`},
		{reason: "between", sentence: `the stock is between 10 and 50`, code: `const n = parseInt(await page.locator('#stock').innerText()); expect(n >= 10 && n <= 50).toBe(true);`},
		{reason: "an ordinal that the code does not share", sentence: `item 2 is "Kettle"`, code: `await expect(page.getByRole('listitem').nth(1)).toContainText('Kettle');`},
		{reason: "alternatives", sentence: `the status is "Shipped", "Paid" or "Pending"`, code: `await expect(page.locator('#status')).toHaveText(/^(Shipped|Paid|Pending)$/);`},
		{reason: "alternatives in a list", sentence: `the status is "Paid" or "Pending"`, code: `expect(['Paid', 'Pending']).toContain(await page.locator('#status').innerText());`},
		{reason: "one of", sentence: `the status is one of "Pending", "Paid"`, code: `await expect(page.locator('#status')).toHaveText(/Paid|Pending/);`},
		{reason: "part of a word, when asked for", sentence: `the list contains "pot"`, code: `await expect(page.getByRole('list')).toContainText('pot');`},
		{reason: "neighbours that run together", sentence: `the page shows "Paid"`, page: `<p><b>Status</b><i>Paid</i></p>`, code: `await expect(page.locator('p')).toContainText('Paid');`},
		{reason: "a word that runs into a button", sentence: `the page shows "Milk"`, page: `<li>Milk<button>Delete</button>`, code: `await expect(page.getByText('Milk')).toBeVisible();`},
		{reason: "a value that is part of its option's text", sentence: `Fruit has the value "p"`, page: `<select><option value=p>Pear</select>`, code: `await expect(page.getByRole('combobox')).toHaveValue('p');`},
		{reason: "absence with an anchor", sentence: `the page does not show "Error"`, code: anchor + `await expect(page.getByText('Error')).toBeHidden();`},
		{reason: "absence of a param", sentence: `order {{ params.gone }} is gone`, code: anchor + `await expect(page.getByText(params.gone)).toHaveCount(0);`},
		{reason: "computed absence", sentence: `no item is a "Spoon"`, code: anchor + `expect((await page.getByRole('listitem').allInnerTexts()).some(t => t.includes('Spoon'))).toBe(false);`},
		{reason: "absence by equality", sentence: `no item is a "Spoon"`, code: anchor + `expect((await page.getByRole('listitem').allInnerTexts()).filter(t => t === 'Spoon')).toHaveLength(0);`},
		{reason: "an order", sentence: `the prices ascend`, code: prices + `expect(prices).toEqual([...prices].sort((a, b) => a - b));`},
		{reason: "a retried block", sentence: `the status is "Paid"`, code: `await expect(async () => { expect(await page.locator('#status').innerText()).toBe('Paid'); }).toPass();`},
		{reason: "brackets escaped", sentence: `the status is "[sent]"`, page: `<p>[sent]`, code: `await expect(page.locator('p')).toHaveText(/^\[sent\]$/);`},
		{reason: "a sign in brackets", sentence: `the fee is "$15"`, page: `<p>$15`, code: `await expect(page.locator('p')).toHaveText(/^[$]15$/);`},
		{reason: "an encoded URL", sentence: `the URL mentions "blue mug"`, code: `await expect(page).toHaveURL(/q=blue\+mug/);`},
		{reason: "a path", sentence: `the URL contains "/cart"`, code: `await expect(page).toHaveURL(/\/cart/);`},
		{reason: "a field", sentence: `Email shows "ada@example.com"`, code: `await expect(page.getByLabel('Email')).toHaveValue('ada@example.com');`},
		{reason: "a selector that the sentence names", sentence: `"#status" is visible`, code: `await expect(page.locator('#status')).toBeVisible();`},
		{reason: "a pattern with an optional comma", sentence: `the total is "$1,200.50"`, code: `await expect(page.locator('#total')).toHaveText(/\$\s*1,?200\.50/);`},
		{reason: "an amount with its cents", sentence: `the fee is $5`, page: `<p>$5.00`, code: `await expect(page.locator('p')).toHaveText(/^\$5(\.00)?$/);`},
		{reason: "a count of none", sentence: `0 items are "Spoon"`, code: anchor + `await expect(page.getByText('Spoon')).toHaveCount(0);`},
		{reason: "a number that is a time-out", sentence: `"Paid" appears within 10 seconds`, code: `await expect(page.getByText('Paid')).toBeVisible({ timeout: 10 * 1000 });`},
		{reason: "a branch not taken", sentence: `if there are items it says "Paid", otherwise "Empty"`, code: `await expect(page.getByText(await page.locator('li').count() ? 'Paid' : 'Empty')).toBeVisible();`},
		{reason: "a hidden field", sentence: `the token is "abc"`, page: `<input type=hidden value=abc>`, code: `await expect(page.locator('input')).toHaveValue('abc');`},
		{reason: "Russian", sentence: `на странице есть «Привет, мир»`, code: `await expect(page.getByText('Привет, мир')).toBeVisible();`},
		{reason: "Japanese", sentence: `「完了」と表示される`, code: `await expect(page.getByText('注文が完了しました')).toBeVisible();`},
		{reason: "apostrophes are not quotes", sentence: `the cart's heading isn't the shop's name`, code: `await expect(page.getByRole('heading')).toHaveText('Your cart');`},
	})
}

func TestChecksThatCannotFailAreRefused(t *testing.T) {
	const paid, altered, blank = `the status is "Paid"`, "still passes with", "blank page"
	runCases(t, true, []gateCase{
		{reason: "nothing", sentence: `all is well`, code: ``, want: "never uses the page"},
		{reason: "a tautology", sentence: `all is well`, code: `await page.title(); expect(true).toBe(true);`, want: blank},
		{reason: "the body", sentence: `all is well`, code: `await expect(page.locator('body')).toBeAttached();`, want: blank},
		{reason: "absence with no anchor", sentence: `the page does not show "Error"`, code: `await expect(page.getByText('Error')).toBeHidden();`, want: blank},
		{reason: "a loop over nothing", sentence: `every item has a price`, code: `for (const t of await page.getByRole('listitem').allInnerTexts()) expect(t).toContain('$');`, want: blank},
		{reason: "a value left out", sentence: paid, code: anchor, want: `does not use "Paid"`},
		{reason: "a value in a comment", sentence: paid, code: anchor + ` // Paid`, want: `does not use "Paid"`},
		{reason: "a value in dead code", sentence: paid, code: anchor + `const unused = 'Paid';`, want: altered},
		{reason: "a value in a message", sentence: paid, code: `await expect(page.getByRole('heading'), 'Paid').toBeVisible();`, want: altered},
		{reason: "a value as an id", sentence: `the page shows "Status"`, code: `await expect(page.locator('#status')).toBeVisible();`, want: "does not use"},
		{reason: "a pattern that takes anything", sentence: paid, code: `await expect(page.locator('#status')).toHaveText(/Paid|./);`, want: altered},
		{reason: "a pattern for any one of its letters", sentence: `the status is "Sent, or so"`, page: `<p>Lost`, code: `await expect(page.locator('p')).toHaveText(/[Sent, or so]/);`, want: "does not use"},
		{reason: "brackets left unescaped", sentence: `the status is "[sent]"`, page: `<p>[lost]`, code: `await expect(page.locator('p')).toHaveText(new RegExp('[sent]'));`, want: "does not use"},
		{reason: "an or that takes anything", sentence: `the page shows "Sent"`, code: `await expect(page.getByText('Sent').or(page.getByRole('heading'))).toBeVisible();`, want: altered},
		{reason: "an alternative that the sentence lacks", sentence: `the page shows "Paid" and "Sent"`, code: `await expect(page.getByText(/Paid|Sent/)).toBeVisible();`, want: altered},
		{reason: "a value compared with itself", sentence: `the status is "Sent"`, code: anchor + `expect('Sent').toBe('Sent');`, want: altered},
		{reason: "a value compared with its halves", sentence: `the status is "Sent"`, code: anchor + `expect('Sent').toBe('Se' + 'nt');`, want: altered},
		{reason: "a number compared with a sum", sentence: `there are 7 items`, code: anchor + `expect(7).toBe(3 + 4);`, want: altered},
		{reason: "a number that does not count", sentence: `there are 7 items`, code: `const n = await page.getByRole('listitem').count(); expect(n === 7 || n > 0).toBe(true);`, want: altered},
		{reason: "the opposite", sentence: `the page shows "Sent"`, code: anchor + `await expect(page.getByText('Sent')).toBeHidden();`, want: "to be there"},
		{reason: "a check only if it holds", sentence: `the page shows "Sent"`, code: anchor + `const s = page.getByText('Sent'); if (await s.count()) await expect(s).toBeVisible();`, want: altered},
		{reason: "the opposite of an amount", sentence: `the total is $42`, code: `await expect(page.locator('#total')).not.toHaveText('$42');`, want: "to be there"},
		{reason: "the opposite, in a place", sentence: `the page shows "Sent" in the banner`, code: `await expect(page.locator('main')).not.toContainText('Sent');`, want: "to be there"},
		{reason: "the opposite of alternatives", sentence: `the status is "Sent" or "Lost"`, code: `await expect(page.locator('#status')).not.toHaveText(/Sent|Lost/);`, want: "to be there"},
		{reason: "the opposite of absence", sentence: `the page does not show "Paid"`, code: `await expect(page.getByText('Paid')).toBeVisible();`, want: "to be absent"},
		{reason: "the opposite of a limit", sentence: `the stock is below 10`, code: `expect(parseInt(await page.locator('#stock').innerText())).toBeGreaterThan(10);`, want: "other way round"},
		{reason: "hidden text, read", sentence: `the status is "Paid"`, page: `<b>Failed</b><b hidden>Paid</b>`, code: `expect(await page.locator('body').textContent()).toContain('Paid');`, want: "hidden"},
		{reason: "part of a number", sentence: `the stock is 4`, code: `await expect(page.locator('#stock')).toContainText('4');`, want: "longer word or number"},
		{reason: "hidden text", sentence: `the page shows "Thank you"`, code: `await expect(page.locator('main')).toContainText('Thank you');`, want: "hidden"},
		{reason: "a param's value", sentence: `the page shows {{ params.order }}`, code: `await expect(page.getByText('A-1042')).toBeVisible();`, want: "params.order"},
		{reason: "a param only touched", sentence: `the page shows {{ params.order }}`, code: anchor + `expect(params.order).toBeTruthy();`, want: "params.order"},
	})
}

func TestActions(t *testing.T) {
	const (
		read      = `read the order into {% var order %}`
		asks      = `<button onclick="prompt('Who?')">Ask</button>`
		ask       = `await page.getByText('Ask').click();`
		kinds     = `<table><tr><th>Kind<tr><td>Tea<tr><td>Cup</table>`
		countKind = `expect(await page.locator('th').innerText()).toBe('Kind'); let n = 0;
			for (const i of [0, 1]) if (await page.getByRole('cell').nth(i).innerText() === kind) n++; return { n: String(n) };`
	)
	runCases(t, false, []gateCase{
		{reason: "a capture", sentence: read, code: `return { order: await page.locator('#order').innerText() };`},
		{reason: "a parsed capture", sentence: read, code: `return { order: (await page.locator('main').innerText()).match(/Order (\w-\d+)/)[1] };`},
		{reason: "a count", sentence: `count the items into {% var n %}`, code: `return { n: String(await page.getByRole('listitem').count()) };`},
		{reason: "a count of some rows", sentence: `count the teas into {% var n %}`, page: kinds, code: `const kind = 'Tea';` + countKind},
		{reason: "a count of no rows", sentence: `count the coffees into {% var n %}`, page: kinds, code: `const kind = 'Coffee';` + countKind},
		{reason: "a cleaned-up number", sentence: `read the total into {% var n %}`, code: `return { n: String(parseFloat((await page.locator('#total').innerText()).replace(/[^\d.]/g, ''))) };`},
		{reason: "a capture from the URL", sentence: `read the query into {% var q %}`, code: `return { q: page.url().split('q=')[1] };`},
		{reason: "a capture of a bare path", sentence: `read the URL into {% var u %}`, code: `return { u: new URL(page.url().replace('cart', '')).pathname };`},
		{reason: "a capture from a response", sentence: `reload, and read the status into {% var n %}`, code: `return { n: String((await page.reload()).status()) };`},
		{reason: "a capture among known words", sentence: `read the status into {% var s %}`, code: `return { s: await page.getByText(/^(Paid|Sent)$/).innerText() };`},
		{reason: "a capture from a dialog", sentence: `read the question into {% var q %}`, page: asks, code: `let q; page.once('dialog', d => { q = d.message(); d.dismiss(); });` + ask + `return { q };`},
		{reason: "a param for a dialog", sentence: `answer {{ params.email }}`, page: asks, code: `page.once('dialog', d => d.accept(params.email));` + ask},
		{reason: "a literal capture", sentence: read, code: `await page.locator('#order').innerText(); return { order: 'A-1042' };`, want: "spells out"},
		{reason: "a literal in pieces", sentence: read, code: `await page.locator('#order').innerText(); return { order: 'A-' + 1042 };`, want: "does not come from the page"},
		{reason: "a literal count", sentence: `count the items into {% var n %}`, code: `await page.getByRole('listitem').count(); return { n: '3' };`, want: "does not come from the page"},
		{reason: "a capture found by its value", sentence: read, code: `return { order: await page.getByText('A-1042').innerText() };`, want: "spells out"},
		{reason: "a random capture", sentence: read, code: `await page.title(); return { order: String(Math.random()) };`, want: "does not come from the page"},
		{reason: "a param", sentence: `type {{ params.email }} into Email`, code: `const { email } = params; await page.getByLabel('Email').fill(email);`},
		{reason: "a param's value", sentence: `type {{ params.email }} into Email`, code: `await page.getByLabel('Email').fill(params.email && 'eve@example.com');`, want: "today's value"},
		{reason: "a param only touched", sentence: `type {{ params.email }} into Email`, code: `params.email; await page.getByLabel('Email').fill('x');`, want: "does the same whatever"},
		{reason: "a secret", sentence: `type {{ secrets.pw }} into Password`, code: `await page.getByLabel('Password').fill(secrets.pw);`},
		{reason: "a secret guessed", sentence: `type {{ secrets.pw }} into Password`, code: `await page.getByLabel('Password').fill('hunter2');`, want: "value of a secret"},
		{reason: "a secret left out", sentence: `type {{ secrets.pw }} into Password`, code: `await page.getByLabel('Password').fill('x');`, want: "does not type secrets.pw"},
	})
}
