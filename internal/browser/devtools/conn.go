// Package devtools implements package protocol for Chromium, over the Chrome DevTools Protocol.
package devtools

import (
	"encoding/json"
	"errors"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// session is the line to one target: the browser, a tab, or a frame in another process.
type session struct {
	browser *Browser
	id      proto.TargetSessionID
	parent  *session

	mu sync.Mutex
	// handle starts as the parent's. It follows the rules of a [protocol.Handler].
	handle func(*session, wire.Message)
	err    error // why it takes no more commands
}

// raw sends a command, and has answer called as [wire.Conn.Send] does. The browser's refusal is a *cdp.Error.
func (s *session) raw(method string, params any, answer func(json.RawMessage, error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		answer(nil, s.err)
		return
	}
	if params == nil {
		params = struct{}{}
	}
	s.browser.Send(wire.Command{Method: method, Params: params, Session: string(s.id), Owner: string(s.id)}, func(m wire.Message, err error) {
		if err == nil && m.Error != nil {
			var refusal cdp.Error
			if refusal, err = wire.Decode[cdp.Error](method, m.Error); err == nil {
				err = &refusal
			}
		}
		answer(m.Result, err)
	})
}

// request sends a command whose result is an R, and answers with what convert makes of the outcome.
func request[R, T any](s *session, command proto.Request, convert func(R, error) (T, error)) protocol.Reply[T] {
	reply, answer := protocol.Promise[T]()
	method := command.ProtoReq()
	s.raw(method, command, func(data json.RawMessage, err error) {
		var result R
		if err == nil {
			result, err = wire.Decode[R](method, data)
		} else if refusal, ok := errors.AsType[*cdp.Error](err); ok {
			err = refused{&protocol.Refusal{Command: method, Reason: strings.TrimSpace(refusal.Message + " " + refusal.Data)}, refusal.Code}
		}
		answer(convert(result, err))
	})
	return reply
}

// ask sends a command whose result is an R.
func ask[R any](s *session, command proto.Request) protocol.Reply[R] {
	return request(s, command, func(result R, err error) (R, error) { return result, err })
}

// askDocument is ask for a command that needs a document to be there.
func askDocument[R any](s *session, command proto.Request) protocol.Reply[R] {
	return request(s, command, func(result R, err error) (R, error) { return result, goneIfLost(err) })
}

type nothing = struct{}

// send sends a command with no result.
func (s *session) send(command proto.Request) *protocol.Call { return ask[nothing](s, command).Call }

type refused struct {
	*protocol.Refusal
	code int
}

func (r refused) Unwrap() error { return r.Refusal }

// The codes with which the browser refuses a command that is well formed.
const (
	codeCannotNow = -32000
	codeNoSession = -32001
)

// goneIfLost returns ErrGone if err means that the command's document has gone, and else err.
func goneIfLost(err error) error {
	r, isRefusal := errors.AsType[refused](err)
	if errors.Is(err, protocol.ErrClosed) ||
		isRefusal && (r.code == codeCannotNow || r.code == codeNoSession || strings.Contains(r.Reason, "uniqueContextId not found")) {
		return protocol.ErrGone
	}
	return err
}

func (s *session) listen(handle func(*session, wire.Message)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handle = handle
}

func (s *session) handler() func(*session, wire.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.handle
}

// fail answers the session's outstanding and future commands with err.
func (s *session) fail(err error) {
	s.mu.Lock()
	s.err = err
	s.mu.Unlock()
	s.browser.Fail(string(s.id), err)
}

// session returns nil for one that is not attached.
func (b *Browser) session(id proto.TargetSessionID) *session {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.sessions[id]
}

// dispatch hands an event to its session, and keeps track of the sessions.
func (b *Browser) dispatch(m wire.Message) {
	s := b.session(proto.TargetSessionID(m.Session))
	if s == nil {
		return
	}
	handle := s.handler()
	attached := m.Method == proto.TargetAttachedToTarget{}.ProtoEvent()
	if !attached && m.Method != (proto.TargetDetachedFromTarget{}).ProtoEvent() {
		handle(s, m)
		return
	}
	child, err := wire.Decode[struct{ SessionID proto.TargetSessionID }](m.Method, m.Params)
	if err != nil {
		b.End(err.Error())
		return
	}
	if attached {
		b.mu.Lock()
		b.sessions[child.SessionID] = &session{browser: b, id: child.SessionID, parent: s, handle: handle}
		b.mu.Unlock()
	}
	handle(s, m)
	// After the handler, so that a caller who is answered ErrClosed finds the reason recorded.
	if gone := b.session(child.SessionID); !attached && gone != nil && gone != b.root {
		b.forget(gone)
	}
}

// forget drops a session and those below it, whose end the browser does not announce.
func (b *Browser) forget(gone *session) {
	var below []*session
	b.mu.Lock()
	delete(b.sessions, gone.id)
	for _, s := range b.sessions {
		if s.parent == gone {
			below = append(below, s)
		}
	}
	b.mu.Unlock()
	gone.fail(protocol.ErrClosed)
	for _, s := range below {
		b.forget(s)
	}
}

// handlers are what a receiver of type T does for each event, by its name.
type handlers[T any] map[string]func(T, *session, wire.Message) error

// on adds the handler of the event E.
func on[T any, E proto.Event](table handlers[T], handle func(T, *session, E)) {
	var event E
	table[event.ProtoEvent()] = func(receiver T, s *session, m wire.Message) error {
		event, err := wire.Decode[E](m.Method, m.Params)
		if err == nil {
			handle(receiver, s, event)
		}
		return err
	}
}

func (table handlers[T]) handle(receiver T, s *session, m wire.Message) error {
	if handle := table[m.Method]; handle != nil {
		return handle(receiver, s, m)
	}
	return nil
}
