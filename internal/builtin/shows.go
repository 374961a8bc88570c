package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// needsQuotes declines a check on words that may be a description, unless the page
// shows those very words.
func needsQuotes(s span) error {
	return fmt.Errorf("the page does not say %s; if that is its wording and not a description, put it in quotes", textOf(s).js())
}

// absenceProves reports whether the absence of s would prove something: it is wording
// and no more, or the page has just those words, if only hidden.
func (l *look) absenceProves(s span) bool {
	return s.Verbatim() && !s.Trails() || s[0].Capitalised() && l.count(by(op.ByText, textOf(s).loosely())) > 0
}

// mayBeDescription reports whether c, or its negation, may be about a description and not about wording.
func (l *look) mayBeDescription(wording span, c check, not bool) bool {
	if not {
		return !l.absenceProves(wording)
	}
	return !wording.Verbatim() && !l.holds(c)
}

// subject returns the thing whose text is checked. If it is missing but can be
// named without looking, the check is written anyway, and fails when it runs.
func (l *look) subject(s span) (hit, error) {
	h, err := l.value(s)
	if errors.Is(err, errNothing) && l.tolerance == partial {
		known := !slices.ContainsFunc(phrasesOf(s), func(p phrase) bool { return p.Word != "" && p.Name != nil })
		if loc, _, ok := l.locatorEvenIfAbsent(s, wantSome); ok && known && l.count(loc.and(anyRole("columnheader"))) == 0 && l.count(loc.shown()) == 0 {
			return hit{loc: loc}, nil
		}
	}
	return h, err
}

// checkText reads `X shows "Y"`, where X may be the page.
func (l *look) checkText(r reading) (answer, error) {
	not, part := r.Negated() != r.Has("gone"), r.Has("part")
	if cells := l.columnNamed(r.Target()); cells != nil {
		return l.checkColumn(cells, r, not)
	}
	var h hit
	if target := r.Target(); target != nil {
		if target.Quantified() && !not && len(r.Wordings()) == 1 && target.Single() {
			return l.presence(slices.Concat(target[1:], sentence.Words("with"), r.Wordings()[0]), false, true)
		}
		var err error
		if h, err = l.holder(target, r.Wordings(), not); err != nil {
			return answer{}, err
		}
		h.loc = l.entered(h.loc)
	}
	if err := l.fitsIntroduction(h, r, not); err != nil {
		return answer{}, err
	}
	if a, ok := l.checkValueAndMessages(h, r, not); ok {
		return a, nil
	}
	var checks []check
	if there := l.isThere(h.loc); not && h.loc.isRoot() && len(there.loc) > len(h.loc) { // toShow itself fails on nothing at all
		checks = append(checks, there)
	}
	for _, wording := range r.Wordings() {
		c := showing(h.loc, textOf(wording), part)
		if len(r.Slot("quotes")) == 1 && !l.holds(c) && len(l.hits(sentence.Scoped(wording, r.Target()), clickable)) > 0 {
			return l.presence(sentence.Scoped(wording, r.Target()), not, true) // the name of an icon, not text
		}
		if l.mayBeDescription(wording, c, not) {
			each := l.showsEach(h, wording.Parts(), part)
			if not || each == nil || !l.holds(each...) {
				return answer{}, needsQuotes(wording)
			}
			checks = append(checks, each...)
			continue
		}
		if not {
			checks = append(checks, l.lacks(h.loc, textOf(wording), part))
		} else {
			checks = append(checks, c)
		}
	}
	return l.writeChecks(checks...)
}

func (l *look) showsEach(h hit, wordings []span, part bool) (checks []check) {
	for _, wording := range wordings {
		checks = append(checks, showing(h.loc, textOf(wording), part))
	}
	return checks
}

// holder returns what is to show the wordings: a value, or else a place. A link
// named "Cart" may show a number, but it is not the cart, and lacks all that the cart holds.
func (l *look) holder(s span, wordings []span, not bool) (hit, error) {
	h, err := l.subject(s)
	leadsThere := err == nil && h.of == nil && !h.widget && hasLetters(wordings[0].Text().String()) &&
		l.is(h.loc, "ancestor-or-self::a[@href] or self::button or @role = 'tab'")
	if !leadsThere && (!errors.Is(err, errNothing) || l.tolerance < partial) {
		return h, err
	}
	if place, missing := l.find(s, container); missing == nil {
		return place, nil
	}
	if leadsThere && (not || !l.holds(showing(h.loc, textOf(wordings[0]), true))) {
		return hit{}, fmt.Errorf("%w: %s, but for a link or a button of that name", errNothing, s)
	}
	return h, err
}

