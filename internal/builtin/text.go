package builtin

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// text is a name or a value from a sentence. The page is searched for its current value, while the generated code refers to its
// params and secrets by name.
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

// pattern is a string or a regular expression, both as the driver takes it and as code.
type pattern struct {
	op.Pattern
	exact bool
}

func (m pattern) js() string { return op.Source(m.Pattern) }

// isPattern reports whether m is more than a plain string.
func (m pattern) isPattern() bool { return m.Regexp || m.Reads != "" }

func (t text) exactly() pattern {
	return pattern{Pattern: t.anywhere().Pattern, exact: true}
}

// anywhere is Playwright's default: a substring, in any case.
func (t text) anywhere() pattern { return pattern{Pattern: op.Pattern{Text: t.String(), Code: t.js()}} }

// read matches t as a person reads it: in any case, with any quotes, and never inside a longer number.
func (t text) read(how op.Reading) pattern {
	m := t.anywhere()
	m.Reads = how
	return m
}

// loosely matches t as a whole name, ignoring a label's colon or asterisk.
func (t text) loosely() pattern { return t.read(op.WholeText) }

// asWords matches t, but not inside a longer word.
func (t text) asWords() pattern { return t.read(op.WholeWords) }

// leading matches t at the start of a name, or after a lead-in such as the "Open" of "Open cart".
func (t text) leading() pattern { return t.read(op.FirstWords) }

// asPart matches t inside a longer word too.
func (t text) asPart() pattern { return t.read(op.AnyPart) }

// edges returns the patterns that keep t from matching inside a longer number.
func (t text) edges() (before, after string) {
	s := strings.TrimSpace(t.String())
	if strings.IndexAny(s, digits) == 0 {
		before = `(^|[^\d])`
	}
	if s != "" && strings.LastIndexAny(s, digits) == len(s)-1 {
		after = `(?![.,]?\d)`
	}
	return before, after
}

const digits = "0123456789"

// regexp matches t, with any white space between its words, between two patterns.
func (t text) regexp(before, after, flags string) pattern {
	return expression(flags, before, t, after)
}

// expression builds a regular expression from patterns (strings) and texts.
func expression(flags string, parts ...any) pattern {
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
				terms = append(terms, "ui.escape(params."+p.Name+")")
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
	m := pattern{Pattern: op.Pattern{Text: source, Regexp: true, Flags: flags}}
	if len(terms) > 0 {
		flush()
		m.Code = "new RegExp(" + strings.Join(terms, " + ") + ", " + op.Quote(flags) + ")"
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
