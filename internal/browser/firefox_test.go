//go:build unix

package browser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/browser/bidi"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

func firefoxSettings() config.Settings {
	s := config.Defaults()
	s.Browser.Name = "firefox"
	return s
}

// TestFirefox covers what package bidi has to make up for. The conformance cases do the rest.
// Its parts run one after the other, and so in one browser.
func TestFirefox(t *testing.T) {
	t.Parallel()
	show := func(t *testing.T, settings config.Settings, pages map[string]string) *Session {
		settings.AppURL = site(t, pages)
		s := openWith(t, settings)
		must(t, s, visit(settings.AppURL))
		return s
	}
	shows := func(selector, text string) op.Op { return expect(css(selector), "toHaveText", op.Pattern{Text: text}) }

	t.Run("input", func(t *testing.T) {
		settings := firefoxSettings()
		settings.Browser.Screen = "1600x1200" // larger than its window
		s := show(t, settings, map[string]string{
			"/": `<input onblur="fetch('?delay=300').then(() => o.append('left ', value))"><iframe src=OTHER/f></iframe><p id=o></p>
				<div id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">card</div>
				<div id=bin style="position: fixed; right: 0; bottom: 0" ondragover="return false" ondrop="this.append(event.dataTransfer.getData('text'))" onclick="this.append('!')">bin </div>
				<div id=bare>bare</div><script>bare.addEventListener('click', () => {})</script>`,
			"/f": `<input>`,
		})
		must(t, s, act(css("input"), "fill", "héllo"), act(css("input"), "press", "Shift+Digit1"), act(css("iframe", "input"), "click"))
		assert.Equal(t, "left héllo!", must(t, s, within(long, look(css("#o"), "textContent"))), "the read waits for the request")
		assert.Equal(t, "ab", must(t, s, act(nil, "keyboard.type", "ab"), look(css("iframe", "input"), "inputValue")))
		must(t, s, act(css("#card"), "dragTo", css("#bin")), act(css("#bin"), "click"), shows("#bin", "bin card!"))
		snapshot, err := s.Snapshot(t.Context(), "")
		require.NoError(t, err)
		assert.Regexp(t, `clickable.*bare|bare.*clickable`, snapshot)
	})

	t.Run("state is a test's own, and can be saved", func(t *testing.T) {
		settings := firefoxSettings()
		url := site(t, map[string]string{
			"/":   `<p id=o></p><script>o.append('has ', document.cookie, localStorage.a ?? '')</script>`,
			"/in": `<script>document.cookie = 'c=1'; localStorage.a = 2</script>`,
		})
		first := openWith(t, settings)
		must(t, first, visit(url+"/in"))
		state, err := first.StorageState(t.Context())
		require.NoError(t, err)
		require.NoError(t, first.Close())

		next := openWith(t, settings)
		assert.Same(t, first.browser, next.browser)
		must(t, next, visit(url), shows("p", "has"))
		require.NoError(t, next.Close())

		settings.StorageState = filepath.Join(t.TempDir(), "state.json")
		require.NoError(t, os.WriteFile(settings.StorageState, state, 0o600))
		must(t, openWith(t, settings), visit(url), shows("p", "has c=12"))
	})

	t.Run("mocks, headers, place and errors", func(t *testing.T) {
		foreign := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, "team=%s.", r.Header.Get("X-Team"))
		}))
		defer foreign.Close()
		app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/away" {
				http.Redirect(w, r, foreign.URL, http.StatusFound)
				return
			}
			fmt.Fprintf(w, `<!doctype html><p id=o>%s </p><script>o.append(navigator.language, ' ', new Date(0).getHours(), ' ')</script>
				<button onclick="fetch('/echo', { method: 'POST', body: 'sent' }).then(r => r.text()).then(t => { o.append(t); null.x })">x</button>`, r.Header.Get("X-Team"))
		}))
		defer app.Close()
		settings := firefoxSettings()
		settings.AppURL, settings.Browser.Headers = app.URL, []string{"X-Team: blue"}
		settings.Browser.Locale, settings.Browser.Timezone = "de-DE", "Asia/Tokyo"
		s := openWith(t, settings)
		require.NoError(t, s.Mock(t.Context(), "POST /echo", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })))
		must(t, s, visit(app.URL), act(css("button"), "click"), shows("p", "blue de-DE 9 sent"))
		eventually(t, "the exception is logged", func() bool { return len(s.Activity().Raw(0).Exceptions) == 1 })
		logged := s.Activity().Raw(0)
		assert.Equal(t, "TypeError", logged.Exceptions[0].Name)
		assert.Equal(t, "sent", string(logged.Requests[len(logged.Requests)-1].Body))
		must(t, s, visit(app.URL+"/away"), shows("body", "team=."))
	})

	t.Run("a secret is painted over, or there is no picture", func(t *testing.T) {
		s := show(t, firefoxSettings(), map[string]string{
			"/": `<p id=o style="position: fixed; margin: 0; top: 0; left: 0; font-size: 40px">hunter2hunter2</p>
				<script>o.onclick = function move() { o.style.left = o.offsetLeft % 900 + 1 + 'px'; requestAnimationFrame(move) }</script>`,
		})
		s.secrets.Add("«secret»", "hunter2hunter2")
		shot, err := s.Screenshot(t.Context())
		require.NoError(t, err)
		picture, err := png.Decode(bytes.NewReader(shot))
		require.NoError(t, err)
		assert.Equal(t, 1280, picture.Bounds().Dx())
		for x := 5; x < 200; x++ {
			r, g, b, _ := picture.At(x, 20).RGBA()
			require.Zero(t, r+g+b, "at %d", x)
		}
		must(t, s, act(css("p"), "click"))
		if shot, err = s.Screenshot(t.Context()); err != nil {
			assert.ErrorIs(t, err, errSecretMoves)
			return
		}
		// A picture may be taken between two of the moves. Then a line through the secret meets one black box, and no letters.
		picture, err = png.Decode(bytes.NewReader(shot))
		require.NoError(t, err)
		edges := 0
		for x := 1; x < 1280; x++ {
			if picture.At(x, 25) != picture.At(x-1, 25) {
				edges++
			}
		}
		assert.Contains(t, []int{1, 2}, edges)
	})

	t.Run("what Firefox words otherwise is masked too", func(t *testing.T) {
		s := show(t, firefoxSettings(), map[string]string{"/": `<style>p::after { content: attr(title); color: red; font-size: 40px }</style>
			<p title=hunter2hunter2></p><input autocomplete=current-password aria-label=Shown value=hunter3>`})
		red, _ := inks(picture(t, s))
		require.Positive(t, red)
		s.secrets.Add("«secret»", "hunter2hunter2")
		red, _ = inks(picture(t, s))
		assert.Zero(t, red)
		assert.NotContains(t, snapshotOf(t, s, ""), "hunter")
	})

	t.Run("it listens on loopback alone, and takes no second session", func(t *testing.T) {
		s := openWith(t, firefoxSettings())
		written, err := os.ReadFile(filepath.Join(s.browser.process.Scratch(), "WebDriverBiDiServer.json"))
		require.NoError(t, err)
		var server struct {
			Port int `json:"ws_port"`
		}
		require.NoError(t, json.Unmarshal(written, &server))
		if runtime.GOOS == "linux" {
			v4, _ := os.ReadFile("/proc/net/tcp")
			v6, _ := os.ReadFile("/proc/net/tcp6")
			listening := regexp.MustCompile(fmt.Sprintf(`\w+:%04X 0+:0000 0A`, server.Port)).FindAllString(string(v4)+string(v6), -1)
			assert.Equal(t, []string{fmt.Sprintf("0100007F:%04X 00000000:0000 0A", server.Port)}, listening)
		}
		second, err := wire.Dial(t.Context(), fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port))
		require.NoError(t, err)
		_, err = bidi.Connect(t.Context(), second, false)
		assert.ErrorContains(t, err, "Maximum number of active sessions")
		assert.NoError(t, s.Health(t.Context()))
	})

	t.Run("what it cannot do is refused by name", func(t *testing.T) {
		s := show(t, firefoxSettings(), map[string]string{"/": "<input type=file webkitdirectory>"})
		_, folderErr := op.Do(t.Context(), s.Driver(), act(css("input"), "setInputFiles", []op.File{{Name: "album/a.txt"}}))
		_, pageErr := s.Page()
		_, keyErr := op.Do(t.Context(), s.Driver(), act(css("input"), "press", "CapsLock"))
		for name, err := range map[string]error{"Page()": pageErr, "CapsLock": keyErr, "a folder": folderErr} {
			assert.ErrorIs(t, err, failure.ErrConfig)
			assert.ErrorContains(t, err, name)
		}
	})

	t.Run("faults", func(t *testing.T) {
		s := show(t, firefoxSettings(), map[string]string{"/": "<p>x</p>"})
		down := httptest.NewServer(nil)
		down.Close()
		home, e := s.URL(), mustFail(t, s, visit(down.URL))
		assert.Equal(t, op.Unreachable, e.Cause)
		assert.Contains(t, e.Message, "CONNECTION_REFUSED")
		must(t, s, visit(home))

		waiting := s.Driver().Start(t.Context(), expect(css("h1"), "toBeVisible"))
		killContentProcesses(t, s.browser.process.PID())
		_, err := waiting()
		assert.ErrorIs(t, err, failure.ErrBrowser)
		assert.ErrorContains(t, err, "the tab crashed")
		require.NoError(t, s.Close())

		s = show(t, firefoxSettings(), map[string]string{"/": "<p>x</p>"})
		b := s.browser
		waiting = s.Driver().Start(t.Context(), expect(css("h1"), "toBeVisible"))
		require.NoError(t, syscall.Kill(b.process.PID(), syscall.SIGKILL))
		_, err = waiting()
		assert.ErrorIs(t, err, failure.ErrBrowser)
		<-b.ended
		assert.NoDirExists(t, b.process.Scratch())
		eventually(t, "its processes end", func() bool { return !groupLives(t, b.process.PID()) })
	})
}

func killContentProcesses(t *testing.T, group int) {
	table, err := exec.Command("ps", "-A", "-ww", "-o", "pgid=,pid=,args=").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(table)) {
		var pgid, pid int
		if _, err := fmt.Sscan(line, &pgid, &pid); err == nil && pgid == group && strings.HasSuffix(strings.TrimSpace(line), " tab") {
			require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
		}
	}
}
