package protocol

import "net/http"

// World is what a test can arrange around a [Context]. What is set applies
// to all its tabs, frames and workers, present and future, once the call is answered.
type World interface {
	// Emulate is called at most once, before any page is loaded.
	Emulate(Emulation) *Call
	// Intercept replaces the interception. The zero value ends it.
	Intercept(Interception) *Call
	// SetStartScript replaces the script that runs in each new document's own world, after the MainScript.
	SetStartScript(source string) *Call
	// KeepBodies makes sure that the bodies of later responses are available to Body.
	KeepBodies()
	// Body returns the body of a request's response, once the request has ended.
	Body(request string) Reply[[]byte]
}

// Emulation is where and how the user seems to be. Zero fields leave things as they are.
type Emulation struct {
	Locale, Timezone, ColorScheme string
	// Geolocation is latitude, longitude and accuracy.
	Geolocation []float64
	// Permissions have Playwright's names.
	Permissions       []string
	IgnoreHTTPSErrors bool
}

// Interception says which requests wait for Handle, which is called as a [Handler] is.
type Interception struct {
	// Origins limits it. Without any, every request waits, and none is answered from the cache.
	Origins []string
	Handle  func(PausedRequest)
}

// PausedRequest waits until one of its functions is called, from any goroutine.
type PausedRequest struct {
	// ID is that of its [RequestStarted].
	ID, Method, URL string
	Header          http.Header
	Body            []byte
	// BodyCut says that it lacks a file that is on the browser's disk.
	BodyCut bool

	// Continue sends it on, with other headers unless those are nil. A redirect does not keep them.
	Continue func(http.Header)
	Fulfill  func(status int, header http.Header, body []byte)
	Fail     func()
}

// What a page says, and what its workers do.
type (
	// ConsoleMessage is a line of the console. Line and Column count from 0.
	ConsoleMessage struct {
		Type, Text, URL string
		Line, Column    int
	}
	// ExceptionThrown is an error or a rejection that the page did not catch.
	ExceptionThrown struct{ Name, Message, Stack string }
	// RequestBody follows a [RequestStarted] whose body was not at hand. Body is nil if it could not be had.
	RequestBody struct {
		ID   string
		Body []byte
	}
	// InWorker is an event about a request of one of the tab's workers.
	InWorker struct{ Event Event }
)
