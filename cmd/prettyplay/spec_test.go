package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/internal/report"
)

func TestTextStaysTextInASpec(t *testing.T) {
	const text = "'\"`*/\\\n) ( \u2028) ( </script>"
	code := "async function step() {\n  return `a\n b`; // x\n}"
	spec, warnings, err := writeSpec(report.Record{Key: text, GoCalls: []report.GoCall{{Name: text}}, Settings: report.Settings{AppURL: text, StorageState: text}, Steps: []report.Step{
		{Number: 1, Group: text, Sentence: text, Code: code, Params: map[string]string{text: text}, Captures: map[string]string{"order": "A-17"}},
		{Number: 2, Sentence: "open order A-17", Code: "async function step({ page }) { await page.goto('/A-17'); }"},
	}}, t.TempDir())
	require.NoError(t, err)
	assert.Contains(t, spec, code, "a string that spans lines is not indented")
	assert.Equal(t, []string{`step 2 holds "A-17", which was captured as order; if that changes between runs, write {{ params.order }} in the sentence`}, warnings[1:])

	_, err = goja.Parse("", strings.ReplaceAll(spec, "\nimport ", "\n// import "))
	assert.NoError(t, err)
}

func TestASpecSaysWhichGoCallsItLacks(t *testing.T) {
	spec, warnings, err := writeSpec(report.Record{
		Steps:    []report.Step{{Number: 1, Sentence: "one", Code: reload}, {Number: 2, Sentence: "two", Code: reload}},
		Settings: report.Settings{Unexported: []string{"browser.headers"}},
		GoCalls:  []report.GoCall{{Name: "Mock POST /orders"}, {Name: "Page", After: 1}, {Name: "Requests", After: 2}},
	}, t.TempDir())
	require.NoError(t, err)
	assert.Equal(t, []string{
		`the setting "browser.headers" was in force, which the spec lacks; Playwright has extraHTTPHeaders for that`,
		`before step 1 the test's Go code called "Mock POST /orders", which the spec lacks; Playwright has context.route for that`,
		`before step 2 the test's Go code called "Page", which the spec lacks`,
		`after the last step the test's Go code called "Requests", which the spec lacks; Playwright has page.requests for that`,
	}, warnings)
	assert.Contains(t, spec, "// Not exported: \"Page\"\n  await run(\"two\"")
}

func TestASourceMapCommentIsNotFollowed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "private.txt")
	require.NoError(t, os.WriteFile(file, []byte("no source map"), 0o600))
	for _, name := range []string{file, "file://" + filepath.ToSlash(file), file + ".missing"} {
		function, err := stepFunction(reload + "//# sourceMappingURL=" + name + "\n")
		require.NoError(t, err)
		assert.NotContains(t, function, "private")
	}
}

func TestASpecHasTheMeasuresOfOurDevice(t *testing.T) {
	for screen, want := range map[string]string{
		"iPad":               "viewport: { width: 768, height: 1024 },\n  deviceScaleFactor: 2,\n  isMobile: true,\n  hasTouch: true,\n  userAgent: \"Mozilla/5.0 (iPad;",
		"ipad pro landscape": "viewport: { width: 1366, height: 1024 },",
		"Pixel 7":            "viewport: { width: 412, height: 839 },\n  deviceScaleFactor: 2.625,",
		"fullscreen":         "viewport: { width: 1920, height: 1080 },\n  baseURL",
	} {
		spec, _, err := writeSpec(report.Record{Settings: report.Settings{Screen: screen}, Steps: []report.Step{{Number: 1, Code: reload}}}, t.TempDir())
		require.NoError(t, err)
		assert.Contains(t, spec, want)
	}
}
