//go:build unix

package chromium

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

func TestFind(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	_, err := Find(config.Browser{Path: filepath.Join(dir, "missing")})
	assert.ErrorIs(t, err, failure.ErrBrowser)
	if runtime.GOOS == "linux" { // elsewhere browsers lie outside the PATH
		_, err = Find(config.Browser{Headless: true})
		assert.ErrorIs(t, err, failure.ErrBrowser)
		assert.ErrorContains(t, err, "never downloads a browser: install")
	}

	for _, name := range []string{"chromium-headless-shell", "chromium", "google-chrome", "microsoft-edge"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o700))
	}
	for want, settings := range map[string]config.Browser{
		"chromium-headless-shell": {Headless: true},
		"chromium":                {},
		"google-chrome":           {Name: "chrome", Headless: true},
		"microsoft-edge":          {Name: "chrome", Path: "microsoft-edge"},
	} {
		path, err := Find(settings)
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(dir, want), path)
	}
}
