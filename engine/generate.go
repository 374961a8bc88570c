package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

const (
	sayWhich  = "Look at the page. If it is right, say in the sentence which element holds what."
	tryItLive = "Try other words on the live page: with play.Pause() here, PRETTYPLAY_INTERACTIVE=true, or prettyplay try."
)

// generate writes the first code of a step.
func (w *Writer) generate(ctx context.Context) (err error) {
	if w.req.code != "" {
		return w.tryGiven(ctx)
	}
	if done, err := w.borrow(ctx); done {
		return err
	}
	w.emit(event.Event{Kind: event.GenerationStarted})
	var a attempt
	var done bool
	if w.builtinGoesFirst() {
		if a, done, err = w.tryBuiltin(ctx, ""); done {
			return err
		}
	}
	switch {
	case w.cfg.Model == nil && a.checkFailed && (!a.loose || w.lacks(w.pageText(ctx))) && w.provesDefect(ctx, w.run):
		return w.Fail(failure.ErrProductDefect, notAsSaid, a.Err)
	case w.cfg.Model == nil && a.checkFailed:
		return advise(w.Fail(failure.ErrIncurable, "the check failed, but the built-in resolver may have misread the page", a.Err), sayWhich)
	case w.cfg.Model == nil:
		return advise(w.Fail(failure.ErrIncurable, "the built-in resolver could not carry out the step", a.Err), tryItLive+"\n"+w.howToWriteByHand())
	case !a.checkFailed:
		if a, done, err = w.generateUntil(ctx, func(a attempt) bool { return a.checkFailed }); done {
			return err
		}
	}
	if a.checkFailed {
		w.gate.Retry(a.Code, w.run)
	}
	switch {
	case w.recovers() && len(w.history) > 0:
		return w.req.Group.Recover(ctx, w.Step)
	case a.checkFailed:
		return w.tryOnceMore(ctx)
	default:
		return w.outOfAttempts()
	}
}

// tryGiven makes the one attempt of a step that came with its code.
func (w *Writer) tryGiven(ctx context.Context) (err error) {
	a := attempt{Code: strings.TrimSpace(w.req.code) + "\n", by: "prompt"}
	if a.view, err = w.adviser().look(ctx); err != nil {
		return w.halt(ctx, err)
	}
	if err = w.try(ctx, &a); err != nil || a.Err == nil {
		return err
	}
	return w.Fail(failure.ErrIncurable, "the code that was given did not pass", a.Err)
}

func (w *Writer) generateUntil(ctx context.Context, enough func(attempt) bool) (attempt, bool, error) {
	return w.tryModel(ctx, budget{file: w.file}, w.cfg.Settings.GenerationAttempts, enough)
}

// tryOnceMore handles a first check that failed. Trying until something passes would
// end in a check that passes anything, so the failure is classified at once, and
// earns one more try at most.
func (w *Writer) tryOnceMore(ctx context.Context) error {
	first, firstRun := w.lastFailure(), w.run
	if err := w.classify(ctx); err != nil {
		return err
	}
	a, done, err := w.generateUntil(ctx, func(attempt) bool { return true })
	if done {
		return err
	}
	if a.Err == nil {
		return w.outOfAttempts()
	}
	failed := w.Fail(failure.ErrIncurable, "the check failed, and so did the one more try that it earned", first)
	failed.Then, failed.Next = w.hidden(a.Err), sayWhich
	return w.blame(ctx, failed, a, firstRun)
}

// blame makes a failure a product defect if the last attempt's check shows it to
// be one. If that did not run as a check, what the earlier run saw still stands.
func (w *Writer) blame(ctx context.Context, failed *failure.StepError, last attempt, earlier script.Result) error {
	if last.checkFailed {
		earlier = w.run
	}
	if w.req.Assertion && w.Gate().Contradicts(ctx, earlier) != nil {
		failed.Kind, failed.Next = failure.ErrProductDefect, fixTheProduct
	}
	return failed
}

// provesDefect reports whether the failed run of a check by the resolver shows the
// page to be wrong, however the resolver may have read it.
func (w *Writer) provesDefect(ctx context.Context, run script.Result) bool {
	if w.Gate().Misread(ctx, run) {
		return false
	}
	text := w.pageText(ctx)
	if w.lacks(text) {
		return true
	}
	return w.Gate().Contradicts(ctx, run) != nil || slices.ContainsFunc(run.Trace, func(c script.Call) bool {
		return op.CauseOf(c.Err) == op.NotFound && slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool {
			return p.Kind == op.ByText && !p.Text.Regexp && !strings.Contains(strings.ToLower(text), strings.ToLower(p.Text.Text))
		})
	})
}

func (w *Writer) outOfAttempts() error {
	reason := fmt.Sprintf("no code passed within generation_attempts (%d)", w.cfg.Settings.GenerationAttempts)
	return advise(w.Fail(failure.ErrIncurable, reason, w.lastFailure()),
		"Name the element and the value, or split the step into smaller ones.\n"+tryItLive)
}
