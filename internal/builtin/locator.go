package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// locator builds an [op.Locator] call by call. Nil is the page.
type locator op.Locator

func (l locator) then(more ...op.Part) locator { return slices.Concat(l, more) }

func (l locator) parts() op.Locator { return op.Locator(l) }

func (l locator) String() string { return l.parts().String() }

func anyRole(role string) locator { return locator{{Kind: op.ByRole, Value: role}} }

func byRole(role string, name match) locator {
	return locator{{Kind: op.ByRole, Value: role, Text: &name.pattern, Exact: name.exact}}
}

func by(kind op.PartKind, m match) locator {
	return locator{{Kind: kind, Text: &m.pattern, Exact: m.exact}}
}

func selector(s string) locator { return locator{{Kind: op.BySelector, Value: s}} }

func (l locator) find(s string) locator { return l.then(selector(s)...) }

// along follows a path that the page has given, which is empty for the element itself.
func (l locator) along(path string) locator {
	if path == "" {
		return l
	}
	return l.find(path)
}

// inside returns inner, which may be a union, searched within l.
func (l locator) inside(inner locator) locator {
	if len(l) > 0 && slices.ContainsFunc(inner, func(c op.Part) bool { return c.Kind == op.Or }) {
		return l.then(op.Part{Kind: op.Within, Other: inner.parts()})
	}
	return l.then(inner...)
}

func (l locator) and(other locator) locator {
	return l.then(op.Part{Kind: op.And, Other: other.parts()})
}

func (l locator) or(other locator) locator {
	if l == nil {
		return other
	}
	return l.then(op.Part{Kind: op.Or, Other: other.parts()})
}

func (l locator) has(inner locator) locator {
	return l.then(op.Part{Kind: op.Filter, Has: inner.parts()})
}

func (l locator) hasNot(inner locator) locator {
	return l.then(op.Part{Kind: op.Filter, HasNot: inner.parts()})
}

func (l locator) hasText(m match) locator {
	return l.then(op.Part{Kind: op.Filter, HasText: &m.pattern})
}

func (l locator) visible() locator {
	return l.then(op.Part{Kind: op.Filter, Visible: new(true)})
}

// shown is visible, for code: a role already leaves out what is hidden.
func (l locator) shown() locator {
	for _, c := range slices.Backward(l) {
		switch {
		case c.Kind == op.ByRole || c.Visible != nil:
			return l
		case c.Kind != op.Filter && c.Kind != op.Nth && c.Kind != op.And:
			return l.visible()
		}
	}
	return l
}

func (l locator) nth(i int) locator { return l.then(op.Part{Kind: op.Nth, Index: i}) }

// first is nth(0), unless l already picks one.
func (l locator) first() locator {
	if l[len(l)-1].Kind == op.Nth {
		return l
	}
	return l.nth(0)
}

func (l locator) contentFrame() locator { return l.then(op.Part{Kind: op.Frame}) }

// isRoot reports whether l is the page or a frame's document, not an element.
func (l locator) isRoot() bool { return len(l) == 0 || l[len(l)-1].Kind == op.Frame }

// root returns the page or the frame that l is in.
func (l locator) root() locator { return locator(l.parts().Root()) }

// cssString quotes s for an attribute selector.
func cssString(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r < ' ' || r == '>': // ">>" would chain selectors
			b.WriteString(`\` + strconv.FormatInt(int64(r), 16) + " ")
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
