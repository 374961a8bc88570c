package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

func TestAuthoringErrorsNeedNoBrowser(t *testing.T) {
	t.Parallel()
	program, err := os.Executable()
	require.NoError(t, err)
	s, err := prettyplay.Open(key, newRig(t, "").options(prettyplay.WithSetting("browser.path", program+".missing"))...)
	require.NoError(t, err)
	ctx := t.Context()
	for _, err := range []error{
		s.Step(ctx, " "), s.Step(ctx, "{{ nope }}"), s.Expect(ctx, "{% var x %}"), s.Step(ctx, "type {{ secrets.nope }}"),
		s.Step(ctx, "open /", prettyplay.Tries(0)), s.Step(ctx, "open /", prettyplay.Delay(-1)), s.Group(ctx, "", nil),
	} {
		assert.ErrorIs(t, err, prettyplay.ErrAuthoring)
	}
	require.ErrorContains(t, s.Step(ctx, "open /"), ".missing")
	require.NoError(t, errors.Join(s.Close(), s.Close()))
	require.ErrorContains(t, s.Step(ctx, "open /"), "closed")
}

func TestBadSettings(t *testing.T) {
	t.Parallel()
	for want, opt := range map[string]prettyplay.Option{
		"expect_timeout": prettyplay.WithSetting("expect_timout", 1),
		"iPhone":         prettyplay.WithSetting("browser.screen", "iPhon X"),
		"../up":          prettyplay.WithCachePath("../up"),
		"key is empty":   prettyplay.WithKey(" "),
	} {
		_, err := prettyplay.Open(key, opt)
		assert.ErrorIs(t, err, prettyplay.ErrConfig)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheEnvironmentIsReadAtEachOpen(t *testing.T) {
	r := newRig(t, out+payButton)
	t.Setenv("PRETTYPLAY_STRICT__TEST", "true")
	require.ErrorIs(t, r.open().Step(t.Context(), "click Pay"), prettyplay.ErrCacheMiss)
	require.NoError(t, r.open(prettyplay.WithStrict(false)).Step(t.Context(), "click Pay"))
}

func TestAPanickingHookChangesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t, out+payButton)
	s := r.open(prettyplay.WithHooks(func(prettyplay.Event) { panic("oops") }))
	require.NoError(t, errors.Join(s.Step(t.Context(), "click Pay"), s.Close()))
	assert.Contains(t, r.log.String(), "oops")
	assert.FileExists(t, r.path(cache.Action, "click Pay"))
}

func TestAHookMayTakeAScreenshot(t *testing.T) {
	t.Parallel()
	r, path := newRig(t, out), filepath.Join(t.TempDir(), "new", "shot.png")
	var s *prettyplay.Scenario
	s = r.open(prettyplay.WithStrict(true), prettyplay.WithSetting("browser.screen", "640x480"), prettyplay.WithHooks(func(e prettyplay.Event) {
		if e.Kind == prettyplay.StepFailed {
			assert.NoError(t, s.SaveScreenshot(path))
		}
	}))
	require.Error(t, s.Step(t.Context(), "click Pay"))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	picture, err := png.DecodeConfig(bytes.NewReader(data))
	require.NoError(t, err)
	assert.Equal(t, 640, picture.Width)
}

func TestSweep(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		opts  []prettyplay.Option
		end   func(*testing.T, *prettyplay.Scenario)
		swept bool
	}{
		"a whole run": {swept: true},
		"strict":      {opts: []prettyplay.Option{prettyplay.WithStrict(true)}, swept: true},
		"cleanup off": {opts: []prettyplay.Option{prettyplay.WithCleanup(false)}},
		"Fail":        {end: func(_ *testing.T, s *prettyplay.Scenario) { s.Fail() }},
		"a failed step": {end: func(t *testing.T, s *prettyplay.Scenario) {
			require.Error(t, s.Step(t.Context(), "{{"))
		}},
		"a deferred Close in a panic": {end: func(t *testing.T, s *prettyplay.Scenario) {
			require.Panics(t, func() { defer s.Close(); panic("oops") })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, out)
			r.seed(cache.Action, "click Pay", clickPay)
			s := r.open(c.opts...)
			if c.end != nil {
				c.end(t, s)
			}
			require.NoError(t, s.Close())
			assert.FileExists(t, r.path(cache.Action, "open /"))
			if !c.swept {
				assert.FileExists(t, r.path(cache.Action, "click Pay"))
				return
			}
			assert.NoFileExists(t, r.path(cache.Action, "click Pay"))
			assert.Equal(t, "click Pay", r.last(prettyplay.CacheSwept).Sentence)
			assert.Contains(t, r.log.String(), "cache swept")
		})
	}
}

