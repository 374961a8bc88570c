// Package llm is the interface between prettyplay and a language model.
package llm

import "context"

// Provider answers requests with a model. It must be safe for concurrent use.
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

// The tasks. docs/providers.md gives the form of each reply.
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
	Text  string
	Usage Usage
}

// Usage counts the tokens of one request.
type Usage struct {
	// InputTokens includes the tokens read from a prompt cache.
	InputTokens, OutputTokens int
	// Estimated reports that the counts come from the length of the text.
	Estimated bool
}
