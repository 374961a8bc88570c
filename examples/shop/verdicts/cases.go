package main

import (
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

// breaks gives the defects that each flow must catch.
var breaks = map[string][]shop.Change{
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

var allFlows = slices.Concat(flows.All, flows.Office)

// trial is one run of a flow on a new shop.
type trial struct {
	flow    flows.Flow
	defect  shop.Change // empty for a healthy shop
	latency time.Duration
}

func (t trial) String() string {
	if t.defect == "" {
		return "healthy " + t.flow.Name
	}
	return string(t.defect)
}

// trials lists the flow on a healthy shop and then with each of its defects.
func trials(flow flows.Flow, latency time.Duration) []trial {
	list := []trial{{flow, "", latency}}
	for _, defect := range breaks[flow.Name] {
		list = append(list, trial{flow, defect, latency})
	}
	return list
}

// verdict is what a runner made of a trial.
type verdict struct {
	trial
	failure string // empty for a green run
}

func (v verdict) isRight() bool { return (v.failure == "") == (v.defect == "") }
