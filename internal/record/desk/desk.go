// Package desk sits a stand-in for a person before the recorder: a virtual X display, and xdotool's pointer and keys.
// It serves the recorder's tests and measurements.
package desk

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/record"
)

// Display starts an X server, and makes it that of this process and its children.
func Display() (stop func(), err error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x2400x24", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("%w; scripts/setup.sh display installs it", err)
	}
	stop = func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() }
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		stop()
		return nil, fmt.Errorf("the X server did not start: %w", err)
	}
	return stop, os.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

// Take is one recording.
type Take struct {
	// Missed has what the recorder said that it could not record, and Asked the questions that it put to the person.
	Missed, Asked []string

	trial     *engine.Trial
	session   *browser.Session
	recorder  *record.Recorder
	stop      func()
	left, top int // of the page on the screen
	mu        sync.Mutex
	reply     []string // the lines that answer the page's next question
}

// Begin opens a path of an app in a visible browser, and starts to record.
func Begin(ctx context.Context, appURL, path string, overrides ...config.Override) (_ *Take, err error) {
	// Without scroll bars the page is laid out as in a headless browser, where the points were taken.
	settings, err := config.Load(os.TempDir(), "", append(overrides, config.Override{Name: "app_url", Value: appURL}, config.Override{Name: "browser.args", Value: []string{"--hide-scrollbars"}},
		config.Override{Name: "browser.headless", Value: false}, config.Override{Name: "provider", Value: "builtin"}))
	if err != nil {
		return nil, err
	}
	t := &Take{stop: func() {}, reply: []string{"press Enter"}}
	if t.trial, err = engine.NewTrial(settings, func(string) {}); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			t.Close()
		}
	}()
	if t.session, err = t.trial.Session(ctx); err == nil {
		err = t.findPage(ctx)
	}
	if err != nil {
		return nil, err
	}
	if out := t.trial.Run(ctx, engine.Line{Sentence: "open " + path}); out.Err != nil {
		return nil, out.Err
	}
	missed := func(why string) { t.Missed = append(t.Missed, why) }
	t.recorder, err = record.Start(ctx, t.trial, record.Listener{Recorded: func(engine.Line, engine.Outcome) {}, Missed: missed, Unproved: missed, Asking: t.answer})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { _ = t.recorder.Run(ctx) })
	t.stop = func() {
		cancel()
		running.Wait()
	}
	return t, nil
}

