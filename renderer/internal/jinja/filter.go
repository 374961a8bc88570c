package jinja

import (
	"math"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
)

type filterFunc func(r *run, v py.Value, a py.Args) py.Value

var filters map[string]filterFunc

// The table is filled here because map refers back to it.
func init() {
	filters = map[string]filterFunc{
		"abs":            simple(absolute),
		"batch":          batch,
		"capitalize":     onText(py.Capitalize),
		"center":         asMethod("center", "width", py.Int(80)),
		"count":          simple(length),
		"d":              orDefault,
		"default":        orDefault,
		"dictsort":       dictSort,
		"e":              simple(escape),
		"escape":         simple(escape),
		"filesizeformat": fileSize,
		"first":          simple(first),
		"float":          toFloat,
		"format":         format,
		"indent":         indent,
		"int":            toInt,
		"items":          simple(pairs),
		"join":           join,
		"last":           simple(last),
		"length":         simple(length),
		"list":           simple(func(v py.Value) py.Value { return py.NewSeq(py.List, py.Items(v)) }),
		"lower":          onText(py.Lower),
		"map":            mapItems,
		"max":            extreme(">"),
		"min":            extreme("<"),
		"reject":         choose(false, false),
		"rejectattr":     choose(false, true),
		"replace":        replace,
		"reverse":        simple(reverse),
		"round":          round,
		"safe":           simple(func(v py.Value) py.Value { return py.Markup(py.Str(v)) }),
		"select":         choose(true, false),
		"selectattr":     choose(true, true),
		"slice":          columns,
		"sort":           sortItems,
		"string":         onText(func(s string) string { return s }),
		"sum":            sum,
		"title":          onText(title),
		"tojson":         simple(func(v py.Value) py.Value { return py.Markup(toJSON(v)) }),
		"trim":           asMethod("strip", "chars", nil),
		"truncate":       truncate,
		"unique":         unique,
		"upper":          onText(py.Upper),
		"urlencode":      simple(urlEncode),
		"wordcount":      onText(wordCount),
	}
}

func (r *run) filter(name string, v py.Value, a py.Args) py.Value {
	f := filters[name]
	if f == nil {
		py.Refuse("the filter %.40q is unknown or not supported", name)
	}
	return r.within("filter", name, v, func() py.Value { return f(r, v, a) })
}

func simple(f func(py.Value) py.Value) filterFunc {
	return func(_ *run, v py.Value, a py.Args) py.Value { a.Take(); return f(v) }
}

func orDefault(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("default_value", "", "boolean", false)
	if isUndefined(v) || py.Truth(args[1]) && !py.Truth(v) {
		return args[0]
	}
	return v
}

func absolute(v py.Value) py.Value {
	if f, ok := v.(float64); ok {
		return math.Abs(f)
	}
	if v = py.Signed("+", v); py.Compare("<", v, py.Int(0)) {
		return py.Signed("-", v)
	}
	return v
}

// unconvertible gives the default for a value that is no number. Values that
// Python would treat in some other way are refused.
func unconvertible(v, fallback py.Value) py.Value {
	switch v.(type) {
	case nil, string, *py.Seq, *py.Dict:
	default:
		py.Reject("it is not supported on %s", v)
	}
	return fallback
}

func toInt(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("default", py.Int(0), "base", py.Int(10))
	if s, ok := v.(string); ok {
		if n, ok := py.ParseInt(s, py.AsInt(args[1])); ok {
			return n
		}
		if f, ok := py.ParseFloat(s); ok {
			v = f
		}
	}
	if py.IsNumber(v) {
		return py.Whole(v, math.Trunc)
	}
	return unconvertible(v, args[0])
}

func toFloat(_ *run, v py.Value, a py.Args) py.Value {
	fallback := a.Bind("default", 0.0)[0]
	if s, ok := v.(string); ok {
		if f, ok := py.ParseFloat(s); ok {
			return f
		}
	}
	if py.IsNumber(v) {
		return py.Float(v)
	}
	return unconvertible(v, fallback)
}

func round(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("precision", py.Int(0), "method", "common")
	direction := math.Floor
	switch py.AsString(args[1]) {
	case "common":
		return py.Round(v, args[0])
	case "ceil":
		direction = math.Ceil
	case "floor":
	default:
		py.Refuse("the method must be 'common', 'ceil' or 'floor'")
	}
	scale := py.Arith("**", py.Int(10), args[0])
	return py.Arith("/", py.Whole(py.Arith("*", v, scale), direction), scale)
}

func fileSize(_ *run, v py.Value, a py.Args) py.Value {
	base, prefixes, suffix := py.Int(1000), "kMGTPEZY", "B"
	if py.Truth(a.Bind("binary", false)[0]) {
		base, prefixes, suffix = py.Int(1024), "KMGTPEZY", "iB"
	}
	if s, ok := v.(string); ok {
		if v, ok = py.ParseFloat(s); !ok {
			py.Refuse("the string is not a number")
		}
	}
	size := py.Float(v)
	if size == 1 {
		return "1 Byte"
	}
	if py.Compare("<", size, base) {
		return py.Percent("%d Bytes", size)
	}
	i, next := 0, py.Arith("*", base, base)
	for i < len(prefixes)-1 && py.Compare(">=", size, next) {
		i, next = i+1, py.Arith("*", next, base)
	}
	return py.Percent("%.1f "+prefixes[i:i+1]+suffix, py.Arith("/", py.Arith("*", base, size), next))
}
