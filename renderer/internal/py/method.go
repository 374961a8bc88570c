package py

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Method is v.name(a).
func Method(v Value, name string, a Args) Value {
	switch v := v.(type) {
	case string:
		if method := stringMethods[name]; method != nil {
			return method(v, a)
		}
	case *Dict:
		if method := dictMethods[name]; method != nil {
			return method(v, a)
		}
	case *Seq:
		if method := seqMethods[name]; method != nil && v.Indexable() {
			return method(v, a)
		}
	}
	Reject("this method is not supported on %s", v)
	return nil
}

// MethodNames lists the supported methods of every type. A sequence's share their names with a string's.
func MethodNames() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(stringMethods)), maps.Keys(dictMethods))
}

type stringMethod func(s string, a Args) Value

var stringMethods = map[string]stringMethod{
	"capitalize":   bare(Capitalize),
	"casefold":     bare(caseFold),
	"center":       justify("^"),
	"count":        count,
	"endswith":     affix(strings.HasSuffix),
	"find":         find(strings.Index, false),
	"format":       braces,
	"index":        find(strings.Index, true),
	"isalnum":      every(IsAlnum),
	"isalpha":      every(unicode.IsLetter),
	"isascii":      bare(func(s string) bool { return len(s) == Len(s) }),
	"isdecimal":    every(unicode.IsDigit),
	"isdigit":      every(digitUnless(unicode.No)),
	"islower":      bare(IsLower),
	"isnumeric":    every(digitUnless(unicode.No, unicode.Nl, unicode.Han)),
	"isspace":      every(IsSpace),
	"istitle":      bare(isTitle),
	"isupper":      bare(IsUpper),
	"join":         func(s string, a Args) Value { return Join(Items(a.Take(Required)[0]), s, AsString) },
	"ljust":        justify("<"),
	"lower":        bare(Lower),
	"lstrip":       strip(strings.TrimLeftFunc),
	"partition":    partition(false),
	"removeprefix": func(s string, a Args) Value { return strings.TrimPrefix(s, AsString(a.Take(Required)[0])) },
	"removesuffix": func(s string, a Args) Value { return strings.TrimSuffix(s, AsString(a.Take(Required)[0])) },
	"replace":      replace,
	"rfind":        find(strings.LastIndex, false),
	"rindex":       find(strings.LastIndex, true),
	"rjust":        justify(">"),
	"rpartition":   partition(true),
	"rsplit":       split(true),
	"rstrip":       strip(strings.TrimRightFunc),
	"split":        split(false),
	"splitlines":   func(s string, a Args) Value { return NewSeq(List, Lines(s, AsInt(a.Bind("keepends", false)[0]) != 0)) },
	"startswith":   affix(strings.HasPrefix),
	"strip":        strip(strings.TrimFunc),
	"swapcase":     bare(swapCase),
	"title":        bare(title),
	"upper":        bare(Upper),
	"zfill":        zfill,
}

func bare[T any](f func(string) T) stringMethod {
	return func(s string, a Args) Value { a.Take(); return f(s) }
}

func every(is func(rune) bool) stringMethod {
	return bare(func(s string) bool { return s != "" && strings.TrimLeftFunc(s, is) == "" })
}

// digitUnless returns a test for digits. It refuses characters in the unsure tables, where Go cannot tell what Python would say.
func digitUnless(unsure ...*unicode.RangeTable) func(rune) bool {
	return func(r rune) bool {
		if unicode.In(r, unsure...) {
			Refuse("it is not supported for the character %q: use isdecimal", r)
		}
		return unicode.IsDigit(r)
	}
}

func strip(trim func(string, func(rune) bool) string) stringMethod {
	return func(s string, a Args) Value {
		chars := a.Take(nil)[0]
		if chars == nil {
			return trim(s, IsSpace)
		}
		set := map[rune]bool{}
		for _, r := range AsString(chars) {
			set[r] = true
		}
		return trim(s, func(r rune) bool { return set[r] })
	}
}

func justify(align string) stringMethod {
	return func(s string, a Args) Value {
		v := a.Take(Required, " ")
		layout := spec{fill: AsString(v[1]), align: align, width: AsInt(v[0])}
		CheckSize(layout.width)
		if Len(layout.fill) != 1 {
			Refuse("the fill must be one character")
		}
		// Unlike a format, center puts an odd space on the left of an odd width.
		if n := Len(s); align == "^" && layout.width > n && layout.width%2 == 1 && n%2 == 0 {
			s = layout.fill + s
		}
		return layout.pad("", s)
	}
}

