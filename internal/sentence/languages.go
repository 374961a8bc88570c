package sentence

// This file reads the plainest check in some languages other than English: that something shows a text, or does not.

import (
	"regexp"
	"slices"
	"strings"
)

// language has one language's words for that check. Any words may come before the verb, but only negations and fillers after it.
type language struct{ verbs, negations, fillers string }

var languages = []language{
	{"zeigt enthält", "nicht kein keine keinen nie niemals nirgends", "an mehr den die das text meldung"},
	{"affiche montre contient", "ne n pas jamais aucun aucune", "plus le la texte message"},
	{"muestra contiene", "no nunca ningún ninguna", "ya el texto mensaje"},
	{"mostra exibe contém", "não non nunca mai nenhum nenhuma nessun nessuna", "mais più o a il texto testo mensagem messaggio"},
	{"toont bevat", "niet geen nooit", "meer de tekst melding"},
	{"pokazuje wyświetla zawiera", "nie nigdy", "już tekst tekstu komunikat komunikatu"},
	{"показывает отображает содержит есть нет", "не нет ни никогда", "больше текст текста сообщение сообщения"},
}

// unspacedChecks are the same for Chinese and Japanese, with | for the value. The first group is the negation.
var unspacedChecks = []*regexp.Regexp{
	regexp.MustCompile(`^[^|不没未无]*?(不再|不|没有|未)?(?:显示|包含)了?\s*\|[\s。]*$`),
	regexp.MustCompile(`^[^|]*\|\s*[とがは]表示され(?:る|ている|ます|ています|(ない|ていない|ません|ていません))[\s。]*$`),
}

func (s *Sentence) interpretOtherLanguages(around []string) {
	if len(s.Values) != 1 || s.Values[0].Bare || s.Values[0].Polarity != Unsure {
		return
	}
	switch negated, known := negatedIn(around[0], around[1]); {
	case known && negated:
		s.Values[0].Polarity, s.Negative = Forbidden, true
	case known && !s.Negative:
		s.Values[0].Polarity = Affirmed
	}
}

func negatedIn(before, after string) (negated, known bool) {
	for _, check := range unspacedChecks {
		if m := check.FindStringSubmatch(before + "|" + after); m != nil {
			return m[1] != "", true
		}
	}
	among := func(list string) func(string) bool {
		return func(word string) bool { return slices.Contains(strings.Fields(list), word) }
	}
	leading := NameWords(before)
	words := slices.Concat(leading, NameWords(after))
	for _, l := range languages {
		verb := slices.IndexFunc(leading, among(l.verbs))
		if verb >= 0 && !slices.ContainsFunc(words[verb+1:], func(word string) bool { return !among(l.negations + " " + l.fillers)(word) }) {
			return slices.ContainsFunc(words, among(l.negations)), true
		}
	}
	return false, false
}
