package bidi

import (
	"encoding/json"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// frame is a [protocol.Frame].
type frame struct {
	tab       *tab
	id, realm string
}

func text(s string) localValue { return localValue{Type: "string", Value: s} }
func number(n int) localValue  { return localValue{Type: "number", Value: n} }
func asJSON(v any) localValue {
	data, _ := json.Marshal(v) // only of plain values
	return text(string(data))
}

func (r callResult) failure(err error) error {
	if err == nil && r.ExceptionDetails != nil {
		return protocol.Thrown(r.ExceptionDetails.Text)
	}
	return goneIfLost(err)
}

func call(t *tab, at target, function string, args ...localValue) protocol.Reply[remoteValue] {
	return commandTab(t, callFunction{Function: function, Arguments: args, Target: at}, func(r callResult, err error) (remoteValue, error) {
		return r.Result, r.failure(err)
	})
}

// value calls a function in the isolated world. Null and undefined give the zero value.
func value[T any](f *frame, function string, args ...localValue) protocol.Reply[T] {
	c := callFunction{Function: function, Arguments: args, Target: target{Realm: f.realm}}
	return commandTab(f.tab, c, func(r callResult, err error) (v T, _ error) {
		if err := r.failure(err); err != nil || r.Result.Value == nil {
			return v, err
		}
		return wire.Decode[T](c.method(), r.Result.Value)
	})
}

func (f *frame) ID() string { return f.id }

// Remote is true of any inner frame, since the browser does not tell.
func (f *frame) Remote() bool { return f.id != f.tab.id }

func (f *frame) Call(message string) protocol.Reply[string] {
	return value[string](f, "m => prettyplay.call(m)", text(message))
}

func (f *frame) Load(source string) *protocol.Call {
	return value[any](f, "source => { prettyplay.load(source) }", text(source)).Call
}

// A window is sent as the ID of its context.
func (f *frame) Child(element int) protocol.Reply[string] {
	asked := value[in](f, "n => prettyplay.kept(n)?.contentWindow", number(element))
	return protocol.Async(func() (string, error) {
		window, err := asked.Result()
		return window.Context, err
	})
}

func (f *frame) SetFiles(element int, paths []string) *protocol.Call {
	return protocol.AsyncCall(func() error {
		input, err := call(f.tab, target{Realm: f.realm}, "n => prettyplay.kept(n)", number(element)).Result()
		if err != nil {
			return err
		}
		return f.tab.send(setFiles{in{f.id}, localValue{SharedID: input.SharedID}, paths}).Err()
	})
}

func (f *frame) NoteListeners(events []string, _ []int) *protocol.Call {
	const list = "events => EventTarget.prototype.addEventListener[Symbol.for('prettyplay.listeners')]?.(events.split(' ')) ?? []"
	asked := call(f.tab, target{Context: f.id}, list, text(strings.Join(events, " ")))
	return protocol.AsyncCall(func() error {
		found, err := asked.Result()
		if err != nil {
			return err
		}
		nodes, err := wire.Decode[[]remoteValue]("list of listeners", found.Value)
		if err != nil {
			return err
		}
		elements := make([]localValue, len(nodes))
		for i, node := range nodes {
			elements[i].SharedID = node.SharedID
		}
		return value[any](f, "(...nodes) => { globalThis.clickListeners = new WeakSet(nodes) }", elements...).Err()
	})
}
