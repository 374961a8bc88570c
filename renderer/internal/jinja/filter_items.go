package jinja

import (
	"slices"
	"strings"
	"unicode"

	"github.com/prettyplay/prettyplay/renderer/internal/py"
)

func length(v py.Value) py.Value { return py.Int(py.Len(v)) }

func first(v py.Value) py.Value {
	if s, ok := v.(string); ok {
		return py.Index(s, py.Int(0))
	}
	return py.Index(py.NewSeq(py.List, py.Items(v)), py.Int(0))
}

func last(v py.Value) py.Value {
	if s, ok := v.(*py.Seq); ok && s.Kind == py.Generator {
		py.Refuse("it does not apply to a generator: add | list before it")
	}
	return first(reverse(v))
}

func reverse(v py.Value) py.Value {
	if s, ok := v.(string); ok {
		return py.Reverse(s)
	}
	reversed := py.NewSeq(py.Generator, py.Items(v))
	slices.Reverse(reversed.Items)
	// A generator cannot be reversed lazily, so Jinja returns a list for it.
	if s, ok := v.(*py.Seq); ok && s.Kind == py.Generator {
		reversed.Kind = py.List
	}
	return reversed
}

func dictOf(v py.Value) *py.Dict {
	d, ok := v.(*py.Dict)
	if !ok {
		py.Reject("expected a dict, found %s", v)
	}
	return d
}

func pairs(v py.Value) py.Value { return py.NewSeq(py.Generator, py.Items(dictOf(v).Pairs())) }

// getter follows an `attribute` argument, such as 'user.name' or 0, from an
// item. A fallback other than none replaces what is undefined on the way.
func (r *run) getter(attribute, fallback py.Value) func(py.Value) py.Value {
	var path []py.Value
	if dotted, ok := attribute.(string); ok {
		for part := range strings.SplitSeq(dotted, ".") {
			path = append(path, part)
			if part != "" && strings.TrimFunc(part, unicode.IsNumber) == "" {
				index, ok := py.ParseInt(part, 10)
				if !ok {
					py.Refuse("the attribute %.40q is not supported", part)
				}
				path[len(path)-1] = index
			}
		}
	} else if attribute != nil {
		path = append(path, attribute)
	}
	return func(v py.Value) py.Value {
		for _, key := range path {
			if v = r.item(v, r.charge(key)); fallback != nil && isUndefined(v) {
				v = fallback
			}
			r.charge(v)
		}
		return v
	}
}

// sortKey is getter, with strings in lower case unless caseSensitive.
func (r *run) sortKey(attribute, caseSensitive py.Value) func(py.Value) py.Value {
	get, keepCase := r.getter(attribute, nil), py.Truth(caseSensitive)
	return func(v py.Value) py.Value {
		v = r.charge(get(v))
		if s, ok := v.(string); ok && !keepCase {
			return py.Lower(s)
		}
		return v
	}
}

func join(r *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("d", "", "attribute", nil)
	get := r.getter(args[1], nil)
	return py.Join(py.Items(v), py.Str(args[0]), func(item py.Value) string { return py.Str(get(item)) })
}

// sortCost is the extra work of an item in a sort, which is compared many times.
const sortCost = 128

func sortItems(r *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("reverse", false, "case_sensitive", false, "attribute", nil)
	attributes := args[2:]
	if list, ok := args[2].(string); ok {
		attributes = py.NewSeq(py.List, strings.Split(list, ",")).Items
	}
	var keys []func(py.Value) py.Value
	for _, attribute := range attributes {
		keys = append(keys, r.sortKey(attribute, args[1]))
	}
	return py.Sorted(py.Members(v), func(item py.Value) py.Value {
		r.spend(sortCost)
		row := &py.Seq{Kind: py.List}
		for _, key := range keys {
			row.Items = append(row.Items, key(item))
		}
		return row
	}, py.AsInt(args[0]) != 0)
}

func dictSort(r *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("case_sensitive", false, "by", "key", "reverse", false)
	by := slices.Index([]string{"key", "value"}, py.AsString(args[1]))
	if by < 0 {
		py.Refuse("it sorts by 'key' or by 'value'")
	}
	return py.Sorted(py.Members(dictOf(v).Pairs()), r.sortKey(py.Int(by), args[0]), py.AsInt(args[2]) != 0)
}

func unique(r *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("case_sensitive", false, "attribute", nil)
	key, seen := r.sortKey(args[1], args[0]), map[string]bool{}
	kept := &py.Seq{Kind: py.Generator}
	for _, item := range py.Items(v) {
		if hash := py.Hash(key(item)); !seen[hash] {
			seen[hash], kept.Items = true, append(kept.Items, item)
		}
	}
	return kept
}

