package judge

// A check is about what the last action brought about. So code that has passed counts only if the
// app's answer was not broken, what is absent did not come and go, and what is present is new.

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// followsFromAction returns an error if a check's passing run does not count. noted is the step's timing before that run.
func (j *judging) followsFromAction(ctx context.Context, noted cache.Timing) error {
	// A timing that was noted while the action had no recorded answer skipped these rules, so that counts as a first run too.
	firstRun := noted == "" || noted == cache.Settled && j.Page.AnswerIsNew
	if doubt, _ := j.Page.Session.Doubt(); doubt != "" && !readsRecords(j.Run.Trace) && !j.affirms() {
		return untrue("an absence or a count proves nothing here: " + doubt + "\nIf the test expects that, first check what the page says about it.")
	}
	if j.Waits.Others != nil && !j.affirms() {
		return j.Waits.Others
	}
	if firstRun || noted == cache.Throughout || j.deniesNotice() {
		if err := j.absentThroughout(ctx, firstRun, noted == cache.Throughout); err != nil {
			return err
		}
	}
	if j.Page.shows != nil {
		return nil
	}
	if firstRun && len(j.Notes.Besides) == 0 {
		return j.noteBesides(ctx)
	}
	return j.holdsBesides(ctx)
}

// readsRecords reports whether a run looked at requests, console messages or exceptions.
func readsRecords(trace []script.Call) bool {
	return slices.ContainsFunc(trace, func(c script.Call) bool {
		return slices.Contains([]string{"requests", "consoleMessages", "pageErrors"}, c.Op.Method)
	})
}

// affirms reports whether the check that has just run says how the page is, and not only what it lacks or how many it has.
func (j *judging) affirms() bool {
	read := j.reading()
	switch {
	case read.DeniesAny(), ComparesPictures(j.Code):
		return false
	case readsRecords(j.Run.Trace):
		return !read.Negative
	case !NeedsSettledPage(j.Run.Trace):
		return true
	}
	counts := slices.ContainsFunc(read.Values, func(v sentence.Value) bool { return v.Bare })
	return slices.ContainsFunc(read.Values, func(v sentence.Value) bool {
		return v.Quoted && v.Polarity == sentence.Affirmed && (!read.Negative && !counts || sentence.SpeaksOfFailure(v.Text))
	})
}

// LiftDoubt is called for each accepted check. After a broken answer, such as a 500, the page is "in doubt": absences and counts
// prove nothing until a check such as `the page shows "Try again"` shows that the test expects it.
func LiftDoubt(ctx context.Context, s Step, accepted Result) {
	j := judging{Step: s, Result: accepted}
	if !j.affirms() {
		return
	}
	trouble := sentence.SpeaksOfFailure(s.Prepared.Instruction)
	s.Page.Affirmed = append(s.Page.Affirmed, j.reading())
	if doubt, _ := s.Page.Session.Doubt(); doubt == "" {
		return
	}
	old := len(s.wanted()) > 0 && !slices.ContainsFunc(s.wanted(), func(value string) bool { return !s.allOld(ctx, j.textsWith(ctx, value)) })
	s.Page.Session.Answers(func(t *answer.Tracker) { t.SpeakFor(answer.Check{Trouble: trouble, Old: old}) })
}

// allOld reports whether the page had all of some texts before the last action.
func (s Step) allOld(ctx context.Context, texts []string) bool {
	return len(s.Page.Session.OldAmong(ctx, texts)) == len(texts)
}

// absence returns the operation by which a call found something to be absent.
func absence(c script.Call) (o op.Op, ok bool) {
	o = c.Op
	switch m := o.Meaning(); {
	case c.Retried || c.Local:
		return o, false
	case m.Topic == op.Text && o.Class == op.Check:
		_, list := o.Args[0].([]any)
		return o, o.Not && !m.Whole && !list && o.Options["every"] != true
	case len(o.Locator) == 0 || m.State != "" || o.Class == op.Wait:
		return o, false
	case m.Topic == op.Count:
		return o, !o.Not && (o.FindsNone() || o.Class == op.Read && c.Value == 0.0)
	default:
		return o, o.FindsNone() || m.Topic == op.Presence && o.Class == op.Read && c.Value == m.Missing
	}
}

// absentThroughout fails `the page does not show "Error"` if an error appeared and went again since the action. If something other
// than a notice does that on the check's first run, as a spinner does, the check is only about the settled page.
func (j *judging) absentThroughout(ctx context.Context, firstRun, throughout bool) error {
	denies := false
	for _, c := range j.Run.Trace {
		o, ok := absence(c)
		if !ok {
			continue
		}
		text, came, err := j.Page.Session.Recall(ctx, o, false)
		if err != nil {
			return err
		}
		if denies = true; !came {
			continue
		}
		if !throughout {
			if text, came, err = j.missedNotice(ctx, o); err != nil || !came {
				return err
			}
		}
		return untrue(fmt.Sprintf("the page showed %s after the last action, though it no longer does", op.Quote(clip.Bytes(text, 100))))
	}
	if denies && firstRun && !sentence.SpeaksOfProgress(j.Prepared.Instruction) && (!sentence.SpeaksOfGoing(j.Prepared.Instruction) || sentence.SpeaksOfFailure(j.Prepared.Instruction) && !j.Page.expectsTrouble()) {
		j.Notes.Timing = cache.Throughout
	}
	return nil
}

