package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/examples/shop"
)

func startShop(changes []shop.Change) *instance {
	app := shop.New(changes...)
	server := httptest.NewServer(app)
	in := newInstance(server.URL)
	in.stop = server.Close
	in.facts = func(context.Context) (facts, error) { return shopFacts(app.State()), nil }
	return in
}

func shopFacts(state shop.State) facts {
	f := facts{
		"signed_in": strconv.FormatBool(state.SignedIn),
		"coupon":    strconv.FormatBool(state.CouponApplied),
		"card":      strconv.FormatBool(state.CardAuthorised),
	}
	slices.SortFunc(state.Cart, func(a, b shop.Line) int { return strings.Compare(a.Product, b.Product) })
	for _, line := range state.Cart {
		f.add("cart", fmt.Sprint(line.Quantity, " ", line.Product))
	}
	for _, o := range state.Orders {
		f.add("orders", strings.Join([]string{o.Name, o.Email, o.Country, o.Total.String()}, ", "))
		f.add("order_number", o.Number)
	}
	return f
}
