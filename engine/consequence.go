package engine

// A check is about what the last action brought about. This file holds a check whose
// code has passed to that: the answer was not broken, what is absent did not come
// and go, and what is present is not only what was there before.

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

// holdToAction returns why the last run of a check does not count. Noted is the timing that the step had before that run.
func (s *Step) holdToAction(ctx context.Context, noted cache.Timing) error {
	// Notes that are older than the action's answer were taken without these rules.
	finds := noted == "" || noted == cache.Settled && s.page.answerIsNew
	if doubt, _ := s.page.live().Doubt(); doubt != "" && !readsRecords(s.run.Trace) && !s.affirms() {
		return untrue("an absence or a count proves nothing here: " + doubt + "\nIf the test expects that, first check what the page says about it.")
	}
	if s.othersOpen != nil && !s.affirms() {
		return s.othersOpen
	}
	if finds || noted == cache.Throughout {
		if err := s.absentThroughout(ctx, finds); err != nil {
			return err
		}
	}
	if s.page.shows != nil {
		return nil
	}
	if finds && len(s.notes.Besides) == 0 {
		return s.noteBesides(ctx)
	}
	return s.holdsBesides(ctx)
}

func readsRecords(trace []script.Call) bool {
	return slices.ContainsFunc(trace, func(c script.Call) bool {
		return slices.Contains([]string{"requests", "consoleMessages", "pageErrors"}, c.Op.Method)
	})
}

// affirms reports whether the check that has just run says how the page is, and not only what it lacks or how many it has.
func (s *Step) affirms() bool {
	read := s.reading()
	switch {
	case read.DeniesAny(), comparesPictures(s.code):
		return false
	case readsRecords(s.run.Trace):
		return !read.Negative
	case !needsSettledPage(s.run.Trace):
		return true
	}
	counts := slices.ContainsFunc(read.Values, func(v sentence.Value) bool { return v.Bare })
	return slices.ContainsFunc(read.Values, func(v sentence.Value) bool {
		return v.Quoted && v.Polarity == sentence.Affirmed && (!read.Negative && !counts || sentence.SpeaksOfFailure(v.Text))
	})
}

// speakForAnswer lets a positive check that was accepted lift the doubt about a broken answer.
func (s *Step) speakForAnswer(ctx context.Context) {
	if !s.affirms() {
		return
	}
	trouble := sentence.SpeaksOfFailure(s.prepared.Instruction)
	s.page.troubleExpected = s.page.troubleExpected || trouble
	if doubt, _ := s.page.live().Doubt(); doubt == "" {
		return
	}
	old := len(s.wanted()) > 0 && !slices.ContainsFunc(s.wanted(), func(value string) bool { return !s.allOld(ctx, s.holdersOf(ctx, value)) })
	s.page.live().Answers(func(t *answer.Tracker) { t.SpeakFor(answer.Check{Trouble: trouble, Old: old}) })
}

// allOld reports whether the page had all of some texts before the last action.
func (s *Step) allOld(ctx context.Context, texts []string) bool {
	return len(s.page.live().OldAmong(ctx, texts)) == len(texts)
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

// absentThroughout fails a check whose absent thing has come and gone since the action. On its first run that may be
// the point, as with a spinner. Then the check keeps to the settled page, and otherwise it is noted to hold throughout.
func (s *Step) absentThroughout(ctx context.Context, finds bool) error {
	denies := false
	for _, c := range s.run.Trace {
		o, ok := absence(c)
		if !ok {
			continue
		}
		text, came, err := s.page.live().Recall(ctx, o)
		if err != nil {
			return err
		}
		if denies = true; !came {
			continue
		}
		var typed bool
		s.page.live().Answers(func(t *answer.Tracker) { typed = t.Typed() })
		outwaited := sentence.SpeaksOfFailure(s.prepared.Instruction) && !sentence.SpeaksOfGoing(s.prepared.Instruction) && !s.page.troubleExpected && !typed
		if finds && !outwaited {
			return nil
		}
		return untrue(fmt.Sprintf("the page showed %s after the last action, though it no longer does", op.Quote(shorten(text, 100))))
	}
	if denies && finds && !sentence.SpeaksOfProgress(s.prepared.Instruction) && (!sentence.SpeaksOfGoing(s.prepared.Instruction) || sentence.SpeaksOfFailure(s.prepared.Instruction) && !s.page.troubleExpected) {
		s.notes.Timing = cache.Throughout
	}
	return nil
}

// holdersOf returns the texts of the smallest elements that show a value, where the last run looked for it.
func (s *Step) holdersOf(ctx context.Context, value string, narrowed ...op.Part) (texts []string) {
	for _, c := range s.run.Trace {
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
		holders := slices.Concat(scope, op.Locator{{Kind: op.Word, Value: op.Holders, Text: &op.Pattern{Text: value, Reads: op.AnyPart}}}, narrowed)
		found, _ := op.Do(ctx, s.page.Driver(), op.Op{Method: "allInnerTexts", Class: op.Read, Tab: o.Tab, Locator: holders})
		texts, _ = op.Decode[[]string](found)
		break
	}
	return texts
}

// maxBesides bounds the notes of one check. A value that stands in more places than that is data, and no message.
const maxBesides = 5

// literals returns the texts that the sentence quotes, and that are the same on every run.
func (s *Step) literals() (texts []string) {
	for _, v := range s.reading().Values {
		if v.Quoted && v.Param == "" && v.Polarity == sentence.Affirmed && sentence.Letters(v.Text) != "" {
			texts = append(texts, v.Text)
		}
	}
	return texts
}

// noteBesides notes the places that had the sentence's words before the action, if the action has added another.
func (s *Step) noteBesides(ctx context.Context) error {
	if len(s.literals()) != 1 {
		return nil
	}
	value := s.literals()[0]
	holders := s.holdersOf(ctx, value)
	if len(holders) < 2 {
		return nil
	}
	old := s.page.live().OldAmong(ctx, holders)
	if len(old) == 0 { // it may not be known what the page had before, but a control is no message
		old = s.holdersOf(ctx, value, op.Part{Kind: op.And, Other: op.Locator{{Kind: op.BySelector, Value: "a, a *, button, button *, [role=tab], [role=tab] *, nav *"}}})
	}
	if len(old) < len(holders) && len(old) <= maxBesides {
		s.page.live().FindCredentials(ctx)
		for _, text := range old {
			s.notes.Besides = append(s.notes.Besides, s.asNoted(text))
		}
	}
	return context.Cause(ctx)
}

// holdsBesides waits for the sentence's words to stand in a place that its notes do not rule out.
func (s *Step) holdsBesides(ctx context.Context) error {
	if len(s.notes.Besides) == 0 || len(s.literals()) != 1 {
		return nil
	}
	value := s.literals()[0]
	for end, rested := time.Now().Add(s.cfg.Settings.ExpectTimeout), false; ; rested = op.AtRest(ctx, s.env().Driver, time.Until(end)) {
		late := time.Now().After(end) || rested
		holders := s.holdersOf(ctx, value)
		left := slices.Clone(s.notes.Besides)
		isNew := func(text string) bool {
			i := slices.IndexFunc(left, func(note string) bool { return s.fitsNote(note, text) })
			if i >= 0 {
				left = slices.Delete(left, i, i+1)
			}
			return i < 0
		}
		if len(holders) == 0 || slices.ContainsFunc(holders, isNew) { // with none, the code has found the words in another way
			return nil
		}
		if late {
			return untrue(fmt.Sprintf("the page has %s only in %s, which it had before the action too", op.Quote(value), op.Quote(s.asNoted(holders[0]))))
		}
		if err := Pause(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
}
