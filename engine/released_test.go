package engine_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

var findings = regexp.MustCompile(`(?m)^// step\d*\.(answer|timing|besides|uses): .*\n`)

// testdata/released holds the shop's step files as release 7b8a69d wrote them. Never change them.
func TestReleasedStepFilesReplayAndKeepTheirCode(t *testing.T) {
	const released = "testdata/released"
	teapot := flows.Flow{Run: func(play flows.Player) {
		play.Step("open /")
		play.Step(`click "Add to cart" in the row with "Teapot"`)
		play.Expect(`the page shows "Added Teapot"`)
		play.Step("click the Cart link")
		play.Expect(`Total is "$24.00"`)
		play.Step("click Checkout")
		play.Expect("the Place order button is disabled")
	}}
	tests := map[string]flows.Flow{"TestBuyATeapot": teapot}
	for _, flow := range flows.All {
		tests["TestShop/"+flow.Name] = flow
	}
	folders, err := os.ReadDir(filepath.Join(released, "prettyplay"))
	require.NoError(t, err)
	for key, flow := range tests {
		folder := filepath.Join("prettyplay", cache.Folder(key))
		files, _ := filepath.Glob(filepath.Join(released, folder, "*.js"))
		if len(files) == 0 {
			continue // a flow that came later
		}
		folders = folders[1:]
		t.Run(key, func(t *testing.T) {
			t.Parallel()
			root, server := t.TempDir(), httptest.NewServer(shop.New())
			t.Cleanup(server.Close)
			require.NoError(t, os.CopyFS(filepath.Join(root, folder), os.DirFS(filepath.Join(released, folder))))
			play := prettyplay.New(t, prettyplay.WithKey(key), prettyplay.WithAppURL(server.URL), prettyplay.WithSecrets(flows.Secrets),
				prettyplay.WithCacheRoot(root), prettyplay.WithCachePath("prettyplay"), prettyplay.WithSetting("upload_root", released))
			flow.Test(play)
			play.Close()
			assert.Zero(t, play.Usage(), "nothing is generated or healed")
			for _, file := range files {
				want, _ := os.ReadFile(file)
				got, err := os.ReadFile(filepath.Join(root, folder, filepath.Base(file)))
				require.NoError(t, err)
				assert.Equal(t, string(want), findings.ReplaceAllString(string(got), ""))
			}
		})
	}
	assert.Empty(t, folders, "every released folder is replayed")
}
