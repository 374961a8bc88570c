package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

// world is a strict scenario on an app of real handlers, whose steps are given as code.
type world struct {
	*prettyplay.Scenario
	*rig
	mux   *http.ServeMux
	url   string
	steps int
}

func newWorld(t *testing.T, home string, opts ...prettyplay.Option) *world {
	t.Parallel()
	w := &world{rig: newRig(t, ""), mux: http.NewServeMux()}
	server := httptest.NewServer(w.mux)
	t.Cleanup(server.Close)
	w.url = server.URL
	w.page("/{$}", home)
	w.Scenario = w.another(opts...)
	return w
}

// other is the same server as another site.
func (w *world) other() string { return strings.Replace(w.url, "127.0.0.1", "localhost", 1) }

func (w *world) another(opts ...prettyplay.Option) *prettyplay.Scenario {
	s, err := prettyplay.Open(key, w.options(append([]prettyplay.Option{
		prettyplay.WithAppURL(w.url), prettyplay.WithStrict(true), prettyplay.WithCleanup(false),
		prettyplay.WithSetting("action_timeout", 20), prettyplay.WithSetting("expect_timeout", 20),
		prettyplay.WithSetting("browser.args", []string{"--site-per-process"}),
	}, opts...)...)...)
	require.NoError(w.t, err)
	w.t.Cleanup(func() { _ = s.Close() })
	return s
}

func (w *world) page(pattern, html string) {
	w.mux.HandleFunc(pattern, func(rw http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") {
			rw.Header().Set("Content-Type", "text/javascript")
		} else {
			fmt.Fprint(rw, "<!doctype html><meta charset=utf-8><p id=o></p>")
		}
		fmt.Fprint(rw, strings.ReplaceAll(html, "OTHER", w.other()))
	})
}

func (w *world) try(s *prettyplay.Scenario, code string) error {
	w.steps++
	sentence := fmt.Sprint("step ", w.steps)
	w.seed(cache.Action, sentence, code)
	return s.Step(w.t.Context(), sentence)
}

func (w *world) do(code string) {
	w.t.Helper()
	require.NoError(w.t, w.try(w.Scenario, code))
}

func (w *world) mock(pattern string, handler http.HandlerFunc) {
	w.t.Helper()
	require.NoError(w.t, w.Mock(pattern, handler))
}

const (
	home      = `await page.goto('/');`
	clickOnly = `await page.getByRole('button').click();`
)

func shows(text string) string {
	return fmt.Sprintf(`await expect(page.locator('#o')).toHaveText(%q);`, text)
}

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, text, r.PathValue("id")) }
}

