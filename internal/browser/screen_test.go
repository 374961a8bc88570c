package browser

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/internal/failure"
)

func TestScreen(t *testing.T) {
	url := site(t, map[string]string{"/": `<meta name=viewport content="width=device-width">
		<button onclick="this.textContent = [innerWidth, innerHeight, devicePixelRatio, navigator.maxTouchPoints > 0, /iPhone/.test(navigator.userAgent)].join(' ')">x</button>`})
	for screen, want := range map[string]string{
		"1280x720":           "1280 720 1 false false",
		"500 X 400":          "500 400 1 false false",
		"fullscreen":         "1920 1080 1 false false",
		"iPhone 13":          "390 664 3 true true",
		"iphone x landscape": "812 375 3 true true",
		"Laptop with touch":  "1280 950 1 true false",
	} {
		if onFirefox && strings.Contains(want, "true") { // it refuses touch
			continue
		}
		settings := testSettings()
		settings.Browser.Screen = screen
		s := openWith(t, settings)
		assert.Equal(t, want, must(t, s, visit(url), act(css("button"), "click"), look(css("button"), "textContent")), screen)
	}
}

func TestWebGLNeedsNoGraphicsCard(t *testing.T) {
	chromiumOnly(t, "it has no WebGL without a display")
	s := open(t, `<script>document.title = !!document.createElement('canvas').getContext('webgl2')</script>`)
	assert.Equal(t, "true", must(t, s, look(nil, "title")))
}

func TestHeaded(t *testing.T) {
	chromiumOnly(t, "it needs a display")
	url := site(t, map[string]string{"/": `<button onclick="this.textContent = [/Headless/.test(navigator.userAgent), innerWidth]">x</button>`})
	settings := testSettings()
	settings.Browser.Path, settings.Browser.Headless = "", false
	want := map[string]string{"700x500": "false,700"}
	if runtime.GOOS == "linux" { // real windows, on a display that needs no server
		settings.Browser.Args = []string{"--ozone-platform=headless", "--ozone-override-screen-size=1500,900"}
		want["fullscreen"] = "false,1500"
	}
	for screen, text := range want {
		settings.Browser.Screen = screen
		s := openWith(t, settings)
		t.Cleanup(s.browser.stop)
		must(t, s, visit(url), act(css("button"), "click"), expect(css("button"), "toHaveText", text))
	}
}

func TestBadScreen(t *testing.T) {
	for screen, says := range map[string]string{
		"iPhon 13":                 "the nearest names are iPhone 13",
		"fulscreen":                "the nearest names are fullscreen",
		"0x600":                    "from 1 to 10000",
		"99999999999999999999x600": "from 1 to 10000",
	} {
		settings := testSettings()
		settings.Browser.Screen = screen
		_, err := Open(t.Context(), Options{Settings: settings})
		assert.ErrorIs(t, err, failure.ErrConfig)
		assert.ErrorContains(t, err, says)
		assert.Equal(t, err, Check(settings))
	}
}
