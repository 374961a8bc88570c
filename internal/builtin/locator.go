package builtin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// locator is a chain of calls, each both as the driver takes it and as code.
// The two differ where a param stands for today's value. Nil is the page.
type locator []call

type call struct {
	part op.Part
	js   string
}

func (l locator) then(more ...call) locator { return slices.Concat(l, more) }

func (l locator) parts() op.Locator {
	var parts op.Locator
	for _, c := range l {
		parts = append(parts, c.part)
	}
	return parts
}

func (l locator) calls() []string {
	var calls []string
	for i, c := range l {
		if c.part.Kind == op.Frame && l[i-1].part.Kind == op.BySelector {
			calls[len(calls)-1] = "frameLocator(" + op.Quote(l[i-1].part.Value) + ")"
		} else {
			calls = append(calls, c.js)
		}
	}
	return calls
}

func (l locator) String() string { return strings.Join(append([]string{"page"}, l.calls()...), ".") }

// fixed returns the call for a part that holds nothing of the sentence.
func fixed(p op.Part) call {
	return call{p, strings.TrimPrefix(op.Locator{p}.String(), "page.")}
}

func anyRole(role string) locator { return locator{fixed(op.Part{Kind: op.ByRole, Value: role})} }

func byRole(role string, name match) locator {
	options := "name: " + name.js
	if name.exact {
		options += ", exact: true"
	}
	return locator{{
		op.Part{Kind: op.ByRole, Value: role, Text: &name.pattern, Exact: name.exact},
		"getByRole(" + op.Quote(role) + ", { " + options + " })",
	}}
}

var getters = map[op.PartKind]string{
	op.ByText: "getByText", op.ByLabel: "getByLabel", op.ByPlaceholder: "getByPlaceholder",
	op.ByAltText: "getByAltText", op.ByTitle: "getByTitle", op.ByTestID: "getByTestId",
}

func by(kind op.PartKind, m match) locator {
	args := m.js
	if m.exact {
		args += ", { exact: true }"
	}
	return locator{{op.Part{Kind: kind, Text: &m.pattern, Exact: m.exact}, getters[kind] + "(" + args + ")"}}
}

func selector(s string) locator { return locator{fixed(op.Part{Kind: op.BySelector, Value: s})} }

func (l locator) find(s string) locator { return l.then(selector(s)...) }

// inside returns inner, which may be a union, searched within l.
func (l locator) inside(inner locator) locator {
	if len(l) > 0 && slices.ContainsFunc(inner, func(c call) bool { return c.part.Kind == op.Or }) {
		return l.then(call{op.Part{Kind: op.Within, Other: inner.parts()}, "locator(" + inner.String() + ")"})
	}
	return l.then(inner...)
}

func (l locator) and(other locator) locator {
	return l.then(call{op.Part{Kind: op.And, Other: other.parts()}, "and(" + other.String() + ")"})
}

func (l locator) or(other locator) locator {
	if l == nil {
		return other
	}
	return l.then(call{op.Part{Kind: op.Or, Other: other.parts()}, "or(" + other.String() + ")"})
}

func (l locator) has(inner locator) locator {
	return l.then(call{op.Part{Kind: op.Filter, Has: inner.parts()}, "filter({ has: " + inner.String() + " })"})
}

func (l locator) hasNot(inner locator) locator {
	return l.then(call{op.Part{Kind: op.Filter, HasNot: inner.parts()}, "filter({ hasNot: " + inner.String() + " })"})
}

func (l locator) hasText(m match) locator {
	return l.then(call{op.Part{Kind: op.Filter, HasText: &m.pattern}, "filter({ hasText: " + m.js + " })"})
}

func (l locator) visible() locator {
	return l.then(fixed(op.Part{Kind: op.Filter, Visible: new(true)}))
}

// shown is visible, for code: a role already leaves out what is hidden.
func (l locator) shown() locator {
	for _, c := range slices.Backward(l) {
		switch {
		case c.part.Kind == op.ByRole || c.part.Visible != nil:
			return l
		case c.part.Kind != op.Filter && c.part.Kind != op.Nth && c.part.Kind != op.And:
			return l.visible()
		}
	}
	return l
}

func (l locator) nth(i int) locator { return l.then(fixed(op.Part{Kind: op.Nth, Index: i})) }

func (l locator) contentFrame() locator { return l.then(fixed(op.Part{Kind: op.Frame})) }

// isRoot reports whether l is the page or a frame's document, not an element.
func (l locator) isRoot() bool { return len(l) == 0 || l[len(l)-1].part.Kind == op.Frame }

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
