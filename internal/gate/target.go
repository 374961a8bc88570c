package gate

// This file says when two elements, seen on different days, are the same target.

import (
	"context"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// target is the fingerprint of an element. Any field may be empty.
type target struct {
	Role, Name string
	// Field is the name in its form, To where a link leads or a button submits.
	Field, ID, TestID, To string
	// Place is the kind of the part of the page that holds it, and then that part's name.
	Place string
	// At and Of say that it is number At of the Of such controls in that place.
	At, Of int
	// Twin says that another control had the same name.
	Twin bool
	// keys are the values of the sentence that its row or card holds.
	keys []string
	// by are the words of a check's sentence that its caption or markup has. At and Of then count texts.
	by []string
	// guessed says that the target comes from the old locator's text, and not from an element. That is so if the code has never made
	// the input on this page, or if a group's recovery suspects that it worked the wrong element.
	guessed bool
}

// sighting is an element as inspect/target.js finds it, just before an input.
type sighting struct {
	target
	// Key is the same for one and the same element, and Layer for all in one popup.
	Key, Layer string
	// Item is the text around it. Listed says that this is one row or card of several.
	Item   string
	Listed bool
	// Control: it is meant to be worked. Entry: it takes a value. Filled: it has one.
	// Wanted: its form requires one. Free: it is shown, enabled and not covered.
	Control, Entry, Filled, Wanted, Free bool
	// Checked is true or false for a box that is one or the other.
	Checked any
	// Submit is the button that Enter in this field presses.
	Submit *sighting
}

func (s *sighting) free() bool { return s != nil && s.Free }
func (t target) isBox() bool   { return t.Role == "checkbox" || t.Role == "switch" || t.Role == "radio" }

// sight looks at the element that o is aimed at, waiting for it as long as o would.
func sight(ctx context.Context, d op.Driver, o op.Op) (*sighting, error) {
	look := op.Op{Method: "inspectTarget", Class: op.Read, Tab: o.Tab, Locator: o.Locator, Timeout: o.Timeout}
	switch {
	case len(o.Locator) > 0:
	case strings.HasPrefix(o.Method, "keyboard."):
		look.Args = []any{"focus"}
	case len(o.Args) == 2:
		look.Args = []any{map[string]any{"x": o.Args[0], "y": o.Args[1]}}
	default:
		look.Args = []any{"pointer"}
	}
	found, err := op.Do(ctx, d, look)
	if e, ok := err.(*op.Error); ok { //nolint:errorlint // the driver's own error
		own := *e // it is o that has failed, as far as anyone else is concerned
		own.Message = strings.Replace(e.Message, look.String(), o.String(), 1)
		return nil, &own
	}
	if err != nil {
		return nil, err
	}
	return op.Decode[*sighting](found)
}

// recognises reports whether s may be the element that old was taken from.
func (g *Gate) recognises(old target, s sighting) bool {
	inRow := !slices.ContainsFunc(old.keys, func(key string) bool { return !has(unquoted(s.Item+" "+s.Name), unquoted(g.today(key))) })
	switch {
	case !s.Control && isControl(old.Role):
		return false
	case !old.guessed:
		return inRow && old.same(g.steady(s))
	case s.Listed && !inRow:
		return false
	// A guess says little, so any control may be the old one renamed, unless its name is the opposite or a button became a field.
	case !s.Entry:
		return old.Name == "" || !sentence.Reverses(old.Name+" "+g.step.Instruction, s.Name)
	}
	return old.Role != "button" && old.Role != "link" || s.isBox() || s.Role == "combobox" || sentence.NamesOverlap(old.Name, s.Name)
}

// mayShow reports whether a check may read t in place of old. The words of a page's
// content also stand in its menus, footer and filters, where they prove nothing.
func (t target) mayShow(old target) bool {
	aside := func(t target) bool {
		kind, _, _ := strings.Cut(t.Place, " ")
		return isControl(t.Role) || t.Role == "columnheader" || slices.Contains([]string{"header", "footer", "nav", "navigation"}, kind)
	}
	agree, _ := old.handles(t)
	return agree || aside(old) || !aside(t)
}

func isControl(role string) bool {
	return slices.Contains(strings.Fields(`button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio
		switch combobox treeitem textbox searchbox`), role)
}

// same reports whether two fingerprints are of the same element. It goes by the name first. If the name has changed it goes by the
// handles, and failing those by the position.
func (t target) same(now target) bool {
	agree, conflict := t.handles(now)
	was, is := letterKey(t.Name), letterKey(now.Name)
	moved, overlap := !samePlace(t.Place, now.Place), sentence.NamesOverlap(t.Name, now.Name)
	entry := !isCommand(t.Role)
	reversed := sentence.Reverses(t.Name, now.Name) || sentence.Reverses(now.Name, t.Name)
	switch {
	case was != "" && was == is:
		alike := t.Twin || strings.Contains(t.Name, "*") // so the name alone never told which
		other := moved && (conflict || t.Twin) || alike && conflict
		return agree || !other
	case agree:
		return entry || was == "" || is == "" || !reversed
	case conflict, was != "" && is != "" && (reversed || sentence.Varies(t.Name, now.Name) || sentence.ChangesObject(t.Name, now.Name)):
		return false
	case !overlap && (moved || entry && t.Role != now.Role):
		return false
	case t.Of == 0: // one of a list, whose position is for the code to say
		return was == "" || overlap
	case entry && sentence.Qualifies(t.Name, now.Name):
		return false
	}
	// Where a control has gone, its neighbour must not pass for it.
	return t.At == now.At && t.Of == now.Of || now.Of >= t.Of && overlap
}

// handles compares the first handle that both have. A handle is a name for machines: a link target, field name, test id or id.
func (t target) handles(now target) (agree, conflict bool) {
	// All the buttons of a form submit to one address, so an equal address proves nothing, but a different one does.
	link := t.Role == "link" || now.Role == "link"
	if !link && t.To != "" && now.To != "" && t.To != now.To && t.Field+t.TestID+t.ID == "" {
		return false, true
	}
	pairs := [][2]string{{t.Field, now.Field}, {t.TestID, now.TestID}, {t.ID, now.ID}}
	if link {
		pairs = slices.Insert(pairs, 0, [2]string{t.To, now.To})
	}
	for _, p := range pairs {
		if p[0] == "" || p[1] == "" || p[0] == p[1] && strings.Contains(p[0], "*") {
			continue
		}
		// A select that has become radio buttons keeps its field: size, size=large.
		agree = p[0] == p[1] || strings.HasPrefix(p[1], p[0]+"=") || strings.HasPrefix(p[0], p[1]+"=")
		return agree, !agree
	}
	return false, false
}

func samePlace(a, b string) bool {
	kindA, nameA, _ := strings.Cut(a, " ")
	kindB, nameB, _ := strings.Cut(b, " ")
	if nameA == "" || nameB == "" {
		// Forms and sections come and go in the main part of a page.
		apart := []string{"dialog", "alertdialog", "header", "footer", "nav", "navigation", "aside"}
		return kindA == kindB || !slices.Contains(apart, kindA) && !slices.Contains(apart, kindB)
	}
	return has(nameA, nameB) || has(nameB, nameA)
}
