// Package activity records what a browser context did besides showing pages: its
// requests, console messages and uncaught exceptions. The records are capped, so
// that a chatty page cannot grow the process. What a check is most likely to
// look for, a write or an error, is dropped last, and whatever is dropped is counted.
package activity

import (
	"slices"
	"sync"
	"time"

	"github.com/prettyplay/prettyplay/internal/secret"
)

// Mark is a moment in a [Log]. Later ones are greater.
type Mark int

// Request is one request. Each hop of a redirect is one of its own.
type Request struct {
	// ID is the browser's, which the hops of a redirect share.
	ID, Tab     string
	Method, URL string
	// Type is document, script, fetch, xhr, image and so on.
	Type    string
	Headers map[string]string // by names in lower case
	Body    []byte
	// BodyCut reports that Body is not the whole of what was sent.
	BodyCut bool
	// HeadersCut reports that its headers, and those of its answer, have been dropped.
	HeadersCut bool

	Response // zero until the answer begins
	// Failure is the browser's name for a network error.
	Failure string
	// Canceled reports that the page gave the request up, or left.
	Canceled bool
	Started  time.Time
	// Duration is zero until Done.
	Duration time.Duration
	Done     bool

	// Sent is when it started, and Answered when its answer did.
	Sent, Answered Mark
}

// Response is the start of an answer.
type Response struct {
	Status          int
	StatusText      string
	ResponseHeaders map[string]string
}

// Failed reports a network error or a status from 400.
func (r Request) Failed() bool { return r.Status >= 400 || r.Failure != "" && !r.Canceled }

// Message is a line of the console.
type Message struct {
	Tab string
	// Type is log, info, warning, error and so on.
	Type, Text   string
	URL          string
	Line, Column int
	Time         time.Time
	At           Mark
	// Cut reports that Text is only the start.
	Cut bool
}

// Exception is an error or a rejected promise that the page did not catch.
type Exception struct {
	Tab                  string
	Name, Message, Stack string
	At                   Mark
	// Cut reports that Message or Stack is only the start.
	Cut bool
}

// String returns the exception as a console shows its first line.
func (e Exception) String() string {
	if e.Name == "" || e.Message == "" {
		return e.Name + e.Message
	}
	return e.Name + ": " + e.Message
}

// Activity is a part of a [Log], oldest first.
type Activity struct {
	Requests   []Request
	Messages   []Message
	Exceptions []Exception
	// Gaps count all that the log has ever dropped, also before this part of it.
	Gaps []Gap
}

// Log is the activity of one browser context. The zero value is ready, and it is safe for concurrent use.
type Log struct {
	mu         sync.Mutex
	hide       *secret.Set
	now        Mark
	requests   capped[*Request]
	latest     map[string]*Request // the last hop, by ID
	messages   capped[Message]
	exceptions capped[Exception]
	gaps       []Gap
	navigated  map[string]Mark // by tab
}

// Reset empties the log, and names the secrets that it is to mask from now on.
func (l *Log) Reset(hide *secret.Set) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.hide, l.latest, l.gaps = hide, nil, nil
	l.requests, l.messages, l.exceptions = capped[*Request]{}, capped[Message]{}, capped[Exception]{}
	clear(l.navigated)
}

// Mark returns the present moment.
func (l *Log) Mark() Mark {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.now
}

func (l *Log) tick() Mark {
	l.now++
	return l.now
}

// Started records a request.
func (l *Log) Started(r Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r.Sent, r.Started = l.tick(), time.Now()
	r.setBody(r.Body)
	if l.latest == nil {
		l.latest = map[string]*Request{}
	}
	l.latest[r.ID] = &r
	l.requests.add(&r)
	l.fitRequests()
}

// update changes the latest hop of a request, if the log still has it.
func (l *Log) update(id string, change func(*Request)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.latest[id]; r != nil {
		before := r.size()
		change(r)
		l.requests.bytes += r.size() - before
		l.fitRequests()
	}
}

// SentBody records a body that became known after its request.
func (l *Log) SentBody(id string, body []byte) {
	l.update(id, func(r *Request) {
		r.BodyCut = false
		r.setBody(body)
	})
}

// Answered records the start of a request's answer.
func (l *Log) Answered(id string, response Response) {
	l.update(id, func(r *Request) { r.Response, r.Answered = response, l.tick() })
}

// Ended records the end of a request, with the name of its error if it failed.
func (l *Log) Ended(id, failure string, canceled bool) {
	l.update(id, func(r *Request) {
		r.Done, r.Failure, r.Canceled, r.Duration = true, failure, canceled, time.Since(r.Started)
	})
}

// Logged records a console message.
func (l *Log) Logged(m Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m.At, m.Time, m.Cut = l.tick(), time.Now(), len(m.Text) > maxText
	m.Text, m.URL = l.clip(m.Text, maxText), l.clip(m.URL, maxShown)
	addText(l, &l.messages, m)
}

// Threw records an exception.
func (l *Log) Threw(e Exception) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e.At, e.Cut = l.tick(), max(len(e.Message), len(e.Stack)) > maxText
	addText(l, &l.exceptions, l.clipped(e, maxText))
}

func (l *Log) clipped(e Exception, limit int) Exception {
	e.Name, e.Message, e.Stack = l.clip(e.Name, maxShown), l.clip(e.Message, limit), l.clip(e.Stack, limit)
	return e
}

// Navigated records that a tab shows a new document.
func (l *Log) Navigated(tab string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.navigated == nil {
		l.navigated = map[string]Mark{}
	}
	l.navigated[tab] = l.now
	for i, gap := range l.gaps {
		if gap.Tab == tab {
			l.gaps[i].SinceNavigation = 0
		}
	}
}

// LastNavigation returns the moment at which a tab's document began.
func (l *Log) LastNavigation(tab string) Mark {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.navigated[tab]
}

// Raw returns what began after the mark, secrets and all. Its maps and bodies are not to be changed.
func (l *Log) Raw(after Mark) (a Activity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.requests.after(after) {
		a.Requests = append(a.Requests, *r)
	}
	a.Messages, a.Exceptions, a.Gaps = slices.Clone(l.messages.after(after)), slices.Clone(l.exceptions.after(after)), slices.Clone(l.gaps)
	return a
}

// First returns, of the requests that fit, the one whose answer began first.
func (l *Log) First(fits func(Request) bool) (first Request, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.requests.entries {
		if fits(*r) && (!found || r.Answered < first.Answered) {
			first, found = *r, true
		}
	}
	return first, found
}

// Exceptions returns those that came after the mark, short enough to show, secrets and all.
func (l *Log) Exceptions(after Mark) (all []Exception) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range l.exceptions.after(after) {
		all = append(all, l.clipped(e, maxShown))
	}
	return all
}

// Since returns what began after the mark, fit to be shown: with credentials masked, and no headers or bodies.
func (l *Log) Since(after Mark) Activity {
	a := l.Raw(after)
	l.mu.Lock()
	defer l.mu.Unlock()
	redact := l.hide.Scrub
	for i := range a.Requests {
		r := &a.Requests[i]
		r.URL, r.StatusText, r.Headers, r.ResponseHeaders, r.Body = redact(r.URL), redact(r.StatusText), nil, nil, nil
	}
	for i := range a.Messages {
		m := &a.Messages[i]
		m.Text, m.URL = redact(l.clip(m.Text, maxShown)), redact(m.URL)
	}
	for i := range a.Exceptions {
		e := &a.Exceptions[i]
		*e = l.clipped(*e, maxShown)
		e.Name, e.Message, e.Stack = redact(e.Name), redact(e.Message), redact(e.Stack)
	}
	return a
}
