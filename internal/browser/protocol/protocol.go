// Package protocol is the line between what a step means and how one browser is
// told to do it. Package browser stands above it; devtools and bidi implement it.
//
// A method that returns a [Call] or a [Reply] only queues its command, so it
// never blocks and several commands share one round trip. The input given to a
// tab reaches the page in order, and so do the calls to a frame.
package protocol

import (
	"context"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/prettyplay/prettyplay/internal/failure"
)

// The errors that callers tell apart. Any other is a fault of the browser or of ours.
var (
	// ErrClosed answers a command whose tab went away first.
	ErrClosed = errors.New("the tab is closed")
	// ErrGone answers a command whose document, or an element of it, went away first.
	ErrGone = errors.New("the page is navigating")
	// ErrCrashed answers every command to a tab whose process has ended.
	ErrCrashed = fmt.Errorf("%w: the tab crashed (out of memory, or its process was killed)", failure.ErrBrowser)
)

// Refusal is the error with which the browser rejects a command.
type Refusal struct{ Command, Reason string }

func (r *Refusal) Error() string { return "the browser refused " + r.Command + ": " + r.Reason }

// Thrown is the error for an exception in the code that we run in pages.
func Thrown(message string) error {
	return fmt.Errorf("%w: prettyplay's own code failed in the page: %s", failure.ErrBrowser, message)
}

// Browser is a connection to a running browser.
type Browser interface {
	// NewContext opens a context that shares no state with any other. It has no tab yet.
	NewContext(ctx context.Context, o ContextOptions) (Context, error)
	// Ping is answered by the browser itself, whatever its pages are doing.
	Ping() *Call
	// Version is the product's name and version, as in "Chrome/140.0".
	Version() string
	// Mac reports whether the browser runs on macOS.
	Mac() bool

	// Done is closed when the connection has ended. Err then says why, and wraps failure.ErrBrowser.
	Done() <-chan struct{}
	Err() error
	// Close ends the connection, giving why as the reason.
	Close(why string)
}

// Handler receives events in order, on the connection's one reading goroutine.
// It may send commands but must not wait for them.
type Handler func(Event)

// ContextOptions apply to every tab of a context.
type ContextOptions struct {
	Screen Screen
	// MainScript runs in the page's own world and IsolatedScript in one that the
	// page cannot see, in every document before its own scripts. IsolatedScript
	// defines the global that [Frame] calls, and may call [NotifyFunction].
	MainScript, IsolatedScript string
	// Downloads is the folder to save them in. Without one they are only reported.
	Downloads string
	// Adopt is called as a [Handler] is, for each new tab before any event of it.
	// The opener is the ID of a tab, or empty.
	Adopt func(t Tab, opener string) Handler
	// OnDownload receives [DownloadStarted] and [DownloadEnded], those of other contexts too.
	OnDownload Handler
}

// NotifyFunction is the global of the isolated world whose string argument becomes a [Notice].
const NotifyFunction = "prettyplayNotify"

// Screen is the device that pages see.
type Screen struct {
	Width, Height int // zero: as large as the window, which fills the display
	Scale         float64
	Mobile, Touch bool
	UserAgent     string
	Headed        bool
	Hidden        bool // its tabs stay behind all others, and never take the focus
}

// Context is a set of tabs with cookies, storage and a cache of their own.
type Context interface {
	World
	// NewTab opens a blank tab, and returns once it is adopted and ready.
	NewTab(ctx context.Context) (Tab, error)
	Cookies() Reply[[]Cookie]
	SetCookies([]Cookie) *Call
	// CancelDownload does nothing to one that has ended.
	CancelDownload(id string) *Call
	// Close discards the context without waiting.
	Close()
}

// Cookie is spelled as in Playwright's storage state.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	URL      string  `json:"url,omitempty"`
	Domain   string  `json:"domain,omitempty"`
	Path     string  `json:"path,omitempty"`
	Expires  float64 `json:"expires,omitempty"` // -1 for a session cookie
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
	// PartitionKey is the top-level site.
	PartitionKey string `json:"partitionKey,omitempty"`
	// CrossSite is false for a partitioned cookie that the top-level site set for itself.
	CrossSite *bool `json:"_crHasCrossSiteAncestor,omitempty"`
}

// Tab is one page with its frames.
type Tab interface {
	// ID is also that of its main frame.
	ID() string
	// Ping is answered by the page's main thread, after all that it has reported so far.
	Ping() *Call
	// ProcessorTime is how long each thread that runs the tab's scripts has worked.
	// It is answered while they loop. The map is empty if the browser cannot tell.
	ProcessorTime() Reply[map[string]time.Duration]

	// Navigate is answered once the server has responded, or the navigation has failed.
	Navigate(url, referer string) Reply[Navigation]
	Reload() *Call
	// Travel moves through the history, and reports whether there was an entry to go to.
	Travel(step int) Reply[bool]
	StopLoading()
	// ServeBlank answers the tab's requests from now on with an empty page.
	ServeBlank() *Call

	// Input is answered once the page has handled all the events.
	Input(events ...Input) *Call
	// CatchDrags stops the browser from handing a native drag to the desktop. [DragCaught] reports its start, and [Drag] goes on.
	CatchDrags(on bool)
	// CatchFileChoosers reports them from now on as [FileChooserOpened].
	CatchFileChoosers()

	// Resize gives this tab a viewport and a screen of that size, in CSS pixels. The rest of its device stays.
	Resize(width, height int) *Call
	// Screenshot is a PNG of a part of the document, in CSS pixels from its top left corner.
	// That may lie outside the viewport. An empty part stands for the viewport.
	Screenshot(part image.Rectangle) Reply[[]byte]

	BringToFront() *Call
	// Close is followed by [Closed], unless the page is asked and objects.
	Close(runBeforeUnload bool)
}

// Navigation is how [Tab.Navigate] began.
type Navigation struct {
	// Document is the ID of the document to come. It is empty for a move within the current document.
	Document string
	// At most one of the rest is set.
	Download, Canceled bool
	// NetError is the browser's name for a network error. Its error page follows.
	NetError string
	// Invalid says why the browser would not take the address or the referer.
	Invalid string
}

// Frame is one document, reached through its isolated world. Elements are named
// by the numbers that the in-page function keep gives them.
type Frame interface {
	// ID is that of the frame, which outlives its documents.
	ID() string
	// Remote reports that it may be drawn by another process than the tab's.
	Remote() bool
	// Call returns what prettyplay.call(message) does.
	Call(message string) Reply[string]
	// Load gives more source to prettyplay.load, under any content policy.
	Load(source string) *Call
	// Child is the ID of the frame that an element embeds, or empty.
	Child(element int) Reply[string]
	// SetFiles gives paths on the browser's disk to a file input.
	SetFiles(element int, paths []string) *Call
	// NoteListeners sets the global clickListeners to a WeakSet of the elements that the page
	// listens to for these events. embeds are the document's frame elements.
	NoteListeners(events []string, embeds []int) *Call
}
