package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

func signIn(play *prettyplay.Play, name string) {
	play.Shared("sign in", func(p *prettyplay.Play) { p.Step("enter as {{ params.name }}", prettyplay.Params{"name": name}) })
}

var peopleSuite = []testing.InternalTest{{Name: "TestTwo", F: func(t *testing.T) {
	play := prettyplay.New(t)
	bob := play.As("bob")
	signIn(play, "ada")
	signIn(bob, "bob")
	play.Step("greet {{ params.name }}", prettyplay.Params{"name": "ada"})
	bob.Step("greet {{ params.name }}", prettyplay.Params{"name": "bob"})
}}, {Name: "TestRunsSession", F: asCy}, {Name: "TestRestoresSession", F: asCy}}

func asCy(t *testing.T) {
	cy := prettyplay.New(t).As(t.Name())
	cy.Session("cy", func(p *prettyplay.Play) { signIn(p, "cy") })
	cy.Shared("greeting", func(p *prettyplay.Play) { p.Step("greet {{ params.name }}", prettyplay.Params{"name": "cy"}) })
}

// recordPeople runs peopleSuite against an app that greets whoever last entered in a browser.
func recordPeople(t *testing.T) (p *project, gone string) {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if name := r.FormValue("name"); name != "" {
			http.SetCookie(w, &http.Cookie{Name: "name", Value: name})
		}
		fmt.Fprintf(w, "<!doctype html><h1>%s</h1>", r.Header.Get("Cookie"))
	}))
	t.Cleanup(app.Close)
	p = newProject(t)
	p.write("prettyplay.toml", "strict = true\nreport_dir = 'report'\nexpect_timeout = 20\napp_url = '"+app.URL+
		"'\n[browser]\ntimezone = 'Asia/Tokyo'\ncolor_scheme = 'dark'\ngeolocation = '52.5, 13.4'\npermissions = ['geolocation']")
	p.write("app_test.go", "package app\nfunc TestTwo(t *testing.T) {}")
	p.write("flows/flows.go", `package flows; func Up() { shared("sign up"); step("enter the code {{ vars.code }}") }`)
	code := func(body string) string { return "async function step({ page, expect, params }) {\n  " + body + "\n}" }
	p.cached(steps, cache.Entry{Key: "sign in", Text: "enter as {{ params.name }}", Code: code("await page.goto('/?name=' + params.name);")})
	for _, key := range []string{"TestTwo", "greeting"} {
		p.cached(steps, cache.Entry{Key: key, Text: "greet {{ params.name }}",
			Code: code("await page.goto('/');\n  await expect(page.getByRole('heading')).toHaveText('name=' + params.name);")})
	}
	p.cached(steps, cache.Entry{Key: "sign in", Text: "enter the code 7"})
	p.cached(steps, cache.Entry{Key: "sign up", Text: "used by a skipped test"})
	gone = p.cached(steps, cache.Entry{Key: "sign in", Text: "an old sentence"})
	p.spawn("people", "", 0)
	return p, gone
}

func TestPeopleAndSharedFlows(t *testing.T) {
	p, gone := recordPeople(t)
	assert.Contains(t, p.run(exitOK, "check"), "6 step files, 0 problems")

	var e exported
	p.runJSON(exitOK, &e, "export", "TestTwo")
	assert.Empty(t, e.Warnings)
	assert.Regexp(t, `(?s)run\("enter as.*as\.get\("bob"\)\("enter as.*run\("greet.*as\.get\("bob"\)\("greet`, e.Spec)

	p.runJSON(exitOK, &e, "export", "TestRestoresSession")
	assert.Empty(t, e.Warnings)
	assert.Regexp(t, `(?s)as\.get\("TestRestoresSession"\)\("enter as.*\("greet`, e.Spec)
	assert.Contains(t, e.Spec, `timezoneId: "Asia/Tokyo"`)

	page := p.read(p.dir + "/report/index.html")
	assert.Contains(t, page, `<span class="tag person">bob</span>`)
	assert.Contains(t, page, "shared: sign in")

	var got pruning
	p.runJSON(exitOK, &got, "prune", "--delete")
	assert.ElementsMatch(t, []string{"sign in", "sign up"}, keys(got.Kept))
	assert.Len(t, got.Stale, 1)
	assert.NoFileExists(t, gone)
}
