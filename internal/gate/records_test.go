package gate

import "testing"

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
