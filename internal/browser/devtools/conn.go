// Package devtools is a connection to a browser that speaks the Chrome DevTools
// Protocol.
//
// Unlike rod's client it separates sending a command from waiting for its
// answer. Commands go out in the order of the calls to [Conn.Send], so several
// can share one round trip.
package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/go-rod/rod/lib/cdp"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// ErrDetached is the answer to commands whose target went away first.
var ErrDetached = errors.New("the target was closed")

// Params are the parameters of a command.
type Params map[string]any

// Handler receives the events of a session, in order, on the connection's one
// reading goroutine. It may send commands but must not wait for them.
type Handler func(cdp.Event)

// Transport carries whole messages. Close unblocks Read and Write.
type Transport interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// Conn is safe for concurrent use.
type Conn struct {
	transport Transport
	queued    chan struct{}
	done      chan struct{}
	loops     sync.WaitGroup

	mu       sync.Mutex
	lastID   int
	outbox   [][]byte
	pending  map[int]*Call
	sessions map[string]*session
	err      error
}

type session struct {
	parent string
	handle Handler
	err    error
}

// Call is a command that was sent.
type Call struct {
	session string
	done    chan struct{}
	then    func(json.RawMessage)
	result  json.RawMessage
	err     error
}

// New starts to serve t.
func New(t Transport) *Conn {
	c := &Conn{
		transport: t,
		queued:    make(chan struct{}, 1),
		done:      make(chan struct{}),
		pending:   map[int]*Call{},
		sessions:  map[string]*session{"": {}},
	}
	c.loops.Go(c.read)
	c.loops.Go(c.write)
	return c
}

// Send queues a command for a session, or for the browser if that is empty. It never blocks.
func (c *Conn) Send(session, method string, params any) *Call {
	return c.SendThen(session, method, params, nil)
}

// SendThen is Send with a function that is given a successful result under the
// rules of a [Handler], in its place among the events.
func (c *Conn) SendThen(session, method string, params any, then func(json.RawMessage)) *Call {
	call := &Call{session: session, done: make(chan struct{}), then: then}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	message, err := json.Marshal(cdp.Request{ID: c.lastID, SessionID: session, Method: method, Params: params})
	switch s := c.sessions[session]; {
	case c.err != nil:
		err = c.err
	case s == nil:
		err = ErrDetached
	case s.err != nil:
		err = s.err
	}
	if err != nil {
		call.finish(nil, err)
		return call
	}
	c.pending[c.lastID] = call
	c.outbox = append(c.outbox, message)
	select {
	case c.queued <- struct{}{}:
	default:
	}
	return call
}

// Listen sets the handler of a session. Sessions attached through it later
// start with the same handler.
func (c *Conn) Listen(session string, h Handler) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.sessions[session]; s != nil {
		s.handle = h
	}
}

// Fail answers the session's outstanding and future commands with err.
func (c *Conn) Fail(session string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fail(session, err)
}

func (c *Conn) fail(session string, err error) {
	if s := c.sessions[session]; s != nil {
		s.err = err
	}
	for id, call := range c.pending {
		if call.session == session {
			delete(c.pending, id)
			call.finish(nil, err)
		}
	}
}

// forget drops a session and those below it, whose end the browser does not announce.
func (c *Conn) forget(id string) {
	c.fail(id, ErrDetached)
	delete(c.sessions, id)
	for child, s := range c.sessions {
		if s.parent == id {
			c.forget(child)
		}
	}
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Err says why the connection ended, and is nil until then. It wraps failure.ErrBrowser.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Close ends the connection, giving why as the reason, and waits for its goroutines.
func (c *Conn) Close(why string) {
	c.end(why)
	c.loops.Wait()
}

func (c *Conn) end(why string) {
	c.mu.Lock()
	if c.err != nil {
		c.mu.Unlock()
		return
	}
	c.err = fmt.Errorf("%w: %s", failure.ErrBrowser, why)
	for _, call := range c.pending {
		call.finish(nil, c.err)
	}
	c.pending = nil
	close(c.done)
	c.mu.Unlock()
	_ = c.transport.Close()
}

func (c *Conn) write() {
	for {
		select {
		case <-c.done:
			return
		case <-c.queued:
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		for _, message := range batch {
			if err := c.transport.Write(message); err != nil {
				c.end(err.Error())
				return
			}
		}
	}
}

func (c *Conn) read() {
	for {
		data, err := c.transport.Read()
		if err != nil {
			c.end(err.Error())
			return
		}
		var m struct {
			cdp.Response
			cdp.Event
		}
		if err := json.Unmarshal(data, &m); err != nil {
			c.end("the browser sent something other than the DevTools protocol: " + err.Error())
			return
		}
		if m.ID != 0 {
			c.answer(m.Response)
		} else {
			c.dispatch(m.Event)
		}
	}
}

func (c *Conn) answer(r cdp.Response) {
	c.mu.Lock()
	call := c.pending[r.ID]
	delete(c.pending, r.ID)
	c.mu.Unlock()
	switch {
	case call == nil:
	case r.Error != nil:
		call.finish(nil, r.Error)
	default:
		if call.then != nil {
			call.then(r.Result)
		}
		call.finish(r.Result, nil)
	}
}

func (c *Conn) dispatch(e cdp.Event) {
	var child struct{ SessionID string }
	attached := e.Method == "Target.attachedToTarget"
	if attached || e.Method == "Target.detachedFromTarget" {
		_ = json.Unmarshal(e.Params, &child)
	}
	var handle Handler
	c.mu.Lock()
	if s := c.sessions[e.SessionID]; s != nil {
		handle = s.handle
	}
	if attached && child.SessionID != "" {
		c.sessions[child.SessionID] = &session{parent: e.SessionID, handle: handle}
	}
	c.mu.Unlock()
	if handle != nil {
		handle(e)
	}
	// After the handler, so that a caller who is answered ErrDetached finds the reason recorded.
	if !attached && child.SessionID != "" {
		c.mu.Lock()
		c.forget(child.SessionID)
		c.mu.Unlock()
	}
}

func (c *Call) finish(result json.RawMessage, err error) {
	c.result, c.err = result, err
	close(c.done)
}

// Done is closed once the command is answered.
func (c *Call) Done() <-chan struct{} { return c.done }

// Answered reports whether Wait would return at once.
func (c *Call) Answered() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// Wait decodes the answer into out, which may be nil. The browser's refusal is a *cdp.Error.
func (c *Call) Wait(ctx context.Context, out any) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-c.done:
	}
	if c.err != nil || out == nil {
		return c.err
	}
	return json.Unmarshal(c.result, out)
}
