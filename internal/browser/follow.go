package browser

// This file decides which tab a step works on when a popup closes itself.
//
// A step that begins on a popup which is about to close was meant for the opener,
// and goes on there. A step that has reached an element of the popup with an input
// stays with the popup, so that its Save never becomes the opener's Save.

import (
	"errors"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

// Tie keeps all runs of one step, retries and heals too, on the tab that the step has sent input to. The zero value is ready.
type Tie struct {
	tab *tab // guarded by the session's mu
}

// TiedDriver is [Session.Driver] for a step that may run more than once.
func (s *Session) TiedDriver(tie *Tie) op.Driver {
	d := s.newDriver(WholeAnswer)
	s.mu.Lock()
	defer s.mu.Unlock()
	// Stay on the closed tab, unless a newer one is current: that is the popup opened again, as in a group's recovery.
	if t := tie.tab; t != nil && t.closed && slices.Index(s.tabs, d.first) < slices.Index(s.tabs, t) {
		d.first = t
	}
	d.tie = tie
	return d
}

// tieToTab keeps the step on the tab that it is on.
func (r *run) tieToTab() {
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	if r.op.Tab == "" {
		r.driver.tie.tab = r.tab
	}
}

// noteReach ties the step to its tab once an input has found its element there.
func (r *run) noteReach(method string, o outcome, err error) {
	if r.op.Class != op.Input || method == "calm" || method == "enterFrame" {
		return
	}
	// These two make their input during the call, so if no reply came, that input may have closed the tab.
	lost := err != nil && (method == "selectOption" || method == "setFiles")
	r.closedIt = lost && !r.held // if it was waiting, the work that it waited for may have closed the tab
	if lost || err == nil && (o.ok() || o.Cause == op.Blocked) {
		r.tieToTab()
	}
}

// following runs do, and runs it again on the opener if the tab closes under a step that is not tied to it.
func (r *run) following(do method) (any, error) {
	value, err := do(r)
	for errors.Is(err, protocol.ErrClosed) && !r.sent && r.moveToOpener() {
		value, err = r.method()(r)
	}
	if r.closedIt {
		err = unlessClosed(err)
	}
	if r.tab != nil && (r.sent || err == nil && (r.op.Class == op.Input || r.op.Class == op.Navigation)) {
		r.tieToTab()
	}
	return value, err
}

func (r *run) moveToOpener() (moved bool) {
	// A command may fail a moment before the browser tells why.
	if r.op.Tab != "" || r.s.until(r.ctx, time.Now().Add(overtime), func() bool { return r.tab.closed }) != nil {
		return false
	}
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	if r.driver.tie.tab == r.tab || r.s.current.closed {
		return false
	}
	r.tab, r.driver.moved = r.s.current, r.s.current
	return true
}

// unlessClosed ignores ErrClosed. Use it after an input: a click that closes its own tab has succeeded.
func unlessClosed(err error) error {
	if errors.Is(err, protocol.ErrClosed) {
		return nil
	}
	return err
}
