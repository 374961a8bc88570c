package engine

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/answer"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/renderer"
)

// Writer finds new code for a step. Generation, healing, recovery and steering
// all make its attempts; they differ in who asks and who pays.
type Writer struct {
	*Step
	gate    *gate.Gate
	history []attempt // those that failed
	parts   parts
	// within, if set, has the last word on what a candidate sends to the page.
	within func(op.Driver) op.Driver
	// redone marks a step that a group's recovery runs again.
	redone   bool
	firstRun script.Result // before any recovery
}

// Writer returns the step's writer.
func (s *Step) Writer() *Writer {
	if s.writer == nil {
		s.writer = &Writer{Step: s}
	}
	return s.writer
}

// Gate returns the gate that judges the step's new code.
func (w *Writer) Gate() *gate.Gate {
	if w.gate == nil {
		w.gate = gate.New(w.page, w.prepared, w.env())
	}
	return w.gate
}

// attempt is one candidate and what came of it.
type attempt struct {
	Code string
	// Guidance is what the engineer said before it, when steering.
	Guidance string
	Err      error
	by       string
	view     view // the page that the code was written for
	// checkFailed marks an assertion that ran as written and found the page wanting.
	checkFailed bool
	// more marks a part of a step, and next asks its author for the part after it.
	more bool
	next func() (attempt, error)
	// exactOnly and loose are the resolver's: see [builtin.Resolution].
	exactOnly, loose bool
	// lender is the entry that the code is borrowed from, and asIs marks a person's code.
	lender *cache.Entry
	asIs   bool
}

const byBuiltin = "builtin"

// budget names a count of attempts: the generations of an address (use 0), or
// the heals of one use of it.
type budget struct {
	file string
	use  int
}

// askBuiltin asks the resolver for the code of a sentence, in place of old if that is not empty.
func (w *Writer) askBuiltin(ctx context.Context, sentence renderer.Prepared, old string) attempt {
	resolved, err := w.resolve(ctx, sentence, old, w.cfg.Settings.ActionTimeout)
	if !errors.Is(err, builtin.ErrUnreadable) {
		w.engine.mu.Lock()
		w.engine.builtinCalls++
		w.engine.mu.Unlock()
	}
	if declined, ok := errors.AsType[*builtin.Decline](err); ok {
		w.offered = declined.Offers
	}
	next := func() (attempt, error) { return w.askBuiltin(ctx, sentence, old), nil }
	return attempt{Code: strings.TrimSpace(resolved.Code) + "\n", Err: err, by: byBuiltin, exactOnly: resolved.ExactOnly, loose: resolved.Loose, next: next}
}

// resolve has the resolver read the settled page, where it waits for what the sentence
// names. A check that holds only on the way there is written for a still.
func (w *Writer) resolve(ctx context.Context, sentence renderer.Prepared, old string, wait time.Duration) (resolved builtin.Resolution, err error) {
	replaced := builtin.Resolution{Code: old, ExactOnly: old != "" && w.notes.ExactOnly, Twinned: old != "" && op.CauseOf(w.old.Run.Err) == op.Ambiguous}
	var earlier []builtin.Resolution
	for _, step := range w.engine.done {
		earlier = append(earlier, builtin.Resolution{Code: step.code, Shown: step.texts})
	}
	read := func(wait time.Duration) {
		settings := w.cfg.Settings
		settings.ActionTimeout = wait
		resolved, err = builtin.Resolve(ctx, w.page, sentence, w.req.Assertion, replaced, settings, len(w.parts.plain), earlier...)
		w.texts = resolved.Shown
	}
	defer w.page.showLive()
	if !w.judges() {
		if err := w.page.live().AwaitAnswer(ctx); err != nil {
			return resolved, err
		}
	} else if _, found := w.search(ctx, func(early bool) bool {
		read(0)
		return errors.Is(err, builtin.ErrUnreadable) || err == nil && (!w.req.Assertion || w.holds(ctx, resolved.Code, early))
	}); found {
		return resolved, err
	} else if w.unanswered != nil {
		return builtin.Resolution{}, w.unanswered
	}
	read(wait)
	return resolved, err
}

// builtinGoesFirst reports whether the resolver is asked, before any model.
func (w *Writer) builtinGoesFirst() bool {
	return w.cfg.Model == nil || w.cfg.Settings.BuiltinFirst && !w.redone && builtin.Readable(w.prepared, w.req.Assertion) == nil
}

var errSameCode = errors.New("the built-in resolver reads the page the same way as the cached code")

// tryBuiltin makes the resolver's one attempt. Done says that the step has passed, or has ended with err.
func (w *Writer) tryBuiltin(ctx context.Context, old string) (a attempt, done bool, err error) {
	if a = w.askBuiltin(ctx, w.prepared, old); a.Err == nil && old != "" && effect.SameInputs(a.Code, old) && !effect.MayMend(w.old.Run) {
		a.Err, a.checkFailed = errSameCode, w.req.Assertion
	}
	if a.Err != nil {
		err = w.fault(ctx, a.Err)
	} else {
		err = w.try(ctx, &a)
	}
	return a, err != nil || a.Err == nil, err
}

// tryModel makes attempts with the model until one passes, b has reached limit, or one that failed is enough.
func (w *Writer) tryModel(ctx context.Context, b budget, limit int, enough func(attempt) bool) (a attempt, done bool, err error) {
	for w.engine.spent[b] < limit {
		if a, err = w.adviser().write(ctx, ""); err != nil {
			return a, true, err
		}
		w.engine.spent[b]++
		if err = w.try(ctx, &a); err != nil || a.Err == nil {
			return a, true, err
		}
		if enough(a) {
			break
		}
	}
	return a, false, nil
}

