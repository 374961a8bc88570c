package cache

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sweep closes s and returns the texts that it swept.
func sweep(t testing.TB, s *Store) []string {
	t.Helper()
	swept, err := s.Close(true)
	require.NoError(t, err)
	return texts(swept)
}

func load(t *testing.T, s *Store, text string) {
	t.Helper()
	_, err := s.Load(Action, text)
	require.NoError(t, err)
}

func TestSweepTakesOnlyItsOwnUntouchedEntries(t *testing.T) {
	root := t.TempDir()
	fill(t, root, "T/a", "loaded", "unchanged", "stale")
	fill(t, root, "T_a", "same folder")
	fill(t, filepath.Join(root, "scope"), "T/a", "other scope")
	s := open(t, root, "T/a")
	stale := s.Path(Action, "stale")
	plant(t, filepath.Join(s.dir, "backup.js"), content(t, stale))
	plant(t, filepath.Join(s.dir, strings.Repeat("0", 64)+".js"), "// no header")
	plant(t, s.Path(Action, "in conflict"), content(t, stale)+"<<<<<<< HEAD\n")
	before := filesUnder(t, root)

	load(t, s, "loaded")
	_, err := s.Update(Action, "unchanged", with(Entry{Code: payCode}))
	require.NoError(t, err)
	assert.Len(t, s.Entries(), 3)
	assert.Equal(t, []string{"stale"}, sweep(t, s))
	assert.ElementsMatch(t, before, append(filesUnder(t, root), stale))
	assert.Empty(t, sweep(t, s), "a second Close")
}

func TestSweepRemovesAnEmptiedFolder(t *testing.T) {
	root := t.TempDir()
	fill(t, root, "T", "a")
	assert.Equal(t, []string{"a"}, sweep(t, open(t, root, "T")))
	assert.NoDirExists(t, filepath.Join(root, "T"))
}

func TestOverlappingStoresKeepEachOthersEntries(t *testing.T) {
	root := t.TempDir()
	fill(t, root, "T", "a", "b", "c", "stale")
	a, b := open(t, root, "T"), open(t, root, "T")
	load(t, a, "a")
	assert.Empty(t, sweep(t, a))
	c := open(t, root, "T")
	load(t, b, "b")
	assert.Empty(t, sweep(t, b))
	load(t, c, "c")
	assert.Equal(t, []string{"stale"}, sweep(t, c))

	later := open(t, root, "T")
	load(t, later, "a")
	assert.ElementsMatch(t, []string{"b", "c"}, sweep(t, later))
}

func TestOnePartialStoreStopsTheSweepOfAll(t *testing.T) {
	root := t.TempDir()
	fill(t, root, "T", "never reached")
	partial, whole := open(t, root, "T"), open(t, root, "T")
	_, err := partial.Close(false)
	require.NoError(t, err)
	assert.Empty(t, sweep(t, whole))
	assert.Len(t, filesUnder(t, root), 1)
}
