package py

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// Equal is a == b.
func Equal(a, b Value) bool {
	if !plain(a) || !plain(b) {
		Reject("comparing %s with %s is not supported", a, b)
	}
	if IsNumber(a) && IsNumber(b) {
		return order(a, b) == 0
	}
	switch a := a.(type) {
	case *Seq:
		b, ok := b.(*Seq)
		return ok && a.Kind == b.Kind && slices.EqualFunc(a.Items, b.Items, Equal)
	case *Dict:
		b, ok := b.(*Dict)
		if !ok || len(a.keys) != len(b.keys) {
			return false
		}
		for i, key := range a.keys {
			if other, found := b.Get(key); !found || !Equal(a.values[i], other) {
				return false
			}
		}
		return true
	}
	return a == b
}

// plain reports whether v is compared by its content alone.
func plain(v Value) bool {
	switch v := v.(type) {
	case nil, bool, *big.Int, float64, string, *Dict:
		return true
	case *Seq:
		return v.Kind == List || v.Kind == Tuple
	}
	return false
}

// Compare applies one of ==, !=, <, <=, >, >=, in and not in.
func Compare(op string, a, b Value) bool {
	switch op {
	case "==", "!=":
		return Equal(a, b) == (op == "==")
	case "in", "not in":
		return Contains(b, a) == (op == "in")
	case "<", ">=":
		return (order(a, b) < 0) == (op == "<")
	}
	return (order(a, b) > 0) == (op == ">")
}

func order(a, b Value) int {
	if IsNumber(a) && IsNumber(b) {
		return orderNumbers(a, b)
	}
	switch a := a.(type) {
	case string:
		// UTF-8 sorts by code point, as Python's strings do.
		if b, ok := b.(string); ok {
			return strings.Compare(a, b)
		}
	case *Seq:
		if b, ok := b.(*Seq); ok && a.Kind == b.Kind && plain(a) {
			return slices.CompareFunc(a.Items, b.Items, func(x, y Value) int {
				if Equal(x, y) {
					return 0
				}
				return order(x, y)
			})
		}
	}
	Reject("%s and %s cannot be put in order (the filters int and float make numbers of strings)", a, b)
	return 0
}

func orderNumbers(a, b Value) int {
	x, xInt := integer(a)
	y, yInt := integer(b)
	switch {
	case xInt && yInt:
		return x.Cmp(y)
	case xInt || yInt:
		return exact(a).Cmp(exact(b))
	}
	return cmp.Compare(a.(float64), b.(float64))
}

// Sorted is sorted(items, key=key, reverse=reverse).
func Sorted(items []Value, key func(Value) Value, reverse bool) *Seq {
	type keyed struct{ key, item Value }
	rows := make([]keyed, len(items))
	for i, item := range items {
		rows[i] = keyed{key(item), item}
	}
	slices.SortStableFunc(rows, func(a, b keyed) int {
		if reverse {
			a, b = b, a
		}
		return order(a.key, b.key)
	})
	sorted := &Seq{Kind: List}
	for _, row := range rows {
		sorted.Items = append(sorted.Items, row.item)
	}
	return sorted
}
