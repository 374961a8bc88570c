package browser

// What held before a click still holds until the app has answered it, so an
// operation first waits for the work that the last input or load set off. Each
// document keeps the ledger of that work (inpage/main/ledger.js). Scripts, style
// sheets and frames, which a document cannot see coming, are added here.

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
)

// horizon says which pending work an attempt waits for, as the longest timer among it, in ms.
type horizon int

const (
	noWork    horizon = 0
	dueWork   horizon = 5    // parsing, and tasks that are already due
	briefWork horizon = 100  // also requests, loading and the next frames
	allWork   horizon = 1000 // also debounces
)

// ledgerQuestion is what an attempt asks of a document's ledger.
type ledgerQuestion struct {
	Horizon    horizon `json:"horizon"`
	Known      []int32 `json:"known,omitempty"`
	Background string  `json:"background,omitempty"`
	GiveUp     string  `json:"giveUp,omitempty"` // "drop", or "learn" for later documents too
}

// ledgerNews is what a ledger reports of its own accord.
type ledgerNews struct {
	Learn, Forget *int32
	Endless       string // the request that Learn stands for, if it outlasted a time-out
	Failed        string
	Deferred      bool // a request will be sent when the page goes
}

// maxNoted bounds the lists of what failed and what was waited for.
const maxNoted = 20

func noted(list []string, more ...string) []string {
	for _, item := range more {
		if len(list) < maxNoted && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// onLedgerNews is called with mu held.
func (t *tab) onLedgerNews(news ledgerNews) {
	switch {
	case news.Learn != nil:
		background.learn(*news.Learn)
	case news.Forget != nil:
		background.forget(*news.Forget)
	case news.Deferred:
		t.s.traces.lasting = true
	case news.Failed != "":
		t.requests.failed = noted(t.requests.failed, t.s.shownRequest(news.Failed))
	}
	if news.Endless != "" {
		t.s.noteEndless(news.Endless)
	}
}

// shownRequest drops the app's own origin from a text that names a request, and masks secrets.
func (s *Session) shownRequest(text string) string {
	if s.home != "" {
		text = strings.Replace(text, " "+s.home+"/", " /", 1)
	}
	text = s.secrets.Redact(text[:min(len(text), 16<<10)]) // before the short cut, which could leave a piece too short to be recognised
	return strings.ToValidUTF8(text[:min(len(text), 300)], "")
}

// noteInput notes input that is about to be sent.
func (r *run) noteInput() {
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	requests := &r.tab.requests
	requests.failed, requests.acted, requests.afterKey = nil, time.Now(), pressesKey(r.op)
}

func pressesKey(o op.Op) bool { return strings.HasSuffix(o.Method, "press") }

// settling is how far an operation has come in waiting for pending work.
type settling struct {
	continues             bool // it carries on a gesture or a sequence of keys
	settleUntil, dueUntil time.Time
	waiting               horizon // what the attempt in hand waits for
	held, gaveUp          bool
}

// allowDueWork gives the tasks that are due some time from now, which a page that is never at rest uses up.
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
	case r.frozen:
		return noWork
	case o.Timeout == 0, looks && r.driver.meanwhile, acted && awaitsState(o):
		return dueWork
	case o.Class == op.Input && (r.sent || r.continues && len(o.Locator) == 0):
		return briefWork // a chord or a gesture must not be spread out
	}
	return allWork
}

// awaitsState reports whether o, after input of the same code, may be waiting for a state
// that passes, such as a spinner. What a field holds, a count or an absence is no such state.
func awaitsState(o op.Op) bool {
	lasting := []string{"toHaveValue", "toHaveValues", "toBeChecked", "toHaveCount", "toBeHidden"}
	return o.Class == op.Wait || o.Method == "url" || o.Class == op.Check && !o.Not && !slices.Contains(lasting, o.Method)
}

// settleBy returns when the operation stops waiting for h, and what becomes of the work that is pending then.
func (r *run) settleBy(h horizon) (by time.Time, giveUp string) {
	if h <= dueWork {
		return r.dueUntil, ""
	}
	r.s.mu.Lock()
	acted := r.tab.requests.acted
	r.s.mu.Unlock()
	settings := r.s.settings
	if limit := settings.Browser.WaitRequests; limit != config.Auto {
		if r.op.Class == op.Input || r.op.Class == op.Navigation {
			limit = max(limit, time.Duration(briefWork)*time.Millisecond)
		}
		if by = acted.Add(limit); by.Before(r.settleUntil) {
			return by, "drop"
		}
	}
	// A short time-out of the code's own says nothing about the request.
	if max(r.op.Timeout, r.settleUntil.Sub(acted)) >= min(settings.ActionTimeout, settings.ExpectTimeout) {
		giveUp = "learn"
	}
	return r.settleUntil, giveUp
}

