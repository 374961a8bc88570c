package effect

import (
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
	"github.com/prettyplay/prettyplay/internal/stepcode"
)

const password = "correct-horse-42"

// open returns a browser that shows html, and what code needs to run on it.
func open(t *testing.T, html string, params map[string]string, limit time.Duration) (*browser.Session, script.Env) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	}))
	t.Cleanup(server.Close)
	settings := config.Defaults()
	settings.AppURL, settings.ExpectTimeout = server.URL, limit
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
	session, env := open(t, html, params, long)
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
	_, env := open(t, html, params, limit)
	return run(t, code, env)
}

// How long a replay's checks wait, when they must pass and when they must fail.
const long, short = 10 * time.Second, 200 * time.Millisecond

func step(body string) string {
	return "async function step({ page, expect, ui, params, secrets }) {\n  " + body + "\n}\n"
}

func TestWrite(t *testing.T) {
	const field = `<input id=a><input id=b>`
	const keys = `<input id=a onkeyup=""><input id=b>`
	for name, c := range map[string]struct{ html, code, want string }{
		"a call becomes its word": {field, `await page.locator('#a').fill('Ada');`, `await ui.type(page.locator('#a'), 'Ada');`},
		"with the options that it needs": {
			keys, "await page\n    .locator('#a')\n    .fill('Ada', { timeout: 9e3 });", `await ui.type(page.locator('#a'), 'Ada', { keys: true, timeout: 9e3 });`,
		},
		"a word gains options, and loses allowances": {
			keys, `await ui.type(page.locator('#a'), 'Ada', { verify: false });`, `await ui.type(page.locator('#a'), 'Ada', { keys: true });`,
		},
		"a loop": {
			keys, `for (const id of ['#a', '#b']) await page.locator(id).fill(id);`, `for (const id of ['#a', '#b']) await ui.type(page.locator(id), id, { keys: true });`,
		},
		"no statement": {keys, `return page.locator('#a').fill(String(1, 2));`, `return ui.type(page.locator('#a'), String(1, 2), { keys: true });`},
		"brackets":     {field, `await (await page.locator('input').all())[1].fill(('a' + 'b'));`, `await ui.type((await page.locator('input').all())[1], ('a' + 'b'));`},
		"clearing":     {`<input value=x>`, `await page.locator('input').clear();`, `await ui.type(page.locator('input'), '');`},
		"the keyboard": {
			field, "await page.locator('#a').click();\n  await page.keyboard.type('Ada');",
			"await page.locator('#a').click();\n  await page.keyboard.type('Ada');\n  await expect(page.locator('input:focus, textarea:focus')).toHaveValue('Ada');",
		},
		"options by value": {
			`<select multiple><option value=1>A<option value=2>B<option value=3>C</select>`,
			`await page.locator('select').selectOption(['1', { label: 'C' }]);`, `await ui.choose(page.locator('select'), ['1', 'C']);`,
		},
		"a box": {`<input type=checkbox checked>`, `await page.locator('input').uncheck();`, `await ui.tick(page.locator('input'), false);`},
		"a field that leaves": {
			`<input oninput="this.remove()">`, `await page.locator('input').fill('1');`, `await ui.type(page.locator('input'), '1', { verify: false });`,
		},
		"a date in the field's format": {
			`<input placeholder=dd.mm.yyyy>`, `await page.locator('input').fill('4 March 2027');`, `await ui.setDate(page.locator('input'), '4 March 2027', { format: 'dd.mm.yyyy' });`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			written, err := generate(t, c.html, step(c.code), nil)
			require.NoError(t, err)
			assert.Equal(t, stepcode.Layout(step(c.want)), written)
			assert.True(t, SameInputs(step(c.code), written))
			require.NoError(t, replay(t, c.html, written, nil, long).Err, written)
		})
	}
}

func TestTheStepFunctionGainsItsNames(t *testing.T) {
	t.Parallel()
	written, err := generate(t, `<input>`, `async function step({ page }) { await page.locator('input').fill('x') }`, nil)
	require.NoError(t, err)
	assert.Equal(t, `async function step({ page, ui }) { await ui.type(page.locator('input'), 'x') }`, written)
}

func TestAWordNeedsUI(t *testing.T) {
	t.Parallel()
	code := step(`await enter(page);`) + `async function enter(page) { await page.locator('input').fill('Ada'); }`
	_, err := generate(t, `<input onkeyup="">`, code, nil)
	assert.ErrorContains(t, err, "make it a statement of its own in the step function")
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
	session, env := open(t, `<input maxlength=2>`, nil, long)
	env.Sentence = `Try to type "long" into Code`
	watcher := Watch(session, env)
	env.Driver = watcher
	code := step(`await page.locator('input').fill('long');`)
	result := run(t, code, env)
	require.NoError(t, result.Err)
	written, err := watcher.Write(t.Context(), code, result)
	require.NoError(t, err)
	assert.Contains(t, written, "verify: false }")
}

// v1 is a step as that format had it.
var v1 = step(`await page.locator('#a').fill('Ada');
  // Its effect:
  await expect(page.locator('#a')).toHaveValue('Ada');
  // In place of
  // await page.locator('#b').fill('Lovelace');
  {
    const field = page.locator('#b');
    await field.pressSequentially('Lovelace');
    await expect(field).toHaveValue('Lovelace');
  }
  await page.locator('button').click();`)

func TestAFailureInAnOldBlockIsItsInputs(t *testing.T) {
	t.Parallel()
	session, env := open(t, `<input id=a><input id=b maxlength=4><button>Go</button>`, nil, short)
	undone, lost := Undo(t.Context(), v1, run(t, v1, env), env)
	require.Len(t, undone.Trace, 2)
	assert.NoError(t, undone.Trace[0].Err)
	assert.Equal(t, "page.locator('#b').fill('Lovelace')", undone.Trace[1].Op.String())
	assert.Equal(t, op.Blocked, op.CauseOf(undone.Trace[1].Err))
	require.NotNil(t, lost)

	watcher := Watch(session, env)
	env.Driver = watcher
	require.NoError(t, run(t, step(`await page.locator('#b').fill('Love');`), env).Err)
	assert.ErrorContains(t, watcher.Mends(lost), "second go")
}
