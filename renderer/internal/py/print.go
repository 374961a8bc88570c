package py

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// Str is str(v).
func Str(v Value) string {
	switch v := v.(type) {
	case string:
		return v
	case Markup:
		return string(v)
	case Undefined:
		if v.Quiet {
			return ""
		}
	}
	return Repr(v)
}

// Repr is repr(v).
func Repr(v Value) string {
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case *big.Int:
		return v.String()
	case float64:
		return floatRepr(v)
	case string:
		return quote(v)
	case *Dict:
		return "{" + Join(Items(v.Pairs()), ", ", func(pair Value) string {
			return Join(pair.(*Seq).Items, ": ", Repr)
		}) + "}"
	case *Seq:
		switch {
		case v.Kind == List:
			return "[" + Join(v.Items, ", ", Repr) + "]"
		case v.Kind != Tuple:
			Reject("printing %s is not supported: add | list or | join", v)
		case len(v.Items) == 1:
			return "(" + Repr(v.Items[0]) + ",)"
		}
		return "(" + Join(v.Items, ", ", Repr) + ")"
	}
	Reject("printing %s is not supported here", v)
	return ""
}

// Join puts separator between the texts of items, within the size limit.
func Join(items []Value, separator string, text func(Value) string) string {
	var b strings.Builder
	for i, item := range items {
		if i > 0 {
			b.WriteString(separator)
		}
		b.WriteString(text(item))
		CheckSize(b.Len())
	}
	return b.String()
}

func floatRepr(f float64) string {
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	return withPoint(strconv.FormatFloat(f, 'f', -1, 64))
}

func withPoint(s string) string {
	if strings.ContainsAny(s, ".e") {
		return s
	}
	return s + ".0"
}

func quote(s string) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	var b strings.Builder
	for _, r := range s {
		switch control := strings.IndexRune("\t\n\r", r); {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case control >= 0:
			b.WriteString(`\` + "tnr"[control:control+1])
		case unicode.IsPrint(r):
			b.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(&b, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	return string(mark) + b.String() + string(mark)
}
