// Package prettyplay runs browser tests that are written as plain sentences.
//
//	func TestLogin(t *testing.T) {
//		play := prettyplay.New(t, prettyplay.WithAppURL(server.URL))
//		play.Step("open /login")
//		play.Step(`type "ada" into Username`)
//		play.Step("type {{ secrets.password }} into Password")
//		play.Step("click Sign in")
//		play.Expect(`the page shows "Welcome, Ada"`)
//	}
//
// On the first run each sentence is turned into code against the live page, by a
// built-in resolver or by the model that you name, and saved under
// testdata/prettyplay. Commit those files: later runs replay them with no model.
// When the page changes, a step heals. When the product is broken, the test
// fails, and no model can overrule that.
//
// [New] is for go test. [Open] is the same without package testing. Settings
// come from prettyplay.toml, PRETTYPLAY_* variables and each [Option]. Set
// PRETTYPLAY_STRICT=true in CI, so that nothing is generated or healed there.
//
// The manual is in the repository's docs folder.
package prettyplay

import (
	"github.com/prettyplay/prettyplay/internal/browser"
	"github.com/prettyplay/prettyplay/internal/event"
	"github.com/prettyplay/prettyplay/internal/failure"
)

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

type (
	// StepError is a failed step, with its Sentence, Code, Cause and Verdict. Its
	// text is what the test output, the log and the hooks show.
	StepError = failure.StepError
	// Verdict is why a step failed, as a model or the gate judged it.
	Verdict = failure.Verdict
	// Event is what a [Hook] receives.
	Event = event.Event
	// EventKind says what an [Event] is about.
	EventKind = event.Kind
	// Source says where the code of a step came from.
	Source = event.Source
	// Usage counts a scenario's calls to its provider, and their tokens.
	Usage = event.Usage
)

// Hook receives a scenario's events, in order, on the goroutine that runs the
// step. It may take a screenshot or read a capture, but not run a step or close
// the scenario. A hook that panics is logged and changes nothing.
type Hook func(Event)

// The kinds of event. Each step sends StepStarted, then StepPassed or
// StepFailed, then StepFinished, and a group likewise.
const (
	StepStarted       = event.StepStarted
	StepPassed        = event.StepPassed
	StepFailed        = event.StepFailed
	StepVerdict       = event.StepVerdict
	StepFinished      = event.StepFinished
	GenerationStarted = event.GenerationStarted
	HealingStarted    = event.HealingStarted
	Healed            = event.Healed
	CacheSaved        = event.CacheSaved
	CacheSkipped      = event.CacheSkipped
	CacheSwept        = event.CacheSwept
	GroupStarted      = event.GroupStarted
	GroupPassed       = event.GroupPassed
	GroupFailed       = event.GroupFailed
	GroupFinished     = event.GroupFinished
)

// The sources of a step's code.
const (
	SourceCache     = event.FromCache
	SourceGenerated = event.Generated
	SourceHealed    = event.FromHeal
	SourceSteered   = event.Steered
)

// Shutdown ends the browsers that this process started, and their goroutines.
// They end with the process anyway; call it before a leak check such as
// goleak's. A later step starts a browser again.
func Shutdown() error { return browser.Shutdown() }
