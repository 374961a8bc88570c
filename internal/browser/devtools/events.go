package devtools

import (
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// tabEvents turn the events of a tab's sessions into those of package protocol.
var tabEvents = handlers[*tab]{}

func init() {
	on(tabEvents, (*tab).onRequestPaused)
	on(tabEvents, (*tab).onDragIntercepted)
	on(tabEvents, (*tab).onCrashed)
	on(tabEvents, (*tab).onRemoteAttached)
	on(tabEvents, (*tab).onRemoteDetached)

	on(tabEvents, (*tab).onRequest)
	on(tabEvents, (*tab).onResponse)
	on(tabEvents, (*tab).onRequestFinished)
	on(tabEvents, (*tab).onRequestFailed)

	on(tabEvents, (*tab).onNavigationRequested)
	on(tabEvents, (*tab).onNavigationStarted)
	on(tabEvents, (*tab).onNavigated)
	on(tabEvents, func(t *tab, _ *session, e proto.PageNavigatedWithinDocument) {
		t.emit(protocol.NavigatedWithin{Frame: string(e.FrameID), URL: e.URL})
	})
	on(tabEvents, func(t *tab, _ *session, e proto.PageFrameStartedLoading) {
		t.emitIf(t.isMain(e.FrameID), protocol.LoadingStarted{})
	})
	on(tabEvents, func(t *tab, _ *session, e proto.PageFrameStoppedLoading) {
		t.emitIf(t.isMain(e.FrameID), protocol.LoadingStopped{})
	})
	on(tabEvents, func(t *tab, s *session, _ proto.PageDomContentEventFired) { t.emitIf(s == t.main, protocol.Parsed{}) })
	on(tabEvents, func(t *tab, s *session, _ proto.PageLoadEventFired) { t.emitIf(s == t.main, protocol.Loaded{}) })

	on(tabEvents, (*tab).onFrameDetached)
	on(tabEvents, (*tab).onWorldCreated)
	on(tabEvents, func(t *tab, _ *session, e proto.RuntimeExecutionContextDestroyed) {
		t.dropFrames(func(f *frame) bool { return f.world == e.ExecutionContextUniqueID })
	})
	on(tabEvents, func(t *tab, s *session, _ proto.RuntimeExecutionContextsCleared) {
		t.dropFrames(func(f *frame) bool { return f.session == s })
	})
	on(tabEvents, func(t *tab, _ *session, e proto.RuntimeBindingCalled) { t.emit(protocol.Notice{JSON: e.Payload}) })
	on(tabEvents, (*tab).onDialog)
	on(tabEvents, (*tab).onFileChooser)
}

func (t *tab) onEvent(s *session, m wire.Message) {
	if err := tabEvents.handle(t, s, m); err != nil {
		t.emit(protocol.Broken{Err: err})
	}
}

func (t *tab) isMain(frame proto.PageFrameID) bool { return string(frame) == string(t.id) }

func (t *tab) emitIf(wanted bool, e protocol.Event) {
	if wanted {
		t.emit(e)
	}
}

func (t *tab) onCrashed(s *session, _ proto.InspectorTargetCrashed) {
	t.emitIf(s == t.main, protocol.Broken{Err: protocol.ErrCrashed})
	s.fail(protocol.ErrCrashed)
}

func (t *tab) onRemoteAttached(_ *session, e proto.TargetAttachedToTarget) {
	s := t.context.browser.session(e.SessionID)
	if e.TargetInfo != nil && e.TargetInfo.Type == "worker" {
		t.adoptWorker(s)
		return
	}
	t.mu.Lock()
	t.remotes = append(t.remotes, s)
	t.mu.Unlock()
	t.prepare(s)
}

func (t *tab) onRemoteDetached(_ *session, e proto.TargetDetachedFromTarget) {
	t.mu.Lock()
	t.remotes = slices.DeleteFunc(t.remotes, func(s *session) bool { return s.id == e.SessionID })
	t.mu.Unlock()
	t.dropFrames(func(f *frame) bool { return f.session.id == e.SessionID })
	for id, s := range t.remoteRequests {
		if s.id == e.SessionID {
			t.endRequest(protocol.RequestEnded{ID: id, Error: "net::ERR_ABORTED", Canceled: true})
		}
	}
}

// onFrameTree learns what a target showed before we began to listen.
func (t *tab) onFrameTree(f *proto.PageFrame) {
	if f.URL != "" && f.URL != ":" { // or else its first navigation is still to come
		t.emit(protocol.AlreadyShown{Frame: string(f.ID), Document: string(f.LoaderID), URL: f.URL + f.URLFragment})
	}
}

func (t *tab) onNavigationRequested(_ *session, e proto.PageFrameRequestedNavigation) {
	if t.isMain(e.FrameID) && e.Disposition == proto.PageClientNavigationDispositionCurrentTab && !strings.HasPrefix(e.URL, "javascript:") {
		t.emit(protocol.NavigationRequested{URL: e.URL})
	}
}

// frameStartedNavigating is newer than rod's types.
type frameStartedNavigating struct {
	FrameID                       proto.PageFrameID
	URL, LoaderID, NavigationType string
}

func (frameStartedNavigating) ProtoEvent() string { return "Page.frameStartedNavigating" }

func (t *tab) onNavigationStarted(_ *session, e frameStartedNavigating) {
	if t.isMain(e.FrameID) && !strings.HasSuffix(e.NavigationType, "ameDocument") {
		t.emit(protocol.NavigationStarted{Document: e.LoaderID, URL: e.URL})
	}
}

func (t *tab) onNavigated(_ *session, e proto.PageFrameNavigated) {
	f := e.Frame
	t.emit(protocol.Navigated{
		Frame: string(f.ID), Document: string(f.LoaderID), URL: f.URL + f.URLFragment,
		Unreachable: f.UnreachableURL, Restored: e.Type == proto.PageNavigationTypeBackForwardCacheRestore,
	})
}

func (t *tab) onFrameDetached(_ *session, e proto.PageFrameDetached) {
	if e.Reason != proto.PageFrameDetachedReasonSwap { // a swapped frame lives on in another process
		delete(t.frames, e.FrameID)
		t.emit(protocol.FrameRemoved{Frame: string(e.FrameID)})
	}
}

func (t *tab) onWorldCreated(s *session, e proto.RuntimeExecutionContextCreated) {
	if c := e.Context; c.Name == worldName {
		f := &frame{id: proto.PageFrameID(c.AuxData["frameId"].Str()), session: s, remote: s != t.main, world: c.UniqueID, worldNumber: c.ID}
		t.frames[f.id] = f
		t.emit(protocol.FrameReady{Frame: f})
	}
}

func (t *tab) dropFrames(gone func(*frame) bool) {
	for id, f := range t.frames {
		if gone(f) {
			delete(t.frames, id)
			t.emit(protocol.FrameGone{Frame: f})
		}
	}
}

func (t *tab) onDialog(s *session, e proto.PageJavascriptDialogOpening) {
	t.emit(protocol.DialogOpened{
		URL: e.URL, Type: string(e.Type), Message: e.Message, DefaultValue: e.DefaultPrompt,
		Answer: func(accept bool, text string) {
			s.send(proto.PageHandleJavaScriptDialog{Accept: accept, PromptText: text})
		},
	})
}

func (t *tab) onFileChooser(_ *session, e proto.PageFileChooserOpened) {
	if f := t.frames[e.FrameID]; f != nil {
		t.emit(protocol.FileChooserOpened{
			Frame: f, Multiple: e.Mode == proto.PageFileChooserOpenedModeSelectMultiple,
			Keep: func() protocol.Reply[int] { return f.keep(e.BackendNodeID) },
		})
	}
}
