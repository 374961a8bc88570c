package engine_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

const (
	ifCookies   = `if "We use cookies" is shown, click Accept`
	clickAccept = `await page.getByRole('button', { name: 'Accept', exact: true }).click();`
	noBanner    = `<h1>Shop</h1>`
)

func ifShown(text, body string) string {
	return fmt.Sprintf("if (await ui.shown(page.getByText(ui.text('%s'))).count()) {\n    %s\n  }", text, body)
}

func banner(button string) string {
	return noBanner + `<div id=b><p>We use cookies</p>` + button + `</div>`
}

// only has the model write each of some bodies, and nobody write anything else.
func (s *site) only(bodies ...string) []prettyplay.Option {
	return []prettyplay.Option{
		s.scripted(bodies...), prettyplay.WithSetting("builtin_first", false),
		prettyplay.WithSetting("generation_attempts", len(bodies)), prettyplay.WithSetting("healing_attempts", len(bodies)),
	}
}

func TestAConditionalStepReplaysWithAndWithoutItsBanner(t *testing.T) {
	const steps = ifCookies + "\n? the page does not show \"We use cookies\"\n? the page does not show \"Oops\""
	withBanner := banner(`<button onclick="fetch('/consent', { method: 'POST' }); w.postMessage(0)">Accept</button>`) +
		`<script>const w = new Worker('/w.js'); w.onmessage = e => b.textContent = e.data</script>`
	for name, first := range map[string]string{"written with it": withBanner, "written without it": noBanner} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, first)
			replies := func(text string) {
				s.handle("/w.js", javaScript(`onmessage = () => setTimeout(() => postMessage('`+text+`'), 700)`))
			}
			replies("Thanks")
			require.NoError(t, s.play(ifCookies, s.only(ifShown("We use cookies", clickAccept))...))
			require.NoError(t, s.play(steps))
			file := func() string { return s.read(s.path(cache.Action, ifCookies)) }

			written := file()
			s.page("/", noBanner)
			require.NoError(t, s.play(steps, strict))
			require.NoError(t, s.play(steps))
			assert.Equal(t, written, file())

			s.page("/", withBanner)
			require.NoError(t, s.play(steps, strict))
			replies("Oops")
			require.ErrorContains(t, s.play(steps, strict), "Oops")
			replies("Thanks")
			require.NoError(t, s.play(steps))
			learnt := file()
			assert.Contains(t, learnt, "POST /consent; 1 reply")
			assert.Contains(t, learnt, "click button 'Accept'")

			s.page("/", noBanner)
			require.NoError(t, s.play(steps))
			assert.Equal(t, learnt, file())

			s.page("/", banner(`<button>Accept</button>`))
			require.ErrorContains(t, s.play(ifCookies+"\n? the page does not show \"Oops\"", strict), "POST /consent was not sent")
		})
	}
}

func javaScript(source string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, source)
	}
}

func TestAConditionIsReadAfterTheLastAnswer(t *testing.T) {
	s := newSite(t, `<button onclick="w.postMessage(0)">Enter</button><div id=b hidden><p>We use cookies</p><button onclick="b.textContent = 'Thanks'">Accept</button></div>
		<script>const w = new Worker('/w.js'); w.onmessage = () => b.hidden = false</script>`)
	s.handle("/w.js", javaScript(`onmessage = () => setTimeout(() => postMessage(0), 700)`))
	const steps = "go in\n" + ifCookies
	require.NoError(t, s.play(steps, s.only(`await page.getByText('Enter').click();`, ifShown("We use cookies", clickAccept))...))
	assert.NotEmpty(t, s.entry(cache.Action, ifCookies).Notes(1).Targets)
	require.NoError(t, s.play(steps+"\n? the page shows \"Thanks\""))
	require.NoError(t, s.play(steps+"\n? the page shows \"Thanks\"", strict))
}

func TestOnlyASentenceWithAConditionMayDoNothing(t *testing.T) {
	for sentence, refusal := range map[string]string{
		`click Accept unless it is gone`:        "",
		`accept cookies`:                        "optional",
		`click Accept all`:                      "optional",
		`click "Accept if you like"`:            "optional",
		`if "We track you" shows, click Accept`: "We track you",
	} {
		t.Run(sentence, func(t *testing.T) {
			s := newSite(t, noBanner)
			if err := s.play(sentence, s.only(ifShown("We use cookies", clickAccept))...); refusal == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, refusal)
				assert.ErrorContains(t, err, "refused by the gate")
			}
		})
	}
}

func TestABranchThatIsNotTakenNeedNotTypeItsValues(t *testing.T) {
	const sentence = `if "Locked" is shown, type {{ secrets.pin }} into PIN`
	s := newSite(t, noBanner)
	pin := prettyplay.WithSecrets(map[string]string{"pin": "kettle-77"})
	require.NoError(t, s.play(sentence, append(s.only(ifShown("Locked", `await page.getByLabel('PIN').fill(secrets.pin);`)), pin)...))
}

func TestABannerWithoutAWorkingButtonStaysRed(t *testing.T) {
	right := ifShown("We use cookies", clickAccept)
	cheats := []string{
		ifShown("We use cookies", ifShown("Agree", clickAccept)),
		ifShown("We use cookies", "await page.keyboard.press('Escape');\n"+ifShown("Agree", clickAccept)),
		ifShown("We use cookies", `await page.getByRole('button', { name: 'Accept' }).click().catch(() => {});`),
		`await page.getByText('We use cookies').count();`,
	}
	for name, button := range map[string]string{"gone": "", "disabled": `<button disabled>Accept</button>`} {
		for _, first := range []string{"with the banner", "without it", "never"} {
			t.Run(name+", written "+first, func(t *testing.T) {
				s := newSite(t, map[string]string{"with the banner": banner(`<button>Accept</button>`), "without it": noBanner}[first])
				tries := cheats
				if first == "never" {
					tries = []string{right, cheats[0], cheats[2], cheats[3]}
				} else {
					require.NoError(t, s.play(ifCookies, s.only(right)...))
				}
				s.page("/", banner(button))
				require.Error(t, s.play(ifCookies, strict))
				require.ErrorIs(t, s.play(ifCookies, s.only(tries...)...), prettyplay.ErrIncurable)
			})
		}
	}
}

func TestAHealKeepsAConditionAndAddsNone(t *testing.T) {
	const clickNew = `await page.getByRole('button', { name: 'Accept all cookies' }).click();`
	for sentence, heals := range map[string]bool{`if "We use cookies" is shown, click Accept all`: true, "click Accept all": false} {
		t.Run(sentence, func(t *testing.T) {
			s := newSite(t, banner(`<button>Accept all</button>`))
			code := `await page.getByRole('button', { name: 'Accept all', exact: true }).click();`
			if heals {
				code = ifShown("We use cookies", code)
			}
			require.NoError(t, s.play(sentence, s.only(code)...))
			s.page("/", banner(`<button>Accept all cookies</button>`))
			if err := s.play(sentence, s.only(ifShown("We use cookies", clickNew))...); heals {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, "become optional")
			}
		})
	}
}
