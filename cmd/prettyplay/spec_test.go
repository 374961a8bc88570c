package main

import (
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
	spec, warnings, err := writeSpec(report.Record{Key: text, Settings: report.Settings{Screen: text, AppURL: text, StorageState: text}, Steps: []report.Step{
		{Number: 1, Group: text, Sentence: text, Code: code, Params: map[string]string{text: text}, Captures: map[string]string{"order": "A-17"}},
		{Number: 2, Sentence: "open order A-17", Code: "async function step({ page }) { await page.goto('/A-17'); }"},
	}}, t.TempDir())
	require.NoError(t, err)
	assert.Contains(t, spec, code, "a string that spans lines is not indented")
	assert.Equal(t, []string{`step 2 holds "A-17", which was captured as order; if that changes between runs, write {{ params.order }} in the sentence`}, warnings)

	_, err = goja.Parse("", strings.ReplaceAll(spec, "\nimport ", "\n// import "))
	assert.NoError(t, err)
}
