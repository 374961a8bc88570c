package e2e

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

var update = flag.Bool("update", false, "rewrite testdata/failures.golden")

// breaks generates steps on a home page that works, and runs them again on one that does not. A ? marks a check.
func (r *rig) breaks(working, broken string, steps ...string) (err error) {
	for _, page := range []string{working, broken} {
		assert.NoError(r.t, err)
		r.serve("/", page)
		s := r.open()
		for _, step := range steps {
			if check, ok := strings.CutPrefix(step, "? "); ok {
				err = s.Expect(r.t.Context(), check)
			} else {
				err = s.Step(r.t.Context(), step)
			}
		}
	}
	return err
}

func TestAnExceptionOfAnEarlierPageIsNoLikelyCause(t *testing.T) {
	t.Parallel()
	r := newRig(t, `<a href=/next>Next</a><script>cart.load()</script>`)
	r.serve("/next", `<button>Save</button>`)
	blamed := func(steps ...string) string {
		s := r.open()
		for _, step := range steps {
			require.NoError(t, s.Step(t.Context(), step))
		}
		return fmt.Sprint(s.Expect(t.Context(), `the page shows "Saved"`))
	}
	assert.Contains(t, blamed("hover over Next"), "the page threw ReferenceError")
	assert.NotContains(t, blamed("click Next", "click Save"), "ReferenceError")
}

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
		{"the server refused", prettyplay.ErrProductDefect, func(r *rig) error {
			const form = `<p id=o></p><button onclick="fetch('%s', { method: 'POST' }).then(r => o.textContent = r.ok ? 'Saved' : '')">Save</button>`
			return r.breaks(fmt.Sprintf(form, "/ok"), fmt.Sprintf(form, "/broken"), "click Save", `? the page shows "Saved"`)
		}},
		{"a handler that throws", prettyplay.ErrProductDefect, func(r *rig) error {
			const form = `<p id=o></p><button onclick="%so.textContent = 'Saved'">Save</button>`
			return r.breaks(fmt.Sprintf(form, ""), fmt.Sprintf(form, "cart.save();"), "click Save", `? the page shows "Saved"`)
		}},
		{"a script that did not load", prettyplay.ErrProductDefect, func(r *rig) error {
			const form = `<p id=o></p><button id=b>Save</button>`
			return r.breaks(form+`<script>b.onclick = () => o.textContent = 'Saved'</script>`, form+`<script src=/broken></script>`, "click Save", `? the page shows "Saved"`)
		}},
		{"a server that does not answer", prettyplay.ErrProductDefect, func(r *rig) error {
			const form = `<p id=o></p><button onclick="fetch('%s', { method: 'POST' }).then(() => o.textContent = 'Saved')">Save</button>`
			r.slow("/stuck", time.Minute)
			return r.breaks(fmt.Sprintf(form, "/ok"), fmt.Sprintf(form, "/stuck"), "click Save", `? the page shows "Saved"`)
		}},
		{"a result that is taken back", prettyplay.ErrProductDefect, func(r *rig) error {
			r.slow("/broken", 3*time.Second)
			r.serve("/", `<p id=o></p><button onclick="o.textContent = 'Milk'; fetch('/broken').then(() => o.textContent = '')">Add</button>`)
			s := r.open(prettyplay.WithSetting("expect_timeout", 10))
			return errors.Join(s.Step(ctx, "click Add"), s.Expect(ctx, `the page shows "Milk"`))
		}},
		{"a page that is an error", prettyplay.ErrProductDefect, func(r *rig) error {
			s := r.open()
			return errors.Join(s.Step(ctx, "open /broken"), s.Expect(ctx, `the page shows "Orders"`))
		}},
		{"a redirect to the login page", prettyplay.ErrProductDefect, func(r *rig) error {
			const link = `<a href=%s>Orders</a>`
			r.serve("/orders", `<h1>Your orders</h1>`)
			r.serve("/login", `<h1>Welcome back</h1><input type=password>`)
			return r.breaks(fmt.Sprintf(link, "/orders"), fmt.Sprintf(link, "/login?next=/orders"), "click Orders", `? the heading is "Your orders"`)
		}},
		{"an overlay", prettyplay.ErrIncurable, func(r *rig) error {
			return r.breaks(buyButton, buyButton+`<div class=cookies style="position:fixed;inset:0">We use cookies</div>`, "click Buy")
		}},
		{"a disabled button", prettyplay.ErrIncurable, func(r *rig) error { return r.breaks(buyButton, `<button disabled>Buy</button>`, "click Buy") }},
		{"a button that gained a twin", prettyplay.ErrIncurable, func(r *rig) error {
			return r.breaks(buyButton, `<nav>`+buyButton+`</nav><main>`+buyButton+`</main>`, "click Buy")
		}},
		{"a field that loses text", prettyplay.ErrIncurable, func(r *rig) error {
			return r.breaks(`<label>Zip <input></label>`, `<label>Zip <input maxlength=4></label>`, `type "90210" into Zip`)
		}},
		{"a wrong count", prettyplay.ErrProductDefect, func(r *rig) error {
			return r.breaks(`<ul><li>Tea<li>Milk</ul>`, `<ul><li>Tea<li>Milk<li>Milk</ul>`, "? there are 2 list items")
		}},
		{"text that should not be there", prettyplay.ErrProductDefect, func(r *rig) error {
			return r.breaks(`<h1>Cart</h1>`, `<h1>Cart</h1><p>Error: out of stock</p>`, `? the page does not show "Error"`)
		}},
		{"code that a person wrote", prettyplay.ErrIncurable, func(r *rig) error {
			path := r.path(cache.Action, "click Pay")
			data, _ := os.ReadFile(path)
			return errors.Join(os.WriteFile(path, []byte(strings.Replace(string(data), "\n\n", "\n// pinned: \"true\"\n\n", 1)), 0o644), r.open().Step(ctx, "click Pay"))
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
			// On a busy machine, the rig's second may be up before the page is known to be at rest.
			text = strings.ReplaceAll(text, "waited until the page was at rest", "waited 1s")
			if onFirefox {
				text = strings.NewReplacer("NS_ERROR_", "net::ERR_", "about:neterror", "chrome-error://chromewebdata/").Replace(text)
			}
			text = regexp.MustCompile(`\S*prettyplay-failure-\S+`).ReplaceAllString(text, "EVIDENCE")
			text = regexp.MustCompile(`[0-9a-f]{56}\.js`).ReplaceAllString(text, "….js")
			assert.LessOrEqual(t, strings.Count(text, "\n")+1, 15, c.name)
			texts[i] = "== " + c.name + "\n" + text + "\n"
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
