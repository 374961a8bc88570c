package engine

// This file decides on which page a check is judged: the one that has finished
// answering the last input, or the one meanwhile. docs/waiting.md has the rules.

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// lookEvery is the pause between two looks at a page that is still answering.
const lookEvery = 25 * time.Millisecond

// runInTime runs code on the page that the step's timing asks for. With no timing
// yet, a check may pass on either, and early says that it did so while the page was busy.
func (s *Step) runInTime(ctx context.Context, code string, env script.Env) (early bool) {
	timing := s.notes.Timing
	if s.req.Assertion && (timing == cache.Meanwhile || timing != cache.Settled && s.page.busy(ctx)) {
		started, now := time.Now(), env
		now.Driver = s.page.live().MeanwhileDriver()
		s.execute(ctx, code, now)
		if s.run.Err == nil && !needsSettledPage(s.run.Trace) {
			return timing != cache.Meanwhile
		}
		// A check that has waited out its time has seen the settled page too.
		if s.run.Err != nil && (timing == cache.Meanwhile || time.Since(started) >= s.cfg.Settings.ExpectTimeout) {
			return false
		}
	}
	if s.page.frozenBusy() {
		s.page.resume()
	}
	s.execute(ctx, code, env)
	return false
}

// needsSettledPage reports whether a run checked an absence or a count, which the page may just not have got round to.
func needsSettledPage(trace []script.Call) bool {
	return slices.ContainsFunc(trace, func(c script.Call) bool {
		o := c.Op
		switch {
		case c.Retried || c.Local && !o.Not:
			return false
		case o.Method == "toHaveCount":
			return !o.Not || op.Source(o.Args) != "[0]" // one or more is a presence
		case o.Method == "toBeHidden" || o.Method == "toBeEmpty":
			return !o.Not
		case o.Method == "toBeEnabled" || o.Method == "toBeEditable":
			return false
		case o.Method == "isVisible":
			return c.Value == false
		}
		return o.Not || slices.Contains([]string{"count", "isHidden", "allTextContents", "allInnerTexts"}, o.Method) ||
			o.Options["visible"] == false || o.Options["attached"] == false || o.Options["state"] == "hidden" || o.Options["state"] == "detached"
	})
}

// holds looks once whether the code of a check passes.
func (s *Step) holds(ctx context.Context, code string) (script.Result, bool) {
	program, err := script.Compile(code)
	if err != nil {
		return script.Result{Err: err}, false
	}
	env := s.env()
	env.NoWait = true
	run := program.Run(ctx, env)
	return run, run.Err == nil
}

// whileBusy calls look until it is done, or the page has settled or had its time.
func (s *Step) whileBusy(ctx context.Context, look func() (done bool)) (done bool) {
	for end := time.Now().Add(s.cfg.Settings.ExpectTimeout); s.page.busy(ctx); {
		if look() {
			return true
		}
		if time.Now().After(end) || s.page.pause(ctx, lookEvery) != nil {
			s.page.settle(ctx, lookEvery) // gives up on what is pending, so that no operation waits for it all over again
			break
		}
	}
	return false
}

// awaitSubject lets the page come to where code can be written for the step. That is
// the settled page, unless a check finds what it is about on the busy one.
func (s *Step) awaitSubject(ctx context.Context) {
	switch read := sentence.Read(s.prepared); {
	case !s.req.Assertion || s.notes.Timing == cache.Settled || read.Negative:
		s.settle(ctx)
	case slices.ContainsFunc(read.Values, func(v sentence.Value) bool { return v.Quoted }):
		s.whileBusy(ctx, func() bool { return !s.lacks(s.pageText(ctx)) })
	case !progressWords().MatchString(s.Sentence()):
		s.page.live().Settle(ctx, briefSettle)
	}
}

// settle waits for the settled page. One that is frozen stays so for a step that only reads, since it may hold something fleeting.
func (s *Step) settle(ctx context.Context) {
	limit := s.cfg.Settings.ActionTimeout
	if s.req.Assertion {
		limit = s.cfg.Settings.ExpectTimeout
	}
	if !s.judges() || s.page.busy(ctx) {
		s.page.settle(ctx, limit)
	}
}

func (s *Step) pageText(ctx context.Context) string {
	snapshot, _ := s.page.live().Snapshot(ctx, s.prepared.Instruction) // the step's run meets any fault again
	return s.page.live().URL() + "\n" + snapshot
}

// lacks reports whether something that the sentence quotes, and does not deny, is missing from a text.
func (s *Step) lacks(text string) bool {
	return slices.ContainsFunc(sentence.Read(s.prepared).Values, func(v sentence.Value) bool {
		return (v.Quoted || v.Param != "") && v.Polarity < sentence.Denied && !strings.Contains(strings.ToLower(text), strings.ToLower(v.Text))
	})
}

