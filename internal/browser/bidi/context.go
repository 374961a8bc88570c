package bidi

import (
	"context"
	_ "embed" // for the scripts
	"encoding/base64"
	"errors"
	"net/http"
	"os"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

const (
	sandboxName = "prettyplay"
	channelName = "prettyplay"
)

// These make up for commands that BiDi lacks.
var (
	//go:embed inpage/input.js
	inputScript string
	//go:embed inpage/leaving.js
	leavingScript string
	//go:embed inpage/listeners.js
	listenersScript string
)

// userContext is a [protocol.Context].
type userContext struct {
	browser   *browser
	id        string
	options   protocol.ContextOptions
	downloads string // its own folder, since the browser names the files as the page suggests
	world

	// Guarded by the browser's mu.
	hasTab  bool
	room    size                     // the largest viewport of its tabs, which may share a window
	active  *tab                     // the one whose window has the focus, if known
	running map[string]chan struct{} // downloads, each closed at its end
	sites   map[string]bool          // those under which cookies may be partitioned
	undo    []command                // for what the browser would keep after the context
}

func (b *browser) NewContext(ctx context.Context, o protocol.ContextOptions) (protocol.Context, error) {
	if o.Screen.Mobile || o.Screen.Touch {
		return nil, protocol.Unsupported("a device with a touch screen in browser.screen")
	}
	created, err := ask[struct{ UserContext string }](b, "", createUserContext{}).Await(ctx)
	if err != nil {
		return nil, err
	}
	c := &userContext{browser: b, id: created.UserContext, options: o, running: map[string]chan struct{}{}, sites: map[string]bool{}}
	c.room = size{o.Screen.Width, o.Screen.Height}
	c.documents, c.ownHeaders = map[string]string{}, map[string]http.Header{}
	b.locked(func() { b.contexts[c.id] = c })
	if err := c.prepare(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *userContext) scope() scope { return scope{[]string{c.id}} }

func (c *userContext) prepare(ctx context.Context) (err error) {
	b, o := c.browser, c.options
	if c.downloads, err = os.MkdirTemp(o.Downloads, "downloads"); err != nil {
		return err
	}
	calls := []*protocol.Call{b.send("", setDownloadBehavior{c.scope(), downloadBehavior{"allowed", c.downloads}}), c.collect("request")}
	if sc := o.Screen; sc.Width > 0 {
		area := size{sc.Width, sc.Height}
		calls = append(calls, b.send("", setViewport{c.scope(), area, sc.Scale}), b.send("", setScreenSettings{c.scope(), area}))
	}
	channel := localValue{Type: "channel", Value: map[string]string{"channel": channelName}}
	for _, script := range []addPreloadScript{
		{
			Function:  "notify => { globalThis." + protocol.NotifyFunction + " = notify;\n" + inputScript + leavingScript + o.IsolatedScript + "\n" + announce + "}",
			Arguments: []localValue{channel}, Sandbox: sandboxName,
		},
		{Function: "() => {\n" + o.MainScript + ";\n" + listenersScript + "\n}"},
	} {
		script.scope = c.scope()
		added, err := ask[struct{ Script string }](b, "", script).Await(ctx)
		if err != nil {
			return err
		}
		b.locked(func() { c.undo = append(c.undo, removePreloadScript{added.Script}) })
	}
	return protocol.All(calls...).Wait(ctx)
}

// NewTab shows only the context's first tab, since a later one would hide the page.
func (c *userContext) NewTab(ctx context.Context) (protocol.Tab, error) {
	b, create := c.browser, createTab{Type: "tab", UserContext: c.id}
	b.locked(func() {
		create.Beside, create.Background, c.hasTab = b.firstTab, c.hasTab || c.options.Screen.Hidden, true
	})
	created, err := ask[in](b, "", create).Await(ctx)
	if err != nil {
		return nil, err
	}
	var t *tab
	b.locked(func() {
		if n := b.navigables[created.Context]; n != nil {
			t = n.tab
		}
	})
	if t == nil {
		return nil, errors.New("the browser did not announce its new tab")
	}
	if create.Background {
		return t, nil
	}
	b.locked(func() { c.active = t })
	return t, t.fitWindow().Wait(ctx)
}

// toolbarHeight is more than the tabs and the address bar take.
const toolbarHeight = 160

// fitWindow makes room for the viewport, since the mouse reaches only what is inside the window.
func (t *tab) fitWindow() *protocol.Call {
	b := t.browser
	var wanted setClientWindowState
	var fits bool
	b.locked(func() {
		wanted = setClientWindowState{t.window, "normal", t.context.room.Width + 20, t.context.room.Height + toolbarHeight}
		if t.context.options.Screen.Width == 0 {
			wanted = setClientWindowState{ClientWindow: t.window, State: "maximized"}
		}
		if fits = t.fitted || b.lastFitted == wanted; !fits {
			b.lastFitted = wanted
		}
		t.fitted = true
	})
	if fits {
		return protocol.Finished(nil)
	}
	return t.send(wanted)
}

func (v bytesValue) text() string {
	if data, err := base64.StdEncoding.DecodeString(v.Value); v.Type == "base64" && err == nil {
		return string(data)
	}
	return v.Value
}

// CancelDownload cannot really cancel in Firefox. It succeeds if the download ends by itself within two seconds.
func (c *userContext) CancelDownload(id string) *protocol.Call {
	var ended chan struct{}
	c.browser.locked(func() { ended = c.running[id] })
	if ended == nil {
		return protocol.Finished(nil)
	}
	return protocol.AsyncCall(func() error {
		select {
		case <-ended:
			return nil
		case <-time.After(2 * time.Second):
			return protocol.Unsupported("download.cancel() of a download under way")
		}
	})
}

func (c *userContext) Close() {
	b := c.browser
	var undo []command
	b.locked(func() {
		delete(b.contexts, c.id)
		undo = c.undo
	})
	for _, command := range undo {
		b.send("", command)
	}
	c.Intercept(protocol.Interception{})
	c.SetStartScript("")
	request(b, "", removeUserContext{c.id}, func(r nothing, err error) (nothing, error) {
		return r, errors.Join(err, os.RemoveAll(c.downloads))
	})
}
