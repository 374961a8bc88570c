package py

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

func integer(v Value) (*big.Int, bool) {
	if b, ok := v.(bool); ok {
		if b {
			return Int(1), true
		}
		return Int(0), true
	}
	n, ok := v.(*big.Int)
	return n, ok
}

// IsNumber reports whether v is an integer, a float or a boolean.
func IsNumber(v Value) bool {
	switch v.(type) {
	case bool, *big.Int, float64:
		return true
	}
	return false
}

func finite(f float64) float64 {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		Refuse("infinity, NaN and numbers too large for a float are not supported")
	}
	return f
}

func exact(v Value) *big.Rat {
	if n, ok := integer(v); ok {
		return new(big.Rat).SetInt(n)
	}
	return new(big.Rat).SetFloat64(Float(v))
}

// Float is float(v) for a number.
func Float(v Value) float64 {
	f, ok := v.(float64)
	if n, isInt := integer(v); isInt {
		f, _ = n.Float64()
	} else if !ok {
		Reject("expected a number, found %s (the filters int and float convert)", v)
	}
	return finite(f)
}

// Whole makes an integer of a number, with round (math.Trunc, Floor or Ceil).
func Whole(v Value, round func(float64) float64) *big.Int {
	if n, ok := integer(v); ok {
		return n
	}
	n, _ := big.NewFloat(round(Float(v))).Int(nil)
	return n
}

func checkPlaces(n int) {
	if n > maxPlaces {
		Refuse("the precision is over the limit of %d digits", maxPlaces)
	}
}

// Round is round(v, digits): to the nearest, and to even from exactly halfway.
func Round(v, digits Value) Value {
	if digits == nil {
		return Whole(v, math.RoundToEven)
	}
	x, places := exact(v), AsInt(digits)
	checkPlaces(max(places, -places))
	scale := new(big.Rat).SetInt(new(big.Int).Exp(Int(10), Int(max(places, -places)), nil))
	if places < 0 {
		scale.Inv(scale)
	}
	x.Mul(x, scale)
	whole, rest := new(big.Int).DivMod(x.Num(), x.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(x.Denom()); side > 0 || side == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, Int(1))
	}
	x.Quo(x.SetInt(whole), scale)
	if original, isFloat := v.(float64); isFloat {
		f, _ := x.Float64()
		return finite(math.Copysign(f, original))
	}
	return x.Num()
}

var (
	floatText = regexp.MustCompile(`^[+-]?((\d(_?\d)*)?\.\d(_?\d)*|\d(_?\d)*\.?)(e[+-]?\d(_?\d)*)?$|^[+-]?(inf|infinity|nan)$`)
	intText   = regexp.MustCompile(`^[0-9a-z](_?[0-9a-z])*$`)
	prefixes  = map[int]string{2: "0b", 8: "0o", 16: "0x"}
)

// numeral trims s and puts it in ASCII lower case, digits of any script too.
func numeral(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return unicode.ToLower(r)
		case !unicode.IsDigit(r):
			return '?'
		}
		// Every script's digits come in runs of ten from zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, strings.TrimSpace(s))
}

// ParseFloat is float(s).
func ParseFloat(s string) (float64, bool) {
	if s = numeral(s); !floatText.MatchString(s) {
		return 0, false
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(s, "_", ""), 64)
	if err != nil {
		f = math.NaN()
	}
	return finite(f), true
}

// ParseInt is int(s, base).
func ParseInt(s string, base int) (*big.Int, bool) {
	if base < 2 || base > 36 {
		Refuse("only bases from 2 to 36 are supported")
	}
	s, negative := strings.CutPrefix(numeral(s), "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	if prefix := prefixes[base]; prefix != "" && strings.HasPrefix(s, prefix) {
		s = strings.TrimPrefix(s[2:], "_")
	}
	if !intText.MatchString(s) {
		return nil, false
	}
	checkBits(len(s))
	n, ok := new(big.Int).SetString(strings.ReplaceAll(s, "_", ""), base)
	if ok && negative {
		n.Neg(n)
	}
	return n, ok
}
