package match

// This file compares a name on the page with the words of a sentence.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Closeness is how a name on the page differs from the words of a sentence.
type Closeness string

// The ways to be close, the closest first.
const (
	Exact     Closeness = "exact"
	Cased     Closeness = "cased"     // only in case, or by a label's colon or asterisk
	Decorated Closeness = "decorated" // it has signs or numbers around it, as in "Cart (2)", or an explanation after it
	Reworded  Closeness = "reworded"  // in an article, a plural or a space: "Add an expense", "Login"
	Leading   Closeness = "leading"   // more words follow: "Save changes"
	Within    Closeness = "within"    // other words come first: "Work email"
	Scattered Closeness = "scattered" // other words come between: "Add Mug to cart"
)

// Whole reports whether the name is just the sentence's words.
func (c Closeness) Whole() bool { return c == Exact || c == Cased || c == "" }

func (c Closeness) partial() bool { return c == Leading || c == Within || c == Scattered }

// name is a name of a node, made ready for comparing.
type name struct {
	page.Name
	folded string
	words  []string
}

var (
	twoLetters = regexp.MustCompile(`\pL{2}|\p{Han}`)
	wordShape  = regexp.MustCompile(`\d+(?:[.,]\d+)+|[\pL\pN\pM]+(?:'\pL+)?`)
	onlyWords  = regexp.MustCompile(`^[\pL\pN\pM]+([ '-][\pL\pN\pM]+)*$`)
	lookalikes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "−", "-", "...", "…", "\u00ad", "", "\u200b", "", "\u200e", "", "\u200f", "")
)

func newName(given page.Name) name {
	folded := strings.Join(strings.Fields(lookalikes.Replace(strings.ToLower(norm.NFC.String(given.Text)))), " ")
	if bare := strings.TrimRight(folded, " :*"); bare != "" {
		folded = bare
	}
	return name{given, folded, wordShape.FindAllString(folded, -1)}
}

func (n name) isMark() bool { return n.Source == "id" || n.Source == "class" || n.Source == "icon" }

// namesOf returns the names that the model gives a node, and those that it has from its text and its cell.
func namesOf(n *Node) (names []name) {
	for _, given := range n.Names {
		names = append(names, newName(given))
	}
	if n.Text != "" && n.Parent != nil {
		names = append(names, newName(page.Name{Text: strings.Join(strings.Fields(n.Text), " "), Source: "text"}))
	}
	if n.Value != "" {
		names = append(names, newName(page.Name{Text: n.Value, Source: "value"}))
	}
	if cell := n.Parent.Closest("cell, gridcell"); cell != nil && n.Is("field") && (!n.Is("radio") || n.Called("label").Text == "") {
		names = append(names, keep(cell.names, func(each name) bool { return each.Source == "column" })...)
	}
	return names
}

const (
	smallWords = " a an the my your "
	// leadIns may come before the word that a control is known by: "Open cart", "Sign in with Google".
	leadIns   = " my your open show view toggle with "
	negations = " not no never cancel undo stop without "
	// mostOtherWords is how many other words a name may have and still be called by some in its middle.
	mostOtherWords = 6
)

func among(word, list string) bool { return strings.Contains(list, " "+word+" ") }

