package stepfile

import (
	"maps"
	"slices"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/script"
)

// renewal is what came of writing one use of a v1 file anew: a step with new code, or why the old is kept.
type renewal struct {
	step Latest
	from cache.Entry
	kept string
}

// AddRenewal notes that a use of a v1 file has new code, or else why its old code is kept.
func (l *Ledger) AddRenewal(f File, step Latest, kept string) {
	if l.renewals[f.Path] == nil {
		l.renewals[f.Path] = map[int]renewal{}
	}
	l.renewals[f.Path][f.Use] = renewal{step, f.Entry, kept}
}

// HasRenewal reports whether this run has tried to write a use anew.
func (l *Ledger) HasRenewal(f File) bool { return l.renewals[f.Path][f.Use].step != nil }

// saveRenewals rewrites one file. Its uses share a format, and may share code, so either all are rewritten or none.
func (l *Ledger) saveRenewals(byUse map[int]renewal) {
	uses := slices.Sorted(maps.Keys(byUse))
	first := byUse[uses[0]]
	s, kept := first.step(), ""
	hasNewCode := func(use int) bool {
		return byUse[use].step != nil || slices.ContainsFunc(l.postponed, func(c Change) bool { return c.Path == s.Path && c.Use == use })
	}
	s.update(func(entry cache.Entry, found bool) cache.Entry {
		if !found {
			return first.from
		}
		if entry.Code != first.from.Code || !Renewable(entry) { // it has changed while the test ran
			return entry
		}
		if i := slices.IndexFunc(uses, func(use int) bool { return byUse[use].kept != "" }); i >= 0 {
			notes := entry.Notes(1)
			kept = byUse[uses[i]].kept
			notes.Kept = kept
			return entry.WithNotes(1, notes)
		}
		for use := range max(slices.Max(script.Uses(entry.Code)), entry.Notes(1).Uses, s.Shelf.Uses[s.Path]) {
			if !hasNewCode(use + 1) {
				return entry
			}
		}
		for _, use := range uses {
			step := byUse[use].step()
			if sharesCode(entry, use) && script.Digest(step.Code, 1) == script.Digest(entry.Code, 1) {
				entry = withFindingsOf(entry, step.Use, step.Notes)
			} else {
				entry = Rewritten(entry, use, step.Code, step.Notes)
			}
		}
		return entry
	})
	if kept != "" {
		s.Warn("its file stays in format v1, since %s. To have it written anew, delete the file.", kept)
	}
}
