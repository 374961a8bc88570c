package browser

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

// overtime lets an attempt that is half done at the deadline come to a verdict.
const overtime = time.Second

// question is the argument of the in-page attempt.
type question struct {
	Method        string          `json:"method"`
	Parts         op.Locator      `json:"parts"` // nil: the frame is missing, so nothing matches
	Args          []any           `json:"args"`
	Options       map[string]any  `json:"options"`
	Not           bool            `json:"not,omitempty"`
	View          json.RawMessage `json:"view,omitempty"` // where the frame lies in the tab
	Known         *op.Known       `json:"known,omitempty"`
	Token         int             `json:"token"`
	Ledger        *ledgerQuestion `json:"ledger,omitempty"`
	ScriptArrived bool            `json:"scriptArrived,omitempty"`
	Wait          bool            `json:"wait,omitempty"` // wake us on a change
	Last          bool            `json:"last,omitempty"`
}

// outcome is the page's answer to a question.
type outcome struct {
	Value json.RawMessage
	// Interim means that there is no verdict yet: the page will wake us shortly for another attempt.
	Interim bool
	// Cause is empty on success. Final says that waiting would not help.
	Cause                      op.Cause
	Final, Unsure              bool
	Reason, Expected, Received string
	Hints                      hints
	Pending                    []answer.Open // the work that holds it up
	// Clear is a point to move the pointer to, when the pointer may be holding open what covers the element, such as a toast.
	Clear *point

	at place
}

func (o outcome) ok() bool { return o.Cause == "" && !o.Interim }

// valueOf reads the value of an attempt that has succeeded.
func valueOf[T any](o outcome, err error) (v T, _ error) {
	if err != nil {
		return v, err
	}
	return decode[T](o.Value)
}

// place is where a locator leads once its frames are entered.
type place struct {
	frame *frame
	parts op.Locator
	view  json.RawMessage
	above []doorway // from the top down
	// missing says that the frame element that parts describe is absent or empty.
	missing bool
}

// doorway is a frame element on the way to a place.
type doorway struct {
	frame       *frame
	element     int
	view, inner json.RawMessage
}

// retry repeats an attempt until it succeeds, fails for good, runs out of time, or fails on a page that can no longer change.
func (r *run) retry(attempt func() (outcome, error)) (outcome, error) {
	var verdict outcome
	defer func() { r.rested = false }()
	for {
		wakes, began := r.tab.currentWakes(), time.Now()
		o, err := attempt()
		switch {
		case errors.Is(err, protocol.ErrGone):
			o = outcome{Interim: true, Cause: op.Timeout, Reason: protocol.ErrGone.Error()}
		case errors.Is(err, errLate) && verdict.Cause != "":
			verdict.Hints = append(verdict.Hints, err.Error())
			return verdict, r.failure(verdict)
		case err != nil || o.ok():
			return o, err
		}
		if !o.Interim || verdict.Cause == "" || verdict.Interim {
			verdict = o
		}
		limit := r.deadline
		if o.Interim {
			limit = later(limit, r.settleUntil)
			limit = limit.Add(overtime)
			if r.op.Timeout == 0 {
				limit = limit.Add(stuckAfter)
			}
		}
		// An interim or unsure outcome may change with time alone, even on a page at rest.
		forNow := o.Interim || o.Unsure
		if r.rested = r.rested && !forNow; o.Final || r.rested || !began.Before(limit) {
			return verdict, r.failure(verdict)
		}
		if r.rested = !forNow && r.atRest(); r.rested {
			continue
		}
		// Resting as long as the attempt took leaves a large, busy page half of its thread.
		var least time.Duration
		if took := time.Since(began); !o.Interim && took > time.Millisecond {
			least = took
		}
		if err := r.rest(wakes, least, limit); err != nil {
			return o, err
		}
		if !o.Interim { // an element that appears late may get its handlers later still
			r.allowDueWork()
		}
	}
}

func (t *tab) currentWakes() int {
	t.s.mu.Lock()
	defer t.s.mu.Unlock()
	return t.wakes
}

