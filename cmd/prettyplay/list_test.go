package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
)

func TestListAndShow(t *testing.T) {
	p := newProject(t)
	pay := p.cached("steps", cache.Entry{Key: "TestPay", Text: "click Pay", By: "builtin"})
	paid := p.cached("steps", cache.Entry{Key: "TestPay/guest", Type: cache.Assertion, Text: "it says\n\x1b[2JPaid", Unconfirmed: true})
	p.write(p.cached("steps", cache.Entry{Key: "TestPayroll", Text: "open /"}), "torn")
	p.cached("node_modules/other", cache.Entry{Key: "TestOther", Text: "open /"})
	p.write("app.js", "alert(1)")

	assert.Equal(t, fmt.Sprintf(`TestPay  (steps/TestPay)
  %.8s  action     click Pay
TestPay/guest  (steps/TestPay_guest)
  %.8s  assertion  it says\n\u001b[2JPaid  (unconfirmed)
2 step files
1 more cannot be read; 'prettyplay check' says why
`, filepath.Base(pay), filepath.Base(paid)), p.run(exitOK, "list"))

	var listed listing
	p.runJSON(exitOK, &listed, "list", "steps/TestPay_guest")
	require.Len(t, listed.Entries, 1)
	assert.Equal(t, "it says\n\x1b[2JPaid", listed.Entries[0].Text)

	var all shown
	p.runJSON(exitOK, &all, "show", "TestPay")
	require.Len(t, all.Entries, 2)
	assert.Equal(t, reload, all.Entries[0].Code)

	one := p.run(exitOK, "show", "TestPay", "CLICK", "pay")
	assert.Regexp(t, `^// TestPay, action: click Pay\n// steps/TestPay/\w+\.js\n// by builtin, [\d-]+\nasync function`, one)
	assert.Equal(t, one, p.run(exitOK, "show", pay))
	assert.Equal(t, one, p.run(exitOK, "show", filepath.Base(pay)[:8], "--dir", "steps"))
	assert.Contains(t, p.run(exitProblem, "show", "TestPya"), `did you mean "TestPay"?`)
	assert.Contains(t, p.run(exitProblem, "show", "TestPay", "clik Pay"), `did you mean "click Pay"?`)
}

func TestListFollowsCacheRootOutOfThePackage(t *testing.T) {
	p := newProject(t)
	p.write("web/prettyplay.toml", `cache_root = "../steps"`)
	p.cached("steps/web", cache.Entry{Key: "TestPay", Text: "click Pay"})
	stdout, _ := p.spawn("command", "web", exitOK, "list")
	assert.Contains(t, stdout, "click Pay")
}

func TestBothFormatsAreListedAndChecked(t *testing.T) {
	p := newProject(t)
	p.cached("steps", cache.Entry{Key: "TestPay", Text: "a", V1: true})
	p.cached("steps", cache.Entry{Key: "TestPay", Text: "b", Code: "async function step({ ui }) { await ui.row('Bob').click(); }"})
	assert.Contains(t, p.run(exitOK, "list"), "2 step files\n1 of format v1\n")
	var listed listing
	p.runJSON(exitOK, &listed, "list")
	assert.Equal(t, []string{"v1", "v2"}, []string{listed.Entries[0].Format, listed.Entries[1].Format})
	assert.Contains(t, p.run(exitOK, "check"), "2 step files, 0 problems")
}
