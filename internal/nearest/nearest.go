// Package nearest finds what a mistyped word most likely meant.
package nearest

import (
	"cmp"
	"slices"
	"strings"
)

// compared bounds the work on long texts: only this many characters after the
// part that two texts share are compared one by one.
const compared = 256

// Of returns up to n distinct candidates, nearest to word first, however far
// they are. Case is ignored, and ties keep the order of candidates.
func Of(word string, candidates []string, n int) []string {
	distances := make(map[string]int, len(candidates))
	var ranked []string
	for _, c := range candidates {
		if _, seen := distances[c]; !seen {
			distances[c] = distance(word, c)
			ranked = append(ranked, c)
		}
	}
	slices.SortStableFunc(ranked, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return ranked[:max(0, min(n, len(ranked)))]
}

// Typo returns the nearest candidate if word could be a slip of the hand for
// it: about one edit in three characters.
func Typo(word string, candidates []string) (string, bool) {
	best := Of(word, candidates, 1)
	if len(best) == 0 || distance(word, best[0]) > max(1, len([]rune(word))/3) {
		return "", false
	}
	return best[0], true
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn x into y.
func distance(x, y string) int {
	a, b := []rune(strings.ToLower(x)), []rune(strings.ToLower(y))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	rest := max(0, len(a)-compared, len(b)-compared)
	a, b = a[:min(len(a), compared)], b[:min(len(b), compared)]

	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)] + rest
}