// settle waits for the work outside the document that an attempt will ask, and
// adds to the attempt's question what to wait for there.
func (r *run) settle(q *question, h horizon) error {
	r.waiting = noWork
	if h = min(h, r.horizon()); h == noWork {
		return nil
	}
	by, giveUp := r.settleBy(h)
	ledger := r.s.ledgerQuestion(h)
	if h > dueWork {
		if err := r.awaitElsewhere(ledger, by); err != nil {
			return err
		}
	}
	if time.Now().Before(by) {
		r.waiting, q.Ledger, q.ScriptArrived = h, &ledger, h > dueWork && r.tab.takeScriptArrival()
		return nil
	}
	if h > dueWork && !r.gaveUp && (r.held || giveUp == "drop") {
		r.gaveUp, ledger.GiveUp = true, giveUp
		if r.held && time.Until(r.deadline) < overtime { // the operation itself has not had its turn
			r.deadline = time.Now().Add(min(r.op.Timeout, overtime))
		}
		if giveUp != "" {
			r.giveUp(ledger)
		}
	}
	return nil
}

// awaitElsewhere waits for the tab's scripts and documents, and for the ledgers of its other frames.
func (r *run) awaitElsewhere(ledger ledgerQuestion, by time.Time) error {
	for time.Now().Before(by) {
		wakes := r.tab.currentWakes()
		busy, err := r.busyElsewhere(ledger)
		if err != nil || !busy {
			return err
		}
		if err := r.rest(wakes, 0, by); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) busyElsewhere(ledger ledgerQuestion) (bool, error) {
	r.s.mu.Lock()
	loading := r.tab.loading()
	frames := slices.DeleteFunc(slices.Collect(maps.Values(r.tab.frames)), func(f *frame) bool { return f.id == r.tab.id || !r.tab.owns(f) })
	r.s.mu.Unlock()
	if len(loading) > 0 {
		r.noteWait(loading)
		return true, nil
	}
	for _, f := range frames {
		var o outcome
		err := r.call(f, &o, "attempt", question{Method: "calm", Ledger: &ledger})
		if o.Interim {
			r.noteWait(o.Pending)
			return true, nil
		}
		if err != nil && !errors.Is(err, protocol.ErrGone) && !errors.Is(err, errLate) {
			return false, err
		}
	}
	return false, nil
}

// owns reports whether a frame is the app's or one that a step has entered, which
// leaves out advertisements. The caller holds mu.
func (t *tab) owns(f *frame) bool {
	return f != nil && (f.entered || t.urls[f.id] == "about:srcdoc" || config.Origin(t.urls[f.id]) == config.Origin(t.urls[t.id]))
}

// giveUp stops the waiting for all that is pending, for later operations too.
func (r *run) giveUp(ledger ledgerQuestion) {
	r.s.mu.Lock()
	r.tab.dropLoading(ledger.GiveUp == "learn")
	r.s.mu.Unlock()
	for _, f := range r.tab.allFrames() {
		f.start("attempt", question{Method: "calm", Ledger: &ledger})
	}
}

func (r *run) noteWait(names []string) {
	r.held = true
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	for _, name := range names {
		r.s.waited = noted(r.s.waited, r.s.shownRequest(name))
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
	if !s.Frozen() && limit > 0 {
		_ = s.newDriver(false).newRun(ctx, op.Op{Method: "settle", Class: op.Read, Timeout: limit}).calm(allWork) // the next operation meets any fault again
	}
}

// Busy reports whether the app is still answering the last input or load.
func (s *Session) Busy(ctx context.Context) bool {
	r := s.newDriver(false).newRun(ctx, op.Op{Method: "settle", Class: op.Read, Timeout: s.settings.ExpectTimeout})
	if r.frozen {
		return false
	}
	s.mu.Lock()
	leaving := r.tab.pending != nil
	s.mu.Unlock()
	if by, _ := r.settleBy(allWork); !time.Now().Before(by) {
		return false
	}
	if leaving || r.calm(dueWork) != nil {
		return leaving
	}
	ledger := s.ledgerQuestion(allWork)
	if busy, err := r.busyElsewhere(ledger); busy || err != nil {
		return busy
	}
	var o outcome
	top, err := r.tab.mainFrame(ctx, r.answerBy())
	return err == nil && r.call(top, &o, "attempt", question{Method: "calm", Ledger: &ledger}) == nil && o.Interim
}

// FailedRequests names the requests that the last input set off and that got no answer, or a status of 400 or more.
func (s *Session) FailedRequests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.current.requests.failed)
}

// Waited names the requests and timers that operations have waited for since it was last called.
func (s *Session) Waited() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	waited := s.waited
	s.waited = nil
	return waited
}
