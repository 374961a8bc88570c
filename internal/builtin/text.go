package builtin

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// text is a name or a value out of a sentence, as code and patterns have it. The
// page is searched for what it is today, while the code names its params and secrets.
type text sentence.Text

func textOf(s span) text { return text(s.Text()) }

func plain(s string) text { return text(sentence.Plain(s)) }

func (t text) String() string                  { return sentence.Text(t).String() }
func (t text) has(kind renderer.PartKind) bool { return sentence.Text(t).Has(kind) }
func (t text) runs() text                      { return text(sentence.Text(t).Runs()) }

// js returns t as a JavaScript expression.
func (t text) js() string {
	terms := []string{}
	for _, p := range t.runs() {
		switch p.Kind {
		case renderer.Param:
			terms = append(terms, "params."+p.Name)
		case renderer.Secret:
			terms = append(terms, "secrets."+p.Name)
		default:
			terms = append(terms, op.Quote(p.Today))
		}
	}
	if len(terms) == 0 {
		return "''"
	}
	return strings.Join(terms, " + ")
}

// match is a string or a regular expression, both as the driver takes it and as code.
type match struct {
	pattern op.Pattern
	exact   bool
}

func (m match) js() string { return op.Source(m.pattern) }

func (t text) exactly() match {
	return match{pattern: t.anywhere().pattern, exact: true}
}

// anywhere is Playwright's default: a substring, in any case.
func (t text) anywhere() match { return match{pattern: op.Pattern{Text: t.String(), Code: t.js()}} }

// loosely matches the whole of a name in any case, with a label's colon or asterisk.
func (t text) loosely() match { return t.regexp(`^\s*`, `[\s*:]*$`, "i") }

// asWords matches t in any case, but not inside a longer word or number.
func (t text) asWords() match {
	before, after := t.edges(true)
	m := t.regexp(before, after, "i")
	// A pattern that would fill a line is written as a call, where the helper's edges are the same.
	const readable = 40
	same := func(edge string) bool { return edge == `\b` || strings.Contains(edge, `!\w|`) }
	if len(m.js()) > readable && same(before) && same(after) {
		m.pattern.Code = "wholeWords(" + t.js() + ")"
	}
	return m
}

// leading matches t as the first words of a name, or after words that only lead to it.
func (t text) leading() match {
	before, after := t.edges(true)
	return t.regexp(`(^[^a-z]*|\b(my|your|open|show|view|toggle|with) )`+before, after, "i")
}

// asPart matches t in any case, but not inside a longer number.
func (t text) asPart() match {
	before, after := t.edges(false)
	if before+after == "" {
		return t.anywhere()
	}
	return t.regexp(before, after, "i")
}

// within matches t inside a longer text: as any part of it, or else as whole words.
func (t text) within(part bool) match {
	if part {
		return t.asPart()
	}
	return t.asWords()
}

// asRunTogether matches t where markup has run it into its neighbour, as in
// "MilkDelete" from <li>Milk<button>Delete</button></li>. Capitals then mark
// where words end, so case counts.
func (t text) asRunTogether() match {
	before, after := t.edges(false)
	if first, _ := utf8.DecodeRuneInString(t.String()); unicode.IsLower(first) {
		before = `(?<![A-Za-z])`
	} else {
		before += `(?<![A-Z])`
	}
	if last, _ := utf8.DecodeLastRuneInString(t.String()); !unicode.IsLower(last) {
		after += `(?![A-Z](?![a-z]))` // "NEW" is not in "NEWS"
	}
	return t.regexp(before, after+`(?![a-z])`, "")
}

// edges returns the assertions that keep t from matching inside a number ("5"
// in 15, 0.5 or -5, "$5" in -$5) and, if words is set, inside a word.
func (t text) edges(words bool) (before, after string) {
	runs, s := t.runs(), strings.TrimSpace(t.String())
	if s == "" {
		return "", ""
	}
	letter, opens, closes := `\w`, `\b`, `\b`
	if strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf && spaced(r) }) {
		letter = `[\wÀ-ÖØ-öø-ӿ]` // \b knows only the letters of English
		opens, closes = `(?<!`+letter+`)`, `(?!`+letter+`)`
	}
	// A bare number may touch its unit ("5kg"); "SKU-12" is not "SKU-12B".
	coded := words && strings.ContainsFunc(s, spaced)
	edge := func(p sentence.Piece, c rune, word, digit, wordOrDigit, param string) string {
		isDigit := c >= '0' && c <= '9'
		switch {
		case p.Kind == renderer.Param && words, isDigit && coded: // tomorrow's param may start or end otherwise
			return wordOrDigit
		case p.Kind == renderer.Param:
			return param
		case isDigit:
			return digit
		case words && spaced(c):
			return word
		}
		return ""
	}
	first, _ := utf8.DecodeRuneInString(s)
	last, _ := utf8.DecodeLastRuneInString(s)
	before = edge(runs[0], first, opens, `(?<!\d[.,]?|\B-)`, `(?<!`+letter+`|\d[.,]|\B-)`, `(?!(?<=\d[.,]?)\d)`)
	if before == "" && unicode.Is(unicode.Sc, first) {
		before = `(?<!\B[-−])`
	}
	return before, edge(runs[len(runs)-1], last, closes, `(?![.,]?\d)`, `(?!`+letter+`|[.,]\d)`, `(?!(?<=\d)[.,]?\d)`)
}

// spaced reports whether r is a Latin, Greek or Cyrillic letter, whose words stand apart.
func spaced(r rune) bool { return r <= 'ӿ' && unicode.IsLetter(r) }

// regexp matches t, with any white space between its words, between two patterns.
func (t text) regexp(before, after, flags string) match {
	return expression(flags, before, t, after)
}

// expression builds a regular expression from patterns (strings) and texts.
func expression(flags string, parts ...any) match {
	var source, fixed string
	var terms []string
	flush := func() {
		if fixed != "" {
			terms, fixed = append(terms, op.Quote(fixed)), ""
		}
	}
	for _, part := range parts {
		t, isText := part.(text)
		if !isText {
			source, fixed = source+part.(string), fixed+part.(string)
			continue
		}
		runs := t.runs()
		for i, p := range runs {
			if p.Kind == renderer.Param {
				flush()
				source += escape(strings.TrimSpace(p.Today))
				terms = append(terms, "escaped(params."+p.Name+")")
				continue
			}
			if i == 0 {
				p.Today = strings.TrimLeftFunc(p.Today, unicode.IsSpace)
			}
			if i == len(runs)-1 {
				p.Today = strings.TrimRightFunc(p.Today, unicode.IsSpace)
			}
			source, fixed = source+escape(p.Today), fixed+escape(p.Today)
		}
	}
	m := match{pattern: op.Pattern{Text: source, Regexp: true, Flags: flags}}
	if len(terms) > 0 {
		flush()
		m.pattern.Code = "new RegExp(" + strings.Join(terms, " + ") + ", " + op.Quote(flags) + ")"
	}
	return m
}

// escape makes s match itself inside a JavaScript regular expression literal.
func escape(s string) string {
	var b strings.Builder
	space := false
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			if !space {
				b.WriteString(`\s+`)
			}
		case strings.ContainsRune(`\^$.*+?()[]{}|/`, r):
			b.WriteString(`\` + string(r))
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
		space = unicode.IsSpace(r)
	}
	return b.String()
}
