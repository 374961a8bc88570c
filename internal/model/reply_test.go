package model

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	step   = "async function step({ page, expect }) {\n  await page.getByText('Pay').click();\n}"
	draft  = "async function step({ page }) {\n  await page.getByText('Draft').click();\n}"
	helper = "function row(page, name) {\n  return page.getByRole('row', { name });\n}"
	user   = "async function step({ page }) {\n  await row(page, 'Bob').click();\n}"
)

func fence(code string) string { return "```js\n" + code + "\n```" }

// awkward holds code whose brackets can only be counted by a reader of JavaScript.
var awkward = []string{
	step,
	helper + "\n\n" + user,
	user + "\n\n" + helper,
	"// The shop's cart.\n" + step,
	"/**\n * Pays.\n */\n" + step,
	"async function step({ page }) { await page.getByText('}').fill(\"it's {\"); }",
	"async function step({ page }) {\n  // don't close } here\n  /* nor } here */\n  await page.reload();\n}",
	"async function step({ page }) {\n  await page.getByText(/[/}']\\}/).click();\n  const half = 4 / 2; if (half) { await page.reload(); } // 1 / 2\n}",
	"async function step({ page, params }) {\n  await page.getByText(`a } ${params.x ? `{${params.y}` : '}'} b`).click();\n}",
	"async function step({ page }) {\n  await page.getByLabel('Body').fill('```js\\nx\\n```');\n}",
	"async function step({ page }) {\n  await page.getByText('<think>').fill('</think>');\n}",
	"async function step({ page }) {\n  let n = 1; n++ / 2; await page.getByText('ü 注文 }').click();\n}",
	"const step = async ({ page }) => {\n  await page.reload();\n};",
	"const cents = (text) =>\n  Number(text.replace(/\\D/g, ''))\n\nasync function step({ page }) {\n  return { n: String(cents(await page.title())) };\n}",
	"const A = 'a', B = ['b'];\n\nconst { c } = { c: 1 };\n\nasync function step({ page }) {\n  await page.getByText([...B, c].join()).click();\n}",
	"class Cart {\n  open(page) { return page.reload(); }\n}\n\nasync function step({ page }) {\n  await new Cart().open(page);\n}",
	"const NAME = 'Bob';\n\nfunction find(page) {\n  return page.getByText(`${NAME}`);\n}\n\nasync function step({ page }) {\n  await find(page).click();\n}",
}

func TestCode(t *testing.T) {
	for _, c := range []struct{ reason, reply, want string }{
		{"a fence on one line", "Here: ```" + step + "``` Done.", step},
		{"an unclosed fence", "```js\n" + step, step},
		{"inline code", "Use `const step = async ({ page }) => { await page.reload(); };` here.", "const step = async ({ page }) => { await page.reload(); };"},
		{"a correction wins", fence(draft) + "\nWait, that's wrong:\n" + fence(step), step},
		{"a sketch is no correction", fence(step) + "\nThe form is `async function step({ page }) { ... }`.", step},
		{"a signature is no correction", fence(step) + "\nSo `async function step({ page })` clicks it.", step},
		{"an empty function is passed on", "async function step() {}", "async function step() {}"},
		{"other fences are left", "```html\n<b>{</b>\n```\n" + fence(step) + "\n```sh\ngo test\n```", step},
		{"a helper in a fence of its own", fence(helper) + "\nand then\n" + fence(user), helper + "\n\n" + user},
		{"the corrected helper", fence("function row() {}\n"+user) + "\nNo:\n" + fence(user+"\n"+helper), user + "\n\n" + helper},
		{"an unused snippet", fence("const x = page.locator('a');") + "\n" + fence(step), step},
		{"a snippet named like a local", fence("const b = page.locator('a');") + "\nasync function step({ page }) { const b = page; await b.reload(); }", "async function step({ page }) { const b = page; await b.reload(); }"},
		{"module syntax", fence("import { expect } from '@playwright/test';\nexport default " + step + "\nmodule.exports = { step };"), step},
		{"a require of what is given", fence("const { expect } = require('@playwright/test');\n" + step), step},
		{"code in a list", "1. Code:\n   ```js\n   " + strings.ReplaceAll(step, "\n", "\n   ") + "\n   ```", step},
		{"thinking after the answer", fence(step) + "\n<think>" + draft + "</think>", step},
		{"a syntax error is left for the compiler", "async function step({ page }) {\n  await page.getByText('a).click();\n}", "async function step({ page }) {\n  await page.getByText('a).click();\n}"},
	} {
		got, err := Code(c.reply)
		if assert.NoError(t, err, c.reason) {
			assert.Equal(t, c.want, got, c.reason)
		}
	}
}

