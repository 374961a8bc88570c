package prettyplay

import "github.com/prettyplay/prettyplay/internal/failure"

// The kinds of failure, for [errors.Is].
var (
	// ErrProductDefect is a page that is not as a sentence says.
	ErrProductDefect = failure.ErrProductDefect
	// ErrIncurable is a step that no code could be found for, or an app that is down.
	ErrIncurable = failure.ErrIncurable
	// ErrCacheMiss is a step with no usable file in strict mode. It is also [ErrIncurable].
	ErrCacheMiss = failure.ErrCacheMiss
	// ErrLLMUnavailable is a model that was needed and did not answer.
	ErrLLMUnavailable = failure.ErrLLMUnavailable
	// ErrAuthoring is a sentence or a call that is wrong whatever the page.
	ErrAuthoring = failure.ErrAuthoring
	// ErrConfig is a bad or unknown setting.
	ErrConfig = failure.ErrConfig
	// ErrBrowser is a browser that is missing, has died or has stopped answering.
	ErrBrowser = failure.ErrBrowser
)

// StepError is a failed step. Its text is what the test output, the log and the
// hooks show. No field holds the value of a secret.
type StepError struct {
	// Kind is one of the Err variables, or the error of a context that ended.
	Kind error
	// Reason says in one line why the step stopped here.
	Reason string
	// Sentence is the step as rendered, and Type is "action" or "assertion".
	Sentence, Type string
	// Code is the code that failed, if any ran.
	Code string
	// Cause is what went wrong first, with what was expected and received.
	Cause error
	// Then is what went wrong after that: the last attempt to heal, or the model.
	Then error
	// Likely is the likeliest cause, such as a request that failed, if there is a sign of one.
	Likely string
	// Verdict is empty when nothing judged the failure.
	Verdict Verdict
	// Next says what to do about it.
	Next string
	// URL is where the page was.
	URL string
	// File is the step's file in the cache, if it has one.
	File string
	// Evidence is the folder that holds a screenshot and a snapshot of the page.
	Evidence string
}

// Verdict is why a step failed, as a model or the gate judged it.
type Verdict struct {
	// Category is one of the Verdict constants.
	Category string `json:"category"`
	// Explanation gives the reason, and Recommendation what to do, in a sentence each.
	Explanation    string `json:"explanation"`
	Recommendation string `json:"recommendation"`
}

// The categories of a [Verdict].
const (
	VerdictRot           = failure.Rot           // the page changed, and the code no longer finds its way
	VerdictFixable       = failure.Fixable       // the code was wrong
	VerdictProductDefect = failure.ProductDefect // the product does not do what the sentence says
	VerdictIncurable     = failure.Incurable     // no code could carry the sentence out here
	VerdictRecoverable   = failure.Recoverable   // an earlier step of the group was wrong
)

// Error returns the failure text.
func (e *StepError) Error() string { return e.inner().Error() }

// Unwrap returns the kind and the causes, for [errors.Is].
func (e *StepError) Unwrap() []error { return e.inner().Unwrap() }

// The layers below cannot import this package, so they have a twin of StepError.

func (e *StepError) inner() *failure.StepError {
	return &failure.StepError{
		Kind: e.Kind, Reason: e.Reason, Sentence: e.Sentence, Type: e.Type, Code: e.Code, Cause: e.Cause, Then: e.Then,
		Likely: e.Likely, Verdict: failure.Verdict(e.Verdict), Next: e.Next, URL: e.URL, File: e.File, Evidence: e.Evidence,
	}
}

func publicError(e *failure.StepError) error {
	return &StepError{e.Kind, e.Reason, e.Sentence, e.Type, e.Code, e.Cause, e.Then, e.Likely, Verdict(e.Verdict), e.Next, e.URL, e.File, e.Evidence}
}
