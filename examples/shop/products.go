package shop

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

type product struct {
	Name, Category string
	Price          Cents
	Stock          int
}

var catalogue = []product{
	{"Assam", "Tea", 650, 40},
	{"Cast-iron kettle", "Teaware", 5800, 0},
	{"Green jasmine", "Tea", 900, 25},
	{"Green sencha", "Tea", 1200, 18},
	{"Strainer", "Teaware", 450, 60},
	{"Teapot", "Teaware", 2400, 7},
}

// listing is the table of products and the query behind it.
type listing struct {
	Search, Category, Sort string
	InStock                bool
	Products               []product
}

func (s *Shop) products(w http.ResponseWriter, r *http.Request) {
	l := listing{Search: r.FormValue("q"), Category: r.FormValue("category"), Sort: r.FormValue("sort"), InStock: r.FormValue("stock") != ""}
	for _, p := range catalogue {
		named := strings.Contains(strings.ToLower(p.Name), strings.ToLower(l.Search)) || s.on("search-ignored")
		available := !l.InStock || p.Stock > 0 || s.on("stock-ignored")
		if named && available && (l.Category == "" || l.Category == p.Category) {
			l.Products = append(l.Products, p)
		}
	}
	if l.Sort == "price" {
		slices.SortFunc(l.Products, func(a, b product) int {
			if s.on("sorted-as-text") {
				return cmp.Compare(a.Price.String(), b.Price.String())
			}
			return cmp.Compare(a.Price, b.Price)
		})
	}
	s.render(w, r, "products", view{Page: l})
}
