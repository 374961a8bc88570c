package engine_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/llm"
)

// bank is a site whose Transfer button gets its verdict late, by whichever way a script chooses.
type bank struct {
	*site
	verdict atomic.Value
	pushes  chan string
	polls   atomic.Int32
}

const (
	accepted = "Transferred"
	declined = "Error: no funds"
	noError  = "click Transfer\n? the page does not show \"Error\""
)

var roomy = []prettyplay.Option{prettyplay.WithSetting("action_timeout", 4), prettyplay.WithSetting("expect_timeout", 4)}

func newBank(t *testing.T, script string) *bank {
	b := &bank{pushes: make(chan string, 10), site: newSite(t, `<h1>Bank</h1><label>Amount <input id=i></label><button id=b>Transfer</button><p id=o></p><p id=clock></p><script>
		const say = text => o.textContent = text, ask = (path, method = 'POST') => fetch(path, { method }).then(r => r.text());
		const sleep = ms => new Promise(done => setTimeout(done, ms)), socket = path => new WebSocket('ws://' + location.host + path);
		`+script+`</script>`)}
	b.verdict.Store(accepted)
	b.handle("/verdict", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, b.decide(r.Context())) })
	b.handle("/start", func(http.ResponseWriter, *http.Request) {
		b.polls.Store(0)
		go func() { b.pushes <- b.decide(context.Background()) }()
	})
	b.handle("/job", func(w http.ResponseWriter, r *http.Request) {
		if b.polls.Add(1) < 5 {
			fmt.Fprint(w, "Step")
		} else {
			fmt.Fprint(w, b.decide(r.Context()))
		}
	})
	b.handle("/next", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, b.pushed(r.Context())) })
	b.handle("/events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for http.NewResponseController(w).Flush() == nil && r.Context().Err() == nil {
			fmt.Fprintf(w, "event: verdict\ndata: %s\n\n", b.pushed(r.Context()))
		}
	})
	b.handle("/ws", b.socket)
	b.handle("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `onmessage = async () => postMessage(await (await fetch('/verdict')).text())`)
	})
	b.page("/frame", `<script>onmessage = async () => parent.postMessage(await (await fetch('/verdict')).text(), '*')</script>`)
	return b
}

func (b *bank) decide(ctx context.Context) string {
	select {
	case <-time.After(400 * time.Millisecond):
	case <-ctx.Done():
	}
	return b.verdict.Load().(string)
}

func (b *bank) pushed(ctx context.Context) string {
	select {
	case text := <-b.pushes:
		return text
	case <-ctx.Done():
		return ""
	}
}

// socket answers each message, first with a receipt if its query asks for one. It may also send ticks.
func (b *bank) socket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	send := func(text string) { _ = conn.Write(ctx, websocket.MessageText, []byte(text)) }
	if tick := r.URL.Query().Get("tick"); tick != "" {
		go func() {
			for n := 0; ctx.Err() == nil; n++ {
				send(strings.ReplaceAll(tick, "N", fmt.Sprint(n)))
				time.Sleep(150 * time.Millisecond)
			}
		}()
	}
	if r.URL.Query().Has("greets") {
		time.Sleep(300 * time.Millisecond)
		send("Welcome")
	}
	for _, _, err = conn.Read(ctx); err == nil; _, _, err = conn.Read(ctx) {
		if r.URL.Query().Has("receipt") {
			send("Received")
		}
		if verdict := b.decide(ctx); verdict != "" {
			send(verdict)
		}
	}
}

func (s *site) answerOf(text string) string { return s.entry(cache.Action, text).Notes(1).Answer }

