package stepfile

// This file changes entries in memory. The "findings" of a use are the notes that only a run can supply: its fingerprints, its
// answer, its timing, and the texts that do not satisfy it (Besides).

import (
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/script"
)

// ByResolver is the author of the code that the built-in resolver wrote.
const ByResolver = "builtin"

// Rewritten returns entry with new code and notes for one use.
func Rewritten(entry cache.Entry, use int, code string, notes cache.Notes) cache.Entry {
	if entry.Code != "" {
		code = script.Splice(entry.Code, use, code)
	}
	next := entry.WithCode(code).WithNotes(use, notes)
	// A splice may move the helpers of other uses, so their digests are taken again.
	for _, n := range script.Uses(next.Code) {
		if n == use || !entry.ByHand(n) {
			notes := next.Notes(n)
			notes.Digest = script.Digest(next.Code, n)
			next = next.WithNotes(n, notes)
		}
	}
	return next
}

func sameCode(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

// sharesCode reports whether a use runs the code of the first.
func sharesCode(entry cache.Entry, use int) bool {
	return use > 1 && !slices.Contains(script.Uses(entry.Code), use)
}

func hasFindings(notes cache.Notes) bool { return notes.Timing != "" || notes.Answer != "" }

// withFindings returns notes with what a run has found out.
func withFindings(notes, from cache.Notes) cache.Notes {
	notes.Targets, notes.Timing, notes.Answer, notes.Besides = from.Targets, from.Timing, from.Answer, from.Besides
	return notes
}

// SameFindings reports whether two runs found out the same.
func SameFindings(a, b cache.Notes) bool {
	return a.Timing == b.Timing && a.Answer == b.Answer && slices.Equal(a.Besides, b.Besides) && slices.Equal(a.Targets, b.Targets)
}

// withFindingsOf returns entry with what has been found out about one of its uses.
func withFindingsOf(entry cache.Entry, use int, found cache.Notes) cache.Entry {
	if first := entry.Notes(1); sharesCode(entry, use) {
		first.Uses = max(first.Uses, use)
		if entry = entry.WithNotes(1, first); SameFindings(first, found) {
			return entry.WithNotes(use, cache.Notes{})
		}
	}
	return entry.WithNotes(use, withFindings(entry.Notes(use), found))
}

// withDigests adds digests to a file that has none, once each of its functions has findings.
func withDigests(entry cache.Entry) cache.Entry {
	uses := script.Uses(entry.Code)
	if Renewable(entry) { // a digest would vouch for code that may have been edited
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

// Renewable reports whether a file is the resolver's own, of format v1, and has not been tried before.
func Renewable(entry cache.Entry) bool {
	return entry.V1 && entry.By == ByResolver && !entry.Unconfirmed && entry.Notes(1).Kept == "" && !entry.Edited()
}

// WithNewUse returns entry with a use that was tried at a prompt. It leaves alone code that a person wrote.
func WithNewUse(entry cache.Entry, found bool, use int, tried cache.Entry, unconfirmed bool) cache.Entry {
	code, notes := script.Function(tried.Code, 1), tried.Notes(1)
	switch {
	case found && entry.ByHand(use):
		return entry
	case found && sharesCode(entry, use) && sameCode(script.Function(entry.Code, use), code):
		return withFindingsOf(entry, use, notes)
	}
	entry = Rewritten(entry, use, code, notes)
	entry.By, entry.Unconfirmed = tried.By, entry.Unconfirmed || unconfirmed
	return entry
}
