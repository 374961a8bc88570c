package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/devtools"
)

// mostListeners bounds the elements looked up for one document, since each costs a command.
const mostListeners = 500

var clickEvents = []string{"click", "dblclick", "contextmenu", "mousedown", "pointerdown"}

// noteClickListeners tells the in-page code which elements the page listens
// to for clicks. A bare div with a listener shows no other sign of being a
// control, and only the debugger can list listeners.
func (f *frame) noteClickListeners(ctx context.Context) error {
	const group = "listeners"
	defer f.send("Runtime.releaseObjectGroup", params{"objectGroup": group})
	nodes, err := f.clickListenersUnder(ctx, "document")
	if err != nil {
		return err
	}
	// The list reaches into frames. A node of theirs, once looked up from here, would be foreign to its own document.
	var frames []int
	if err := f.callSnapshot(ctx, &frames, "keepFrameElements"); err != nil {
		return err
	}
	foreign := map[int]bool{}
	for _, element := range frames {
		inner, err := f.clickListenersUnder(ctx, fmt.Sprintf("prettyplay.kept(%d) ?? new Text()", element))
		if err != nil {
			return err
		}
		for _, node := range inner {
			foreign[node] = true
		}
	}

	var lookups []*devtools.Call
	for _, node := range nodes {
		if !foreign[node] && len(lookups) < mostListeners {
			lookups = append(lookups, f.send("DOM.resolveNode", params{"backendNodeId": node, "executionContextId": f.worldNumber, "objectGroup": group}))
		}
	}
	elements := []params{}
	for _, lookup := range lookups {
		var node struct{ Object struct{ ObjectID string } }
		switch err := f.answer(ctx, lookup, &node); {
		case err == nil && node.Object.ObjectID != "":
			elements = append(elements, params{"objectId": node.Object.ObjectID})
		case err != nil && !errors.Is(err, errGone): // a node may have been removed meanwhile
			return err
		}
	}
	return f.answer(ctx, f.send("Runtime.callFunctionOn", params{
		"functionDeclaration": "(...nodes) => { globalThis.clickListeners = new WeakSet(nodes) }",
		"arguments":           elements, "uniqueContextId": f.world,
	}), nil)
}

// clickListenersUnder returns the backend ids of the listening nodes in and below the node that expression gives.
func (f *frame) clickListenersUnder(ctx context.Context, expression string) (nodes []int, err error) {
	var root evaluation
	if err := f.answer(ctx, f.send("Runtime.evaluate", params{"expression": expression, "uniqueContextId": f.world}), &root); err != nil {
		return nil, err
	}
	// The list has to be asked of the page's own world. Asked of ours, Chromium rebuilds each wrapper
	// that the page has let go but files it in our world, where no DOM method then accepts it.
	var described struct{ Node struct{ BackendNodeID int } }
	describing := f.send("DOM.describeNode", params{"objectId": root.Result.ObjectID})
	f.send("Runtime.releaseObject", params{"objectId": root.Result.ObjectID})
	if err := f.answer(ctx, describing, &described); err != nil {
		return nil, err
	}
	// An object outside any group spares the browser from describing each listener's function.
	var own struct{ Object struct{ ObjectID string } }
	if err := f.answer(ctx, f.send("DOM.resolveNode", params{"backendNodeId": described.Node.BackendNodeID}), &own); err != nil {
		return nil, err
	}
	listed := f.send("DOMDebugger.getEventListeners", params{"objectId": own.Object.ObjectID, "depth": -1, "pierce": true})
	f.send("Runtime.releaseObject", params{"objectId": own.Object.ObjectID})
	var found struct {
		Listeners []struct {
			Type          string
			BackendNodeID int
		}
	}
	err = f.answer(ctx, listed, &found)
	for _, l := range found.Listeners {
		if slices.Contains(clickEvents, l.Type) {
			nodes = append(nodes, l.BackendNodeID)
		}
	}
	return slices.Compact(nodes), err
}

func (f *frame) answer(ctx context.Context, call *devtools.Call, out any) error {
	return goneIfRefused(f.tab.await(ctx, call, time.Now().Add(stuckAfter), out))
}