func TestAReplayWaitsForAnAnswerByAnyChannel(t *testing.T) {
	chunks := "1 message"
	if os.Getenv("PRETTYPLAY_BROWSER_NAME") == "firefox" { // there the response itself counts as one too
		chunks = "1 to 2 messages"
	}
	const viaSocket = `; ws.onmessage = e => /^(ping|Rate)/.test(e.data) ? clock.textContent = e.data : say(e.data); b.onclick = () => ws.send('go')`
	for name, c := range map[string]struct{ script, answer, steps string }{
		"a socket":                 {script: `const ws = socket('/ws')` + viaSocket, answer: `^1 reply from socket /ws;`},
		"a receipt, then the rest": {script: `const ws = socket('/ws?receipt')` + viaSocket, answer: `^2 replies from socket /ws;`},
		"among heartbeats":         {script: `const ws = socket('/ws?tick=ping')` + viaSocket, answer: `^1 reply from socket /ws;`},
		"among a ticker's news":    {script: `const ws = socket('/ws?tick=Rate+N')` + viaSocket, answer: `^1 reply from socket /ws;.*not waiting for #\w+ from socket /ws`},
		"after a late greeting": {
			script: `const ws = socket('/ws?greets'); ws.onmessage = e => e.data === 'Welcome' || say(e.data); b.onclick = () => ws.send('go')`, answer: `^1 reply from socket /ws;`,
		},
		"a reply that shows nothing": {
			script: `const ws = socket('/ws'); ws.onmessage = e => e.data.startsWith('Error') && say(e.data); b.onclick = () => ws.send('go')`, answer: `^1 reply from socket /ws`,
		},
		"an event stream": {
			script: `new EventSource('/events').addEventListener('verdict', e => say(e.data)); b.onclick = () => ask('/start')`, answer: `^POST /start; 1 message from stream /events`,
		},
		"a stream that is fetched": {
			script: `fetch('/events').then(async r => { for (const reader = r.body.getReader(); ;) say(new TextDecoder().decode((await reader.read()).value)) }); b.onclick = () => ask('/start')`,
			answer: `^POST /start; ` + chunks + ` from a long poll`,
		},
		"a long poll": {
			script: `(async () => { for (;;) say(await ask('/next', 'GET')) })(); b.onclick = () => ask('/start')`, answer: `^POST /start; 1 message from a long poll`,
		},
		"a worker": {script: `const w = new Worker('/worker.js'); w.onmessage = e => say(e.data); b.onclick = () => w.postMessage(1)`, answer: `^1 reply from a worker`},
		"a frame of another site": {
			script: `document.write('<iframe src=http://localhost:' + location.port + '/frame></iframe>'); onmessage = e => say(e.data); b.onclick = () => frames[0].postMessage(1, '*')`,
			answer: `^1 message from another window`,
		},
		"polls after pauses": {
			script: `b.onclick = async () => { await ask('/start'); while (say(await ask('/job', 'GET')) === 'Step') await sleep(120) }`, answer: `POST /start; GET /job`,
		},
		"polls by an interval": {
			script: `b.onclick = async () => { await ask('/start'); const t = setInterval(async () => say(await ask('/job', 'GET')) === 'Step' || clearInterval(t), 250) }`,
			answer: `^a timer of 250 ms; POST /start; GET /job`,
		},
		"a long debounce": {
			script: `let t; i.oninput = () => { clearTimeout(t); t = setTimeout(() => ask('/verdict').then(say), 2500) }`,
			steps:  "type \"5\" into Amount\n? the page does not show \"Error\"", answer: `^a timer of 2500 ms; POST /verdict; in \d s`,
		},
		"a busy sign alone": {
			script: `let due = false; b.onclick = () => { due = true; o.className = 'is-loading'; say('.') };
				setInterval(() => due && !(due = false) && ask('/verdict').then(text => { o.className = ''; say(text) }), 50)`,
			answer: `busy sign \.is-loading`,
		},
		"a toast that goes": {script: `b.onclick = async () => { say(await ask('/verdict')); setTimeout(() => say(''), 700) }`, answer: `^POST /verdict`},
		"a hidden box that shows for a while": {
			script: `clock.textContent = 'Error'; clock.hidden = true; b.onclick = async () => { clock.hidden = !(await ask('/verdict')).startsWith('Error'); setTimeout(() => clock.hidden = true, 300) }`,
			answer: `^POST /verdict`,
		},
		"a page that is left": {script: `b.onclick = async () => { say(await ask('/verdict')); setTimeout(() => location = '/', 300) }`, answer: `^POST /verdict; GET /`},
		"an alert":            {script: `b.onclick = async () => alert(await ask('/verdict'))`, answer: `^POST /verdict; an alert`},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBank(t, c.script)
			if c.steps == "" {
				c.steps = noError
			}
			require.NoError(t, b.play(c.steps, roomy...))
			action, _, _ := strings.Cut(c.steps, "\n")
			assert.Regexp(t, c.answer, b.answerOf(action))
			require.NoError(t, b.play(c.steps, append(roomy, strict)...))
			b.verdict.Store(declined)
			assert.ErrorIs(t, b.play(c.steps, append(roomy, strict)...), prettyplay.ErrProductDefect)
		})
	}
}

