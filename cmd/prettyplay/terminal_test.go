//go:build linux

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/process/terminal"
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
