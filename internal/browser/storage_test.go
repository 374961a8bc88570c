package browser

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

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
	assert.Equal(t, "id=127.0.0.1 é127.0.0.1 "+historyAfter(1), must(t, second, visit(url), look(css("#o"), "textContent")))
	again, err := second.StorageState(t.Context())
	require.NoError(t, err)
	assert.JSONEq(t, string(saved), string(again), "an origin that was loaded but not visited is kept")
}

func TestBadStorageState(t *testing.T) {
	for text, says := range map[string]string{
		`{"cookies": [`: "unexpected end",
		"{\"cookies\": [{\"name\": \"caf\xe9\"}]}":                      "not UTF-8",
		"\ufeff{\"cookies\": [\"\xe9\"]}":                               "not UTF-8",
		"{\x00}\x00":                                                    "not UTF-8",
		"{\r\n<<<<<<< HEAD\r\n}":                                        "line 2 is a merge-conflict marker",
		`{"name": "package.json"}`:                                      `neither "cookies" nor "origins"`,
		`{"cookies": [{"name": "id"}]}`:                                 `the cookie "id" has no domain`,
		`{"origins": [{"origin": "x"}]}`:                                `"x" is not an http(s) origin`,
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

func TestAStateFileInUTF16Opens(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(`{"cookies": [{"name": "é", "domain": "a.test"}]}`)
		require.NoError(t, err)
		state, err := readStorageState(withState(t, text).StorageState)
		require.NoError(t, err)
		assert.Equal(t, "é", state.Cookies[0].Name)
	}
}

func TestPartitionedCookiesKeepTheirPartition(t *testing.T) {
	t.Parallel()
	const set = `<script>document.cookie = 'id=' + location.search.slice(1) + '; Secure; SameSite=None; Partitioned'</script>`
	const show = `<p id=o></p><script>o.textContent = document.cookie</script>`
	url := site(t, map[string]string{"/set": set, "/show": show, "/login": set + `<iframe src=OTHER/set?inner></iframe>`, "/": show + `<iframe src=OTHER/show></iframe>`})
	first := openWith(t, testSettings())
	must(t, first, visit(url+"/login?top"))
	saved, err := first.StorageState(t.Context())
	require.NoError(t, err)
	second := openWith(t, withState(t, string(saved)))
	must(t, second, visit(url), expect(css("#o"), "toHaveText", "id=top"), expect(css("iframe", "#o"), "toHaveText", "id=inner"))
	assert.Empty(t, must(t, second, visit(otherSite(url)+"/show"), look(css("#o"), "textContent")))
}
