package chromium

import (
	"os"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/config"
)

// nowhere is an address that the browser refuses to connect to: port 1 is on its unsafe list.
const nowhere = "http://127.0.0.1:1/"

var commonFlags = []string{
	// None of the prompts and extras of a desktop browser.
	"--no-first-run", "--no-default-browser-check", "--no-startup-window", "--enable-automation",
	"--disable-search-engine-choice-screen", "--disable-default-apps", "--disable-extensions",
	"--disable-component-extensions-with-background-pages", "--password-store=basic", "--use-mock-keychain",
	// Edge on Windows may otherwise hand over to a second process, and the one that we watch exits.
	"--edge-skip-compat-layer-relaunch",
	// No traffic but the page's. The services without a switch are sent nowhere.
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
	"--disable-client-side-phishing-detection", "--disable-domain-reliability", "--disable-field-trial-config",
	"--metrics-recording-only", "--gaia-url=" + nowhere, "--gcm-checkin-url=" + nowhere,
	"--component-updater=url-source=" + nowhere,
	// Every tab runs at full speed and takes input from its first moment.
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
	"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection", "--allow-pre-commit-input",
	// Nothing stops to ask.
	"--disable-popup-blocking", "--disable-prompt-on-repost", "--disable-hang-monitor",
	// The same page on every machine, a container with a small /dev/shm included.
	"--disable-back-forward-cache", "--force-color-profile=srgb", "--disable-dev-shm-usage",
	"--enable-unsafe-swiftshader", // WebGL without a graphics card
}

var headlessFlags = []string{
	"--headless", "--hide-scrollbars", "--mute-audio",
	"--disable-gpu", // drawing straight in software takes less than through an emulated card
	// Without these a machine that has no mouse fails the media query (hover: hover).
	"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
}

// With this a screenshot is copied from the next frame, without waiting until that has been presented.
var enabledFeatures = []string{"CDPScreenshotNewSurface"}

var disabledFeatures = []string{
	// Each of these starts a renderer for every new context.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess",
	// This builds a new frame host, compositor included, for every navigation.
	"RenderDocument",
	// This holds a page's tasks after input until the next frame, and the ledger would wait for them.
	"DeferRendererTasksAfterInput",
	// With this a screenshot may show a pane as it was before a script scrolled it, and so a secret that is not painted over.
	"RasterInducingScroll",
	// On macOS this clones the app at each start, and only a graceful exit removes the clone.
	"MacAppCodeSignClone",
	// These call home.
	"AutofillServerCommunication", "OptimizationHints", "NetworkTimeServiceQuerying", "MediaRouter", "Translate",
	"AimServerEligibilityEnabled", "PreconnectToSearch",
	// These change what a test sees.
	"PaintHolding", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
}

// flags returns the command line. The user's arguments come last, so they win.
func flags(b config.Browser, profile string) []string {
	args := append(slices.Clone(commonFlags), "--user-data-dir="+profile)
	if b.Headless {
		args = append(args, headlessFlags...)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // the sandbox refuses to start as root
	}
	// The browser reads only the last list of each kind, so the lists are merged.
	const enable, disable = "--enable-features", "--disable-features"
	features := map[string][]string{enable: slices.Clone(enabledFeatures), disable: slices.Clone(disabledFeatures)}
	for _, arg := range b.Args {
		if flag, list, _ := strings.Cut(arg, "="); features[flag] != nil {
			features[flag] = append(features[flag], list)
		} else {
			args = append(args, arg)
		}
	}
	return append(args, enable+"="+strings.Join(features[enable], ","), disable+"="+strings.Join(features[disable], ","))
}
