package shop_test

// These tests show what docs/suites.md describes. Unlike those of shop_test.go,
// they all visit one shop, as a team's suite would.

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

var theShop = sync.OnceValue(func() *httptest.Server { return httptest.NewServer(shop.New()) })

func enter(t *testing.T, opts ...prettyplay.Option) *prettyplay.Play {
	t.Parallel()
	return prettyplay.New(t, append([]prettyplay.Option{
		prettyplay.WithAppURL(theShop().URL), prettyplay.WithSecrets(flows.Secrets), prettyplay.WithSetting("page_errors", "fail"),
	}, opts...)...)
}

// signIn runs its steps for the first test that calls it. The others start where those ended.
func signIn(play *prettyplay.Play) {
	play.Session("sign in", func(p *prettyplay.Play) {
		p.Step("open /login")
		p.Step(`type "ada" into Username`)
		p.Step("type {{ secrets.password }} into Password")
		p.Step("click Sign in")
		p.Expect(`the heading is "Hello, Ada"`)
	})
}

// rename runs its steps for every test, from one set of files.
func rename(play *prettyplay.Play) {
	play.Shared("rename the shop", func(p *prettyplay.Play) {
		p.Step("open /office")
		p.Step(`type "Leaf" into Shop name`)
		p.Step("click Rename")
	})
}

func TestAccount(t *testing.T) {
	play := enter(t)
	signIn(play)
	play.Expect("the Sign out button is visible")
}

func TestAGuestIsNotAda(t *testing.T) {
	play := enter(t)
	signIn(play)
	guest := play.As("guest")
	guest.Step("open /account")
	guest.Expect(`the URL contains "/login"`)
	play.Expect(`the heading is "Hello, Ada"`)
}

func TestRenamingSendsTheName(t *testing.T) {
	play := enter(t)
	rename(play)
	play.Expect("a POST request was sent to /office/name")
	play.Expect("there are no console errors")
	play.Expect("there are no JavaScript errors")
	if !slices.ContainsFunc(play.Requests(), func(r prettyplay.Request) bool { return string(r.Body) == "value=Leaf" }) {
		t.Error("no request held the new name")
	}
}

func TestRenamingWhenTheServerIsDown(t *testing.T) {
	play := enter(t)
	play.Mock("POST /office/name", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	rename(play)
	play.Expect(`the page shows "Could not save"`)
	play.Expect("a request failed")
}

func TestThePriceListDownloads(t *testing.T) {
	play := enter(t)
	play.Step("open /prices")
	play.Step(`download "prices.csv" with Price list`)
	if list := string(play.Downloads()[0].Content); !strings.Contains(list, "Teapot,$24.00") {
		t.Errorf("the list lacks the teapot:\n%s", list)
	}
}

func TestNewYearInBerlin(t *testing.T) {
	play := enter(t, prettyplay.WithSetting("browser.locale", "de-DE"), prettyplay.WithSetting("browser.timezone", "Europe/Berlin"))
	play.SetClock(time.Date(2030, 12, 31, 22, 50, 0, 0, time.UTC))
	play.Step("open /prices")
	play.Expect(`the page shows "Valid on 31.12.2030"`)
	play.AdvanceClock(15 * time.Minute)
	play.Expect(`the page shows "Valid on 1.1.2031"`)
}

func TestAStagingServer(t *testing.T) {
	app := shop.New()
	staging := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != "let-me-in" {
			http.Error(w, "staff only", http.StatusUnauthorized)
			return
		}
		app.ServeHTTP(w, r)
	}))
	t.Cleanup(staging.Close)
	play := enter(t, prettyplay.WithAppURL(staging.URL),
		prettyplay.WithSetting("browser.ignore_https_errors", true), prettyplay.WithSetting("browser.http_credentials", "staff:let-me-in"))
	play.Step("open /terms")
	play.Expect(`the heading is "Terms of sale"`)
}
