package bidi

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// inputState is what a tab's input has to remember.
type inputState struct {
	mu   sync.Mutex
	last *protocol.Call // the browser runs commands side by side, so each batch waits for the one before

	// Used only by the batch under way.
	held map[string]string // the frame in which each key went down, by its code

	drag *drag // guarded by the browser's mu
}

func (t *tab) Input(events ...protocol.Input) *protocol.Call {
	t.input.mu.Lock()
	defer t.input.mu.Unlock()
	before := t.input.last
	t.input.last = protocol.AsyncCall(func() error {
		if before != nil {
			<-before.Done()
		}
		err := t.perform(events)
		if errors.Is(goneIfLost(err), protocol.ErrGone) { // input that replaces its own document has done its work
			return nil
		}
		return err
	})
	return t.input.last
}

// batch is a run of actions in one frame. Each source pauses while another acts, which keeps them in order.
type batch struct {
	tab     *tab
	frame   string
	sources []source
	ticks   int
	clicks  int // in a row, as the browser will count them
}

func (b *batch) add(frame, kind string, a action) error {
	if frame != b.frame {
		if err := b.flush(); err != nil {
			return err
		}
		b.frame = frame
	}
	// The browser forgets the last batch's clicks only after the first tick, so that is left empty.
	b.ticks = max(b.ticks, 1)
	if !slices.ContainsFunc(b.sources, func(s source) bool { return s.Type == kind }) {
		b.sources = append(b.sources, source{kind, kind, slices.Repeat([]action{{Type: "pause"}}, b.ticks)})
	}
	for i, s := range b.sources {
		next := action{Type: "pause"}
		if s.Type == kind {
			next = a
		}
		b.sources[i].Actions = append(s.Actions, next) //nolint:gocritic // s is a copy of that element
	}
	b.ticks++
	return nil
}

func (b *batch) flush() error {
	if b.ticks == 0 {
		return nil
	}
	// The keyboard's modifiers count only in a command that names it.
	if !slices.ContainsFunc(b.sources, func(s source) bool { return s.Type == "key" }) {
		b.sources = append(b.sources, source{"key", "key", []action{}})
	}
	actions := performActions{in{b.frame}, b.sources}
	b.sources, b.ticks, b.clicks = nil, 0, 0
	err := b.tab.send(actions).Err()
	if refusedAs(err, "move target out of bounds") {
		return protocol.Unsupported("moving the mouse outside the viewport")
	}
	return err
}

var buttons = map[string]int{"left": 0, "middle": 1, "right": 2}

func (t *tab) perform(events []protocol.Input) error {
	if err := t.takeFocus(); err != nil {
		return err
	}
	focused, err := t.keyboardTarget(events)
	if err != nil {
		return err
	}
	b := &batch{tab: t}
	for _, event := range events {
		switch e := event.(type) {
		case protocol.Key:
			err = t.addKey(b, focused, e)
		case protocol.Mouse:
			err = b.addMouse(e)
		case protocol.Pause:
			if time.Duration(e) >= clicksWithin {
				b.clicks = 0
			}
			err = b.add(t.id, "pointer", action{Type: "pause", Millis: time.Duration(e).Milliseconds()})
		case protocol.Wheel:
			err = b.add(t.id, "wheel", action{
				Type: "scroll", X: new(math.Floor(e.At.X)), Y: new(math.Floor(e.At.Y)), DeltaX: new(int(e.By.X)), DeltaY: new(int(e.By.Y)),
			})
		case protocol.Text:
			if err = b.flush(); err == nil {
				err = t.insert(focused, string(e))
			}
		case protocol.Drag:
			if err = b.flush(); err == nil {
				err = t.carryDrag(e)
			}
		default:
			panic(fmt.Sprintf("%T is no input", event))
		}
		if err != nil {
			return err
		}
	}
	return b.flush()
}

// clicksWithin is how soon a click must follow another to be counted with it.
const clicksWithin = 640 * time.Millisecond

// addMouse refuses a press that Firefox, which counts clicks itself, would number otherwise.
func (b *batch) addMouse(e protocol.Mouse) error {
	if e.Action == protocol.Press {
		if e.Count > b.clicks+1 || e.Count > 1 && e.Modifiers&protocol.Control != 0 {
			return protocol.Unsupported("a clickCount above 1 in mouse.down, with Control held or with a delay of 640 ms or more")
		}
		b.clicks = e.Count
	}
	return b.add(b.tab.id, "pointer", mouseAction(e))
}

