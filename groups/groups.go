// Package groups recovers a group of steps as a whole.
//
// A step may fail because an earlier one passed while doing the wrong thing.
// Healing the step that failed cannot mend that, so in a group the failure is
// diagnosed from the traces of all its steps, and the steps from the first
// affected one are regenerated forward.
//
// It is wired together by package prettyplay and is not for other callers: the
// compatibility promise does not cover it.
package groups

import (
	"github.com/prettyplay/prettyplay/engine"
)

// Group is the steps that share a goal.
type Group struct {
	parent       *Group
	frame        engine.Frame
	steps        []engine.Member // those that passed, a nested group's too
	used, cycles int             // recoveries
}

// New returns a group, inside parent if that is not nil. cycles is the most recoveries that it may try.
func New(parent *Group, goal string, speed, cycles int) *Group {
	g := &Group{parent: parent, cycles: cycles}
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

func (g *Group) passed(s engine.Member) {
	for ; g != nil; g = g.parent {
		g.steps = append(g.steps, s)
	}
}