func extreme(beats string) filterFunc {
	return func(r *run, v py.Value, a py.Args) py.Value {
		args := a.Bind("case_sensitive", false, "attribute", nil)
		key := r.sortKey(args[1], args[0])
		var best, bestKey py.Value = py.Undefined{Reason: "an empty sequence has no smallest or largest item"}, nil
		for i, item := range py.Items(v) {
			if k := key(item); i == 0 || py.Compare(beats, k, bestKey) {
				best, bestKey = item, k
			}
		}
		return best
	}
}

func sum(r *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("attribute", nil, "start", py.Int(0))
	get, total := r.getter(args[0], nil), args[1]
	if _, isSeq := total.(*py.Seq); !isSeq && !py.IsNumber(total) {
		py.Reject("it cannot start from %s: use join for text", total)
	}
	for _, item := range py.Items(v) {
		total = r.charge(py.Arith("+", total, get(item)))
	}
	return total
}

// each returns a generator of the results that f keeps. The arguments count against the work limit once for each item.
func (r *run) each(v py.Value, a py.Args, f func(py.Value) (py.Value, bool)) py.Value {
	made := &py.Seq{Kind: py.Generator}
	for _, item := range py.Items(v) {
		for _, arg := range a.Values {
			r.charge(arg)
		}
		if result, keep := f(item); keep {
			made.Items = append(made.Items, r.charge(result))
		}
	}
	return made
}

// shift splits the first unnamed argument from the rest.
func shift(a py.Args, what string) (py.Value, py.Args) {
	if len(a.Positional()) == 0 {
		py.Refuse("%s is missing", what)
	}
	return a.Values[0], py.Args{Values: a.Values[1:], Names: a.Names}
}

func mapItems(r *run, v py.Value, a py.Args) py.Value {
	if len(a.Positional()) == 0 {
		args := a.Bind("attribute", py.Required, "default", nil)
		get := r.getter(args[0], args[1])
		return r.each(v, a, func(item py.Value) (py.Value, bool) { return get(item), true })
	}
	name, rest := shift(a, "the filter")
	checkForwarded(a)
	return r.each(v, a, func(item py.Value) (py.Value, bool) { return r.filter(py.AsString(name), item, rest), true })
}

// checkForwarded refuses the names that Jinja's map and select keep for themselves.
func checkForwarded(a py.Args) {
	for _, name := range a.Names {
		if name == "value" || name == "context" {
			py.Refuse("it takes no argument named %q", name)
		}
	}
}

func choose(want, byAttribute bool) filterFunc {
	return func(r *run, v py.Value, a py.Args) py.Value {
		var attribute py.Value
		checkForwarded(a)
		if byAttribute {
			attribute, a = shift(a, "the attribute")
		}
		get, passes := r.getter(attribute, nil), py.Truth
		if len(a.Values) > 0 {
			name, rest := shift(a, "the test")
			passes = func(item py.Value) bool { return r.test(py.AsString(name), item, rest) }
		}
		return r.each(v, a, func(item py.Value) (py.Value, bool) { return item, passes(get(item)) == want })
	}
}

func positive(v py.Value) int {
	n := py.AsInt(v)
	if n < 1 {
		py.Refuse("a count below 1 is not supported")
	}
	py.CheckItems(n)
	return n
}

func batch(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("linecount", py.Required, "fill_with", nil)
	size, rows := positive(args[0]), &py.Seq{Kind: py.Generator}
	for chunk := range slices.Chunk(py.Items(v), size) {
		row := py.NewSeq(py.List, chunk)
		for args[1] != nil && len(row.Items) < size {
			row.Items = append(row.Items, args[1])
		}
		rows.Items = append(rows.Items, row)
	}
	return rows
}

// columns is the filter slice. As in Jinja, every column that has no extra
// item gets the filler, even when they all come out even.
func columns(_ *run, v py.Value, a py.Args) py.Value {
	args := a.Bind("slices", py.Required, "fill_with", nil)
	items, count, all := py.Items(v), positive(args[0]), &py.Seq{Kind: py.Generator}
	short, longer := len(items)/count, len(items)%count
	for i := range count {
		start, end := i*short+min(i, longer), (i+1)*short+min(i+1, longer)
		column := py.NewSeq(py.List, items[start:end])
		if args[1] != nil && i >= longer {
			column.Items = append(column.Items, args[1])
		}
		all.Items = append(all.Items, column)
	}
	return all
}
