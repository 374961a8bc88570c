// Package cache keeps step code in files that are committed beside the tests.
//
//	store, err := cache.Open("testdata/prettyplay", "", "TestCheckout")
//	entry, err := store.Load(cache.Action, "click Pay")
//	swept, err := store.Close(passed)
//
// Each step is one file, <root>/<path>/<key folder>/<address>.js, whose header
// names its key, type and text. Any number of goroutines and processes may
// share a cache. docs/internals/cache.md describes the format and the sweep.
package cache

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/safefile"
)

// Store is the entries of one key. It is safe for concurrent use.
type Store struct {
	dir, key  string
	otherKeys func() []string
	history   *history

	mu      sync.Mutex
	touched map[string]bool // by file name
	visit   *visit          // nil once closed
	spared  []Entry
}

// Open returns the store of key in the folder path under root, which need not
// exist. It does not touch the cache. The store must be closed: until then, no
// other store of this key sweeps.
func Open(root, path, key string) (*Store, error) {
	if strings.TrimSpace(key) == "" {
		return nil, fmt.Errorf("%w: the key is empty; give the scenario a name", failure.ErrConfig)
	}
	// A backslash separates on every system, so that a path means the same on all.
	local := filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if path != "" && (!filepath.IsLocal(local) || strings.ContainsAny(path, ":\x00")) {
		return nil, fmt.Errorf("%w: the cache path %q must be a relative path that stays inside cache_root", failure.ErrConfig, path)
	}
	dir, err := filepath.Abs(filepath.Join(root, local, Folder(key)))
	if err != nil {
		return nil, fmt.Errorf("%w: cache_root %q: %w", failure.ErrConfig, root, err)
	}
	key = validText(key)
	s := &Store{dir: dir, key: key, history: newHistory(), touched: map[string]bool{}, visit: arrive(dir + "\x00" + key)}
	s.otherKeys = sync.OnceValue(s.readOtherKeys)
	return s, nil
}

// Path returns the file of a step, whether or not it exists.
func (s *Store) Path(typ Type, text string) string {
	return filepath.Join(s.dir, Address(s.key, typ, text)+".js")
}

// Load reads the entry of a step and, if that succeeds, spares it from the sweep.
func (s *Store) Load(typ Type, text string) (Entry, error) {
	e, err := Read(s.Path(typ, text))
	if err != nil {
		return Entry{}, err
	}
	s.touch(e.Path)
	return e, nil
}

// Update saves the Code, By, marks and [Notes] that change returns, and spares the
// entry from the sweep. No other writer comes between the read and the write,
// so change must not itself call Update. A file that cannot be read is an error,
// unless it is [Replaceable]; then it counts as not found.
// Nothing is written when all but By stay as they were. A pin is never lifted.
func (s *Store) Update(typ Type, text string, change func(old Entry, found bool) Entry) (written bool, err error) {
	path := s.Path(typ, text)
	unlock, err := safefile.LockDir(s.dir)
	if err != nil {
		return false, fmt.Errorf("cannot write %s: %w", path, err)
	}
	defer unlock()

	old, err := Read(path)
	found := err == nil
	if !found {
		if !Replaceable(err) {
			return false, err
		}
		old = Entry{}
	}
	e := change(old, found)
	e.Key, e.Type, e.Text = s.key, typ, text
	e.notes, e.Pinned = cmp.Or(e.notes, old.notes), e.Pinned || old.Pinned
	if found {
		e.preamble = old.preamble
	}
	e.Created = time.Now().Format(time.DateOnly)
	if found && tidy(e.Code) == tidy(old.Code) {
		if e.Unconfirmed == old.Unconfirmed && e.Pinned == old.Pinned && e.notes == old.notes && e.V1 == old.V1 {
			s.touch(path)
			return false, nil
		}
		e.Created, e.By = old.Created, old.By
	}

	content := format(e)
	if _, err := parse(content); err != nil {
		return false, fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := safefile.Write(path, []byte(content)); err != nil {
		return false, fmt.Errorf("cannot write %s: %w", path, err)
	}
	s.touch(path)
	return true, nil
}

// Entries returns this key's readable entries. It spares none from the sweep.
func (s *Store) Entries() []Entry {
	return slices.DeleteFunc(entriesIn(s.dir), func(e Entry) bool { return e.Key != s.key })
}

func entriesIn(dir string) []Entry {
	files, _ := os.ReadDir(dir)
	var entries []Entry
	for _, file := range files {
		if !entryName.MatchString(file.Name()) {
			continue
		}
		if e, err := Read(filepath.Join(dir, file.Name())); err == nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func (s *Store) touch(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.touched[filepath.Base(path)] = true
}

// Elsewhere returns the entries that other keys of the same cache path hold for a
// step. Its first call reads every file there; keys that come later are not seen.
func (s *Store) Elsewhere(typ Type, text string) []Entry {
	var entries []Entry
	for _, key := range s.otherKeys() {
		if e, err := Read(filepath.Join(filepath.Dir(s.dir), Folder(key), Address(key, typ, text)+".js")); err == nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func (s *Store) readOtherKeys() (keys []string) {
	folders, _ := os.ReadDir(filepath.Dir(s.dir))
	for _, folder := range folders {
		for _, e := range entriesIn(filepath.Join(filepath.Dir(s.dir), folder.Name())) {
			if e.Key != s.key {
				keys = append(keys, e.Key)
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
