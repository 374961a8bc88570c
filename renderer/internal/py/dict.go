package py

import (
	"slices"
	"strconv"
	"strings"
)

// Dict is a mapping that keeps the order in which its keys came.
type Dict struct {
	// Unordered marks a dict made from a Go map. Whatever would show the order
	// of its keys is refused.
	Unordered bool

	keys, values []Value
	index        map[string]int
}

// Set adds or replaces an entry, while the dict is being made.
func (d *Dict) Set(key, value Value) {
	hash := Hash(key)
	if i, found := d.index[hash]; found {
		d.values[i] = value
		return
	}
	if d.index == nil {
		d.index = map[string]int{}
	}
	d.index[hash] = len(d.keys)
	d.keys, d.values = append(d.keys, key), append(d.values, value)
}

// Get looks a key up.
func (d *Dict) Get(key Value) (Value, bool) {
	i, found := d.index[Hash(key)]
	if !found {
		return nil, false
	}
	return d.values[i], true
}

// Pairs is d.items().
func (d *Dict) Pairs() *Seq {
	pairs := make([]Value, len(d.keys))
	for i, key := range d.keys {
		pairs[i] = &Seq{Kind: Tuple, Items: []Value{key, d.values[i]}}
	}
	return d.view(pairs, true)
}

func (d *Dict) view(items []Value, hashed bool) *Seq {
	return &Seq{Kind: View, Items: items, unordered: d.Unordered, hashed: hashed}
}

// Hash returns a text that is the same for keys that are equal, as 1, 1.0 and
// true are.
func Hash(key Value) string {
	if s, ok := key.(string); ok {
		return "s" + s
	}
	if key == nil {
		return "none"
	}
	if IsNumber(key) {
		return "#" + exact(key).RatString()
	}
	tuple, ok := key.(*Seq)
	if !ok || tuple.Kind != Tuple {
		Reject("%s cannot be a key", key)
	}
	var b strings.Builder
	for _, item := range tuple.Items {
		hash := Hash(item)
		b.WriteString(strconv.Itoa(len(hash)) + ":" + hash)
	}
	return "(" + b.String()
}

// IsDictAttribute reports whether Python's dict has an attribute of this name,
// which Jinja would find in place of an entry.
func IsDictAttribute(name string) bool {
	return strings.HasPrefix(name, "__") || slices.Contains([]string{
		"clear", "copy", "fromkeys", "get", "items", "keys", "pop", "popitem", "setdefault", "update", "values",
	}, name)
}

var dictMethods = map[string]func(d *Dict, a Args) Value{
	"get": func(d *Dict, a Args) Value {
		v := a.Take(Required, nil)
		if value, found := d.Get(v[0]); found {
			return value
		}
		return v[1]
	},
	"items":  func(d *Dict, a Args) Value { a.Take(); return d.Pairs() },
	"keys":   func(d *Dict, a Args) Value { a.Take(); return d.view(d.keys, true) },
	"values": func(d *Dict, a Args) Value { a.Take(); return d.view(d.values, false) },
}
