package devtools

import (
	"fmt"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

func (t *tab) Input(events ...protocol.Input) *protocol.Call {
	calls := make([]*protocol.Call, len(events))
	for i, event := range events {
		calls[i] = t.main.send(t.inputCommand(event))
	}
	return protocol.All(calls...)
}

var mouseTypes = map[protocol.MouseAction]proto.InputDispatchMouseEventType{
	protocol.Move:    proto.InputDispatchMouseEventTypeMouseMoved,
	protocol.Press:   proto.InputDispatchMouseEventTypeMousePressed,
	protocol.Release: proto.InputDispatchMouseEventTypeMouseReleased,
}

var dragTypes = map[protocol.DragAction]proto.InputDispatchDragEventType{
	protocol.DragEnter:  proto.InputDispatchDragEventTypeDragEnter,
	protocol.DragOver:   proto.InputDispatchDragEventTypeDragOver,
	protocol.Drop:       proto.InputDispatchDragEventTypeDrop,
	protocol.DragCancel: proto.InputDispatchDragEventTypeDragCancel,
}

// inputCommand relies on [protocol.Modifiers] having the bits of this protocol.
func (t *tab) inputCommand(event protocol.Input) proto.Request {
	switch e := event.(type) {
	case protocol.Key:
		return t.keyCommand(e)
	case protocol.Text:
		return proto.InputInsertText{Text: string(e)}
	case protocol.Mouse:
		command := proto.InputDispatchMouseEvent{
			Type: mouseTypes[e.Action], X: e.At.X, Y: e.At.Y, Modifiers: int(e.Modifiers),
			Button: proto.InputMouseButton(e.Button), Buttons: &e.Buttons, ClickCount: e.Count,
		}
		if e.Buttons != 0 {
			command.Force = 0.5 // the pressure that Pointer Events give a mouse
		}
		return command
	case protocol.Wheel:
		return proto.InputDispatchMouseEvent{
			Type: proto.InputDispatchMouseEventTypeMouseWheel, X: e.At.X, Y: e.At.Y, Modifiers: int(e.Modifiers), DeltaX: e.By.X, DeltaY: e.By.Y,
		}
	case protocol.Drag:
		t.mu.Lock()
		defer t.mu.Unlock()
		return proto.InputDispatchDragEvent{Type: dragTypes[e.Action], X: e.At.X, Y: e.At.Y, Modifiers: int(e.Modifiers), Data: t.dragged}
	}
	panic(fmt.Sprintf("%T is no input", event))
}

func (t *tab) keyCommand(k protocol.Key) proto.InputDispatchKeyEvent {
	command := proto.InputDispatchKeyEvent{
		Type: proto.InputDispatchKeyEventTypeKeyUp, Key: k.Name, Code: k.Code, WindowsVirtualKeyCode: k.Number, AutoRepeat: k.Repeat,
		Location: &k.Location, IsKeypad: k.Location == protocol.Numpad, Modifiers: int(k.Modifiers),
	}
	if !k.Down {
		return command
	}
	command.Type = proto.InputDispatchKeyEventTypeRawKeyDown
	if k.Text != "" {
		command.Type, command.Text, command.UnmodifiedText = proto.InputDispatchKeyEventTypeKeyDown, k.Text, k.Text
	}
	if editing := macCommands[k.Modifiers][k.Code]; editing != "" && t.context.browser.mac {
		command.Commands = []string{editing}
	}
	return command
}

// macCommands are the editing shortcuts that on macOS the system handles, not the page's process.
var macCommands = map[protocol.Modifiers]map[string]string{
	0: {
		"Backspace": "deleteBackward", "Delete": "deleteForward", "ArrowLeft": "moveLeft", "ArrowRight": "moveRight",
		"ArrowUp": "moveUp", "ArrowDown": "moveDown",
	},
	protocol.Shift: {
		"ArrowLeft": "moveLeftAndModifySelection", "ArrowRight": "moveRightAndModifySelection",
		"ArrowUp": "moveUpAndModifySelection", "ArrowDown": "moveDownAndModifySelection",
	},
	protocol.Alt: {"Backspace": "deleteWordBackward", "ArrowLeft": "moveWordLeft", "ArrowRight": "moveWordRight"},
	protocol.Meta: {
		"KeyA": "selectAll", "KeyC": "copy", "KeyX": "cut", "KeyV": "paste", "KeyZ": "undo", "Backspace": "deleteToBeginningOfLine",
		"ArrowLeft": "moveToLeftEndOfLine", "ArrowRight": "moveToRightEndOfLine",
		"ArrowUp": "moveToBeginningOfDocument", "ArrowDown": "moveToEndOfDocument",
	},
	protocol.Meta | protocol.Shift: {
		"KeyZ": "redo", "ArrowLeft": "moveToLeftEndOfLineAndModifySelection", "ArrowRight": "moveToRightEndOfLineAndModifySelection",
	},
}

func (t *tab) CatchDrags(on bool) { t.main.send(proto.InputSetInterceptDrags{Enabled: on}) }

func (t *tab) onDragIntercepted(_ *session, e proto.InputDragIntercepted) {
	t.mu.Lock()
	t.dragged = e.Data
	t.mu.Unlock()
	t.emit(protocol.DragCaught{})
}
