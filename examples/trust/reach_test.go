package trust

import (
	"flag"
	"slices"

	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

var all = flag.Bool("all", false, "play every flow on every change, not some flows on a third of them, which takes several times as long")

// meets lists, for a flow, changes that it runs into. One that is not listed is played with every flow.
var meets = map[string][]shop.Change{
	"SignIn":        {"sign-in-renamed", "username-relabelled", "headings-demoted", "upper-case", "slow", "wrong-greeting", "upload-lost"},
	"WrongPassword": {"any-password", "missing-notice"},
	"Search":        {"search-moved", "search-placeholder", "columns-reordered", "rewrapped", "search-ignored", "stock-ignored", "sorted-as-text"},
	"Cart": {
		"add-renamed", "remove-icon", "summary-table", "nav-moved", "classes-changed", "banner",
		"wrong-total", "dead-add", "lost-add", "missing-toast", "wrong-count", "not-removed", "quantity-ignored",
	},
	"Coupon":    {"summary-table", "coupon-ignored"},
	"EmptyCart": {"summary-table", "cancel-ignored"},
	"Checkout": {
		"order-capitalised", "checkout-button", "receipt-inline", "country-radios", "frame-retitled", "ids-changed", "labels-wrapped",
		"missing-checkout", "disabled-order", "card-declined", "heading-changed", "order-not-listed", "terms-missing",
	},
}

// flowsFor returns the flows to play on a change.
func flowsFor(change shop.Change) []flows.Flow {
	listed := slices.DeleteFunc(slices.Clone(flows.All), func(f flows.Flow) bool { return !slices.Contains(meets[f.Name], change) })
	if *all || len(listed) == 0 {
		return flows.All
	}
	return listed
}
