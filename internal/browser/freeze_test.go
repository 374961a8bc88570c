package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

const restless = `<style>@keyframes m { to { margin-left: 900px } }</style>
<p id=n>0</p><p id=m style="animation: m 20s linear infinite; width: 20px">m</p>
<script>setInterval(() => n.textContent++, 10)</script>`

func TestFreezeHoldsEveryFrameUntilAnOperationWaits(t *testing.T) {
	s := openPages(t, map[string]string{"/f": restless, "/": restless + `<iframe src=OTHER/f></iframe><p id=low style="margin-top: 3000px">low</p>`})
	must(t, s, expect(css("iframe", "#n"), "toBeVisible"))
	state := func() (all []any) {
		for _, o := range []op.Op{
			look(css("#n"), "textContent"), look(css("#m"), "boundingBox"), look(css("#low"), "boundingBox"),
			look(css("iframe", "#n"), "textContent"), look(css("iframe", "#m"), "boundingBox"),
		} {
			all = append(all, must(t, s, o))
		}
		return all
	}
	require.NoError(t, s.Freeze(t.Context()))
	frozen := state()

	time.Sleep(200 * time.Millisecond)
	must(t, s, op.Op{Method: "scrollIntoViewIfNeeded", Class: op.Scroll, Locator: css("#low")}, within(0, expect(css("#n"), "toBeInViewport")))
	assert.Equal(t, op.NotFound, mustFail(t, s, within(0, expect(css("h1"), "toBeVisible"))).Cause)
	require.NoError(t, s.Health(t.Context()))
	_, err := s.Screenshot(t.Context())
	require.NoError(t, err)
	blank, release, err := s.Blank(t.Context())
	require.NoError(t, err)
	count, err := op.Do(t.Context(), blank, within(long, look(css("p"), "count")))
	require.NoError(t, err)
	assert.Equal(t, 0.0, count)
	release()
	assert.True(t, s.Frozen())
	assert.Equal(t, frozen, state())

	for i, l := range map[int]op.Locator{0: css("#n"), 3: css("iframe", "#n")} {
		moved := expect(l, "toHaveText", frozen[i])
		moved.Not = true
		must(t, s, moved)
	}
	assert.False(t, s.Frozen())
	require.Eventually(t, func() bool { return !assert.ObjectsAreEqual(frozen[1], state()[1]) }, long, 20*time.Millisecond, "animations run again")
}

func TestFreezingSeesANavigationToItsEnd(t *testing.T) {
	url := site(t, map[string]string{"/": `<button onclick="location = '/next?delay=' + location.hash.slice(1)">x</button><p>first</p>`, "/next": "<p>next</p>"})
	for delay, c := range map[string]struct {
		limit time.Duration
		want  string
	}{"1500": {long, "next"}, "3600000": {300 * time.Millisecond, "first"}} {
		settings := testSettings()
		settings.NavigationTimeout = c.limit
		s := openWith(t, settings)
		leave := act(css("button"), "click")
		leave.Options = map[string]any{"noWaitAfter": true}
		must(t, s, visit(url+"/#"+delay), leave)
		require.NoError(t, s.Freeze(t.Context()))
		assert.Equal(t, c.want, must(t, s, look(css("p"), "textContent")))
		assert.True(t, s.Frozen())
	}
}

func TestInputThawsAndFreezingRepeats(t *testing.T) {
	s := open(t, `<button onclick="o.textContent++">x</button><p id=o>0</p>`)
	for range 3 {
		require.NoError(t, s.Freeze(t.Context()))
		require.NoError(t, s.Freeze(t.Context()))
		must(t, s, within(0, act(css("button"), "click")))
	}
	assert.Equal(t, "3", must(t, s, look(css("#o"), "textContent")))
	require.NoError(t, s.Freeze(t.Context())) // and Close copes
}
