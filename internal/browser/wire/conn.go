// Package wire carries the numbered JSON commands, their answers and the events
// that the DevTools protocol and WebDriver BiDi both consist of.
//
// It separates sending a command from waiting for its answer. Commands go out in
// the order of the calls to [Conn.Send], so several can share one round trip.
package wire

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// Transport carries whole messages. Close unblocks Read and Write.
type Transport interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// Command is a message to the browser.
type Command struct {
	Method  string `json:"method"`
	Params  any    `json:"params"`
	Session string `json:"sessionId,omitempty"`
	// Owner names what the command is sent to, for [Conn.Fail].
	Owner string `json:"-"`
}

// Message is an answer or an event from the browser.
type Message struct {
	ID      int
	Session string `json:"sessionId"`

	Result json.RawMessage
	// Error is an object in the DevTools protocol. In BiDi it is a string, and Message goes with it.
	Error   json.RawMessage
	Message string

	Method string
	Params json.RawMessage
}

// Conn is safe for concurrent use.
type Conn struct {
	transport Transport
	queued    chan struct{}
	done      chan struct{}
	loops     sync.WaitGroup

	mu      sync.Mutex
	lastID  int
	outbox  [][]byte
	pending map[int]call
	err     error
}

type call struct {
	owner  string
	answer func(Message, error)
}

// New returns a connection that is idle until [Conn.Serve].
func New(t Transport) *Conn {
	return &Conn{transport: t, queued: make(chan struct{}, 1), done: make(chan struct{}), pending: map[int]call{}}
}

// Serve starts to read and write. Events and answers are handed over in order on
// one goroutine, so their receivers may send commands but must not wait for them.
func (c *Conn) Serve(onEvent func(Message)) {
	c.loops.Go(func() { c.read(onEvent) })
	c.loops.Go(c.write)
}

// Send queues a command and never blocks. answer is called once: with the
// browser's message, or on any goroutine with the reason why none will come.
func (c *Conn) Send(cmd Command, answer func(Message, error)) {
	if err := c.queue(cmd, answer); err != nil {
		answer(Message{}, err)
	}
}

func (c *Conn) queue(cmd Command, answer func(Message, error)) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err != nil {
		return c.err
	}
	c.lastID++
	message, err := json.Marshal(struct {
		ID int `json:"id"`
		Command
	}{c.lastID, cmd})
	if err != nil {
		return err
	}
	c.pending[c.lastID] = call{cmd.Owner, answer}
	c.outbox = append(c.outbox, message)
	select {
	case c.queued <- struct{}{}:
	default:
	}
	return nil
}

// Fail answers the outstanding commands of an owner with err.
func (c *Conn) Fail(owner string, err error) {
	c.failWhere(func(other string) bool { return other == owner }, err)
}

func (c *Conn) failWhere(fits func(owner string) bool, err error) {
	var failed []call
	c.mu.Lock()
	for id, call := range c.pending {
		if fits(call.owner) {
			delete(c.pending, id)
			failed = append(failed, call)
		}
	}
	c.mu.Unlock()
	for _, call := range failed {
		call.answer(Message{}, err)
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
	c.End(why)
	c.loops.Wait()
}

// End is Close without the wait, for those who receive events.
func (c *Conn) End(why string) {
	err := fmt.Errorf("%w: %s", failure.ErrBrowser, why)
	c.mu.Lock()
	first := c.err == nil
	if first {
		c.err = err
		close(c.done)
	}
	c.mu.Unlock()
	if first {
		c.failWhere(func(string) bool { return true }, err)
		_ = c.transport.Close()
	}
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
				c.End(err.Error())
				return
			}
		}
	}
}

func (c *Conn) read(onEvent func(Message)) {
	for {
		data, err := c.transport.Read()
		if err != nil {
			c.End(err.Error())
			return
		}
		var m Message
		if err := json.Unmarshal(data, &m); err != nil {
			c.End("the browser sent something other than its protocol: " + err.Error())
			return
		}
		if m.ID == 0 {
			onEvent(m)
			continue
		}
		c.mu.Lock()
		call, awaited := c.pending[m.ID]
		delete(c.pending, m.ID)
		c.mu.Unlock()
		if awaited {
			call.answer(m, nil)
		}
	}
}

// Decode reads the result of a command or the parameters of an event. What it cannot read is a fault of the browser.
func Decode[T any](method string, data json.RawMessage) (v T, err error) {
	if err := json.Unmarshal(data, &v); err != nil {
		return v, fmt.Errorf("%w: cannot read the browser's %s: %w", failure.ErrBrowser, method, err)
	}
	return v, nil
}
