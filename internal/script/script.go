// Package script is the step language: a subset of Playwright's JavaScript API,
// run by goja.
//
// [Compile] parses step code and refuses what is wrong on any page.
// [Program.Run] runs it: each call on the page becomes one [op.Op] for the
// [op.Driver], and the code can reach nothing else. docs/internals/step-language.md is the
// reference.
package script

import (
	"github.com/prettyplay/prettyplay/internal/config"
	"github.com/prettyplay/prettyplay/internal/op"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// Env is everything that one run of step code can reach.
type Env struct {
	Driver op.Driver
	// Settings give the time-outs, app_url, allowed_origins, upload_root and
	// browser.speed.
	Settings config.Settings
	// Use counts the uses of the sentence in this test. The Nth runs stepN if
	// the code has one, else step.
	Use       int
	Assertion bool
	// Sentence is searched for origins: goto may visit those that it names.
	Sentence string
	Params   map[string]string
	// Secrets holds only those that the sentence names.
	Secrets map[string]string
	// Hide redacts everything read from the page before the code sees it.
	Hide *secret.Set
	// NoWait makes the run only look once: every Op.Timeout is 0 whatever the code
	// says, toPass and poll try once, and browser.speed adds no pause.
	NoWait bool
	// Lenient makes a failed matcher leave its trace, and not throw.
	Lenient bool
}

// Result is the outcome of one run.
type Result struct {
	// Value is what the step function returned, as JSON values with numbers as
	// float64.
	Value any
	// Trace has every operation, in the order started.
	Trace []Call
	// Err is a [*CodeError], a [*Thrown], or wraps an [*op.Error],
	// failure.ErrBrowser or the context's cause. Its text ends with the line of code.
	Err error
	// Line is the line of the failure in the program's code, or 0.
	Line int
}

// Call is one operation of a run. A wait that was dropped has neither Value nor
// Err: an unheard once('dialog'), the loser of a race, or the waitForEvent after
// the one that its predicate accepted. An operation that was still under way
// when the run failed has the error that the driver gave for its cancellation.
type Call struct {
	Op    op.Op
	Line  int
	Value any
	Err   error
	// Local marks a value matcher, or toHaveURL with a predicate, which never
	// reaches the driver. Op.Args are the expected values and Value is the
	// received one. An asymmetric matcher is a map from its name to its sample.
	Local bool
	// Retried marks the calls of a toPass or poll round that was not the last.
	Retried bool
}
