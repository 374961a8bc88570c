// Package prettyplay runs browser tests that are written as plain sentences.
//
//	func TestLogin(t *testing.T) {
//		play := prettyplay.New(t, prettyplay.WithAppURL(server.URL))
//		play.Step("open /login")
//		play.Step(`type "ada" into Username`)
//		play.Step("type {{ secrets.password }} into Password")
//		play.Step("click Sign in")
//		play.Expect(`the page shows "Welcome, Ada"`)
//	}
//
// On the first run each sentence is turned into code against the live page, by a
// built-in resolver or by the model that you name, and saved under
// testdata/prettyplay. Commit those files: later runs replay them with no model.
// When the page changes, a step heals. When the product is broken, the test
// fails, and no model can overrule that.
//
// [New] is for go test. [Open] is the same without package testing. Settings
// come from prettyplay.toml, PRETTYPLAY_* variables and each [Option]. Set
// PRETTYPLAY_STRICT=true in CI, so that nothing is generated or healed there.
//
// The manual is in the repository's docs folder.
package prettyplay

import "github.com/prettyplay/prettyplay/internal/browser"

// Shutdown ends the browsers that this process started, and their goroutines.
// They end with the process anyway; call it before a leak check such as
// goleak's. A later step starts a browser again.
func Shutdown() error { return browser.Shutdown() }
