package jinja

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
)

// text is the string that a text filter works on.
func text(v py.Value) string {
	if _, ok := v.(py.Markup); ok {
		py.Reject("it is not supported on %s: apply that filter last", v)
	}
	return py.Str(v)
}

func onText[T any](f func(string) T) filterFunc {
	return simple(func(v py.Value) py.Value { return f(text(v)) })
}

func asMethod(name string, params ...py.Value) filterFunc {
	return func(_ *run, v py.Value, a py.Args) py.Value {
		return py.Method(text(v), name, py.Args{Values: a.Bind(params...)})
	}
}

func replace(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("old", py.Required, "new", py.Required, "count", nil)
	args[0], args[1] = text(args[0]), text(args[1])
	if args[2] == nil {
		args = args[:2]
	}
	return py.Method(text(v), "replace", py.Args{Values: args})
}

func format(r *run, v py.Value, a py.Args) py.Value {
	r.chargeFormat(text(v), "%", a.Values...)
	if len(a.Names) == 0 {
		return py.Percent(text(v), py.NewSeq(py.Tuple, a.Values))
	}
	named := a.Named()
	if _, clash := named.Get("value"); clash || len(a.Positional()) > 0 {
		py.Refuse("its arguments must be all named or all unnamed, and none can be named value")
	}
	return py.Percent(text(v), named)
}

var titleWord = regexp.MustCompile(`[^-({\[<` + py.Spaces + `]+`)

// title differs from the method: only spaces, hyphens and opening brackets
// start a word, so "it's" keeps its small s.
func title(s string) string {
	return titleWord.ReplaceAllStringFunc(s, func(word string) string {
		_, size := utf8.DecodeRuneInString(word)
		return py.Upper(word[:size]) + py.Lower(word[size:])
	})
}

func wordCount(s string) py.Value {
	return py.Int(len(strings.FieldsFunc(s, func(r rune) bool { return r != '_' && !py.IsAlnum(r) })))
}

func truncate(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("length", py.Int(255), "killwords", false, "end", "...", "leeway", nil)
	s, limit, end, leeway := py.AsString(v), py.AsInt(args[0]), py.AsString(args[2]), 5
	if args[3] != nil {
		leeway = py.AsInt(args[3])
	}
	if limit < py.Len(end) || leeway < 0 {
		py.Refuse("the length cannot be less than the end's, nor the leeway negative")
	}
	if py.Len(s) <= limit+leeway {
		return s
	}
	s = string([]rune(s)[:limit-py.Len(end)])
	if i := strings.LastIndexByte(s, ' '); !py.Truth(args[1]) && i >= 0 {
		s = s[:i]
	}
	return s + end
}

func indent(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("width", py.Int(4), "first", false, "blank", false)
	margin, isString := args[0].(string)
	if !isString {
		margin = py.AsString(py.Arith("*", " ", args[0]))
	}
	indentFirst, indentBlank := py.Truth(args[1]), py.Truth(args[2])
	var b strings.Builder
	for i, line := range py.Lines(py.AsString(v)+"\n", false) {
		if i > 0 {
			b.WriteByte('\n')
		}
		if i == 0 && indentFirst || i > 0 && (indentBlank || line != "") {
			b.WriteString(margin)
		}
		b.WriteString(line)
		py.CheckSize(b.Len())
	}
	return b.String()
}

var queryToPath = strings.NewReplacer("+", "%20", "%2F", "/")

func escape(v py.Value) py.Value {
	if _, ok := v.(py.Markup); ok {
		return v
	}
	return py.Markup(html.EscapeString(py.Str(v)))
}

func urlEncode(v py.Value) py.Value {
	if d, ok := v.(*py.Dict); ok {
		v = d.Pairs()
	}
	if _, ok := v.(*py.Seq); !ok {
		return queryToPath.Replace(url.QueryEscape(text(v)))
	}
	return py.Join(py.Items(v), "&", func(item py.Value) string {
		pair := py.Items(item)
		if len(pair) != 2 {
			py.Refuse("each item must be a pair of a name and a value")
		}
		return url.QueryEscape(text(pair[0])) + "=" + url.QueryEscape(text(pair[1]))
	})
}

// toJSON writes JSON as Jinja does: keys sorted, ASCII only, safe in HTML.
func toJSON(v py.Value) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case string:
		return jsonString(v)
	case *py.Dict:
		sorted := py.Sorted(py.Members(v), func(key py.Value) py.Value { return py.AsString(key) }, false)
		return "{" + py.Join(sorted.Items, ", ", func(key py.Value) string {
			value, _ := v.Get(key)
			return toJSON(key) + ": " + toJSON(value)
		}) + "}"
	case *py.Seq:
		if v.Kind == py.List || v.Kind == py.Tuple {
			return "[" + py.Join(v.Items, ", ", toJSON) + "]"
		}
	}
	if !py.IsNumber(v) {
		py.Reject("it is not supported on %s", v)
	}
	return strings.ToLower(py.Repr(v))
}

func jsonString(s string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(s)) {
		switch i := strings.IndexRune("\"\\\b\f\n\r\t", rune(unit)); {
		case i >= 0:
			b.WriteString(`\` + `"\bfnrt`[i:i+1])
		case unit < ' ' || unit > '~' || strings.ContainsRune("<>&'", rune(unit)):
			fmt.Fprintf(&b, `\u%04x`, unit)
		default:
			b.WriteByte(byte(unit))
		}
	}
	return `"` + b.String() + `"`
}
