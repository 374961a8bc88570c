package engine

// This file tries the code that other tests have for the same sentence, before new code is paid for.

import (
	"cmp"
	"context"
	"time"

	"github.com/prettyplay/prettyplay/engine/internal/stepfile"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/script"
)

// lenderTimeout bounds the waits of borrowed code, which may be for another page. A lender is the file that it comes from.
const lenderTimeout = time.Second

// borrow tries the lenders' code. Done says that the step has passed, or has ended with err.
func (w *writer) borrow(ctx context.Context) (_ attempt, done bool, err error) {
	for _, lender := range w.task.file.Lenders() {
		a := attempt{code: script.Function(lender.Code, 1), by: cmp.Or(lender.By, "hand"), exactOnly: lender.Notes(1).ExactOnly, lender: &lender, asIs: lender.ByHand(1)}
		if !a.asIs && !w.mayFit(ctx, a) {
			continue
		}
		w.gate().KeepTo(lender.Notes(1).Targets)
		a, err := w.try(ctx, a)
		w.gate().KeepTo(nil)
		if err != nil || a.err == nil {
			return a, true, err
		}
		w.history = nil // a failed borrowing does not count as an attempt
		if a.asIs {
			w.task.warn("the hand-written code of %q is not borrowed: %v", lender.Key, a.err)
		}
		if len(w.out.HalfRun) > 0 {
			break
		}
	}
	w.out.Code, w.out.Run = "", script.Result{}
	return attempt{}, false, nil
}

// mayFit reports, without touching the page, whether generated code is worth a run here.
func (w *writer) mayFit(ctx context.Context, a attempt) bool {
	if a.by == stepfile.ByResolver {
		// The resolver's code is right only if the resolver would write the same here, where the sentence may be ambiguous.
		resolved, err := w.resolve(ctx, w.task.prepared, "", lenderTimeout)
		return err == nil && effect.SameInputs(resolved.Code, a.code)
	}
	if !w.task.req.Assertion {
		return w.task.page.live().AwaitAnswer(ctx) == nil
	}
	defer w.task.page.ShowLive()
	j := w.forJudge()
	return j.Search(ctx, func(early bool) bool { return j.Holds(ctx, a.code, early) })
}
