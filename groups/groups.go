// Package groups recovers a group of steps as a whole.
//
// A step may fail because an earlier one passed while doing the wrong thing.
// Healing the step that failed cannot mend that, so in a group the failure is
// diagnosed from the traces of all its steps, and the steps from the first
// affected one are regenerated forward.
//
// It is wired together by package prettyplay and is not for other callers.
package groups

import (
	"context"
	"slices"

	"github.com/prettyplay/prettyplay/engine"
)

// Group is the steps that share a goal.
type Group struct {
	engine *engine.Engine
	parent *Group
	frame  engine.Frame
	steps  []*engine.Step // those that passed, a nested group's too
	cycles int            // how many recoveries are left
}

// New returns a group, inside parent if that is not nil. Cycles caps its recoveries.
func New(e *engine.Engine, parent *Group, goal string, speed, cycles int) *Group {
	g := &Group{engine: e, parent: parent, cycles: cycles}
	g.frame = engine.Frame{Goal: goal, Speed: speed, Passed: g.passed, Recover: g.recover}
	return g
}

// Frame returns what the group's steps carry into the engine. Outside any group it is nil.
func (g *Group) Frame() *engine.Frame {
	if g == nil {
		return nil
	}
	return &g.frame
}

func (g *Group) passed(s *engine.Step) {
	for ; g != nil; g = g.parent {
		g.steps = append(g.steps, s)
	}
}

func (g *Group) recover(ctx context.Context, failed *engine.Step) error {
	steps := append(slices.Clone(g.steps), failed)
	at := len(steps) - 1 // the step that is failing now
	var err error
	for again := true; again && g.cycles > 0; {
		g.cycles--
		var from int
		if from, err = g.engine.Diagnose(ctx, steps[:at+1]); err != nil {
			break
		}
		rerun := g.engine.Rerun(steps[at], failed)
		for at = from; at < len(steps); at++ {
			if again, err = rerun.Redo(ctx, steps[at]); err != nil {
				break
			}
		}
		if err == nil {
			return nil
		}
	}
	return g.engine.GiveUp(ctx, failed, steps[at], err)
}
