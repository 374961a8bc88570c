package browser

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

func TestSessionsShareABrowserAndNothingElse(t *testing.T) {
	url := site(t, map[string]string{"/": `<p id=o></p><script>
		o.textContent = [document.cookie, localStorage.n, sessionStorage.n, window.name, history.length].join('|');
		document.cookie = 'n=1'; localStorage.n = sessionStorage.n = window.name = 1</script>`})
	first := openWith(t, testSettings())
	must(t, first, visit(url), visit(url+"/?again"), expect(css("#o"), "toHaveText", "n=1|1|1|1|"+historyAfter(2)))
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			s := openWith(t, testSettings())
			assert.Equal(t, !onFirefox, first.browser == s.browser, "whether the browser is shared")
			assert.Equal(t, "||||"+historyAfter(1), must(t, s, visit(url), look(css("#o"), "textContent")))
		})
	}
}

func TestASpareTabShowsNoTraceOfItsRehearsal(t *testing.T) {
	for range 2 {
		assert.Equal(t, 0.0, must(t, openWith(t, testSettings()), look(css("body *"), "count")))
	}
	f, err := openWith(t, testSettings()).mainFrame(t.Context())
	require.NoError(t, err)
	assert.NoError(t, f.call(t.Context(), nil, "rehearse"))
}

func TestClosedSessionRefusesWork(t *testing.T) {
	s := open(t, "<p>x</p>")
	require.NoError(t, s.Close())
	require.NoError(t, s.Close())
	_, err := op.Do(t.Context(), s.Driver(), look(css("p"), "count"))
	assert.ErrorIs(t, err, failure.ErrBrowser)
}

func TestCancellingEndsAnyWait(t *testing.T) {
	s := open(t, "<button disabled>x</button><marquee>never at rest</marquee>")
	stopped := errors.New("stopped by the test")
	for _, o := range []op.Op{
		act(css("button"), "click"),
		expect(css("h1"), "toBeVisible"),
		{Method: "waitForEvent", Class: op.Wait, Args: []any{"popup"}},
		{Method: "once", Class: op.Wait, Args: []any{"dialog"}},
		visit(s.URL() + "?delay=3600000"),
	} {
		ctx, cancel := context.WithTimeoutCause(t.Context(), 100*time.Millisecond, stopped)
		_, err := op.Do(ctx, s.Driver(), within(time.Hour, o))
		cancel()
		assert.ErrorIs(t, err, stopped, o.Method)
	}
	assert.Equal(t, 1.0, must(t, s, look(css("button"), "count")), "the tab is still usable")
}

func TestCurrentTab(t *testing.T) {
	s := openPages(t, map[string]string{"/": `<a href=/doc target=_blank>doc</a>`, "/doc": `<button onclick="window.close()">x</button>`})
	home, firstStep := s.URL(), s.Driver()
	opened := firstStep.Start(t.Context(), op.Op{Method: "waitForEvent", Class: op.Wait, Args: []any{"popup"}, Timeout: long})
	must(t, s, act(css("a"), "click"))
	popup, err := opened()
	require.NoError(t, err)
	assert.Equal(t, home, s.URL(), "a popup does not become current by itself")

	must(t, s, op.Op{Method: "bringToFront", Class: op.Navigation, Tab: popup.(op.Tab), Timeout: long})
	assert.Equal(t, home+"doc", s.URL())
	url, err := op.Do(t.Context(), firstStep, look(nil, "url"))
	require.NoError(t, err)
	assert.Equal(t, home, url, "a step keeps the tab that it began on")

	must(t, s, act(css("button"), "click"))
	require.Eventually(t, func() bool { return s.URL() == home }, long, 10*time.Millisecond)
	gone := look(css("button"), "count")
	gone.Tab = popup.(op.Tab)
	assert.Contains(t, mustFail(t, s, gone).Message, "the tab is closed")
}

func TestDialogsNeverBlockTheNextStep(t *testing.T) {
	const page = `<button onclick="o.textContent = confirm('Sure?')">x</button><p id=o></p>`
	t.Run("accept_dialogs", func(t *testing.T) {
		settings := testSettings()
		settings.Browser.AcceptDialogs = true
		s := openWith(t, settings)
		must(t, s, visit(site(t, map[string]string{"/": page})), act(css("button"), "click"), expect(css("#o"), "toHaveText", "true"))
	})
	t.Run("claimed and never answered", func(t *testing.T) {
		s := open(t, page)
		step, end := context.WithCancel(t.Context())
		claimed := s.Driver().Start(step, op.Op{Method: "once", Class: op.Wait, Args: []any{"dialog"}})
		clicked := s.Driver().Start(step, act(css("button"), "click"))
		d, err := claimed()
		require.NoError(t, err)
		assert.Equal(t, "Sure?", d.(op.Dialog).Message)
		assert.NoError(t, s.Health(t.Context()), "an open dialog is no stuck page")
		end()
		_, _ = clicked()
		must(t, s, expect(css("#o"), "toHaveText", "false"))
	})
}

func TestSettleWaitsForRequestsAndWhatTheyChange(t *testing.T) {
	s := openPages(t, map[string]string{"/api": "", "/": `<p id=o></p>
		<button onclick="fetch('/api?delay=400').then(r => r.text()).then(() => o.textContent = 'done')">x</button>
		<a onclick="setInterval(() => o.title = Math.random(), 10)">never</a>`})
	must(t, s, act(css("button"), "click"))
	s.Settle(t.Context(), long)
	assert.Equal(t, "done", must(t, s, look(css("#o"), "textContent")))

	must(t, s, act(css("a"), "click"))
	s.Settle(t.Context(), 300*time.Millisecond) // returns, though the page never rests
}

func TestRodPage(t *testing.T) {
	chromiumOnly(t, "Page() is refused")
	url := site(t, map[string]string{"/": `<input><p id=o></p><button onclick="fetch('/api').then(r => r.text()).then(t => o.textContent = t + document.cookie)">x</button>`})
	s := openWith(t, testSettings())
	page, err := s.Page()
	require.NoError(t, err)
	page = page.Timeout(3 * long)

	router := page.HijackRequests()
	router.MustAdd("*/api", func(h *rod.Hijack) { h.Response.SetBody("mocked ") })
	go router.Run()
	page.Browser().MustSetCookies(&proto.NetworkCookie{Name: "a", Value: "1", Domain: "127.0.0.1", Path: "/"})
	page.MustNavigate(url).MustWaitLoad().MustElement("input").MustInput("by rod")
	must(t, s, expect(css("input"), "toHaveValue", "by rod"), act(css("button"), "click"), expect(css("#o"), "toHaveText", "mocked a=1"))
	router.MustStop()

	assert.Equal(t, 1280, page.MustEval("() => innerWidth").Int(), "rod emulates no device of its own")
	require.NoError(t, proto.PageDisable{}.Call(page))
	must(t, s, visit(url+"/?after")) // rod's domains are not ours
}
