//go:build unix

package process

import (
	"os/exec"
	"regexp"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/prettyplay/prettyplay/e2e/terminal"
)

const interactive = "PRETTYPLAY_INTERACTIVE=true"

func (p project) goTest(name string) *terminal.Seat {
	cmd := exec.Command("go", "test", "-count=1", "-vet=off", "-tags", "child", "-run", "^"+name+"$", "./child")
	cmd.Env = p.env(interactive, "PRETTYPLAY_ACTION_TIMEOUT=2")
	return terminal.Sit(p.t, cmd)
}

const (
	guidance = "guidance> "
	approval = "[y/N] "
)

func TestSteeringAStuckStep(t *testing.T) {
	p := newProject(t)
	e := p.goTest("TestStuck")
	opening := e.Sees(guidance)
	for _, part := range []string{"TestStuck", "settle the bill", "nothing", "URL: http://127.0.0.1:"} {
		assert.Contains(t, opening, part)
	}
	assert.Contains(t, e.Says("snapshot", guidance), `button "Buy"`)
	assert.FileExists(t, regexp.MustCompile(`\S+\.png`).FindString(e.Says("screenshot", guidance)))

	assert.Contains(t, e.Says("press Buy", approval), `async function step({ page }) { await page.getByRole('button', { name: "Buy" }).click(); }`)
	e.Says("n", guidance)
	assert.NotContains(t, e.Says("snapshot", guidance), "Paid", "code that is not approved does not run")

	e.Says("press Pay", approval)
	assert.Contains(t, e.Says("y", guidance), "It failed")
	assert.Contains(t, e.Says("error", guidance), "'Pay'")
	assert.Contains(t, e.Says("code", guidance), `"Pay"`)

	e.Says("press Buy", approval)
	e.Says("y", "must not lose the engineer's work")
	assert.ElementsMatch(t, []string{"open /", "settle the bill"}, p.sentences())
}

func TestLeavingTheDialogReturnsTheFailure(t *testing.T) {
	for name, keys := range map[string]string{"quit": "quit\n", "EOF": "\x04", "Ctrl-C": "\x03"} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			e := p.goTest("TestStuck")
			e.Sees(guidance)
			e.Types(keys)
			e.Sees("--- FAIL: TestStuck")
			e.Sees("no code passed within generation_attempts (1)")
			assert.Equal(t, []string{"open /"}, p.sentences())
		})
	}
}

func TestCtrlCAtAPromptSignalsNoOtherProcess(t *testing.T) {
	cmd := exec.Command("sh", "-c", `trap 'echo signalled' INT; "$0" -test.run='^TestStuck$'; stty -a; echo over`, binary)
	cmd.Env = newProject(t).env(interactive)
	e := terminal.Sit(t, cmd)
	e.Sees(guidance)
	e.Types("half a line\x03")
	after := e.Sees("over\r\n")
	assert.NotContains(t, after, "signalled")
	assert.Regexp(t, `\sisig\s`, after, "the terminal is as it was")
}

func TestParallelTestsTakeTurnsAtTheTerminal(t *testing.T) {
	p := newProject(t)
	e := terminal.Sit(t, p.command([]string{interactive}, "-test.run=^TestStuckTwice$", "-test.parallel=2"))
	for range 2 {
		e.Sees("is stuck")
		assert.NotContains(t, e.Sees(guidance)+e.Says("click Buy", approval)+e.Says("y", "The step passed"), "is stuck")
	}
	e.Sees("PASS")
}

func TestTheDialogStaysShut(t *testing.T) {
	p := newProject(t)
	for test, env := range map[string]string{"TestDefect": "PRETTYPLAY_EXPECT_TIMEOUT=1", "TestStuck": "PRETTYPLAY_STRICT=true"} {
		e := terminal.Sit(t, p.command([]string{interactive, env}, "-test.run=^"+test+"$"))
		assert.NotContains(t, e.Sees("--- FAIL: "+test), guidance)
	}
	noTerminal := p.command([]string{interactive}, "-test.run=^TestStuck$")
	noTerminal.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, _ := noTerminal.CombinedOutput()
	assert.Contains(t, string(out), "no code passed")
}

func TestPause(t *testing.T) {
	p := newProject(t)
	e := p.goTest("TestPaused")
	e.Sees("TestPaused is paused")
	e.Sees("\n> ")
	assert.Contains(t, e.Says("?", "\n> "), "click Buy")
	assert.Contains(t, e.Says("settle the bill", "\n> "), "FAIL")
	assert.Contains(t, e.Says("click Buy", "\n> "), `+ paragraph: "Paid"`)
	assert.Equal(t, []string{"open /"}, p.sentences(), "nothing is written unasked")
	e.Says("/save", "\n> ")
	e.Types("\x04")
	e.Sees("Paste these in place of Pause:\r\n\tplay.Step(\"click Buy\")")
	e.Sees("ok  ") // a line that failed is no failure of the test, which goes on with the page as it is now
	assert.ElementsMatch(t, []string{"open /", "click Buy", `the page shows "Paid"`}, p.sentences())
}

func TestPauseCannotHangCI(t *testing.T) {
	p := newProject(t)
	noTerminal := p.command(nil, "-test.run=^TestPaused$")
	noTerminal.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, _ := noTerminal.CombinedOutput()
	assert.Contains(t, string(out), "Pause needs a terminal")
	terminal.Sit(t, p.command([]string{"PRETTYPLAY_STRICT=true"}, "-test.run=^TestPaused$")).Sees("strict mode does not allow")
}
