package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

// declining is an app that takes a while to refuse a payment. Its Pay button has been clicked.
func declining(t *testing.T, prepare func(*rig), opts ...prettyplay.Option) *prettyplay.Scenario {
	r := newRig(t, `<h1>Checkout</h1><p>Status: <output aria-label=Status id=o>Ready</output></p>
		<button onclick="fetch('/pay').then(r => r.text()).then(() => o.textContent = 'Declined')">Pay</button>`)
	r.slow("/pay", 400*time.Millisecond)
	r.seed(cache.Action, "click Pay", clickPay)
	prepare(r)
	s := r.open(append([]prettyplay.Option{prettyplay.WithSetting("browser.wait_requests", 10), prettyplay.WithSetting("expect_timeout", 2)}, opts...)...)
	require.NoError(t, s.Step(t.Context(), "click Pay"))
	return s
}

func TestACheckDoesNotPassBeforeTheServerHasAnswered(t *testing.T) {
	t.Parallel()
	const sentence = `the page does not show "Declined"`
	for name, prepare := range map[string]func(*rig){
		"generated": func(*rig) {},
		"replayed": func(r *rig) {
			r.seed(cache.Assertion, sentence, `await expect(page.getByRole('heading')).toBeVisible();
				await expect(page.getByText('Declined')).toBeHidden();`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			err := declining(t, prepare).Expect(t.Context(), sentence)
			require.ErrorIs(t, err, prettyplay.ErrProductDefect)
			assert.Regexp(t, `received: 'Status: Declined'|the page has: 'Declined'`, err.Error())
		})
	}
}

func TestACaptureReadsWhatTheServerAnswered(t *testing.T) {
	t.Parallel()
	const sentence = "read Status into {% var status %}"
	s := declining(t, func(r *rig) {
		r.seed(cache.Action, sentence, `return { status: await page.locator('#o').innerText() };`)
	}, prettyplay.WithStrict(true))
	require.NoError(t, s.Step(t.Context(), sentence))
	status, _ := s.Captured("status")
	assert.Equal(t, "Declined", status)
}

func TestACheckDoesNotPassOnWhatTheTestItselfHasSinceChanged(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<h1>List</h1><p id=o></p><button onclick="o.textContent = 'Rake'">Add</button>`), t.Context()
	s := r.open(prettyplay.WithSetting("expect_timeout", 0.3), prettyplay.WithSetting("action_timeout", 0.3))
	page, err := s.Page()
	if err != nil {
		t.Skip("this browser has no Page()")
	}
	require.NoError(t, s.Step(ctx, "click Add"))
	require.NoError(t, s.Expect(ctx, `the heading is "List"`))
	page.MustEval(`() => { o.textContent = 'Hoe' }`)
	require.ErrorIs(t, s.Expect(ctx, `the page shows "Rake"`), prettyplay.ErrProductDefect)
}
