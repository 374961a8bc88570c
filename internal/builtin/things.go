package builtin

// This file reads the sentences that name a row, a card or a chip, and leave out the control or the cell in it.

import (
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// entryWords returns the words for the row or card that s means: "Bob", "the first order", "the nightly job".
func (l *look) entryWords(s span) span {
	ways := []span{s, phraseOf(s, "entry")}
	if name := s.WithoutArticle(); len(name) > 1 { // its last word is the header of a column
		last := len(name) - 1
		ways = append(ways, phraseOf("the row where", name[last:], "is", name[:last]))
	}
	for _, words := range ways {
		if best := l.peek(words, match.Place); len(s) > 0 && len(best) > 0 && best[0].Node.Is(match.Items+", treeitem") {
			return words
		}
	}
	return nil
}

func (l *look) entry(s span) (thing, error) {
	if words := l.entryWords(s); words != nil {
		return l.find(words, match.Place)
	}
	return thing{}, nothingFits("the page has no row or card for %s", s)
}

// apply reads "archive Teapot" as a click on the Archive of that row or card.
func (l *look) apply(r reading) (answer, error) {
	place := l.entryWords(r.Target())
	if best := l.peek(r.Target(), match.Place); len(best) == 1 && best[0].Node.Is("dialog, alertdialog") { // "cancel the dialog"
		place = r.Target()
	} else if _, err := l.entry(r.Target()); err != nil {
		return answer{}, err
	}
	return l.click(r.With("target", r.Slot("verb")).With("scope", place))
}

// checkLabelled reads `Teapot is marked "Sold out"`.
func (l *look) checkLabelled(r reading) (answer, error) {
	if _, err := l.entry(r.Target()); err != nil {
		return answer{}, err
	}
	return l.checkText(r.About(l.entryWords(r.Target())))
}

// checkCell reads `the row for "Teapot" shows a Stock of "12"`.
func (l *look) checkCell(r reading) (answer, error) {
	r.Has("part") // marks the word as read: "contains a Stock of" means "has a Stock of"
	value := phraseOf(r.Slot("name"), "for", r.Target())
	if r.Has("other") {
		value = sentence.Scoped(r.Slot("name"), r.Slot("other"))
	} else if r.Target() == nil {
		return answer{}, nothingFits("say which row or card has that %s", r.Slot("name"))
	}
	if best := l.peek(value, match.Read); len(best) > 0 && (best[0].Phrase.Name == nil || !isCaptioned(best[0]) && !slices.Contains([]string{"label", "class", "looks"}, best[0].Name.Source)) {
		return answer{}, nothingFits("%s is no column or caption", r.Slot("name"))
	}
	h, err := l.value(value)
	if err != nil {
		return answer{}, err
	}
	c := l.equals(h, textOf(r.Value()))
	if r.Has("word") && l.mayBeDescription(r.Value(), c, r.Negated()) {
		return answer{}, needsQuotes(r.Value())
	}
	return l.writeChecks(c.negated(r.Negated()))
}

// move reads "add Teapot to the basket" and "remove Teapot from the basket" as a click in that thing's row or card.
func (l *look) move(r reading) (all answer, err error) {
	for _, name := range r.Names() {
		one, err := l.moveOne(r, name)
		if list := l.peek(r.Slot("other"), match.Choose); err != nil && len(list) == 1 && !list[0].Node.Is("<select>") {
			if r.Has("off") {
				one, err = l.removeChip(name, r.Slot("other"))
			} else if list[0].Node.Is("combobox") { // a choice adds to its chips
				one, err = l.selectFrom(r.With("target", r.Slot("other")).With("values", name))
			}
		}
		if err != nil {
			return answer{}, err
		}
		all.code = append(all.code, one.code...)
	}
	return all, nil
}

// removeChip takes one of its values from a field that has several.
func (l *look) removeChip(name, field span) (answer, error) {
	h, err := l.field(field, match.Choose)
	if err != nil {
		return answer{}, err
	}
	if !l.holds(sees(h.loc, "toShow", textOf(name).loosely().argument())) && !l.has(phraseOf(name, "next to", field), match.Look) {
		return answer{}, nothingFits("%s has no chip %s", field, name)
	}
	return answer{code: use("remove", h.loc, textOf(name).js())}, nil
}

// moveOne clicks the control in an item's row that names the destination: "Add to bag". A plain "Add" will do if the destination is
// a cart, and a plain "Remove" if the item is in that place.
func (l *look) moveOne(r reading, name span) (answer, error) {
	place, verbs := r.Slot("other").Destination(), []string{"add"}
	if r.Has("off") {
		verbs = []string{"remove", "delete"}
	}
	item, err := l.entry(name)
	if errors.Is(err, errNothing) && l.has(phraseOf(name, "heading"), match.Look) { // the thing's own page
		item, err = thing{}, nil
	}
	if err != nil {
		return answer{}, err
	}
	bare := item.Node != nil && (!r.Has("off") && match.Synonymous(place.Words(), "cart") || l.isIn(item.Node, place))
	var controls []match.Match
	for _, verb := range verbs {
		for _, m := range l.rank(item, phraseOf(verb), match.Click) {
			words := sentence.NameWords(m.Name.Text)
			says := len(words) > 2 && match.Synonymous(words[len(words)-1], place[len(place)-1].Text.String())
			if (says || bare && !slices.Contains(words, "to") && !slices.Contains(words, "from")) && !slices.ContainsFunc(controls, func(c match.Match) bool { return c.Node == m.Node }) {
				controls = append(controls, m)
			}
		}
	}
	if len(controls) != 1 {
		return answer{}, nothingFits("%s has %d controls that %s it, with regard to %s", name, len(controls), verbs[0], r.Slot("other"))
	}
	control, err := l.thingOf(controls[0], match.Click)
	return answer{code: append(l.reveal(control), act(control.loc, "click")...)}, err
}

// isIn reports whether item lies in the named place, or the page has a heading with that name.
func (l *look) isIn(item *match.Node, place span) bool {
	names, _ := namesOfPage(textOf(place))
	return slices.ContainsFunc(l.rank(thing{}, place, match.Place), func(m match.Match) bool { return m.Node.Holds(item) }) ||
		slices.ContainsFunc(names, func(t text) bool { return l.count(byRole("heading", t.asWords())) > 0 })
}
