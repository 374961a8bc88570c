package main

import (
	"crypto/rand"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var exportSuite = []testing.InternalTest{
	{Name: "TestTour", F: func(t *testing.T) {
		play := prettyplay.New(t)
		play.Step("open /")
		play.Step("read the ticket into {% var ticket %}")
		play.Group("fill the form", func(g *prettyplay.Play) {
			g.Step("type {{ params.name }} and {{ params.ticket }}", prettyplay.Params{"name": `A "d'a"`})
			g.Step("type {{ secrets.pin }}")
			g.Step("upload the note")
		})
		play.Step("click Next")
		play.Step("click Next")
		play.Expect("this is the help")
		play.Step("close the help")
		play.Step("send the form")
		play.Expect("it was accepted")
	}},
	{Name: "TestFails", F: func(t *testing.T) { prettyplay.New(t).Step("not cached") }},
}

// tourSteps holds the body of each step of TestTour, or its whole code.
var tourSteps = map[string]string{
	"open /":                                "await page.goto('/');",
	"read the ticket into {% var ticket %}": "return { ticket: await page.getByTestId('ticket').innerText() };",
	"type {{ params.name }} and {{ params.ticket }}": `function field(page, name) {
  return page.getByLabel(name);
}

async function step({ page, params }) {
  await field(page, 'Name').fill(params.name);
  await field(page, 'Ticket').fill(params.ticket);
} // both at once`,
	"type {{ secrets.pin }}": "await page.getByLabel('PIN').fill(secrets.pin);",
	"upload the note":        "await page.getByLabel('Note').setInputFiles('note.txt');",
	"click Next": `async function step({ page }) {
  page.once('dialog', (dialog) => dialog.accept('typed'));
  await page.getByRole('button', { name: 'Next' }).click();
}

async function step2({ page }) {
  const popup = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Next' }).click();
  await (await popup).bringToFront();
}`,
	"this is the help": "await expect(page).toHaveTitle('Help');",
	"close the help":   "await page.close();",
	"send the form":    "await page.getByRole('button', { name: 'Send' }).click();",
	"it was accepted":  "await expect(page.getByRole('heading')).toHaveText('Accepted');",
}

// tourApp accepts its form only if every part of TestTour was carried out.
func tourApp(t *testing.T, pin string) *httptest.Server {
	ticket := rand.Text()
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><p data-qa=ticket>%s</p>
<form method=post enctype=multipart/form-data onsubmit="width.value = innerWidth; return confirm('Sure?')">
<label>Name <input name=name></label><label>Ticket <input name=ticket></label>
<label>PIN <input name=pin type=password></label><label>Note <input name=note type=file></label>
<input name=answer type=hidden><input name=width type=hidden>
<button type=button onclick="answer.value = prompt('Well?')">Next</button>
<a href=/help target=_blank>Next</a><button>Send</button></form>`, ticket)
	})
	routes.HandleFunc("GET /help", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<title>Help</title>") })
	routes.HandleFunc("POST /{$}", func(w http.ResponseWriter, r *http.Request) {
		note, _, err := r.FormFile("note")
		session, noCookie := r.Cookie("session")
		if !assert.NoError(t, err) || !assert.NoError(t, noCookie) {
			return
		}
		content, _ := io.ReadAll(note)
		if assert.Equal(t, []string{`A "d'a"`, ticket, pin, "hello", "typed", "900", "stored"}, []string{
			r.FormValue("name"), r.FormValue("ticket"), r.FormValue("pin"), string(content), r.FormValue("answer"), r.FormValue("width"), session.Value,
		}) {
			fmt.Fprint(w, "<h1>Accepted</h1>")
		}
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server
}

// recordTour runs exportSuite in a browser, and returns its project and its app's address.
func recordTour(t *testing.T) (*project, string) {
	p, app := newProject(t), tourApp(t, "hunter2")
	p.write("prettyplay.toml", `strict = true
report_dir = "report"
test_id_attribute = "data-qa"
storage_state = "state.json"
action_timeout = 20
expect_timeout = 25
browser = { screen = "900x600", accept_dialogs = true }`)
	p.write("testdata/note.txt", "hello")
	p.write("state.json", `{"cookies": [{"name": "session", "value": "stored", "domain": "127.0.0.1", "path": "/",
		"expires": -1, "httpOnly": false, "secure": false, "sameSite": "Lax"}], "origins": []}`)
	for text, code := range tourSteps {
		e := cache.Entry{Key: "TestTour", Text: text, Code: code}
		if strings.Contains(code, "expect(") {
			e.Type = cache.Assertion
		}
		if !strings.Contains(code, "function step") {
			e.Code = "async function step({ page, expect, params, secrets }) {\n  " + code + "\n}"
		}
		p.cached(steps, e)
	}
	p.env = append(p.env, "PRETTYPLAY_APP_URL="+app.URL, "PRETTYPLAY_SECRET_PIN=hunter2")
	out, _ := p.spawn("export", "", 1)
	require.NotContains(t, out, "FAIL: TestTour")
	return p, app.URL
}

func TestExport(t *testing.T) {
	p, address := recordTour(t)
	var got exported
	p.runJSON(exitOK, &got, "export", "TestTour", "--out", "e2e/tour.spec.js")
	assert.Equal(t, got.Spec, p.read(filepath.Join(p.dir, got.File)))
	assert.Empty(t, got.Warnings)

	const golden = "testdata/tour.spec.js.golden"
	spec := strings.ReplaceAll(got.Spec, address, "http://127.0.0.1:8080")
	if *update {
		require.NoError(t, os.WriteFile(golden, []byte(spec), 0o666))
	}
	assert.Equal(t, p.read(golden), spec)

	assert.Equal(t, strings.ReplaceAll(got.Spec, `"../`, `"`), p.run(exitOK, "export", "TestTour", "--package", "."))
	assert.Contains(t, p.run(exitProblem, "export", "TestTour", "--out", got.File), "exists")
	assert.Contains(t, p.run(exitProblem, "export", "TestFails"), "the latest run of TestFails failed")
	assert.Contains(t, p.run(exitProblem, "export", "TestTuor"), `did you mean "TestTour"?`)
	assert.Contains(t, p.run(exitProblem, "export", "TestTour", "--package", "web"), "the package web has no record")
	assert.Contains(t, newProject(t).run(exitProblem, "export", "TestTour"), "report_dir is not set")
}

func TestTheSupportFileReplacesOnlyItself(t *testing.T) {
	p := newProject(t)
	assert.Contains(t, p.run(exitProblem, "export"), "name the TEST")
	for range 2 {
		assert.Contains(t, p.run(exitOK, "export", "--support", "e2e"), "prettyplay.js")
	}
	p.write("e2e/prettyplay.js", "// mine")
	assert.Contains(t, p.run(exitProblem, "export", "--support", "e2e"), "not a file that export wrote")
}
