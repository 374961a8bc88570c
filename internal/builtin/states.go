package builtin

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// state is what a word such as "disabled" asks of a thing.
type state struct {
	matcher string
	not     bool
	of      match.Verb
	// attribute is the ARIA attribute that says so, where no matcher does.
	attribute string
	// css selects what is in the state, for "the checked box". See [signOf].
	css string
	// sure says that css is reliable on any page: an element that it does not select is not in the state.
	sure bool
}

const (
	checkedCSS  = ":checked, [aria-checked=true]"
	disabledCSS = ":disabled, [aria-disabled=true]"
	requiredCSS = ":required, [aria-required=true]"
	tickedCSS   = ":has([type=checkbox]:checked, :is(input, [role=checkbox])[aria-checked=true])"
	doneCSS     = ".completed, .done, " + tickedCSS
)

var states = map[sentence.State]state{
	"visible": {matcher: "toBeVisible", css: "*", sure: true},
	"hidden":  {matcher: "toBeVisible", not: true},
	"open":    {matcher: "toBeVisible", attribute: "aria-expanded"},
	"closed":  {matcher: "toBeVisible", attribute: "aria-expanded", not: true},

	"enabled":   {matcher: "toBeEnabled", of: match.Look, css: ":not(" + disabledCSS + ")", sure: true},
	"disabled":  {matcher: "toBeDisabled", of: match.Look, css: disabledCSS, sure: true},
	"checked":   {matcher: "toBeChecked", of: match.Tick, css: checkedCSS, sure: true},
	"unchecked": {matcher: "toBeChecked", of: match.Tick, not: true, css: ":not(" + checkedCSS + ")", sure: true},
	"editable":  {matcher: "toBeEditable", of: match.Field},
	"read-only": {matcher: "toBeEditable", of: match.Field, not: true},
	"empty":     {matcher: "toBeEmpty", of: match.Field},
	"focused":   {matcher: "toBeFocused", of: match.Look, css: ":focus", sure: true},
	"selected":  {matcher: "toBeChecked", of: match.Look, attribute: "aria-selected"},
	"pressed":   {of: match.Look, attribute: "aria-pressed", css: "[aria-pressed=true]"},
	"expanded":  {of: match.Look, attribute: "aria-expanded", css: "[aria-expanded=true]"},
	"collapsed": {of: match.Look, attribute: "aria-expanded", not: true, css: "[aria-expanded=false]"},
	"invalid":   {css: "[aria-invalid=true], :invalid, .is-invalid"},
	"valid":     {not: true},
	"required":  {of: match.Field, css: requiredCSS},
	"optional":  {of: match.Field, not: true},
	"completed": {css: doneCSS},
}

// signOf returns a locator for all that is in a state, or nil.
func signOf(name sentence.State) locator {
	if name == "selected" {
		return anyOfKind("selected")
	} else if css := states[name].css; css != "" {
		return selector(css)
	}
	return nil
}

