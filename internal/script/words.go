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
		{name: op.Shown, params: []param{{"locator", aLocator}, {"text?", aWording}}, gives: locatorObject, do: func(c *call) goja.Value {
			c.on = c.args[0].(*host)
			return c.narrow(wordPart(op.Shown, c.args[1:], nil))
		}},
		finder(op.Field, "", text),
		finder(op.Column, "", text),
		finder(op.Item, "", param{"text?", aWording}),
		finder(op.Section, "", text),
		finder(op.Any, "", param{"kind", oneOf("error", "success", "warning", "message", "spinner", "dialog", "popup", "sidebar", "header", "footer", "pager", "title")}),
		{name: "cell", params: []param{{"place", record("{ row, column }", 2, map[string]kind{"row": aWording, "column": aWording})}}, gives: locatorObject, do: func(c *call) goja.Value {
			place := c.args[0].(map[string]any)
			return c.narrow(wordPart(op.Row, []any{place["row"]}, nil), wordPart(op.Column, []any{place["column"]}, nil))
		}},
		finder(op.Value, "from", text),
		finder(op.Row, "column", param{"text?", aWording}),
		{name: "read", class: op.Read, params: []param{{"locator", aLocator}}, options: waits, gives: plainValue, do: func(c *call) goja.Value {
			c.on, c.args = c.args[0].(*host), nil
			o := c.op()
			o.Method = "ui.read"
			return c.send(o)
		}},
		{name: "words", params: []param{filled}, options: "part start", gives: patternObject, do: func(c *call) goja.Value {
			switch {
			case c.options["start"] == true:
				return c.reading(op.FirstWords)
			case c.options["part"] == true:
				return c.reading(op.AnyPart)
			}
			return c.reading(op.WholeWords)
		}},
		{name: "text", params: []param{filled}, gives: patternObject, do: func(c *call) goja.Value { return c.reading(op.WholeText) }},
		{name: "escape", params: []param{filled}, gives: plainValue, do: func(c *call) goja.Value {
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
	matcher := func(name, options string, params ...param) *method {
		return &method{name: name, class: op.Check, params: params, options: strings.TrimSpace(options + " " + waits), subject: locatorObject, orPage: name == "toShow" || name == "toBeShown"}
	}
	several := kind{"", func(v any) bool { items, _ := v.([]any); return len(items) > 1 && listOf(aWording).test(v) }}
	return []*method{
		matcher("toBeShown", ""),
		matcher("toBeOpen", ""),
		matcher("toHaveError", "", param{"text?", aWording}),
		matcher("toHaveMessage", "", param{"text", aWording}),
		matcher("toShow", "every upright", param{"text", either(aWording.want+", or an array of two or more", aWording, several)}),
		matcher("toRead", "every", param{"text", oneOrMany(aText)}),
		matcher("toMeasure", "atLeast atMost exactly lessThan moreThan unit dayFirst sum"),
		matcher("toBeSorted", "as dayFirst", param{"direction?", oneOf("ascending", "descending")}),
	}
}
