package main

import (
	"fmt"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"strings"
)

var bookPages = template.Must(template.ParseFS(pages, "app/books.html"))

// serveBooks adds a server-rendered catalogue, and the API of basket.html.
func serveBooks(mux *http.ServeMux) {
	render := func(w http.ResponseWriter, page string, data any) {
		if err := bookPages.ExecuteTemplate(w, page, data); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
	mux.HandleFunc("GET /books/{$}", func(w http.ResponseWriter, r *http.Request) {
		var titles []string
		for i := range 100 {
			if title := fmt.Sprint("Book ", i+1); strings.Contains(title, r.FormValue("q")) {
				titles = append(titles, title)
			}
		}
		render(w, "list", titles)
	})
	mux.HandleFunc("GET /books/{title}", func(w http.ResponseWriter, r *http.Request) {
		render(w, "book", map[string]string{"Title": r.PathValue("title"), "Review": r.FormValue("review")})
	})
	mux.HandleFunc("POST /books/{title}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.URL.EscapedPath()+"?review="+url.QueryEscape(r.FormValue("review")), http.StatusSeeOther)
	})
	mux.HandleFunc("POST /basket", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.Copy(w, r.Body) // the page shows what it gets back, so a short answer fails the test
	})
}
