package e2e

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

func sizeOfPicture(t *testing.T, path string) image.Point {
	t.Helper()
	f, err := os.Open(path)
	require.NoError(t, err)
	defer f.Close()
	config, err := png.DecodeConfig(f)
	require.NoError(t, err)
	return image.Pt(config.Width, config.Height)
}

func TestTheScreenChangesInTheMiddleOfATest(t *testing.T) {
	t.Parallel()
	r := newRig(t, `<body style="margin: 0; height: 3000px; display: flow-root"><style>@media (width > 500px) { button { display: none } }</style><h1>Shop</h1><button>Menu</button>`)
	path := filepath.Join(t.TempDir(), "new", "page.png")
	for _, strict := range []bool{false, true} {
		play := prettyplay.New(t, r.options(prettyplay.WithKey(key), prettyplay.WithStrict(strict))...)
		play.Step("open /")
		play.Expect("the Menu button is hidden")
		play.Step("resize the window to 375x667")
		play.Expect("the Menu button is visible")
		play.SaveFullPageScreenshot(path)
		assert.Equal(t, image.Pt(375, 3000), sizeOfPicture(t, path))

		play.SetViewportSize(400, 300)
		play.SaveScreenshot(path)
		assert.Equal(t, image.Pt(400, 300), sizeOfPicture(t, path))
		play.Close()
	}
	assert.Contains(t, r.entry(cache.Action, "resize the window to 375x667").Code, "await page.setViewportSize({ width: 375, height: 667 });")

	s := r.open()
	assert.ErrorIs(t, s.SetViewportSize(0, 667), prettyplay.ErrAuthoring)
	assert.ErrorContains(t, s.Step(t.Context(), "resize the window to 375x66700"), "each side must be from 1 to 10000 pixels")
	assert.ErrorContains(t, s.Expect(t.Context(), "resize the window to 375x667"), "belongs in Step")
}
