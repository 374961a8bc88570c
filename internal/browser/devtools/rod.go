package devtools

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// rodBridge is a context's rod.Browser, made when it is first asked for.
type rodBridge struct {
	mu      sync.Mutex
	browser *rod.Browser
	client  *rodClient
}

// rodClient lets rod speak over our connection, in a protocol session of its
// own. What rod enables or disables there leaves ours alone.
type rodClient struct {
	session *session

	mu     sync.Mutex
	events chan *cdp.Event // nil once closed
	source <-chan *cdp.Event
}

// RodPage returns a tab as rod sees it. It works until the context is closed; ctx bounds only the connecting.
func RodPage(ctx context.Context, page protocol.Tab) (*rod.Page, error) {
	t, ours := page.(*tab)
	if !ours {
		return nil, protocol.Unsupported("Page(), which is rod's,")
	}
	b, err := t.context.rod.connect(ctx, t.context)
	if err != nil {
		return nil, err
	}
	return b.PageFromTarget(t.id)
}

func (bridge *rodBridge) connect(ctx context.Context, c *browserContext) (*rod.Browser, error) {
	bridge.mu.Lock()
	defer bridge.mu.Unlock()
	if bridge.browser != nil {
		return bridge.browser, nil
	}
	attached, err := ask[proto.TargetAttachToBrowserTargetResult](c.browser.root, proto.TargetAttachToBrowserTarget{}).Await(ctx)
	if err != nil {
		return nil, err
	}
	s := c.browser.session(attached.SessionID)
	if s == nil {
		return nil, fmt.Errorf("the browser did not attach the session %s", attached.SessionID)
	}
	events := make(chan *cdp.Event, 64)
	client := &rodClient{session: s, events: events, source: events}
	bridge.client = client
	s.listen(client.forward)
	go client.closeAtEnd(c.life)
	// Left to itself rod would pose as another device, and take an address from the command line.
	b := rod.New().ControlURL("").Monitor("").Client(client).Context(c.life).NoDefaultDevice()
	b.BrowserContextID = c.id
	if err := b.Connect(); err != nil {
		return nil, err
	}
	bridge.browser = b
	return b, nil
}

func (bridge *rodBridge) close() {
	bridge.mu.Lock()
	defer bridge.mu.Unlock()
	if c := bridge.client; c != nil {
		c.session.browser.root.send(proto.TargetDetachFromTarget{SessionID: c.session.id})
	}
}

func (c *rodClient) Call(ctx context.Context, id, method string, params any) ([]byte, error) {
	s := c.session
	if id != "" {
		if s = s.browser.session(proto.TargetSessionID(id)); s == nil {
			return nil, protocol.ErrClosed
		}
	}
	reply, answer := protocol.Promise[json.RawMessage]()
	s.raw(method, params, answer)
	return reply.Await(ctx)
}

func (c *rodClient) Event() <-chan *cdp.Event { return c.source }

// forward does not hold up the connection for long: rod queues events without limit.
func (c *rodClient) forward(s *session, m wire.Message) {
	e := &cdp.Event{Method: m.Method, Params: m.Params}
	if s != c.session {
		e.SessionID = m.Session
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.events != nil {
		c.events <- e
	}
}

func (c *rodClient) closeAtEnd(life context.Context) {
	select {
	case <-life.Done():
	case <-c.session.browser.Done():
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.events)
	c.events = nil
}
