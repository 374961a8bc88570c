package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/cache"
)

const staff = `<!doctype html><title>Staff</title><h1>Staff</h1><p role=status id=note></p>
<label>Search <input></label> <label>Password <input type=password oninput="note.textContent = 'Got ' + value"></label> <label>Age <input type=number></label>
<label><input type=checkbox checked> Active only</label> <label>Team <select><option>All<option>Sales</select></label>
<button disabled>Save</button> <button onclick="note.textContent = 'Count: ' + ++window.count">Add one</button><script>count = 0</script>
<table><tr><th>Name<th>Role<th><tr><td>Ada<td>Owner<td><button onclick="this.closest('tr').remove()">Delete</button>
<tr><td>Bob<td>Guest<td><button onclick="this.closest('tr').remove()">Delete</button></table>`

func staffApp(t *testing.T) string {
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, staff) }))
	t.Cleanup(app.Close)
	return app.URL
}

func (p *project) sitting(args ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(p.t, err)
	cmd := exec.Command(self, args...)
	cmd.Dir, cmd.Env = p.dir, append(slices.Clone(p.env), "COMMAND_TEST_ROLE=command", "PRETTYPLAY_ACTION_TIMEOUT=2", "PRETTYPLAY_EXPECT_TIMEOUT=2")
	return cmd
}

type tried struct {
	Sentence, Type, Error, Code, Text string
	OK                                bool
	Suggestions, Changes, Warnings    []string
}

func (p *project) try(url string, lines ...string) (replies []tried, code int) {
	cmd := p.sitting("try", "--json", url)
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\r\n"))
	out, _ := cmd.Output()
	for line := range strings.Lines(string(out)) {
		replies = append(replies, tried{})
		require.NoError(p.t, json.Unmarshal([]byte(line), &replies[len(replies)-1]), line)
	}
	return replies, cmd.ProcessState.ExitCode()
}

func TestTryAnswersEachLineAndWritesNothing(t *testing.T) {
	t.Parallel()
	p, url := newProject(t), staffApp(t)
	temp := t.TempDir()
	p.env = append(p.env, "TMPDIR="+temp, "PRETTYPLAY_STRICT=true")
	replies, code := p.try(url, "\ufeffclick Delete", "", "# a comment", `click Delete in the row with "Bob"`, `the page shows "Bob"`, "Save is disabled", "step: wait for Ada", "/sav", "click Add one", "/undo", `the page does not show "Count"`)
	require.Len(t, replies, 9)
	var summary []string
	for _, r := range replies {
		summary = append(summary, fmt.Sprint(r.Type, " ", r.OK))
	}
	assert.Equal(t, "action false,action true,assertion false,assertion true,action true,command false,action true,command true,assertion true", strings.Join(summary, ","))
	assert.Equal(t, []string{`click Delete in the row with "Ada"`, `click Delete in the row with "Bob"`}, replies[0].Suggestions)
	assert.Contains(t, replies[1].Code, ".click()")
	assert.Regexp(t, `^- .*"Bob"`, replies[1].Changes[0])
	assert.Contains(t, replies[5].Error, "did you mean /save?")
	assert.Equal(t, exitProblem, code)
	for _, dir := range []string{p.dir, temp} {
		left, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
		assert.Empty(t, left)
	}
}

func TestEverySuggestionWorks(t *testing.T) {
	t.Parallel()
	p, url := newProject(t), staffApp(t)
	replies, code := p.try(url, "?", "? delete bob", "? no such thing")
	require.Equal(t, exitOK, code)
	offered := replies[0].Suggestions
	assert.Subset(t, offered, []string{`type "1" into Age`, `uncheck "Active only"`, `select "Sales" from Team`, `Save is disabled`, `the heading is "Staff"`, `click Delete in the row with "Ada"`})
	assert.NotContains(t, offered, "click Save")
	assert.Equal(t, []string{`click Delete in the row with "Bob"`}, replies[1].Suggestions)
	assert.Empty(t, replies[2].Suggestions)
	var lines []string
	for _, sentence := range offered {
		lines = append(lines, sentence, "/undo")
	}
	replies, code = p.try(url, lines...)
	assert.Equal(t, exitOK, code, replies)
}

