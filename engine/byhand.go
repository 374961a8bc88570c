package engine

// This file keeps new code from taking the place of a person's.

import (
	"context"
	"fmt"
	"slices"

	"github.com/prettyplay/prettyplay/cache"
	"github.com/prettyplay/prettyplay/internal/failure"
	"github.com/prettyplay/prettyplay/internal/script"
)

// rewritten returns entry with new code and notes for one use.
func rewritten(entry cache.Entry, use int, code string, notes cache.Notes) cache.Entry {
	if entry.Code != "" {
		code = script.Splice(entry.Code, use, code)
	}
	next := entry.WithCode(code).WithNotes(use, notes)
	// A splice may move the helpers of other uses, so their digests are taken again.
	for _, n := range script.Uses(next.Code) {
		if n == use || !entry.ByHand(n) {
			notes := next.Notes(n)
			notes.Digest = script.Digest(next.Code, n)
			next = next.WithNotes(n, notes)
		}
	}
	return next
}

// failByHand ends a step whose failed code is a person's.
func (s *Step) failByHand(ctx context.Context) error {
	s.stopped = true
	how := "was written or edited by hand"
	if s.entry.Pinned {
		how = "is marked \"pinned\" in its file"
	}
	failed := s.Fail(failure.ErrIncurable, fmt.Sprintf("the step's code failed, and is not healed since it %s", how), s.run.Err)
	if s.req.Assertion && s.Writer().Gate().Contradicts(ctx, s.run) != nil {
		failed.Kind = failure.ErrProductDefect
	}
	failed.Next = "Fix the product or the code. To regenerate the step, delete its file."
	if s.use > 1 && !slices.Contains(script.Uses(s.entry.Code), s.use) {
		failed.Next += fmt.Sprintf("\nIf this use of the sentence needs other code, add a function step%d.", s.use)
	}
	return failed
}
