package effect

import (
	"context"
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/script"
)

// MayMend reports whether the code of a failed run might pass as it stands, if a
// watcher found another way to make its input.
func MayMend(run script.Result) bool {
	return slices.ContainsFunc(run.Trace, func(c script.Call) bool { return c.Err != nil && methods[c.Op.Method] != nil })
}

// Mends returns an error unless the candidate that has just passed is a true
// heal of f. It must have shown the effect of the same input, and by other
// means: what works at the second go was lost by the page at the first.
func (w *Watcher) Mends(ctx context.Context, f *Failure) error {
	if f == nil {
		return nil
	}
	i := slices.IndexFunc(w.seen, func(a *action) bool {
		return a.err == nil && (a.check != nil || a.way != nil) && a.op.Method == f.call.Op.Method && a.op.Locator.String() == f.call.Op.Locator.String()
	})
	if i < 0 {
		return errors.New("the effect of " + f.call.Op.String() + " did not show, and a heal must make that input and show its effect")
	}
	if !slices.Equal(slices.Compact(w.seen[i].inputs), slices.Compact(f.inputs)) {
		return nil
	}
	// The same input may be shown in another form now, as by a new mask.
	if check := f.failed.Op; f.call.Op.Method != "dragTo" && !f.failed.Local && check.Method != "" {
		check.Timeout = 0
		if _, err := op.Do(ctx, w.driver, check); check.Class != op.Check || isPageError(err) {
			return nil
		}
	}
	return errors.New("the page lost " + f.call.Op.String() + " the first time, and takes it only at a second go; that mends no product")
}
