// Package builtin turns plain sentences into step code without a model.
//
// Package sentence matches a sentence against the known forms, which docs/builtin.md lists. Since a name such as "Sign in" may hold
// any word, there may be several readings. Package match ranks the page's nodes for each reading, and the resolver answers when one
// is clearly the best. The resolver only reads the page; the code that it returns does the acting.
package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/match"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/page"
	"github.com/prettyplay/prettyplay/internal/script"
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

// Resolve returns the step code for a sentence. It waits up to action_timeout for what the sentence names, unless nothing could
// still change the page. The code of an assertion need not pass: the caller reports a failing check. For a heal, old is the code
// that failed. Earlier has the test's steps so far.
//
// A sentence of several actions takes a round for each, counted from 0, since each may
// change the page for the next. Code that ends with "// more" is to be run before the next round.
func Resolve(ctx context.Context, page Page, step renderer.Prepared, assertion bool, old Resolution, s config.Settings, round int, earlier ...Resolution) (Resolution, error) {
	parsed, err := sentence.Parse(step, assertion)
	if err != nil {
		return Resolution{}, newLook(ctx, page, step, s).declined(fmt.Errorf("%w: %w", ErrUnreadable, err), nil, assertion)
	}
	earlier = append(slices.Clone(earlier), old)
	for i := range earlier {
		earlier[i].Code = script.OneLine(earlier[i].Code)
	}
	for start, rests := time.Now(), false; ; {
		// The time is read before the look, so a slow look on a busy machine does not use up the last try.
		waited := time.Since(start)
		l := newLook(ctx, page, step, s)
		l.exactOnly, l.twinned, l.earlier = old.ExactOnly, old.Twinned, earlier
		l.hadFields = strings.Contains(script.OneLine(old.Code), "fields: true")
		a, tried, err := l.answer(parsed, assertion, round)
		limit := s.ActionTimeout
		// Text that is still missing may yet appear in a frame, which takes other code.
		if a.code != nil && l.count(selector("iframe").visible()) == 0 || errors.Is(err, errSeveral) {
			limit = min(limit, grace)
		}
		switch last := rests || waited >= limit; {
		case l.err != nil:
			return Resolution{}, l.err
		case err == nil && (!a.provisional || last):
			l.observed(a)
			return l.finished(a, old)
		case err != nil && last:
			if l.exactOnly {
				err = fmt.Errorf("%w\nOnly the exact name will do, since the page had similar ones when the step was written. If it was renamed, change the sentence", err)
			} else if l.passedOver != "" {
				err = fmt.Errorf("%w\nThe page has %q, which may be another thing. If it is meant, write its whole name, or \"containing\" before a part of it", err, l.passedOver)
			}
			l.observed(answer{})
			return Resolution{}, l.declined(noMatch{err}, tried, assertion)
		}
		op.AtRest(ctx, page.Driver(), limit-waited) // the call below compares the page with what this one saw
		select {
		case <-ctx.Done():
			return Resolution{}, context.Cause(ctx)
		case <-time.After(pause):
		}
		rests = op.AtRest(ctx, page.Driver(), limit-time.Since(start))
	}
}

// noMatch is an [ErrNoMatch] whose message is only the reason.
type noMatch struct{ error }

func (noMatch) Is(target error) bool { return target == ErrNoMatch }
func (e noMatch) Unwrap() error      { return e.error }

// answer takes the sentence whole if it can, and else clause by clause. It also returns the readings that it tried last.
func (l *look) answer(parsed sentence.Parsed, assertion bool, round int) (a answer, tried []reading, err error) {
	if parsed.If != nil {
		a, err = l.conditional(parsed)
		return a, parsed.Whole, err
	}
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
		a.provisional = a.provisional || round == 0 && parsed.Whole != nil // the unsplit sentence may name something still loading
		return a, parsed.Clauses[round], err
	}
	whole := a // the sentence read as one check, which fails, if it has such a reading
	a = answer{}
	for _, clause := range parsed.Clauses {
		one, err := l.choose(clause)
		if whole.code != nil && (err != nil || clause[0].Detours > 0) {
			return whole, nil, nil
		} else if err != nil {
			return answer{}, clause, err
		}
		a = answer{code: append(a.code, inOwnScope(one.code)...), picks: append(a.picks, one.picks...), provisional: a.provisional || one.provisional, loose: a.loose || one.loose}
	}
	return a, nil, nil
}

