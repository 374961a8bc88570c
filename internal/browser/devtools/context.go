package devtools

import (
	"context"
	"errors"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

// browserContext is a [protocol.Context].
type browserContext struct {
	browser *Browser
	id      proto.BrowserBrowserContextID
	options protocol.ContextOptions
	// life ends when the context is closed.
	life  context.Context
	end   context.CancelFunc
	rod   rodBridge
	world world

	mu      sync.Mutex
	tabs    map[proto.TargetTargetID]*tab
	adopted chan struct{} // closed and replaced for each new tab
}

// NewContext implements [protocol.Browser].
func (b *Browser) NewContext(ctx context.Context, o protocol.ContextOptions) (protocol.Context, error) {
	created, err := ask[proto.TargetCreateBrowserContextResult](b.root, proto.TargetCreateBrowserContext{DisposeOnDetach: true}).Await(ctx)
	if err != nil {
		return nil, err
	}
	c := &browserContext{browser: b, id: created.BrowserContextID, options: o, tabs: map[proto.TargetTargetID]*tab{}, adopted: make(chan struct{})}
	c.life, c.end = context.WithCancel(context.Background())
	b.mu.Lock()
	b.contexts[c.id] = c
	b.mu.Unlock()
	downloads := proto.BrowserSetDownloadBehavior{Behavior: proto.BrowserSetDownloadBehaviorBehaviorDeny, BrowserContextID: c.id, EventsEnabled: true}
	if o.Downloads != "" {
		// The file is named by its id, so the page has no say in the path.
		downloads.Behavior, downloads.DownloadPath = proto.BrowserSetDownloadBehaviorBehaviorAllowAndName, o.Downloads
	}
	b.root.send(downloads)
	return c, nil
}

func (c *browserContext) NewTab(ctx context.Context) (protocol.Tab, error) {
	created, err := ask[proto.TargetCreateTargetResult](c.browser.root, proto.TargetCreateTarget{URL: "about:blank", BrowserContextID: c.id}).Await(ctx)
	if err != nil {
		return nil, err
	}
	for {
		c.mu.Lock()
		t, adopted := c.tabs[created.TargetID], c.adopted
		c.mu.Unlock()
		if t != nil {
			t.fitWindow(ctx, c.options.Screen)
			return t, protocol.All(t.setUp...).Wait(ctx)
		}
		select {
		case <-adopted:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-c.browser.Done():
			return nil, c.browser.Err()
		}
	}
}

// adopt takes charge of a new tab, which waits until it is prepared.
func (c *browserContext) adopt(s *session, target *proto.TargetTargetInfo) {
	t := &tab{context: c, id: target.TargetID, main: s, frames: map[proto.PageFrameID]*frame{}, remoteRequests: map[string]*session{}}
	t.emit = c.options.Adopt(t, string(target.OpenerID))
	s.listen(t.onEvent)
	t.setUp = append(t.emulateScreen(c.options.Screen), t.prepare(s)...)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tabs[t.id] = t
	close(c.adopted)
	c.adopted = make(chan struct{})
}

// release forgets the tab of a session, and returns it if it was the context's.
func (c *browserContext) release(id proto.TargetSessionID) *tab {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range c.tabs {
		if t.main.id == id {
			delete(c.tabs, t.id)
			return t
		}
	}
	return nil
}

func (c *browserContext) Cookies() protocol.Reply[[]protocol.Cookie] {
	return request(c.browser.root, proto.StorageGetCookies{BrowserContextID: c.id}, func(r proto.StorageGetCookiesResult, err error) ([]protocol.Cookie, error) {
		cookies := make([]protocol.Cookie, len(r.Cookies))
		for i, k := range r.Cookies {
			cookies[i] = protocol.Cookie{
				Name: k.Name, Value: k.Value, Domain: k.Domain, Path: k.Path, Expires: float64(k.Expires),
				HTTPOnly: k.HTTPOnly, Secure: k.Secure, SameSite: string(k.SameSite),
			}
			if k.PartitionKey != nil {
				cookies[i].PartitionKey, cookies[i].CrossSite = k.PartitionKey.TopLevelSite, &k.PartitionKey.HasCrossSiteAncestor
			}
		}
		return cookies, err
	})
}

func (c *browserContext) SetCookies(cookies []protocol.Cookie) *protocol.Call {
	set := proto.StorageSetCookies{BrowserContextID: c.id}
	for _, k := range cookies {
		param := &proto.NetworkCookieParam{
			Name: k.Name, Value: k.Value, URL: k.URL, Domain: k.Domain, Path: k.Path, Expires: proto.TimeSinceEpoch(k.Expires),
			HTTPOnly: k.HTTPOnly, Secure: k.Secure, SameSite: proto.NetworkCookieSameSite(k.SameSite),
		}
		if k.PartitionKey != "" {
			param.PartitionKey = &proto.NetworkCookiePartitionKey{TopLevelSite: k.PartitionKey, HasCrossSiteAncestor: k.CrossSite == nil || *k.CrossSite}
		}
		set.Cookies = append(set.Cookies, param)
	}
	return c.browser.root.send(set)
}

func (c *browserContext) CancelDownload(id string) *protocol.Call {
	return request(c.browser.root, proto.BrowserCancelDownload{GUID: id, BrowserContextID: c.id}, func(r nothing, err error) (nothing, error) {
		if _, ended := errors.AsType[refused](err); ended {
			return r, nil
		}
		return r, err
	}).Call
}

func (c *browserContext) Close() {
	c.end()
	c.rod.close()
	c.browser.mu.Lock()
	delete(c.browser.contexts, c.id)
	c.browser.mu.Unlock()
	c.browser.root.send(proto.TargetDisposeBrowserContext{BrowserContextID: c.id})
}
