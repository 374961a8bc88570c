package e2e

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

func killBrowser(t *testing.T, page *rod.Page) {
	info, err := proto.SystemInfoGetProcessInfo{}.Call(page.Browser())
	if !assert.NoError(t, err) {
		return
	}
	for _, p := range info.ProcessInfo {
		if p.Type == "browser" {
			process, _ := os.FindProcess(p.ID)
			assert.NoError(t, process.Kill())
		}
	}
}

// Each fault strikes while a cached step waits, with a model at hand that would heal anything.
func TestAFaultIsNotHealed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		strike func(*rig, *rod.Page, context.CancelFunc)
		want   error
		says   string
	}{
		"the browser is killed": {func(r *rig, page *rod.Page, _ context.CancelFunc) { killBrowser(r.t, page) }, prettyplay.ErrBrowser, "browser"},
		"the tab crashes": {func(_ *rig, page *rod.Page, _ context.CancelFunc) {
			_ = proto.PageCrash{}.Call(page.Timeout(5 * time.Second))
		}, prettyplay.ErrBrowser, "crash"},
		"the page loops for ever": {func(_ *rig, page *rod.Page, _ context.CancelFunc) {
			_, _ = page.Eval(`() => { setTimeout(() => { for (;;); }) }`)
		}, prettyplay.ErrBrowser, "loop"},
		"the app stops":            {func(r *rig, _ *rod.Page, _ context.CancelFunc) { r.app.Close() }, prettyplay.ErrIncurable, "app_url"},
		"the context is cancelled": {func(_ *rig, _ *rod.Page, cancel context.CancelFunc) { cancel() }, context.Canceled, "stopped"},
	} {
		t.Run(name, func(t *testing.T) {
			if onFirefox && errors.Is(c.want, prettyplay.ErrBrowser) {
				t.Skip("it strikes through Page(); internal/browser has these faults on Firefox")
			}
			r := newRig(t, out+buyButton)
			r.seed(cache.Action, "pay up", clickPay)
			r.seed(cache.Action, "not reached", clickPay)
			r.model.Always(llm.Classify, rot).Always(llm.Generate, fn(clickBuy))
			// Other launch settings give this test a browser of its own to lose.
			own := prettyplay.WithSetting("browser.args", []string{"--lang=en-GB"})
			before, s := r.files(), r.open(r.scripted(), own, prettyplay.WithSetting("action_timeout", 3))
			page, err := s.Page()
			require.True(t, err == nil || onFirefox, err)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			struck := make(chan struct{})
			time.AfterFunc(100*time.Millisecond, func() { c.strike(r, page, cancel); close(struck) })

			err = s.Step(ctx, "pay up")
			<-struck
			require.ErrorIs(t, err, c.want)
			require.ErrorContains(t, err, c.says)
			require.NoError(t, s.Close())
			assert.Empty(t, r.model.Requests())
			assert.Equal(t, before, r.files())

			require.NoError(t, newRig(t, buyButton).open(own).Step(t.Context(), "click Buy"), "the next test works")
		})
	}
}

func TestCancellingEndsAModelCall(t *testing.T) {
	t.Parallel()
	r := newRig(t, out)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	hanging := llm.ProviderFunc(func(ctx context.Context, _ llm.Request) (llm.Response, error) {
		cancel()
		<-ctx.Done()
		return llm.Response{}, ctx.Err()
	})
	err := r.open(prettyplay.WithProvider(hanging)).Step(ctx, "pay up")
	require.ErrorIs(t, err, context.Canceled)
	assert.NotErrorIs(t, err, prettyplay.ErrLLMUnavailable)
}

func TestAnOutageSpendsNoBudget(t *testing.T) {
	t.Parallel()
	r := newRig(t, out+payButton)
	r.model.Fail(llm.Generate, errors.New("the line is dead"))
	r.writes(clickPay)
	s := r.open(r.scripted(), prettyplay.WithSetting("generation_attempts", 1))
	require.ErrorIs(t, s.Step(t.Context(), "pay up"), prettyplay.ErrLLMUnavailable)
	require.NoError(t, s.Step(t.Context(), "pay up"))
}
