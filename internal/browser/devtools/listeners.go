package devtools

import (
	"errors"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// mostListeners bounds the elements looked up for one document, since each costs a command.
const mostListeners = 500

func (f *frame) NoteListeners(events []string, embeds []int) *protocol.Call {
	return protocol.AsyncCall(func() error {
		nodes, err := f.listenersUnder("document", events)
		if err != nil {
			return err
		}
		// The browser's list includes nodes inside frames. Drop those: once resolved in this document's world,
		// a node would no longer work in its own.
		foreign := map[proto.DOMBackendNodeID]bool{}
		for _, element := range embeds {
			inner, err := f.listenersUnder(kept(element)+" ?? new Text()", events)
			if err != nil {
				return err
			}
			for _, node := range inner {
				foreign[node] = true
			}
		}
		nodes = slices.DeleteFunc(nodes, func(node proto.DOMBackendNodeID) bool { return foreign[node] })
		return f.publishListeners(nodes[:min(len(nodes), mostListeners)])
	})
}

func (f *frame) publishListeners(nodes []proto.DOMBackendNodeID) error {
	const group = "listeners"
	defer f.session.send(proto.RuntimeReleaseObjectGroup{ObjectGroup: group})
	var lookups []protocol.Reply[proto.DOMResolveNodeResult]
	for _, node := range nodes {
		resolve := proto.DOMResolveNode{BackendNodeID: node, ExecutionContextID: f.worldNumber, ObjectGroup: group}
		lookups = append(lookups, askDocument[proto.DOMResolveNodeResult](f.session, resolve))
	}
	var elements []*proto.RuntimeCallArgument
	for _, lookup := range lookups {
		switch node, err := lookup.Result(); {
		case err == nil && node.Object.ObjectID != "":
			elements = append(elements, &proto.RuntimeCallArgument{ObjectID: node.Object.ObjectID})
		case err != nil && !errors.Is(err, protocol.ErrGone): // a node may have been removed meanwhile
			return err
		}
	}
	return value[any](f, proto.RuntimeCallFunctionOn{
		FunctionDeclaration: "(...nodes) => { globalThis.clickListeners = new WeakSet(nodes) }", Arguments: elements, UniqueContextID: f.world,
	}).Err()
}

// listenersUnder returns the listening nodes in and below the node that expression gives.
func (f *frame) listenersUnder(expression string, events []string) (nodes []proto.DOMBackendNodeID, err error) {
	root, err := f.describe(expression)
	if err != nil {
		return nil, err
	}
	// Ask for the list in the page's own world. If we ask in ours, Chromium rebuilds each JavaScript wrapper that the
	// page has released, but files it under our world, where no DOM method then accepts it.
	// An object outside any group spares the browser from describing each listener's function.
	own, err := askDocument[proto.DOMResolveNodeResult](f.session, proto.DOMResolveNode{BackendNodeID: root.BackendNodeID}).Result()
	if err != nil {
		return nil, err
	}
	listing := askDocument[proto.DOMDebuggerGetEventListenersResult](f.session,
		proto.DOMDebuggerGetEventListeners{ObjectID: own.Object.ObjectID, Depth: new(-1), Pierce: true})
	f.session.send(proto.RuntimeReleaseObject{ObjectID: own.Object.ObjectID})
	found, err := listing.Result()
	for _, l := range found.Listeners {
		if slices.Contains(events, l.Type) {
			nodes = append(nodes, l.BackendNodeID)
		}
	}
	return slices.Compact(nodes), err
}
