package sentence

import "regexp"

var (
	// condition finds the words that suggest a step may have nothing to do, such as "if", "unless" and "any".
	condition = regexp.MustCompile(`(^|[^\pL])(if|when|whenever|unless|until|while|any|all|every|each|optional(ly)?|should|in case|ensure|make sure|may|might|` +
		`wenn|falls|alle|si|se|als|om|hvis|jeśli|jeżeli|pokud|jos|eğer|varsa|если|якщо|все)([^\pL]|$)|もし|場合|なら|れば|如果|若|만약|경우`)
	none  = regexp.MustCompile(`^\s*(there (is|are|was|were) )?no\b`)
	one   = regexp.MustCompile(`^\s*(there (is|was) )?an?\b`)
	order = regexp.MustCompile(`^\s*(click|tap|press|double.click|right.click|type|enter|fill|select|choose|pick|upload|drag|submit|search|add|save|delete|remove)\b`)
)

// Conditional reports whether the sentence allows that its action is left out: "if a banner shows, close it".
func (s Sentence) Conditional() bool { return condition.MatchString(s.Prose) }

// Orders reports whether the sentence begins with an English verb that plainly asks for an input.
func (s Sentence) Orders() bool { return order.MatchString(s.Prose) }

// DeniesAny reports whether the sentence begins by saying that there is none of something: "there are no errors".
func (s Sentence) DeniesAny() bool { return none.MatchString(s.Prose) }

// AsksForOne reports whether the sentence says only that there is something: "a request was sent".
func (s Sentence) AsksForOne() bool { return one.MatchString(s.Prose) && !s.Negative }

// IsCheck tells a sentence that says how things are from one that asks for something to be done.
func IsCheck(words Span) bool {
	action, actionErr := ParseWords(words, false)
	_, checkErr := ParseWords(words, true)
	switch {
	case len(words) == 0 || words[0].is("wait"):
		return false
	case actionErr == nil && checkErr != nil:
		return false
	case actionErr != nil && checkErr == nil:
		return !order.MatchString(words[0].Text.String()) || hasMainVerb(words)
	case actionErr == nil && len(action.Whole) > 0 && action.Whole[0].Check: // "verify that ..." may stand in either
		return true
	}
	return hasMainVerb(words) || words[0].Quoted || words[0].is("the there no every each all verify assert ensure expect")
}

// hasMainVerb reports whether a verb such as "is" or "shows" comes before any "that", "which" or "and". A command has none.
func hasMainVerb(words Span) bool {
	for i, word := range words {
		switch {
		case word.is("that which who whose where what if when until and") && (i != 1 || !words[0].is("check confirm")):
			return false
		case i > 0 && word.is("is are was were has have does shows contains says reads lists displays appears should must isn't aren't doesn't"):
			return true
		}
	}
	return false
}
