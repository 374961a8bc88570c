package protocol

// Event is one of the types in this file. Those that name no frame are about the main one.
type Event any

// The life of a tab.
type (
	// Closed is a tab's last event.
	Closed struct{}
	// Broken says that the tab is beyond use: it crashed, or the browser sent what we cannot read.
	Broken struct{ Err error }
)

// Frames and their documents.
type (
	// FrameReady says that a frame has a new document that takes calls.
	FrameReady struct{ Frame Frame }
	// FrameGone says that it takes no more.
	FrameGone struct{ Frame Frame }
	// FrameRemoved says that the frame itself is no more.
	FrameRemoved struct{ Frame string }
	// Notice is what the in-page code reports of its own accord.
	Notice struct{ JSON string }
)

// Navigation. A document's ID is known from the start of the navigation that brings it.
type (
	// NavigationRequested is the page's wish to leave, which the browser may not act on.
	NavigationRequested struct{ URL string }
	// NavigationStarted says that the browser has started a navigation to another document.
	NavigationStarted struct{ Document, URL string }
	// NavigationEnded says that it came to nothing. One that never started has no Document.
	NavigationEnded struct{ Document string }
	// LoadingStarted says that the browser acts on a request.
	LoadingStarted struct{}
	// LoadingStopped says that nothing more is on its way, whatever the reason.
	LoadingStopped struct{}

	// Navigated says that a frame shows a new document.
	Navigated struct {
		Frame, Document, URL string
		// Unreachable is the address that failed, if this is the browser's error page.
		Unreachable string
		// Restored says that it comes loaded, from the back-forward cache.
		Restored bool
	}
	// NavigatedWithin is a change of address that keeps the document.
	NavigatedWithin struct{ Frame, URL string }
	// AlreadyShown is a document that was there before we listened.
	AlreadyShown struct{ Frame, Document, URL string }
	// Parsed is DOMContentLoaded.
	Parsed struct{}
	// Loaded is the event load.
	Loaded struct{}
)

// Requests. A redirect starts the same ID again.
type (
	// RequestStarted is a request of one of the tab's frames.
	RequestStarted struct {
		ID, URL, Method string
		Type            ResourceType
		Frame           string
		// Document is the one that asks, or for a navigation the one to come.
		// It is empty for a worker's script, whose end is not reported.
		Document string
		Headers  map[string]string // by names in lower case
		// BodyCut says that Body is not the whole of it, and BodyFollows that a [RequestBody] will come.
		Body                 []byte
		BodyCut, BodyFollows bool
		// Redirect is the answer that led here.
		Redirect *ResponseStarted
	}
	// ResponseStarted brings the headers of the answer.
	ResponseStarted struct {
		ID, URL              string
		Type                 ResourceType
		Frame, Document      string
		Status               int
		StatusText, MIMEType string
		Headers              map[string]string // by names in lower case
	}
	// RequestEnded has the browser's name for the error, if it failed or was canceled.
	RequestEnded struct {
		ID, Error string
		Canceled  bool
	}
)

// ResourceType says what a request is for. There are more than those named here.
type ResourceType string

// The types of resource that matter to waiting.
const (
	Document    ResourceType = "Document"
	Script      ResourceType = "Script"
	Stylesheet  ResourceType = "Stylesheet"
	Fetch       ResourceType = "Fetch"
	XHR         ResourceType = "XHR"
	EventSource ResourceType = "EventSource"
)

// What a page hands to the user.
type (
	// DialogOpened holds the page until it is answered.
	DialogOpened struct {
		URL, Type, Message, DefaultValue string
		Answer                           func(accept bool, text string)
	}
	// FileChooserOpened says that a file input was opened. Keep returns the input's in-page number (see [Frame]).
	FileChooserOpened struct {
		Frame    Frame
		Multiple bool
		Keep     func() Reply[int]
	}
	// DragCaught follows [Tab.CatchDrags].
	DragCaught struct{}

	// DownloadStarted ends the navigation that led to it.
	DownloadStarted struct{ ID, Frame, URL, SuggestedFilename string }
	// DownloadEnded has the path of the file, unless the download was canceled or failed.
	DownloadEnded struct{ ID, Path string }
)
