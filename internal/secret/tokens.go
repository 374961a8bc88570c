package secret

import (
	"iter"
	"slices"
)

// The tokens are bounded, since an app that signs the address of every image makes them without end.
const mostTokens, longestToken = 1000, 8 << 10

// tokens holds many long values. An index of their pieces keeps a search from growing with their number.
type tokens struct {
	values []string // oldest first
	known  map[string]bool
	// entries covers the values indexed so far. Indexing waits until a text is searched, which a passing replay seldom needs.
	entries [][]entry
	pieces  map[uint64][]int // the values that have each piece
}

func (t *tokens) add(value string) {
	if t.known[value] || len(value) > longestToken {
		return
	}
	if t.known == nil || len(t.values) == mostTokens {
		kept := t.values[len(t.values)/2:]
		*t = tokens{known: map[string]bool{}, pieces: map[uint64][]int{}}
		for _, value := range kept {
			t.add(value)
		}
	}
	t.values, t.known[value] = append(t.values, value), true
}

// sharing returns the entries of the values that have a piece in common with text, and are not to be skipped.
func (t *tokens) sharing(text []char, skip func(value string) bool) (entries []entry) {
	if len(text) < minPiece {
		return nil
	}
	t.index()
	seen := map[int]bool{}
	for piece := range piecesOf(text) {
		for _, i := range t.pieces[piece] {
			if !seen[i] && !skip(t.values[i]) {
				entries = append(entries, t.entries[i]...)
			}
			seen[i] = true
		}
	}
	return entries
}

func (t *tokens) index() {
	for i := len(t.entries); i < len(t.values); i++ {
		t.entries = append(t.entries, entriesOf(Mask, t.values[i]))
		for _, e := range t.entries[i] {
			for piece := range piecesOf(e.chars) {
				if !slices.Contains(t.pieces[piece], i) {
					t.pieces[piece] = append(t.pieces[piece], i)
				}
			}
		}
	}
}

// piecesOf yields each run of minPiece characters, as their low bytes.
func piecesOf(chars []char) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		var piece uint64
		for i, c := range chars {
			if piece = piece<<8 | uint64(byte(c.r)); i >= minPiece-1 && !yield(piece) {
				return
			}
		}
	}
}
