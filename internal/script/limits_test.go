package script

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func hasty(e *Env) { e.Settings.StepTimeout = 150 * time.Millisecond }

func assertRefused(t *testing.T, cases map[string]string, changes ...func(*Env)) {
	t.Helper()
	for code, want := range cases {
		r := play(t, "try { "+code+" } catch {}", changes...)
		assert.IsType(t, &CodeError{}, r.Err, code)
		assert.ErrorContains(t, r.Err, want, code)
	}
}

func TestCodeThatNeverEndsMeetsTheStepTimeout(t *testing.T) {
	const want = "longer than step_timeout (150ms)"
	assertRefused(t, map[string]string{
		`for (;;) try { for (;;); } finally { continue }`: want,
		`for (;;) await 1`: want,
		`await new Promise((r) => page.once('dialog', r))`:                     want,
		`[2, 1].sort(() => { for (;;); })`:                                     want,
		`return { get a() { for (;;); } }`:                                     want,
		`await expect.poll(() => { for (;;); }).toBe(1)`:                       want,
		`let a = []; for (let i = 0; i < 60; i++) { a = [a, a] } a.toString()`: want,
	}, hasty)
	assert.Equal(t, 2, play(t, `for (;;) Math.random()`, hasty).Line)
}

func TestAWaitCutShortByTheStepTimeoutSaysWhatItLacked(t *testing.T) {
	r := play(t, `await page.getByText('a').waitFor({ timeout: 0 }).catch(() => {})`, func(e *Env) { e.Settings.StepTimeout = 2 * time.Second },
		driven(func(_ context.Context, o op.Op) (any, error) {
			time.Sleep(o.Timeout)
			return nil, &op.Error{Cause: op.NotFound, Message: "no a"}
		}))
	assert.ErrorContains(t, r.Err, "step_timeout (2s)")
}

func TestLimits(t *testing.T) {
	assertRefused(t, map[string]string{
		`await new Promise(() => {})`:                                                               "can never settle",
		`const f = () => f(); f()`:                                                                  "recurses",
		`const f = async () => { await f() }; await f()`:                                            "recurses",
		`const o = { toString() { return o + '' } }; o + ''`:                                        "recurses",
		`let a = []; for (let i = 0; i < 1e4; i++) a = [a]; a.join()`:                               "recurses",
		`let s = 'x'; for (;;) s += s`:                                                              "a string has more",
		"let s = 'x'; for (;;) s = `${s}${s}`":                                                      "a string has more",
		`let s = 'x'; for (;;) s = s.concat(s)`:                                                     "a string has more",
		`let s = 'xx'; for (;;) s = s.replaceAll('x', s)`:                                           "a string has more",
		`'x'.repeat(2 ** 40)`:                                                                       "a string has more",
		`const { repeat } = ''; repeat.call('x', 2 ** 40)`:                                          "a string has more",
		`const { 'repeat': r } = ''; r.call('x', 2 ** 40)`:                                          "a string has more",
		`'x'['rep' + 'eat'](2 ** 40)`:                                                               "a string has more",
		`Object.getOwnPropertyDescriptor(String.prototype, 'rep' + 'eat').value.call('x', 2 ** 40)`: "a string has more",
		`'' + Array(1e9)`:                                                                           "an array has more",
		`''.padEnd(2 ** 40)`:                                                                        "a string has more",
		`Array(1e5).fill('x'.repeat(1e6)).join()`:                                                   "a string has more",
		`Array(1e9).fill(0)`:                                                                        "an array has more",
		`[...Array(1e9)]`:                                                                           "an array has more",
		`Array.from({ length: 1e9 })`:                                                               "an array has more",
		`[].includes.call({ length: 2 ** 50 }, 1)`:                                                  "an array has more",
		`Math.max.apply(null, Array(1e9))`:                                                          "an array has more",
		`let a = [1]; for (;;) a = a.concat(a)`:                                                     "an array has more",
		`JSON.parse('['.repeat(1e6))`:                                                               "nested",
		`const a = [], b = []; a[0] = a; b[0] = b; expect(a).toEqual(b)`:                            "circular",
		`let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; JSON.stringify(a)`:                   "a value has more",
		`let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; a.flat(Infinity)`:                    "a value has more",
		`let l = page.locator('a'); for (;;) l = l.or(l)`:                                           "parts",
		`for (;;) page.title()`:                                                                     "operations under way",
		`for (;;) expect(1).toBe(1)`:                                                                "calls and checks",
		`for (const all = []; ; ) all.push('x'.repeat(4e6))`:                                        "256 MB",
	})
}

func TestBacktrackingIsCutShort(t *testing.T) {
	for _, code := range []string{`/^(a+)+$/.test(s)`, `s.replace(/^(a|aa)*$/g, '')`, `s.split(/(a*)*b/)`, `expect(s).toMatch(/.*a.*a.*a.*a.*a.*a.*a.*a.*a\d/)`} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			assertRefused(t, map[string]string{`const s = 'a'.repeat(80) + '!'; ` + code: "backtracks too much"})
		})
	}
}

func TestEverydayPatternsNeedNoRehearsal(t *testing.T) {
	for _, source := range []string{`\$(\d+(?:,\d{3})*)\.\d\d`, `^Order #(\w+) (?:paid|due)$`, `[(+*]+`} {
		assert.Less(t, worstCase(source, 100), float64(quickMatch), source)
	}
	for _, source := range []string{`(a+)+`, `(?:a|aa)*`, `((a)?b?){30}`, `(\d{1,2})*`} {
		assert.Greater(t, worstCase(source, 100), float64(quickMatch), source)
	}
}

func TestGuardedBuiltInsKeepTheirMeaning(t *testing.T) {
	r := play(t, `
		expect('a, b,c'.split(/,\s*/)).toEqual(['a', 'b', 'c']);
		expect(['a1b2'.split(/(\d)/), 'abc'.split(/(?:)/, 2), 'a😀'.split(/(?:)/u), ''.split(/a/), ''.split(/a*/), 'ab'.split(/a*?/), 'ab'.split(/a*/), 'aB'.split(/(?=B)/)])
			.toEqual([['a', '1', 'b', '2', ''], ['a', 'b'], ['a', '😀'], [''], [], ['a', 'b'], ['', 'b'], ['a', 'B']]);
		expect('😀 1,234,567.50 and 8,000'.match(/\d+(?:,\d+)*/g)).toEqual(['1,234,567', '50', '8,000']);
		expect('a-b'.replace(/(?<x>a)-(b)/, '$2$<x>$&')).toBe('baa-b');
		expect('é5'.replace(/(\p{L})+/gu, (m) => m.toUpperCase())).toBe('É5');
		expect('word '.repeat(20000).split(/\s+/)).toHaveLength(20001);
		expect([[1, [2]], 3].flat().concat([4], 'five').join('')).toBe('1234five');
		expect(JSON.parse(JSON.stringify({ a: '[['.repeat(500), d: new Date(0) })).d).toBe('1970-01-01T00:00:00.000Z');
		expect(Array.from({ length: 2 }, (_, i) => String(i).padStart(2, '0'))).toEqual(['00', '01']);
		expect((() => {}) instanceof Object).toBe(true);
		for (let i = 0; i < 80; i++) 'x'.repeat(4e6); // garbage is not held`)
	require.NoError(t, r.Err)
}
