package main

import (
	"net/http"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

var shopApp = app{
	name: "shop", flows: slices.Concat(flows.All, flows.Office), breaks: shopBreaks, timeout: 5 * time.Second,
	start: func(string) (func(trial) http.Handler, func(), error) { return newShop, func() {}, nil },
}

var shopBreaks = map[string][]string{
	"SignIn":        {"wrong-greeting", "upload-lost"},
	"WrongPassword": {"any-password", "missing-notice"},
	"Search":        {"search-ignored", "stock-ignored", "sorted-as-text"},
	"Cart":          {"wrong-total", "dead-add", "lost-add", "missing-toast", "wrong-count", "not-removed", "quantity-ignored"},
	"Coupon":        {"coupon-ignored"},
	"EmptyCart":     {"cancel-ignored"},
	"Checkout":      {"missing-checkout", "disabled-order", "card-declined", "heading-changed", "order-not-listed", "terms-missing"},

	"Rename":          {"save-fails"},
	"Refund":          {"refund-declined"},
	"Refresh":         {"takings-lost"},
	"Filter":          {"filter-loses"},
	"FilterAndDelete": {"filter-wrong-row"},
	"Notes":           {"autosave-fails"},
	"Add":             {"add-rolled-back", "added-twice"},
	"Delete":          {"delete-rolled-back"},
	"Sundays":         {"switch-rolled-back"},
	"Load":            {"module-crashes"},
	"Report":          {"module-missing"},
	"Supplier":        {"postcode-cut", "choice-reset", "email-twin", "button-twin"},
}

// newShop returns the trial's shop, which holds back every answer by the latency.
func newShop(t trial) http.Handler {
	handler := shop.New()
	if t.defect != "" {
		handler = shop.New(shop.Change(t.defect))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(t.latency)
		handler.ServeHTTP(w, r)
	})
}