// missedNotice returns the message that came and went, if o denies one that the test has not yet checked for. A "Failed" in a
// list that the app drew from old data, and then replaced, is no message.
func (j *judging) missedNotice(ctx context.Context, o op.Op) (text string, came bool, err error) {
	var typed bool
	j.Page.Session.Answers(func(t *answer.Tracker) { typed = t.Typed() })
	if !j.deniesNotice() || typed {
		return "", false, nil
	}
	text, came, err = j.Page.Session.Recall(ctx, o, true)
	return text, came && (sentence.SpeaksOfFailure(j.Prepared.Instruction) || !j.Page.expects(text)), err
}

// deniesNotice reports whether an absence that the check finds would be that of an error or of word of success.
func (j *judging) deniesNotice() bool {
	words := j.Prepared.Instruction
	isNotice := sentence.SpeaksOfFailure(words) && !j.Page.expectsTrouble() || sentence.SpeaksOfNotice(words) && !sentence.SpeaksOfProgress(words)
	return isNotice && !sentence.SpeaksOfGoing(words)
}

// expectsTrouble reports whether a check since the last action has found a failure.
func (p *Page) expectsTrouble() bool {
	return slices.ContainsFunc(p.Affirmed, func(s sentence.Sentence) bool { return sentence.SpeaksOfFailure(s.Text) })
}

// expects reports whether a check since the last action has found a message: by its kind, or by most of its words.
func (p *Page) expects(message string) bool {
	return slices.ContainsFunc(p.Affirmed, func(s sentence.Sentence) bool {
		isOfMessage := sentence.SpeaksOfMessage(s.Text) && !sentence.SpeaksOfFailure(s.Text)
		return isOfMessage && len(s.Values) == 0 || slices.ContainsFunc(s.Values, func(v sentence.Value) bool {
			all, part := sentence.Letters(message), sentence.Letters(v.Text)
			return strings.Contains(all, part) && (isOfMessage || 2*len(part) >= len(all))
		})
	})
}

// textsWith returns the texts of the smallest elements that show a value, where the last run looked for it.
func (j *judging) textsWith(ctx context.Context, value string, narrowed ...op.Part) (texts []string) {
	for _, c := range j.Run.Trace {
		o := c.Op
		_, absent := absence(c)
		mentions := strings.Contains(sentence.Letters(o.String()), sentence.Letters(value))
		topic := o.Meaning().Topic
		if c.Local || c.Retried || absent || !mentions || o.Class != op.Check || topic != op.Presence && topic != op.Text {
			continue
		}
		scope := slices.Clone(o.Locator)
		if len(scope) > 0 && scope[len(scope)-1].Kind == op.Nth && topic == op.Presence {
			scope = scope[:len(scope)-1]
		}
		smallest := slices.Concat(scope, op.Locator{{Kind: op.Word, Value: op.Holders, Text: &op.Pattern{Text: value, Reads: op.AnyPart}}}, narrowed)
		found, _ := op.Do(ctx, j.Page.Driver(), op.Op{Method: "allInnerTexts", Class: op.Read, Tab: o.Tab, Locator: smallest})
		texts, _ = op.Decode[[]string](found)
		break
	}
	return texts
}

// maxBesides bounds the notes of one check. A value that shows in more places than that is data, not a message.
const maxBesides = 5

// literals returns the texts that the sentence quotes, and that are the same on every run.
func (j *judging) literals() (texts []string) {
	for _, v := range j.reading().Values {
		if v.Quoted && v.Param == "" && v.Polarity == sentence.Affirmed && sentence.Letters(v.Text) != "" {
			texts = append(texts, v.Text)
		}
	}
	return texts
}

// noteBesides records in Notes.Besides the texts that already had the sentence's words before the action, if the action added
// another. That stops a later run of a check for "Saved" from passing on the heading "Saved searches" alone.
func (j *judging) noteBesides(ctx context.Context) error {
	if len(j.literals()) != 1 {
		return nil
	}
	value := j.literals()[0]
	texts := j.textsWith(ctx, value)
	if len(texts) < 2 {
		return nil
	}
	old := j.Page.Session.OldAmong(ctx, texts)
	if len(old) == 0 { // it may not be known what the page had before, but a control is no message
		old = j.textsWith(ctx, value, op.Part{Kind: op.And, Other: op.Locator{{Kind: op.BySelector, Value: "a, a *, button, button *, [role=tab], [role=tab] *, nav *"}}})
	}
	if len(old) < len(texts) && len(old) <= maxBesides {
		j.Page.Session.FindCredentials(ctx)
		for _, text := range old {
			j.Notes.Besides = append(j.Notes.Besides, asNoted(j.Hide, text))
		}
	}
	return context.Cause(ctx)
}

// holdsBesides waits for the sentence's words to show in some other place than those that noteBesides noted.
func (j *judging) holdsBesides(ctx context.Context) error {
	if len(j.Notes.Besides) == 0 || len(j.literals()) != 1 {
		return nil
	}
	value := j.literals()[0]
	for end, rested := time.Now().Add(j.Settings.ExpectTimeout), false; ; rested = op.AtRest(ctx, j.Env().Driver, time.Until(end)) {
		late := time.Now().After(end) || rested
		texts := j.textsWith(ctx, value)
		left := slices.Clone(j.Notes.Besides)
		isNew := func(text string) bool {
			i := slices.IndexFunc(left, func(note string) bool { return fitsNote(j.Hide, note, text) })
			if i >= 0 {
				left = slices.Delete(left, i, i+1)
			}
			return i < 0
		}
		if len(texts) == 0 || slices.ContainsFunc(texts, isNew) { // with none, the code has found the words in another way
			return nil
		}
		if late {
			return untrue(fmt.Sprintf("the page has %s only in %s, which it had before the action too", op.Quote(value), op.Quote(asNoted(j.Hide, texts[0]))))
		}
		if err := Pause(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
}