func zfill(s string, a Args) Value {
	layout := spec{fill: "0", align: "=", width: AsInt(a.Take(Required)[0])}
	CheckSize(layout.width)
	if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
		return layout.pad(s[:1], s[1:])
	}
	return layout.pad("", s)
}

func replace(s string, a Args) Value {
	v := a.Take(Required, Required, Int(-1))
	old, with, n := AsString(v[0]), AsString(v[1]), AsInt(v[2])
	if all := strings.Count(s, old); n < 0 || n > all {
		n = all
	}
	CheckSize(len(s) + product(n, max(len(with)-len(old), 0)))
	return strings.Replace(s, old, with, n)
}

// window reads the arguments (what, start, end) of a search. The offset of
// the part to search is -1 when start lies after end.
func window(s string, a Args) (what Value, part string, offset int) {
	v, runes := a.Take(Required, nil, nil), []rune(s)
	n := len(runes)
	start, end := bound(v[1], n, 0, 0, n+1), bound(v[2], n, n, 0, n)
	if start > end {
		return v[0], "", -1
	}
	return v[0], string(runes[start:end]), start
}

func count(s string, a Args) Value {
	what, part, offset := window(s, a)
	if n := strings.Count(part, AsString(what)); offset >= 0 {
		return Int(n)
	}
	return Int(0)
}

func find(index func(s, sub string) int, must bool) stringMethod {
	return func(s string, a Args) Value {
		what, part, offset := window(s, a)
		if i := index(part, AsString(what)); i >= 0 && offset >= 0 {
			return Int(offset + Len(part[:i]))
		}
		if must {
			Refuse("the substring is not there")
		}
		return Int(-1)
	}
}

func affix(has func(s, affix string) bool) stringMethod {
	return func(s string, a Args) Value {
		what, part, offset := window(s, a)
		choices := []Value{what}
		if tuple, ok := what.(*Seq); ok && tuple.Kind == Tuple {
			choices = tuple.Items
		}
		return slices.ContainsFunc(choices, func(v Value) bool { return has(part, AsString(v)) && offset >= 0 })
	}
}

func separator(v Value) string {
	if v == "" {
		Refuse("the separator is empty")
	}
	return AsString(v)
}

func partition(fromRight bool) stringMethod {
	return func(s string, a Args) Value {
		sep := separator(a.Take(Required)[0])
		i, parts := strings.Index(s, sep), []string{s, "", ""}
		if fromRight {
			i, parts = strings.LastIndex(s, sep), []string{"", "", s}
		}
		if i >= 0 {
			parts = []string{s[:i], sep, s[i+len(sep):]}
		}
		return NewSeq(Tuple, parts)
	}
}

// Reverse is s[::-1].
func Reverse(s string) string {
	runes := []rune(s)
	slices.Reverse(runes)
	return string(runes)
}

func split(fromRight bool) stringMethod {
	return func(s string, a Args) Value {
		v := a.Bind("sep", nil, "maxsplit", Int(-1))
		cuts, sep := AsInt(v[1]), ""
		if cuts < 0 || cuts > MaxItems {
			cuts = MaxItems
		}
		if v[0] != nil {
			sep = separator(v[0])
		}
		if !fromRight {
			return NewSeq(List, cut(s, sep, cuts))
		}
		parts := cut(Reverse(s), Reverse(sep), cuts)
		slices.Reverse(parts)
		for i, part := range parts {
			parts[i] = Reverse(part)
		}
		return NewSeq(List, parts)
	}
}

// cut splits at sep or, if that is empty, at runs of white space.
func cut(s, sep string, cuts int) (parts []string) {
	if sep != "" {
		return strings.SplitN(s, sep, cuts+1)
	}
	for {
		if s = strings.TrimLeftFunc(s, IsSpace); s == "" {
			return parts
		}
		i := strings.IndexFunc(s, IsSpace)
		if i < 0 || len(parts) == cuts {
			return append(parts, s)
		}
		parts, s = append(parts, s[:i]), s[i:]
	}
}

// Lines is s.splitlines(keepEnds).
func Lines(s string, keepEnds bool) (lines []string) {
	for s != "" {
		i := strings.IndexAny(s, "\n\r\v\f\x1c\x1d\x1e\u0085\u2028\u2029")
		if i < 0 {
			return append(lines, s)
		}
		_, n := utf8.DecodeRuneInString(s[i:])
		if strings.HasPrefix(s[i:], "\r\n") {
			n = 2
		}
		if keepEnds {
			i, n = i+n, 0
		}
		lines, s = append(lines, s[:i]), s[i+n:]
	}
	return lines
}
