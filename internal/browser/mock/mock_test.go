package mock

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/failure"
)

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, text, r.PathValue("id")) }
}

func ask(m *Router, line string) string {
	method, url, _ := strings.Cut(line, " ")
	req := httptest.NewRequest(method, url, nil)
	if answer := m.Handler(req, req.URL.Host == "app.test"); answer != nil {
		return string(answer(req).Body)
	}
	return "the server"
}

func TestRouting(t *testing.T) {
	var m Router
	for pattern, text := range map[string]string{"POST /items/{id}": "item", "/tree/": "tree", "API.test/a": "any port", "api.test:81/a": "81", "/never": "", "/gone": ""} {
		require.NoError(t, m.Set(pattern, says(text)))
	}
	require.NoError(t, m.Set("/gone", nil))
	for line, want := range map[string]string{
		"POST http://app.test/items/7?q": "item7",
		"GET http://app.test/items/7":    "the server",
		"POST http://other.test/items/7": "the server",
		"GET http://app.test/tree":       "the server",
		"GET http://app.test/tree/a/b":   "tree",
		"GET http://api.test:82/a":       "any port",
		"GET http://api.test:81/a":       "81",
		"GET http://app.test/gone":       "the server",
	} {
		assert.Equal(t, want, ask(&m, line), line)
	}
	require.NoError(t, m.Set("POST  /items/{id}", says("new")))
	assert.Equal(t, "new7", ask(&m, "POST http://app.test/items/7"))
	assert.Equal(t, []string{"/gone", "/never"}, m.Unused())
}

func TestABadPatternChangesNothing(t *testing.T) {
	var m Router
	require.NoError(t, m.Set("/a/{x}", says("a")))
	for pattern, want := range map[string]string{
		"": "no path", "https://a.test/": "scheme", "/a?b": "query", "**/a": "wildcard", "post /a": "capitals", "/{": "bad wildcard", "/{y}/b": "conflicts",
	} {
		err := m.Set(pattern, says(""))
		assert.ErrorIs(t, err, failure.ErrAuthoring)
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, "a", ask(&m, "GET http://app.test/a/b"))
}

func TestAHandlerThatDoesNotReturnIsANetworkFailure(t *testing.T) {
	for want, end := range map[string]func(){"": func() { panic(http.ErrAbortHandler) }, "panicked: oops": func() { panic("oops") }, "exit": runtime.Goexit} {
		var m Router
		require.NoError(t, m.Set("/", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { end() })))
		req := httptest.NewRequest(http.MethodGet, "http://app.test/", nil)
		assert.Zero(t, m.Handler(req, true)(req))
		if strings.HasPrefix(want, "panicked") {
			assert.ErrorContains(t, m.TakeFault(), want)
		}
		assert.NoError(t, m.TakeFault())
	}
}
