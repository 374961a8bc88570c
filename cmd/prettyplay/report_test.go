package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/report"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// redProject has a report and a cache for the suite in testdata/red.
func redProject(t *testing.T) (p *project, dir string) {
	p = newProject(t)
	dir = filepath.Join(p.dir, "report")
	p.env = append(p.env, "PRETTYPLAY_REPORT_DIR="+dir, "PRETTYPLAY_CACHE_ROOT="+filepath.Join(p.dir, steps), "PRETTYPLAY_EXPECT_TIMEOUT=1",
		"PRETTYPLAY_SECRET_PIN=hunter2", "PRETTYPLAY_BROWSER_SCREEN=1000x500")
	p.cached(filepath.Join(steps, "cmd/prettyplay/testdata/red"), cache.Entry{
		Key: "TestBadge", Type: cache.Assertion, Text: "the badge is visible", Pinned: true,
		Code: "async function step({ page, expect }) {\n  await expect(page.locator('#badge')).toBeVisible();\n}\n",
	})
	return p, dir
}

// goTest returns the events of a run of that suite.
func (p *project) goTest(args ...string) []byte { return p.goTestOf("./testdata/red", args...) }

func (p *project) goTestOf(suite string, args ...string) []byte {
	cmd := exec.CommandContext(p.t.Context(), "go", slices.Concat([]string{"test", "-json", "-vet=off", "-count=1"}, args, []string{suite})...)
	cmd.Env = p.env
	events, _ := cmd.CombinedOutput()
	return events
}

// pipe gives events to prettyplay report, and returns what that printed.
func (p *project) pipe(wantExit int, events []byte) string {
	p.t.Helper()
	self, err := os.Executable()
	require.NoError(p.t, err)
	cmd := exec.CommandContext(p.t.Context(), self, "report")
	cmd.Dir, cmd.Env, cmd.Stdin = p.dir, append(slices.Clone(p.env), "COMMAND_TEST_ROLE=command"), bytes.NewReader(events)
	out, _ := cmd.CombinedOutput()
	require.Equal(p.t, wantExit, cmd.ProcessState.ExitCode(), "%s", out)
	return string(out)
}

// results returns how the page shows each test.
func results(p *project, dir string) map[string]string {
	all := map[string]string{}
	for _, m := range regexp.MustCompile(`(?s)data-result="(\w+)".*?class="key">(.*?)<`).FindAllStringSubmatch(p.read(report.Index(dir)), -1) {
		all[m[2]] = m[1]
	}
	return all
}

// read runs step code on a page of the report, as a person at that browser and screen would use it.
func read(t *testing.T, page, browserName, screen, code string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, map[bool]string{true: page, false: "<h1>Elsewhere</h1>"}[r.URL.Path == "/"])
	}))
	defer server.Close()
	settings := config.Defaults()
	settings.AppURL, settings.Browser.Name, settings.Browser.Screen = server.URL, browserName, screen
	settings.ActionTimeout, settings.ExpectTimeout, settings.StepTimeout = 20*time.Second, 20*time.Second, 3*time.Minute
	session, err := browser.Open(t.Context(), browser.Options{Settings: settings})
	require.NoError(t, err)
	defer session.Close()
	program, err := script.Compile("async function step({ page, expect, params }) {\nawait page.goto('/');\n" + code + "\n}")
	require.NoError(t, err)
	width, _, _ := strings.Cut(screen, "x")
	env := script.Env{Driver: session.Driver(), Settings: settings, Use: 1, Params: map[string]string{"width": width}, Hide: new(secret.Set)}
	require.NoError(t, program.Run(t.Context(), env).Err)
}

func TestTheReportOfARedRun(t *testing.T) {
	t.Parallel()
	p, dir := redProject(t)
	events := p.goTest()
	assert.Equal(t, map[string]string{
		"TestPasses": "unconfirmed", "TestTotal": "failed", "TestBadge": "failed", "TestLateCleanup": "unconfirmed",
		"TestAfterClose": "failed", "TestOnlyAtFirst": "failed", "TestHangs": "unfinished",
	}, results(p, dir), "%s", events)
	alone := p.read(report.Index(dir))

	out := p.pipe(exitProblem, events)
	assert.Contains(t, out, "a row was left behind\n--- FAIL: TestLateCleanup")
	assert.NotContains(t, out, "TestPasses")
	assert.Equal(t, map[string]string{
		"TestPasses": "passed", "TestTotal": "failed", "TestBadge": "failed", "TestBeforeNew/seed": "failed", "TestLateCleanup": "failed",
		"TestAfterClose": "failed", "TestOnlyAtFirst": "failed", "TestHangs": "unfinished",
	}, results(p, dir))
	told := p.read(report.Index(dir))
	assertNowhereIn(p, dir, "hunter2|open-sesame")
	body := told[strings.LastIndex(told, "</script>"):]
	assert.NotRegexp(t, `prettyplay-failure-|provider call`, body)
	assert.Equal(t, 1, strings.Count(body, "TestTotal/")-strings.Count(body, "TestTotal/"+cache.Address("TestTotal", cache.Action, "open /")), "the failed check saved no file")

	above, _, _ := strings.Cut(p.read("testdata/red/red_test.go"), "// the line of the wrong total")
	line := 1 + strings.Count(above, "\n")
	for _, browserName := range []string{"chromium", "firefox"} {
		for _, screen := range []string{"1280x720", "375x667"} {
			t.Run(browserName+" "+screen, func(t *testing.T) {
				read(t, alone, browserName, screen, p.read("testdata/report-alone.js.txt"))
				read(t, told, browserName, screen, strings.ReplaceAll(p.read("testdata/report-told.js.txt"), "LINE", fmt.Sprint(line)))
			})
		}
	}
}

