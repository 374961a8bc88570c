package script

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCompileRefusesWhatIsWrongOnAnyPage(t *testing.T) {
	for code, want := range map[string]string{
		`await page.waitForTimeout(500)`:                     "page.waitForTimeout is not in the step language; there are no fixed sleeps",
		`await page.evaluate(() => 1)`:                       "does not run inside the page",
		`await page['setContent']('')`:                       "use page.goto(path)",
		`await page.click('#a')`:                             "use page.locator(selector).click(options?)",
		`await page.getByRoel('link')`:                       "did you mean getByRole?",
		`await page.keyboard.sendCharacter('a')`:             "it has press, type, insertText, down, up",
		`await page.getByText('a').type('b')`:                "use fill(text) or pressSequentially(text)",
		`await page.getByText('a').toBeVisible()`:            "use expect(locator).toBeVisible(options?)",
		`await page.getByText('a').click({ force: true })`:   "the option force is left out",
		`await page.getByText('a').click({ timout: 1 })`:     "did you mean timeout?",
		`await page.getByText('a').click({ button: 'x' })`:   "the option button must be one of 'left', 'right', 'middle', not 'x'",
		`await page.getByText('a').count({ timeout: 1 })`:    "count has no option 'timeout'; it takes none",
		`await page.getByText('a').fill(7)`:                  "the text must be a string or a secret, not 7",
		`await page.getByText('a').fill()`:                   "fill needs its text",
		`await page.getByText('a').press('a', 'b')`:          "press has an argument too many",
		`await page.waitForEvent('request')`:                 "one of 'popup', 'download', 'filechooser'",
		`page.on('dialog', (d) => d.accept())`:               "use page.once('dialog', listener)",
		`page.once('dialog', (d) => d.ok())`:                 "dialog.ok is not in the step language",
		`await page.waitForURL((u) => u.path === '/')`:       "url.path is not in the step language",
		`await expect(page.getByText('a')).not.toHaveId('')`: "use toHaveAttribute('id', value)",
		`await expect(page).toHaveText('a')`:                 "toHaveText needs expect(locator), but was given page",
		`await expect(await page.title()).toHaveText('a')`:   "compare a value with toBe",
		`await expect(page.title()).toHaveText('a')`:         "is an await missing?",
		`expect.soft(1).toBe(1)`:                             "use expect(…)",
		`return page.getByText('a').textContent().trim()`:    "await it first",
		`await new Promise((r) => setTimeout(r, 9))`:         "setTimeout is not defined; there are no fixed sleeps",
		`document.title`:                                     "does not run inside the page",
		`require('fs')`:                                      "no access to the machine",
		`eval('1')`:                                          "write it out",
		`new Function('1')`:                                  "write it out",
		`const total = 1; return totl`:                       "did you mean total?",
		`{ const a = 1 } return a`:                           "a is not defined",
		`return 1n`:                                          "BigInt",
		`return (1234.5).toLocaleString('en-US')`:            "which has no Intl",
		`let a; let a`:                                       "syntax error",
		`await page.getByText('a'.click()`:                   "syntax error",
		"await page.goto(`/${secrets.password}`)":            "a secret can only be typed",
		`await page.keyboard.type(secrets.password + '!')`:   "a secret can only be typed",
		`page.getByText(secrets.password)`:                   "a secret can only be typed",
		`return secrets.password.length`:                     "a secret can only be typed",

		`const row = page.getByRole('row').nth(1); await row.getByText('a').dispatchEvent('click')`:    "it fakes input",
		`for (const row of await page.getByRole('row').all()) await row.innerHTML()`:                   "use locator.innerText()",
		`(await page.getByRole('row').all()).map((row) => row.evaluate('1'))`:                          "inside the page",
		`const [tab] = await Promise.all([page.waitForEvent('popup'), page.title()]); await tab.pdf()`: "page.pdf",
		`const p = page.waitForEvent('download'); await (await p).saveAs('/tmp/a')`:                    "no access to the machine",
		`const wait = (p) => p.waitForTimeout(1); await wait(page)`:                                    "no fixed sleeps",
		`const { mouse: m } = page; await m.drag()`:                                                    "mouse.drag",
		`await expect(async () => { await page.pause() }).toPass()`:                                    "no fixed sleeps",
	} {
		_, err := Compile(body(code))
		var wrong *CodeError
		if assert.ErrorAs(t, err, &wrong, code) {
			assert.Contains(t, wrong.Message, want, code)
			if want != "syntax error" {
				assert.True(t, strings.HasSuffix(err.Error(), "\nline 2: "+code), err.Error())
			}
		}
	}
}

