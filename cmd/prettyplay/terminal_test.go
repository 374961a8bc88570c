//go:build linux

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/e2e/terminal"
	"github.com/prettyplay/prettyplay/internal/record/desk"
)

const ready = "\n> "

func TestTryAtATerminal(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.env = append(p.env, "PRETTYPLAY_SECRET_PASSWORD=tr0ub4dor-3")
	seat := terminal.Sit(t, p.sitting("try", staffApp(t)))
	seat.Sees(ready)

	assert.Contains(t, seat.Says("click add\t", ready), "ok   step   click Add one", "Tab completes a name")
	assert.Contains(t, seat.Says("\x1b[A", ready), `"Count: 2"`, "the arrow brings the last line back")
	assert.Contains(t, seat.Says("/un\t", ready), "Dropped: click Add one")
	assert.Contains(t, seat.Says("page shows \"Count: 1\"\x01the ", ready), `ok   expect the page shows "Count: 1"`, "Ctrl-A goes to the start")

	_, answer, _ := strings.Cut(seat.Says(`type "tr0ub4dor-3" into Password`, ready), "\x1b[1A\r\x1b[J")
	assert.True(t, strings.HasPrefix(answer, "> type {{ secrets.password }} into Password"), "what was typed is written over: %q", answer)
	assert.NotContains(t, answer+seat.Says("\x1b[A", ready), "tr0ub4dor")

	seat.Says("wait for Zed", "\n")
	seat.Sees("FAIL")
	seat.Sees(ready)
	seat.Types("\x03")
	assert.Equal(t, 1, strings.Count(seat.Sees("\n}"), `play.Step("click Add one")`), "leaving prints the test")
}

// stalling returns an app whose button Pay is never answered. A value comes on asked once it is clicked.
func stalling(t *testing.T) (url string, asked chan struct{}) {
	asked = make(chan struct{}, 9)
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/pay" {
			asked <- struct{}{}
			<-r.Context().Done()
			return
		}
		fmt.Fprint(w, staff+`<button onclick="fetch('/pay')">Pay</button><a href=/pay>Checkout</a>`)
	}))
	t.Cleanup(func() {
		app.CloseClientConnections()
		app.Close()
	})
	return app.URL, asked
}

// patientSitting has time-outs that no test outlasts.
func (p *project) patientSitting(args ...string) *exec.Cmd {
	cmd := p.sitting(args...)
	for _, limit := range []string{"ACTION", "EXPECT", "NAVIGATION", "STEP"} {
		cmd.Env = append(cmd.Env, "PRETTYPLAY_"+limit+"_TIMEOUT=600")
	}
	return cmd
}

func TestCtrlCStopsOnlyTheLineThatRuns(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"click Pay", "click Checkout", "open /pay"} {
		t.Run(line, func(t *testing.T) {
			url, asked := stalling(t)
			seat := terminal.Sit(t, newProject(t).patientSitting("try", url))
			seat.Sees(ready)
			seat.Says("click Add one", ready)
			seat.Types(line + "\r")
			<-asked
			seat.Types("\x03")
			answer := seat.Sees(ready)
			assert.Contains(t, answer, "FAIL step   "+line)
			assert.Contains(t, answer, "it was interrupted")
			assert.Contains(t, answer, "/undo goes back")
			assert.Contains(t, seat.Says(`the page shows "Count: 1"`, ready), "ok   expect", "the next line does not wait for that one")
			seat.Says("/quit", "func ")
			assert.Regexp(t, `Step\("click Add one"\)\s+play.Expect`, seat.Sees("\n}"))
		})
	}
}

func TestCtrlCEndsTheLinesOfAPipe(t *testing.T) {
	t.Parallel()
	url, asked := stalling(t)
	cmd, out := newProject(t).patientSitting("try", url), new(bytes.Buffer)
	cmd.Stdin, cmd.Stdout = strings.NewReader("click Pay\nclick Add one\n"), out
	require.NoError(t, cmd.Start())
	<-asked
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assert.Equal(t, exitProblem, cmd.ProcessState.ExitCode())
	assert.Contains(t, out.String(), "it was interrupted")
	assert.NotContains(t, out.String(), "Add one")
}

