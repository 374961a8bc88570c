package process

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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

// snapCommand finds the snap behind a script such as Ubuntu's /usr/bin/chromium-browser.
var snapCommand = regexp.MustCompile(`/snap/bin/([a-z0-9-]+)`)

// profileParent returns a folder that both we and the browser at path can see.
// A snap has a /tmp of its own, and shares only its folder in the user's home.
func profileParent(path string) (string, error) {
	text := path
	if info, err := os.Stat(path); err == nil && info.Size() < 16<<10 {
		script, _ := os.ReadFile(path)
		text += "\n" + string(script)
	}
	target, _ := os.Readlink(path)
	snap := snapCommand.FindStringSubmatch(text + "\n" + target)
	if snap == nil {
		return os.TempDir(), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(home, "snap", snap[1], "common")
	return dir, os.MkdirAll(dir, 0o700)
}

func newProfile(parent string) (*profile, error) {
	dir, err := os.MkdirTemp(parent, profilePrefix)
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

// clearStaleProfiles removes the profiles in parent whose owners are gone.
func clearStaleProfiles(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), profilePrefix) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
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
