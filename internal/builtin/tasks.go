package builtin

// This file holds the actions that name a purpose and not a control: logging
// in, sorting, putting a thing in a basket, closing a message.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
		return answer{}, fmt.Errorf("%w: a user and a password; put them in quotes", errNothing)
	}
	form := inspect[struct{ User, Password, Submit locator }](l, nil, "inspectLogin")
	if form.User == nil {
		return answer{}, fmt.Errorf("%w: a login form, with one field for the user and one for the password", errNothing)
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
			loc, n = scope.inside(l.asNamed(scope, byRole(role, name))), n+found
		}
	}
	if words := scope.inside(by(op.ByText, name)).visible(); n == 0 && l.invitesClicks(words) {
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
	if slices.ContainsFunc(r.Slot("value"), func(t sentence.Token) bool { return t.Is("in inside within") }) {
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

// sortBy chooses the option of that name, or else clicks the column's header.
func (l *look) sortBy(r reading) (answer, error) {
	name := r.Slot("name")
	direction, way := directionOf(r)
	if lists := listsOffering(name); direction == "" && l.count(lists) == 1 {
		if r.Target() != nil {
			if _, err := l.seriesOf(r.Target()); err != nil {
				return answer{}, err
			}
		}
		if chosen := inspect[locator](l, lists, "inspectLocator"); chosen != nil {
			lists = chosen
		}
		return l.selectOptions(lists, []span{name})
	}
	values, err := l.sortKey(r.Target(), name, way)
	if err != nil {
		if direction != "" || r.Target() != nil || l.tolerance < partial {
			return answer{}, err
		}
		return l.selectFrom(r.With("target", sentence.Words("sort")).With("values", name))
	}
	h, err := l.find(sentence.Scoped(slices.Concat(name, sentence.Words("column")), l.tableNamed(r.Target())), clickable)
	if err != nil {
		return answer{}, err
	}
	if inner := h.loc.find("button, a[href]").hasText(textOf(name).asWords()); l.count(inner) == 1 {
		h.loc = inner
	}
	declared, ways, err := l.orders(values, way)
	if err != nil || len(ways) > 1 {
		if direction != "" {
			return answer{}, errors.Join(err, errors.New("the direction cannot be checked; leave it out"))
		}
		return answer{code: act(h.loc, "click")}, nil
	}
	c := slices.Concat(chain("const header = ", h.loc), declared, code{ways[0], "await header.click();"})
	if direction == "" {
		return answer{code: append(c, "await expect.poll(async () => (await orders())[0]).toMatch(/^(a|de)scending$/);")}, nil
	}
	return answer{code: append(c,
		"// A header goes round its orders, and may have one more for none.",
		"for (let i = 0; i < 2 && !(await orders()).includes('"+direction+"'); i++) {",
		"  await header.click();",
		"}",
		"await expect.poll(orders).toContain('"+direction+"');")}, nil
}

// tableNamed returns the words for the table that s names, and nil for words such as "the products".
func (l *look) tableNamed(s span) span {
	for _, name := range []span{slices.Concat(s, sentence.Words("table")), s} {
		if s != nil && len(l.hits(name, container)) > 0 {
			return name
		}
	}
	return nil
}

// filterBy is a choice of that name, wherever the page offers it.
func (l *look) filterBy(r reading) (answer, error) {
	return l.chooseOne(r.With("target", r.Slot("name")))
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
	place := r.Slot("other").Without("the a my your").Without("shopping")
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

// dismiss clicks the control that closes a message or a dialog.
func (l *look) dismiss(r reading) (answer, error) {
	if r.Target() == nil {
		return answer{}, fmt.Errorf("%w: what to close", errNothing)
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
	return answer{code: append(act(loc, "click"), invocation("await expect("+h.loc.shown().hasText(expression("", `\S`)).String()+").toHaveCount", "0")...)}, nil
}

// wayInto returns what to click to open a repeated thing: the link of its name, or itself if it takes clicks.
func (l *look) wayInto(thing locator, s span) (locator, error) {
	links := thing.inside(anyRole("link"))
	worded := links.hasText(expression("", `\w`))
	for _, loc := range []locator{thing.inside(anyRole("heading")).inside(anyRole("link")), links.has(anyRole("heading")), links, worded} {
		if l.count(loc) == 1 {
			return loc, nil
		}
	}
	if l.is(thing, "self::a or self::tr") || l.invitesClicks(thing) {
		return thing, nil
	}
	return nil, fmt.Errorf("%s takes no clicks and has no one link; name the control in it", s)
}