// rest waits for the page to change or for the next poll. Meanwhile another
// operation may use the mouse and keyboard: it may be what this one waits for.
func (r *run) rest(wakes int, least time.Duration, limit time.Time) error {
	held := r.holds
	r.yield()
	if err := sleep(r.ctx, min(least, time.Until(limit))); err != nil {
		return err
	}
	next := time.Now().Add(min(pollEvery, time.Until(limit)))
	if err := r.tab.until(r.ctx, next, func() bool { return r.tab.wakes != wakes }); err != nil && !errors.Is(err, errLate) {
		return err
	}
	if held {
		return r.take()
	}
	return nil
}

// failure turns the last outcome into the operation's error, and adds hints.
func (r *run) failure(o outcome) error {
	if o.Cause == op.NotFound && !o.Final && o.at.frame != nil && len(o.at.parts) > 0 && len(o.Hints) == 0 {
		var near hints
		if err := o.at.frame.result(r.ctx, o.at.frame.start("nearMisses", o.at.parts), time.Now(), &near); errors.Is(err, errStuck) {
			return err
		}
		o.Hints = append(o.Hints, near...)
	}
	if o.at.missing {
		o.Reason = "no frame matches " + o.at.parts.Chain()
	}
	if doc := r.tab.document(); doc.unreachable != "" && o.Cause != op.Invalid {
		o.Hints = append(o.Hints, unreachable("the page", doc.unreachable, doc.netError).Message)
	}
	if !o.Final {
		o.Reason += r.waited()
	}
	e := r.fail(o.Cause, "%s", o.Reason)
	e.Expected, e.Received, e.Hints, e.Unsure = o.Expected, o.Received, o.Hints, o.Unsure
	return e
}

// ask makes one attempt at an in-page method on the operation's locator.
func (r *run) ask(h horizon, method string, args ...any) (outcome, error) {
	return r.askAbout(r.op.Locator, h, method, args...)
}

func (r *run) askAbout(locator op.Locator, h horizon, method string, args ...any) (outcome, error) {
	q, err := r.prepare(h)
	if err != nil {
		return outcome{}, err
	}
	o, err := r.locate(locator, q)
	if err != nil || !o.ok() {
		return o, err
	}
	q.Method, q.Args = method, args
	return r.askAt(o.at, q)
}

// prepare waits for the pending work, up to h, that Go itself tracks, and returns the question for the next attempt.
func (r *run) prepare(h horizon) (question, error) {
	q := question{Options: r.op.Options, Not: r.op.Not, Token: r.token, Wait: r.op.Timeout > 0, Last: r.rested}
	if err := r.settle(&q, h); err != nil || r.op.Class != op.Input {
		return q, err
	}
	r.s.mu.Lock()
	strayed := r.s.answers.Strayed()
	r.s.mu.Unlock()
	if strayed != "" && !r.sent {
		return q, &op.Error{Cause: op.Unanswered, Message: strayed, Hints: []string{"If it should close, delete the step.answer line of that action's file."}}
	}
	return q, r.tab.awaitCommit(r.ctx, r.answerBy())
}

func (r *run) askAt(at place, q question) (outcome, error) {
	q.View = at.view
	if !at.missing {
		q.Parts = at.parts
	}
	if !r.sent && q.Method != "enterFrame" && len(at.parts) > 0 {
		q.Known = r.op.Known
	}
	o := outcome{at: at}
	if inspects(q.Method) {
		if err := at.frame.loadSnapshot(r.ctx); err != nil {
			return o, err
		}
	}
	if events := asksAboutListeners[q.Method]; events != nil {
		if err := at.frame.noteListeners(r.ctx, events); err != nil {
			return o, err
		}
	}
	err := r.call(at.frame, &o, "attempt", q)
	r.noteReach(q.Method, o, err)
	if o.Pending != nil {
		r.noteWait(o.Pending)
	}
	return o, err
}

