// Package shop is a small web shop to try prettyplay on. It has one customer,
// keeps its state in memory, and can be changed or broken by name:
//
//	server := httptest.NewServer(shop.New("checkout-button"))
//
// Its tests are in shop_test.go and in the package flows.
package shop

import (
	"bytes"
	"crypto/rand"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"sync"
	"time"
)

// What the shop accepts from its one customer.
const (
	Username = "ada"
	Password = "correct-horse-battery"
	Card     = "4242424242424242"
	Coupon   = "TEA10" // ten per cent off
)

//go:embed templates static
var files embed.FS

// Shop is the web shop, an [http.Handler].
type Shop struct {
	changes []Change
	pages   *template.Template
	routes  *http.ServeMux
	session string

	mu    sync.Mutex // held for the whole of a request
	state State
}

// New returns a shop with an empty cart and the given changes switched on. It
// panics on an unknown change; [ParseChanges] checks names that come from outside.
func New(changes ...Change) *Shop {
	for _, c := range changes {
		if c.Description() == "" {
			panic(fmt.Sprintf("shop: unknown change %q", c))
		}
	}
	s := &Shop{changes: changes, routes: http.NewServeMux(), session: rand.Text()}
	s.pages = template.Must(template.New("").Funcs(template.FuncMap{
		"on":    s.on,
		"id":    s.suffixed("ids-changed"),
		"class": s.suffixed("classes-changed"),
		"list":  func(items ...any) []any { return items },
	}).ParseFS(files, "templates/*.html"))

	s.routes.Handle("GET /static/", http.FileServerFS(files))
	for pattern, handler := range map[string]http.HandlerFunc{
		"GET /{$}":             s.products,
		"GET /login":           s.page("login"),
		"POST /login":          s.signIn,
		"POST /logout":         s.signOut,
		"GET /account":         s.private(s.page("account")),
		"POST /account":        s.private(s.upload),
		"GET /cart":            s.page("cart"),
		"POST /cart/add":       s.add,
		"POST /cart/update":    s.update,
		"POST /cart/remove":    s.remove,
		"POST /cart/coupon":    s.applyCoupon,
		"POST /cart/empty":     s.empty,
		"GET /checkout":        s.page("checkout"),
		"POST /checkout":       s.placeOrder,
		"GET /payment":         s.page("payment"),
		"POST /payment":        s.authorise,
		"GET /terms":           s.page("terms"),
		"GET /prices":          s.page("prices"),
		"GET /prices.csv":      s.priceList,
		"GET /orders":          s.page("orders"),
		"GET /orders/{number}": s.receipt,
		"GET /office":          s.office,
		"POST /office/{call}":  s.officeCall,
	} {
		s.routes.HandleFunc(pattern, s.locked(handler))
	}
	return s
}

// ServeHTTP implements [http.Handler].
func (s *Shop) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

func (s *Shop) on(c Change) bool { return slices.Contains(s.changes, c) }

// suffixed returns a function that renames an id or a class, as a bundler
// would, when c is on.
func (s *Shop) suffixed(c Change) func(string) string {
	return func(name string) string {
		if s.on(c) {
			return name + "-x7f3a"
		}
		return name
	}
}

func (s *Shop) locked(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.on("slow") {
			time.Sleep(200 * time.Millisecond)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		next(w, r)
	}
}

// view is what the templates see.
type view struct {
	State
	Customer string // empty unless signed in
	Count    int
	Totals   Totals
	Notice   string
	Page     any
}

func (s *Shop) page(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { s.render(w, r, name, view{}) }
}

func (s *Shop) render(w http.ResponseWriter, r *http.Request, name string, v view) {
	v.State, v.Count, v.Totals = s.state, s.count(), s.totals()
	if s.signedIn(r) {
		v.Customer = "Ada"
		if s.on("wrong-greeting") {
			v.Customer = "Adam"
		}
	}
	var html bytes.Buffer
	if err := s.pages.ExecuteTemplate(&html, name+".html", v); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = html.WriteTo(w) // it fails only when the browser has left
}
