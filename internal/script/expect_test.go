package script

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestValueMatchers(t *testing.T) {
	// Each holds as written and fails under .not, or the other way round after a "!".
	for _, check := range []string{
		`(NaN).toBe(NaN)`, `!(0).toBe(-0)`, `!({}).toBe({})`, `!('3').toEqual(3)`, `(1.5 + 1.5).toBe(3)`,
		`({ a: [1], b: undefined }).toEqual({ a: [1] })`, `!({ a: 1, b: 2 }).toEqual({ a: 1 })`, `!([1]).toEqual([1, 2])`, `!([1]).toEqual({ 0: 1 })`,
		`!({ b: undefined }).toStrictEqual({})`, `!([, 1]).toStrictEqual([undefined, 1])`, `(new (class {})()).toEqual({})`, `!(new (class {})()).toStrictEqual({})`,
		`(new Set([1, 2])).toEqual(new Set([2, 1]))`, `!(new Map([[1, 2]])).toEqual(new Map([[1, 3]]))`, `!(new Set()).toEqual({})`, `!(new Set()).toEqual(new Map())`,
		`(new Date(1)).toEqual(new Date(1))`, `!(new Date(1)).toEqual(new Date(2))`, `!(/a/).toEqual(/a/i)`, `!(page.title()).toEqual({})`,
		`({ a: { b: 1, c: 2 } }).toMatchObject({ a: { b: 1 } })`, `!({ a: [1, 2] }).toMatchObject({ a: [1] })`,
		`('abc').toContain('bc')`, `!(['abc']).toContain('bc')`, `(new Set([1])).toContain(1)`, `([{ a: 1 }]).toContainEqual({ a: 1 })`,
		`('abc').toMatch(/B/i)`, `!('abc').toMatch('.')`, `('😀').toHaveLength(2)`, `!([]).toHaveLength(1)`,
		`({ a: { b: [7] } }).toHaveProperty('a.b[0]', 7)`, `({ 'a.b': 1 }).toHaveProperty(['a.b'])`, `!({ a: 1 }).toHaveProperty('a', undefined)`, `!({}).toHaveProperty('a.b')`,
		`!(2).toBeGreaterThan(2)`, `(2).toBeGreaterThanOrEqual(2)`, `(1).toBeLessThan(2)`, `!(NaN).toBeLessThanOrEqual(2)`,
		`(0.1 + 0.2).toBeCloseTo(0.3)`, `!(1.006).toBeCloseTo(1)`, `(1.04).toBeCloseTo(1, 1)`,
		`('0').toBeTruthy()`, `('').toBeFalsy()`, `!(undefined).toBeNull()`, `(undefined).toBeUndefined()`, `(null).toBeDefined()`, `(+'x').toBeNaN()`,
		`([]).toBeInstanceOf(Array)`, `!(() => {}).toThrow()`, `(() => null.x).toThrow(TypeError)`, `(() => { throw new Error('abc') }).toThrowError(/b/)`,
		`({ a: 'x', b: 1 }).toEqual({ a: expect.any(String), b: expect.anything() })`, `!(null).toEqual(expect.anything())`, `!('1').toEqual(expect.any(Number))`,
		`(['abc', 1.001]).toEqual([expect.stringContaining('b'), expect.closeTo(1)])`, `!('abc').toEqual(expect.not.stringMatching('^a'))`,
		`([1, 2]).toEqual(expect.arrayContaining([2]))`, `!([1, 'a']).toEqual(expect.arrayOf(expect.any(Number)))`, `!({}).toEqual(expect.objectContaining({ a: 1 }))`,
		`(page.getByText('a').count()).resolves.toBe(2)`, `(page.getByText('missing').click()).rejects.toThrow('found nothing')`,
	} {
		holds, fails := strings.CutPrefix(check, "!")
		at := strings.LastIndex(holds[:strings.Index(holds, ".to")+3], ".to")
		negated := holds[:at] + ".not" + holds[at:]
		if fails {
			holds, negated = negated, holds
		}
		assert.NoError(t, play(t, "await expect"+holds).Err, holds)
		assert.Equal(t, op.Mismatch, op.CauseOf(play(t, "await expect"+negated).Err), negated)
	}
}

func TestAValueThatDoesNotSuitTheMatcherFailsEitherWay(t *testing.T) {
	for _, check := range []string{`('3').?toBeGreaterThan(9)`, `(null).?toContain('a')`, `('a1').?toContain(1)`, `(1).?toMatch('1')`, `(1).?toHaveLength(0)`, `(1).rejects.?toBe(1)`} {
		for _, not := range []string{"", "not."} {
			assert.Equal(t, op.Mismatch, op.CauseOf(play(t, "await expect"+strings.Replace(check, "?", not, 1)).Err), check)
		}
	}
}

