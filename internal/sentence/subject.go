package sentence

// This file reads what any sentence is about: the row, the column and the place that it names.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// severalThings finds the words with which a sentence may speak of more than one row.
	severalThings = regexp.MustCompile(`[,;]|\b(and|or|nor|but|then|than|before|after|above|below|under|over|follows?|precedes?|next|between|same|both|except|while|as|if|each|every|all)\b`)
	ordinalWords  = `(first|second|third|fourth|fifth|sixth|last|top|bottom|left|right|leftmost|rightmost|st|nd|rd|th)`
	countsRows    = regexp.MustCompile(`\b(first|second|third|fourth|fifth|sixth|last|top|bottom|st|nd|rd|th|newest|latest|oldest)\b`)
	countsColumns = regexp.MustCompile(`(?i)` + ordinalWords + ` (cell|column)|\b(cell|column) #?\d`)
	// hedge finds the words that make a number inexact: "about", "at least".
	hedge = regexp.MustCompile(`[+~]|\b(or|least|most|more|less|fewer|max\w*|min|minimum|about|around|roughly|nearly|almost|approx\w*|up to|between|within|plus|rounded)\b`)
	// numberGoesOn matches what follows a number in an ordinal, a time, a date or a percentage. Code may spell those differently.
	numberGoesOn = regexp.MustCompile(`^(\pL|[%:/-]|\s*(am|pm|percent|thousand|million|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|tember|ober|ember)?\b)`)
	// numberGoneOn matches the separator before a later part of a time or a date.
	numberGoneOn = regexp.MustCompile(`^[:/.-]$`)
	// absenceWords are the words of a sentence about an absence that do not name its place.
	absenceWords = strings.Fields(`a an the is are was be been has have there should no not t s does doesn do don did didn isn aren can cannot longer now more
		any anymore anywhere nowhere never gone absent hidden disappeared disappears contain contains include includes say says text word words
		present on in from of i we user`)
	wholePage      = regexp.MustCompile(`\b(the (page|screen) (does|no longer|never|has|contains|shows|should)|(on|in|from) the (page|screen)\b)`)
	requestOutcome = regexp.MustCompile(`^\s*the (\w+ ){0,2}(request|call)s?\b.*(n['’]t|\bnot|\bnever) (fail|return|error|get|got|answer|time)`)
)

// SpeaksOfOneThing reports whether all that the sentence names must hold of one row: `Ada is an "Admin"`.
func (s Sentence) SpeaksOfOneThing() bool { return !severalThings.MatchString(s.Prose) }

// Names returns what may name a row: values, long numbers, and words with a capital or a digit.
func (s Sentence) Names() (names []string) {
	for _, v := range s.Values {
		if !v.Bare || len(v.Text) > 2 {
			names = append(names, v.Text)
		}
	}
	prose := term.FindAllString(s.Prose, -1)
	for _, word := range term.FindAllString(s.Text, -1) {
		lower := strings.ToLower(word)
		marked := len(word) > 1 && (lower != word || strings.ContainsFunc(word, unicode.IsDigit))
		if marked && slices.Contains(prose, lower) && !slices.Contains(commonWords, lower) && !slices.Contains(smallWords, lower) && !slices.Contains(names, word) {
			names = append(names, word)
		}
	}
	return names
}

// CountsRows reports whether the sentence picks a thing by its position: "the first product".
func (s Sentence) CountsRows() bool {
	return countsRows.MatchString(s.Prose) || position.MatchString(s.Text)
}

// CountsColumns reports whether the sentence picks a cell by its position: "the last column".
func (s Sentence) CountsColumns() bool { return countsColumns.MatchString(s.Text) }

// MayNameColumn reports whether the sentence has a word of a header, in the singular or the plural.
func (s Sentence) MayNameColumn(header string) bool {
	said := NameWords(pluralWord.ReplaceAllString(s.Text, "$1"))
	return slices.ContainsFunc(NameWords(pluralWord.ReplaceAllString(header, "$1")), func(word string) bool {
		return slices.Contains(said, word) && !slices.Contains(smallWords, word)
	})
}

var pluralWord = regexp.MustCompile(`(\pL{3})s\b`)

// NamesColumn reports whether it plainly says that its value is under a header:
// "the Price of Teapot", "Teapot's price", "the Price column".
func (s Sentence) NamesColumn(header string) bool {
	words := NameWords(header)
	name := `"?` + strings.Join(words, `\W+`) + `\b"?`
	return len(words) > 0 && regexp.MustCompile(`(?i)\bthe `+name+` (of|column|cell)\b|(['’]s|\bcolumn) `+name).MatchString(s.Text)
}

// PlaceWords returns the words that name the place in a sentence about an absence. It returns none for the whole page.
func (s Sentence) PlaceWords() []string {
	words := NameWords(wholePage.ReplaceAllString(s.Prose, " $3"))
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(absenceWords, word) || sight.MatchString(word) })
}

var plainSubject = regexp.MustCompile(`(?i)^\s*(?:the )?(\pL[\pL ]*?)(?: section| panel)? (?:is|are|shows|says|reads|contains|lists|equals)\b`)

// Subject returns "Total" for `Total is "$5"`. It returns "" if the subject is a kind of thing, such as "the message".
func (s Sentence) Subject() string {
	m := plainSubject.FindStringSubmatch(s.Text)
	if m == nil || len(s.Values) != 1 || s.Values[0].Polarity != Affirmed && s.Values[0].Relation == NoLimit {
		return ""
	}
	if kinds[m[1]] != "" || slices.Contains(strings.Fields("page screen it there"), strings.ToLower(m[1])) {
		return ""
	}
	return m[1]
}

// SpeaksOfThePage reports whether a sentence about an absence names the whole page as its place, and no other.
func (s Sentence) SpeaksOfThePage() bool {
	return wholePage.MatchString(s.Prose) && len(s.PlaceWords()) == 0
}

// PresumesRequest reports whether the sentence denies an outcome of a request
// that it takes to have been sent: "the request to /pay did not fail".
func (s Sentence) PresumesRequest() bool { return requestOutcome.MatchString(s.Prose) }

var (
	eachThing  = regexp.MustCompile(`^\s*(every|each|all)\b|\b(in|of|on) (every|each|all)\b`)
	ascending  = regexp.MustCompile(`\bascend|\b(low(est)? to high(est)?|a to z|a-z)\b|\b(lowest|cheapest|smallest|oldest|earliest) first\b`)
	descending = regexp.MustCompile(`\bdescend|\b(high(est)? to low(est)?|z to a|z-a)\b|\b(highest|dearest|largest|newest|latest) first\b`)
	firstWord  = regexp.MustCompile(`^\s*(\pL+|%)`)
)

// SpeaksOfEach reports whether the sentence must hold of all of several things: `every row shows "Paid"`.
func (s Sentence) SpeaksOfEach() bool { return eachThing.MatchString(s.Prose) && !s.Negative }

// Direction returns "ascending" or "descending" if the sentence plainly says which, and else "".
func (s Sentence) Direction() string {
	switch up, down := ascending.MatchString(s.Prose), descending.MatchString(s.Prose); {
	case up == down:
		return ""
	case up:
		return "ascending"
	}
	return "descending"
}

// WordAfter returns the word that follows a value, which may be its unit.
func (s Sentence) WordAfter(v Value) string {
	i := strings.LastIndex(s.Text, v.Text)
	if i < 0 {
		return ""
	}
	return strings.TrimSpace(firstWord.FindString(s.Text[i+len(v.Text):]))
}
