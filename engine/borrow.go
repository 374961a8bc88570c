package engine

// This file tries the code that other keys hold for a sentence, before new code is paid for.

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/script"
)

const (
	maxLenders = 3
	// lenderTimeout bounds the waiting of generated code that may be for another page.
	lenderTimeout = time.Second
)

// lenders returns entries of other keys for the step, with different code, a person's first.
func (s *Step) lenders() []cache.Entry {
	rank := func(e cache.Entry) int {
		if e.ByHand(1) {
			return 0
		}
		return 1
	}
	all := s.shelf.store.Elsewhere(s.typ(), s.prepared.AddressingText)
	slices.SortStableFunc(all, func(a, b cache.Entry) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(b.Created, a.Created)) })
	var chosen []cache.Entry
	seen := map[string]bool{}
	for _, e := range all {
		id := script.Digest(e.Code, 1) + strings.Join(e.Notes(1).Targets, "\n")
		if !seen[id] && !e.Unconfirmed && len(chosen) < maxLenders {
			chosen = append(chosen, e)
			seen[id] = true
		}
	}
	return chosen
}

// borrow tries the lenders' code. Done says that the step has passed, or has ended with err.
func (w *Writer) borrow(ctx context.Context) (done bool, err error) {
	for _, lender := range w.lenders() {
		a := attempt{Code: script.Function(lender.Code, 1), by: cmp.Or(lender.By, "hand"), exactOnly: lender.Notes(1).ExactOnly, lender: &lender, asIs: lender.ByHand(1)}
		if !a.asIs && !w.mayFit(ctx, a) {
			continue
		}
		w.Gate().KeepTo(lender.Notes(1).Targets)
		err := w.try(ctx, &a)
		w.Gate().KeepTo(nil)
		if err != nil || a.Err == nil {
			return true, err
		}
		w.history = nil // it was no attempt at this page
		if a.asIs {
			w.warn("the hand-written code of %q is not borrowed: %v", lender.Key, a.Err)
		}
		if len(w.halfRun) > 0 {
			break
		}
	}
	w.code, w.run = "", script.Result{}
	return false, nil
}

// mayFit reports, without touching the page, whether generated code is worth a run here.
func (w *Writer) mayFit(ctx context.Context, a attempt) bool {
	if a.by == byBuiltin {
		// It is right only where the resolver would write it: elsewhere the sentence may be ambiguous.
		resolved, err := w.resolve(ctx, w.prepared, "", lenderTimeout)
		return err == nil && effect.SameInputs(resolved.Code, a.Code)
	}
	if !w.req.Assertion {
		return w.page.live().AwaitAnswer(ctx) == nil
	}
	defer w.page.showLive()
	_, holds := w.search(ctx, func(early bool) bool { return w.holds(ctx, a.Code, early) })
	return holds
}
