// Package effect makes an action show its effect.
//
// While new code runs for the first time, a [Watcher] looks at what each input
// did once the page has settled. Where the plain call has no effect, or cannot
// have one (selectOption on a dropdown made of divs), it goes about it as a
// person would. [Watcher.Write] then puts the way that worked, an expect of the
// effect, and a person's small acts (person.go) into the code. [Plain] and [Undo]
// take them out again, so that the gate and the model only ever deal with code as
// it was proposed.
package effect

import (
	"context"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// Page is the live page.
type Page interface {
	// Settle waits, for at most limit, until the page has done what the last input set off.
	Settle(ctx context.Context, limit time.Duration)
	// MessagesSent counts those that the action has sent to sockets and workers.
	MessagesSent() int
}

// Watcher is the driver of one candidate.
type Watcher struct {
	// Replaces is the saved code that the candidate heals. A statement that does
	// not run, since that code had made its input already, keeps what it had there.
	Replaces string

	page   Page
	driver op.Driver
	env    script.Env

	mu     sync.Mutex
	seen   []*action // the watched calls, in the order started
	latest *action   // the last of them that has an effect to show
}

// Watch returns the watcher of code that runs in env, on env's driver.
func Watch(page Page, env script.Env) *Watcher {
	return &Watcher{page: page, driver: env.Driver, env: env}
}

// methods are the calls that have an effect to show.
var methods = map[string]func(*action){
	"fill":                   (*action).fill,
	"clear":                  (*action).fill,
	"pressSequentially":      (*action).typeKeys,
	"keyboard.type":          (*action).typeKeys,
	"keyboard.insertText":    (*action).typeKeys,
	"selectOption":           (*action).choose,
	"check":                  (*action).tick,
	"uncheck":                (*action).tick,
	"setChecked":             (*action).tick,
	"dragTo":                 (*action).drag,
	"scrollIntoViewIfNeeded": (*action).scrollTo,
}

func (w *Watcher) watches(o op.Op) bool {
	return (methods[o.Method] != nil || aimed(o)) && o.Options["trial"] != true && !w.env.Assertion
}

// Start carries out o and, if it is an input with an effect, fails it unless the effect shows.
func (w *Watcher) Start(ctx context.Context, o op.Op) func() (any, error) {
	if !w.watches(o) || o.Timeout == 0 {
		return w.driver.Start(ctx, o)
	}
	a := &action{w: w, ctx: ctx, op: o, done: make(chan struct{})}
	w.mu.Lock()
	input, previous := (*action).callAsWritten, (*action)(nil)
	if method := methods[o.Method]; method != nil {
		input, previous, w.latest = method, w.latest, a
	}
	w.seen = append(w.seen, a)
	w.mu.Unlock()
	go func() {
		defer close(a.done)
		if previous != nil { // two inputs at once would each take the other's effect for their own
			<-previous.done
		}
		a.work(input)
		if sentence.Tries(w.env.Sentence) {
			a.allowRefusal()
		}
	}()
	return func() (any, error) {
		<-a.done
		return a.result, a.err
	}
}
