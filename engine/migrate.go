package engine

// This file brings a step's file up to date. A replay finds out what the file does
// not say: fingerprints, the answer, the timing. A passing test outside strict mode saves that.

import (
	"context"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

// shares reports whether a use runs the code of the first.
func shares(entry cache.Entry, use int) bool {
	return use > 1 && !slices.Contains(script.Uses(entry.Code), use)
}

// notesOf returns the notes that a use goes by. One that shares the code of the first may share what was found out about it too.
func notesOf(entry cache.Entry, use int) cache.Notes {
	notes, first := entry.Notes(use), entry.Notes(1)
	if !hasFindings(notes) && use <= first.Uses && shares(entry, use) {
		notes = withFindings(notes, first)
	}
	notes.ExactOnly = notes.ExactOnly || first.ExactOnly && shares(entry, use)
	return notes
}

func hasFindings(notes cache.Notes) bool { return notes.Timing != "" || notes.Answer != "" }

// withFindings returns notes with what a run has found out.
func withFindings(notes, from cache.Notes) cache.Notes {
	notes.Targets, notes.Timing, notes.Answer, notes.Besides = from.Targets, from.Timing, from.Answer, from.Besides
	return notes
}

func sameFindings(a, b cache.Notes) bool {
	return a.Timing == b.Timing && a.Answer == b.Answer && slices.Equal(a.Besides, b.Besides) && slices.Equal(a.Targets, b.Targets)
}

// lacksFingerprints reports whether the step's file does not say which elements its code is about, so that a heal would be a guess.
func (s *Step) lacksFingerprints() bool {
	switch {
	case s.entry.Notes(1).Digest == "":
		return true
	case s.req.Assertion || len(s.notes.Targets) > 0 || shares(s.entry, s.use) && !hasFindings(s.notes): // a new use may need other code
		return false
	}
	return gate.Works(s.code)
}

// takeFingerprints prepares env to take those that the file lacks. Done notes them, after a run that has passed.
func (s *Step) takeFingerprints(ctx context.Context, env *script.Env) (done func()) {
	newUse := shares(s.entry, s.use) && !hasFindings(s.notes)
	switch {
	case s.cfg.Settings.Strict || !newUse && !s.lacksFingerprints() || s.entry.ByHand(s.use):
		return func() {}
	case effect.HasWays(s.code): // its inputs are not the ones that were proposed
		return func() { s.notes.Targets = s.entry.Notes(1).Targets }
	}
	g := gate.New(s.page, s.prepared, *env)
	_ = g.Admit(s.code) // the guard follows the code that was admitted last
	env.Driver = g.Guard(ctx, env.Driver)
	return func() { s.notes.Targets = g.Fingerprints(ctx, s.code, s.run) }
}

// failOutdated ends a step whose failed code has no fingerprints.
func (s *Step) failOutdated(ctx context.Context) error {
	failed := s.Fail(failure.ErrIncurable, "the cached code failed, and is not healed since its file has no fingerprints yet", s.run.Err)
	if s.req.Assertion && s.Writer().Gate().Contradicts(ctx, s.run) != nil {
		failed.Kind = failure.ErrProductDefect
	}
	s.stopped = true
	return advise(failed, "Fix the product. If it changed on purpose, delete the step's file.")
}

// renote has what a replay found out saved, if the test passes. A person's file is left as it is.
func (f *files) renote(s *Step) {
	switch {
	case !s.entry.ByHand(s.use):
		if !s.cfg.Settings.Strict {
			f.renoted = append(f.renoted, s)
		}
	case strings.Contains(s.notes.Answer, " from "):
		s.warn("its answer is watched on every run, which is slow. To save that time, add to the header of its file: // step.answer: %q", s.notes.Answer)
	}
}

func (s *Step) saveFindings() {
	s.update(func(entry cache.Entry, found bool) cache.Entry {
		if !found {
			entry = s.entry
		}
		if !sameCode(script.Function(entry.Code, s.use), s.code) || entry.ByHand(s.use) {
			return entry
		}
		return withDigests(withFindingsOf(entry, s.use, s.notes))
	})
}

// withFindingsOf returns entry with what has been found out about one of its uses.
func withFindingsOf(entry cache.Entry, use int, found cache.Notes) cache.Entry {
	if first := entry.Notes(1); shares(entry, use) {
		first.Uses = max(first.Uses, use)
		if entry = entry.WithNotes(1, first); sameFindings(first, found) {
			return entry.WithNotes(use, cache.Notes{})
		}
	}
	return entry.WithNotes(use, withFindings(entry.Notes(use), found))
}

// withDigests gives a file that has none its digests, once each of its functions has been found out about.
func withDigests(entry cache.Entry) cache.Entry {
	uses := script.Uses(entry.Code)
	if renewable(entry) { // a digest would vouch for code that may have been edited
		return entry
	}
	if slices.ContainsFunc(uses, func(n int) bool { return entry.Notes(n).Digest != "" || !hasFindings(entry.Notes(n)) }) {
		return entry
	}
	for _, n := range uses {
		notes := entry.Notes(n)
		notes.Digest = script.Digest(entry.Code, n)
		entry = entry.WithNotes(n, notes)
	}
	return entry
}
