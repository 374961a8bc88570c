package engine

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Shelf is the step files of one key, for one pass through its steps.
type Shelf struct {
	key   string
	store *cache.Store
	uses  map[string]int // passes per file
	// scratch marks the shelf of a [Trial], whose steps leave nothing on disk.
	scratch bool
}

// NewShelf returns a shelf on which no sentence has been used yet.
func NewShelf(key string, store *cache.Store) *Shelf {
	return &Shelf{key: key, store: store, uses: map[string]int{}}
}

// slot is where a step's code is kept: one use of one file.
type slot struct {
	shelf *Shelf
	file  string // stands for the address too
	use   int
	entry cache.Entry // as the step found it; with no code after a miss
}

// files is what a scenario knows of the cache beyond what is on disk.
type files struct {
	// written holds the entries that this run generated or healed, saved or not,
	// so that a later use runs what the next run will.
	written map[string]cache.Entry
	// postponed is saved only if the test passes.
	postponed []change
	// renoted are the replays that found out what their files did not say.
	renoted []*Step
	// renewals are the uses of v1 files that were written anew, by file.
	renewals map[string]map[int]renewal
	// unconfirmed holds, for each loaded entry with that mark, a step that
	// replayed it cleanly: nil before the first, and gone after an unclean one.
	unconfirmed map[string]*Step
}

func newFiles() files {
	return files{written: map[string]cache.Entry{}, renewals: map[string]map[int]renewal{}, unconfirmed: map[string]*Step{}}
}

// change is new code for one use of an entry.
type change struct {
	step        Step
	by          string
	lender      *cache.Entry
	unconfirmed bool
}

// load sets s.entry. Outside strict mode, a damaged file that holds nothing of a person's is a miss.
func (f *files) load(s *Step) (err error) {
	s.entry, err = f.current(s)
	switch {
	case err == nil:
		if _, ours := f.written[s.file]; !ours && s.entry.Unconfirmed && s.use == 1 {
			f.unconfirmed[s.file] = nil
		}
	case errors.Is(err, cache.ErrNewerFormat):
		s.stopped = true
		return advise(s.Fail(failure.ErrIncurable, "the step's file was written by a newer prettyplay", err), "Upgrade prettyplay.")
	case !cache.Replaceable(err):
		s.stopped = true
		kind := failure.ErrIncurable
		if s.cfg.Settings.Strict {
			kind = failure.ErrCacheMiss
		}
		return advise(s.Fail(kind, "the step's file cannot be used, and may hold code that a person wrote", err),
			"Repair the file. To regenerate the step, delete it.")
	case s.cfg.Settings.Strict:
		return s.strictMiss(err)
	case !errors.Is(err, cache.ErrMiss):
		s.warn("the step is written anew: %v", err)
	}
	return nil
}

func (f *files) current(s *Step) (cache.Entry, error) {
	if entry, ok := f.written[s.file]; ok {
		return entry, nil
	} else if s.shelf.scratch {
		return cache.Entry{}, cache.ErrMiss
	}
	return s.shelf.store.Load(s.typ(), s.prepared.AddressingText)
}

func (f *files) replayed(s *Step) {
	if _, marked := f.unconfirmed[s.file]; marked && len(s.halfRun) == 0 {
		f.unconfirmed[s.file] = s
	} else {
		delete(f.unconfirmed, s.file)
	}
}

// keep makes a change the code of its use for the rest of the run. It is saved
// now, or else when the test has passed.
func (f *files) keep(c change, now bool) {
	s := &c.step
	entry, _ := f.current(s) // a file that cannot be used is replaced
	if c.lender != nil {
		entry = *c.lender // with its later uses, and its marks of a person's code
	}
	if c.lender != nil && entry.ByHand(1) {
		s.notes.Digest = entry.Notes(1).Digest
		f.written[s.file] = entry.WithNotes(1, s.notes)
	} else {
		entry.By = c.by
		f.written[s.file] = rewritten(entry, s.use, s.code, s.notes)
	}
	delete(f.unconfirmed, s.file)
	f.postponed = slices.DeleteFunc(f.postponed, func(old change) bool { return old.step.file == s.file && old.step.use == s.use })
	if now {
		f.save(c)
	} else {
		f.postponed = append(f.postponed, c)
	}
}

// save writes a change into the entry as it is now, which another process may have added to.
func (f *files) save(c change) {
	s := &c.step
	s.update(func(entry cache.Entry, found bool) cache.Entry {
		switch {
		case !found:
			entry = f.written[s.file]
		case sameCode(script.Function(entry.Code, s.use), s.code) || entry.ByHand(s.use):
			return entry // a person may have edited it while the test ran
		default:
			entry = rewritten(entry, s.use, s.code, f.written[s.file].Notes(s.use))
		}
		entry.By, entry.Unconfirmed = c.by, entry.Unconfirmed || c.unconfirmed
		return entry
	})
}

// update changes the step's file. A cache that cannot be written fails no test.
func (s *Step) update(change func(cache.Entry, bool) cache.Entry) {
	if s.shelf.scratch {
		return
	}
	if written, err := s.shelf.store.Update(s.typ(), s.prepared.AddressingText, change); err != nil {
		s.emit(event.Event{Kind: event.CacheSkipped, Source: s.source, Text: err.Error(), Err: err})
	} else if written {
		s.emit(event.Event{Kind: event.CacheSaved, Source: s.source, Code: s.shown(s.code)})
	}
}

// close saves the renewals and heals of a test that passed, and lifts the mark from the
// unconfirmed entries that it replayed cleanly.
func (f *files) close(passed bool) {
	for _, file := range slices.Sorted(maps.Keys(f.renewals)) {
		if passed {
			f.saveRenewals(f.renewals[file])
		}
	}
	for _, c := range f.postponed {
		if passed {
			f.save(c)
		} else {
			c.step.emit(event.Event{Kind: event.CacheSkipped, Source: c.step.source, Text: "the heal is dropped, since the test did not pass"})
		}
	}
	for _, s := range f.renoted {
		if passed {
			s.saveFindings()
		}
	}
	for _, s := range f.unconfirmed {
		if s == nil || !passed || s.cfg.Settings.Strict {
			continue
		}
		s.update(func(entry cache.Entry, found bool) cache.Entry {
			if !found {
				entry = s.entry
			}
			// Other code than this run replayed stays as another process marked it.
			entry.Unconfirmed = entry.Unconfirmed && !sameCode(script.Function(entry.Code, s.use), s.code)
			return entry
		})
	}
}

func sameCode(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
