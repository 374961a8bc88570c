package engine

// This file decides what becomes of a check that passed while the page was still answering.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// findTiming notes the timing of a check that has passed on a busy page. The error
// says why what it saw there does not count.
func (s *Step) findTiming(ctx context.Context) error {
	s.notes.Timing = cache.Meanwhile
	// The watch ends with the state, so that a next check can see the state after it.
	gone := func() bool { _, holds := s.holds(ctx, s.code); return !holds }
	if !sentence.SpeaksOfProgress(s.Sentence()) {
		s.page.resume()
		if !s.whileBusy(ctx, gone) && !gone() {
			s.notes.Timing = cache.Settled
			return nil
		}
		if err := errors.Join(s.rolledBack(0), s.leftOver()); err != nil {
			return err
		}
	}
	s.page.early = append(s.page.early, earlyCheck{Step: s})
	s.warn("this is checked only while the page is still answering the last input, as its file now notes")
	return nil
}

// mayHaveMissed reports whether a new check may be about a passing state that went
// while the timing of the check before it was being found.
func (s *Step) mayHaveMissed() bool {
	return s.old == nil && slices.ContainsFunc(s.page.early, func(e earlyCheck) bool {
		return e.source != event.FromCache && !sentence.SpeaksOfProgress(e.Sentence())
	})
}

// rolledBack returns an error if a state that has gone was taken back because a
// request failed. The first few failures, which it outlived, do not count.
func (s *Step) rolledBack(outlived int) error {
	failed := s.page.live().FailedRequests()
	if len(failed) <= outlived || sentence.SpeaksOfProgress(s.Sentence()) || sentence.SpeaksOfFailure(s.Sentence()) {
		return nil
	}
	return takenBack("the page showed this, and took it back when a request failed: " + strings.Join(failed[outlived:], ", "))
}

// leftOver returns an error if a text that has gone was on the page before the last input.
func (s *Step) leftOver() error {
	values := sentence.Read(s.prepared).Values
	isNew := func(v sentence.Value) bool { return !strings.Contains(s.page.textBefore, strings.ToLower(v.Text)) }
	ofState := func(c script.Call) bool {
		return c.Op.Class == op.Check && !slices.Contains([]string{"toBeVisible", "toHaveText", "toContainText"}, c.Op.Method)
	}
	if len(values) == 0 || slices.ContainsFunc(values, isNew) || slices.ContainsFunc(s.run.Trace, ofState) {
		return nil
	}
	return takenBack("the text was left over from before the last input, and went when the page answered")
}

// takenBack is a check that held on a busy page, and must not count.
type takenBack string

func (t takenBack) Error() string { return string(t) }

// noteTextBefore remembers what the page says before an action, for leftOver.
func (s *Step) noteTextBefore(ctx context.Context) {
	text, _ := op.Do(ctx, s.env().Driver, op.Op{Method: "innerText", Class: op.Read, Locator: op.Locator{{Kind: op.BySelector, Value: "body"}}})
	s.page.textBefore = strings.ToLower(fmt.Sprint(text))
}

// earlyCheck is a check that passed on a busy page.
type earlyCheck struct {
	*Step
	failedBefore int // requests
}

// confirmEarly looks again, on the settled page, at the checks that passed early.
// It is put off until the next action or the end, since a check that follows may
// need the busy page. One that still holds is noted as settled, and one with no
// note that was rolled back is the error.
func (p *page) confirmEarly(ctx context.Context) error {
	early := p.early
	p.early = nil
	for _, c := range early {
		p.settle(ctx, c.cfg.Settings.ExpectTimeout)
		run, holds := c.holds(ctx, c.code)
		if holds && c.notes.Timing == cache.Meanwhile {
			c.notes.Timing = cache.Settled
			c.engine.files.renote(c.Step)
		}
		if err := c.rolledBack(c.failedBefore); err != nil && c.notes.Timing == "" && op.CauseOf(run.Err) != "" {
			return c.Fail(failure.ErrProductDefect, notAsSaid, err)
		}
	}
	return nil
}
