package judge

// This file decides on which page a check is judged: the settled one, which has finished
// answering the last action, or a still from the way there.

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// runLive runs the code on the live page. A check of a temporary state does not wait for the whole answer.
func (j *judging) runLive(ctx context.Context) {
	env := j.program.Env
	wait := map[cache.Timing]browser.Wait{cache.Meanwhile: browser.NoAnswer, cache.Briefly: browser.UntilNotice}[j.Notes.Timing]
	if early := env; wait != browser.WholeAnswer && (j.Assertion || !j.program.New) {
		early.Driver = j.Page.Session.DriverAfter(wait)
		if j.execute(ctx, early); j.Run.Err != nil || !NeedsSettledPage(j.Run.Trace) {
			return
		}
	}
	if j.execute(ctx, env); j.Notes.Timing == "" && j.Assertion {
		j.Notes.Timing = cache.Settled
	}
	var rest time.Duration
	j.Page.Session.Answers(func(t *answer.Tracker) { rest = t.Unreplied(time.Now()) })
	if rest > 0 && j.Assertion && j.Run.Err == nil && NeedsSettledPage(j.Run.Trace) {
		if j.Run.Err = Pause(ctx, rest); j.Run.Err == nil {
			j.execute(ctx, env)
		}
	}
}

// runOnRecording tries the code on each state since the last action, and reports whether that decided the run.
// It is needed for a step with no timing yet, and after an action whose answer has just been watched to its end.
func (j *judging) runOnRecording(ctx context.Context) bool {
	env := j.program.Env
	program, err := script.Compile(j.program.Source)
	findsTiming := j.Notes.Timing == "" && (j.Assertion || j.program.New)
	if err != nil || !findsTiming && len(j.Page.Session.Stills()) < 2 {
		return false
	}
	env.NoWait, j.claim = true, claimOf(j.Prepared.Instruction, j.program.Source)
	hopeless := false
	at, found := j.search(ctx, j.claim, func(early bool) bool {
		if hopeless {
			return false
		}
		env.Driver = readOnly{j.Page.Driver()}
		j.runOnce(ctx, program, env)
		hopeless = slices.ContainsFunc(j.Run.Trace, refused) || IsCodeError(j.Run.Err) || isIllegible(j.Run.Err)
		return j.Run.Err == nil && !hopeless && (!early || !NeedsSettledPage(j.Run.Trace))
	})
	switch {
	case !found && j.Waits.Own != nil && !hopeless:
		j.Run = script.Result{Err: j.Waits.Own}
	case !found:
		return false
	case at == settled:
		if findsTiming && j.Assertion {
			j.Notes.Timing = cache.Settled
		}
	default:
		j.Run.Err = j.allowTemporary(ctx, at)
	}
	return true
}

func refused(c script.Call) bool { return op.CauseOf(c.Err) == op.Refused }

// isIllegible reports whether a check found its text, but a person could not read it. Such a check must not be tried on a still,
// which has no colours or overlays and would pass it.
func isIllegible(err error) bool {
	e, ok := errors.AsType[*op.Error](err)
	return ok && e.Unsure && strings.Contains(e.Message, "a person cannot make it out")
}

// moment says when, in the app's answer, a page was as a step needs it.
type moment int

const (
	settled   moment = iota
	answering        // while the app was answering; the answer has changed it since, or may yet
	expired          // for a while, and then it went by itself, as a toast does
)

// allowTemporary notes the timing of a step that holds only before the page settles, or returns why such a pass does not count.
func (j *judging) allowTemporary(ctx context.Context, at moment) error {
	seen := j.wanted()
	if seen == nil {
		seen = j.textsFound(ctx)
	}
	leftOver := len(seen) > 0 && j.allOld(ctx, seen)
	switch failed := j.Page.Session.FailedRequests(); {
	case j.Notes.Timing == "" && leftOver && !sentence.SpeaksOfProgress(j.claim) && !j.soundsTemporary():
		return untrue("that was left over from before the last action, and is no longer so")
	case j.Notes.Timing == "" && at == expired && !sentence.SpeaksOfProgress(j.claim) && !j.soundsTemporary() && !j.foundANotice(ctx):
		return untrue("the page was so only for a moment after the last action")
	case at == expired:
		if j.Notes.Timing == "" {
			j.Notes.Timing = cache.Briefly
		}
		return nil
	case sentence.SpeaksOfProgress(j.claim), sentence.SpeaksOfFailure(j.claim):
	case len(failed) > 0:
		return untrue("the page showed this, and took it back when a request failed: " + strings.Join(failed, ", "))
	case j.Notes.Timing == cache.Meanwhile && !j.endsInTrouble():
	case j.Waits.Own != nil && !j.soundsTemporary():
		return j.Waits.Own
	case j.Notes.Timing != "" || !j.soundsTemporary() || j.endsInTrouble():
		return untrue("the page showed this for a moment, and took it back when the app answered")
	}
	if j.Notes.Timing == "" {
		j.Notes.Timing = cache.Meanwhile
	}
	return nil
}

