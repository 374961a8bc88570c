// Package chromium finds an installed Chromium, Chrome or Edge, and starts it.
package chromium

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/process"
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

// Find returns the executable that [Start] tries first. It never downloads one.
func Find(b config.Browser) (string, error) {
	paths, err := installed(b)
	if err != nil {
		return "", err
	}
	return paths[0], nil
}

// installed returns every executable that the settings allow, the best first.
func installed(b config.Browser) ([]string, error) {
	candidates := places[b.Name]
	if b.Name == "" {
		candidates = slices.Concat(places["chromium"], places["chrome"], places["msedge"])
	}
	if b.Headless && (b.Name == "" || b.Name == "chromium") {
		candidates = slices.Concat(shells, candidates)
	}
	if paths, err := process.Installed(b, candidates); err != nil || len(paths) > 0 {
		return paths, err
	}
	advice := "install it, leave browser.name empty to take any browser"
	if b.Name == "" {
		release, _ := os.ReadFile("/etc/os-release")
		advice = installAdvice(runtime.GOOS, string(release))
	}
	return nil, fmt.Errorf("%w: found no %s on this machine, and prettyplay never downloads a browser: %s, or set browser.path or browser.endpoint",
		failure.ErrBrowser, cmp.Or(b.Name, "Chromium, Chrome or Edge"), advice)
}

// installAdvice says how to get a browser on a system, given its os-release file.
func installAdvice(system, release string) string {
	switch {
	case system == "darwin":
		return "install one (brew install --cask google-chrome)"
	case system == "windows":
		return "install one (winget install Google.Chrome)"
	case strings.Contains(release, "ubuntu"): // it has no headless shell, and its chromium is a snap
		return "install Google Chrome's .deb from https://www.google.com/chrome (or, outside a container, sudo snap install chromium)"
	case strings.Contains(release, "debian"):
		return "install one (sudo apt-get install chromium-headless-shell chromium)"
	}
	return "install your system's chromium package"
}