// fitsIntroduction accounts for the "error" of `shows the error "Too short"`.
func (l *look) fitsIntroduction(h hit, r reading, not bool) error {
	intro := sentence.Introduction(slices.Concat(r.Slot("texts"), r.Slot("quotes")))
	tone, isMessage := sentence.Tone(intro)
	if isMessage && !h.loc.isRoot() && l.isField(h.loc) {
		return fmt.Errorf("%w: %s of %s", errNothing, intro, r.Target()) // a field's value is not its message
	}
	if not || tone == "" {
		return nil
	}
	wording, opposite := r.Wordings()[0], map[string]string{"success": "error", "error": "success"}[tone]
	tones := inspect[[]string](l, h.loc.inside(by(op.ByText, textOf(wording).anywhere())).visible(), "inspectTones")
	if len(tones) > 0 && everyOne(tones, func(tone string) bool { return tone == opposite }) {
		return fmt.Errorf("the page shows %s, but marks it with %q", wording, opposite)
	}
	return nil
}

// lacks returns the check that loc does not show t. It errs towards failing: the
// text counts as shown even inside a longer word, unless today's page has such a word.
func (l *look) lacks(loc locator, t text, part bool) check {
	anywhere := showing(loc, t, false).negated(true)
	if part {
		return anywhere
	}
	return l.firstHolding(anywhere, sees(loc, "toShow", t.asWords().argument()).negated(true))
}

// checkEqual reads `X is "Y"`: the whole of its text or value.
func (l *look) checkEqual(r reading) (answer, error) {
	wording := r.Wording()
	if r.Target() == nil {
		return answer{}, needsQuotes(wording)
	}
	if r.Has("cost") && plainNumber.MatchString(wording.Text().String()) {
		return l.compared(priceOf(r), r.Negated(), bound{limit: textOf(wording)})
	}
	h, err := l.subject(priceOf(r))
	if err != nil {
		return answer{}, err
	}
	if h.of.repeats() && l.isCompound(h.loc) {
		return l.isCalled(h.loc, wording, r.Negated())
	}
	c := l.equals(h, textOf(wording))
	if l.mayBeDescription(wording, c, r.Negated()) {
		return answer{}, needsQuotes(wording)
	}
	return l.writeChecks(c.negated(r.Negated()))
}

// isCalled reads `the first product is "Mug"`, of a thing that has more text than its name.
func (l *look) isCalled(thing locator, wording span, not bool) (answer, error) {
	t := textOf(wording)
	c := sees(thing, "toShow", t.loosely().argument())
	if name := l.valueByMarks(thing, plain("name"), true); name != nil && l.count(thing.inside(name)) == 1 {
		c = l.firstHolding(reads(thing.inside(name), t), reads(thing, t))
	}
	if l.mayBeDescription(wording, c, not) {
		return answer{}, needsQuotes(wording)
	}
	return l.writeChecks(c.negated(not))
}

// checkValue reads `X has the value "Y"`.
func (l *look) checkValue(r reading) (answer, error) {
	value := textOf(r.Value())
	if value.has(renderer.Secret) {
		return answer{}, errors.New("a secret can only be typed, not checked")
	}
	h, isWidget := l.widgetValue(r.Target())
	var err error
	if !isWidget {
		if h, err = l.find(r.Target(), field); errors.Is(err, errNothing) && l.tolerance == partial {
			h, err = l.find(r.Target(), readable)
		}
	}
	if err != nil {
		return answer{}, err
	}
	return l.writeChecks(l.equals(h, value).negated(r.Negated()))
}

// equals is the check that t is the whole of a thing's text or value. An option is also known by the value that it sends.
func (l *look) equals(h hit, t text) check {
	if l.is(h.loc, "self::select") {
		return l.firstHolding(reads(h.loc, t), expects(h.loc, "toHaveValue", t.argument()))
	}
	return reads(h.loc, t)
}
