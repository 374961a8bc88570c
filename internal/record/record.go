// Package record turns what a person does in a visible browser into sentences.
//
// The page never sees the person's click. It is held back, the thing under it is described, and
// the sentence is run in its place. So each recorded sentence has passed once, and has its step code.
package record

import (
	"context"
	"sync"

	"github.com/prettyplay/prettyplay/engine"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/op"
)

// Listener is told what is recorded.
type Listener struct {
	// Recorded is given each line that passed. Missed is told why a gesture was not recorded.
	Recorded func(engine.Line, engine.Outcome)
	Missed   func(why string)
	// Unproved is given a sentence for input that has already reached the page, and that could not be checked by running it.
	Unproved func(sentence string)
	// Asking is given the text of a dialog that is waiting in the browser for the person's answer.
	Asking func(question string)
}

// Recorder adds a line to a trial for each thing that the person does.
type Recorder struct {
	trial   *engine.Trial
	session *browser.Session
	hands   *browser.Hands
	tell    Listener

	turn sync.Mutex // held while anything is done in the page
	// list is the dropdown that the person has opened. It becomes a line only once they have chosen from it.
	list *openList
	// These last for one gesture: the latest look at the page, and the ending for each question that the person was asked.
	seen     view
	answered map[browser.Question]string
}

// Start begins to hold back the person's input.
func Start(ctx context.Context, trial *engine.Trial, tell Listener) (*Recorder, error) {
	session, err := trial.Session(ctx)
	if err != nil {
		return nil, err
	}
	r := &Recorder{trial: trial, session: session, hands: session.HoldInput(ctx), tell: tell}
	r.Between(ctx, func() {})
	return r, nil
}

// Run records until ctx ends or the window is closed. What the person has done by then is still recorded, if the page is there.
func (r *Recorder) Run(ctx context.Context) error {
	defer r.hands.Close()
	work := context.WithoutCancel(ctx) // each step has its own time-out
	for {
		err := r.hands.Wait(ctx)
		if err != nil {
			r.Between(work, func() {})
			return err
		}
		r.CatchUp(work)
	}
}

// CatchUp returns once every gesture so far has been dealt with.
func (r *Recorder) CatchUp(ctx context.Context) { r.holding(ctx, func() {}) }

// Between catches up with the person, and runs do while their input is held back.
func (r *Recorder) Between(ctx context.Context, do func()) {
	r.holding(ctx, func() {
		r.settle(ctx)
		do()
	})
}

func (r *Recorder) holding(ctx context.Context, then func()) {
	r.turn.Lock()
	defer r.turn.Unlock()
	defer r.hands.Hold(ctx)()
	for {
		r.tellOfQuestion()
		r.seen, r.answered = view{}, map[browser.Question]string{}
		g, ok := r.hands.Take(ctx, 0, func(browser.Gesture) bool { return true })
		if !ok {
			break
		}
		if err := r.follow(ctx, g); err != nil && r.session.Health(ctx) == nil {
			r.tell.Missed(r.trial.Hide().Scrub(err.Error()))
		}
	}
	then()
}

// send sends the page input that is not recorded as a line.
func (r *Recorder) send(ctx context.Context, method string, args ...any) {
	r.session.Expect(answer.Answer{})
	r.sender(ctx, r.session.DriverAfter(browser.NoAnswer))(method, args...)
}

// sendAndWait is send for input whose answer must not be taken for that of the next line.
func (r *Recorder) sendAndWait(ctx context.Context, input func(do func(method string, args ...any))) {
	r.session.Expect(answer.Answer{})
	r.session.Watch()
	input(r.sender(ctx, r.session.Driver()))
	_, _ = r.session.Answer(ctx)
}

// sender drops errors, since a fault of the browser is met again by the next line.
func (r *Recorder) sender(ctx context.Context, driver op.Driver) func(method string, args ...any) {
	return func(method string, args ...any) {
		_, _ = op.Do(ctx, driver, op.Op{Method: method, Class: op.Input, Args: args, Timeout: r.trial.Settings().ActionTimeout})
	}
}
