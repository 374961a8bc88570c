// Package op is the vocabulary between step code and the browser.
//
// Everything that step code asks of a page is one [Op] handed to one [Driver].
// That single doorway is what lets the gate record a run, play it back with
// altered answers, or aim it at a blank page.
package op

import (
	"context"
	"encoding/json"
	"time"
)

// Driver carries out operations on a page.
type Driver interface {
	// Start begins o and returns a function that waits for its result. Start
	// does not block, and by the time it returns an operation that waits for an
	// event is already listening. The caller calls wait exactly once, from any
	// goroutine, and cancels ctx when the step ends.
	Start(ctx context.Context, o Op) (wait func() (any, error))
}

// DriverFunc makes a function a [Driver].
type DriverFunc func(ctx context.Context, o Op) (wait func() (any, error))

// Start calls f.
func (f DriverFunc) Start(ctx context.Context, o Op) func() (any, error) { return f(ctx, o) }

// Do carries out o and waits for its result.
func Do(ctx context.Context, d Driver, o Op) (any, error) { return d.Start(ctx, o)() }

// Decode reads the result of an operation as a T, by way of JSON.
func Decode[T any](result any) (decoded T, err error) {
	data, raw := result.(json.RawMessage)
	if !raw {
		data, err = json.Marshal(result)
	}
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	return decoded, err
}

// Class says what an operation does to the page.
type Class string

// The classes of operation.
const (
	Input      Class = "input"      // click, hover, fill, keyboard.press, dialog.accept, focus
	Navigation Class = "navigation" // goto, reload, goBack, goForward, bringToFront, close
	Scroll     Class = "scroll"     // scrollIntoViewIfNeeded, mouse.wheel
	Read       Class = "read"       // count, textContent, url
	Wait       Class = "wait"       // waitFor, waitForURL, waitForLoadState, waitForEvent, once
	Check      Class = "check"      // every matcher
)

// Op is one call of the step language.
//
// Its result is nil, a bool, a float64, a string, a []any or map[string]any of
// those, or one of [Tab], [Dialog], [Download] and [FileChooser]. A matcher
// that holds returns what it saw; one that does not returns an [*Error]. A
// navigation returns nil or its response: url, status, statusText, ok, headers.
// download.failure returns nil or "canceled".
//
// requests, consoleMessages and pageErrors return lists of maps, oldest first:
//   - a request has id, method, url, resourceType, isNavigationRequest, headers,
//     postData, failure (nil or a map with errorText) and response (nil or a response);
//   - a message has type, text, location and timestamp;
//   - an error has name, message and stack.
//
// An entry that was not kept whole lacks some of those fields, and has "lost", the
// reason. With "count", it stands for that many entries that were dropped.
//
// waitForResponse takes a [Pattern] or nothing. It returns a response that also has
// its request and its order, which the option "after" takes to ask for the next one.
// request.response and response.text take a request's id.
type Op struct {
	// Method is Playwright's name: "click", "goto", "toHaveText". Methods of
	// other objects carry a prefix: "keyboard.press", "mouse.click",
	// "dialog.accept", "filechooser.setFiles". Once('dialog') is "once" with the
	// argument "dialog"; its result is the [Dialog] that it claimed.
	Method string
	Class  Class
	// Tab is where the operation runs. Empty is the tab that the step began on.
	Tab Tab
	// Locator is empty for methods and matchers of the page.
	Locator Locator
	// Args are the positional arguments in Playwright's order, without the
	// options. They are JSON values (numbers as float64) in which a regular
	// expression is a [Pattern], with these exceptions:
	//   - dragTo takes a [Locator];
	//   - fill, pressSequentially, keyboard.type, keyboard.insertText and
	//     dialog.accept take a string or a [Secret];
	//   - setInputFiles takes a [][File], and filechooser.setFiles the
	//     [FileChooser] and then a [][File];
	//   - dialog.* and download.* take their [Dialog] or [Download] first;
	//   - URLs are absolute; waitForURL and toHaveURL take a string, to be
	//     matched whole, or a [Pattern] (globs are translated).
	Args []any
	// Options are Playwright's options as JSON values, already validated and
	// without "timeout".
	Options map[string]any
	// Not marks a negated matcher.
	Not bool
	// Timeout bounds the waiting. Zero means look once and do not wait. "url"
	// answers at once without asking the page, and "once" waits until its context
	// ends, which also settles a dialog that was claimed but not answered.
	Timeout time.Duration
	// Known, if set, holds the names that an input's element had when the code was written. If the element no longer matches them,
	// the input is not sent and fails with the cause [Renamed].
	Known *Known
}

// Known holds JavaScript regular expressions for an element's name, and for its
// name in a form. They ignore case, and an empty one fits anything.
type Known struct {
	Name  string `json:"name"`
	Field string `json:"field"`
}

// Tab names a tab of the browser context.
type Tab string

// Dialog is an alert, confirm, prompt or beforeunload dialog that awaits an answer.
type Dialog struct {
	ID                          int
	Type, Message, DefaultValue string
}

// Download is a download that a page started.
type Download struct{ ID, URL, SuggestedFilename string }

// FileChooser is a file dialog that a page opened.
type FileChooser struct {
	ID       int
	Multiple bool
}

// File is an upload, by content, so that it also reaches a remote browser. The
// files of a folder have a slash-separated Name that begins with the folder's.
type File struct {
	Name, MIMEType string
	Data           []byte
}

// Secret is a value that may be typed but never printed.
type Secret struct {
	Name   string
	reveal func() string // a func, so that no formatting verb can show the value
}

// NewSecret wraps value.
func NewSecret(name, value string) Secret {
	return Secret{Name: name, reveal: func() string { return value }}
}

// Reveal returns the value, for the keyboard alone.
func (s Secret) Reveal() string { return s.reveal() }

// String returns the secret as step code names it.
func (s Secret) String() string { return "secrets." + s.Name }
