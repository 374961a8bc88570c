package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	if not {
		checks = append(checks, l.isThere(h.loc))
	}
	for _, wording := range r.Wordings() {
		c := l.shows(h, textOf(wording), part)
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
			checks = append(checks, l.lacks(h, textOf(wording), part)...)
		} else {
			checks = append(checks, c)
		}
	}
	return l.writeChecks(checks...)
}

func (l *look) showsEach(h hit, wordings []span, part bool) (checks []check) {
	for _, wording := range wordings {
		checks = append(checks, l.shows(h, textOf(wording), part))
	}
	return checks
}

// holder returns what is to show the wordings: a value, or else a place. A link
// named "Cart" may show a number, but it is not the cart, and lacks all that the cart holds.
func (l *look) holder(s span, wordings []span, not bool) (hit, error) {
	h, err := l.subject(s)
	leadsThere := err == nil && h.of == nil && h.shown == nil && hasLetters(wordings[0].Text().String()) &&
		l.is(h.loc, "ancestor-or-self::a[@href] or self::button or @role = 'tab'")
	if !leadsThere && (!errors.Is(err, errNothing) || l.tolerance < partial) {
		return h, err
	}
	if place, missing := l.find(s, container); missing == nil {
		return place, nil
	}
	if leadsThere && (not || !l.holds(l.shows(h, textOf(wordings[0]), true))) {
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

// searched returns where the text of h is: a page's is also in its frames.
func (l *look) searched(h hit) []locator {
	if len(h.loc) == 0 {
		return l.roots()
	}
	return []locator{h.loc}
}

// shows returns the check that h shows t: as whole words, or as any part.
func (l *look) shows(h hit, t text, part bool) check {
	matches := []match{t.within(part)}
	if !part && slices.ContainsFunc(l.searched(h), func(scope locator) bool { return l.runsIntoNeighbour(scope, t) }) {
		matches = append(matches, t.asRunTogether())
	}
	before, after := t.edges(!part)
	switch {
	case h.label != nil:
		return showing(h.loc, h.label.then(`[^:\n]*`+before, t, after))
	case l.namedBySlots(h.loc):
		return expects(h.loc, "toHaveAccessibleName", t.regexp(before, after, "i").argument())
	case !h.loc.isRoot() && l.is(h.loc, "self::select"):
		return showing(h.loc.shown().find(selectedOption), matches[0])
	case !h.loc.isRoot() && l.isField(h.loc):
		if chip, _ := l.chip(h.loc, t); chip != nil {
			return isVisible(chip)
		}
		return expects(h.loc.shown(), "toHaveValue", t.regexp(before, after, "i").argument())
	}
	var ways []check
	for _, m := range matches {
		for _, scope := range l.searched(h) {
			// The text of a whole element counts every option of a closed list as shown.
			if !scope.isRoot() && l.count(scope.find("select")) == 0 {
				ways = append(ways, showing(scope.shown(), m))
			}
			holders := scope.inside(by(op.ByText, t.anywhere()))
			ways = append(ways, showingAmong(holders.visible(), m))
			if l.count(holders) == 0 { // it may run across elements, as in "Total $5"
				ways = append(ways, showing(bodyOf(scope), m))
			}
			// A button's value, and text straight in a shadow root, are not in innerText.
			if first := scope.inside(by(op.ByText, m)).visible().nth(0); l.read(first, "innerText") == "" {
				ways = append(ways, isVisible(first))
			}
			if chosen := scope.find("select").visible().find(selectedOption).hasText(m); l.count(chosen) > 0 {
				ways = append(ways, expects(chosen.nth(0), "toBeAttached"))
			}
		}
	}
	return l.firstHolding(ways...)
}

// runsIntoNeighbour reports whether it is markup that runs t into a neighbour somewhere in
// scope, and not spelling, as with "Phone" in "iPhone": its first and last
// words then stand alone in their own text nodes.
func (l *look) runsIntoNeighbour(scope locator, t text) bool {
	const marks = ".,:;!?()[]>/#*\"“”«»…\u00a0"
	words := strings.FieldsFunc(t.String(), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(marks, r) })
	if len(words) == 0 {
		return false
	}
	alone := func(word string) string {
		return fmt.Sprintf(`.//text()[contains(concat(' ', normalize-space(translate(., '%s', '%s')), ' '), " %s ")]`,
			marks, strings.Repeat(" ", utf8.RuneCountInString(marks)), word)
	}
	test := alone(words[0]) + " and " + alone(words[len(words)-1])
	holders := scope.inside(by(op.ByText, t.asRunTogether())).visible()
	if !scope.isRoot() && l.count(holders) == 0 {
		holders = scope
	}
	return l.is(holders, test)
}

func bodyOf(scope locator) locator {
	if scope.isRoot() {
		return scope.find("body")
	}
	return scope.shown()
}

// lacks returns the checks that h does not show t. They err towards failing: the
// text counts as shown even inside a longer word, unless today's page has such a word.
func (l *look) lacks(h hit, t text, part bool) []check {
	if h.label != nil || l.namedBySlots(h.loc) || !h.loc.isRoot() && l.isField(h.loc) {
		return []check{l.shows(h, t, part).negated(true)}
	}
	var checks []check
	for _, scope := range l.searched(h) {
		ways := []check{isAbsent(scope.inside(by(op.ByText, t.asPart())))}
		if !part {
			ways = append(ways, isAbsent(scope.inside(by(op.ByText, t.asWords()).or(by(op.ByText, t.asRunTogether())))))
			if !l.runsIntoNeighbour(scope, t) {
				ways = append(ways, isAbsent(scope.inside(by(op.ByText, t.asWords()))))
			}
		}
		checks = append(checks, l.firstHolding(ways...))
		// Words may also run across elements, as in "Total $5". What has them in one element but
		// does not show it, such as a closed list, would fail this check.
		across := showing(bodyOf(scope), t.asWords())
		if l.count(scope.inside(by(op.ByText, t.anywhere()))) == 0 && (l.holds(across) || len(strings.Fields(t.String())) > 1) {
			checks = append(checks, across.negated(true))
		}
	}
	return checks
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
	var ways []check
	if name := l.valueByMarks(thing, plain("name"), true); name != nil && l.count(thing.inside(name)) == 1 {
		ways = append(ways, l.equals(hit{loc: thing.inside(name)}, t))
	} else {
		ways = append(ways, isVisible(thing.inside(by(op.ByText, t.loosely())).nth(0)))
		if !t.has(renderer.Param) && !strings.ContainsAny(t.String(), `">`) { // <li>Milk<button>Delete</button>
			ways = append(ways, isVisible(thing.find(`xpath=descendant-or-self::*[text()[normalize-space() = "`+t.String()+`"]]`).nth(0)))
		}
	}
	c := l.firstHolding(append(ways, l.equals(hit{loc: thing}, t))...)
	switch {
	case l.mayBeDescription(wording, c, not):
		return answer{}, needsQuotes(wording)
	case not:
		return l.writeChecks(isVisible(thing), c.negated(true))
	}
	return l.writeChecks(c)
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

func (l *look) equals(h hit, t text) check {
	loc, want := h.loc.shown(), t.argument()
	switch {
	case h.shown != nil:
		return h.shown.equals(loc, t)
	case h.label != nil:
		return showing(loc, h.label.then(t, h.label.after))
	case l.is(loc, "self::select"):
		return l.firstHolding(expects(loc.find(selectedOption), "toHaveText", want), expects(loc, "toHaveValue", want))
	case l.isField(loc):
		return expects(loc, "toHaveValue", want)
	case l.isChoice(loc):
		return expects(h.loc.inside(byRole("radio", t.loosely())), "toBeChecked")
	}
	// A style sheet may change the case of what is shown.
	return check{loc: loc, matcher: "toHaveText", args: []argument{want}, rendered: true, anyCase: true}
}
