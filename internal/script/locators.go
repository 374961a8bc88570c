package script

import (
	"maps"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/prettyplay/prettyplay/internal/op"
)

// pattern returns a string or regular expression, or nil for neither.
func pattern(v any) *op.Pattern {
	switch v := v.(type) {
	case string:
		return &op.Pattern{Text: v}
	case op.Pattern:
		return &v
	}
	return nil
}

// narrow returns the receiver's locator with parts added.
func (c *call) narrow(parts ...op.Part) goja.Value {
	l := slices.Concat(c.on.locator, parts)
	if size(l) > maxParts {
		c.abort(wrongf("a locator has more than %d parts", maxParts))
	}
	return c.wrap(host{object: c.m.gives, tab: c.on.tab, locator: l})
}

func size(l op.Locator) int {
	n := len(l)
	for _, p := range l {
		n += size(p.Has) + size(p.HasNot) + size(p.Other)
	}
	return n
}

func (c *call) getByRole() goja.Value {
	part := op.Part{Kind: op.ByRole, Value: c.args[0].(string), Text: pattern(c.options["name"]), Exact: c.options["exact"] == true}
	maps.DeleteFunc(c.options, func(name string, _ any) bool { return name == "name" || name == "exact" })
	if len(c.options) > 0 {
		part.Options = c.options
	}
	return c.narrow(part)
}

func (c *call) locator() goja.Value {
	part := op.Part{Kind: op.Within, Other: c.inner(c.args[0])}
	if selector, ok := c.args[0].(string); ok {
		part = op.Part{Kind: op.BySelector, Value: selector}
	}
	return c.narrow(append([]op.Part{part}, c.filter()...)...)
}

// filter returns the part for the call's filtering options, if it has any.
func (c *call) filter() []op.Part {
	// To Playwright an empty text is no filter at all.
	maps.DeleteFunc(c.options, func(_ string, v any) bool { return v == "" })
	if len(c.options) == 0 {
		return nil
	}
	part := op.Part{
		Kind: op.Filter,
		Has:  c.inner(c.options["has"]), HasNot: c.inner(c.options["hasNot"]),
		HasText: pattern(c.options["hasText"]), HasNotText: pattern(c.options["hasNotText"]),
	}
	if visible, ok := c.options["visible"].(bool); ok {
		part.Visible = &visible
	}
	return []op.Part{part}
}

// sameTab returns the locator in an argument, or nil if it holds none.
func (c *call) sameTab(v any) op.Locator {
	other, ok := v.(*host)
	if !ok {
		return nil
	}
	if other.tab != c.on.tab {
		c.abort(wrongf("%s was given a locator of another tab; both must start from the same page", c.m.name))
	}
	return other.locator
}

// inner returns a locator that goes inside the receiver's. It is looked up in
// the receiver's frame, so the way into that frame is not repeated.
func (c *call) inner(v any) op.Locator {
	l, outer := c.sameTab(v), c.on.locator
	for n := min(len(l), len(outer)); n > 0; n-- {
		if outer[n-1].Kind == op.Frame && reflect.DeepEqual(l[:n], outer[:n]) {
			return l[n:]
		}
	}
	return l
}

func (c *call) nth(index int) goja.Value {
	part := op.Part{Kind: op.Nth, Index: index}
	if c.on.object == locatorObject {
		return c.narrow(part)
	}
	// A frame locator picks among the frame elements, before it enters one.
	c.on = hostOf(c.owner())
	return c.narrow(part, op.Part{Kind: op.Frame})
}

func (c *call) owner() goja.Value {
	return c.wrap(host{object: locatorObject, tab: c.on.tab, locator: c.on.locator[:len(c.on.locator)-1]})
}

func (c *call) all() goja.Value {
	o := c.op()
	o.Method = "count"
	return c.sendAndRead(o, func(v any) goja.Value {
		count, _ := v.(float64)
		c.limitItems(count)
		locators := make([]goja.Value, max(int(count), 0))
		for i := range locators {
			locators[i] = c.wrap(host{object: locatorObject, tab: o.Tab, locator: slices.Concat(o.Locator, op.Locator{{Kind: op.Nth, Index: i}})})
		}
		return c.newArray(locators)
	})
}

func (c *call) dragTo() goja.Value {
	c.args[0] = c.sameTab(c.args[0])
	return c.send(c.op())
}
