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

func TestScreenshotNeverShowsASecretInMotion(t *testing.T) {
	const secret = `<p id=o style="position: fixed; margin: 0; font: bold 30px sans-serif; color: red">c0rrect horse</p>`
	const field = `<input id=o style="font: bold 30px sans-serif; color: red">`
	everyFrame := func(code string) string {
		return `<script>let n = 0; (function draw() { n++; ` + code + `; requestAnimationFrame(draw) })()</script>`
	}
	blinking := secret + everyFrame(`o.hidden = n % 2`)
	for name, page := range map[string]string{
		"moved by a script":       secret + everyFrame(`o.style.left = n % 2 * 300 + 'px'`),
		"moved by the compositor": secret + `<script>o.animate({ translate: ['0', '400px'] }, { duration: 90, iterations: Infinity, easing: 'steps(2)' })</script>`,
		"blinking":                blinking,
		"blinking between frames": secret + `<script>setInterval(() => o.hidden = !o.hidden)</script>`,
		"blinking in a field":     field + everyFrame(`o.value = n % 2 ? 'c0rrect horse' : ''`),
		"there only for the paint": field + `<script>const later = new MessageChannel(); later.port1.onmessage = () => o.value = ''</script>` +
			everyFrame(`o.value = 'c0rrect horse'; later.port2.postMessage(0)`),
		"blinking in a frame": `<iframe src=OTHER/blinking></iframe>`,
		"in a moving frame":   `<iframe id=o src=OTHER/still style="position: fixed"></iframe>` + everyFrame(`o.style.left = n % 2 * 400 + 'px'`),
		"in a blinking frame": `<iframe id=o src=/still></iframe>` + everyFrame(`o.hidden = n % 2`),
	} {
		t.Run(name, func(t *testing.T) {
			s := openPages(t, map[string]string{"/": page, "/still": secret, "/blinking": blinking})
			s.secrets.Add("***", password.Reveal())
			for range 6 {
				shot, err := s.screenshot(t.Context(), viewportOf)
				if err != nil {
					require.ErrorIs(t, err, errSecretMoves)
					continue
				}
				img, err := png.Decode(bytes.NewReader(shot))
				require.NoError(t, err)
				red, _ := inks(img)
				require.Zero(t, red)
			}
		})
	}
}

func TestScreenshotWaitsForASecretToArriveButNotForOtherMotion(t *testing.T) {
	s := open(t, `<body style="font: bold 30px sans-serif"><p id=spinner style="color: blue">busy</p><p id=count></p>
		<p id=o style="color: red">c0rrect horse</p><button onclick="o.animate({ scale: [0, 1] }, 400)">Show</button>
		<script>spinner.animate({ translate: ['0', '99px'] }, { duration: 500, iterations: Infinity }); setInterval(() => count.textContent++, 20)</script>`)
	s.secrets.Add("***", password.Reveal())
	must(t, s, act(css("button"), "click"))
	red, blue := inks(picture(t, s))
	assert.Zero(t, red)
	assert.Positive(t, blue)
}
