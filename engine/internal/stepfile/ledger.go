package stepfile

import (
	"maps"
	"slices"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Version is the code and notes that a step has for its file.
type Version struct {
	File
	Code  string
	Notes cache.Notes
	// Emit and Warn report on the saving, as events and warnings of the step.
	Emit func(event.Event)
	Warn func(format string, args ...any)
}

// Latest returns a step's version when the test ends, since a group's recovery may change it until then.
type Latest func() Version

// Change is new code for one use of a file.
type Change struct {
	Version
	By string
	// Lender is the file that the code is borrowed from, if it is.
	Lender *cache.Entry
	// Unconfirmed marks code that passed on a page which failed code had already worked on.
	Unconfirmed bool
}

// Ledger is what a scenario knows of its files beyond what is on disk.
type Ledger struct {
	// Written holds, by path, the entries that this run generated or healed, saved or not,
	// so that a later use runs what the next run will.
	Written map[string]cache.Entry
	// postponed, findings and renewals are saved only if the test passes.
	postponed []Change
	findings  []Latest
	renewals  map[string]map[int]renewal // by path and use
	// unconfirmed has a key for each loaded file that is marked unconfirmed. The value is nil at first, and then a step that
	// replayed the file cleanly. The key is deleted if a replay is not clean.
	unconfirmed map[string]Latest
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	return &Ledger{Written: map[string]cache.Entry{}, renewals: map[string]map[int]renewal{}, unconfirmed: map[string]Latest{}}
}

// Load is [Ledger.Current] for a step that is about to run.
func (l *Ledger) Load(f File) (cache.Entry, error) {
	entry, err := l.Current(f)
	if _, ours := l.Written[f.Path]; err == nil && !ours && entry.Unconfirmed && f.Use == 1 {
		l.unconfirmed[f.Path] = nil
	}
	return entry, err
}

// Current returns a file's entry with this run's changes.
func (l *Ledger) Current(f File) (cache.Entry, error) {
	if entry, ok := l.Written[f.Path]; ok {
		return entry, nil
	} else if f.Shelf.Scratch {
		return cache.Entry{}, cache.ErrMiss
	}
	return f.Shelf.Store.Load(f.Type, f.Text)
}

// Replayed notes that a file's code has passed. It did so cleanly if no failed try had sent input first.
func (l *Ledger) Replayed(path string, step Latest, cleanly bool) {
	if _, marked := l.unconfirmed[path]; marked && cleanly {
		l.unconfirmed[path] = step
	} else {
		delete(l.unconfirmed, path)
	}
}

// AddFindings notes that a replay has found out what its file does not say.
func (l *Ledger) AddFindings(step Latest) { l.findings = append(l.findings, step) }

// Keep makes a change the code of its use for the rest of the run. It is saved now, or else when the test has passed.
func (l *Ledger) Keep(c Change, now bool) {
	entry, _ := l.Current(c.File) // a file that cannot be used is replaced
	if c.Lender != nil {
		entry = *c.Lender // with its later uses, and its marks of a person's code
	}
	if c.Lender != nil && entry.ByHand(1) {
		c.Notes.Digest = entry.Notes(1).Digest
		l.Written[c.Path] = entry.WithNotes(1, c.Notes)
	} else {
		entry.By = c.By
		l.Written[c.Path] = Rewritten(entry, c.Use, c.Code, c.Notes)
	}
	delete(l.unconfirmed, c.Path)
	l.postponed = slices.DeleteFunc(l.postponed, func(old Change) bool { return old.Path == c.Path && old.Use == c.Use })
	if now {
		l.save(c)
	} else {
		l.postponed = append(l.postponed, c)
	}
}

// save writes a change into the entry as it is now, which another process may have added to.
func (l *Ledger) save(c Change) {
	c.update(func(entry cache.Entry, found bool) cache.Entry {
		switch {
		case !found:
			entry = l.Written[c.Path]
		case c.isIn(entry) || entry.ByHand(c.Use):
			return entry // a person may have edited it while the test ran
		default:
			entry = Rewritten(entry, c.Use, c.Code, l.Written[c.Path].Notes(c.Use))
		}
		entry.By, entry.Unconfirmed = c.By, entry.Unconfirmed || c.Unconfirmed
		return entry
	})
}

// Close saves what has waited for the test to pass. With confirm, the entries that it replayed cleanly lose the mark unconfirmed.
func (l *Ledger) Close(passed, confirm bool) {
	if !passed {
		for _, c := range l.postponed {
			c.Emit(event.Event{Kind: event.CacheSkipped, Text: "the heal is dropped, since the test did not pass"})
		}
		return
	}
	for _, path := range slices.Sorted(maps.Keys(l.renewals)) {
		l.saveRenewals(l.renewals[path])
	}
	for _, c := range l.postponed {
		l.save(c)
	}
	for _, step := range l.findings {
		step().saveFindings()
	}
	for _, step := range l.unconfirmed {
		if step != nil && confirm {
			step().confirm()
		}
	}
}

func (v Version) saveFindings() {
	v.update(func(entry cache.Entry, found bool) cache.Entry {
		if !found {
			entry = v.Entry
		}
		if !v.isIn(entry) || entry.ByHand(v.Use) {
			return entry
		}
		return withDigests(withFindingsOf(entry, v.Use, v.Notes))
	})
}

func (v Version) confirm() {
	v.update(func(entry cache.Entry, found bool) cache.Entry {
		if !found {
			entry = v.Entry
		}
		// If another process has changed the code since this run replayed it, its mark stays.
		entry.Unconfirmed = entry.Unconfirmed && !v.isIn(entry)
		return entry
	})
}

func (v Version) isIn(entry cache.Entry) bool {
	return sameCode(script.Function(entry.Code, v.Use), v.Code)
}

// update changes the file on disk. A cache that cannot be written fails no test.
func (v Version) update(change func(cache.Entry, bool) cache.Entry) {
	if v.Shelf.Scratch {
		return
	}
	if written, err := v.Shelf.Store.Update(v.Type, v.Text, change); err != nil {
		v.Emit(event.Event{Kind: event.CacheSkipped, Text: err.Error(), Err: err})
	} else if written {
		v.Emit(event.Event{Kind: event.CacheSaved, Code: v.Code})
	}
}
