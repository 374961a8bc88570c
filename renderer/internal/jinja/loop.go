package jinja

import "github.com/prettyplay/prettyplay/renderer/internal/py"

// loop is the variable `loop`. As in Jinja, an item is tested against the loop's `if` only when it is
// needed, since the body may change a namespace that the condition reads.
type loop struct {
	waiting, items []py.Value
	keep           func(py.Value) (py.Value, bool) // nil without an `if`
	index          int
	previous       py.Value // the arguments of the last call of changed
}

func (*loop) String() string { return "the loop variable" }

// has filters the waiting items until there is one at index i.
func (l *loop) has(i int) bool {
	for len(l.items) <= i && len(l.waiting) > 0 {
		item, kept := l.waiting[0], true
		if l.waiting = l.waiting[1:]; l.keep != nil {
			item, kept = l.keep(item)
		}
		if kept {
			l.items = append(l.items, item)
		}
	}
	return i < len(l.items)
}

func (l *loop) advance() bool {
	if !l.has(l.index + 1) {
		return false
	}
	l.index++
	return true
}

func (l *loop) length() int {
	l.has(maxRounds)
	return len(l.items)
}

func (l *loop) attribute(name string) py.Value {
	switch name {
	case "index":
		return py.Int(l.index + 1)
	case "index0":
		return py.Int(l.index)
	case "revindex":
		return py.Int(l.length() - l.index)
	case "revindex0":
		return py.Int(l.length() - l.index - 1)
	case "first":
		return l.index == 0
	case "last":
		return !l.has(l.index + 1)
	case "length":
		return py.Int(l.length())
	case "depth":
		return py.Int(1)
	case "depth0":
		return py.Int(0)
	case "previtem":
		if l.index == 0 {
			return py.Undefined{Reason: "loop.previtem is undefined in the first round"}
		}
		return l.items[l.index-1]
	case "nextitem":
		if !l.has(l.index + 1) {
			return py.Undefined{Reason: "loop.nextitem is undefined in the last round"}
		}
		return l.items[l.index+1]
	}
	py.Refuse("loop.%.40s is not supported", name)
	return nil
}

func (l *loop) call(name string, a py.Args) py.Value {
	switch values := a.All(); {
	case name == "changed":
		now := py.NewSeq(py.Tuple, values)
		changed := !py.Equal(l.previous, now)
		l.previous = now
		return changed
	case name == "cycle" && len(values) > 0:
		return values[l.index%len(values)]
	}
	py.Refuse("the loop variable's methods are cycle(a, b, ...) and changed(value)")
	return nil
}