func TestGivenCodePassesTheGateAndIsSavedForAReplay(t *testing.T) {
	t.Parallel()
	p, url := newProject(t), staffApp(t)
	p.env = append(p.env, "PRETTYPLAY_SECRET_PASSWORD=tr0ub4dor-3")
	p.write("app.go", "package app\n")
	given := func(sentence, kind, body string) string {
		line, _ := json.Marshal(map[string]string{"sentence": sentence, "type": kind, "code": "async function step({ page, expect }) { " + body + " }"})
		return string(line)
	}
	replies, _ := p.try(url,
		given(`the tally reads "Count: 9"`, "assertion", "expect(true).toBe(true);"),
		given("bump the tally", "action", "await page.getByRole('button', { name: 'Add one' }).click();"),
		"click Add one", "click Add one", `the page shows "Count: 3"`, `type "tr0ub4dor-3" into Password`, "/snapshot", `{"sentence": 1}`, "/save lowercase", "/save TestPopUpWindows", "/save TestPopUpWindows")
	require.Len(t, replies, 11)
	for i, r := range replies {
		assert.Equal(t, i != 0 && i != 7 && i != 8, r.OK, r)
	}
	assert.NotContains(t, fmt.Sprint(replies), "tr0ub4dor")
	assert.Equal(t, `package app

import (
	"testing"

	"github.com/prettyplay/prettyplay"
)

// TestPopUpWindows needs PRETTYPLAY_SECRET_PASSWORD in its environment.
func TestPopUpWindows(t *testing.T) {
	play := prettyplay.New(t, prettyplay.WithAppURL("`+url+`"))
	play.Step("open /")
	play.Step("bump the tally")
	play.Step("click Add one")
	play.Step("click Add one")
	play.Expect(`+"`"+`the page shows "Count: 3"`+"`"+`)
	play.Step("type {{ secrets.password }} into Password")
}
`, p.read(filepath.Join(p.dir, "pop_up_windows_play_test.go")))

	play := prettyplay.New(t, prettyplay.WithKey("TestPopUpWindows"), prettyplay.WithCacheRoot(filepath.Join(p.dir, "testdata", "prettyplay")), prettyplay.WithCachePath(""),
		prettyplay.WithAppURL(url), prettyplay.WithStrict(true), prettyplay.WithSecrets(map[string]string{"password": "another-one"}))
	for _, sentence := range []string{"open /", "bump the tally", "click Add one", "click Add one"} {
		play.Step(sentence)
	}
	play.Expect(`the page shows "Count: 3"`)
	play.Step("type {{ secrets.password }} into Password")

	replies, _ = p.try(url, "/save TestPopUpWindows")
	assert.Contains(t, replies[0].Error, "exists already")
}

func TestTryHonoursPageErrors(t *testing.T) {
	t.Parallel()
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><h1>Desk</h1><button onclick="this.after('Sent'); setTimeout(() => { throw new RangeError('too far') })">Send</button>`)
	}))
	defer app.Close()
	for mode, warnings := range map[string]int{"off": 0, "warn": 1, "fail": 0} {
		p := newProject(t)
		p.env = append(p.env, "PRETTYPLAY_PAGE_ERRORS="+mode)
		replies, _ := p.try(app.URL, "click Send", `the heading is "Desk"`, "/undo")
		require.Len(t, replies, 3)
		assert.Equal(t, mode != "fail", replies[0].OK, mode)
		assert.Equal(t, mode == "fail", strings.Contains(replies[0].Error, "did not catch RangeError: too far"), replies[0].Error)
		assert.Equal(t, warnings, strings.Count(fmt.Sprint(replies[0].Warnings, replies[1].Warnings), "makes that a failure"), mode)
		assert.True(t, replies[1].OK && replies[2].OK, "the next lines are not to blame: %v", replies)
	}
}

func TestTryRefusesABadAddress(t *testing.T) {
	t.Parallel()
	gone := httptest.NewServer(nil)
	gone.Close()
	for url, why := range map[string]string{"/login": "give the whole URL", "ftp://x": "no URL of an app", gone.URL: "cannot open " + gone.URL} {
		replies, code := newProject(t).try(url, "click Save")
		require.Len(t, replies, 1)
		assert.Contains(t, replies[0].Error, why)
		assert.Equal(t, exitProblem, code)
	}
}

func TestCheckListsEveryUnreadableSentence(t *testing.T) {
	p := newProject(t)
	p.write("a_test.go", "package app\n\nimport \"github.com/prettyplay/prettyplay\"\n\n"+`func TestA(t *testing.T) {
	play.Step("click Save")
	play.Step("settle the " + "bill")
	s.Expect(ctx, "click Save")
	play.Expect("there are {{ vars.count }} rows")
	play.Step("type {{ secrets.pin }} into PIN")
	play.Step("wander about")
	play.Step(computed)
	g.Expect("whatever").To(Equal(1))
}`)
	p.cached("testdata/prettyplay", cache.Entry{Key: "TestA", Text: "wander about"})
	out, err := p.sitting("check").Output()
	require.Error(t, err)
	assert.Regexp(t, `(?s)^a_test.go:7: settle the bill\n.*\na_test.go:8: click Save\n.*belongs in Step.*2 sentences that`, string(out))

	p.env = append(p.env, "PRETTYPLAY_PROVIDER=openai", "PRETTYPLAY_MODEL=m")
	out, err = p.sitting("check").Output()
	require.NoError(t, err)
	assert.Contains(t, string(out), "needs the model")
}
