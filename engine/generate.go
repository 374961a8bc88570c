package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/script"
)

const (
	sayWhich  = "Look at the page. If it is right, say in the sentence which element holds what."
	tryItLive = "Try other words on the live page: with play.Pause() here, PRETTYPLAY_INTERACTIVE=true, or go tool prettyplay try."
)

// generate returns the first code of a step.
func (w *writer) generate(ctx context.Context) (attempt, error) {
	t := w.task
	if t.req.code != "" {
		return w.tryGiven(ctx)
	}
	a, done, err := w.borrow(ctx)
	if done {
		return a, err
	}
	t.emit(event.Event{Kind: event.GenerationStarted})
	if w.builtinGoesFirst() {
		if a, done, err = w.tryBuiltin(ctx, ""); done {
			return a, err
		}
	}
	switch noModel := t.cfg.Model == nil; {
	case noModel && a.checkFailed && (!a.loose || w.forJudge().Lacks(pageText(ctx, w.forJudge()))) && provesDefect(ctx, w.forJudge(), w.gate(), w.out.Run):
		return a, fail(failure.ErrProductDefect, notAsSaid, a.err)
	case noModel && a.checkFailed:
		return a, fail(failure.ErrIncurable, "the check failed, but the built-in resolver may have misread the page", a.err).advise(sayWhich)
	case noModel:
		return a, fail(failure.ErrIncurable, "the built-in resolver could not carry out the step", a.err).advise(tryItLive + "\n" + howToWriteByHand(t.file))
	case !a.checkFailed:
		if a, done, err = w.generateUntil(ctx, func(a attempt) bool { return a.checkFailed }); done {
			return a, err
		}
	}
	if a.checkFailed {
		w.gate().Retry(a.code, w.out.Run)
	}
	switch {
	case w.groupRecovers() && len(w.history) > 0:
		return a, errForGroup
	case a.checkFailed:
		return w.tryOnceMore(ctx)
	default:
		return a, w.outOfAttempts()
	}
}

// tryGiven makes the one attempt of a step that came with its code.
func (w *writer) tryGiven(ctx context.Context) (a attempt, err error) {
	a = attempt{code: strings.TrimSpace(w.task.req.code) + "\n", by: "prompt"}
	if a.view, err = settledView(ctx, w.task, &w.out.waits); err != nil {
		return a, err
	}
	if a, err = w.try(ctx, a); err != nil || a.err == nil {
		return a, err
	}
	return a, fail(failure.ErrIncurable, "the code that was given did not pass", a.err)
}

func (w *writer) generateUntil(ctx context.Context, enough func(attempt) bool) (attempt, bool, error) {
	return w.tryModel(ctx, budget{file: w.task.file.Path}, w.task.cfg.Settings.GenerationAttempts, enough)
}

// tryOnceMore handles a first check that failed. Trying until something passes would
// end in a check that passes anything, so the failure is classified at once, and
// earns one more try at most.
func (w *writer) tryOnceMore(ctx context.Context) (attempt, error) {
	first, firstRun := w.lastFailure(), w.out.Run
	if err := w.classifyOrFail(ctx); err != nil {
		return attempt{}, err
	}
	a, done, err := w.generateUntil(ctx, func(attempt) bool { return true })
	if done {
		return a, err
	}
	if a.err == nil {
		return a, w.outOfAttempts()
	}
	failed := fail(failure.ErrIncurable, "the check failed, and so did the one more try that it earned", first)
	failed.Then, failed.Next = a.err, sayWhich
	return a, w.blame(ctx, failed, a, firstRun)
}

// blame turns failed into a product defect if the last attempt's check saw a wrong value. If that attempt did not get as far as a
// failed check, the earlier run is judged instead.
func (w *writer) blame(ctx context.Context, failed *ending, last attempt, earlier script.Result) error {
	if last.checkFailed {
		earlier = w.out.Run
	}
	if w.task.req.Assertion && w.gate().Contradicts(ctx, earlier) != nil {
		failed.Kind, failed.Next = failure.ErrProductDefect, fixTheProduct
	}
	return failed
}

func (w *writer) outOfAttempts() error {
	reason := fmt.Sprintf("no code passed within generation_attempts (%d)", w.task.cfg.Settings.GenerationAttempts)
	return fail(failure.ErrIncurable, reason, w.lastFailure()).advise("Name the element and the value, or split the step into smaller ones.\n" + tryItLive)
}

// howToWriteByHand gives the command that creates the step's file.
func howToWriteByHand(f stepfile.File) string {
	quote := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
	command := "go tool prettyplay new"
	if f.Type == cache.Assertion {
		command += " --expect"
	}
	if dir := config.ShortPath(filepath.Dir(filepath.Dir(f.Path))); dir != filepath.Join("testdata", "prettyplay") {
		command += " --cache " + quote(dir)
	}
	return fmt.Sprintf("To write its code by hand, run in this package:\n%s %s %s", command, quote(f.Shelf.Key), quote(strings.TrimSpace(f.Text)))
}
