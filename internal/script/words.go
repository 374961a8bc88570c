package script

// This file has the words for what a person sees. docs/ui.md says what they mean, and internal/browser/inpage/words carries them out.

import (
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// aWording is a text to look for. A blank one would be found anywhere.
var aWording = kind{"a string that is not blank, or a regular expression", func(v any) bool {
	return aText.test(v) && strings.TrimSpace(pattern(v).Text) != ""
}}

func seeingWords() []*method {
	finder := func(word, options string, text param) *method {
		return &method{name: word, params: []param{text}, options: options, gives: locatorObject, do: func(c *call) goja.Value {
			return c.narrow(wordPart(word, c.args, c.options))
		}}
	}
	text := param{"text", aWording}
	filled := param{"text", kind{"a string that is not blank", func(v any) bool { return aString.test(v) && aWording.test(v) }}}
	return []*method{
		{name: op.Shown, brief: "only those shown", params: []param{{"locator", aLocator}, {"text?", aWording}}, gives: locatorObject, do: func(c *call) goja.Value {
			c.on = c.args[0].(*host)
			return c.narrow(wordPart(op.Shown, c.args[1:], nil))
		}},
		finder(op.Field, "", text).briefly("by label, placeholder or caption"),
		finder(op.Column, "", text).briefly("cells under a header"),
		finder(op.Item, "", param{"text?", aWording}).briefly("the card or list item with that text"),
		finder(op.Section, "", text).briefly("under that heading"),
		finder(op.Any, "", param{"kind", oneOf("error", "success", "warning", "message", "spinner", "dialog", "popup", "sidebar", "header", "footer", "pager", "table", "card", op.MainHeading, "selected", "disabled")}).briefly("('error' | 'success' | 'warning' | 'message' | 'spinner' | 'dialog' | 'popup' | 'sidebar' | 'header' | 'footer' | 'pager')"),
		{name: "cell", brief: "({ row, column })", params: []param{{"place", record("{ row, column }", 2, map[string]kind{"row": aWording, "column": aWording})}}, gives: locatorObject, do: func(c *call) goja.Value {
			place := c.args[0].(map[string]any)
			return c.narrow(wordPart(op.Row, []any{place["row"]}, nil), wordPart(op.Column, []any{place["column"]}, nil))
		}},
		finder(op.Value, "from", text).briefly("(caption) its value"),
		finder(op.Row, "column", param{"text?", aWording}).briefly("data rows, or those with that text"),
		{name: "read", brief: "its text or value", class: op.Read, means: look{op.Text, seen, single, partial, present, passing, noState}, params: []param{{"locator", aLocator}}, options: waits, gives: plainValue, do: func(c *call) goja.Value {
			c.on, c.args = c.args[0].(*host), nil
			return c.send(c.op())
		}},
		{name: "words", brief: "within a longer text", params: []param{filled}, options: "part start", gives: patternObject, do: func(c *call) goja.Value {
			switch {
			case c.options["start"] == true:
				return c.reading(op.FirstWords)
			case c.options["part"] == true:
				return c.reading(op.AnyPart)
			}
			return c.reading(op.WholeWords)
		}},
		{name: "text", brief: "the whole text", params: []param{filled}, gives: patternObject, do: func(c *call) goja.Value { return c.reading(op.WholeText) }},
		{name: "escape", brief: "for a RegExp", params: []param{filled}, gives: plainValue, do: func(c *call) goja.Value {
			return c.vm.ToValue(regexp.QuoteMeta(strings.TrimSpace(c.args[0].(string))))
		}},
	}
}

// wordPart returns the part for a word whose text, if it has one, is the first of args.
func wordPart(word string, args []any, options map[string]any) op.Part {
	part := op.Part{Kind: op.Word, Value: word}
	if len(options) > 0 {
		part.Options = options
	}
	if len(args) > 0 {
		if part.Text = pattern(args[0]); is[string](args[0]) {
			part.Text.Reads = op.WholeText
		}
	}
	return part
}

func (c *call) reading(how op.Reading) goja.Value {
	return c.wrap(host{object: patternObject, value: op.Pattern{Text: c.args[0].(string), Reads: how}})
}

func seeingMatchers() []*method {
	matcher := func(name string, means look, options string, params ...param) *method {
		return &method{name: name, class: op.Check, means: means, params: params, options: strings.TrimSpace(options + " " + waits), subject: locatorObject, orPage: name == "toShow" || name == "toBeShown"}
	}
	inOrder := kind{"", func(v any) bool { items, _ := v.([]any); return len(items) > 1 && listOf(aWording).test(v) }}
	return []*method{
		matcher("toBeShown", look{op.Presence, seen, several, partial, present, passing, noState}, ""),
		matcher("toBeOpen", look{op.State, seen, single, partial, present, passing, "expanded/collapsed"}, ""),
		matcher("toHaveError", look{op.Message, seen, single, partial, present, passing, "invalid/valid"}, "", param{"text?", aWording}).briefly("of a field"),
		matcher("toHaveMessage", look{op.Message, seen, single, partial, present, passing, noState}, "", param{"text", aWording}),
		matcher("toShow", look{op.Text, seen, several, partial, present, passing, noState}, "every upright fields", param{"text", either(aWording.want+", or an array of two or more", aWording, inOrder)}).briefly("(words or [in, order]) on the page too"),
		matcher("toRead", look{op.Text, seen, single, whole, present, passing, noState}, "every firstLine", param{"text", oneOrMany(aText)}).briefly("(text or [one, each]) the whole text, value or choice"),
		matcher("toMeasure", look{op.Amount, seen, single, partial, present, lasting, noState}, "atLeast atMost exactly lessThan moreThan unit dayFirst sum").briefly("({ lessThan | atMost | exactly | atLeast | moreThan: '10 KB' }) a number or date"),
		matcher("toBeSorted", look{op.Order, seen, several, partial, present, lasting, noState}, "as dayFirst", param{"direction?", oneOf("ascending", "descending")}).briefly("('ascending' | 'descending', { as: 'number' | 'date' | 'text' })"),
	}
}
