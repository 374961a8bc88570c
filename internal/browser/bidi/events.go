package bidi

import (
	"cmp"
	"crypto/rand"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// events has the handler for each BiDi event, which turns it into an event of package protocol. They
// run with the browser's mu held.
var events = map[string]func(*browser, wire.Message) error{}

func init() {
	on("browsingContext.contextCreated", (*browser).onContextCreated)
	onFrame("browsingContext.contextDestroyed", (*navigable).onDestroyed)
	on("script.realmCreated", (*browser).onRealmCreated)
	on("script.realmDestroyed", (*browser).onRealmDestroyed)
	on("script.message", (*browser).onMessage)

	onFrame("browsingContext.navigationStarted", (*navigable).onNavigationStarted)
	onFrame("browsingContext.navigationCommitted", (*navigable).onNavigationCommitted)
	onFrame("browsingContext.navigationFailed", func(n *navigable, e navigationInfo) { n.endNavigation(e.Navigation) })
	onFrame("browsingContext.fragmentNavigated", (*navigable).onNavigatedWithin)
	onFrame("browsingContext.historyUpdated", (*navigable).onNavigatedWithin)
	onFrame("browsingContext.domContentLoaded", (*navigable).onParsed)
	onFrame("browsingContext.load", func(n *navigable, _ navigationInfo) { n.emitIfMain(protocol.Loaded{}) })

	onFrame("browsingContext.userPromptOpened", (*navigable).onPrompt)
	onFrame("browsingContext.downloadWillBegin", (*navigable).onDownload)
	on("browsingContext.downloadEnd", (*browser).onDownloadEnd)
	onFrame("input.fileDialogOpened", (*navigable).onFileDialog)

	onFrame("log.entryAdded", (*navigable).onLog)
	on("network.beforeRequestSent", (*browser).onRequest)
	onFrame("network.responseStarted", (*navigable).onResponse)
	onFrame("network.responseCompleted", (*navigable).onRequestEnded)
	onFrame("network.fetchError", (*navigable).onRequestEnded)
}

func on[E any](name string, handle func(*browser, E)) {
	events[name] = func(b *browser, m wire.Message) error {
		e, err := wire.Decode[E](name, m.Params)
		if err == nil {
			b.locked(func() { handle(b, e) })
		}
		return err
	}
}

func (i in) context() string { return i.Context }

// onFrame is on for an event of a frame, which is dropped unless the frame is ours.
func onFrame[E interface{ context() string }](name string, handle func(*navigable, E)) {
	on(name, func(b *browser, e E) {
		if n := b.navigables[e.context()]; n != nil {
			handle(n, e)
		}
	})
}

func eventNames() []string { return slices.Sorted(maps.Keys(events)) }

func (b *browser) onEvent(m wire.Message) {
	if handle := events[m.Method]; handle != nil {
		if err := handle(b, m); err != nil {
			b.End(err.Error())
		}
	}
}

type contextInfo struct {
	in
	Parent, UserContext, OriginalOpener, ClientWindow string
}

func (b *browser) onContextCreated(e contextInfo) {
	n := &navigable{id: e.Context}
	if parent := b.navigables[e.Parent]; parent != nil {
		n.tab = parent.tab
	} else if c := b.contexts[e.UserContext]; c != nil && e.Parent == "" {
		t := &tab{browser: b, context: c, id: e.Context, window: e.ClientWindow, main: n, redirects: map[string]*protocol.ResponseStarted{}}
		n.tab, c.active = t, nil
		var opener string
		if from := b.navigables[e.OriginalOpener]; from != nil {
			opener = from.tab.id
		}
		b.later(func() { t.handle = c.options.Adopt(t, opener) })
		if opener == "" {
			t.emit(protocol.AlreadyShown{Frame: t.id, Document: t.id, URL: "about:blank"})
		} else {
			time.AfterFunc(popupLeavesWithin, t.showIfBlank)
		}
	} else {
		b.firstTab = cmp.Or(b.firstTab, e.Context)
		return
	}
	b.navigables[n.id] = n
	n.tab.frames++
}

// popupLeavesWithin is how soon a popup that was given an address starts on its way there.
const popupLeavesWithin = 250 * time.Millisecond

// showIfBlank reports the document of a popup that has gone nowhere, for which the browser has no event.
func (t *tab) showIfBlank() {
	commandTab(t, inPage(t.id, "() => {}"), func(r nothing, err error) (nothing, error) {
		t.browser.locked(func() {
			if err == nil && t.started == "" {
				t.emit(protocol.AlreadyShown{Frame: t.id, Document: t.id, URL: "about:blank"})
			}
		})
		return r, err
	})
}

func (n *navigable) isMain() bool { return n == n.tab.main }

func (n *navigable) emitIfMain(e protocol.Event) {
	if n.isMain() {
		n.tab.emit(e)
	}
}

// destroyedContext is announced once, with all the frames inside it.
type destroyedContext struct {
	in
	Children []destroyedContext
}

func (n *navigable) onDestroyed(e destroyedContext) {
	t, b := n.tab, n.tab.browser
	for _, child := range e.Children {
		if inner := b.navigables[child.Context]; inner != nil {
			inner.onDestroyed(child)
		}
	}
	delete(b.navigables, n.id)
	n.dropFrame()
	t.frames--
	if !n.isMain() {
		t.emit(protocol.FrameRemoved{Frame: n.id})
		return
	}
	maps.DeleteFunc(b.navigables, func(_ string, other *navigable) bool { return other.tab == t })
	maps.DeleteFunc(b.realms, func(_ string, f *frame) bool { return f.tab == t })
	t.context.active = nil
	if t.intercept != "" {
		b.later(func() { b.send("", removeIntercept{t.intercept}) })
	}
	t.emit(protocol.Closed{})
	t.lose(protocol.ErrClosed)
}

// lose answers the tab's outstanding and future commands with err.
func (t *tab) lose(err error) {
	t.lost = err
	t.browser.later(func() { t.browser.Fail(t.id, err) })
}

type realmInfo struct{ Realm, Type, Context, Sandbox string }

func (b *browser) onRealmCreated(e realmInfo) {
	if e.Sandbox == sandboxName {
		b.learn(e.Realm, e.Context, "")
	}
	if e.Type == "service-worker" || e.Type == "shared-worker" {
		for _, c := range b.contexts { // the event names no context, but only one has shown pages
			c.sharedWorker = c.sharedWorker || len(c.sites) > 0
		}
	}
}

// learn records a realm's frame ID or its token, which arrive in either order. Once both are known, the frame can take calls.
func (b *browser) learn(realm, id, token string) {
	f := cmp.Or(b.realms[realm], &frame{realm: realm})
	if f.tab != nil {
		return
	}
	b.realms[realm], f.id, f.token = f, cmp.Or(f.id, id), cmp.Or(f.token, token)
	if n := b.navigables[f.id]; n != nil && f.token != "" {
		n.dropFrame()
		f.tab, n.frame, n.heldBack = n.tab, f, true
		n.releaseFrame()
	}
}

func (b *browser) onRealmDestroyed(e realmInfo) {
	if f := b.realms[e.Realm]; f != nil && f.tab != nil && b.navigables[f.id] != nil {
		b.navigables[f.id].dropFrame()
	}
	delete(b.realms, e.Realm)
}

func (n *navigable) releaseFrame() {
	if n.heldBack && n.pending == "" {
		n.heldBack = false
		n.tab.emit(protocol.FrameReady{Frame: n.frame})
	}
}

func (n *navigable) dropFrame() {
	if n.frame == nil {
		return
	}
	if !n.heldBack {
		n.tab.emit(protocol.FrameGone{Frame: n.frame})
	}
	delete(n.tab.browser.realms, n.frame.realm)
	n.frame, n.heldBack = nil, false
}

type message struct {
	Data   struct{ Value string }
	Source realmInfo
}

func (b *browser) onMessage(e message) {
	kind, data, _ := strings.Cut(e.Data.Value, " ")
	switch f := b.realms[e.Source.Realm]; {
	case kind == "ready":
		b.learn(e.Source.Realm, "", data)
	case f == nil || f.tab == nil:
	case kind == "leave":
		f.tab.emit(protocol.NavigationRequested{URL: data})
	case kind == "stay":
		f.tab.emit(protocol.NavigationEnded{})
	case kind == "drag":
		f.tab.input.drag = &drag{source: f, data: data}
		f.tab.emit(protocol.DragCaught{})
	default:
		f.tab.emit(protocol.Notice{JSON: e.Data.Value})
	}
}

type navigationInfo struct {
	in
	Navigation, URL string
}

func (n *navigable) onNavigationStarted(e navigationInfo) {
	if strings.HasPrefix(e.URL, "javascript:") {
		return
	}
	n.pending, n.pendingURL = e.Navigation, e.URL
	if n.isMain() {
		n.tab.started = e.Navigation
		n.tab.emit(protocol.NavigationStarted{Document: e.Navigation, URL: e.URL})
	}
}

func (n *navigable) onNavigationCommitted(e navigationInfo) {
	shown := protocol.Navigated{Frame: n.id, Document: e.Navigation, URL: e.URL}
	page, _, _ := strings.Cut(e.URL, "?")
	if page == "about:tabcrashed" {
		n.tab.emit(protocol.Broken{Err: protocol.ErrCrashed})
		n.tab.lose(protocol.ErrCrashed)
		return
	}
	if n.errorPage = page == "about:neterror" || page == "about:certerror" || page == "about:blocked"; n.errorPage {
		shown.URL, shown.Unreachable = page, n.pendingURL
	}
	n.document, n.url = e.Navigation, shown.URL
	if n.isMain() {
		n.tab.context.noteSite(n.url)
	}
	n.tab.emit(shown)
	if n.pending == e.Navigation {
		n.pending = ""
	}
	n.releaseFrame()
}

func (n *navigable) endNavigation(id string) {
	if id != "" && n.pending == id {
		n.pending = ""
		n.emitIfMain(protocol.NavigationEnded{Document: id})
		n.releaseFrame()
	}
}

func (n *navigable) onNavigatedWithin(e navigationInfo) {
	if n.isMain() && e.Navigation != "" {
		n.tab.within = e.Navigation
	}
	n.endNavigation(e.Navigation)
	n.tab.emit(protocol.NavigatedWithin{Frame: n.id, URL: e.URL})
}

func (n *navigable) onParsed(navigationInfo) {
	n.emitIfMain(protocol.Parsed{})
	if n.errorPage { // which has no load event
		n.emitIfMain(protocol.Loaded{})
	}
}

type prompt struct {
	in
	Type, Message, DefaultValue string
}

func (n *navigable) onPrompt(e prompt) {
	n.tab.emit(protocol.DialogOpened{
		URL: n.url, Type: e.Type, Message: e.Message, DefaultValue: e.DefaultValue,
		Answer: func(accept bool, text string) { n.tab.send(handleUserPrompt{e.in, accept, text}) },
	})
}

type fileDialog struct {
	in
	Multiple bool
	Element  remoteValue
}

func (n *navigable) onFileDialog(e fileDialog) {
	if f := n.frame; f != nil {
		n.tab.emit(protocol.FileChooserOpened{Frame: f, Multiple: e.Multiple, Keep: func() protocol.Reply[int] {
			return value[int](f, "el => prettyplay.keep(el)", localValue{SharedID: e.Element.SharedID})
		}})
	}
}

type downloadInfo struct {
	navigationInfo
	SuggestedFilename, Filepath string
}

// id is more than the navigation's ID, since a link with the download attribute has no navigation.
func (e downloadInfo) id() string { return e.Context + " " + e.Navigation + " " + e.URL }

func (n *navigable) onDownload(e downloadInfo) {
	t := n.tab
	if n.isMain() {
		t.download = e.Navigation
	}
	n.endNavigation(e.Navigation)
	t.context.running[e.id()] = make(chan struct{})
	t.browser.later(func() {
		t.context.options.OnDownload(protocol.DownloadStarted{ID: e.id(), Frame: n.id, URL: e.URL, SuggestedFilename: e.SuggestedFilename})
	})
}

// onDownloadEnd may come after the end of the tab that began it.
func (b *browser) onDownloadEnd(e downloadInfo) {
	for _, c := range b.contexts {
		if ended := c.running[e.id()]; ended != nil {
			close(ended)
			delete(c.running, e.id())
			b.later(func() { c.options.OnDownload(protocol.DownloadEnded{ID: e.id(), Path: moveAside(e.Filepath)}) })
		}
	}
}

// moveAside frees a file's name, or the browser would suggest "a(1).csv" for the next "a.csv".
func moveAside(path string) string {
	aside := filepath.Join(filepath.Dir(path), rand.Text())
	if path == "" || os.Rename(path, aside) != nil {
		return path
	}
	return aside
}
