package builtin

// This file holds the actions that name a purpose and not a control: logging in, searching, closing a message.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

var (
	logInName  = regexp.MustCompile(`(?i)^\W*(log|sign)[ -]?(in|on)\W*$`)
	logOutName = regexp.MustCompile(`(?i)^\W*(log|sign)[ -]?(out|off)\W*$`)
	otherTask  = regexp.MustCompile(`(?i)sign[ -]?up|register|create|change|save`)
	closeName  = regexp.MustCompile(`(?i)^([×✕✖x]|close|dismiss)$`)
)

// controlsIn returns what takes clicks in a place and has a name that fits.
func controlsIn(place *match.Node, name *regexp.Regexp) (all []*match.Node) {
	for _, n := range place.Select("button, link, menuitem, clickable") {
		isNamed := func(each page.Name) bool {
			return each.Source != "class" && each.Source != "id" && name.MatchString(each.Text)
		}
		if (name.MatchString(n.Text) || slices.ContainsFunc(n.Names, isNamed)) && (all == nil || !all[len(all)-1].Holds(n)) {
			all = append(all, n)
		}
	}
	return all
}

// logIn fills the one form that has a password and one other field.
func (l *look) logIn(r reading) (a answer, err error) {
	values := []span{r.Value(), sentence.ValueOf(r.Slot("password"))}
	if len(values[0]) > 1 || len(values[1]) > 1 {
		return answer{}, nothingFits("put the user and the password in quotes")
	}
	var form *match.Node
	passwords := l.seen().Root().Select("password")
	if len(passwords) == 1 {
		for form = passwords[0]; form.Parent != nil && !form.Is("<form>") && len(controlsIn(form, logInName)) == 0; {
			form = form.Parent
		}
	}
	users := slices.DeleteFunc(form.Select("textbox"), func(n *match.Node) bool { return n.Is("password") })
	buttons := slices.DeleteFunc(controlsIn(form, logInName), func(n *match.Node) bool { return n.Is("link") })
	if len(buttons) != 1 {
		buttons = form.Select("submit")
	}
	if len(users) != 1 || len(buttons) > 0 && otherTask.MatchString(buttons[0].Text) {
		return answer{}, nothingFits("the page has no login form, with one field for the user and one for the password")
	}
	var field thing
	for i, n := range []*match.Node{users[0], passwords[0]} {
		if field, err = l.described(n, match.Type); err != nil {
			return answer{}, err
		}
		a.code = append(a.code, act(field.loc, "fill", textOf(values[i]).js())...)
	}
	send := answer{code: act(field.loc, "press", "'Enter'")}
	if len(buttons) == 1 {
		send, err = l.clickNode(buttons[0])
	}
	return answer{code: append(a.code, send.code...)}, err
}

func (l *look) logOut(reading) (answer, error) {
	controls := controlsIn(l.seen().Root(), logOutName)
	if len(controls) != 1 {
		return answer{}, fmt.Errorf("the page shows %d controls to log out with; open the menu that has one first", len(controls))
	}
	return l.clickNode(controls[0])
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
	if place != nil && !l.has(target, match.Type) {
		// "Search the records" may name the box itself.
		if target = place; !l.has(target, match.Type) {
			target = slices.Concat(sentence.Words("search"), place.WithoutArticle())
		}
	}
	// The sentence names no box, so even one in a sidebar may be meant.
	if boxes := l.seen().All(target, match.Type, l.seen().Root()); len(boxes) > 1 {
		return answer{}, tie{target, match.Type, boxes}
	}
	h, err := l.find(target, match.Type)
	if err != nil {
		return answer{}, err
	}
	return answer{code: append(act(h.loc, "fill", textOf(r.Value()).js()), act(h.loc, "press", "'Enter'")...)}, nil
}

// dismiss clicks the control that closes a message or a dialog.
func (l *look) dismiss(r reading) (answer, error) {
	h, err := l.find(r.Target(), match.Place)
	if t, ok := errors.AsType[tie](err); ok {
		if closable := slices.DeleteFunc(slices.Clone(t.leaders), func(m match.Match) bool { return len(l.closersIn(m.Node)) == 0 }); len(closable) == 1 {
			h, err = l.thingOf(closable[0], match.Place)
		}
	}
	if err != nil || opens(h.Node) {
		if collapsed, other := l.expand(r.With("off", r.Target())); other == nil && !errors.Is(err, errSeveral) {
			return collapsed, nil
		} else if err != nil {
			return answer{}, err
		}
	}
	controls := l.closersIn(h.Node)
	isDialog := h.Node.Is("dialog, alertdialog, any dialog")
	switch {
	case len(controls) == 0:
		return answer{}, fmt.Errorf("%s has no control that closes it; click one of its buttons by name, or press Escape", r.Target())
	case len(controls) > 1 && !isDialog: // a dialog often has both a cross and a Close button, which do the same
		return answer{}, fmt.Errorf("%w: the control that closes %s", errSeveral, r.Target())
	}
	control, err := l.findIn(h, phraseOf("the first close icon"), match.Click)
	if only, other := l.findIn(h, phraseOf("close"), match.Click); other == nil && slices.Contains(controls, only.Node) {
		control, err = only, nil
	} else if err != nil || !slices.Contains(controls, control.Node) {
		control, err = l.described(controls[0], match.Click)
	}
	gone := h.loc.orHidden()
	if !isDialog { // an empty container for messages may stay on the page
		gone = gone.hasText(expression("", `\S`))
	}
	return answer{code: append(act(control.loc, "click"), expectation(gone.String(), true, "toBeShown")...)}, err
}

// closersIn returns the controls that close n. "Close account" does more than that, but "Close dialog" does not.
func (l *look) closersIn(n *match.Node) []*match.Node {
	return slices.DeleteFunc(n.Select("button, link, clickable"), func(control *match.Node) bool {
		return !closeName.MatchString(control.Text) && (control.Worded() || !l.seen().Fits(phraseOf("close icon"), match.Click, control))
	})
}
