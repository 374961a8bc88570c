package sentence

import "regexp"

var (
	// condition finds the words with which a sentence allows that there may be nothing to do.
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