func TestAMockIsReplacedRemovedAndCanFail(t *testing.T) {
	w := newWorld(t, `<button onclick="fetch('/api/7').then(r => r.text(), () => 'offline').then(t => o.textContent = t)">Go</button>`)
	w.mux.Handle("/api/", says("real"))
	w.mock("GET /api/{id}", says("mock"))
	w.mock("POST /never", says(""))
	w.do(home + clickOnly + shows("mock7"))
	bob := w.As("bob")
	require.NoError(t, w.try(bob, home+clickOnly+shows("real")))
	w.mock("GET /api/{id}", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	w.do(clickOnly + shows("offline"))
	w.mock("GET /api/{id}", nil)
	w.do(clickOnly + shows("real"))

	var got []string
	for _, r := range w.Requests() {
		got = append(got, fmt.Sprint(r.Person, strings.TrimPrefix(r.URL, w.url), " ", r.Status, r.Failure))
	}
	failed := "net::ERR_FAILED"
	if onFirefox {
		failed = "NS_ERROR_ABORT"
	}
	assert.Equal(t, []string{"/ 200", "/api/7 200", "bob/ 200", "bob/api/7 200", "/api/7 0" + failed, "/api/7 200"}, got)
	assert.Len(t, bob.Requests(), 2)
	require.NoError(t, w.Close())
	assert.Equal(t, 1, strings.Count(w.log.String(), "was never hit"))
	assert.Contains(t, w.log.String(), `POST /never`)
	assert.Len(t, w.Requests(), 6)
}

func TestMocksReachEverywhere(t *testing.T) {
	const ask = `fetch('/api').then(r => r.text())`
	shared, want := `heard(new SharedWorker('/shared.js').port),
		navigator.serviceWorker.register('/service.js').then(() => navigator.serviceWorker.ready).then((r) => (r.active.postMessage(0), heard(navigator.serviceWorker))),`, "m,m,put1,m,m,m"
	if onFirefox { // which refuses mocks beside those two
		shared, want = "", "m,m,put1,m"
	}
	w := newWorld(t, `<iframe src=OTHER/inner></iframe><a href=/inner target=_blank>popup</a><script>
		const heard = (port) => new Promise((resolve) => (port.onmessage = (e) => resolve(e.data)));
		Promise.all([
			fetch('/moved').then(r => r.text()),
			fetch('/mock-moved').then(r => r.text()),
			fetch('https://api.test/items/1', { method: 'PUT', headers: { 'X-A': '1' }, credentials: 'include' }).then(r => r.text()),
			heard(new Worker('/worker.js')),
			`+shared+`
		]).then((all) => (o.textContent = all), (e) => (o.textContent = e))</script>`)
	w.page("/inner", `<script>`+ask+`.then(t => o.textContent = t)</script>`)
	w.page("/worker.js", `fetch('/api?worker').then(r => r.text()).then(postMessage)`)
	w.page("/shared.js", `onconnect = (e) => `+ask+`.then((t) => e.ports[0].postMessage(t))`)
	w.page("/service.js", `onmessage = (e) => `+ask+`.then((t) => e.source.postMessage(t))`)
	w.mux.Handle("/moved", http.RedirectHandler("/api", http.StatusFound))
	w.mock("/api", says("m"))
	w.mock(strings.TrimPrefix(w.other(), "http://")+"/api", says("other"))
	w.mock("/mock-moved", http.RedirectHandler("/api", http.StatusFound).ServeHTTP)
	w.mock("PUT api.test/items/{id}", says("put"))
	w.do(home + shows(want) + `await expect(page.frameLocator('iframe').locator('#o')).toHaveText('other');
		const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('popup').click()]);
		await expect(popup.locator('#o')).toHaveText('m');`)

	statuses := map[string]int{}
	for _, r := range w.Requests() {
		statuses[strings.TrimPrefix(r.URL, w.url)] = r.Status
		assert.NotEqual(t, http.MethodOptions, r.Method, "a preflight is the browser's request")
	}
	assert.Subset(t, statuses, map[string]int{"/moved": 302, "/mock-moved": 302, "/api?worker": 200, "https://api.test/items/1": 200})
}

func TestLargeBinaryBodies(t *testing.T) {
	w := newWorld(t, `<button onclick="go()">Go</button><script>
		const bytes = Uint8Array.from({ length: 2 << 20 }, (_, i) => i % 251);
		const hex = async (data) => new Uint8Array(await crypto.subtle.digest('SHA-256', data)).join(' ');
		async function go() {
			const sums = [];
			for (const body of [bytes, new Blob([bytes])]) sums.push(await hex(await (await fetch('/echo', { method: 'POST', body })).arrayBuffer()));
			o.textContent = sums;
		}</script>`)
	sent := make([]byte, 2<<20)
	for i := range sent {
		sent[i] = byte(i % 251)
	}
	sum := strings.Trim(fmt.Sprint(sha256.Sum256(sent)), "[]")
	echo := func(rw http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = rw.Write(body)
	}
	w.mux.HandleFunc("/echo", echo)
	w.do(home + clickOnly + shows(sum+","+sum))
	w.mock("POST /echo", echo)
	w.do(home + clickOnly + shows(sum+","+sum))
	posts := 0
	for i, r := range w.Requests() {
		if r.Method == http.MethodPost {
			posts++
			assert.True(t, bytes.Equal(sent, r.Body), "request %d has %d bytes", i, len(r.Body))
			assert.False(t, r.BodyCut)
		}
	}
	assert.Equal(t, 4, posts)
}

func TestAMocksPanicFailsTheStep(t *testing.T) {
	w := newWorld(t, `<button onclick="fetch('/api').catch(() => o.textContent = 'failed')">Go</button>`)
	w.mock("/api", func(http.ResponseWriter, *http.Request) { panic("oops") })
	err := w.try(w.Scenario, home+clickOnly+shows("failed"))
	assert.ErrorIs(t, err, prettyplay.ErrAuthoring)
	assert.ErrorContains(t, err, `Mock("/api") panicked: oops`)
	assert.ErrorIs(t, w.Mock("api", says("")), prettyplay.ErrAuthoring)
}

func TestStepCodeReadsRequestsAndTheConsole(t *testing.T) {
	w := newWorld(t, `<button onclick="fetch('/first'); fetch('/api', { method: 'POST', body: JSON.stringify({ p: 'hunter2' }) })">Go</button>
		<script>console.error('bad', 1, { a: 2 }, 'hunter2'); null.x</script>`, prettyplay.WithSecrets(map[string]string{"p": "hunter2"}))
	w.mux.Handle("/api", says(`{"total": 12}`))
	w.page("/next", "")
	w.do(home + `const [byGlob, byTest] = await Promise.all([
			page.waitForResponse('**/api'), page.waitForResponse((r) => r.request().method() === 'POST'), page.getByRole('button').click()]);
		expect([(await byGlob.json()).total, byTest.status()]).toEqual([12, 200]);`)
	w.do(`const post = (await page.requests()).find((r) => r.method() === 'POST');
		expect([post.postDataJSON().p, post.resourceType(), (await post.response()).ok()]).toEqual(['«secret»', 'fetch', true]);
		expect((await page.consoleMessages()).map((m) => m.type() + ' ' + m.text().slice(0, 23))).toEqual(['error bad 1 {a: 2} «secret»', 'error Failed to load resource']);
		expect((await page.pageErrors()).map((e) => e.name)).toEqual(['TypeError']);
		await page.goto('/next');
		expect([(await page.pageErrors()).length, (await page.pageErrors({ filter: 'all' })).length]).toEqual([0, 1]);`)
	assert.ErrorContains(t, w.try(w.Scenario, `await page.waitForResponse('**/api', { timeout: 50 })`), "no such response")
}

func TestPageErrors(t *testing.T) {
	w := newWorld(t, `<button onclick="fetch('/').then(() => { throw new RangeError('no hunter2') })">Go</button>`)
	secrets := prettyplay.WithSecrets(map[string]string{"p": "hunter2"})
	for mode, warnings := range map[string]int{"off": 0, "warn": 1, "fail": 0} {
		w.log.Reset()
		s := w.another(prettyplay.WithSetting("page_errors", mode), secrets)
		require.NoError(t, w.try(s, home))
		if err := w.try(s, clickOnly); mode == "fail" {
			assert.ErrorIs(t, err, prettyplay.ErrProductDefect)
			assert.ErrorContains(t, err, "RangeError: no «secret»")
		} else {
			require.NoError(t, err)
			require.NoError(t, w.try(s, clickOnly+`await expect.poll(async () => (await page.pageErrors()).length).toBe(2)`))
		}
		require.NoError(t, s.Close())
		assert.Equal(t, warnings, strings.Count(w.log.String(), "makes that a failure"), mode)
		assert.NotContains(t, w.log.String(), "hunter2")
	}
}

func TestTheClock(t *testing.T) {
	const today = `<script>o.textContent = [new Date().toISOString().slice(0, 13), Date().slice(11, 15), new Intl.DateTimeFormat('en', { year: 'numeric' }).format()]</script>`
	w := newWorld(t, `<iframe src=OTHER/timers></iframe>`+today)
	w.page("/today", today)
	w.page("/timers", `<script>
		const say = (text) => o.append(text);
		setTimeout(() => fetch('/today').then(() => say('late')), 3_000_000);
		setTimeout(() => say('hour'), 7_000_000);
		clearTimeout(setTimeout(() => say('cleared'), 2_000_000));
		const every = setInterval(() => (say('tick'), performance.now() > 7_000_000 && clearInterval(every)), 1_000_000);</script>`)
	inFrame := func(text string) string {
		return fmt.Sprintf(`expect(await page.frameLocator('iframe').locator('#o').textContent()).toBe(%q);`, text)
	}
	w.do(`await page.goto('/timers');`)
	require.NoError(t, w.AdvanceClock(time.Hour), "timers from before the first call fire too")
	w.do(`expect(await page.locator('#o').textContent()).toBe('ticklate');`)

	require.NoError(t, w.SetClock(time.Date(2031, 6, 1, 10, 0, 0, 0, time.UTC)))
	w.do(home + shows("2031-06-01T10,2031,2031") + inFrame(""))
	for _, want := range []string{"ticklate", "ticklatetickhour", "ticklatetickhour"} {
		require.NoError(t, w.AdvanceClock(time.Hour))
		w.do(inFrame(want))
	}
	w.do(`await page.goto('/today');` + shows("2031-06-01T13,2031,2031"))
	require.NoError(t, w.try(w.As("bob"), `await page.goto('/today'); await expect(page.locator('#o')).not.toContainText('2031');`))
	assert.ErrorIs(t, w.AdvanceClock(-1), prettyplay.ErrAuthoring)
}

func TestPlaceAndLanguage(t *testing.T) {
	const tell = `<script>
		const place = new Promise((resolve) => navigator.geolocation.getCurrentPosition((p) => resolve(p.coords.latitude), () => resolve('denied')));
		Promise.all([navigator.language, 1000.5.toLocaleString(), fetch('/language').then((r) => r.text()), matchMedia('(prefers-color-scheme: dark)').matches,
			Intl.DateTimeFormat().resolvedOptions().timeZone, place]).then((all) => (o.textContent = all.join(' ')))</script>`
	set, second := prettyplay.WithSetting, "clipboard-read"
	if onFirefox {
		second = "notifications"
	}
	w := newWorld(t, tell+`<a href=/ target=_blank>popup</a><iframe allow=geolocation src=OTHER/inner></iframe>`, set("browser.locale", "de-DE"), set("browser.timezone", "Asia/Tokyo"),
		set("browser.color_scheme", "dark"), set("browser.geolocation", "52.5, 13.4"), set("browser.permissions", []string{"geolocation", second}))
	w.page("/inner", tell)
	w.mux.HandleFunc("/language", func(rw http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(rw, "%.5s", r.Header.Get("Accept-Language"))
	})
	w.do(home + `const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('popup').click()]);
		for (const where of [page, popup, page.frameLocator('iframe')]) await expect(where.locator('#o')).toHaveText('de-DE 1.000,5 de-DE true Asia/Tokyo 52.5');`)
	require.NoError(t, w.try(w.another(), home+`await expect(page.locator('#o')).toHaveText(/^en-US 1,000.5 en-US false \S+ denied$/);`))
}

func TestHeadersAndCredentialsGoToTheAppOnly(t *testing.T) {
	w := newWorld(t, `<script>Promise.all(['/who', 'OTHER/who', '/away'].map((url) => fetch(url).then((r) => r.text()))).then((all) => (o.textContent = all))</script>`,
		prettyplay.WithSetting("browser.headers", []string{"X-Token: t0ps3cret"}), prettyplay.WithSetting("browser.http_credentials", "ada:pa:ss-w0rd"))
	w.mux.Handle("/away", http.RedirectHandler(w.other()+"/who", http.StatusFound))
	w.mux.HandleFunc("/who", func(rw http.ResponseWriter, r *http.Request) {
		rw.Header().Set("Access-Control-Allow-Origin", "*")
		user, password, _ := r.BasicAuth()
		fmt.Fprintf(rw, "(%s|%s|%s)", r.Header.Get("X-Token"), user, password)
	})
	w.do(home + shows("(t0ps3cret|ada|pa:ss-w0rd),(||),(||)") + `expect(await page.locator('#o').textContent()).toContain('(«secret»|ada|«secret»)');`)
}

func TestACertificateErrorNamesItsSetting(t *testing.T) {
	w := newWorld(t, `<script>o.textContent = location.protocol</script>`)
	server := httptest.NewUnstartedServer(w.mux)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	require.NoError(t, w.try(w.another(prettyplay.WithAppURL(server.URL), prettyplay.WithSetting("browser.ignore_https_errors", true)), home+shows("https:")))
	err := w.try(w.another(prettyplay.WithAppURL(server.URL)), home)
	require.ErrorContains(t, err, "browser.ignore_https_errors")
	assert.NotContains(t, err.Error(), "Start the app")
}

func TestDownloads(t *testing.T) {
	w := newWorld(t, `<a href=/file>link</a><a href=/file target=_blank>tab</a><form method=post action=/file><button>post</button></form><a id=b download=blob.bin>blob</a>
		<script>b.href = URL.createObjectURL(new Blob([new Uint8Array([0, 255])]))</script>`)
	w.mux.HandleFunc("/file", func(rw http.ResponseWriter, r *http.Request) {
		time.Sleep(100 * time.Millisecond)
		rw.Header().Set("Content-Disposition", `attachment; filename="`+r.Method+`.csv"`)
		fmt.Fprint(rw, "a,")
		_ = http.NewResponseController(rw).Flush()
		time.Sleep(100 * time.Millisecond)
		fmt.Fprint(rw, "b")
	})
	w.do(home)
	for i, want := range [][3]string{{"link", "GET.csv", "a,b"}, {"post", "POST.csv", "a,b"}, {"blob", "blob.bin", "\x00\xff"}, {"tab", "GET.csv", "a,b"}} {
		w.do(fmt.Sprintf(`await page.getByText(%q).click();`, want[0]))
		downloads, err := w.Downloads()
		require.NoError(t, err)
		require.Len(t, downloads, i+1, want[0])
		assert.Equal(t, want[1:], []string{downloads[i].Name, string(downloads[i].Content)})
	}
}

func TestWhatAFieldKeptOfASecretIsMasked(t *testing.T) {
	w := newWorld(t, `<input maxlength=6 oninput="o.textContent = value">`, prettyplay.WithSecrets(map[string]string{"p": "qwertzuiop"}))
	w.do(home)
	w.seed(cache.Action, "type {{ secrets.p }}", `await page.locator('input').fill(secrets.p);`)
	require.NoError(t, w.Step(t.Context(), "type {{ secrets.p }}"))
	w.do(`expect(await page.locator('#o').textContent()).toBe('«secret»');`)
}

func TestAMockReachesWorkersThatAlreadyRun(t *testing.T) {
	w := newWorld(t, `<button onclick="worker.postMessage(0)">Go</button><script>
		navigator.serviceWorker.register('/service.js');
		navigator.serviceWorker.oncontrollerchange = () => {
			window.worker = new Worker('/worker.js');
			worker.onmessage = (e) => (o.textContent = e.data);
		};</script>`)
	w.page("/service.js", `onactivate = (e) => e.waitUntil(clients.claim()); onfetch = (e) => e.respondWith(fetch(e.request))`)
	w.page("/worker.js", `onmessage = () => fetch('/api').then((r) => r.text()).then(postMessage); postMessage('ready'); console.error('said'); Promise.reject(new Error('thrown'))`)
	w.mux.Handle("/api", says("real"))
	w.do(home + shows("ready") + clickOnly + shows("real"))
	w.mock("/api", says("mock"))
	if onFirefox {
		err := w.try(w.Scenario, clickOnly)
		assert.ErrorIs(t, err, prettyplay.ErrConfig)
		assert.ErrorContains(t, err, "service worker")
		return
	}
	w.do(clickOnly + shows("mock") + `expect([...(await page.consoleMessages()).map((m) => m.text()), ...(await page.pageErrors()).map(String)]).toEqual(['said', 'Error: thrown']);`)
}

func TestAMockGetsAnUploadAndSetsCookies(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.bin"), []byte("A\x00\xff"), 0o600))
	w := newWorld(t, `<form method=post enctype=multipart/form-data action=/up><input type=file name=f><button>Go</button></form>`, prettyplay.WithSetting("upload_root", dir))
	const upload = home + `await page.locator('input').setInputFiles('a.bin'); await page.getByText('Go').click();`
	w.do(upload)
	assert.Equal(t, !onFirefox, w.Requests()[1].BodyCut, "Chromium tells a form's files only to a mock")
	w.mock("POST /up", func(rw http.ResponseWriter, r *http.Request) {
		var content []byte
		if f, _, err := r.FormFile("f"); err == nil {
			content, _ = io.ReadAll(f)
		}
		http.SetCookie(rw, &http.Cookie{Name: "a", Value: "1"})
		http.SetCookie(rw, &http.Cookie{Name: "b", Value: "2"})
		fmt.Fprintf(rw, "<html><p id=o>%x </p><script>o.append(document.cookie)</script>", content)
	})
	w.do(upload + shows("4100ff a=1; b=2"))
	assert.Contains(t, string(w.Requests()[3].Body), "A\x00\xff")
}
