// Package safefile changes files that several processes share, so that a
// process killed at any point leaves nothing torn and nothing locked.
package safefile

import (
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
)

const tempPrefix, tempSuffix = ".prettyplay-", ".tmp"

// Write replaces the file at path in one step: a reader sees the old content
// or the new, never a part. The caller holds the lock of path's folder, which
// tells a temporary file in use from a stale one.
func Write(path string, data []byte) error { return write(path, data, 0o666) }

// WritePrivate is [Write] for a file that only its owner may read, outside the folders that are locked.
func WritePrivate(path string, data []byte) error { return write(path, data, 0o600) }

func write(path string, data []byte, mode os.FileMode) error {
	temp := filepath.Join(filepath.Dir(path), tempPrefix+rand.Text()+tempSuffix)
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = cmp.Or(err, f.Sync(), f.Close()); err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

// IsTemp reports whether name is that of a temporary file of [Write]. If the holder of the folder's lock finds one, a killed process
// left it behind.
func IsTemp(name string) bool {
	return strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}
