package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/script"
)

// resolved makes a v1 file of the built-in resolver's, and returns what it holds. A line that begins with ? is a check.
func (s *site) resolved(line, more, code string) string {
	typ, text := typeOf(line)
	s.write(typ, text, more, code)
	return s.edit(typ, text, `by: "custom"`, `by: "builtin"`)
}

func typeOf(line string) (cache.Type, string) {
	if text, check := strings.CutPrefix(line, "? "); check {
		return cache.Assertion, text
	}
	return cache.Action, line
}

func digested(code string) string { return fmt.Sprintf("// step.digest: %q\n", script.Digest(code, 1)) }

// counted returns how often the page has asked for path.
func (s *site) counted(path string) *atomic.Int32 {
	var n atomic.Int32
	s.handle(path, func(http.ResponseWriter, *http.Request) { n.Add(1) })
	return &n
}

const (
	payPage = `<button id=pay onclick="fetch('/pay')">Pay</button><button onclick="fetch('/all')">Pay all</button><p>Paid</p>`
	oldPay  = `await page.locator('xpath=//button[1]').click();`
)

func TestAnOldActionIsWrittenAnewAndMadeOnce(t *testing.T) {
	s := newSite(t, payPage)
	paid, code := s.counted("/pay"), fn("step", oldPay)
	before := s.resolved("click Pay", digested(code), code)

	require.NoError(t, s.play("click Pay", strict))
	require.Error(t, s.play("click Pay\n? the page shows \"Refunded\""))
	assert.Equal(t, before, s.read(s.path(cache.Action, "click Pay")), "only a passing test outside strict mode saves")

	require.NoError(t, s.play("click Pay"))
	entry := s.entry(cache.Action, "click Pay")
	assert.False(t, entry.V1)
	assert.NotContains(t, entry.Code, "xpath")
	assert.True(t, entry.Notes(1).ExactOnly)
	assert.EqualValues(t, 3, paid.Load())
}

func TestOldCodeThatIsKept(t *testing.T) {
	const sees = `await expect(page.getByText('Paid')).toBeVisible();`
	for name, c := range map[string]struct {
		line, header, body, why string
		noDigest                bool
		pay, all                int
	}{
		"pinned":          {line: "click Pay", header: "// pinned: \"true\"\n", body: oldPay, pay: 1},
		"edited":          {line: "click Pay", header: "// step.digest: \"0\"\n", noDigest: true, body: oldPay, pay: 1},
		"commented":       {line: "click Pay", body: "// Ask accounts first.\n  " + oldPay, pay: 1},
		"another element": {line: "click Pay", body: `await page.locator('xpath=//button[2]').click();`, why: "same inputs", all: 1},
		"another input":   {line: "click Pay", body: `await page.locator('#pay').click({ modifiers: ['Shift'] });`, why: "same inputs", pay: 1},
		"a further input": {line: "click Pay", body: oldPay + `await page.locator('xpath=//button[2]').click();`, why: "same inputs", pay: 1, all: 1},
		"other than said": {line: "click Pay and then click Pay", body: oldPay + `await page.locator('xpath=//button[2]').click();`, why: "same inputs", pay: 1, all: 1},
		"unreadable":      {line: "settle up somehow", body: oldPay, why: "no longer finds", pay: 1},
		"no match":        {line: "click Checkout", body: oldPay, why: "no longer finds", pay: 1},
		"a further check": {line: `? the page shows "Paid"`, noDigest: true, body: sees + `await expect(page.getByText('Paid')).toHaveCount(1);`, why: "resolver's alone"},
		"another text":    {line: `? the page shows "Paid"`, noDigest: true, body: `await expect(page.getByText('Pay all')).toBeVisible();`, why: "resolver's alone"},
		"a time-out":      {line: `? the page shows "Paid"`, noDigest: true, body: strings.Replace(sees, "Visible()", "Visible({ timeout: 9000 })", 1), why: "resolver's alone"},
		"a selector":      {line: "click Pay", noDigest: true, body: `await page.locator('body > #pay').click();`, why: "resolver's alone", pay: 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, payPage)
			pay, all, code := s.counted("/pay"), s.counted("/all"), fn("step", c.body)
			if !c.noDigest {
				c.header += digested(code)
			}
			s.resolved(c.line, c.header, code)
			for run := 1; run <= 2; run++ {
				require.NoError(t, s.play(c.line+"\n? the page shows \"Pay all\""))
				entry := s.entry(typeOf(c.line))
				assert.True(t, entry.V1)
				assert.Equal(t, code, entry.Code)
				assert.Contains(t, entry.Notes(1).Kept, c.why)
				assert.EqualValues(t, []int{run * c.pay, run * c.all}, []int{int(pay.Load()), int(all.Load())})
			}
			assert.Equal(t, min(len(c.why), 1), strings.Count(s.logged(), "stays in format v1"), "it is tried once")
		})
	}
}

