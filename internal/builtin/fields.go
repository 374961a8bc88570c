package builtin

import (
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// found writes the check that a JavaScript expression for a locator finds something, or nothing.
func found(things string, not bool) code {
	if not {
		return expectation(things, false, "toHaveCount", "0")
	}
	return expectation(things+".first()", false, "toBeVisible")
}

// fieldNamed returns the one field that s names.
func (l *look) fieldNamed(s span) (locator, error) {
	h, err := l.find(s, field)
	if err == nil && !l.isField(h.loc) && !l.is(h.loc, "@role or @contenteditable") {
		err = nothingFits(s)
	}
	return h.loc, err
}

// atField opens some checks with the constant that they call the field.
func atField(loc locator, checks ...code) code {
	return slices.Concat(declare("field", loc), code{"await expect(field).toBeVisible();"}, slices.Concat(checks...))
}

// hasMessage writes the check that some words are among the messages of a field, or are not.
func hasMessage(loc, words locator, not bool) code {
	return atField(loc, code{"const message = around(field)." + words.parts().Chain() + ";"}, found("message", not))
}

// checkFieldError reads `Title shows the error "Too short"` and "Title has no error".
func (l *look) checkFieldError(r reading) (answer, error) {
	remark, not := r.Slot("remark"), r.Negated() != r.Has("none")
	isError := sentence.KindOf(sentence.Singular(remark)) == "error"
	part := r.Has("part")
	loc, err := l.fieldNamed(r.Target())
	if err != nil {
		return answer{}, err
	}
	if !r.Has("text") {
		if !isError {
			return answer{}, fmt.Errorf("say which %s, in quotes", remark.Words())
		}
		return l.hasError(loc, "errorsOf(page, field)", not), nil
	}
	wording := r.Wording()
	if !wording.Verbatim() || sentence.StateOf(wording) != "" {
		return answer{}, needsQuotes(wording)
	}
	words := by(op.ByText, textOf(wording).within(part || not)).visible()
	shown := l.passes(hasMessage(loc, words, false))
	switch tones := inspect[[]string](l, loc.root().inside(words), "inspectTones"); {
	case shown && isError && !slices.Contains(tones, "error") && !slices.Contains(tones, "") && !l.is(loc, "@aria-invalid = 'true'"):
		return answer{}, fmt.Errorf("%s is beside %s, but is marked as a hint or a success, and not as an error", wording, r.Target())
	case !shown && len(tones) > 0 && !l.passes(found("around("+loc.root().find(field.inputs).String()+")."+words.parts().Chain(), false)):
		return answer{}, fmt.Errorf("the page shows %s, but nothing ties it to %s or to any other field", wording, r.Target())
	}
	return l.codeAnswer(hasMessage(loc, words, not)), nil
}

// checkValueAndMessages reads `Email does not show "Too short"`, which holds only if neither the value
// nor a message has the words, and `Email shows "Too short"` where a message has them.
func (l *look) checkValueAndMessages(h hit, r reading, not bool) (answer, bool) {
	if h.loc.isRoot() || h.label != nil || h.shown != nil || r.Has("part") || len(r.Wordings()) != 1 || !r.Wordings()[0].Verbatim() ||
		!l.isField(h.loc) || l.is(h.loc, "self::select") {
		return answer{}, false
	}
	t := textOf(r.Wordings()[0])
	value := l.shows(h, t, false)
	if value.args == nil { // a chip
		return answer{}, false
	}
	words := by(op.ByText, t.asWords()).and(selector(":not(textarea, [role=option], [role=option] *)")).visible()
	c := hasMessage(h.loc, words, not)
	if not {
		return l.codeAnswer(append(c, expectation("field", true, "toHaveValue", value.args[0].js)...)), true
	}
	return answer{code: c}, !l.holds(value) && l.passes(c)
}

// hasError checks for the signs of an error on a field. A message that only its colour marks counts if it shows today.
func (l *look) hasError(loc locator, signs string, not bool) answer {
	if errs := l.marked(nil, nouns["error"]); errs != nil && !l.passes(atField(loc, found(signs, false))) {
		if own := fmt.Sprintf("around(field).locator(%s).or(around(field).and(%[1]s))", errs); l.passes(atField(loc, found(own, false))) {
			signs = own
		}
	}
	return l.codeAnswer(atField(loc, found(signs, not)))
}

// checkValidity reads "Title is invalid", which the app may say or the browser may.
func (l *look) checkValidity(s span, valid bool) (answer, error) {
	loc, err := l.fieldNamed(s)
	if err != nil {
		return answer{}, err
	}
	return l.hasError(loc, "errorsOf(page, field).or(field.and(page.locator(':invalid')))", valid), nil
}

// checkOptions reads `Fruit has the option "Pear"` and "Fruit has 3 options".
func (l *look) checkOptions(r reading) (answer, error) {
	r.Has("part") // an option is named whole, whatever the verb
	h, err := l.find(r.Target(), selectable)
	if err != nil {
		return answer{}, err
	}
	options := h.loc.find("option")
	if !l.is(h.loc, "self::select") {
		options = h.loc.inside(anyRole("option").or(anyRole("radio")))
	}
	if l.count(options) == 0 {
		return answer{}, fmt.Errorf("%s does not show its options until it is opened; click it, then check for the option", r.Target())
	}
	checks := []check{expects(options.nth(0), "toBeAttached")}
	if r.Has("number") {
		if l.count(options.and(selector(`[value=""], [hidden]`))) > 0 {
			return answer{}, fmt.Errorf("%s has an option that only asks for a choice, so it can be counted in two ways", r.Target())
		}
		return l.writeChecks(append(checks, hasCount(options, countOf(r)).negated(r.Negated()))...)
	}
	for _, value := range r.Values() {
		name := textOf(value).loosely()
		one := options.hasText(name)
		if !l.is(h.loc, "self::select") {
			one = h.loc.inside(byRole("option", name).or(byRole("radio", name)))
		}
		if r.Negated() {
			checks = append(checks, hasCount(one, number(0)))
		} else {
			checks = append(checks, expects(one.nth(0), "toBeAttached"))
		}
	}
	return l.writeChecks(checks...)
}
