// Package secret keeps secret values out of text.
//
// A page may echo a secret in many spellings: percent-encoded in a URL, as
// entities in markup, backslash-escaped in JSON, in another case through CSS,
// or with its spaces folded. Each character may be spelled any of those ways,
// so a secret is matched by a pattern rather than by a list of variants.
package secret

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
)

// Set is the secrets of one scenario. The zero value and nil hide nothing. It
// is safe for concurrent use.
type Set struct {
	mu      sync.Mutex
	entries []entry // longest value first, so that a secret inside another leaves no rest
	all     *regexp.Regexp
}

type entry struct{ mask, value, pattern string }

// Add hides value from now on, showing mask in its place.
func (s *Set) Add(mask, value string) {
	value = strings.TrimSpace(value)
	s.mu.Lock()
	defer s.mu.Unlock()
	if value == "" || slices.ContainsFunc(s.entries, func(e entry) bool { return e.value == value }) {
		return
	}
	s.entries = append(slices.Clone(s.entries), entry{mask, value, spellings(value)})
	slices.SortStableFunc(s.entries, func(a, b entry) int { return len(b.value) - len(a.value) })
	s.all = nil
}

// Redact returns text with every secret replaced by its mask. Masks already in
// the text stay as they are, so redacting twice changes nothing.
func (s *Set) Redact(text string) string {
	entries, all := s.compiled()
	if all == nil {
		return text
	}
	var out strings.Builder
	end := 0
	for _, m := range all.FindAllStringSubmatchIndex(text, -1) {
		for i, e := range entries {
			if m[2*i+2] >= 0 {
				out.WriteString(text[end:m[0]] + e.mask)
				end = m[1]
			}
		}
	}
	return out.String() + text[end:]
}

// Pattern returns the source of a JavaScript regular expression, for the flags
// "giu", that matches every secret. It is empty when there are none. In-page
// code needs it to mask text before cutting it short.
func (s *Set) Pattern() string {
	entries, _ := s.compiled()
	patterns := make([]string, len(entries))
	for i, e := range entries {
		patterns[i] = e.pattern
	}
	return strings.Join(patterns, "|")
}

func (s *Set) compiled() ([]entry, *regexp.Regexp) {
	if s == nil {
		return nil, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.all == nil && len(s.entries) > 0 {
		var masks, values []string
		for _, e := range s.entries {
			masks = append(masks, regexp.QuoteMeta(e.mask))
			values = append(values, "("+e.pattern+")")
		}
		s.all = regexp.MustCompile("(?i)" + strings.Join(append(masks, values...), "|"))
	}
	return s.entries, s.all
}

var namedEntities = map[rune]string{'&': "amp", '<': "lt", '>': "gt", '"': "quot", '\'': "apos"}

// anySpace is a run of white space in any spelling. It may be empty, because a
// one-line field drops line breaks.
const anySpace = `(?:[\s+` + "\u00a0" + `]|%(?:25)?(?:20|09|0a|0d|2b|c2%a0)|\\+[ntr]|\\+u00a0|&nbsp;|&#(?:32|10|13|9|43|160);)*`

// spellings returns a pattern in the syntax that Go and JavaScript share.
func spellings(value string) string {
	words := strings.FieldsFunc(value, unicode.IsSpace)
	for i, word := range words {
		var b strings.Builder
		for _, r := range word {
			b.WriteString(runeSpellings(r))
		}
		words[i] = b.String()
	}
	return strings.Join(words, anySpace)
}

func runeSpellings(r rune) string {
	if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return string(r)
	}
	var percent, escaped string
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf("%%(?:25)?%02x", b)
	}
	for _, unit := range utf16.Encode([]rune{r}) {
		escaped += fmt.Sprintf(`\\+u%04x`, unit)
	}
	entity := fmt.Sprintf("#0*%d|#x0*%x", r, r)
	if name, ok := namedEntities[r]; ok {
		entity += "|" + name
	}
	// The plain character comes last, or the & of an entity would match alone.
	return fmt.Sprintf(`(?:%s|%s|\\+x%02x|&(?:amp;)?(?:%s);|\\*%s)`, percent, escaped, r, entity, regexp.QuoteMeta(string(r)))
}
