package engine

// This file decides on which page a check is judged: the one that has finished
// answering the last input, or the one meanwhile. docs/waiting.md has the rules.

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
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
	case !sentence.SpeaksOfProgress(s.Sentence()):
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

// replayInTime runs cached code. A later use that shares the code of the first also
// shares its timing, unless that code is new and this use needs another.
func (s *Step) replayInTime(ctx context.Context, code string, env script.Env) {
	switch {
	case !s.req.Assertion || s.notes.Timing != "":
		s.runInTime(ctx, code, env)
	case s.entry.Notes(1).Timing == "" || slices.Contains(script.Uses(code), s.use):
		s.replayUnnoted(ctx, code, env)
	case !s.engine.files.generated(s.file):
		s.notes.Timing = s.entry.Notes(1).Timing
		s.runInTime(ctx, code, env)
	default:
		if s.runInTime(ctx, code, env) {
			s.run.Err = s.findTiming(ctx)
		} else if s.run.Err == nil {
			s.notes.Timing = cache.Settled
		}
		if s.run.Err == nil && s.notes.Timing != s.entry.Notes(1).Timing {
			s.engine.files.renote(s)
		}
	}
}

// replayUnnoted runs a check whose file has no timing. It may have been written for
// a state that outlasts a quick answer, so only a quick answer is waited for.
func (s *Step) replayUnnoted(ctx context.Context, code string, env script.Env) {
	if !sentence.SpeaksOfProgress(s.Sentence()) {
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
		s.page.early = append(s.page.early, earlyCheck{s, len(s.page.live().FailedRequests())})
	}
}
