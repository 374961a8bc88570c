package op

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// String returns the operation as step code would write it.
func (o Op) String() string {
	args := make([]string, 0, len(o.Args)+1)
	for _, a := range o.Args {
		switch a.(type) {
		case Dialog, Download, FileChooser: // the receiver, not an argument
		default:
			args = append(args, Source(a))
		}
	}
	if len(o.Options) > 0 {
		args = append(args, Source(o.Options))
	}
	if strings.HasPrefix(o.Method, "ui.") {
		if len(o.Locator) > 0 {
			args = slices.Insert(args, 0, o.Locator.String())
		}
		return o.Method + "(" + strings.Join(args, ", ") + ")"
	}
	call := o.Method + "(" + strings.Join(args, ", ") + ")"
	if o.Not {
		call = "not." + call
	}
	if o.Class == Check {
		return "expect(" + o.Locator.String() + ")." + call
	}
	if object, _, _ := strings.Cut(o.Method, "."); object == "dialog" || object == "download" || object == "filechooser" {
		return call
	}
	if o.Method == "request.response" || o.Method == "response.text" {
		return o.Method + "()"
	}
	return o.Locator.String() + "." + call
}

var finders = map[PartKind]string{
	ByText: "getByText", ByLabel: "getByLabel", ByPlaceholder: "getByPlaceholder",
	ByAltText: "getByAltText", ByTitle: "getByTitle", ByTestID: "getByTestId",
}

// String returns the locator as step code would write it.
func (l Locator) String() string {
	start, calls := l.Calls()
	return strings.Join(append([]string{start}, calls...), ".")
}

// Chain is String without a leading "page.".
func (l Locator) Chain() string {
	if len(l) == 0 {
		return ""
	}
	return strings.TrimPrefix(l.String(), "page.")
}

// Calls returns what the locator starts at in step code, which is page or a word of ui, and each call after that.
func (l Locator) Calls() (start string, calls []string) {
	start = "page"
	for i := 0; i < len(l); i++ {
		p, first := l[i], i == 0
		if p.Kind != Word {
			calls = append(calls, p.source())
			continue
		}
		var args []string
		if p.Is(Shown) && i > 0 {
			args, first = []string{l[:i].String()}, true
		}
		if p.Text != nil {
			args = append(args, wording(*p.Text))
		}
		if len(p.Options) > 0 {
			args = append(args, Source(p.Options))
		}
		word := "ui." + p.Value + "(" + strings.Join(args, ", ") + ")"
		if p.Is(Row) && p.Text != nil && len(p.Options) == 0 && i+1 < len(l) && l[i+1].Is(Column) {
			i++
			word = "ui.cell({ row: " + args[0] + ", column: " + wording(*l[i].Text) + " })"
		}
		if first {
			start, calls = word, nil
		} else {
			calls = append(calls, "locator("+word+")")
		}
	}
	return start, calls
}

// wording prints the text argument of a ui word. A plain string already means the whole text there, so ui.text() is left out.
func wording(p Pattern) string {
	if p.Reads == WholeText {
		p.Reads = ""
	}
	return Source(p)
}

var readings = map[Reading]string{
	WholeText: "ui.text(%s)", WholeWords: "ui.words(%s)", FirstWords: "ui.words(%s, { start: true })", AnyPart: "ui.words(%s, { part: true })",
}

func (p Part) source() string {
	options := maps.Collect(maps.All(p.Options))
	if p.Exact {
		options["exact"] = true
	}
	switch p.Kind {
	case ByRole:
		if p.Text != nil {
			options["name"] = *p.Text
		}
		return call("getByRole", p.Value, options)
	case BySelector:
		return call("locator", p.Value, nil)
	case Within:
		return call("locator", p.Other, nil)
	case And, Or:
		return call(string(p.Kind), p.Other, nil)
	case Frame:
		return "contentFrame()"
	case Filter:
		return call("filter", p.filterOptions(), nil)
	case Nth:
		switch p.Index {
		case 0:
			return "first()"
		case -1:
			return "last()"
		}
		return call("nth", p.Index, nil)
	default:
		return call(finders[p.Kind], *p.Text, options)
	}
}

func (p Part) filterOptions() map[string]any {
	options := map[string]any{}
	if p.Has != nil {
		options["has"] = p.Has
	}
	if p.HasNot != nil {
		options["hasNot"] = p.HasNot
	}
	if p.HasText != nil {
		options["hasText"] = *p.HasText
	}
	if p.HasNotText != nil {
		options["hasNotText"] = *p.HasNotText
	}
	if p.Visible != nil {
		options["visible"] = *p.Visible
	}
	return options
}

func call(name string, arg any, options map[string]any) string {
	if len(options) == 0 {
		return name + "(" + Source(arg) + ")"
	}
	return name + "(" + Source(arg) + ", " + Source(options) + ")"
}

// Source returns an argument or result as a JavaScript expression.
func Source(v any) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case string:
		return Quote(v)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case Pattern:
		if format := readings[v.Reads]; format != "" {
			v.Reads = ""
			return fmt.Sprintf(format, Source(v))
		}
		if v.Code != "" {
			return v.Code
		}
		if v.Regexp {
			return "/" + v.Text + "/" + v.Flags
		}
		return Quote(v.Text)
	case File:
		return Quote(v.Name)
	case []File:
		return list(v)
	case []string:
		return list(v)
	case []any:
		return list(v)
	case map[string]any:
		// The name comes first, as people write it.
		keys := slices.Sorted(maps.Keys(v))
		if i := slices.Index(keys, "name"); i > 0 {
			keys = slices.Insert(slices.Delete(keys, i, i+1), 0, "name")
		}
		for i, k := range keys {
			keys[i] = k + ": " + Source(v[k])
		}
		return "{ " + strings.Join(keys, ", ") + " }"
	default:
		return fmt.Sprint(v)
	}
}

func list[T any](items []T) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = Source(item)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// Quote returns s as a JavaScript string literal that is safe on a terminal too.
func Quote(s string) string {
	var b strings.Builder
	b.WriteByte('\'')
	for _, r := range s {
		switch {
		case r == '\'' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('\'')
	return b.String()
}
