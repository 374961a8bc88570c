package browser

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/devtools"
)

// rodBridge is a session's rod.Browser, made when it is first asked for.
type rodBridge struct {
	mu      sync.Mutex
	browser *rod.Browser
	client  *rodClient
}

// rodClient lets rod speak over our connection, in a protocol session of its
// own. What rod enables or disables there leaves ours alone.
type rodClient struct {
	conn    *devtools.Conn
	session string
	life    context.Context

	mu     sync.Mutex
	events chan *cdp.Event // nil once closed
	source <-chan *cdp.Event
}

// Page returns the current tab as rod sees it. It works until the session is closed.
func (s *Session) Page() (*rod.Page, error) {
	t := s.currentTab()
	if err := t.fault(); err != nil {
		return nil, err
	}
	s.Thaw()
	b, err := s.rod.connect(s)
	if err != nil {
		return nil, browserFault(err)
	}
	page, err := b.PageFromTarget(proto.TargetTargetID(t.id))
	return page, browserFault(err)
}

func (bridge *rodBridge) connect(s *Session) (*rod.Browser, error) {
	bridge.mu.Lock()
	defer bridge.mu.Unlock()
	if bridge.browser != nil {
		return bridge.browser, nil
	}
	conn := s.browser.conn
	ctx, cancel := context.WithTimeout(s.life, startLimit)
	defer cancel()
	var attached struct{ SessionID string }
	if err := conn.Send("", "Target.attachToBrowserTarget", nil).Wait(ctx, &attached); err != nil {
		return nil, err
	}
	events := make(chan *cdp.Event, 64)
	client := &rodClient{conn: conn, session: attached.SessionID, life: s.life, events: events, source: events}
	bridge.client = client
	conn.Listen(client.session, client.forward)
	go client.closeAtEnd()
	// Left to itself rod would pose as another device, and take an address from the command line.
	b := rod.New().ControlURL("").Monitor("").Client(client).Context(s.life).NoDefaultDevice()
	b.BrowserContextID = proto.BrowserBrowserContextID(s.id)
	if err := b.Connect(); err != nil {
		return nil, err
	}
	bridge.browser = b
	return b, nil
}

func (bridge *rodBridge) close(conn *devtools.Conn) {
	bridge.mu.Lock()
	defer bridge.mu.Unlock()
	if bridge.client != nil {
		conn.Send("", "Target.detachFromTarget", params{"sessionId": bridge.client.session})
	}
}

func (c *rodClient) Call(ctx context.Context, session, method string, p any) ([]byte, error) {
	if session == "" {
		session = c.session
	}
	var result json.RawMessage
	err := c.conn.Send(session, method, p).Wait(ctx, &result)
	return result, err
}

func (c *rodClient) Event() <-chan *cdp.Event { return c.source }

// forward does not hold up the connection for long: rod queues events without limit.
func (c *rodClient) forward(e cdp.Event) {
	if e.SessionID == c.session {
		e.SessionID = ""
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.events != nil {
		c.events <- &e
	}
}

func (c *rodClient) closeAtEnd() {
	select {
	case <-c.life.Done():
	case <-c.conn.Done():
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.events)
	c.events = nil
}
