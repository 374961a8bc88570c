package browser

import (
	"bytes"
	"image"
	"image/png"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

func view(t *testing.T, s *Session) []byte {
	t.Helper()
	shot, snapshot, err := s.View(t.Context(), "", true)
	require.NoError(t, err)
	require.NotEmpty(t, snapshot)
	return shot
}

// reusedView takes views until one has the very picture of the last, which a page that has just loaded may put off.
func reusedView(t *testing.T, s *Session) []byte {
	t.Helper()
	last := view(t, s)
	for range 100 {
		next := view(t, s)
		if &next[0] == &last[0] {
			return next
		}
		last = next
	}
	require.FailNow(t, "every view drew the page again")
	return nil
}

func redIn(t *testing.T, shot []byte) int {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(shot))
	require.NoError(t, err)
	red, _ := inks(img)
	return red
}

func TestViewShowsWhatHasChangedSinceTheLast(t *testing.T) {
	const style = `<style>* { font: bold 30px sans-serif } .red { color: red } i { display: block; height: 2000px }</style>`
	for name, c := range map[string]struct {
		html   string
		change op.Op
	}{
		"a hover":          {`<style>p:hover { color: red }</style><p>text</p>`, act(css("p"), "hover")},
		"a value":          {`<input class=red>`, act(css("input"), "fill", "text")},
		"a scrolled page":  {`<p>top</p><i></i><p class=red>text</p>`, within(long, look(css(".red"), "scrollIntoViewIfNeeded"))},
		"a scrolled pane":  {`<div style="height: 99px; overflow: auto"><i></i><p class=red>text</p></div>`, within(long, look(css(".red"), "scrollIntoViewIfNeeded"))},
		"a scrolled frame": {`<iframe src=OTHER/f></iframe>`, within(long, look(css("iframe", ".red"), "scrollIntoViewIfNeeded"))},
	} {
		t.Run(name, func(t *testing.T) {
			s := openPages(t, map[string]string{"/": style + c.html, "/f": style + `<i></i><p class=red>text</p>`})
			require.Zero(t, redIn(t, reusedView(t, s)))
			must(t, s, c.change)
			if name == "a scrolled frame" { // another process draws it in its own time
				assert.Eventually(t, func() bool { return redIn(t, view(t, s)) > 0 }, long, pollEvery)
				return
			}
			assert.Positive(t, redIn(t, view(t, s)))
		})
	}
	t.Run("a timer", func(t *testing.T) {
		s := open(t, style+`<input class=red><script>setTimeout(() => document.querySelector('input').value = 'text', 3600e3)</script>`)
		require.Zero(t, redIn(t, reusedView(t, s)))
		require.NoError(t, s.AdvanceClock(t.Context(), 2*time.Hour))
		assert.Positive(t, redIn(t, view(t, s)))
	})
	t.Run("a text that has become a secret", func(t *testing.T) {
		s := open(t, style+`<p class=red>c0rrect horse</p>`)
		require.Positive(t, redIn(t, reusedView(t, s)))
		s.secrets.Add("password", "c0rrect horse")
		assert.Zero(t, redIn(t, view(t, s)))
	})
}

func TestViewHidesASecretThatWasJustScrolledAway(t *testing.T) {
	s := open(t, `<div style="height: 99px; overflow: auto; font: bold 30px sans-serif">
		<p id=secret style="color: red">c0rrect horse</p><p style="height: 2000px"></p><p id=end>end</p></div>`)
	s.secrets.Add("password", "c0rrect horse")
	for range 5 {
		for _, target := range []string{"#secret", "#end"} {
			reusedView(t, s) // the browser stops drawing meanwhile
			must(t, s, within(long, look(css(target), "scrollIntoViewIfNeeded")))
			require.Zero(t, redIn(t, view(t, s)), target)
		}
	}
}

func TestViewDrawsAgainWhenItCannotTell(t *testing.T) {
	s := open(t, `<p>text</p><canvas></canvas>`)
	first, second := view(t, s), view(t, s)
	assert.NotSame(t, &first[0], &second[0])
}

// BenchmarkView compares a view with the least that the browser takes to draw a picture.
func BenchmarkView(b *testing.B) {
	s := open(b, benchPage)
	b.Run("the browser's picture", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, s.currentTab().page.Screenshot(image.Rectangle{}).Wait(b.Context()))
		}
	})
	for name, reuse := range map[string]bool{"new": false, "unchanged": true} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _, err := s.View(b.Context(), "", reuse)
				require.NoError(b, err)
			}
		})
	}
}
