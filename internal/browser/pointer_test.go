package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestAClickNeverLandsElsewhere(t *testing.T) {
	const (
		spy     = `<script>for (const type of ['pointerdown', 'mousedown', 'mouseup', 'click']) addEventListener(type, () => document.title = 'pressed', true)</script>`
		overlay = `<div id=v hidden style="position: fixed; inset: 0"></div>`
		button  = `<button onmouseover="v.hidden = false">x</button>`
	)
	for name, c := range map[string]struct {
		page   string
		target op.Locator
	}{
		"an overlay raised on hover":      {spy + button + overlay, css("button")},
		"a frame raised on hover":         {spy + button + `<iframe id=v hidden style="position: fixed; inset: 0" src=/tell></iframe>`, css("button")},
		"an overlay above the frame":      {spy + `<iframe src=/inner></iframe>` + overlay, css("iframe", "button")},
		"a button that disables on hover": {spy + `<div role=button onmouseover="this.ariaDisabled = true">x</div>`, css("div")},
	} {
		t.Run(name, func(t *testing.T) {
			s := openPages(t, map[string]string{
				"/": c.page, "/inner": `<button onmouseover="parent.v.hidden = false">x</button>`,
				"/tell": `<script>onmousedown = () => parent.document.title = 'pressed'</script>`,
			})
			e := mustFail(t, s, within(300*time.Millisecond, act(c.target, "click")))
			assert.Equal(t, op.Blocked, e.Cause, e.Error())
			assert.False(t, e.Sent)
			assert.Equal(t, "", must(t, s, look(nil, "title")))

			must(t, s, act(nil, "mouse.click", 600.0, 600.0))
			assert.Equal(t, "pressed", must(t, s, look(nil, "title")), "the guard is gone")
		})
	}
}

func TestAClickLandsOnce(t *testing.T) {
	const counter = `<input type=checkbox id=c>`
	for name, c := range map[string]struct {
		page   string
		target op.Locator
	}{
		"the page stops every event": {counter + `<script>for (const type of ['pointerdown', 'mousedown', 'click']) addEventListener(type, e => e.stopImmediatePropagation(), true)</script>`, css("#c")},
		"a rewritten document":       {`<script>onload = () => { document.open(); document.write('` + counter + `'); document.close() }</script>`, css("#c")},
		"a sandbox without scripts":  {`<iframe sandbox srcdoc="` + counter + `"></iframe>`, css("iframe", "#c")},
		"a frame that a script made": {`<body><script>document.body.appendChild(document.createElement('iframe')).contentDocument.body.innerHTML = '` + counter + `'</script>`, css("iframe", "#c")},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, c.page)
			for _, want := range []bool{true, false, true} {
				assert.Equal(t, want, must(t, s, act(c.target, "click"), look(c.target, "isChecked")))
			}
		})
	}
}

func TestAnElementThatItsNeighbourPushesIsWaitedFor(t *testing.T) {
	for name, push := range map[string]string{
		"an animation": `n.animate({ height: ['0', '300px'] }, { duration: 500, fill: 'forwards' })`,
		"a script":     `const from = Date.now(); setInterval(() => n.style.height = Math.min(300, (Date.now() - from) * .6) + 'px', 4)`,
	} {
		s := open(t, `<div style="position: absolute"><a onclick="`+push+`">go</a><div id=n></div><button onclick="this.textContent = n.offsetHeight">x</button></div>`)
		assert.Equal(t, "300", must(t, s, act(css("a"), "click"), act(css("button"), "click"), look(css("button"), "textContent")), name)
	}
}

func TestMotionThatStartsLateIsWaitedFor(t *testing.T) {
	// The script keeps the page from being drawn, as a very busy machine does, and so holds the button at its start.
	const held = `<script async blocking=render src="/held?delay=2500"></script>
		<button id=b style="position: relative; left: 0" onclick="this.textContent = getComputedStyle(this).left">x</button>`
	for name, motion := range map[string]string{
		"an animation": `<style>@keyframes slide { to { left: 100px } } button { animation: slide .2s linear forwards }</style>`,
		"a script":     `<script>let x = 0; requestAnimationFrame(function slide() { b.style.left = (x += 10) + 'px'; if (x < 100) requestAnimationFrame(slide) })</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			arrive := visit(site(t, map[string]string{"/": held + motion, "/held": ""}))
			arrive.Options = map[string]any{"waitUntil": "domcontentloaded"}
			assert.Equal(t, "100px", must(t, openWith(t, testSettings()), arrive, act(css("button"), "click"), look(css("button"), "textContent")))
		})
	}
}

func TestFramesOfOneInstantDoNotShowThatAnElementIsStill(t *testing.T) {
	s := open(t, `<a onclick="b.animate({ left: [0, '400px'] }, { duration: 600, fill: 'forwards' })">go</a>
		<button id=b style="position: relative" onclick="this.textContent = getComputedStyle(this).left">x</button>`)
	f, err := s.mainFrame(t.Context())
	require.NoError(t, err)
	// Only every third frame that we ask for comes later than the one before, as in a very busy browser.
	const stutter = `const next = requestAnimationFrame; let asked = 0;
		globalThis.requestAnimationFrame = (callback) => (++asked % 3 ? queueMicrotask : next)(callback); ({})`
	require.NoError(t, f.tab.await(t.Context(), f.doc.Load(stutter), time.Now().Add(stuckAfter)))
	assert.Equal(t, "400px", must(t, s, act(css("a"), "click"), act(css("button"), "click"), look(css("button"), "textContent")))
}

func TestAnAnimationThatStandsStillDoesNotHoldAClick(t *testing.T) {
	for name, start := range map[string]string{
		"no speed":             `b.animate(slide, 1000).playbackRate = 0`,
		"a long delay":         `b.animate(slide, { duration: 1000, delay: 60000 })`,
		"nothing to scroll":    `b.animate(slide, { timeline: new ScrollTimeline({ source: b }) })`,
		"a new one each frame": `(function again() { b.animate({ left: [0, 0] }, 50); requestAnimationFrame(again) })()`,
	} {
		s := open(t, `<button id=b style="position: relative" onclick="this.textContent = 'hit'">x</button><script>const slide = { left: [0, '100px'] };`+start+`</script>`)
		assert.Equal(t, "hit", must(t, s, act(css("button"), "click"), look(css("button"), "textContent")), name)
	}
}

func TestWaitFramesSeesMotionThatNothingAnnounces(t *testing.T) {
	// A rule of a style sheet changes: no attribute, no animation, and a frame callback that the timers script cannot see.
	url := site(t, map[string]string{"/": `<style>button { margin-left: 0 }</style><iframe hidden></iframe>
		<button onclick="this.textContent = left">x</button><script>
		let left = 0;
		(function move() { document.styleSheets[0].cssRules[0].style.marginLeft = ++left / 4 + 'px'; if (left < 40) frames[0].requestAnimationFrame.call(window, move) })()</script>`})
	settings := testSettings()
	settings.Browser.WaitFrames = true
	s := openWith(t, settings)
	assert.Equal(t, "40", must(t, s, visit(url), act(css("button"), "click"), look(css("button"), "textContent")))
}

func TestTheClicksOfADoubleClickAreToldApartByTheClock(t *testing.T) {
	s := open(t, `<title>0</title><button id=b>Open</button><script>let last = 0;
		b.onmousedown = (e) => { const now = Date.now(); if (e.detail === 2 && now > last) document.title++; last = now }</script>`)
	for range 40 {
		must(t, s, act(css("button"), "dblclick"))
	}
	assert.Equal(t, "40", must(t, s, look(nil, "title")))
}
