package shop

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
)

func (s *Shop) count() int {
	n := 0
	for _, l := range s.state.Cart {
		n += l.Quantity
	}
	if n > 0 && s.on("wrong-count") {
		n++
	}
	return n
}

func (s *Shop) totals() Totals {
	var t Totals
	for _, l := range s.state.Cart {
		t.Subtotal += l.Amount()
	}
	if s.state.CouponApplied && !s.on("coupon-ignored") {
		t.Discount = t.Subtotal / 10
	}
	t.Total = t.Subtotal - t.Discount
	if s.on("wrong-total") {
		t.Total += 10000
	}
	return t
}

// line returns the position in the cart of the product that r names, or -1.
func (s *Shop) line(r *http.Request) int {
	return slices.IndexFunc(s.state.Cart, func(l Line) bool { return l.Product == r.FormValue("product") })
}

// add answers the page's script with the new number of items.
func (s *Shop) add(w http.ResponseWriter, r *http.Request) {
	p := slices.IndexFunc(catalogue, func(p product) bool { return p.Name == r.FormValue("product") && p.Stock > 0 })
	switch i := s.line(r); {
	case p < 0:
		http.Error(w, "no such product is in stock", http.StatusNotFound)
		return
	case s.on("lost-add"):
	case i >= 0:
		s.state.Cart[i].Quantity++
	default:
		s.state.Cart = append(s.state.Cart, Line{catalogue[p].Name, catalogue[p].Price, 1})
	}
	fmt.Fprint(w, s.count())
}

func (s *Shop) update(w http.ResponseWriter, r *http.Request) {
	quantity, err := strconv.Atoi(r.FormValue("quantity"))
	if err != nil || quantity < 1 || quantity > 99 {
		s.render(w, r, "cart", view{Notice: "Choose a quantity from 1 to 99"})
		return
	}
	if i := s.line(r); i >= 0 && !s.on("quantity-ignored") {
		s.state.Cart[i].Quantity = quantity
	}
	http.Redirect(w, r, "/cart", http.StatusSeeOther)
}

func (s *Shop) remove(w http.ResponseWriter, r *http.Request) {
	if i := s.line(r); i >= 0 && !s.on("not-removed") {
		s.state.Cart = slices.Delete(s.state.Cart, i, i+1)
	}
	http.Redirect(w, r, "/cart", http.StatusSeeOther)
}

func (s *Shop) applyCoupon(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("code") != Coupon {
		s.render(w, r, "cart", view{Notice: "That coupon is not valid"})
		return
	}
	s.state.CouponApplied = true
	http.Redirect(w, r, "/cart", http.StatusSeeOther)
}

func (s *Shop) empty(w http.ResponseWriter, r *http.Request) {
	s.state.Cart = nil
	http.Redirect(w, r, "/cart", http.StatusSeeOther)
}
