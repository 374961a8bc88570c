package report

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	evidencePrefix = "prettyplay-failure-"
	evidenceLife   = 24 * time.Hour
)

// WriteEvidence puts the page that the test key failed on in a new temporary folder.
// It removes the folders that earlier runs left for that test, and all that are a day old.
func WriteEvidence(key string, v View) (dir string, err error) {
	pkg, _ := os.Getwd()
	sum := sha256.Sum256([]byte(pkg + "\x00" + key))
	prefix := fmt.Sprintf("%s%x-", evidencePrefix, sum[:3])
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), evidencePrefix) {
			continue
		}
		info, err := entry.Info()
		if err == nil && (time.Since(info.ModTime()) > evidenceLife || strings.HasPrefix(entry.Name(), prefix) && info.ModTime().Before(processStart)) {
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name())) // another user's stays
		}
	}
	if dir, err = os.MkdirTemp("", prefix); err != nil {
		return "", err
	}
	files := map[string][]byte{"screenshot.png": v.Screenshot, "snapshot.txt": []byte(v.Snapshot)}
	if c := v.Change; c != nil {
		files["before.png"], files["after.png"], files["difference.png"] = c.Before, c.After, c.Difference
	}
	for name, content := range files {
		if content != nil {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		}
	}
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return dir, nil
}
