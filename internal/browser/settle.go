package browser

// Right after a click the page still shows its old state, so an operation first waits for the work that the last
// input or load set off. Each document keeps a list of that work, its "ledger" (inpage/main/ledger.js). This file
// adds the loading of scripts, style sheets and frames, which a document cannot see, and package answer adds the
// messages that are expected. If the wait runs out, the operation fails.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// Wait says for how much of the app's answer a check waits.
type Wait int

// The amounts of waiting.
const (
	WholeAnswer Wait = iota
	// UntilNotice skips the timers that were set as new text appeared: such a timer may remove the text, as with a toast.
	UntilNotice
	NoAnswer
)

// horizon says how much pending work an attempt waits for. Its value is the longest timer to wait for, in ms.
type horizon int

const (
	noWork    horizon = 0
	dueWork   horizon = 5    // parsing, and tasks that are already due
	briefWork horizon = 100  // also requests, loading and the next frames
	allWork   horizon = 5000 // also debounces, messages and busy signs
)

// ledgerQuestion is what an attempt asks of a document's ledger.
type ledgerQuestion struct {
	Horizon horizon      `json:"horizon"`
	Rules   answer.Rules `json:"rules"`
	Brief   bool         `json:"brief,omitempty"`
	Haste   bool         `json:"haste,omitempty"`
	Alone   bool         `json:"alone,omitempty"`
	GiveUp  bool         `json:"giveUp,omitempty"`
}

func (r *run) ledgerQuestion(h horizon) ledgerQuestion {
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	q := ledgerQuestion{Horizon: h, Rules: r.s.answers.Rules(), Brief: r.driver.wait == UntilNotice}
	asPersonSees := r.s.screen.Headed || r.s.settings.Browser.WaitFrames || r.s.settings.Browser.Speed < 100
	q.Haste = h == allWork && r.driver.wait == WholeAnswer && !asPersonSees && len(r.tab.loading()) == 0 && r.s.answers.HasCome(r.driver.acted.Load(), time.Now())
	q.Alone = q.Haste && !r.s.mayChange() && len(r.s.documents()) == 1
	if r.s.backgroundRequests != nil {
		q.Rules.Background = r.s.backgroundRequests.String()
	}
	return q
}

// noteInput notes input that is about to be sent.
func (r *run) noteInput() {
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	r.s.restState.events++
	requests := &r.tab.requests
	requests.acted, requests.afterKey = time.Now(), pressesKey(r.op)
	if !r.noted {
		r.noted = true
		r.s.answers.Input(r.op.Method, time.Now())
	}
}

func pressesKey(o op.Op) bool { return strings.HasSuffix(o.Method, "press") }

// settling is how far an operation has come in waiting for pending work.
type settling struct {
	continues             bool // it carries on a gesture or a sequence of keys
	settleUntil, dueUntil time.Time
	waiting               horizon // what the attempt in hand waits for
	held, gaveUp          bool
	noted                 bool          // the tracker knows of its input
	open                  []answer.Open // what was left when its wait ran out
}

// allowDueWork sets dueUntil, the limit on waiting for tasks that are already due. A page that is always busy has more for ever.
func (r *run) allowDueWork() {
	limit := time.Second
	if r.op.Timeout > 0 {
		limit = min(limit, time.Until(r.deadline)/2)
	}
	r.dueUntil = time.Now().Add(limit)
}

// horizon returns the most that the operation waits for now.
func (r *run) horizon() horizon {
	o, acted := r.op, r.driver.acted.Load()
	looks := o.Class == op.Check || o.Class == op.Read || o.Class == op.Wait
	switch {
	case o.Timeout == 0, looks && r.driver.wait == NoAnswer, acted && awaitsState(o):
		return dueWork
	case o.Class == op.Input && (r.sent || r.continues && len(o.Locator) == 0):
		return briefWork // a chord or a gesture must not be spread out
	}
	return allWork
}

