package chromium

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	profilePrefix = "prettyplay-profile-"
	lockFile      = "owner.lock"
	// lockedFile is written once the lock is held, so that a profile in the
	// making is not taken for an abandoned one.
	lockedFile = "owner.ready"
)

// profile is a browser's temporary folder. Its owner holds a file lock, which
// the system releases however the owner ends.
type profile struct {
	dir  string
	lock *flock.Flock
}

func newProfile() (*profile, error) {
	dir, err := os.MkdirTemp("", profilePrefix)
	if err != nil {
		return nil, fmt.Errorf("cannot make the browser's profile folder: %w", err)
	}
	p := &profile{dir, flock.New(filepath.Join(dir, lockFile))}
	if err = p.lock.Lock(); err == nil {
		err = os.WriteFile(filepath.Join(dir, lockedFile), nil, 0o600)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot lock the browser's profile folder: %w", err), p.remove())
	}
	return p, nil
}

func (p *profile) remove() (err error) {
	_ = p.lock.Close()
	// A process that was just killed may still finish a write, or on Windows hold a file.
	for range 20 {
		if err = os.RemoveAll(p.dir); err == nil {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	return err
}

// clearStaleProfiles removes the profiles whose owners are gone.
func clearStaleProfiles() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), profilePrefix) {
			continue
		}
		dir := filepath.Join(os.TempDir(), entry.Name())
		if _, err := os.Stat(filepath.Join(dir, lockedFile)); err != nil {
			if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < time.Minute {
				continue
			}
		}
		lock := flock.New(filepath.Join(dir, lockFile))
		if free, _ := lock.TryLock(); free {
			_ = lock.Close()
			_ = os.RemoveAll(dir)
		}
	}
}