func TestTryKeepsItsLinesWhenTheBrowserIsKilled(t *testing.T) {
	t.Parallel()
	url, asked := stalling(t)
	p := newProject(t)
	p.write("app.go", "package app\n")
	cmd := p.patientSitting("try", url)
	seat := terminal.Sit(t, cmd)
	seat.Sees(ready)
	seat.Says("click Add one", ready)
	seat.Types("click Pay\r")
	<-asked
	killChildren(t, cmd.Process.Pid)
	answer := seat.Sees(ready)
	assert.Contains(t, answer, "FAIL step   click Pay")
	assert.NotContains(t, answer, "/undo", "there is no page to take back")
	for _, said := range []string{answer, seat.Says("click Add one", ready), seat.Says("?", ready), seat.Says("/undo", ready)} {
		assert.Contains(t, said, "The browser is gone")
	}
	assert.Contains(t, seat.Says("/save TestCount", ready), "Wrote count_test.go")
	assert.Contains(t, p.read(filepath.Join(p.dir, "count_test.go")), "play.Step(\"open /\")\n\tplay.Step(\"click Add one\")\n}")
	seat.Types("/quit\r")
	require.Error(t, cmd.Wait())
	assert.Equal(t, exitProblem, cmd.ProcessState.ExitCode())
}

// killChildren kills what a process has started, which for the command is its browser. Each leads a process group.
func killChildren(t *testing.T, parent int) {
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	killed := 0
	for _, path := range statuses {
		if status, _ := os.ReadFile(path); bytes.Contains(status, fmt.Appendf(nil, "\nPPid:\t%d\n", parent)) {
			child, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			if syscall.Kill(-child, syscall.SIGKILL) == nil {
				killed++
			}
		}
	}
	require.Positive(t, killed)
}

func TestRecordPrintsTheTestWhenItIsStopped(t *testing.T) {
	t.Setenv("DISPLAY", "")
	stop, err := desk.Display()
	require.NoError(t, err)
	defer stop()
	url := staffApp(t)
	for name, end := range map[string]func(*exec.Cmd) error{
		"Ctrl-C": func(cmd *exec.Cmd) error { return cmd.Process.Signal(os.Interrupt) },
		"the window is closed": func(*exec.Cmd) error {
			return exec.Command("xdotool", "mousemove", "500", "600", "key", "ctrl+w").Run()
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.env = append(p.env, "PRETTYPLAY_BROWSER_NAME=chromium")
			cmd, test := p.sitting("record", url), new(bytes.Buffer)
			cmd.Stdin, cmd.Stdout = strings.NewReader("click Add one\n"), test
			progress, err := cmd.StderrPipe()
			require.NoError(t, err)
			require.NoError(t, cmd.Start())
			defer func() { _ = cmd.Process.Kill() }()
			lines := bufio.NewScanner(progress)
			awaits := func(text string) {
				for lines.Scan() {
					if strings.Contains(lines.Text(), text) {
						return
					}
				}
			}
			awaits("Count: 1")
			require.NoError(t, exec.Command("xdotool", "mousemove", "500", "600", "sleep", "1", "key", "k").Run())
			awaits("press k")
			require.NoError(t, end(cmd))
			awaits("nothing says this")
			require.NoError(t, cmd.Wait())
			assert.Contains(t, test.String(), "\tplay.Step(\"open /\")\n\tplay.Step(\"click Add one\")\n\tplay.Step(\"press k\")\n}\n")
			left, _ := filepath.Glob(filepath.Join(p.dir, "*"))
			assert.Len(t, left, 1, "only go.mod")
		})
	}
}
