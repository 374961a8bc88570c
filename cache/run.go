package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/safefile"
)

// Run links stores that use one key in turn, such as those of two Plays in one test. A store that closes cannot know whether
// another will follow. So it sweeps (see [Store.Close]), and the Run keeps the deleted files and puts them back for the next
// store. The next store spares what the earlier ones used, and sweeps only if all of them asked to.
//
// The zero value is ready, and is safe for concurrent use.
type Run struct {
	histories sync.Map // a *history for each folder and key
}

// history is what the closed stores of one key have done.
type history struct {
	mu      sync.Mutex
	used    map[string]bool // by file name
	partial bool
	swept   []deleted
}

type deleted struct {
	path     string
	content  []byte
	modified time.Time
}

func newHistory() *history { return &history{used: map[string]bool{}} }

// Join makes a store that has just been opened a part of the run. It returns
// the number of files that it has put back.
func (r *Run) Join(s *Store) (restored int, err error) {
	known, _ := r.histories.LoadOrStore([2]string{s.dir, s.key}, s.history)
	s.history = known.(*history)
	return s.history.restore(s.dir)
}

// Unsweep says that the run was cut short after all, perhaps before it came to
// another store of this key. It puts back the files that were swept and returns
// their number. No later store of the key sweeps in this run.
func (s *Store) Unsweep() (restored int, err error) {
	s.history.add(nil, false)
	return s.history.restore(s.dir)
}

// add notes how a store ended, and returns the same for all the stores so far.
func (h *history) add(used map[string]bool, complete bool) (allUsed []string, allComplete bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.Copy(h.used, used)
	h.partial = h.partial || !complete
	return slices.Collect(maps.Keys(h.used)), !h.partial
}

// remove deletes a file so that restore can put it back.
func (h *history) remove(path string) error {
	info, statErr := os.Stat(path)
	content, err := os.ReadFile(path)
	if err = errors.Join(statErr, err); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.swept = append(h.swept, deleted{path, content, info.ModTime()})
	return nil
}

func (h *history) restore(dir string) (restored int, err error) {
	h.mu.Lock()
	none := len(h.swept) == 0
	h.mu.Unlock()
	if none {
		return 0, nil
	}
	// The files are taken under the folder's lock, so that a store which finds none left finds them on disk.
	unlock, err := safefile.LockDir(dir)
	if err != nil {
		return 0, fmt.Errorf("cannot put swept files back in %s: %w", dir, err)
	}
	defer unlock()
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, file := range h.swept {
		if _, err := os.Lstat(file.path); !errors.Is(err, fs.ErrNotExist) {
			continue // it has been written again since
		}
		if writeErr := safefile.Write(file.path, file.content); writeErr != nil {
			err = errors.Join(err, fmt.Errorf("cannot put back %s: %w", file.path, writeErr))
			continue
		}
		_ = os.Chtimes(file.path, time.Time{}, file.modified) // on failure, prune merely keeps the file for longer
		restored++
	}
	h.swept = nil
	return restored, err
}
