package browser

// This file finds out whether a session's pages are "at rest": nothing is left that could change them, such as a request, a timer
// or an animation. A failing step then need not wait for its timeout. inpage/main/rest.js checks one document.

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/op"
)

// restAfter is how long nothing must have happened. It allows for short tasks of the browser's own, which we cannot see.
const restAfter = 150 * time.Millisecond

// restState is what atRest remembers between calls. It is guarded by the session's mu.
type restState struct {
	// events counts the inputs, and all that the browser has told of the tabs.
	events int
	// serviceWorker says that a page has registered one. It outlives that page.
	serviceWorker bool
	// mark is the last result of restMark, and since is when restMark first returned it.
	mark  string
	since time.Time
}

// documentRest is the answer of the in-page watchRest.
type documentRest struct {
	// Stirs names something that could still change the document, such as "a timer". It is empty at rest.
	Stirs string
	// Mark grows whenever anything happens in the document. Drawn says that it has been drawn since Mark last grew.
	Mark   int
	Drawn  bool
	Frames int
}

// atRest reports whether nothing can change the pages before the operation's deadline. See [op.AtRest].
func (r *run) atRest() bool {
	if op.Patient(r.ctx) {
		return false
	}
	began := time.Now()
	mark, drawn := r.restMark(time.Until(r.deadline) + overtime)
	r.s.mu.Lock()
	defer r.s.mu.Unlock()
	state := &r.s.restState
	if mark != state.mark {
		state.mark, state.since = mark, time.Now()
	}
	return mark != "" && drawn && began.Sub(state.since) >= restAfter
}

// restMark returns a text that differs once anything has happened, or "" if something is still to come.
// A timer counts only if it is due within the given time.
func (r *run) restMark(within time.Duration) (mark string, drawn bool) {
	s := r.s
	s.mu.Lock()
	events, mayChange, frames := s.restState.events, s.mayChange(), s.documents()
	unmet := 0 // tabs and frame elements whose documents have not answered
	for _, t := range s.tabs {
		if !t.closed {
			unmet++
		}
	}
	s.mu.Unlock()
	if mayChange {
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
	if unmet > 0 || s.restState.events != events {
		return "", false
	}
	return mark, drawn
}

func byID(a, b *frame) int { return strings.Compare(a.id, b.id) }

// mayChange reports whether something outside the documents could change them. The caller holds mu.
func (s *Session) mayChange() bool {
	inOtherHands := s.recording.lent || s.hands != nil || s.screen.Headed
	return inOtherHands || s.restState.serviceWorker || len(s.dialogs) > 0 || slices.ContainsFunc(s.tabs, func(t *tab) bool {
		return !t.closed && (t.pending != nil || len(t.requests.open) > 0 || len(t.refreshing) > 0)
	})
}
