package sentence

import "regexp"

// loose finds the words that [Sentence.Conditional] counts but that unconditional steps use too: "click Accept all".
var loose = regexp.MustCompile(`\b(when|whenever|until|while|any|all|alle|every|each|optional(ly)?|should|ensure|make sure|may|might)\b|все`)

// HasCondition reports whether the sentence says outright that it applies only sometimes: by "if" or "unless", outside its quotes.
func (s Sentence) HasCondition() bool {
	return condition.MatchString(loose.ReplaceAllString(s.Prose, ""))
}
