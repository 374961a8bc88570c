package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func TestFailuresSayWhy(t *testing.T) {
	s := open(t, `<button id=save>Save draft</button><button hidden id=hidden>h</button><button disabled id=off>off</button>
		<input id=fixed readonly><input type=password value=hunter2><input type=checkbox onclick="return false">
		<select><option>Apple<option>Pear</select><p>one</p><p>two</p>
		<div style="position: relative"><a href=#>under</a><aside style="position: absolute; inset: 0"><b style="display: block">Cookies</b></aside></div>`)
	negated := expect(css("#save"), "toBeVisible")
	negated.Not = true
	for _, c := range []struct {
		op    op.Op
		cause op.Cause
		says  []string
		sent  bool
	}{
		{op: act(op.Locator{{Kind: op.ByRole, Value: "button", Text: &op.Pattern{Text: "Save drafts"}}}, "click"), cause: op.NotFound, says: []string{"no element matches", "Save draft'"}},
		{op: act(css("p"), "click"), cause: op.Ambiguous, says: []string{"2 elements match", "1) <p>one", "2) <p>two", "getByText('two'"}},
		{op: act(css("#hidden"), "click"), cause: op.Hidden, says: []string{"is not visible"}},
		{op: act(css("#off"), "click"), cause: op.Blocked, says: []string{"is disabled"}},
		{op: act(css("a"), "click"), cause: op.Blocked, says: []string{"is covered by <b", "part of <aside"}},
		{op: act(css("#fixed"), "fill", "x"), cause: op.Blocked, says: []string{"is read-only"}},
		{op: act(css("#save"), "fill", "x"), cause: op.NotFound, says: []string{"is not something that can be edited"}},
		{op: act(css("[type=checkbox]"), "check"), cause: op.Blocked, says: []string{"did not change its state"}, sent: true},
		{op: act(css("select"), "selectOption", "Plum"), cause: op.NotFound, says: []string{`no option "Plum"`, "'Apple', 'Pear'"}},
		{op: act(css("iframe", "p"), "click"), cause: op.NotFound, says: []string{"no frame matches locator('iframe')"}},
		{op: act(css("#save"), "press", "Entre"), cause: op.Invalid, says: []string{"no key 'Entre'", "'Enter'"}},
		{op: act(css("p["), "click"), cause: op.Invalid, says: []string{"SyntaxError"}},
		{op: expect(css("#save"), "toHaveText", "Saved"), cause: op.Mismatch, says: []string{"expected: 'Saved'\nreceived: 'Save draft'"}},
		{op: expect(css("h1"), "toHaveText", "Saved"), cause: op.NotFound},
		{op: expect(css("#hidden"), "toBeVisible"), cause: op.Mismatch, says: []string{"expected: visible\nreceived: hidden"}},
		{op: expect(css("h1"), "toBeVisible"), cause: op.NotFound, says: []string{"received: no element"}},
		{op: negated, cause: op.Mismatch, says: []string{"expected: not visible\nreceived: visible"}},
		{op: expect(css("p"), "toHaveCount", 3.0), cause: op.Mismatch, says: []string{"expected: 3\nreceived: 2"}},
		{op: expect(css("h1"), "toHaveCount", 3.0), cause: op.NotFound, says: []string{"received: 0"}},
		{op: expect(css("[type=password]"), "toHaveValue", ""), cause: op.Mismatch, says: []string{"received: (a password)"}},
		{op: expect(nil, "toHaveTitle", op.Pattern{Text: "^Shop", Regexp: true}), cause: op.Mismatch, says: []string{"expected: /^Shop/"}},
		{op: op.Op{Method: "waitForEvent", Class: op.Wait, Args: []any{"popup"}}, cause: op.Timeout, says: []string{"no popup came"}},
	} {
		for _, timeout := range []time.Duration{0, 60 * time.Millisecond} {
			e := mustFail(t, s, within(timeout, c.op))
			assert.Equal(t, c.cause, e.Cause, e.Error())
			assert.Equal(t, c.sent, e.Sent, e.Error())
			for _, text := range append(c.says, c.op.String()) {
				assert.Contains(t, e.Error(), text)
			}
		}
	}
}

