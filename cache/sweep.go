package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/prettyplay/prettyplay/internal/safefile"
)

// Close ends the use of the store and clears the temporary files that killed
// processes left in its folder. With sweep, it also deletes and returns this
// key's entries that were neither loaded nor saved, unless they are [Entry.Edited].
// An entry's [Baselines] go with it.
//
// Of stores that are open at the same time under one key, in any process, only
// the last to close sweeps, and only if all of them asked to. It spares what
// any of them used. A second Close does nothing.
func (s *Store) Close(sweep bool) (swept []Entry, err error) {
	s.mu.Lock()
	v, touched := s.visit, maps.Clone(s.touched)
	s.visit = nil
	s.mu.Unlock()
	if v == nil {
		return nil, nil
	}
	s.clearTemps()
	used, complete := s.history.add(touched, sweep)
	err = v.leave(complete, used, func(used map[string]bool) (err error) {
		swept, err = s.sweep(used)
		return err
	})
	if err != nil && sweep {
		return swept, fmt.Errorf("cannot sweep %s: %w", s.dir, err)
	}
	return swept, nil
}

// Spared returns the unused entries that the sweep of [Store.Close] left, since a person had written in them.
func (s *Store) Spared() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.spared)
}

func (s *Store) clearTemps() {
	_ = s.eachLocked(safefile.IsTemp, os.Remove) // a read-only cache keeps them, harmlessly
}

func (s *Store) sweep(used map[string]bool) (swept []Entry, err error) {
	unused := func(name string) bool { return !used[name] && entryName.MatchString(name) }
	err = s.eachLocked(unused, func(path string) error {
		e, err := Read(path)
		if e.Key != s.key || err != nil && !Replaceable(err) {
			return nil
		}
		if err == nil && e.Edited() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.spared = append(s.spared, e)
			return nil
		}
		if err := s.history.remove(path); err != nil {
			return err
		}
		swept = append(swept, e)
		var failed error
		for _, picture := range Baselines(path) {
			failed = errors.Join(failed, s.history.remove(picture))
		}
		return failed
	})
	return swept, err
}

// eachLocked calls do for the files in the store's folder whose names match,
// holding the folder's lock if there are any. It removes the folder if that
// leaves it empty.
func (s *Store) eachLocked(match func(name string) bool, do func(path string) error) error {
	files, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	files = slices.DeleteFunc(files, func(f fs.DirEntry) bool { return !match(f.Name()) })
	if err != nil || len(files) == 0 {
		return err
	}
	unlock, err := safefile.LockDir(s.dir)
	if err != nil {
		return err
	}
	defer unlock()
	for _, file := range files {
		err = errors.Join(err, do(filepath.Join(s.dir, file.Name())))
	}
	_ = syscall.Rmdir(s.dir) // os.Remove would also take a link to a folder in use
	return err
}

// A visit is one store's part in a group of stores that overlap in time under
// one key. The group shares two files in the temporary folder. Every member
// holds a shared lock on one, which the system drops if the member is killed.
// In the other, the log, each writes when it arrives, what it used, and whether
// it asked for a sweep.
type visit struct {
	name, log string
	present   *flock.Flock
	err       error // why the store could not join
}

const arrived, finished = "arrived", "finished"

func arrive(name string) *visit {
	v := &visit{name: name, log: safefile.Scratch(name, "log"), present: flock.New(safefile.Scratch(name, "open"))}
	unlock, err := safefile.Lock(name)
	if err != nil {
		v.err = err
		return v
	}
	defer unlock()
	if v.alone() {
		_ = os.Remove(v.log) // left by a group whose last member was killed
	}
	if v.err = v.present.RLock(); v.err == nil {
		v.err = v.write(arrived)
	}
	return v
}

// leave calls sweep if this is the last member and every member finished. No
// store can arrive while sweep runs.
func (v *visit) leave(complete bool, touched []string, sweep func(used map[string]bool) error) error {
	unlock, err := safefile.Lock(v.name)
	_ = v.present.Unlock()
	if err != nil {
		return err
	}
	defer unlock()
	if complete && v.err == nil {
		v.err = v.write(append(touched, finished)...)
	}
	if !v.alone() {
		return v.err
	}
	log, err := os.ReadFile(v.log)
	_, _ = os.Remove(v.log), os.Remove(v.present.Path())
	if err = errors.Join(v.err, err); err != nil || !complete {
		return err
	}
	unfinished, used := 0, map[string]bool{}
	for word := range strings.FieldsSeq(string(log)) {
		switch word {
		case arrived:
			unfinished++
		case finished:
			unfinished--
		default:
			used[word] = true
		}
	}
	if unfinished != 0 {
		return nil
	}
	return sweep(used)
}

func (v *visit) alone() bool {
	free, _ := v.present.TryLock()
	_ = v.present.Unlock()
	return free
}

func (v *visit) write(words ...string) error {
	f, err := os.OpenFile(v.log, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(strings.Join(words, "\n") + "\n")
	return errors.Join(err, f.Close())
}
