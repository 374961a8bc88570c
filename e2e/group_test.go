package e2e

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

func diagnosis(category string, from int) string {
	return fmt.Sprintf(`{"category": %q, "from_step": %d, "explanation": "the wrong button"}`, category, from)
}

// decoyed returns a rig whose cached "pay up" passes, but on a button that does nothing.
func decoyed(t *testing.T) *rig {
	t.Parallel()
	r := newRig(t, out+`<button>Pay later</button>`+buyButton)
	r.seed(cache.Action, "pay up", clickPay, "// step.target: \"click button 'Pay later' at=1/2\"\n")
	r.seed(cache.Assertion, isPaid, checkPaid)
	return r
}

// paying returns a rig whose cached "pay up" clicks the page's Pay button.
func paying(t *testing.T, page string) *rig {
	t.Parallel()
	r := newRig(t, page)
	r.seed(cache.Action, "pay up", clickPay)
	r.seed(cache.Assertion, isPaid, checkPaid)
	return r
}

func payInGroup(t *testing.T, s *prettyplay.Scenario) error {
	return s.Group(t.Context(), "settle the bill", func(g *prettyplay.Scenario) error {
		if err := g.Step(t.Context(), "pay up"); err != nil {
			return err
		}
		return g.Expect(t.Context(), isPaid)
	})
}

func TestAGroupRecoversFromAnEarlierStep(t *testing.T) {
	r := decoyed(t)
	r.model.Reply(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(clickBuy, checkPaid)
	s := r.open(r.scripted())
	require.NoError(t, errors.Join(payInGroup(t, s), s.Close()))

	entry := r.entry(cache.Action, "pay up")
	assert.Equal(t, fn(clickBuy), entry.Code, "a re-run is not a later use")
	assert.True(t, entry.Unconfirmed)
	assert.Zero(t, r.asked(llm.Classify))
	for _, part := range []string{"settle the bill", clickPay, checkPaid, "idle"} {
		assert.Contains(t, r.prompt(llm.Diagnose, 1), part)
	}
	assert.Contains(t, r.prompt(llm.Generate, 1), "settle the bill")
	assert.Equal(t, prettyplay.GroupStarted, r.kinds()[0])
	assert.Equal(t, "settle the bill", r.last(prettyplay.GroupPassed).Group)

	require.NoError(t, payInGroup(t, r.open(prettyplay.WithStrict(true))))
}

func TestAGroupFailsHonestly(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		diagnosis string
		writes    []string
	}{
		"a defect":                     {diagnosis: diagnosis("product_defect", 1)},
		"a cause before the group":     {diagnosis: diagnosis("recoverable", 0)},
		"a step that is not there":     {diagnosis: diagnosis("recoverable", 3)},
		"no step at all":               {diagnosis: `{"category": "recoverable"}`},
		"prose":                        {diagnosis: "it broke"},
		"the check alone is to blame":  {diagnosis: diagnosis("recoverable", 2)},
		"a recovery that does nothing": {diagnosis("recoverable", 1), []string{`await page.getByText('Pay later').click();`}},
	} {
		t.Run(name, func(t *testing.T) {
			r := decoyed(t)
			r.model.Always(llm.Diagnose, c.diagnosis)
			r.writes(c.writes...)
			before, s := r.files(), r.open(r.scripted())
			require.ErrorIs(t, payInGroup(t, s), prettyplay.ErrProductDefect)
			require.NoError(t, s.Close())
			assert.Equal(t, before, r.files())
			assert.Equal(t, 1, r.asked(llm.Diagnose))
			assert.Equal(t, len(c.writes), r.asked(llm.Generate))
			assert.Subset(t, r.kinds(), []prettyplay.EventKind{prettyplay.GroupFailed, prettyplay.GroupFinished})
		})
	}
}

