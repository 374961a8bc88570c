package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay"
)

var looksSuite = []testing.InternalTest{
	{Name: "TestHome", F: func(t *testing.T) {
		play := prettyplay.New(t)
		play.Step("open /")
		play.Step("resize the window to 400x300")
		play.Expect("the page looks unchanged apart from the clock")
	}},
	{Name: "TestChart", F: func(t *testing.T) {
		play := prettyplay.New(t)
		play.Step("open /")
		play.Expect("the Chart section looks unchanged")
	}},
}

// recordLooks gives a project the baselines of looksSuite, for an app whose chart can be given another colour.
func recordLooks(t *testing.T) (p *project, paint func(colour string)) {
	var colour atomic.Value
	colour.Store("teal")
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><h1>Sales</h1><p id=clock></p><section aria-label=Chart style="height: 50px; background: %s"></section>
			<script>clock.textContent = Math.random()</script>`, colour.Load())
	}))
	t.Cleanup(app.Close)
	p = newProject(t)
	temp, err := os.MkdirTemp("", "pp") // a browser's socket needs a short path
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	p.env = append(p.env, "TMPDIR="+temp, "PRETTYPLAY_APP_URL="+app.URL, "PRETTYPLAY_EXPECT_TIMEOUT=1", "PRETTYPLAY_REPORT_DIR=report")
	p.spawn("looks", "", exitOK)
	return p, func(to string) { colour.Store(to) }
}

func (p *project) baselines(test string) []string {
	paths, err := filepath.Glob(filepath.Join(p.dir, steps, test, "*.png"))
	require.NoError(p.t, err)
	return paths
}

func TestApprove(t *testing.T) {
	t.Parallel()
	p, paint := recordLooks(t)
	p.write(".gitignore", "report\n")
	p.git("init", "-q", "-b", "main")
	p.git("add", "-A")
	p.git("commit", "-qm", "steps")
	assert.Contains(t, p.run(exitOK, "approve"), "No new picture")

	paint("navy")
	p.spawn("looks", "", exitProblem)
	paint("teal")
	p.spawn("looks", "", exitOK)
	assert.Contains(t, p.run(exitOK, "approve"), "No new picture", "the picture of a defect goes once the step passes")

	paint("gold")
	p.spawn("looks", "", exitProblem)
	var listed approval
	p.runJSON(exitOK, &listed, "approve", "--list")
	require.Len(t, listed.Pictures, 2)
	assert.FileExists(t, filepath.Join(listed.Pictures[0].Evidence, "difference.png"))
	assert.Contains(t, p.run(exitOK, "diff"), "No test steps have changed")
	other := newProject(t)
	other.env = p.env
	assert.Contains(t, other.run(exitOK, "approve"), "No new picture", "they are another checkout's")
	assert.Contains(t, p.run(exitProblem, "approve", "TestChrat"), `did you mean "TestChart"?`)
	assert.Contains(t, p.run(exitProblem, "approve", "TestChart", "footer"), "no new picture waits")

	assert.Contains(t, p.run(exitOK, "approve", "TestChart", "chart"), "Approved 1 picture.")
	p.spawn("looks", "", exitOK, "-test.run=TestChart")
	p.spawn("looks", "", exitProblem, "-test.run=TestHome")
	assert.Regexp(t, "^## Pictures: 1 changed\n\n- ..Changed.. in `TestChart`: `the Chart section looks unchanged`, on `\\w+-\\w+-1280x720`", p.run(exitOK, "diff"))

	p.write(p.baselines("TestHome")[0], "what a pull has brought")
	assert.Contains(t, p.run(exitProblem, "approve"), "the baseline has changed since that run")
	require.NoError(t, os.RemoveAll(filepath.Join(p.dir, steps, "TestHome")))
	assert.Contains(t, p.run(exitOK, "diff"), "**Removed** in `TestHome`: `the page looks unchanged apart from the clock`")
}

func TestApproveWhatAnotherMachineSaw(t *testing.T) {
	t.Parallel()
	ci, paint := recordLooks(t)
	require.NoError(t, os.Remove(ci.baselines("TestHome")[0]))
	mine := newProject(t)
	require.NoError(t, os.CopyFS(filepath.Join(mine.dir, steps), os.DirFS(filepath.Join(ci.dir, steps))))
	paint("navy")
	ci.env = append(ci.env, "PRETTYPLAY_STRICT=true")
	out, _ := ci.spawn("looks", "", exitProblem)
	assert.Contains(t, out, "cache miss: expected: the page looks unchanged")

	report := filepath.Join(ci.dir, "report")
	read(t, ci.read(filepath.Join(report, "index.html")), "chromium", "1280x720", `
		await expect(page.locator('.compared').first().locator('figcaption')).toHaveText(['Before', 'After', 'Difference']);
		await expect(page.locator('.compared').last().locator('figcaption')).toHaveText(['After']);
		await page.getByAltText('Difference').click();
		await expect(page.getByRole('dialog').getByAltText('Difference')).toBeInViewport();`)
	assert.Contains(t, mine.run(exitOK, "approve", "--report", report), "Approved 2 pictures.")
	assert.Contains(t, mine.run(exitOK, "approve", "--report", report), "No new picture")
	assert.Empty(t, ci.baselines("TestHome"))
	mine.env = ci.env
	mine.spawn("looks", "", exitOK)
	assert.Contains(t, mine.run(exitOK, "export", "TestChart"), ".toHaveScreenshot();")
}

func TestPruneTakesBaselinesWithTheirStep(t *testing.T) {
	t.Parallel()
	p, _ := recordLooks(t)
	p.write("app_test.go", "package app; func TestChart() {}")
	stale, err := filepath.Glob(filepath.Join(p.dir, "report", "records", "TestHome-*"))
	require.NoError(t, err)
	require.NoError(t, os.Remove(stale[0]))
	old := time.Now().Add(-time.Hour)
	files, err := filepath.Glob(filepath.Join(p.dir, steps, "TestHome", "*"))
	require.NoError(t, err)
	for _, file := range files {
		require.NoError(t, os.Chtimes(file, old, old))
	}
	p.run(exitOK, "prune", "--delete")
	assert.NoDirExists(t, filepath.Join(p.dir, steps, "TestHome"))
	assert.Len(t, p.baselines("TestChart"), 1)
}
