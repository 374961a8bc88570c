package config

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlaceAndHeadersInEverySpelling(t *testing.T) {
	for _, text := range []string{
		"[browser]\ngeolocation = [52.5, -13]\nheaders = ['X-A:  b c']",
		"[browser]\ngeolocation = '52.5,-13'\nheaders = 'X-A: b c'",
		"[browser]\ngeolocation = {latitude = 52.5, longitude = -13}\n[browser.headers]\nX-A = 'b c'",
		"[browser]\ngeolocation = '[52.5, -13, 0]'\nheaders = '{\"X-A\": \"b c\"}'",
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, fileName), []byte(text), 0o600))
		s, err := Load(dir, "", nil)
		require.NoError(t, err, text)
		assert.Equal(t, []float64{52.5, -13, 0}, s.Browser.Geolocation, text)
		assert.Equal(t, []string{"X-A: b c"}, s.Browser.Headers, text)
	}
}

func TestBadPlacesAndHeadersAreRefusedWithoutShowingCredentials(t *testing.T) {
	for _, o := range []Override{
		{"browser.locale", "de_DE"}, {"browser.timezone", "Mars/Olympus"}, {"browser.geolocation", "91, 0"}, {"browser.geolocation", "1"},
		{"browser.permissions", "telepathy"}, {"browser.headers", "X: hunter2\r\nY: b"}, {"browser.headers", []string{"Cookie: hunter2"}},
		{"browser.headers", []string{"hunter2"}}, {"browser.http_credentials", "hunter2"},
	} {
		_, err := Load(t.TempDir(), "", []Override{o})
		require.ErrorContains(t, err, o.Name)
		assert.NotContains(t, err.Error(), "hunter2")
	}
	t.Setenv("PRETTYPLAY_BROWSER_HEADERS", `["Authorization: Bearer hunter2", "X-Test: 1"]`)
	t.Setenv("PRETTYPLAY_BROWSER_HTTP_CREDENTIALS", "ada:hunter3")
	s, shown, err := Explain(t.TempDir(), "")
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprint(shown), "hunter")
	assert.Equal(t, []string{"hunter3", "YWRhOmh1bnRlcjM=", "Bearer hunter2", "hunter2"}, s.Browser.Confidential())
}
