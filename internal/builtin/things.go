package builtin

// This file reads the sentences that name a row, a card or a chip, and leave out the control or the cell in it.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// asEntry returns the words for the row or card that s means: "Bob", "the first order", "the nightly job".
func (l *look) asEntry(s span) (span, error) {
	if len(s) == 0 {
		return nil, fmt.Errorf("%w: the page", errNothing)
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
	return l.checkText(r.With("target", thing).With("scope", nil))
}

// chip returns the text of a field's chip and the way from there to what removes it, or nil.
func (l *look) chip(field locator, name text) (words locator, remover string) {
	chip := inspect[struct{ Box, Remover string }](l, field, "inspectChip", name.String())
	if chip.Remover == "" {
		return nil, ""
	}
	return field.find(chip.Box).inside(by(op.ByText, name.regexp(`^[\s×✕✖]*`, `[\s×✕✖]*$`, ""))).visible(), chip.Remover
}

// removeChip takes one of its values from a field that has several.
func (l *look) removeChip(name, field span) (answer, error) {
	h, err := l.widget(field, selectable, opener, typable)
	if err != nil {
		return answer{}, err
	}
	words, remover := l.chip(h.loc, textOf(name))
	if words == nil {
		return answer{}, fmt.Errorf("%w: a chip %s in %s that can be removed", errNothing, name, field)
	}
	return answer{code: append(chain("const chip = ", words),
		"await chip.locator("+op.Quote(remover)+").click();", "await expect(chip).toHaveCount(0);")}, nil
}

// chooseOfKind reads "select the Express shipping", whose last words name the list.
func (l *look) chooseOfKind(r reading, missing error) (answer, error) {
	words := r.Slot("target").WithoutArticle()
	for i := 1; i < len(words) && errors.Is(missing, errNothing) && l.tolerance == partial; i++ {
		if value := words[:i]; value.Single() && value.Verbatim() && !words[i].Capitalised() {
			restore := l.tolerate(indirect)
			a, err := l.selectFrom(r.With("values", value).With("target", words[i:]))
			if restore(); err == nil {
				return a, nil
			}
		}
	}
	return answer{}, missing
}

// toggleOf returns the name of "the Refunds section" if that is the name of what opens it, and else s.
func (l *look) toggleOf(s span) span {
	for _, p := range phrasesOf(s) {
		if p.Kind != "section" || p.Name == nil || p.Ordinal != 0 {
			continue
		}
		name := sentence.Scoped(p.Name, p.Scope)
		if h, err := l.find(name, clickable); err == nil && l.is(h.loc, "@aria-expanded or ancestor-or-self::summary") {
			return name
		}
	}
	return s
}
