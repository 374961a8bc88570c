package devtools

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// Browser is a [protocol.Browser].
type Browser struct {
	*wire.Conn
	root    *session
	mac     bool
	version string

	mu       sync.Mutex
	sessions map[proto.TargetSessionID]*session
	contexts map[proto.BrowserBrowserContextID]*browserContext
}

var browserEvents = handlers[*Browser]{}

func init() {
	on(browserEvents, (*Browser).onAttached)
	on(browserEvents, (*Browser).onDetached)
	on(browserEvents, (*Browser).onDownload)
	on(browserEvents, (*Browser).onDownloadProgress)
}

// Connect takes charge of the browser behind a transport. If it fails, it closes the transport.
func Connect(ctx context.Context, t wire.Transport) (protocol.Browser, error) {
	b := &Browser{Conn: wire.New(t), contexts: map[proto.BrowserBrowserContextID]*browserContext{}}
	b.root = &session{browser: b, handle: b.onEvent}
	b.sessions = map[proto.TargetSessionID]*session{"": b.root}
	b.Serve(b.dispatch)
	// New tabs wait for us, so that no dialog or script of a popup is missed.
	attaching := b.root.send(autoAttach("page", "service_worker", "shared_worker"))
	version, err := ask[proto.BrowserGetVersionResult](b.root, proto.BrowserGetVersion{}).Await(ctx)
	if err == nil {
		err = attaching.Wait(ctx)
	}
	if err != nil {
		b.Close("the browser did not start")
		return nil, err
	}
	b.mac = strings.Contains(version.UserAgent, "Macintosh")
	b.version = version.Product
	return b, nil
}

func autoAttach(targetTypes ...string) proto.TargetSetAutoAttach {
	attach := proto.TargetSetAutoAttach{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: true}
	for _, name := range targetTypes {
		attach.Filter = append(attach.Filter, &proto.TargetFilterEntry{Type: name})
	}
	return attach
}

// Ping implements [protocol.Browser].
func (b *Browser) Ping() *protocol.Call { return b.root.send(proto.BrowserGetVersion{}) }

// Version implements [protocol.Browser].
func (b *Browser) Version() string { return b.version }

// Mac implements [protocol.Browser].
func (b *Browser) Mac() bool { return b.mac }

func (b *Browser) onEvent(s *session, m wire.Message) {
	if s != b.root {
		return // of a target that is not ours
	}
	if err := browserEvents.handle(b, s, m); err != nil {
		b.End(err.Error())
	}
}

func (b *Browser) allContexts() []*browserContext {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Values(b.contexts))
}

func (b *Browser) onAttached(_ *session, e proto.TargetAttachedToTarget) {
	if e.TargetInfo == nil || e.TargetInfo.Type != proto.TargetTargetInfoTypePage && !strings.HasSuffix(string(e.TargetInfo.Type), "_worker") {
		return
	}
	s := b.session(e.SessionID)
	b.mu.Lock()
	c := b.contexts[e.TargetInfo.BrowserContextID]
	b.mu.Unlock()
	if c != nil && e.TargetInfo.Type != proto.TargetTargetInfoTypePage {
		c.adoptWorker(s)
		return
	}
	if c != nil && e.TargetInfo.Subtype == "" {
		c.adopt(s, e.TargetInfo)
		return
	}
	// A tab of someone else who shares a remote browser, or a prerendered page.
	s.send(proto.RuntimeRunIfWaitingForDebugger{})
	b.root.send(proto.TargetDetachFromTarget{SessionID: s.id})
}

func (b *Browser) onDetached(_ *session, e proto.TargetDetachedFromTarget) {
	for _, c := range b.allContexts() {
		if t := c.release(e.SessionID); t != nil {
			t.emit(protocol.Closed{})
		}
	}
}

// The events of downloads do not name their context.
func (b *Browser) onDownload(_ *session, e proto.BrowserDownloadWillBegin) {
	for _, c := range b.allContexts() {
		c.options.OnDownload(protocol.DownloadStarted{ID: e.GUID, Frame: string(e.FrameID), URL: e.URL, SuggestedFilename: e.SuggestedFilename})
	}
}

func (b *Browser) onDownloadProgress(_ *session, e proto.BrowserDownloadProgress) {
	if e.State == proto.BrowserDownloadProgressStateInProgress {
		return
	}
	for _, c := range b.allContexts() {
		ended := protocol.DownloadEnded{ID: e.GUID}
		if e.State == proto.BrowserDownloadProgressStateCompleted && c.options.Downloads != "" {
			ended.Path = filepath.Join(c.options.Downloads, filepath.Base(e.GUID))
		}
		c.options.OnDownload(ended)
	}
}
