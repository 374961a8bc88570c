package engine

// This file decides on which page a check is judged: the one that has finished
// answering the last action, or one on the way there. docs/internals/waiting.md has the rules.

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// runInTime runs code on the page that the step's timing asks for. With no timing yet, it finds that out.
func (s *Step) runInTime(ctx context.Context, code string, env script.Env) {
	s.page.showLive()
	known := s.notes.Timing
	if !s.judges() || comparesPictures(code) || !s.runOnRecording(ctx, code, env) {
		s.runLive(ctx, code, env)
	}
	if s.run.Err == nil && s.req.Assertion {
		s.run.Err = s.holdToAction(ctx, known)
	}
}

func (s *Step) runLive(ctx context.Context, code string, env script.Env) {
	wait := map[cache.Timing]browser.Wait{cache.Meanwhile: browser.NoAnswer, cache.Briefly: browser.UntilNotice}[s.notes.Timing]
	if early := env; wait != browser.WholeAnswer && (s.req.Assertion || s.writer == nil) {
		early.Driver = s.page.live().DriverAfter(wait)
		if s.execute(ctx, code, early); s.run.Err != nil || !needsSettledPage(s.run.Trace) {
			return
		}
	}
	if s.execute(ctx, code, env); s.notes.Timing == "" && s.req.Assertion {
		s.notes.Timing = cache.Settled
	}
	var rest time.Duration
	s.page.live().Answers(func(t *answer.Tracker) { rest = t.Unreplied(time.Now()) })
	if rest > 0 && s.req.Assertion && s.run.Err == nil && needsSettledPage(s.run.Trace) {
		if s.run.Err = Pause(ctx, rest); s.run.Err == nil {
			s.execute(ctx, code, env)
		}
	}
}

// runOnRecording reports whether the code has had its run on what was recorded of the answer. That is
// needed for a step with no timing, and after an action whose answer has just been watched to its end.
func (s *Step) runOnRecording(ctx context.Context, code string, env script.Env) bool {
	program, err := script.Compile(code)
	finds := s.notes.Timing == "" && (s.req.Assertion || s.writer != nil)
	if err != nil || !finds && len(s.page.live().Stills()) < 2 {
		return false
	}
	env.NoWait = true
	hopeless := false
	at, found := s.search(ctx, func(early bool) bool {
		if hopeless {
			return false
		}
		env.Driver = readOnly{s.page.Driver()}
		s.runOnce(ctx, program, env)
		hopeless = slices.ContainsFunc(s.run.Trace, refused) || isCodeError(s.run.Err) || isIllegible(s.run.Err)
		return s.run.Err == nil && !hopeless && (!early || !needsSettledPage(s.run.Trace))
	})
	switch {
	case !found && s.unanswered != nil && !hopeless:
		s.run = script.Result{Err: s.unanswered}
	case !found:
		return false
	case at == settled:
		if finds && s.req.Assertion {
			s.notes.Timing = cache.Settled
		}
	default:
		s.run.Err = s.allowPassing(ctx, at)
	}
	return true
}

// isIllegible reports whether a check found its text and could not make it out. A still has no colours or covers, and would pass it.
func isIllegible(err error) bool {
	e, ok := errors.AsType[*op.Error](err)
	return ok && e.Unsure && strings.Contains(e.Message, "a person cannot make it out")
}

// moment says when, in the app's answer, a page was as a step needs it.
type moment int

const (
	settled   moment = iota
	answering        // and the answer has changed that since, or may yet
	expired          // and it has gone by itself, as a toast does
)

// search calls fits with the step's page showing each state since the last action, the
// settled one first, and leaves it at the one that fits. Early says that it is another.
func (s *Step) search(ctx context.Context, fits func(early bool) bool) (at moment, found bool) {
	live := s.page.live()
	s.page.showLive()
	// The answer may be long in coming, or be held back by the test itself.
	if s.req.Assertion && sentence.SpeaksOfProgress(s.Sentence()) && !s.reading().Negative {
		if live.Glimpse(ctx); fits(true) {
			return answering, true
		}
	}
	if s.unanswered == nil {
		s.unanswered = live.Record(ctx)
	}
	if s.unanswered != nil && fits(true) {
		return answering, true
	} else if s.unanswered == nil && fits(false) {
		return settled, true
	}
	for i, still := range live.Stills() {
		usable := i > 0 && !s.reading().Negative && (s.req.Assertion || !still.Overturned) && !s.lacks(strings.Join(still.Texts, " "))
		if usable && s.page.show(ctx, still) && fits(true) {
			return map[bool]moment{true: answering, false: expired}[still.Overturned], true
		}
	}
	s.page.showLive()
	return settled, false
}

