// Package leaky is a user's suite whose Go code prints its credentials. The tests of prettyplay report run it.
package leaky

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/prettyplay/prettyplay"
)

const password, session, key = "tr0ub4dor-3", "Zx81kQp0Lm37VbN2wE5r", "open-sesame"

const closedSession = "Hq52nRt8Wc46YdK9fJ3u"

func start(t *testing.T, opts ...prettyplay.Option) *prettyplay.Play {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if value, ok := map[string]string{"/in": session, "/closed": closedSession}[r.URL.Path]; ok {
			http.SetCookie(w, &http.Cookie{Name: "sid", Value: value})
		}
		fmt.Fprint(w, `<!doctype html><label>Word <input type=password></label>`)
	}))
	t.Cleanup(app.Close)
	return prettyplay.New(t, append(opts, prettyplay.WithAppURL(app.URL))...)
}

func TestTyped(t *testing.T) {
	play := start(t)
	play.Step("open /")
	play.Step("type {{ params.word }} into Word", prettyplay.Params{"word": password})
	t.Errorf("ada could not sign in with %s", password)
}

func TestDeclaredByAnEarlierScenario(t *testing.T) {
	start(t, prettyplay.WithSecrets(map[string]string{"key": key})).Close()
	start(t).Close()
	t.Errorf("the key is %s", base64.StdEncoding.EncodeToString([]byte(key)))
}

func TestCookie(t *testing.T) {
	start(t).Step("open /closed")
	t.Errorf("the session %s is stuck", closedSession)
}

func TestWithNoScenario(t *testing.T) { t.Errorf("another test left %s", key) }

func TestNeverClosed(t *testing.T) {
	play := start(t)
	play.Step("open /")
	play.Page().MustEval(`() => fetch('/in').then(() => {})`) // the session begins after the last step
	t.Run("child", func(t *testing.T) { t.Errorf("the child saw %s", session) })
	t.Logf("waiting for the session %s", session)
	go panic("test timed out after 10m0s") // this is what -timeout does, without the wait
	select {}
}
