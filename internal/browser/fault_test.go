//go:build unix

package browser

import (
	"bufio"
	"fmt"
	"math"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
)

// ownBrowser returns settings that share a browser with no other test.
func ownBrowser(t *testing.T) config.Settings {
	settings := testSettings()
	settings.Browser.Args = append(settings.Browser.Args, "--only-for="+t.Name())
	return settings
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	require.Eventually(t, done, long, 20*time.Millisecond, what)
}

// interfere sends a command that will get no answer.
func interfere(s *Session, command interface{ Call(proto.Client) error }) {
	if page, err := s.Page(); err == nil {
		go func() { _ = command.Call(page) }()
	}
}

func TestFaultsAreTheBrowsersAndTheNextTestWorks(t *testing.T) {
	signal := func(sig syscall.Signal) func(*Session) {
		return func(s *Session) { _ = syscall.Kill(-s.browser.process.PID(), sig) }
	}
	killed := "the browser exited or was killed"
	if onFirefox {
		killed = "the connection to the browser was dropped"
	}
	for name, c := range map[string]struct {
		cause func(*Session)
		says  string
	}{
		"killed": {signal(syscall.SIGKILL), killed},
		"halted": {signal(syscall.SIGSTOP), "the browser stopped answering"},
		"crashed": {func(s *Session) {
			if onFirefox {
				killContentProcesses(t, s.browser.process.PID())
			}
			interfere(s, proto.PageCrash{})
		}, "the tab crashed"},
		"looping": {func(s *Session) { s.currentTab().allFrames()[0].doc.Load("for (;;);") }, "stuck in a loop"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := site(t, map[string]string{"/": "<p>x</p>"})
			s := openWith(t, ownBrowser(t))
			must(t, s, visit(url))
			waiting := s.Driver().Start(t.Context(), within(2*time.Second, expect(css("h1"), "toBeVisible")))
			c.cause(s)
			_, stepErr := waiting()
			_, nextErr := op.Do(t.Context(), s.Driver(), visit(url))
			_, shotErr := s.Screenshot(t.Context())
			for _, err := range []error{stepErr, nextErr, shotErr, s.Health(t.Context())} {
				assert.ErrorIs(t, err, failure.ErrBrowser)
				assert.ErrorContains(t, err, c.says)
			}
			require.NoError(t, s.Close())

			next := openWith(t, ownBrowser(t))
			must(t, next, visit(url), expect(css("p"), "toBeVisible"))
			next.browser.stop()
		})
	}
}

func TestAClickThatStartsALoop(t *testing.T) {
	t.Parallel()
	s := open(t, `<button onclick="for (;;);">x</button>`)
	_, err := op.Do(t.Context(), s.Driver(), within(2*time.Second, act(css("button"), "click")))
	assert.ErrorIs(t, err, failure.ErrBrowser)
	assert.ErrorContains(t, err, stuckReason)
	if !onFirefox { // which is closed instead
		assert.ErrorIs(t, err, errStuck)
	}
}

// A synchronous request holds the page as a busy machine does: silent, with its thread idle.
func TestASilentPageIsWaitedForThoughAnotherLoops(t *testing.T) {
	t.Parallel()
	s, other := openWith(t, ownBrowser(t)), openWith(t, ownBrowser(t))
	defer s.browser.stop()
	must(t, s, visit(site(t, map[string]string{"/": `<button onclick="const x = new XMLHttpRequest(); x.open('GET', '?delay=7000', false); x.send()">x</button>`})))
	must(t, other, look(nil, "title"))
	other.currentTab().allFrames()[0].doc.Load("for (;;);")
	must(t, s, within(2*time.Second, act(css("button"), "click")))
	assert.NoError(t, s.Health(t.Context()))
}

func TestOurOwnLongSearchIsNoStuckScript(t *testing.T) {
	t.Parallel()
	s := open(t, "<p>x</p>")
	must(t, s, look(nil, "title"))
	f := s.currentTab().allFrames()[0]
	require.NoError(t, f.doc.Load(`({ searchSlowly: () => inOnePass(() => {
		const end = Date.now() + 7000;
		for (let key = 0; Date.now() < end; key++) oncePerPass(String, key % 1000 ? 0 : key);
		return 'found';
	}) })`).Err())
	var answer string
	require.NoError(t, f.call(t.Context(), &answer, "searchSlowly"))
	assert.Equal(t, "found", answer)
}

func TestOurFaultsAreNotTheStepCodes(t *testing.T) {
	t.Parallel()
	s := open(t, `<input>`)
	for reason, o := range map[string]op.Op{
		"prettyplay's own code failed in the page": look(css("input"), "inspectNothingOfTheKind"),
		"refused Input.dispatchMouseEvent":         {Method: "mouse.down", Class: op.Input, Options: map[string]any{"button": "fourth"}, Timeout: long},
	} {
		if onFirefox && o.Class == op.Input { // the command is Chromium's
			continue
		}
		_, err := op.Do(t.Context(), s.Driver(), o)
		assert.ErrorIs(t, err, failure.ErrBrowser)
		assert.ErrorContains(t, err, reason)
	}
	for _, o := range []op.Op{
		act(css("input["), "click"), act(css("input"), "press", "Entre"), visit("http://"),
		act(nil, "mouse.move", math.NaN(), 1.0), expect(css("input"), "toHaveCount", math.Inf(1)),
	} {
		assert.Equal(t, op.Invalid, mustFail(t, s, o).Cause, "%s", o)
	}
}