func TestTriesAndPolling(t *testing.T) {
	t.Parallel()
	// The page is ready once it has been clicked, or has asked the server, three times.
	const thrice = out + `<button onclick="fetch('/click'); if (++n == 3) o.textContent = 'Paid'">Pay</button><script>n = 0</script>`
	polling := []prettyplay.Option{
		prettyplay.WithStrict(true), prettyplay.WithSetting("polling_timeout", 60), prettyplay.WithSetting("polling_delay", "10ms"),
	}
	r, ctx := newRig(t, thrice), t.Context()
	r.seed(cache.Action, "pay up", clickPay+`expect(await page.locator('#o').innerText()).toBe('Paid');`)
	r.seed(cache.Assertion, isPaid, `expect(await page.locator('#o').innerText()).toBe('Paid');`)

	s := r.open(polling...)
	require.Error(t, s.Step(ctx, "pay up"))
	assert.Equal(t, 1, r.hit("/click"), "polling never repeats input")

	s = r.open(polling...)
	require.Error(t, s.Step(ctx, "pay up", prettyplay.Tries(2)))
	assert.Equal(t, 1+2, r.hit("/click"))
	require.NoError(t, r.open(polling...).Step(ctx, "pay up", prettyplay.Tries(3)))

	r.serve("/", out+`<script>setTimeout(() => o.textContent = 'Paid', 700)</script>`)
	require.NoError(t, r.open(polling...).Expect(ctx, isPaid))
}

func TestASuiteLogsInOnce(t *testing.T) {
	t.Parallel()
	r, ctx := newRig(t, `<p id=o></p><button onclick="document.cookie = 'a=1'; localStorage.b = 2">Sign in</button>
		<script>o.textContent = 'state: ' + document.cookie + ',' + (localStorage.b ?? 'none')</script>`), t.Context()
	state := filepath.Join(t.TempDir(), "state.json")
	s := r.open()
	require.NoError(t, errors.Join(s.Step(ctx, "click Sign in"), s.SaveStorageState(state)))
	require.NoError(t, r.open().Expect(ctx, `the page shows "state: ,none"`))
	require.NoError(t, r.open(prettyplay.WithSetting("storage_state", state)).Expect(ctx, `the page shows "state: a=1,2"`))
}

// fakeT records what a Play tells its test.
type fakeT struct {
	testing.TB
	fatal string
}

func (f *fakeT) Fatal(args ...any) { f.fatal = fmt.Sprint(args...) }

func TestOneFailureTextEverywhere(t *testing.T) {
	t.Parallel()
	r, fake := newRig(t, out), &fakeT{TB: t}
	r.seed(cache.Assertion, isPaid, checkPaid)
	play := prettyplay.New(fake, r.options(prettyplay.WithKey(key))...)
	play.Step("open /")
	play.Expect(isPaid)
	failed := r.last(prettyplay.StepFailed)
	assert.Equal(t, fake.fatal, failed.Text)
	assert.Contains(t, r.log.String(), fmt.Sprintf("%q", fake.fatal))

	evidence := filesUnder(t, failed.Err.(*prettyplay.StepError).Evidence) //nolint:errorlint // the event holds the error itself
	assert.Contains(t, evidence["snapshot.txt"], "idle")
	assert.Contains(t, evidence["screenshot.png"], "PNG")
}
