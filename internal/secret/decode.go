package secret

import (
	"cmp"
	"encoding/base64"
	"html"
	"net/url"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// An encoding writes some characters as escapes, which begin with one of its signs.
type encoding struct {
	signs  string
	escape *regexp.Regexp
	decode func(escape string) string
}

const percentEscape = `%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}|%[\da-f]{2}`

var encodings = []encoding{
	{"%", regexp.MustCompile(`(?i)^(?:` + percentEscape + `)`), unescapeURL},
	{"%+", regexp.MustCompile(`(?i)^(?:\+|` + percentEscape + `)`), unescapeURL},
	{`\`, regexp.MustCompile(`(?i)^\\(?:ud[89ab][\da-f]{2}\\u[\da-f]{4}|u[\da-f]{4}|x[\da-f]{2}|[^\w\s]|[nrt])`), unescapeString},
	{"&", regexp.MustCompile(`^&#?\w{1,10};`), html.UnescapeString},
}

func unescapeURL(escape string) string {
	bytes, _ := url.QueryUnescape(escape)
	r, _ := firstRune(bytes)
	return string(r)
}

func unescapeString(escape string) string {
	switch escape[1] {
	case 'n', 'r', 't':
		return " "
	case 'u', 'x':
		var units []uint16
		for part := range strings.SplitSeq(escape[1:], `\`) {
			unit, _ := strconv.ParseUint(part[1:], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	}
	return escape[1:]
}

// base64Forms returns what a value looks like inside base64. Three bytes are encoded together,
// so that depends on where it starts, and the characters that it shares with a neighbour are left off.
func base64Forms(value string) (forms []string) {
	const shortest = 6 // fewer characters turn up by chance
	spellings := []string{value}
	if latin1, err := charmap.ISO8859_1.NewEncoder().String(value); err == nil { // what btoa encodes
		spellings = append(spellings, latin1)
	}
	for _, bytes := range spellings {
		for before := range 3 {
			for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
				encoded := alphabet.EncodeToString(append(make([]byte, before), bytes...))
				from, to := (8*before+5)/6, 8*(before+len(bytes))/6
				if to-from >= shortest && !slices.Contains(forms, encoded[from:to]) {
					forms = append(forms, encoded[from:to])
				}
			}
		}
	}
	return forms
}

// firstRune reads UTF-8, or else a byte as a latin-1 form sends it.
func firstRune(text string) (r rune, size int) {
	if r, size = utf8.DecodeRuneInString(text); r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(text[0])
	}
	return r, size
}

// A reading is a text with some layers of encoding taken off.
type reading struct {
	text  string
	from  *reading
	edits []edit
}

// An edit is one decoded escape: where it is, and where it was in the reading before.
type edit struct{ start, end, oldStart, oldEnd int }

// maxReadings bounds the work on a text full of escapes. It leaves room for
// any three layers, and for many more where the text does not mix all encodings.
const maxReadings = 100

// readings returns text and what decoding makes of it, the fewest layers first.
func readings(text string) []*reading {
	all := []*reading{{text: text}}
	for i := 0; i < len(all) && len(all) < maxReadings; i++ {
		for _, e := range encodings {
			next := all[i].decoded(e)
			if next != nil && !slices.ContainsFunc(all, func(r *reading) bool { return r.text == next.text }) {
				all = append(all, next)
			}
		}
	}
	return all
}

// decoded takes one layer off, or returns nil if there is none.
func (r *reading) decoded(e encoding) *reading {
	const longestEscape = 12
	next := &reading{from: r}
	var out strings.Builder
	done := 0
	for at := 0; ; {
		i := strings.IndexAny(r.text[at:], e.signs)
		if i < 0 {
			break
		}
		at += i
		escape := e.escape.FindString(r.text[at:min(at+longestEscape+1, len(r.text))])
		if escape != "" {
			out.WriteString(r.text[done:at])
			start := out.Len()
			out.WriteString(e.decode(escape))
			done = at + len(escape)
			next.edits = append(next.edits, edit{start, out.Len(), at, done})
		}
		at += cmp.Or(len(escape), 1)
	}
	if done == 0 {
		return nil
	}
	next.text = out.String() + r.text[done:]
	return next
}

// original returns where a span of the reading stood before any decoding.
func (r *reading) original(s span) span {
	for ; r.from != nil; r = r.from {
		s.start, _ = r.source(s.start)
		_, s.end = r.source(s.end - 1)
	}
	return s
}

// source returns the span, in the previous reading, that the byte at offset at came from.
func (r *reading) source(at int) (start, end int) {
	i := sort.Search(len(r.edits), func(i int) bool { return r.edits[i].start > at })
	if i > 0 {
		e := r.edits[i-1]
		if at < e.end {
			return e.oldStart, e.oldEnd
		}
		at += e.oldEnd - e.end
	}
	return at, at + 1
}
