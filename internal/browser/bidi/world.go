package bidi

import (
	"encoding/base64"
	"errors"
	"net/http"
	"slices"
	"sync"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
)

var _ protocol.World = (*userContext)(nil)

// world is what a test has arranged in a context.
type world struct {
	// changing is held through each change. Its holder owns the IDs below it.
	changing               sync.Mutex
	intercept, startScript string

	// Guarded by the browser's mu.
	handle       func(protocol.PausedRequest)
	permissions  []string
	keepsBodies  bool
	sharedWorker bool                   // a shared worker or a service worker has started
	documents    map[string]string      // the ID of each navigation's request
	ownHeaders   map[string]http.Header // by request, the original headers to restore after a redirect; nil if absent
}

// maxBody is the largest body of a request or response that the browser keeps for us.
const maxBody = 100 << 20

var grantable = []string{"geolocation", "notifications", "midi", "screen-wake-lock"}

// Emulate leaves the colour scheme and certificates to the browser's start.
func (c *userContext) Emulate(e protocol.Emulation) *protocol.Call {
	b := c.browser
	for _, name := range e.Permissions {
		if !slices.Contains(grantable, name) {
			return protocol.Finished(protocol.Unsupported("the permission " + name))
		}
	}
	b.locked(func() { c.permissions = e.Permissions })
	var calls []*protocol.Call
	if e.Locale != "" {
		calls = append(calls, b.send("", setLocale{c.scope(), e.Locale}))
	}
	if e.Timezone != "" {
		calls = append(calls, b.send("", setTimezone{c.scope(), e.Timezone}))
	}
	if at := e.Geolocation; len(at) > 0 {
		calls = append(calls, b.send("", setGeolocation{c.scope(), map[string]float64{"latitude": at[0], "longitude": at[1], "accuracy": at[2]}}))
	}
	return protocol.All(calls...)
}

// grant gives an origin the permissions, which the browser cannot give to all at once. The caller holds mu.
func (c *userContext) grant(url string) {
	for _, name := range c.permissions {
		if origin := config.Origin(url); origin != "" {
			c.browser.later(func() { c.browser.send("", setPermission{map[string]string{"name": name}, "granted", origin, c.id}) })
		}
	}
}

// change runs do in the background, while no other change is running.
func (c *userContext) change(do func() error) *protocol.Call {
	return protocol.AsyncCall(func() error {
		c.changing.Lock()
		defer c.changing.Unlock()
		return do()
	})
}

// Intercept covers the whole browser, which has one context in use at a time, and every origin.
func (c *userContext) Intercept(i protocol.Interception) *protocol.Call {
	b := c.browser
	return c.change(func() error {
		b.locked(func() { c.handle = i.Handle })
		if on := i.Handle != nil; on == (c.intercept != "") {
			return nil
		} else if !on {
			id := c.intercept
			c.intercept = ""
			return protocol.All(b.send("", removeIntercept{id}), b.send("", setCacheBehavior{"default"})).Err()
		}
		bypassing := b.send("", setCacheBehavior{"bypass"})
		added, err := ask[struct{ Intercept string }](b, "", addIntercept{Phases: []string{"beforeRequestSent"}}).Result()
		c.intercept = added.Intercept
		return errors.Join(err, bypassing.Err())
	})
}

// Missed tells of workers that belong to no tab, whose requests the browser neither reports nor holds.
func (c *userContext) Missed() (err error) {
	c.browser.locked(func() {
		if c.sharedWorker && c.handle != nil {
			err = protocol.Unsupported("Mock, browser.headers or browser.http_credentials on a site with a service worker or a shared worker")
		}
	})
	return err
}

func (c *userContext) SetStartScript(source string) *protocol.Call {
	b := c.browser
	return c.change(func() error {
		if c.startScript != "" {
			if err := b.send("", removePreloadScript{c.startScript}).Err(); err != nil {
				return err
			}
		}
		if c.startScript = ""; source == "" {
			return nil
		}
		added, err := ask[struct{ Script string }](b, "", addPreloadScript{scope: c.scope(), Function: "() => {\n" + source + "\n}"}).Result()
		c.startScript = added.Script
		return err
	})
}

// collect has the browser keep the bodies of one kind until the context is closed.
func (c *userContext) collect(kind string) *protocol.Call {
	b := c.browser
	return request(b, "", addDataCollector{c.scope(), []string{kind}, maxBody}, func(r removeDataCollector, err error) (nothing, error) {
		if err == nil {
			b.locked(func() { c.undo = append(c.undo, r) })
		}
		return nothing{}, err
	}).Call
}

func (c *userContext) KeepBodies() {
	c.browser.locked(func() {
		if !c.keepsBodies {
			c.keepsBodies = true
			c.browser.later(func() { c.collect("response") })
		}
	})
}

func (c *userContext) Body(id string) protocol.Reply[[]byte] {
	c.browser.locked(func() {
		if request := c.documents[id]; request != "" {
			id = request
		}
	})
	return request(c.browser, "", getData{"response", id}, func(r struct{ Bytes bytesValue }, err error) ([]byte, error) { return []byte(r.Bytes.text()), err })
}

// paused returns the request of an event that was blocked, for the context's handler. The caller holds mu.
func (n *navigable) paused(e networkEvent) protocol.PausedRequest {
	b, c, id := n.tab.browser, n.tab.context, e.Request.Request
	sent := http.Header{}
	for _, h := range e.Request.Headers {
		sent.Add(h.Name, h.Value.text())
	}
	// After a redirect, restore the page's own headers. Firefox would otherwise send the ones that we added to another site.
	own, redirected := c.ownHeaders[id]
	for name, values := range own {
		if sent[name] = values; values == nil {
			delete(sent, name)
		}
	}
	return protocol.PausedRequest{
		ID: e.id(), Method: e.Request.Method, URL: e.Request.URL, Header: sent.Clone(),
		Continue: func(changed http.Header) {
			own := http.Header{}
			for name, values := range changed {
				if !slices.Equal(values, sent[name]) {
					own[name] = sent[name]
				}
			}
			if changed != nil {
				b.locked(func() { c.ownHeaders[id] = own })
			} else if redirected {
				changed = sent
			}
			b.send("", continueRequest{id, headerList(changed)})
		},
		Fulfill: func(status int, header http.Header, body []byte) {
			r := &e.Response
			r.URL, r.Status, r.StatusText, r.Headers = e.Request.URL, status, http.StatusText(status), headerList(header)
			if e.redirects() { // Firefox does not report a redirect that we made up
				b.locked(func() { n.onResponse(e) })
			}
			b.fulfill(id, status, header, body)
		},
		Fail: func() { b.send("", failRequest{id}) },
	}
}

func (b *browser) fulfill(id string, status int, header http.Header, body []byte) {
	b.send("", provideResponse{id, status, http.StatusText(status), headerList(header), bytesValue{"base64", base64.StdEncoding.EncodeToString(body)}})
}

func headerList(all http.Header) (list []header) {
	for name, values := range all {
		for _, value := range values {
			list = append(list, header{name, bytesValue{"string", value}})
		}
	}
	return list
}
