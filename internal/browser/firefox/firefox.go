// Package firefox finds an installed Firefox and starts it.
package firefox

import (
	"cmp"
	"context"
	_ "embed" // for the preferences
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/prettyplay/prettyplay/internal/browser/process"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

//go:embed user.prefs
var preferences string

const darkPages = `user_pref("layout.css.prefers-color-scheme.content-override", 0);`

// noToolbars spares a third of the browser's work, which goes into drawing them for nobody.
const noToolbars = `#navigator-toolbox, #statuspanel { display: none !important }`

// places are commands and paths. Those of other systems are simply not found.
var places = []string{
	"firefox", "firefox-esr",
	"/Applications/Firefox.app/Contents/MacOS/firefox", "${HOME}/Applications/Firefox.app/Contents/MacOS/firefox",
	`${PROGRAMFILES}\Mozilla Firefox\firefox.exe`, `${PROGRAMFILES(X86)}\Mozilla Firefox\firefox.exe`,
}

var installing = map[string]string{
	"linux":   " (on Debian, sudo apt-get install firefox-esr)",
	"darwin":  " (brew install --cask firefox)",
	"windows": " (winget install Mozilla.Firefox)",
}

// Find returns the executable that the settings ask for. It never downloads one.
func Find(b config.Browser) (string, error) {
	paths, err := process.Installed(b, places)
	if err != nil {
		return "", err
	}
	if len(paths) == 0 {
		return "", fmt.Errorf("%w: found no firefox on this machine, and prettyplay never downloads a browser: install it%s, or set browser.path",
			failure.ErrBrowser, installing[runtime.GOOS])
	}
	return paths[0], nil
}

// Start runs Firefox with a profile of its own. It listens on a loopback port,
// and takes the one session that it allows from whoever asks first.
func Start(ctx context.Context, b config.Browser) (*process.Process, error) {
	path, err := Find(b)
	if err != nil {
		return nil, err
	}
	return process.Start(path, b, func(p *process.Process) error {
		profile := p.Scratch()
		if err := writeProfile(profile, b); err != nil {
			return err
		}
		env := []string{
			"MOZ_CRASHREPORTER_DISABLE=1",
			"MOZ_APP_DATA=" + profile,        // or it looks through the user's own crash reports for some to send
			"MOZ_REMOTE_SETTINGS_DEVTOOLS=1", // or it ignores the preference that turns those downloads off
		}
		if err := p.Run(arguments(b, profile, runtime.GOOS), env); err != nil {
			return err
		}
		var server struct {
			Port int `json:"ws_port"`
		}
		err := p.AwaitFile(ctx, "WebDriverBiDiServer.json", func(content []byte) bool { return json.Unmarshal(content, &server) == nil })
		if err = cmp.Or(checkVersion(profile), err); err == nil {
			p.Transport, err = wire.Dial(ctx, fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port))
		}
		return err
	})
}

func arguments(b config.Browser, profile, system string) []string {
	args := []string{"--no-remote", "--profile", profile, "--remote-debugging-port=0"}
	if b.Headless {
		args = append(args, "--headless")
	}
	if system == "windows" {
		// firefox.exe is a launcher, whose early exit would be taken for the browser's.
		args = append(args, "--wait-for-browser")
	}
	return append(append(args, b.Args...), "about:blank")
}

func writeProfile(dir string, b config.Browser) error {
	prefs := preferences
	if b.ColorScheme == "dark" {
		prefs += darkPages
	}
	if err := os.WriteFile(filepath.Join(dir, "user.js"), []byte(prefs), 0o600); err != nil || !b.Headless {
		return err
	}
	if err := os.Mkdir(filepath.Join(dir, "chrome"), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "chrome", "userChrome.css"), []byte(noToolbars), 0o600)
}
