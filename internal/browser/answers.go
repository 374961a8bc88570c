package browser

// A check that held before the last click still holds until the server has
// answered it: no error is shown yet, and the count is the old one. So a step
// that judges the page lets those answers in before it looks.

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
)

// JudgingDriver is [Session.Driver] for a step that asserts or captures. Its
// checks and reads wait for the app's requests, within browser.wait_requests.
func (s *Session) JudgingDriver() op.Driver {
	return driver{first: s.currentTab(), judging: true}
}

// MeanwhileDriver is a driver whose checks and reads do not wait for the app's requests.
func (s *Session) MeanwhileDriver() op.Driver { return s.Driver() }

// Busy reports whether the app is still answering the last input or load.
func (s *Session) Busy(context.Context) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.current.answersDue().IsZero()
}

// FailedRequests names the requests since the last input that ended in an error or a status of 400 or more.
func (s *Session) FailedRequests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.current.requests.failed)
}

// answersDue returns until when an open request is worth waiting for, or the
// zero time. The caller holds mu.
func (t *tab) answersDue() (due time.Time) {
	for _, r := range t.requests.open {
		if at := t.answerDue(r); at.After(due) && time.Now().Before(at) {
			due = at
		}
	}
	return due
}

// answerDue counts from the last input or load, so that polling cannot hold a
// step for ever, and from the start of a request that is older than that.
func (t *tab) answerDue(r request) time.Time {
	if !r.drives && !r.fillsFrame {
		return time.Time{}
	}
	from := t.requests.acted
	if r.sent.Before(from) {
		from = r.sent
	}
	return from.Add(t.s.settings.Browser.WaitRequests)
}

// awaitAnswers waits until no answer is due, or for limit.
func (t *tab) awaitAnswers(ctx context.Context, limit time.Time) error {
	for {
		t.s.mu.Lock()
		due := t.answersDue()
		t.s.mu.Unlock()
		if limit.Before(due) {
			due = limit
		}
		if !time.Now().Before(due) {
			return nil
		}
		if err := t.until(ctx, due, func() bool { return t.answersDue().Before(due) }); err != nil && !errors.Is(err, errLate) {
			return err
		}
	}
}

// hearAnswers waits for the answers that are due, and reports whether one has
// come that the page may not have dealt with yet.
func (r *run) hearAnswers() (bool, error) {
	if err := r.tab.awaitAnswers(r.ctx, r.answerBy()); err != nil {
		return false, err
	}
	r.s.mu.Lock()
	unheard := r.tab.requests.unheard
	r.tab.requests.unheard = false
	r.s.mu.Unlock()
	if unheard {
		r.renewPatience(time.Until(r.deadline))
	}
	return unheard, nil
}

// judgedTooSoon reports that a request began or ended while an attempt looked
// at the page. The attempt is then made again.
func (r *run) judgedTooSoon() bool {
	if !r.judging || !time.Now().Before(r.answerBy()) {
		return false
	}
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	tooSoon := r.tab.requests.unheard || !r.tab.answersDue().IsZero()
	if tooSoon {
		r.tab.pulse++
	}
	return tooSoon
}
