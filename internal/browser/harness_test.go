package browser

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// long is the time-out of what should succeed, on however loaded a machine.
const long = 20 * time.Second

// site serves pages by path. OTHER in a page is the same server as another
// site. ?delay=N holds a response for N ms, and ?body=N the end of its body.
func site(t testing.TB, pages map[string]string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		delay, _ := strconv.Atoi(r.URL.Query().Get("delay"))
		page, found := pages[r.URL.Path]
		if sleep(r.Context(), time.Duration(delay)*time.Millisecond) != nil || !found {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript")
		} else {
			page = "<!doctype html>" + page
		}
		fmt.Fprint(w, strings.ReplaceAll(page, "OTHER", otherSite("http://"+r.Host)))
		if open, _ := strconv.Atoi(r.URL.Query().Get("body")); open > 0 {
			_ = http.NewResponseController(w).Flush()
			_ = sleep(r.Context(), time.Duration(open)*time.Millisecond)
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func otherSite(url string) string { return strings.Replace(url, "127.0.0.1", "localhost", 1) }

// testSettings put cross-site frames in processes of their own, as desktop and remote browsers do.
func testSettings() config.Settings {
	s := config.Defaults()
	s.Browser.Name = cmp.Or(os.Getenv("PRETTYPLAY_BROWSER_NAME"), s.Browser.Name)
	s.Browser.Path = os.Getenv("PRETTYPLAY_BROWSER_PATH")
	s.Browser.Args = []string{"--site-per-process"}
	return s
}

// onFirefox says that make test-firefox runs the tests.
var onFirefox = testSettings().Browser.Name == "firefox"

func chromiumOnly(t *testing.T, why string) {
	t.Helper()
	if onFirefox {
		t.Skip("not for Firefox: " + why)
	}
}

// historyAfter is the length of a tab's history after so many pages. Firefox does not count the first, blank one.
func historyAfter(pages int) string {
	if !onFirefox {
		pages++
	}
	return strconv.Itoa(pages)
}

func openWith(t testing.TB, settings config.Settings) *Session {
	t.Helper()
	s, err := Open(t.Context(), Options{Settings: settings, Secrets: new(secret.Set)})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

// openPages shows the page at / of a new site.
func openPages(t testing.TB, pages map[string]string) *Session {
	t.Helper()
	url := site(t, pages)
	s := openWith(t, testSettings())
	must(t, s, visit(url))
	return s
}

func open(t testing.TB, html string) *Session {
	t.Helper()
	return openPages(t, map[string]string{"/": html})
}

// css is a locator of selectors, each but the last naming a frame.
func css(selectors ...string) (l op.Locator) {
	for i, selector := range selectors {
		if i > 0 {
			l = append(l, op.Part{Kind: op.Frame})
		}
		l = append(l, op.Part{Kind: op.BySelector, Value: selector})
	}
	return l
}

func visit(url string) op.Op {
	return op.Op{Method: "goto", Class: op.Navigation, Args: []any{url}, Timeout: long}
}

func act(l op.Locator, method string, args ...any) op.Op {
	return op.Op{Method: method, Class: op.Input, Locator: l, Args: args, Timeout: long}
}

func expect(l op.Locator, matcher string, args ...any) op.Op {
	return op.Op{Method: matcher, Class: op.Check, Locator: l, Args: args, Timeout: long}
}

// look reads without waiting.
func look(l op.Locator, method string, args ...any) op.Op {
	return op.Op{Method: method, Class: op.Read, Locator: l, Args: args}
}

func within(timeout time.Duration, o op.Op) op.Op {
	o.Timeout = timeout
	return o
}

// must carries out operations and returns the result of the last.
func must(t testing.TB, s *Session, ops ...op.Op) (value any) {
	t.Helper()
	for _, o := range ops {
		var err error
		value, err = op.Do(t.Context(), s.Driver(), o)
		require.NoError(t, err)
	}
	return value
}

// mustFail returns the error of an operation that the page does not allow.
func mustFail(t testing.TB, s *Session, o op.Op) *op.Error {
	t.Helper()
	_, err := op.Do(t.Context(), s.Driver(), o)
	e, ok := errors.AsType[*op.Error](err)
	require.True(t, ok, "%s returned %v", o, err)
	return e
}
