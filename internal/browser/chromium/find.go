// Package chromium finds an installed browser and runs it as a process that
// does not outlive the program.
package chromium

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// The headless shell opens a context in a third of the time, so it comes first.
var shells = []string{"chromium-headless-shell", "chrome-headless-shell"}

// places are commands and paths by browser name. Those of other systems are simply not found.
var places = map[string][]string{
	"chromium": {
		"chromium", "chromium-browser",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"${HOME}/Applications/Chromium.app/Contents/MacOS/Chromium",
		`${LOCALAPPDATA}\Chromium\Application\chrome.exe`,
		`${PROGRAMFILES}\Chromium\Application\chrome.exe`,
	},
	"chrome": {
		"google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"${HOME}/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`${PROGRAMFILES}\Google\Chrome\Application\chrome.exe`,
		`${PROGRAMFILES(X86)}\Google\Chrome\Application\chrome.exe`,
		`${LOCALAPPDATA}\Google\Chrome\Application\chrome.exe`,
	},
	"msedge": {
		"microsoft-edge", "microsoft-edge-stable", "msedge",
		"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		`${PROGRAMFILES(X86)}\Microsoft\Edge\Application\msedge.exe`,
		`${PROGRAMFILES}\Microsoft\Edge\Application\msedge.exe`,
	},
}

var installing = map[string]string{
	"linux":   "sudo apt-get install chromium-headless-shell chromium",
	"darwin":  "brew install --cask google-chrome",
	"windows": "winget install Google.Chrome",
}

// Find returns the executable that the settings ask for. It never downloads one.
func Find(b config.Browser) (string, error) {
	if b.Path != "" {
		path, err := exec.LookPath(b.Path)
		if err != nil {
			return "", fmt.Errorf("%w: browser.path cannot be run: %w", failure.ErrBrowser, err)
		}
		return path, nil
	}
	candidates := places[b.Name]
	if b.Name == "" {
		candidates = slices.Concat(places["chromium"], places["chrome"], places["msedge"])
	}
	if b.Headless && (b.Name == "" || b.Name == "chromium") {
		candidates = slices.Concat(shells, candidates)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(os.ExpandEnv(candidate)); err == nil {
			return path, nil
		}
	}
	advice := "install one"
	if command := installing[runtime.GOOS]; command != "" && b.Name == "" {
		advice += " (" + command + ")"
	} else if b.Name != "" {
		advice = "install it, leave browser.name empty to take any browser"
	}
	return "", fmt.Errorf("%w: found no %s on this machine, and prettyplay never downloads a browser: %s, or set browser.path or browser.endpoint",
		failure.ErrBrowser, cmp.Or(b.Name, "Chromium, Chrome or Edge"), advice)
}