func TestAModelsOldFileIsKept(t *testing.T) {
	s := newSite(t, payPage)
	s.generated(cache.Action, "click Pay", "", fn("step", oldPay))
	require.NoError(t, s.play("click Pay"))
	entry := s.entry(cache.Action, "click Pay")
	assert.True(t, entry.V1)
	assert.Equal(t, fn("step", oldPay), entry.Code)
}

func TestAnOldCheckThatWasWrongTurnsRed(t *testing.T) {
	for name, c := range map[string]struct{ page, line, body, says string }{
		"transparent text": {
			`<h1>Form</h1><p style="opacity:0">Saved</p>`, `? the page shows "Saved"`,
			`await expect(page.getByText('Saved').filter({ visible: true })).toContainText([/\bSaved\b/i]);`, "Saved",
		},
		"the next column": {
			`<table><tr><th>Region<th>Town<th>Sold<th>Left<tr><td rowspan=2>North<td>Leeds<td>5<td>6<tr><td>York<td>12<td>31</table>`,
			`? Sold is "31" in the row with "York"`,
			`await expect(page.getByRole('row').filter({ hasText: 'York' }).getByRole('cell').nth(2)).toHaveText('31');`, "12",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.page)
			code := fn("step", c.body)
			before := s.resolved(c.line, digested(code), code)
			require.NoError(t, s.play(c.line, strict))
			err := s.play(c.line)
			require.ErrorIs(t, err, prettyplay.ErrProductDefect)
			assert.ErrorContains(t, err, "passes with its old code")
			assert.ErrorContains(t, err, c.says)
			assert.Equal(t, before, s.read(s.path(typeOf(c.line))))
		})
	}
}

func TestEveryUseOfAnOldFileIsWrittenAnew(t *testing.T) {
	s := newSite(t, `<button onclick="location='/two'">Next</button>`)
	s.page("/two", `<button onclick="location='/three'">Next</button>`)
	s.page("/three", `<a href=/four>Next</a>`)
	s.page("/four", `Done`)
	code := fn("step", `await page.locator('xpath=//button | //a').click();`)
	s.resolved("click Next", digested(code)+"// step.uses: \"3\"\n", code)
	require.NoError(t, s.play("click Next"))
	assert.True(t, s.entry(cache.Action, "click Next").V1, "the uses that did not run still need the old code")

	const all = "click Next\nclick Next\nclick Next\n? the page shows \"Done\""
	require.NoError(t, s.play(all))
	entry := s.entry(cache.Action, "click Next")
	assert.False(t, entry.V1)
	assert.Equal(t, []int{1, 3}, script.Uses(entry.Code))
	require.NoError(t, s.play(all, strict))
}

func TestTheOldCommentOnSimilarNamesStillBindsAHeal(t *testing.T) {
	s := newSite(t, `<button onclick="fetch('/account')">Delete account</button>`)
	deleted := s.counted("/account")
	code := fn("step", "// The page has similar names, so a heal must match exactly.\n  await page.getByRole('button', { name: 'Delete', exact: true }).click();")
	s.resolved("click Delete", digested(code)+"// step.target: \"click button 'Delete'\"\n", code)
	require.ErrorContains(t, s.play("click Delete"), "Only the exact name will do")
	assert.Zero(t, deleted.Load())

	s.page("/", `<a href=#>delete</a>`)
	require.NoError(t, s.play("click Delete"))
	entry := s.entry(cache.Action, "click Delete")
	assert.NotContains(t, entry.Code, "//")
	assert.True(t, entry.Notes(1).ExactOnly)
}

func TestAnOldCaptureAndScrollAreWrittenAnew(t *testing.T) {
	s := newSite(t, `<dl><dt>Code<dd>K7</dl><p style="margin-top:3000px">Footnote</p>`)
	steps := map[string]string{
		"read Code into {% var code %}": `return { code: await page.locator('xpath=//dd').innerText() };`,
		`scroll to "Footnote"`:          `await page.locator('xpath=//p').scrollIntoViewIfNeeded();`,
	}
	for line, body := range steps {
		s.resolved(line, digested(fn("step", body)), fn("step", body))
		require.NoError(t, s.play(line))
		assert.NotContains(t, s.entry(cache.Action, line).Code, "xpath")
	}
	require.NoError(t, s.play("read Code into {% var code %}\n? Code is \"{{ code }}\""))
}

func TestAnOldActionThatHadNoEffectTurnsRed(t *testing.T) {
	const line = `type "Ada" into Name`
	s := newSite(t, `<label>Name <input oninput="value = ''"></label>`)
	code := fn("step", `await page.getByLabel('Name', { exact: true }).fill('Ada');`)
	before := s.resolved(line, "", code)
	require.NoError(t, s.play(line, strict))
	assert.ErrorContains(t, s.play(line), "its old code did not check")
	assert.Equal(t, before, s.read(s.path(cache.Action, line)))
}
