package flowtest

import (
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// Site serves the pages of one flow on loopback.
type Site struct {
	URL string

	server   *httptest.Server
	packages *Packages
	pages    sync.Map // path to Block
	probe    probe
}

// NewSite starts a site with no pages. The caller closes it.
func NewSite(packages *Packages) *Site {
	s := &Site{packages: packages}
	s.server = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.server.URL
	return s
}

// Close stops the site without waiting for its delays.
func (s *Site) Close() {
	s.server.CloseClientConnections()
	s.server.Close()
}

// Put serves page from now on.
func (s *Site) Put(page Block) error {
	if page.loader != "" {
		var err error
		if page.Body, err = s.packages.bundle(page.Body, page.loader); err != nil {
			return err
		}
	}
	s.pages.Store(page.Name, page)
	return nil
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	if file, ok := strings.CutPrefix(r.URL.Path, "/npm/"); ok {
		dir, err := s.packages.dir()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		http.ServeFile(w, r, filepath.Join(dir, "node_modules", file))
		return
	}
	if r.URL.Path == probePath {
		s.probe.ServeHTTP(w, r)
		return
	}
	found, ok := s.pages.Load(r.URL.RequestURI())
	if !ok {
		found, ok = s.pages.Load(r.URL.Path)
	}
	if !ok {
		http.NotFound(w, r)
		return
	}
	page := found.(Block)
	// Until the body is read, the server does not notice a client that has left.
	_, _ = io.Copy(io.Discard, r.Body)
	select {
	case <-time.After(page.delay):
	case <-r.Context().Done():
	}
	kind := mime.TypeByExtension(path.Ext(r.URL.Path))
	if kind == "" {
		if needsProbe() {
			page.Body = probeScript + page.Body
		}
		kind, page.Body = "text/html; charset=utf-8", "<!doctype html>"+page.Body
	}
	w.Header().Set("Content-Type", kind)
	w.WriteHeader(page.status)
	_, _ = io.WriteString(w, page.Body) // the browser may have left
}
