package engine

// This file asks the built-in resolver for code.

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/engine/internal/judge"
	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/builtin"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/gate"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
	"github.com/prettyplay/prettyplay/renderer"
)

// builtinGoesFirst reports whether the resolver is asked, before any model.
func (w *writer) builtinGoesFirst() bool {
	return w.task.cfg.Model == nil || w.task.cfg.Settings.BuiltinFirst && !w.redone && builtin.Readable(w.task.prepared, w.task.req.Assertion) == nil
}

var errSameCode = errors.New("the built-in resolver reads the page the same way as the cached code")

// tryBuiltin makes the resolver's one attempt. Done says that the step has passed, or has ended with err.
func (w *writer) tryBuiltin(ctx context.Context, old string) (a attempt, done bool, err error) {
	if a = w.askBuiltin(ctx, w.task.prepared, old); a.err == nil && old != "" && effect.SameInputs(a.code, old) && !effect.MayMend(w.old.Run) {
		a.err, a.checkFailed = errSameCode, w.task.req.Assertion
	}
	if a.err != nil {
		err = fault(ctx, w.task, a.err)
	} else {
		a, err = w.try(ctx, a)
	}
	return a, err != nil || a.err == nil, err
}

// askBuiltin asks the resolver for the code of a sentence, in place of old if that is not empty.
func (w *writer) askBuiltin(ctx context.Context, sentence renderer.Prepared, old string) attempt {
	resolved, err := w.resolve(ctx, sentence, old, w.task.cfg.Settings.ActionTimeout)
	if !errors.Is(err, builtin.ErrUnreadable) {
		w.spent.resolverCalls.Add(1)
	}
	if declined, ok := errors.AsType[*builtin.Decline](err); ok {
		w.offered = declined.Offers
	}
	next := func() (attempt, error) { return w.askBuiltin(ctx, sentence, old), nil }
	return attempt{code: strings.TrimSpace(resolved.Code) + "\n", err: err, by: stepfile.ByResolver, exactOnly: resolved.ExactOnly, loose: resolved.Loose, next: next}
}

// resolve asks the resolver for code on the settled page, waiting up to wait for what the sentence names. If a check holds only
// before the page settles, it is written for a still: a copy of the page at that moment (see [judge.Page]).
func (w *writer) resolve(ctx context.Context, sentence renderer.Prepared, old string, wait time.Duration) (resolved builtin.Resolution, err error) {
	replaced := builtin.Resolution{Code: old, ExactOnly: old != "" && w.out.Notes.ExactOnly, Twinned: old != "" && op.CauseOf(w.old.Run.Err) == op.Ambiguous}
	var earlier []builtin.Resolution
	for _, s := range w.task.passed() {
		earlier = append(earlier, builtin.Resolution{Code: s.out.Code, Memory: s.out.memory})
	}
	read := func(wait time.Duration) {
		settings := w.task.cfg.Settings
		settings.ActionTimeout = wait
		resolved, err = builtin.Resolve(ctx, w.task.page, sentence, w.task.req.Assertion, replaced, settings, len(w.parts.plain), earlier...)
		w.out.memory = resolved.Memory
	}
	if !w.task.reads() {
		if err := w.task.page.live().AwaitAnswer(ctx); err != nil {
			return resolved, err
		}
		read(wait)
		return resolved, err
	}
	j, failsWhenSettled := w.forJudge(), false
	found := j.Search(ctx, func(early bool) bool {
		read(0)
		holds := err == nil && (!w.task.req.Assertion || j.Holds(ctx, resolved.Code, early))
		failsWhenSettled = failsWhenSettled || !early && err == nil && !holds
		return holds || errors.Is(err, builtin.ErrUnreadable)
	})
	w.task.page.ShowLive()
	// Code for a still may find something else on the settled page, and pass there though the sentence is false of that page.
	switch misleads := found && failsWhenSettled && j.Holds(ctx, resolved.Code, false); {
	case found && !misleads:
	case w.out.waits.Own != nil:
		return builtin.Resolution{}, w.out.waits.Own
	default:
		read(wait)
	}
	return resolved, err
}

// provesDefect reports whether the failed run of a check by the resolver shows the
// page to be wrong, however the resolver may have read it.
func provesDefect(ctx context.Context, s judge.Step, g *gate.Gate, run script.Result) bool {
	if g.Misread(ctx, run) {
		return false
	}
	text := pageText(ctx, s)
	if s.Lacks(text) {
		return true
	}
	return g.Contradicts(ctx, run) != nil || slices.ContainsFunc(run.Trace, func(c script.Call) bool {
		return op.CauseOf(c.Err) == op.NotFound && slices.ContainsFunc(c.Op.Locator, func(p op.Part) bool {
			return p.Kind == op.ByText && !p.Text.Regexp && !strings.Contains(strings.ToLower(text), strings.ToLower(p.Text.Text))
		})
	})
}

func pageText(ctx context.Context, s judge.Step) string {
	snapshot, _ := s.Page.Session.Snapshot(ctx, s.Prepared.Instruction) // the step's run will report any error
	return s.Page.Session.URL() + "\n" + snapshot
}
