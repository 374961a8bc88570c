package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// listener waits for one event of a tab.
type listener struct {
	ctx   context.Context
	tab   *tab
	event string
	value any
}

type dialog struct {
	tab          *tab
	origin       string
	defaultValue string
	answer       func(accept bool, text string)
}

// forever is the deadline of what waits as long as its context lasts.
func forever() time.Time { return time.Now().Add(24 * 365 * time.Hour) }

// listen begins to wait for an event, and returns the rest of the wait.
func (r *run) listen() method {
	s, t := r.s, r.tab
	l := &listener{ctx: r.ctx, tab: t, event: arg[string](r, 0)}
	s.update(func() { s.listeners = append(s.listeners, l) })
	if l.event == "filechooser" {
		t.page.CatchFileChoosers()
	}
	return func(r *run) (any, error) {
		arrived := func() bool { return l.value != nil }
		var err error
		if r.op.Method == "once" {
			err = t.until(r.ctx, forever(), arrived)
		} else {
			err = r.watch(arrived)
		}
		s.update(func() { s.listeners = slices.DeleteFunc(s.listeners, func(other *listener) bool { return other == l }) })
		switch {
		case arrived():
			return l.value, nil
		case errors.Is(err, errLate):
			return nil, r.fail(op.Timeout, "no %s came%s", l.event, r.waited())
		}
		return nil, err
	}
}

// emit hands an event to all who wait for it, and returns one of them. The caller holds mu.
func (t *tab) emit(event string, value any) (heard *listener) {
	for _, l := range t.s.listeners {
		if l.tab == t && l.event == event && l.value == nil && l.ctx.Err() == nil {
			l.value, heard = value, l
		}
	}
	return heard
}

func (t *tab) onDialog(e protocol.DialogOpened) {
	s := t.s
	id := s.nextID()
	s.dialogs[id] = &dialog{tab: t, origin: config.Origin(e.URL), defaultValue: e.DefaultValue, answer: e.Answer}
	// Dismissing beforeunload would undo the navigation that the step asked for.
	accept := s.settings.Browser.AcceptDialogs || e.Type == "beforeunload"
	if l := t.emit("dialog", op.Dialog{ID: id, Type: e.Type, Message: e.Message, DefaultValue: e.DefaultValue}); l != nil {
		// If step code listens for the dialog but never answers it, the dialog must not block later steps.
		context.AfterFunc(l.ctx, func() { s.update(func() { s.settleDialog(id, accept, nil) }) })
	} else {
		s.settleDialog(id, accept, nil)
		t.onUnclaimedDialog(e)
	}
}

// settleDialog answers a dialog unless it is answered already. The caller holds mu.
func (s *Session) settleDialog(id int, accept bool, text *string) bool {
	d := s.dialogs[id]
	if d == nil {
		return false
	}
	delete(s.dialogs, id)
	if text == nil {
		text = &d.defaultValue
	}
	d.answer(accept, *text)
	return true
}

func (r *run) answerDialog() (any, error) {
	id := arg[op.Dialog](r, 0).ID
	text, secret := r.text(1) // as in Playwright, accept() answers a prompt with no text
	r.s.mu.Lock()
	d := r.s.dialogs[id]
	r.s.mu.Unlock()
	if d != nil && secret {
		if err := r.allowSecret(d.origin); err != nil {
			return nil, err
		}
	}
	r.s.update(func() { r.sent = r.s.settleDialog(id, r.op.Method == "dialog.accept", &text) })
	if !r.sent {
		return nil, r.fail(op.Invalid, "the dialog is answered already")
	}
	return nil, nil
}
