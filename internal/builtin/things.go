package builtin

// This file reads the sentences that name a row, a card or a chip, and leave out the control or the cell in it.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/sentence"
)

// asEntry returns the words for the row or card that s means: "Bob", "the first order", "the nightly job".
func (l *look) asEntry(s span) (span, error) {
	if len(s) == 0 {
		return nil, nothingFits("the page")
	}
	ways := []span{s, slices.Concat(s, sentence.Words("entry")), slices.Concat(s, sentence.Words("card"))}
	if name := s.WithoutArticle(); len(name) > 1 { // its last word is the header of a column
		last := len(name) - 1
		ways = append(ways, slices.Concat(sentence.Words("the row where"), name[last:], sentence.Words("is"), name[:last]))
	}
	for _, words := range ways {
		if hits := l.hits(words, container); len(hits) > 0 && hits[0].of.repeats() {
			_, err := l.find(words, container)
			return words, err
		}
	}
	return nil, fmt.Errorf("%w: a row or a card for %s", errNothing, s)
}

// apply reads "archive Teapot" as a click on the Archive of that row or card.
func (l *look) apply(r reading) (answer, error) {
	thing, err := l.asEntry(r.Target())
	if h, missing := l.find(r.Target(), container); missing == nil && h.of != nil && slices.Contains(h.of.roles, "dialog") { // "cancel the dialog"
		thing, err = r.Target(), nil
	}
	if err != nil {
		return answer{}, err
	}
	return l.click(r.With("target", r.Slot("verb")).With("scope", thing))
}

// checkLabelled reads `Teapot is marked "Sold out"`.
func (l *look) checkLabelled(r reading) (answer, error) {
	thing, err := l.asEntry(r.Target())
	if err != nil {
		return answer{}, err
	}
	return l.checkText(r.About(thing))
}

// removeChip takes one of its values from a field that has several.
func (l *look) removeChip(name, field span) (answer, error) {
	h, err := l.widget(field, selectable, opener, typable)
	if err != nil {
		return answer{}, err
	}
	if !l.holds(sees(h.loc, "toShow", textOf(name).loosely().argument())) || l.is(h.loc, "self::select") {
		return answer{}, fmt.Errorf("%w: a chip %s in %s that can be removed", errNothing, name, field)
	}
	return answer{code: use("remove", h.loc, textOf(name).js())}, nil
}

// move reads "add Teapot to the basket" and "remove Teapot from the basket" as a click in that thing's row or card.
func (l *look) move(r reading) (all answer, err error) {
	for _, name := range r.Names() {
		one, err := l.moveOne(r, name)
		if errors.Is(err, errNothing) && !r.Has("off") && l.takesMore(r.Slot("other")) {
			one, err = l.selectFrom(r.With("target", r.Slot("other")).With("values", name))
		} else if errors.Is(err, errNothing) && r.Has("off") {
			if chip, missing := l.removeChip(name, r.Slot("other")); missing == nil {
				one, err = chip, nil
			}
		}
		if err != nil {
			return answer{}, err
		}
		all.code = append(all.code, one.code...)
	}
	return all, nil
}

// takesMore reports whether s names a dropdown of chips, where a choice adds to the others. In a <select> it replaces them.
func (l *look) takesMore(s span) bool {
	h, err := l.widget(s, selectable)
	return err == nil && l.is(h.loc, "@role = 'combobox'")
}

func (l *look) moveOne(r reading, name span) (answer, error) {
	place := r.Slot("other").Destination()
	places := "(" + strings.ReplaceAll(synonymsOf(escape(strings.ToLower(textOf(place).String()))), " ", "|") + ")"
	verb, joint := "add", "to"
	if r.Has("off") {
		verb, joint = "(remove|delete)", "from"
	}
	things := l.scopes(phrase{Phrase: sentence.Phrase{Scope: name, Beside: true}})
	if title := byRole("heading", textOf(name).loosely()); l.tolerance == partial && len(things) == 0 && l.count(title) == 1 {
		things = []hit{{n: 1}} // the thing's own page
	}
	says := expression("i", `^[^a-z]*`+verb+`\b.*\b`+joint+` (\w+ ){0,2}`+places+`[^a-z]*$`)
	var controls []locator
	for _, thing := range things {
		loc, n := l.control(thing.loc, says)
		if n == 0 && thing.loc != nil && (!r.Has("off") && synonymsOf(place.Words()) == synonymsOf("cart") || l.isIn(thing.loc, r.Slot("other"), place)) {
			if loc, n = l.control(thing.loc, expression("i", `^[^a-z]*`+verb+`(\s+(item|`, textOf(name), `))?[^a-z]*$`)); n == 0 && r.Has("off") {
				loc = thing.loc.inside(inspect[locator](l, thing.loc, "inspectIcons", []any{synonymsOf("remove") + " close"}))
				n = l.count(loc) * min(1, len(loc)-len(thing.loc))
			}
		}
		controls = append(controls, slices.Repeat([]locator{loc}, n)...)
	}
	switch len(controls) {
	case 0:
		return answer{}, fmt.Errorf("%w: a control that moves %s %s %s", errNothing, name, joint, r.Slot("other"))
	case 1:
		return answer{code: act(controls[0], "click")}, nil
	}
	return answer{}, fmt.Errorf("%w: %s", errSeveral, name)
}

// isIn reports whether a thing is in the place of that name, or on its page, or has its mark.
func (l *look) isIn(thing locator, place, bare span) bool {
	if slices.ContainsFunc(l.hits(place, container), func(h hit) bool { return l.count(h.loc.find("*").and(thing)) > 0 }) {
		return true
	}
	words := markWords(textOf(bare))
	if words != nil && inspect[bool](l, thing, "inspectWithinMarks", words) {
		return true
	}
	names, _ := namesOfPage(textOf(bare))
	return slices.ContainsFunc(names, func(t text) bool { return l.count(byRole("heading", t.asWords())) > 0 })
}
