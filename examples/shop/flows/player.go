package flows

import (
	"context"

	"github.com/prettyplay/prettyplay"
	"github.com/prettyplay/prettyplay/examples/shop"
)

// Secrets are the values that the flows type, for [prettyplay.WithSecrets].
var Secrets = map[string]string{"password": shop.Password, "card": shop.Card}

// Flow is one test of the shop. It uploads from the shop's testdata folder.
type Flow struct {
	Name string
	Run  func(play Player)
}

// Player is the part of [prettyplay.Play] that the flows use.
type Player interface {
	Step(sentence string, opts ...prettyplay.StepOption)
	Expect(sentence string, opts ...prettyplay.StepOption)
	Group(goal string, body func(g Player))
}

// Test runs the flow in a test, which a failed step ends.
func (f Flow) Test(play *prettyplay.Play) { f.Run(tester{play}) }

type tester struct{ *prettyplay.Play }

func (t tester) Group(goal string, body func(Player)) {
	t.Play.Group(goal, func(g *prettyplay.Play) { body(tester{g}) })
}

// Try runs the flow up to its first failed step, and returns that step's error.
func (f Flow) Try(ctx context.Context, s *prettyplay.Scenario) error {
	t := &trier{ctx: ctx, scenario: s}
	f.Run(t)
	return t.err
}

type trier struct {
	ctx      context.Context
	scenario *prettyplay.Scenario
	err      error
}

func (t *trier) Step(sentence string, opts ...prettyplay.StepOption) {
	if t.err == nil {
		t.err = t.scenario.Step(t.ctx, sentence, opts...)
	}
}

func (t *trier) Expect(sentence string, opts ...prettyplay.StepOption) {
	if t.err == nil {
		t.err = t.scenario.Expect(t.ctx, sentence, opts...)
	}
}

func (t *trier) Group(goal string, body func(Player)) {
	if t.err == nil {
		t.err = t.scenario.Group(t.ctx, goal, func(g *prettyplay.Scenario) error {
			return Flow{Run: body}.Try(t.ctx, g)
		})
	}
}
