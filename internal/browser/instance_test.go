package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The full browser is the one with services that call home, so it is asked for by leaving the shell out.
func TestNoBackgroundTraffic(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var asked []string
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		asked = append(asked, r.Host+r.URL.Path)
		w.WriteHeader(http.StatusBadGateway)
	}))
	defer proxy.Close()
	settings := testSettings()
	headed := settings.Browser
	headed.Headless = false
	settings.Browser.Path, _ = Find(headed)
	settings.Browser.Args = []string{"--proxy-server=" + proxy.URL} // loopback bypasses it
	if onFirefox {                                                  // which takes a proxy from its environment
		script := fmt.Sprintf("#!/bin/sh\nno_proxy= http_proxy=%s https_proxy=%[1]s exec '%s' \"$@\"\n", proxy.URL, settings.Browser.Path)
		settings.Browser.Path, settings.Browser.Args = filepath.Join(t.TempDir(), "firefox"), nil
		require.NoError(t, os.WriteFile(settings.Browser.Path, []byte(script), 0o700))
	}
	s := openWith(t, settings)
	defer s.browser.stop()
	must(t, s, visit(site(t, map[string]string{"/": `<form><input name=email><input type=password></form>`})),
		act(css("[name=email]"), "fill", "ada@example.com"), act(css("[type=password]"), "press", "Enter"))
	time.Sleep(3 * time.Second) // the services start a moment after the browser
	must(t, s, visit(site(t, map[string]string{"/": `<img src="http://page.test/own">`})))
	mu.Lock()
	defer mu.Unlock()
	assert.Equal(t, []string{"page.test/own"}, slices.Compact(asked), "the proxy sees the page's request, and no other")
}
