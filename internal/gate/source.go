package gate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// source is step code whose constants can be found and altered.
type source struct {
	text string
	script.Outline
}

// readCode counts each word that acts as the method that it stands for.
func readCode(code string) source {
	outline, methods := script.OutlineOf(code), map[string]int{}
	for method, n := range outline.Methods {
		methods[op.PlainMethod(method)] += n
	}
	outline.Methods = methods
	return source{code, outline}
}

// Works reports whether code has an input that leaves a fingerprint. The keyboard, the mouse and file choosers leave none.
func Works(code string) bool {
	for method := range readCode(code).Methods {
		if does := (op.Op{Method: method}).Meaning().Does; does > op.Pointing && does != op.Keying {
			return true
		}
	}
	return false
}

// names reports whether the code has name as an identifier or a property.
func (c source) names(name string) bool {
	return regexp.MustCompile(`(^|[^\pL\d_])` + regexp.QuoteMeta(name) + `([^\pL\d_]|$)`).MatchString(c.text)
}

// count returns how many calls in the source have an act that picks accepts, whether or not a run makes them.
func (c source) count(picks func(op.Act) bool) (n int) {
	for method, calls := range c.Methods {
		if picks(op.MeaningOf(method).Does) {
			n += calls
		}
	}
	return n
}

func (c source) inputs() int { return c.count(func(a op.Act) bool { return a > op.Pointing }) }

// arguments returns the texts that the code gives to some methods or properties.
func (c source) arguments(picks func(of string) bool) (all []string) {
	for _, l := range c.Literals {
		if l.Kind != script.RegexpLiteral && picks(l.Of) {
			all = append(all, l.Text)
		}
	}
	return all
}

// site is one occurrence of a value in a literal.
type site struct {
	literal int
	at      []int
	numeric bool   // it stands for the value's number alone: 42 for "$42.00"
	text    string // what to put there
}

// selectorText finds what a selector says about text, as opposed to structure.
var selectorText = regexp.MustCompile(`"[^"]*"|'[^']*'|text\s*=.*|text\([^)]*\)`)

// isHandle reports whether a span of l only says where to look, as a role, test
// id or class name does. #total shows nothing about the word "Total".
func isHandle(l script.Literal, at []int) bool {
	switch l.Of {
	case "getByRole", "getByTestId", "ui.any":
		return true
	case "locator", "frameLocator":
		return !slices.ContainsFunc(selectorText.FindAllStringIndex(l.Text, -1), func(q []int) bool {
			return q[0] <= at[0] && at[1] <= q[1]
		})
	}
	return false
}

// escapeOrClass finds the character classes of a pattern. Escapes are matched to step over \[.
var escapeOrClass = regexp.MustCompile(`\\.|\[((?:\\.|[^\]\\])*)\]`)

