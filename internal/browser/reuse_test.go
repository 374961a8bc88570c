package browser

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
)

// leftovers are the ways in which a page can leave something behind, and whether its tab is then still reused.
var leftovers = []struct {
	name, script string
	reused       bool
}{
	{"a cookie", `document.cookie = 'a=1; max-age=999'`, true},
	{"a cookie of the server", `await fetch('/cookie')`, true},
	{"a cookie of another site", `await fetch('OTHER/cookie', { mode: 'no-cors', credentials: 'include' })`, true},
	{"local storage", `localStorage.a = 1`, true},
	{"session storage", `sessionStorage.a = 1`, true},
	{"an open database", `await new Promise(done => indexedDB.open('a').onsuccess = done)`, true},
	{"cache storage", `await (await caches.open('a')).put('/a', new Response('a'))`, true},
	{"a private file", `await (await navigator.storage.getDirectory()).getFileHandle('a', { create: true })`, true},
	{"a storage bucket", `await (await navigator.storageBuckets.open('a')).caches.open('a')`, true},
	{"a lock", `await new Promise(held => navigator.locks.request('a', () => new Promise(held)))`, true},
	{"cached responses", `await cached()`, true},
	{"history", `history.pushState(1, '', '#a'); history.pushState(2, '', '#b')`, true},
	{"the window's name", `name = 'a'`, true},
	{"what is saved on leaving", `onpagehide = () => { localStorage.b = sessionStorage.b = name = 'b'; navigator.sendBeacon('/cookie?late') }`, true},
	{"a question on leaving", `onbeforeunload = e => e.preventDefault()`, true},
	{"a busy writer", `setInterval(() => localStorage.c = sessionStorage.c = document.cookie = 'c=1')`, true},
	{"a beacon under way", `navigator.sendBeacon('/cookie?late')`, false},
	{"a deferred request", `fetchLater('/cookie?late')`, false},
	{"a service worker", `await navigator.serviceWorker.register('/worker.js')`, false},
	{"a shared worker", `new SharedWorker('/worker.js')`, false},
	{"a frame of another site", `await new Promise(done => Object.assign(document.body.appendChild(document.createElement('iframe')), { onload: done, src: 'OTHER/stores' }))`, false},
	{"a popup", `open('/stores')`, false},
	{"credentials", `await new Promise(done => { const x = new XMLHttpRequest(); x.open('GET', '/private', true, 'ada', 'x'); x.onloadend = done; x.send() })`, false},
	{"client hints", `await fetch('/hints')`, false},
	{"HSTS on a redirect", `await fetch('/strict')`, false},
	{"a download under way", `link('/cookie?late', { download: 'a' })`, false},
	{"a download for a new tab", `link('/cookie?late', { download: 'a', target: '_blank' })`, false},
	{"a download of an empty frame", `link('/cookie?late', { download: 'a' }, document.body.appendChild(document.createElement('iframe')).contentDocument)`, false},
	{"a download in a hidden frame", `document.body.appendChild(document.createElement('iframe')).src = '/file?late'; await fetch('/cookie?late')`, false},
	{"a request that the page aborted", `await fetch('/cookie?late', { signal: AbortSignal.timeout(20) }).catch(() => fetch('/sent'))`, true},
	{"a beacon of an earlier page", `navigator.sendBeacon('/cookie?late'); await leave()`, false},
	{"a beacon on leaving an earlier page", `onpagehide = () => navigator.sendBeacon('/cookie?late'); await leave()`, false},
	{"a beacon of a removed frame", `const f = document.body.appendChild(document.createElement('iframe')); f.contentWindow.fetch('/cookie?late', { keepalive: true }); f.remove()`, false},
	{"a socket that is opening", `new WebSocket('/cookie?late')`, true},
}

