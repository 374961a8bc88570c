package browser

import (
	"errors"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

type point = protocol.Point

var buttonMasks = map[string]int{"left": 1, "right": 2, "middle": 4}

func (r *run) mouseEvent(action protocol.MouseAction, button string, count int) {
	in := r.tab.input
	r.dispatch(protocol.Mouse{Action: action, At: in.at, Button: button, Buttons: in.buttons, Count: count, Modifiers: in.modifiers()})
}

func (r *run) dragEvent(action protocol.DragAction) {
	r.dispatch(protocol.Drag{Action: action, At: r.tab.input.at, Modifiers: r.tab.input.modifiers()})
}

// moveTo moves the mouse in the number of steps that the option of that name gives.
func (r *run) moveTo(to point, steps float64) error {
	in := r.tab.input
	from, n := in.at, max(1, int(steps))
	held := "none"
	for _, button := range []string{"middle", "right", "left"} {
		if in.buttons&buttonMasks[button] != 0 {
			held = button
		}
	}
	for i := 1; i <= n; i++ {
		// Moves that arrive together are merged into one.
		if i > 1 {
			if err := r.flush(); err != nil {
				return err
			}
		}
		part := float64(i) / float64(n)
		in.at = point{X: from.X + (to.X-from.X)*part, Y: from.Y + (to.Y-from.Y)*part}
		switch {
		case in.dragging:
			r.dragEvent(protocol.DragOver)
		case held == "left":
			if err := r.moveAndCatchDrag(); err != nil {
				return err
			}
		default:
			r.mouseEvent(protocol.Move, held, 0)
		}
	}
	return nil
}

// moveAndCatchDrag takes over the drag that a move may start, which the browser would hand to the desktop.
func (r *run) moveAndCatchDrag() error {
	t := r.tab
	t.page.CatchDrags(true)
	defer t.page.CatchDrags(false)
	r.s.update(func() { t.dragCaught = false })
	r.mouseEvent(protocol.Move, "left", 0)
	if err := r.flush(); err != nil {
		return err
	}
	for _, f := range t.allFrames() {
		var started bool
		if err := r.call(f, &started, "guardDragStarted"); err != nil && !errors.Is(err, protocol.ErrGone) {
			return err
		}
		if !started {
			continue
		}
		err := t.until(r.ctx, time.Now().Add(overtime), func() bool { return t.dragCaught })
		if err == nil {
			t.input.dragging = true
			r.dragEvent(protocol.DragEnter)
		} else if !errors.Is(err, errLate) {
			return err
		}
	}
	return nil
}

func (r *run) buttonDown(button string, count int) {
	r.tab.input.buttons |= buttonMasks[button]
	if !r.tab.input.dragging {
		r.mouseEvent(protocol.Press, button, count)
	}
}

func (r *run) buttonUp(button string, count int) {
	in := r.tab.input
	in.buttons &^= buttonMasks[button]
	if !in.dragging {
		r.mouseEvent(protocol.Release, button, count)
		return
	}
	r.dragEvent(protocol.Drop)
	in.dragging = false
}

// clickGap parts the clicks of a double click. An app that detects one by the
// clock takes two presses in the same millisecond for one.
const clickGap = 2 * time.Millisecond

// clickHere presses and releases as the method and its options say.
func (r *run) clickHere() error {
	button, count := option(r, "button", "left"), int(option(r, "clickCount", 1.0))
	if r.op.Method == "dblclick" || r.op.Method == "mouse.dblclick" {
		count = 2
	}
	pause := r.pause
	if count > 1 && r.s.browser.countsClicks {
		pause = func(d time.Duration) error {
			r.dispatch(protocol.Pause(d))
			return nil
		}
	}
	for i := 1; i <= count; i++ {
		r.buttonDown(button, i)
		err := pause(r.delay())
		r.buttonUp(button, i)
		if err == nil && i < count {
			err = pause(max(r.delay(), clickGap))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unaimed sends input that names no element, once the app is ready for it.
func (r *run) unaimed(input func() error) (any, error) {
	if err := r.calm(allWork); err != nil {
		return nil, err
	}
	r.sent = true
	if err := input(); err != nil {
		return nil, err
	}
	return nil, r.flush()
}

func (r *run) pointArgs() point { return point{X: arg[float64](r, 0), Y: arg[float64](r, 1)} }

func (r *run) mouseClick() (any, error) {
	return r.unaimed(func() error { return errors.Join(r.moveTo(r.pointArgs(), 1), r.clickHere()) })
}

func (r *run) mouseMove() (any, error) {
	return r.unaimed(func() error { return r.moveTo(r.pointArgs(), option(r, "steps", 1.0)) })
}

func (r *run) mouseDown() (any, error) {
	return r.unaimed(func() error {
		r.buttonDown(option(r, "button", "left"), int(option(r, "clickCount", 1.0)))
		return nil
	})
}

func (r *run) mouseUp() (any, error) {
	return r.unaimed(func() error {
		r.buttonUp(option(r, "button", "left"), int(option(r, "clickCount", 1.0)))
		return nil
	})
}

func (r *run) mouseWheel() (any, error) {
	return r.unaimed(func() error {
		r.dispatch(protocol.Wheel{At: r.tab.input.at, By: r.pointArgs(), Modifiers: r.tab.input.modifiers()})
		return nil
	})
}
