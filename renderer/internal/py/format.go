package py

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	percentField = regexp.MustCompile(`^%(\([^()]*\))?([-+ #0]*)(\d*)(\.\d*)?([srcdiuoxXeEfFgG])`)
	braceField   = regexp.MustCompile(`^\{([^{}!:.\[]*)(![rs])?(?::([^{}]*))?\}`)
	braceSpec    = regexp.MustCompile(`(?s)^(?:(.)?([<>=^]))?([-+ ]?)(#?)(0?)(\d*)([,_]?)(\.\d+)?([sdboxXeEfFgG%]?)$`)
)

// expand copies a format. A doubled mark is the mark itself; field turns the
// text from any other mark on into its output and the length that it read.
func expand(format, marks string, field func(rest string) (string, int)) string {
	var b strings.Builder
	for {
		i := strings.IndexAny(format, marks)
		if i < 0 {
			return b.String() + format
		}
		text, n := format[i:i+1], 2
		if !strings.HasPrefix(format[i+1:], text) {
			text, n = field(format[i:])
		}
		b.WriteString(format[:i] + text)
		CheckSize(b.Len())
		format = format[i+n:]
	}
}

// Percent is format % operand.
func Percent(format string, operand Value) string {
	queue := []Value{operand}
	if tuple, ok := operand.(*Seq); ok && tuple.Kind == Tuple {
		queue = tuple.Items
	}
	dict, _ := operand.(*Dict)
	text := expand(format, "%", func(rest string) (string, int) {
		m := percentField.FindStringSubmatch(rest)
		var v Value
		switch {
		case m == nil:
			Refuse("the format has a %% conversion that is incomplete or not supported (%%%% is a percent sign)")
		case m[1] != "" && dict == nil:
			Reject("a format with names needs a dict or named arguments, not %s", operand)
		case m[1] != "":
			v, queue = lookUp(dict, m[1][1:len(m[1])-1]), nil
		case len(queue) == 0:
			Refuse("the format has more conversions than there are values")
		default:
			v, queue = queue[0], queue[1:]
		}
		return percentSpec(m[2], m[3], m[4], m[5]).percent(v), len(m[0])
	})
	if len(queue) > 0 && dict == nil {
		Refuse("the format has fewer conversions than there are values (to take a remainder, convert with | int first)")
	}
	return text
}

func lookUp(d *Dict, name string) Value {
	v, found := d.Get(name)
	if !found {
		Refuse("the format asks for %.40q, which is not given", name)
	}
	return v
}

func percentSpec(flags, width, precision, verb string) spec {
	s := spec{fill: " ", verb: verb, alternate: strings.Contains(flags, "#"), width: size(width), precision: -1}
	if precision != "" {
		s.precision = size(precision[1:])
	}
	if strings.Contains(flags, "+") {
		s.sign = "+"
	} else if strings.Contains(flags, " ") {
		s.sign = " "
	}
	if strings.Contains(flags, "-") {
		s.align = "<"
	} else if strings.Contains(flags, "0") && !strings.ContainsAny(verb, "src") {
		s.fill, s.align = "0", "="
	}
	return s
}

func (s spec) percent(v Value) string {
	switch s.verb {
	case "s":
		return s.text(Str(v))
	case "r":
		return s.text(Repr(v))
	case "c":
		if text, ok := v.(string); ok && Len(text) == 1 {
			return s.pad("", text)
		}
		r := rune(AsInt(v))
		if !utf8.ValidRune(r) {
			Refuse("%%c needs the number of a character")
		}
		return s.pad("", string(r))
	case "d", "i", "u":
		s.verb = "d"
		return s.integer(Whole(v, math.Trunc))
	case "o", "x", "X":
		n, ok := integer(v)
		if !ok {
			Reject("%%"+s.verb+" needs an integer, not %s", v)
		}
		return s.integer(n)
	}
	return s.float(Float(v))
}

// braces is format.format(args).
func braces(format string, a Args) Value {
	positional, named := a.Positional(), a.Named()
	next, numbered := 0, false
	return expand(format, "{}", func(rest string) (string, int) {
		m := braceField.FindStringSubmatch(rest)
		if m == nil {
			Refuse("the format has a lone brace, or a field with nesting, a dot, an index or !a, which is not supported")
		}
		var v Value
		if strings.TrimFunc(m[1], unicode.IsDigit) != "" {
			v = lookUp(named, m[1])
		} else {
			i, err := strconv.Atoi(m[1])
			if m[1] == "" {
				i, err = next, nil
				next++
			} else {
				numbered = true
			}
			if numbered && next > 0 {
				Refuse("the format mixes {} with numbered fields")
			}
			if err != nil || i >= len(positional) {
				Refuse("the format has more fields than there are values")
			}
			v = positional[i]
		}
		return formatField(v, m[2], m[3]), len(m[0])
	})
}

func formatField(v Value, conversion, text string) string {
	m := braceSpec.FindStringSubmatch(text)
	if m == nil {
		Refuse("the format specification %.40q is not supported", text)
	}
	s := spec{fill: m[1], align: m[2], sign: m[3], alternate: m[4] != "", width: size(m[6]), group: m[7], precision: -1, verb: m[9]}
	if m[8] != "" {
		s.precision = size(m[8][1:])
	}
	if conversion == "!r" {
		v = Repr(v)
	} else if conversion == "!s" || text == "" {
		v = Str(v)
	}
	s.fill = cmp.Or(s.fill, m[5], " ")
	if m[5] != "" && IsNumber(v) {
		s.align = cmp.Or(s.align, "=")
	}
	str, isString := v.(string)
	n, isInt := integer(v)
	switch base := bases[s.verb]; {
	case isString && (s.verb == "" || s.verb == "s") && s.sign+s.group == "" && !s.alternate && s.align != "=":
		s.align = cmp.Or(s.align, "<")
		return s.text(str)
	case isInt && base != 0:
		if s.precision < 0 && (base == 10 || s.group != ",") {
			return s.integer(n)
		}
	case IsNumber(v) && (s.verb == "" || strings.ContainsAny(s.verb, "eEfFgG%")):
		return s.float(Float(v))
	}
	Reject("the format specification does not apply to %s (the filters int and float convert)", v)
	return ""
}
