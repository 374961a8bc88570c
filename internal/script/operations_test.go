package script

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestEachCallIsOneOperation(t *testing.T) {
	// Where nothing else is wanted, the operation prints as the code that made it.
	for code, want := range map[string]string{
		`page.getByRole('heading', { name: /^a/i, exact: true, level: 2 }).last().click({ button: 'right', position: { x: 1, y: 2 } })`: "",
		`page.getByLabel('a').or(page.getByTitle('b')).and(page.getByTestId('c')).nth(2).selectOption([{ label: 'x' }, 'y'])`:           "",
		`page.getByAltText('a').filter({ hasNot: page.getByPlaceholder('b'), visible: false }).dragTo(page.locator('#c'))`:              "",
		`page.locator('a').locator(page.locator('b')).selectOption(null)`:                                                               "",
		`page.mouse.click(1, 2, { clickCount: 2 })`:                                                                                     "",
		`page.keyboard.type(secrets.password)`:                                                                                          "",
		`expect(page.locator('a')).not.toHaveText(['a', /b/], { ignoreCase: true })`:                                                    "",

		`expect(page.locator('a')).toHaveAttribute('b', { timeout: 9 })`: `expect(page.locator('a')).toHaveAttribute('b')`,
		`page.locator('a', { hasText: 'b', has: undefined }).focus()`:    `page.locator('a').filter({ hasText: 'b' }).focus()`,
		`page.locator('a').filter({ hasNotText: '' }).focus()`:           `page.locator('a').focus()`,
		`page.frameLocator('a').last().locator('b').blur()`:              `page.locator('a').last().contentFrame().locator('b').blur()`,
		`page.waitForLoadState(undefined, { timeout: 9 })`:               `page.waitForLoadState()`,
		`page.goto('cart?q=a b', { waitUntil: 'commit' })`:               `page.goto('http://app.test:8080/cart?q=a%20b', { waitUntil: 'commit' })`,
		`page.waitForURL('**/a')`:                                        `page.waitForURL(/^.*\/a$/)`,
		`expect(page).toHaveURL('/')`:                                    `expect(page).toHaveURL('http://app.test:8080/')`,

		`page.frameLocator('f').locator('a').filter({ has: page.frameLocator('f').locator('b') }).clear()`: `page.locator('f').contentFrame().locator('a').filter({ has: page.locator('b') }).clear()`,
	} {
		if want == "" {
			want = code
		}
		r := play(t, "await "+code)
		assert.NoError(t, r.Err)
		assert.Equal(t, []string{want}, sent(r))
	}
}

func TestEventsGiveObjectsOfTheirOwn(t *testing.T) {
	r := play(t, `const tab = await page.waitForEvent('popup');
		await tab.keyboard.press('a');
		await expect(tab.getByText('a')).toBeVisible();
		const file = await tab.waitForEvent('download');
		await file.failure();
		await (await page.getByRole('row').all())[1].click();
		return [file.suggestedFilename(), file.page() === tab];`)
	require.NoError(t, r.Err)
	assert.Equal(t, []any{"report.csv", true}, r.Value)
	var tabs []op.Tab
	for _, c := range r.Trace {
		tabs = append(tabs, c.Op.Tab)
	}
	assert.Equal(t, []op.Tab{"", "second", "second", "second", "second", "", ""}, tabs)
	assert.Equal(t, []string{"download.failure()", "page.getByRole('row').count()", "page.getByRole('row').nth(1).click()"}, sent(r)[4:])
}

func TestAnEventsPredicatePassesOverOthers(t *testing.T) {
	for _, predicate := range []string{`(d) => d.url() === 'xx'`, `{ predicate: async (d) => d.url() === 'xx' }`} {
		var heard atomic.Int32
		r := play(t, `return (await page.waitForEvent('download', `+predicate+`)).url()`, driven(func(ctx context.Context, _ op.Op) (any, error) {
			if n := heard.Add(1); n <= 2 {
				return op.Download{URL: strings.Repeat("x", int(n))}, nil
			}
			<-ctx.Done()
			return nil, ctx.Err()
		}))
		assert.Equal(t, "xx", r.Value)
		require.Len(t, r.Trace, 3)
		assert.NoError(t, r.Trace[2].Err)
	}
}

func TestTimeouts(t *testing.T) {
	const code = `await page.getByText('a').click(); await page.getByText('a').click({ timeout: 1500 });
		await expect(page).toHaveTitle('a'); await page.reload(); await page.getByText('a').waitFor({ timeout: 0 })`
	timeouts := func(changes ...func(*Env)) (all []time.Duration) {
		r := play(t, code, append(changes, func(e *Env) { e.Settings.ExpectTimeout, e.Settings.StepTimeout = 7*time.Second, time.Hour })...)
		for _, c := range r.Trace {
			all = append(all, c.Op.Timeout)
		}
		return all
	}
	all := timeouts()
	assert.Equal(t, []time.Duration{5 * time.Second, 1500 * time.Millisecond, 7 * time.Second, 30 * time.Second}, all[:4])
	assert.InDelta(t, time.Hour, all[4], float64(time.Minute), "a timeout of 0 is the rest of the step")
	assert.Equal(t, make([]time.Duration, 5), timeouts(func(e *Env) { e.NoWait, e.Settings.Browser.Speed = true, 0 }))
}

func TestEveryWordThatActsTakesItsOwnTimeout(t *testing.T) {
	for _, call := range []string{`expand(a, true,`, `scrollTo(a,`, `remove(a, 'x',`, `tick(a, true,`} {
		program, err := Compile(`async function step({ page, ui }) { const a = page.getByText('a'); await ui.` + call + ` { timeout: 77 }) }`)
		require.NoError(t, err)
		r := program.Run(t.Context(), testEnv())
		require.NoError(t, r.Err)
		assert.Equal(t, 77*time.Millisecond, r.Trace[0].Op.Timeout, call)
	}
}

func TestASignalAbortsAnOperation(t *testing.T) {
	hang := driven(func(ctx context.Context, _ op.Op) (any, error) { <-ctx.Done(); return nil, ctx.Err() })
	for _, code := range []string{
		`await page.reload({ signal: AbortSignal.timeout(1) })`,
		`await page.reload({ signal: AbortSignal.abort('why') })`,
		`const c = new AbortController(); const p = page.reload({ signal: c.signal }); c.abort(); expect(c.signal.aborted).toBe(true); await p`,
	} {
		r := play(t, code, hang)
		assert.ErrorContains(t, r.Err, "page.reload() was aborted by its signal")
		assert.Equal(t, op.Timeout, op.CauseOf(r.Err))
	}
}
