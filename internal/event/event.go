// Package event holds what a scenario tells its hooks, its log and its report.
package event

import "time"

// Kind says what happened.
type Kind string

// The kinds of event. Package prettyplay aliases and documents them.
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
	Borrowed  Source = "borrowed"
)

// Event has the same fields as prettyplay.Event, which documents them.
type Event struct {
	Kind             Kind
	Key              string
	Group            string
	Step             int
	Sentence, Type   string
	Source           Source
	Code, Diff       string
	Params, Captures map[string]string
	File             string
	Verdict          string
	Text             string
	Err              error
	Duration         time.Duration
	Person, Shared   string
}

// Usage has the same fields as prettyplay.Usage, which documents them.
type Usage struct {
	Calls        int  `json:"calls"`
	InputTokens  int  `json:"input_tokens"`
	OutputTokens int  `json:"output_tokens"`
	Estimated    bool `json:"estimated"`
}
