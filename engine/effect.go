package engine

// This file has the engine's side of package effect.

import (
	"context"

	"github.com/prettyplay/prettyplay/internal/effect"
	"github.com/prettyplay/prettyplay/internal/gate"
)

// undoEffects turns s.old into the code as it was proposed, and the run that it
// would have had. The gate and the model deal in nothing else.
func (e *Engine) undoEffects(ctx context.Context, s *Step) {
	if s.old == nil || s.saved != "" {
		return
	}
	s.saved, s.old.Code = s.old.Code, effect.Plain(s.old.Code)
	env := e.env(s)
	env.Use = s.use
	s.old.Run, s.lost = effect.Undo(ctx, s.replayed, s.old.Run, env)
}

// withEffects returns the code to save for a candidate that has passed. Its error is a [*gate.Refusal].
func (s *Step) withEffects(ctx context.Context, a *attempt, watcher *effect.Watcher) (string, error) {
	code, err := watcher.Write(a.Code, s.run)
	switch {
	case err != nil || s.old == nil || s.redone:
	case s.lost != nil:
		err = watcher.Mends(ctx, s.lost)
	case a.by == byBuiltin && effect.SameWays(code, s.saved):
		err = errSameCode
	}
	if err != nil {
		return "", &gate.Refusal{Reason: err.Error()}
	}
	return code, nil
}
