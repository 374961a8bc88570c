package gate

// This file reads locators, and makes the gate's own.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
)

// at returns a call on c's tab with the locator l.
func (c *call) at(l ...op.Part) *call { return callOf(op.Op{Tab: c.Op.Tab, Locator: l}) }

var (
	first   = op.Part{Kind: op.Nth}
	visible = op.Part{Kind: op.Filter, Visible: new(true)}
	shown   = op.Part{Kind: op.Word, Value: op.Shown}
	root    = css(":root")
)

func css(selector string) op.Part { return op.Part{Kind: op.BySelector, Value: selector} }

// matching narrows a locator to the elements that a CSS selector matches.
func matching(selector string) op.Part {
	return op.Part{Kind: op.And, Other: op.Locator{css(selector)}}
}

func byText(text string, exact bool) op.Part {
	return op.Part{Kind: op.ByText, Text: &op.Pattern{Text: text}, Exact: exact}
}

// holding narrows a locator to the smallest elements in which a person reads text.
func holding(text string, how op.Reading) op.Part {
	return op.Part{Kind: op.Word, Value: op.Holders, Text: &op.Pattern{Text: text, Reads: how}}
}

// holdingAnyhow is holding, for text that may be part of a longer word or number.
func holdingAnyhow(text string) op.Part {
	source := strings.Join(strings.Fields(regexp.QuoteMeta(text)), `\s*`)
	return op.Part{Kind: op.Word, Value: op.Holders, Text: &op.Pattern{Text: source, Regexp: true, Flags: "i"}}
}

// frame returns a call that finds the innermost frame around the element of c.
func (c *call) frame() *call {
	l := c.Op.Locator.Root()
	return c.at(l[:max(len(l)-1, 0)]...)
}

// narrows reports whether p picks among the elements found so far, and not inside them.
func narrows(p op.Part) bool { return p.Kind == op.Filter || p.Kind == op.Nth || p.Is(op.Shown) }

// located reports whether c says where to look, and not merely what text to find.
func located(c *call) bool {
	return !c.everywhere && slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool { return p.Kind != op.ByText && !narrows(p) })
}

var (
	headingTag = regexp.MustCompile(`^h[1-6]$`)
	itemName   = regexp.MustCompile(`(^|[\s>])(row|listitem|article|tr|li)($|[.:\[])`)
	// headers finds a locator of a table's headers, which code reads in order to find a column.
	headers = regexp.MustCompile(`(getByRole\('columnheader'\)|locator\('(thead )?(tr )?th'\))$`)
)

// lastFinder returns the part that says what a locator ends in, or a part of no kind.
func lastFinder(l op.Locator) op.Part {
	l = or(slices.DeleteFunc(flat(l), narrows), op.Part{})
	return l[len(l)-1]
}

// roleOf returns the kind of element that a locator ends in, without its name, or a part with no value.
func roleOf(l op.Locator) op.Part {
	switch last := lastFinder(l); {
	case last.Kind == op.ByRole:
		return op.Part{Kind: op.ByRole, Value: last.Value, Options: last.Options}
	case last.Is(op.Row):
		return op.Part{Kind: op.ByRole, Value: "row"}
	case headingTag.MatchString(last.Value):
		return op.Part{Kind: op.ByRole, Value: "heading"}
	}
	return op.Part{}
}

// flat returns the parts of l, with those of each locator(other) in its place.
func flat(l op.Locator) (parts op.Locator) {
	for _, p := range l {
		if p.Kind == op.Within {
			parts = append(parts, flat(p.Other)...)
		} else {
			parts = append(parts, p)
		}
	}
	return parts
}

// inRowOf reports whether c looks only inside ui.row(key) or ui.item(key).
func (c *call) inRowOf(key string) bool {
	l := flat(c.Op.Locator)
	i := slices.IndexFunc(l, func(p op.Part) bool {
		return (p.Is(op.Row) || p.Is(op.Item)) && p.Text != nil && p.Text.Reads == op.WholeText && has(p.Text.Text, key)
	})
	// A selector may lead out of it again.
	return i >= 0 && !slices.ContainsFunc(l[i:], func(p op.Part) bool { return p.Kind == op.BySelector || p.Kind == op.Or })
}

// findsItem reports whether l goes by way of a row, list item or card.
func findsItem(l op.Locator) bool {
	return slices.ContainsFunc(flat(l), func(p op.Part) bool { return p.Is(op.Item) || itemName.MatchString(p.Value) })
}