// takeFocus makes the tab's window the active one. The others get no focus and blur events.
func (t *tab) takeFocus() error {
	t.browser.mu.Lock()
	active := t.context.active == t
	t.browser.mu.Unlock()
	if active {
		return nil
	}
	return protocol.All(t.fitWindow(), t.BringToFront()).Err()
}

func mouseAction(e protocol.Mouse) action {
	switch e.Action {
	case protocol.Press:
		return action{Type: "pointerDown", Button: new(buttons[e.Button])}
	case protocol.Release:
		return action{Type: "pointerUp", Button: new(buttons[e.Button])}
	}
	return action{Type: "pointerMove", X: &e.At.X, Y: &e.At.Y}
}

// frameOf returns the present document of a frame, or nil.
func (t *tab) frameOf(id string) *frame {
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	if n := t.browser.navigables[id]; n != nil {
		return n.frame
	}
	return nil
}

// keyboardTarget returns the frame that has the focus if the events type anything, and else the
// main one, where the mouse is. The browser does not pass keys on to a frame in another process.
func (t *tab) keyboardTarget(events []protocol.Input) (string, error) {
	types := slices.ContainsFunc(events, func(event protocol.Input) bool {
		_, isText := event.(protocol.Text)
		k, _ := event.(protocol.Key)
		return isText || k.Down && !slices.Contains([]string{"Alt", "Control", "Meta", "Shift"}, k.Name)
	})
	t.browser.mu.Lock()
	alone := t.frames == 1
	t.browser.mu.Unlock()
	id := t.id
	for f := t.frameOf(id); types && !alone && f != nil; f = t.frameOf(id) {
		inner, err := value[in](f, "() => prettyplayInput.focusedFrame()").Result()
		if err != nil || inner.Context == "" {
			return id, err
		}
		id = inner.Context
	}
	return id, nil
}

func (t *tab) addKey(b *batch, frame string, k protocol.Key) error {
	key, known := keyValues[k.Code]
	if utf8.RuneCountInString(k.Name) == 1 && k.Location != protocol.Numpad {
		key, known = []rune(k.Name)[0], true
	}
	if !known {
		return protocol.Unsupported("the key " + k.Name)
	}
	if k.Down {
		if t.input.held == nil {
			t.input.held = map[string]string{}
		}
		t.input.held[k.Code] = frame
		return b.add(frame, "key", action{Type: "keyDown", Key: string(key)})
	}
	// Each frame has a keyboard of its own, so a key comes up where it went down.
	if down := t.input.held[k.Code]; t.frameOf(down) != nil {
		frame = down
	}
	delete(t.input.held, k.Code)
	return b.add(frame, "key", action{Type: "keyUp", Key: string(key)})
}

// keyValues are WebDriver's characters for the keys that type none, by their codes.
var keyValues = func() map[string]rune {
	values := map[string]rune{}
	for first, codes := range map[rune][]string{
		0xE003: {"Backspace", "Tab"},
		0xE006: {"Enter", "NumpadEnter", "ShiftLeft", "ControlLeft", "AltLeft", "Pause", "Escape"},
		0xE00E: {"PageUp", "PageDown", "End", "Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "Insert", "Delete"},
		0xE01F: {"Numpad5"},
		0xE024: {"NumpadMultiply", "NumpadAdd", "NumpadComma", "NumpadSubtract"},
		0xE029: {"NumpadDivide"},
		0xE031: {"F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "MetaLeft"},
		0xE050: {
			"ShiftRight", "ControlRight", "AltRight", "MetaRight",
			"Numpad9", "Numpad3", "Numpad1", "Numpad7", "Numpad4", "Numpad8", "Numpad6", "Numpad2", "Numpad0", "NumpadDecimal",
		},
	} {
		for i, code := range codes {
			values[code] = first + rune(i)
		}
	}
	return values
}()

func (t *tab) insert(frame, s string) error {
	f := t.frameOf(frame)
	if f == nil {
		return protocol.ErrGone
	}
	return value[any](f, "text => prettyplayInput.insert(text)", text(s)).Err()
}
