package judge

// This file decides on which page a check is judged: the settled one, which has finished
// answering the last action, or a still from the way there.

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

func (h *hearing) runLive(ctx context.Context) {
	env := h.program.Env
	wait := map[cache.Timing]browser.Wait{cache.Meanwhile: browser.NoAnswer, cache.Briefly: browser.UntilNotice}[h.Notes.Timing]
	if early := env; wait != browser.WholeAnswer && (h.Assertion || !h.program.New) {
		early.Driver = h.Page.Session.DriverAfter(wait)
		if h.execute(ctx, early); h.Run.Err != nil || !NeedsSettledPage(h.Run.Trace) {
			return
		}
	}
	if h.execute(ctx, env); h.Notes.Timing == "" && h.Assertion {
		h.Notes.Timing = cache.Settled
	}
	var rest time.Duration
	h.Page.Session.Answers(func(t *answer.Tracker) { rest = t.Unreplied(time.Now()) })
	if rest > 0 && h.Assertion && h.Run.Err == nil && NeedsSettledPage(h.Run.Trace) {
		if h.Run.Err = Pause(ctx, rest); h.Run.Err == nil {
			h.execute(ctx, env)
		}
	}
}

// runOnRecording tries the code on each state since the last action, and reports whether that decided the run.
// It is needed for a step with no timing yet, and after an action whose answer has just been watched to its end.
func (h *hearing) runOnRecording(ctx context.Context) bool {
	env := h.program.Env
	program, err := script.Compile(h.program.Source)
	findsTiming := h.Notes.Timing == "" && (h.Assertion || h.program.New)
	if err != nil || !findsTiming && len(h.Page.Session.Stills()) < 2 {
		return false
	}
	env.NoWait = true
	hopeless := false
	at, found := h.search(ctx, func(early bool) bool {
		if hopeless {
			return false
		}
		env.Driver = readOnly{h.Page.Driver()}
		h.runOnce(ctx, program, env)
		hopeless = slices.ContainsFunc(h.Run.Trace, refused) || IsCodeError(h.Run.Err) || isIllegible(h.Run.Err)
		return h.Run.Err == nil && !hopeless && (!early || !NeedsSettledPage(h.Run.Trace))
	})
	switch {
	case !found && h.Waits.Own != nil && !hopeless:
		h.Run = script.Result{Err: h.Waits.Own}
	case !found:
		return false
	case at == settled:
		if findsTiming && h.Assertion {
			h.Notes.Timing = cache.Settled
		}
	default:
		h.Run.Err = h.allowTemporary(ctx, at)
	}
	return true
}

func refused(c script.Call) bool { return op.CauseOf(c.Err) == op.Refused }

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

// allowTemporary notes the timing of a step that holds only before the page has settled. The error says why that does not count.
func (h *hearing) allowTemporary(ctx context.Context, at moment) error {
	leftOver := len(h.wanted()) > 0 && h.allOld(ctx, h.wanted())
	switch failed := h.Page.Session.FailedRequests(); {
	case h.Notes.Timing == "" && leftOver && !sentence.SpeaksOfProgress(h.text()) && !h.soundsTemporary():
		return untrue("the text was left over from before the last action, and has gone since")
	case at == expired:
		if h.Notes.Timing == "" {
			h.Notes.Timing = cache.Briefly
		}
		return nil
	case sentence.SpeaksOfProgress(h.text()), sentence.SpeaksOfFailure(h.text()):
	case len(failed) > 0:
		return untrue("the page showed this, and took it back when a request failed: " + strings.Join(failed, ", "))
	case h.Notes.Timing == cache.Meanwhile && !h.endsInTrouble():
	case h.Waits.Own != nil && !h.soundsTemporary():
		return h.Waits.Own
	case h.Notes.Timing != "" || !h.soundsTemporary() || h.endsInTrouble():
		return untrue("the page showed this for a moment, and took it back when the app answered")
	}
	if h.Notes.Timing == "" {
		h.Notes.Timing = cache.Meanwhile
	}
	return nil
}

