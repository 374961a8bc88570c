package sentence

import (
	"maps"
	"strings"
)

// node is one element of a form's pattern. Patterns are written as
//
//	word            that word, in any case
//	(a|b c)         one of several sequences
//	[a|b c]         the same, or nothing
//	(name: a|b)     the same, and the words are kept under that name
//	<name>          a slot: one or more tokens that slots[name] accepts
type node struct {
	word, name string
	choices    [][]node
}

var punctuation = strings.NewReplacer("(", " ( ", ")", " ) ", "[", " ( ", "]", " | ) ", "|", " | ")

func compile(pattern string) []node {
	group, _ := compileGroup(strings.Fields(punctuation.Replace(pattern + ")")))
	return []node{group}
}

// compileGroup reads up to the closing parenthesis and returns what follows it.
func compileGroup(fields []string) (group node, rest []string) {
	group.choices = [][]node{nil}
	for {
		field, last := fields[0], &group.choices[len(group.choices)-1]
		fields = fields[1:]
		switch {
		case field == ")":
			return group, fields
		case field == "|":
			group.choices = append(group.choices, nil)
		case field == "(":
			var inner node
			inner, fields = compileGroup(fields)
			*last = append(*last, inner)
		case strings.HasSuffix(field, ":"):
			group.name = strings.TrimSuffix(field, ":")
		case strings.HasPrefix(field, "<"):
			*last = append(*last, node{name: strings.Trim(field, "<>")})
		default:
			*last = append(*last, node{word: field})
		}
	}
}

// bindings are the tokens that a pattern's slots and named groups took.
type bindings map[string]Span

func (b bindings) with(name string, s Span) bindings {
	if name == "" || len(s) == 0 {
		return b
	}
	next := bindings{name: s}
	maps.Copy(next, b)
	return next
}

// matchAll calls then for every way in which nodes match the start of s.
func matchAll(nodes []node, s Span, b bindings, then func(rest Span, b bindings)) {
	if len(nodes) == 0 {
		then(s, b)
		return
	}
	n, following := nodes[0], nodes[1:]
	switch {
	case n.word != "":
		if len(s) > 0 && s[0].Word == n.word {
			matchAll(following, s[1:], b, then)
		}
	case n.choices != nil:
		for _, choice := range n.choices {
			matchAll(choice, s, b, func(rest Span, b bindings) {
				matchAll(following, rest, b.with(n.name, s[:len(s)-len(rest)]), then)
			})
		}
	case b[n.name] == nil: // a slot is filled only once, or its second value would be lost
		for i := 1; i <= len(s); i++ {
			matchAll(following, s[i:], b.with(n.name, s[:i]), then)
		}
	}
}
