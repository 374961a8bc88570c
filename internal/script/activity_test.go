package script

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func busyPage(e *Env) {
	e.Driver = answers(func(_ context.Context, o op.Op) (any, error) {
		switch o.Method {
		case "requests":
			return []any{
				jsonObject{"id": 1.0, "method": "POST", "url": "/a", "postData": `{"n":1}`, "response": jsonObject{"status": 201.0}},
				jsonObject{"id": 2.0, "method": "POST", "url": "/b", "postData": "a=1&a=x+y", "headers": jsonObject{"content-type": "application/x-www-form-urlencoded"}},
			}, nil
		case "request.response":
			return jsonObject{"status": 500.0}, nil
		case "waitForResponse":
			after, _ := o.Options["after"].(float64)
			return jsonObject{"order": after + 1, "status": 200 + after, "request": jsonObject{"id": after, "method": "GET"}}, nil
		case "response.text":
			return map[any]string{0.0: "{", 2.0: `{"ok":true}`}[o.Args[0]], nil
		case "consoleMessages":
			return []any{jsonObject{"type": "error", "text": "oops"}}, nil
		}
		return []any{jsonObject{"name": "TypeError", "message": "x is null", "stack": "at f"}}, nil
	})
}

func TestRequestsMessagesAndErrors(t *testing.T) {
	for code, want := range map[string]any{
		"const [a, b] = await page.requests(); return [a.postDataJSON().n, b.postDataJSON().a, await b.headerValue('X'), b.existingResponse()]": []any{1.0, "x y", nil, nil},
		"const [a, b] = await page.requests(); return [(await a.response()).request().url(), (await b.response()).status()]":                    []any{"/a", 500.0},
		"const r = await page.waitForResponse(async (r) => r.status() === 202); return [r.request().method(), (await r.json()).ok]":             []any{"GET", true},
		"const r = await page.waitForResponse('**/a'); return r.json().catch((e) => e.name)":                                                    "SyntaxError",
		"return (await page.consoleMessages()).map((m) => m.type() + m.text())":                                                                 []any{"erroroops"},
		"const [e] = await page.pageErrors({ filter: 'all' }); return [e instanceof Error, `${e}`, e.stack]":                                    []any{true, "TypeError: x is null", "at f"},
	} {
		r := play(t, code, busyPage)
		require.NoError(t, r.Err, code)
		assert.Equal(t, want, r.Value, code)
	}
}

func TestAFailedCheckShowsWhatItMet(t *testing.T) {
	for read, want := range map[string]string{"requests": "POST /a", "consoleMessages": "oops", "pageErrors": "x is null"} {
		assert.ErrorContains(t, play(t, "expect(await page."+read+"()).toEqual([])", busyPage).Err, want)
	}
	_, err := Compile(body("(await page.requests()).some((r) => r.methd())"))
	assert.ErrorContains(t, err, "did you mean method?")
}

func TestRecordMatchers(t *testing.T) {
	request := func(method, path string, status float64) jsonObject {
		return jsonObject{"method": method, "url": "http://app.test" + path, "failure": nil, "response": jsonObject{"status": status}}
	}
	page := func(e *Env) {
		e.NoWait, e.Driver = true, answers(func(_ context.Context, o op.Op) (any, error) {
			return map[string]any{
				"requests": []any{
					jsonObject{"lost": "too many", "count": 3.0, "method": "GET", "failure": nil, "response": jsonObject{"status": 200.0}},
					request("GET", "/favicon.ico", 404), request("POST", "/orders?a=1", 201), request("POST", "/orders", 503),
				},
				"consoleMessages": []any{jsonObject{"type": "warning", "text": "Slow  down", "location": jsonObject{"url": ""}}},
				"pageErrors":      []any{jsonObject{"name": "TypeError", "message": "x is null", "stack": ""}},
			}[o.Method], nil
		})
	}
	for check, want := range map[string]string{
		"toHaveSent({ to: '/orders?a=1', failed: false })":      "",
		"toHaveSent({ method: 'post', times: 2 })":              "",
		"toHaveSent({ method: 'POST', times: { atMost: 1 } })":  "POST http://app.test/orders 503",
		"toHaveSent({ method: 'PUT' })":                         "the latest of 6 are",
		"not.toHaveSent({ status: 404 })":                       "",
		"not.toHaveSent({ failed: true })":                      "POST http://app.test/orders 503",
		"not.toHaveSent({ to: '/other' })":                      "cut short: too many",
		"toHaveSent({ url: '/orders' })":                        "method, to, status",
		"toHaveLogged({ level: 'warning', text: 'slow down' })": "",
		"toHaveLogged({ level: 'error' })":                      "Slow  down",
		"toHaveThrown({ text: /null$/ })":                       "",
		"not.toHaveThrown()":                                    "x is null",
	} {
		_, err := Compile(body("await expect(page)." + check))
		if err == nil {
			err = play(t, "await expect(page)."+check, page).Err
		}
		if want == "" {
			assert.NoError(t, err, check)
		} else {
			assert.ErrorContains(t, err, want, check)
		}
	}
}