func TestAServerThatIsSilentWhenAllIsWellMayStillObject(t *testing.T) {
	b := newBank(t, `const ws = socket('/ws'); ws.onmessage = e => say(e.data); b.onclick = () => ws.send('go')`)
	b.verdict.Store("")
	require.NoError(t, b.play(noError))
	require.NoError(t, b.play(noError, strict))
	b.verdict.Store(declined)
	assert.ErrorIs(t, b.play(noError, strict), prettyplay.ErrProductDefect)
}

func TestTheNextActionWaitsForAPushedMessage(t *testing.T) {
	b := newBank(t, `new EventSource('/events').addEventListener('verdict', e => say(e.data)); b.onclick = () => ask('/start');
		i.oninput = () => clock.textContent = 'Typed after ' + o.textContent`)
	steps := "click Transfer\ntype \"5\" into Amount\n? " + shows("Typed after "+accepted)
	require.NoError(t, b.play(steps))
	assert.NoError(t, b.play(steps, strict))
}

func TestAWatchDoesNotWaitOutAnIdleTimerAfterEveryInput(t *testing.T) {
	b := newBank(t, `let n = 0; b.onclick = () => { say(++n + ' clicks'); setTimeout(() => b.title = n, 1500) }`)
	b.write(cache.Action, "click away", "", fn("step", `for (let i = 0; i < 30; i++) await page.getByRole('button').click();`))
	assert.NoError(t, b.play("click away\n? "+shows("30 clicks"), prettyplay.WithSetting("step_timeout", 30)))
}

func TestABoxMayBeTickedByTheServer(t *testing.T) {
	b := newBank(t, `o.innerHTML = '<label><input type=checkbox id=c>Express</label>';
		const ws = socket('/ws'); ws.onmessage = () => c.checked = true; c.onclick = () => { ws.send('go'); return false }`)
	steps := "check Express\n? Express is checked"
	require.NoError(t, b.play(steps))
	assert.NoError(t, b.play(steps, strict))
}

func TestAReplyThatNeverComesIsNamed(t *testing.T) {
	b := newBank(t, `const ws = socket('/ws?receipt'); ws.onmessage = e => clock.textContent = e.data; b.onclick = () => { say('Transferred'); ws.send('go') }`)
	steps := "click Transfer\n? " + shows(accepted)
	require.NoError(t, b.play(steps))
	b.verdict.Store("")
	err := b.play(steps)
	require.ErrorIs(t, err, prettyplay.ErrProductDefect)
	assert.ErrorContains(t, err, "2 replies from socket /ws (1 came)")
}

func TestWhatGoesOnForEverIsDecidedOnce(t *testing.T) {
	for script, answer := range map[string]string{
		`ask('/next', 'GET')`: `GET /; not waiting for GET /next`,
		`(async () => { for (;;) { await ask('/frame', 'GET'); await sleep(300) } })()`: `GET /; GET /frame; not waiting for repeats of GET /frame; not waiting for a timer of 300 ms`,
		`setInterval(() => clock.textContent = Date.now(), 400)`:                        `GET /; not waiting for a timer of 400 ms`,
	} {
		t.Run(answer, func(t *testing.T) {
			b := newBank(t, script)
			require.NoError(t, b.play(noError))
			assert.Equal(t, answer, b.answerOf("open /"))
			before := b.read(b.path(cache.Action, "open /"))
			require.NoError(t, b.play(noError, strict))
			require.NoError(t, b.play(noError))
			assert.Equal(t, before, b.read(b.path(cache.Action, "open /")))
		})
	}
}

