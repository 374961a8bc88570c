package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// found writes the check that a JavaScript expression for a locator finds something, or nothing.
func found(things string, not bool) code {
	if not {
		return invocation("await expect("+things+").toHaveCount", "0")
	}
	return invocation("await expect(" + things + ".first()).toBeVisible")
}

// aboutField writes checks on the one field that s names.
func (l *look) aboutField(s span) (loc locator, opening code, err error) {
	h, err := l.find(s, field)
	if err != nil {
		return nil, nil, err
	}
	if !l.isField(h.loc) && !l.is(h.loc, "@role or @contenteditable") {
		return nil, nil, fmt.Errorf("%w: %s", errNothing, s)
	}
	return h.loc, append(chain("const field = ", h.loc), "await expect(field).toBeVisible();"), nil
}

// checkFieldError reads `Title shows the error "Too short"` and "Title has no error".
func (l *look) checkFieldError(r reading) (answer, error) {
	remark, not := r.Slot("remark").Words(), r.Negated() != r.Has("none")
	isError := strings.Contains(remark, "error") || strings.Contains(remark, "validation")
	part := r.Has("part")
	loc, opening, err := l.aboutField(r.Target())
	if err != nil {
		return answer{}, err
	}
	if !r.Has("text") {
		if !isError {
			return answer{}, fmt.Errorf("say which %s, in quotes", remark)
		}
		return l.scripted(slices.Concat(opening, l.errorSigns(opening, "errorsOf(page, field)", not))), nil
	}
	wording := r.Wording()
	if !wording.Verbatim() || sentence.StateOf(wording) != "" {
		return answer{}, unquoted(wording)
	}
	m := textOf(wording).asWords()
	if part || not {
		m = textOf(wording).asPart()
	}
	words := by(op.ByText, m).visible()
	near := func(field string) string { return "around(" + field + ")." + strings.Join(words.parts().Calls(), ".") }
	shown := l.passes(slices.Concat(opening, found(near("field"), false)))
	switch tones := inspect[[]string](l, rootOf(loc).inside(words), "inspectTones"); {
	case shown && isError && !slices.Contains(tones, "error") && !slices.Contains(tones, "") && !l.is(loc, "@aria-invalid = 'true'"):
		return answer{}, fmt.Errorf("%s is beside %s, but is marked as a hint or a success, and not as an error", wording, r.Target())
	case !shown && len(tones) > 0 && !l.passes(found(near(rootOf(loc).find(field.inputs).String()), false)):
		return answer{}, fmt.Errorf("the page shows %s, but nothing ties it to %s or to any other field", wording, r.Target())
	}
	return l.scripted(slices.Concat(opening, code{"const message = " + near("field") + ";"}, found("message", not))), nil
}

// shownAtField reads `Email does not show "Too short"`, which holds only if neither the value
// nor a message has the words, and `Email shows "Too short"` where a message has them.
func (l *look) shownAtField(h hit, r reading, not bool) (answer, bool) {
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
	c := slices.Concat(chain("const field = ", h.loc), code{"await expect(field).toBeVisible();",
		"const message = around(field)." + strings.Join(words.parts().Calls(), ".") + ";"}, found("message", not))
	if not {
		return l.scripted(append(c, invocation("await expect(field).not.toHaveValue", value.args[0].js)...)), true
	}
	return answer{code: c}, !l.holds(value) && l.passes(c)
}

// errorSigns checks for the signs of an error on a field. A message that only its colour marks counts if it shows today.
func (l *look) errorSigns(opening code, signs string, not bool) code {
	if errs := l.marked(nil, nouns["error"]); errs != nil && !l.passes(slices.Concat(opening, found(signs, false))) {
		own := fmt.Sprintf("around(field).locator(%s).or(around(field).and(%[1]s))", errs)
		if l.passes(slices.Concat(opening, found(own, false))) {
			signs = own
		}
	}
	return found(signs, not)
}

// checkValidity reads "Title is invalid", which the app may say or the browser may.
func (l *look) checkValidity(s span, valid bool) (answer, error) {
	_, opening, err := l.aboutField(s)
	if err != nil {
		return answer{}, err
	}
	return l.scripted(slices.Concat(opening, l.errorSigns(opening, "errorsOf(page, field).or(field.and(page.locator(':invalid')))", valid))), nil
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
	checks := []check{{loc: options.nth(0), matcher: "toBeAttached"}}
	if r.Has("number") {
		if l.count(options.and(selector(`[value=""], [hidden]`))) > 0 {
			return answer{}, fmt.Errorf("%s has an option that only asks for a choice, so it can be counted in two ways", r.Target())
		}
		return l.verdict(append(checks, check{loc: options, matcher: "toHaveCount", args: []argument{countOf(r)}, not: r.Negated()})...)
	}
	for _, value := range r.Values() {
		name := textOf(value).loosely()
		one := options.hasText(name)
		if !l.is(h.loc, "self::select") {
			one = h.loc.inside(byRole("option", name).or(byRole("radio", name)))
		}
		if r.Negated() {
			checks = append(checks, check{loc: one, matcher: "toHaveCount", args: []argument{number(0)}})
		} else {
			checks = append(checks, check{loc: one.nth(0), matcher: "toBeAttached"})
		}
	}
	return l.verdict(checks...)
}
