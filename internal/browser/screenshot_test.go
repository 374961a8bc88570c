package browser

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func picture(t *testing.T, s *Session) image.Image {
	t.Helper()
	shot, err := s.Screenshot(t.Context())
	require.NoError(t, err)
	img, err := png.Decode(bytes.NewReader(shot))
	require.NoError(t, err)
	return img
}

// inks counts the pixels that are mostly red, and mostly blue.
func inks(img image.Image) (red, blue int) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			switch r, g, b, _ := img.At(x, y).RGBA(); {
			case r > 0xc000 && g < 0x4000 && b < 0x4000:
				red++
			case b > 0xc000 && g < 0x4000 && r < 0x4000:
				blue++
			}
		}
	}
	return red, blue
}

func TestScreenshotCoversSecretsAndNothingElse(t *testing.T) {
	// Wherever the secret is drawn, it is red.
	const style = `<style>* { font: bold 20px sans-serif } .s { color: red } .after::after { content: attr(title) }</style>`
	url := site(t, map[string]string{
		"/f": style + `<p>in a frame: <span class=s>c0rrect horse</span></p>`,
		"/": style + `<p style="color: blue">public</p><p>Your password is <span class=s>c0r<b class=s>rect</b>
			horse</span>, keep it.</p><input class=s value="c0rrect horse"><textarea class=s>c0rrect horse</textarea>
			<select class=s><option>c0rrect horse</select><p class="s after" title="c0rrect horse"></p><p class=s>c0rrect%20horse</p>
			<div><template shadowrootmode=open><b style="color: red">c0rrect horse</b></template></div>
			<iframe src=OTHER/f style="border: 9px solid; padding: 7px; transform: scale(.8)"></iframe>`,
	})
	screens := []string{"800x600", "Pixel 5"}
	if onFirefox {
		screens[1] = "Laptop with HiDPI screen" // scaled too, but with no touch
	}
	for _, screen := range screens {
		settings := testSettings()
		settings.Browser.Screen = screen
		s := openWith(t, settings)
		must(t, s, visit(url), expect(css("iframe", "p"), "toBeVisible"))
		red, blue := inks(picture(t, s))
		require.Positive(t, red)
		html := must(t, s, look(css("body"), "innerText"))

		s.secrets.Add("***", password.Reveal())
		redAfter, blueAfter := inks(picture(t, s))
		assert.Zero(t, redAfter, screen)
		assert.Equal(t, blue, blueAfter, screen)
		assert.Equal(t, html, must(t, s, look(css("body"), "innerText")), "the page is left alone")
	}
}
