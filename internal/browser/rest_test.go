package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

const atRest = "(waited until the page was at rest)"

// lateBy is several times what a page needs to count as at rest.
const lateBy = 900 * time.Millisecond

// lateSite has a page with html, whose text is "old" until something calls show. LATE is lateBy in ms.
func lateSite(t *testing.T, html string) string {
	late := strings.NewReplacer("LATE", fmt.Sprint(lateBy.Milliseconds()))
	mux := http.NewServeMux()
	for path, content := range map[string]string{
		"/{$}":       `<!doctype html><p id=o>old</p><button id=a>a</button><script>const show = () => o.textContent = 'new'</script>` + html,
		"/new":       `<p id=o>new</p>`,
		"/still":     `<p>still</p>`,
		"/tell":      `<script>setTimeout(() => (opener ?? parent).postMessage(1, '*'), LATE)</script>`,
		"/refresh":   `<p id=o>old</p>`,
		"/show.js":   `show()`,
		"/worker.js": `setTimeout(() => postMessage(1), LATE); onconnect = e => setTimeout(() => e.ports[0].postMessage(1), LATE)`,
		"/sw.js":     `oninstall = e => e.waitUntil(new Promise(done => setTimeout(done, LATE)).then(() => new BroadcastChannel('c').postMessage(1)))`,
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Has("late") {
				_ = sleep(r.Context(), lateBy)
			}
			w.Header().Set("Content-Type", map[bool]string{false: "text/html", true: "text/javascript"}[strings.HasSuffix(path, ".js")])
			if path == "/refresh" {
				w.Header().Set("Refresh", "1; url=/new")
			}
			fmt.Fprint(w, strings.ReplaceAll(late.Replace(content), "OTHER", otherSite("http://"+r.Host)))
		})
	}
	mux.HandleFunc("/stream", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_ = http.NewResponseController(w).Flush()
		_ = sleep(r.Context(), lateBy)
		fmt.Fprint(w, "data: 1\n\n")
	})
	mux.HandleFunc("/socket", func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			_ = sleep(r.Context(), lateBy)
			_ = conn.Write(r.Context(), websocket.MessageText, []byte("news"))
			_ = conn.Close(websocket.StatusNormalClosure, "")
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func onClick(script string) string {
	return "<script>a.onclick = async () => { " + script + " }</script>"
}

var showsNew = expect(css("#o"), "toHaveText", "new")

// muteSound is a second of sound in a WAV file, as a script's expression.
const muteSound = `URL.createObjectURL(new Blob(['RIFF', Uint32Array.of(8036), 'WAVEfmt ', Uint32Array.of(16, 65537, 8000, 8000, 524289), 'data', Uint32Array.of(8000), new Uint8Array(8000)]))`

func TestAWaitGoesOnWhileSomethingCouldChangeThePage(t *testing.T) {
	t.Parallel()
	const fade = `<style>@keyframes fade { to { opacity: 0 } }</style>`
	for name, html := range map[string]string{
		"a timer":                   onClick(`setTimeout(show, LATE)`),
		"a timer of a text":         onClick(`setTimeout('show()', LATE)`),
		"an interval":               onClick(`let n = 0; setInterval(() => ++n == 2 && show(), LATE / 2)`),
		"animation frames":          onClick(`const end = Date.now() + LATE; (function next() { Date.now() > end ? show() : requestAnimationFrame(next) })()`),
		"idle callbacks":            onClick(`const end = Date.now() + LATE; (function next() { Date.now() > end ? show() : requestIdleCallback(next, { timeout: 300 }) })()`),
		"a message channel":         onClick(`const end = Date.now() + LATE, c = new MessageChannel(); c.port1.onmessage = () => Date.now() > end ? show() : c.port2.postMessage(0); c.port2.postMessage(0)`),
		"messages to itself":        onClick(`const end = Date.now() + LATE; onmessage = () => Date.now() > end ? show() : postMessage(0); postMessage(0)`),
		"a signal's time-out":       onClick(`(window.signal = AbortSignal.timeout(LATE)).onabort = show`),
		"a scheduled task":          onClick(`scheduler.postTask(show, { delay: LATE })`),
		"a fetch":                   onClick(`fetch('/new?late').then(show)`),
		"an XMLHttpRequest":         onClick(`const x = new XMLHttpRequest(); x.onload = show; x.open('GET', '/new?late'); x.send()`),
		"an image":                  onClick(`Object.assign(new Image(), { onerror: show, src: '/new?late' })`),
		"a module":                  onClick(`import('/show.js?late')`),
		"a socket":                  onClick(`new WebSocket('ws://' + location.host + '/socket').onmessage = show`),
		"an event stream":           onClick(`new EventSource('/stream').onmessage = show`),
		"a worker":                  onClick(`new Worker('/worker.js').onmessage = show`),
		"a shared worker":           onClick(`new SharedWorker('/worker.js').port.onmessage = show`),
		"a service worker":          onClick(`(window.c = new BroadcastChannel('c')).onmessage = show; navigator.serviceWorker.register('/sw.js')`),
		"a CSS animation":           fade + onClick(`a.onanimationend = show; a.style.animation = 'fade 1ms LATEms'`),
		"a listener for rounds":     fade + onClick(`addEventListener('animationiteration', show); a.style.animation = 'fade LATEms infinite'`),
		"a handler of rounds":       fade + onClick(`document.body.onanimationiteration = show; a.style.animation = 'fade LATEms infinite'`),
		"the last round":            `<style>@keyframes glow { to { box-shadow: 0 0 9px } }</style>` + onClick(`a.onanimationend = show; a.style.animation = 'glow calc(LATEms / 2) 2'`),
		"a transition":              onClick(`a.ontransitionend = show; a.style.transition = 'opacity LATEms'; a.style.opacity = 0`),
		"one in a closed root":      onClick(`const root = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'closed' }); root.innerHTML = '` + fade + `<p style="animation: fade LATEms">x'; root.lastChild.onanimationend = show`),
		"an animation of nothing":   onClick(`const it = new Animation(new KeyframeEffect(null, null, LATE)); it.onfinish = show; it.play()`),
		"an SVG animation":          `<svg><rect><set id=s attributeName=x to=1 begin=indefinite dur=LATEms onend="show()" /></rect></svg>` + onClick(`s.beginElement()`),
		"a sound":                   onClick(`Object.assign(new Audio(` + muteSound + `), { onended: show, muted: true }).play()`),
		"an observer of size":       onClick(`const end = Date.now() + LATE; let n = 99; new ResizeObserver(() => Date.now() > end ? show() : a.style.width = ++n + 'px').observe(a)`),
		"a frame":                   onClick(`onmessage = show; document.body.append(Object.assign(document.createElement('iframe'), { src: '/tell' }))`),
		"a frame of another site":   onClick(`onmessage = show; document.body.append(Object.assign(document.createElement('iframe'), { src: 'OTHER/tell' }))`),
		"the timer of a bare frame": onClick(`document.body.appendChild(document.createElement('iframe')).contentWindow.setTimeout(show, LATE)`),
		"another tab":               onClick(`onmessage = show; open('/tell')`),
		"a navigation":              onClick(`setTimeout(() => location = '/new?late', 50)`),
		"a meta refresh":            onClick(`document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'Refresh', content: '1; url=/new' }))`),
		"a Refresh header":          onClick(`location = '/refresh'`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := openWith(t, testSettings())
			must(t, s, visit(lateSite(t, html)), clickA)
			_, err := op.Do(t.Context(), s.DriverAfter(NoAnswer), showsNew)
			require.NoError(t, err)
		})
	}
}

