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

func byRole(role string, name pattern) locator {
	return locator{{Kind: op.ByRole, Value: role, Text: &name.Pattern, Exact: name.exact}}
}

func by(kind op.PartKind, m pattern) locator {
	return locator{{Kind: kind, Text: &m.Pattern, Exact: m.exact}}
}

func selector(s string) locator { return locator{{Kind: op.BySelector, Value: s}} }

func (l locator) find(s string) locator { return l.then(selector(s)...) }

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

func (l locator) hasText(m pattern) locator {
	return l.then(op.Part{Kind: op.Filter, HasText: &m.Pattern})
}

func (l locator) visible() locator {
	return l.then(op.Part{Kind: op.Filter, Visible: new(true)})
}

// word returns the locator for a ui finder, such as ui.row(text).
func word(name string, m pattern) locator {
	if !m.isPattern() {
		m.Reads = op.WholeText
	}
	return locator{{Kind: op.Word, Value: name, Text: &m.Pattern}}
}

var dataRows = locator{{Kind: op.Word, Value: op.Row}}

// shown keeps what a person can see, as the words of ui do by themselves.
func (l locator) shown() locator {
	for _, c := range slices.Backward(l) {
		if c.Kind == op.Word {
			return l
		}
		if c.Kind != op.Filter && c.Kind != op.Nth && c.Kind != op.And {
			break
		}
	}
	return l.orHidden().then(op.Part{Kind: op.Word, Value: op.Shown})
}

// orHidden drops a trailing visibility filter, for a matcher that ignores hidden elements anyway.
func (l locator) orHidden() locator {
	for n := len(l); n > 0 && (l[n-1].Visible != nil || l[n-1].Is(op.Shown) && l[n-1].Text == nil); n-- {
		l = l[:n-1]
	}
	return l
}

// with keeps the things that show a text.
func (l locator) with(m pattern) locator {
	if n := len(l) - 1; l[n].Is(op.Row) && l[n].Text == nil {
		return l[:n].then(word(op.Row, m)...)
	}
	return l.orHidden().then(word(op.Shown, m)...)
}

// option returns l with an option on its last part.
func (l locator) option(name string, value any) locator {
	l = slices.Clone(l)
	l[len(l)-1].Options = map[string]any{name: value}
	return l
}

func (l locator) nth(i int) locator { return l.then(op.Part{Kind: op.Nth, Index: i}) }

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

func anyOfKind(kind string) locator { return word(op.Any, plain(kind).loosely()) }
