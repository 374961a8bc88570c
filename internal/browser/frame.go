package browser

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// frame is one document of a tab, reached through its isolated world.
type frame struct {
	tab *tab
	id  string
	doc protocol.Frame

	// Guarded by the session's mu.
	configured  pageConfig
	hasSnapshot bool
	entered     bool           // a locator has led into it
	children    map[int]string // frame ids, by the number of their kept element
}

// pageConfig is the argument of the in-page configure.
type pageConfig struct {
	TestIDAttribute string `json:"testIdAttribute"`
	Secrets         string `json:"secrets"`
}

// misuse is a call that is wrong on any page, such as one with a bad selector.
type misuse string

func (e misuse) Error() string { return string(e) }

// decode reads what the in-page code has sent. Nothing at all is the zero value.
func decode[T any](data []byte) (v T, err error) {
	err = decodeInto(data, &v)
	return v, err
}

func decodeInto(data []byte, out any) error {
	if out == nil || len(data) == 0 {
		return nil
	}
	if err := json.Unmarshal(data, out); err != nil {
		return protocol.Thrown("its answer cannot be read: " + err.Error())
	}
	return nil
}

// mainFrame returns the top document of the current tab.
func (s *Session) mainFrame(ctx context.Context) (f *frame, err error) {
	t := s.currentTab()
	if err = t.land(ctx); err == nil {
		f, err = t.mainFrame(ctx, time.Now().Add(stuckAnyway))
	}
	if errors.Is(err, protocol.ErrClosed) && s.currentTab() != t { // a popup has closed itself
		return s.mainFrame(ctx)
	}
	return f, err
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

// loadSnapshot loads the snapshot and inspect scripts into the document, once. A plain replay does not need them.
func (f *frame) loadSnapshot(ctx context.Context) error {
	s := f.tab.s
	s.mu.Lock()
	loaded := f.hasSnapshot
	s.mu.Unlock()
	if !loaded {
		if err := f.tab.await(ctx, f.doc.Load(snapshotScript()), time.Now().Add(stuckAfter)); err != nil {
			return err
		}
		s.update(func() { f.hasSnapshot = true })
	}
	return nil
}

// start sends a call without waiting for its result.
func (f *frame) start(name string, args ...any) protocol.Reply[string] {
	message := map[string]any{"name": name, "args": args}
	s := f.tab.s
	s.mu.Lock()
	defer s.mu.Unlock()
	config := pageConfig{s.settings.TestIDAttribute, s.secrets.JSON()}
	if config != f.configured {
		message["config"] = config
	}
	text, err := json.Marshal(message)
	if err != nil {
		return protocol.Answer("", err)
	}
	f.configured = config
	return f.doc.Call(string(text))
}

func (f *frame) result(ctx context.Context, reply protocol.Reply[string], deadline time.Time, out any) error {
	answer, err := awaitReply(ctx, f.tab, reply, deadline)
	if err != nil {
		return err
	}
	if reason, misused := strings.CutPrefix(answer, "!"); misused {
		return misuse(reason)
	}
	return decodeInto([]byte(answer), out)
}

// child returns the document in a frame element, or nil if it has none yet. element is a number from the in-page keep.
func (f *frame) child(ctx context.Context, element int) (*frame, error) {
	t := f.tab
	t.s.mu.Lock()
	child := t.frames[f.children[element]]
	t.s.mu.Unlock()
	if child != nil {
		return child, nil
	}
	id, err := awaitReply(ctx, t, f.doc.Child(element), time.Now().Add(stuckAfter))
	if err != nil {
		return nil, err
	}
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	if f.children == nil {
		f.children = map[int]string{}
	}
	f.children[element] = id
	return t.frames[id], nil
}

// allFrames returns the tab's documents, in no order.
func (t *tab) allFrames() []*frame {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	return slices.Collect(maps.Values(t.frames))
}