func TestAWaitGoesOnWhileTheTestCouldChangeThePage(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		html string
		// arrange returns what another goroutine does later.
		arrange func(t *testing.T, s *Session) func()
	}{
		"a mock that is slow": {onClick(`fetch('/mocked').then(show)`), func(t *testing.T, s *Session) func() {
			release := make(chan struct{})
			require.NoError(t, s.Mock(t.Context(), "/mocked", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release })))
			return func() { close(release) }
		}},
		"rod's page": {"", func(t *testing.T, s *Session) func() {
			page, err := s.Page()
			if onFirefox { // which has none, and so nothing to fear from it
				require.Error(t, err)
				return func() { must(t, s, visit(s.URL()+"new")) }
			}
			require.NoError(t, err)
			return func() { page.MustEval(`() => show()`) }
		}},
		"the clock": {onClick(`setTimeout(show, 3600e3)`), func(t *testing.T, s *Session) func() {
			require.NoError(t, s.SetClock(t.Context(), time.Now()))
			return func() { assert.NoError(t, s.AdvanceClock(t.Context(), time.Hour)) }
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := openWith(t, testSettings())
			must(t, s, visit(lateSite(t, c.html)))
			later := c.arrange(t, s)
			must(t, s, clickA)
			wait := s.DriverAfter(NoAnswer).Start(t.Context(), showsNew)
			require.NoError(t, sleep(t.Context(), lateBy))
			later()
			_, err := wait()
			require.NoError(t, err)
		})
	}
}

