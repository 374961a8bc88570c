package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// mention is a text that a call looks for, and whether it wants it absent.
type mention struct {
	text   string
	absent bool
}

// mentions returns the texts that calls[i] looks for: in its locator, and as
// what a matcher expects.
func mentions(calls []script.Call, i int) []mention {
	o := calls[i].Op
	found := locatorMentions(o.Locator, wantsNone(calls, i))
	for _, text := range texts(o.Args) {
		found = append(found, mention{text, o.Not})
	}
	return found
}

func locatorMentions(l op.Locator, absent bool) []mention {
	var found []mention
	add := func(p *op.Pattern, absent bool) {
		if p != nil {
			found = append(found, mention{p.Text, absent})
		}
	}
	for _, p := range l {
		if p.Kind != op.ByTestID {
			add(p.Text, absent)
		}
		if p.Kind == op.BySelector {
			for _, text := range selectorText.FindAllString(p.Value, -1) {
				found = append(found, mention{text, absent != strings.Contains(p.Value, ":not(")})
			}
		}
		add(p.HasText, absent)
		add(p.HasNotText, !absent)
		found = slices.Concat(found, locatorMentions(p.Has, absent), locatorMentions(p.HasNot, !absent), locatorMentions(p.Other, absent))
	}
	return found
}

// texts returns the strings, patterns and numbers in an argument or an answer.
func texts(v any) []string {
	switch v := v.(type) {
	case string:
		return []string{v}
	case op.Pattern:
		return []string{v.Text}
	case float64, int64:
		return []string{op.Source(v)}
	case op.Dialog:
		return []string{v.Message}
	case op.File:
		return []string{v.Name}
	case []op.File:
		return []string{op.Source(v)}
	case []any:
		var all []string
		for _, item := range v {
			all = append(all, texts(item)...)
		}
		return all
	case map[string]any:
		var all []string
		for _, item := range v {
			all = append(all, texts(item)...)
		}
		return all
	}
	return nil
}

func anyHas(all []string, text string) bool {
	return slices.ContainsFunc(all, func(s string) bool { return has(s, text) })
}

// seen returns the texts that a call read from the page.
func seen(c script.Call) []string {
	if c.Local || c.Op.Class != op.Read {
		return nil
	}
	return texts(c.Value)
}

// empty reports whether an answer says that nothing was there.
func empty(v any) bool {
	return v == nil || slices.Contains([]string{"0", "false", "[]"}, fmt.Sprint(v)) && v != "0"
}

// wantsNone reports whether calls[i] passes when its locator finds nothing.
func wantsNone(calls []script.Call, i int) bool {
	o := calls[i].Op
	switch o.Method {
	case "toBeHidden":
		return !o.Not
	case "toBeVisible":
		return o.Not != (o.Options["visible"] == false)
	case "toBeAttached":
		return o.Not != (o.Options["attached"] == false)
	case "toBeInViewport":
		return o.Not
	case "toHaveCount":
		return o.Not != empty(o.Args[0])
	case "waitFor":
		return o.Options["state"] == "hidden" || o.Options["state"] == "detached"
	case "count", "isVisible", "isHidden", "allTextContents", "allInnerTexts":
		if i+1 == len(calls) || !calls[i+1].Local {
			return false
		}
		next := calls[i+1].Op
		none := next.Method == "toBeFalsy" || len(next.Args) == 1 && empty(next.Args[0]) && !strings.Contains(next.Method, "Than")
		return (none != next.Not) != (o.Method == "isHidden")
	}
	return false
}

// seeks reports whether calls[i] looks for text with the given polarity.
func seeks(calls []script.Call, i int, text string, absent bool) bool {
	return slices.ContainsFunc(mentions(calls, i), func(m mention) bool { return m.absent == absent && has(m.text, text) })
}

// looksFor reports whether any call looks for text with the given polarity.
func looksFor(calls []script.Call, text string, absent bool) bool {
	for i := range calls {
		if seeks(calls, i, text, absent) {
			return true
		}
	}
	return false
}

