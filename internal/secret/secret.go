// Package secret keeps secret values out of text.
//
// A page may encode a secret any number of times, change its case, break it
// over lines or cut it short. So the text is decoded in every way that applies,
// and each reading is searched, without regard to case and white space, for a
// secret or a revealing piece of one. What is found is masked where it stood in
// the original.
//
// There are two grades. A declared secret is hidden from everything, step code
// included: [Set.Redact]. A credential that nobody declared is a guess, and a wrong
// guess must not change a verdict, so it is hidden only from what is written or
// sent to someone: [Set.Scrub].
//
// The browser's inpage/find/secrets.js does the same inside the page, where text
// must be masked before it is shortened or drawn.
package secret

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Set is the secrets of one scenario. The zero value and nil hide nothing. It
// is safe for concurrent use.
type Set struct {
	mu      sync.Mutex
	entries []entry
	listed  string
	found   found
}

// Mask stands in for a hidden value.
const Mask = "«secret»"

type entry struct {
	mask, value string
	chars       []char
	at          *[256][]int // where in chars each character may occur, by its low byte
	// public counts the characters of a URL's origin, which pages show anyway.
	public int
	// encoded marks the base64 of another entry.
	encoded bool
	// word marks a value that could be an ordinary word. It counts only whole, alone and in its own case.
	word bool
}

// A piece of a secret reveals something if it has minPiece characters with a letter
// and a digit among them, or longPiece of any kind. Anything less could be an
// ordinary word: "password123" must not hide the label Password.
const minPiece, longPiece = 8, 16

// groupMarks are what a field adds to a card, phone or licence number. A short secret
// is not looked for across them: "0101" is not in "2027-01-01".
const groupMarks = "-()"

var origin = regexp.MustCompile(`^https?://[^/@]*/`)

func newEntry(mask, value string) entry {
	e := entry{mask: mask, value: value, chars: fold(value), at: new([256][]int), public: len(fold(origin.FindString(value)))}
	for i, c := range e.chars {
		e.at[byte(c.r)] = append(e.at[byte(c.r)], i)
	}
	return e
}

// entriesOf returns the entry of a value, and then those of its base64.
func entriesOf(mask, value string) []entry {
	entries := []entry{newEntry(mask, value)}
	for _, form := range base64Forms(value) {
		e := newEntry(mask, form)
		e.encoded = true
		entries = append(entries, e)
	}
	return entries
}

// Add hides value from now on, showing mask in its place.
func (s *Set) Add(mask, value string) {
	value = strings.TrimSpace(value)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(fold(value)) == 0 || slices.ContainsFunc(s.entries, func(e entry) bool { return e.value == value }) {
		return
	}
	s.entries = slices.Concat(s.entries, entriesOf(mask, value))
	var values []string
	for _, e := range s.entries {
		values = append(values, e.value)
	}
	listed, _ := json.Marshal(values)
	s.listed = string(listed)
}

// AddRest hides what a field kept of a secret that was typed into it, since
// that is what the app now takes for the secret. Other text is ignored.
func (s *Set) AddRest(kept string) {
	const least = 4 // fewer characters would be masked all over the page
	rest := fold(kept)
	for _, e := range s.all() {
		if !e.encoded && least <= len(rest) && len(rest) < len(e.chars) && common(rest, e.chars) == len(rest) {
			s.Add(e.mask, kept)
		}
	}
}

// GivenAwayBy reports whether a value is a declared secret, or holds one that could not be there by chance.
func (s *Set) GivenAwayBy(value string) bool {
	return slices.ContainsFunc(s.all(), func(e entry) bool {
		return strings.TrimSpace(value) == e.value || revealing(e.chars) && strings.Contains(value, e.value)
	})
}

