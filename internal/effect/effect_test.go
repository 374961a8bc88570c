package effect

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

const password = "correct-horse-42"

// open returns a browser that shows html, and what code needs to run on it.
func open(t *testing.T, html string, params map[string]string) (*browser.Session, script.Env) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	}))
	t.Cleanup(server.Close)
	settings := config.Defaults()
	settings.AppURL = server.URL
	hide := &secret.Set{}
	hide.Add("{{ secrets.password }}", password)
	session, err := browser.Open(t.Context(), browser.Options{Settings: settings, Secrets: hide})
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	_, err = op.Do(t.Context(), session.Driver(), op.Op{Method: "goto", Class: op.Navigation, Args: []any{server.URL}, Timeout: time.Minute})
	require.NoError(t, err)
	return session, script.Env{Driver: session.Driver(), Settings: settings, Use: 1, Params: params, Secrets: map[string]string{"password": password}, Hide: hide}
}

func run(t *testing.T, code string, env script.Env) script.Result {
	t.Helper()
	program, err := script.Compile(code)
	require.NoError(t, err, code)
	return program.Run(t.Context(), env)
}

// generate runs code for the first time, and returns what would be saved.
func generate(t *testing.T, html, code string, params map[string]string) (string, error) {
	t.Helper()
	session, env := open(t, html, params)
	watcher := Watch(session, env)
	env.Driver = watcher
	result := run(t, code, env)
	if result.Err != nil {
		return "", result.Err
	}
	return watcher.Write(t.Context(), code, result)
}

func replay(t *testing.T, html, code string, params map[string]string, limit time.Duration) script.Result {
	t.Helper()
	_, env := open(t, html, params)
	env.Settings.ExpectTimeout = limit
	return run(t, code, env)
}

// How long a replay's checks wait, when they must pass and when they must fail.
const long, short = 10 * time.Second, 200 * time.Millisecond

func step(body string) string {
	return "async function step({ page, expect, params, secrets }) {\n  " + body + "\n}\n"
}

func TestWrite(t *testing.T) {
	const field = `<input id=a><input id=b>`
	const keys = `<input id=a onkeyup=""><input id=b>`
	for name, c := range map[string]struct{ html, code, want string }{
		"a check follows its input": {field, step(`await page.locator('#a').fill('Ada');`), step(`await page.locator('#a').fill('Ada');
  // Its effect:
  await expect(page.locator('#a')).toHaveValue('Ada');`)},
		"a way stands in its place": {keys, step("await page\n    .locator('#a')\n    .fill('Ada');"), step(`// In place of
  // await page
  //   .locator('#a')
  //   .fill('Ada');
  {
    const field = page.locator('#a');
    const value = 'Ada';
    await field.press('ControlOrMeta+a');
    await field.press('Backspace');
    await field.pressSequentially(value);
    await expect(field).toHaveValue(value);
  }`)},
		"a loop":                             {html: field, code: step(`for (const id of ['#a', '#b']) await page.locator(id).fill(id);`)},
		"a value that is not the same twice": {html: field, code: step(`await page.locator('#a').fill(String(Math.random()));`)},
		"names that a block uses":            {html: keys, code: step("const value = page.locator('#a'), field = 'x';\n  await value.fill(field);")},
		"one line, and no expect":            {html: field, code: `async function step({ page }) { await page.locator('#a').fill('x'); await page.locator('#b').fill('y') }`},
		"the keyboard":                       {html: field, code: step("await page.locator('#a').click();\n  await page.keyboard.type('Ada');")},
		"options by value": {
			html: `<select multiple><option value=1>A<option value=2>B<option value=3>C</select>`,
			code: step(`await page.locator('select').selectOption(['1', { label: 'C' }]);`),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			written, err := generate(t, c.html, c.code, nil)
			require.NoError(t, err)
			if c.want != "" {
				assert.Equal(t, c.want, written)
				assert.Equal(t, c.code, Plain(written))
			}
			assert.Contains(t, written, "toHaveValue")
			assert.NotContains(t, Plain(written), "toHaveValue")
			assert.Equal(t, script.OutlineOf(c.code).Methods, script.OutlineOf(Plain(written)).Methods)
			require.NoError(t, replay(t, c.html, written, nil, long).Err, written)
		})
	}
}

