package conformance

import (
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A site serves the pages of one case. One loopback port goes by three names,
// which a browser takes for three sites and gives a process each.
type site struct {
	main, other, third string
	pages              map[string]string
}

func serve(t *testing.T, pages map[string]string) *site {
	s := &site{pages: pages}
	server := httptest.NewUnstartedServer(s)
	s.main = "http://" + server.Listener.Addr().String()
	s.other = strings.Replace(s.main, "127.0.0.1", "localhost", 1)
	s.third = strings.Replace(s.main, "127.0.0.1", "third.localhost", 1)
	server.Start()
	t.Cleanup(func() {
		server.CloseClientConnections() // ends the responses that are still held
		server.Close()
	})
	return s
}

// expand puts the sites' addresses into a page or into step code.
func (s *site) expand(text string) string {
	return strings.NewReplacer("MAIN", s.main, "OTHER", s.other, "THIRD", s.third).Replace(text)
}

// ServeHTTP answers with a page. The query can hold the response (delay), add
// to its headers (header), set its status, or drop the connection (drop).
func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	delay, _ := strconv.Atoi(query.Get("delay"))
	select {
	case <-time.After(time.Duration(delay) * time.Millisecond):
	case <-r.Context().Done():
		return
	}
	if query.Has("drop") {
		panic(http.ErrAbortHandler)
	}
	body, found := s.pages[r.URL.Path]
	if !found {
		http.NotFound(w, r)
		return
	}
	kind := mime.TypeByExtension(path.Ext(r.URL.Path))
	if kind == "" {
		kind, body = "text/html; charset=utf-8", "<!doctype html>"+body
	}
	w.Header().Set("Content-Type", kind)
	for _, header := range query["header"] {
		name, value, _ := strings.Cut(header, ":")
		w.Header().Set(name, value)
	}
	if status, err := strconv.Atoi(query.Get("status")); err == nil {
		w.WriteHeader(status)
	}
	_, _ = io.WriteString(w, strings.ReplaceAll(s.expand(body), "REQUEST", fmt.Sprintf("%s from %s", r.Method, r.Referer())))
}