func TestValueMatchersAreTraced(t *testing.T) {
	r := play(t, `expect(['a']).not.toEqual([expect.stringMatching(/b/)])`)
	assert.Equal(t, []Call{{
		Op:   op.Op{Method: "toEqual", Class: op.Check, Not: true, Args: []any{[]any{map[string]any{"stringMatching": op.Pattern{Text: "b", Regexp: true}}}}},
		Line: 2, Value: []any{"a"}, Local: true,
	}}, r.Trace)
}

func TestAFailedExpectFailsAnAssertionHoweverItIsHidden(t *testing.T) {
	for _, code := range []string{
		`try { await expect(missing).toBeVisible() } catch {}`,
		`expect(missing).toBeVisible().catch(() => {})`,
		`try { expect(1).toBe(2) } catch {}`,
		`try { expect(missing).toHaveText([null][0]) } catch {}`,
		`await Promise.any([expect(missing).toBeVisible(), page.title()])`,
		`await expect(async () => { await expect(missing).toBeVisible().catch(() => {}) }).toPass()`,
		`await expect(() => { throw 1 }).toPass({ timeout: 1 }).catch(() => {})`,
		`await expect.poll(() => 1, { timeout: 1 }).toBe(2).catch(() => {})`,
		`await expect.poll(() => missing.innerText()).toBe(2).catch(() => {})`,
		`await expect(page).toHaveURL(() => false, { timeout: 1 }).catch(() => {})`,
		// What fails beside a retry is no part of it.
		`let n = 0; await Promise.all([expect(async () => { await page.title(); if (n++ < 2) throw 1 }).toPass({ intervals: [1] }),
			page.title().then(() => expect(missing).toBeVisible()).catch(() => {})])`,
	} {
		code = "const missing = page.getByText('missing'); " + code
		assert.Error(t, play(t, code, asAssertion).Err, code)
		assert.NoError(t, play(t, code).Err, "an action may catch it: "+code)
	}
}

func counting() func(*Env) {
	var n atomic.Int32
	return driven(func(context.Context, op.Op) (any, error) { return float64(n.Add(1)), nil })
}

func TestRetriesAreMarked(t *testing.T) {
	for _, code := range []string{
		`await expect.poll(() => page.getByText('a').count(), { intervals: [1] }).toBe(3)`,
		`await expect(async () => expect(await page.getByText('a').count()).toBe(3)).toPass({ intervals: [1] })`,
		`await expect(() => expect.poll(() => page.getByText('a').count(), { timeout: 1 }).toBe(3)).toPass({ intervals: [1] })`,
	} {
		r := play(t, code, counting(), asAssertion)
		require.NoError(t, r.Err, code)
		var retried []bool
		for _, c := range r.Trace {
			retried = append(retried, c.Retried)
		}
		assert.Equal(t, []bool{true, true, true, true, false, false}, retried, code)

		r = play(t, code, counting(), func(e *Env) { e.NoWait = true })
		assert.ErrorContains(t, r.Err, "expected: 3\nreceived: 1")
		assert.Len(t, r.Trace, 2, "a probe tries once")
	}
}

func TestASurveyGoesOnPastFailedMatchers(t *testing.T) {
	r := play(t, `await expect(page.getByText('missing')).toBeVisible();
		expect(1).toBe(2);
		await expect.poll(() => 1).toBe(2);
		await expect(() => expect(1).toBe(2)).toPass();
		await expect(page).toHaveURL(() => false);
		return 'end'`, asAssertion, func(e *Env) { e.Lenient, e.NoWait = true, true })
	require.NoError(t, r.Err)
	assert.Equal(t, "end", r.Value)
	var failed []int
	for _, c := range r.Trace {
		if c.Err != nil {
			failed = append(failed, c.Line)
		}
	}
	assert.Equal(t, []int{2, 3, 4, 5, 6}, failed)
}

func TestURLPredicates(t *testing.T) {
	r := play(t, `await expect(page).toHaveURL((u) => u.pathname === '/cart' && u.searchParams.get('item') === 'a b');
		await expect(page).not.toHaveURL((u) => u.hash === '');
		await page.waitForURL((u) => u.searchParams.has('item'), { waitUntil: 'domcontentloaded' })`)
	require.NoError(t, r.Err)
	assert.Equal(t, "page.waitForLoadState('domcontentloaded')", sent(r)[len(r.Trace)-1])
	assert.Equal(t, op.Timeout, op.CauseOf(play(t, `await page.waitForURL(() => false, { timeout: 30 })`).Err))
}