// findPage learns where the page is on the screen, from a page that says where the pointer is.
func (t *Take) findPage(ctx context.Context) error {
	ruler := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><script>onclick = (e) => { document.title = e.clientX + ' ' + e.clientY }</script>`)
	}))
	defer ruler.Close()
	if _, err := t.ask(ctx, op.Op{Method: "goto", Class: op.Navigation, Args: []any{ruler.URL}}); err != nil {
		return err
	}
	const x, y = 500, 500
	for start := time.Now(); time.Since(start) < 30*time.Second; time.Sleep(200 * time.Millisecond) {
		if err := xdotool("mousemove", x, y, "click", 1); err != nil {
			return err
		}
		title, _ := t.ask(ctx, op.Op{Method: "title", Class: op.Read})
		if _, err := fmt.Sscan(fmt.Sprint(title), &t.left, &t.top); err == nil {
			t.left, t.top = x-t.left, y-t.top
			_, err := t.ask(ctx, op.Op{Method: "goto", Class: op.Navigation, Args: []any{"about:blank"}})
			return err
		}
	}
	return fmt.Errorf("the browser's window is not under the point %d,%d", x, y)
}

func (t *Take) ask(ctx context.Context, o op.Op) (any, error) {
	o.Timeout = 10 * time.Second
	return op.Do(ctx, t.session.DriverAfter(browser.NoAnswer), o)
}

func xdotool(args ...any) error {
	command := exec.Command("xdotool")
	for _, arg := range args {
		command.Args = append(command.Args, fmt.Sprint(arg))
	}
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%v: %w: %s", command.Args, err, out)
	}
	return nil
}

func (t *Take) answer(question string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	reply := t.reply
	t.Asked = append(t.Asked, question)
	go func() {
		time.Sleep(2 * time.Second) // the browser ignores input to a dialog that has just appeared
		for _, line := range reply {
			_ = t.input(context.Background(), line) // then the recording never ends, which its caller notices
		}
	}()
}

// Do does what a by line of measure/realapps/README.md says, and waits for the recorder. A CSS selector with no
// spaces may stand for X Y. It also takes "altclick X Y" and "dismiss". After "quickly" it does not wait.
func (t *Take) Do(ctx context.Context, line string) error {
	line, quickly := strings.CutPrefix(line, "quickly ")
	if err := t.input(ctx, line); err != nil || quickly {
		return err
	}
	time.Sleep(300 * time.Millisecond) // for the input to cross the X server and the browser
	t.recorder.CatchUp(ctx)
	t.session.Settle(ctx, 2*time.Second)
	time.Sleep(300 * time.Millisecond)
	return nil
}

var keyNames = strings.NewReplacer("Enter", "Return", "Backspace", "BackSpace", "Arrow", "", "Control", "ctrl", "Shift", "shift", "Space", "space", "PageDown", "Next", "PageUp", "Prior")

func (t *Take) input(ctx context.Context, line string) error {
	verb, rest, _ := strings.Cut(line, " ")
	switch verb {
	case "type":
		return xdotool("type", "--delay", 25, "--", rest)
	case "press":
		return xdotool("key", keyNames.Replace(rest))
	case "wait":
		ms, err := strconv.Atoi(rest)
		time.Sleep(time.Duration(ms) * time.Millisecond)
		return err
	case "accept", "dismiss":
		t.mu.Lock()
		defer t.mu.Unlock()
		t.reply = map[string][]string{"accept": {"type " + rest, "press Enter"}, "dismiss": {"press Escape"}}[verb]
		return nil
	case "back", "reload":
		return xdotool("key", map[string]string{"back": "alt+Left", "reload": "F5"}[verb])
	case "open":
		return xdotool("key", "ctrl+l", "sleep", 0.3, "type", t.trial.Settings().AppURL+rest+"\n")
	}
	move, rest, err := t.moveTo(ctx, rest)
	if err != nil {
		return err
	}
	more := map[string][]any{
		"hover": {}, "click": {"click", 1}, "dblclick": {"click", "--repeat", 2, "--delay", 80, 1}, "rightclick": {"click", 3},
		"altclick": {"keydown", "alt", "click", 1, "keyup", "alt"}, "choose": {"click", 1, "sleep", 2, "type", "--", rest + "\n"},
	}[verb]
	switch verb {
	case "wheel":
		by, _ := strconv.Atoi(rest)
		more = []any{"click", "--repeat", max(1, max(by, -by)/120), "--delay", 30, map[bool]int{true: 5, false: 4}[by > 0], "sleep", 0.5}
	case "drag":
		to, _, err := t.moveTo(ctx, rest)
		if err != nil {
			return err
		}
		more = append(append([]any{"mousedown", 1, "mousemove_relative", 3, 3, "sleep", 0.1}, to...), "mouseup", 1)
	}
	if more == nil {
		return fmt.Errorf("no such gesture: %s", line)
	}
	return xdotool(append(move, more...)...)
}

// moveTo reads a place from the start of words, and returns xdotool's arguments to go there.
func (t *Take) moveTo(ctx context.Context, words string) (move []any, rest string, err error) {
	first, rest, _ := strings.Cut(words, " ")
	x, err := strconv.ParseFloat(first, 64)
	var y float64
	if err == nil {
		first, rest, _ = strings.Cut(rest, " ")
		y, err = strconv.ParseFloat(first, 64)
	} else {
		var found any
		if found, err = t.ask(ctx, op.Op{Method: "boundingBox", Class: op.Read, Locator: op.Locator{{Kind: op.BySelector, Value: first}}}); err == nil {
			box, _ := op.Decode[struct{ X, Y, Width, Height float64 }](found)
			x, y = box.X+box.Width/2, box.Y+box.Height/2
		}
	}
	across, down := t.left+int(x), t.top+int(y)
	return []any{"mousemove", across - 1, down, "sleep", 0.05, "mousemove", across, down, "sleep", 0.15}, rest, err
}

// Say types a sentence at the recorder's prompt.
func (t *Take) Say(ctx context.Context, line engine.Line) {
	t.recorder.Between(ctx, func() {
		if out := t.trial.Run(ctx, line); out.Err != nil {
			t.Missed = append(t.Missed, out.Err.Error())
		}
	})
}

// Secrets returns the passwords that were typed, by name.
func (t *Take) Secrets() map[string]string { return t.trial.Secrets() }

// Finish ends the recording, saves its step files under a cache root, and returns its lines.
func (t *Take) Finish(cacheRoot, key string) ([]engine.Line, error) {
	t.stop()
	store, err := cache.Open(cacheRoot, "", key)
	if err != nil {
		return nil, err
	}
	defer store.Close(false)
	return t.trial.Lines, t.trial.Save(store)
}

// Close closes the window.
func (t *Take) Close() {
	t.stop()
	t.trial.Close()
}

// Replay runs recorded lines as a test would.
func Replay(ctx context.Context, s *prettyplay.Scenario, lines []engine.Line) error {
	for _, line := range lines {
		run := s.Step
		if line.Assertion {
			run = s.Expect
		}
		if err := run(ctx, line.Sentence); err != nil {
			return err
		}
	}
	return nil
}
