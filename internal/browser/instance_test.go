package browser

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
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
	s := openWith(t, settings)
	defer s.browser.stop()
	must(t, s, visit(site(t, map[string]string{"/": `<form><input name=email><input type=password></form>`})),
		act(css("[name=email]"), "fill", "ada@example.com"), act(css("[type=password]"), "press", "Enter"))
	time.Sleep(3 * time.Second) // the services start a moment after the browser
	mu.Lock()
	defer mu.Unlock()
	assert.Empty(t, asked)
}
