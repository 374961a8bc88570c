package prettyplay_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

var update = flag.Bool("update", false, "rewrite testdata/failures.golden")

func TestFailureTexts(t *testing.T) {
	t.Parallel()
	strict, ctx := prettyplay.WithStrict(true), t.Context()
	cases := []struct {
		name string
		kind error
		run  func(r *rig) error
	}{
		{"a wrong value", prettyplay.ErrProductDefect, func(r *rig) error { return r.open().Expect(ctx, isPaid) }},
		{"a wrong value in strict mode", prettyplay.ErrProductDefect, func(r *rig) error { return r.open(strict).Expect(ctx, isPaid) }},
		{"a lost button in strict mode", prettyplay.ErrIncurable, func(r *rig) error { return r.open(strict).Step(ctx, "click Pay") }},
		{"a strict miss", prettyplay.ErrCacheMiss, func(r *rig) error { return r.open(strict).Step(ctx, "click pay") }},
		{"a strict miss by a value", prettyplay.ErrIncurable, func(r *rig) error {
			return r.open(strict).Expect(ctx, `the status is "{{ vars.s }}"`, prettyplay.Vars{"s": "Sent"})
		}},
		{"an undefined name", prettyplay.ErrAuthoring, func(r *rig) error { return r.open().Step(ctx, "open {{ order }}") }},
		{"a sentence that builtin cannot read", prettyplay.ErrIncurable, func(r *rig) error { return r.open().Step(ctx, "settle the bill") }},
		{"text that is not there", prettyplay.ErrProductDefect, func(r *rig) error { return r.open().Expect(ctx, `the page shows "Thanks"`) }},
		{"a lost button under builtin", prettyplay.ErrIncurable, func(r *rig) error { return r.open().Step(ctx, "click Pay") }},
		{"the model is down", prettyplay.ErrLLMUnavailable, func(r *rig) error {
			r.model.Fail(llm.Classify, errors.New("the line is dead"))
			return r.open(r.scripted()).Step(ctx, "click Pay")
		}},
		{"the model sees a defect, and writes terminal codes", prettyplay.ErrProductDefect, func(r *rig) error {
			r.model.Reply(llm.Classify, `{"category": "product_defect", "explanation": "Pay is \u001b[31mgone", "recommendation": "Bring it back."}`)
			return r.open(r.scripted()).Step(ctx, "click Pay")
		}},
		{"every heal is refused", prettyplay.ErrIncurable, func(r *rig) error {
			r.model.Reply(llm.Classify, rot).Always(llm.Generate, fn(`await page.goto('/paid');`))
			return r.open(r.scripted()).Step(ctx, "click Pay")
		}},
		{"no candidate passes", prettyplay.ErrIncurable, func(r *rig) error {
			r.model.Always(llm.Generate, fn(`await page.waitForTimeout(1000);`))
			return r.open(r.scripted()).Step(ctx, "wait a bit")
		}},
		{"the app is down", prettyplay.ErrIncurable, func(r *rig) error {
			s := r.open(r.scripted())
			r.app.Close()
			return s.Step(ctx, "open /")
		}},
	}
	texts := make([]string, len(cases))
	var wg sync.WaitGroup
	for i, c := range cases {
		r := newRig(t, out+buyButton)
		r.seed(cache.Assertion, isPaid, checkPaid)
		r.seed(cache.Action, "click Pay", clickPay)
		wg.Go(func() {
			err := c.run(r)
			assert.ErrorIs(t, err, c.kind, c.name)
			text := strings.NewReplacer(r.root, "CACHE", r.app.URL, "http://app").Replace(fmt.Sprint(err))
			text = regexp.MustCompile(`\S*prettyplay-failure-\d+`).ReplaceAllString(text, "EVIDENCE")
			texts[i] = "== " + c.name + "\n" + regexp.MustCompile(`[0-9a-f]{56}\.js`).ReplaceAllString(text, "….js") + "\n"
		})
		if i%3 == 2 {
			wg.Wait()
		}
	}
	wg.Wait()
	got := strings.Join(texts, "\n")
	if *update {
		require.NoError(t, os.WriteFile("testdata/failures.golden", []byte(got), 0o644))
	}
	want, err := os.ReadFile("testdata/failures.golden")
	require.NoError(t, err)
	assert.Equal(t, string(want), got, "if the change is meant, run go test -run TestFailureTexts -update")
}
