package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

const token = "SflKxwRJSMeKKFQTfwpMeJfPOkyJVadQ"

// failAndClose ends a scenario with a check that the model cannot make pass, and returns all that was written.
func (r *rig) failAndClose(s *prettyplay.Scenario, report string) map[string]any {
	r.model.Always(llm.Generate, fn(checkPaid)).Always(llm.Classify, `{"category": "product_defect"}`)
	err := s.Expect(r.t.Context(), "it all looks paid for")
	failed, ok := errors.AsType[*prettyplay.StepError](err)
	require.True(r.t, ok, err)
	require.NoError(r.t, s.Close())
	require.NotEmpty(r.t, failed.Evidence)
	return map[string]any{
		"prompts": r.model.Requests(), "step files": r.files(), "log": r.log.String(), "events": r.events,
		"errors": []any{err, *failed}, "evidence": filesUnder(r.t, failed.Evidence)["snapshot.txt"], "report": filesUnder(r.t, report),
	}
}

func assertNowhere(t *testing.T, written map[string]any, value string) {
	t.Helper()
	for where, text := range written {
		assert.Empty(t, regexp.MustCompile(`.{0,60}`+regexp.QuoteMeta(value)).FindString(fmt.Sprintf("%+v", text)), where)
	}
}

func TestAnUndeclaredTokenIsWrittenNowhere(t *testing.T) {
	t.Parallel()
	button := func(script string) string {
		return `<button id=b>Go</button><script>const T = '` + token + `'; b.onclick = () => {` + script + `}</script>`
	}
	const tell = `o.textContent = 'It is ' + T; console.error('lost', T); throw new Error('bad ' + T)`
	for name, page := range map[string]string{
		"a link":              `<a href="/?api_key=` + token + `">Go</a>`,
		"a link's path":       `<a href="/#/reset/` + token + `">Go</a>`,
		"a form":              `<form method=post action="/?s=` + token + `"><button>Go</button></form>`,
		"a frame and a user":  button(``) + `<iframe src="/none#k=` + token + `"></iframe><a href="http://ada:` + token + `@localhost/">Away</a>`,
		"the page's fragment": button(`location.hash = 'access_token=' + T;` + tell),
		"a request, a socket": button(`fetch('/broken?t=' + T); new WebSocket('ws://' + location.host + '/ws?t=' + T)`),
		"a cookie":            button(`document.cookie = 'app=' + T;` + tell),
		"a header":            button(`fetch('/broken', { headers: { Authorization: 'Bearer ' + T } }).then(() => {` + tell + `})`),
		"storage":             button(`sessionStorage.me = JSON.stringify({ name: 'Ada', jwt: T });` + tell),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, report := newRig(t, out+page), t.TempDir()
			s := r.open(r.scripted(), prettyplay.WithSetting("builtin_first", true), prettyplay.WithSetting("report_dir", report))
			require.NoError(t, s.Step(t.Context(), "click Go"))
			assertNowhere(t, r.failAndClose(s, report), token[:10])
		})
	}
}

func TestAParamForAPasswordFieldIsWrittenNowhere(t *testing.T) {
	t.Parallel()
	const value, field = "letmein", `page.getByLabel('Second')`
	for name, code := range map[string]string{
		"filled":       `await ` + field + `.fill(params.b);`,
		"key by key":   `await ` + field + `.pressSequentially(params.b);`,
		"at the focus": `await ` + field + `.click(); await page.keyboard.type(params.b);`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, report := newRig(t, out+`<label>First <input></label>
				<label>Second <input type=password oninput="if (value.length == 7) console.error(o.textContent = 'got ' + value)"></label>`), t.TempDir()
			r.writes(`await page.getByLabel('First').fill(params.a); ` + code)
			s := r.open(r.scripted(), prettyplay.WithSetting("report_dir", report))
			require.NoError(t, s.Step(t.Context(), "put {{ params.a }} in First and {{ params.b }} in Second", prettyplay.Params{"a": "ada", "b": value}))
			assert.Equal(t, map[string]string{"a": "ada", "b": "«secret»"}, r.last(prettyplay.StepPassed).Params)
			assertNowhere(t, r.failAndClose(s, report), value)
		})
	}
	t.Run("the field is not found", func(t *testing.T) {
		t.Parallel()
		const sentence = "type {{ params.b }} into Password"
		r := newRig(t, out)
		r.seed(cache.Action, sentence, `await page.getByLabel('Password').fill(params.b);`)
		err := r.open(prettyplay.WithStrict(true)).Step(t.Context(), sentence, prettyplay.Params{"b": value})
		require.Error(t, err)
		assertNowhere(t, map[string]any{"error": err, "events": r.events, "log": r.log.String()}, value)
	})
}

