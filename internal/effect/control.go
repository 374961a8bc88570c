package effect

import (
	"errors"
	"strings"

	"github.com/prettyplay/prettyplay/internal/acting"
	"github.com/prettyplay/prettyplay/internal/op"
)

// control is the page's report on the element that an input is aimed at. inpage/inspect/control.js has the details.
type control struct {
	// ID and Document tell the element from one that has taken its place.
	ID       int
	Document float64
	// Gone says that the element has left the page, with nothing like it in its place.
	Gone bool
	// Found says that the locator finds it, and it alone.
	Found   bool
	Context string

	Tag, Type, Role string
	// Shows is the text in what a person takes for the field.
	Value, Shows               string
	On                         *bool
	Editor, ReadOnly, Disabled bool
	Visible, Drawn, Invalid    bool
	// TakesText marks an <input> that can be typed into, and StandIn a hidden <textarea> with an editor.
	TakesText, StandIn bool
	// Suggests marks a field with a <datalist>, and Segmented a date with a field for each part.
	Suggests, Segmented, Stepper bool
	// IsDate says that the call's text is a date. Boxes says that the text goes into a row of boxes.
	IsDate, Boxes bool
	// FocusTaken says that another element has the focus.
	FocusTaken bool
	// Unanswered says that the last click was a check() of this box, and the box did not change at once.
	Unanswered bool
	// First says that a list is at its first option.
	First bool

	Page page
}

// page summarises the whole page, just enough to tell whether it has reacted.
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

// stateBefore waits for the call's element, and fails as the call itself would.
func (a *action) stateBefore() control {
	text, _ := labelOf(a.value()).(string)
	if secret, ok := a.value().(op.Secret); ok {
		text = acting.Dots(secret)
	}
	o := op.Op{Method: "inspectControl", Class: op.Read, Locator: a.field(), Args: []any{text}, Timeout: a.op.Timeout}
	c, err := ask[control](a, o)
	if e, ok := errors.AsType[*op.Error](err); ok {
		e.Message = strings.Replace(e.Message, o.String(), a.op.String(), 1)
	}
	a.fail(err)
	return c
}

// stateAfter returns what has become of an element.
func (a *action) stateAfter(before control) control {
	c, answered := inspect[control](a, "inspectControlAgain", a.field(), float64(before.ID), before.Document, before.Context)
	c.Gone = c.Gone || !answered // its tab or frame has closed
	return c
}

// labelOf returns options with `{ label: x }` as `x`.
func labelOf(v any) any {
	switch v := v.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = labelOf(item)
		}
		return items
	case map[string]any:
		if len(v) == 1 && v["label"] != nil {
			return v["label"]
		}
	}
	return v
}
