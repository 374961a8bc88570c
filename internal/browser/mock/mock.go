// Package mock answers a browser's requests with the test's own handlers.
package mock

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// MaxBody is the largest answer, in bytes. It has to fit in one message to the browser.
const MaxBody = 64 << 20

// Router holds the mocks of one browser context. The zero value is ready, and it is safe for concurrent use.
type Router struct {
	mu     sync.Mutex
	routes map[string]*route // by pattern
	// muxes has one for each host, since a ServeMux would ignore its port. The app's is "".
	muxes  map[string]*http.ServeMux
	unused []string // patterns that are gone without a hit
	fault  error
}

type route struct {
	http.Handler
	method, host, path string
	hit                bool
}

func (r *route) String() string { return strings.TrimSpace(r.method + " " + r.host + r.path) }

func parse(pattern string, handler http.Handler) (*route, error) {
	r := &route{Handler: handler}
	rest := strings.TrimSpace(pattern)
	if words := strings.Fields(rest); len(words) > 1 && !strings.Contains(words[0], "/") {
		r.method, rest = words[0], strings.TrimSpace(rest[len(words[0]):])
	}
	slash := strings.Index(rest, "/")
	switch {
	case slash < 0:
		return nil, errors.New("it has no path")
	case strings.Contains(rest, "://"):
		return nil, errors.New("leave out the scheme")
	case strings.Contains(rest, "?"):
		return nil, errors.New("leave out the query, which the handler can read")
	case strings.Contains(rest, "*"):
		return nil, errors.New("* is no wildcard; use {name} for one segment, and {name...} or a final / for the rest")
	case r.method != strings.ToUpper(r.method):
		return nil, errors.New("write the method in capitals")
	}
	r.host, r.path = strings.ToLower(rest[:slash]), rest[slash:]
	return r, nil
}

// Set adds or replaces the mock of a pattern, or removes it if handler is nil.
func (m *Router) Set(pattern string, handler http.Handler) error {
	if f, ok := handler.(http.HandlerFunc); ok && f == nil {
		handler = nil
	}
	r, err := parse(pattern, handler)
	if err == nil {
		err = m.set(r)
	}
	if err != nil {
		return fmt.Errorf(`%w: Mock(%q): %w. A pattern is http.ServeMux's: "POST /api/orders", "api.example.com/items/{id}"`, failure.ErrAuthoring, pattern, err)
	}
	return nil
}

func (m *Router) set(r *route) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer func() {
		if p := recover(); p != nil { // how a ServeMux refuses a pattern
			err = fmt.Errorf("%v", p)
		}
	}()
	routes, muxes := map[string]*route{}, map[string]*http.ServeMux{}
	maps.Copy(routes, m.routes)
	old := routes[r.String()]
	if routes[r.String()] = r; r.Handler == nil {
		delete(routes, r.String())
	}
	for _, r := range routes {
		if muxes[r.host] == nil {
			muxes[r.host] = http.NewServeMux()
		}
		muxes[r.host].Handle(strings.TrimSpace(r.method+" "+r.path), r)
	}
	if old != nil && !old.hit {
		m.unused = append(m.unused, old.String())
	}
	m.routes, m.muxes = routes, muxes
	return nil
}

// Active reports whether there is any mock.
func (m *Router) Active() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.routes) > 0
}

// Unused returns the patterns of the mocks that no request has reached.
func (m *Router) Unused() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	unused := slices.Clone(m.unused)
	for pattern, r := range m.routes {
		if !r.hit {
			unused = append(unused, pattern)
		}
	}
	slices.Sort(unused)
	return slices.Compact(unused)
}

// TakeFault returns the first panic of a handler since the last call, as an ErrAuthoring.
func (m *Router) TakeFault() (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	err, m.fault = m.fault, nil
	return err
}

func (m *Router) noteFault(r *route, format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.fault == nil {
		m.fault = fmt.Errorf("%w: the handler of Mock(%q) %s", failure.ErrAuthoring, r, fmt.Sprintf(format, args...))
	}
}

func (m *Router) find(req *http.Request, toApp bool) (*http.ServeMux, *route) {
	m.mu.Lock()
	defer m.mu.Unlock()
	hosts := []string{req.URL.Host, req.URL.Hostname()}
	if toApp {
		hosts = append(hosts, "")
	}
	for _, host := range hosts {
		if mux := m.muxes[host]; mux != nil {
			// Any other handler is the mux's own 404, 405 or redirect.
			if handler, _ := mux.Handler(req); is[*route](handler) {
				return mux, handler.(*route)
			}
		}
	}
	return nil, nil
}

func is[T any](v any) bool { _, ok := v.(T); return ok }

// Answer is what a mock gives the browser. The zero value is a network failure.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
}

// Handler returns the function that answers req, or nil if no mock is for it.
// The URL of req is absolute, and toApp says that it is the app's.
func (m *Router) Handler(req *http.Request, toApp bool) func(*http.Request) Answer {
	mux, r := m.find(req, toApp)
	if method := req.Header.Get("Access-Control-Request-Method"); req.Method == http.MethodOptions && method != "" && (r == nil || r.method != req.Method) {
		intended := req.Clone(req.Context())
		intended.Method = method
		if _, r = m.find(intended, toApp); r != nil {
			return allowPreflight
		}
	}
	if r == nil {
		return nil
	}
	m.mu.Lock()
	r.hit = true
	m.mu.Unlock()
	return func(req *http.Request) Answer {
		answer := make(chan Answer)
		go func() { // of its own, since t.Fatal in a handler ends it
			var a Answer
			defer func() {
				if p := recover(); p != nil && p != http.ErrAbortHandler { //nolint:errorlint // as net/http compares it
					m.noteFault(r, "panicked: %v\n%s", p, debug.Stack())
				}
				answer <- a
			}()
			a = m.serve(mux, r, req)
		}()
		return <-answer
	}
}

func (m *Router) serve(mux *http.ServeMux, r *route, req *http.Request) Answer {
	w := httptest.NewRecorder()
	mux.ServeHTTP(w, req)
	a := Answer{w.Code, w.Result().Header, w.Body.Bytes()}
	if len(a.Body) > MaxBody {
		m.noteFault(r, "wrote more than the limit of %d MB", MaxBody>>20)
		return Answer{}
	}
	if a.Header.Get("Content-Type") == "" && len(a.Body) > 0 {
		a.Header.Set("Content-Type", http.DetectContentType(a.Body))
	}
	a.Header.Set("Content-Length", strconv.Itoa(len(a.Body)))
	if _, own := a.Header["Access-Control-Allow-Origin"]; !own {
		allowOrigin(a.Header, req)
	}
	return a
}

// allowOrigin lets a page of another origin read the whole answer.
func allowOrigin(header http.Header, req *http.Request) {
	if origin := req.Header.Get("Origin"); origin != "" && origin != req.URL.Scheme+"://"+req.URL.Host {
		header.Set("Access-Control-Expose-Headers", strings.Join(slices.Sorted(maps.Keys(header)), ", "))
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Credentials", "true")
	}
}

func allowPreflight(req *http.Request) Answer {
	header := http.Header{}
	allowOrigin(header, req)
	header.Set("Access-Control-Allow-Methods", req.Header.Get("Access-Control-Request-Method"))
	header.Set("Access-Control-Allow-Headers", req.Header.Get("Access-Control-Request-Headers"))
	header.Set("Access-Control-Max-Age", "0") // the mock may be removed
	return Answer{Status: http.StatusNoContent, Header: header}
}
