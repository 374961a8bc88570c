//go:build unix

package process

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const interactive = "PRETTYPLAY_INTERACTIVE=true"

// engineer sits at a pseudo-terminal on which tests run.
type engineer struct {
	t      *testing.T
	tty    *os.File
	unread string
	all    strings.Builder
}

func sit(t *testing.T, cmd *exec.Cmd) *engineer {
	tty, err := pty.Start(cmd)
	require.NoError(t, err)
	kill := func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	limit := time.AfterFunc(3*time.Minute, kill)
	t.Cleanup(func() {
		limit.Stop()
		kill()
		_ = cmd.Wait()
		tty.Close()
	})
	return &engineer{t: t, tty: tty}
}

func (p project) goTest(name string) *engineer {
	cmd := exec.Command("go", "test", "-count=1", "-vet=off", "-tags", "child", "-run", "^"+name+"$", "./child")
	cmd.Env = p.env(interactive, "PRETTYPLAY_ACTION_TIMEOUT=2")
	return sit(p.t, cmd)
}

// sees waits for text, and returns what came before it.
func (e *engineer) sees(text string) string {
	e.t.Helper()
	buffer := make([]byte, 4096)
	for {
		if before, after, found := strings.Cut(e.unread, text); found {
			e.unread = after
			return before
		}
		n, err := e.tty.Read(buffer)
		require.NoError(e.t, err, "waiting for %q in:\n%s", text, e.all.String())
		e.unread += string(buffer[:n])
		e.all.Write(buffer[:n])
	}
}

// says types a line, and returns the answer up to the next prompt.
func (e *engineer) says(line, prompt string) string {
	e.t.Helper()
	_, err := e.tty.WriteString(line + "\n")
	require.NoError(e.t, err)
	return e.sees(prompt)
}

const (
	guidance = "guidance> "
	approval = "[y/N] "
)

func TestSteeringAStuckStep(t *testing.T) {
	p := newProject(t)
	e := p.goTest("TestStuck")
	opening := e.sees(guidance)
	for _, part := range []string{"TestStuck", "settle the bill", "nothing", "URL: http://127.0.0.1:"} {
		assert.Contains(t, opening, part)
	}
	assert.Contains(t, e.says("snapshot", guidance), `button "Buy"`)
	assert.FileExists(t, regexp.MustCompile(`\S+\.png`).FindString(e.says("screenshot", guidance)))

	assert.Contains(t, e.says("press Buy", approval), `async function step({ page }) { await page.getByRole('button', { name: "Buy" }).click(); }`)
	e.says("n", guidance)
	assert.NotContains(t, e.says("snapshot", guidance), "Paid", "code that is not approved does not run")

	e.says("press Pay", approval)
	assert.Contains(t, e.says("y", guidance), "It failed")
	assert.Contains(t, e.says("error", guidance), "'Pay'")
	assert.Contains(t, e.says("code", guidance), `"Pay"`)

	e.says("press Buy", approval)
	e.says("y", "must not lose the engineer's work")
	assert.ElementsMatch(t, []string{"open /", "settle the bill"}, p.sentences())
}

func TestLeavingTheDialogReturnsTheFailure(t *testing.T) {
	for name, keys := range map[string]string{"quit": "quit\n", "EOF": "\x04", "Ctrl-C": "\x03"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			e := p.goTest("TestStuck")
			e.sees(guidance)
			_, err := e.tty.WriteString(keys)
			require.NoError(t, err)
			e.sees("--- FAIL: TestStuck")
			e.sees("no code passed within generation_attempts (1)")
			assert.Equal(t, []string{"open /"}, p.sentences())
		})
	}
}

func TestCtrlCAtAPromptSignalsNoOtherProcess(t *testing.T) {
	cmd := exec.Command("sh", "-c", `trap 'echo signalled' INT; "$0" -test.run='^TestStuck$'; stty -a; echo over`, binary)
	cmd.Env = newProject(t).env(interactive)
	e := sit(t, cmd)
	e.sees(guidance)
	_, err := e.tty.WriteString("half a line\x03")
	require.NoError(t, err)
	after := e.sees("over\r\n")
	assert.NotContains(t, after, "signalled")
	assert.Regexp(t, `\sisig\s`, after, "the terminal is as it was")
}

func TestParallelTestsTakeTurnsAtTheTerminal(t *testing.T) {
	p := newProject(t)
	e := sit(t, p.command([]string{interactive}, "-test.run=^TestStuckTwice$", "-test.parallel=2"))
	for range 2 {
		e.sees("is stuck")
		assert.NotContains(t, e.sees(guidance)+e.says("click Buy", approval)+e.says("y", "The step passed"), "is stuck")
	}
	e.sees("PASS")
}

func TestTheDialogStaysShut(t *testing.T) {
	p := newProject(t)
	for test, env := range map[string]string{"TestDefect": "PRETTYPLAY_EXPECT_TIMEOUT=1", "TestStuck": "PRETTYPLAY_STRICT=true"} {
		e := sit(t, p.command([]string{interactive, env}, "-test.run=^"+test+"$"))
		assert.NotContains(t, e.sees("--- FAIL: "+test), guidance)
	}
	noTerminal := p.command([]string{interactive}, "-test.run=^TestStuck$")
	noTerminal.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, _ := noTerminal.CombinedOutput()
	assert.Contains(t, string(out), "no code passed")
}
