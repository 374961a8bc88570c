package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

func TestAStepThatFailsAfterItsPopupClosedLeavesTheOpenerAlone(t *testing.T) {
	const (
		save     = `await page.getByRole('button', { name: 'Save' }).click();`
		waitMore = save + ` await expect(page.getByText('Stored')).toBeVisible();`
	)
	for name, c := range map[string]struct {
		cached  bool
		options []prettyplay.StepOption
	}{
		"a heal":         {cached: true},
		"a second try":   {cached: true, options: []prettyplay.StepOption{prettyplay.Tries(2)}},
		"a next attempt": {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, `<button onclick="window.open('/add')">Add</button><form action=/opener><button>Save</button></form>`)
			r.serve("/add", `<form action=/popup><button>Save</button></form>`)
			r.serve("/popup", `<script>window.close()</script>`)
			r.serve("/opener", `Stored`)
			r.seed(cache.Action, "add one", `const opened = page.waitForEvent('popup'); await page.getByText('Add').click(); await (await opened).bringToFront();`)
			if c.cached {
				r.seed(cache.Action, "save it", waitMore)
			}
			r.model.Always(llm.Classify, rot).Always(llm.Generate, fn(waitMore+" // again"))
			s := r.open(r.scripted(), prettyplay.WithSetting("action_timeout", 10))
			require.NoError(t, s.Step(t.Context(), "add one"))
			require.ErrorContains(t, s.Step(t.Context(), "save it", c.options...), "the tab is closed")
			assert.Equal(t, 1, r.hit("/popup"))
			assert.Zero(t, r.hit("/opener"))
		})
	}
}