// locate enters the frames that a locator names.
func (r *run) locate(locator op.Locator, q question) (outcome, error) {
	segments, err := splitAtFrames(locator)
	if err != nil {
		return outcome{}, r.fail(op.Invalid, "%s", err)
	}
	top, err := r.tab.mainFrame(r.ctx, r.answerBy().Add(overtime))
	if err != nil {
		return outcome{}, err
	}
	at := place{frame: top, parts: segments[0]}
	q.Method = "enterFrame"
	for _, next := range segments[1:] {
		o, err := r.askAt(at, q)
		if err != nil || (!o.ok() && o.Cause != op.NotFound) {
			return o, err
		}
		var child *frame
		door, err := decode[struct {
			Element int
			View    json.RawMessage
		}](o.Value)
		if err == nil && o.ok() {
			child, err = at.frame.child(r.ctx, door.Element)
		}
		if err != nil {
			return o, err
		}
		if child == nil {
			at.missing = true
			break
		}
		r.s.mu.Lock()
		child.entered = true
		r.s.mu.Unlock()
		at = place{frame: child, parts: next, view: door.View, above: append(at.above, doorway{at.frame, door.Element, at.view, door.View})}
	}
	return outcome{at: at}, nil
}

var errCrossesFrames = errors.New("the locators given to and, or, has and hasNot must be in the same frame as the one that they refine")

// splitAtFrames returns the parts of a locator for each frame in turn. No segment is nil.
func splitAtFrames(locator op.Locator) ([]op.Locator, error) {
	segments := []op.Locator{{}}
	entered := 0 // the parts up to the last frame entered
	for i, part := range locator {
		if part.Kind == op.Frame {
			segments, entered = append(segments, op.Locator{}), i+1
			continue
		}
		for _, inner := range []*op.Locator{&part.Other, &part.Has, &part.HasNot} {
			if len(*inner) > entered && reflect.DeepEqual((*inner)[:entered], locator[:entered]) {
				*inner = (*inner)[entered:]
			}
			if !slices.ContainsFunc(*inner, func(p op.Part) bool { return p.Kind == op.Frame }) {
				continue
			}
			if part.Kind != op.Within {
				return nil, errCrossesFrames
			}
			return splitAtFrames(slices.Concat(locator[:i], *inner, locator[i+1:]))
		}
		segments[len(segments)-1] = append(segments[len(segments)-1], part)
	}
	return segments, nil
}

// inPage retries a method that runs entirely in the page, and returns its value.
func (r *run) inPage(h horizon, args ...any) (any, error) {
	o, err := r.retry(func() (outcome, error) {
		o, err := r.ask(h, r.op.Method, args...)
		if err == nil && o.ok() && r.op.Class != op.Input && r.overtaken() {
			return overtakenOutcome, nil
		}
		return o, err
	})
	if err != nil {
		return nil, err
	}
	if r.op.Method == "inspectThings" { // the whole page, which is worth decoding only once
		return o.Value, nil
	}
	return decode[any](o.Value)
}

func (r *run) read() (any, error) { return r.inPage(allWork, r.op.Args...) }

// readWidget answers a query that a word such as ui.choose makes about its widget. The first argument
// names the query, and the rest, which may be secrets, are passed to it.
func (r *run) readWidget() (any, error) {
	args := slices.Clone(r.op.Args[1:])
	for i := range args {
		if secret, ok := args[i].(op.Secret); ok {
			args[i] = secret.Reveal()
		}
	}
	return r.inPage(allWork, r.op.Args[0], args)
}

func (r *run) match() (any, error) {
	if secret := arg[op.Secret](r, 0); secret.Name != "" {
		return nil, r.matchSecret(secret)
	}
	if r.op.Method == "toShow" && len(r.op.Locator) == 0 && arg[[]any](r, 0) == nil {
		return r.pageShows()
	}
	return r.inPage(allWork, r.op.Args...)
}

// matchSecret is toHaveValue for a secret. A wrong value may still be most of the secret, so the error leaves it out.
func (r *run) matchSecret(secret op.Secret) error {
	_, err := r.retry(func() (outcome, error) {
		o, err := r.ask(allWork, r.op.Method, secret.Reveal())
		if o.Expected != "" {
			o.Expected = map[bool]string{true: "not "}[r.op.Not] + secret.String()
			if o.Received != "''" {
				o.Received = "a value that is not shown"
			}
		}
		return o, err
	})
	return err
}

// change runs selectOption, focus or blur, which use the DOM's own methods and not the mouse or keyboard.
func (r *run) change() (any, error) {
	value, err := r.inPage(allWork, r.op.Args...)
	if err == nil {
		r.noteInput()
	}
	return value, err
}
