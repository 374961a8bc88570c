package sentence

// This file answers the questions that are put to a sentence as plain text, in whatever form it is.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/sentence/quote"
)

var (
	trying   = regexp.MustCompile(`(?i)^\W*((and|then|now|please|i|we|the|user)\s+)*(try|tries|attempt|attempts)\s+to\s`)
	menuLast = regexp.MustCompile(`(?i)\bmenu\W*($|\b(and|then)\b)`)
	progress = regexp.MustCompile(`(?i)\b((up|down|re)?loading|saving|sending|submitting|processing|searching|please wait|spinner|progress|busy)\b|(…|\.\.\.)["'”]`)
	trouble  = regexp.MustCompile(`(?i)\b(error|fail(s|ed|ure)?|declined|denied|invalid|wrong|unable|could(n.t| not)|cannot|can.t|try again|retry(ing)?|unavailable|offline|rejected|refused|problem|oops|sorry|exception|timed out|errors)\b`)
	notice   = regexp.MustCompile(`(?i)\b(success\w*|succeeded|saved)\b|\bno (toast|notification|message|alert|warning)s?\b[^"“]*$`)
	message  = regexp.MustCompile(`(?i)\b(toast|notification|message|alert|warning|success\w*|saved)\b`)
	passing  = regexp.MustCompile(`(?i)["“'‘]\s*(\pL{3,}ing\b|queued|pending|in progress|wait)|\b\w+ of \w+["”'’]|\d ?%|\b(disabled|read.only|skeleton|placeholder)\b`)
	going    = regexp.MustCompile(`(?i)\b(no longer|disappear(s|ed)?|gone|go(es)? away|closed?s?|fades?|hidden|hides|vanish(es|ed)?|dismissed|cleared|removed|any ?more)\b`)
	position = regexp.MustCompile(`(?i)(\d+)(?:st|nd|rd|th)|(?:row|item|line|entry) #?(\d+)`)
	term     = regexp.MustCompile(`[\pL\pN\pM]+(?:[-_.@][\pL\pN\pM]+)*`)
	pluralS  = regexp.MustCompile(`(\pL{3})s$`)

	smallWords = strings.Fields("a an and are at by for from in into is it of on that the then to with")
)

// Tries reports whether the point of a sentence may be that the page refuses its input: "try to …".
func Tries(sentence string) bool { return trying.MatchString(sentence) }

// SpeaksOfProgress reports whether a sentence is plainly about a temporary state: "Saving…".
func SpeaksOfProgress(sentence string) bool { return progress.MatchString(sentence) }

// SpeaksOfFailure reports whether a sentence is about something that has gone wrong.
func SpeaksOfFailure(sentence string) bool { return trouble.MatchString(sentence) }

// SpeaksOfNotice reports whether a sentence is about word of success, or denies any message at all.
func SpeaksOfNotice(sentence string) bool { return notice.MatchString(sentence) }

// SpeaksOfMessage reports whether a sentence is about a message of any kind.
func SpeaksOfMessage(sentence string) bool { return message.MatchString(sentence) }

// MayPass reports whether a sentence could be about a temporary state, such as "Packing" or "2 of 5".
func MayPass(sentence string) bool { return passing.MatchString(sentence) }

// SpeaksOfGoing reports whether a sentence says that something goes away: "disappears", "is no longer shown".
func SpeaksOfGoing(sentence string) bool { return going.MatchString(sentence) }

// EndsWithMenu reports whether "menu" is the last word of a sentence, or of one of its clauses.
func EndsWithMenu(sentence string) bool { return menuLast.MatchString(sentence) }

// ChoosesFrom reports whether a sentence ends with "from" and that name.
func ChoosesFrom(sentence, name string) bool {
	return strings.HasSuffix(Letters(sentence), "from"+Letters(name))
}

// Types reports whether a sentence asks for that very text to be typed.
func Types(sentence, text string) bool { return leadsTo(sentence, `\b(?:type|paste)s?(?: in)?`, text) }

// SetsTo reports whether a sentence asks for a widget to have that value, by whatever means.
func SetsTo(sentence, value string) bool {
	return leadsTo(sentence, `\b(?:set|change|update|switch|adjust|increase|decrease|raise|lower|reduce)s?\b.*\bto`, value)
}

func leadsTo(sentence, verb, text string) bool {
	says, err := regexp.MatchString(`(?is)`+verb+`\s+\W*(?:params\.|`+regexp.QuoteMeta(text)+`)`, sentence)
	return err == nil && says
}

// Letters returns text without its case, spaces and signs.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if wordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// Mentions returns what a sentence may speak of on a page. The terms are its quotations, its words
// and its pairs of words, in lower case. The positions are those that it counts to: "the 250th row".
func Mentions(sentence string) (terms []string, positions []int) {
	chars := []rune(strings.ToLower(strings.Join(strings.Fields(sentence), " ")))
	chars = chars[:min(len(chars), 1000)]
	for _, q := range quote.Find(chars) {
		terms = append(terms, strings.TrimSpace(string(chars[q.Open+1:q.Close])))
	}
	words := term.FindAllString(string(chars), -1)
	for _, word := range words {
		if !slices.Contains(smallWords, word) {
			terms = append(terms, pluralS.ReplaceAllString(word, "$1"))
		}
	}
	for i := 1; i < len(words); i++ {
		terms = append(terms, words[i-1]+" "+words[i])
	}
	for _, m := range position.FindAllStringSubmatch(sentence, -1) {
		n, _ := strconv.Atoi(m[1] + m[2])
		positions = append(positions, n)
	}
	return terms, positions
}
