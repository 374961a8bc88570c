package py

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// spec is one conversion, of either % or format.
type spec struct {
	fill, align, sign, group, verb string
	alternate                      bool
	width, precision               int // precision is -1 when not given
}

// size reads a width or a precision.
func size(digits string) int {
	if digits == "" {
		return 0
	}
	n, err := strconv.Atoi(digits)
	if err != nil {
		n = math.MaxInt
	}
	CheckSize(n)
	return n
}

func (s spec) text(text string) string {
	if s.precision >= 0 {
		text = Slice(text, nil, Int(s.precision), nil).(string)
	}
	return s.pad("", text)
}

// pad widens prefix and body. Alignment "=" puts the fill between the two.
func (s spec) pad(prefix, body string) string {
	n := max(s.width-len(prefix)-utf8.RuneCountInString(body), 0)
	switch s.align {
	case "<":
		return prefix + body + strings.Repeat(s.fill, n)
	case "^":
		return strings.Repeat(s.fill, n/2) + prefix + body + strings.Repeat(s.fill, n-n/2)
	case "=":
		return prefix + strings.Repeat(s.fill, n) + body
	}
	return strings.Repeat(s.fill, n) + prefix + body
}

// number lays out a sign and a base's prefix, digits to be grouped in runs,
// and what follows them.
func (s spec) number(negative bool, prefix, digits, tail string, run int) string {
	if negative {
		prefix = "-" + prefix
	} else if s.sign != "-" {
		prefix = s.sign + prefix
	}
	if s.group != "" {
		if s.fill == "0" && s.align == "=" {
			// Zeros that pad are grouped too.
			n := len(digits)
			for n+(n-1)/run < s.width-len(prefix)-len(tail) {
				n++
			}
			digits = strings.Repeat("0", n-len(digits)) + digits
		}
		var b strings.Builder
		for i := range len(digits) {
			if i > 0 && (len(digits)-i)%run == 0 {
				b.WriteString(s.group)
			}
			b.WriteByte(digits[i])
		}
		digits = b.String()
	}
	if s.verb == "X" || s.verb == "E" || s.verb == "G" {
		return s.pad(strings.ToUpper(prefix), strings.ToUpper(digits+tail))
	}
	return s.pad(prefix, digits+tail)
}

var bases = map[string]int{"": 10, "d": 10, "b": 2, "o": 8, "x": 16, "X": 16}

func (s spec) integer(n *big.Int) string {
	base, prefix, run := bases[s.verb], "", 3
	if base != 10 {
		run = 4
	}
	if s.alternate {
		prefix = prefixes[base]
	}
	digits := new(big.Int).Abs(n).Text(base)
	digits = strings.Repeat("0", max(s.precision-len(digits), 0)) + digits
	return s.number(n.Sign() < 0, prefix, digits, "", run)
}

func (s spec) float(f float64) string {
	if s.alternate {
		Refuse("the flag # is not supported for floats")
	}
	checkPlaces(s.precision)
	magnitude, precision, text := math.Abs(f), s.precision, ""
	if precision < 0 {
		precision = 6
	}
	switch s.verb {
	case "f", "F":
		text = strconv.FormatFloat(magnitude, 'f', precision, 64)
	case "e", "E":
		text = strconv.FormatFloat(magnitude, 'e', precision, 64)
	case "%":
		text = strconv.FormatFloat(finite(magnitude*100), 'f', precision, 64) + "%"
	case "g", "G":
		text = general(magnitude, max(precision, 1), 0)
	default:
		if text = floatRepr(magnitude); s.precision >= 0 {
			text = withPoint(general(magnitude, max(precision, 1), 1))
		}
	}
	tail := strings.TrimLeft(text, "0123456789")
	return s.number(math.Signbit(f), "", text[:len(text)-len(tail)], tail, 3)
}

// general is the format 'g' with that many significant digits. It writes an exponent if that is below
// -4, or at least digits-spare.
func general(f float64, digits, spare int) string {
	text, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', digits-1, 64), "e")
	suffix := "e" + exponent
	if e, _ := strconv.Atoi(exponent); e >= -4 && e < digits-spare {
		text, suffix = strconv.FormatFloat(f, 'f', digits-1-e, 64), ""
	}
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text + suffix
}
