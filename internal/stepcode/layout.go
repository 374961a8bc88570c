package stepcode

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const width = 80

// Layout breaks each long statement over several lines, much as Prettier would. The code must have one statement to a line, or be
// the output of an earlier Layout.
func Layout(code string) string {
	var out []string
	var margin, statement string
	for line := range strings.Lines(code) {
		text := strings.TrimSpace(line)
		if statement == "" {
			margin = line[:len(line)-len(strings.TrimLeft(line, " "))]
		}
		switch statement = joined(statement, text); {
		case strings.HasPrefix(statement, "//") || statement == "" || blockEdge.MatchString(statement):
			out = append(out, margin+statement)
		case strings.HasSuffix(statement, ";"):
			out = append(out, wrapped(margin, statement)...)
		default:
			continue
		}
		statement = ""
	}
	return strings.Join(out, "\n") + "\n" + statement
}

var blockEdge = regexp.MustCompile(`(^|=> |\) )\{$|^\}$`)

func joined(start, more string) string {
	if more != "" && strings.ContainsAny(more[:1], ")]}") {
		start = strings.TrimSuffix(start, ",")
	}
	if start == "" || strings.HasSuffix(start, "(") || strings.HasSuffix(start, "[") || more != "" && strings.ContainsAny(more[:1], ".)]") {
		return start + more
	}
	return start + " " + more
}

func fits(margin, text string) bool { return utf8.RuneCountInString(margin+text) <= width }

// wrapped returns the lines of an expression, with whatever stands before and after it.
func wrapped(margin, text string) []string {
	groups, _ := outline(text)
	if fits(margin, text) || len(groups) == 0 {
		return []string{margin + text}
	}
	inner := margin + "  "
	longest := slices.MaxFunc(groups, func(a, b group) int { return a.size() - b.size() })
	if links := linksOf(text, groups); len(links) > 2 && !strings.Contains(links[0], "expect") {
		lines := wrapped(margin, links[0])
		for _, link := range links[1:] {
			lines = append(lines, wrapped(inner, link)...)
		}
		return lines
	}
	// Prefer to break the last call's arguments, if all that comes before them fits on the line.
	if last := groups[len(groups)-1]; last.size() > 2 && fits(margin, text[:last.open+2]) {
		longest = last
	}
	head, items, tail := text[:longest.open+1], itemsOf(text[longest.open+1:longest.end]), text[longest.end:]
	if len(items) == 0 {
		return []string{margin + text}
	}
	// If the last argument is an array or an object, keep its opening bracket on the first line.
	if last := items[len(items)-1]; strings.ContainsAny(last[:1], "{[") && text[longest.open] == '(' {
		if opening := head + strings.Join(append(slices.Clone(items[:len(items)-1]), last[:1]), ", "); fits(margin, opening) {
			head, items, tail = opening, itemsOf(last[1:len(last)-1]), last[len(last)-1:]+tail
		}
	}
	lines := []string{margin + head}
	for _, item := range items {
		lines = append(lines, wrapped(inner, item+",")...)
	}
	return append(lines, wrapped(margin, tail)...)
}

// group is a pair of brackets, by their offsets.
type group struct{ open, end int }

func (g group) size() int { return g.end - g.open }

// literal is a string, or a regular expression with what stands before it.
var literal = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|(?:^|[(\[,:] ?)/(?:[^/\\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/`)

// outline returns the outermost brackets and commas of text.
func outline(text string) (groups []group, commas []int) {
	bare := literal.ReplaceAllStringFunc(text, func(s string) string {
		start := strings.IndexAny(s, `'"/`)
		return s[:start] + strings.Repeat("_", len(s)-start)
	})
	depth, open := 0, 0
	for i, c := range []byte(bare) {
		switch c {
		case '(', '[', '{':
			if depth++; depth == 1 {
				open = i
			}
		case ')', ']', '}':
			if depth == 1 {
				groups = append(groups, group{open, i})
			}
			depth = max(depth-1, 0)
		case ',':
			if depth == 0 {
				commas = append(commas, i)
			}
		}
	}
	return groups, commas
}

func itemsOf(list string) (items []string) {
	list = strings.TrimSpace(list)
	_, commas := outline(list)
	start := 0
	for _, end := range append(commas, len(list)) {
		if item := strings.TrimSpace(list[start:end]); item != "" {
			items = append(items, item)
		}
		start = end + 1
	}
	return items
}

var startsAtPage = regexp.MustCompile(`^[\w =]*\bpage\.`)

// linksOf cuts a chain of calls before each dot that follows a call, or page.
func linksOf(text string, groups []group) (links []string) {
	start := 0
	if at := len(startsAtPage.FindString(text)); at > 0 {
		links, start = []string{text[:at-1]}, at-1
	}
	for _, g := range groups {
		if strings.HasPrefix(text[g.end+1:], ".") {
			links, start = append(links, text[start:g.end+1]), g.end+1
		}
	}
	return append(links, text[start:])
}
