package shop

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
)

// authorise answers the form in the payment frame.
func (s *Shop) authorise(w http.ResponseWriter, r *http.Request) {
	s.state.CardAuthorised = strings.ReplaceAll(r.FormValue("card"), " ", "") == Card && !s.on("card-declined")
	var v view
	if !s.state.CardAuthorised {
		v.Notice = "Card declined"
	}
	s.render(w, r, "payment", v)
}

func (s *Shop) placeOrder(w http.ResponseWriter, r *http.Request) {
	if len(s.state.Cart) == 0 || !s.state.CardAuthorised {
		s.render(w, r, "checkout", view{Notice: "Fill your cart and authorise a card first"})
		return
	}
	order := Order{
		Number: fmt.Sprintf("TH-%06d", rand.IntN(1_000_000)),
		Name:   r.FormValue("name"), Email: r.FormValue("email"), Country: r.FormValue("country"),
		Lines: s.state.Cart, Total: s.totals().Total,
	}
	s.state.Orders = append(s.state.Orders, order)
	s.state.Cart, s.state.CouponApplied, s.state.CardAuthorised = nil, false, false
	http.Redirect(w, r, "/orders/"+order.Number, http.StatusSeeOther)
}

func (s *Shop) receipt(w http.ResponseWriter, r *http.Request) {
	for _, order := range s.state.Orders {
		if order.Number == r.PathValue("number") {
			s.render(w, r, "receipt", view{Page: order})
			return
		}
	}
	http.NotFound(w, r)
}
