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

// devices are a tab's mouse and keyboard. Only the holder of turn uses them.
type devices struct {
	turn chan struct{}

	at       point
	buttons  int            // the mask of those held
	dragging bool           // a native drag is under way
	keys     map[string]key // those held, by code
}

func newDevices() *devices { return &devices{turn: make(chan struct{}, 1), keys: map[string]key{}} }

// holding runs m with the mouse and keyboard to itself.
func holding(m method) method {
	return func(r *run) (any, error) {
		if err := r.take(); err != nil {
			return nil, err
		}
		defer r.yield()
		return m(r)
	}
}

// take waits for the mouse and keyboard, unless the operation holds them already.
func (r *run) take() error {
	if r.holds {
		return nil
	}
	select {
	case r.tab.input.turn <- struct{}{}:
		r.holds = true
		return nil
	case <-r.ctx.Done():
		return context.Cause(r.ctx)
	}
}

func (r *run) yield() {
	if r.holds {
		if len(r.queued) > 0 { // the releases of keys and buttons that a failed operation has queued
			r.tab.send(r.queued)
		}
		r.holds, r.queued = false, nil
		<-r.tab.input.turn
	}
}

// dispatch queues an input event. Events share one round trip until flush.
func (r *run) dispatch(event protocol.Input) {
	if len(r.queued) == 0 {
		r.noteInput()
		r.tieToTab()
		r.forgetDownload()
	}
	r.queued = append(r.queued, event)
}

// flush sends the events dispatched so far, and waits until the page has handled them.
func (r *run) flush() error {
	events := r.queued
	if len(events) == 0 {
		return nil
	}
	r.queued = nil
	return unlessClosed(r.await(r.tab.send(events)))
}

// pause flushes and then waits, if d is not zero.
func (r *run) pause(d time.Duration) error {
	if d <= 0 {
		return nil
	}
	if err := r.flush(); err != nil {
		return err
	}
	return sleep(r.ctx, d)
}

// barrier waits for the reply to a call that was sent after input. By then the page has reported any navigation that the input
// began. A page that is navigating does not reply, so barrier also returns once a navigation is pending and enough is true.
func (r *run) barrier(call *protocol.Call, enough func() bool) error {
	for {
		r.s.mu.Lock()
		done, changed := r.tab.pending != nil && enough(), r.s.changed
		r.s.mu.Unlock()
		if done {
			return nil
		}
		select {
		case <-changed:
			continue
		case <-call.Done():
		case <-r.ctx.Done():
		case <-time.After(overtime):
		}
		if err := r.await(call); !errors.Is(err, protocol.ErrGone) {
			return unlessClosed(err)
		}
		return nil
	}
}

// text returns an argument that is typed, and whether it is a secret.
func (r *run) text(i int) (text string, secret bool) {
	if s := arg[op.Secret](r, i); s.Name != "" {
		r.s.secrets.Add("{{ "+s.String()+" }}", s.Reveal())
		return s.Reveal(), true
	}
	return arg[string](r, i), false
}

// allowSecret refuses origins other than the app's and the allowed ones.
func (r *run) allowSecret(origin string) error {
	home := r.s.appOrigin()
	if origin != "" && (origin == home || slices.Contains(r.s.settings.AllowedOrigins, origin)) {
		return nil
	}
	if origin == "" {
		return r.fail(op.Refused, "a secret is typed only on the app's origin or an allowed one, and this page has no http(s) origin")
	}
	return r.fail(op.Refused, "a secret is typed only on the app's origin (%s), not on %s: if that site is trusted, add it to allowed_origins", home, origin)
}

// allowSecretAtFocus checks the frame that the keyboard would type into now.
func (r *run) allowSecretAtFocus() error {
	f, err := r.tab.mainFrame(r.ctx, r.answerBy())
	for err == nil && f != nil {
		var focus struct {
			Origin string
			Frame  int
		}
		if err = r.call(f, &focus, "actFocusHolder"); err == nil && focus.Frame == 0 {
			r.typedInto = f
			return r.allowSecret(config.Origin(focus.Origin))
		} else if err == nil {
			f, err = f.child(r.ctx, focus.Frame)
		}
	}
	if err != nil {
		return err
	}
	return r.allowSecret("")
}

// hideWhatWasKept masks the part of a typed secret that the field has kept, as when maxlength cuts it short.
func (r *run) hideWhatWasKept() {
	if r.typedInto == nil || !r.sent {
		return
	}
	r.s.mu.Lock()
	leaving := r.tab.excuse() != ""
	r.s.mu.Unlock()
	var kept string
	if !leaving && r.call(r.typedInto, &kept, "focusedValue") == nil {
		r.s.secrets.AddRest(kept)
	}
}
