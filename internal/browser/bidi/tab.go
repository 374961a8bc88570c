package bidi

import (
	"errors"
	"image"
	"regexp"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// tab is a [protocol.Tab].
type tab struct {
	browser    *browser
	context    *userContext
	id, window string
	main       *navigable
	handle     protocol.Handler
	input      inputState

	// Guarded by the browser's mu.
	fitted    bool                                 // its window has been sized
	frames    int                                  // how many it has, the main one too
	lost      error                                // why it takes no more commands
	intercept string                               // the ID of ServeBlank's intercept
	redirects map[string]*protocol.ResponseStarted // by the requests that they will start again
	// The IDs of its latest navigations of each kind.
	started, within, download string
}

// navigable is a tab's main frame or an iframe. It lasts while the documents in it come and go.
type navigable struct {
	id  string
	tab *tab
	// frame is its current document. While a navigation is pending, FrameReady is held back (heldBack),
	// since Firefox shows an empty document in between when it changes process.
	frame    *frame
	heldBack bool
	// pending is the ID of the navigation under way. document is that of the last navigation that got a response.
	pending, pendingURL, document string
	url                           string
	errorPage                     bool
}

// emit is called with the browser's mu held.
func (t *tab) emit(e protocol.Event) { t.browser.later(func() { t.handle(e) }) }

// commandTab sends a command for the tab, and answers with what convert makes of the outcome.
func commandTab[R, T any](t *tab, c command, convert func(R, error) (T, error)) protocol.Reply[T] {
	t.browser.mu.Lock()
	lost := t.lost
	t.browser.mu.Unlock()
	if lost != nil {
		var none R
		return protocol.Answer(convert(none, lost))
	}
	return request(t.browser, t.id, c, convert)
}

func (t *tab) send(c command) *protocol.Call {
	return commandTab(t, c, func(r nothing, err error) (nothing, error) {
		if refusedAs(err, "no such frame") {
			err = protocol.ErrClosed
		}
		return r, err
	}).Call
}

func (t *tab) ID() string { return t.id }

func (t *tab) Ping() *protocol.Call { return t.call(inPage(t.id, "() => {}")).Call }

func (t *tab) ProcessorTime() protocol.Reply[map[string]time.Duration] {
	return protocol.Answer[map[string]time.Duration](nil, nil)
}

const aborted = "NS_BINDING_ABORTED"

var netError = regexp.MustCompile(`(?s)^.*\b((?:SEC|SSL|MOZILLA_PKIX)_[A-Z_]+)|\b(NS_[A-Z_]+)`)

// netErrorIn prefers a name of the security layer, which the browser wraps in a general one.
func netErrorIn(text string) string {
	names := netError.FindStringSubmatch(text)
	if names == nil {
		return ""
	}
	return names[1] + names[2]
}

func (t *tab) Navigate(url, referer string) protocol.Reply[protocol.Navigation] {
	if referer != "" {
		return protocol.Answer(protocol.Navigation{}, protocol.Unsupported("the option referer of goto"))
	}
	return commandTab(t, navigate{in{t.id}, url, "none"}, func(r struct{ Navigation string }, err error) (n protocol.Navigation, _ error) {
		refusal, isRefusal := errors.AsType[refused](err)
		if err != nil && !isRefusal {
			return n, err
		}
		t.browser.mu.Lock()
		defer t.browser.mu.Unlock()
		switch {
		case err == nil:
			if r.Navigation != t.within {
				n.Document, n.Download = r.Navigation, r.Navigation == t.download
			}
		case refusal.code == "invalid argument":
			n.Invalid = refusal.Reason
		case refusal.code == "no such frame":
			return n, protocol.ErrClosed
		case refusal.code == "unknown error":
			n.Document, n.NetError = t.started, netErrorIn(refusal.Reason)
			if n.NetError == "" && t.main.errorPage {
				n.NetError = refusal.Reason
			} else if n.NetError == "" || n.NetError == aborted {
				n.Canceled, n.NetError = true, ""
			}
		default:
			return n, err
		}
		return n, nil
	})
}

// Reload leaves it to the events to tell of a navigation that fails.
func (t *tab) Reload() *protocol.Call {
	return commandTab(t, reload{in{t.id}, "none"}, func(r nothing, err error) (nothing, error) {
		if refusedAs(err, "unknown error") {
			err = nil
		}
		return r, err
	}).Call
}

func (t *tab) Travel(step int) protocol.Reply[bool] {
	return commandTab(t, traverseHistory{in{t.id}, step}, func(_ nothing, err error) (bool, error) {
		if refusedAs(err, "no such history entry") {
			return false, nil
		}
		return true, err
	})
}

func (t *tab) StopLoading() { t.call(inPage(t.id, "() => window.stop()")) }

func (t *tab) ServeBlank() *protocol.Call {
	return commandTab(t, addIntercept{[]string{"beforeRequestSent"}, []string{t.id}}, func(r struct{ Intercept string }, err error) (nothing, error) {
		if err == nil {
			t.browser.locked(func() { t.intercept = r.Intercept })
		}
		return nothing{}, err
	}).Call
}

// CatchFileChoosers has nothing to do: the browser always reports them.
func (t *tab) CatchFileChoosers() {}

func (t *tab) Resize(width, height int) *protocol.Call {
	area := size{width, height}
	t.browser.locked(func() {
		room := &t.context.room
		room.Width, room.Height, t.fitted = max(room.Width, width), max(room.Height, height), false
	})
	return protocol.All(t.fitWindow(), t.send(setTabScreen{[]string{t.id}, area}), t.send(setTabViewport{in{t.id}, area}))
}

func (t *tab) Screenshot(part image.Rectangle) protocol.Reply[[]byte] {
	capture := captureScreenshot{in: in{t.id}}
	if !part.Empty() {
		capture.Origin, capture.Clip = "document", &clip{"box", part.Min.X, part.Min.Y, size{part.Dx(), part.Dy()}}
	}
	return commandTab(t, capture, func(r struct{ Data []byte }, err error) ([]byte, error) { return r.Data, goneIfLost(err) })
}

func (t *tab) BringToFront() *protocol.Call {
	t.browser.locked(func() { t.context.active = t })
	return t.send(activate{in{t.id}})
}

func (t *tab) Close(runBeforeUnload bool) { t.send(closeTab{in{t.id}, runBeforeUnload}) }