func TestAWaitEndsOnAPageAtRest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		html  string
		wait  op.Op
		cause op.Cause
	}{
		"a missing button":          {"", act(css("#missing"), "click"), op.NotFound},
		"beside a spinner":          {`<style>@keyframes spin { to { transform: rotate(1turn) } } #o { animation: spin 1s infinite }</style>`, act(css("#missing"), "click"), op.NotFound},
		"beside a long pulse":       {`<style>@keyframes glow { to { box-shadow: 0 0 9px } } #a { animation: glow 1s 999 }</style>`, act(css("#missing"), "click"), op.NotFound},
		"a missing field":           {"", act(css("#missing"), "fill", "x"), op.NotFound},
		"a disabled button":         {`<button id=b disabled>b</button>`, clickB, op.Blocked},
		"a covered button":          {`<p style="height: 200vh"></p><button id=b>b</button><p style="height: 200vh"></p><div style="position: fixed; inset: 0" id=c hidden></div>` + onClick(`c.hidden = false`), clickB, op.Blocked},
		"an address":                {"", expect(nil, "toHaveURL", "http://elsewhere.test/"), op.Mismatch},
		"after its work":            {onClick(`await (await fetch('/new?late')).text(); await a.animate({ opacity: 0 }, 200).finished; setTimeout(() => {}, 200)`), showsNew, op.Mismatch},
		"a timer past the time-out": {onClick(`setTimeout(show, 3600e3); setInterval(show, 3600e3)`), showsNew, op.Mismatch},
		"a timer that is cleared":   {onClick(`clearTimeout(setTimeout(show, 9000))`), showsNew, op.Mismatch},
		"a socket that has closed":  {onClick(`new WebSocket('ws://' + location.host + '/socket')`), showsNew, op.Mismatch},
		"a frame at rest":           {`<iframe src=/still></iframe>`, showsNew, op.Mismatch},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := openWith(t, testSettings())
			must(t, s, visit(lateSite(t, c.html)), clickA)
			e := mustFail(t, s, c.wait)
			assert.Equal(t, c.cause, e.Cause)
			assert.Contains(t, e.Message, atRest)
		})
	}
}

func TestAPatientWaitLastsItsTimeOut(t *testing.T) {
	t.Parallel()
	s := open(t, `<p id=o>old</p>`)
	require.Contains(t, mustFail(t, s, showsNew).Message, atRest)
	require.True(t, op.AtRest(t.Context(), s.Driver(), long), "the page is still as that wait left it")

	patient := op.WithPatience(t.Context(), func() bool { return true })
	assert.False(t, op.AtRest(patient, s.Driver(), long))
	_, err := op.Do(patient, s.Driver(), within(lateBy, showsNew))
	require.ErrorContains(t, err, "(waited 900ms)")

	must(t, s, act(css("#o"), "click"))
	assert.False(t, op.AtRest(t.Context(), s.Driver(), long), "something has happened since")
}