// foundANotice reports whether the last run has found what may be meant to go by itself. A control's state and a number are not,
// and nor are the options of a list that was closing.
func (j *judging) foundANotice(ctx context.Context) bool {
	inList := op.Part{Kind: op.And, Other: op.Locator{{Kind: op.BySelector, Value: "[role=listbox] *, [role=menu] *"}}}
	isNumber := func(arg any) bool {
		text, ok := arg.(string)
		return ok && !strings.ContainsFunc(text, unicode.IsLetter)
	}
	return !j.Assertion || !slices.ContainsFunc(j.Run.Trace, func(c script.Call) bool {
		m := c.Op.Meaning()
		return m.Topic == op.State || m.Topic == op.Amount || m.Whole && slices.ContainsFunc(c.Op.Args, isNumber)
	}) && !slices.ContainsFunc(j.wanted(), func(value string) bool { return len(j.textsWith(ctx, value, inList)) > 0 })
}

// textsFound returns the runs of text in what the last run has checked on a still: the words of "an error message".
func (j *judging) textsFound(ctx context.Context) (texts []string) {
	for _, c := range j.Run.Trace {
		if c.Op.Class != op.Check || len(c.Op.Locator) == 0 || j.Page.shows == nil {
			continue
		}
		read, _ := op.Do(ctx, j.Page.Driver(), op.Op{Method: "allInnerTexts", Class: op.Read, Locator: c.Op.Locator})
		found, _ := op.Decode[[]string](read) // what cannot be read is not known to be old
		all := sentence.Letters(strings.Join(found, " "))
		texts = append(texts, slices.DeleteFunc(slices.Clone(j.Page.stillTexts), func(text string) bool {
			return sentence.Letters(text) == "" || !strings.Contains(all, sentence.Letters(text)) || slices.Contains(texts, text)
		})...)
	}
	return texts
}

// Search reports whether fits accepts any state that the page has had since the last action. It tries the settled page before the
// stills, and leaves the page showing the state that fits. early is true for every state but the settled one.
func (s Step) Search(ctx context.Context, fits func(early bool) bool) bool {
	_, found := s.search(ctx, s.text(), fits)
	return found
}

func (s Step) search(ctx context.Context, claim string, fits func(early bool) bool) (at moment, found bool) {
	live := s.Page.Session
	s.Page.ShowLive()
	// The answer may be long in coming, or be held back by the test itself.
	if s.Assertion && sentence.SpeaksOfProgress(claim) && !s.reading().Negative {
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
func (j *judging) soundsTemporary() bool {
	return sentence.MayPass(j.claim) && !slices.ContainsFunc(j.wanted(), j.SaidEarlier)
}

// captioning are the calls and options whose text only says where a value is.
var captioning = []string{"ui.value", "ui.field", "getByLabel", "ui.column", "column", "ui.row", "row", "ui.item", "ui.section"}

// claimOf returns a sentence without the captions of the values that its code compares. "Shipping" or "Errors" as a caption is no
// sign of a state on the way, and neither is a percentage under a caption such as "Discount".
func claimOf(instruction, code string) string {
	claim, outline := instruction, script.OutlineOf(code)
	comparesValue := slices.ContainsFunc([]string{"toRead", "toShow", "toMeasure", "toHaveText", "toContainText", "toHaveValue"}, func(matcher string) bool { return outline.Methods[matcher] > 0 })
	for _, caption := range outline.Literals {
		if comparesValue && slices.Contains(captioning, caption.Of) && caption.Text != "" && !strings.HasSuffix(strings.ToLower(caption.Text), "progress") {
			claim = regexp.MustCompile(`(?i)%|\b`+regexp.QuoteMeta(caption.Text)).ReplaceAllString(claim, "")
		}
	}
	return claim
}

// endsInTrouble reports whether the page now has a text about a failure that its earliest still lacks.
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

// NeedsSettledPage reports whether a run checked an absence or a count, which may pass only because the page is not ready.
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

// GoneSnapshot returns the snapshot of the latest still that has words which the page has since lost. now is the page's current
// text. If that lacks what the sentence quotes, the still must have it.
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
