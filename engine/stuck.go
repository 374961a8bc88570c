package engine

// This file holds what package steering needs of a step.

import (
	"context"
	"errors"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// Stuck is an incurable step, offered to an engineer. Nothing done through it
// spends a budget.
type Stuck struct {
	w   *Writer
	err error
}

func (s *Step) stuck(ctx context.Context, err error) *Stuck {
	s.findCredentials(ctx)
	return &Stuck{s.Writer(), s.scrubbed(err)}
}

// Candidate is code that has been proposed and has not run.
type Candidate struct{ attempt attempt }

// Code returns the whole of the candidate's code.
func (c Candidate) Code() string { return c.attempt.Code }

// Key returns the key of the step's scenario.
func (k *Stuck) Key() string { return k.w.cfg.Shelf.key }

// Err returns the step's failure.
func (k *Stuck) Err() error { return k.err }

// Code returns the code that ran last.
func (k *Stuck) Code() string { return k.w.shown(k.w.code) }

// URL returns where the page is.
func (k *Stuck) URL() string { return k.w.cfg.Hide.Scrub(k.w.page.live().URL()) }

// HasModel reports whether guidance goes to a model. Otherwise it has to be a
// sentence that the built-in resolver reads.
func (k *Stuck) HasModel() bool { return k.w.cfg.Model != nil }

// Trial returns one for looking at the step's page.
func (k *Stuck) Trial() *Trial { return k.w.engine.Trial(k.w.req.Person, k.w.req.Shelf) }

// Propose returns code written with the engineer's guidance.
func (k *Stuck) Propose(ctx context.Context, guidance string) (Candidate, error) {
	if k.HasModel() {
		a, err := k.w.adviser().write(ctx, k.w.cfg.Hide.Redact(guidance))
		return Candidate{a}, k.w.scrubbed(errors.Join(err, a.Err))
	}
	sentence, err := k.w.prepare(guidance)
	if err != nil {
		return Candidate{}, k.w.scrubbed(err)
	}
	a := k.w.askBuiltin(ctx, sentence, "")
	a.Guidance = guidance
	return Candidate{a}, k.w.scrubbed(a.Err)
}

// Decline tells the next proposal that the engineer did not want c.
func (k *Stuck) Decline(c Candidate) {
	c.attempt.Err = errors.New("the engineer did not approve it, so it did not run")
	k.w.history = append(k.w.history, c.attempt)
}

// Try runs an approved candidate through the gate, and saves it at once if it
// passes. Fatal says that the dialog cannot usefully go on.
func (k *Stuck) Try(ctx context.Context, c Candidate) (fatal bool, err error) {
	if !k.w.Gate().Heals() {
		if err := k.w.HoldToOld(ctx); err != nil {
			return true, k.w.scrubbed(err)
		}
	}
	if err := k.w.try(ctx, &c.attempt); err != nil {
		return errors.Is(err, failure.ErrBrowser) || ctx.Err() != nil, k.w.scrubbed(err)
	}
	return false, k.w.scrubbed(c.attempt.Err)
}
