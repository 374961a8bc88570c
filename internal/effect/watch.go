// Package effect turns the inputs of new code into the words that act.
//
// While new code runs for the first time, a [Watcher] makes each input by the word that fits
// its element: selectOption on a dropdown made of divs becomes ui.choose. If the effect does
// not show, it tries the word's other ways. [Watcher.Write] then saves the word with the options
// that worked, and a person's small acts (person.go). A replay tries nothing twice.
package effect

import (
	"context"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// Page is the live page.
type Page interface {
	// Settle waits, for at most limit, until the page has done what the last input set off.
	Settle(ctx context.Context, limit time.Duration)
	// MessagesSent counts the messages that the action has sent to sockets and workers.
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

// makers make an input that has an effect to show, by the word that it is saved as.
var makers = map[string]func(*action){
	"ui.type": (*action).fill, "ui.choose": (*action).choose, "ui.tick": (*action).tick, "ui.drag": (*action).drag, "ui.scrollTo": (*action).scrollTo,
}

func (w *Watcher) watches(o op.Op) bool {
	return (o.Meaning().SavedAs != "" || o.Meaning().Pointer) && o.Options["trial"] != true && !w.env.Assertion && o.Timeout > 0
}

// Start carries out o and, if it is an input with an effect, fails it unless the effect shows.
func (w *Watcher) Start(ctx context.Context, o op.Op) func() (any, error) {
	if !w.watches(o) {
		return w.driver.Start(ctx, o)
	}
	a := &action{w: w, ctx: ctx, op: o, done: make(chan struct{})}
	w.mu.Lock()
	input, previous := (*action).callAsWritten, (*action)(nil)
	if maker := makers[o.Meaning().SavedAs]; maker != nil {
		input, previous, w.latest = maker, w.latest, a
	}
	w.seen = append(w.seen, a)
	w.mu.Unlock()
	go func() {
		defer close(a.done)
		if previous != nil { // two inputs at once would each take the other's effect for their own
			<-previous.done
		}
		a.work(input)
	}()
	return func() (any, error) {
		<-a.done
		return a.result, a.err
	}
}
