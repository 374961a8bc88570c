// Package stepfile decides what a step reads from its file, and what is written back and when.
//
// A [File] is one use of one sentence's file. A [Ledger] holds a scenario's
// changes until the test has passed. Neither knows of a browser.
package stepfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Shelf is the step files of one key, for one pass through its steps.
type Shelf struct {
	Key   string
	Store *cache.Store
	// Uses counts, by path, how often each file's sentence has passed.
	Uses map[string]int
	// Scratch marks a shelf whose steps neither read nor write the disk.
	Scratch bool
}

// File is where a step's code is kept. A sentence that a test says twice has one file and two uses.
type File struct {
	Shelf      *Shelf
	Type       cache.Type
	Text, Path string
	Use        int
	// Entry is the file as the step found it. It has no code after a miss.
	Entry cache.Entry
}

// For returns the file of a rendered sentence, at its next use. If f is that file already, it keeps its use.
func (f File) For(text string) File {
	if path := f.Shelf.Store.Path(f.Type, text); path != f.Path {
		f.Path, f.Use = path, f.Shelf.Uses[path]+1
	}
	f.Text = text
	return f
}

// ByHand reports whether a person wrote, edited or pinned the code.
func (f File) ByHand() bool { return f.Entry.ByHand(f.Use) }

// Source returns the code of all uses. Blank lines in place of the header make errors name the file's own lines.
func (f File) Source() string { return strings.Repeat("\n", max(f.Entry.Line-1, 1)) + f.Entry.Code }

// Function returns the code of this use, as a file of its own.
func (f File) Function() string { return strings.TrimLeft(script.Function(f.Source(), f.Use), "\n") }

// SharesCode reports whether this is a later use that runs the code of the first.
func (f File) SharesCode() bool { return sharesCode(f.Entry, f.Use) }

// Notes returns the notes that apply to this use. A use that shares the first one's code may share its findings too.
func (f File) Notes() cache.Notes {
	notes, first := f.Entry.Notes(f.Use), f.Entry.Notes(1)
	if !hasFindings(notes) && f.Use <= first.Uses && f.SharesCode() {
		notes = withFindings(notes, first)
	}
	notes.ExactOnly = notes.ExactOnly || first.ExactOnly && f.SharesCode()
	return notes
}

// IsNewUse reports whether the use shares the code of the first, and has never run.
func (f File) IsNewUse() bool { return f.SharesCode() && !hasFindings(f.Notes()) }

// LacksFingerprints reports whether the file does not say which elements its code is about, so that a heal would be a guess.
func (f File) LacksFingerprints() bool {
	switch {
	case f.Entry.Notes(1).Digest == "":
		return true
	case f.Type == cache.Assertion || len(f.Notes().Targets) > 0 || f.IsNewUse(): // a new use may need other code
		return false
	}
	return gate.Works(f.Function())
}

const maxLenders = 3

// Lenders returns the files that other tests have for the same sentence, each with different code, a person's first.
func (f File) Lenders() []cache.Entry {
	rank := func(e cache.Entry) int {
		if e.ByHand(1) {
			return 0
		}
		return 1
	}
	all := f.Shelf.Store.Elsewhere(f.Type, f.Text)
	slices.SortStableFunc(all, func(a, b cache.Entry) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(b.Created, a.Created)) })
	var chosen []cache.Entry
	seen := map[string]bool{}
	for _, e := range all {
		id := script.Digest(e.Code, 1) + strings.Join(e.Notes(1).Targets, "\n")
		if !seen[id] && !e.Unconfirmed && len(chosen) < maxLenders {
			chosen = append(chosen, e)
			seen[id] = true
		}
	}
	return chosen
}