func TestCodeNamesBadReplies(t *testing.T) {
	for reply, want := range map[string]string{
		" \r\n":                                  "empty",
		"<think>" + step + "</think>":            "empty",
		"<think>\n" + step:                       "truncated",
		"I can't help with that.":                `it begins "I can't help with that."`,
		fence("await page.reload();"):            "no such function",
		"async function steps() {}":              "no such function",
		"```js\n" + step[:len(step)-12]:          "truncated",
		fence(draft) + "\n" + step[:len(step)-1]: "truncated",
		fence("async function step({ page }) {\n  if (1) await page.reload();\n  }\n  await page.getByRole('a', { name: 'b' }).click();\n}"): "braces",
	} {
		_, err := Code(reply)
		assert.ErrorIs(t, err, ErrBadReply, reply)
		assert.ErrorContains(t, err, want, reply)
	}
}

// wrap buries payload in what models put around their answers.
func wrap(r *rand.Rand, payload, rejected string) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	prose := func() string {
		return pick("", "Sure!\n", "Here's the `step` function (as asked):\n\n", "It's a {curly} \"quote\n", "Die Antwort – 答案:\n",
			"let me see, the function is simple\n", "## Notes\n- a / b\n", "```html\n<p>{x}</p>\n```\n")
	}
	marks := pick("", "```", "````", "~~~")
	if marks != "" {
		payload = marks + pick("", "js", "JavaScript", "json title=a") + "\n" + payload + "\n" + marks
	}
	reply := pick("", "\ufeff") +
		pick("", "<think>\n"+rejected+"\n</think>\n", "<thinking>"+rejected+"</thinking>", "Hmm "+rejected+"\n</think>\n", fence(rejected)+"\nBetter:\n") +
		prose() + payload + "\n" + prose()
	return strings.ReplaceAll(reply, "\n", pick("\n", "\r\n"))
}

func TestCodeSurvivesAnyWrapping(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		code := awkward[i%len(awkward)]
		reply := wrap(r, code, draft)
		got, err := Code(reply)
		require.NoError(t, err, reply)
		require.Equal(t, code, got, reply)
	}
}

func TestCodeNeverPassesACutFunction(t *testing.T) {
	for _, code := range awkward {
		start := strings.Index(code, "async function step")
		if start < 0 || strings.HasSuffix(code, helper) {
			continue
		}
		for end := range len(code) {
			_, err := Code(code[:end])
			require.ErrorIs(t, err, ErrBadReply, code[:end])
		}
	}
}

type verdict struct{ Category, Explanation string }

func TestJSON(t *testing.T) {
	const good = `{"explanation": "it shows {\"category\": \"x\"} and }", "category": "rot"}`
	want := verdict{"rot", `it shows {"category": "x"} and }`}
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 1000 {
		payload := []string{good, `{"result": ` + good + `}`, `{"a": 1} ` + good + ` {"b": 2}`, "[" + good + "]"}[i%4]
		reply := wrap(r, payload, `{"category": "draft"}`)
		var got verdict
		require.NoError(t, JSON(reply, &got, "category"), reply)
		require.Equal(t, want, got, reply)
	}

	for reply, want := range map[string]string{
		"":                        "empty",
		"It is rot.":              `with "category", but it has none`,
		`{"kind": "rot"}`:         `with "category", but it has none`,
		`{"category": "rot", "ex`: "malformed or truncated",
		`{"category": 3}`:         "wrong form",
	} {
		err := JSON(reply, new(verdict), "category")
		assert.ErrorIs(t, err, ErrBadReply, reply)
		assert.ErrorContains(t, err, want, reply)
	}
}

// With a quadratic reader, each of these would take minutes.
func TestLargeRepliesEnd(t *testing.T) {
	for _, unit := range []string{"function step() {", "const a = 1;\n", "function step(){}\n", `{"a":`, "<think></think>\n", "`${", "// a\n", "\n"} {
		reply := strings.Repeat(unit, maxReply/8/len(unit))
		_, _ = Code(reply)
		assert.ErrorIs(t, JSON(reply, new(verdict), "category"), ErrBadReply)
	}
}

func FuzzReply(f *testing.F) {
	for _, code := range awkward {
		f.Add(fence(code))
	}
	f.Add(`<think>{"a":1}</think> {"category": "rot"}`)
	f.Fuzz(func(t *testing.T, reply string) {
		if err := JSON(reply, new(verdict), "category"); err != nil {
			require.ErrorIs(t, err, ErrBadReply)
		}
		code, err := Code(reply)
		if err != nil {
			require.ErrorIs(t, err, ErrBadReply)
			return
		}
		require.Contains(t, code, "step")
		require.NotContains(t, code, "\r")
		if !strings.Contains(reply, "\r") {
			windows, err := Code(strings.ReplaceAll(reply, "\n", "\r\n"))
			require.NoError(t, err)
			require.Equal(t, code, windows)
		}
	})
}
