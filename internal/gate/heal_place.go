package gate

// This file holds the rules for where a healed assertion may find its values.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// oldFinders returns the old calls that looked for v to be there.
func (t *trial) oldFinders(v value) []script.Call {
	var found []script.Call
	for i, c := range t.old.calls {
		if seeks(t.old.calls, i, v.Text, false) {
			found = append(found, c)
		}
	}
	return found
}

// keepsSight stops a heal from settling for text that is hidden, or part of another word.
func (t *trial) keepsSight(v value) error {
	blind := func(c script.Call) bool { return c.Op.Method == "toBeAttached" }
	if old := t.oldFinders(v); len(old) == 0 || slices.ContainsFunc(old, blind) {
		return nil
	}
	if slices.Contains(t.sentence.Values, v) {
		if err := t.standsWhole(v); err != nil {
			return err
		}
	}
	return t.shows(v)
}

// keepsRole stops a heal from finding the words of a changed heading, or of any
// element that the sentence names by role, somewhere else on the page.
func (t *trial) keepsRole(v value) error {
	found := witnesses(t.calls, v.Text)
	for _, old := range t.oldFinders(v) {
		for _, role := range t.placesOf(old.Op.Locator) {
			inside := op.Locator{role, {Kind: op.BySelector, Value: "*"}}
			within := op.Part{Kind: op.And, Other: op.Locator{role, {Kind: op.Or, Other: inside}}}
			if len(found) > 0 && !slices.ContainsFunc(found, func(c script.Call) bool { return len(c.Op.Locator) > 0 && t.exists(c, within) }) {
				return refuse("the old check found %s in a %s, and the heal finds it elsewhere on the page", v, role.Value)
			}
		}
	}
	return nil
}

// placesOf returns the roles along an old locator that a heal has to stay within.
func (t *trial) placesOf(l op.Locator) []op.Part {
	var places []op.Part
	for i := range l {
		role, ok := roleOf(l[i : i+1])
		if !ok {
			continue
		}
		there := t.exists(script.Call{Op: op.Op{Locator: op.Locator{role}}})
		if !there { // it may have become another kind, unless the sentence says which
			role.Options = nil
		}
		if has(t.sentence.Prose, role.Value) || role.Value == "heading" && there {
			places = append(places, role)
		}
	}
	return places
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

// keepsTogether stops a heal from finding "Total" in one place and "$42" in another.
func (t *trial) keepsTogether(shared []value) error {
	for i := range t.old.calls {
		var together []string
		for _, v := range shared {
			if seeks(t.old.calls, i, v.Text, false) {
				together = append(together, v.Text)
			}
		}
		if len(together) < 2 || t.old.calls[i].Local {
			continue
		}
		all := func(c script.Call) bool {
			return !t.isWholePage(c, t.old.calls[i]) &&
				!slices.ContainsFunc(together, func(text string) bool { return len(witnesses([]script.Call{c}, text)) == 0 })
		}
		old := t.old.calls[i].Op
		oneItem := findsItem(old.Locator) && len(texts(old.Args)) < 2 // a list of texts is one for each
		if !slices.ContainsFunc(t.calls, all) || oneItem && t.inOtherItems(together) {
			return refuse("the old check found %q in one place, and a heal must too, in one locator and its matcher", together)
		}
	}
	return nil
}

// isWholePage reports whether c looks at the page as a whole where old did not.
func (t *trial) isWholePage(c, old script.Call) bool {
	return len(c.Op.Locator) > 0 && c.Op.Locator.String() != old.Op.Locator.String() && t.exists(c, matching("html, body, main"))
}

const items = "tr, li, article, [role=row], [role=listitem]"

var itemName = regexp.MustCompile(`(^|[\s>])(row|listitem|article|tr|li)($|[.:\[])`)

// findsItem reports whether l goes by way of a row, list item or card.
func findsItem(l op.Locator) bool {
	return slices.ContainsFunc(l, func(p op.Part) bool { return itemName.MatchString(p.Value) })
}

// inOtherItems reports whether each of the texts is in some row or item, and no one has them all.
func (t *trial) inOtherItems(together []string) bool {
	item := script.Call{Op: op.Op{Locator: op.Locator{{Kind: op.BySelector, Value: items}}}}
	var filters []op.Part
	for _, text := range together {
		filter := op.Part{Kind: op.Filter, HasText: &op.Pattern{Text: text}}
		if !t.exists(item, filter) {
			return false
		}
		filters = append(filters, filter)
	}
	return !t.exists(item, filters...)
}

var (
	markupMethods = []string{"toHaveAttribute", "getAttribute", "toHaveClass", "toContainClass", "toHaveCSS"}
	// byAttribute finds a selector, in CSS or XPath, that goes by an attribute.
	byAttribute = regexp.MustCompile(`^[^/]*\[[\w-]+[~|^$*]?=|@`)
	// spoken finds the attributes and selectors that stand for what a person sees or hears.
	spoken = regexp.MustCompile(`text|normalize-space|\b(aria-\w+|title|alt|value|placeholder)\b`)
)

// keepsText stops a heal from settling for a class or a data attribute where the old check read text.
func (t *trial) keepsText(v value) error {
	asText := func(c script.Call) bool {
		if slices.Contains(markupMethods, c.Op.Method) && anyHas(slices.Concat(texts(c.Op.Args), seen(c)), v.Text) {
			return spoken.MatchString(texts(c.Op.Args)[0])
		}
		return !slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool {
			return p.Kind == op.BySelector && has(p.Value, v.Text) && byAttribute.MatchString(p.Value) && !spoken.MatchString(p.Value)
		}) || anyHas(slices.Concat(texts(c.Op.Args), seen(c)), v.Text)
	}
	if v.Bare || !slices.ContainsFunc(t.oldFinders(v), asText) {
		return nil
	}
	found := witnesses(t.calls, v.Text)
	onlyHandle := v.Param == "" && !strings.ContainsAny(v.Text, "0123456789") && len(t.code.written(v.Text)) == 0 && !t.checksState(v.Text)
	if onlyHandle || len(found) > 0 && !slices.ContainsFunc(found, asText) {
		return refuse("the old check found %s as text, and the heal finds it only in the markup", v)
	}
	return nil
}
