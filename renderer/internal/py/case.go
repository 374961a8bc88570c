package py

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// IsSpace reports whether Python counts r as white space.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

// Spaces are the same characters, for a class in a regular expression.
const Spaces = `\t-\r\x1c-\x20\x85\p{Z}`

// IsAlnum reports whether r is a letter or any kind of number.
func IsAlnum(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isLower(r rune) bool { return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r) }
func isUpper(r rune) bool { return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r) }
func isCased(r rune) bool { return isLower(r) || isUpper(r) || unicode.IsTitle(r) }

func isCaseIgnorable(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) ||
		strings.ContainsRune("'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a", r)
}

// Upper is s.upper(), in which one letter may become several.
func Upper(s string) string {
	if !strings.ContainsFunc(s, mayGrow) {
		return strings.ToUpper(s)
	}
	return cases.Upper(language.Und).String(s)
}

// mayGrow picks out the letters that can need Unicode's special casing, which
// is slow: those with no simple capital, and Greek with an iota beneath.
func mayGrow(r rune) bool {
	return r > unicode.MaxASCII && (isLower(r) && unicode.ToUpper(r) == r || r >= 0x1f80 && r <= 0x1fff)
}

// Lower is s.lower().
func Lower(s string) string { return recase(s, lowerAt) }

// Capitalize is s.capitalize().
func Capitalize(s string) string {
	return recase(s, func(runes []rune, i int) string {
		if i == 0 {
			return titleOf(runes[0])
		}
		return lowerAt(runes, i)
	})
}

func title(s string) string {
	return recase(s, func(runes []rune, i int) string {
		if i > 0 && isCased(runes[i-1]) {
			return lowerAt(runes, i)
		}
		return titleOf(runes[i])
	})
}

func swapCase(s string) string {
	return recase(s, func(runes []rune, i int) string {
		switch r := runes[i]; {
		case isUpper(r):
			return lowerAt(runes, i)
		case isLower(r):
			return Upper(string(r))
		}
		return string(runes[i])
	})
}

func caseFold(s string) string {
	return strings.Map(func(r rune) rune {
		// Cherokee alone folds to upper case, which x/text does not keep to.
		if unicode.Is(unicode.Cherokee, r) {
			return unicode.ToUpper(r)
		}
		return r
	}, cases.Fold().String(s))
}

func recase(s string, at func(runes []rune, i int) string) string {
	var b strings.Builder
	runes := []rune(s)
	for i := range runes {
		b.WriteString(at(runes, i))
	}
	return b.String()
}

func titleOf(r rune) string {
	if !mayGrow(r) {
		return string(unicode.ToTitle(r))
	}
	return cases.Title(language.Und).String(string(r))
}

func lowerAt(runes []rune, i int) string {
	switch r := runes[i]; {
	case r == 'İ':
		return "i\u0307"
	case r == 'Σ' && casedBeside(runes, i, -1) && !casedBeside(runes, i, 1):
		return "ς"
	}
	return string(unicode.ToLower(runes[i]))
}

func casedBeside(runes []rune, i, step int) bool {
	for i += step; i >= 0 && i < len(runes); i += step {
		if !isCaseIgnorable(runes[i]) {
			return isCased(runes[i])
		}
	}
	return false
}

// IsLower is s.islower().
func IsLower(s string) bool { return allCased(s, isLower) }

// IsUpper is s.isupper().
func IsUpper(s string) bool { return allCased(s, isUpper) }

func allCased(s string, is func(rune) bool) bool {
	return strings.ContainsFunc(s, is) && !strings.ContainsFunc(s, func(r rune) bool { return isCased(r) && !is(r) })
}

func isTitle(s string) bool {
	inWord := false
	for _, r := range s {
		if isCased(r) && isLower(r) != inWord {
			return false
		}
		inWord = isCased(r)
	}
	return strings.ContainsFunc(s, isCased)
}
