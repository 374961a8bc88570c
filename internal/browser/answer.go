package browser

// This file connects a session to package answer. An action's "answer" is all that the app does in response to it: requests,
// timers, messages and changes of the page. The engine either says which answer to expect, or has it watched.

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser/protocol"
	"github.com/prettyplay/prettyplay/internal/op"
)

// newTracker returns the session's tracker of answers. Its callbacks are called with mu held.
func (s *Session) newTracker() *answer.Tracker {
	return answer.NewTracker(answer.App{
		Origins: func() []string { return append([]string{s.settings.AppURL, s.home}, s.settings.AllowedOrigins...) },
		Redact:  func(text string) string { return s.secrets.Redact(text) },
		Timeout: max(s.settings.ActionTimeout, s.settings.ExpectTimeout), IgnoresExceptions: s.settings.PageErrors == "off",
	})
}

// ledgerNews is what a document's ledger of pending work (inpage/main/ledger.js) reports without being asked.
type ledgerNews struct {
	Part     *answer.News
	Input    bool // our in-page code is about to make an input, such as a focus
	Deferred bool // the page has called fetchLater, which may send as it unloads

	ServiceWorker bool // the page has registered a service worker
}

// onLedgerNews is called with mu held.
func (t *tab) onLedgerNews(news ledgerNews) {
	switch {
	case t.private:
	case news.Part != nil:
		t.s.answers.Note(t.id, *news.Part, time.Now())
	case news.Input:
		t.s.answers.Begin(time.Now())
	case news.Deferred:
		t.s.traces.lasting = true
	case news.ServiceWorker:
		t.s.restState.serviceWorker = true
	}
}

// onNewDocument is called with mu held, before the tab's navigation is ended.
func (t *tab) onNewDocument() {
	began := time.Now()
	if t.pending != nil {
		began = t.pending.requested
	}
	t.s.answers.Navigated(t.id, began)
}

// Expect sets the answer to wait for after the next action.
func (s *Session) Expect(a answer.Answer) { s.update(func() { s.answers.Expect(a) }) }

// Watch is for a next action whose answer is not known yet: it is observed instead, and [Session.Answer] returns it.
func (s *Session) Watch() { s.update(s.answers.Watch) }

// Answer waits for a watched action's whole answer and returns it. If some work is still pending when
// the wait runs out, that is no error here: the next operation fails on it.
func (s *Session) Answer(ctx context.Context) (found answer.Answer, err error) {
	open, err := s.awaitAnswer(ctx)
	s.update(func() { found = s.answers.Finish(open) })
	if op.CauseOf(err) == op.Unanswered {
		return found, nil
	}
	return found, err
}

// AwaitAnswer waits until the app has answered the last action. It fails in the same ways as an operation.
func (s *Session) AwaitAnswer(ctx context.Context) error {
	_, err := s.awaitAnswer(ctx)
	return err
}

func (s *Session) awaitAnswer(ctx context.Context) (open []answer.Open, err error) {
	for {
		r := s.newDriver(WholeAnswer).newRun(ctx, op.Op{Method: "answer", Class: op.Read, Timeout: s.settings.ExpectTimeout})
		err := r.calm(allWork)
		closed := errors.Is(err, protocol.ErrClosed)
		if closed { // a call may fail before the browser says that the tab has gone
			_ = s.until(ctx, time.Now().Add(overtime), func() bool { return r.tab.closed })
		}
		switch {
		case closed && s.currentTab() != r.tab: // a popup has closed, so wait again on the tab that replaces it
		case closed, errors.Is(err, errLate):
			return nil, nil
		default:
			return r.open, s.redact(r.explain(err))
		}
	}
}

// Answers calls use with the session's tracker, which it may not keep.
func (s *Session) Answers(use func(*answer.Tracker)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(s.answers)
}

// Doubt says what is wrong with the app's answer, if anything. See [answer.Tracker.Doubt].
func (s *Session) Doubt() (text string, broken bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.answers.Doubt()
}

// FailedRequests names the requests that the last action set off and that got no answer, or a status of 400 or more.
func (s *Session) FailedRequests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.answers.Failed())
}

// Reloaded reports whether the page has loaded its address again since the last action began.
func (s *Session) Reloaded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reloadedIn == s.answers.Action()
}

// MessagesSent counts the messages that the last action has sent to sockets and workers.
func (s *Session) MessagesSent() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.answers.Sends()
}