// allowPassing notes the timing of a step that holds only on the way to the settled page. The error says why that does not count.
func (s *Step) allowPassing(ctx context.Context, at moment) error {
	leftOver := len(s.wanted()) > 0 && s.allOld(ctx, s.wanted())
	switch failed := s.page.live().FailedRequests(); {
	case s.notes.Timing == "" && leftOver && !sentence.SpeaksOfProgress(s.Sentence()) && !s.mayPass():
		return untrue("the text was left over from before the last action, and has gone since")
	case at == expired:
		if s.notes.Timing == "" {
			s.notes.Timing = cache.Briefly
		}
		return nil
	case sentence.SpeaksOfProgress(s.Sentence()), sentence.SpeaksOfFailure(s.Sentence()):
	case len(failed) > 0:
		return untrue("the page showed this, and took it back when a request failed: " + strings.Join(failed, ", "))
	case s.notes.Timing == cache.Meanwhile && !s.endsInTrouble():
	case s.unanswered != nil && !s.mayPass():
		return s.unanswered
	case s.notes.Timing != "" || !s.mayPass() || s.endsInTrouble():
		return untrue("the page showed this for a moment, and took it back when the app answered")
	}
	if s.notes.Timing == "" {
		s.notes.Timing = cache.Meanwhile
	}
	return nil
}

// mayPass reports whether the sentence reads like a state on the way, such as "Packing", and not like a result or the test's own data.
func (s *Step) mayPass() bool {
	ownData := func(value string) bool {
		return slices.ContainsFunc(s.engine.done, func(earlier *Step) bool {
			return !earlier.req.Assertion && strings.Contains(strings.ToLower(earlier.prepared.Instruction), strings.ToLower(value))
		})
	}
	return sentence.MayPass(s.prepared.Instruction) && !slices.ContainsFunc(s.wanted(), ownData)
}

// endsInTrouble reports whether words of failure have come with the answer.
func (s *Step) endsInTrouble() bool {
	stills := s.page.live().Stills()
	return len(stills) > 1 && slices.ContainsFunc(stills[0].Texts, func(text string) bool {
		return sentence.SpeaksOfFailure(text) && !slices.Contains(stills[len(stills)-1].Texts, text)
	})
}

// untrue is why a check whose code has passed does not hold. No other code could mend that.
type untrue string

func (u untrue) Error() string { return string(u) }

func isUntrue(err error) bool {
	_, ok := errors.AsType[untrue](err)
	return ok
}

// needsSettledPage reports whether a run checked an absence or a count, which the page may just not have got round to.
func needsSettledPage(trace []script.Call) bool {
	return slices.ContainsFunc(trace, func(c script.Call) bool {
		return !c.Retried && (c.Local && c.Op.Not || !c.Local && c.Op.Lacks(c.Value))
	})
}

// holds looks once whether the code of a check passes on the page that shows.
func (s *Step) holds(ctx context.Context, code string, early bool) bool {
	program, err := script.Compile(code)
	if err != nil {
		return false
	}
	env := s.env()
	env.NoWait, env.Driver = true, s.page.Driver()
	run := program.Run(ctx, env)
	return run.Err == nil && (!early || !needsSettledPage(run.Trace))
}

func (s *Step) pageText(ctx context.Context) string {
	snapshot, _ := s.page.live().Snapshot(ctx, s.prepared.Instruction) // the step's run meets any fault again
	return s.page.live().URL() + "\n" + snapshot
}

func (s *Step) reading() sentence.Sentence { return sentence.Read(s.prepared) }

// wanted returns what the sentence quotes, and does not deny.
func (s *Step) wanted() (texts []string) {
	for _, v := range s.reading().Values {
		if (v.Quoted || v.Param != "") && v.Polarity < sentence.Denied {
			texts = append(texts, v.Text)
		}
	}
	return texts
}

// lacks reports whether something that the sentence wants is missing from a text.
func (s *Step) lacks(text string) bool {
	return slices.ContainsFunc(s.wanted(), func(v string) bool { return !strings.Contains(sentence.Letters(text), sentence.Letters(v)) })
}
