package e2e

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

func TestChromiumAndFirefoxShareStepFiles(t *testing.T) {
	t.Parallel()
	const form = out + `<label>Name <input id=n></label><label>Size <select id=s><option>S<option>L</select></label>`
	const pay = ` onclick="fetch('/paid').then(() => o.textContent = ['Paid', n.value, s.value].join(' '))">Pay`
	var written []map[string]string
	for _, names := range [][2]string{{"chromium", "firefox"}, {"firefox", "chromium"}} {
		r := newRig(t, form+"<button"+pay+"</button>")
		run := func(browser string, strict bool) {
			t.Helper()
			s := r.open(prettyplay.WithSetting("browser.name", browser), prettyplay.WithSetting("browser.path", ""), prettyplay.WithStrict(strict),
				prettyplay.WithSetting("action_timeout", 3), prettyplay.WithSetting("expect_timeout", 20))
			for _, step := range []string{`type "Ada" into Name`, `select "L" in Size`, "click Pay"} {
				require.NoError(t, s.Step(t.Context(), step), browser)
			}
			require.NoError(t, s.Expect(t.Context(), `the page shows "Paid Ada L"`), browser)
			require.NoError(t, s.Close())
		}
		run(names[0], false)
		generated := r.entry(cache.Action, "click Pay").Code

		// The other replays the steps that still fit, and heals the one that does not.
		r.serve("/", form+"<a href=#"+pay+"</a>")
		run(names[1], false)
		assert.Equal(t, "click Pay", r.last(prettyplay.Healed).Sentence)
		assert.Contains(t, r.entry(cache.Action, "click Pay").Code, "'link'")
		assert.Len(t, slices.DeleteFunc(r.events, func(e prettyplay.Event) bool { return e.Kind != prettyplay.CacheSaved }), 1)
		run(names[0], true)

		code := map[string]string{"generated": generated}
		for path := range r.files() {
			entry, err := cache.Read(filepath.Join(r.root, path))
			require.NoError(t, err)
			code[path] = entry.Code
		}
		written = append(written, code)
	}
	assert.Equal(t, written[0], written[1], "both write the same code")
}
