// Package event holds what a scenario tells its hooks, its log and its report.
package event

import "time"

// Kind says what happened.
type Kind string

// The kinds of event. The facade aliases and documents them.
const (
	StepStarted       Kind = "step started"
	StepPassed        Kind = "step passed"
	StepFailed        Kind = "step failed"
	StepVerdict       Kind = "step verdict"
	StepFinished      Kind = "step finished"
	GenerationStarted Kind = "generation started"
	HealingStarted    Kind = "healing started"
	Healed            Kind = "healed"
	CacheSaved        Kind = "cache saved"
	CacheSkipped      Kind = "cache skipped"
	CacheSwept        Kind = "cache swept"
	GroupStarted      Kind = "group started"
	GroupPassed       Kind = "group passed"
	GroupFailed       Kind = "group failed"
	GroupFinished     Kind = "group finished"
)

// Source says where the code of a step came from.
type Source string

// The sources of step code.
const (
	FromCache Source = "cache"
	Generated Source = "generated"
	FromHeal  Source = "healed"
	Steered   Source = "steered"
)

// Event is one thing that happened in a scenario. Fields that do not apply to
// its kind are zero. No field holds the value of a secret.
type Event struct {
	Kind Kind
	// Key is the scenario's key.
	Key string
	// Group is the goal of the group that the event belongs to.
	Group string
	// Step counts the scenario's steps from 1.
	Step int
	// Sentence is the step's sentence as rendered, and Type is "action" or "assertion".
	Sentence, Type string
	Source         Source
	// Code is the step's code, and Diff how a heal changed it.
	Code, Diff string
	// Params are the values that the step's params had in this run, and Captures
	// what it read from the page.
	Params, Captures map[string]string
	// File is the step's entry in the cache.
	File string
	// Verdict is "rot", "fixable", "product_defect" or "incurable".
	Verdict string
	// Text is the whole failure text, a verdict's explanation, or why a save was skipped.
	Text     string
	Err      error
	Duration time.Duration
}

// Usage counts a scenario's calls to its provider.
type Usage struct {
	// Calls counts the requests that the provider answered, builtin's too.
	Calls                     int
	InputTokens, OutputTokens int
	// Estimated reports that some of the tokens were estimated from the length of the text.
	Estimated bool
}
