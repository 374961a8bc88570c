package safefile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

// LockDir creates dir if need be, and waits until no other goroutine or
// process holds its lock. It puts no file into dir.
func LockDir(dir string) (unlock func(), err error) {
	if runtime.GOOS != "windows" {
		lock, err := acquire(dir, os.O_RDONLY, func() error {
			if os.MkdirAll(dir, 0o777) == nil {
				return nil
			}
			return os.MkdirAll(dir, 0o777) // the last holder may have removed it in mid-call
		})
		if err == nil {
			return func() { _ = lock.Unlock() }, nil
		}
	}
	// Windows and NFS cannot lock a folder.
	if unlock, err = Lock(strings.ToLower(dir)); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// Lock waits until no other goroutine or process of this user holds the lock
// called name. Its file lies in the temporary folder while it is held.
func Lock(name string) (unlock func(), err error) {
	path := Scratch(name, "lock")
	lock, err := acquire(path, os.O_RDWR|os.O_CREATE, func() error { return nil })
	if err != nil {
		return nil, err
	}
	return func() {
		// Unix must remove the file while it is held; Windows can only afterwards.
		removed := os.Remove(path) == nil
		_ = lock.Unlock()
		if !removed {
			_ = os.Remove(path)
		}
	}, nil
}

// Scratch returns the path in the temporary folder that every process of this
// user derives from name.
func Scratch(name, extension string) string {
	sum := sha256.Sum256(fmt.Append(nil, os.Getuid(), ":", name))
	return filepath.Join(os.TempDir(), fmt.Sprintf("prettyplay.%x.%s", sum[:16], extension))
}

// acquire locks path. The last holder may have removed it, which leaves a
// waiter with a lock that nobody else can see; the waiter then starts again.
func acquire(path string, flag int, create func() error) (*flock.Flock, error) {
	for {
		if err := create(); err != nil {
			return nil, err
		}
		lock := flock.New(path, flock.SetFlag(flag))
		if err := lock.Lock(); err != nil {
			if flag&os.O_CREATE == 0 && errors.Is(err, fs.ErrNotExist) {
				continue
			}
			return nil, err
		}
		held, err := lock.Stat()
		if err != nil {
			_ = lock.Unlock()
			return nil, err
		}
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return lock, nil
		}
		_ = lock.Unlock()
	}
}