// Search reports whether fits accepts a state that the page has had since the last action. It tries the
// settled one first, and leaves the page showing the one that fits. Early marks any other than the settled one.
func (s Step) Search(ctx context.Context, fits func(early bool) bool) bool {
	_, found := s.search(ctx, fits)
	return found
}

func (s Step) search(ctx context.Context, fits func(early bool) bool) (at moment, found bool) {
	live := s.Page.Session
	s.Page.ShowLive()
	// The answer may be long in coming, or be held back by the test itself.
	if s.Assertion && sentence.SpeaksOfProgress(s.text()) && !s.reading().Negative {
		if live.Glimpse(ctx); fits(true) {
			return answering, true
		}
	}
	if s.Waits.Own == nil {
		s.Waits.Own = live.Record(ctx)
	}
	if s.Waits.Own != nil && fits(true) {
		return answering, true
	} else if s.Waits.Own == nil && fits(false) {
		return settled, true
	}
	for i, still := range live.Stills() {
		usable := i > 0 && !s.reading().Negative && (s.Assertion || !still.Overturned) && !s.Lacks(strings.Join(still.Texts, " "))
		if usable && s.Page.show(ctx, still) && fits(true) {
			return map[bool]moment{true: answering, false: expired}[still.Overturned], true
		}
	}
	s.Page.ShowLive()
	return settled, false
}

// soundsTemporary reports whether the sentence reads like a state on the way, such as "Packing", and not like a result or the test's own data.
func (s Step) soundsTemporary() bool {
	return sentence.MayPass(s.Prepared.Instruction) && !slices.ContainsFunc(s.wanted(), s.SaidEarlier)
}

// endsInTrouble reports whether words of failure have come with the answer.
func (s Step) endsInTrouble() bool {
	stills := s.Page.Session.Stills()
	return len(stills) > 1 && slices.ContainsFunc(stills[0].Texts, func(text string) bool {
		return sentence.SpeaksOfFailure(text) && !slices.Contains(stills[len(stills)-1].Texts, text)
	})
}

// untrue is why a check whose code has passed does not hold. No other code could mend that.
type untrue string

func (u untrue) Error() string { return string(u) }

// IsUntrue reports whether err is that of a check whose code passed, and which does not count.
func IsUntrue(err error) bool {
	_, ok := errors.AsType[untrue](err)
	return ok
}

// NeedsSettledPage reports whether a run checked an absence or a count, which the page may just not have got round to.
func NeedsSettledPage(trace []script.Call) bool {
	return slices.ContainsFunc(trace, func(c script.Call) bool {
		return !c.Retried && (c.Local && c.Op.Not || !c.Local && c.Op.Lacks(c.Value))
	})
}

// Holds looks once whether the code of a check passes on the page that shows.
func (s Step) Holds(ctx context.Context, code string, early bool) bool {
	program, err := script.Compile(code)
	if err != nil {
		return false
	}
	env := s.Env()
	env.NoWait, env.Driver = true, s.Page.Driver()
	run := program.Run(ctx, env)
	return run.Err == nil && (!early || !NeedsSettledPage(run.Trace))
}

// GoneSnapshot returns the snapshot of the latest still with words that the page has lost since. If the
// page, whose text is now, lacks what the sentence quotes, it is the latest still that has that.
func (s Step) GoneSnapshot(ctx context.Context, now string) (snapshot string, ok bool) {
	defer s.Page.ShowLive()
	stills := s.Page.Session.Stills()
	for _, still := range stills[min(1, len(stills)):] {
		gone := slices.DeleteFunc(slices.Clone(still.Texts), func(text string) bool { return slices.Contains(stills[0].Texts, text) })
		useful := !s.Lacks(strings.Join(still.Texts, " "))
		if !s.Lacks(now) { // what the answer took back is of use to few checks
			useful = !still.Overturned || sentence.SpeaksOfProgress(s.text()) || sentence.SpeaksOfFailure(s.text()) || sentence.MayPass(s.Prepared.Instruction)
		}
		if useful && !s.allOld(ctx, gone) {
			if ok = s.Page.show(ctx, still); ok {
				snapshot, _ = s.Page.viewer.Snapshot(ctx, s.Prepared.Instruction) // a prompt can do without
			}
			break
		}
	}
	return snapshot, ok
}
