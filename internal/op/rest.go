package op

// A wait ends before its time-out once nothing could still change the page. This file
// lets a caller ask about that, and say when a wait must last its whole time anyway.

import (
	"context"
	"time"
)

// AtRest reports whether the page has stopped changing, and nothing could change it within the given time. It does not wait, and
// is true only if the page is the same as at an earlier call. In a polling loop, call it before each attempt, and give up after
// the attempt that follows a true:
//
//	last := time.Now().After(deadline) || op.AtRest(ctx, d, time.Until(deadline))
func AtRest(ctx context.Context, d Driver, within time.Duration) bool {
	if within <= 0 || Patient(ctx) {
		return false
	}
	rests, _ := Do(ctx, d, Op{Method: "atRest", Class: Read, Timeout: within}) // the caller's next attempt meets any error again
	return rests == true
}

type patienceKey struct{}

// WithPatience returns a context in which waits last their whole time-out whenever patient
// says so. It is for a caller that may itself change the page, or that will try again.
func WithPatience(ctx context.Context, patient func() bool) context.Context {
	return context.WithValue(ctx, patienceKey{}, func() bool { return patient() || Patient(ctx) })
}

// Patient reports whether a wait must now go on, even on a page at rest.
func Patient(ctx context.Context) bool {
	patient, _ := ctx.Value(patienceKey{}).(func() bool)
	return patient != nil && patient()
}
