package script

import (
	"slices"

	"github.com/dop251/goja"
)

// equality is how alike two values must be.
type equality int

const (
	loose  equality = iota // toEqual: undefined properties and classes do not count
	strict                 // toStrictEqual: they do
	subset                 // toMatchObject: the received objects may have more
)

func (r *run) equal(got, want goja.Value, how equality) bool {
	r.abortIfHalted()
	// Asymmetric matchers come back through here, so the depth is the run's.
	if r.comparing++; r.comparing > maxNesting {
		r.abort(wrongf("the values compared are circular, or nested more than %d deep", maxNesting))
	}
	defer func() { r.comparing-- }()

	if h := hostOf(want); h != nil && h.object == asymmetricObject {
		return h.value.(asymmetric).fits(got) != h.not
	}
	a, aIsObject := got.(*goja.Object)
	b, bIsObject := want.(*goja.Object)
	switch {
	case got.SameAs(want):
		return true
	case !aIsObject || !bIsObject || hostOf(a) != nil || hostOf(b) != nil || isFunction(a) || isFunction(b):
		return false
	case a.ClassName() != b.ClassName() || a.ExportType() != b.ExportType(), how == strict && a.Prototype() != b.Prototype():
		return false
	}
	switch a.ClassName() {
	case "Date", "Number", "Boolean":
		return a.ToNumber().SameAs(b.ToNumber())
	case "RegExp", "String", "Error":
		return a.String() == b.String()
	}
	gotItems, gotList := r.items(a)
	wantItems, wantList := r.items(b)
	same := func(x, y goja.Value) bool { return r.equal(x, y, how) }
	switch {
	case gotList != wantList || len(gotItems) != len(wantItems):
		return false
	case a.ClassName() == "Array":
		return slices.EqualFunc(gotItems, wantItems, same) && (how != strict || len(a.Keys()) == len(b.Keys()))
	case gotList: // a set or a map, whose order does not count
		for _, w := range wantItems {
			i := slices.IndexFunc(gotItems, func(g goja.Value) bool { return same(g, w) })
			if i < 0 {
				return false
			}
			gotItems = slices.Delete(gotItems, i, i+1)
		}
		return true
	}
	names := b.Keys()
	if how != subset {
		names = append(names, a.Keys()...)
		slices.Sort(names)
		names = slices.Compact(names)
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		missing := a.Get(name) == nil || b.Get(name) == nil
		return missing && how != loose || !same(field(a, name), field(b, name))
	})
}
