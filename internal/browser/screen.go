package browser

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	catalogue "github.com/go-rod/rod/lib/devices"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/nearest"
)

// screen is what the setting browser.screen asks for.
type screen = protocol.Screen

const longestSide = 10000

var screenSize = regexp.MustCompile(`^(\d+) *[x×] *(\d+)$`)

func parseScreen(b config.Browser) (screen, error) {
	sc, err := screenNamed(strings.ToLower(strings.TrimSpace(b.Screen)), b.Headless)
	if err != nil {
		return sc, fmt.Errorf("%w: browser.screen is %q: %w", failure.ErrConfig, b.Screen, err)
	}
	sc.Headed = !b.Headless
	return sc, nil
}

// Device is what a page sees of a value of the setting browser.screen.
type Device = screen

// DeviceFor returns the device that a headless browser emulates for a value of browser.screen.
func DeviceFor(name string) (Device, error) {
	return parseScreen(config.Browser{Screen: name, Headless: true})
}

// CheckSize reports a size that no screen can have.
func CheckSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > longestSide {
		return fmt.Errorf("each side must be from 1 to %d pixels", longestSide)
	}
	return nil
}

func screenNamed(name string, headless bool) (screen, error) {
	switch size := screenSize.FindStringSubmatch(name); {
	case name == "":
		return screen{Width: 1280, Height: 720, Scale: 1}, nil
	case name == "fullscreen" && headless:
		return screen{Width: 1920, Height: 1080, Scale: 1}, nil
	case name == "fullscreen":
		return screen{}, nil
	case size != nil:
		width, _ := strconv.Atoi(size[1])
		height, _ := strconv.Atoi(size[2])
		return screen{Width: width, Height: height, Scale: 1}, CheckSize(width, height)
	}
	upright, landscape := strings.CutSuffix(name, " landscape")
	for title, sc := range deviceScreens() {
		if strings.EqualFold(title, upright) {
			if landscape {
				sc.Width, sc.Height = max(sc.Width, sc.Height), min(sc.Width, sc.Height)
			}
			return sc, nil
		}
	}
	near := nearest.Of(upright, append(slices.Sorted(maps.Keys(deviceScreens())), "fullscreen"), 3)
	return screen{}, fmt.Errorf("want WIDTHxHEIGHT, fullscreen or a device; the nearest names are %s", strings.Join(near, ", "))
}

// deviceScreens are rod's devices, and newer ones with the viewport that their browser leaves to a page.
var deviceScreens = sync.OnceValue(func() map[string]screen {
	all := map[string]screen{}
	for _, d := range []catalogue.Device{
		catalogue.IPhone4, catalogue.IPhone5orSE, catalogue.IPhone6or7or8, catalogue.IPhone6or7or8Plus, catalogue.IPhoneX,
		catalogue.IPad, catalogue.IPadMini, catalogue.IPadPro, catalogue.Pixel2, catalogue.Pixel2XL, catalogue.MotoG4,
		catalogue.Nexus4, catalogue.Nexus5, catalogue.Nexus5X, catalogue.Nexus6, catalogue.Nexus6P, catalogue.Nexus7, catalogue.Nexus10,
		catalogue.GalaxySIII, catalogue.GalaxyS5, catalogue.GalaxyNoteII, catalogue.GalaxyNote3, catalogue.GalaxyFold,
		catalogue.SurfaceDuo, catalogue.KindleFireHDX, catalogue.JioPhone2, catalogue.LGOptimusL70, catalogue.NokiaN9,
		catalogue.NokiaLumia520, catalogue.MicrosoftLumia550, catalogue.MicrosoftLumia950,
		catalogue.BlackBerryZ30, catalogue.BlackberryPlayBook,
		catalogue.LaptopWithTouch, catalogue.LaptopWithHiDPIScreen, catalogue.LaptopWithMDPIScreen,
	} {
		sc := screen{
			Width: d.Screen.Horizontal.Width, Height: d.Screen.Horizontal.Height, Scale: d.Screen.DevicePixelRatio,
			Touch: slices.Contains(d.Capabilities, "touch"),
		}
		if slices.Contains(d.Capabilities, "mobile") {
			sc.Width, sc.Height, sc.Mobile, sc.UserAgent = d.Screen.Vertical.Width, d.Screen.Vertical.Height, true, d.UserAgent
		}
		all[d.Title] = sc
	}
	const (
		safari  = " OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1"
		iPhone  = "Mozilla/5.0 (iPhone; CPU iPhone" + safari
		iPad    = "Mozilla/5.0 (iPad; CPU" + safari
		android = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36"
	)
	for _, d := range []struct {
		titles, userAgent string
		width, height     int
		scale             float64
	}{
		{"iPhone SE", iPhone, 320, 568, 2},
		{"iPhone 6,iPhone 7,iPhone 8,iPhone SE (3rd gen)", iPhone, 375, 667, 2},
		{"iPhone 11", iPhone, 414, 715, 2},
		{"iPhone 12,iPhone 12 Pro,iPhone 13,iPhone 13 Pro,iPhone 14", iPhone, 390, 664, 3},
		{"iPhone 12 Mini,iPhone 13 Mini", iPhone, 375, 629, 3},
		{"iPhone 12 Pro Max,iPhone 13 Pro Max,iPhone 14 Plus", iPhone, 428, 746, 3},
		{"iPhone 14 Pro", iPhone, 393, 660, 3},
		{"iPhone 14 Pro Max", iPhone, 430, 740, 3},
		{"iPhone 15,iPhone 15 Pro,iPhone 16", iPhone, 393, 659, 3},
		{"iPhone 15 Plus,iPhone 15 Pro Max,iPhone 16 Plus", iPhone, 430, 739, 3},
		{"iPhone 16 Pro,iPhone 17,iPhone 17 Pro", iPhone, 402, 681, 3},
		{"iPhone 16 Pro Max,iPhone 17 Pro Max", iPhone, 440, 763, 3},
		{"iPad (gen 7)", iPad, 810, 1080, 2},
		{"iPad Pro 11", iPad, 834, 1194, 2},
		{"Pixel 5", android, 393, 727, 2.75},
		{"Pixel 6,Pixel 7,Pixel 8", android, 412, 839, 2.625},
		{"Pixel 9,Pixel 10", android, 360, 732, 3},
		{"Galaxy S24", android, 360, 780, 3},
	} {
		for title := range strings.SplitSeq(d.titles, ",") {
			all[title] = screen{Width: d.width, Height: d.height, Scale: d.scale, Mobile: true, Touch: true, UserAgent: d.userAgent}
		}
	}
	all["Desktop Chrome"] = screen{Width: 1280, Height: 720, Scale: 1}
	all["Desktop Chrome HiDPI"] = screen{Width: 1280, Height: 720, Scale: 2}
	return all
})
