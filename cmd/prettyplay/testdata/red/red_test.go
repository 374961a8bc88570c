// Package red is a user's suite that goes wrong in every way. The tests of prettyplay report run it.
package red

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/prettyplay/prettyplay"
)

var broken = os.Getenv("RED_MENDED") == ""

func start(t *testing.T, opts ...prettyplay.Option) *prettyplay.Play {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			return
		}
		fmt.Fprint(w, `<!doctype html><link rel=icon href="data:,"><h1>Cart</h1><span id=badge></span><div style="height: 3000px"></div><dl><dt>Total<dd>$13</dl>`)
		for i := range 33 {
			fmt.Fprintf(w, `<script src="/static/%d.js"></script>`, i)
		}
	}))
	t.Cleanup(app.Close)
	play := prettyplay.New(t, append(opts, prettyplay.WithAppURL(app.URL))...)
	play.Step("open /")
	return play
}

func TestPasses(t *testing.T) { start(t).Expect(`Total is "$13"`) }

func TestTotal(t *testing.T) {
	play := start(t)
	play.Expect(`the heading is "Cart"`)
	play.Expect(`Total is "$12"`) // the line of the wrong total
}

func TestBadge(t *testing.T) { start(t).Expect("the badge is visible") }

func TestBeforeNew(t *testing.T) {
	t.Run("seed", func(t *testing.T) {
		if broken {
			t.Fatalf("no <b>database</b> for %s", os.Getenv("PRETTYPLAY_SECRET_PIN"))
		}
		start(t)
	})
}

func TestLateCleanup(t *testing.T) {
	t.Cleanup(func() { t.Error("a row was left behind") })
	start(t)
}

func TestAfterClose(t *testing.T) {
	start(t, prettyplay.WithSecrets(map[string]string{"key": "open-sesame"})).Close()
	t.Fatal("cannot revoke " + strings.Join([]string{"open", "sesame"}, "-"))
}

var runs int

func TestOnlyAtFirst(t *testing.T) {
	start(t)
	if runs++; runs == 1 {
		t.Error("too early")
	}
}

func TestHangs(t *testing.T) {
	start(t).Expect(`the heading is "Cart"`)
	if broken {
		if os.Getenv("RED_WAITS") == "" { // this is what -timeout does, as soon as a report that was slow to write has caught up
			time.AfterFunc(2500*time.Millisecond, func() { panic("test timed out after 10m0s") })
		}
		select {}
	}
}
