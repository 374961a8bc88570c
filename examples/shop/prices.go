package shop

import (
	"encoding/csv"
	"net/http"
)

// priceList is the catalogue as a file to download.
func (s *Shop) priceList(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/csv")
	w.Header().Set("Content-Disposition", `attachment; filename="prices.csv"`)
	rows := [][]string{{"Product", "Price"}}
	for _, p := range catalogue {
		rows = append(rows, []string{p.Name, p.Price.String()})
	}
	_ = csv.NewWriter(w).WriteAll(rows) // it fails only when the browser has left
}
