package match

// This file is the inverse of ranking: the words for a node.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Describe returns the shortest plain words for which n ranks first, or nil. It uses an ordinal such as "the second" only if no name
// or place identifies n.
func (p *Page) Describe(n *Node, v Verb) sentence.Span {
	names, kind := namesToSay(n, v), kindToSay(n)
	var heads, counted []string
	for _, name := range names {
		if kind != "icon" || name != n.Called("icon").Text || v == Read {
			heads = append(heads, name)
		}
		if kind != "" && v != Read {
			heads = append(heads, "the "+name+" "+kind)
		}
		counted = append(counted, strings.TrimPrefix(heads[len(heads)-1], "the "))
	}
	if kind != "" {
		counted = append(counted, kind)
		if names == nil {
			heads = append(heads, "the "+kind)
		}
	}
	if words := p.shortest(heads, n, v); words != nil {
		return words
	}
	places := p.placesToSay(n)
	var placed []string
	for _, place := range places {
		for _, head := range heads {
			placed = append(placed, head+" "+place)
		}
	}
	if words := p.shortest(placed, n, v); words != nil {
		return words
	}
	for _, head := range counted {
		for _, place := range append([]string{""}, places...) {
			run := p.All(sentence.Words(head+" "+place), v, p.Root())
			if at := slices.IndexFunc(run, func(m Match) bool { return isSameThing(m.Node, n) }); at >= 0 {
				if words := p.shortest([]string{"the " + sentence.Ordinal(at+1) + " " + head + " " + place}, n, v); words != nil {
					return words
				}
			}
		}
	}
	return nil
}

// Sentence returns the shortest plain sentence that applies v to n, or nil. A check states what the page shows now.
func (p *Page) Sentence(n *Node, v Verb) sentence.Span {
	if v == Look && !n.Control && say(n.Text) != "" {
		return sentence.Words("the page shows " + quoted(say(n.Text)))
	}
	words := p.Describe(n, v)
	if words == nil {
		return nil
	}
	value := cmp.Or(n.Value, n.Text)
	switch v {
	case Type, Set, Choose:
		options := keep(n.names, func(each name) bool { return each.Source == "option" && say(each.Text) != "" })
		switch {
		case len(options) > 0: // the first may be a prompt
			return sentence.Words("select " + quoted(say(options[min(1, len(options)-1)].Text)) + " from " + words.String())
		case n.Is("combobox, listbox") && v != Type: // its options do not show yet
			return sentence.Words("click " + words.String())
		case n.Is("slider") && n.Value != "":
			return sentence.Words("set " + words.String() + " to " + quoted(n.Value))
		}
		return sentence.Words("type " + quoted(cmp.Or(samples[n.States["type"]], samples[n.Role], "text")) + " into " + words.String())
	case Tick:
		return sentence.Words(map[bool]string{true: "uncheck ", false: "check "}[n.Has("checked") && !n.Is("radio, menuitemradio")] + words.String())
	case Upload:
		return sentence.Words(`upload "file.txt" to ` + words.String())
	case Look:
		return sentence.Words(words.String() + " is visible")
	case Field, Read:
		if _, after, found := strings.Cut(value, ": "); found && n.Value == "" {
			value = after
		}
		said := quoted(say(value))
		if said == `""` && value != "" {
			return sentence.Words(words.String() + " is visible")
		}
		return sentence.Words(words.String() + map[bool]string{true: " is ", false: " shows "}[said == `"`+value+`"`] + said)
	}
	return sentence.Words(map[Verb]string{Click: "click ", Follow: "click ", Point: "hover over "}[v] + words.String())
}

// samples are valid values for the field types and roles that refuse plain text.
var samples = map[string]string{
	"spinbutton": "1", "date": "2030-01-31", "time": "09:30", "datetime-local": "2030-01-31T09:30", "month": "2030-01", "week": "2030-W05", "color": "#336699",
}

// InReach reports whether a person could work a node now: it is enabled, and no dialog is in the way.
func (p *Page) InReach(n *Node) bool {
	return !n.Has("disabled") && !slices.Contains(p.standing(n, true), "behind a dialog")
}

// Means reports whether n is the one best match for the words. A wrapper or a twin of n counts as n.
func (p *Page) Means(words sentence.Span, v Verb, n *Node) bool {
	best := Leaders(p.Rank(words, v, p.Root()))
	return len(best) == 1 && (isSameThing(best[0].Node, n) || slices.Contains(best[0].Twins, n))
}

// Fits reports whether the words could mean a node, if nothing fitted them better.
func (p *Page) Fits(words sentence.Span, v Verb, n *Node) bool {
	return slices.ContainsFunc(p.candidates(words, v, p.Root()), func(m Match) bool { return m.Node == n })
}

// isSameThing reports whether two nodes are one, or one only wraps the other.
func isSameThing(a, b *Node) bool {
	if a == b || !a.Holds(b) && !b.Holds(a) {
		return a == b
	}
	return a.Is("field") && b.Is("field") || a.Text == b.Text && len(keep(slices.Concat(a.Inside(), b.Inside()), func(n *Node) bool { return n.Control })) < 2
}

func (p *Page) shortest(phrases []string, n *Node, v Verb) sentence.Span {
	slices.SortStableFunc(phrases, func(a, b string) int { return len(a) - len(b) })
	for _, phrase := range phrases {
		if words := sentence.Words(phrase); p.Means(words, v, n) {
			return words
		}
	}
	return nil
}

const longestName = 50

