package shop_test

import (
	"net/http/httptest"
	"os"
	"testing"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

// The first run writes each sentence's code under testdata/prettyplay; later
// runs replay it. To see a step heal, or a defect caught:
//
//	SHOP_CHANGES=checkout-button go test -v
//	SHOP_CHANGES=wrong-total go test -v
func TestBuyATeapot(t *testing.T) {
	play := visit(t)
	play.Step("open /")
	play.Step(`click "Add to cart" in the row with "Teapot"`)
	play.Expect(`the page shows "Added Teapot"`)
	play.Step("click the Cart link")
	play.Expect(`Total is "$24.00"`)
	play.Step("click Checkout")
	play.Expect("the Place order button is disabled")
}

// The longer tests are in flows/flows.go: params, secrets, captures, a group, a
// frame, a popup, dialogs and an upload.
func TestShop(t *testing.T) {
	for _, flow := range flows.All {
		t.Run(flow.Name, func(t *testing.T) { flow.Test(visit(t)) })
	}
}

// visit starts a new shop and a browser context for one test.
func visit(t *testing.T) *prettyplay.Play {
	t.Helper()
	changes, err := shop.ParseChanges(os.Getenv("SHOP_CHANGES"))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(shop.New(changes...))
	t.Cleanup(server.Close)
	return prettyplay.New(t, prettyplay.WithAppURL(server.URL), prettyplay.WithSecrets(flows.Secrets))
}