// awaitsState reports whether o, if it follows an input in the same step, may be looking for a short-lived state such as a
// spinner. Waiting for the whole answer would miss that. A field's value, a count or an absence is not short-lived.
func awaitsState(o op.Op) bool {
	return o.Class == op.Wait || o.Method == "url" || o.Class == op.Check && !o.Not && !o.Meaning().Lasting
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// settleBy returns when the operation stops waiting for h. Capped says that browser.wait_requests has ended the wait, which is no failure.
func (r *run) settleBy(h horizon) (by time.Time, capped bool) {
	if h <= dueWork {
		return r.dueUntil, false
	}
	settings := r.s.settings
	r.s.mu.Lock()
	acted := r.tab.requests.acted
	if r.settleUntil = r.began.Add(r.op.Timeout); r.op.Method != "settle" {
		// A short timeout in step code limits the wait for its element. The app still gets the usual time to answer.
		r.settleUntil = r.s.answers.Deadline(later(r.settleUntil, r.began.Add(min(settings.ActionTimeout, settings.ExpectTimeout))))
	}
	r.s.mu.Unlock()
	if limit := settings.Browser.WaitRequests; limit != config.Auto {
		if r.op.Class == op.Input || r.op.Class == op.Navigation {
			limit = max(limit, time.Duration(briefWork)*time.Millisecond)
		}
		if by = acted.Add(limit); by.Before(r.settleUntil) {
			return by, true
		}
	}
	return r.settleUntil, false
}

// settle waits for the pending work outside the document that the attempt is about to query. It then
// fills in q, so that the document checks its own pending work.
func (r *run) settle(q *question, h horizon) error {
	r.waiting = noWork
	if h = min(h, r.horizon()); h == noWork {
		return nil
	}
	by, capped := r.settleBy(h)
	if h > dueWork {
		if err := r.awaitElsewhere(h, by); err != nil {
			return err
		}
	}
	if r.held && time.Until(r.deadline) < overtime && !r.gaveUp { // the wait has used up the time, so give the operation itself some
		r.deadline = later(r.deadline, time.Now().Add(min(r.op.Timeout, overtime)))
	}
	r.held = false
	switch ledger := r.ledgerQuestion(h); {
	case time.Now().Before(by):
		r.waiting, q.Ledger, q.ScriptArrived = h, &ledger, h > dueWork && r.tab.takeScriptArrival()
	case h <= dueWork || r.gaveUp:
	case capped:
		r.gaveUp = true
		r.giveUp(ledger)
	default:
		r.gaveUp = true
		return r.unanswered(h)
	}
	return nil
}

// unanswered returns the error for a wait that has run out, or nil if no pending work can be named.
func (r *run) unanswered(h horizon) (err error) {
	if _, r.open, err = r.pendingWork(h, true); err != nil {
		return err
	}
	r.s.mu.Lock()
	names := r.s.answers.Describe(r.open)
	r.s.mu.Unlock()
	if len(names) == 0 {
		return nil
	}
	return &op.Error{
		Cause: op.Unanswered, Sent: r.sent, Hints: strings.Split(answer.Advice(r.open), "\n"),
		Message: "still open after " + time.Since(r.began).Round(time.Second).String() + ": " + strings.Join(names[:min(len(names), 5)], ", "),
	}
}

// awaitElsewhere waits for the tab's scripts and documents, for the ledgers of its other frames, and for messages.
func (r *run) awaitElsewhere(h horizon, by time.Time) error {
	for time.Now().Before(by) {
		wakes := r.tab.currentWakes()
		busy, _, err := r.pendingWork(h, false)
		if err != nil || !busy {
			return err
		}
		r.held = true
		if err := r.rest(wakes, 0, by); err != nil {
			return err
		}
	}
	return nil
}

// pendingWork reports whether the app is still answering, and what is open. It skips the main frame,
// which the next attempt asks anyway, unless whole is set or the tracker needs it.
func (r *run) pendingWork(h horizon, whole bool) (busy bool, open []answer.Open, err error) {
	s, t := r.s, r.tab
	s.mu.Lock()
	tracked := h == allWork && s.answers.NeedsRest()
	leaving := t.pending != nil
	frames := slices.DeleteFunc(slices.Collect(maps.Values(t.frames)), func(f *frame) bool {
		return leaving || f.id == t.id && !whole && !tracked || f.id != t.id && !t.owns(f)
	})
	s.mu.Unlock()
	for _, f := range frames {
		var o outcome
		ledger := r.ledgerQuestion(h)
		err := r.call(f, &o, "attempt", question{Method: "calm", Ledger: &ledger, ScriptArrived: f.id == t.id && t.takeScriptArrival()})
		if errors.Is(err, protocol.ErrGone) || errors.Is(err, errLate) {
			o.Interim = f.id == t.id
		} else if err != nil {
			return false, nil, err
		}
		busy, open = busy || o.Interim, append(open, o.Pending...)
	}
	if tracked && !leaving {
		r.record()
	}
	s.mu.Lock()
	open = append(open, t.loading()...)
	if busy = busy || len(open) > 0; tracked {
		busy, open = s.answers.Waiting(busy || t.requests.scriptArrived || t.frames[t.id] == nil, open, r.driver.acted.Load(), time.Now())
	}
	s.mu.Unlock()
	r.noteWait(open)
	return busy, open, nil
}

// owns reports whether a frame has the main frame's origin, or a step has entered it. Steps wait only
// for such frames, and so not for advertisements. The caller holds mu.
func (t *tab) owns(f *frame) bool {
	return f != nil && (f.entered || t.urls[f.id] == "about:srcdoc" || config.Origin(t.urls[f.id]) == config.Origin(t.urls[t.id]))
}

// giveUp stops the waiting for all that is pending, for later operations too.
func (r *run) giveUp(ledger ledgerQuestion) {
	r.s.mu.Lock()
	r.tab.dropLoading()
	r.s.mu.Unlock()
	ledger.GiveUp = true
	for _, f := range r.tab.allFrames() {
		f.start("attempt", question{Method: "calm", Ledger: &ledger})
	}
}

// maxWaited bounds the list of what was waited for.
const maxWaited = 20

func (r *run) noteWait(open []answer.Open) {
	if len(open) == 0 {
		return
	}
	r.held = true
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	for _, name := range r.s.answers.Describe(open) {
		if len(r.s.waited) < maxWaited && !slices.Contains(r.s.waited, name) {
			r.s.waited = append(r.s.waited, name)
		}
	}
}

// overtaken reports that the page began to leave, or to load more of itself,
// while an attempt looked at it. The attempt is then made again.
func (r *run) overtaken() bool {
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	t := r.tab
	overtaken := r.op.Class == op.Input && t.pending != nil || r.waiting > dueWork && (len(t.loading()) > 0 || t.requests.scriptArrived)
	if overtaken {
		t.wakes++
	}
	return overtaken
}

var overtakenOutcome = outcome{Interim: true, Cause: op.Timeout, Reason: "the page is still loading"}

// calm waits for pending work, in an operation that names no element.
func (r *run) calm(h horizon) error {
	r.allowDueWork()
	for {
		wakes := r.tab.currentWakes()
		o, err := r.askAbout(nil, h, "calm")
		if errors.Is(err, protocol.ErrGone) && r.waiting <= dueWork || err == nil && !o.Interim && (r.waiting <= dueWork || !r.overtaken()) {
			return nil
		}
		if err == nil || errors.Is(err, protocol.ErrGone) {
			err = r.rest(wakes, 0, forever())
		}
		if err != nil {
			return err
		}
	}
}

// Settle waits until the app has answered the last input or load, or for limit.
func (s *Session) Settle(ctx context.Context, limit time.Duration) {
	if limit > 0 {
		_ = s.newDriver(WholeAnswer).newRun(ctx, op.Op{Method: "settle", Class: op.Read, Timeout: limit}).calm(allWork) // the next operation reports any fault
	}
}

// Waited names the requests and timers that operations have waited for since it was last called.
func (s *Session) Waited() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	waited := s.waited
	s.waited = nil
	return waited
}
