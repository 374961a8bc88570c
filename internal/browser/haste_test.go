package browser

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/config"
)

// timing has a page say how much of a timer's delay had passed when it fired, as 1 for all of it.
const timing = `const timed = (ms, then) => { const set = performance.now(); setTimeout(async () => { const share = (performance.now() - set + 2) / ms; await then?.(); o.textContent = share }, ms) };
	const slide = () => o.animate({ opacity: [1, 0] }, 440);`

type hasteCase struct {
	script, answer string
	adjust         func(*config.Settings)
}

// share opens the page, clicks if it has a use for that, and returns what it then says.
func (c hasteCase) share(t *testing.T) float64 {
	settings := testSettings()
	if c.adjust != nil {
		c.adjust(&settings)
	}
	s := openWith(t, settings)
	defer s.Close()
	known, err := answer.Parse(c.answer)
	require.NoError(t, err)
	s.Expect(known)
	must(t, s, visit(answeringSite(t, timing+c.script)))
	if must(t, s, look(css("#o"), "textContent")) == "old" {
		must(t, s, clickA)
	}
	share, err := strconv.ParseFloat(must(t, s, readOutput).(string), 64)
	require.NoError(t, err, "the step waited for the timer")
	return share
}

// alone takes the frame out of answeringPage, and has the test go without a click.
const alone = `document.querySelector('iframe').remove(); o.textContent = 'loading';`

func TestDeadTimeIsSkipped(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"a transition and its timer": `a.onclick = () => { slide(); timed(440) }`,
		"beside an endless interval": `setInterval(() => {}, 200); a.onclick = () => { slide(); timed(440) }`,
		"a timer of the load":        alone + `timed(1000)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			least := 1.0
			for try := 0; try < 20 && least >= 1; try++ { // a busy machine may take that long over the frames in between
				least = hasteCase{script: script, answer: "nothing"}.share(t)
			}
			assert.Less(t, least, 1.0)
		})
	}
}

func TestTimeThatMayMatterIsNotSkipped(t *testing.T) {
	t.Parallel()
	const sliding = `a.onclick = () => { slide(); timed(440) }`
	for name, c := range map[string]hasteCase{
		"an answer that is not known": {script: sliding},
		"browser.wait_frames":         {sliding, "nothing", func(s *config.Settings) { s.Browser.WaitFrames = true }},
		"browser.speed":               {sliding, "nothing", func(s *config.Settings) { s.Browser.Speed = 99 }},
		"a timer with no transition":  {script: `a.onclick = () => timed(440)`, answer: "nothing"},
		"a timer that is listed":      {script: sliding, answer: "a timer of 440 ms"},
		"a request that is open":      {script: `a.onclick = () => { ask(700); slide(); timed(440) }`, answer: "nothing"},
		"a request that is to come":   {script: `a.onclick = () => fetch('/old').then(() => { slide(); timed(440, () => ask(0)) })`, answer: "GET /old; GET /new"},
		"words that flash":            {script: `a.onclick = () => { slide(); b.animate({ opacity: [0, 1, 0] }, 440); timed(440) }`, answer: "nothing"},
		"a timer that is due before":  {script: `a.onclick = () => { slide(); setTimeout(() => {}, 439); timed(440) }`, answer: "nothing"},
		"a load with a worker":        {script: alone + `new Worker('/late.js'); timed(600)`, answer: "nothing"},
		"a load's pause for a server": {script: alone + `ask(0).then(() => timed(600))`, answer: "nothing"},
		"a load that watches a clock": {script: alone + `const due = Date.now() + 600, look = () => Date.now() < due ? setTimeout(() => look(), due - Date.now()) : o.textContent = 1; look()`, answer: "nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.GreaterOrEqual(t, c.share(t), 0.99)
		})
	}
}

func TestATickerIsLearntAndNotWaitedForAgain(t *testing.T) {
	t.Parallel()
	const ticker = `let ticks = 0; const tick = () => { ticks++; setTimeout(() => tick(), 700) }; tick();`
	url := site(t, map[string]string{
		"/":      `<p id=o>old</p><script>` + ticker + `</script>`,
		"/other": `<p id=o>old</p><script>` + ticker + `setTimeout(() => o.textContent = 'new', 700)</script>`,
	})
	first := openWith(t, testSettings())
	first.Expect(answer.Answer{})
	first.Watch()
	must(t, first, visit(url))
	found, err := first.Answer(t.Context())
	require.NoError(t, err)
	require.Regexp(t, `^GET /; not waiting for ticker #\w+`, found.String())

	second := openWith(t, testSettings())
	second.Expect(found)
	must(t, second, visit(url), readOutput)
	assert.NotContains(t, second.Waited(), "a timer of 700 ms")
	assert.Equal(t, "new", must(t, second, visit(url+"/other"), readOutput), "another timer of that length is waited for")
}

func TestAFirstRunDoesNotWaitForAGuardOfTheFocus(t *testing.T) {
	t.Parallel()
	const lost = `document.activeElement.tagName === 'BODY'`
	for name, c := range map[string]struct{ script, shows string }{
		"as written":          {`setInterval(() => { const el = document.activeElement; if (el && el.tagName === 'BODY') { show() } }, 50)`, "old"},
		"minified":            {`setInterval(()=>{"BODY"===document.activeElement.tagName&&show()},50)`, "old"},
		"one that counts":     {`let n = 0; const t = setInterval(() => { if (` + lost + `) b.focus(); if (++n > 9) clearInterval(t), show() }, 50)`, "new"},
		"one with a clock":    {`const due = Date.now() + 500, t = setInterval(() => { if (` + lost + `) b.focus(); if (Date.now() > due) clearInterval(t), show() }, 50)`, "new"},
		"a focus that's lost": {`a.blur(); const t = setInterval(() => { if (` + lost + `) clearInterval(t), show() }, 50)`, "new"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := answering(t, testSettings(), `a.onclick = () => { `+c.script+` }`)
			s.Expect(answer.Answer{})
			s.Watch()
			must(t, s, clickA)
			found, err := s.Answer(t.Context())
			require.NoError(t, err)
			assert.Equal(t, c.shows, must(t, s, look(css("#o"), "textContent")))
			assert.NotContains(t, found.String(), "not waiting")
		})
	}
}
