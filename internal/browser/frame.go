package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/prettyplay/prettyplay/internal/browser/devtools"
)

// errGone reports that a document went away in mid-call.
var errGone = errors.New("the page is navigating")

// frame is one document of a tab, reached through its isolated world.
type frame struct {
	tab     *tab
	id      string
	session string
	// world is unique across processes. worldNumber is not, so it may name
	// another world after a navigation; it serves only where nothing else is taken.
	world       string
	worldNumber int

	// Guarded by the session's mu.
	configured  pageConfig
	hasSnapshot bool
	entered     bool           // a locator has led into it
	children    map[int]string // frame ids, by the number of their kept element
}

// pageConfig is the argument of the in-page configure.
type pageConfig struct {
	TestIDAttribute string `json:"testIdAttribute"`
	SecretPattern   string `json:"secretPattern"`
}

// evaluation is the answer to Runtime.evaluate and Runtime.callFunctionOn.
type evaluation struct {
	Result           struct{ Value, ObjectID string }
	ExceptionDetails *struct {
		Exception struct{ Description string }
	}
}

// thrownError is an exception of the in-page code.
type thrownError string

func (e thrownError) Error() string { return string(e) }

// mainFrame returns the top document of the current tab.
func (s *Session) mainFrame(ctx context.Context) (*frame, error) {
	t := s.currentTab()
	if err := t.land(ctx); err != nil {
		return nil, err
	}
	return t.mainFrame(ctx, time.Now().Add(stuckAnyway))
}

// mainFrame waits out the moment between two documents.
func (t *tab) mainFrame(ctx context.Context, deadline time.Time) (f *frame, err error) {
	if err := t.fault(); err != nil {
		return nil, err
	}
	err = t.until(ctx, deadline, func() bool {
		f = t.frames[t.id]
		return f != nil
	})
	return f, err
}

func (f *frame) send(method string, p params) *devtools.Call {
	return f.tab.s.browser.conn.Send(f.session, method, p)
}

// call runs a top-level function of the in-page code and decodes its result into out, which may be nil.
func (f *frame) call(ctx context.Context, out any, name string, args ...any) error {
	return f.result(ctx, f.start(name, args...), time.Now().Add(stuckAfter), out)
}

// callSnapshot is call for the functions of inpage/snapshot.
func (f *frame) callSnapshot(ctx context.Context, out any, name string, args ...any) error {
	if err := f.loadSnapshot(ctx); err != nil {
		return err
	}
	// On a huge page the time goes to our own code, which is no sign of a stuck page.
	return f.result(ctx, f.start(name, args...), time.Now().Add(stuckAnyway), out)
}

// loadSnapshot gives the document the code that replay does without, once.
func (f *frame) loadSnapshot(ctx context.Context) error {
	s := f.tab.s
	s.mu.Lock()
	loaded := f.hasSnapshot
	s.mu.Unlock()
	if !loaded {
		source, _ := json.Marshal(snapshotScript())
		// Unlike callFunctionOn, evaluate lets its code use eval under any content policy.
		load := f.send("Runtime.evaluate", params{"expression": "prettyplay.load(" + string(source) + ")", "uniqueContextId": f.world})
		if err := f.result(ctx, load, time.Now().Add(stuckAfter), nil); err != nil {
			return err
		}
		s.update(func() { f.hasSnapshot = true })
	}
	return nil
}

// start sends a call without waiting for its result.
func (f *frame) start(name string, args ...any) *devtools.Call {
	message := params{"name": name, "args": args}
	s := f.tab.s
	s.mu.Lock()
	defer s.mu.Unlock()
	if config := (pageConfig{s.settings.TestIDAttribute, s.secrets.Pattern()}); config != f.configured {
		f.configured, message["config"] = config, config
	}
	text, err := json.Marshal(message)
	if err != nil { // NaN or an infinity among the arguments
		text, _ = json.Marshal(params{"name": "refuse", "args": []string{err.Error()}, "config": message["config"]})
	}
	return f.send("Runtime.callFunctionOn", params{
		"functionDeclaration": "m => prettyplay.call(m)", "arguments": []params{{"value": string(text)}}, "uniqueContextId": f.world,
	})
}

func (f *frame) result(ctx context.Context, call *devtools.Call, deadline time.Time, out any) error {
	var answer evaluation
	if err := f.tab.await(ctx, call, deadline, &answer); err != nil {
		return goneIfRefused(err)
	}
	if answer.ExceptionDetails != nil {
		message, _, _ := strings.Cut(answer.ExceptionDetails.Exception.Description, "\n    at ")
		if message == "" { // its execution was terminated
			return errGone
		}
		return thrownError(message)
	}
	if out == nil || answer.Result.Value == "" {
		return nil
	}
	return json.Unmarshal([]byte(answer.Result.Value), out)
}

// goneIfRefused reads a refusal of a well-formed command as what it is: its document is no more.
func goneIfRefused(err error) error {
	if _, refused := errors.AsType[*cdp.Error](err); refused || errors.Is(err, devtools.ErrDetached) {
		return errGone
	}
	return err
}

// object returns the protocol's id for a kept element.
func (f *frame) object(ctx context.Context, element int) (string, error) {
	var answer evaluation
	call := f.send("Runtime.evaluate", params{"expression": fmt.Sprintf("prettyplay.kept(%d)", element), "uniqueContextId": f.world})
	err := f.tab.await(ctx, call, time.Now().Add(stuckAfter), &answer)
	return answer.Result.ObjectID, goneIfRefused(err)
}

// child returns the document in a kept frame element, or nil if it has none yet.
func (f *frame) child(ctx context.Context, element int) (*frame, error) {
	t := f.tab
	t.s.mu.Lock()
	child := t.frames[f.children[element]]
	t.s.mu.Unlock()
	if child != nil {
		return child, nil
	}
	object, err := f.object(ctx, element)
	if err != nil {
		return nil, err
	}
	var described struct{ Node struct{ FrameID string } }
	call := f.send("DOM.describeNode", params{"objectId": object})
	f.send("Runtime.releaseObject", params{"objectId": object})
	if err := t.await(ctx, call, time.Now().Add(stuckAfter), &described); err != nil {
		return nil, goneIfRefused(err)
	}
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	if f.children == nil {
		f.children = map[int]string{}
	}
	f.children[element] = described.Node.FrameID
	return t.frames[described.Node.FrameID], nil
}

// allFrames returns the tab's documents, in no order.
func (t *tab) allFrames() []*frame {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	frames := make([]*frame, 0, len(t.frames))
	for _, f := range t.frames {
		frames = append(frames, f)
	}
	return frames
}