// try keeps a candidate that passes. One that fails has a.Err set and joins the history; the error is for what ends the step.
func (w *Writer) try(ctx context.Context, a *attempt) error {
	err := w.pass(ctx, a)
	if a.Err != nil {
		w.history = append(w.history, *a)
	} else if err == nil {
		w.keep(*a)
	}
	return err
}

// pass runs a candidate on the live page, in rounds if it is a part, and puts it through the gate.
func (w *Writer) pass(ctx context.Context, a *attempt) (err error) {
	for a.Err == nil && err == nil {
		if !a.asIs {
			a.Code = effect.Unmarked(a.Code)
		}
		a.more = !w.req.Assertion && a.next != nil && script.IsPart(a.Code)
		if !a.more && !a.asIs {
			a.Code = script.Unmarked(a.Code)
		}
		if a.Err = w.admit(*a); a.Err != nil {
			break
		}
		if err = w.runCandidate(ctx, a); err != nil || a.Err != nil || !a.more {
			break
		}
		exactOnly := a.exactOnly
		*a, err = a.next()
		a.exactOnly = a.exactOnly || exactOnly
	}
	return err
}

func (w *Writer) runCandidate(ctx context.Context, a *attempt) (err error) {
	w.page.live().FindCredentials(ctx) // so that none is written into the step's file
	env := w.env()
	if len(w.parts.plain) == 0 {
		w.parts.driver = env.Driver
	}
	if a.lender != nil && !a.asIs {
		env.Settings.ActionTimeout = min(env.Settings.ActionTimeout, lenderTimeout)
	}
	env.Driver = w.parts.driver
	watcher := effect.Watch(w.page.live(), env)
	if !a.asIs {
		env.Driver = watcher
	}
	env.Driver, w.code, w.unfinished = w.gate.Guard(ctx, env.Driver), a.Code, a.more
	if w.within != nil {
		env.Driver = w.within(env.Driver)
	}
	if !w.req.Assertion {
		w.watchAnswer()
	}
	noted := w.notes
	defer func() {
		if a.Err != nil {
			w.notes = noted
			w.page.showLive()
		}
	}()
	w.runInTime(ctx, a.Code, env)
	if w.unfinished = false; w.run.Err != nil {
		a.Err = w.run.Err
		cause := op.CauseOf(a.Err)
		a.checkFailed = w.req.Assertion && !isCodeError(a.Err) && cause != op.Ambiguous && cause != op.Refused
		if len(gate.Sent(w.run.Trace)) > 0 {
			w.dropParts()
		}
		return w.fault(ctx, a.Err)
	}
	saved, err := w.toSave(ctx, a, watcher)
	if err == nil && !a.more {
		err = w.approve(ctx, a, saved)
	}
	if _, refused := errors.AsType[*gate.Refusal](err); refused {
		w.noteHalfRun()
		w.dropParts()
		a.Err, err = err, nil
		if ill := w.page.live().Health(ctx); errors.Is(ill, failure.ErrBrowser) { // the gate could not look
			err = ill
		}
	}
	return w.halt(ctx, err)
}

// toSave returns the code to save for a candidate that has run. After the last of
// several parts, that and the candidate are the whole step.
func (w *Writer) toSave(ctx context.Context, a *attempt, watcher *effect.Watcher) (saved string, err error) {
	if a.asIs {
		return a.Code, nil
	}
	if saved, err = w.withEffects(ctx, a, watcher); err != nil || !a.more && len(w.parts.plain) == 0 {
		return saved, err
	}
	if w.addPart(*a, saved); a.more {
		return saved, nil
	}
	return w.joinParts(ctx, a)
}

// approve puts a whole step that ran green before the gate and the review, and takes its notes.
func (w *Writer) approve(ctx context.Context, a *attempt, saved string) (err error) {
	var found answer.Answer
	if !w.req.Assertion {
		found, err = w.noteAnswer(ctx)
	}
	if err == nil {
		err = w.gate.Judge(ctx, a.Code, w.run, w.halfRun...)
	}
	if err == nil {
		err = w.sameAnswer(found)
	}
	if err == nil && a.by != byBuiltin && a.lender == nil && w.cfg.Model != nil && w.cfg.Settings.GenerationApprove {
		err = w.adviser().review(ctx, a.view)
	}
	if err != nil {
		return err
	}
	w.code, w.notes.Targets = saved, w.gate.Targets()
	return nil
}

// keep accepts a candidate that passed. A first generation and what an engineer
// approved are saved at once; what a heal or a recovery reached, only by a passing test.
func (w *Writer) keep(a attempt) {
	switch {
	case a.Guidance != "":
		w.accept(event.Steered)
	case a.lender != nil:
		w.accept(event.Borrowed)
	case w.old != nil:
		w.accept(event.FromHeal)
	default:
		w.accept(event.Generated)
	}
	if w.old != nil {
		before, after := w.shown(strings.TrimSpace(w.old.saved)+"\n"), w.shown(w.code)
		w.emit(event.Event{
			Kind: event.Healed, Source: w.source, Code: after, Diff: udiff.Unified("cached", "healed", before, after),
			Verdict: w.verdict.Category, Text: w.verdict.Explanation,
		})
	}
	w.notes.ExactOnly = a.exactOnly
	c := change{step: *w.Step, by: a.by, lender: a.lender, unconfirmed: len(w.halfRun) > 0 || w.redone}
	w.engine.files.keep(c, w.source == event.Steered || w.old == nil && !w.redone)
}

func (w *Writer) lastFailure() error {
	if len(w.history) == 0 {
		return nil
	}
	return w.history[len(w.history)-1].Err
}
