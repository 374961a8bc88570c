package browser

import (
	"errors"
	"maps"
	"slices"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

// gesture is the pointer input under way, and the verdict of its guard (inpage/guard.js) on where that input landed.
type gesture struct {
	token   int
	verdict string // "landed", "blocked", or nothing yet
}

// aim is the argument of the in-page method of that name.
type aim struct {
	Position any `json:"position,omitempty"`
	// Enabled asks for an element that is not disabled.
	Enabled bool `json:"enabled"`
	// Guard is the kind of event that must reach the element: "press", "move" or none.
	Guard   string `json:"guard"`
	Gesture int    `json:"gesture"`
	// Frames asks to watch the element for two animation frames, even if nothing could be moving it.
	Frames bool `json:"frames"`
	// Nudge, from 1 to 3, picks another scroll alignment, after something in a parent frame covered the element.
	Nudge int `json:"nudge"`
}

// target is the in-page answer to an aim.
type target struct {
	point
	// Guarded says that the guard will see the event. It cannot inside an embedded document.
	Guarded bool
}

// pointAt waits until the element can take the pointer, moves there, and calls act.
//
// The move and what act sends share a round trip. That is safe because a guard
// in the page swallows a press that would reach another element, and the
// gesture is then tried again.
func (r *run) pointAt(locator op.Locator, a aim, steps float64, act func() error) (outcome, error) {
	a.Frames = r.s.settings.Browser.WaitFrames
	nudges, cleared := 0, false
	return r.retry(func() (outcome, error) {
		r.s.update(func() {
			a.Gesture = r.s.nextID()
			r.tab.gesture = gesture{token: a.Gesture}
		})
		var guarded []*frame
		defer func() {
			for _, f := range guarded {
				f.start("guardRelease", a.Gesture)
			}
		}()
		look := func() (outcome, error) {
			o, err := r.aimAt(locator, a, &guarded)
			a.Nudge = 0
			if o.Cause == op.Blocked && o.Value != nil && nudges < 3 {
				nudges++
				a.Nudge = nudges
			}
			return o, err
		}
		o, err := look()
		if err == nil && o.Clear != nil && !cleared && r.tab.input.buttons == 0 {
			cleared = true
			err = errors.Join(r.moveTo(*o.Clear, 1), r.flush())
		}
		if err != nil || !o.ok() {
			return o, err
		}
		to, err := decode[target](o.Value)
		if err != nil {
			return o, err
		}
		release, err := r.holdModifiers()
		if err != nil {
			return o, err
		}
		defer release()
		if a.Guard == "move" && to.point == r.tab.input.at {
			to.Guarded = false // Firefox sends no event for a move to where the pointer is
		}
		if err := r.moveTo(to.point, steps); err != nil {
			return o, err
		}
		if a.Guard == "press" && (!to.Guarded || len(r.tab.allFrames()) > 1) {
			// A frame could come under the pointer with no guard in it, so look again after the move.
			if err := r.flush(); err != nil {
				return o, err
			}
			if o, err = look(); err != nil || !o.ok() {
				return o, err
			}
			if moved, err := decode[target](o.Value); moved.point != to.point || err != nil {
				return outcome{Interim: true, Cause: op.Blocked, Reason: "the element moves away from the pointer"}, err
			}
		}
		wasSent := r.sent
		r.sent = true
		if err := errors.Join(act(), r.flush()); err != nil {
			return o, err
		}
		guarded = slices.DeleteFunc(guarded, func(f *frame) bool { return f == o.at.frame })
		missed, swallowed, err := r.missed(o.at.frame, a, to)
		if missed {
			r.sent = wasSent || !swallowed
			if a.Guard == "press" {
				r.tab.input.buttons = 0 // the page saw no press, so it is owed no release
			}
			// Interim, so that even an operation that looks only once tries again: the miss has changed what is
			// under the pointer.
			return outcome{Interim: true, Cause: op.Blocked, Reason: "another element takes the pointer as soon as it arrives"}, err
		}
		return o, err
	})
}

// aimAt finds the point to move to, and checks that each parent frame lets the pointer through to it. If a
// parent frame is in the way, the failed outcome still has the point as its Value.
func (r *run) aimAt(locator op.Locator, a aim, guarded *[]*frame) (outcome, error) {
	q, err := r.prepare(allWork)
	if err != nil {
		return outcome{}, err
	}
	o, err := r.locate(locator, q)
	if err != nil || !o.ok() {
		return o, err
	}
	at := o.at
	// The browser routes input among processes by the last frame that it drew.
	a.Frames = a.Frames || at.frame.doc.Remote()
	q.Method, q.Args = "aim", []any{a}
	*guarded = append(*guarded, at.frame)
	if o, err = r.askAt(at, q); err != nil || !o.ok() {
		if err == nil {
			*guarded = (*guarded)[:len(*guarded)-1]
		}
		return o, err
	}
	to, err := decode[target](o.Value)
	if err != nil {
		return o, err
	}
	q.Method, q.Ledger = "aimThrough", nil
	for _, door := range slices.Backward(at.above) {
		q.Args = []any{a, door.element, to.point, door.inner}
		*guarded = append(*guarded, door.frame)
		through, err := r.askAt(place{frame: door.frame, view: door.view}, q)
		if err != nil || !through.ok() {
			if !through.Interim {
				through.Value = o.Value
			}
			return through, err
		}
	}
	if r.overtaken() {
		return overtakenOutcome, nil
	}
	return o, nil
}

// missed releases the guard and reports whether the gesture failed to reach its
// element, and if so whether the guard kept it from the page.
func (r *run) missed(f *frame, a aim, to target) (missed, swallowed bool, err error) {
	t := r.tab
	expected := a.Guard != "" && to.Guarded
	release := f.start("guardRelease", a.Gesture)
	err = r.barrier(release.Call, func() bool { return !expected || t.gesture.verdict != "" })
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	// A notice that is late or lost must not pass for a miss, or the click would be sent again.
	if t.gesture.verdict == "" && release.Answered() {
		answer, _ := release.Result() // a document that has gone gives none
		t.gesture.verdict, _ = decode[string]([]byte(answer))
	}
	// A frame that the click removed may have had no time to report.
	vanished := t.closed || f.id != t.id && t.frames[f.id] != f
	swallowed = t.gesture.verdict == "blocked"
	missed = swallowed || expected && t.gesture.verdict == "" && !vanished
	if missed {
		t.wakes++
	}
	return missed && err == nil, swallowed, err
}

// holdModifiers makes the keys in the option "modifiers" the only modifiers held.
func (r *run) holdModifiers() (restore func(), err error) {
	names, given := r.op.Options["modifiers"].([]any)
	if !given {
		return func() {}, nil
	}
	wanted := map[string]key{}
	for _, name := range names {
		text, _ := name.(string)
		k, err := r.keyNamed(text)
		if err != nil {
			return nil, err
		}
		wanted[k.code] = k
	}
	before := maps.Clone(r.tab.input.keys)
	r.setModifiers(wanted)
	return func() {
		r.setModifiers(before)
		_ = r.flush() // the gesture's own result stands
	}, nil
}

func (r *run) setModifiers(wanted map[string]key) {
	for _, name := range []string{"Alt", "Control", "Meta", "Shift"} {
		k := keys()[name]
		_, held := r.tab.input.keys[k.code]
		if _, want := wanted[k.code]; want && !held {
			r.pushKey(k)
		} else if held && !want {
			r.liftKey(k)
		}
	}
}

func nothing() error { return nil }

func (r *run) clickElement() (outcome, error) {
	a, act := aim{Position: r.op.Options["position"], Enabled: true, Guard: "press"}, r.clickHere
	if r.flag("trial") || option(r, "clickCount", 1.0) < 1 {
		a.Guard, act = "", nothing
	}
	return r.pointAt(r.op.Locator, a, option(r, "steps", 1.0), act)
}

func (r *run) click() (any, error) {
	if _, err := r.clickElement(); err != nil {
		return nil, err
	}
	return nil, r.followNavigation()
}

func (r *run) hover() (any, error) {
	a := aim{Position: r.op.Options["position"], Guard: "move"}
	if r.tab.input.buttons != 0 {
		a.Guard = "" // the move may be part of a native drag, which has no mouse events
	}
	_, err := r.pointAt(r.op.Locator, a, 1, nothing)
	return nil, err
}

func (r *run) dragTo() (any, error) {
	source, grab := aim{Position: r.op.Options["sourcePosition"], Guard: "press"}, func() error {
		r.buttonDown("left", 1)
		return nil
	}
	if r.flag("trial") {
		source.Guard, grab = "", nothing
	}
	defer r.letGo()
	if _, err := r.pointAt(r.op.Locator, source, 1, grab); err != nil {
		return nil, err
	}
	// A page that shows what is being dragged under the pointer must not stop the drop, so there is no guard.
	if _, err := r.pointAt(arg[op.Locator](r, 0), aim{Position: r.op.Options["targetPosition"]}, option(r, "steps", 1.0), nothing); err != nil || r.flag("trial") {
		return nil, err
	}
	// An app may work out what is under the pointer only in its next render.
	if err := r.calm(briefWork); err != nil {
		return nil, err
	}
	r.buttonUp("left", 1)
	return nil, r.flush()
}

// letGo releases the button of a drag that went wrong, and drops nothing.
func (r *run) letGo() {
	if r.holds && r.tab.input.buttons&buttonMasks["left"] != 0 {
		r.cancelDrag()
		r.buttonUp("left", 1)
	}
}

func (r *run) cancelDrag() {
	if r.tab.input.dragging {
		r.dragEvent(protocol.DragCancel)
		r.tab.input.dragging = false
	}
}

func (r *run) setChecked(want bool) (any, error) {
	o, err := r.retry(func() (outcome, error) { return r.ask(allWork, "needsClick", want) })
	if needed, err := valueOf[bool](o, err); err != nil || !needed {
		return nil, err
	}
	if o, err = r.clickElement(); err != nil || r.flag("trial") {
		return nil, err
	}
	if err := r.followNavigation(); err != nil {
		return nil, err
	}
	if err = r.confirmChecked(o.at, want, true); err != nil && r.s.MessagesSent() > 0 {
		err = r.confirmChecked(o.at, want, false) // the server may be the one to tick it
	}
	return nil, unlessClosed(err)
}

func (r *run) confirmChecked(clicked place, want, atOnce bool) error {
	_, err := r.retry(func() (outcome, error) {
		q, err := r.prepare(allWork)
		if err != nil {
			return outcome{}, err
		}
		q.Method, q.Args = "tookClick", []any{want, atOnce}
		o, err := r.askAt(place{frame: clicked.frame, parts: clicked.parts}, q)
		if errors.Is(err, protocol.ErrGone) { // the click submitted its form
			return outcome{}, nil
		}
		return o, err
	})
	return err
}
