package browser

import (
	"maps"
	"slices"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/nearest"
	"github.com/prettyplay/prettyplay/internal/op"
)

func (d *devices) modifiers() (mask protocol.Modifiers) {
	for _, k := range d.keys {
		mask |= modifierMasks[k.name]
	}
	return mask
}

func (r *run) keyNamed(name string) (key, error) {
	if name == "ControlOrMeta" {
		name = "Control"
		if r.s.browser.conn.Mac() {
			name = "Meta"
		}
	}
	k, known := keys()[name]
	if !known {
		e := r.fail(op.Invalid, "there is no key %s", op.Quote(name))
		if near := nearest.Of(name, slices.Sorted(maps.Keys(keys())), 1); len(near) > 0 {
			e.Hints = []string{"the nearest is " + op.Quote(near[0]) + "; to type text, use fill or pressSequentially"}
		}
		return k, e
	}
	if _, byName := keys()[k.shifted]; byName && name != k.code {
		k.shifted = "" // the name "a" types "a" even with Shift held; the code "KeyA" does not
	}
	return k, nil
}

func (r *run) keyEvent(k key, down bool) protocol.Key {
	modifiers := r.tab.input.modifiers()
	if modifiers&protocol.Shift != 0 && k.shifted != "" {
		k.name = k.shifted
	}
	event := protocol.Key{Down: down, Name: k.name, Code: k.code, Number: k.number, Location: k.location, Modifiers: modifiers}
	if down && modifiers&^protocol.Shift == 0 {
		event.Text = k.text()
	}
	return event
}

func (r *run) pushKey(k key) {
	in := r.tab.input
	if k.name == "Escape" && in.dragging {
		r.cancelDrag()
		return
	}
	_, repeated := in.keys[k.code]
	in.keys[k.code] = k
	event := r.keyEvent(k, true)
	event.Repeat = repeated
	r.dispatch(event)
}

func (r *run) liftKey(k key) {
	delete(r.tab.input.keys, k.code)
	r.dispatch(r.keyEvent(k, false))
}

// strike presses keys in order and releases them in reverse.
func (r *run) strike(chord ...key) error {
	r.sent = true
	for _, k := range chord {
		r.pushKey(k)
	}
	// Send the press first and wait for it: it may move the focus, and the release goes to the new focus.
	err := r.flush()
	if err == nil {
		err = sleep(r.ctx, r.delay())
	}
	for _, k := range slices.Backward(chord) {
		r.liftKey(k)
	}
	if err != nil {
		return err
	}
	return r.flush()
}

func (r *run) keyDown() (any, error) { return r.oneKey(r.pushKey) }
func (r *run) keyUp() (any, error)   { return r.oneKey(r.liftKey) }

func (r *run) oneKey(move func(key)) (any, error) {
	k, err := r.keyNamed(arg[string](r, 0))
	if err != nil {
		return nil, err
	}
	return r.unaimed(func() error {
		move(k)
		return nil
	})
}

// focusForKeys focuses the operation's element, if it names one.
func (r *run) focusForKeys() (outcome, error) {
	if len(r.op.Locator) == 0 {
		return outcome{}, r.calm(allWork)
	}
	return r.retry(func() (outcome, error) { return r.askBeforeInput("focusForKeys") })
}

func (r *run) askBeforeInput(method string, args ...any) (outcome, error) {
	o, err := r.ask(allWork, method, args...)
	if err == nil && o.ok() && r.overtaken() {
		return overtakenOutcome, nil
	}
	return o, err
}

func (r *run) press() (any, error) {
	var chord []key
	for _, name := range splitChord(arg[string](r, 0)) {
		k, err := r.keyNamed(name)
		if err != nil {
			return nil, err
		}
		chord = append(chord, k)
	}
	if _, err := r.focusForKeys(); err != nil {
		return nil, err
	}
	if err := r.strike(chord...); err != nil {
		return nil, err
	}
	if err := r.barrier(r.tab.page.Ping(), func() bool { return true }); err != nil || len(r.op.Locator) == 0 {
		return nil, err
	}
	return nil, r.followNavigation()
}

func (r *run) typeText() (any, error) {
	text, secret := r.text(0)
	o, err := r.focusForKeys()
	if err != nil {
		return nil, err
	}
	defer r.watchForPassword(text, o)()
	for i, c := range text {
		var err error
		if i > 0 { // a field may pass the focus on, a moment after each key
			err = r.calm(dueWork)
		}
		if err == nil && secret {
			err = r.allowSecretAtFocus()
		}
		if err != nil {
			return nil, err
		}
		if k, known := keys()[string(c)]; known {
			k.shifted = ""
			err = r.strike(k)
		} else if err = sleep(r.ctx, r.delay()); err == nil {
			err = r.insert(string(c))
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (r *run) insert(text string) error {
	r.sent = true
	r.dispatch(protocol.Text(text))
	return r.flush()
}

func (r *run) insertText() (any, error) {
	text, secret := r.text(0)
	err := r.calm(allWork)
	if err == nil && secret {
		err = r.allowSecretAtFocus()
	}
	if err != nil {
		return nil, err
	}
	defer r.watchForPassword(text, outcome{})()
	return nil, r.insert(text)
}

func (r *run) fill() (any, error) {
	text, secret := r.text(0)
	o, err := r.retry(func() (outcome, error) {
		if !secret {
			return r.askBeforeInput("fill", text)
		}
		// The value goes to no document before its origin is known.
		o, err := r.askBeforeInput("origin")
		if err != nil || !o.ok() {
			return o, err
		}
		origin, err := decode[string](o.Value)
		if err == nil {
			err = r.allowSecret(config.Origin(origin))
		}
		if err != nil {
			return o, err
		}
		return r.askAt(o.at, question{Method: "fill", Args: []any{text}, Token: r.token, Wait: r.op.Timeout > 0})
	})
	needsKeys, err := valueOf[bool](o, err)
	if err != nil {
		return nil, err
	}
	if !needsKeys {
		r.noteInput()
		return nil, nil
	}
	if secret { // the page may have moved the focus
		if err := r.allowSecretAtFocus(); err != nil {
			return nil, err
		}
	}
	if text == "" {
		return nil, r.strike(keys()["Delete"])
	}
	defer r.watchForPassword(text, o)()
	return nil, r.insert(text)
}
