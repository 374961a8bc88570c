// Package bidi implements package protocol for Firefox, over WebDriver BiDi.
// docs/internals/firefox.md lists what it cannot do.
package bidi

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/browser/wire"
)

// browser is a [protocol.Browser].
type browser struct {
	*wire.Conn
	mac     bool
	version string

	// mu guards what follows, and the state of all contexts and tabs. Events are emitted without it.
	mu         sync.Mutex
	contexts   map[string]*userContext
	navigables map[string]*navigable
	realms     map[string]*frame
	firstTab   string // the tab that Firefox started with; its window outlasts every popup's
	lastFitted setClientWindowState
	queued     []func() // to run once mu is released
}

// Connect takes charge of the browser behind a transport. If it fails, it closes the transport.
func Connect(ctx context.Context, t wire.Transport, ignoreHTTPSErrors bool) (protocol.Browser, error) {
	b := &browser{Conn: wire.New(t), contexts: map[string]*userContext{}, navigables: map[string]*navigable{}, realms: map[string]*frame{}}
	b.Serve(b.onEvent)
	var session sessionNew
	session.Capabilities.AlwaysMatch.AcceptInsecureCerts = ignoreHTTPSErrors
	session.Capabilities.AlwaysMatch.UnhandledPromptBehavior = map[string]string{"default": "ignore", "beforeUnload": "ignore", "file": "dismiss"}
	started, err := ask[sessionNewResult](b, "", session).Await(ctx)
	if err == nil {
		err = b.send("", subscribe{Events: eventNames()}).Wait(ctx)
	}
	if err != nil {
		b.Close("the browser did not start")
		return nil, err
	}
	b.mac = started.Capabilities.PlatformName == "mac"
	b.version = "Firefox/" + started.Capabilities.BrowserVersion
	return b, nil
}

func (b *browser) Ping() *protocol.Call { return b.send("", sessionStatus{}) }
func (b *browser) Version() string      { return b.version }
func (b *browser) Mac() bool            { return b.mac }

// command is a BiDi command. Its fields are the parameters, named as in the specification.
type command interface{ method() string }

type nothing = struct{}

// refused is an error response.
type refused struct {
	*protocol.Refusal
	code string
}

func (r refused) Unwrap() error { return r.Refusal }

// request sends a command whose result is an R, and answers with what convert
// makes of the outcome. The owner is the ID of the tab that it is for, if any.
func request[R, T any](b *browser, owner string, c command, convert func(R, error) (T, error)) protocol.Reply[T] {
	reply, answer := protocol.Promise[T]()
	b.Send(wire.Command{Method: c.method(), Params: c, Owner: owner}, func(m wire.Message, err error) {
		var result R
		if err == nil && m.Error == nil {
			result, err = wire.Decode[R](c.method(), m.Result)
		} else if err == nil {
			err = refusal(c, m.Error, m.Message)
		}
		answer(convert(result, err))
	})
	return reply
}

func refusal(c command, code json.RawMessage, message string) error {
	name, err := wire.Decode[string](c.method(), code)
	if err != nil {
		return err
	}
	return refused{&protocol.Refusal{Command: c.method(), Reason: message}, name}
}

func ask[R any](b *browser, owner string, c command) protocol.Reply[R] {
	return request(b, owner, c, func(result R, err error) (R, error) { return result, err })
}

func (b *browser) send(owner string, c command) *protocol.Call { return ask[nothing](b, owner, c).Call }

func refusedAs(err error, code string) bool {
	r, ok := errors.AsType[refused](err)
	return ok && r.code == code
}

// goneIfLost returns ErrGone if err means that the command's document has gone, and else err. If the document goes
// during the command, Firefox reports an unknown error with the name of an internal exception.
func goneIfLost(err error) error {
	if errors.Is(err, protocol.ErrClosed) || refusedAs(err, "no such frame") || refusedAs(err, "no such node") {
		return protocol.ErrGone
	}
	if refusedAs(err, "unsupported operation") && strings.Contains(err.Error(), "parent process") {
		return protocol.ErrGone // the page for a crashed tab, whose event is still to come
	}
	for _, name := range []string{"AbortError", "InactiveActor", "DiscardedBrowsingContext", "destroyed before query", "realm is null"} {
		if refusedAs(err, "unknown error") && strings.Contains(err.Error(), name) {
			return protocol.ErrGone
		}
	}
	return err
}

// locked runs change with mu held, and then what it has queued.
func (b *browser) locked(change func()) {
	b.mu.Lock()
	change()
	queued := b.queued
	b.queued = nil
	b.mu.Unlock()
	for _, run := range queued {
		run()
	}
}

// later queues run for when mu is released. It is called with mu held.
func (b *browser) later(run func()) { b.queued = append(b.queued, run) }
