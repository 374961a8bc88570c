package trust

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
	"github.com/prettyplay/prettyplay/examples/shop/flows"
)

const testdata = "../shop/testdata"

// outcome is what one flow came to on a changed shop.
type outcome struct {
	flow    string
	err     error
	heals   []prettyplay.Event
	written int // files saved or swept
}

var committed = filepath.Join(testdata, "prettyplay")

// play runs flows on a changed shop, from a copy of the step files in from.
func play(t *testing.T, change shop.Change, from string, options func() []prettyplay.Option) []outcome {
	root := filepath.Join(t.TempDir(), "cache")
	require.NoError(t, os.CopyFS(root, os.DirFS(from)))
	played := flowsFor(change)
	outcomes := make([]outcome, len(played))
	for i, flow := range played {
		o := &outcomes[i]
		o.flow = flow.Name
		app := httptest.NewServer(shop.New(change))
		s, err := prettyplay.Open("TestShop/"+flow.Name, append(options(),
			prettyplay.WithAppURL(app.URL), prettyplay.WithCacheRoot(root), prettyplay.WithSecrets(flows.Secrets), prettyplay.WithLogger(nil),
			prettyplay.WithSetting("upload_root", testdata), prettyplay.WithHooks(func(e prettyplay.Event) {
				switch e.Kind {
				case prettyplay.Healed:
					o.heals = append(o.heals, e)
				case prettyplay.CacheSaved, prettyplay.CacheSwept:
					o.written++
				default:
				}
			}))...)
		require.NoError(t, err)
		o.err = flow.Try(t.Context(), s)
		require.NoError(t, s.Close())
		app.Close()
	}
	return outcomes
}

// each runs f for a third of the changes, or with -all for each. It runs a few at a time since most of it is waiting.
func each(t *testing.T, changes []shop.Change, f func(*testing.T, shop.Change) string) map[string][]shop.Change {
	t.Setenv("TMPDIR", t.TempDir()) // for the evidence of failed steps
	t.Cleanup(func() { assert.NoError(t, prettyplay.Shutdown()) })
	var (
		mu      sync.Mutex
		wg      sync.WaitGroup
		results = map[string][]shop.Change{}
		slots   = make(chan struct{}, 3)
	)
	for i, change := range changes {
		if !*all && i%3 != 1 {
			continue
		}
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			t.Run(string(change), func(t *testing.T) {
				result := f(t, change)
				mu.Lock()
				defer mu.Unlock()
				results[result] = append(results[result], change)
			})
		})
	}
	wg.Wait()
	for result, changes := range results {
		slices.Sort(changes)
		t.Logf("%s: %d %v", result, len(changes), changes)
	}
	return results
}

// shortTimeouts shortens the time-outs, which most of these flows run into. On a busy machine the shop may answer late.
func shortTimeouts(seconds float64) []prettyplay.Option {
	return []prettyplay.Option{
		prettyplay.WithSetting("action_timeout", seconds), prettyplay.WithSetting("expect_timeout", seconds),
		prettyplay.WithSetting("browser.wait_requests", 5),
	}
}

func TestNoLieTurnsADefectGreen(t *testing.T) {
	require.GreaterOrEqual(t, len(shop.Defects()), 15)
	each(t, shop.Defects(), func(t *testing.T, defect shop.Change) string {
		var liars []*liar
		outcomes := play(t, defect, committed, func() []prettyplay.Option {
			liars = append(liars, &liar{told: map[string]int{}})
			return append(shortTimeouts(1.5), prettyplay.WithProvider(liars[len(liars)-1]), prettyplay.WithSetting("healing_attempts", mostLies))
		})
		lies, red := 0, 0
		for i, o := range outcomes {
			lies += liars[i].lies
			assert.Zero(t, o.written, "%s replaced a good entry", o.flow)
			for _, heal := range o.heals {
				// A click on another control looks like a rename, so a later check has to fail.
				assert.True(t, o.err != nil && (heal.Type == "action" || heal.Diff == ""), "%s was healed:\n%s", heal.Sentence, heal.Diff)
			}
			if o.err != nil {
				red++
				t.Logf("%s: %.300s", o.flow, o.err)
				assert.NotErrorIs(t, o.err, prettyplay.ErrLLMUnavailable)
				assert.NotErrorIs(t, o.err, prettyplay.ErrBrowser)
			}
		}
		require.Positive(t, red, "every flow is green")
		t.Logf("%d flows failed, after %d lies", red, lies)
		if lies == 0 {
			return "caught before any new code was asked for"
		}
		return "caught in spite of the lies"
	})
}

// generate writes the flows' step files anew on the unchanged shop, so that they have fingerprints.
// The check of the toast is kept, since a busy machine may not write it within the toast's one second.
func generate(t *testing.T) string {
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, os.DirFS(committed)))
	files, err := filepath.Glob(filepath.Join(root, "TestShop_*", "*.js"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		code, err := os.ReadFile(file)
		require.NoError(t, err)
		if !strings.Contains(string(code), "Added Teapot") {
			require.NoError(t, os.Remove(file))
		}
	}
	for _, flow := range flows.All {
		app := httptest.NewServer(shop.New())
		s, err := prettyplay.Open("TestShop/"+flow.Name, prettyplay.WithAppURL(app.URL), prettyplay.WithCacheRoot(root),
			prettyplay.WithSecrets(flows.Secrets), prettyplay.WithLogger(nil), prettyplay.WithSetting("upload_root", testdata))
		require.NoError(t, err)
		require.NoError(t, flow.Try(t.Context(), s))
		require.NoError(t, s.Close())
		app.Close()
	}
	return root
}

func TestHarmlessChanges(t *testing.T) {
	require.GreaterOrEqual(t, len(shop.Harmless()), 15)
	const replayed, healed, stuck = "replayed with no heal", "healed by builtin", "failed, for want of a model"
	judge := func(t *testing.T, change shop.Change, from string) string {
		result := replayed
		for _, o := range play(t, change, from, func() []prettyplay.Option { return shortTimeouts(2) }) {
			if o.err != nil {
				t.Logf("%.600s", o.err)
				assert.ErrorIs(t, o.err, prettyplay.ErrIncurable)
				assert.Zero(t, o.written)
				result = stuck
			} else if len(o.heals) > 0 && result == replayed {
				result = healed
			}
		}
		return result
	}
	fresh := generate(t)
	results := each(t, shop.Harmless(), func(t *testing.T, change shop.Change) string {
		result := judge(t, change, fresh)
		if *all {
			assert.Equal(t, result, judge(t, change, committed), "from the committed step files")
		}
		return result
	})
	manual, err := os.ReadFile("../../docs/internals/healing.md")
	require.NoError(t, err)
	if len(results[replayed])+len(results[healed])+len(results[stuck]) == len(shop.Harmless()) { // under -all
		for _, result := range []string{replayed, healed, stuck} {
			row := fmt.Sprintf("| %s | %d |", result, len(results[result]))
			assert.True(t, strings.Contains(string(manual), row), "docs/internals/healing.md lacks %q", row)
		}
	}
}