func TestUndeclaredCredentialsChangeNoVerdict(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<label>PIN <input type=password></label><p>Order 1234</p><p>Key: <span id=k>`+token+`</span></p>
		<script>document.cookie = 'session=`+token+`'; location.hash = 'token=`+token+`'</script>`), t.Context()
	const read, order, address = "read the key into {% var key %}", "the order is {{ params.n }}", "the address has {{ params.key }}"
	r.seed(cache.Action, read, `return { key: await page.locator('#k').innerText() };`)
	r.seed(cache.Assertion, order, `expect(await page.getByText('Order').innerText()).toBe('Order ' + params.n);`)
	r.seed(cache.Assertion, address, `expect(page.url()).toContain('#token=' + params.key);`)
	s := r.open(prettyplay.WithSetting("report_dir", t.TempDir()))
	number := prettyplay.Params{"n": "1234"}
	require.NoError(t, s.Step(ctx, "type {{ params.n }} into PIN", number))
	require.NoError(t, s.Step(ctx, read))
	assert.Equal(t, "«secret»", r.last(prettyplay.StepPassed).Captures["key"])
	key, _ := s.Captured("key")
	assert.Equal(t, token, key)
	require.NoError(t, s.Expect(ctx, order, number))
	require.NoError(t, s.Expect(ctx, address))
	require.NoError(t, s.Expect(ctx, `the page shows "{{ params.n }}"`, number))
	require.NoError(t, s.Expect(ctx, `the URL contains "{{ params.key }}"`))
	require.Error(t, s.Expect(ctx, `the page does not show "{{ params.key }}"`))
}

func TestASecretInVarsIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t, `<label>Note <input></label>`)
	s := r.open(prettyplay.WithSecrets(map[string]string{"password": password, "other": "test"}))
	const sentence = `type "{{ vars.text }}" into Note`
	require.NoError(t, s.Step(t.Context(), sentence, prettyplay.Vars{"text": "latest"}))
	err := s.Step(t.Context(), sentence, prettyplay.Vars{"text": password})
	require.ErrorIs(t, err, prettyplay.ErrAuthoring)
	require.ErrorContains(t, err, "{{ secrets.NAME }}")
	assertNowhere(t, map[string]any{"error": err, "events": r.events, "files": r.files()}, "Zq7k")
}

func TestAFingerprintWithAKeyInItsAddressStillMatches(t *testing.T) {
	t.Parallel()
	const sentence = "get the export"
	r := newRig(t, `<a href="/?api_key=`+token+`">Export</a>`)
	r.writes(`await page.getByRole('link', { name: 'Export' }).click();`, `await page.getByRole('link', { name: 'Download' }).click();`)
	r.model.Always(llm.Classify, rot)
	s := r.open(r.scripted())
	require.NoError(t, s.Step(t.Context(), sentence))
	require.NoError(t, s.Close())
	path := r.path(cache.Action, sentence)
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(file), "to=/?api_key= ")
	require.NoError(t, os.WriteFile(path, bytes.Replace(file, []byte("api_key="), []byte("api_key="+token), 1), 0o644))

	r.serve("/", `<a href="/help">Help</a> <a href="/?api_key=`+token+`">Download</a>`)
	s = r.open(r.scripted())
	require.NoError(t, s.Step(t.Context(), sentence))
	require.NoError(t, s.Close())
	assert.Contains(t, r.entry(cache.Action, sentence).Code, "Download")
	assert.NotContains(t, r.allFiles(), token)
}

func TestANoteHoldsNoTokenAndFitsTheNextOne(t *testing.T) {
	t.Parallel()
	page := func(token, onClick string) string {
		return `<p>Saved as ` + token + `</p><p id=o></p><button onclick="` + onClick + `">Go</button><script>document.cookie = 'app=` + token + `'</script>`
	}
	r := newRig(t, page(token, `o.textContent = 'Saved'`))
	run := func(opts ...prettyplay.Option) error {
		s := r.open(opts...)
		defer s.Close()
		require.NoError(t, s.Step(t.Context(), "click Go"))
		return s.Expect(t.Context(), `the page shows "Saved"`)
	}
	require.NoError(t, run())
	assert.Contains(t, r.allFiles(), "Saved as «secret»")
	r.serve("/", page("QxVtPzRwKmNbLcJdHfGs", `o.textContent = 'Saved'`))
	require.NoError(t, run(prettyplay.WithStrict(true)))
	r.serve("/", page("QxVtPzRwKmNbLcJdHfGs", `o.textContent = 'No'`))
	require.ErrorContains(t, run(prettyplay.WithStrict(true)), "before the action too")
}

func TestACookieThatThePageShowsIsPaintedOver(t *testing.T) {
	t.Parallel()
	r := newRig(t, `<p style="position: fixed; inset: 0; margin: 0; font: 40px monospace; color: white">`+token+`</p>
		<script>document.cookie = 'app=`+token+`'</script>`)
	shot, err := r.open().Screenshot()
	require.NoError(t, err)
	picture, err := png.Decode(bytes.NewReader(shot))
	require.NoError(t, err)
	red, _, _, _ := picture.At(100, 20).RGBA()
	assert.Zero(t, red)
}
