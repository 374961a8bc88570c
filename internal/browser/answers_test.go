package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/op"
)

// answering opens a page whose steps wait that long for requests.
func answering(t *testing.T, wait time.Duration, script string) *Session {
	settings := testSettings()
	settings.Browser.WaitRequests = wait
	url := site(t, map[string]string{
		"/": `<button id=a>a</button><button id=b>b</button><p id=o>old</p><iframe src=/old></iframe><script>
			const ask = (ms = 300) => fetch('/new?delay=' + ms), show = () => o.textContent = 'new';` + script + `</script>`,
		"/old": "<p id=o>old</p>",
		"/new": "<p id=o>new</p>",
	})
	s := openWith(t, settings)
	must(t, s, visit(url))
	return s
}

func judge(t *testing.T, s *Session, o op.Op) (any, error) {
	return op.Do(t.Context(), s.JudgingDriver(), o)
}

func TestAJudgingStepSeesTheAppsAnswer(t *testing.T) {
	clickA, clickB := act(css("#a"), "click"), act(css("#b"), "click")
	for name, c := range map[string]struct {
		script string
		steps  []op.Op
		frame  bool
	}{
		"a fetch":                  {script: `a.onclick = () => ask().then(r => r.text()).then(show)`, steps: []op.Op{clickA}},
		"an unread body":           {script: `a.onclick = () => ask().then(show)`, steps: []op.Op{clickA}},
		"a failed fetch":           {script: `a.onclick = () => fetch('/new?delay=9000', { signal: AbortSignal.timeout(300) }).catch(show)`, steps: []op.Op{clickA}},
		"XMLHttpRequest":           {script: `a.onclick = () => { const x = new XMLHttpRequest(); x.onload = show; x.open('GET', '/new?delay=300'); x.send() }`, steps: []op.Op{clickA}},
		"one fetch after another":  {script: `a.onclick = () => ask(150).then(r => r.text()).then(() => ask(150)).then(show)`, steps: []op.Op{clickA}},
		"a fetch after a timer":    {script: `a.onclick = () => setTimeout(() => ask().then(show), 30)`, steps: []op.Op{clickA}},
		"a render in a frame":      {script: `a.onclick = () => ask().then(r => r.text()).then(() => requestAnimationFrame(show))`, steps: []op.Op{clickA}},
		"a render in a timer":      {script: `a.onclick = () => ask().then(r => r.text()).then(() => setTimeout(show, 20))`, steps: []op.Op{clickA}},
		"the click before":         {script: `a.onclick = () => ask(500).then(show)`, steps: []op.Op{clickA, clickB}},
		"a fetch of the load":      {script: `ask().then(show)`},
		"a navigation after it":    {script: `a.onclick = () => ask().then(() => location = '/new?delay=100')`, steps: []op.Op{clickA}},
		"a frame's new document":   {script: `a.onclick = () => frames[0].location = '/new?delay=300'`, steps: []op.Op{clickA}, frame: true},
		"a document of other site": {script: `a.onclick = () => frames[0].location = 'OTHER/new?delay=300'`, steps: []op.Op{clickA}, frame: true},
	} {
		t.Run(name, func(t *testing.T) {
			s, subject := answering(t, long, c.script), css("#o")
			if c.frame {
				subject = css("iframe", "#o")
			}
			must(t, s, c.steps...)
			text, err := judge(t, s, within(long, look(subject, "textContent")))
			require.NoError(t, err)
			assert.Equal(t, "new", text)
		})
	}
}

func TestAJudgingStepSeesTheURLThatTheAnswerLeadsTo(t *testing.T) {
	s := answering(t, long, `a.onclick = () => ask().then(() => history.pushState(null, '', '/home'))`)
	must(t, s, act(css("#a"), "click"))
	url, err := judge(t, s, within(long, look(nil, "url")))
	require.NoError(t, err)
	assert.Regexp(t, "/home$", url)
}

func TestARequestThatOutlastsTheWaitIsNotWaitedFor(t *testing.T) {
	const script = `a.onclick = () => { o.textContent = 'saving'; ask(60000).then(show) }`
	for name, c := range map[string]struct {
		wait, timeout time.Duration
		script        string
	}{
		"by the setting":  {100 * time.Millisecond, long, script},
		"when it is off":  {0, long, script},
		"by the time-out": {time.Hour, 300 * time.Millisecond, script},
		"a page that polls without a pause": {200 * time.Millisecond, long,
			`a.onclick = async () => { o.textContent = 'saving'; for (;;) await (await ask(20)).text() }`},
	} {
		t.Run(name, func(t *testing.T) {
			s := answering(t, c.wait, c.script)
			must(t, s, act(css("#a"), "click"))
			_, err := judge(t, s, within(c.timeout, expect(css("#o"), "toHaveText", "saving")))
			assert.NoError(t, err)
		})
	}
}
