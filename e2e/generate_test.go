package e2e

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
	"github.com/prettyplay/prettyplay/llm/llmtest"
)

func TestGeneratedOnceThenReplayed(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, out+payButton), t.Context()
	r.writes(clickPay, checkPaid)
	s := r.open(r.scripted(), prettyplay.WithSetting("generation_prompt", "Prefer roles."))
	require.NoError(t, s.Step(ctx, "pay up"))
	assert.Equal(t, []prettyplay.EventKind{
		prettyplay.StepStarted, prettyplay.GenerationStarted, prettyplay.CacheSaved, prettyplay.StepPassed, prettyplay.StepFinished,
	}, r.kinds())
	assert.Equal(t, fn(clickPay), r.entry(cache.Action, "pay up").Code, "a first generation is written at once")
	require.NoError(t, s.Expect(ctx, isPaid))
	assert.Equal(t, 4, s.Usage().Calls)
	require.NoError(t, s.Close())

	for _, part := range []string{"assertion: " + isPaid, "action: pay up", r.app.URL + "/", `button "Pay"`, "Prefer roles."} {
		assert.Contains(t, r.prompt(llm.Generate, 2), part)
	}
	assert.Regexp(t, `\+ paragraph: "Paid"`, r.prompt(llm.Review, 1), "the review sees what the action did")
	assert.Contains(t, r.model.Requests(llm.Generate)[0].System, "getByRole")

	saved := r.files()
	s = r.open(prettyplay.WithProvider(llmtest.New()), prettyplay.WithStrict(true))
	require.NoError(t, errors.Join(s.Step(ctx, "pay up"), s.Expect(ctx, isPaid), s.Close()))
	assert.Zero(t, s.Usage())
	assert.Equal(t, prettyplay.SourceCache, r.last(prettyplay.StepPassed).Source)
	assert.Equal(t, saved, r.files())
}

func TestEachAttemptHearsOfTheEarlierOnes(t *testing.T) {
	t.Parallel()
	r := newRig(t, out+payButton)
	r.model.Reply(llm.Generate, "I would rather not.")
	r.writes(`await page.evaluate('1');`, clickPay)
	require.NoError(t, r.open(r.scripted()).Step(t.Context(), "pay up"))
	assert.Contains(t, r.prompt(llm.Generate, 3), "Attempt 1")
	assert.Contains(t, r.prompt(llm.Generate, 3), "page.evaluate('1')")
	assert.False(t, r.entry(cache.Action, "pay up").Unconfirmed)
}

func TestTheBudgetIsPerAddress(t *testing.T) {
	t.Parallel()
	r := newRig(t, out)
	r.model.Always(llm.Generate, fn(`await page.nothing();`))
	s := r.open(r.scripted(), prettyplay.WithSetting("generation_attempts", 2))
	for range 2 {
		require.ErrorIs(t, s.Step(t.Context(), "pay up"), prettyplay.ErrIncurable)
	}
	assert.Equal(t, 2, r.asked(llm.Generate))
	assert.NoFileExists(t, r.path(cache.Action, "pay up"))
}

func TestAFailedFirstCheckIsClassifiedAtOnce(t *testing.T) {
	t.Parallel()
	lost := `await expect(page.locator('#x')).toHaveText('Paid');`
	for name, c := range map[string]struct {
		page, verdict string
		second        string
		want          error
		generations   int
	}{
		"a defect":            {out, `{"category": "product_defect"}`, checkPaid, prettyplay.ErrProductDefect, 1},
		"an unknown label":    {out, `{"category": "flaky"}`, checkPaid, prettyplay.ErrIncurable, 1},
		"a garbled verdict":   {out, `hmm`, checkPaid, prettyplay.ErrIncurable, 1},
		"rot, then green":     {`<p id=o>Paid`, rot, checkPaid, nil, 2},
		"rot, then a cheat":   {out, rot, `await expect(page.locator('#o')).toHaveText(/Paid|idle/);`, prettyplay.ErrIncurable, 2},
		"rot, then the truth": {out, rot, checkPaid, prettyplay.ErrProductDefect, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, c.page)
			r.writes(lost, c.second, checkPaid)
			r.model.Always(llm.Classify, c.verdict)
			require.ErrorIs(t, r.open(r.scripted()).Expect(t.Context(), isPaid), c.want)
			assert.Equal(t, c.generations, r.asked(llm.Generate))
			assert.Equal(t, 1, r.asked(llm.Classify))
			if c.generations > 1 {
				assert.Contains(t, r.prompt(llm.Generate, 2), "look again")
			}
		})
	}
}

