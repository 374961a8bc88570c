package gate

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/activity"
)

func TestChecksOfRequestsAndErrors(t *testing.T) {
	const (
		busy     = `<h1>Cart</h1><script>fetch('/api/orders', { method: 'POST', body: 'mug' }); fetch('/fails'); console.error('out of stock')</script>`
		requests = `(await page.requests())`
		orders   = requests + `.filter(r => r.method() === 'POST' && new URL(r.url()).pathname === '/api/orders')`
		failed   = requests + `.filter(r => (r.existingResponse()?.status() ?? 0) >= 400)`
		logged   = `(await page.consoleMessages({ filter: 'all' }))`
		errors   = logged + `.filter(m => m.type() === 'error')`
		never    = "cannot fail"
	)
	some := func(list string) string {
		return `await expect.poll(async () => ` + list + `.length).toBeGreaterThan(0);`
	}
	none := func(list string) string { return `expect(` + list + `).toHaveLength(0);` }
	runCases(t, true, []gateCase{
		{reason: "a request", sentence: `a POST request was sent to /api/orders`, page: busy, code: some(orders)},
		{reason: "a quoted path", sentence: `a POST request was sent to "/api/orders"`, page: busy, code: some(orders)},
		{reason: "no request", sentence: `no POST request was sent to /api/orders`, code: none(orders)},
		{reason: "none to a quoted path", sentence: `no POST request was sent to "/api/orders"`, code: none(orders)},
		{reason: "none to a param", sentence: `no request was sent to /orders/{{ params.order }}`, code: none(requests + `.filter(r => r.url().endsWith('/orders/' + params.order))`)},
		{reason: "a failure", sentence: `a request failed with 500`, page: busy, code: some(requests + `.filter(r => r.existingResponse()?.status() === 500)`)},
		{reason: "no failure", sentence: `no request failed`, code: none(failed)},
		{reason: "no console errors", sentence: `there are no console errors`, code: none(errors)},
		{reason: "a message", sentence: `the console shows "out of stock"`, page: busy, code: some(logged + `.filter(m => m.text().includes('out of stock'))`)},
		{reason: "no exceptions", sentence: `there are no JavaScript errors`, code: `expect(await page.pageErrors({ filter: 'all' })).toEqual([]);`},
		{reason: "a request that did not fail", sentence: `the request to /api/orders did not fail`, page: busy, code: some(orders) + none(orders+`.filter(r => !r.existingResponse()?.ok())`)},

		{reason: "or was never sent", sentence: `the request to /api/orders did not fail`, code: some(requests) + none(failed), want: "when there is none"},
		{reason: "a list only fetched", sentence: `there are no console errors`, code: anchor + `expect(` + logged + `).toBeDefined();`, want: never},
		{reason: "a kind that there is not", sentence: `there are no console errors`, code: none(logged + `.filter(m => m.type() === 'err')`), want: never},
		{reason: "another kind", sentence: `there are no console errors`, code: none(logged + `.filter(m => m.type() === 'warning')`), want: never},
		{reason: "another record", sentence: `there are no console errors`, page: busy, code: none(`await page.pageErrors()`), want: never},
		{reason: "the opposite", sentence: `there are no console errors`, page: busy, code: some(errors), want: never},
		{reason: "none to another path", sentence: `no POST request was sent to /api/order`, code: none(orders), want: never},
		{reason: "any request at all", sentence: `a POST request was sent to /api/refunds`, page: busy, code: some(requests), want: "/api/refunds"},
		{reason: "none for some", sentence: `a POST request was sent to /api/orders`, code: none(orders), want: never},
		{reason: "an error that was logged", sentence: `there are no console errors`, page: busy, old: `await expect(page.locator('h1')).toBeVisible(); expect(` + errors + `.length).toBe(0);`, want: "saw something other"},
	})
}

func TestStoredCodeForARequestThatWasNeverSent(t *testing.T) {
	const code = `expect((await page.requests()).filter(r => r.failure())).toEqual([]);`
	for text, unsent := range map[string]bool{
		`the request to /pay did not fail`: false, `no request to /refund failed`: false,
		`the request to /refund did not fail`: true, `the POST request to /pay did not fail`: true,
	} {
		b := newBench(t, text, true)
		b.open(`<script>fetch('/pay')</script>`)
		run := b.run(code, b.env, b.session.Driver())
		require.NoError(t, run.Err)
		require.Equal(t, unsent, Unsent(b.step, run) != nil, text)
	}
}

func TestARecordThatWasCutShort(t *testing.T) {
	b := newBench(t, `all is well`, true)
	b.open("")
	log := b.session.Activity()
	tab := log.Raw(0).Requests[0].Tab
	log.Started(activity.Request{ID: "upload", Tab: tab, Method: "POST", URL: "http://app/upload", Body: make([]byte, 1<<20)})
	for i := range activity.MaxRequests {
		id := fmt.Sprint(i)
		log.Started(activity.Request{ID: id, Tab: tab, Method: "GET", URL: "http://app/module/" + id})
		log.Answered(id, activity.Response{Status: 200})
		log.Ended(id, "", false)
		log.Threw(activity.Exception{Tab: tab, Message: id})
	}
	const requests = `(await page.requests())`
	for code, passes := range map[string]bool{
		`expect(` + requests + `.filter(r => r.method() === 'POST').map(r => r.url())).toEqual(['http://app/upload'])`: true,
		`expect(` + requests + `.filter(r => r.failure() || r.existingResponse()?.status() >= 400)).toEqual([])`:       true,
		`expect(` + requests + `.length).toBe(20002)`:                                                                  true,
		`expect((await page.pageErrors()).length).toBe(20000)`:                                                         true,
		`expect(` + requests + `.some(r => r.url().endsWith('/module/0'))).toBe(false)`:                                false,
		`try { ` + requests + `.map(r => r.url()) } catch (e) {}`:                                                      false,
		`expect(` + requests + `.some(r => r.postData()?.includes('card'))).toBe(false)`:                               false,
		`expect((await page.pageErrors()).some(e => e.message === '0')).toBe(false)`:                                   false,
	} {
		if err := b.run(code, b.env, b.session.Driver()).Err; passes {
			require.NoError(t, err, code)
		} else {
			require.ErrorContains(t, err, "cut short", code)
		}
	}
}
