package devtools

import (
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

var errNotWiped = errors.New("the context holds what cannot be wiped")

// leavePage clears what only a script in the document can. Its calls take the same channels as the page's own
// last writes to storage and cookies, so none of those writes can arrive after the wipe.
const leavePage = `name = ''; if (location.href !== 'about:blank') { sessionStorage.clear(); localStorage.clear(); document.cookie }`

// Wipe implements [protocol.Wiper].
func (c *browserContext) Wipe(ctx context.Context, page protocol.Tab, origin string, next protocol.ContextOptions) error {
	t := page.(*tab)
	if !c.wipeable() {
		return errNotWiped
	}
	s := t.main
	// With its scripts off, the page cannot save or send anything as it goes.
	stopped := s.send(proto.EmulationSetScriptExecutionDisabled{Value: true})
	cleared := request(s, proto.RuntimeEvaluate{Expression: leavePage}, func(e evaluation[any], err error) (nothing, error) { return nothing{}, e.failure(err) })
	if err := protocol.All(stopped, cleared.Call).Wait(ctx); err != nil {
		return err
	}
	if err := t.showBlank(ctx); err != nil {
		return err
	}
	t.mu.Lock()
	t.choosing = false
	t.mu.Unlock()
	calls := []*protocol.Call{
		s.send(proto.EmulationSetScriptExecutionDisabled{}),
		c.browser.root.send(proto.StorageClearCookies{BrowserContextID: c.id}),
		s.send(proto.NetworkClearBrowserCache{}),
		s.send(proto.NetworkSetCacheDisabled{CacheDisabled: true}), // empties the page's own cache too
		s.send(proto.NetworkSetCacheDisabled{}),
		s.send(proto.PageResetNavigationHistory{}),
		request(s, proto.PageGetNavigationHistory{}, func(r proto.PageGetNavigationHistoryResult, err error) (nothing, error) {
			if err == nil && (len(r.Entries) != 1 || r.Entries[0].URL != "about:blank") {
				err = errNotWiped
			}
			return nothing{}, err
		}).Call,
		s.send(proto.PageSetInterceptFileChooserDialog{}),
		s.send(proto.RuntimeDiscardConsoleEntries{}),
		// Or else the next page would hover whatever it draws where the pointer was left.
		s.send(proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: -1, Y: -1}),
	}
	if origin != "" {
		calls = append(calls, s.send(proto.StorageClearDataForOrigin{Origin: origin, StorageTypes: "all"}))
	}
	if err := protocol.All(calls...).Wait(ctx); err != nil {
		return err
	}
	return request(s, proto.PageGetFrameTree{}, func(r proto.PageGetFrameTreeResult, err error) (nothing, error) {
		// This callback runs between two events, so the old handlers have received all the events of the old page.
		if err != nil {
			return nothing{}, err
		}
		top := t.frames[proto.PageFrameID(t.id)]
		if top == nil || r.FrameTree.Frame.URL != "about:blank" {
			return nothing{}, errNotWiped
		}
		c.options.Adopt, c.options.OnDownload = next.Adopt, next.OnDownload
		t.emit = next.Adopt(t, "")
		t.onFrameTree(r.FrameTree.Frame)
		t.emit(protocol.FrameReady{Frame: top})
		return nothing{}, nil
	}).Wait(ctx)
}

// Reset implements [protocol.Resetter].
func (t *tab) Reset(ctx context.Context) error {
	if err := t.showBlank(ctx); err != nil {
		return err
	}
	t.mu.Lock()
	t.blank = false
	t.mu.Unlock()
	w := &t.context.world
	w.mu.Lock()
	calls := (&target{session: t.main, kind: documents}).intercept(w.interception)
	w.mu.Unlock()
	calls = append(calls, t.main.send(proto.NetworkSetBypassServiceWorker{}), t.main.send(proto.PageResetNavigationHistory{}))
	return protocol.All(calls...).Wait(ctx)
}

// showBlank returns once the tab's page has gone.
func (t *tab) showBlank(ctx context.Context) error {
	navigation, err := t.Navigate("about:blank", "").Await(ctx)
	for err == nil {
		var shown proto.PageGetFrameTreeResult
		shown, err = ask[proto.PageGetFrameTreeResult](t.main, proto.PageGetFrameTree{}).Await(ctx)
		if err == nil && string(shown.FrameTree.Frame.LoaderID) == navigation.Document {
			return nil
		}
	}
	return err
}

// wipeable reports whether the context is free of what outlives a document out
// of our sight: workers, and whatever a test has arranged or done through rod.
func (c *browserContext) wipeable() bool {
	c.rod.mu.Lock()
	handedOut := c.rod.client != nil
	c.rod.mu.Unlock()
	w := &c.world
	w.mu.Lock()
	defer w.mu.Unlock()
	return !handedOut && !w.hadWorkers && w.interception.Handle == nil && w.script == ""
}
