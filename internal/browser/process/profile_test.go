package process

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAbandonedProfilesAreCleared(t *testing.T) {
	temp := t.TempDir()
	live, err := newProfile(temp)
	require.NoError(t, err)
	abandoned, err := newProfile(temp)
	require.NoError(t, err)
	require.NoError(t, abandoned.lock.Close()) // as the system does when its owner dies
	folder := func(name string, age time.Duration) string {
		dir := filepath.Join(temp, name)
		require.NoError(t, os.Mkdir(dir, 0o700))
		require.NoError(t, os.Chtimes(dir, time.Time{}, time.Now().Add(-age)))
		return dir
	}
	beingMade, neverFinished, foreign := folder(profilePrefix+"new", 0), folder(profilePrefix+"old", time.Hour), folder("other", time.Hour)

	clearStaleProfiles(temp)
	for _, dir := range []string{live.dir, beingMade, foreign} {
		assert.DirExists(t, dir)
	}
	assert.NoDirExists(t, abandoned.dir)
	assert.NoDirExists(t, neverFinished)
	require.NoError(t, live.remove())
}