// Each app answers a moment late, in a way that a slower driver never notices.
func TestStepsDoNotOutrunTheApp(t *testing.T) {
	const buttons = `<button id=a>a</button><button id=b>b</button><input id=i><p id=o></p>`
	const bind = `() => b.onclick = () => o.textContent = 'ok'`
	clickA, clickB := act(css("#a"), "click"), act(css("#b"), "click")
	for name, c := range map[string]struct {
		script string
		steps  []op.Op
	}{
		"a timer after load":         {`onload = () => setTimeout(` + bind + `, 60)`, []op.Op{clickB}},
		"two frames after parsing":   {`requestAnimationFrame(() => requestAnimationFrame(` + bind + `))`, []op.Op{clickB}},
		"a timer after a click":      {`a.onclick = () => setTimeout(` + bind + `, 40)`, []op.Op{clickA, clickB}},
		"a slow handler's timer":     {`a.onclick = () => { for (const end = Date.now() + 150; Date.now() < end;); setTimeout(` + bind + `, 40) }`, []op.Op{clickA, clickB}},
		"a message after a click":    {`a.onclick = () => { const c = new MessageChannel(); c.port1.onmessage = ` + bind + `; c.port2.postMessage(0) }`, []op.Op{clickA, clickB}},
		"a debounced input":          {`let v, t; i.oninput = () => { clearTimeout(t); t = setTimeout(() => v = i.value, 40) }; b.onclick = () => o.textContent = v`, []op.Op{act(css("#i"), "fill", "ok"), clickB}},
		"an element that comes late": {`b.hidden = true; setTimeout(() => { b.hidden = false; setTimeout(` + bind + `, 30) }, 1500)`, []op.Op{clickB}},
		"a late navigation":          {`location.search ? (` + bind + `)() : a.onclick = () => setTimeout(() => location = '?delay=200', 30)`, []op.Op{clickA, clickB}},
		"a key's late navigation":    {`location.search ? (` + bind + `)() : i.onkeydown = () => setTimeout(() => location = '?delay=200', 30)`, []op.Op{act(css("#i"), "press", "Enter"), clickB}},
		"a page that is never calm":  {`(` + bind + `)(); (function again() { setTimeout(again); requestAnimationFrame(() => {}) })()`, []op.Op{clickA, clickB}},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, buttons+"<script>"+c.script+"</script>")
			must(t, s, c.steps...)
			assert.Equal(t, "ok", must(t, s, readOutput))
		})
	}
}

func TestWatchingTimersLeavesThemAsTheyWere(t *testing.T) {
	s := open(t, `<p id=o></p><script>
		clearTimeout(setTimeout(() => o.append('cleared ')));
		setTimeout((a, b) => o.append([a + b, setTimeout.name, /native code/.test(setTimeout), typeof prettyplay, typeof prettyplayNotify].join(' ')), 5, 1, 2);
	</script>`)
	must(t, s, expect(css("#o"), "toHaveText", "3 setTimeout true undefined undefined"))
}

func TestAWaitingActionLetsAnotherGoFirst(t *testing.T) {
	s := open(t, `<button id=a onclick="b.disabled = false">a</button><button id=b disabled onclick="o.textContent = 'ok'">b</button><p id=o></p>`)
	second := s.Driver().Start(t.Context(), act(css("#b"), "click"))
	must(t, s, expect(css("#b"), "toBeDisabled"), act(css("#a"), "click"))
	_, err := second()
	require.NoError(t, err)
	must(t, s, expect(css("#o"), "toHaveText", "ok"))
}

func TestAnActionGoesOnWhenItsFrameIsReplaced(t *testing.T) {
	s := openPages(t, map[string]string{
		"/":    `<div id=d><iframe src=OTHER/old></iframe></div><script>onmessage = () => { onmessage = null; d.innerHTML = '<iframe src=//third.localhost:' + location.port + '/new></iframe>' }</script>`,
		"/old": `<body onscroll="parent.postMessage('scrolled to', '*')"><button style="margin-top: 900px">Go</button><div style="position: fixed; inset: 0"></div>`,
		"/new": `<button onclick="this.textContent = 'hit'">Go</button>`,
	})
	button := css("iframe", "button")
	assert.Equal(t, "hit", must(t, s, act(button, "click"), look(button, "textContent")))
}
