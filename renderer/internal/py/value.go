// Package py gives values the meaning that they have in Python: truth,
// arithmetic, comparison, indexing, printing, formatting and string methods.
//
// Every operation lists the types that it knows and refuses the rest, so a gap
// here is an error and never a different answer. A refusal is a panic with a
// Refusal, which the evaluator catches and gives a position.
package py

import (
	"fmt"
	"math/big"
	"unicode/utf8"
)

// Limits on one value.
const (
	MaxSize   = 256 << 10 // bytes, with ItemSize more for each item of a container
	MaxItems  = 10_000
	MaxBits   = 4096
	ItemSize  = 16
	maxDepth  = 32
	maxPlaces = 100 // digits after the point
)

// Value is nil (None), bool, *big.Int, float64 (finite), string, *Seq, *Dict,
// Markup or Undefined. Values never change, except that a Generator is used up.
type Value = any

// Refusal says why an operation has no result.
type Refusal string

// Refuse unwinds with a Refusal.
func Refuse(format string, args ...any) { panic(Refusal(fmt.Sprintf(format, args...))) }

// Undefined stands for a name or item that is not there. Using it is refused.
type Undefined struct {
	Reason string
	// Pos is where it arose, once the evaluator has noted that.
	Pos int
	// Quiet marks the result of `a if b` with b false, which even under strict
	// rules prints as nothing and is false.
	Quiet bool
}

// Markup is a string that has been declared safe for HTML. In Python it
// escapes whatever is combined with it, so here it can only be printed.
type Markup string

// Kind is the Python type of a Seq.
type Kind string

// The kinds of Seq.
const (
	List      Kind = "list"
	Tuple     Kind = "tuple"
	Range     Kind = "range"
	View      Kind = "view of a dict"
	Generator Kind = "generator"
)

// Seq is anything with items, other than a string or a dict.
type Seq struct {
	Kind  Kind
	Items []Value

	spent, unordered, hashed bool
}

// NewSeq makes a Seq of items.
func NewSeq[T any](kind Kind, items []T) *Seq {
	CheckItems(len(items))
	s := &Seq{Kind: kind, Items: make([]Value, len(items))}
	for i, item := range items {
		s.Items[i] = item
	}
	return s
}

// Int makes an integer.
func Int(n int) *big.Int { return big.NewInt(int64(n)) }

// typeName names a value's type for a message.
func typeName(v Value) string {
	switch v := v.(type) {
	case nil:
		return "none"
	case bool:
		return "a boolean"
	case *big.Int:
		return "an integer"
	case float64:
		return "a float"
	case string:
		return "a string"
	case *Seq:
		return "a " + string(v.Kind)
	case *Dict:
		return "a dict"
	case Markup:
		return "the result of safe, escape or tojson"
	case Undefined:
		return "an undefined value"
	}
	return fmt.Sprint(v)
}

// Reject refuses an operation on these operands. Each %s in format is one of
// their types. An undefined operand is the true cause, and unwinds as itself.
func Reject(format string, operands ...Value) {
	names := make([]any, len(operands))
	for i, v := range operands {
		if u, ok := v.(Undefined); ok {
			panic(u)
		}
		names[i] = typeName(v)
	}
	Refuse(format, names...)
}

// CheckSize refuses a string of n bytes, before it is made, if it is too long.
func CheckSize(n int) {
	if n > MaxSize {
		Refuse("a value is over the limit of %d KiB", MaxSize>>10)
	}
}

// CheckItems does the same for a container.
func CheckItems(n int) {
	if n > MaxItems {
		Refuse("a value is over the limit of %d items", MaxItems)
	}
}

// Weigh returns the size of a value, and refuses one that is over a limit.
// Shared items count each time, as they would when printed or compared.
func Weigh(v Value) int { return weigh(v, 0) }

func weigh(v Value, depth int) (size int) {
	if depth > maxDepth {
		Refuse("a value is nested deeper than the limit of %d", maxDepth)
	}
	add := func(items []Value) {
		for _, item := range items {
			size += ItemSize + weigh(item, depth+1)
			CheckSize(size)
		}
	}
	switch v := v.(type) {
	case nil, bool, float64, Undefined:
	case string:
		if size = len(v); size <= MaxSize && !utf8.ValidString(v) {
			Refuse("this value is not valid UTF-8")
		}
	case Markup:
		size = len(v)
	case *big.Int:
		checkBits(v.BitLen())
		size = v.BitLen() / 3
	case *Seq:
		add(v.Items)
	case *Dict:
		add(v.keys)
		add(v.values)
	default:
		if depth > 0 {
			Reject("putting %s in a list or dict is not supported", v)
		}
	}
	CheckSize(size)
	return size
}

// Truth is bool(v).
func Truth(v Value) bool {
	switch v := v.(type) {
	case nil:
		return false
	case bool:
		return v
	case *big.Int:
		return v.Sign() != 0
	case float64:
		return v != 0
	case string:
		return v != ""
	case Markup:
		return v != ""
	case *Seq:
		return v.Kind == Generator || len(v.Items) > 0
	case *Dict:
		return len(v.keys) > 0
	case Undefined:
		if v.Quiet {
			return false
		}
	}
	Reject("%s cannot be used as a condition", v)
	return false
}

// AsString returns a value that has to be a string.
func AsString(v Value) string {
	s, ok := v.(string)
	if !ok {
		Reject("expected a string, found %s", v)
	}
	return s
}

// AsInt returns a value that has to be a count or an index.
func AsInt(v Value) int {
	n, ok := integer(v)
	if !ok {
		Reject("expected an integer, found %s (the filter int converts)", v)
	}
	if n.BitLen() > 30 {
		Refuse("a count or an index is over the limit of 2**30")
	}
	return int(n.Int64())
}
