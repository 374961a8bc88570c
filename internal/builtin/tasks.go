package builtin

// This file holds the actions that name a purpose and not a control: logging in, searching, closing a message.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

var (
	logInName  = expression("i", `^[^a-z]*(log|sign)[ -]?(in|on)[^a-z]*$`)
	logOutName = expression("i", `^[^a-z]*(log|sign)[ -]?(out|off)[^a-z]*$`)
)

func (l *look) logIn(r reading) (answer, error) {
	user, password := textOf(r.Value()), textOf(sentence.ValueOf(r.Slot("password")))
	if len(r.Value()) > 1 || len(sentence.ValueOf(r.Slot("password"))) > 1 {
		return answer{}, nothingFits("a user and a password; put them in quotes")
	}
	form := inspect[struct{ User, Password, Submit locator }](l, nil, "inspectLogin")
	if form.User == nil {
		return answer{}, nothingFits("a login form, with one field for the user and one for the password")
	}
	c := slices.Concat(act(form.User, "fill", user.js()), act(form.Password, "fill", password.js()))
	if form.Submit == nil {
		return answer{code: append(c, act(form.Password, "press", "'Enter'")...)}, nil
	}
	return answer{code: append(c, act(form.Submit, "click")...)}, nil
}

// control returns the one control in scope that has a name.
func (l *look) control(scope locator, name match) (loc locator, n int) {
	for _, role := range roles("button link menuitem") {
		if found := l.count(scope.inside(byRole(role, name)).visible()); found > 0 {
			loc, n = scope.inside(l.simplest(scope, finder{loc: byRole(role, name)})), n+found
		}
	}
	if words := scope.inside(by(op.ByText, name)).visible(); n == 0 && l.looksClickable(words) {
		return words, l.count(words)
	}
	return loc, n
}

func (l *look) logOut(reading) (answer, error) {
	loc, n := l.control(nil, logOutName)
	if n != 1 {
		return answer{}, fmt.Errorf("the page shows %d controls to log out with; open the menu that has one first", n)
	}
	return answer{code: act(loc, "click")}, nil
}

// search types into the page's one search box, or the one in a place.
func (l *look) search(r reading) (answer, error) {
	if sentence.MayNamePlace(r.Slot("value")) {
		return answer{}, fmt.Errorf(`%s may be words to type, or words and a place; put what is typed in quotes`, r.Slot("value"))
	}
	box, place := sentence.Words("the search box"), r.Target()
	if r.Has("scope") && r.Value()[0].Word != "" && !r.Has("target") {
		return answer{}, fmt.Errorf(`%s may be a place, or more words to type; put what is typed in quotes`, r.Slot("scope"))
	}
	target := sentence.Scoped(box, place)
	if place != nil && len(l.hits(target, typable)) == 0 {
		// "Search the records" may name the box itself.
		if target = place; len(l.hits(target, typable)) == 0 {
			target = slices.Concat(sentence.Words("search"), place.WithoutArticle())
		}
	}
	h, err := l.find(target, typable)
	if err != nil {
		return answer{}, err
	}
	return answer{code: append(act(h.loc, "fill", textOf(r.Value()).js()), act(h.loc, "press", "'Enter'")...)}, nil
}

// dismiss clicks the control that closes a message or a dialog.
func (l *look) dismiss(r reading) (answer, error) {
	if r.Target() == nil {
		return answer{}, nothingFits("what to close")
	}
	h, err := l.find(r.Target(), container)
	if err != nil {
		if expanded, other := l.expand(r.With("off", r.Target())); other == nil && errors.Is(err, errNothing) {
			return expanded, nil
		}
		return answer{}, err
	}
	loc, n := l.control(h.loc, expression("i", `^\s*([×✕✖x]|(close|dismiss)\b.*)\s*$`))
	if n > 0 && l.count(loc.hasText(expression("i", `(close|dismiss)\s+\w`))) > 0 { // "Close account"
		loc, n = l.control(h.loc, expression("i", `^\s*([×✕✖x]|close|dismiss)\s*$`))
	}
	if icon := inspect[locator](l, h.loc, "inspectIcons", []any{synonymsOf("close")}); n == 0 && icon != nil {
		loc, n = h.loc.inside(icon), l.count(h.loc.inside(icon).visible())
	}
	if n == 0 {
		return answer{}, fmt.Errorf("%s has no control that closes it; click one of its buttons by name, or press Escape", r.Target())
	}
	if n > 1 { // a dialog often has both a cross and a Close button, which do the same
		if !l.is(h.loc, "self::dialog or @role = 'dialog' or @aria-modal") {
			return answer{}, fmt.Errorf("%w: the control that closes %s", errSeveral, r.Target())
		}
		loc = loc.nth(0)
	}
	gone := h.loc.orHidden()
	if !l.is(h.loc, "self::dialog or @role = 'dialog' or @aria-modal") { // the box for messages may stay
		gone = gone.hasText(expression("", `\S`))
	}
	return answer{code: append(act(loc, "click"), expectation(gone.String(), true, "toBeShown")...)}, nil
}
