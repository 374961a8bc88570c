//go:build child

// Package child plays a user's tests for package process, which sets their
// cache and settings through the environment. Many are meant to fail.
package child

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/llm"
)

func start(t *testing.T, opts ...prettyplay.Option) *prettyplay.Play {
	t.Helper()
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><p id=o>idle</p><button onclick="o.textContent='Paid'">Buy</button>`)
	}))
	t.Cleanup(app.Close)
	play := prettyplay.New(t, append(opts, prettyplay.WithAppURL(app.URL), prettyplay.WithCachePath(""))...)
	play.Step("open /")
	return play
}

// TestEnding ends before its second step in the way that CHILD_END names.
func TestEnding(t *testing.T) {
	play := start(t)
	switch os.Getenv("CHILD_END") {
	case "pass":
		return
	case "panic":
		panic("oops")
	case "panic in a subtest":
		t.Run("sub", func(*testing.T) { panic("oops") })
	case "panic in a parallel subtest":
		t.Run("sub", func(t *testing.T) { t.Parallel(); panic("oops") })
		return
	case "skip":
		t.Skip()
	case "skip in a subtest":
		t.Run("sub", func(t *testing.T) { play.For(t); t.Skip() })
		return
	case "error":
		t.Error("oops")
		return
	case "failed step":
		play.Step("click {{ nothing }}") // fails here
	case "hang":
		fmt.Println("hanging")
		play.Step("open /", prettyplay.Delay(time.Hour))
	}
	t.Run("first", func(*testing.T) {})
	t.Run("second", func(t *testing.T) {
		if !testing.Short() {
			play.For(t).Group("buy it", func(g *prettyplay.Play) {
				g.Step("click Buy")
				g.Expect(`the page shows "Paid"`)
			})
		}
	})
}

func TestMany(t *testing.T) {
	for i := range 16 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			// Half of them share a key, so that they write and sweep the same folder.
			play := start(t, prettyplay.WithKey(fmt.Sprint("key", min(i, 8))))
			play.Step("click Buy")
			play.Expect(`the page shows "Paid"`)
		})
	}
}

func TestLeaks(t *testing.T) {
	t.Run("play", func(t *testing.T) {
		if play := start(t); os.Getenv("PRETTYPLAY_BROWSER_NAME") != "firefox" {
			play.Page().MustEval(`() => 1`)
		}
	})
	if err := prettyplay.Shutdown(); err != nil {
		t.Fatal(err)
	}
	goleak.VerifyNone(t)
}

// obedient is a model that finds no code by itself, and clicks what the engineer names.
var obedient = llm.ProviderFunc(func(_ context.Context, req llm.Request) (llm.Response, error) {
	if req.Task == llm.Review {
		return llm.Response{Text: `{"findings": []}`}, nil
	}
	code := "await page.nothing();"
	if _, rest, ok := strings.Cut(req.Prompt, "The engineer who runs the test says: press "); ok {
		code = fmt.Sprintf("await page.getByRole('button', { name: %q }).click();", strings.Fields(rest)[0])
	}
	return llm.Response{Text: "async function step({ page }) { " + code + " }"}, nil
})

func TestStuck(t *testing.T) {
	play := start(t, prettyplay.WithProvider(obedient), prettyplay.WithSetting("builtin_first", true), prettyplay.WithSetting("generation_attempts", 1))
	play.Step("settle the bill")
	t.Error("the test fails after the step, which must not lose the engineer's work")
}

func TestStuckTwice(t *testing.T) {
	for _, name := range []string{"a", "b"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			start(t).Step("settle the bill")
		})
	}
}

func TestDefect(t *testing.T) { start(t).Expect(`the page shows "Paid"`) }

// Start is for package child_test.
var Start = start

// TestSameName shares its key with the test of that name in package child_test.
func TestSameName(t *testing.T) { start(t).Expect(`the page shows "idle"`) }

func TestTwoPlays(t *testing.T) {
	first := start(t)
	first.Expect(`the page shows "idle"`)
	first.Close()
	switch os.Getenv("CHILD_END") {
	case "skip":
		t.Skip()
	case "panic":
		panic("oops")
	}
	start(t).Step("click Buy")
}

func TestOneKey(t *testing.T) {
	t.Run("first", func(t *testing.T) { start(t, prettyplay.WithKey("one")).Expect(`the page shows "idle"`) })
	t.Run("second", func(t *testing.T) { start(t, prettyplay.WithKey("one")).Step("click Buy") })
}

func TestPaused(t *testing.T) {
	play := start(t)
	play.Pause()
	play.Expect(`the page shows "Paid"`)
}
