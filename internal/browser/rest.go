package browser

// A wait for something that cannot come any more fails at once. This file finds out whether
// anything could still change a session's pages. inpage/main/rest.js does so for one document.

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
)

// restAfter is how long nothing must have happened. It is for the browser's own short errands, which no ledger lists.
const restAfter = 150 * time.Millisecond

// stillness is guarded by the session's mu.
type stillness struct {
	// events counts the inputs, and all that the browser has told of the tabs.
	events int
	// serviceWorker says that a page has registered one. It outlives that page.
	serviceWorker bool
	// mark stands for all that had happened when the pages were last found with nothing to come, and since for when they first were.
	mark  string
	since time.Time
}

// documentRest is the answer of the in-page watchRest.
type documentRest struct {
	// Stirs names what could still change the document.
	Stirs string
	// Mark grows with all that happens there. Drawn says that the document has been drawn since it last did.
	Mark   int
	Drawn  bool
	Frames int
}

// atRest is [op.AtRest] until the operation's deadline.
func (r *run) atRest() bool {
	if op.Patient(r.ctx) {
		return false
	}
	began := time.Now()
	mark, drawn := r.restMark(time.Until(r.deadline) + overtime)
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	still := &r.s.stillness
	if mark != still.mark {
		still.mark, still.since = mark, time.Now()
	}
	return mark != "" && drawn && began.Sub(still.since) >= restAfter
}

// restMark returns a text that differs once anything has happened, or "" if something is still to come.
// A timer counts only if it is due within the given time.
func (r *run) restMark(within time.Duration) (mark string, drawn bool) {
	s := r.s
	s.mu.Lock()
	events, stirs, frames := s.stillness.events, s.stirs(), s.documents()
	unmet := 0 // tabs and frame elements whose documents have not answered
	for _, t := range s.tabs {
		if !t.closed {
			unmet++
		}
	}
	s.mu.Unlock()
	if stirs {
		return "", false
	}
	slices.SortFunc(frames, byID)
	mark, drawn = fmt.Sprint(events), true
	for _, f := range frames {
		var doc documentRest
		if err := r.call(f, &doc, "watchRest", within.Milliseconds()); err != nil || doc.Stirs != "" {
			return "", false
		}
		mark, drawn, unmet = fmt.Sprint(mark, " ", doc.Mark), drawn && doc.Drawn, unmet+doc.Frames-1
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if unmet > 0 || s.stillness.events != events {
		return "", false
	}
	return mark, drawn
}

func byID(a, b *frame) int { return strings.Compare(a.id, b.id) }

// stirs reports whether something outside the documents could change them. The caller holds mu.
func (s *Session) stirs() bool {
	inOtherHands := s.recording.lent || s.hands != nil || s.screen.Headed
	return inOtherHands || s.stillness.serviceWorker || len(s.dialogs) > 0 || slices.ContainsFunc(s.tabs, func(t *tab) bool {
		return !t.closed && (t.pending != nil || len(t.requests.open) > 0 || len(t.refreshing) > 0)
	})
}
