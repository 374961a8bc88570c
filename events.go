package prettyplay

import (
	"time"

	"github.com/prettyplay/prettyplay/internal/event"
)

// Hook receives a scenario's events, in order, on the goroutine that runs the
// step. It may take a screenshot or read a capture, but not run a step or close
// the scenario. A hook that panics is logged and changes nothing.
type Hook func(Event)

// Event is one thing that happened in a scenario. Fields that do not apply to
// its kind are zero. No field holds the value of a secret.
type Event struct {
	Kind EventKind
	// Key is the scenario's key.
	Key string
	// Group is the goal of the group that the event belongs to.
	Group string
	// Step counts the scenario's steps from 1.
	Step int
	// Sentence is the step's sentence as rendered, and Type is "action" or "assertion".
	Sentence, Type string
	// Source says where the step's code came from.
	Source Source
	// Code is the step's code, and Diff how a heal changed it.
	Code, Diff string
	// Params are the values that the step's params had in this run, and Captures
	// what it read from the page.
	Params, Captures map[string]string
	// File is the step's file in the cache.
	File string
	// Verdict is the category of the step's [Verdict], such as [VerdictRot].
	Verdict string
	// Text is the whole failure text, a verdict's explanation, or why a save was skipped.
	Text string
	// Err is the failure of a step or a group, or why a save was skipped.
	Err error
	// Duration is how long a step or a group took.
	Duration time.Duration
	// Person is the name given to As, and Shared the key given to Shared or Session.
	Person, Shared string
}

// EventKind is a string that says what an [Event] is about.
type EventKind = event.Kind

// The kinds of event. Each step sends StepStarted, then StepPassed or
// StepFailed, then StepFinished, and a group likewise.
const (
	StepStarted       EventKind = event.StepStarted
	StepPassed        EventKind = event.StepPassed
	StepFailed        EventKind = event.StepFailed
	StepVerdict       EventKind = event.StepVerdict // a model or the gate has judged a failure
	StepFinished      EventKind = event.StepFinished
	GenerationStarted EventKind = event.GenerationStarted
	HealingStarted    EventKind = event.HealingStarted
	Healed            EventKind = event.Healed // the file is written once the test has passed
	CacheSaved        EventKind = event.CacheSaved
	CacheSkipped      EventKind = event.CacheSkipped // new code was not saved
	CacheSwept        EventKind = event.CacheSwept   // an unused file was deleted
	GroupStarted      EventKind = event.GroupStarted
	GroupPassed       EventKind = event.GroupPassed
	GroupFailed       EventKind = event.GroupFailed
	GroupFinished     EventKind = event.GroupFinished
)

// Source is a string that says where the code of a step came from.
type Source = event.Source

// The sources of a step's code.
const (
	SourceCache     Source = event.FromCache
	SourceGenerated Source = event.Generated
	SourceBorrowed  Source = event.Borrowed // from another key's file for the same sentence
	SourceHealed    Source = event.FromHeal
	SourceSteered   Source = event.Steered
)

// Usage counts a scenario's calls to its provider.
type Usage struct {
	// Calls counts the requests that the provider answered, the built-in resolver's too.
	Calls                     int
	InputTokens, OutputTokens int
	// Estimated reports that some of the tokens were estimated from the length of the text.
	Estimated bool
}