func TestAWayNeedsAStatement(t *testing.T) {
	t.Parallel()
	_, err := generate(t, `<input onkeyup="">`, step(`return page.locator('input').fill('Ada');`), nil)
	assert.ErrorContains(t, err, "make it a statement of its own")
}

func TestACheckHoldsForOtherParams(t *testing.T) {
	t.Parallel()
	const mask = `<input maxlength=9 oninput="value = value.replace(/\D/g, '').replace(/(.{4})(?=.)/g, '$1 ')">`
	written, err := generate(t, mask, step(`await page.locator('input').fill(params.card);`), map[string]string{"card": "4111"})
	require.NoError(t, err)
	require.NoError(t, replay(t, mask, written, map[string]string{"card": "41112222"}, long).Err)
	assert.ErrorContains(t, replay(t, mask, written, map[string]string{"card": "4111222233"}, short).Err, "received: '4111 2222 3'")
}

func TestASecretIsCheckedAndNotShown(t *testing.T) {
	t.Parallel()
	code := step(`await page.locator('input').fill(secrets.password);`)
	_, err := generate(t, `<input maxlength=12>`, code, nil)
	require.ErrorContains(t, err, "does not keep the text")
	assert.NotContains(t, err.Error(), password[:7])

	written, err := generate(t, `<input>`, code, nil)
	require.NoError(t, err)
	require.NoError(t, replay(t, `<input>`, written, nil, long).Err)
	cut := replay(t, `<input maxlength=12>`, written, nil, short)
	require.ErrorContains(t, cut.Err, "expected: secrets.password")
	assert.NotContains(t, cut.Err.Error(), password[:7])
}

func TestTryingIsNotJudged(t *testing.T) {
	t.Parallel()
	session, env := open(t, `<input maxlength=2>`, nil)
	env.Sentence = `Try to type "long" into Code`
	watcher := Watch(session, env)
	env.Driver = watcher
	code := step(`await page.locator('input').fill('long');`)
	result := run(t, code, env)
	require.NoError(t, result.Err)
	written, err := watcher.Write(t.Context(), code, result)
	require.NoError(t, err)
	assert.NotContains(t, written, "expect(")
}

func TestUndo(t *testing.T) {
	t.Parallel()
	code := step("await page.locator('#a').fill('Ada');\n  await page.locator('#b').fill('Lovelace');\n  await page.locator('button').click();")
	written, err := generate(t, `<input id=a><input id=b onkeyup=""><button>Go</button>`, code, nil)
	require.NoError(t, err)
	_, env := open(t, `<input id=a><input id=b maxlength=4><button>Go</button>`, nil)
	env.Settings.ExpectTimeout = short
	undone, lost := Undo(t.Context(), written, run(t, written, env), env)
	require.Len(t, undone.Trace, 2)
	assert.NoError(t, undone.Trace[0].Err)
	assert.Equal(t, "page.locator('#b').fill('Lovelace')", undone.Trace[1].Op.String())
	var failed *op.Error
	require.ErrorAs(t, undone.Trace[1].Err, &failed)
	assert.Equal(t, op.Blocked, failed.Cause)
	assert.NotNil(t, lost)
}

func TestReformatted(t *testing.T) {
	for _, c := range []struct {
		typed, shown string
		keeps        bool
	}{
		{"4111111111111111", "4111 1111 1111 1111", true},
		{"555-123-4567", "+1 (555) 123 4567", true},
		{"sw1a1aa", "SW1A 1AA", true},
		{"1200.50", "$1,200.5", true},
		{"5", "5.00", true},
		{"14.03.2027", "14/03/2027", true},
		{` a]^\-😀 `, `a]^\-😀`, true},
		{"", "__/__", true},
		{"", "old", false},
		{"90210", "9021", false},
		{"5", "15", false},
		{"5", "5.50", false},
		{"-5", "5", false},
		{"12.5", "125", false},
		{"ada@example.com", "adaexample.com", false},
		{"Zoë", "Zo", false},
		{"ああああああああああああああああああああああああああああああああああああああああ", "あああああああああああああああああああああああああああああああああああああああ", false},
	} {
		a := &action{ctx: context.Background(), w: &Watcher{env: script.Env{Settings: config.Defaults()}}, op: op.Op{Args: []any{c.typed}}}
		assert.Equal(t, c.keeps, a.keeps(c.shown), "%q shown as %q", c.typed, c.shown)
	}
}
