package bidi

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// frame is a [protocol.Frame].
type frame struct {
	tab       *tab
	id, realm string
	token     string // by which the document knows that a call is meant for it
}

// A call that names a realm is slow, since Firefox asks every frame in every process for its realms. So a call names
// only the frame, and checks by the token that the frame still shows the same document.
const (
	announce = `notify('ready ' + (globalThis.prettyplayToken ??= Math.random()));`
	replaced = "the document was replaced"
)

func (f *frame) function(source string, args ...localValue) callFunction {
	checked := fmt.Sprintf("(...args) => { if (globalThis.prettyplayToken !== %s) throw %q; return (%s)(...args) }", f.token, replaced, source)
	return callFunction{Function: checked, Arguments: args, Target: target{f.id, sandboxName}}
}

func text(s string) localValue { return localValue{Type: "string", Value: s} }
func number(n int) localValue  { return localValue{Type: "number", Value: n} }
func asJSON(v any) localValue {
	data, _ := json.Marshal(v) // only of plain values
	return text(string(data))
}

func (r callResult) failure(err error) error {
	switch {
	case err != nil || r.ExceptionDetails == nil:
		return goneIfLost(err)
	case r.ExceptionDetails.Text == replaced:
		return protocol.ErrGone
	}
	return protocol.Thrown(r.ExceptionDetails.Text)
}

// inPage is a call in a frame's own world, whatever document it shows.
func inPage(frame, source string, args ...localValue) callFunction {
	return callFunction{Function: source, Arguments: args, Target: target{Context: frame}}
}

func (t *tab) call(c callFunction) protocol.Reply[remoteValue] {
	return commandTab(t, c, func(r callResult, err error) (remoteValue, error) {
		return r.Result, r.failure(err)
	})
}

// value calls a function in the isolated world. Null and undefined give the zero value.
func value[T any](f *frame, function string, args ...localValue) protocol.Reply[T] {
	c := f.function(function, args...)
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

// SetFiles is needed only for a folder, which the browser's command does not take.
func (f *frame) SetFiles(int, []string) *protocol.Call {
	return protocol.Finished(protocol.Unsupported("uploading a folder"))
}

func (f *frame) NoteListeners(events []string, _ []int) *protocol.Call {
	const list = "events => EventTarget.prototype.addEventListener[Symbol.for('prettyplay.listeners')]?.(events.split(' ')) ?? []"
	asked := f.tab.call(inPage(f.id, list, text(strings.Join(events, " "))))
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
