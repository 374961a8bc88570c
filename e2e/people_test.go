package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

const whoAmI = `<h1 id=h></h1><label>Name <input oninput="document.cookie = 'name=' + value"></label>
	<script>h.textContent = 'Hello ' + (document.cookie.slice(5) || 'stranger')</script>`

func TestEachPersonHasABrowserOfTheirOwn(t *testing.T) {
	t.Parallel()
	r := newRig(t, whoAmI)
	play := prettyplay.New(t, r.options()...)
	play.Step("open /")
	play.Step(`type "Ada" into Name`)
	play.Step("reload the page")
	play.Step("read the heading into {% var greeting %}")
	play.As("bob").Step("open /")
	play.As("bob").Expect(`the page shows "Hello stranger"`)
	play.As("bob").Group("sign in", func(g *prettyplay.Play) {
		g.Step(`type "Bob" into Name`)
		g.Step("reload the page")
	})
	play.As("bob").Expect(`the page shows "Hello Bob"`)
	assert.Equal(t, "bob", r.last(prettyplay.StepPassed).Person)
	play.Expect(`the page shows "Hello Ada"`)
	assert.Equal(t, "Hello Ada", play.As("bob").Captured("greeting"))
	if !onFirefox {
		assert.NotEqual(t, play.Page().TargetID, play.As("bob").Page().TargetID)
	}
}

func TestSharedStepsAreFiledOnceAndNeverSwept(t *testing.T) {
	t.Parallel()
	r := newRig(t, out+payButton)
	pay := func(p *prettyplay.Play) {
		p.Step("open /")
		p.Step("click Pay")
	}
	first := prettyplay.New(t, r.options(prettyplay.WithKey("first"))...)
	first.Shared("pay", pay)
	first.Expect(`the page shows "Paid"`)
	first.Close()
	files := r.files()
	assert.Contains(t, files, "pay/"+cache.Address("pay", cache.Action, "click Pay")+".js")

	second := prettyplay.New(t, r.options(prettyplay.WithKey("second"), prettyplay.WithStrict(true))...)
	second.Shared("pay", pay)
	second.As("bob").Shared("pay", func(p *prettyplay.Play) { p.Step("open /") })
	assert.Equal(t, []string{"second", "pay"}, []string{r.last(prettyplay.StepPassed).Key, r.last(prettyplay.StepPassed).Shared})
	second.Close()
	assert.Equal(t, files, r.files())
	assert.Equal(t, 2, r.hit("/paid"))
}

func TestTwoTestsThatHealASharedStepLeaveOneGoodFile(t *testing.T) {
	t.Parallel()
	r := newRig(t, out+payButton)
	run := func(name string, opts ...prettyplay.Option) error {
		s, err := prettyplay.Open(name, r.options(opts...)...)
		require.NoError(t, err)
		defer s.Close()
		return s.Shared(t.Context(), "pay", func(s *prettyplay.Scenario) error {
			if err := s.Step(t.Context(), "open /"); err != nil {
				return err
			}
			return s.Step(t.Context(), "click Pay")
		})
	}
	require.NoError(t, run("first"))
	r.serve("/", out+strings.ReplaceAll(strings.ReplaceAll(payButton, "<button", "<a href=#"), "</button", "</a"))
	var tests sync.WaitGroup
	for i := range 2 {
		tests.Go(func() { assert.NoError(t, run(fmt.Sprint(i))) })
	}
	tests.Wait()
	assert.Contains(t, r.kinds(), prettyplay.Healed)
	left, err := os.ReadDir(filepath.Join(r.root, "pay"))
	require.NoError(t, err)
	assert.Len(t, left, 2)
	assert.NoError(t, run("last", prettyplay.WithStrict(true)))
}

func TestASharedFlowNeedsAKeyAndABody(t *testing.T) {
	t.Parallel()
	s, err := prettyplay.Open(key, newRig(t, "").options()...)
	require.NoError(t, err)
	defer s.Close()
	assert.ErrorIs(t, s.Shared(t.Context(), " ", func(*prettyplay.Scenario) error { return nil }), prettyplay.ErrAuthoring)
	assert.ErrorIs(t, s.Shared(t.Context(), "a", nil), prettyplay.ErrAuthoring)
}
