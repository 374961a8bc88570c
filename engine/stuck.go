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
	s   *step
	err error
}

func newStuck(ctx context.Context, s *step, err error) *Stuck {
	findCredentials(ctx, &s.task)
	return &Stuck{s, scrubbed(&s.task, err)}
}

// Candidate is code that has been proposed and has not run.
type Candidate struct{ attempt attempt }

// Code returns the whole of the candidate's code.
func (c Candidate) Code() string { return c.attempt.code }

// Key returns the key of the step's scenario.
func (k *Stuck) Key() string { return k.s.cfg.Shelf.Key }

// Err returns the step's failure.
func (k *Stuck) Err() error { return k.err }

// Code returns the code that ran last.
func (k *Stuck) Code() string { return k.s.shown(k.s.out.Code) }

// URL returns where the page is.
func (k *Stuck) URL() string { return k.s.cfg.Hide.Scrub(k.s.page.live().URL()) }

// HasModel reports whether guidance goes to a model. Otherwise it has to be a
// sentence that the built-in resolver reads.
func (k *Stuck) HasModel() bool { return k.s.cfg.Model != nil }

// Trial returns a trial on the step's page, for the prompt's commands that look at it.
func (k *Stuck) Trial() *Trial { return k.s.engine.Trial(k.s.req.Person, k.s.req.Shelf) }

// Propose returns code written with the engineer's guidance.
func (k *Stuck) Propose(ctx context.Context, guidance string) (Candidate, error) {
	if k.HasModel() {
		a, err := k.s.writer.askModel(ctx, k.s.cfg.Hide.Redact(guidance))
		return Candidate{a}, scrubbed(&k.s.task, errors.Join(k.s.failure(ctx, err), a.err))
	}
	sentence, err := k.s.prepare(guidance)
	if err != nil {
		return Candidate{}, scrubbed(&k.s.task, err)
	}
	a := k.s.writer.askBuiltin(ctx, sentence, "")
	a.guidance = guidance
	return Candidate{a}, scrubbed(&k.s.task, a.err)
}

// Decline tells the next proposal that the engineer did not want c.
func (k *Stuck) Decline(c Candidate) {
	c.attempt.err = errors.New("the engineer did not approve it, so it did not run")
	k.s.writer.history = append(k.s.writer.history, c.attempt)
}

// Try runs an approved candidate through the gate, and saves it at once if it
// passes. Fatal says that the dialog cannot usefully go on.
func (k *Stuck) Try(ctx context.Context, c Candidate) (fatal bool, err error) {
	s, w := k.s, k.s.writer
	if !w.gate().Heals() {
		if err := s.failure(ctx, w.holdToOld(ctx)); err != nil {
			return true, scrubbed(&s.task, err)
		}
	}
	a, err := w.try(ctx, c.attempt)
	if err = s.failure(ctx, err); err != nil {
		return errors.Is(err, failure.ErrBrowser) || ctx.Err() != nil, scrubbed(&s.task, err)
	}
	if a.err == nil {
		s.keep(a)
	}
	return false, scrubbed(&s.task, a.err)
}
