package e2e

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

// rotten returns a rig whose cached "pay up" looks for a button that was renamed.
func rotten(t *testing.T) *rig {
	t.Parallel()
	r := newRig(t, out+buyButton)
	r.seed(cache.Action, "pay up", clickPay, "// step.answer: \"GET /paid\"\n")
	return r
}

func TestAHealIsWrittenAtClose(t *testing.T) {
	r := rotten(t)
	r.writes(clickBuy)
	r.model.Reply(llm.Classify, rot)
	s := r.open(r.scripted())
	require.NoError(t, s.Step(t.Context(), "pay up"))
	assert.Equal(t, fn(clickPay), r.entry(cache.Action, "pay up").Code)
	require.NoError(t, s.Close())
	assert.Equal(t, fn(clickBuy), r.entry(cache.Action, "pay up").Code)

	assert.Equal(t, []prettyplay.EventKind{
		prettyplay.StepStarted, prettyplay.StepVerdict, prettyplay.HealingStarted, prettyplay.Healed,
		prettyplay.StepPassed, prettyplay.StepFinished, prettyplay.CacheSaved,
		prettyplay.CacheSaved, // the answer of the step that opened the page
	}, r.kinds())
	assert.Contains(t, r.last(prettyplay.Healed).Diff, "-  "+clickPay+"\n+  "+clickBuy)
	assert.Contains(t, r.log.String(), "+  "+clickBuy)
	for _, part := range []string{clickPay, "It failed", "look again"} {
		assert.Contains(t, r.prompt(llm.Generate, 1), part)
	}
}

func TestAFailingTestKeepsNoHeal(t *testing.T) {
	r := rotten(t)
	r.writes(clickBuy)
	r.model.Reply(llm.Classify, rot)
	before, s := r.files(), r.open(r.scripted())
	require.NoError(t, s.Step(t.Context(), "pay up"))
	s.Fail()
	require.NoError(t, s.Close())
	assert.Equal(t, before, r.files())
	assert.Contains(t, r.last(prettyplay.CacheSkipped).Text, "did not pass")
}

func TestHealingHasABudget(t *testing.T) {
	r := rotten(t)
	r.model.Always(llm.Classify, rot).Always(llm.Generate, fn(`await page['go' + 'to']('/paid');`))
	require.ErrorIs(t, r.open(r.scripted()).Step(t.Context(), "pay up"), prettyplay.ErrIncurable)
	assert.Equal(t, 2, r.asked(llm.Generate))
	assert.Zero(t, r.hit("/paid"), "a navigation that the old code lacked never happens")
}

func TestAHealMayNotMoveAnAddressThatStillAnswers(t *testing.T) {
	r := rotten(t)
	r.seed(cache.Action, "pay up", `await page.goto('/'); `+clickPay, "// step.answer: \"GET /; GET /paid\"\n")
	r.model.Always(llm.Classify, rot)
	r.writes(`await page.goto('/next'); `+clickBuy, `await page.goto('/'); `+clickBuy)
	require.NoError(t, r.open(r.scripted()).Step(t.Context(), "pay up"))
	assert.Zero(t, r.hit("/next"))
}

func TestInvalidCodeNeedsNoClassification(t *testing.T) {
	t.Parallel()
	for _, code := range []string{`await page.getByRole('button'.click();`, `await page.getByRole('button').tap();`} {
		r := newRig(t, out+payButton)
		r.seed(cache.Action, "pay up", code, "// step.target: \"click button 'Pay'\"\n")
		r.writes(clickPay)
		s := r.open(r.scripted())
		require.NoError(t, errors.Join(s.Step(t.Context(), "pay up"), s.Close()))
		assert.Zero(t, r.asked(llm.Classify))
		assert.Equal(t, fn(clickPay), r.entry(cache.Action, "pay up").Code)
	}
}

func TestAWrongValueIsADefectWhateverTheModelSays(t *testing.T) {
	t.Parallel()
	r := newRig(t, out+`<footer>Paid</footer>`)
	r.seed(cache.Assertion, isPaid, checkPaid)
	r.model.Always(llm.Classify, rot).Always(llm.Generate, fn(`await expect(page.getByText('Paid')).toBeVisible();`))
	require.ErrorIs(t, r.open(r.scripted()).Expect(t.Context(), isPaid), prettyplay.ErrProductDefect)
	assert.Empty(t, r.model.Requests())
}

func TestALaterUseGetsItsOwnFunction(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<a href=/two>Next</a>`), t.Context()
	r.serve("/two", `<button onclick="fetch('/done')">Next</button>`)
	for _, strict := range []bool{false, true} {
		s := r.open(prettyplay.WithStrict(strict))
		require.NoError(t, errors.Join(s.Step(ctx, "click Next"), s.Step(ctx, "click Next"), s.Close()))
		assert.Regexp(t, `(?s)function step\(.*'link'.*function step2\(.*'button'`, r.entry(cache.Action, "click Next").Code)
	}
}

func TestBuiltinHealsWhereItCan(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<a href=#paid>Pay</a>`), t.Context()
	r.seed(cache.Action, "click Pay", clickPay)
	s := r.open()
	require.NoError(t, errors.Join(s.Step(ctx, "click Pay"), s.Close()))
	assert.Contains(t, r.entry(cache.Action, "click Pay").Code, "'link'")

	r.serve("/", buyButton)
	require.ErrorIs(t, r.open().Step(ctx, "click Pay"), prettyplay.ErrIncurable)
}

func TestStrictModeSaysWhenACheckHasOnlyLostItsElement(t *testing.T) {
	t.Parallel()
	r := newRig(t, `<p id=sum>5</p>`)
	r.seed(cache.Assertion, "the total is 5", `await expect(page.locator('#total')).toHaveText('5');`)
	r.seed(cache.Assertion, "the sum is 6", `await expect(page.locator('#sum')).toHaveText('6');`)
	s := r.open(prettyplay.WithStrict(true))
	lost, wrong := s.Expect(t.Context(), "the total is 5"), s.Expect(t.Context(), "the sum is 6")
	require.ErrorIs(t, lost, prettyplay.ErrProductDefect)
	require.ErrorContains(t, lost, "whether only the markup has changed")
	require.ErrorIs(t, wrong, prettyplay.ErrProductDefect)
	require.NotContains(t, wrong.Error(), "markup")
}

func TestStrictModeAsksOnlyWhenTold(t *testing.T) {
	r := rotten(t)
	r.model.Reply(llm.Classify, rot)
	before := r.files()
	for asked, classify := range []bool{false, true} {
		s := r.open(r.scripted(), prettyplay.WithStrict(true), prettyplay.WithSetting("strict_classify", classify))
		err := s.Step(t.Context(), "pay up")
		require.ErrorIs(t, err, prettyplay.ErrIncurable)
		assert.Len(t, r.model.Requests(), asked)
		failed, _ := errors.AsType[*prettyplay.StepError](err)
		assert.Equal(t, classify, failed.Verdict.Category == "rot")
		assert.Equal(t, fn(clickPay), failed.Code)
		require.NoError(t, s.Close())
	}
	assert.Equal(t, before, r.files())
}