const leftoverPage = `<!doctype html><body><p id=o></p><script>
	const text = async (...args) => (await fetch(...args)).text();
	const cached = async () => [
		await text('/cached'), (await import('/cached.js?' + 0)).default,
		await text('OTHER/preflighted', { method: 'PUT' }),
	];
	const link = (href, more, doc = document) => Object.assign(doc.body.appendChild(doc.createElement('a')), { href }, more).click();
	const leave = () => new Promise(() => location.replace('/?script='));
	const survey = async () => ({
		cookie: document.cookie + await text('/sent') + await text('OTHER/sent', { credentials: 'include' }),
		stored: localStorage.length + sessionStorage.length + (await indexedDB.databases()).length + (await caches.keys()).length,
		files: (await Array.fromAsync((await navigator.storage.getDirectory()).keys())).length + ((await navigator.storageBuckets?.keys()) ?? []).length,
		locks: (await navigator.locks.query()).held.length,
		workers: (await navigator.serviceWorker.getRegistrations()).length,
		active: navigator.userActivation.hasBeenActive, history: history.length, name, referrer: document.referrer,
		cached: await cached(),
	});
	(async () => { SCRIPT })().then(result => o.textContent = JSON.stringify(result ?? 'done'), error => o.textContent = error);
</script>`

// leftoverSite serves a page that runs the script in its query. What may be cached says in which test it was served.
func leftoverSite(t *testing.T, test *atomic.Int32) string {
	var preflighted atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
		h.Set("Access-Control-Allow-Credentials", "true")
		if strings.HasSuffix(r.URL.Path, ".js") {
			h.Set("Content-Type", "text/javascript")
		}
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, strings.ReplaceAll(strings.Replace(leftoverPage, "SCRIPT", r.FormValue("script"), 1), "OTHER", otherSite("http://"+r.Host)))
		case "/strict":
			h.Set("Strict-Transport-Security", "max-age=999")
			http.Redirect(w, r, "/sent", http.StatusFound)
		case "/file":
			h.Set("Content-Disposition", "attachment")
			fallthrough
		case "/cookie":
			if r.URL.RawQuery == "late" {
				time.Sleep(200 * time.Millisecond)
			}
			h["Set-Cookie"] = []string{"s=1; HttpOnly", "p=1; Secure; SameSite=None; Partitioned", "n=1; Secure; SameSite=None"}
		case "/sent":
			fmt.Fprint(w, r.Header.Get("Cookie"), r.Header.Get("Authorization"), r.Header.Get("Sec-CH-UA-Arch"))
		case "/cached", "/cached.js":
			h.Set("Cache-Control", "max-age=9999")
			fmt.Fprintf(w, "export default 'test %d'", test.Load())
		case "/preflighted":
			h.Set("Access-Control-Allow-Methods", "PUT")
			h.Set("Access-Control-Max-Age", "600")
			if r.Method == http.MethodOptions {
				preflighted.Store(test.Load())
			} else {
				fmt.Fprint(w, "test ", preflighted.Load())
			}
		case "/private":
			if _, _, ok := r.BasicAuth(); !ok {
				h.Set("WWW-Authenticate", `Basic realm="a"`)
				w.WriteHeader(http.StatusUnauthorized)
			}
		case "/hints":
			h.Set("Accept-CH", "Sec-CH-UA-Arch")
		case "/stores":
			h.Set("Content-Type", "text/html")
			_, _ = io.WriteString(w, "<script>localStorage.a = 1</script>")
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// unshared gives a test a browser of its own, so that no other takes its tabs.
func unshared(t *testing.T) config.Settings {
	settings := testSettings()
	settings.Browser.Args = append(settings.Browser.Args, "--for-"+t.Name())
	return settings
}

func runScript(t *testing.T, s *Session, site, script string) any {
	t.Helper()
	done := expect(css("#o"), "toBeEmpty")
	done.Not = true
	return must(t, s, visit(site+"/?script="+url.QueryEscape(script)), done, readOutput)
}

