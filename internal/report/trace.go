package report

// This file is what a record keeps of the page, so that a failure can be traced.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/activity"
	"github.com/prettyplay/prettyplay/internal/baseline"
	"github.com/prettyplay/prettyplay/internal/clip"
	"github.com/prettyplay/prettyplay/internal/secret"
)

// View is the page at one moment of a step.
type View struct {
	// Screenshot is a PNG. Any field may be empty.
	Screenshot    []byte
	Snapshot, URL string
	Target        *Box
	// TargetNote is that of [Step].
	TargetNote string
	// Before reports that the step's input had not yet been sent.
	Before bool
	// Change is set if the step failed on a comparison of pictures.
	Change *baseline.Change
}

// Box is a part of a picture, in percent of the picture's width and height.
type Box struct {
	Left   float64 `json:"left"`
	Top    float64 `json:"top"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Request is one request of the page. With no Status and no Failure, it was given up or still open.
type Request struct {
	Method  string  `json:"method"`
	URL     string  `json:"url"`
	Status  int     `json:"status,omitempty"`
	Failure string  `json:"failure,omitempty"`
	Millis  float64 `json:"duration_ms,omitempty"`
}

// Failed reports whether the request ended in an error or a status of 400 or more.
func (r Request) Failed() bool { return r.Failure != "" || r.Status >= 400 }

// Message is a line of the page's console or, of the Type [Exception], an uncaught error.
type Message struct {
	Type string `json:"type"`
	Text string `json:"text"`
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
	r.previews.begin(v.Screenshot)
	s.Screenshot, s.Snapshot, s.URL, s.Target, s.Before = v.Screenshot, v.Snapshot, cut(v.URL), v.Target, v.Before
	s.TargetNote, s.Change, s.Waited = v.TargetNote, v.Change, nil
	for _, what := range waited[:min(len(waited), mostLines)] {
		s.Waited = append(s.Waited, cut(what))
	}
}

// A start is the moment in a log at which a step began.
type start struct {
	step int
	mark activity.Mark
}

// Watch notes that a step begins on the pages whose log this is. What they do from
// now to their next step is this step's, since the answer to a click often comes
// after its step has ended.
func (r *Recorder) Watch(step int, log *activity.Log) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.starts[log] = append(r.starts[log], start{step, log.Mark()})
}

// shareOut gives each step its part of a log.
func (r *Recorder) shareOut(a activity.Activity, starts []start) {
	at := func(mark activity.Mark) *Step {
		later, _ := slices.BinarySearchFunc(starts, mark, func(s start, m activity.Mark) int { return cmp.Compare(s.mark, m) })
		return r.step(starts[max(later-1, 0)].step)
	}
	for _, q := range a.Requests {
		request := Request{Method: q.Method, URL: cut(q.URL), Status: q.Status, Millis: millis(q.Duration)}
		if !q.Canceled {
			request.Failure = q.Failure
		}
		s := at(q.Sent)
		s.Requests = keep(s.Requests, request, &s.Omitted)
	}
	console := map[activity.Mark]Message{}
	for _, m := range a.Messages {
		console[m.At] = Message{m.Type, cut(m.Text)}
	}
	for _, e := range a.Exceptions {
		// Only some browsers start a stack with the error.
		console[e.At] = Message{Exception, cut(strings.TrimSpace(e.String() + "\n" + strings.TrimPrefix(e.Stack, e.String()+"\n")))}
	}
	for _, mark := range slices.Sorted(maps.Keys(console)) {
		s := at(mark)
		s.Console = keep(s.Console, console[mark], &s.Omitted)
	}
}

// keep adds a line to a list of at most mostLines. When the list is full, a failed line replaces the oldest that did not fail.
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

func cut(text string) string { return clip.Bytes(text, longestText) }

// scrub hides the values that proved to be credentials only after the step had been recorded.
func (s *Step) scrub(hide *secret.Set) {
	s.URL, s.Snapshot = hide.Scrub(s.URL), hide.Scrub(s.Snapshot)
	s.Params, s.Captures = hide.ScrubValues(s.Params), hide.ScrubValues(s.Captures)
	for i, what := range s.Waited {
		s.Waited[i] = hide.Scrub(what)
	}
}

// dropTrace removes what only the reader of a failed test needs. The errors of the page stay.
func (s *Step) dropTrace() {
	s.Snapshot, s.Waited, s.Omitted = "", nil, 0
	s.Requests = slices.DeleteFunc(s.Requests, func(r Request) bool { return !r.Failed() })
	s.Console = slices.DeleteFunc(s.Console, func(m Message) bool { return !m.Failed() })
}
