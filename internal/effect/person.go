package effect

// This file adds the small things that a person does without thinking, and that Playwright's calls leave out: leaving a field,
// closing its popup, and moving the pointer off something that it holds open.

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/internal/acting"
	"github.com/prettyplay/prettyplay/internal/op"
)

// remedy is the page's advice on how to free what the focus or the pointer is blocking. See inpage/inspect/person.js.
type remedy struct {
	Leave, Uncover bool
	MoveTo         *struct{ X, Y float64 }
}

// apply carries out r and returns it as a statement. That is empty if r asks for nothing, or could not be carried out.
func (a *action) apply(r remedy) string {
	var field op.Locator
	if len(a.op.Locator.Root()) > 0 {
		field = a.inRoot(":read-write:focus")
	}
	switch {
	case r.Leave && a.send("ui.leave", field):
		return "await " + op.Op{Method: "ui.leave", Locator: field}.String() + ";"
	case r.Uncover:
		_, err := ask[any](a, op.Op{Method: "ui.uncover", Class: op.Input, Locator: a.op.Locator, Timeout: a.op.Timeout})
		a.fail(err)
		return "await ui.uncover(field);"
	case r.MoveTo != nil && a.send("mouse.move", nil, r.MoveTo.X, r.MoveTo.Y):
		return fmt.Sprintf("await page.mouse.move(%v, %v);", r.MoveTo.X, r.MoveTo.Y)
	}
	return ""
}

// work makes the call's input, after an act that frees its element if that needs one.
func (a *action) work(input func(*action)) {
	a.freeElement(false)
	input(a)
	// A toast may have come only while the call was waiting.
	if e, ok := errors.AsType[*op.Error](a.err); ok && e.Cause == op.Blocked && !e.Sent && !a.sent && a.first == "" {
		if a.err = nil; a.freeElement(true) {
			input(a)
		} else {
			a.fail(e)
		}
	}
}

// freeElement leaves the field that keeps the call's element disabled, or clears away what covers it.
// A call that sets a value may need no click, so a cover matters to it only once it has been blocked.
func (a *action) freeElement(blocked bool) (acted bool) {
	m := a.op.Meaning()
	if !m.Pointer && (m.Keys || m.Does < op.Entering) { // it does not wait for its element to be enabled or uncovered
		return false
	}
	r, _ := inspect[remedy](a, "inspectObstacle", a.op.Locator)
	if (r.MoveTo != nil || r.Uncover && !blocked) && !m.Pointer {
		return false
	}
	a.first = a.apply(r)
	return a.first != ""
}

// finish makes the act with which a person ends a step whose last input is this one.
// Earlier inputs need none, since the next one takes the focus and the pointer.
func (a *action) finish(ctx context.Context) {
	a.ctx = ctx // the run's context has ended
	if a.typed != nil && a.word.Options["leave"] == nil {
		a.leaveField(*a.typed)
	} else if m := a.op.Meaning(); m.Pointer && m.Does != op.Pointing {
		r, _ := inspect[remedy](a, "inspectHeldToast", a.inRoot("html"))
		a.then = a.apply(r)
	}
}

// beforeTyping has the page note what is visible now, so that it can recognise a list of suggestions that appears later.
func (a *action) beforeTyping(c control) (hearsKeys bool) {
	if c.Visible && !c.Disabled && !c.ReadOnly {
		hearsKeys, _ = inspect[bool](a, "inspectBeforeTyping", a.field())
	}
	return hearsKeys
}

// leaveField leaves a field, so that change and blur fire, and gives it the focus
// back for a key that the next step may press. The act is kept only if the page takes notice.
func (a *action) leaveField(before control) {
	field, _ := inspect[struct{ Done, Listens, ListensAbove bool }](a, "inspectTypedField", a.field())
	typed, requests := a.stateAfter(before), a.requestCount()
	if !field.Done || !typed.Found || !a.send("blur", a.field()) {
		return
	}
	a.settle()
	changed := func(c control) bool {
		return c.Gone || c.Page != typed.Page || c.Value != typed.Value || c.Invalid != typed.Invalid
	}
	left, asked := a.stateAfter(typed), a.requestCount() != requests
	if field.ListensAbove && !field.Listens && !asked { // a framework listens for all its fields at once
		left = a.awaitState(typed, acting.Late, changed)
	}
	if left.Found && left.Document == typed.Document && !left.FocusTaken {
		a.send("focus", a.field())
	}
	if left.complains(typed) && !asked && a.takesBackComplaint(typed) {
		return
	}
	switch {
	case !field.Listens && !asked && !changed(left):
	case a.word.Method == "ui.type":
		a.word.Options["leave"] = true
	default:
		a.then = strings.TrimSpace(a.then + "\nawait field.blur();\nawait field.focus();")
	}
}

// complains reports whether an error has come since before.
func (c control) complains(before control) bool {
	return c.Found && (c.Invalid && !before.Invalid || c.Page.Alerts != "" && before.Page.Alerts == "")
}

// takesBackComplaint types the text again, upon which many forms drop the error that
// leaving the field raised. If so, the page is as the sentence alone would have left it.
func (a *action) takesBackComplaint(typed control) bool {
	if a.op.Plain().Method != "fill" || !a.send("fill", a.field(), a.value()) {
		return false
	}
	a.settle()
	now := a.stateAfter(typed)
	return now.Value == typed.Value && !now.complains(typed)
}

// requestCount counts the page's requests, and the messages that the action has sent to sockets and workers.
func (a *action) requestCount() int {
	requests, _ := inspect[[]any](a, "requests", nil)
	return len(requests) + a.w.page.MessagesSent()
}
