package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The first release wrote the records in testdata/released. Only their folders were renamed since.
func TestReleasedRecordsOpenWhole(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/released")))
	files, err := filepath.Glob(filepath.Join(recordsDir(dir), "*.json"))
	require.NoError(t, err)
	require.Len(t, files, 3)
	for _, file := range files {
		written, err := os.ReadFile(file)
		require.NoError(t, err)
		r, err := readRecord(file)
		require.NoError(t, err)
		again, err := json.Marshal(r)
		require.NoError(t, err)
		assert.JSONEq(t, string(written), string(again), "every field is read")
	}

	record(t, dir, "TestNew", replayed)
	page := view(t, dir, "")
	assert.Equal(t, []string{"TestFailed", "TestHealed", "TestNew", "TestGenerated"}, visibleKeys(page))
	assert.Contains(t, page.MustElement(".failure").MustText(), "Total: 13")
	page.MustElement(".step.failed img").MustScrollIntoView().MustWait(`() => this.naturalWidth === 360`)
}
