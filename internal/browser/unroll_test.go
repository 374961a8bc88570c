package browser

import (
	"fmt"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

func TestAPictureShowsAllThatPanesHide(t *testing.T) {
	// Each kind of pane hides a square of 20 by 20 pixels, in a colour of its own.
	kinds := []string{"nested", "reversed", "right to left", "snapping", "under a bar", "in a shadow root", "in a frame", "in a frame of another site", "in a short one", "drawn lazily"}
	square := func(kind string) string {
		return fmt.Sprintf(`<article style="width: 20px; height: 20px; background: rgb(9, 200, %d)"></article>`, slices.Index(kinds, kind))
	}
	const tall = `<div style="height: 200px"></div>`
	url := site(t, map[string]string{
		"/same":  tall + square("in a frame"),
		"/other": tall + square("in a frame of another site"),
		"/short": square("in a short one"),
		"/": `<style>.pane { height: 160px; width: 200px; overflow: auto; float: left } .pane div:hover { background: gold } .snap { scroll-snap-align: start; height: 160px }</style>
			<div class=pane onmouseout="document.title = 'left'">` + tall + `<div class=pane style="width: 150px">` + tall + square("nested") + `</div></div>
			<div class=pane style="display: flex; flex-direction: column-reverse"><div>` + square("reversed") + tall + `</div></div>
			<div class=pane dir=rtl><div style="width: 300px" dir=ltr>` + square("right to left") + `</div></div>
			<div class=pane style="scroll-snap-type: y mandatory"><div class=snap></div>` + square("snapping") + `<div class=snap></div></div>
			<div class=pane><div style="position: sticky; top: 0; height: 90px; background: white"></div><div style="height: 70px"></div>` + square("under a bar") + `<div style="height: 90px"></div></div>
			<div><template shadowrootmode=open><div style="height: 160px; width: 99px; overflow: auto">` + `a<br>b<pre>c\nd</pre><h1>e</h1><h2>f</h2>` + square("in a shadow root") + `</div></template></div>
			<iframe src=/same></iframe><div style="height: 900px"></div><iframe src=OTHER/other></iframe><iframe src=OTHER/short></iframe>
			<div style="height: 2000px"></div><div style="content-visibility: auto; contain-intrinsic-size: 20px">` + square("drawn lazily") + `</div>`,
	})
	inBothBrowsers(t, func(t *testing.T, settings config.Settings) {
		settings.Browser.Screen = "700x500"
		s := openWith(t, settings)
		s.secrets.Add("***", password.Reveal())
		must(t, s, visit(url), op.Op{Method: "mouse.move", Class: op.Input, Args: []any{50.0, 50.0}, Timeout: long})
		take := func() op.Picture {
			picture, ok := must(t, s, within(long, op.Op{Method: "picture", Class: op.Read, Options: map[string]any{"fullPage": true}})).(op.Picture)
			require.True(t, ok)
			return picture
		}
		first, pixels := take(), map[color.NRGBA]int{}
		for p := range slices.Chunk(first.Image.Pix, 4) {
			pixels[color.NRGBA{p[0], p[1], p[2], p[3]}]++
		}
		for i, kind := range kinds {
			assert.Equal(t, 400, pixels[color.NRGBA{9, 200, uint8(i), 255}], kind)
		}
		assert.True(t, slices.Equal(first.Image.Pix, take().Image.Pix), "all is scrolled back, so the next picture is the same")
		assert.Empty(t, must(t, s, look(nil, "title")), "the page gets no pointer events")
	})
}