func (l *look) checkState(r reading) (answer, error) {
	name := sentence.StateOf(r.Slot("state"))
	if r.Has("focus") {
		name = "focused"
	}
	s := states[name]
	not := s.not != r.Negated()
	if name == "open" || name == "closed" || s.attribute == "aria-expanded" {
		r = r.About(l.toggleOf(r.Target()))
	}
	if s.of == match.Tick {
		r = r.About(l.boxOf(r.Target()))
	}
	switch {
	case r.Target() == nil:
		return answer{}, nothingFits("the sentence does not say what it is about")
	case name == "open" || name == "closed":
		return l.checkOpen(r.Target(), not)
	case s.matcher == "toBeVisible":
		return l.presence(r.Target(), not, r.Target().Indefinite())
	case name == "invalid" || name == "valid":
		return l.checkValidity(r.Target(), not)
	case name == "completed":
		return l.checkCompleted(r.Target(), not)
	case name == "empty" && !l.has(r.Target(), match.Field):
		return l.checkEmpty(r.Target(), not)
	}
	if lists := l.listsOffering(r.Target()); name == "selected" && len(lists) == 1 && !l.isControlsName(r.Target()) {
		list, err := l.described(lists[0], match.Field)
		if err != nil {
			return answer{}, err
		}
		return l.writeChecks(isShown(list.loc), isShown(list.loc.find("option:checked").hasText(textOf(sentence.Unwrapped(r.Target())).loosely())).negated(not))
	}
	h, err := l.find(r.Target(), s.of)
	if err != nil {
		return answer{}, err
	}
	c := check{loc: h.loc, matcher: s.matcher, not: not}
	switch {
	case name == "required" || name == "optional":
		return l.checkSign(h, selector(requiredCSS), l.count(h.loc.root().find(requiredCSS)) > 0, r.Target(), not)
	case s.attribute == "aria-expanded":
		return l.checkExpanded(h, r.Target(), not)
	case name == "selected" && h.Node.Is("selectable"), name == "pressed" && h.Node.States["pressed"] != "":
		c = isTrue(h.loc, s.attribute).negated(not)
	case name == "pressed":
		return answer{}, fmt.Errorf("%s has no %s to tell by", r.Target(), s.attribute)
	case name == "selected" && !h.Node.Is("checkbox, radio, switch, menuitemradio, menuitemcheckbox, box label"):
		return l.checkCurrent(h, r.Target(), not)
	case s.matcher == "toBeChecked" && h.Node.States["pressed"] != "":
		c = isTrue(h.loc, "aria-pressed").negated(not)
	case name == "empty" && h.Node.Is("listbox") && !h.Node.Is("stood in for"):
		return l.checkEmptyListBox(h, r.Target(), not)
	case name == "empty":
		c = reads(h.loc, plain("")).negated(not)
	case s.of == match.Look && !h.Node.Control && !h.Node.IsGreyed():
		// Any text counts as enabled, so the check would say nothing.
		return answer{}, fmt.Errorf("%s is text, not a control", r.Target())
	case (name == "enabled" || name == "disabled") && !h.Node.Is("<button>, field"):
		// HTML cannot disable a link, so style sheets do it with a class.
		greyed := h.loc.and(anyOfKind("disabled"))
		if enabled := (name == "enabled") != not; enabled {
			return l.writeChecks(c, isAbsent(greyed))
		}
		c = l.firstHolding(c, isShown(greyed))
	}
	return l.writeChecks(c)
}

// checkSign checks a state that has no matcher, by a sign such as a class. If the element lacks it, the check is
// written only if peerHasIt: a similar element has it, which shows that the page marks the state in that way.
func (l *look) checkSign(h thing, sign locator, peerHasIt bool, s span, not bool) (answer, error) {
	switch marked := h.loc.and(sign); {
	case l.count(marked) == 0 && !peerHasIt:
		return answer{}, fmt.Errorf("the page gives no sign of that state, on %s or on its like", s)
	case not:
		return l.writeChecks(isShown(h.loc), isAbsent(marked))
	default:
		return l.writeChecks(isShown(marked))
	}
}

// checkCurrent reads "the Orders link is active".
func (l *look) checkCurrent(h thing, s span, not bool) (answer, error) {
	around := cmp.Or(h.Node.Closest(match.Items), h.Node).Parent
	for around.Parent != nil && (around.Is("listitem") || sentence.Letters(around.Text) == sentence.Letters(h.Node.Text)) {
		around = around.Parent
	}
	peerHasIt := h.Node.States["pressed"] != "" || slices.ContainsFunc(around.Inside(), func(n *match.Node) bool { return n.IsIn("selected") && n.Is("field") == h.Node.Is("field") })
	if h.Node.Is("row") && len(h.Node.Select("checkbox")) == 1 { // it is selected by its box
		return l.checkSign(h, signOf("selected").or(selector(tickedCSS)), true, s, not)
	}
	return l.checkSign(h, signOf("selected"), peerHasIt, s, not)
}

// checkCompleted reads "Milk is completed", of the row or item that has those words.
func (l *look) checkCompleted(s span, not bool) (answer, error) {
	h, err := l.entry(s)
	if err != nil {
		return answer{}, err
	}
	if len(h.Node.Select("checkbox")) == 1 {
		return l.checkSign(h, selector(doneCSS), true, s, not)
	}
	return l.checkSign(h, selector(".completed, .done"), false, s, not)
}

// checkEmptyListBox reads "Tags is empty" of a list that shows its options, which may mean that it has none, or that none is chosen.
func (l *look) checkEmptyListBox(h thing, s span, not bool) (answer, error) {
	options := h.loc.inside(anyRole("option"))
	chosen := options.and(signOf("selected"))
	switch {
	case l.count(options) > 0 && l.count(chosen) == 0:
		return answer{}, fmt.Errorf(`%s has options, and none is chosen; say which you mean, as in: %[1]s has no options`, s)
	case not:
		return l.writeChecks(isShown(chosen))
	}
	return l.writeChecks(isShown(h.loc), isAbsent(options))
}