// compare says how close a name is to the wanted words, or returns "".
func compare(want, have name) Closeness {
	switch {
	case have.isMark():
		return compareMark(want.words, have.words)
	case have.Text == want.Text:
		return Exact
	case have.folded == want.folded:
		return Cased
	case len(want.words) == 0 || !strings.Contains(have.folded, want.words[0][:1]) && !among(want.words[0], smallWords):
		return ""
	}
	at := indexOfRun(have.words, want.words)
	if !strings.Contains(have.folded, want.folded) && !onlyWords.MatchString(want.folded) { // the signs of "C++" and "-5" count
		return ""
	}
	if at < 0 {
		switch {
		case len(have.words) > len(want.words)+mostOtherWords:
		case gist(have.words) == gist(want.words) && gist(want.words) != "", isTurnedRound(want.words, have.words):
			return Reworded
		case len(have.words) > 0 && have.words[0] == want.words[0] && inOrder(have.words, want.words) && !slices.ContainsFunc(have.words, negates):
			return Scattered
		}
		return ""
	}
	before, after := have.words[:at], have.words[at+len(want.words):]
	switch {
	case !strings.Contains(have.folded, want.folded) && len(before)+len(after) == 0: // "E-mail" for "E mail"
		return Reworded
	case !strings.Contains(have.folded, want.folded) || slices.ContainsFunc(before, negates) || hyphen.ties(have.folded, want.folded):
		return ""
	case !slices.ContainsFunc(slices.Concat(before, after), hasLetter), at == 0 && explanation.MatchString(strings.TrimPrefix(have.folded, want.folded)):
		return Decorated
	case gist(have.words) == gist(want.words), slices.Equal(before, []string{"go", "to"}) && len(after) == 0, have.Source == "label" && len(before) == 0 && len(after) == 1 && among(after[0], " section region panel area "):
		return Reworded
	case !slices.ContainsFunc(before, hasLetter) || among(before[at-1], leadIns):
		return Leading
	}
	return Within
}

// explanation is a remark or a code in brackets after a name. One or two plain words there may be a part of the name: "Total (net)".
var explanation = regexp.MustCompile(`^ \(([^ ()]+( [^ ()]+){2,}|[^()]*\d[^()]*)\)$`)

// joint is what ties words together, as seen from either side of some words.
type joint struct{ before, after *regexp.Regexp }

var (
	// hyphen makes one word of two. The page's readingPattern has the same rule, and TestAHyphenJoinsWords holds the two together.
	hyphen = joint{regexp.MustCompile(`\pL[-‐‑]\x00\pL`), regexp.MustCompile(`\pL\x00[-‐‑]\pL`)}
	// space makes one name of two words.
	space = joint{regexp.MustCompile(`[\pL\pN] \x00`), regexp.MustCompile(`\x00 [\pL\pN]`)}
)

// ties reports whether a text has a part only where the joint ties it to more: "db" in "db-replica".
func (j joint) ties(text, part string) bool {
	pieces := strings.Split(text, part)
	for i := 1; i < len(pieces); i++ {
		if !j.before.MatchString(pieces[i-1]+"\x00"+part) && !j.after.MatchString(part+"\x00"+pieces[i]) {
			return false
		}
	}
	return true
}

// LongerName returns the text that has the sentence's words, if it runs on beyond them with no sign between, as "Dinner drinks" does for
// "Dinner". That may be the full name of what is meant, or the name of something else.
func (m Match) LongerName() *Node {
	if m.Closeness.Whole() {
		return nil
	}
	said := m.Phrase.Name.Text().String()
	holders := m.Node.page.Showing(said, m.Node)
	standsApart := func(n *Node) bool {
		return !space.ties(newName(pageName(strings.ReplaceAll(n.Text, "\n", " | "), "")).folded, newName(pageName(said, "")).folded)
	}
	if len(holders) == 0 || m.Closeness == Reworded || slices.ContainsFunc(holders, standsApart) {
		return nil
	}
	return holders[0]
}

// isTurnedRound reports whether two words are those of a name in the other order: "birth date" for "Date of birth".
func isTurnedRound(want, have []string) bool {
	return len(want) == 2 && len(have) > 1 && hasLetter(want[0]) && hasLetter(want[1]) && gist(have[len(have)-1:]) == gist(want[:1]) && gist(have[:1]) == gist(want[1:]) &&
		(len(have) == 3 && have[1] == "of" || len(have) == 2 && among(have[0], " filter search sort "))
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) }

func negates(word string) bool { return among(word, negations) || strings.HasSuffix(word, "n't") }

func indexOfRun(words, run []string) int {
	for i := 0; i+len(run) <= len(words); i++ {
		if slices.Equal(words[i:i+len(run)], run) {
			return i
		}
	}
	return -1
}

