package browser

import (
	"github.com/prettyplay/prettyplay/internal/config"
)

// Device is what a page sees of a value of the setting browser.screen.
type Device struct {
	Width, Height int
	Scale         float64
	Mobile, Touch bool
	UserAgent     string // empty for the browser's own
}

// DeviceFor returns the device that a headless browser emulates for a value of browser.screen.
func DeviceFor(name string) (Device, error) {
	sc, err := parseScreen(config.Browser{Screen: name, Headless: true})
	return Device{sc.Width, sc.Height, sc.Scale, sc.Mobile, sc.Touch, sc.UserAgent}, err
}
