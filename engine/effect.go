package engine

// This file has the engine's side of package effect.

import (
	"context"

	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/gate"
)

// former is the code that a step had, and its run. The gate and the model deal in
// Old, which once plain has no statement that package effect added.
type former struct {
	gate.Old
	saved string // the code with its effects
	plain bool
	lost  *effect.Failure // the effect that did not show
}

// undoEffects makes the old code plain, and gives it the run that it would have had.
func (w *Writer) undoEffects(ctx context.Context) {
	if w.old == nil || w.old.plain {
		return
	}
	w.old.Code, w.old.plain = effect.Plain(w.old.saved), true
	if w.source == event.FromCache {
		env := w.env()
		env.Use = w.use
		w.old.Run, w.old.lost = effect.Undo(ctx, w.fileCode(), w.old.Run, env)
	}
}

// withEffects returns the code to save for a candidate that has passed. Its error is a [*gate.Refusal].
func (w *Writer) withEffects(ctx context.Context, a *attempt, watcher *effect.Watcher) (string, error) {
	if w.old != nil {
		watcher.Replaces = w.old.saved
	}
	code, err := watcher.Write(ctx, a.Code, w.run)
	switch {
	case err != nil || w.old == nil || w.redone || a.more:
	case w.old.lost != nil:
		err = watcher.Mends(w.old.lost)
	case a.by == byBuiltin && watcher.SameWays(code):
		err = errSameCode
	}
	if err != nil {
		return "", &gate.Refusal{Reason: err.Error()}
	}
	return code, nil
}
