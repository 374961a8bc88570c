// Package wiretest is the loopback server that the HTTP providers' tests talk to.
package wiretest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/llm"
)

// Exchange is what crossed the wire for one request, and what came of it.
type Exchange struct {
	Path, Body string
	Header     http.Header
	Response   llm.Response
	Err        error
}

// Ask sends req through a new provider to a server that answers with body.
func Ask(t *testing.T, provider func(baseURL string) llm.Provider, req llm.Request, body string) Exchange {
	var x Exchange
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		x.Path, x.Body, x.Header = r.URL.Path, string(sent), r.Header
		_, _ = io.WriteString(w, body)
	}))
	resp, err := provider(server.URL).Complete(t.Context(), req)
	server.Close()
	x.Response, x.Err = resp, err
	return x
}

// BadReplies checks that each body is a bad reply whose error holds the given words.
func BadReplies(t *testing.T, provider func(baseURL string) llm.Provider, want map[string]string) {
	for body, words := range want {
		x := Ask(t, provider, llm.Request{}, body)
		assert.ErrorIs(t, x.Err, llm.ErrBadReply, body)
		assert.ErrorContains(t, x.Err, words, body)
	}
}