func TestARequestOfAClickIsNeverTakenForALongPoll(t *testing.T) {
	b := newBank(t, `b.onclick = () => ask('/next', 'GET')`)
	assert.ErrorContains(t, b.play(noError), "GET /next")
	assert.Equal(t, "GET /next", b.answerOf("click Transfer"))
}

func TestLaterUsesShareAnAnswerUnlessTheirsDiffers(t *testing.T) {
	b := newBank(t, `let n = 0; b.onclick = () => ++n === 3 && ask('/start')`)
	require.NoError(t, b.play(strings.Repeat("click Transfer\n", 4)))
	entry := b.entry(cache.Action, "click Transfer")
	assert.Equal(t, 4, entry.Notes(1).Uses)
	assert.Equal(t, []string{"nothing", "", "POST /start", ""}, []string{entry.Notes(1).Answer, entry.Notes(2).Answer, entry.Notes(3).Answer, entry.Notes(4).Answer})
}

func TestAMockedOutageNeedsNoPositiveCheck(t *testing.T) {
	b := newBank(t, `b.onclick = async () => say(JSON.parse(await ask('/verdict')))`)
	s := b.open()
	require.NoError(t, s.Mock("POST /verdict", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })))
	require.NoError(t, run(t, s, "open /\nclick Transfer\n? the page does not show \"Transferred\""))
}

// slowModel thinks for longer than the page's toasts and heartbeats last.
func slowModel(prompts *strings.Builder, code map[string]string) prettyplay.Option {
	return prettyplay.WithProvider(llm.ProviderFunc(func(_ context.Context, r llm.Request) (llm.Response, error) {
		time.Sleep(1200 * time.Millisecond)
		if prompts.WriteString(r.Prompt); r.Task == llm.Review {
			return llm.Response{Text: `{"findings": []}`}, nil
		}
		return llm.Response{Text: fn("step", code[r.Sentence])}, nil
	}))
}

func TestASlowModelChecksAToastOfAPageThatRunsOn(t *testing.T) {
	b := newBank(t, `let last = Date.now(); setInterval(() => { if (Date.now() - last > 1000) document.title = 'stalled'; last = Date.now() }, 100);
		b.onclick = async () => { o.innerHTML = '<b class=toast>' + await ask('/verdict') + '</b>'; setTimeout(() => say(''), 1000) }`)
	var prompts strings.Builder
	model := slowModel(&prompts, map[string]string{
		"send it":             `await page.getByRole('button', { name: 'Transfer' }).click();`,
		"a toast confirms it": `await expect(page.locator('.toast')).toHaveText('Transferred');`,
		"it has never paused": `await expect(page.getByRole('heading')).toBeVisible(); await expect(page).not.toHaveTitle('stalled');`,
	})
	const steps = "send it\n? a toast confirms it\n? it has never paused"
	require.NoError(t, b.play(steps, append(roomy, model)...))
	assert.Regexp(t, `(?s)also shown this for a while.*Transferred`, prompts.String())
	assert.Equal(t, cache.Briefly, b.timing("a toast confirms it"))
	require.NoError(t, b.play(steps, append(roomy, strict)...))
	b.verdict.Store(declined)
	assert.ErrorIs(t, b.play(steps, strict), prettyplay.ErrProductDefect)
}

func TestAPersonWaitsForTheAnswerToAnothersAction(t *testing.T) {
	b := newBank(t, `b.onclick = () => ask('/verdict').then(() => ask('/book'))`)
	var booked atomic.Bool
	b.handle("/book", func(http.ResponseWriter, *http.Request) { booked.Store(true) })
	b.handle("/ledger", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<!doctype html><h1>Booked: %t</h1>", booked.Load())
	})
	for _, mode := range []bool{false, true} {
		booked.Store(false)
		s := b.open(prettyplay.WithStrict(mode))
		require.NoError(t, run(t, s.As("clerk"), "open /frame"))
		require.NoError(t, run(t, s, "open /\nclick Transfer"))
		require.NoError(t, run(t, s.As("clerk"), "open /ledger\n? "+shows("Booked: true")))
		require.NoError(t, s.Close())
	}
}
