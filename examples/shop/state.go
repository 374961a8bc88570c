package shop

import (
	"fmt"
	"slices"
)

// State is what has really happened in the shop, whatever its pages say.
type State struct {
	SignedIn       bool
	Cart           []Line
	CouponApplied  bool
	CardAuthorised bool
	Orders         []Order
	Uploads        []Upload
}

// Line is a product in the cart or in an order.
type Line struct {
	Product  string
	Price    Cents
	Quantity int
}

// Amount is the price of the whole line.
func (l Line) Amount() Cents { return l.Price * Cents(l.Quantity) }

// Order is a paid cart.
type Order struct {
	Number, Name, Email, Country string
	Lines                        []Line
	Total                        Cents
}

// Upload is a file that the customer sent.
type Upload struct {
	Name string
	Size int64
}

// Totals are the sums under the cart.
type Totals struct{ Subtotal, Discount, Total Cents }

// Cents is an amount of money.
type Cents int

func (c Cents) String() string { return fmt.Sprintf("$%d.%02d", c/100, c%100) }

// State returns a copy of the shop's state.
func (s *Shop) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.state
	state.Cart = slices.Clone(state.Cart)
	state.Orders = slices.Clone(state.Orders)
	state.Uploads = slices.Clone(state.Uploads)
	return state
}
