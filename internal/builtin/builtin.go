// Package builtin turns plain sentences into step code without a model.
//
// A sentence is cut into tokens and matched against a table of forms. Since a
// name may hold any word ("Sign in", "Add to cart"), that gives several
// readings, and the live page decides: each reading is looked up, by exact names
// first, and the resolver answers when exactly one fits. It only reads the
// page; the code that it returns does the acting. docs/builtin.md has the forms.
package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/sentence"
	"github.com/prettyplay/prettyplay/renderer"
)

// Page is the live page that a sentence is resolved against.
type Page interface {
	Driver() op.Driver
	Snapshot(ctx context.Context, mention string) (string, error)
}

// The two ways in which the resolver declines.
var (
	// ErrUnreadable means that the sentence is in no form that the resolver knows.
	ErrUnreadable = errors.New("the built-in resolver cannot read this sentence")
	// ErrNoMatch means that the page has nothing, or several things, that fit.
	ErrNoMatch = errors.New("the built-in resolver found no single match on the page")
)

const (
	pause = 100 * time.Millisecond // between two looks at the page
	// grace is how long a provisional answer waits for a better one: the
	// "Save" that is still loading should beat the "Save draft" that is there.
	grace = time.Second

	shownLines = 40 // of the snapshot, in an error

	advice = `Reword the step (docs/builtin.md lists the forms), or set up a model, which reads any sentence: ` +
		`set provider ("openai", "anthropic" or "command") and model in prettyplay.toml, or PRETTYPLAY_PROVIDER and PRETTYPLAY_MODEL.`
)

// Readable returns an error that wraps [ErrUnreadable] if the sentence is in no
// known form. It needs no page.
func Readable(step renderer.Prepared, assertion bool) error {
	if _, err := parse(step, assertion); err != nil {
		return fmt.Errorf("%w\n%s", err, advice)
	}
	return nil
}

func parse(step renderer.Prepared, assertion bool) ([]reading, error) {
	readings, err := sentence.Parse(step, assertion)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return readings, nil
}

// Resolve returns the step code for a sentence. It waits up to action_timeout
// for what the sentence names. The code of an assertion need not pass: when it
// is clear what to check, a page that fails the check is the caller's to report.
// For a heal, old is the code that failed.
func Resolve(ctx context.Context, page Page, step renderer.Prepared, assertion bool, old string, s config.Settings) (string, error) {
	readings, err := parse(step, assertion)
	if err != nil {
		return "", declined(ctx, page, step, err)
	}
	for start := time.Now(); ; {
		// A look that began in time counts, however long a busy machine takes over it.
		waited := time.Since(start)
		l := newLook(ctx, page, s)
		l.literal = strings.Contains(old, similarNote)
		a, err := l.choose(readings)
		limit := s.ActionTimeout
		// Text that is still missing may yet appear in a frame, which takes other code.
		if a.code != nil && len(l.roots()) == 1 || errors.Is(err, errSeveral) {
			limit = min(limit, grace)
		}
		switch {
		case l.err != nil:
			return "", l.err
		case err == nil && (!a.provisional || waited >= limit):
			return l.finished(a, old)
		case err != nil && waited >= limit:
			if l.literal {
				err = fmt.Errorf("%w\nOnly the exact name will do, since the page had similar ones when the step was written. If it was renamed, change the sentence", err)
			}
			return "", declined(ctx, page, step, fmt.Errorf("%w: %w", ErrNoMatch, err))
		}
		l.thaw()
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case <-time.After(pause):
		}
	}
}

// answer is the code for one reading.
type answer struct {
	code    code
	reading reading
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
				missing = clearer(missing, err)
			case !slices.ContainsFunc(fits, func(b answer) bool { return slices.Equal(a.code, b.code) }):
				a.reading = r
				fits = append(fits, a)
			}
		}
		switch {
		case len(fits) > 1:
			return answer{}, fmt.Errorf("%w the sentence; put names and values in quotes, or add a word such as \"button\" or \"key\". It could mean\n%s\nor\n%s",
				errSeveral, indent(fits[0].code), indent(fits[1].code))
		case len(fits) == 1:
			fits[0].provisional = fits[0].provisional || l.tolerance == partial && !l.checking
			return fits[0], nil
		}
	}
	return answer{}, missing
}

// clearer prefers an error that says more than that nothing was found.
func clearer(first, next error) error {
	if first == nil || errors.Is(first, errNothing) && !errors.Is(next, errNothing) {
		return next
	}
	return first
}

// declined adds what the page has, and what to do next, to a refusal.
func declined(ctx context.Context, page Page, step renderer.Prepared, refusal error) error {
	snapshot, err := page.Snapshot(ctx, step.Instruction)
	if err != nil || strings.TrimSpace(snapshot) == "" {
		return fmt.Errorf("%w\n%s", refusal, advice)
	}
	return fmt.Errorf("%w\nThe page has:\n%s\n%s", refusal, indent(excerpt(snapshot, step.Instruction)), advice)
}

// excerpt keeps the lines of a long snapshot that share a word with the
// sentence, and as many of its first lines as there is room for.
func excerpt(snapshot, sentence string) []string {
	lines := strings.Split(strings.TrimRight(snapshot, "\n"), "\n")
	if len(lines) <= shownLines {
		return lines
	}
	words := strings.Fields(strings.ToLower(sentence))
	kept := map[int]bool{}
	for i, line := range lines {
		line = strings.ToLower(line)
		if len(kept) < shownLines/2 && slices.ContainsFunc(words, func(w string) bool {
			w = strings.Trim(w, `"'.,`)
			return len(w) > 3 && strings.Contains(line, w)
		}) {
			kept[i] = true
		}
	}
	for i := 0; len(kept) < shownLines; i++ {
		kept[i] = true
	}
	var shown []string
	for i, line := range lines {
		if kept[i] {
			shown = append(shown, line)
		}
	}
	return append(shown, fmt.Sprintf("(and %d more lines)", len(lines)-shownLines))
}
