package engine

// This file has the errors with which a stage ends a step.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/nearest"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
)

const (
	notAsSaid     = failure.NotAsSaid
	fixTheProduct = "Fix the product. If it changed on purpose, change the sentence or delete the step's file."
	// LookAndDecide is the advice for a step that could not be healed.
	LookAndDecide = "If the page is right, change the sentence, delete the step's file, or set PRETTYPLAY_INTERACTIVE=true."
)

// ending is a stage's reason to fail a step. The step adds its sentence, code and page.
type ending struct {
	failure.StepError
	final bool
}

func fail(kind error, reason string, cause error) *ending {
	e := &ending{StepError: failure.StepError{Kind: kind, Reason: reason, Cause: cause}}
	if kind == failure.ErrProductDefect { //nolint:errorlint // a kind is never wrapped
		e.Next = fixTheProduct
	}
	return e
}

func (e *ending) advise(next string) *ending {
	e.Next = next
	return e
}

// forGood marks a failure that no other code could mend, so that no group or engineer is asked to try.
func (e *ending) forGood() *ending {
	e.final = true
	return e
}

// failOnVerdict fails a step unless the model thinks that new code may help.
func failOnVerdict(v failure.Verdict, cause error) error {
	switch v.Category {
	case failure.ProductDefect:
		return fail(failure.ErrProductDefect, "the model holds the product to be at fault", cause)
	case failure.Incurable:
		return fail(failure.ErrIncurable, "the model sees no code that would make the step pass", cause).advise(LookAndDecide)
	}
	return nil
}

// failByHand ends a step whose failed code is a person's.
func failByHand(f stepfile.File, kind, cause error) error {
	how := "was written or edited by hand"
	if f.Entry.Pinned {
		how = "is marked \"pinned\" in its file"
	}
	next := "Fix the product or the code. To regenerate the step, delete its file."
	if f.SharesCode() {
		next += fmt.Sprintf("\nIf this use of the sentence needs other code, add a function step%d.", f.Use)
	}
	return fail(kind, "the step's code failed, and is not healed since it "+how, cause).advise(next).forGood()
}

// failOnFile ends a step whose file could not be loaded. Outside strict mode it returns
// nil for a miss, and for a damaged file that holds nothing of a person's.
func failOnFile(t *task, err error) error {
	switch strict := t.cfg.Settings.Strict; {
	case errors.Is(err, cache.ErrNewerFormat):
		return fail(failure.ErrIncurable, "the step's file was written by a newer prettyplay", err).advise("Upgrade prettyplay.").forGood()
	case !cache.Replaceable(err):
		kind := failure.ErrIncurable
		if strict {
			kind = failure.ErrCacheMiss
		}
		return fail(kind, "the step's file cannot be used, and may hold code that a person wrote", err).advise("Repair the file. To regenerate the step, delete it.").forGood()
	case strict && errors.Is(err, cache.ErrMiss):
		return strictMiss(t)
	case strict:
		return fail(failure.ErrCacheMiss, "the step's file cannot be used", err).advise("Repair the file, or run the test without strict mode and commit the file that it writes.")
	case !errors.Is(err, cache.ErrMiss):
		t.warn("the step is written anew: %v", err)
	}
	return nil
}

// strictMiss ends a step that has no file, and names the nearest sentence that has one.
func strictMiss(t *task) error {
	var texts []string
	for _, entry := range t.file.Shelf.Store.Entries() {
		if entry.Type == t.file.Type {
			texts = append(texts, strings.TrimSpace(entry.Text))
		}
	}
	failed := fail(failure.ErrCacheMiss, "the step has no file, and strict mode generates none", nil)
	failed.File = config.ShortPath(t.file.Path)
	failed.Next = "Run the test without strict mode, and commit the step files."
	if similar := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !sentence.SameButValues(t.prepared, text) }); len(similar) > 0 {
		texts = similar
		failed.Next += "\nThe two differ only in a value. If it changes from run to run, write it as {{ params.name }}."
	}
	if near := nearest.Of(t.sentence(), texts, 1); len(near) > 0 {
		failed.Cause = fmt.Errorf("the nearest cached sentence is: %s", near[0])
		if strings.EqualFold(near[0], t.sentence()) {
			failed.Next += "\nThe two differ only in upper and lower case, which counts."
		}
	}
	return failed
}

// fault returns an error if a run failed through no fault of its code, as with a dead
// browser, an app that is down or a context that ended. No model is asked to heal those.
func fault(ctx context.Context, t *task, err error) error {
	if ctx.Err() != nil || errors.Is(err, failure.ErrBrowser) || op.CauseOf(err) == op.Unreachable || op.CauseOf(err) == op.Unanswered || judge.IsUntrue(err) {
		return err
	}
	ill := t.page.live().Health(ctx)
	if ill == nil {
		ill = appDown(ctx, t.cfg.Settings)
	}
	if ill != nil {
		return fmt.Errorf("%w\n%v", ill, err) //nolint:errorlint // err is a symptom, and must not decide the kind
	}
	return cmp.Or(checkPage(ctx, t), failOnPicture(t.pictures.Changed(), err))
}

func checkPage(ctx context.Context, t *task) error {
	if t.cfg.CheckPage == nil {
		return nil
	}
	return t.cfg.CheckPage(ctx, t.page.live())
}

// appDown returns an error if the app runs on this machine and has stopped, although its page is still open. Other hosts are not
// tried, since the browser may reach what this process cannot.
func appDown(ctx context.Context, settings config.Settings) error {
	app, err := url.Parse(settings.AppURL)
	if err != nil || app.Port() == "" || settings.Browser.Endpoint != "" ||
		app.Hostname() != "localhost" && !net.ParseIP(app.Hostname()).IsLoopback() {
		return nil
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", app.Host)
	if err != nil {
		return &op.Error{Cause: op.Unreachable, Message: "nothing answers at app_url: " + err.Error()}
	}
	_ = conn.Close() // nothing was sent
	return nil
}
