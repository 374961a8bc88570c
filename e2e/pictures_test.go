package e2e

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

const (
	looksUnchanged = "the page looks unchanged"
	takePicture    = `await expect(page).toHaveScreenshot({ fullPage: true });`
)

// check runs one assertion as a whole test.
func (r *rig) check(sentence string, more ...prettyplay.Option) error {
	r.t.Helper()
	s := r.open(more...)
	defer func() { require.NoError(r.t, s.Close()) }()
	return s.Expect(r.t.Context(), sentence)
}

func (r *rig) baselines(sentence string) []string {
	return cache.Baselines(r.path(cache.Assertion, sentence))
}

func TestTheLifeOfABaseline(t *testing.T) {
	t.Parallel()
	r, strict := newRig(t, `<h1>Shop</h1>`), prettyplay.WithStrict(true)
	small := prettyplay.WithSetting("browser.screen", "400x300")
	require.NoError(t, r.check(looksUnchanged))
	require.Len(t, r.baselines(looksUnchanged), 1)
	assert.Regexp(t, `\.(chromium|firefox)-(linux|macos|windows)-1280x720\.png$`, r.baselines(looksUnchanged)[0])
	assert.Contains(t, r.log.String(), "this picture is now the baseline")

	saved := r.files()
	require.ErrorIs(t, r.check(looksUnchanged, strict, small), prettyplay.ErrCacheMiss)
	assert.Equal(t, saved, r.files())
	require.NoError(t, r.check(looksUnchanged, small))
	require.NoError(t, r.check(looksUnchanged, strict))
	require.Len(t, r.baselines(looksUnchanged), 2, "the sweep leaves that of another screen")

	saved = r.files()
	r.serve("/", `<h1 style="color: teal">Shop</h1>`)
	for _, mode := range []prettyplay.Option{strict, r.scripted(), prettyplay.WithStrict(false)} {
		var failed *prettyplay.StepError
		require.ErrorAs(t, r.check(looksUnchanged, mode), &failed)
		assert.ErrorIs(t, failed, prettyplay.ErrProductDefect)
		assert.Regexp(t, `(?s)found: +\d+ pixels differ, within.*prettyplay approve`, failed.Error())
		for _, name := range []string{"before.png", "after.png", "difference.png"} {
			assert.FileExists(t, filepath.Join(failed.Evidence, name))
		}
	}
	assert.Zero(t, r.asked(llm.Classify)+r.asked(llm.Generate), "no model is asked to mend it")
	assert.Equal(t, saved, r.files())

	require.NoError(t, os.Remove(r.path(cache.Assertion, looksUnchanged)))
	require.ErrorIs(t, r.check(looksUnchanged), prettyplay.ErrProductDefect, "new code is held to the old baseline")
	r.serve("/", `<h1>Shop</h1>`)
	require.NoError(t, r.check(looksUnchanged))

	require.NoError(t, os.WriteFile(r.baselines(looksUnchanged)[0], []byte("version https://git-lfs"), 0o644))
	require.ErrorContains(t, r.check(looksUnchanged), "cannot be read")
	assert.Contains(t, r.allFiles(), "git-lfs", "a damaged one is not replaced")

	require.NoError(t, r.check(`the heading is "Shop"`))
	assert.Empty(t, r.baselines(looksUnchanged), "they are swept with their step")
}

func TestABaselineHoldsNoSecret(t *testing.T) {
	t.Parallel()
	const page = `<body style="font: bold 20px sans-serif"><h1>Keys</h1><div style="height: 2000px"></div><p style="color: red">`
	pin := func(value string) prettyplay.Option { return prettyplay.WithSecrets(map[string]string{"pin": value}) }
	r := newRig(t, page+"hunter2")
	require.NoError(t, r.check(looksUnchanged, pin("hunter2")))
	require.Greater(t, assertNoRed(t, r.baselines(looksUnchanged)[0]), 2000)

	r.serve("/", page+"a-much-longer-one")
	require.NoError(t, r.check(looksUnchanged, pin("a-much-longer-one")), "another machine has another secret")
	r.serve("/", page+`hunter2<p style="position: absolute; top: 300px">hunter2`)
	require.ErrorIs(t, r.check(looksUnchanged, pin("hunter2")), prettyplay.ErrProductDefect, "it shows in a new place")
}