// answer is the code for one reading.
type answer struct {
	code code
	// picks are the nodes that the code is about. cost is the ranking cost of the one that fits worst.
	picks []Pick
	cost  int
	// loose says that the code rests on a guess, so its failure does not prove a defect.
	loose bool
	// denies says that the check is a negative one, such as "there is no Save button".
	denies bool
	more   bool // another action of the sentence follows
	// provisional marks code that a page still loading could improve on: an
	// action on a partial name, or a check that does not hold yet.
	provisional bool
}

// choose returns the answer for the reading that fits the page best. It fails if a reading with other code fits about as well.
func (l *look) choose(readings []reading) (answer, error) {
	type outcome struct {
		answer
		reading
		err error // an errSeveral, if any
	}
	var fits []outcome
	var missing, refused failed
	for _, r := range readings {
		a, err := l.write(r)
		switch {
		case err == nil || errors.Is(err, errSeveral):
			fits = append(fits, outcome{a, r, err})
		default:
			missing = clearer(missing, failed{r, err})
			if _, doubtful := errors.AsType[misreading](err); !doubtful && !errors.Is(err, errNothing) && r.Detours == 0 && fits == nil {
				refused = clearer(refused, failed{r, err})
			}
		}
	}
	if len(fits) == 0 && missing.Detours > 0 {
		return answer{}, fmt.Errorf("read as `%s`: %w", missing.Words, missing.err)
	} else if len(fits) == 0 {
		return answer{}, missing.err
	}
	least := slices.MinFunc(fits, func(a, b outcome) int { return a.cost - b.cost }).cost
	fits = slices.DeleteFunc(fits, func(o outcome) bool { return o.cost >= least+match.Lead })
	best := fits[0]
	// If a likelier form fitted the page but was refused, a negative check in another form could pass for the wrong reason.
	if best.denies && refused.err != nil && refused.Form != best.Form {
		return answer{}, refused.err
	}
	for _, o := range fits {
		switch {
		case o.Check && o.Form != best.Form: // a check that fails must not be traded for a weaker form that passes
		case o.Form == "choose" && best.Form == "select": // both read a choice from a list
		case o.err != nil:
			return answer{}, o.err
		case !slices.Equal(o.code, best.code):
			return answer{}, fmt.Errorf("%w the sentence, which reads as %s and as %s; put names and values in quotes", errSeveral, summary(best.reading), summary(o.reading))
		}
	}
	return best.answer, nil
}

func summary(r reading) string { return fmt.Sprintf("%s(%s)", r.Form, r.Target()) }

// clearer returns the error that is likelier to name the real cause.
func clearer(first, next failed) failed {
	weight := func(f failed) int {
		switch _, isVague := errors.AsType[unexplained](f.err); {
		case f.err == nil:
			return 0
		case f.Detours > 1:
			return 2
		case f.Form == "position" || f.Form == "cell" || f.Form == "command": // nearly any sentence has such a reading
			return 1
		case f.Form == "equality":
			return 2
		case isVague:
			return 3
		case errors.Is(f.err, errNothing):
			return 4
		}
		return 5
	}
	if weight(next) > weight(first) || weight(next) == weight(first) && next.Detours > 0 && first.Detours == 0 {
		return next
	}
	return first
}

// failed is a reading that does not fit the page, and why.
type failed struct {
	reading
	err error
}

// Observe is given, if it is set, the page that each sentence was resolved or declined on, with
// what was picked. The measuring commands save their pages through it.
var Observe func(page.Model, []Pick)

func (l *look) observed(a answer) {
	if Observe != nil && l.model != nil {
		Observe(l.model, a.picks)
	}
}
