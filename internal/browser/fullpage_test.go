package browser

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// inBothBrowsers is for what each browser does in a way of its own, so that make test covers both.
func inBothBrowsers(t *testing.T, test func(t *testing.T, settings config.Settings)) {
	for _, name := range []string{"chromium", "firefox"} {
		t.Run(name, func(t *testing.T) {
			settings := testSettings()
			if onFirefox != (name == "firefox") {
				settings.Browser.Name, settings.Browser.Path = name, ""
			}
			if name == "firefox" {
				settings.Browser.Args = nil
			}
			test(t, settings)
		})
	}
}

func fullPicture(t *testing.T, s *Session) image.Image {
	t.Helper()
	shot, err := s.FullPageScreenshot(t.Context())
	require.NoError(t, err)
	img, err := png.Decode(bytes.NewReader(shot))
	require.NoError(t, err)
	return img
}

func TestResize(t *testing.T) {
	url := site(t, map[string]string{"/": `<style>@media (width < 500px) { nav { display: none } }</style><nav>Menu</nav><p id=o></p><p id=late></p>
		<button style="position: fixed; right: 0; bottom: 0" onclick="this.append('!')">Far</button>
		<script>const tell = () => o.textContent = [innerWidth, innerHeight, screen.width].join(' '); tell();
		onresize = () => { tell(); setTimeout(() => late.textContent = 'laid out for ' + innerWidth, 300) }</script>`})
	inBothBrowsers(t, func(t *testing.T, settings config.Settings) {
		for range 3 { // the later ones may get the tab of the one before
			s := openWith(t, settings)
			assert.Equal(t, "1280 720 1280", must(t, s, visit(url), look(css("#o"), "innerText")))

			time.Sleep(300 * time.Millisecond) // the load is no longer what the page is at work on
			require.NoError(t, s.Resize(t.Context(), 375, 667))
			assert.Equal(t, "375 667 375", must(t, s, look(css("#o"), "innerText")))
			assert.Equal(t, "laid out for 375", must(t, s, within(long, look(css("#late"), "innerText"))), "a read waits for the page's answer")
			assert.Equal(t, false, must(t, s, look(css("nav"), "isVisible")))
			assert.Equal(t, image.Pt(375, 667), picture(t, s).Bounds().Size())
			assert.Equal(t, "375 667 375", must(t, s, visit(url+"/?again"), look(css("#o"), "innerText")))

			require.NoError(t, s.Resize(t.Context(), 1700, 1300))
			assert.Equal(t, "Far!", must(t, s, act(css("button"), "click"), look(css("button"), "innerText")), "the mouse reaches all of it")
			assert.Equal(t, op.Invalid, op.CauseOf(s.Resize(t.Context(), 0, 667)))
			require.NoError(t, s.Close())
		}
	})
}

func TestFullPageScreenshot(t *testing.T) {
	// Wherever the secret is drawn, it is red.
	const (
		style = `<style>* { font: bold 20px sans-serif } body { margin: 0 } .s { color: red }</style>`
		meta  = `<meta name=viewport content="width=device-width, initial-scale=1">`
		body  = `<p class=s style="position: fixed; top: 40px; margin: 0">c0rrect horse</p><p class=s style="position: sticky; top: 90px; margin: 0">c0rrect horse</p>
			<div style="height: 100vh"></div><p class=s id=middle>c0rrect horse</p><div style="height: %dpx; width: %dpx"></div>
			<input class=s value="c0rrect horse"><iframe src=/f></iframe><iframe src=OTHER/f></iframe>
			<div style="content-visibility: auto; contain-intrinsic-size: 30px; height: 30px" class=s>c0rrect horse</div><p style="color: blue">public</p>
			<script>onresize = () => document.title = 'resized'</script>`
	)
	url := site(t, map[string]string{
		"/f":       style + `<p class=s>c0rrect horse</p>`,
		"/long":    meta + style + fmt.Sprintf(body, 2000, 10),
		"/desktop": style + fmt.Sprintf(body, 2000, 10),
		"/wide":    meta + style + fmt.Sprintf(body, 2000, 1500),
		"/rtl":     `<html dir=rtl>` + meta + style + fmt.Sprintf(body, 2000, 1500),
		"/endless": meta + style + fmt.Sprintf(body, 34000, 10),
		"/huge":    meta + `<div style="height: 900000px">`,
	})
	inBothBrowsers(t, func(t *testing.T, settings config.Settings) {
		scaled := map[string]string{"chromium": "Pixel 5", "firefox": "Laptop with HiDPI screen"}[settings.Browser.Name]
		for screen, paths := range map[string][]string{"400x500": {"/long", "/wide", "/rtl", "/endless"}, scaled: {"/desktop", "/wide"}} {
			for _, path := range paths {
				t.Run(screen+path, func(t *testing.T) {
					settings.Browser.Screen = screen
					s := openWith(t, settings)
					must(t, s, visit(url+path), within(long, look(css("#middle"), "scrollIntoViewIfNeeded")))
					place := must(t, s, look(css("#middle"), "boundingBox"))
					red, blue := inks(fullPicture(t, s))
					require.Positive(t, red)
					require.Positive(t, blue, "the end of the page is in the picture")

					s.secrets.Add(secret.Mask, "c0rrect horse")
					red, stillBlue := inks(fullPicture(t, s))
					assert.Zero(t, red)
					assert.Equal(t, blue, stillBlue)
					red, _ = inks(picture(t, s))
					assert.Zero(t, red, "in the viewport")
					assert.Equal(t, place, must(t, s, look(css("#middle"), "boundingBox")), "the page stays where it was")
					assert.Empty(t, must(t, s, look(nil, "title")))
				})
			}
		}
		s := openWith(t, settings)
		must(t, s, visit(url+"/huge"))
		_, err := s.FullPageScreenshot(t.Context())
		assert.ErrorContains(t, err, "too many for one picture")
	})
}
