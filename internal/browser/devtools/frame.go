package devtools

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/go-rod/rod/lib/proto"
	"github.com/ysmood/gson"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// frame is a [protocol.Frame].
type frame struct {
	id      proto.PageFrameID
	session *session
	remote  bool
	// world and worldNumber both identify our isolated world. Only world is unique across processes: after a navigation,
	// worldNumber may name another. So it is used only for the commands that do not accept world.
	world       string
	worldNumber proto.RuntimeExecutionContextID
}

// evaluation is the result of Runtime.evaluate, and of Runtime.callFunctionOn, for a value of type T.
type evaluation[T any] struct {
	Result struct {
		Value    T
		ObjectID proto.RuntimeRemoteObjectID
	}
	ExceptionDetails *proto.RuntimeExceptionDetails
}

func (e evaluation[T]) failure(err error) error {
	if err != nil || e.ExceptionDetails == nil {
		return goneIfLost(err)
	}
	thrown := e.ExceptionDetails.Exception
	if thrown == nil || thrown.Description == "" { // its execution was terminated
		return protocol.ErrGone
	}
	message, _, _ := strings.Cut(thrown.Description, "\n    at ")
	return protocol.Thrown(message)
}

func value[T any](f *frame, command proto.Request) protocol.Reply[T] {
	return request(f.session, command, func(e evaluation[T], err error) (T, error) { return e.Result.Value, e.failure(err) })
}

// object evaluates an expression in the isolated world, and returns the ID of its value.
func (f *frame) object(expression string) (proto.RuntimeRemoteObjectID, error) {
	evaluate := proto.RuntimeEvaluate{Expression: expression, UniqueContextID: f.world}
	return request(f.session, evaluate, func(e evaluation[any], err error) (proto.RuntimeRemoteObjectID, error) {
		if err = e.failure(err); err == nil && e.Result.ObjectID == "" {
			err = protocol.ErrGone
		}
		return e.Result.ObjectID, err
	}).Result()
}

func kept(element int) string { return fmt.Sprintf("prettyplay.kept(%d)", element) }

func (f *frame) describe(expression string) (*proto.DOMNode, error) {
	object, err := f.object(expression)
	if err != nil {
		return nil, err
	}
	describing := askDocument[proto.DOMDescribeNodeResult](f.session, proto.DOMDescribeNode{ObjectID: object})
	f.session.send(proto.RuntimeReleaseObject{ObjectID: object})
	described, err := describing.Result()
	return described.Node, err
}

func (f *frame) ID() string   { return string(f.id) }
func (f *frame) Remote() bool { return f.remote }

func (f *frame) Call(message string) protocol.Reply[string] {
	return value[string](f, proto.RuntimeCallFunctionOn{
		FunctionDeclaration: "m => prettyplay.call(m)", Arguments: []*proto.RuntimeCallArgument{{Value: gson.New(message)}}, UniqueContextID: f.world,
	})
}

func (f *frame) Load(source string) *protocol.Call {
	literal, _ := json.Marshal(source)
	// Unlike callFunctionOn, evaluate lets its code use eval under any content policy.
	return value[any](f, proto.RuntimeEvaluate{Expression: "prettyplay.load(" + string(literal) + ")", UniqueContextID: f.world}).Call
}

func (f *frame) Child(element int) protocol.Reply[string] {
	return protocol.Async(func() (string, error) {
		node, err := f.describe(kept(element))
		if err != nil {
			return "", err
		}
		return string(node.FrameID), nil
	})
}

func (f *frame) SetFiles(element int, paths []string) *protocol.Call {
	return protocol.AsyncCall(func() error {
		object, err := f.object(kept(element))
		if err != nil {
			return err
		}
		return f.session.send(proto.DOMSetFileInputFiles{ObjectID: object, Files: paths}).Err()
	})
}

// keep returns the number of a node in the in-page code.
func (f *frame) keep(node proto.DOMBackendNodeID) protocol.Reply[int] {
	return protocol.Async(func() (int, error) {
		resolved, err := askDocument[proto.DOMResolveNodeResult](f.session, proto.DOMResolveNode{BackendNodeID: node, ExecutionContextID: f.worldNumber}).Result()
		if err != nil {
			return 0, err
		}
		return value[int](f, proto.RuntimeCallFunctionOn{
			ObjectID: resolved.Object.ObjectID, FunctionDeclaration: "function () { return prettyplay.keep(this) }",
		}).Result()
	})
}
