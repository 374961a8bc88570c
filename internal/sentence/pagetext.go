package sentence

// This file reads the English that a page has, and what a sentence says of the
// page's requests and messages.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A control that gains one of these meanings has become another control, and has not just been renamed.
var (
	oppositeSenses = []*regexp.Regexp{
		regexp.MustCompile(`(?i)\b(delete|remove|discard|erase|trash|clear|empty|reset)\b`),
		regexp.MustCompile(`(?i)\b(cancel|reject|decline|deny|no|not|don.t|never|later|skip|dismiss|close|back|previous)\b`),
		regexp.MustCompile(`(?i)\b((log|sign|opt|turn) ?(out|off)|disable|deactivate|disconnect|hide|stop|un(do|[^dit\s]\pL{2,}))\b`),
	}
	variantSenses = []*regexp.Regexp{
		regexp.MustCompile(`(?i)\b(all|everything)\b`),
		regexp.MustCompile(`(?i)\b(draft|wishlist|favou?rites?|backup|recovery|alternat\w+|secondary|confirmation|repeat|again)\b`),
		regexp.MustCompile(`(?i)^\pL+ (down|off|over|away|back|apart)$`), // "Take down" is another verb than "Take"
	}
)

// Reverses reports whether a control's new name (is) has an opposing word that the old one (was) lacks: "Unfollow" for "Follow".
func Reverses(was, is string) bool {
	return slices.ContainsFunc(oppositeSenses, func(sense *regexp.Regexp) bool { return sense.MatchString(is) && !sense.MatchString(was) })
}

// Varies reports whether only one of two names has a word that makes it another control: "Delete all", "Save as draft".
func Varies(a, b string) bool {
	return slices.ContainsFunc(variantSenses, func(sense *regexp.Regexp) bool { return sense.MatchString(a) != sense.MatchString(b) })
}

// ChangesObject reports whether a name that ends in what it acts on goes on with another noun: "Edit profile picture" for "Edit profile".
func ChangesObject(oldName, newName string) bool {
	was, is := strings.Fields(strings.ToLower(oldName)), strings.Fields(strings.ToLower(newName))
	const notNouns = "a an the my your all new more in on up out to for with and or from of as at by now here today first free instead"
	if len(was) < 2 || len(is) <= len(was) || !slices.Equal(is[:len(was)], was) {
		return false
	}
	isNoun := func(word string) bool {
		return len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) && !strings.HasSuffix(word, "ly") && !slices.Contains(strings.Fields(notNouns), word)
	}
	return isNoun(was[len(was)-1]) && isNoun(is[len(was)]) && len(is) == len(was)+1
}

// NameWords returns the words of a name in lower case.
func NameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !wordRune(r) })
}

// NamesOverlap reports whether two names have half the words of the shorter in common.
func NamesOverlap(a, b string) bool {
	first, second := NameWords(a), NameWords(b)
	common := slices.DeleteFunc(slices.Clone(first), func(word string) bool { return !slices.Contains(second, word) })
	return len(common) > 0 && 2*len(common) >= min(len(first), len(second))
}

// labelFillers may open a field's label without saying which field it is.
var labelFillers = strings.Fields("a an the your my enter choose select full i")

// Qualifies reports whether a field's new name begins with a word that makes it
// another field of the kind: "Work phone" for "Phone" or "Home phone".
func Qualifies(was, is string) bool {
	words := slices.DeleteFunc(NameWords(is), func(word string) bool { return slices.Contains(labelFillers, word) })
	return NamesOverlap(was, strings.Join(words, " ")) && !slices.Contains(NameWords(was), words[0])
}

var (
	pageNegation = regexp.MustCompile(`(?i)n['’]t\b|\b(no|not|non|none|never|without|cannot|missing|removed|deleted|stopped)\b`)
	lastNegation = regexp.MustCompile(`(?i)\b(not|non|never)[\s-]$`)
)

// Negates reports whether a text has a negating word, such as "not" or "without".
func Negates(text string) bool { return pageNegation.MatchString(text) }

// NegatesNext reports whether a text ends in a word that denies the one after it, as in "not paid".
func NegatesNext(text string) bool { return lastNegation.MatchString(text) }

// matcherStates are the states that have a matcher of their own.
var matcherStates = strings.Fields("disabled enabled checked unchecked editable focused empty visible hidden")

// IsState reports whether v is a state with its own matcher, such as "disabled". Code can then check it without quoting it.
func (v Value) IsState() bool { return slices.Contains(matcherStates, v.Text) }

// Activity is what a sentence says of the requests and messages of a page. What it leaves open is empty.
type Activity struct {
	// Console and Requests say that it speaks of those, and Failed of a failure.
	Console, Requests, Failed bool
	// Levels are those of console messages, and Methods those of HTTP.
	Levels, Methods []string
}

var (
	urlOrPath  = regexp.MustCompile(`(?:https?://|\B/)[^\s"'“”‘’,]*`)
	httpMethod = regexp.MustCompile(`\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b`)
)

// Activity returns what the sentence says of requests and messages.
func (s Sentence) Activity() Activity {
	says := func(word string) bool { return strings.Contains(s.Prose, word) }
	return Activity{
		Console: says("console"), Requests: says("request"), Failed: says("fail"),
		Levels:  slices.DeleteFunc([]string{"error", "warning"}, func(level string) bool { return !says(level) }),
		Methods: httpMethod.FindAllString(s.Text, -1),
	}
}

// Addresses returns the URLs and paths in a text.
func Addresses(text string) []string {
	found := urlOrPath.FindAllString(text, -1)
	for i := range found {
		found[i] = strings.TrimSuffix(found[i], ".")
	}
	return found
}