// JSON returns the values as a JSON list for the in-page code, or "" when there are none.
func (s *Set) JSON() string {
	if s == nil {
		return ""
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.listed
}

func (s *Set) all() []entry {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entries
}

// span is a stretch of text, in bytes, and what to show in its place.
type span struct {
	start, end int
	mask       string
}

// Redact returns text with every secret replaced by its mask. Masks already in
// the text stay as they are, so redacting twice changes nothing.
func (s *Set) Redact(text string) string {
	entries := s.all()
	if len(entries) == 0 {
		return text
	}
	return masked(text, func([]char) []entry { return entries })
}

// masked hides the entries that pick gives for each reading of text.
func masked(text string, pick func([]char) []entry) string {
	var found []span
	masks := map[string]bool{}
	search := func(r *reading, chars []char, shortest int) {
		for _, e := range pick(chars) {
			if len(e.chars) < shortest {
				continue
			}
			masks[e.mask] = true
			for _, at := range e.find(chars) {
				if !e.word || r.text[at.start:at.end] == e.value && standsAlone(r.text, at.start, at.end) {
					found = append(found, r.original(at))
				}
			}
		}
	}
	chars := make([]char, 0, len(text))
	for _, r := range readings(text) {
		chars = appendFolded(chars[:0], r.text)
		search(r, chars, 0)
		if r.from == nil && strings.ContainsAny(text, groupMarks) {
			search(r, slices.DeleteFunc(chars, func(c char) bool { return strings.ContainsRune(groupMarks, c.r) }), minPiece)
		}
	}
	if len(found) == 0 {
		return text
	}
	for mask := range masks {
		for at := 0; mask != "" && strings.Contains(text[at:], mask); at += len(mask) {
			at += strings.Index(text[at:], mask)
			found = append(found, span{at, at + len(mask), mask})
		}
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var out strings.Builder
	end := 0
	for _, f := range found {
		if f.start >= end {
			out.WriteString(text[end:f.start])
			out.WriteString(f.mask)
		}
		end = max(end, f.end)
	}
	return out.String() + text[end:]
}

// find returns where text has the secret, or a revealing piece of it.
func (e *entry) find(text []char) (found []span) {
	for i, c := range text {
		for _, j := range e.at[byte(c.r)] {
			if i > 0 && j > 0 && text[i-1].r == e.chars[j-1].r {
				continue // part of a longer match
			}
			from, to := i, i+common(text[i:], e.chars[j:])
			whole := to-from == len(e.chars)
			if !whole && to-from < minPiece {
				continue
			}
			// Inside other words, a short secret counts only if it is not spread out: "test" is not in "vote stack".
			if !whole || len(e.chars) < minPiece && gaps(text[from:to]) > gaps(e.chars) {
				if !whole {
					from += max(e.public-j, 0)
				}
				for from < to && joined(text, from) {
					from++
				}
				for from < to && joined(text, to) {
					to--
				}
				if to-from < len(e.chars) && (from >= to || !revealing(text[from:to])) {
					continue
				}
			}
			found = append(found, span{text[from].start, text[to-1].end, e.mask})
		}
	}
	return found
}

// char is a character in one case, and the bytes that it came from.
type char struct {
	r          rune
	start, end int
}

// fold returns the characters of text that are not blank.
func fold(text string) []char { return appendFolded(nil, text) }

func appendFolded(chars []char, text string) []char {
	for at := 0; at < len(text); {
		r, size := firstRune(text[at:])
		if 'a' <= r && r <= 'z' {
			chars = append(chars, char{r, at, at + size})
		} else if !unicode.IsSpace(r) && (r < unicode.MaxASCII || !unicode.Is(unicode.Cf, r)) {
			chars = append(chars, char{unicode.ToLower(unicode.ToUpper(r)), at, at + size})
		}
		at += size
	}
	return chars
}

func common(a, b []char) (n int) {
	for n < len(a) && n < len(b) && a[n].r == b[n].r {
		n++
	}
	return n
}

func gaps(chars []char) (n int) {
	for i := 1; i < len(chars); i++ {
		if chars[i-1].end != chars[i].start {
			n++
		}
	}
	return n
}

func isLetter(c char) bool { return unicode.IsLetter(c.r) }
func isDigit(c char) bool  { return unicode.IsDigit(c.r) }

// joined reports whether the characters on both sides of i belong to one word.
func joined(text []char, i int) bool {
	return i > 0 && i < len(text) && text[i-1].end == text[i].start && inWord(text[i-1].r) && inWord(text[i].r)
}

// standsAlone reports whether a stretch of text is no part of a longer word.
func standsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return !inWord(before) && !inWord(after)
}

// HasWord reports whether value stands alone somewhere in text.
func HasWord(text, value string) bool {
	for at := 0; value != ""; at++ {
		i := strings.Index(text[at:], value)
		if i < 0 {
			break
		}
		if at += i; standsAlone(text, at, at+len(value)) {
			return true
		}
	}
	return false
}

func revealing(piece []char) bool {
	return len(piece) >= longPiece || len(piece) >= minPiece && slices.ContainsFunc(piece, isLetter) && slices.ContainsFunc(piece, isDigit)
}
