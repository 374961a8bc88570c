package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

const answeringPage = `<button id=a>a</button><button id=b>b</button><input id=i><p id=o>old</p><iframe src=/old></iframe><script>
	const ask = (ms = 300) => fetch('/new?delay=' + ms), show = () => o.textContent = 'new';
	const sleep = ms => new Promise(done => setTimeout(done, ms));`

// answeringSite has a page that runs script, and whose text is "old" until that calls show.
func answeringSite(t *testing.T, script string) string {
	return site(t, map[string]string{
		"/":        answeringPage + script + `</script>`,
		"/old":     `<p id=o>old</p><button onclick="fetch('/new?delay=300').then(() => parent.o.textContent = 'new')">x</button>`,
		"/new":     "<p id=o>new</p>",
		"/late.js": "fetch('/new?delay=100').then(() => o.textContent = 'new')",
	})
}

func answering(t *testing.T, settings config.Settings, script string) *Session {
	s := openWith(t, settings)
	must(t, s, visit(answeringSite(t, script)))
	return s
}

var (
	clickA, clickB = act(css("#a"), "click"), act(css("#b"), "click")
	typeInto       = act(css("#i"), "fill", "x")
	readOutput     = within(long, look(css("#o"), "textContent"))
)

func TestAStepSeesWhatTheLastInputSetOff(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		script string
		steps  []op.Op
		frame  bool
	}{
		"a fetch":                      {script: `a.onclick = () => ask().then(r => r.text()).then(show)`},
		"an unread body":               {script: `a.onclick = () => ask().then(show)`},
		"a body read by a stream":      {script: `a.onclick = async () => { const r = (await fetch('/new?body=300')).body.getReader(); while (!(await r.read()).done); show() }`},
		"a body read in a loop":        {script: `a.onclick = async () => { for await (const _ of (await fetch('/new?body=300')).body); show() }`},
		"a failed fetch":               {script: `a.onclick = () => fetch('/new?delay=9000', { signal: AbortSignal.timeout(300) }).catch(show)`},
		"a fetch from another site":    {script: `a.onclick = async () => { await fetch('OTHER/new?delay=300', { mode: 'no-cors' }); show() }`},
		"XMLHttpRequest":               {script: `a.onclick = () => { const x = new XMLHttpRequest(); x.onload = () => ask(100).then(show); x.open('GET', '/new?delay=200'); x.send() }`},
		"one fetch after another":      {script: `a.onclick = () => ask(150).then(r => r.text()).then(() => ask(150)).then(show)`},
		"page after page":              {script: `a.onclick = async () => { for (let n = 0; n < 6; n++) await ask(40 + n); show() }`},
		"retries":                      {script: `a.onclick = async () => { for (let n = 0; n < 4; n++) { await fetch('/missing'); await sleep(50) } show() }`},
		"two pauses":                   {script: `a.onclick = async () => { await sleep(150); await sleep(150); show() }`},
		"a render in a frame":          {script: `a.onclick = () => ask().then(r => r.text()).then(() => requestAnimationFrame(show))`},
		"a fetch after a message":      {script: `const c = new MessageChannel(); c.port1.onmessage = () => ask().then(show); a.onclick = () => c.port2.postMessage(0)`},
		"a fetch after a database":     {script: `a.onclick = () => indexedDB.open('x').onsuccess = () => ask().then(show)`},
		"a fetch after a new hash":     {script: `a.onclick = () => location.hash = 'x'; onhashchange = () => setTimeout(() => ask().then(show), 200)`},
		"a debounce":                   {script: `let t; i.oninput = () => { clearTimeout(t); t = setTimeout(() => ask(100).then(show), 600) }`, steps: []op.Op{typeInto}},
		"a debounce that sets itself":  {script: `let due; const look = () => Date.now() < due ? setTimeout(look, due - Date.now()) : show(); i.oninput = () => { due = Date.now() + 500; setTimeout(look, 200) }`, steps: []op.Op{typeInto}},
		"a debounce by an interval":    {script: `i.oninput = () => { const t = setInterval(() => { clearInterval(t); show() }, 300) }`, steps: []op.Op{typeInto}},
		"a debounce as long as a fade": {script: `let t; a.onclick = () => { i.animate({ opacity: [1, 0] }, 400); clearTimeout(t); t = setTimeout(show, 400) }`},
		"words that fade out":          {script: `a.onclick = () => { for (const el of [i, o]) el.animate({ opacity: [1, 0] }, 400); setTimeout(show, 400) }`},
		"words that slide out":         {script: `a.onclick = () => { o.animate({ transform: ['none', 'translateX(-100%)'] }, 400); setTimeout(show, 400) }`},
		"a debounce with a notice":     {script: `o.role = 'status'; let t; a.onclick = () => { o.textContent = 'saving'; clearTimeout(t); t = setTimeout(show, 600) }`},
		"a pause after an answer":      {script: `a.onclick = () => ask(10).then(() => { o.textContent = 'half'; setTimeout(show, 600) })`},
		"the click before":             {script: `a.onclick = () => ask(500).then(show)`, steps: []op.Op{clickA, clickB}},
		"a fetch of the load":          {script: `ask().then(show)`, steps: []op.Op{}},
		"a module":                     {script: `a.onclick = () => import('/late.js?delay=300')`},
		"a script":                     {script: `a.onclick = () => document.head.append(Object.assign(document.createElement('script'), { src: '/late.js?delay=300' }))`},
		"a navigation after it":        {script: `a.onclick = () => ask().then(() => location = '/new?delay=100')`},
		"a fetch in a frame":           {steps: []op.Op{act(css("iframe", "button"), "click")}},
		"a frame's new document":       {script: `a.onclick = () => frames[0].location = '/new?delay=300'`, frame: true},
		"a document of another site":   {script: `a.onclick = () => frames[0].location = 'OTHER/new?delay=300'`, frame: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, read := answering(t, testSettings(), c.script), readOutput
			if c.frame {
				read.Locator = css("iframe", "#o")
			}
			if c.steps == nil {
				c.steps = []op.Op{clickA}
			}
			must(t, s, c.steps...)
			assert.Equal(t, "new", must(t, s, read))
		})
	}
}