func TestASlowServerIsNoFault(t *testing.T) {
	t.Parallel()
	s := open(t, `<p>x</p>`)
	e := mustFail(t, s, within(300*time.Millisecond, visit(s.URL()+"?delay=3600000")))
	assert.Equal(t, op.Timeout, e.Cause)
	assert.NoError(t, s.Health(t.Context()))
	must(t, s, expect(css("p"), "toBeVisible"))
}

func TestTheAppIsDown(t *testing.T) {
	down := httptest.NewServer(nil)
	down.Close()
	s := open(t, `<a href="`+down.URL+`/next">x</a>`)
	home := s.URL()
	must(t, s, act(css("a"), "click"))
	for _, err := range []error{s.Health(t.Context()), mustFail(t, s, visit(down.URL)), s.Health(t.Context())} {
		var e *op.Error
		require.ErrorAs(t, err, &e)
		assert.Equal(t, op.Unreachable, e.Cause)
		assert.Contains(t, e.Message, down.URL)
		assert.Contains(t, e.Message, map[bool]string{false: "ERR_CONNECTION_REFUSED", true: "NS_ERROR_CONNECTION_REFUSED"}[onFirefox])
	}
	must(t, s, visit(home))
	assert.NoError(t, s.Health(t.Context()))
}

func TestABrowserThatCannotStart(t *testing.T) {
	settings := testSettings()
	settings.Browser.Path = filepath.Join(t.TempDir(), "browser")
	require.NoError(t, os.WriteFile(settings.Browser.Path, []byte("#!/bin/sh\necho libnss3.so is missing >&2\n"), 0o700))
	_, err := Open(t.Context(), Options{Settings: settings})
	assert.ErrorIs(t, err, failure.ErrBrowser)
	assert.ErrorContains(t, err, "libnss3.so is missing")
}

// TestOwner is the test binary that TestNothingOutlivesTheTestBinary starts.
func TestOwner(t *testing.T) {
	if os.Getenv("BROWSER_TEST_OWNER") == "" {
		t.Skip("run by TestNothingOutlivesTheTestBinary")
	}
	s := open(t, "<p>x</p>")
	fmt.Println(s.browser.process.PID())
	_, _ = os.Stdin.Read(make([]byte, 1))
}

func TestNothingOutlivesTheTestBinary(t *testing.T) {
	for _, ending := range []string{"exit", "kill"} {
		t.Run(ending, func(t *testing.T) {
			temp, err := os.MkdirTemp("", "") // short, to leave room for the browser's socket
			require.NoError(t, err)
			defer os.RemoveAll(temp)
			owner := exec.Command(os.Args[0], "-test.run=^TestOwner$")
			owner.Env = append(os.Environ(), "BROWSER_TEST_OWNER=1", "TMPDIR="+temp)
			stdin, err := owner.StdinPipe()
			require.NoError(t, err)
			stdout, err := owner.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, owner.Start())
			var group int
			_, err = fmt.Fscan(bufio.NewReader(stdout), &group)
			require.NoError(t, err)
			require.True(t, groupLives(t, group))

			if ending == "kill" {
				require.NoError(t, owner.Process.Kill())
			}
			stdin.Close()
			_ = owner.Wait()
			eventually(t, "the browser ends", func() bool { return !groupLives(t, group) })
			eventually(t, "its files go", func() bool {
				left, _ := os.ReadDir(temp)
				return len(left) == 0
			})
		})
	}
}

// groupLives ignores zombies, which a container's first process may never collect.
func groupLives(t *testing.T, group int) bool {
	table, err := exec.Command("ps", "-A", "-o", "pgid=,stat=").Output()
	assert.NoError(t, err)
	for line := range strings.Lines(string(table)) {
		if f := strings.Fields(line); f[0] == fmt.Sprint(group) && f[1][0] != 'Z' {
			return true
		}
	}
	return false
}

func TestSessionsLeaveNothingBehind(t *testing.T) {
	require.NoError(t, Shutdown())
	others := goleak.IgnoreCurrent()
	t.Run("sessions", func(t *testing.T) {
		url := site(t, map[string]string{"/": "<button>x</button><iframe src=OTHER/f></iframe>", "/f": ""})
		var b *instance
		use := func(n int) {
			for range n {
				s, err := Open(t.Context(), Options{Settings: testSettings()})
				require.NoError(t, err)
				must(t, s, visit(url), act(css("button"), "click"))
				_, err = s.Page()
				require.True(t, err == nil || onFirefox, err)
				require.NoError(t, s.Close())
				b = s.browser
			}
		}
		load := func() int {
			descriptors, _ := os.ReadDir("/dev/fd")
			return runtime.NumGoroutine() + len(descriptors)
		}
		use(1)
		before := load()
		use(8)
		eventually(t, "goroutines and descriptors stay flat", func() bool { return load() <= before+4 })
		if !onFirefox {
			page, err := openWith(t, testSettings()).Page()
			require.NoError(t, err)
			eventually(t, "only this context and the spare one are left", func() bool {
				left, err := proto.TargetGetBrowserContexts{}.Call(page.Browser())
				return err == nil && len(left.BrowserContextIDs) == 2
			})
		}
		require.NoError(t, Shutdown())
		assert.NoDirExists(t, b.process.Scratch())
	})
	goleak.VerifyNone(t, others)
	must(t, open(t, "<p>x</p>"), expect(css("p"), "toBeVisible"))
}