func TestTheNextTestFindsNothingOfTheLast(t *testing.T) {
	t.Parallel()
	var test atomic.Int32
	settings, site := unshared(t), leftoverSite(t, &test)
	random := rand.New(rand.NewPCG(1, 2))
	var rounds [][]int
	for i := range leftovers {
		rounds = append(rounds, []int{i})
	}
	for range 6 {
		rounds = append(rounds, random.Perm(len(leftovers))[:4])
	}
	for _, round := range rounds {
		round = slices.DeleteFunc(round, func(i int) bool { // Firefox has neither
			return onFirefox && (leftovers[i].name == "a storage bucket" || leftovers[i].name == "a deferred request")
		})
		var names, scripts []string
		reused := !onFirefox
		for _, i := range round {
			names, scripts, reused = append(names, leftovers[i].name), append(scripts, leftovers[i].script), reused && leftovers[i].reused
		}
		test.Add(1)
		last := openWith(t, settings)
		require.Equal(t, `"done"`, runScript(t, last, site, strings.Join(scripts, ";")), names)
		require.NoError(t, last.Close())

		n := test.Add(1)
		next := openAfter(t, settings, last)
		assert.Equal(t, reused, next.currentTab().id == last.currentTab().id, "whether the tab is reused after %q", names)
		want := fmt.Sprintf(`{"cookie":"","stored":0,"files":0,"locks":0,"workers":0,"active":false,"history":%s,"name":"","referrer":"",
			"cached":["export default 'test %d'","test %[2]d","test %[2]d"]}`, historyAfter(1), n)
		survey := "return survey()"
		if strings.Contains(strings.Join(scripts, ""), "late") {
			survey = "await fetch('/cookie?late', { credentials: 'omit' });" + survey // as long as that answer takes
		}
		assert.JSONEq(t, want, runScript(t, next, site, survey).(string), "after %q", names)
		require.NoError(t, next.Close())
	}
}

// openAfter opens the session that is made of last, if there is one.
func openAfter(t *testing.T, settings config.Settings, last *Session) *Session {
	b := last.browser
	b.mu.Lock()
	if n := len(b.spares); n > 1 && b.spares[n-1].settings != "" {
		b.spares[0], b.spares[n-1] = b.spares[n-1], b.spares[0]
	}
	b.mu.Unlock()
	return openWith(t, settings)
}

func TestATabIsReusedOnlyWhereNothingOfItsTestCanBeLeft(t *testing.T) {
	chromiumOnly(t, "no tab is reused")
	t.Parallel()
	own, site := unshared(t), site(t, map[string]string{"/": "<input>"})
	for name, c := range map[string]struct {
		before func(*config.Browser)
		during func(*Session) error
		reused bool
	}{
		"an ordinary test": {reused: true},
		"reuse is off":     {before: func(b *config.Browser) { b.Reuse = false }},
		"other settings":   {before: func(b *config.Browser) { b.Permissions = []string{"geolocation"} }},
		"Page":             {during: func(s *Session) error { _, err := s.Page(); return err }},
		"a mock":           {during: func(s *Session) error { return s.Mock(t.Context(), "/x", http.NotFoundHandler()) }},
		"the clock":        {during: func(s *Session) error { return s.SetClock(t.Context(), time.Unix(0, 0)) }},
		"a key held down":  {during: func(s *Session) error { must(t, s, act(nil, "keyboard.down", "Shift")); return nil }},
		"a second origin":  {during: func(s *Session) error { must(t, s, visit(otherSite(site)), visit(site)); return nil }},
	} {
		settings := own
		if c.before != nil {
			c.before(&settings.Browser)
		}
		last := openWith(t, settings)
		must(t, last, visit(site))
		if c.during != nil {
			require.NoError(t, c.during(last))
		}
		require.NoError(t, last.Close())
		next := openAfter(t, own, last)
		assert.Equal(t, c.reused, next.currentTab().id == last.currentTab().id, name)
		assert.Equal(t, "about:blank", next.URL(), name)
		must(t, next, visit(site), act(css("input"), "fill", "x"))
		require.NoError(t, next.Close())
	}
}

func TestThePointerOfTheLastTestIsGone(t *testing.T) {
	t.Parallel()
	settings, site := unshared(t), site(t, map[string]string{"/": `<div style="position: fixed; inset: 0" onmouseover="this.title = 'hovered'"></div><p id=o></p>
		<script>let n = 0; (function draw() { o.textContent = ++n < 15 ? n + ' frames' : 'done ' + navigator.userActivation.hasBeenActive; requestAnimationFrame(draw) })()</script>`})
	last := openWith(t, settings)
	must(t, last, visit(site), act(css("div"), "click"), expect(css("div:hover"), "toBeVisible"))
	require.NoError(t, last.Close())
	next := openAfter(t, settings, last)
	assert.Equal(t, !onFirefox, next.currentTab().id == last.currentTab().id, "whether the tab is reused")
	must(t, next, visit(site), expect(css("#o"), "toContainText", "done"))
	assert.Equal(t, "done false", must(t, next, readOutput), "whether the page has had input")
	assert.Zero(t, must(t, next, look(css("div:hover, [title]"), "count")))
}
