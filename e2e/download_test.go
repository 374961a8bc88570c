package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
)

func TestDownloadsReadsUpTo100MB(t *testing.T) {
	const limit = 100 << 20
	w := newWorld(t, `<a href=/fits>fits</a><a href=/over>over</a>`)
	for name, size := range map[string]int{"fits": limit, "over": limit + 1} {
		w.mux.HandleFunc("/"+name, func(rw http.ResponseWriter, _ *http.Request) {
			rw.Header().Set("Content-Disposition", `attachment; filename="`+name+`.bin"`)
			_, _ = rw.Write(make([]byte, size))
		})
	}
	w.do(home + `await page.getByText('fits').click();`)
	downloads, err := w.Downloads()
	require.NoError(t, err)
	require.Equal(t, 1, len(downloads))
	assert.Equal(t, limit, len(downloads[0].Content))

	w.do(`await page.getByText('over').click();`)
	_, err = w.Downloads()
	assert.ErrorIs(t, err, prettyplay.ErrAuthoring)
	assert.ErrorContains(t, err, `"over.bin" is over the limit of 100 MB`)
}

func TestDownloadsRefusesARemoteBrowser(t *testing.T) {
	if onFirefox {
		t.Skip("Firefox refuses browser.endpoint")
	}
	r := newRig(t, "")
	_, err := r.open(prettyplay.WithSetting("browser.endpoint", startRemoteBrowser(t))).Downloads()
	assert.ErrorIs(t, err, prettyplay.ErrConfig)
	assert.ErrorContains(t, err, "a remote browser (browser.endpoint) does not save downloads")
}

// startRemoteBrowser returns the address of a browser that prettyplay did not start.
func startRemoteBrowser(t *testing.T) (endpoint string) {
	path, err := browser.Find(config.Browser{Headless: true})
	require.NoError(t, err)
	// TestMain removes it, once the browser's children have let go of it.
	profile, err := os.MkdirTemp("", "profile")
	require.NoError(t, err)
	cmd := exec.Command(path, "--headless", "--no-sandbox", "--disable-background-networking",
		"--remote-debugging-port=0", "--user-data-dir="+profile, "about:blank")
	require.NoError(t, cmd.Start())
	var socket string
	// It is told to close. Killing it may end only the script that starts it.
	t.Cleanup(func() {
		remote := rod.New().ControlURL(socket)
		if remote.Connect() == nil {
			_ = remote.Close() // it may go before it answers
		} else {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		port, rest, written := strings.Cut(string(text), "\n")
		endpoint, socket = "http://127.0.0.1:"+port, "ws://127.0.0.1:"+port+strings.TrimSpace(rest)
		return written
	}, time.Minute, 20*time.Millisecond)
	return endpoint
}
