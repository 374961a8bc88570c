package devtools

import (
	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// workerEvents are those of a tab's dedicated workers.
var workerEvents = handlers[*tab]{}

// sharedEvents are those of service workers and shared workers.
var sharedEvents = handlers[*browserContext]{}

func init() {
	on(workerEvents, func(t *tab, s *session, e requestWillBeSent) {
		announceRequest(s, e, func(e protocol.Event) { t.emit(protocol.InWorker{Event: e}) })
	})
	on(workerEvents, func(t *tab, _ *session, e responseReceived) { t.emit(protocol.InWorker{Event: e.started()}) })
	on(workerEvents, func(t *tab, _ *session, e proto.NetworkLoadingFinished) {
		t.emit(protocol.InWorker{Event: protocol.RequestEnded{ID: string(e.RequestID)}})
	})
	on(workerEvents, func(t *tab, _ *session, e proto.NetworkLoadingFailed) {
		t.emit(protocol.InWorker{Event: protocol.RequestEnded{ID: string(e.RequestID), Error: e.ErrorText, Canceled: e.Canceled}})
	})
	on(workerEvents, func(t *tab, _ *session, e proto.TargetAttachedToTarget) {
		t.adoptWorker(t.context.browser.session(e.SessionID))
	})
	on(workerEvents, (*tab).onConsole)
	on(workerEvents, (*tab).onException)
	on(sharedEvents, (*browserContext).onRequestPaused)
}

func (t *tab) adoptWorker(s *session) {
	s.listen(func(s *session, m wire.Message) {
		if err := workerEvents.handle(t, s, m); err != nil {
			t.emit(protocol.Broken{Err: err})
		}
	})
	t.context.enter(s, ownWorker)
	s.send(proto.RuntimeEnable{})
	s.send(autoAttach("worker"))
	s.send(proto.RuntimeRunIfWaitingForDebugger{})
}

func (c *browserContext) adoptWorker(s *session) {
	s.listen(func(s *session, m wire.Message) {
		if err := sharedEvents.handle(c, s, m); err != nil {
			c.browser.End(err.Error())
		}
	})
	c.enter(s, sharedWorker)
	s.send(proto.RuntimeRunIfWaitingForDebugger{})
}
