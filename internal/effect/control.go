package effect

import "strings"

// control is the page's account of an element that is worked. inpage/inspect/control.js has the details.
type control struct {
	// ID and Document tell the element from one that has taken its place.
	ID       int
	Document float64
	// Gone says that the element has left the page, with nothing like it in its place.
	Gone bool
	// Found says that the locator finds it, and it alone.
	Found   bool
	Context string

	Tag, Type, Role            string
	Value                      string
	Chosen                     []string
	Checked, Pressed           *bool
	Editor, ReadOnly, Disabled bool
	Invalid, Reachable         bool
	// FocusTaken says that another element has the focus.
	FocusTaken bool
	// Unanswered says that the last press was a check() of this box, which did not follow at once.
	Unanswered bool
	// First says that a list is at its first option.
	First     bool
	MaxLength int

	// Boxes leads to the row of fields that share one value, and Spread is what they hold together.
	Boxes, Spread string
	// Labels lead to what may draw a checkbox, each with a spot where a click hits no link.
	Labels []struct {
		Path string
		Spot map[string]any
	}

	// Visible is Playwright's word, and Seen says that a person sees the element itself.
	Visible, Seen, Focused bool
	// Face leads to the box around it or to what stands in for it, if that is not the element, and Shows is the text there.
	Face, Shows string
	// Framed says that Face is an editor's frame, and Opener leads to the button in the box.
	Framed              bool
	Opener, Placeholder string
	// Suggests marks a field with a <datalist>.
	Expanded, Suggests bool
	Segments           []segment
	Stepper            *struct{ Up, Down string }

	Page page
}

// page is as much of the whole page as shows that it has reacted.
type page struct {
	Text, Alerts                string
	Elements, Disabled, Dialogs int
}

// gained reports whether the page says text more often than it did, other than in an alert.
func (p page) gained(text string, before page) bool {
	count := func(p page) int {
		text := strings.ToLower(text)
		return strings.Count(strings.ToLower(p.Text), text) - strings.Count(strings.ToLower(p.Alerts), text)
	}
	return count(p) > count(before)
}

// stateBefore waits for the call's element.
func (a *action) stateBefore() control { return inspectField[control](a, "inspectControl") }

// stateAfter returns what has become of an element.
func (a *action) stateAfter(before control) control {
	c, answered := inspect[control](a, "inspectControlAgain", a.field(), float64(before.ID), before.Document, before.Context)
	c.Gone = c.Gone || !answered // its tab or frame has closed
	return c
}
