package secret

// This file finds the credentials that give themselves away by where they stand in a text.

import (
	"net/url"
	"regexp"
	"strings"
)

// A value ends at a blank, a quotation mark or a bracket, since an address is mostly quoted in some other text.
const valueChars = `[^\s&#"'` + "`" + `<>()[\]{}\\]`

var (
	userinfo = regexp.MustCompile(`(://)([^\s/?#@"'<>]+)@`)
	// cutUserinfo is a user and password that were cut off, with an ellipsis, before their @.
	cutUserinfo = regexp.MustCompile(`(://)([^\s/?#@"'<>:]+:[^\s/?#@"'<>]{6,})…`)
	// parameter is name=value in a query or a fragment (also after &amp; or \u0026), or in a path, as in ;jsessionid=.
	parameter = regexp.MustCompile(`(?:[?&#;]|\\u0026)([\w.%[\]-]+)=(` + valueChars + `+)`)
	// nameless is a long part of a path, or a query or fragment that is all value.
	nameless = regexp.MustCompile(`([/?#])([\w-]{16,})`)
	longRun  = regexp.MustCompile(`[A-Za-z\d]{16}`)
	// labelled is a header, a cookie or a field of JSON, as a page logs them.
	labelled = regexp.MustCompile(`([\w.-]+)\\*["']?(?:=|: ?)\\*["']?([\w+/=.~%|-]{8,})`)
	scheme   = regexp.MustCompile(`\b(Bearer|Basic) ([\w+/=.~|-]{8,})`)
	jwt      = regexp.MustCompile(`()\b(eyJ[\w-]{8,}\.[\w.-]*)`)
)

// A placeRule finds a name and a value, and says whether that value must not be shown.
type placeRule struct {
	pattern *regexp.Regexp
	hides   func(name, value string) bool
}

func always(_, _ string) bool { return true }

func placeRules() []placeRule {
	return []placeRule{
		{userinfo, always},
		{cutUserinfo, always},
		{parameter, func(name, value string) bool { return !harmless(name, value) }},
		{jwt, always},
		{nameless, func(sign, value string) bool {
			// In a path, hexadecimal is the id of a record or a commit far more often than a token.
			mixed := value != strings.ToLower(value) && value != strings.ToUpper(value)
			return longRun.MatchString(value) && opaque(value) && (sign != "/" || mixed)
		}},
		{scheme, func(_, value string) bool { return !plain(value) }},
		{labelled, func(name, value string) bool { return namesKey(name) && !plain(value) }},
	}
}

// harmless reports whether a parameter of an address is plainly no credential: page=2, sort=price, next=/cart.
func harmless(name, value string) bool {
	const longestFlag, longestName = 3, 10
	value = unescaped(value)
	switch {
	case len(value) <= longestFlag && value != "*" || value == "true" || value == "false":
		return true
	case namesKey(name) || strings.Contains(value, "*"): // a value that is partly starred out cannot be judged by its shape
		return false
	case mayNameKey(name):
		return plain(value) && len(value) <= longestName && !strings.ContainsAny(value, "0123456789")
	}
	return plain(value) && byPlace(value, func(_, _ string) string { return "" }) == value // it may be an address itself
}

func unescaped(value string) string {
	if decoded, err := url.QueryUnescape(value); err == nil {
		return decoded
	}
	return value
}

// byPlace replaces each value that a rule hides with what show makes of it.
func byPlace(text string, show func(name, value string) string) string {
	for _, rule := range placeRules() {
		var out strings.Builder
		done := 0
		for _, at := range rule.pattern.FindAllStringSubmatchIndex(text, -1) {
			// Punctuation after an address belongs to the sentence around it.
			name, value := text[at[2]:at[3]], strings.TrimRight(text[at[4]:at[5]], ".,:;")
			if value != "" && value != Mask && rule.hides(name, value) {
				out.WriteString(text[done:at[4]] + show(name, value))
				done = at[4] + len(value)
			}
		}
		text = out.String() + text[done:]
	}
	return text
}

// Steady returns a text of the page in a form that is the same on every run, for a step file to keep and compare. A credential is
// removed, since it never tells one link from another. Any other value that is not harmless becomes a star. A value that the
// sentence contains is kept.
func Steady(text, sentence string) string {
	return byPlace(text, func(name, value string) string {
		switch {
		case HasWord(sentence, value):
			return value
		case namesKey(name):
			return ""
		}
		return "*"
	})
}