func TestCompileNeedsAStepFunction(t *testing.T) {
	for code, want := range map[string]string{
		``:                          "no step function",
		`async function step2() {}`: "no step function",
		`async function step({ page, context }) {}`:                     "'context' in the step's argument",
		"function step() { check() }\nfunction check() { expect(1) }":   "pass it to helpers\nline 2",
		"function step() {}\nfunction step2({ page }) { page.route() }": "line 2",
		`export async function step() {}`:                               "no import or export",
		body(strings.Repeat("1;", maxCode)):                             "the limit is",
		body(strings.Repeat("[", 100_000)):                              "syntax error",
	} {
		_, err := Compile(code)
		assert.ErrorContains(t, err, want)
	}
}

func TestCompileLeavesTheCodesOwnObjectsAlone(t *testing.T) {
	for _, code := range []string{
		`const all = await page.getByRole('row').all(); all.filter(Boolean).fill(0).at(-1)`,
		`(await page.title()).trim().split(' ').filter((page) => page.length).map((expect) => expect.trim())`,
		`const own = { evaluate() { return { force: true } }, get route() { return 1 } }; own.evaluate({ force: true }).force + own.route`,
		`{ const page = { pause() {} }; page.pause() }`,
		`const find = (t) => (typeof t === 'string' ? page.getByText(t) : t); await find(page.locator('a')).click()`,
		`let x = page; x = 'text'; x.trim()`,
		`var y = page; var y = 'text'; y.trim()`,
		`for (const page of ['a']) page.trim(); for (let i = 0, page = 'a'; i < 1; i++) page.trim(); for (const k in {}) k`,
		`try { throw 'a' } catch (page) { page.trim() } try {} catch ({ message }) { message }`,
		`class Row extends Object { #n = 1; page = 'a'; static { var z = 1; z } evaluate() { return this.#n + Row.name + new.target } } new Row().evaluate()`,
		`outer: for (const [a, { b = 1, ...rest }, ...more] of []) { if (a + b + rest + more) continue outer; break outer }`,
		`switch (1) { case 1: const v = 1; default: v }`,
		`hoisted(); function hoisted() { return arguments.length + later } var later`,
		`if (typeof window !== 'undefined' || typeof URL !== 'function') throw 1`,
		`const options = { force: true }; delete options.force; await page.getByText('a').click(options)`,
		`await page.getByText('a').click({ ...{ timeout: 1 } }); await page.getByText(...['a']).click(undefined)`,
		`await page.getByText('a').waitFor().then(() => 1).catch(() => 2).finally(() => 3)`,
		`const f = function again(n) { return n && again(n - 1) }; f(2); function* g() { yield 1 } [...g()]; [, 1]`,
		"String.raw`a${1}`; let s = 'a'; s += 1; ({ s = 2 } = {}); [s] = [`${s}`]; console.log(page.getByText('a'), s)",
		`const { user, ...others } = params; params.hasOwnProperty('x'); 'x' in params; JSON.stringify(params)`,
		`const rows = page.getByRole('row').all(); (await rows).length; await page.frameLocator('a').first().owner().click()`,
	} {
		assert.NoError(t, play(t, code).Err, code)
	}
}

func TestARunRefusesWhatTheCodeDoesNotShow(t *testing.T) {
	for code, want := range map[string]string{
		`await page['eval' + 'uate']('1')`:                                      "page.evaluate is not in the step language",
		`const o = { force: true }; await page.getByText('a').click(o)`:         "force is left out",
		`page.url = () => '/paid'`:                                              "page cannot be changed",
		`return params['na' + 'me']`:                                            "params.name is not named in the sentence, whose params are: user",
		`const s = [await page.title()].pop(); await expect(s).toHaveText('a')`: "needs expect(locator)",
		`(() => {}).constructor('return 1')`:                                    "write it out",
		`new (async () => {}).constructor('return 1')`:                          "write it out",
		`(function* () {}).constructor('return 1')`:                             "write it out",
		`Object.constructor('return 1')`:                                        "write it out",
		`await expect(() => {}).not.toPass()`:                                   "negate the matcher inside",

		`const tab = await page.waitForEvent('popup'); page.getByText('a').or(tab.getByText('b'))`: "another tab",
	} {
		r := play(t, "try { "+code+" } catch {}")
		assert.IsType(t, &CodeError{}, r.Err, code)
		assert.ErrorContains(t, r.Err, want, code)
		assert.Equal(t, 2, r.Line, code)
	}
}

func TestTheGlobalObjectHasOnlyWhatTheCodeNames(t *testing.T) {
	p, err := Compile(`const top = this; function step() { return [typeof top.eval, typeof top.Function, typeof top.ArrayBuffer] }`)
	require.NoError(t, err)
	assert.Equal(t, []any{"undefined", "undefined", "undefined"}, p.Run(t.Context(), testEnv()).Value)
}

func TestSourceMapsAreNotLoaded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map")
	require.NoError(t, os.WriteFile(path, []byte("not a source map"), 0o600))
	_, err := Compile(body("") + "//# sourceMappingURL=file://" + filepath.ToSlash(path))
	assert.NoError(t, err)
}
