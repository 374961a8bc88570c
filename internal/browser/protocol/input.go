package protocol

import "time"

// Input is a [Key], [Text], [Mouse], [Pause], [Wheel] or [Drag].
type Input any

// Modifiers is a set of the modifier keys held.
type Modifiers int

// The modifier keys.
const (
	Alt Modifiers = 1 << iota
	Control
	Meta
	Shift
)

// Numpad is the location of the keys on it.
const Numpad = 3

// Key is a press or a release, described as KeyboardEvent does.
type Key struct {
	Down, Repeat     bool
	Name, Code       string
	Number, Location int
	// Text is what a press types, if anything.
	Text      string
	Modifiers Modifiers
}

// Text is put in place of the selection, with no key events.
type Text string

// Point is in CSS pixels from the top left corner of the tab's viewport.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// MouseAction is what a [Mouse] does.
type MouseAction int

// The actions of the mouse.
const (
	Move MouseAction = iota
	Press
	Release
)

// Mouse is a move, or a press or release where the mouse is.
type Mouse struct {
	Action MouseAction
	At     Point
	// Button is left, right or middle. For a move it is the one held, or none.
	Button string
	// Buttons are those held afterwards, as in MouseEvent.
	Buttons   int
	Count     int // of clicks in a row
	Modifiers Modifiers
}

// Pause waits within a batch of input. It is for Firefox, which counts clicks itself and needs a double click in one batch.
type Pause time.Duration

// Wheel scrolls.
type Wheel struct {
	At, By    Point
	Modifiers Modifiers
}

// DragAction is what a [Drag] does.
type DragAction int

// The stages of a native drag.
const (
	DragEnter DragAction = iota
	DragOver
	Drop
	DragCancel
)

// Drag carries on the drag that was last caught.
type Drag struct {
	Action    DragAction
	At        Point
	Modifiers Modifiers
}