// Each page has work that never ends. A step that waited for it would use up its time-out, and fail.
func TestAStepDoesNotWaitForThePagesOwnBusiness(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"polling by an interval":   `setInterval(() => ask(60000), 150)`,
		"polling by timers":        `(async () => { for (;;) { await ask(10); await sleep(30) } })()`,
		"polling without a pause":  `a.onclick = async () => { for (;;) await (await ask(20)).text() }`,
		"a poll's render":          `const c = new MessageChannel(); c.port1.onmessage = () => ask(60000); setInterval(() => c.port2.postMessage(0), 3000)`,
		"a clock":                  `(function tick() { o.title = Date.now(); setTimeout(tick, 200 - Date.now() % 200) })()`,
		"an animation":             `(function draw() { requestAnimationFrame(draw) })()`,
		"a beacon":                 `a.onclick = () => { navigator.sendBeacon('/new?delay=60000'); fetch('/new?delay=60000', { keepalive: true }) }`,
		"analytics":                `a.onclick = () => { fetch('OTHER/new?delay=60000', { mode: 'no-cors' }) }`,
		"an event source":          `a.onclick = () => new EventSource('/new?delay=60000')`,
		"a toast's removal":        `a.onclick = () => setTimeout(() => ask(60000), 1500)`,
		"a short toast's removal":  `o.role = 'status'; a.onclick = () => ask(10).then(() => { show(); clearTimeout(0); setTimeout(() => ask(60000), 1000) })`,
		"a ripple":                 `a.onclick = () => { a.appendChild(document.createElement('i')).animate({ opacity: [1, 0] }, 1000); setTimeout(() => ask(60000), 1000) }`,
		"words that fade in":       `a.onclick = () => { o.animate({ opacity: [0, 1] }, 1000); setTimeout(() => ask(60000), 1000) }`,
		"a tooltip":                `a.onmouseenter = () => setTimeout(() => ask(60000), 900)`,
		"a body that nobody reads": `a.onclick = () => fetch('/new?body=60000')`,
		"a cleared timer":          `a.onclick = () => clearTimeout(setTimeout(() => {}, 900))`,
		"a listed request":         `a.onclick = () => fetch('/events/7?delay=60000').then(show)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			settings := testSettings()
			settings.Browser.BackgroundRequests = config.RequestPatterns{"/events/*"}
			s := answering(t, settings, script)
			must(t, s, clickA, readOutput)
			assert.NoError(t, s.AwaitAnswer(t.Context()))
		})
	}
}

func TestAWaitThatRunsOutFailsAndTeachesNothing(t *testing.T) {
	t.Parallel()
	for script, open := range map[string]string{
		`(function poll() { fetch('/poll?delay=60000&since=' + Date.now()).then(poll) })()`: "GET /poll",
		`fetch('/new?body=60000').then(r => r.text())`:                                      "GET /new",
		`onload = () => import('/late.js?delay=60000')`:                                     "GET /late.js",
	} {
		t.Run(open, func(t *testing.T) {
			t.Parallel()
			settings := testSettings()
			settings.ExpectTimeout = 300 * time.Millisecond
			for range 2 {
				_, err := op.Do(t.Context(), answering(t, settings, script).Driver(), within(time.Second, readOutput))
				assert.Equal(t, op.Unanswered, op.CauseOf(err))
				assert.ErrorContains(t, err, open)
			}
		})
	}
}

func TestWaitRequestsLimitsTheWait(t *testing.T) {
	t.Parallel()
	for _, limit := range []time.Duration{0, 100 * time.Millisecond} {
		settings := testSettings()
		settings.Browser.WaitRequests = limit
		s := answering(t, settings, `a.onclick = () => { o.textContent = 'saving'; ask(10000).then(show) }`)
		assert.Equal(t, "saving", must(t, s, clickA, clickB, readOutput))
	}
}

func TestAPassingStateCanBeChecked(t *testing.T) {
	t.Parallel()
	const script = `a.onclick = () => { o.textContent = 'saving'; ask(10000).then(show) }`
	saving := expect(css("#o"), "toHaveText", "saving")
	t.Run("by the driver for that", func(t *testing.T) {
		s := answering(t, testSettings(), script)
		must(t, s, clickA)
		_, err := op.Do(t.Context(), s.DriverAfter(NoAnswer), saving)
		assert.NoError(t, err)
	})
	t.Run("by the code that sent the input", func(t *testing.T) {
		d := answering(t, testSettings(), script).Driver()
		for _, o := range []op.Op{clickA, saving} {
			_, err := op.Do(t.Context(), d, o)
			assert.NoError(t, err)
		}
	})
}

func TestAFieldsValueIsJudgedOnceTheAppHasAnswered(t *testing.T) {
	t.Parallel()
	d := answering(t, testSettings(), `i.oninput = () => ask(200).then(() => i.value = '')`).Driver()
	_, err := op.Do(t.Context(), d, typeInto)
	require.NoError(t, err)
	_, err = op.Do(t.Context(), d, within(2*time.Second, expect(css("#i"), "toHaveValue", "x")))
	assert.Error(t, err)
}

func TestASequenceOfKeysIsNotSpreadOut(t *testing.T) {
	t.Parallel()
	s := answering(t, testSettings(), `let last; onkeydown = e => { if (last + e.key === 'gi') show(); last = e.key; setTimeout(() => last = '', 1000) }`)
	assert.Equal(t, "new", must(t, s, act(nil, "keyboard.press", "g"), act(nil, "keyboard.press", "i"), readOutput))
}

func TestTheSessionSaysWhatItWaitedForAndWhatFailed(t *testing.T) {
	t.Parallel()
	s := answering(t, testSettings(), `a.onclick = () => fetch('/missing?token=x&delay=1000', { method: 'POST' })`)
	must(t, s, clickA, readOutput)
	assert.Contains(t, s.Waited(), "POST /missing")
	assert.Equal(t, []string{"POST /missing answered 404"}, s.FailedRequests())
	s.Expect(answer.Answer{})
	must(t, s, clickB)
	assert.Empty(t, s.FailedRequests())
}

func TestAStepSeesTheURLThatTheAnswerLeadsTo(t *testing.T) {
	t.Parallel()
	s := answering(t, testSettings(), `a.onclick = () => ask().then(() => history.pushState(null, '', '/home'))`)
	assert.Regexp(t, "/home$", must(t, s, clickA, within(long, look(nil, "url"))))
}

func TestAFailedFetchIsStillAnUnhandledRejection(t *testing.T) {
	t.Parallel()
	s := answering(t, testSettings(), `onunhandledrejection = show; a.onclick = () => { fetch('http://127.0.0.1:1/') }`)
	must(t, s, clickA, expect(css("#o"), "toHaveText", "new"))
}