// witnesses returns the calls that found text on the page.
func witnesses(calls []script.Call, text string) []script.Call {
	var found []script.Call
	for i, c := range calls {
		present := seeks(calls, i, text, false)
		if !c.Local && c.Err == nil && (present || anyHas(seen(c), text) || has(seam.ReplaceAllString(strings.Join(seen(c), " "), "$1 $2"), text)) {
			found = append(found, c)
		}
	}
	return found
}

// stateNames maps matchers and reads to the state that they ask about, and its opposite.
var stateNames = map[string][2]string{
	"Disabled": {"disabled", "enabled"}, "Enabled": {"enabled", "disabled"},
	"Checked": {"checked", "unchecked"}, "Editable": {"editable", "read-only"},
	"Focused": {"focused", "unfocused"}, "Empty": {"empty", "filled"},
	"InViewport": {"in the viewport", "out of the viewport"},
}

// states returns the states that the calls require of elements.
func states(calls []script.Call) (found []string) {
	for i := range calls {
		found = append(found, statesOf(calls, i)...)
	}
	return found
}

func statesOf(calls []script.Call, i int) (found []string) {
	c := calls[i]
	o := c.Op
	name := strings.TrimPrefix(strings.TrimPrefix(o.Method, "toBe"), "is")
	opposite := o.Not != (o.Options[strings.ToLower(name)] == false)
	if o.Class == op.Read {
		opposite = c.Value == false
	}
	switch names, ok := stateNames[name]; {
	case ok && !c.Local && opposite:
		found = append(found, names[1])
	case ok && !c.Local:
		found = append(found, names[0])
	case wantsNone(calls, i):
		return []string{"absent"}
	}
	for _, p := range o.Locator {
		for _, option := range []string{"disabled", "checked", "selected", "pressed", "expanded"} {
			if p.Options[option] == true {
				found = append(found, option)
			}
		}
	}
	if args := texts(o.Args); o.Method == "toHaveAttribute" && len(args) == 2 && args[1] == "true" && !o.Not {
		found = append(found, strings.TrimPrefix(args[0], "aria-"))
	}
	return found
}

// roleOf returns the kind of element that a locator ends in, without its name.
func roleOf(l op.Locator) (op.Part, bool) {
	for _, p := range slices.Backward(l) {
		switch {
		case p.Kind == op.Filter || p.Kind == op.Nth:
			continue
		case p.Kind == op.ByRole:
			return op.Part{Kind: op.ByRole, Value: p.Value, Options: p.Options}, true
		case p.Kind == op.BySelector && len(p.Value) == 2 && p.Value[0] == 'h' && p.Value[1] >= '1' && p.Value[1] <= '6':
			return op.Part{Kind: op.ByRole, Value: "heading"}, true
		}
		break
	}
	return op.Part{}, false
}

var itemName = regexp.MustCompile(`(^|[\s>])(row|listitem|article|tr|li)($|[.:\[])`)

// findsItem reports whether l goes by way of a row, list item or card.
func findsItem(l op.Locator) bool {
	return slices.ContainsFunc(l, func(p op.Part) bool { return itemName.MatchString(p.Value) })
}

var (
	markupMethods = []string{"toHaveAttribute", "getAttribute", "toHaveClass", "toContainClass", "toHaveCSS"}
	// byAttribute finds a selector, in CSS or XPath, that goes by an attribute.
	byAttribute = regexp.MustCompile(`^[^/]*\[[\w-]+[~|^$*]?=|@`)
	// spoken finds the attributes and selectors that stand for what a person sees or hears.
	spoken = regexp.MustCompile(`text|normalize-space|\b(aria-\w+|title|alt|value|placeholder)\b`)
)

// asText reports whether c finds v as something that a person sees or hears, and not as a class or a data attribute.
func asText(c script.Call, v value) bool {
	compared := anyHas(slices.Concat(texts(c.Op.Args), seen(c)), v.Text)
	if slices.Contains(markupMethods, c.Op.Method) && compared {
		return spoken.MatchString(texts(c.Op.Args)[0])
	}
	return compared || !slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool {
		return p.Kind == op.BySelector && has(p.Value, v.Text) && byAttribute.MatchString(p.Value) && !spoken.MatchString(p.Value)
	})
}
