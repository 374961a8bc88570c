package secret

// This file judges a name or a value by its looks.

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// keyName ends the name of a credential: access_token, X-Api-Key, PHPSESSID.
	keyName = regexp.MustCompile(`(?:token|secret|pass(?:word|wd|phrase|code)|(?:^|[^a-z])(?:pass|pwd?|sid|otp|sig)|(?:api|access|private|auth|session|license)[-_ .]?key|` +
		`auth(?:orization)?|signature|sess(?:ion)?(?:[-_.]?id)?|jwt|credentials?|[cx]srf)[^a-z]*$`)
	// vagueName ends a name that is as often that of a country code or a sort key.
	vagueName = regexp.MustCompile(`(?:key|code|pin|ticket|nonce|hash)[^a-z]*$`)
	// passwordWord is a word for what is typed unseen.
	passwordWord = regexp.MustCompile(`(?:^|[^a-z])(?:pass|pwd?|pin|otp|cv[cv]|secret|token)(?:$|[^a-z])|pass(?:word|wd|phrase|code)|api[-_ ]?key`)

	hump       = regexp.MustCompile(`([a-z])([A-Z])`)
	word       = regexp.MustCompile(`^(?:[A-Z]?[a-z]*(?:[A-Z][a-z]+)*|[A-Z]+)\d{0,4}$|^\d{1,6}[a-z]{0,3}$`)
	consonants = regexp.MustCompile(`(?i)[b-df-hj-np-tv-xz]{6}`)
	tokenChars = regexp.MustCompile(`^[\w+=.~:|$*-][\w+/=.~:|$*-]*$`)
)

func lowered(name string) string { return strings.ToLower(hump.ReplaceAllString(name, "${1}_$2")) }

func namesKey(name string) bool { return keyName.MatchString(lowered(name)) }

func mayNameKey(name string) bool { return namesKey(name) || vagueName.MatchString(lowered(name)) }

// SpeaksOfPassword reports whether a sentence or a name has a word such as password, PIN or token.
func SpeaksOfPassword(text string) bool { return passwordWord.MatchString(lowered(text)) }

// plain reports whether a value is made of words and small numbers, as "price-desc",
// "ada@example.com" and "2027-06-21T09:30" are. No generator of tokens makes such a value.
func plain(value string) bool {
	const longestWord, longestOdd, mostOdd = 20, 5, 2
	odd := 0
	for _, part := range strings.FieldsFunc(value, func(r rune) bool { return r > unicode.MaxASCII || !inWord(r) }) {
		if len(part) <= longestWord && word.MatchString(part) && !consonants.MatchString(part) {
			continue
		}
		if odd++; len(part) > longestOdd || odd > mostOdd {
			return false
		}
	}
	return true
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// opaque reports whether a value looks like a token under any name.
func opaque(value string) bool {
	return len(value) >= longPiece && tokenChars.MatchString(value) && !plain(value)
}

// keyLike reports whether a value may be the credential that its name suggests, and not "undefined" or "signed-in".
func keyLike(value string) bool {
	return len(value) >= minPiece && !strings.ContainsFunc(value, unicode.IsSpace) && (!plain(value) || revealing(fold(value)))
}
