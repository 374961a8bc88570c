package script

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/secret"
)

func untouched(t *testing.T) func(*Env) {
	return driven(func(_ context.Context, o op.Op) (any, error) {
		t.Errorf("%v reached the driver", o)
		return nil, nil
	})
}

func TestAnAssertionOnlyLooks(t *testing.T) {
	for _, code := range []string{
		`page.getByText('a').click()`, `page.getByText('a').hover()`, `page.keyboard.press('a')`, `page.mouse.move(1, 1)`,
		`page.goto('/')`, `page.reload()`, `page.close()`, `page.getByText('a').setInputFiles([])`,
	} {
		assert.Equal(t, op.Refused, op.CauseOf(play(t, "try { await "+code+" } catch {}", asAssertion, untouched(t)).Err), code)
	}
	assert.NoError(t, play(t, `await page.mouse.wheel(0, 9); await page.getByText('a').scrollIntoViewIfNeeded()`, asAssertion).Err)
}

func TestWhereGotoMayGo(t *testing.T) {
	named := func(e *Env) {
		e.Sentence = `open "https://Docs.test:443/a", http://plain.test. or wiki.test as admin`
		e.Settings.AllowedOrigins, e.Params["site"] = []string{"https://pay.test"}, "https://param.test/x"
	}
	for _, url := range []string{"/a", "https://docs.test/b", "http://plain.test", "https://wiki.test/", "https://pay.test/x", "https://param.test"} {
		assert.NoError(t, play(t, "await page.goto("+op.Quote(url)+")", named).Err, url)
	}
	for _, url := range []string{
		"file:///notes.txt", "data:text/html,paid", " JavaScript:1", "about:blank", "//other.test", `/\other.test`, "http://docs.test",
		"https://pay.test@other.test", "https://pay.test.other.test", "https://pay.test:8", "http://admin", "http://iki.test",
	} {
		assert.Equal(t, op.Refused, op.CauseOf(play(t, "await page.goto("+op.Quote(url)+")", named, untouched(t)).Err), url)
	}

	noApp := func(e *Env) { e.Settings.AppURL = "" }
	assert.NoError(t, play(t, `await page.goto('https://other.test')`, noApp).Err)
	assert.ErrorContains(t, play(t, `await page.goto('/a')`, noApp).Err, "a path needs app_url")
}

func TestCodeMayNotContainTheAppsOrigin(t *testing.T) {
	for _, code := range []string{`await page.goto('http://app.test:8080/a')`, "await page.goto(`HTTP://App.test:8080${1}`)", `await expect(page).toHaveURL(/app\.test:8080\/a/)`} {
		r := play(t, "await page.title();\n"+code, untouched(t))
		assert.ErrorContains(t, r.Err, "the app's own origin")
		assert.Equal(t, 3, r.Line)
	}
	assert.NoError(t, play(t, `page.getByText('http://app.test:80801 myapp.test:8080') // http://app.test:8080`).Err)
	assert.NoError(t, play(t, `page.getByText('ada@shop.test shop.test https://shop.test.org')`, func(e *Env) { e.Settings.AppURL = "https://shop.test" }).Err)
}

func TestUploadsComeFromUnderTheRoot(t *testing.T) {
	dir := t.TempDir()
	root, outside := filepath.Join(dir, "root"), filepath.Join(dir, "outside.txt")
	require.NoError(t, os.MkdirAll(filepath.Join(root, "sub"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(root, "sub", "a.json"), []byte("{}"), 0o600))
	require.NoError(t, os.WriteFile(outside, []byte("private"), 0o600))
	require.NoError(t, os.Symlink(filepath.Join("..", "outside.txt"), filepath.Join(root, "link")))
	require.NoError(t, os.WriteFile(filepath.Join(root, "large"), nil, 0o600))
	require.NoError(t, os.Truncate(filepath.Join(root, "large"), maxUpload+1))
	rooted := func(e *Env) { e.Settings.UploadRoot = root }

	file := op.File{Name: "a.json", MIMEType: "application/json", Data: []byte("{}")}
	r := play(t, `await (await page.waitForEvent('filechooser')).setFiles(['./sub/a.json', `+op.Quote(filepath.Join(root, "sub", "a.json"))+`])`, rooted)
	require.NoError(t, r.Err)
	assert.Equal(t, []any{op.FileChooser{ID: 1}, []op.File{file, file}}, r.Trace[1].Op.Args)

	for _, path := range []string{"../outside.txt", outside, "link", "sub", "none.txt", "large", ""} {
		err := play(t, `await page.getByLabel('File').setInputFiles(`+op.Quote(path)+`)`, rooted, untouched(t)).Err
		assert.Equal(t, op.Refused, op.CauseOf(err), path)
		assert.ErrorContains(t, err, "upload_root")
	}
}

func TestASecretCanOnlyBeTyped(t *testing.T) {
	r := play(t, `await page.getByLabel('Password').fill(secrets.password)`)
	require.NoError(t, r.Err)
	assert.Equal(t, "hunter2", r.Trace[0].Op.Args[0].(op.Secret).Reveal())

	for _, code := range []string{
		`String(s)`, `s + ''`, "`${s}`", `JSON.stringify({ s })`, `[s].join()`, `s.length`, `s[0]`, `s == 'a'`, `return { s }`, `console.log(s)`,
		`page.getByText(s)`, `page.getByRole('a', { name: s })`, `page.goto(s)`, `page.keyboard.press(s)`, `expect(s).toBe('a')`, `expect([s]).toEqual([])`,
		`expect(page.locator('a')).toHaveText(s)`,
	} {
		r := play(t, "const [s] = Object.values(secrets); try { "+code+" } catch {}", untouched(t))
		assert.ErrorContains(t, r.Err, "a secret can only be typed", code)
	}
}

func TestUnknownParamsAndSecretsFailBeforeThePageIsTouched(t *testing.T) {
	assert.ErrorContains(t, play(t, `await page.reload(); params.name`, untouched(t)).Err, "params.name is not named in the sentence, whose params are: user")
	assert.ErrorContains(t, play(t, `await page.reload(); const { pin } = secrets`, untouched(t)).Err, "secrets.pin is not named")
}

func TestWhatThePageEchoesIsHidden(t *testing.T) {
	hide := &secret.Set{}
	hide.Add("[hidden]", "hunter2")
	r := play(t, `const seen = [await page.getByText('a').allInnerTexts(), (await page.waitForEvent('download')).url()];
		await page.reload().catch((e) => seen.push(e.message));
		throw new Error(seen.join().split('').join('.'))`, func(e *Env) { e.Hide = hide }, driven(func(_ context.Context, o op.Op) (any, error) {
		switch o.Method {
		case "reload":
			return nil, &op.Error{Message: "hunter2", Received: "hunter2", Hints: []string{"hunter2"}}
		case "waitForEvent":
			return op.Download{URL: "/hunter2"}, nil
		}
		return []any{"HUNTER2"}, nil
	}))
	assert.ErrorContains(t, r.Err, "h.i.d.d.e.n")
	assert.NotRegexp(t, `(?i)h\.?u\.?n\.?t`, fmt.Sprint(r.Err, r.Trace))
}
