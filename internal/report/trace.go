package report

// This file is what a record keeps of the page, so that a failure can be traced.

import (
	"slices"
	"strings"
	"time"
)

// View is the page at one moment of a step.
type View struct {
	// Screenshot is a PNG. Any field may be empty.
	Screenshot    []byte
	Snapshot, URL string
	Target        *Box
	// Before reports that the step's input had not yet been sent.
	Before bool
}

// Box is a part of a picture, in percent of the picture's width and height.
type Box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Request is one request of the page. With no Status and no Failure, it was still open.
type Request struct {
	Started time.Time `json:"-"`
	Method  string    `json:"method"`
	URL     string    `json:"url"`
	Status  int       `json:"status,omitempty"`
	Failure string    `json:"failure,omitempty"`
	Millis  float64   `json:"duration_ms,omitempty"`
}

// Failed reports whether the request ended in an error or a status of 400 or more.
func (r Request) Failed() bool { return r.Failure != "" || r.Status >= 400 }

// Message is a line of the page's console or, of the Type [Exception], an uncaught error.
type Message struct {
	Time time.Time `json:"-"`
	Type string    `json:"type"`
	Text string    `json:"text"`
}

// Exception is the type of a [Message] that the page threw.
const Exception = "exception"

// Failed reports whether the message is an error.
func (m Message) Failed() bool { return m.Type == Exception || m.Type == "error" }

// What one step keeps of a busy page.
const (
	mostLines   = 50
	longestText = 2000
)

// Attach adds a view of the page to a step, and what the step waited for.
func (r *Recorder) Attach(step int, v View, waited []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.step(step)
	s.Screenshot, s.Snapshot, s.URL, s.Target, s.Before = v.Screenshot, v.Snapshot, cut(v.URL), v.Target, v.Before
	s.Waited = nil
	for _, what := range waited[:min(len(waited), mostLines)] {
		s.Waited = append(s.Waited, cut(what))
	}
}

// Activity deals out what a person's pages did, with its secrets masked. Each thing
// goes to the last step of that person that had begun, since the answer to a click
// often comes after its step has ended.
func (r *Recorder) Activity(person string, requests []Request, messages []Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	steps := slices.DeleteFunc(r.ordered(), func(s *Step) bool { return s.Person != person })
	if len(steps) == 0 {
		return
	}
	at := func(t time.Time) *Step {
		later, _ := slices.BinarySearchFunc(steps, t, func(s *Step, t time.Time) int { return r.began[s.Number].Compare(t) })
		return steps[max(later-1, 0)]
	}
	for _, request := range requests {
		request.URL = cut(request.URL)
		s := at(request.Started)
		s.Requests = keep(s.Requests, request, &s.Omitted)
	}
	for _, message := range messages {
		message.Text = cut(message.Text)
		s := at(message.Time)
		s.Console = keep(s.Console, message, &s.Omitted)
	}
}

// keep adds a line to a list of at most mostLines. A failure pushes out a line that is none.
func keep[T interface{ Failed() bool }](lines []T, line T, omitted *int) []T {
	if len(lines) < mostLines {
		return append(lines, line)
	}
	*omitted++
	if i := slices.IndexFunc(lines, func(old T) bool { return !old.Failed() }); i >= 0 && line.Failed() {
		return append(slices.Delete(lines, i, i+1), line)
	}
	return lines
}

func cut(text string) string {
	if len(text) <= longestText {
		return text
	}
	return strings.ToValidUTF8(text[:longestText], "") + "…"
}

// dropTrace removes what only the reader of a failed test needs. The errors of the page stay.
func (s *Step) dropTrace() {
	s.Snapshot, s.Waited, s.Omitted = "", nil, 0
	s.Requests = slices.DeleteFunc(s.Requests, func(r Request) bool { return !r.Failed() })
	s.Console = slices.DeleteFunc(s.Console, func(m Message) bool { return !m.Failed() })
}
