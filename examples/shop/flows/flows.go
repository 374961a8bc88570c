// Package flows holds the example shop's tests, one function each. They are
// here, and not in a _test.go file, so that the demo and the measurements of
// healing can run the very same sentences.
package flows

import (
	"crypto/rand"
	"strings"

	"github.com/prettyplay/prettyplay"
)

// All lists the flows. Each starts on a new shop.
var All = []Flow{
	{"SignIn", signIn},
	{"WrongPassword", wrongPassword},
	{"Search", search},
	{"Cart", cart},
	{"Coupon", coupon},
	{"EmptyCart", emptyCart},
	{"Checkout", checkout},
}

func signIn(play Player) {
	play.Step("open /login")
	play.Step(`type "{{ vars.user }}" into Username`, prettyplay.Vars{"user": "ada"})
	play.Step("type {{ secrets.password }} into Password")
	play.Step("click Sign in")
	play.Expect(`the heading is "Hello, Ada"`)

	play.Step(`upload "cup.svg" to Profile picture`)
	play.Step("click Save")
	play.Expect(`the page shows "Saved cup.svg"`)
}

func wrongPassword(play Player) {
	play.Step("open /login")
	play.Step(`type "ada" into Username`)
	play.Step(`type "guess" into Password and press Enter`)
	play.Expect(`the alert says "Wrong username or password"`)
	play.Expect(`the URL contains "/login"`)
}

func search(play Player) {
	play.Step("open /")
	play.Step(`search for "green"`)
	play.Expect("there are 2 rows")
	play.Expect(`the page does not show "Assam"`)

	play.Step("clear the search box")
	play.Step(`select "Teaware" from Category`)
	play.Step("check In stock only")
	play.Step("click the Price button")
	play.Expect(`the first row shows "Strainer"`)
	play.Expect(`there is no row with "Sold out"`)
}

func cart(play Player) {
	play.Step("open /")
	play.Step(`click "Add to cart" in the row with "Teapot"`)
	play.Expect(`the page shows "Added Teapot"`) // a toast, for one second
	play.Step(`click "Add to cart" in the row with "Assam"`)
	play.Expect("the Cart link shows 2")

	play.Step("click the Cart link")
	play.Step(`set Quantity to 3 in the row with "Assam"`)
	play.Step(`click Update in the row with "Assam"`)
	play.Expect(`Total is "$43.50"`)
	play.Step(`click Remove in the row with "Teapot"`)
	play.Expect(`there is no row with "Teapot"`)
}

// fillCart shows that sentences are shared as any Go code is.
func fillCart(play Player, product string) {
	play.Step("open /")
	play.Step(`click "Add to cart" in the row with "{{ vars.product }}"`, prettyplay.Vars{"product": product})
	play.Expect("the Cart link shows 1")
	play.Step("click the Cart link")
}

func coupon(play Player) {
	fillCart(play, "Teapot")
	play.Step("click Use a coupon")
	play.Step(`in the Coupon dialog, type "TEA10" into Code`)
	play.Step("click Apply")
	play.Expect(`Discount is "$2.40"`)
	play.Expect("the dialog is closed")
}

func emptyCart(play Player) {
	fillCart(play, "Strainer")
	play.Step("click Empty cart and dismiss the dialog")
	play.Step("reload")
	play.Expect("Items is 1")
	play.Step("click Empty cart and accept the dialog")
	play.Expect(`the page shows "Your cart is empty"`)
}

func checkout(play Player) {
	// A param is bound when the step runs, so a new address needs no new code.
	email := prettyplay.Params{"email": strings.ToLower(rand.Text()[:8]) + "@example.com"}

	fillCart(play, "Green sencha")
	play.Step("click Checkout")
	play.Step(`type "Ada Lovelace" into Full name`)
	play.Step("type {{ params.email }} into Email", email)
	play.Step(`select "Japan" from Country`)

	play.Step("click Terms of sale and switch to the popup")
	play.Expect(`the page shows "within 30 days"`)
	play.Step("close the popup")

	play.Group("pay for the cart", func(g Player) {
		g.Step("type {{ secrets.card }} into Card number") // in a frame
		g.Step("click Authorise")
		g.Expect(`the page shows "Card accepted"`)
		g.Expect("the Place order button is disabled")
		g.Step("check I accept the terms")
		g.Step("click Place order")
	})
	play.Expect(`the heading is "Thank you for your order"`)
	play.Expect("the page shows {{ params.email }}", email)
	play.Step("read Order number into {% var order %}")

	play.Step("go to Orders")
	play.Expect(`the row with {{ params.order }} shows "$12.00"`)
}
