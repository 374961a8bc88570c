package py

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// Arith applies one of +, -, *, /, //, % and **.
func Arith(op string, a, b Value) Value {
	x, xInt := integer(a)
	y, yInt := integer(b)
	switch {
	case xInt && yInt:
		return intArith(op, x, y)
	case IsNumber(a) && IsNumber(b):
		return finite(floatArith(op, Float(a), Float(b)))
	case op == "*" && xInt:
		return repeat(b, a)
	case op == "*" && yInt:
		return repeat(a, b)
	}
	switch a := a.(type) {
	case string:
		if op == "%" {
			return Percent(a, b)
		}
		if b, ok := b.(string); ok && op == "+" {
			return a + b
		}
	case *Seq:
		if b, ok := b.(*Seq); ok && op == "+" && a.Kind == b.Kind && plain(a) {
			return NewSeq(a.Kind, slices.Concat(a.Items, b.Items))
		}
	}
	Reject(strings.ReplaceAll(op, "%", "%%")+" does not apply to %s and %s (the filters int and float make numbers, and ~ joins text)", a, b)
	return nil
}

// Signed applies a leading + or -.
func Signed(op string, v Value) Value {
	if !IsNumber(v) {
		Reject("a sign does not apply to %s (the filters int and float make numbers)", v)
	}
	if op == "-" {
		return Arith("*", v, Int(-1))
	}
	return Arith("*", v, Int(1))
}

func repeat(v, times Value) Value {
	// The count is capped so that the products below cannot overflow.
	n := min(max(AsInt(times), 0), MaxSize+1)
	if s, ok := v.(string); ok {
		CheckSize(product(len(s), n))
		return strings.Repeat(s, n)
	}
	s, ok := v.(*Seq)
	if !ok || !plain(s) {
		Reject("%s cannot be multiplied", v)
	}
	CheckItems(product(len(s.Items), n))
	return &Seq{Kind: s.Kind, Items: slices.Repeat(s.Items, n)}
}

// product multiplies sizes, and stops at one that is over every limit.
func product(a, b int) int { return int(min(int64(a)*int64(b), 4*MaxSize)) }

func checkBits(n int) {
	if n > MaxBits {
		Refuse("an integer is over the limit of %d bits", MaxBits)
	}
}

func checkDivisor(isZero bool) {
	if isZero {
		Refuse("division by zero")
	}
}

func intArith(op string, x, y *big.Int) Value {
	z := new(big.Int)
	switch op {
	case "+":
		return z.Add(x, y)
	case "-":
		return z.Sub(x, y)
	case "*":
		return z.Mul(x, y)
	case "**":
		if y.Sign() < 0 {
			return finite(power(Float(x), Float(y)))
		}
		checkBits(product(x.BitLen()-1, AsInt(y)))
		return z.Exp(x, y, nil)
	}
	checkDivisor(y.Sign() == 0)
	if op == "/" {
		f, _ := new(big.Rat).SetFrac(x, y).Float64()
		return finite(math.Copysign(f, float64(y.Sign())*math.Copysign(1, float64(x.Sign()))))
	}
	// Python rounds the quotient down; Go rounds it towards zero.
	quotient, rest := z.QuoRem(x, y, new(big.Int))
	if rest.Sign() != 0 && rest.Sign() != y.Sign() {
		quotient.Sub(quotient, Int(1))
		rest.Add(rest, y)
	}
	if op == "%" {
		return rest
	}
	return quotient
}

func floatArith(op string, x, y float64) float64 {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	case "**":
		return power(x, y)
	}
	checkDivisor(y == 0)
	if op == "/" {
		return x / y
	}
	rest := math.Mod(x, y)
	quotient := (x - rest) / y
	if rest != 0 && (rest < 0) != (y < 0) {
		rest, quotient = rest+y, quotient-1
	}
	if op == "%" {
		return math.Copysign(rest, y)
	}
	whole := math.Floor(quotient)
	if quotient-whole > 0.5 {
		whole++
	}
	return math.Copysign(whole, x/y)
}

// power stands in for the C library's pow, whose last digit math.Pow often
// misses. It works far beyond a float's precision and rounds once.
func power(x, y float64) float64 {
	const precision, maxExponent = 256, 1100
	checkDivisor(x == 0 && y < 0)
	if x == 0 || x == 1 {
		return math.Pow(x, y)
	}
	base, steps := new(big.Float).SetPrec(precision).SetFloat64(x), math.Abs(y)
	if steps != math.Trunc(steps) && x > 0 {
		base, steps = base.Sqrt(base), steps*2
	}
	if steps != math.Trunc(steps) || steps > maxExponent {
		Refuse("** on floats is supported only for whole exponents up to %d, and for halves on a positive base", maxExponent)
	}
	result := new(big.Float).SetPrec(precision).SetInt64(1)
	for n := int(steps); n > 0; n /= 2 {
		if n%2 == 1 {
			result.Mul(result, base)
		}
		base.Mul(base, base)
	}
	if y < 0 {
		result.Quo(big.NewFloat(1), result)
	}
	// C libraries may round either way when the result is all but halfway
	// between two floats.
	margin := new(big.Float).SetMantExp(result, -59)
	low, _ := new(big.Float).Sub(result, margin).Float64()
	high, _ := new(big.Float).Add(result, margin).Float64()
	if low != high {
		Refuse("the last digit of this power depends on the platform in Python, so it is not supported: multiply instead")
	}
	return low
}