func TestClickingTwiceIsNoRecovery(t *testing.T) {
	r := paying(t, out+`<button onclick="this.onclick = () => o.textContent = 'Paid'">Pay</button>`)
	r.model.Always(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(`await page.keyboard.press('Escape'); await page.locator('button').click();`, checkPaid)
	require.ErrorIs(t, payInGroup(t, r.open(r.scripted())), prettyplay.ErrProductDefect)
}

func TestClickingTwiceDoesNotMendAnActionEither(t *testing.T) {
	r := paying(t, `<button onclick="this.onclick = () => b.disabled = false">Pay</button><button id=b disabled>Buy</button>`)
	r.seed(cache.Action, "confirm", clickBuy)
	r.model.Always(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(clickPay, clickBuy)
	require.ErrorIs(t, r.open(r.scripted()).Group(t.Context(), "buy", func(g *prettyplay.Scenario) error {
		return errors.Join(g.Step(t.Context(), "pay up"), g.Step(t.Context(), "confirm"))
	}), prettyplay.ErrProductDefect)
}

func TestARecoveryMayNotGoRoundADeadButton(t *testing.T) {
	r := paying(t, out+`<button>Pay</button>`+buyButton)
	r.model.Always(llm.Diagnose, diagnosis("recoverable", 1)).Always(llm.Generate, fn(clickBuy))
	before, s := r.files(), r.open(r.scripted())
	require.ErrorContains(t, payInGroup(t, s), "may not take its place")
	require.NoError(t, s.Close())
	assert.Equal(t, before, r.files())
}

func TestARecoveryMayNotLeaveAWrongValueBehind(t *testing.T) {
	r := decoyed(t)
	r.serve("/", out+`<button>Pay later</button><button onclick="document.body.innerHTML = '<footer>Paid</footer>'">Buy</button>`)
	r.model.Always(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(clickBuy, `await expect(page.getByText('Paid')).toBeVisible();`)
	require.ErrorIs(t, payInGroup(t, r.open(r.scripted())), prettyplay.ErrProductDefect)
}

func TestARecoveryMayNotTypeInWhatTheCheckExpects(t *testing.T) {
	r := paying(t, `<input value=idle><button>Pay</button>`)
	check := `await expect(page.locator('input')).toHaveValue('Paid');`
	r.seed(cache.Assertion, isPaid, check)
	r.model.Always(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(clickPay+`await page.getByRole('textbox').fill('Paid');`, check)
	err := payInGroup(t, r.open(r.scripted()))
	require.ErrorIs(t, err, prettyplay.ErrProductDefect)
	require.ErrorContains(t, err, "typed in")
}

func TestARottenCheckRecoversAfterAnActionThatWasRight(t *testing.T) {
	r := paying(t, out+payButton)
	r.seed(cache.Assertion, isPaid, `await expect(page.locator('#x')).toHaveText('Paid');`)
	r.model.Reply(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(clickPay, checkPaid)
	s := r.open(r.scripted())
	require.NoError(t, errors.Join(payInGroup(t, s), s.Close()))
	assert.Equal(t, fn(checkPaid), r.entry(cache.Assertion, isPaid).Code)
	assert.False(t, r.entry(cache.Action, "pay up").Unconfirmed, "code that stays the same keeps its standing")
}

func TestAnAmbiguousStepRecoversAfterOneThatWasRight(t *testing.T) {
	r := paying(t, out+`<input aria-label=Name><button>Pay later</button>`+payButton)
	fill := `await page.getByLabel('Name').fill('Ada');`
	r.seed(cache.Action, "say who", fill)
	r.model.Reply(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(fill, `await page.getByText('Pay', { exact: true }).click();`)
	require.NoError(t, r.open(r.scripted()).Group(t.Context(), "buy", func(g *prettyplay.Scenario) error {
		return errors.Join(g.Step(t.Context(), "say who"), g.Step(t.Context(), "pay up"))
	}))
}

func TestRecoveryCyclesAreCapped(t *testing.T) {
	r := decoyed(t)
	r.model.Always(llm.Diagnose, diagnosis("recoverable", 1)).Always(llm.Generate, fn(`await page.goto('/paid');`))
	err := payInGroup(t, r.open(r.scripted()))
	require.ErrorIs(t, err, prettyplay.ErrIncurable)
	require.ErrorContains(t, err, "jump past")
	assert.Equal(t, 2, r.asked(llm.Diagnose))
	assert.Equal(t, 4, r.asked(llm.Generate), "each cycle has a fresh budget")
}

func TestARecoveredStepTakesTheAddressOfItsNewValues(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<p id=old>A-1</p><p id=new>B-2</p><button>Open B-2</button>`), t.Context()
	const read = "read the order into {% var order %}"
	reads := func(id string) string { return `return { order: await page.locator('#` + id + `').innerText() };` }
	opens := func(order string) string {
		return `await page.getByRole('button', { name: 'Open ` + order + `' }).click();`
	}
	r.seed(cache.Action, read, reads("old"))
	r.seed(cache.Action, "open order A-1", opens("A-1"))
	r.model.Reply(llm.Diagnose, diagnosis("recoverable", 1))
	r.writes(reads("new"), `await page.goto('/orders/B-2');`, opens("B-2"))
	s := r.open(r.scripted())
	require.NoError(t, s.Group(ctx, "see the order", func(g *prettyplay.Scenario) error {
		return errors.Join(g.Step(ctx, read), g.Step(ctx, "open order {{ order }}"))
	}))
	assert.Contains(t, r.prompt(llm.Generate, 3), "jump past", "it is a heal even at a new address")
	assert.NoFileExists(t, r.path(cache.Action, "open order B-2"))
	require.NoError(t, s.Close())
	assert.Equal(t, fn(opens("B-2")), r.entry(cache.Action, "open order B-2").Code)
}

func TestStrictModeDiagnosesNoGroup(t *testing.T) {
	r := decoyed(t)
	require.ErrorIs(t, payInGroup(t, r.open(r.scripted(), prettyplay.WithStrict(true))), prettyplay.ErrProductDefect)
	assert.Empty(t, r.model.Requests())
}

func TestDelaysAndPace(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, out+payButton), t.Context()
	r.seed(cache.Action, "pay twice", clickPay+clickPay)
	s := r.open()
	// Only lower bounds: a busy machine makes everything slower.
	took := func(f func() error) time.Duration {
		start := time.Now()
		require.NoError(t, f())
		return time.Since(start)
	}
	pause := 300 * time.Millisecond
	pay := func(g *prettyplay.Scenario) error { return g.Step(ctx, "pay twice") }
	assert.GreaterOrEqual(t, took(func() error { return s.Step(ctx, "pay twice", prettyplay.Delay(pause)) }), pause)
	assert.GreaterOrEqual(t, took(func() error { return s.Group(ctx, "pay", pay, prettyplay.Delay(pause)) }), pause)
	assert.GreaterOrEqual(t, took(func() error { return s.Group(ctx, "pay", pay, prettyplay.Speed(90)) }), pause)
	require.ErrorIs(t, s.Group(ctx, "pay", pay, prettyplay.Speed(101)), prettyplay.ErrAuthoring)
}
