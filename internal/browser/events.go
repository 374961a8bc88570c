package browser

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/go-rod/rod/lib/cdp"
)

// tabEvents keep a tab's state current. They run with the session's mu held.
var tabEvents map[string]func(*tab, cdp.Event)

// Set in init, because some handlers lead back to the table.
func init() {
	tabEvents = map[string]func(*tab, cdp.Event){
		"Fetch.requestPaused":               (*tab).onRequestPaused,
		"Input.dragIntercepted":             (*tab).onDragIntercepted,
		"Inspector.targetCrashed":           (*tab).onCrashed,
		"Network.loadingFailed":             (*tab).onRequestEnded,
		"Network.loadingFinished":           (*tab).onRequestEnded,
		"Network.requestWillBeSent":         (*tab).onRequest,
		"Network.responseReceived":          (*tab).onResponse,
		"Page.domContentEventFired":         (*tab).onLoadState,
		"Page.fileChooserOpened":            (*tab).onFileChooser,
		"Page.frameDetached":                (*tab).onFrameDetached,
		"Page.frameNavigated":               (*tab).onNavigated,
		"Page.frameRequestedNavigation":     (*tab).onNavigationRequested,
		"Page.frameStartedLoading":          (*tab).onStartedLoading,
		"Page.frameStartedNavigating":       (*tab).onNavigationStarted,
		"Page.frameStoppedLoading":          (*tab).onStoppedLoading,
		"Page.javascriptDialogOpening":      (*tab).onDialog,
		"Page.loadEventFired":               (*tab).onLoadState,
		"Page.navigatedWithinDocument":      (*tab).onNavigatedWithin,
		"Runtime.bindingCalled":             (*tab).onNotice,
		"Runtime.executionContextCreated":   (*tab).onWorldCreated,
		"Runtime.executionContextDestroyed": (*tab).onWorldDestroyed,
		"Runtime.executionContextsCleared":  (*tab).onWorldsCleared,
		"Target.attachedToTarget":           (*tab).onRemoteAttached,
		"Target.detachedFromTarget":         (*tab).onRemoteDetached,
	}
}

func (t *tab) onEvent(e cdp.Event) {
	if handle := tabEvents[e.Method]; handle != nil {
		t.s.update(func() { handle(t, e) })
	}
}

func (t *tab) onCrashed(e cdp.Event) {
	t.crashed = t.crashed || e.SessionID == t.session
	t.s.browser.conn.Fail(e.SessionID, errCrashed)
}

func (t *tab) onRemoteAttached(e cdp.Event) {
	id := decode[attachment](e.Params).SessionID
	t.remotes = append(t.remotes, id)
	t.prepare(id)
}

func (t *tab) onRemoteDetached(e cdp.Event) {
	id := decode[attachment](e.Params).SessionID
	t.remotes = slices.DeleteFunc(t.remotes, func(other string) bool { return other == id })
	t.onWorldsCleared(cdp.Event{SessionID: id})
	t.requests.drop(func(r request) bool { return r.session == id })
}

func (t *tab) onFrameDetached(e cdp.Event) {
	p := decode[struct{ FrameID, Reason string }](e.Params)
	if p.Reason != "swap" { // a swapped frame lives on in another process
		delete(t.frames, p.FrameID)
		delete(t.urls, p.FrameID)
		t.requests.drop(func(r request) bool { return r.frame == p.FrameID })
	}
}

func (t *tab) onWorldCreated(e cdp.Event) {
	c := decode[struct {
		Context struct {
			ID             int
			Name, UniqueID string
			AuxData        struct{ FrameID string }
		}
	}](e.Params).Context
	if c.Name == worldName {
		t.frames[c.AuxData.FrameID] = &frame{tab: t, id: c.AuxData.FrameID, session: e.SessionID, world: c.UniqueID, worldNumber: c.ID}
		t.wakes++
	}
}

func (t *tab) onWorldDestroyed(e cdp.Event) {
	world := decode[struct{ ExecutionContextUniqueID string }](e.Params).ExecutionContextUniqueID
	maps.DeleteFunc(t.frames, func(_ string, f *frame) bool { return f.world == world })
	t.wakes++
}

func (t *tab) onWorldsCleared(e cdp.Event) {
	maps.DeleteFunc(t.frames, func(_ string, f *frame) bool { return f.session == e.SessionID })
	t.wakes++
}

// onNotice receives what the in-page code reports of its own accord.
func (t *tab) onNotice(e cdp.Event) {
	notice := decode[struct {
		Token   int
		Verdict string
		News    ledgerNews
	}](json.RawMessage(decode[struct{ Payload string }](e.Params).Payload))
	if notice.Verdict == "" {
		t.onLedgerNews(notice.News)
		t.wakes++
	} else if notice.Token == t.gesture.token && t.gesture.verdict == "" {
		t.gesture.verdict = notice.Verdict
	}
}

func (t *tab) onDragIntercepted(e cdp.Event) {
	t.dragged = decode[struct{ Data json.RawMessage }](e.Params).Data
}
