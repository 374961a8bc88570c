package engine_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

// testdata/released holds the shop's step files as two releases wrote them. Never change them.
func TestReleasedStepFilesReplayAndMigrate(t *testing.T) {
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
	for _, release := range []string{"7b8a69d", "4cbefdc"} {
		folders, err := os.ReadDir(filepath.Join(released, release))
		require.NoError(t, err)
		for key, flow := range tests {
			if folder := filepath.Join(released, release, cache.Folder(key)); len(contents(t, folder)) > 0 {
				folders = folders[1:]
				t.Run(release+"/"+key, func(t *testing.T) { replayAndMigrate(t, folder, key, flow) })
			}
		}
		assert.Empty(t, folders, "every released folder is replayed")
	}
}

const released = "testdata/released"

func replayAndMigrate(t *testing.T, folder, key string, flow flows.Flow) {
	t.Parallel()
	root := t.TempDir()
	own := filepath.Join(root, cache.Folder(key))
	require.NoError(t, os.CopyFS(own, os.DirFS(folder)))
	run := func(strict bool) map[string]string {
		server := httptest.NewServer(shop.New())
		defer server.Close()
		play := prettyplay.New(t, prettyplay.WithKey(key), prettyplay.WithAppURL(server.URL), prettyplay.WithSecrets(flows.Secrets),
			prettyplay.WithCacheRoot(root), prettyplay.WithCachePath(""), prettyplay.WithSetting("upload_root", released), prettyplay.WithStrict(strict))
		flow.Test(play)
		play.Close()
		assert.Zero(t, play.Usage(), "nothing is generated or healed")
		return contents(t, own)
	}
	old := contents(t, folder)
	assert.Equal(t, old, run(true))
	migrated := run(false)
	require.Len(t, migrated, len(old))
	for _, text := range migrated {
		assert.True(t, strings.HasPrefix(text, "// prettyplay step v2\n"), text)
		assert.NotRegexp(t, `xpath=|\nfunction |\n +//|\(\?<`, text)
		assert.Regexp(t, `(?m)^// step\.digest`, text)
		assert.Regexp(t, `(?m)^// step\.(answer|timing)`, text)
		if strings.Contains(text, ".click(") {
			assert.Regexp(t, `(?m)^// step\.target: "\w+ \w+`, text)
		}
	}
	assert.Equal(t, migrated, run(true))
	assert.Equal(t, migrated, run(false), "once is enough")
}

func contents(t *testing.T, folder string) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.js"))
	all := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		all[filepath.Base(path)] = string(text)
	}
	return all
}

func TestAnOlderFileHealsOnlyOnceItIsUpToDate(t *testing.T) {
	const was, now = `<button>Save</button>`, `<a href=#>Save changes</a>`
	s := newSite(t, now)
	s.write(cache.Action, "click Save", "", fn("step", `await page.getByRole('button', { name: 'Save' }).click();`))
	require.ErrorContains(t, s.play("click Save"), "has no fingerprints")
	s.page("/", was)
	require.NoError(t, s.play("click Save"))
	s.page("/", now)
	require.NoError(t, s.play("click Save"))
	assert.Contains(t, s.entry(cache.Action, "click Save").Code, "Save changes")
}
