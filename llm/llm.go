// Package llm is the interface between prettyplay and a language model.
//
// A provider makes one try at one request. Time-outs, retries, the counting of
// tokens and the hiding of secrets are prettyplay's work:
//
//	prettyplay.WithProvider(llm.ProviderFunc(func(ctx context.Context, req llm.Request) (llm.Response, error) {
//		text, err := gateway.Ask(ctx, req.System, req.Prompt)
//		return llm.Response{Text: text}, err
//	}))
package llm

import (
	"context"
	"errors"
	"time"
)

// Provider answers requests with a model. It must be safe for concurrent use.
//
// An error ends the step as an outage, unless it wraps [ErrBadReply] or a
// [*TemporaryError].
type Provider interface {
	Complete(ctx context.Context, req Request) (Response, error)
}

// ProviderFunc makes a function a [Provider].
type ProviderFunc func(ctx context.Context, req Request) (Response, error)

// Complete calls f.
func (f ProviderFunc) Complete(ctx context.Context, req Request) (Response, error) {
	return f(ctx, req)
}

// Task says what a request asks for, and so what form its reply takes.
type Task string

// The tasks. docs/internals/providers.md gives the form of each reply.
const (
	Generate Task = "generate" // write the code of a step
	Classify Task = "classify" // say why a step failed
	Review   Task = "review"   // find faults in code that ran green
	Diagnose Task = "diagnose" // say why a group failed, and from which step
)

// Request is one question to a model.
type Request struct {
	Task Task
	// Model is the model that the settings name for this task.
	Model string
	// System is the same for every request of a task, so it can be cached.
	System string
	Prompt string
	// Screenshot is a PNG of the page, when send_screenshots is on.
	Screenshot []byte
	// Sentence is the instruction of the step that the request is about. The
	// prompt holds it too; it stands here for scripted providers and routers.
	Sentence string
}

// Response is a model's reply.
type Response struct {
	Text string
	// Usage is estimated from the length of the text when it is left zero.
	Usage Usage
}

// Usage counts the tokens of one request.
type Usage struct {
	// InputTokens includes the tokens read from a prompt cache.
	InputTokens, OutputTokens int
	// Estimated reports that the counts come from the length of the text.
	Estimated bool
}

// ErrBadReply marks a request that the model answered, but with nothing usable:
// an empty reply, a truncated one or a refusal. It costs the step one attempt.
var ErrBadReply = errors.New("unusable reply")

// TemporaryError marks a failure that may pass, such as a rate limit. The
// request is sent again, up to llm_request_attempts times in all.
type TemporaryError struct {
	Err error
	// RetryAfter is the least wait that the server asked for, if any.
	RetryAfter time.Duration
}

func (e *TemporaryError) Error() string { return e.Err.Error() }
func (e *TemporaryError) Unwrap() error { return e.Err }