// assertNowhereIn fails if any file of a report matches a pattern.
func assertNowhereIn(p *project, dir, pattern string) {
	files, err := filesUnder(dir, func(string) bool { return true })
	require.NoError(p.t, err)
	for _, file := range files {
		assert.Empty(p.t, regexp.MustCompile(pattern).FindString(p.read(file)), file)
	}
}

func TestGosMessagesLoseWhatTheTestsWouldMask(t *testing.T) {
	t.Parallel()
	p, dir := redProject(t)
	const credentials = "open-sesame|tr0ub4dor|Zx81kQp0|Hq52nRt8|b3Blbi1zZXNhbW"
	self, err := os.Executable()
	require.NoError(t, err)
	reader := exec.CommandContext(t.Context(), self, "report")
	reader.Dir, reader.Env = p.dir, append(slices.Clone(p.env), "COMMAND_TEST_ROLE=command")
	input, err := reader.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, reader.Start())
	require.Eventually(t, func() bool {
		keys, _ := filepath.Glob(filepath.Join(dir, "masks", "keys", "*"))
		return len(keys) > 0
	}, time.Minute, 10*time.Millisecond)
	events := p.goTestOf("./testdata/leaky")
	require.Contains(t, string(events), "tr0ub4dor")
	assertNowhereIn(p, dir, credentials)
	_, err = input.Write(events)
	require.NoError(t, errors.Join(err, input.Close()))
	require.Error(t, reader.Wait())

	page := p.read(report.Index(dir))
	for _, message := range []string{"ada could not sign in with «secret»", "the key is «secret»", "another test left «secret»", "the session «secret» is stuck", "panic: test timed out after 10m0s", "The messages are left out"} {
		assert.True(t, strings.Contains(page, message), message)
	}
	assertNowhereIn(p, dir, credentials)

	// A reader that comes after the run is told nothing.
	p.pipe(exitProblem, bytes.ReplaceAll(events, []byte("another test left open-sesame"), []byte("no scenario")))
	page = p.read(report.Index(dir))
	assert.False(t, strings.Contains(page, "could not sign in"))
	assert.True(t, strings.Contains(page, "The messages are left out") && strings.Contains(page, "no scenario"))
	assertNowhereIn(p, dir, credentials)
}

func TestATestThatHangsUntilTheTimeoutHasAPicture(t *testing.T) {
	t.Parallel()
	p, dir := redProject(t)
	p.env = append(p.env, "RED_WAITS=1")
	events := p.goTest("-run=Hangs", "-timeout=30s")
	require.Contains(t, string(events), "test timed out after 30s")
	assert.Equal(t, map[string]string{"TestHangs": "unfinished"}, results(p, dir))
	read(t, p.read(report.Index(dir)), "chromium", "1280x720", `await expect(page.getByRole('img', { name: 'The page after step 2' })).toBeVisible();`)
}

func TestTheReportFollowsLaterRuns(t *testing.T) {
	t.Parallel()
	p, dir := redProject(t)
	const some = "-run=Passes|BeforeNew|Hangs"
	p.pipe(exitProblem, p.goTest(some))

	p.env = append(p.env, "RED_MENDED=1")
	mended := p.goTest("-run=BeforeNew|Hangs")
	assert.Equal(t, map[string]string{"TestPasses": "passed", "TestBeforeNew/seed": "unconfirmed", "TestHangs": "unconfirmed"}, results(p, dir))
	assert.NotContains(t, p.pipe(exitOK, mended), "FAIL")
	assert.Equal(t, map[string]string{"TestPasses": "passed", "TestBeforeNew/seed": "passed", "TestHangs": "passed"}, results(p, dir))

	p.env = append(p.env, "RED_MENDED=")
	p.pipe(exitProblem, p.goTest("-run=BeforeNew|OnlyAtFirst", "-count=2"))
	assert.Equal(t, "failed", results(p, dir)["TestBeforeNew/seed"], "its earlier record says nothing of this run")
	assert.Equal(t, "failed", results(p, dir)["TestOnlyAtFirst"], "a pass does not hide the failure before it")

	assert.Contains(t, p.pipe(exitProblem, p.goTest("-gcflags=-nonsense")), "nonsense")
	assert.Equal(t, "failed", results(p, dir)["(package)"])
	assert.Contains(t, p.read(report.Index(dir)), "-nonsense")

	assert.Contains(t, p.pipe(exitProblem, []byte("ok  \texample.com/app\t0.1s\n")), "give that the flag -json")
	assert.Contains(t, p.pipe(exitProblem, mended[:len(mended)/2]), "1 package failed", "go test was killed")
}
