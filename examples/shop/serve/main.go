// Command serve runs the example shop, to look at in a browser.
//
//	SHOP_CHANGES=wrong-total go run ./examples/shop/serve
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/prettyplay/prettyplay/examples/shop"
)

func main() {
	changes, err := shop.ParseChanges(os.Getenv("SHOP_CHANGES"))
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The shop is at http://%s. Sign in as %s with %s.\n", listener.Addr(), shop.Username, shop.Password)
	log.Fatal(http.Serve(listener, shop.New(changes...)))
}