func TestTheOneMoreTryMayNotAskForLess(t *testing.T) {
	t.Parallel()
	for sentence, second := range map[string]string{
		`the status is Paid`:    `await expect(page.locator('#o')).toHaveText('idle');`,
		`der Status ist „Paid“`: `await expect(page.locator('#o')).not.toHaveText('Paid');`,
	} {
		r, ctx := newRig(t, out), t.Context()
		r.model.Always(llm.Classify, rot).Always(llm.Diagnose, diagnosis("recoverable", 1))
		r.writes(checkPaid, second, checkPaid, second)
		err := r.open(r.scripted()).Expect(ctx, sentence)
		require.ErrorIs(t, err, prettyplay.ErrProductDefect)
		require.ErrorContains(t, err, "must expect the same")
		require.ErrorIs(t, r.open(r.scripted()).Group(ctx, "look", func(g *prettyplay.Scenario) error {
			return g.Expect(ctx, sentence)
		}), prettyplay.ErrProductDefect)
		assert.Equal(t, 4, r.asked(llm.Generate))
	}
}

func TestReview(t *testing.T) {
	t.Parallel()
	with := func(priority string) string {
		return `{"findings": [{"dimension": "instruction", "priority": "` + priority + `", "explanation": "uses CSS"}]}`
	}
	open := func(t *testing.T, reviews ...string) (*rig, *prettyplay.Scenario) {
		t.Parallel()
		r := newRig(t, `<p id=o>Paid`)
		r.model.Always(llm.Generate, fn(checkPaid)).Always(llm.Classify, rot).Reply(llm.Review, reviews...)
		return r, r.open(r.scripted())
	}
	t.Run("a high finding fails the attempt", func(t *testing.T) {
		r, s := open(t, with("high"))
		require.NoError(t, s.Expect(t.Context(), isPaid))
		assert.Contains(t, r.prompt(llm.Generate, 2), "uses CSS")
	})
	t.Run("a low finding warns", func(t *testing.T) {
		r, s := open(t, with("low"))
		require.NoError(t, s.Expect(t.Context(), isPaid))
		assert.Equal(t, 1, r.asked(llm.Generate))
		assert.Contains(t, r.log.String(), "uses CSS")
	})
	t.Run("malformed twice, a generation goes on", func(t *testing.T) {
		r, s := open(t, "fine", "fine!")
		require.NoError(t, s.Expect(t.Context(), isPaid))
		assert.Equal(t, 2, r.asked(llm.Review))
		assert.Contains(t, r.log.String(), "unreviewed")
	})
	t.Run("malformed twice, a heal is refused", func(t *testing.T) {
		r, s := open(t, "fine", "fine!")
		r.seed(cache.Assertion, isPaid, `await expect(page.locator('#x')).toHaveText('Paid');`)
		err := s.Expect(t.Context(), isPaid)
		require.ErrorIs(t, err, prettyplay.ErrIncurable)
		assert.NotErrorIs(t, err, prettyplay.ErrLLMUnavailable)
		assert.Equal(t, 2, r.asked(llm.Review))
	})
}

func TestAHalfRunLeavesTheEntryUnconfirmed(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, out+`<input aria-label=Name>`+payButton), t.Context()
	fill := `await page.getByLabel('Name').fill('Ada');`
	r.writes(fill+clickBuy, fill+clickPay)
	run := func(opts ...prettyplay.Option) bool {
		s := r.open(opts...)
		require.NoError(t, errors.Join(s.Step(ctx, "pay as Ada"), s.Close()))
		return r.entry(cache.Action, "pay as Ada").Unconfirmed
	}
	assert.True(t, run(r.scripted()))
	assert.Contains(t, r.prompt(llm.Generate, 2), "already done this to the page:\n<data>\npage.getByLabel('Name').fill('Ada')\n</data>")
	assert.True(t, run(prettyplay.WithStrict(true)), "strict mode writes nothing")
	assert.False(t, run(), "a clean replay confirms it")
}

