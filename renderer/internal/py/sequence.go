package py

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Items is list(v). The caller must not change the slice.
func Items(v Value) []Value {
	items, unordered := members(v)
	if unordered && len(items) > 1 {
		Refuse("vars is a Go map and has no order: use vars | dictsort")
	}
	return items
}

// Members is Items for a caller that will sort them.
func Members(v Value) []Value {
	items, _ := members(v)
	return items
}

func members(v Value) (items []Value, unordered bool) {
	switch v := v.(type) {
	case string:
		CheckItems(utf8.RuneCountInString(v))
		return NewSeq(List, strings.Split(v, "")).Items, false
	case *Dict:
		return v.keys, v.Unordered
	case *Seq:
		if v.spent {
			Refuse("reading a generator twice is not supported: add | list where it is made")
		}
		v.spent = v.Kind == Generator
		return v.Items, v.unordered
	case Undefined:
		if v.Quiet {
			return nil, false
		}
	}
	Reject("%s has no items to go through", v)
	return nil, false
}

// Len is len(v).
func Len(v Value) int {
	switch v := v.(type) {
	case string:
		return utf8.RuneCountInString(v)
	case *Dict:
		return len(v.keys)
	case *Seq:
		if v.Kind == Generator {
			Refuse("a generator has no length: add | list before this")
		}
		return len(v.Items)
	}
	Reject("%s has no length", v)
	return 0
}

// Indexable reports whether s has positions.
func (s *Seq) Indexable() bool { return s.Kind != Generator && s.Kind != View }

// Index is v[i] for a string or a sequence. Past either end it is undefined.
func Index(v, index Value) Value {
	s, isSeq := v.(*Seq)
	text, isString := v.(string)
	if !isString && (!isSeq || !s.Indexable()) {
		Reject("%s cannot be indexed", v)
	}
	i, n := AsInt(index), Len(v)
	if i < -n || i >= n {
		return Undefined{Reason: typeName(v) + " of length " + Str(Int(n)) + " has no item " + Str(index)}
	}
	if i = (i + n) % n; isString {
		return string([]rune(text)[i])
	}
	return s.Items[i]
}

// Slice is v[start:stop:step].
func Slice(v, start, stop, step Value) Value {
	switch v := v.(type) {
	case string:
		return string(slice([]rune(v), start, stop, step))
	case *Seq:
		if v.Indexable() {
			return &Seq{Kind: v.Kind, Items: slice(v.Items, start, stop, step)}
		}
	}
	Reject("%s cannot be sliced", v)
	return nil
}

func slice[T any](items []T, start, stop, step Value) (picked []T) {
	by, n := 1, len(items)
	if step != nil {
		by = AsInt(step)
	}
	switch {
	case by == 0:
		Refuse("a slice's step cannot be zero")
	case by > 0:
		for i, end := bound(start, n, 0, 0, n), bound(stop, n, n, 0, n); i < end; i += by {
			picked = append(picked, items[i])
		}
	default:
		for i, end := bound(start, n, n-1, -1, n-1), bound(stop, n, -1, -1, n-1); i > end; i += by {
			picked = append(picked, items[i])
		}
	}
	return picked
}

// bound places one end of a slice of n items between low and high.
func bound(v Value, n, absent, low, high int) int {
	if v == nil {
		return absent
	}
	i := AsInt(v)
	if i < 0 {
		i += n
	}
	return min(max(i, low), high)
}

// Contains is `item in container`.
func Contains(container, item Value) bool {
	switch c := container.(type) {
	case string:
		return strings.Contains(c, AsString(item))
	case *Dict:
		_, found := c.Get(item)
		return found
	case *Seq:
		if c.hashed {
			Hash(item)
		}
		return slices.ContainsFunc(Members(c), equalTo(item))
	}
	Reject("`in` cannot look inside %s", container)
	return false
}

func equalTo(a Value) func(Value) bool { return func(b Value) bool { return Equal(a, b) } }

var seqMethods = map[string]func(s *Seq, a Args) Value{
	"count": func(s *Seq, a Args) Value {
		others := slices.DeleteFunc(slices.Clone(s.Items), equalTo(a.Take(Required)[0]))
		return Int(len(s.Items) - len(others))
	},
	"index": func(s *Seq, a Args) Value {
		i := slices.IndexFunc(s.Items, equalTo(a.Take(Required)[0]))
		if i < 0 {
			Refuse("the item is not there")
		}
		return Int(i)
	},
}