var (
	oneWord   = regexp.MustCompile(`^\p{Lu}\p{Ll}+$`)
	lastCount = regexp.MustCompile(` \(?\d+\)?$`)
	unsayable = regexp.MustCompile("\\{[{%#]|[`\\\\«\\p{Cc}\\p{Co}]")
)

// say returns a text as it would stand in a sentence, or "" if it cannot. Of a long one it gives the first words.
func say(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	text = strings.TrimRight(strings.TrimFunc(text, func(r rune) bool { return r == ' ' || unicode.Is(unicode.Co, r) }), " :*") // with the signs of icon fonts
	for len(text) > longestName && strings.Contains(text, " ") {
		text = text[:strings.LastIndex(text, " ")]
	}
	switch {
	case text == "" || len(text) > 2*longestName || unsayable.MatchString(text):
		return ""
	case oneWord.MatchString(text) && sentence.KeyOf(sentence.Words(text)) == "" && !sentence.IsPage(sentence.Words(text)) || text == "Delete": // also a key, but a control far more often
		return text
	}
	return sentence.Plain(text).Quoted()
}

func quoted(said string) string {
	if strings.HasPrefix(said, `"`) {
		return said
	}
	return `"` + said + `"`
}

// namesToSay returns the names that a person would call a node by: those that show, or else those of its icon or its markup.
func namesToSay(n *Node, v Verb) (said []string) {
	usable := keep(n.names, func(each name) bool {
		return among(each.Source, fits[v].sources) && each.Source != "heading" && (v != Read || each.Source != "content") && say(each.Text) != ""
	})
	if value := strings.Join(strings.Fields(n.Value), " "); value != "" && v != Read { // do not name a field by its current value
		usable = keep(usable, func(each name) bool {
			return each.Source == "label" || each.isMark() || !strings.Contains(each.Text, value) && !strings.Contains(value, strings.TrimSuffix(each.Text, "…"))
		})
	}
	isWorded := func(each name) bool { return !each.isMark() && twoLetters.MatchString(each.Text) }
	if slices.ContainsFunc(usable, isWorded) && !strings.ContainsAny(n.Text, "0123456789") {
		usable = keep(usable, isWorded) // the others are a tick, or a shortcut key
	}
	slices.SortStableFunc(usable, func(a, b name) int {
		return cmp.Compare(defaultCosts[evidence(a.Source)], defaultCosts[evidence(b.Source)])
	})
	for _, each := range usable {
		switch {
		case !each.isMark():
			if bare := say(lastCount.ReplaceAllString(each.Text, "")); bare != "" && n.Is("link, tab") && strings.Contains(n.Text, "\n") {
				said = append(said, bare) // a badge's number may change
			}
			said = append(said, say(each.Text))
		case each.Source == "icon" && each.Text != n.Called("icon").Text: // the others name its icon set, or its size
		case each.Source != "class" && len(each.words) <= 3 && !slices.ContainsFunc(usable, isWorded):
			said = append(said, each.Text)
		}
	}
	if caption, _, found := strings.Cut(n.Text, ": "); v == Read && found && say(caption) != "" {
		said = append(said, say(caption))
	}
	return slices.Compact(said[:min(len(said), 3)])
}

// kindToSay returns the commonest word for what a node is, or "".
func kindToSay(n *Node) string {
	if n.is("wordless") && n.Called("label", "content", "title").Text == "" {
		return "icon"
	}
	for _, word := range []sentence.Kind{"button", "link", "tab", "checkbox", "radio", "switch", "slider", "dropdown", "menu item", "option", "field", "heading", "image",
		"dialog", "row", "cell", "table", "form", "sidebar", "navigation", "header", "footer", "main content", "toolbar", "menu", "list", "frame", "item", "section"} {
		if n.is(kinds[word].sure) {
			return string(word)
		}
	}
	if n.Text != "" {
		return "text"
	}
	return ""
}

// placesToSay returns the words for where a node is, the nearest place first.
func (p *Page) placesToSay(n *Node) (said []string) {
	for above := n.Parent; above != nil && above.Parent != nil; above = above.Parent {
		kind, title := kindToSay(above), say(above.Called("heading", "label").Text)
		switch {
		case above.Is("data row, listitem, article, item"):
			for _, key := range keyTexts(above, n) {
				said = append(said, map[bool]string{true: "in the row with ", false: "next to "}[above.Is("row")]+key)
			}
		case above.Is(places) && kind != "" && kind != "text":
			if said = append(said, "in the "+kind); title != "" {
				said = append(said, "in the "+title+" "+kind)
			}
		case title != "":
			said = append(said, "under "+title)
		}
	}
	return said
}

// keyTexts returns texts that identify a row or card, from outside n: one that no similar item has, or else its first few.
func keyTexts(item, n *Node) (keys []string) {
	var texts []*Node
	for _, text := range item.Inside() {
		if len(texts) < 6 && text.Shown() && text.opening == text && !n.Holds(text) && !text.Holds(n) && text.Closest("button") == nil && say(text.Text) != "" {
			texts = append(texts, text)
		}
	}
	isShared := func(text *Node) bool {
		return slices.ContainsFunc(item.page.bearersOf(text.Text), func(b bearer) bool { return b.node.shape == item.shape && b.node != item && b.closeness.Whole() })
	}
	if own := keep(texts, func(text *Node) bool { return !isShared(text) && twoLetters.MatchString(text.Text) }); len(own) > 0 {
		texts = own[max(0, slices.IndexFunc(own, func(text *Node) bool { return !strings.ContainsAny(text.Text, "0123456789") })):][:1] // prefer a text with no digits, since ids change
	}
	for _, text := range texts {
		keys = append(keys, quoted(say(text.Text)))
	}
	return keys
}
