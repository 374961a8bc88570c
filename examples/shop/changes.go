package shop

import (
	"fmt"
	"slices"
	"strings"
)

// Change is an edit to the shop that can be switched on by name: a harmless
// one, which tests should outlive, or a defect, which they must catch.
type Change string

type edit struct {
	change      Change
	description string
}

var harmless = []edit{
	{"add-renamed", `"Add to cart" is now "Add to basket"`},
	{"sign-in-renamed", `the "Sign in" button is now "Log in"`},
	{"username-relabelled", `the label "Username" is now "Username or email"`},
	{"order-capitalised", `"Place order" is now "Place Order"`},
	{"checkout-button", "the Checkout link is now a button"},
	{"remove-icon", `Remove is now an icon labelled "Remove" and the product's name`},
	{"ids-changed", "every id has a generated suffix"},
	{"classes-changed", "every class has a generated suffix"},
	{"rewrapped", "the content, the fields and the cells' text sit in extra elements"},
	{"search-moved", "the search form is below the table"},
	{"nav-moved", "the navigation is a sidebar that follows the content"},
	{"columns-reordered", "the price is the first column of the products"},
	{"summary-table", "the totals are a table, not a definition list"},
	{"receipt-inline", `the receipt is lines of "Label: value", not a definition list`},
	{"labels-wrapped", "labels wrap their fields and no longer point at them"},
	{"search-placeholder", "the search box has a placeholder and no label"},
	{"country-radios", "the country is chosen by radio buttons, not from a list"},
	{"frame-retitled", `the frame "Payment" is now "Secure card entry"`},
	{"headings-demoted", "page headings are h2, not h1"},
	{"upper-case", "a style sheet shows buttons and headings in capitals"},
	{"banner", "a banner about free delivery pushes every page down"},
	{"slow", "every page takes 200 ms longer"},
}

var defects = []edit{
	{"wrong-total", "the cart's total is $100 too high"},
	{"dead-add", `"Add to cart" does nothing`},
	{"lost-add", `"Add to cart" shows its toast, but the cart stays empty`},
	{"missing-toast", "adding a product shows no toast"},
	{"wrong-count", "the cart counts one item too many"},
	{"not-removed", "Remove leaves the product in the cart"},
	{"quantity-ignored", "a changed quantity is not saved"},
	{"coupon-ignored", "a valid coupon takes nothing off"},
	{"cancel-ignored", "the cart is emptied although the customer cancels"},
	{"search-ignored", "search lists every product"},
	{"stock-ignored", `"In stock only" still lists what is sold out`},
	{"sorted-as-text", "prices sort as text, so $12.00 comes before $4.50"},
	{"any-password", "any password signs in"},
	{"missing-notice", "a wrong password shows no notice"},
	{"wrong-greeting", "the greeting names another customer"},
	{"missing-checkout", "the cart has no way to the checkout, although /checkout still works"},
	{"disabled-order", `"Place order" stays disabled`},
	{"card-declined", "the payment frame declines every card"},
	{"heading-changed", `the receipt is headed "Something went wrong", while the footer still says "Thank you for your order"`},
	{"order-not-listed", "a placed order is missing from the list of orders"},
	{"terms-missing", "the popup with the terms shows an error"},
	{"upload-lost", "an uploaded picture is dropped"},
}

// Harmless lists the changes after which the shop still works.
func Harmless() []Change { return changesOf(harmless) }

// Defects lists the changes that break the shop.
func Defects() []Change { return changesOf(defects) }

func changesOf(edits []edit) []Change {
	changes := make([]Change, len(edits))
	for i, e := range edits {
		changes[i] = e.change
	}
	return changes
}

// Description says what c does. It is empty for an unknown change.
func (c Change) Description() string {
	for _, e := range slices.Concat(harmless, defects, officeDefects) {
		if e.change == c {
			return e.description
		}
	}
	return ""
}

// ParseChanges reads a comma-separated list of names.
func ParseChanges(list string) ([]Change, error) {
	var changes []Change
	for name := range strings.SplitSeq(list, ",") {
		c := Change(strings.TrimSpace(name))
		if c == "" {
			continue
		}
		if c.Description() == "" {
			return nil, fmt.Errorf("the shop has no change %q; harmless ones are %v, defects are %v", c, Harmless(), append(Defects(), OfficeDefects()...))
		}
		changes = append(changes, c)
	}
	return changes, nil
}