// isScattered reports whether a pattern has several characters of a span in one
// class, where any one of them will do: /[sent]/ matches "lost".
func isScattered(l script.Literal, at []int) bool {
	if l.Kind != script.RegexpLiteral && l.Of != "RegExp" {
		return false
	}
	return slices.ContainsFunc(escapeOrClass.FindAllStringSubmatchIndex(l.Text, -1), func(class []int) bool {
		from, to := max(at[0], class[2]), min(at[1], class[3])
		return from < to && utf8.RuneCountInString(strings.TrimPrefix(l.Text[from:to], `\`)) > 1
	})
}

func (c source) search(find func(script.Literal) [][]int) []site {
	var sites []site
	for i, l := range c.Literals {
		if l.Of == "timeout" || l.Of == "as" || l.Of == "from" { // the 'date' of an option is not the column Date
			continue
		}
		for _, at := range find(l) {
			if !isScattered(l, at) {
				sites = append(sites, site{literal: i, at: at})
			}
		}
	}
	return sites
}

// written returns where the code spells out text, other than as a handle.
func (c source) written(text string) []site {
	return c.search(func(l script.Literal) [][]int {
		if l.Kind == script.NumberLiteral {
			return nil
		}
		return slices.DeleteFunc(spans(l.Text, text), func(at []int) bool { return isHandle(l, at) })
	})
}

func (c source) spells(text string) bool { return len(c.written(text)) > 0 }

// uses reports whether the code contains v in any form. A param always counts, since paramsInCode checks those.
func (c source) uses(v value) bool { return v.Param != "" || len(c.sites(v)) > 0 }

// offers reports whether the code has text as one alternative of a pattern.
func (c source) offers(text string) bool {
	return slices.ContainsFunc(c.written(text), func(s site) bool {
		l := c.Literals[s.literal]
		return l.Kind == script.RegexpLiteral && strings.Contains(l.Text, "|")
	})
}

// sites returns all the occurrences of v.
func (c source) sites(v value) []site {
	var sites []site
	if !v.Bare || !digitRun.MatchString(v.Text) {
		sites = c.written(v.Text)
	}
	if n, ok := amount(v.Text); ok {
		for _, s := range c.search(func(l script.Literal) [][]int { return spansOfNumber(l.Text, n) }) {
			within := func(o site) bool { return o.literal == s.literal && o.at[0] < s.at[1] && s.at[0] < o.at[1] }
			if s.numeric = true; !slices.ContainsFunc(sites, within) {
				sites = append(sites, s)
			}
		}
	}
	if len(sites) > 0 || v.Bare {
		return sites
	}
	// The sentence may itself name a test id, a class or part of a word. Then the code must spell it exactly.
	exactly := regexp.MustCompile(regexp.QuoteMeta(v.Text))
	return c.search(func(l script.Literal) [][]int {
		if l.Of == "getByRole" || len(v.Text) < 3 {
			return nil
		}
		return exactly.FindAllStringIndex(l.Text, -1)
	})
}

// altered returns the code with the edits made. Of edits that overlap, the first wins.
func (c source) altered(edits []site) string {
	code := c.text
	for i, l := range slices.Backward(c.Literals) {
		own := slices.DeleteFunc(slices.Clone(edits), func(e site) bool { return e.literal != i })
		if len(own) == 0 {
			continue
		}
		slices.SortStableFunc(own, func(a, b site) int { return a.at[0] - b.at[0] })
		var text strings.Builder
		end := 0
		for _, e := range own {
			if e.at[0] >= end {
				text.WriteString(l.Text[end:e.at[0]] + spell(l, e))
				end = e.at[1]
			}
		}
		code = code[:l.Start] + write(l, text.String()+l.Text[end:]) + code[l.End:]
	}
	return code
}

// spell escapes an edit as the text that it replaces was escaped.
func spell(l script.Literal, e site) string {
	if l.Kind == script.RegexpLiteral || strings.Contains(l.Text[e.at[0]:e.at[1]], `\`) {
		return strings.ReplaceAll(regexp.QuoteMeta(e.text), "/", `\/`)
	}
	return e.text
}

func write(l script.Literal, text string) string {
	switch l.Kind {
	case script.StringLiteral:
		return op.Quote(text)
	case script.TemplateLiteral:
		return "${" + op.Quote(text) + "}"
	case script.RegexpLiteral:
		return "/(?:" + text + ")/" + l.Flags
	default:
		return "(" + text + ")"
	}
}

// others returns texts to put in the place of text. A number is tried in both
// directions, since "below 100" stays true of a larger one.
func others(text string) []string {
	n, numeric := amount(text)
	if !numeric {
		return []string{shiftLetters(shiftDigits(text)) + "zq", "zzzzq", "0zq"}
	}
	var texts []string
	for _, other := range []float64{n + 1, n*1000 + 987654, 0, -987654} {
		if other != n {
			texts = append(texts, numberSpelling.ReplaceAllLiteralString(text, strconv.FormatFloat(other, 'f', -1, 64)))
		}
	}
	return texts
}

// replacing returns the edits that put text in the place of v.
func (c source) replacing(v value, text string) []site {
	n, numeric := amount(text)
	if strings.Contains(text, "-") {
		n = -n
	}
	edits := slices.DeleteFunc(c.sites(v), func(s site) bool { return s.numeric && !numeric })
	for i, s := range edits {
		if edits[i].text = text; s.numeric {
			edits[i].text = strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	return edits
}
