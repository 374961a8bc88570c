package op

import (
	"errors"
	"strings"
)

// Cause says why an operation failed. Healing and polling decide by it.
type Cause string

// The causes of an [Error].
const (
	NotFound    Cause = "not found"   // no element matched (toHaveCount too, when it saw none), or none of the kind that an action or read needs
	Ambiguous   Cause = "ambiguous"   // several matched where one was needed
	Hidden      Cause = "hidden"      // an action found its element, but it never showed
	Blocked     Cause = "blocked"     // an action's element stayed disabled, read-only, covered or moving, or check() did not take
	Renamed     Cause = "renamed"     // an input's element does not fit Op.Known
	Mismatch    Cause = "mismatch"    // a matcher found its subject and saw something else
	Changed     Cause = "changed"     // a picture differs from its baseline, or no picture fit to be a baseline could be taken
	NoBaseline  Cause = "no baseline" // a picture has nothing to be compared with, and none may be saved
	Timeout     Cause = "timeout"     // an event, URL or load state never came
	Invalid     Cause = "invalid"     // the call is wrong on any page: a bad selector, an unknown key
	Refused     Cause = "refused"     // a rule forbids it: a secret on a foreign origin, input in an assertion
	Unanswered  Cause = "unanswered"  // the app's answer to the last input had not come when the time was up
	Unreachable Cause = "unreachable" // a navigation ended in a network error
)

// Error is an operation that the page did not allow. A fault of the browser
// itself is not an Error: it wraps failure.ErrBrowser. Nor is a cancelled
// context: it wraps the context's cause.
type Error struct {
	Cause Cause
	// Message is one line: the call, and what it waited for.
	Message string
	// Expected and Received are set by matchers, as they should be printed.
	Expected, Received string
	// Hints are further lines: the several matches, the nearest names, what
	// covers the element.
	Hints []string
	// Unsure reports that a matcher could not tell, and so would also fail if it were negated.
	Unsure bool
	// Sent reports that input had reached the page before the failure.
	Sent bool
}

func (e *Error) Error() string {
	lines := []string{e.Message}
	if e.Expected != "" || e.Received != "" {
		lines = append(lines, "expected: "+e.Expected, "received: "+e.Received)
	}
	return strings.Join(append(lines, e.Hints...), "\n")
}

// CauseOf returns the cause of a failed operation, or "" for any other error.
func CauseOf(err error) Cause {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Cause
	}
	return ""
}

// NoSuchWords is [Error.Received] when toShow finds its text nowhere.
const NoSuchWords = "no such words"