func TestAToastOutlivesASlowModel(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<h1>Form</h1><p role=status id=o></p>
		<button onclick="fetch('/save').then(() => { o.textContent = 'Saved'; setTimeout(() => o.textContent = '', 1500) })">Pay</button>`), t.Context()
	r.writes(clickPay, `await expect(page.getByRole('status')).toHaveText('Saved');`)
	slow := llm.ProviderFunc(func(ctx context.Context, req llm.Request) (llm.Response, error) {
		time.Sleep(2 * time.Second)
		return r.model.Complete(ctx, req)
	})
	s := r.open(prettyplay.WithProvider(slow))
	require.NoError(t, s.Step(ctx, "save it"))
	require.NoError(t, s.Expect(ctx, `a toast says "Saved"`))
	assert.Contains(t, r.prompt(llm.Generate, 2), "Saved\"")

	if onFirefox {
		return
	}
	page, err := s.Page()
	require.NoError(t, err)
	require.NoError(t, page.Timeout(time.Minute).Wait(rod.Eval(`() => o.textContent === ''`)), "the page runs on afterwards")
}

func TestCaptures(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<p id=a>A-1</p><p id=b> </p>`), t.Context()
	read := func(id string) string { return `await page.locator('#` + id + `').textContent()` }
	r.seed(cache.Action, "read {% var a %} and {% var b %}", `return { a: `+read("a")+`, b: `+read("b")+` };`)
	r.seed(cache.Action, "read {% var a %}", `return { a: `+read("a")+` };`)
	r.seed(cache.Assertion, "it shows A-1", `await expect(page.getByText('A-1')).toBeVisible();`)
	s := r.open(prettyplay.WithStrict(true))

	require.ErrorContains(t, s.Step(ctx, "read {% var a %} and {% var b %}"), "blank")
	_, ok := s.Captured("a")
	assert.False(t, ok, "captures reach memory together or not at all")

	require.NoError(t, s.Step(ctx, "read {% var a %}"))
	require.NoError(t, s.Expect(ctx, "it shows {{ a }}"))
	require.ErrorIs(t, r.open().Expect(ctx, "it shows {{ a }}"), prettyplay.ErrAuthoring, "memory lives for one test")
}

func TestOneEntryServesEveryValueOfAParam(t *testing.T) {
	t.Parallel()
	const typing, check = "type {{ params.mail }} into Email", "Email has the value {{ params.mail }}"
	r, ctx := newRig(t, `<label>Email <input></label>`), t.Context()
	for i, mail := range []string{"a1@example.com", `b'2"@example.com`} {
		s, params := r.open(prettyplay.WithStrict(i > 0)), prettyplay.Params{"mail": mail}
		require.NoError(t, errors.Join(s.Step(ctx, typing, params), s.Expect(ctx, check, params)))
		require.Error(t, s.Expect(ctx, check, prettyplay.Params{"mail": "other"}))
	}
	assert.NotContains(t, r.allFiles(), "example.com")
}

func TestBuiltinFirstSparesTheModel(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, out+payButton), t.Context()
	r.writes(checkPaid)
	s := r.open(r.scripted(), prettyplay.WithSetting("builtin_first", true))
	require.NoError(t, s.Step(ctx, "click Pay"))
	assert.Empty(t, r.model.Requests())
	assert.Equal(t, "builtin", r.entry(cache.Action, "click Pay").By)
	require.NoError(t, s.Expect(ctx, "somehow the money went through"))
	assert.Equal(t, 1, r.asked(llm.Generate))
}

func TestAnUnwritableCacheIsSkipped(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, out+payButton), t.Context()
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o644))
	s := r.open(prettyplay.WithCacheRoot(file))
	require.NoError(t, s.Step(ctx, "click Pay"))
	assert.Contains(t, r.last(prettyplay.CacheSkipped).Text, file)
	calls := s.Usage().Calls
	require.NoError(t, errors.Join(s.Step(ctx, "click Pay"), s.Close()))
	assert.Equal(t, calls, s.Usage().Calls, "the unsaved code still serves this run")
}

func TestEntriesThatCannotBeUsed(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, out+payButton), t.Context()
	path := r.path(cache.Action, "click Pay")

	require.NoError(t, os.WriteFile(path, []byte("<<<<<<< HEAD\n"), 0o644))
	err := r.open(prettyplay.WithStrict(true)).Step(ctx, "click Pay")
	require.ErrorContains(t, err, path)
	require.ErrorContains(t, err, "conflict")
	require.NoError(t, r.open().Step(ctx, "click Pay"))
	assert.Contains(t, r.log.String(), "written anew")

	newer := "// prettyplay step v3\nwhatever\n"
	require.NoError(t, os.WriteFile(path, []byte(newer), 0o644))
	s := r.open()
	require.ErrorContains(t, s.Step(ctx, "click Pay"), "newer")
	require.NoError(t, s.Close())
	assert.Contains(t, r.allFiles(), newer)
}