func TestAFrameOfAnotherSiteIsComparedBesideASecret(t *testing.T) {
	t.Parallel()
	pin := prettyplay.WithSecrets(map[string]string{"pin": "hunter2"})
	const frame = `<body style="font: bold 20px sans-serif"><p style="color: red">hunter2</p><p id=o>`
	for name, page := range map[string]string{
		"below the fold": `<div style="height: 2000px"></div><iframe src=%s></iframe>`,
		"lazy":           `<div style="height: 9000px"></div><iframe loading=lazy src=%s></iframe>`,
		"in a pane":      `<div style="height: 200px; overflow: auto"><div style="height: 400px"></div><iframe src=%s></iframe></div><div style="height: 900px"></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "")
			r.serve("/", "<h1>Pay</h1>"+fmt.Sprintf(page, r.otherSite("/card")))
			r.serve("/card", frame+"Visa")
			require.NoError(t, r.check(looksUnchanged, pin))
			assertNoRed(t, r.baselines(looksUnchanged)[0])
			require.NoError(t, r.check(looksUnchanged, pin))
			r.serve("/card", frame+"Amex")
			require.ErrorContains(t, r.check(looksUnchanged, pin), "pixels differ")
		})
	}

	t.Run("hidden", func(t *testing.T) {
		r := newRig(t, "")
		over := `<div style="height: 2000px"></div><iframe style="position: absolute; top: 0; visibility: hidden" src=` + r.otherSite("/card") + `></iframe>`
		r.serve("/", "<h1>Pay</h1>"+over)
		require.NoError(t, r.check(looksUnchanged, pin))
		r.serve("/", "<h1>Buy</h1>"+over)
		require.ErrorContains(t, r.check(looksUnchanged, pin), "pixels differ", "it hides nothing of the page")
	})

	t.Run("painted over", func(t *testing.T) {
		r := newRig(t, "")
		r.serve("/", "<h1>Pay</h1><iframe title=Card src="+r.otherSite("/card")+"></iframe>")
		r.serve("/card", frame+`<script>setInterval(() => o.previousSibling.style.marginLeft = Math.random() * 99 + 'px')</script>`)
		require.ErrorContains(t, r.check(looksUnchanged, pin), "cannot be compared: it cannot be searched for secrets")
		assert.Empty(t, r.baselines(looksUnchanged))
		require.NoError(t, r.check(looksUnchanged+" apart from the Card frame", pin))
	})
}

func (r *rig) otherSite(path string) string {
	return strings.Replace(r.app.URL, "127.0.0.1", "localhost", 1) + path
}

// assertNoRed is for a page that draws its secrets in red. It returns the picture's height.
func assertNoRed(t *testing.T, file string) (height int) {
	t.Helper()
	f, err := os.Open(file)
	require.NoError(t, err)
	defer f.Close()
	picture, err := png.Decode(f)
	require.NoError(t, err)
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if red, green, _, _ := picture.At(x, y).RGBA(); red != green {
				t.Fatalf("the secret shows at %d, %d", x, y)
			}
		}
	}
	return picture.Bounds().Dy()
}

func TestAModelMayTakeAPictureOnlyAsAsked(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ sentence, code, refusal string }{
		{"the page looks tidy", takePicture, "only for a sentence that says"},
		{"the page does not look the same", takePicture, "only for a sentence that says"},
		{looksUnchanged, `await expect(page.getByRole('heading')).toBeVisible();`, "which only toHaveScreenshot checks"},
		{looksUnchanged, `await expect(page).toHaveScreenshot();`, "add fullPage: true"},
		{looksUnchanged, `await expect(page).toHaveScreenshot({ fullPage: true, maxDiffPixelRatio: 1 });`, "lets a change pass"},
		{looksUnchanged, `await expect(page).toHaveScreenshot({ fullPage: true, mask: [page.locator('p')] });`, "leaves nothing out"},
		{looksUnchanged, `await expect(page).not.toHaveScreenshot({ fullPage: true });`, "any change would satisfy it"},
		{"the shop is visually unchanged, other than its slogan", `await expect(page).toHaveScreenshot({ fullPage: true, mask: [page.locator('p')] });`, ""},
	} {
		r := newRig(t, `<h1>Shop</h1><p>Tea for all`)
		r.writes(c.code)
		err := r.check(c.sentence, r.scripted(), prettyplay.WithSetting("generation_attempts", 1))
		if c.refusal == "" {
			assert.NoError(t, err)
			assert.Len(t, r.baselines(c.sentence), 1)
		} else {
			assert.ErrorContains(t, err, c.refusal, c.code)
			assert.Empty(t, r.baselines(c.sentence), "refused code leaves no baseline")
		}
	}
}

func TestPicturesInCodeOfOnesOwn(t *testing.T) {
	t.Parallel()
	const page = `<h1>Shop</h1><nav>Menu</nav><p style="width: 100px; height: 100px; border-top: 1px solid %s">`
	r := newRig(t, fmt.Sprintf(page, "black"))
	r.seed(cache.Assertion, "all is in place", `await expect(page.locator('h1')).toHaveScreenshot();
		await expect(page.locator('nav')).toHaveScreenshot();
		await expect(page.locator('p')).toHaveScreenshot('../box.png', { maxDiffPixels: 100 });`)
	require.NoError(t, r.check("all is in place"))
	require.Len(t, r.baselines("all is in place"), 3)
	r.serve("/", fmt.Sprintf(page, "red"))
	require.NoError(t, r.check("all is in place"))
	r.serve("/", fmt.Sprintf(page, "red; border-left: 1px solid; box-sizing: content-box; width: 99px"))
	require.ErrorContains(t, r.check("all is in place"), "200 pixels differ")
	r.serve("/", `<h2>Shop</h2>`)
	require.ErrorContains(t, r.check("all is in place", r.scripted()), "is not healed")
}
