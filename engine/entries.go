package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/nearest"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// entries is what a scenario knows of the cache beyond what is on disk.
type entries struct {
	// written is the code of the files that this run generated or healed, saved
	// or not, so that a later use runs what the next run will.
	written map[string]cache.Entry
	heals   []change
	// unconfirmed holds, for each loaded entry with that mark, a step that
	// replayed it cleanly: nil before the first, and gone after an unclean one.
	unconfirmed map[string]*Step
}

// change is new code for one use of an entry.
type change struct {
	step        Step
	by          string
	unconfirmed bool
}

// load returns the code of the step's entry, or "" for a miss outside strict mode.
func (e *Engine) load(s *Step) (string, error) {
	entry, err := e.current(s)
	switch s.entry = entry; {
	case err == nil:
		if _, ok := e.entries.written[s.file]; !ok {
			e.entries.loaded(s, entry)
		}
		// Blank lines in place of the header make errors name the file's own lines.
		return strings.Repeat("\n", max(entry.Line-1, 1)) + entry.Code, nil
	case errors.Is(err, cache.ErrNewerFormat):
		s.stopped = true
		failed := e.fail(s, failure.ErrIncurable, "the step's file was written by a newer prettyplay", err)
		failed.Next = "Upgrade prettyplay."
		return "", failed
	case e.cfg.Settings.Strict:
		return "", e.strictMiss(s, err)
	case !errors.Is(err, cache.ErrMiss):
		e.warn(s, "the step is written anew: %v", err)
	}
	return "", nil
}

func (e *Engine) current(s *Step) (cache.Entry, error) {
	if entry, ok := e.entries.written[s.file]; ok {
		return entry, nil
	}
	return e.cfg.Store.Load(s.typ(), s.prepared.AddressingText)
}

func (n *entries) loaded(s *Step, entry cache.Entry) {
	if entry.Unconfirmed && s.use == 1 {
		if n.unconfirmed == nil {
			n.unconfirmed = map[string]*Step{}
		}
		n.unconfirmed[s.file] = nil
	}
}

func (n *entries) replayed(s *Step) {
	if _, marked := n.unconfirmed[s.file]; marked && len(s.halfRun) == 0 {
		n.unconfirmed[s.file] = s
	} else {
		delete(n.unconfirmed, s.file)
	}
}

// stage makes an accepted candidate the code of its use for the rest of the run.
func (e *Engine) stage(s *Step, a attempt) change {
	entry, _ := e.current(s) // a file that cannot be used is replaced
	if e.entries.written == nil {
		e.entries.written = map[string]cache.Entry{}
	}
	e.entries.written[s.file] = rewritten(entry, s.use, a.Code, cache.Notes{})
	delete(e.entries.unconfirmed, s.file)
	return change{step: *s, by: a.by, unconfirmed: len(s.halfRun) > 0 || s.redone}
}

// save writes a change into the entry as it is now, which another process may
// have added to. A cache that cannot be written fails no test.
func (e *Engine) save(c change) {
	s := &c.step
	var kept error
	staged := e.entries.written[s.file]
	written, err := e.cfg.Store.Update(s.typ(), s.prepared.AddressingText, func(entry cache.Entry, found bool) cache.Entry {
		switch {
		case !found:
			entry = staged
		case sameCode(script.Function(entry.Code, s.use), s.code):
			return entry
		case handWritten(entry, s.use):
			kept = errors.New("the step's file was edited by hand while the test ran")
			return entry
		default:
			entry = rewritten(entry, s.use, s.code, staged.Notes(s.use))
		}
		entry.By, entry.Unconfirmed = c.by, entry.Unconfirmed || c.unconfirmed
		return entry
	})
	e.saved(s, written, errors.Join(err, kept))
}

func (e *Engine) saved(s *Step, written bool, err error) {
	if err != nil {
		e.emit(s, event.Event{Kind: event.CacheSkipped, Source: s.source, Text: err.Error(), Err: err})
	} else if written {
		e.emit(s, event.Event{Kind: event.CacheSaved, Source: s.source, Code: e.shown(s, s.code)})
	}
}

// writeHeals saves the heals of a test that passed, and lifts the mark from the
// unconfirmed entries that it replayed cleanly.
func (e *Engine) writeHeals(passed bool) {
	for _, c := range e.entries.heals {
		if passed {
			e.save(c)
		} else {
			e.emit(&c.step, event.Event{Kind: event.CacheSkipped, Source: c.step.source, Text: "the heal is dropped, since the test did not pass"})
		}
	}
	if !passed || e.cfg.Settings.Strict {
		return
	}
	for _, s := range e.done {
		if e.entries.unconfirmed[s.file] != s {
			continue
		}
		written, err := e.cfg.Store.Update(s.typ(), s.prepared.AddressingText, func(entry cache.Entry, found bool) cache.Entry {
			if !found {
				entry.Code = s.code
			}
			// Other code than this run replayed stays as another process marked it.
			entry.Unconfirmed = entry.Unconfirmed && !sameCode(script.Function(entry.Code, s.use), s.code)
			return entry
		})
		e.saved(s, written, err)
	}
}

func (e *Engine) sweep(sweep bool) {
	swept, err := e.cfg.Store.Close(sweep)
	for _, entry := range swept {
		e.cfg.Emit(event.Event{Kind: event.CacheSwept, Key: e.cfg.Key, Sentence: entry.Text, Type: string(entry.Type), File: entry.Path})
	}
	if err != nil {
		e.cfg.Warn("the sweep is incomplete: " + err.Error())
	}
}

func (e *Engine) strictMiss(s *Step, err error) error {
	if !errors.Is(err, cache.ErrMiss) {
		failed := e.fail(s, failure.ErrCacheMiss, "the step's file cannot be used", err)
		failed.Next = "Repair the file, or run the test without strict mode and commit the file that it writes."
		return failed
	}
	var texts []string
	for _, entry := range e.cfg.Store.Entries() {
		if entry.Type == s.typ() {
			texts = append(texts, strings.TrimSpace(entry.Text))
		}
	}
	failed := e.fail(s, failure.ErrCacheMiss, "the step has no file, and strict mode generates none", nil)
	failed.File = shortPath(s.file)
	failed.Next = "Run the test without strict mode, and commit the step files."
	if similar := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !sentence.SameButValues(s.prepared, text) }); len(similar) > 0 {
		texts = similar
		failed.Next += "\nThe two differ only in a value. If it changes from run to run, write it as {{ params.name }} and pass prettyplay.Params (a capture needs no Params)."
	}
	if near := nearest.Of(s.sentence(), texts, 1); len(near) > 0 {
		failed.Cause = fmt.Errorf("the nearest cached sentence is: %s", near[0])
	}
	return failed
}
