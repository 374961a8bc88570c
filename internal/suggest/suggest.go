// Package suggest writes the sentences that would work on a page, for a person or a program at the prompt.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// mostPerList is how many items of one list get sentences, unless some words narrow the search.
const mostPerList = 3

// Sentences returns up to most sentences that the resolver accepts on the page, actions first, and whether there are more. Each
// word of about must be in the sentence, or in the row or card that it speaks of.
func Sentences(page *builtin.Survey, about string, most int) (all []string, more bool) {
	wanted := strings.Fields(strings.ToLower(about))
	var checks []string
	items := map[*match.Node][]*match.Node{}
	for _, n := range page.Nodes[1:] {
		verb := match.VerbFor(n)
		if verb == "" && (!n.Shown() || n.Text == "" || n.Opening() != n || n.Has("in control") || wanted == nil && n.Closest("heading, alert, status") == nil && (!n.Is("any message") || n.Closest(match.Items) != nil)) {
			continue
		}
		item := n.Parent.Closest("data row, article, item")
		if item != nil && wanted == nil && !slices.Contains(items[item.Parent], item) {
			if more = more || len(items[item.Parent]) == mostPerList; len(items[item.Parent]) == mostPerList {
				continue
			}
			items[item.Parent] = append(items[item.Parent], item)
		}
		if !speaksOf(wanted, n, verb, item) || verb == match.Upload && wanted == nil { // an upload needs a file, and none is known
			continue
		}
		if len(all) == most {
			return all, true
		}
		if verb != "" && verb != match.Read && page.InReach(n) && !n.Has("readonly") {
			all = withFirst(all, page, false, page.Sentence(n, verb))
		} else if len(checks) < most && (page.InReach(n) || n.Has("disabled")) {
			checks = withFirst(checks, page, true, Checks(page.Page, n)...)
		}
	}
	all = append(all, checks...)
	return all[:min(len(all), most)], more || len(all) > most
}

func withFirst(all []string, page *builtin.Survey, assertion bool, ways ...sentence.Span) []string {
	for _, words := range ways {
		if slices.Contains(all, words.String()) {
			break
		}
		if _, ok := page.Resolves(words, assertion); ok {
			return append(all, words.String())
		}
	}
	return all
}

// verbWords are what a person may type to ask for the sentences of a verb.
var verbWords = map[match.Verb]string{
	match.Click: "click", match.Type: "type set", match.Choose: "select choose", match.Tick: "check uncheck", match.Upload: "upload", match.Read: "expect", "": "expect shows",
}

func speaksOf(wanted []string, n *match.Node, verb match.Verb, item *match.Node) bool {
	if wanted == nil {
		return true
	}
	texts := []string{n.Text, n.Role}
	for _, name := range n.Names {
		if name.Source != "class" && name.Source != "id" {
			texts = append(texts, name.Text)
		}
	}
	for _, part := range item.Inside()[:min(len(item.Inside()), 100)] {
		if !part.Control && !part.Has("in control") && part.Opening() == part || part == item.Opening() {
			texts = append(texts, part.Text)
		}
	}
	said := strings.ToLower(strings.Join(texts, "\n"))
	return !slices.ContainsFunc(wanted, func(word string) bool {
		return !strings.Contains(said, word) && !slices.Contains(strings.Fields(verbWords[verb]), word)
	})
}

// Checks returns sentences that say how a node is now, the most telling first.
func Checks(page *match.Page, n *match.Node) (ways []sentence.Span) {
	is := func(verb match.Verb, state string) {
		if words := page.Describe(n, verb); words != nil {
			ways = append(ways, sentence.Words(words.String()+" is "+state))
		}
	}
	switch verb := match.VerbFor(n); {
	case verb == match.Tick:
		is(match.Tick, map[bool]string{true: "checked", false: "not checked"}[n.Has("checked")])
	case n.Has("disabled") && n.Value == "":
		is(match.Look, "disabled")
	case n.Is("password"):
	case (verb == match.Type || verb == match.Choose) && cmp.Or(n.Value, n.Text) == "":
		is(match.Field, "empty")
	case verb == match.Type || verb == match.Choose:
		ways = append(ways, page.Sentence(n, match.Field))
	case n.Closest("heading") != nil:
		ways = append(ways, sentence.Words("the heading is "+sentence.Plain(n.Closest("heading").Text).Quoted()))
	case n.Closest("data row") != nil && n.Holds(n.Closest("data row").Opening()): // it is what the row is known by
	case n.Called("term", "column").Text != "" && n.Called("term", "column").Text != n.Text:
		ways = append(ways, page.Sentence(n, match.Read))
	}
	return slices.DeleteFunc(append(ways, page.Sentence(n, match.Look)), func(words sentence.Span) bool { return words == nil || strings.Contains(words.String(), "{") })
}

// Names returns what the page's controls and values are called, as a sentence would have it.
func Names(page *match.Page) (names []string) {
	const longest = 60
	for _, n := range page.Nodes {
		if match.VerbFor(n) == "" && (!n.Shown() || !n.Is("heading")) {
			continue
		}
		for _, name := range n.Names {
			if slices.Contains([]string{"label", "content", "caption", "placeholder", "title", "term", "column", "option"}, name.Source) && len(name.Text) <= longest {
				names = append(names, strings.TrimRight(name.Text, " :*"))
			}
		}
		if n.Text != "" && len(n.Text) <= longest && !strings.Contains(n.Text, "\n") {
			names = append(names, n.Text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
