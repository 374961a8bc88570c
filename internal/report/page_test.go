package report

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
)

// view opens the page in a browser, from a server that has nothing else.
func view(t *testing.T, dir, fragment string) *rod.Page {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Contains(t, []string{"/", "/favicon.ico"}, r.URL.Path)
		http.ServeFile(w, r, Index(dir))
	}))
	t.Cleanup(server.Close)
	session, err := browser.Open(t.Context(), browser.Options{Settings: config.Defaults()})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	page, err := session.Page()
	require.NoError(t, err)
	return page.Timeout(2 * time.Minute).MustNavigate(server.URL + fragment).MustWaitLoad()
}

func visibleKeys(page *rod.Page) (keys []string) {
	for _, key := range page.MustEval(`() => [...document.querySelectorAll('.test:not([hidden]) .key')].map((e) => e.textContent)`).Arr() {
		keys = append(keys, key.Str())
	}
	return keys
}

func TestPage(t *testing.T) {
	dir := t.TempDir()
	r := NewRecorder(dir, "/pkg", "TestA")
	take(r, 1, "open /", event.Event{Kind: event.StepPassed, Source: event.Generated})
	take(r, 2, "look again", replayed)
	r.Attach(1, View{Screenshot: noise(t, 1)}, nil)
	r.Attach(2, View{Screenshot: noise(t, 1)}, nil)
	require.NoError(t, r.Close(Outcome{Model: true, Usage: event.Usage{Calls: 1, InputTokens: 1000, OutputTokens: 50}}))
	r = NewRecorder(dir, "/pkg", "TestHeal")
	take(r, 1, "click Buy", event.Event{Kind: event.Healed, Diff: "--- a\n+++ b\n@@ -1 +1 @@\n-old\n+new\n"}, event.Event{Kind: event.StepPassed, Source: event.FromHeal})
	require.NoError(t, r.Close(Outcome{Usage: event.Usage{Calls: 2, InputTokens: 500, OutputTokens: 5, Estimated: true}}))
	record(t, dir, "TestZ", broke)

	page := view(t, dir, "")
	text := func(selector string) string { return page.MustElement(selector).MustProperty("textContent").Str() }
	assert.Equal(t, []string{"TestZ", "TestHeal", "TestA"}, visibleKeys(page))
	assert.True(t, page.MustElement(".failure").MustVisible())
	for selector, want := range map[string]string{
		"#tests": "1 failed", "#tests-note": "· 2 with no failed step", ".removed": "-old", ".added": "+new",
	} {
		assert.Equal(t, want, text(selector), selector)
	}
	assert.Regexp(t, `^4 steps \(1 cached, 1 generated, 1 healed\) · .* · 3 provider calls · 1,500 tokens in, 55 out \(estimated\)$`, text("#figures"))

	page.MustElementR("label", "Healed").MustClick()
	assert.Equal(t, []string{"TestHeal"}, visibleKeys(page))
	page.MustElementR("label", "All").MustClick()
	page.MustElement("[name=query]").MustInput("LOOK")
	assert.Equal(t, []string{"TestA"}, visibleKeys(page))

	page.MustElementR(".key", "TestA").MustClick()
	page.MustElementR(".sentence", "look again").MustClick()
	page.MustElement(`img[alt$="step 2"]`).MustWait(`() => this.naturalWidth === 640`)

	for scheme, background := range map[string]string{"light": "rgb(245, 246, 248)", "dark": "rgb(15, 18, 23)"} {
		require.NoError(t, proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}.Call(page))
		assert.Equal(t, background, page.MustEval(`() => getComputedStyle(document.body).backgroundColor`).Str())
	}
}

func TestPageTextStaysText(t *testing.T) {
	const markup = `"'></pre></details></script><!-- <b id=x>&amp; {{.}} <img src=/x>`
	dir := t.TempDir()
	r := NewRecorder(dir, "/pkg", markup)
	for _, kind := range []event.Kind{event.StepStarted, event.StepVerdict, event.Healed, event.CacheSkipped, event.CacheSwept, event.StepFailed} {
		r.Observe(event.Event{Kind: kind, Step: 1, Group: markup, Sentence: markup, Type: markup, Source: markup, Code: markup, Diff: markup,
			Params: map[string]string{markup: markup}, Captures: map[string]string{markup: markup}, File: markup, Verdict: markup, Text: markup})
	}
	r.Attach(1, View{Screenshot: []byte(markup), Snapshot: markup, URL: markup}, []string{markup})
	log := new(activity.Log)
	r.Watch(1, log)
	log.Started(activity.Request{Method: markup, URL: markup, Failure: markup})
	log.Logged(activity.Message{Type: markup, Text: markup})
	require.NoError(t, r.Close(Outcome{}))

	page := view(t, dir, "")
	assert.Empty(t, page.MustElements(`b, img[src="/x"]`))
	for _, selector := range []string{".key", ".group", ".sentence", ".failure dd", "#failures dd", "#failures .said", ".diff", ".detail details pre", ".detail .note code:not(.place)", ".console td", ".waited td", "figcaption code", "footer code"} {
		assert.Equal(t, markup, page.MustElement(selector).MustProperty("textContent").Str(), selector)
	}
}

func TestAThousandTests(t *testing.T) {
	dir := t.TempDir()
	record(t, dir, "Test0", broke)
	var last os.FileInfo
	rebuilds := 0
	for i := 1; i < 1000; i++ {
		record(t, dir, fmt.Sprint("Test", i), replayed)
		info, err := os.Stat(Index(dir))
		require.NoError(t, err)
		if !os.SameFile(info, last) {
			rebuilds++
		}
		last = info
	}
	assert.Less(t, rebuilds, fewTests+10)
	record(t, dir, "Test0", replayed)
	record(t, dir, "Test999", broke)

	page := view(t, dir, "#"+Record{Dir: "/pkg", Key: "Test500", Instance: 1}.ID())
	keys := visibleKeys(page)
	require.Len(t, keys, 1000, "a test that ran again shows once")
	assert.Equal(t, []string{"Test999", "Test0", "Test1", "Test2"}, keys[:4])
	assert.Equal(t, "· 999 with no failed step", page.MustElement("#tests-note").MustText())
	assert.Equal(t, "Test500", page.MustElement(".unconfirmed.test[open] .key").MustProperty("textContent").Str())
}
