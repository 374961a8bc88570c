package engine

// This file holds what package steering needs of a step.

import (
	"context"
	"errors"
	"slices"

	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
)

// Stuck is an incurable step, offered to an engineer. Nothing done through it
// spends a budget.
type Stuck struct {
	engine *Engine
	step   *Step
	err    error
}

// Candidate is code that has been proposed and has not run.
type Candidate struct{ attempt attempt }

// Code returns the whole of the candidate's code.
func (c Candidate) Code() string { return c.attempt.Code }

// Key returns the key of the step's scenario.
func (k *Stuck) Key() string { return k.engine.cfg.Key }

// Err returns the step's failure.
func (k *Stuck) Err() error { return k.err }

// Code returns the code that ran last.
func (k *Stuck) Code() string { return k.engine.shown(k.step, k.step.code) }

// URL returns where the page is.
func (k *Stuck) URL() string { return k.engine.cfg.Hide.Redact(k.engine.page.live().URL()) }

// HasModel reports whether guidance goes to a model. Otherwise it has to be a
// sentence that the built-in resolver reads.
func (k *Stuck) HasModel() bool { return k.engine.cfg.Model != nil }

// Snapshot returns the page as a model would see it.
func (k *Stuck) Snapshot(ctx context.Context) (string, error) {
	v, err := k.engine.view(ctx, k.step)
	return v.Snapshot, k.engine.hidden(err)
}

// Screenshot returns a PNG of the page.
func (k *Stuck) Screenshot(ctx context.Context) ([]byte, error) {
	return k.engine.page.live().Screenshot(ctx)
}

// Propose returns code written with the engineer's guidance.
func (k *Stuck) Propose(ctx context.Context, guidance string) (Candidate, error) {
	e, s := k.engine, k.step
	if k.HasModel() {
		a, err := e.propose(ctx, s, e.cfg.Hide.Redact(guidance))
		return Candidate{a}, e.hidden(errors.Join(err, a.Err))
	}
	req := s.req
	req.Sentence = guidance
	sentence, err := e.prepare(req)
	if err != nil {
		return Candidate{}, e.hidden(err)
	}
	a := e.proposeBuiltin(ctx, s, sentence, "")
	return Candidate{a}, e.hidden(a.Err)
}

// Decline tells the next proposal that the engineer did not want c.
func (k *Stuck) Decline(c Candidate) {
	c.attempt.Err = errors.New("the engineer did not approve it, so it did not run")
	k.step.history = append(k.step.history, c.attempt)
}

// Try runs an approved candidate through the gate, and saves it at once if it
// passes. Fatal says that the dialog cannot usefully go on.
func (k *Stuck) Try(ctx context.Context, c Candidate) (fatal bool, err error) {
	e, s, a := k.engine, k.step, c.attempt
	if s.old != nil && (s.gate == nil || !s.gate.Heals()) {
		if err := e.holdToOld(ctx, s); err != nil {
			return true, err
		}
	}
	if err := e.try(ctx, s, &a); err != nil {
		return errors.Is(err, failure.ErrBrowser) || ctx.Err() != nil, err
	}
	if a.Err != nil {
		return false, e.hidden(a.Err)
	}
	e.accept(s, event.Steered)
	// An earlier heal of this use must not overwrite the engineer's at Close.
	e.entries.heals = slices.DeleteFunc(e.entries.heals, func(c change) bool { return c.step.file == s.file && c.step.use == s.use })
	staged := e.stage(s, a)
	if s.old != nil {
		e.announceHeal(s)
	}
	e.save(staged)
	return false, nil
}