// The wordings of a state that is meant to pass, whatever the server answers.
var (
	progressWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b((up|down|re)?loading|saving|sending|submitting|processing|searching|please wait|spinner|progress|busy)\b|(…|\.\.\.)["'”]`)
	})
	errorWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(error|fail(s|ed|ure)?|declined|denied|invalid|wrong|unable|could(n.t| not)|try again|retrying)\b`)
	})
)

// findTiming notes the timing of a check that has passed on a busy page. The error
// says why what it saw there does not count.
func (s *Step) findTiming(ctx context.Context) error {
	s.notes.Timing = cache.Meanwhile
	// The watch ends with the state, so that a next check can see the state after it.
	gone := func() bool { _, holds := s.holds(ctx, s.code); return !holds }
	if !progressWords().MatchString(s.Sentence()) {
		s.page.resume()
		if !s.whileBusy(ctx, gone) && !gone() {
			s.notes.Timing = cache.Settled
			return nil
		}
		if err := errors.Join(s.rolledBack(), s.leftOver()); err != nil {
			return err
		}
	}
	s.page.early = append(s.page.early, s)
	s.warn("this is checked only while the page is still answering the last input, as its file now notes")
	return nil
}

// mayHaveMissed reports whether a new check may be about a passing state that went
// while the timing of the check before it was being found.
func (s *Step) mayHaveMissed() bool {
	return s.old == nil && slices.ContainsFunc(s.page.early, func(e *Step) bool {
		return e.source != event.FromCache && !progressWords().MatchString(e.Sentence())
	})
}

// rolledBack returns an error if a state that has gone was taken back because a request failed.
func (s *Step) rolledBack() error {
	failed := s.page.live().FailedRequests()
	if len(failed) == 0 || progressWords().MatchString(s.Sentence()) || errorWords().MatchString(s.Sentence()) {
		return nil
	}
	return takenBack("it held only until a request failed: " + strings.Join(failed, ", "))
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
	return takenBack("it was left over from before the last input, and went when the page answered")
}

// takenBack is a check that held on a busy page, and must not count.
type takenBack string

func (t takenBack) Error() string { return string(t) }

// noteTextBefore remembers what the page says before an action, for leftOver.
func (s *Step) noteTextBefore(ctx context.Context) {
	text, _ := op.Do(ctx, s.env().Driver, op.Op{Method: "innerText", Class: op.Read, Locator: op.Locator{{Kind: op.BySelector, Value: "body"}}})
	s.page.textBefore = strings.ToLower(fmt.Sprint(text))
}

// confirmEarly looks again, on the settled page, at the checks that passed early.
// It is put off until the next action or the end, since a check that follows may
// need the busy page. One that still holds is noted as settled, and one that was
// rolled back is the error.
func (p *page) confirmEarly(ctx context.Context) error {
	early := p.early
	p.early = nil
	for _, s := range early {
		p.settle(ctx, s.cfg.Settings.ExpectTimeout)
		run, holds := s.holds(ctx, s.code)
		if holds && s.notes.Timing == cache.Meanwhile {
			s.notes.Timing = cache.Settled
			s.engine.files.renote(s)
		}
		if err := s.rolledBack(); !holds && err != nil && causeOf(run.Err) != "" {
			return s.Fail(failure.ErrProductDefect, notAsSaid, err)
		}
	}
	return nil
}

// replayInTime runs cached code. A later use that shares the code of the first also
// shares its timing, unless that code is new and this use needs another.
func (s *Step) replayInTime(ctx context.Context, code string, env script.Env) {
	_, isNew := s.engine.files.written[s.file]
	shares := s.notes.Timing == "" && !slices.Contains(script.Uses(code), s.use) && s.entry.Notes(1).Timing != ""
	switch {
	case !s.req.Assertion || s.notes.Timing != "":
		s.runInTime(ctx, code, env)
	case shares && !isNew:
		s.notes.Timing = s.entry.Notes(1).Timing
		s.runInTime(ctx, code, env)
	case shares:
		if s.runInTime(ctx, code, env) {
			s.run.Err = s.findTiming(ctx)
		} else if s.run.Err == nil {
			s.notes.Timing = cache.Settled
		}
		if s.run.Err == nil && s.notes.Timing != s.entry.Notes(1).Timing {
			s.engine.files.renote(s)
		}
	default:
		s.replayUnnoted(ctx, code, env)
	}
}

// replayUnnoted runs a check whose file has no timing. It may have been written for
// a state that outlasts a quick answer, so only a quick answer is waited for.
func (s *Step) replayUnnoted(ctx context.Context, code string, env script.Env) {
	if !progressWords().MatchString(s.Sentence()) {
		s.page.live().AwaitQuickAnswers(ctx)
	}
	heldAtOnce := false
	if len(s.page.early) > 0 {
		_, heldAtOnce = s.holds(ctx, s.code)
	}
	early := s.runInTime(ctx, code, env)
	if s.run.Err == nil && !heldAtOnce && !needsSettledPage(s.run.Trace) {
		s.page.early = nil // the test expects what came after them
	}
	if early {
		s.page.early = append(s.page.early, s)
	}
}