func inOrder(words, some []string) bool {
	for _, word := range words {
		if len(some) > 0 && word == some[0] {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// DiffersInNumber reports whether the name is the plural of words in quotes, or their singular. "Classics" may be another thing than "Classic".
func (m Match) DiffersInNumber() bool {
	others := sentence.NameWords(m.Name.Text)
	return m.Closeness == Reworded && m.Phrase.Name[0].Quoted && m.Name.CSS == "" && slices.ContainsFunc(sentence.NameWords(m.Phrase.Name.Text().String()), func(word string) bool {
		return !slices.Contains(others, word) && slices.ContainsFunc(others, func(other string) bool { return sentence.Stem(other) == sentence.Stem(word) })
	})
}

// gist is what is left of a name without its small words, its plurals and the spaces between its letters.
func gist(words []string) string {
	var b strings.Builder
	for i, word := range words {
		switch {
		case !hasLetter(word):
			b.WriteString(" " + word + " ")
		case !among(word, smallWords) || i == len(words)-1: // the A of "Plan A" is no article
			b.WriteString(sentence.Stem(word))
		}
	}
	return b.String()
}

// markFillers are the words that add nothing to a mark, such as the "label" of "price-label". A mark is an id, a class or an icon.
const markFillers = " amount area box btn button container content contents el element field icon inner input items js label link list outer page panel" +
	" root section shopping table text value wrap wrapper "

// compareMark compares words with a mark, allowing synonyms. It returns Exact, or Decorated if the mark has other words too.
func compareMark(want, have []string) Closeness {
	switch {
	case len(want) > 1 && slices.Contains(have, strings.Join(want, "")): // "filebrowser"
		want = []string{strings.Join(want, "")}
	case len(want) == 2 && want[0] == "three" && meaning(want[1]) == "more":
		want = want[1:]
	case len(want) == 2 && want[1] == "mark" && meaning(want[0]) == "tick":
		want = want[:1]
	}
	if len(want) == 0 || slices.ContainsFunc(want, func(word string) bool { return !hasSynonym(have, word) }) {
		return ""
	}
	if slices.ContainsFunc(have, func(word string) bool { return !hasSynonym(want, word) && !among(word, markFillers) }) {
		return Decorated
	}
	return Exact
}

// synonyms are the words that people, markup and icons use for one another.
var synonyms = func() map[string]string {
	first := map[string]string{}
	for _, list := range []string{
		"cart basket bag trolley", "delete remove trash bin destroy trashcan", "edit pencil pen rename", "close dismiss times xmark cross x",
		"search magnify magnifier magnifying glass", "play resume", "setting gear cog cogwheel option preference", "menu bar burger hamburger", "add plus new", "tick check checkmark done", "badge count counter",
		"name title", "message email mail", "price cost", "profile account user avatar", "notification bell", "favorite favourite", "quantity qty",
		"description desc", "refresh reload", "send submit", "sort sorting", "more ellipsis kebab dot", "filter funnel", "arrow chevron caret",
	} {
		for _, word := range strings.Fields(list) {
			first[sentence.Stem(word)], _, _ = strings.Cut(list, " ")
		}
	}
	return first
}()

func meaning(word string) string {
	word = sentence.Stem(word)
	if first := synonyms[word]; first != "" {
		return first
	}
	return word
}

// Synonymous reports whether two words name the same thing, as "basket" and "cart" do.
func Synonymous(a, b string) bool { return meaning(strings.ToLower(a)) == meaning(strings.ToLower(b)) }

func hasSynonym(words []string, word string) bool {
	word = meaning(word)
	return slices.ContainsFunc(words, func(other string) bool { return meaning(other) == word })
}

// endsIn reports whether a mark's last word, but for fillers, is a synonym of word.
func endsIn(mark []string, word, fillers string) bool {
	for _, last := range slices.Backward(mark) {
		if meaning(last) == meaning(word) {
			return true
		}
		if !among(last, fillers) {
			break
		}
	}
	return false
}
