package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

func withState(t *testing.T, text string) config.Settings {
	settings := testSettings()
	settings.StorageState = filepath.Join(t.TempDir(), "state.json")
	require.NoError(t, os.WriteFile(settings.StorageState, []byte(text), 0o600))
	return settings
}

func TestStorageStateCarriesALoginOver(t *testing.T) {
	url := site(t, map[string]string{
		"/login": `<script>document.cookie = 'id=' + location.hostname; localStorage.token = 'é' + location.hostname</script>`,
		"/":      `<p id=o></p><script>o.textContent = [document.cookie, localStorage.token, history.length].join(' ')</script>`,
	})
	first := openWith(t, testSettings())
	must(t, first, visit(otherSite(url)+"/login"), visit(url+"/login"))
	saved, err := first.StorageState(t.Context())
	require.NoError(t, err)
	assert.Equal(t, url+"/login", first.URL())

	var state struct{ Cookies, Origins []map[string]any }
	require.NoError(t, json.Unmarshal(saved, &state))
	assert.Contains(t, state.Cookies, map[string]any{
		"name": "id", "value": "localhost", "domain": "localhost", "path": "/", "expires": -1.0, "httpOnly": false, "secure": false, "sameSite": "Lax",
	})
	assert.Contains(t, state.Origins, map[string]any{"origin": url, "localStorage": []any{map[string]any{"name": "token", "value": "é127.0.0.1"}}})

	second := openWith(t, withState(t, "\ufeff"+strings.ReplaceAll(string(saved), "\n", "\r\n")))
	assert.Equal(t, "about:blank", second.URL())
	assert.Equal(t, "id=127.0.0.1 é127.0.0.1 2", must(t, second, visit(url), look(css("#o"), "textContent")))
	again, err := second.StorageState(t.Context())
	require.NoError(t, err)
	assert.JSONEq(t, string(saved), string(again), "an origin that was loaded but not visited is kept")
}

func TestBadStorageState(t *testing.T) {
	for text, says := range map[string]string{
		`{"cookies": [`:                  "unexpected end",
		`{"name": "package.json"}`:       `neither "cookies" nor "origins"`,
		`{"cookies": [{"name": "id"}]}`:  `the cookie "id" has no domain`,
		`{"origins": [{"origin": "x"}]}`: `"x" is not an http(s) origin`,
		`{"origins": [{"origin": "http://a.test", "indexedDB": [{}]}]}`: "IndexedDB",
	} {
		settings := withState(t, text)
		err := Check(settings)
		assert.ErrorIs(t, err, failure.ErrConfig)
		assert.ErrorContains(t, err, says)
		assert.ErrorContains(t, err, settings.StorageState)
	}
	_, err := Open(t.Context(), Options{Settings: withState(t, `{"cookies": [{"name": "a;b", "value": "1", "domain": "a.test", "path": "/"}]}`)})
	assert.ErrorIs(t, err, failure.ErrConfig)
}
