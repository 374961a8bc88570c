package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

var handSuite = []testing.InternalTest{{Name: "TestHand", F: func(t *testing.T) {
	play := prettyplay.New(t)
	play.Step("do the {{ vars.what }} with {{params.n}}", prettyplay.Vars{"what": "odd thing"}, prettyplay.Params{"n": "1"})
	play.Expect("all is well")
}}}

func TestNew(t *testing.T) {
	p := newProject(t)
	action := filepath.Join(p.dir, strings.TrimSpace(p.run(exitOK, "new", "TestHand", "do the odd thing with {{params.n}}")))
	var check created
	p.runJSON(exitOK, &check, "new", "--expect", "--cache", steps, "TestHand", "all is well")
	e, err := cache.Read(action)
	require.NoError(t, err)
	assert.True(t, e.Pinned)

	assert.Equal(t, 2, strings.Count(p.run(exitProblem, "check"), "unwritten:"))
	out, _ := p.spawn("hand", "", 1)
	assert.Contains(t, out, "this step has no code yet")

	p.write(action, strings.Replace(p.read(action), unwritten, "await page.keyboard.type(params.n);", 1))
	p.write(check.File, strings.Replace(p.read(filepath.Join(p.dir, check.File)), unwritten, "await expect(page).toHaveURL('about:blank');", 1))
	p.run(exitOK, "check")
	p.spawn("hand", "", 0)

	assert.Contains(t, p.run(exitProblem, "new", "--expect", "TestHand", "all is well"), "exists already")
	assert.Contains(t, p.run(exitProblem, "new", "TestHand", "type {{ vars.x }}"), "write the value")
	assert.Contains(t, p.run(exitProblem, "new", "TestHand", " "), "empty")
	assert.Contains(t, skeleton(cache.Action, "read it into {% var order %}"), "return { order: ")
}
