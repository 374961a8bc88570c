package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// spelling returns a pattern for text as code may write it: in any case, with
// regular-expression escapes, percent-encoded, and with its spaces as \s+.
func spelling(text string) *regexp.Regexp {
	words := strings.Fields(text)
	for i, word := range words {
		var b strings.Builder
		for _, r := range word {
			quoted := regexp.QuoteMeta(string(r))
			if r < utf8.RuneSelf && wordRune(r) {
				b.WriteString(quoted)
				continue
			}
			percent := ""
			for _, c := range []byte(string(r)) {
				percent += fmt.Sprintf("%%%02x", c)
			}
			fmt.Fprintf(&b, `(?:\[%[1]s\]|\\?%[1]s|%[2]s|\\u%04[3]x)(?:\?|\\s[*?])??`, quoted, percent, r)
		}
		words[i] = b.String()
	}
	return regexp.MustCompile(`(?i)` + strings.Join(words, `(?:[\s\x{a0}]|\\s[+*?]?|\\?\+|%20)+`))
}

// spans returns where text stands in s as whole words or numbers: "5" is not in
// "15" or "5.50", nor "Paid" in "Unpaid".
func spans(s, text string) [][]int {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return slices.DeleteFunc(spelling(text).FindAllStringIndex(s, -1), func(at []int) bool { return !standsAlone(s, at) })
}

func has(s, text string) bool { return len(spans(s, text)) > 0 }

func anyHas(all []string, text string) bool {
	if len(all) == 0 || strings.TrimSpace(text) == "" {
		return false
	}
	pattern := spelling(text) // once, since a record of requests has very many texts
	return slices.ContainsFunc(all, func(s string) bool {
		return slices.ContainsFunc(pattern.FindAllStringIndex(s, -1), func(at []int) bool { return standsAlone(s, at) })
	})
}

// signs reports, for each place where the texts have a number, whether it is negative there.
func signs(all []string, number string) (negative []bool) {
	s := strings.Join(all, "\n")
	for _, at := range spans(s, number) {
		negative = append(negative, minusBefore.MatchString(s[:at[0]]))
	}
	return negative
}

// unjoined puts a space between inline elements whose texts have run together: "MilkDelete" becomes "Milk Delete".
func unjoined(s string) string { return seam.ReplaceAllString(s, "$1 $2") }

// hasWords reports whether a text or pattern says anything in words.
func hasWords(text string) bool { return word.MatchString(patternSyntax.ReplaceAllString(text, " ")) }

var (
	seam          = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	word          = regexp.MustCompile(`\pL{3}`)
	patternSyntax = regexp.MustCompile(`\\[pP]\{\w+\}|\\.|\[[^\]]*\]`)
	escapeBefore  = regexp.MustCompile(`\\[bBsSdDwWn]$`)
	decimalBefore = regexp.MustCompile(`\d\\?[.,]$`)
	decimalAfter  = regexp.MustCompile(`^\\?[.,]\d`)
	minusBefore   = regexp.MustCompile(`(^|[^\pL\d])[-−]\\?\p{Sc}?$`)
	digitRun      = regexp.MustCompile(`\d+`)
	// numberSpelling is 42, 19.50 or 1,200.50, also with the dot escaped.
	numberSpelling = regexp.MustCompile(`\d{1,3}(?:,\d{3})+\b(?:\\?\.\d+)?|\d+(?:\\?\.\d+)?`)
)

func standsAlone(s string, at []int) bool {
	before, found, after := s[:at[0]], s[at[0]:at[1]], s[at[1]:]
	first, _ := utf8.DecodeRuneInString(found)
	last, _ := utf8.DecodeLastRuneInString(found)
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	// A letter next to a digit is a boundary, since cells' texts run together.
	joins := func(a, b rune) bool {
		return spaced(a) && spaced(b) && unicode.IsDigit(a) == unicode.IsDigit(b)
	}
	tail := before[max(0, len(before)-3):]
	switch {
	case joins(previous, first) && !escapeBefore.MatchString(tail), joins(last, next):
		return false
	case unicode.IsDigit(first) && decimalBefore.MatchString(tail), unicode.IsDigit(last) && decimalAfter.MatchString(after):
		return false
	}
	return true
}

func wordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// spaced reports whether r belongs to a script that puts spaces between words.
func spaced(r rune) bool {
	return wordRune(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// numberSpans returns where s has numbers that are not the tail of a name such as h2.
func numberSpans(s string) [][]int {
	return slices.DeleteFunc(numberSpelling.FindAllStringIndex(s, -1), func(at []int) bool {
		previous, _ := utf8.DecodeLastRuneInString(s[:at[0]])
		return spaced(previous) && !escapeBefore.MatchString(s[:at[0]])
	})
}

func parseNumber(s string) float64 {
	n, _ := strconv.ParseFloat(strings.NewReplacer(",", "", `\`, "").Replace(s), 64) // numberSpelling has found it
	return n
}

// spansOfNumber returns where s has the number n, however it is spelled.
func spansOfNumber(s string, n float64) [][]int {
	return slices.DeleteFunc(numberSpans(s), func(at []int) bool { return parseNumber(s[at[0]:at[1]]) != n })
}

// amount returns the number that text is, give or take a currency sign or the like.
func amount(text string) (float64, bool) {
	at := numberSpans(text)
	if len(at) != 1 || strings.ContainsFunc(text, unicode.IsLetter) {
		return 0, false
	}
	return parseNumber(text[at[0][0]:at[0][1]]), true
}

// replaceWhole replaces text wherever it stands in s as whole words or numbers.
func replaceWhole(s, text, with string) string {
	for _, at := range slices.Backward(spans(s, text)) {
		s = s[:at[0]] + with + s[at[1]:]
	}
	return s
}

// shiftDigits and shiftLetters change a text but keep its shape, so that code
// which parses it still can.
func shiftDigits(s string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return '1' + (r-'0')%9
		}
		return r
	}, s)
}

func shiftLetters(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z':
			return 'a' + (r-'a'+7)%26
		case r >= 'A' && r <= 'Z':
			return 'A' + (r-'A'+7)%26
		case unicode.IsLetter(r):
			return 'q'
		}
		return r
	}, s)
}
