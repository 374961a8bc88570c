package browser

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/op"
)

var password = op.NewSecret("password", "c0rrect horse")

func TestSecretsAreTypedOnlyOnTrustedOrigins(t *testing.T) {
	url := site(t, map[string]string{"/f": `<input>`, "/": `<input id=own><iframe id=other src=OTHER/f></iframe><iframe id=boxed sandbox=allow-scripts src=/f></iframe>`})
	ways := func(field op.Locator) [][]op.Op {
		return [][]op.Op{
			{act(field, "clear"), act(field, "fill", password)},
			{act(field, "clear"), act(field, "pressSequentially", password)},
			{act(field, "clear"), act(nil, "keyboard.type", password)},
			{act(field, "clear"), act(nil, "keyboard.insertText", password)},
		}
	}
	typed := func(s *Session, field op.Locator) {
		t.Helper()
		for _, way := range ways(field) {
			assert.Equal(t, password.Reveal(), must(t, s, way[0], way[1], look(field, "inputValue")), way[1].Method)
		}
	}
	refused := func(s *Session, field op.Locator) {
		t.Helper()
		for _, way := range ways(field) {
			must(t, s, way[0])
			e := mustFail(t, s, way[1])
			assert.Equal(t, op.Refused, e.Cause, e.Error())
			assert.Equal(t, "", must(t, s, look(field, "inputValue")))
		}
	}

	s := openWith(t, testSettings())
	must(t, s, visit(url))
	typed(s, css("#own"))
	refused(s, css("#other", "input"))
	refused(s, css("#boxed", "input"))
	must(t, s, visit(otherSite(url)+"/f"))
	refused(s, css("input")) // only the first origin opened counts

	settings := testSettings()
	settings.AppURL, settings.AllowedOrigins = "http://app.invalid/shop", []string{otherSite(url)}
	s = openWith(t, settings)
	must(t, s, visit(url))
	refused(s, css("#own"))
	typed(s, css("#other", "input"))
}

func TestARedirectDoesNotMakeAnotherSiteTheApp(t *testing.T) {
	signOn := site(t, map[string]string{"/": `<input>`})
	app := httptest.NewServer(http.RedirectHandler(signOn, http.StatusFound))
	defer app.Close()
	s := openWith(t, testSettings())
	must(t, s, visit(app.URL))
	e := mustFail(t, s, act(css("input"), "fill", password))
	assert.Equal(t, op.Refused, e.Cause)
	assert.Contains(t, e.Message, "("+app.URL+"), not on "+signOn)
}

func TestASecretDoesNotFollowTheFocusToAnotherSite(t *testing.T) {
	pass := "frames[0].focus()"
	if onFirefox { // where only the frame itself can take the focus
		pass = "frames[0].postMessage(0, '*')"
	}
	s := openPages(t, map[string]string{
		"/f": `<input id=i><script>onmessage = () => i.focus()</script>`, "/": `<input oninput="` + pass + `"><iframe src=OTHER/f></iframe>`,
	})
	e := mustFail(t, s, act(css("input"), "pressSequentially", password))
	assert.Equal(t, op.Refused, e.Cause)
	assert.True(t, e.Sent)
}

func TestErrorsMaskSecrets(t *testing.T) {
	s := open(t, `<input oninput="o.textContent = 'x'.repeat(292) + value; history.pushState(0, '', '?q=' + value)"><p id=o></p>`)
	must(t, s, act(css("input"), "fill", password))
	for _, o := range []op.Op{
		expect(css("input"), "toHaveValue", "other"),
		expect(css("#o"), "toHaveText", "other"), // cut short in the middle of the secret
		expect(nil, "toHaveURL", "other"),
		act(css("input, p"), "click"),
	} {
		assert.NotContains(t, mustFail(t, s, within(0, o)).Error(), "c0rr")
	}
}

func TestSplitChord(t *testing.T) {
	for chord, want := range map[string][]string{
		"a": {"a"}, "+": {"+"}, "Shift+Tab": {"Shift", "Tab"}, "Control++": {"Control", "+"}, "Control+": {"Control", ""},
	} {
		assert.Equal(t, want, splitChord(chord))
	}
}
