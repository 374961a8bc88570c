// Package quote finds the quotations in a sentence. It stands apart from package
// sentence so that the renderer, which that package imports, can use it too.
package quote

import (
	"slices"
	"strings"
	"unicode"
)

// Substituted stands for a whole value, param or secret among the author's
// characters. Marks within such a part are data, and open or close nothing.
const Substituted rune = -1

// Quotation is where a quotation stands among the characters of a sentence.
type Quotation struct {
	Open, Close int // its marks
	// Escapes are the backslashes that make a mark inside it plain text.
	Escapes []int
}

// closers gives the marks that end a quotation, by the mark that opens it.
var closers = map[rune]string{
	'"': `"”`, '“': `”"`, '”': `”`, '„': `“”`, '\'': `'’`, '‘': `’'`, '‚': "‘’", '`': "`",
	'«': "»", '»': "«", '‹': "›", '「': "」", '『': "』",
}

// Find returns the outermost quotations, in order. A mark that touches a word
// on its outer side is an apostrophe or an inch.
func Find(chars []rune) []Quotation {
	var all []Quotation
	unclosed := map[rune]bool{} // keeps the search linear
	for i := 0; i < len(chars); i++ {
		mark := chars[i]
		if closers[mark] == "" || unclosed[mark] || strings.ContainsRune(`"”'‘`, mark) && inWord(chars, i-1) {
			continue
		}
		q := closed(chars, i, true)
		if q.Close == 0 {
			q = closed(chars, i, false)
		}
		if unclosed[mark] = q.Close == 0; q.Close > 0 {
			all, i = append(all, q), q.Close
		}
	}
	return all
}

// closed reads the quotation that opens at open; its Close is 0 if it never ends.
// With nests set, like marks may pair up inside it: "say "hi" now".
func closed(chars []rune, open int, nests bool) Quotation {
	mark, q := chars[open], Quotation{Open: open}
	closes := func(i int) bool {
		return i < len(chars) && chars[i] != Substituted && strings.ContainsRune(closers[mark], chars[i])
	}
	inner := false
	for i := open + 1; i < len(chars); i++ {
		switch {
		case chars[i] == '\\' && closes(i+1) && slices.Contains(chars[i+2:], chars[i+1]):
			q.Escapes = append(q.Escapes, i)
			i++
		case !closes(i):
		case nests && !inner && chars[i] == mark && strings.ContainsRune(" {[(=:,", chars[i-1]) && startsValue(chars, i+1):
			inner = true
		case inWord(chars, i+1) && (chars[i] == '\'' || chars[i] == '’' || chars[i] == '"' && chars[i+1] != Substituted):
		case inner:
			inner = false
		case i+1 == len(chars) || chars[i+1] != chars[i]:
			q.Close = i
			return q
		}
	}
	return q
}

func startsValue(chars []rune, i int) bool {
	return inWord(chars, i) || i < len(chars) && strings.ContainsRune("/#$", chars[i])
}

// inWord reports whether chars[i] is part of a word, in a script that sets its words apart.
func inWord(chars []rune, i int) bool {
	return i >= 0 && i < len(chars) &&
		(chars[i] == Substituted || unicode.IsDigit(chars[i]) || unicode.In(chars[i], unicode.Latin, unicode.Cyrillic, unicode.Greek))
}
