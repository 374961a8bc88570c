package browser

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// clipboardPage has a button for each way to copy the text in its field.
const clipboardPage = `<input id=from><p id=shown></p><input id=to><div id=rich contenteditable></div><p id=event></p><p id=o></p>
	<button id=command onclick="from.select(); document.execCommand('copy')">a</button>
	<button id=cut onclick="from.select(); document.execCommand('cut')">b</button>
	<button id=selection onclick="shown.textContent = from.value; getSelection().selectAllChildren(shown); document.execCommand('copy')">c</button>
	<button id=listener onclick="document.oncopy = e => {
		e.stopImmediatePropagation(); e.clipboardData.setData('text/plain', from.value); return false }; document.execCommand('copy')">d</button>
	<button id=text onclick="navigator.clipboard.writeText(from.value).then(() => o.textContent = 'copied')">e</button>
	<button id=item onclick="navigator.clipboard.write([new ClipboardItem({ 'text/plain': from.value, 'text/html': '<b>' + from.value + '</b>' })])
		.then(() => o.textContent = 'copied')">f</button>
	<button id=read onclick="navigator.clipboard.readText().then(async text => {
		const [item] = await navigator.clipboard.read();
		o.textContent = text + '|' + (item ? await (await item.getType('text/plain')).text() : '') })">g</button>
	<script>addEventListener('paste', e => document.querySelector('#event').textContent = e.isTrusted + ' ' + e.clipboardData.getData('text'), true)</script>`

func clipboardSettings(t *testing.T) config.Settings {
	settings := unshared(t)
	if !onFirefox {
		settings.Browser.Permissions = []string{"clipboard-read", "clipboard-write"}
	}
	return settings
}

func copyBy(t *testing.T, s *Session, way, text string) {
	t.Helper()
	must(t, s, act(css("#from"), "fill", text))
	if way == "keys" {
		must(t, s, act(css("#from"), "press", "ControlOrMeta+a"), act(css("#from"), "press", "ControlOrMeta+c"))
		return
	}
	must(t, s, act(css("#"+way), "click"))
	if way == "text" || way == "item" {
		must(t, s, expect(css("#o"), "toHaveText", "copied"))
	}
}

func pasteInto(selectors ...string) op.Op { return act(css(selectors...), "press", "ControlOrMeta+v") }

func TestATestPastesOnlyWhatItCopied(t *testing.T) {
	t.Parallel()
	settings, site := clipboardSettings(t), site(t, map[string]string{"/": clipboardPage, "/framed": `<iframe src=OTHER/></iframe>`})
	for _, way := range []string{"keys", "command", "cut", "selection", "listener", "text", "item"} {
		first := openWith(t, settings)
		must(t, first, visit(site))
		copyBy(t, first, way, way)
		must(t, first, pasteInto("#to"))
		assert.Equal(t, way, must(t, first, look(css("#to"), "inputValue")))
		assert.Equal(t, "true "+way, must(t, first, look(css("#event"), "textContent")), "the browser's own paste goes through")
		must(t, first, visit(site+"/framed"), pasteInto("iframe", "#to"))
		assert.Equal(t, way, must(t, first, look(css("iframe", "#to"), "inputValue")), "in a later document")
		require.NoError(t, first.Close())

		next := openAfter(t, settings, first)
		must(t, next, visit(site), pasteInto("#to"))
		assert.Empty(t, must(t, next, look(css("#to"), "inputValue")), way)
		assert.NotContains(t, must(t, next, look(css("#event"), "textContent")), way)
		require.NoError(t, next.Close())
	}
}

func TestParallelTestsEachHaveAClipboard(t *testing.T) {
	chromiumOnly(t, "each has a browser")
	t.Parallel()
	settings, site := clipboardSettings(t), site(t, map[string]string{"/": clipboardPage})
	ada, bob, cy := openWith(t, settings), openWith(t, settings), openWith(t, settings)
	for _, s := range []*Session{ada, bob, cy} {
		must(t, s, visit(site))
	}
	copyBy(t, ada, "item", "Ada")
	copyBy(t, bob, "command", "Bob")
	for s, want := range map[*Session]string{ada: "Ada", bob: "Bob", cy: ""} {
		must(t, s, pasteInto("#to"), act(css("#read"), "click"), expect(css("#o"), "toHaveText", want+"|"+want))
		assert.Equal(t, want, must(t, s, look(css("#to"), "inputValue")))
	}
	must(t, ada, pasteInto("#rich"), expect(css("#rich b"), "toHaveText", "Ada"))
}
