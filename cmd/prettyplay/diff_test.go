package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
)

func (p *project) git(args ...string) {
	_, err := git(p.dir, append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}, args...)...)
	require.NoError(p.t, err)
}

func TestDiff(t *testing.T) {
	p := newProject(t)
	assert.Contains(t, p.run(exitProblem, "diff"), "git rev-parse")
	step := func(key, text, body string) string {
		return p.cached(steps, cache.Entry{Key: key, Text: text, By: "builtin", Code: "async function step({ page }) {\n  " + body + "\n}"})
	}
	commit := func() { p.git("add", "-A"); p.git("commit", "-qm", "steps") }
	p.write("pay_test.go", `package app; func TestPay() { s("open /"); s("press Buy"); s("click Pay"); s("close it") }`)
	windows, torn, pinned := step("TestPay", "open /", "open();"), step("TestPay", "close it", "close();"), step("TestPin", "look", "look();")
	gone := []string{step("TestPay", "click Buy", "buy();"), step("TestPay", "wait", "wait();"), step("TestOld", "log in", "login();")}
	step("TestPay", "click Pay", "button();")
	p.git("init", "-q", "-b", "main")
	commit()
	assert.Contains(t, p.run(exitOK, "diff"), "No test steps have changed")

	p.git("branch", "feature")
	step("TestPay", "only on main", "later();")
	commit()
	p.git("checkout", "-q", "feature")
	step("TestPay", "click Pay", "link();")
	commit()
	for _, file := range gone {
		require.NoError(t, os.Remove(file))
	}
	step("TestPay", "press Buy", "buy();")
	step("TestNew", "log in", "login();")
	step("TestNew", "type `<b>` @all", "type('```');")
	p.write(windows, strings.ReplaceAll(p.read(windows), "\n", "\r\n"))
	p.write(torn, "")
	p.write(pinned, strings.Replace(p.read(pinned), "\n\n", "\n// pinned: \"true\"\n\n", 1))

	const golden = "testdata/diff.md.golden"
	got := p.run(exitOK, "diff", "main")
	if *update {
		require.NoError(t, os.WriteFile(golden, []byte(got), 0o666))
	}
	assert.Equal(t, p.read(golden), got)
	below, _ := p.spawn("command", "testdata", exitOK, "diff", "main")
	assert.Equal(t, got, below)

	var uncommitted differences
	p.runJSON(exitOK, &uncommitted, "diff")
	assert.Len(t, uncommitted.Changes, 6)
	assert.Contains(t, p.run(exitProblem, "diff", "mian"), "no commit that mian and HEAD share")
}
