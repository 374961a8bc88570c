// Package builtin turns plain sentences into step code without a model.
//
// Package sentence matches a sentence against its forms. Since a name may hold any
// word ("Sign in", "Add to cart"), that gives several readings, and the live page decides:
// each reading is looked up, by exact names
// first, and the resolver answers when exactly one fits. It only reads the
// page; the code that it returns does the acting. docs/builtin.md has the forms.
package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// Page is the live page that a sentence is resolved against.
type Page interface {
	Driver() op.Driver
}

// The two ways in which the resolver declines.
var (
	// ErrUnreadable means that the sentence is in no form that the resolver knows.
	ErrUnreadable = errors.New("the built-in resolver cannot read this sentence")
	// ErrNoMatch means that the page has nothing, or several things, that fit.
	ErrNoMatch = errors.New("no single match")
)

const (
	pause = 100 * time.Millisecond // between two looks at the page
	// grace is how long a provisional answer waits for a better one: the
	// "Save" that is still loading should beat the "Save draft" that is there.
	grace = time.Second
)

// Readable returns an error that wraps [ErrUnreadable] if the sentence is in no
// known form. It needs no page.
func Readable(step renderer.Prepared, assertion bool) error {
	if _, err := sentence.Parse(step, assertion); err != nil {
		return fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return nil
}

// Resolve returns the step code for a sentence. It waits up to action_timeout
// for what the sentence names. The code of an assertion need not pass: when it
// is clear what to check, a page that fails the check is the caller's to report.
// For a heal, old is what failed.
//
// A sentence of several actions takes a round for each, counted from 0, since each may
// change the page for the next. Code that ends with "// more" is to be run before the next round.
func Resolve(ctx context.Context, page Page, step renderer.Prepared, assertion bool, old Resolution, s config.Settings, round int) (Resolution, error) {
	parsed, err := sentence.Parse(step, assertion)
	if err != nil {
		return Resolution{}, newLook(ctx, page, step, s).declined(fmt.Errorf("%w: %w", ErrUnreadable, err), nil, assertion)
	}
	for start := time.Now(); ; {
		// A look that began in time counts, however long a busy machine takes over it.
		waited := time.Since(start)
		l := newLook(ctx, page, step, s)
		l.exactOnly = old.ExactOnly
		a, tried, err := l.answer(parsed, assertion, round)
		limit := s.ActionTimeout
		// Text that is still missing may yet appear in a frame, which takes other code.
		if a.code != nil && len(l.roots()) == 1 || errors.Is(err, errSeveral) {
			limit = min(limit, grace)
		}
		switch {
		case l.err != nil:
			return Resolution{}, l.err
		case err == nil && (!a.provisional || waited >= limit):
			return l.finished(a, old)
		case err != nil && waited >= limit:
			if l.exactOnly {
				err = fmt.Errorf("%w\nOnly the exact name will do, since the page had similar ones when the step was written. If it was renamed, change the sentence", err)
			}
			return Resolution{}, l.declined(noMatch{err}, tried, assertion)
		}
		select {
		case <-ctx.Done():
			return Resolution{}, context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// noMatch is an [ErrNoMatch] that says only why.
type noMatch struct{ error }

func (noMatch) Is(target error) bool { return target == ErrNoMatch }

// answer takes the sentence whole if it can, and else clause by clause. It also returns the readings that it tried last.
func (l *look) answer(parsed sentence.Parsed, assertion bool, round int) (a answer, tried []reading, err error) {
	if round == 0 && parsed.Whole != nil {
		if a, err = l.choose(parsed.Whole); err == nil && (!assertion || !a.provisional) || parsed.Clauses == nil {
			return a, parsed.Whole, err
		}
	}
	if round >= len(parsed.Clauses) {
		return a, nil, fmt.Errorf("the sentence has no action %d", round+1)
	}
	if !assertion {
		a, err = l.choose(parsed.Clauses[round])
		l.inRounds, a.more = true, round+1 < len(parsed.Clauses)
		a.provisional = a.provisional || round == 0 && parsed.Whole != nil // what the whole names may be loading
		return a, parsed.Clauses[round], err
	}
	whole := a // a check that fails, if any
	a = answer{}
	for _, clause := range parsed.Clauses {
		one, err := l.choose(clause)
		if err != nil && whole.code != nil {
			return whole, nil, nil
		} else if err != nil {
			return answer{}, clause, err
		}
		a = answer{code: append(a.code, apart(one.code)...), readings: append(a.readings, one.readings...), provisional: a.provisional || one.provisional}
	}
	return a, nil, nil
}

// answer is the code for one reading.
type answer struct {
	code     code
	readings []reading
	more     bool // another action of the sentence follows
	// provisional marks code that a page still loading could improve on: an
	// action on a partial name, or a check that does not hold yet.
	provisional bool
}

// choose tries every reading at each tolerance in turn, so that a closer name
// in one reading beats a looser name in another.
func (l *look) choose(readings []reading) (answer, error) {
	var missing error
	for l.tolerance = exact; l.tolerance <= partial; l.tolerance++ {
		var fits []answer
		missing = nil
		for i, r := range readings {
			// A check that fails must not be traded for a weaker form that passes.
			if l.checking = r.Check; l.checking && len(fits) > 0 && r.Form != readings[i-1].Form {
				break
			}
			a, err := l.write(r)
			switch {
			case errors.Is(err, errSeveral):
				return answer{}, err
			case err != nil:
				// Nearly any sentence reads as "X is Y" too, so that form's complaint is the last resort.
				if missing == nil || r.Form != "equality" || readings[0].Form == r.Form {
					missing = clearer(missing, err)
				}
			case !slices.ContainsFunc(fits, func(b answer) bool { return slices.Equal(a.code, b.code) }):
				a.readings = []reading{r}
				fits = append(fits, a)
			}
		}
		switch {
		case len(fits) > 1:
			return answer{}, fmt.Errorf("%w the sentence, which reads as %s and as %s; put names and values in quotes",
				errSeveral, summary(fits[0].readings[0]), summary(fits[1].readings[0]))
		case len(fits) == 1:
			fits[0].provisional = fits[0].provisional || l.tolerance == partial && !l.checking
			return fits[0], nil
		}
	}
	return answer{}, missing
}

func summary(r reading) string { return fmt.Sprintf("%s(%s)", r.Form, r.Target()) }

// clearer prefers an error that says more than that nothing was found.
func clearer(first, next error) error {
	if first == nil || errors.Is(first, errNothing) && !errors.Is(next, errNothing) {
		return next
	}
	return first
}
