package script

import (
	"regexp"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/prettyplay/prettyplay/internal/clip"
)

// goja has no Intl. Its methods that take a locale ignore it, and so would give
// other results than Node's without a word.

// localeFormats are the methods that are refused for that reason, with what to do instead.
var localeFormats = map[string]string{
	"toLocaleString":     "turn the page's text into a number instead: Number(text.replace(/[^\\d.-]/g, ''))",
	"toLocaleDateString": "use toISOString, or getFullYear, getMonth and getDate",
	"toLocaleTimeString": "use toISOString, or getHours and getMinutes",
	"toLocaleLowerCase":  "use toLowerCase",
	"toLocaleUpperCase":  "use toUpperCase",
}

// strengths are Unicode's names for the values of the option sensitivity.
var strengths = map[string]string{"base": "level1", "accent": "level2", "variant": "level3"}

// replaceLocaleCompare makes localeCompare follow its locale and options, as a check of a list's order needs.
func (r *run) replaceLocaleCompare() {
	_, prototype := r.builtin("String")
	collators := map[string]*collate.Collator{}
	rethrow(prototype.Set("localeCompare", func(c goja.FunctionCall) goja.Value {
		r.abortIfHalted()
		a, b := c.This.String(), c.Argument(0).String()
		tag, numeric := r.collation(c.Argument(1), c.Argument(2))
		if numeric {
			a, b = padNumbers(a), padNumbers(b)
		}
		if collators[tag.String()] == nil {
			collators[tag.String()] = collate.New(tag)
		}
		return r.vm.ToValue(collators[tag.String()].CompareString(a, b))
	}))
}

var digits = regexp.MustCompile(`\d+`)

// padNumbers makes numbers sort by their value. collate.Numeric would put $0.99 after $100.
func padNumbers(text string) string {
	const width = 30
	return digits.ReplaceAllStringFunc(text, func(n string) string { return strings.Repeat("0", max(0, width-len(n))) + n })
}

// collation reads localeCompare's locale and options.
func (r *run) collation(locale, options goja.Value) (tag language.Tag, numeric bool) {
	tag, err := language.English, error(nil)
	if name := locale.String(); !goja.IsUndefined(locale) && name != "" {
		if tag, err = language.Parse(name); err != nil {
			r.abort(wrongf("localeCompare takes one locale, such as 'en-US', not %q", clip.Bytes(name, 60)))
		}
	}
	if goja.IsUndefined(options) {
		return tag, false
	}
	o := options.ToObject(r.vm)
	for _, name := range o.Keys() {
		switch value := o.Get(name); {
		case name == "numeric":
			numeric = value.ToBoolean()
		case name == "sensitivity" && strengths[value.String()] != "":
			tag, err = tag.SetTypeForKey("ks", strengths[value.String()])
			rethrow(err)
		default:
			r.abort(wrongf("the options of localeCompare are numeric, and a sensitivity of 'base', 'accent' or 'variant'; not %q", clip.Bytes(name+": "+value.String(), 60)))
		}
	}
	return tag, numeric
}
